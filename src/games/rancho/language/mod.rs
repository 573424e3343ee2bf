//! All that the game says, from RNGAME.LNG.
//!
//! That file is compiled from our RNGAME.TX_, the sysop's RNGAME.TXL over it, and the lists of toys and defenses.
//! It is a header, an index in the order of the names' hashes, and a 256-byte slot for each variant of a message.

mod compile;
mod lists;
#[cfg(test)]
mod tests;

pub use compile::compile;
pub use lists::{Anthology, random_line};

use super::files::{SLOT, Signature, compiled_file, read_slot};
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{Line, Lock, Random, Stop, report};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const FILE: &[u8] = b"RNGAME.LNG";
const SIGNATURE: Signature = Signature::new(*b"LANG", 1);
const MOST_MESSAGES: usize = 448;
const SLOTS_AT: u32 = (size_of::<Index>() as u32).next_multiple_of(512);

/// The names of the toys and of the defenses, as the variants of a message each.
pub const TOYS: Message = Message::new(b"(toys)");
pub const DEFENSES: Message = Message::new(b"(defenses)");

/// A message, by the FNV-1a hash of its name. The news file keeps these, so a name is never used again for another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct Message(u32);

impl Message {
    /// No crate's hash is `const`.
    pub const fn new(name: &[u8]) -> Self {
        let (mut hash, mut at) = (0x811C_9DC5u32, 0);
        while at < name.len() {
            hash = (hash ^ name[at].to_ascii_lowercase() as u32).wrapping_mul(0x0100_0193);
            at += 1;
        }
        Self(hash)
    }
}

/// The message of this name. A test checks every one against the default file.
macro_rules! message {
    ($name:literal) => {
        const { $crate::games::rancho::language::Message::new($name.as_bytes()) }
    };
}
pub(super) use message;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Entry {
    message: Message,
    slot: u16,
    variants: u8,
    /// While compiling, how many arguments our own text uses. In a call, the variant said last, from 1.
    state: u8,
}

#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Index {
    signature: Signature,
    /// Of the sources, when they were compiled.
    stamp: u32,
    count: u16,
    entries: [Entry; MOST_MESSAGES],
}

impl Index {
    /// Where `message` is, or where it would go.
    #[inline(never)]
    fn search(&self, message: Message) -> Result<usize, usize> {
        self.entries.get(..self.count.into()).unwrap_or_default().binary_search_by_key(&message, |entry| entry.message)
    }

    #[inline(never)]
    fn entry(&mut self, message: Message) -> Option<&mut Entry> {
        self.search(message).ok().and_then(|place| self.entries.get_mut(place))
    }
}

/// The compiled file, open for the length of a call.
pub struct Language {
    disk: Option<File>,
    index: Index,
    random: Random,
}

impl Language {
    /// One that says nothing until it is opened.
    #[inline(always)]
    pub fn new() -> Self {
        Self { disk: None, index: Index::new_zeroed(), random: Random::fresh() }
    }

    /// Opens the file, and compiles it first if it is missing or older than its sources.
    #[inline(never)]
    pub fn open(&mut self, lock: &Lock) -> Result<(), Stop> {
        if !self.read()? || self.index.stamp != compile::stamp()? {
            self.disk = None;
            // If another node has the old file open it cannot be replaced, and will do for this call.
            let compiled = compile(lock);
            if !self.read()? {
                compiled?;
                report!("{}: cannot be read back; check the drive", FILE);
                return Err(Stop::Disk);
            }
        }
        Ok(())
    }

    /// Opens the file as it is, and says whether it is whole.
    pub fn read(&mut self) -> Result<bool, Stop> {
        self.disk = File::find(&compiled_file(FILE)?, Open::Read)?;
        let Some(disk) = &mut self.disk else { return Ok(false) };
        disk.read_at(0, self.index.as_mut_bytes())?;
        let entries = self.index.entries.iter_mut().take(self.index.count.into());
        let end = entries.fold(0, |end, entry| {
            entry.state = 0;
            end.max(u32::from(entry.slot) + u32::from(entry.variants))
        });
        Ok(self.index.signature == SIGNATURE && disk.length()? >= SLOTS_AT + end * SLOT)
    }

    /// How many variants a message has.
    pub fn variants(&mut self, message: Message) -> u8 {
        self.index.entry(message).map_or(0, |entry| entry.variants)
    }

    /// Reads a variant, from 0. One that is not there, or cannot be read, is empty.
    #[inline(never)]
    pub fn variant(&mut self, message: Message, variant: u8, text: &mut Line) {
        text.clear();
        if let (Some(entry), Some(disk)) =
            (self.index.entry(message).filter(|entry| variant < entry.variants), &mut self.disk)
        {
            let _ = read_slot(disk, SLOTS_AT + (u32::from(entry.slot) + u32::from(variant)) * SLOT, text);
        }
    }

    /// A variant, as bare text.
    #[inline(never)]
    pub fn word(&mut self, message: Message, variant: u8) -> Line {
        let mut text = Line::new();
        self.variant(message, variant, &mut text);
        text.truncate(text.trim_ascii_end().len());
        text
    }

    /// Reads the next variant. They go round from a random start, so none comes twice before all have come.
    #[inline(never)]
    pub fn next(&mut self, message: Message, text: &mut Line) {
        let variant = self.index.entry(message).map_or(0, |entry| {
            let count = entry.variants.max(1);
            let variant = if entry.state == 0 { self.random.below(count.into()) as u8 } else { entry.state % count };
            entry.state = variant + 1;
            variant
        });
        self.variant(message, variant, text);
    }
}
