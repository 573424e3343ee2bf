//! One file of rows of one size: a store's players, its journal, or a table of the game's own.

use super::copies::{Block, Copies, Health, Which};
use super::head::Head;
use super::header::{self, Header};
use super::hints::HINT_BYTES;
use super::index::{ENTRY_BYTES, INDEX_BYTES, ROWS_PER_GROUP};
use super::player::split;
use super::record::Shape;
use crate::door::disk::{self, File, SECTOR};
use crate::door::stop::Stop;
use crate::report;
use crate::sys::hot;
use zerocopy::{FromBytes, FromZeros, IntoBytes};

/// The most rows in a file, and so the most players in a store.
pub const MOST_ROWS: u16 = 8192;
/// The redo log follows the headers.
pub const REDO_AT: u32 = 3 * SECTOR;
/// The redo log has room for two rows and this much more, which holds a day of a league's mail.
const REDO_SPARE: u32 = 32 * 1024;

/// A row that has been found whole.
#[derive(Clone, Copy, FromBytes, IntoBytes)]
#[repr(C, packed)]
struct CheckedRow {
    head: Head,
    /// What it has on the disk in place of its number.
    stored_number: u16,
}

/// An open file of rows.
pub struct TableFile {
    pub file: File,
    pub header: Header,
    /// The rows that were last found whole, so that saving one needs no second reading.
    checked: [CheckedRow; 2],
    /// A change is under way or has failed, so the headers in memory may be ahead of the files.
    pub is_mid_change: bool,
}

impl TableFile {
    /// Wraps a file whose header has not been read.
    #[inline(always)]
    pub fn new(file: File) -> Self {
        Self { file, header: Header::new_zeroed(), checked: FromZeros::new_zeroed(), is_mid_change: false }
    }

    /// Makes the file `name`, with no rows.
    #[inline(never)]
    pub fn create(name: &[u8], rows: &Shape, world: &Shape) -> Result<(), Stop> {
        disk::make(name, |draft| Self::lay_out(draft, &mut Header::new(rows, world)))
    }

    /// Writes `header`, and zeros up to the first row, so that no transaction can find the disk full.
    pub fn lay_out(file: &mut File, header: &mut Header) -> Result<(), Stop> {
        file.zero(0, REDO_AT + redo_room(header) + INDEX_BYTES)?;
        header.create(file)
    }

    /// How many rows there are, vacant or not.
    pub fn rows(&self) -> u16 {
        self.header.rows
    }

    /// Whether no row is vacant and none can be added.
    pub fn is_full(&self) -> bool {
        self.rows() >= MOST_ROWS && self.header.vacant == 0
    }

    /// Reports a file to which no row can be appended.
    #[inline(never)]
    pub fn require_room(&self) -> Result<(), Stop> {
        if self.rows() < MOST_ROWS {
            return Ok(());
        }
        report!("{}: holds its limit of {,} records, so no more can be added", self.file.path(), MOST_ROWS);
        Err(Stop::Full)
    }

    /// Makes all that has been written count, with the header as it now is.
    pub fn write_header(&mut self) -> Result<(), Stop> {
        self.header.write(&mut self.file, None)
    }

    /// Finishes a save of the header that was cut short.
    pub fn settle_header(&mut self, health: Health) -> Result<(), Stop> {
        match health {
            Health::Unfinished(good) | Health::Damaged(good) => header::COPIES.mend(&mut self.file, good),
            Health::Whole | Health::Lost => Ok(()),
        }
    }

    fn copy_count(&self) -> u8 {
        if self.header.has_players != 0 { 3 } else { 2 }
    }

    /// The bytes of all the copies of a row.
    pub fn row_bytes(&self) -> u32 {
        u32::from(self.header.row_size).next_multiple_of(SECTOR) * u32::from(self.copy_count())
    }

    /// The offset of the group that holds row `number`, and the row's place in it.
    #[inline(never)]
    fn locate(&self, number: u16) -> (u32, u32) {
        hot();
        let index = number.wrapping_sub(1) % MOST_ROWS;
        let group_bytes = INDEX_BYTES + u32::from(ROWS_PER_GROUP) * self.row_bytes();
        let hints = if index >= ROWS_PER_GROUP && self.header.has_players != 0 { HINT_BYTES } else { 0 };
        let group = REDO_AT + redo_room(&self.header) + hints + u32::from(index / ROWS_PER_GROUP) * group_bytes;
        (group, (index % ROWS_PER_GROUP).into())
    }

    /// The hints come just before the second group.
    pub fn hints_offset(&self) -> u32 {
        self.entry_offset(ROWS_PER_GROUP + 1) - HINT_BYTES
    }

    #[inline(never)]
    pub fn entry_offset(&self, number: u16) -> u32 {
        let (group, place) = self.locate(number);
        group + place * ENTRY_BYTES
    }

    #[inline(never)]
    pub fn copies(&self, number: u16) -> Copies {
        let (group, place) = self.locate(number);
        Copies {
            at: group + INDEX_BYTES + place * self.row_bytes(),
            size: self.header.row_size.into(),
            count: self.copy_count(),
        }
    }

    /// Reads as much of row `number` as `block` holds, which is a head at least. A row that is not there is zeros.
    #[inline(never)]
    pub fn load(&mut self, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        if number == 0 || number > self.rows() {
            block.fill(0);
            return Ok(());
        }
        let copies = self.copies(number);
        match copies.read(&mut self.file, block)? {
            Health::Whole => {}
            Health::Unfinished(newer) => copies.mend(&mut self.file, newer)?,
            Health::Damaged(_) | Health::Lost => {
                self.salvage()?;
                copies.read(&mut self.file, block)?;
            }
        }
        self.remember(number, block);
        Ok(())
    }

    /// Like [`load`](Self::load), for a `block` that holds the player as they were last read or saved.
    #[inline(never)]
    pub fn load_again(&mut self, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        if !(1..=self.rows()).contains(&number) || !self.copies(number).read_again(&mut self.file, block)? {
            return self.load(number, block);
        }
        self.remember(number, block);
        Ok(())
    }

    /// Like [`load`](Self::load), for a row that is only to be shown. One good copy is enough for that.
    #[inline(never)]
    pub fn glance_at(&mut self, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        let is_there = (1..=self.rows()).contains(&number);
        if is_there && self.copies(number).read_copy(&mut self.file, Which::Second, block)?.is_some() {
            split(block).0.label.number = number;
            return Ok(());
        }
        self.load(number, block)
    }

    /// Notes that row `number` is whole, and starts as `block` does.
    #[inline(never)]
    fn remember(&mut self, number: u16, block: &mut [u8]) {
        let Ok((head, _)) = Head::mut_from_prefix(block) else { return };
        // The number decides where the row is saved, so it is not taken on trust.
        let stored_number = head.label.number;
        head.label.number = number;
        if self.checked[0].head.label.number != number {
            self.checked[1] = self.checked[0];
        }
        self.checked[0] = CheckedRow { head: *head, stored_number };
    }

    /// Whether row `number`, which has just been read, is loose: its entry is certain to be zero, and to stay so.
    #[inline(never)]
    pub fn is_loose(&self, number: u16) -> bool {
        let mark = self.header.loose_mark;
        let has_mark = |row: &CheckedRow| row.head.label.number == number && row.stored_number == mark;
        self.can_loosen() && self.checked.iter().any(has_mark)
    }

    /// Whether there are marks left. After the last, which takes decades, each save zeroes its entry.
    fn can_loosen(&self) -> bool {
        (MOST_ROWS + 1..u16::MAX).contains(&{ self.header.loose_mark })
    }

    /// Forgets which rows were found whole, since rows have been written by other means than `save`.
    pub fn forget_rows(&mut self) {
        self.checked.zero();
    }

    #[inline(never)]
    pub fn head(&mut self, number: u16) -> Result<Head, Stop> {
        let mut head = Head::new_zeroed();
        self.load(number, head.as_mut_bytes())?;
        Ok(head)
    }

    /// The head that row `number` has on the disk. The row is then known to be whole.
    #[inline(never)]
    pub fn stored_head(&mut self, number: u16) -> Result<Head, Stop> {
        match self.checked.iter().find(|row| row.head.label.number == number && number != 0) {
            Some(row) => Ok(row.head),
            None => self.head(number),
        }
    }

    /// Saves a player over their row, and returns once that would outlive a power cut.
    #[inline(never)]
    pub fn save(&mut self, block: &mut Block) -> Result<(), Stop> {
        let number = block.head.label.number;
        let stored = self.stored_head(number)?;
        if self.header.note_change(number) {
            self.write_header()?;
        }
        block.head.label.seal = stored.label.seal;
        let was_loose = self.is_loose(number);
        let outdates_entry = !was_loose && !block.head.has_entry_of(&stored);
        if outdates_entry {
            self.forget_entry(number)?;
        }
        if was_loose || outdates_entry {
            block.head.label.number = self.header.loose_mark;
        }
        let copies = self.copies(number);
        copies.seal(block);
        let saved = copies.save(&mut self.file, block);
        self.remember(number, block.head.as_mut_bytes());
        saved.inspect_err(|_| self.forget_rows())
    }

    /// Writes a row after the last, without its entry. It counts once the header has been written.
    #[inline(never)]
    pub fn append_row(&mut self, block: &mut Block) -> Result<(), Stop> {
        hot();
        let number = self.rows() + 1;
        if number % ROWS_PER_GROUP == 1 && number != 1 {
            let end_of_last = self.copies(number - 1).at + self.row_bytes();
            let start_of_next = self.copies(number).at;
            self.file.zero(end_of_last, start_of_next - end_of_last)?;
        }
        let copies = self.copies(number);
        block.head.label.number = number;
        copies.seal(block);
        copies.create(&mut self.file, block)?;
        self.header.rows = number;
        self.header.note_change(number);
        Ok(())
    }

    /// Writes a vacant row after the last, for a transaction to fill, and gives its number.
    pub fn append_vacant(&mut self) -> Result<u16, Stop> {
        let mut head = Head::new_zeroed();
        self.append_row(&mut Block::new(&mut head, &[]))?;
        Ok(head.label.number)
    }

    /// A serial that no row of this file has had.
    pub fn next_serial(&mut self) -> u32 {
        self.header.serial = self.header.serial.wrapping_add(1).max(1);
        self.header.serial
    }
}

/// The most bytes in a file's redo log. Only a store's main file has one.
#[inline(never)]
pub fn redo_room(header: &Header) -> u32 {
    if header.has_players == 0 { 0 } else { REDO_SPARE + 2 * u32::from(header.row_size).next_multiple_of(SECTOR) }
}
