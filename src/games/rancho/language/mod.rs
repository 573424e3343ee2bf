//! All that the game says, from RNGAME.LNG.
//!
//! That file is compiled from our RNGAME.TX_, the sysop's RNGAME.TXL over it, and the lists of toys and defenses.
//! It is a header, an index in the order of the names' hashes, and a 256-byte slot for each variant of a message.

mod compile;
mod lists;
mod order;
#[cfg(test)]
mod tests;

pub use compile::compile;
pub use lists::{Anthology, line_of_the_day, random_line, sample_lines};

use super::cache::Cache;
use super::compiling::Pulse;
use super::files::{SLOT, Signature, open_compiled, read_slot};
use doorjamb::prelude::files::File;
use doorjamb::prelude::{Line, Lock, Random, Stop, record, report};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const FILE: &[u8] = b"RNGAME.LNG";
const SIGNATURE: Signature = Signature::new(*b"LANG", 2);
const MOST_MESSAGES: usize = 640;
/// The slots start at the first whole sector after the index.
const SLOTS_AT: u32 = (size_of::<Index>() as u32).next_multiple_of(512);

/// The names of the toys and of the defenses, as the variants of a message each.
pub const TOYS: Message = Message::new(b"(toys)");
pub const DEFENSES: Message = Message::new(b"(defenses)");

/// A message, by the FNV-1a hash of its name. The news file keeps these, so a name is never used again for another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, FromBytes, IntoBytes, Immutable)]
#[repr(transparent)]
pub struct Message(u32);

impl Message {
    /// The hash is written out here because no crate's is `const`.
    pub const fn new(name: &[u8]) -> Self {
        const FNV_OFFSET: u32 = 0x811C_9DC5;
        Self(FNV_OFFSET).followed_by(name)
    }

    /// The message whose name is this one's and then `name`.
    const fn followed_by(self, name: &[u8]) -> Self {
        const FNV_PRIME: u32 = 0x0100_0193;
        let mut hash = self.0;
        let mut at = 0;
        while at < name.len() {
            hash = (hash ^ name[at].to_ascii_lowercase() as u32).wrapping_mul(FNV_PRIME);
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
struct IndexedMessage {
    message: Message,
    /// Its variants are in the slots from this one on.
    first_slot: u16,
    variants: u8,
    /// The compiler and a call each keep a figure of their own here, and have methods for it.
    scratch: u8,
}

impl IndexedMessage {
    /// The slot after its last variant.
    fn end_slot(&self) -> u32 {
        u32::from(self.first_slot) + u32::from(self.variants)
    }

    /// While compiling: how many arguments our own text uses.
    fn arguments(&self) -> u8 {
        self.scratch
    }

    fn note_arguments(&mut self, count: u8) {
        self.scratch = self.scratch.max(count);
    }

    /// In a call: how often it has been said, which wraps round at the end of a lap of its variants.
    fn times_said(&self) -> u8 {
        self.scratch
    }

    fn set_times_said(&mut self, times: u8) {
        self.scratch = times;
    }
}

fn slot_at(slot: u32) -> u32 {
    SLOTS_AT + slot * SLOT
}

#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Index {
    signature: Signature,
    /// The [`compile::stamp`] of the sources when they were compiled.
    stamp: u32,
    count: u16,
    messages: [IndexedMessage; MOST_MESSAGES],
}

impl Index {
    /// Where `message` is, or where it would go.
    #[inline(never)]
    fn search(&self, message: Message) -> Result<usize, usize> {
        self.messages
            .get(..self.count.into())
            .unwrap_or_default()
            .binary_search_by_key(&message, |indexed| indexed.message)
    }

    #[inline(never)]
    fn find(&mut self, message: Message) -> Option<&mut IndexedMessage> {
        self.search(message).ok().and_then(|place| self.messages.get_mut(place))
    }
}

/// The compiled file, open for the length of a call.
pub struct Language {
    file: Option<File>,
    index: Index,
    pub cache: Cache,
    /// What the order of the variants is made from.
    seed: u32,
}

impl Language {
    /// It says nothing until it is opened.
    #[inline(always)]
    pub fn new() -> Self {
        Self { file: None, index: Index::new_zeroed(), cache: Cache::default(), seed: Random::fresh().below(u32::MAX) }
    }

    /// Opens the file, and compiles it first if it is missing or older than its sources.
    #[inline(never)]
    pub fn open(&mut self, lock: &Lock, pulse: Pulse) -> Result<(), Stop> {
        if !self.read()? || self.index.stamp != compile::stamp()? {
            self.file = None;
            // If another node has the old file open it cannot be replaced, and will do for this call.
            let compiled = compile(lock, pulse);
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
        self.file = open_compiled(FILE, self.index.as_mut_bytes())?;
        let Some(file) = &mut self.file else { return Ok(false) };
        self.cache.follow(self.index.stamp);
        let mut slots = 0;
        for indexed in self.index.messages.iter_mut().take(self.index.count.into()) {
            indexed.set_times_said(0);
            slots = slots.max(indexed.end_slot());
        }
        Ok(self.index.signature == SIGNATURE && file.length()? >= slot_at(slots))
    }

    /// How many variants a message has.
    pub fn variants(&mut self, message: Message) -> u8 {
        self.index.find(message).map_or(0, |indexed| indexed.variants)
    }

    /// The other wording of `message` whose name ends in `suffix`, or else `message`. A wording counts only if it was
    /// compiled later, so a sysop who replaces a message has replaced our other wordings of it too.
    #[inline(never)]
    pub fn reworded(&mut self, message: Message, suffix: &[u8]) -> Message {
        let other = message.followed_by(suffix);
        let mut slot_of = |message| self.index.find(message).map(|indexed| indexed.first_slot);
        if slot_of(other) > slot_of(message) { other } else { message }
    }

    /// Reads a variant, from 0. One that is not there, or cannot be read, is empty.
    #[inline(never)]
    pub fn variant(&mut self, message: Message, variant: u8, text: &mut Line) {
        text.clear();
        if let Some(indexed) = self.index.find(message)
            && let Some(file) = &mut self.file
            && variant < indexed.variants
        {
            let slot = indexed.first_slot.wrapping_add(variant.into());
            let _ = read_slot(file, &mut self.cache, slot_at(slot.into()), text);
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

    /// Reads the variant that comes next, which then still does.
    #[inline(never)]
    pub fn peek(&mut self, message: Message, text: &mut Line) {
        let Some(indexed) = self.index.find(message) else { return text.clear() };
        let variant = order::variant(self.seed ^ message.0, indexed.variants, indexed.times_said());
        self.variant(message, variant, text);
    }

    /// Reads the next variant. None comes twice before all have come.
    #[inline(never)]
    pub fn next(&mut self, message: Message, text: &mut Line) {
        self.peek(message, text);
        if let Some(indexed) = self.index.find(message) {
            indexed.set_times_said(order::count_on(indexed.times_said(), indexed.variants.max(1)));
        }
    }

    /// Notes how far each message has got through its variants.
    #[inline(never)]
    pub fn mark(&self, marks: &mut Bookmarks) {
        let messages = self.index.messages.iter().take(self.index.count.into());
        let begun = messages.filter(|indexed| indexed.variants > 1 && indexed.times_said() != 0);
        *marks = Bookmarks::zeros();
        marks.seed = self.seed;
        for (mark, indexed) in marks.marks.iter_mut().zip(begun) {
            *mark = Bookmark { message: indexed.message, times_said: indexed.times_said() };
        }
    }

    /// Goes on from where an earlier call left off.
    #[inline(never)]
    pub fn resume(&mut self, marks: &Bookmarks) {
        self.seed = marks.seed;
        for mark in &marks.marks {
            if let Some(indexed) = self.index.find(mark.message) {
                indexed.set_times_said(mark.times_said);
            }
        }
    }
}

record! {
    struct Bookmark {
        message: Message,
        times_said: u8,
    }
}

record! {
    /// How far one player has got through the variants of each message.
    pub struct Bookmarks {
        seed: u32,
        marks: [Bookmark; 160],
    }
}
