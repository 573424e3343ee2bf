//! The book as it is being written.

use crate::games::rancho::files::{DRAFT, checksum};
use crate::games::rancho::scenes::book::{self, CODE_AT, Header, NAMES_AT, SIGNATURE, entry_at};
use crate::games::rancho::scenes::code::{Entry, Instruction, Name};
use doorjamb::prelude::Stop;
use doorjamb::prelude::files::{self, File, Open};
use heapless::Vec;
use zerocopy::IntoBytes;

pub struct Draft {
    file: File,
    /// How far it has got. Putting back an earlier one takes back all that has been added since.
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
    /// The lock must be held.
    pub fn new(stamp: u32) -> Result<Self, Stop> {
        let mut file = File::open(DRAFT, Open::Replace)?;
        let result = file.zero(0, CODE_AT);
        let header = Header { signature: SIGNATURE, stamp, length: CODE_AT, ..Header::zeros() };
        Ok(Self { file, header, checksum: 0, result })
    }

    #[inline(never)]
    fn write_at(&mut self, at: u32, bytes: &[u8]) {
        if self.result.is_ok() {
            self.result = self.file.write_at(at, bytes);
        }
    }

    #[inline(never)]
    pub fn add_code(&mut self, bytes: &[u8]) {
        self.write_at(self.header.length, bytes);
        self.header.length += bytes.len() as u32;
        self.checksum = mixed(self.checksum, bytes);
    }

    #[inline(never)]
    pub fn add_instruction(&mut self, instruction: &mut Instruction) {
        instruction.head.test_count = instruction.tests.len() as u8;
        instruction.head.text_length = instruction.text.len() as u8;
        let mut bytes = Vec::<u8, { Instruction::MOST_BYTES }>::new();
        for part in [instruction.head.as_bytes(), instruction.tests.as_bytes(), &instruction.text] {
            let _ = bytes.extend_from_slice(part);
        }
        self.add_code(&bytes);
    }

    pub fn add_entry(&mut self, entry: &Entry) {
        self.write_at(entry_at(self.header.entries), entry.as_bytes());
        self.header.entries += 1;
        self.header.edition = mixed(self.header.edition, entry.as_bytes());
    }

    pub fn add_name(&mut self, name: Name) {
        self.write_at(NAMES_AT + u32::from(self.header.names) * size_of::<Name>() as u32, name.as_bytes());
        self.header.names += 1;
    }

    /// Puts it in the place of the book, unless that or `reads` has failed.
    #[inline(never)]
    pub fn finish(mut self, reads: Result<(), Stop>) -> Result<(), Stop> {
        self.write_at(0, { self.header }.as_bytes());
        let written = self.result.and(reads).and_then(|()| self.file.commit());
        drop(self);
        written.and_then(|()| files::replace(book::FILE, DRAFT)).inspect_err(|_| _ = files::try_remove(DRAFT))
    }
}
