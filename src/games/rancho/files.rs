//! What Rancho's own files have in common.

use super::cache::Cache;
use doorjamb::prelude::files::{File, Open, Path, path};
use doorjamb::prelude::{Line, Stop, files, report};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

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

/// The FNV-1a hash of `bytes`, by which a torn write is known.
#[inline(never)]
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = hash32::FnvHasher::default();
    core::hash::Hasher::write(&mut hasher, bytes);
    hash32::Hasher::finish32(&hasher)
}

/// The name that the compiled file `name` goes by. The original program's files have the same names, and formats that
/// were never published. One of those is reported and left as it is, and ours ends in `2` instead. That is made again
/// when the sysop erases the file of the usual name.
#[inline(never)]
pub fn compiled_file(name: &[u8]) -> Result<Path, Stop> {
    let other = second_name(name);
    let Some(mut usual) = File::find(name, Open::Read)? else {
        let _ = files::try_remove(&other);
        return Ok(path(name));
    };
    let mut magic = [0; MAGIC.len()];
    usual.read_at(0, &mut magic)?;
    if magic != MAGIC && files::exists(&other)? {
        return Ok(other);
    }
    if magic == MAGIC || usual.length()? == 0 {
        return Ok(path(name));
    }
    report!(
        "{}: not in our format, so perhaps the original program's; it is left as it is, and we use {}",
        name,
        &other
    );
    // An empty file keeps the choice, so that it is reported once.
    let _ = File::open(&other, Open::New);
    Ok(other)
}

/// Opens the compiled file `name`, under whichever name it goes by, and reads its `start`.
#[inline(never)]
pub fn open_compiled(name: &[u8], start: &mut [u8]) -> Result<Option<File>, Stop> {
    if let Some(mut usual) = File::find(name, Open::Read)? {
        usual.read_at(0, start)?;
        if start.starts_with(&MAGIC) {
            return Ok(Some(usual));
        }
    }
    let Some(mut file) = File::find(&compiled_file(name)?, Open::Read)? else { return Ok(None) };
    file.read_at(0, start)?;
    Ok(Some(file))
}

/// The name that a file of ours takes beside the original program's.
#[inline(never)]
pub fn second_name(name: &[u8]) -> Path {
    let mut other = path(name);
    if let Some(last) = other.last_mut() {
        *last = b'2';
    }
    other
}

#[inline(never)]
pub fn write_slot(disk: &mut File, at: u32, text: &[u8]) -> Result<(), Stop> {
    let mut slot = [0; SLOT as usize];
    let length = text.len().min(u8::MAX.into());
    slot[0] = length as u8;
    slot[1..=length].copy_from_slice(&text[..length]);
    disk.write_at(at, &slot)
}

#[inline(never)]
pub fn read_slot(disk: &mut File, cache: &mut Cache, at: u32, text: &mut Line) -> Result<(), Stop> {
    let mut slot = [0; SLOT as usize];
    if !cache.get(at, &mut slot) {
        disk.read_nearby(at, &mut slot)?;
        cache.put(at, &slot[..=usize::from(slot[0])]);
    }
    text.clear();
    let _ = text.extend_from_slice(&slot[1..=usize::from(slot[0])]);
    Ok(())
}
