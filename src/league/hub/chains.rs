//! A file that is written in one order and read in another: each record belongs to a board, and leads to its next.

use crate::door::disk::File;
use crate::door::league::BoardNumber;
use crate::door::stop::Stop;
use crate::record;
use zerocopy::IntoBytes;

record! {
    pub struct ChainHead {
        /// The offset of the board's next record, or 0.
        next: u32,
        length: u16,
        /// The number of the part that the record is for.
        pub part: u8,
        /// For the file's own use.
        pub digest: u32,
    }
}

/// An offset for each board, or 0.
pub type Offsets = [u32; 256];

pub struct ChainWriter {
    pub file: File,
    pub firsts: Offsets,
    lasts: Offsets,
    end: u32,
}

impl ChainWriter {
    /// Writes records from the offset `start`, which is not 0.
    #[inline(always)]
    pub fn new(file: File, start: u32) -> Self {
        Self { file, firsts: [0; _], lasts: [0; _], end: start }
    }

    #[inline(never)]
    pub fn add(&mut self, board: BoardNumber, part: u8, digest: u32, record: &[u8]) -> Result<(), Stop> {
        let at = self.end;
        self.file.write_at(at, ChainHead { next: 0, length: record.len() as u16, part, digest }.as_bytes())?;
        self.file.write(record)?;
        self.end += (size_of::<ChainHead>() + record.len()) as u32;
        match core::mem::replace(&mut self.lasts[usize::from(board.number)], at) {
            0 => self.firsts[usize::from(board.number)] = at,
            last => self.file.write_at(last, &at.to_le_bytes())?,
        }
        Ok(())
    }

    /// The offset of the next record.
    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn chain(&self, board: BoardNumber) -> Chain {
        Chain::starting_at(self.firsts[usize::from(board.number)])
    }
}

/// A walk through one board's records.
pub struct Chain {
    next: u32,
    /// The offset and the length of the record whose head was given last.
    record_at: u32,
    length: u16,
}

impl Chain {
    pub fn starting_at(first: u32) -> Self {
        Self { next: first, record_at: 0, length: 0 }
    }

    pub fn is_at_end(&self) -> bool {
        self.next == 0
    }

    #[inline(never)]
    pub fn next(&mut self, file: &mut File) -> Result<Option<ChainHead>, Stop> {
        if self.is_at_end() {
            return Ok(None);
        }
        let mut head = ChainHead::zeros();
        file.read_at(self.next, head.as_mut_bytes())?;
        self.record_at = self.next.saturating_add(size_of::<ChainHead>() as u32);
        self.length = head.length;
        // Offsets only grow, so a damaged file cannot lead round in a ring.
        self.next = if head.next > self.next { head.next } else { 0 };
        Ok(Some(head))
    }

    /// Reads the record whose head was given last, as far as `buffer` has room.
    #[inline(never)]
    pub fn read<'b>(&self, file: &mut File, buffer: &'b mut [u8]) -> Result<&'b [u8], Stop> {
        let length = buffer.len().min(self.length.into());
        file.read_at(self.record_at, &mut buffer[..length])?;
        Ok(&buffer[..length])
    }
}
