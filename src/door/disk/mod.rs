//! Files whose faults are told to the sysop by name.

mod buffer;
pub mod declared;
pub mod escapes;
mod list_file;
pub mod meter;
mod swap;
#[cfg(test)]
mod tests;
mod text;

pub use crate::door::path::{Path, file_name, in_folder, path, with_extension};
pub use buffer::{Reader, Writer};
pub use list_file::ListFile;
pub use swap::{DRAFT, exists, make, remove, replace, rewrite, set_aside};
pub use text::{Line, TextFile};

use crate::door::report::report_at;
use crate::door::retry::retry;
use crate::door::stop::Stop;
use crate::sys::{self, FileError, Open, Text};
use crate::{report, text};
use embedded_io::{Read, Write};

/// How long any refusal is given to pass, in milliseconds.
const REFUSAL_WAIT: u32 = 3000;
/// How long a lock, or a file that another program holds, is waited for, in milliseconds.
pub const LOCK_WAIT: u32 = 30_000;

/// Opens a file, and waits for one that another program holds. A folder or a read-only file is given up sooner.
#[inline(never)]
pub fn open_when_free(name: &[u8], how: Open) -> Result<sys::File, FileError> {
    let start = sys::millis();
    loop {
        let opened = retry(REFUSAL_WAIT, || sys::File::open(name, how));
        let refused = matches!(opened, Err(FileError::Refused));
        if !refused || sys::millis() - start >= LOCK_WAIT || !sys::File::may_be_in_use(name, how) {
            return opened;
        }
    }
}

/// Reports `error` on `path`.
#[inline(never)]
pub fn failed(path: &[u8], error: FileError) -> Stop {
    let cause = match error {
        FileError::Missing => text!("no such file or folder; check the name, and run the door from its own folder"),
        FileError::Refused => {
            text!("access refused; see whether it is read-only, a folder, or held by another program")
        }
        FileError::Full => text!("the disk is full; make room, and try again"),
        FileError::Unsupported | FileError::Failed => {
            text!("the drive reports an error, or too many files are open; check it, and FILES= in CONFIG.SYS")
        }
    };
    report_at(path, 0, cause, &[]);
    Stop::Disk
}

/// Gives time away after a refusal, and says whether to try again.
#[inline(never)]
fn should_try_again(first_refusal: &mut Option<u32>) -> bool {
    sys::idle();
    let now = sys::millis();
    now - *first_refusal.get_or_insert(now) < LOCK_WAIT
}

/// An open file that knows its name.
pub struct File {
    /// It is `None` while the file is closed.
    raw: Option<sys::File>,
    path: Path,
    /// Where the next read or write begins.
    at: u32,
    /// Where DOS has the file, so that a seek to there can be left out. After a fault it is `UNKNOWN_POSITION`.
    dos_position: u32,
}

const UNKNOWN_POSITION: u32 = u32::MAX;
/// The most bytes that a disk writes at once. A torn write may ruin all of a sector that it touches.
pub const SECTOR: u32 = 512;
const BLOCK_BYTES: usize = SECTOR as usize;
/// A gap of up to this many bytes is read through. That takes a quarter of the time of a seek.
const NEARBY: u32 = 2048;
/// Reading this many takes a 386 nearly as long as a seek.
const SHORTER_THAN_A_SEEK: u32 = 5 * 1024;

impl File {
    /// Opens a file, or gives `None` if it is certainly not there. One that is in use is waited for.
    #[inline(never)]
    pub fn find(name: &[u8], how: Open) -> Result<Option<Self>, Stop> {
        meter::count_directory_work();
        match open_when_free(name, how) {
            Ok(raw) => Ok(Some(Self { raw: Some(raw), path: path(name), at: 0, dos_position: 0 })),
            Err(FileError::Missing) => Ok(None),
            Err(error) => Err(failed(name, error)),
        }
    }

    /// Opens a file that must be there, or makes one.
    #[inline(never)]
    pub fn open(name: &[u8], how: Open) -> Result<Self, Stop> {
        Self::find(name, how)?.ok_or_else(|| failed(name, FileError::Missing))
    }

    /// Opens the sysop's file `name` to read, or else the default that we ship, whose name ends in `_`.
    pub fn find_or_default(name: &[u8]) -> Result<Option<Self>, Stop> {
        match Self::find(name, Open::Read)? {
            None => Self::find_default(name),
            found => Ok(found),
        }
    }

    #[inline(never)]
    fn find_default(name: &[u8]) -> Result<Option<Self>, Stop> {
        let mut default = path(name);
        if let Some(last) = default.last_mut() {
            *last = b'_';
        }
        Self::find(&default, Open::Read)
    }

    /// Like [`find_or_default`](Self::find_or_default), for a file that [`rewrite`] edits. If a rewrite was cut short,
    /// this finds the new text under its temporary name.
    #[inline(never)]
    pub fn find_edited(name: &[u8]) -> Result<Option<Self>, Stop> {
        match Self::find_rewritten(name)? {
            None => Self::find_default(name),
            found => Ok(found),
        }
    }

    /// Like [`find_edited`](Self::find_edited), for a file of which we ship no default.
    pub(crate) fn find_rewritten(name: &[u8]) -> Result<Option<Self>, Stop> {
        match Self::find(name, Open::Read)? {
            None => Self::find(&with_extension(name, b"NEW"), Open::Read),
            found => Ok(found),
        }
    }

    /// Closes the file until it is [reopened](Self::reopen), so that other nodes may change or replace it.
    pub fn close(&mut self) {
        self.raw = None;
    }

    /// Opens the file that now has this one's name. The next read or write begins where it would have.
    #[inline(never)]
    pub fn reopen(&mut self, how: Open) -> Result<(), Stop> {
        self.close();
        self.raw = Self::open(&self.path, how)?.raw;
        self.dos_position = 0;
        Ok(())
    }

    fn raw(&mut self) -> Result<&mut sys::File, FileError> {
        self.raw.as_mut().ok_or(FileError::Failed)
    }

    /// The name that it was opened by.
    pub fn path(&self) -> &[u8] {
        &self.path
    }

    #[inline(never)]
    fn failed(&mut self, error: FileError) -> Stop {
        self.dos_position = UNKNOWN_POSITION;
        failed(&self.path, error)
    }

    /// A number that tells the time of the file's last change, or 0 where reading a file is so quick that none is needed.
    pub fn stamp(&mut self) -> u32 {
        self.raw().map_or(0, sys::File::stamp)
    }

    /// Makes the file's time a little earlier, so that any later change gives it another [`stamp`](Self::stamp), however
    /// soon that comes. It gives the new stamp, or 0 if it cannot.
    pub fn backdate(&mut self) -> u32 {
        // DOS's time has the hour in its top five bits, then six of minutes, and five that count pairs of seconds.
        const MINUTE: u32 = 1 << 5;
        const HOUR: u32 = 1 << 11;
        let stamp = self.stamp();
        let earlier = match stamp & 0xFFFF {
            ..MINUTE => return 0,
            time if time % HOUR < MINUTE => stamp - HOUR + 59 * MINUTE,
            _ => stamp - MINUTE,
        };
        self.raw().and_then(|raw| raw.set_stamp(earlier)).map_or(0, |()| earlier)
    }

    /// Moves to a byte offset.
    pub fn seek(&mut self, to: u32) {
        self.at = to;
    }

    /// The file's length.
    #[inline(never)]
    pub fn length(&mut self) -> Result<u32, Stop> {
        self.dos_position = self.raw().and_then(sys::File::seek_end).map_err(|error| self.failed(error))?;
        Ok(self.dos_position)
    }

    /// Seeks to our position if DOS is elsewhere, and has `transfer` read or write there. Bytes that another program has locked
    /// are waited for.
    #[inline(always)]
    fn transfer(
        &mut self,
        mut transfer: impl FnMut(&mut sys::File) -> Result<usize, FileError>,
    ) -> Result<usize, FileError> {
        let mut first_refusal = None;
        let count = loop {
            let is_in_place = self.dos_position == self.at && self.at != UNKNOWN_POSITION;
            self.dos_position = UNKNOWN_POSITION;
            let at = self.at;
            let raw = self.raw()?;
            if !is_in_place {
                raw.seek(at)?;
            }
            match transfer(raw) {
                Err(FileError::Refused) if should_try_again(&mut first_refusal) => {}
                moved => break moved?,
            }
        };
        // Its address tells this file from the others that are open.
        meter::count_transfer(self.at.wrapping_add((core::ptr::from_ref(self).addr() as u32) << 16), count as u32);
        self.at = self.at.saturating_add(count as u32);
        self.dos_position = self.at;
        Ok(count)
    }

    /// Writes all of `bytes`, and reports nothing.
    #[inline(never)]
    fn put(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.transfer(|file| file.write(bytes)).map(drop)
    }

    /// Reads as much of `bytes` as the file has, and says how much.
    #[inline(never)]
    pub fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Stop> {
        self.transfer(|file| file.read(bytes)).map_err(|error| self.failed(error))
    }

    /// Fills `bytes` from offset `at`, with zeros past the end of the file.
    pub fn read_at(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), Stop> {
        self.seek(at);
        let count = self.read(bytes)?;
        bytes.get_mut(count..).unwrap_or_default().fill(0);
        Ok(())
    }

    /// Like [`read_at`](Self::read_at), but if `at` is only a little further on, it reads up to there and does not seek.
    pub fn read_nearby(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), Stop> {
        self.go_on_to(at, NEARBY, &mut [0; 256])?;
        if bytes.is_empty() { Ok(()) } else { self.read_at(at, bytes) }
    }

    /// Moves to the offset `at`, just after a read or a write of this file. If reading up to there takes less time than a
    /// seek, it does that.
    #[inline(never)]
    pub(crate) fn approach(&mut self, at: u32) -> Result<(), Stop> {
        self.go_on_to(at, SHORTER_THAN_A_SEEK, &mut [0; 2 * BLOCK_BYTES])
    }

    /// Moves to the offset `at`, by reading into `unwanted` if that is no more than `longest_gap` further on.
    #[inline(always)]
    fn go_on_to(&mut self, at: u32, longest_gap: u32, unwanted: &mut [u8]) -> Result<(), Stop> {
        while let Some(gap) = at.checked_sub(self.at).filter(|gap| (1..=longest_gap).contains(gap)) {
            let count = unwanted.len().min(gap as usize);
            if self.read(&mut unwanted[..count])? == 0 {
                break;
            }
        }
        self.seek(at);
        Ok(())
    }

    /// Writes all of `bytes`.
    #[inline(never)]
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        self.put(bytes).map_err(|error| self.failed(error))
    }

    /// Writes all of `bytes` at offset `at`.
    #[inline(never)]
    pub fn write_at(&mut self, at: u32, bytes: &[u8]) -> Result<(), Stop> {
        self.seek(at);
        self.write(bytes)
    }

    /// Writes all of `bytes` and then zeros to the end of a sector, which DOS then need neither read first nor keep in a
    /// buffer. The file must stand at the start of one.
    #[inline(never)]
    pub(crate) fn write_sectors(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        let (whole, rest) = bytes.as_chunks::<BLOCK_BYTES>();
        if !whole.is_empty() {
            self.write(whole.as_flattened())?;
        }
        let mut last = [0; BLOCK_BYTES];
        last[..rest.len()].copy_from_slice(rest);
        if rest.is_empty() { Ok(()) } else { self.write(&last) }
    }

    /// Writes `count` zeros at offset `at`. DOS would fill a gap with whatever the disk last held.
    #[inline(never)]
    pub fn zero(&mut self, at: u32, count: u32) -> Result<(), Stop> {
        let zeros = [0; BLOCK_BYTES];
        self.seek(at);
        for done in (0..count).step_by(BLOCK_BYTES) {
            let length = (count - done).min(BLOCK_BYTES as u32);
            self.write(&zeros[..length as usize])?;
        }
        Ok(())
    }

    /// Returns once all that was written would outlive a power cut.
    #[inline(never)]
    pub fn commit(&mut self) -> Result<(), Stop> {
        meter::count_directory_work();
        self.raw().and_then(Write::flush).map_err(|error| self.failed(error))
    }

    /// Copies the file to the first free name with the extension `B01` to `B99`, and reports that with `why`.
    pub fn keep_copy(&mut self, why: Text) -> Result<(), Stop> {
        let name = swap::free_name_for_copy(&self.path)?;
        let copied = self.copy_to(Self::open(&name, Open::New)?);
        match copied {
            Ok(()) => report!("{}: {}; it is kept, as found, in {}", &self.path, why, &name),
            Err(_) => drop(sys::remove(&name)),
        }
        copied
    }

    fn copy_to(&mut self, mut copy: Self) -> Result<(), Stop> {
        let mut block = [0; 4 * BLOCK_BYTES];
        self.seek(0);
        loop {
            match self.read(&mut block)? {
                0 => return copy.commit(),
                count => copy.write(block.get(..count).unwrap_or_default())?,
            }
        }
    }
}
