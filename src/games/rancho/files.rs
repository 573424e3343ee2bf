//! What Rancho's own files have in common.

use crate::door::disk::{Disk, Line, Path, path};
use crate::door::report::Stop;
use crate::report;
use crate::sys::Open;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// Where a file is made before it is put in place. The lock must be held.
pub const DRAFT: &[u8] = b"RANCHO.$$$";
/// The bytes of a slot: a length, and a line of text.
pub const SLOT: u32 = 256;
const MAGIC: [u8; 8] = *b"DOORJAMB";

/// The start of a file of our own design.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Signature {
    magic: [u8; 8],
    kind: [u8; 4],
    version: u16,
}

impl Signature {
    pub const fn new(kind: [u8; 4], version: u16) -> Self {
        Self { magic: MAGIC, kind, version }
    }
}

/// The name that our file `name` goes by. The original program's files have the same names and formats that were
/// never published. One of those is reported and left as it is, and ours ends in `2` instead.
#[inline(never)]
pub fn own_file(name: &[u8]) -> Result<Path, Stop> {
    let mut other = path(name);
    other.last_mut().into_iter().for_each(|last| *last = b'2');
    if Disk::find(&other, Open::Read)?.is_some() {
        return Ok(other);
    }
    let Some(mut disk) = Disk::find(name, Open::Read)? else { return Ok(path(name)) };
    // A store has its magic after its seal, in either of two sectors.
    for at in [0, 8, 520] {
        let mut magic = [0; 8];
        disk.read_at(at, &mut magic)?;
        if magic == MAGIC {
            return Ok(path(name));
        }
    }
    // What is left of one of ours after a power cut or damage is whole sectors, and is salvaged or made again.
    if disk.length()?.is_multiple_of(512) && (name.ends_with(b"USR") || disk.length()? == 0) {
        return Ok(path(name));
    }
    report!(
        "{}: not in our format, so perhaps the original program's; it is left as it is, and we use {}",
        name,
        &other
    );
    Ok(other)
}

#[inline(never)]
pub fn write_slot(disk: &mut Disk, at: u32, text: &[u8]) -> Result<(), Stop> {
    let mut slot = [0; SLOT as usize];
    slot[1..].iter_mut().zip(text).for_each(|(to, from)| *to = *from);
    slot[0] = text.len().min(255) as u8;
    disk.write_at(at, &slot)
}

#[inline(never)]
pub fn read_slot(disk: &mut Disk, at: u32, text: &mut Line) -> Result<(), Stop> {
    let mut slot = [0; SLOT as usize];
    disk.read_at(at, &mut slot)?;
    text.clear();
    let _ = text.extend_from_slice(&slot[1..=usize::from(slot[0])]);
    Ok(())
}
