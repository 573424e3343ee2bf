//! The book as it is being written.

use crate::games::rancho::files::checksum;
use crate::games::rancho::scenes::book::{CODE_AT, Header, NAMES_AT, SIGNATURE, entry_at};
use crate::games::rancho::scenes::code::{Entry, Instruction, Name};
use doorjamb::prelude::Stop;
use doorjamb::prelude::files::File;
use heapless::Vec;
use zerocopy::IntoBytes;

const PENDING_ROOM: usize = 4096;
const MOST_PENDING_ENTRIES: usize = 24;

pub struct Draft {
    file: File,
    /// Code is gathered here, since a call to DOS for each instruction would take a third of the time.
    pending: [u8; PENDING_ROOM],
    pending_length: usize,
    pending_at: u32,
    /// The last entries, which lie far from the code.
    pending_entries: Vec<Entry, MOST_PENDING_ENTRIES>,
    /// How far it has got.
    pub header: Header,
    /// Of the code that has been added since this was cleared.
    pub checksum: u32,
    /// The first fault, after which nothing more is written.
    result: Result<(), Stop>,
}

fn mixed(sum: u32, bytes: &[u8]) -> u32 {
    checksum([sum, checksum(bytes)].as_bytes())
}

impl Draft {
    #[inline(always)]
    pub fn new(mut file: File, stamp: u32) -> Self {
        let result = file.zero(0, CODE_AT);
        let header = Header { signature: SIGNATURE, stamp, length: CODE_AT, ..Header::zeros() };
        Self {
            file,
            pending: [0; _],
            pending_length: 0,
            pending_at: CODE_AT,
            pending_entries: Vec::new(),
            header,
            checksum: 0,
            result,
        }
    }

    #[inline(never)]
    fn write_at(&mut self, at: u32, bytes: &[u8]) {
        if self.result.is_ok() {
            self.result = self.file.write_at(at, bytes);
        }
    }

    #[inline(never)]
    fn write_pending(&mut self) {
        let code = self.pending.get(..core::mem::take(&mut self.pending_length)).unwrap_or_default();
        if self.result.is_ok() {
            self.result = self.file.write_at(self.pending_at, code);
        }
        self.pending_at = self.header.length;
    }

    /// Adds a piece that is no longer than an instruction.
    #[inline(never)]
    pub fn add_code(&mut self, bytes: &[u8]) {
        let follows = self.pending_at + self.pending_length as u32 == self.header.length;
        if !follows || self.pending_length + bytes.len() > PENDING_ROOM {
            self.write_pending();
        }
        if let Some(room) = self.pending.get_mut(self.pending_length..self.pending_length + bytes.len()) {
            room.copy_from_slice(bytes);
            self.pending_length += bytes.len();
        }
        self.header.length += bytes.len() as u32;
        self.checksum = mixed(self.checksum, bytes);
    }

    #[inline(never)]
    pub fn add_instruction(&mut self, instruction: &mut Instruction) {
        instruction.head.test_count = instruction.tests.len() as u8;
        instruction.head.text_length = instruction.text.len() as u8;
        self.add_code(instruction.head.as_bytes());
        self.add_code(instruction.tests.as_bytes());
        self.add_code(&instruction.text);
    }

    pub fn add_entry(&mut self, entry: &Entry) {
        if self.pending_entries.is_full() {
            self.write_entries();
        }
        let _ = self.pending_entries.push(*entry);
        self.header.spans[entry.kind as usize].add(self.header.entries);
        self.header.entries += 1;
        self.header.edition = mixed(self.header.edition, entry.as_bytes());
    }

    #[inline(never)]
    fn write_entries(&mut self) {
        let first = self.header.entries - self.pending_entries.len() as u16;
        self.result = self.result.and_then(|()| self.file.write_at(entry_at(first), self.pending_entries.as_bytes()));
        self.pending_entries.clear();
    }

    /// Takes back all that has been added since its header was `earlier`.
    pub fn take_back(&mut self, earlier: Header) {
        self.write_entries();
        self.header = earlier;
    }

    pub fn add_name(&mut self, name: Name) {
        self.write_at(NAMES_AT + u32::from(self.header.names) * size_of::<Name>() as u32, name.as_bytes());
        self.header.names += 1;
    }

    /// Commits it, unless a write or `reads` has failed.
    #[inline(never)]
    pub fn finish(mut self, reads: Result<(), Stop>) -> Result<(), Stop> {
        self.write_pending();
        self.write_entries();
        self.write_at(0, { self.header }.as_bytes());
        self.result.and(reads).and_then(|()| self.file.commit())
    }
}
