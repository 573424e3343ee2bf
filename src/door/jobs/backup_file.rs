//! The format of a backup: a mark, then pieces of files, then the mark again.
//!
//! A piece is a file's name in 12 bytes, the piece's length and its offset in the file in 4 each, and its contents. A
//! later piece may lie over an earlier one, or go on from the end. In version 1 a piece is a whole file, and has no offset.

use crate::door::disk::{File, Path, with_extension};
use crate::door::stop::Stop;
use crate::report;
use core::ops::Range;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const MARK: [u8; 16] = *b"DOORJAMB BACKUP2";
const MARK_1: [u8; 16] = *b"DOORJAMB BACKUP1";
/// No true backup is this long. It keeps a damaged length from overflowing an offset.
const LONGEST_BACKUP: u32 = 1 << 30;
/// Each block of a copy costs two seeks.
pub const BLOCK_BYTES: u32 = 12 * 1024;

/// What comes before each piece.
#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct PieceHeader {
    name: [u8; 12],
    length: u32,
    offset: u32,
}

#[inline(never)]
fn padded(name: &[u8]) -> [u8; 12] {
    core::array::from_fn(|at| name.get(at).copied().unwrap_or(0))
}

/// The first of `files`, with another extension.
pub fn beside(files: &[&[u8]], extension: &[u8]) -> Path {
    with_extension(files.first().copied().unwrap_or(b"DOORJAMB"), extension)
}

/// Says that `part` of the file `name` comes next.
#[inline(never)]
pub fn begin_piece(backup: &mut File, name: &[u8], part: &Range<u32>) -> Result<(), Stop> {
    backup.write(PieceHeader { name: padded(name), length: part.end - part.start, offset: part.start }.as_bytes())
}

/// Adds `part` of `file` as a piece.
pub fn add_piece(backup: &mut File, file: &mut File, part: Range<u32>) -> Result<(), Stop> {
    begin_piece(backup, file.path(), &part)?;
    copy(file, part, Some(backup), None)
}

/// Reads `part` of a file, writes it to any other that is given, and adds it to any `checksum`.
#[inline(never)]
pub fn copy(
    from: &mut File,
    part: Range<u32>,
    mut to: Option<&mut File>,
    mut checksum: Option<&mut u32>,
) -> Result<(), Stop> {
    crate::sys::hot();
    let mut words = [0u32; BLOCK_BYTES as usize / 4];
    for at in part.clone().step_by(BLOCK_BYTES as usize) {
        let length = (part.end - at).min(BLOCK_BYTES) as usize;
        let block = &mut words.as_mut_bytes()[..length];
        from.read_at(at, block)?;
        if let Some(to) = &mut to {
            to.write(block)?;
        }
        if let Some(sum) = &mut checksum {
            let mix = |sum: u32, word: &u32| (sum ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
            **sum = words.iter().take(length.div_ceil(4)).fold(**sum, mix);
        }
    }
    Ok(())
}

/// Whether a backup has any piece of a file.
#[derive(PartialEq)]
pub enum Presence {
    Present,
    Absent,
}

/// Goes through the pieces of the file `wanted`, and writes them to `out` if that is given. The backup must be whole,
/// and hold only `files`.
pub fn unpack(backup: &mut File, files: &[&[u8]], wanted: &[u8], mut out: Option<&mut File>) -> Result<Presence, Stop> {
    let mut mark = [0; MARK.len()];
    backup.read_at(0, &mut mark)?;
    let header_bytes = if mark == MARK { size_of::<PieceHeader>() } else { MARK_1.len() };
    let mut at = MARK.len() as u32;
    let mut presence = Presence::Absent;
    let mut file_length = 0;
    while (mark == MARK || mark == MARK_1) && at < LONGEST_BACKUP {
        let mut header = PieceHeader::new_zeroed();
        backup.read_at(at, &mut header.as_mut_bytes()[..header_bytes])?;
        if header.as_bytes().starts_with(&mark) {
            return Ok(presence);
        }
        let is_wanted = padded(wanted) == header.name;
        if !files.iter().any(|name| padded(name) == header.name) || is_wanted && header.offset > file_length {
            break;
        }
        let start = at + header_bytes as u32;
        at = start + header.length.min(LONGEST_BACKUP);
        if is_wanted {
            presence = Presence::Present;
            file_length = file_length.max(header.offset + (at - start));
            if let Some(out) = &mut out {
                out.seek(header.offset);
                copy(backup, start..at, Some(out), None)?;
            }
        }
    }
    report!("{}: is not a whole backup of this door; name another, such as {}", backup.path(), &beside(files, b"001"));
    Err(Stop::Setup)
}
