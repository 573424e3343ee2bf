//! A file of numbered records, each of which a power cut leaves old or new.
//!
//! A record has two places, and is saved in the one that does not hold its latest good copy. The doors' store is not
//! used, since it needs the doors' lock, and finds a row by searching.

use super::sheet_file::write_with_head;
use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::sys::Open;
use crate::{record, report};
use core::hash::Hasher;
use siphasher::sip::SipHasher13;
use zerocopy::{FromBytes, Immutable, IntoBytes};

pub use crate::door::disk::SECTOR;

/// The version of the records' layouts.
const VERSION: u16 = 1;

record! {
    struct Head {
        /// Covers the rest of this head, and the record.
        check: u32,
        sequence: u32,
        version: u16,
        length: u16,
    }
}

const HEAD_BYTES: u32 = size_of::<Head>() as u32;

/// Opens a file to change it, and makes it if it is not there.
pub fn open_or_make(name: &[u8]) -> Result<File, Stop> {
    File::find(name, Open::Update)?.map_or_else(|| File::open(name, Open::New), Ok)
}

pub struct Slots {
    file: File,
    /// The room for one copy.
    stride: u32,
    /// Records that were saved under another salt count as not there.
    salt: u64,
    /// The record that was last looked for, and the place and the sequence number of its latest copy, if it has one.
    found: Option<(u8, Option<(u32, u32)>)>,
}

impl Slots {
    /// Opens or makes a file for records of up to `room` bytes.
    pub fn open(name: &[u8], room: usize, salt: u64) -> Result<Self, Stop> {
        Ok(Self::in_file(open_or_make(name)?, room, salt))
    }

    pub fn in_file(file: File, room: usize, salt: u64) -> Self {
        Self { file, stride: (HEAD_BYTES + room as u32).next_multiple_of(SECTOR), salt, found: None }
    }

    /// How many records the file has room for.
    pub fn count(&mut self) -> Result<usize, Stop> {
        Ok(self.file.length()?.div_ceil(2 * self.stride) as usize)
    }

    fn places(&self, number: u8) -> [u32; 2] {
        let first = u32::from(number) * 2 * self.stride;
        [first, first + self.stride]
    }

    fn hasher(&self, number: u8, head: &Head) -> SipHasher13 {
        let mut hasher = SipHasher13::new_with_keys(self.salt, number.into());
        hasher.write(&head.as_bytes()[size_of::<u32>()..]);
        hasher
    }

    /// The place and the head of the latest good copy. Its record is read through `buffer`, and is left there if it fits.
    #[inline(never)]
    fn find(&mut self, number: u8, buffer: &mut [u8]) -> Result<Option<(u32, Head)>, Stop> {
        let mut copies = self.places(number).map(|place| (place, Head::zeros()));
        for (place, head) in &mut copies {
            self.file.read_at(*place, head.as_mut_bytes())?;
        }
        if copies[0].1.sequence < copies[1].1.sequence {
            copies.reverse();
        }
        for (place, head) in copies {
            if head.version == 0 || HEAD_BYTES + u32::from(head.length) > self.stride {
                continue;
            }
            let mut hasher = self.hasher(number, &head);
            let length = usize::from(head.length);
            for done in (0..length).step_by(buffer.len()) {
                let count = buffer.len().min(length - done);
                self.file.read_at(place + HEAD_BYTES + done as u32, &mut buffer[..count])?;
                hasher.write(&buffer[..count]);
            }
            if hasher.finish() as u32 != head.check {
                continue;
            }
            if head.version > VERSION {
                report!("{}: was written by a newer release. Upgrade LEAGUE; the file is untouched", self.file.path());
                return Err(Stop::Disk);
            }
            self.found = Some((number, Some((place, head.sequence))));
            return Ok(Some((place, head)));
        }
        self.found = Some((number, None));
        Ok(None)
    }

    /// Reads a record into `buffer`, and gives it. One that has never been saved is empty.
    pub fn read<'b>(&mut self, number: u8, buffer: &'b mut [u8]) -> Result<&'b [u8], Stop> {
        let length = self.find(number, buffer)?.map_or(0, |(_, head)| head.length);
        Ok(buffer.get(..length.into()).unwrap_or_default())
    }

    /// Reads a record of a fixed size. One that has never been saved is zeros.
    #[inline(always)]
    pub fn load<T: FromBytes + IntoBytes>(&mut self, number: u8, record: &mut T) -> Result<(), Stop> {
        let bytes = record.as_mut_bytes();
        let length = self.read(number, bytes)?.len();
        bytes.iter_mut().skip(length).for_each(|byte| *byte = 0);
        Ok(())
    }

    /// Saves a record. It must be committed before the same one is saved again.
    #[inline(always)]
    pub fn save<T: IntoBytes + Immutable + ?Sized>(&mut self, number: u8, record: &T) -> Result<(), Stop> {
        self.write(number, record.as_bytes())
    }

    #[inline(never)]
    fn write(&mut self, number: u8, record: &[u8]) -> Result<(), Stop> {
        let [first, second] = self.places(number);
        if self.found.is_none_or(|(found, _)| found != number) {
            self.find(number, &mut [0; SECTOR as usize])?;
        }
        let latest = self.found.take().and_then(|(_, latest)| latest);
        // DOS would fill a gap with whatever the disk last held, which may be a record that was good once.
        let length = if latest.is_none() { self.file.length()? } else { u32::MAX };
        self.file.zero(length, first.saturating_sub(length))?;
        let sequence = latest.map_or(0, |(_, sequence)| sequence).wrapping_add(1);
        let mut head = Head { check: 0, sequence, version: VERSION, length: record.len() as u16 };
        let mut hasher = self.hasher(number, &head);
        hasher.write(record);
        head.check = hasher.finish() as u32;
        // A new record goes in both places, so that it outlives damage to one.
        for place in [first, second].into_iter().filter(|&place| latest.is_none_or(|(taken, _)| taken != place)) {
            write_with_head(&mut self.file, place, head.as_bytes(), record)?;
            let end = (place + HEAD_BYTES + record.len() as u32).next_multiple_of(SECTOR).max(length);
            self.file.zero(end, (place + self.stride).saturating_sub(end))?;
        }
        Ok(())
    }

    /// Returns once what has been saved would outlive a power cut.
    pub fn commit(&mut self) -> Result<(), Stop> {
        self.file.commit()
    }
}
