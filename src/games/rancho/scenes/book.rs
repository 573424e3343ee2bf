//! RANCHO.SCX: all the add-ons, compiled.
//!
//! It is a header, every name that the files give, a directory, and the code. It is only ever open for a moment, so that
//! another node can put a new one in its place.

use super::MOST_NAMES;
use super::code::{Entry, Head, Instruction, MOST_PARTS, Name, Script, Test};
use crate::games::rancho::files::Signature;
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{Stop, record};
use zerocopy::{FromZeros, IntoBytes, TryFromBytes};

pub const FILE: &[u8] = b"RANCHO.SCX";
pub const SIGNATURE: Signature = Signature::new(*b"SCEN", 1);
pub const MOST_ENTRIES: u16 = 400;
pub const NAMES_AT: u32 = size_of::<Header>() as u32;
const DIRECTORY_AT: u32 = NAMES_AT + (MOST_NAMES * size_of::<Name>()) as u32;
pub const CODE_AT: u32 = entry_at(MOST_ENTRIES);
const ENTRIES_AT_ONCE: usize = 32;

pub const fn entry_at(number: u16) -> u32 {
    DIRECTORY_AT + number as u32 * size_of::<Entry>() as u32
}

/// The offset of each part of a scene.
pub type PartTable = [u16; MOST_PARTS];

record! {
    pub struct Header {
        pub signature: Signature,
        /// The [stamp](super::sources::Sources::stamp) of the files when they were compiled.
        pub stamp: u32,
        /// A checksum of the directory. Offsets that were taken from one edition mean nothing in another.
        pub edition: u32,
        pub names: u16,
        pub entries: u16,
        /// Where the code ends.
        pub length: u32,
    }
}

/// The open book. One that is missing, or is not ours, reads as if it were empty.
pub struct Book {
    file: Option<File>,
    pub header: Header,
}

/// A way through the directory.
pub struct Reading {
    batch: [[u8; size_of::<Entry>()]; ENTRIES_AT_ONCE],
    next: u16,
}

impl Reading {
    #[inline(always)]
    pub fn new() -> Self {
        Self { batch: FromZeros::new_zeroed(), next: 0 }
    }
}

impl Book {
    #[inline(never)]
    pub fn open() -> Result<Self, Stop> {
        let mut book = Self { file: File::find(FILE, Open::Read)?, header: Header::zeros() };
        let mut header = Header::zeros();
        book.read(0, header.as_mut_bytes())?;
        if header.signature == SIGNATURE && header.entries <= MOST_ENTRIES {
            book.header = header;
        }
        Ok(book)
    }

    #[inline(never)]
    fn read(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), Stop> {
        self.file.as_mut().map_or(Ok(()), |file| file.read_at(at, bytes))
    }

    pub fn is_whole(&mut self) -> Result<bool, Stop> {
        let length = self.file.as_mut().map_or(Ok(0), File::length)?;
        Ok(self.header.signature == SIGNATURE && length >= self.header.length)
    }

    /// The next entry, in the order of the files' names and then of their lines. A damaged one is passed over.
    #[inline(never)]
    pub fn next_entry(&mut self, reading: &mut Reading) -> Result<Option<Entry>, Stop> {
        while reading.next < self.header.entries {
            let place = usize::from(reading.next) % ENTRIES_AT_ONCE;
            if place == 0 {
                self.read(entry_at(reading.next), reading.batch.as_mut_bytes())?;
            }
            reading.next += 1;
            if let Ok(entry) = Entry::try_read_from_bytes(&reading.batch[place]) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Reads the instruction at offset `at` of the code that starts at `code_at`. A damaged one ends the scene.
    #[inline(never)]
    pub fn instruction(&mut self, code_at: u32, at: u16, instruction: &mut Instruction) -> Result<(), Stop> {
        let mut bytes = [0; Instruction::MOST_BYTES];
        self.read(code_at.wrapping_add(at.into()), &mut bytes)?;
        if decode(&bytes, instruction).is_none() {
            *instruction = Instruction::new();
        }
        Ok(())
    }

    /// The offset of a part. There is none for the end.
    pub fn part(&mut self, script: &Script, part: u8) -> Result<Option<u16>, Stop> {
        let mut table = PartTable::new_zeroed();
        self.read(script.code_at.wrapping_add(script.parts_at.into()), table.as_mut_bytes())?;
        Ok(table.get(usize::from(part)).copied())
    }

    /// Whether any file still gives this name.
    #[inline(never)]
    pub fn has_name(&mut self, name: Name) -> Result<bool, Stop> {
        let mut names = [Name::NONE; MOST_NAMES];
        self.read(NAMES_AT, names.as_mut_bytes())?;
        Ok(names.iter().take(self.header.names.into()).any(|&given| given == name))
    }
}

fn decode(bytes: &[u8], instruction: &mut Instruction) -> Option<()> {
    let (head, mut rest) = bytes.split_at_checked(size_of::<Head>())?;
    instruction.head = Head::try_read_from_bytes(head).ok()?;
    instruction.tests.clear();
    for _ in 0..instruction.head.test_count {
        let (test, after) = rest.split_at_checked(size_of::<Test>())?;
        instruction.tests.push(Test::try_read_from_bytes(test).ok()?).ok()?;
        rest = after;
    }
    instruction.text.clear();
    instruction.text.extend_from_slice(rest.get(..instruction.head.text_length.into())?).ok()
}
