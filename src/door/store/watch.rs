//! Learning which parts of a store's file change while a backup copies it, with the lock let go now and then.
//!
//! The backup puts a ticket in the file's header. From then on, whoever changes a row first lists it there.

use super::copies::Health;
use super::header::{MAGIC, MOST_WATCHED, VERSION};
use super::index::{ENTRY_BYTES, INDEX_BYTES};
use super::table::{MOST_ROWS, REDO_AT, TableFile};
use crate::door::disk::File;
use crate::door::stop::Stop;
use core::ops::Range;
use heapless::Vec;

/// A file that is to be backed up.
pub struct Watched(TableFile);

/// What a file turns out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Found {
    /// One of a store's, with no change half made.
    Settled,
    /// One of a store's, which its next opening must put right.
    Unsettled,
    /// Any other, or one of version 1.
    Foreign,
}

/// Where a row lies in its file.
pub struct RowPlace {
    pub copies: Range<u32>,
    pub entry: Range<u32>,
}

impl Watched {
    /// Where the copies of the header lie.
    pub const HEADERS: Range<u32> = 0..REDO_AT;

    #[inline(always)]
    pub fn new(file: File) -> Self {
        Self(TableFile::new(file))
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.0.file
    }

    /// Reads the header, which must come before all else.
    #[inline(never)]
    pub fn examine(&mut self) -> Result<Found, Stop> {
        let table = &mut self.0;
        let health = table.header.read(&mut table.file, &mut [])?;
        let header = &table.header;
        Ok(if health == Health::Lost || header.magic != MAGIC || header.version != VERSION {
            Found::Foreign
        } else if health != Health::Whole || header.redo_length != 0 || header.rows > MOST_ROWS {
            Found::Unsettled
        } else {
            Found::Settled
        })
    }

    /// Has changes listed afresh under `ticket`, which is not 0. It gives the offset at which the rows now end.
    pub fn begin(&mut self, ticket: u16) -> Result<u32, Stop> {
        self.set_watcher(ticket)?;
        let table = &self.0;
        Ok(match table.rows() {
            0 => table.entry_offset(1) + INDEX_BYTES,
            last => table.copies(last).at + table.row_bytes(),
        })
    }

    /// The rows that have changed since [`begin`](Self::begin), unless there were too many or the file is another.
    pub fn changes(&self, ticket: u16) -> Option<Vec<u16, MOST_WATCHED>> {
        let header = &self.0.header;
        let changed = header.changed;
        let listed = changed.get(..header.changes.into()).filter(|_| header.watcher == ticket)?;
        // A row may have been listed for a change that never came to count.
        Some(listed.iter().copied().filter(|&number| number <= header.rows).collect())
    }

    /// Where row `number` lies.
    pub fn locate(&self, number: u16) -> RowPlace {
        let copies = self.0.copies(number).at;
        let entry = self.0.entry_offset(number);
        RowPlace { copies: copies..copies + self.0.row_bytes(), entry: entry..entry + ENTRY_BYTES }
    }

    /// Stops the listing, unless it is another backup's by now.
    pub fn end(&mut self, ticket: u16) -> Result<(), Stop> {
        if self.0.header.watcher == ticket { self.set_watcher(0) } else { Ok(()) }
    }

    fn set_watcher(&mut self, ticket: u16) -> Result<(), Stop> {
        self.0.header.watcher = ticket;
        self.0.header.changes = 0;
        self.0.header.changed = [0; _];
        self.0.write_header()
    }
}
