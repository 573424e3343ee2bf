//! Tables of things that are not players.

use super::game_store::GameStore;
use super::head::Head;
use super::index::Scan;
use super::record::{OldRecord, Record, Shape, Upgraded};
use super::redo::NAME_LIMIT;
use crate::door::stop::Stop;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// A record of which a game keeps a table, such as a planet or an offer. A table holds up to 8,192 rows.
pub trait Row: Record {
    /// The table's file, in the door's folder.
    const FILE: &'static [u8];

    /// What tells this row from all others in its table.
    fn key(&self) -> u32;
}

/// One of a store's tables, for [`StoreFile::tables`](super::StoreFile::tables).
#[derive(Clone, Copy)]
pub struct Table {
    pub(super) file: &'static [u8],
    pub(super) shape: Shape,
}

impl Table {
    /// The table whose rows are `T`s.
    pub const fn of<T: Row>() -> Self {
        Self::new(T::FILE, Shape { upgrade: upgrade_row::<T>, ..Shape::of::<T>() })
    }

    pub(super) const fn new(file: &'static [u8], shape: Shape) -> Self {
        assert!(!file.is_empty() && file.len() <= NAME_LIMIT, "a table's file must have an 8.3 name");
        assert!(shape.size <= 4096, "a row may have up to 4,096 bytes");
        Self { file, shape }
    }
}

fn upgrade_row<T: Row>(old: &mut OldRecord, take: Upgraded) {
    // Tables came with version 2 of the store, so no file has rows that are older than a first version. Leaving those out
    // keeps two copies of a row off the stack of every transaction.
    const { assert!(super::header::VERSION == 2, "rows of every version must now be carried over") };
    if T::VERSION == 1 {
        return;
    }
    if let Some(row) = &old.read::<T>() {
        take(row.as_bytes(), Some(row.key()));
    }
}

/// A record as it lies in a table's file.
#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Stored<T> {
    pub head: Head,
    pub data: T,
}

/// Room for [`GameStore::read_row`] to read a row into.
#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct RowBuffer<T> {
    head: Head,
    /// The row that was read.
    pub row: T,
}

impl<T: Row> RowBuffer<T> {
    /// One that holds a row of zeros.
    #[inline(always)]
    pub fn zeros() -> Self {
        Self::new_zeroed()
    }
}

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// Like [`row`](Self::row), for a row that is too big to be copied about on the stack. It says whether there is one,
    /// and leaves zeros if there is not.
    pub fn read_row<T: Row>(&mut self, key: u32, buffer: &mut RowBuffer<T>) -> Result<bool, Stop> {
        let table = self.open.side(T::FILE)?;
        let number = table.find_key(0, key)?;
        table.load(number.unwrap_or(0), buffer.as_mut_bytes())?;
        let is_there = !buffer.head.is_vacant();
        if !is_there {
            buffer.zero();
        }
        Ok(is_there)
    }

    /// The row of `T`'s table that has `key`.
    pub fn row<T: Row>(&mut self, key: u32) -> Result<Option<T>, Stop> {
        let table = self.open.side(T::FILE)?;
        let mut stored = Stored::<T>::new_zeroed();
        let number = table.find_key(0, key)?;
        table.load(number.unwrap_or(0), stored.as_mut_bytes())?;
        Ok((!stored.head.is_vacant()).then_some(stored.data))
    }

    /// How many rows `T`'s table has.
    pub fn row_count<T: Row>(&mut self) -> Result<u16, Stop> {
        self.open.side(T::FILE).map(|table| table.rows().saturating_sub(table.header.vacant))
    }

    /// A key for a new row, in a table whose keys all come from here. It is greater than any that the table has had, and
    /// further rows of the same transaction may take the numbers after it.
    pub fn fresh_key<T: Row>(&mut self) -> Result<u32, Stop> {
        self.open.side(T::FILE).map(|table| table.header.serial.wrapping_add(1))
    }

    /// The key of the next row of a scan through `T`'s table. It reads only the index.
    pub fn next_key<T: Row>(&mut self, scan: &mut Scan) -> Result<Option<u32>, Stop> {
        Ok(self.open.side(T::FILE)?.next_occupied(scan)?.map(|entry| entry.key))
    }

    /// The next row of a scan through `T`'s table. Rows come in no particular order, and may be changed meanwhile.
    pub fn next_row<T: Row>(&mut self, scan: &mut Scan) -> Result<Option<T>, Stop> {
        let table = self.open.side(T::FILE)?;
        let mut stored = Stored::<T>::new_zeroed();
        while table.next_occupied(scan)?.is_some() {
            table.load(scan.number, stored.as_mut_bytes())?;
            if !stored.head.is_vacant() {
                return Ok(Some(stored.data));
            }
        }
        Ok(None)
    }
}
