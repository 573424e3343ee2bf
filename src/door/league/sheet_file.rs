//! The files in a door's folder in which LEAGUE leaves sheets.
//!
//! One is written over where it lies, which takes a quarter of the disk's time for replacing it. A power cut may leave
//! it failing its check. It then reads as empty, until the next run reads the same packet again.

use super::Items;
use crate::door::disk::{self, File};
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::record;
use crate::sys::{Open, hot};
use zerocopy::IntoBytes;

pub const SECTOR: u32 = 512;
/// Those of 32-bit FNV-1a.
const FIRST_CHECK: u32 = 0x811C_9DC5;
const PRIME: u32 = 0x0100_0193;

record! {
    struct Head {
        check: u32,
        length: u16,
    }
}

#[inline(never)]
fn add_to_check(check: u32, bytes: &[u8]) -> u32 {
    hot();
    bytes.iter().fold(check, |check, &byte| (check ^ u32::from(byte)).wrapping_mul(PRIME))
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
        let mut check = add_to_check(FIRST_CHECK, start);
        for done in (wanted..length).step_by(128) {
            let piece = &mut [0; 128][..(length - done).min(128)];
            file.read(piece)?;
            check = add_to_check(check, piece);
        }
        Ok(if check == head.check { Self::new(start) } else { Self::default() })
    }

    /// Leaves the sheet in the file `name`. The lock must be held.
    #[inline(never)]
    pub(crate) fn write(self, name: &[u8]) -> Result<(), Stop> {
        let head = Head { check: add_to_check(FIRST_CHECK, self.bytes()), length: self.bytes().len() as u16 };
        let fill = |file: &mut File| write_sectors(file, 0, [head.as_bytes(), self.bytes()]);
        match &mut File::find(name, Open::Update)? {
            Some(file) => fill(file).and_then(|()| file.commit()),
            // LEAGUE goes by whether the file is there, so there must never be half of a first one.
            None => disk::make(name, fill),
        }
    }
}

/// Writes `parts` from the offset `at`, and zeros to the end of a sector, which DOS then need not keep in a buffer.
#[inline(never)]
pub fn write_sectors(file: &mut File, at: u32, [head, body]: [&[u8]; 2]) -> Result<(), Stop> {
    let mut sector = [0; SECTOR as usize];
    let (first, rest) = body.split_at(body.len().min(sector.len() - head.len()));
    sector[..head.len()].copy_from_slice(head);
    sector[head.len()..][..first.len()].copy_from_slice(first);
    file.write_at(at, &sector)?;
    let (whole, last) = rest.as_chunks::<{ SECTOR as usize }>();
    if !whole.is_empty() {
        file.write(whole.as_flattened())?;
    }
    sector.fill(0);
    sector[..last.len()].copy_from_slice(last);
    if last.is_empty() { Ok(()) } else { file.write(&sector) }
}
