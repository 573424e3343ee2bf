//! The files in a door's folder in which LEAGUE leaves sheets.
//!
//! One is written over where it lies, which takes a quarter of the disk's time for replacing it. A power cut may leave
//! it failing its check. It then reads as empty, until the next run reads the same packet again.

use super::Items;
use crate::door::disk::{self, File, SECTOR};
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::record;
use crate::sys::{Open, hot};
use core::hash::Hasher as _;
use hash32::{FnvHasher, Hasher as _};
use zerocopy::IntoBytes;

record! {
    struct Head {
        check: u32,
        length: u16,
    }
}

#[inline(never)]
fn add_to_check(check: &mut FnvHasher, bytes: &[u8]) {
    hot();
    check.write(bytes);
}

impl<'a> Items<'a> {
    /// Reads the sheet that LEAGUE has left in `file`, which is a [`Standings::FILE`](super::Standings::FILE), as far as
    /// `buffer` has room. It is empty if the board is in no league, or has heard nothing yet.
    #[inline(never)]
    pub fn read(_: &Lock, file: &[u8], buffer: &'a mut [u8]) -> Result<Self, Stop> {
        Self::read_unlocked(file, buffer)
    }

    /// The same for LEAGUE, which is the only one to change the file.
    pub(crate) fn read_unlocked(file: &[u8], buffer: &'a mut [u8]) -> Result<Self, Stop> {
        let Some(file) = &mut File::find(file, Open::Read)? else { return Ok(Self::default()) };
        let mut head = Head::zeros();
        file.read(head.as_mut_bytes())?;
        let length = usize::from(head.length);
        let wanted = length.min(buffer.len());
        let start = &mut buffer[..wanted];
        file.read(start)?;
        let check = &mut FnvHasher::default();
        add_to_check(check, start);
        for done in (wanted..length).step_by(128) {
            let piece = &mut [0; 128][..(length - done).min(128)];
            file.read(piece)?;
            add_to_check(check, piece);
        }
        Ok(if check.finish32() == head.check { Self::new(start) } else { Self::default() })
    }

    /// Leaves the sheet in the file `name`. The lock must be held.
    #[inline(never)]
    pub(crate) fn write(self, name: &[u8]) -> Result<(), Stop> {
        let check = &mut FnvHasher::default();
        add_to_check(check, self.bytes());
        let head = Head { check: check.finish32(), length: self.bytes().len() as u16 };
        let fill = |file: &mut File| write_with_head(file, 0, head.as_bytes(), self.bytes());
        match &mut File::find(name, Open::Update)? {
            Some(file) => fill(file).and_then(|()| file.commit()),
            // LEAGUE goes by whether the file is there, so there must never be half of a first one.
            None => disk::make(name, fill),
        }
    }
}

/// Writes a short `head` and then `body` in whole sectors, from the offset `at`.
#[inline(never)]
pub fn write_with_head(file: &mut File, at: u32, head: &[u8], body: &[u8]) -> Result<(), Stop> {
    let mut sector = [0; SECTOR as usize];
    let (first, rest) = body.split_at(body.len().min(sector.len() - head.len()));
    sector[..head.len()].copy_from_slice(head);
    sector[head.len()..][..first.len()].copy_from_slice(first);
    file.write_at(at, &sector)?;
    file.write_sectors(rest)
}
