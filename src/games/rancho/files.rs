//! What Rancho's own files have in common.

use doorjamb::prelude::files::{File, Open, Path, path};
use doorjamb::prelude::{Line, Stop, files, report};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// Where a file is made before it is put in place. The lock must be held.
pub const DRAFT: &[u8] = b"RANCHO.$$$";
/// The bytes of a slot: a length, and a line of text.
pub const SLOT: u32 = 256;
/// How much of a slot is read before its length is known. Most need no more.
const SHORT: usize = 64;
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

/// The FNV-1a hash of `bytes`, by which a torn write is known.
#[inline(never)]
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = hash32::FnvHasher::default();
    core::hash::Hasher::write(&mut hasher, bytes);
    hash32::Hasher::finish32(&hasher)
}

/// The name that our file `name` goes by. The original program's files have the same names and formats that were
/// never published. One of those is reported and left as it is, and ours ends in `2` instead.
#[inline(never)]
pub fn own_file(name: &[u8]) -> Result<Path, Stop> {
    let other = second_name(name);
    if File::find(&other, Open::Read)?.is_some() {
        return Ok(other);
    }
    let Some(mut disk) = File::find(name, Open::Read)? else { return Ok(path(name)) };
    let is_store = name.ends_with(b"USR");
    if is_ours(&mut disk)? || is_store && has_first_player(&mut disk)? {
        return Ok(path(name));
    }
    report!(
        "{}: not in our format, so perhaps the original program's; it is left as it is, and we use {}",
        name,
        &other
    );
    // An empty file keeps the choice, so that it is reported once. The store makes its own at once.
    if !is_store {
        let _ = File::open(&other, Open::New);
    }
    Ok(other)
}

/// The same for a compiled file, which is made again when the sysop erases it by its usual name.
#[inline(never)]
pub fn compiled_file(name: &[u8]) -> Result<Path, Stop> {
    if File::find(name, Open::Read)?.is_none() {
        let _ = files::try_remove(&second_name(name));
    }
    own_file(name)
}

#[inline(never)]
fn second_name(name: &[u8]) -> Path {
    let mut other = path(name);
    other.last_mut().into_iter().for_each(|last| *last = b'2');
    other
}

/// Whether a file is empty or has our magic, which in a store follows a seal in either of two sectors.
fn is_ours(disk: &mut File) -> Result<bool, Stop> {
    for at in [0, 8, 520] {
        let mut magic = [0; 8];
        disk.read_at(at, &mut magic)?;
        if magic == MAGIC {
            return Ok(true);
        }
    }
    Ok(disk.length()? == 0)
}

/// Whether a file is a store that has lost both its headers: two sectors in a row are then copies of player 1.
fn has_first_player(disk: &mut File) -> Result<bool, Stop> {
    let (mut last, mut next) = ([0; 16], [0; 16]);
    for sector in 0..64 {
        disk.read_at(sector * 512, &mut next)?;
        if core::mem::replace(&mut last, next) == next && next[8..10] == [1, 0] {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline(never)]
pub fn write_slot(disk: &mut File, at: u32, text: &[u8]) -> Result<(), Stop> {
    let mut slot = [0; SLOT as usize];
    slot[1..].iter_mut().zip(text).for_each(|(to, from)| *to = *from);
    slot[0] = text.len().min(255) as u8;
    disk.write_at(at, &slot)
}

#[inline(never)]
pub fn read_slot(disk: &mut File, at: u32, text: &mut Line) -> Result<(), Stop> {
    let mut slot = [0; SLOT as usize];
    let (start, rest) = slot.split_at_mut(SHORT);
    disk.read_at(at, start)?;
    if let Some(rest @ [_, ..]) = rest.get_mut(..(usize::from(start[0]) + 1).saturating_sub(SHORT)) {
        disk.read(rest)?;
    }
    text.clear();
    let _ = text.extend_from_slice(&slot[1..=usize::from(slot[0])]);
    Ok(())
}
