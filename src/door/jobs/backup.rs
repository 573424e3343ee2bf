//! All of a game's files in one, such as COVER11.001, and putting them back.
//!
//! A backup is a mark; then for each file a 12-byte name, a 4-byte length and the contents; then the mark again.
//! Several files cannot be replaced at once, so the name of the backup is first written to a file such as
//! COVER11.RST, and any run of the door that finds one does the work again.

use crate::door::disk::{self, File, Path, path, with_extension};
use crate::door::stop::Stop;
use crate::door::store::{Lock, finish_upgrade};
use crate::sys::{Open, PATH_MAX, cold};
use crate::{done, report, say};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const MARK: [u8; 16] = *b"DOORJAMB BACKUP1";

/// The length of a `FileHeader`, and also of the mark.
const HEADER_BYTES: u32 = size_of::<FileHeader>() as u32;
/// No true backup is this long. It keeps a damaged length from overflowing an offset.
const LONGEST_BACKUP: u32 = 1 << 30;
const BLOCK_BYTES: usize = 6144;

/// What comes before each file in a backup.
#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct FileHeader {
    name: [u8; 12],
    length: u32,
}

#[inline(never)]
fn padded(name: &[u8]) -> [u8; 12] {
    core::array::from_fn(|at| name.get(at).copied().unwrap_or(0))
}

/// The first of `files`, with another extension.
fn beside(files: &[&[u8]], extension: &[u8]) -> Path {
    with_extension(files.first().copied().unwrap_or(b"DOORJAMB"), extension)
}

#[inline(never)]
fn copy(from: &mut File, at: u32, length: u32, to: &mut File) -> Result<(), Stop> {
    let mut block = [0; BLOCK_BYTES];
    (0..length).step_by(block.len()).try_for_each(|done| {
        let part = &mut block[..(length - done).min(BLOCK_BYTES as u32) as usize];
        from.read_at(at + done, part).and_then(|()| to.write(part))
    })
}

/// Saves those of `files` that are there under the first free number, and gives that name.
#[inline(never)]
pub fn back_up(_: &Lock, files: &[&[u8]]) -> Result<Path, Stop> {
    files.iter().for_each(|file| finish_upgrade(file));
    for number in 1..1000 {
        let mut name = beside(files, b"");
        say!(&mut name, "{03}", number);
        if File::find(&name, Open::Read)?.is_none() {
            return disk::make(&name, |out| pack(files, out)).map(|()| name);
        }
    }
    report!("{}: backups 001 to 999 are all there; delete some", &beside(files, b"*"));
    Err(Stop::Disk)
}

fn pack(files: &[&[u8]], out: &mut File) -> Result<(), Stop> {
    out.write(&MARK)?;
    for name in files {
        if let Some(mut file) = File::find(name, Open::Read)? {
            let length = file.length()?;
            out.write(FileHeader { name: padded(name), length }.as_bytes())?;
            copy(&mut file, 0, length, out)?;
        }
    }
    out.write(&MARK)
}

/// Where the file `wanted` starts in a backup, and its length. The backup must be whole, and hold only `files`.
#[inline(never)]
fn locate(backup: &mut File, files: &[&[u8]], wanted: &[u8]) -> Result<Option<(u32, u32)>, Stop> {
    let mut header = FileHeader::new_zeroed();
    let mut at = HEADER_BYTES;
    let mut found = None;
    backup.read_at(0, header.as_mut_bytes())?;
    // A backup has at most one header for each file, and then the closing mark.
    let most_headers = if header.as_bytes() == MARK { files.len() + 1 } else { 0 };
    for _ in 0..most_headers {
        backup.read_at(at, header.as_mut_bytes())?;
        if header.as_bytes() == MARK {
            return Ok(found);
        } else if !files.iter().any(|name| padded(name) == header.name) {
            break;
        } else if padded(wanted) == header.name {
            found = Some((at + HEADER_BYTES, header.length));
        }
        at = (at + HEADER_BYTES).saturating_add(header.length).min(LONGEST_BACKUP);
    }
    report!("{}: is not a whole backup of this door; name another, such as {}", backup.path(), &beside(files, b"001"));
    Err(Stop::Setup)
}

/// Puts the backup `name` in the place of the game, of which it makes a backup first.
#[inline(never)]
pub fn restore(lock: &Lock, files: &[&[u8]], name: &[u8]) -> Result<(), Stop> {
    locate(&mut File::open(name, Open::Read)?, files, b"")?;
    let former = back_up(lock, files)?;
    switch_to(lock, files, name)?;
    done!("{} is restored; the game that it replaces is saved in {}", name, &former);
    Ok(())
}

/// Makes `files` what they are in the backup `name`, or with no name deletes them.
pub fn switch_to(lock: &Lock, files: &[&[u8]], name: &[u8]) -> Result<(), Stop> {
    disk::make(&beside(files, b"RST"), |marker| marker.write(name))?;
    finish(lock, files)
}

/// Does what the `RST` file says, if there is one, and then deletes it.
#[inline(never)]
fn finish(_: &Lock, files: &[&[u8]]) -> Result<(), Stop> {
    cold(|| replace_files(files))
}

fn replace_files(files: &[&[u8]]) -> Result<(), Stop> {
    let marker = beside(files, b"RST");
    let mut name = [0; PATH_MAX];
    let Some(length) = File::find(&marker, Open::Read)?.map(|mut marker| marker.read(&mut name)).transpose()? else {
        return Ok(());
    };
    let name = path(name.get(..length).unwrap_or_default());
    let mut backup = if name.is_empty() { None } else { Some(File::open(&name, Open::Read)?) };
    for file in files {
        if let Some(backup) = &mut backup
            && let Some((at, length)) = locate(backup, files, file)?
        {
            disk::make(file, |out| copy(backup, at, length, out))?;
        } else {
            disk::remove(file)?;
        }
    }
    disk::remove(&marker)
}

/// Finishes a reset or a restore that was cut short, if there is one.
#[inline(never)]
pub fn resume(node: u16, files: &[&[u8]]) -> Result<(), Stop> {
    let marker = beside(files, b"RST");
    if File::find(&marker, Open::Read)?.is_none() {
        return Ok(());
    }
    finish(&Lock::take(node)?, files).inspect_err(|_| {
        report!("{}: a restore cannot be finished; put that right, or delete this file and restore again", &marker)
    })
}
