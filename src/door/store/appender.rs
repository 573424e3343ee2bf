//! Adding many rows to a table without the redo log. Rows after the last count for nothing until the header says so.

use super::copies::Block;
use super::game_store::GameStore;
use super::head::{self, Head};
use super::index::{IndexEntry, Scan};
use super::lock::Lock;
use super::record::Record;
use super::rows::Row;
use super::table::TableFile;
use crate::door::stop::Stop;
use core::marker::PhantomData;
use heapless::Vec;

/// So many entries wait until their rows have been written, since the index lies far from the rows.
const MOST_WAITING: usize = 28;

/// Adds rows to a table whose keys only rise, such as a log. They all count once it is [finished](Self::finish), and
/// after a fault or a power cut before that, none does. The game may use the rest of the store meanwhile.
#[must_use = "the rows count only once it is finished"]
pub struct Appender<'a, T> {
    table: TableFile,
    /// The entries of the table's last rows.
    waiting: Vec<IndexEntry, MOST_WAITING>,
    lock: PhantomData<&'a Lock>,
    row: PhantomData<fn(T)>,
}

impl<'a, P: Record, W: Record, N: Record> GameStore<'a, P, W, N> {
    /// Drops the rows of `T`'s table from the key `first_key` on, and begins to add others in their place.
    pub fn append_from<T: Row>(&mut self, first_key: u32) -> Result<Appender<'a, T>, Stop> {
        self.open.begin_writing()?;
        self.open.side(T::FILE)?;
        let mut table = self.open.side.take().ok_or(Stop::Disk)?;
        table.drop_rows_from(first_key)?;
        self.open.main.is_mid_change = false;
        Ok(Appender { table, waiting: Vec::new(), lock: PhantomData, row: PhantomData })
    }
}

impl TableFile {
    #[inline(never)]
    fn drop_rows_from(&mut self, first_key: u32) -> Result<(), Stop> {
        if self.rows() == 0 || (1..first_key).contains(&{ self.entry(self.rows())?.key }) {
            return Ok(());
        }
        let scan = &mut Scan::default();
        let mut vacant = 0;
        while let Some(entry) = self.next(scan)? {
            if entry.is_vacant() {
                vacant += 1;
            } else if entry.key >= first_key {
                self.header.rows = scan.number - 1;
                self.header.vacant = vacant;
                return self.write_header();
            }
        }
        Ok(())
    }
}

impl<T: Row> Appender<'_, T> {
    /// Adds a row, whose key must be greater than the last.
    pub fn add(&mut self, row: &T) -> Result<(), Stop> {
        if self.waiting.is_full() {
            self.write_entries()?;
        }
        self.table.require_room()?;
        let mut head = Head::vacant(0);
        head.label.serial = self.table.next_serial();
        head.label.key = row.key();
        head.label.day = head::today();
        self.table.append_row(&mut Block::new(&mut head, row.as_bytes()))?;
        let _ = self.waiting.push(IndexEntry::of(&head));
        Ok(())
    }

    fn write_entries(&mut self) -> Result<(), Stop> {
        let first = self.table.rows() + 1 - self.waiting.len() as u16;
        for (number, entry) in (first..).zip(&self.waiting) {
            self.table.write_entry(entry, number)?;
        }
        self.waiting.clear();
        Ok(())
    }

    /// Makes the rows that have been added count, and returns once they would outlive a power cut.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.write_entries()?;
        self.table.write_header()
    }
}
