//! RANCHO.SCX: all the add-ons, compiled.
//!
//! It is a header, every name that the files give, a directory, and the code. It is only ever open for a moment, so that
//! another node can put a new one in its place.

use super::MOST_NAMES;
use super::code::{Entry, Head, Instruction, Kind, MOST_PARTS, Name, Script, Test};
use crate::games::rancho::cache::Cache;
use crate::games::rancho::files::Signature;
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{Stop, record};
use zerocopy::{FromZeros, IntoBytes, TryFromBytes};

pub const FILE: &[u8] = b"RANCHO.SCX";
pub const SIGNATURE: Signature = Signature::new(*b"SCEN", 2);
pub const MOST_ENTRIES: u16 = 400;
pub const NAMES_AT: u32 = size_of::<Header>() as u32;
const DIRECTORY_AT: u32 = NAMES_AT + (MOST_NAMES * size_of::<Name>()) as u32;
pub const CODE_AT: u32 = entry_at(MOST_ENTRIES);
const ENTRIES_AT_ONCE: usize = 24;
/// Most steps of a scene show no more.
const EXCERPT_BYTES: usize = 1280;

pub const fn entry_at(number: u16) -> u32 {
    DIRECTORY_AT + number as u32 * size_of::<Entry>() as u32
}

/// The offset of each part of a scene.
pub type PartTable = [u16; MOST_PARTS];

record! {
    /// The stretch of the directory that holds all the entries of one kind, among others.
    pub struct Span {
        first: u16,
        end: u16,
    }
}

impl Span {
    /// Takes in an entry that comes after all the others.
    pub fn add(&mut self, entry: u16) {
        if self.end == 0 {
            self.first = entry;
        }
        self.end = entry + 1;
    }
}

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
        pub spans: [Span; Kind::COUNT],
    }
}

/// The open book. One that is missing, or is not ours, reads as if it were empty.
pub struct Book {
    file: Option<File>,
    pub cache: Cache,
    pub header: Header,
    /// The code that was read last, and its offset. The next instruction begins in it, so reading on needs no seek.
    code: [u8; Instruction::MOST_BYTES],
    code_at: Option<u32>,
}

/// A way through the directory.
pub struct Reading {
    batch: [[u8; size_of::<Entry>()]; ENTRIES_AT_ONCE],
    span: Span,
    /// How many entries of the span have been given.
    done: u16,
}

impl Reading {
    #[inline(always)]
    pub fn new() -> Self {
        Self { batch: FromZeros::new_zeroed(), span: Span { first: 0, end: MOST_ENTRIES }, done: 0 }
    }

    /// One that gives all the entries of `kind`, and may give others.
    #[inline(always)]
    pub fn of(book: &Book, kind: Kind) -> Self {
        Self { batch: FromZeros::new_zeroed(), span: book.header.spans[kind as usize], done: 0 }
    }
}

impl Book {
    #[inline(never)]
    pub fn open() -> Result<Self, Stop> {
        let file = File::find(FILE, Open::Read)?;
        let mut book = Self { file, cache: Cache::default(), header: Header::zeros(), code: [0; _], code_at: None };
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

    /// The same, for what is likely to be read again.
    #[inline(never)]
    fn read_and_keep(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), Stop> {
        self.file.as_mut().map_or(Ok(()), |file| self.cache.read_at(file, at, bytes))
    }

    /// Has it read through `cache`, which it keeps until that is taken back.
    pub fn borrow_cache(&mut self, cache: &mut Cache) {
        cache.follow(self.header.edition);
        core::mem::swap(&mut self.cache, cache);
    }

    pub fn is_whole(&mut self) -> Result<bool, Stop> {
        let length = self.file.as_mut().map_or(Ok(0), File::length)?;
        Ok(self.header.signature == SIGNATURE && length >= self.header.length)
    }

    /// The next entry, in the order of the files' names and then of their lines. A damaged one is passed over.
    #[inline(never)]
    pub fn next_entry(&mut self, reading: &mut Reading) -> Result<Option<Entry>, Stop> {
        let Span { first, end } = reading.span;
        while reading.done < end.min(self.header.entries).saturating_sub(first) {
            let number = first + reading.done;
            let place = usize::from(number) % ENTRIES_AT_ONCE;
            if place == 0 || reading.done == 0 {
                self.read_and_keep(entry_at(number - place as u16), reading.batch.as_mut_bytes())?;
            }
            reading.done += 1;
            if let Ok(entry) = Entry::try_read_from_bytes(&reading.batch[place]) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Reads the instruction at offset `at` of the code that starts at `code_at`. A damaged one ends the scene.
    #[inline(never)]
    pub fn instruction(&mut self, code_at: u32, at: u16, instruction: &mut Instruction) -> Result<(), Stop> {
        let at = code_at.wrapping_add(at.into());
        if recall(&mut self.cache, at, instruction) {
            return Ok(());
        }
        let passed = self.code_at.take().and_then(|old| at.checked_sub(old)).unwrap_or(u32::MAX);
        let passed = Instruction::MOST_BYTES.min(passed as usize);
        let kept = Instruction::MOST_BYTES - passed;
        self.code.copy_within(passed.., 0);
        if let Some(file) = &mut self.file
            && passed != 0
        {
            file.read_at(at.wrapping_add(kept as u32), &mut self.code[kept..])?;
        }
        self.code_at = Some(at);
        decode_and_keep(&mut self.cache, at, &self.code, instruction);
        Ok(())
    }

    /// The offset of a part. There is none for the end.
    pub fn part(&mut self, script: &Script, part: u8) -> Result<Option<u16>, Stop> {
        let mut table = PartTable::new_zeroed();
        self.read_and_keep(script.code_at.wrapping_add(script.parts_at.into()), table.as_mut_bytes())?;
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

/// A stretch of the code, so that the book need not be opened for each line that is shown.
pub struct Excerpt {
    code: [u8; EXCERPT_BYTES],
    /// Its offset, once it has been read.
    at: Option<u32>,
}

impl Excerpt {
    #[inline(always)]
    pub fn new() -> Self {
        Self { code: [0; _], at: None }
    }

    /// As [`Book::instruction`]. It gives `None` if it needs the book, and that is no longer of `edition`.
    #[inline(never)]
    pub fn instruction(
        &mut self,
        cache: &mut Cache,
        edition: u32,
        code_at: u32,
        at: u16,
        instruction: &mut Instruction,
    ) -> Result<Option<()>, Stop> {
        let at = code_at.wrapping_add(at.into());
        cache.follow(edition);
        if recall(cache, at, instruction) {
            return Ok(Some(()));
        }
        let known = self.at.and_then(|start| self.code.get(at.checked_sub(start)? as usize..));
        if known.and_then(|code| decode(code, instruction)).is_some() {
            return Ok(Some(()));
        }
        let mut book = Book::open()?;
        if book.header.edition != edition {
            return Ok(None);
        }
        self.at = None;
        book.read(at, &mut self.code)?;
        self.at = Some(at);
        decode_and_keep(cache, at, &self.code, instruction);
        Ok(Some(()))
    }
}

/// Reads the instruction whose offset in the book is `at` from `cache`, and says whether it was there.
#[inline(never)]
fn recall(cache: &mut Cache, at: u32, instruction: &mut Instruction) -> bool {
    let mut code = [0; Instruction::MOST_BYTES];
    cache.get(at, &mut code) && decode(&code, instruction).is_some()
}

/// Decodes the instruction that `code` starts with, whose offset in the book is `at`. A damaged one ends the scene.
#[inline(never)]
fn decode_and_keep(cache: &mut Cache, at: u32, code: &[u8], instruction: &mut Instruction) {
    match decode(code, instruction) {
        Some(()) => cache.put(at, code.get(..instruction.size().into()).unwrap_or_default()),
        None => *instruction = Instruction::new(),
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
