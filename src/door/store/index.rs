//! A short entry for each row, so that finding one and ranking all read 28 bytes a row and not 1,024.
//!
//! An entry is either right or fails its checksum. A save zeroes the entry before it writes the row, and the next scan
//! makes it again from the row. A damaged index is rebuilt in the same way.

use super::head::Head;
use super::table::TableFile;
use crate::door::date::Day;
use crate::door::stop::Stop;
use crate::sys::hot;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// Rows in a group. Each group has its entries and then its rows.
pub const ROWS_PER_GROUP: u16 = 1024;
pub const ENTRY_BYTES: u32 = size_of::<IndexEntry>() as u32;
pub const INDEX_BYTES: u32 = ROWS_PER_GROUP as u32 * ENTRY_BYTES;
/// Entries read at once. No batch crosses the end of a group.
const ENTRIES_PER_READ: u16 = 32;

/// What the index knows of a player.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct IndexEntry {
    check: u32,
    pub(super) key: u32,
    pub(super) tags: [u16; 3],
    pub(super) day: Day,
    /// As in the player's record.
    pub season: u16,
    /// As in the player's record.
    pub mark: u16,
    /// As in the player's record.
    pub score: i64,
}

impl IndexEntry {
    /// The day of the player's last call.
    pub fn last_call(&self) -> Day {
        self.day
    }

    #[inline(never)]
    pub(super) fn of(head: &Head) -> Self {
        let Head { label, season, mark, score } = *head;
        let mut entry = Self { check: 0, key: label.key, tags: label.tags, day: label.day, season, mark, score };
        entry.check = entry.expected_check(label.number);
        entry
    }

    pub(super) fn is_vacant(&self) -> bool {
        self.day.0 == 0
    }

    /// The entry's checksum, which is never zero. It takes a word at a time, where a CRC would take a byte, since a scan checks thousands.
    #[inline(never)]
    fn expected_check(&self, number: u16) -> u32 {
        hot();
        let words: [u32; 7] = zerocopy::transmute!(*self);
        let mix = |sum: u32, word: &u32| (sum ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
        words[1..].iter().fold(number.into(), mix).max(1)
    }
}

/// A walk through the players, in the order of their numbers. It reads only the index.
pub struct Scan {
    /// The number of the player whose entry was given last.
    pub number: u16,
    /// The batch holds `filled` entries, from the one after this number.
    base: u16,
    filled: u16,
    batch: [IndexEntry; ENTRIES_PER_READ as usize],
}

impl Default for Scan {
    /// One that starts at the first player.
    #[inline(always)]
    fn default() -> Self {
        Self::after(0)
    }
}

impl Scan {
    /// One that starts after the player `number`.
    #[inline(always)]
    pub fn after(number: u16) -> Self {
        Self { number, base: 0, filled: 0, batch: FromZeros::new_zeroed() }
    }

    /// The entry that was given last.
    pub(super) fn entry(&self) -> &IndexEntry {
        &self.batch[usize::from(self.number.wrapping_sub(self.base + 1) % ENTRIES_PER_READ)]
    }
}

impl TableFile {
    #[inline(never)]
    pub(super) fn write_entry(&mut self, entry: &IndexEntry, number: u16) -> Result<(), Stop> {
        let offset = self.entry_offset(number);
        self.file.write_at(offset, entry.as_bytes())
    }

    #[inline(never)]
    fn read_entry(&mut self, number: u16) -> Result<IndexEntry, Stop> {
        let mut entry = IndexEntry::new_zeroed();
        let offset = self.entry_offset(number);
        self.file.read_at(offset, entry.as_mut_bytes())?;
        Ok(entry)
    }

    /// Makes the entry of row `number` again, if it fails its check.
    #[inline(always)]
    fn check_entry(&mut self, entry: &mut IndexEntry, number: u16) -> Result<(), Stop> {
        if entry.check == entry.expected_check(number) { Ok(()) } else { self.rebuild_entry(entry, number) }
    }

    #[inline(never)]
    fn rebuild_entry(&mut self, entry: &mut IndexEntry, number: u16) -> Result<(), Stop> {
        *entry = IndexEntry::of(&self.head(number)?);
        self.write_entry(entry, number)
    }

    /// The entry of one row that is there.
    pub(super) fn entry(&mut self, number: u16) -> Result<IndexEntry, Stop> {
        let mut entry = self.read_entry(number)?;
        self.check_entry(&mut entry, number)?;
        Ok(entry)
    }

    /// Zeroes a row's entry and commits that. It stays zero until the next scan, so most saves in a call only read it.
    pub(super) fn forget_entry(&mut self, number: u16) -> Result<(), Stop> {
        if self.read_entry(number)?.check == 0 {
            return Ok(());
        }
        self.write_entry(&IndexEntry::new_zeroed(), number)?;
        self.file.commit()
    }

    /// The next row's entry, vacant or not.
    #[inline(never)]
    pub(super) fn next<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        hot();
        let Some(left @ 1..) = self.rows().checked_sub(scan.number) else { return Ok(None) };
        if scan.number.wrapping_sub(scan.base) >= scan.filled {
            scan.base = scan.number;
            scan.filled = left.min(ENTRIES_PER_READ - scan.number % ENTRIES_PER_READ);
            let offset = self.entry_offset(scan.number + 1);
            self.file.read_at(offset, scan.batch[..ENTRIES_PER_READ.min(scan.filled).into()].as_mut_bytes())?;
        }
        let entry = &mut scan.batch[usize::from((scan.number - scan.base) % ENTRIES_PER_READ)];
        scan.number += 1;
        self.check_entry(entry, scan.number)?;
        Ok(Some(entry))
    }

    /// The entry of the next row that is not vacant.
    #[inline(never)]
    pub(super) fn next_occupied<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        hot();
        while let Some(entry) = self.next(scan)? {
            if !entry.is_vacant() {
                return Ok(Some(scan.entry()));
            }
        }
        Ok(None)
    }

    /// The number of the first row after `after` that has `key`, or with none the first that is vacant.
    #[inline(never)]
    fn search(&mut self, after: u16, key: Option<u32>) -> Result<Option<u16>, Stop> {
        let mut scan = Scan::after(after);
        while let Some(entry) = self.next(&mut scan)? {
            if (!entry.is_vacant()).then_some(entry.key) == key {
                return Ok(Some(scan.number));
            }
        }
        Ok(None)
    }

    /// The number of the first row after `after` that has `key`.
    pub(super) fn find_key(&mut self, after: u16, key: u32) -> Result<Option<u16>, Stop> {
        self.search(after, Some(key))
    }

    /// The number of the first vacant row after `after`.
    pub(super) fn find_vacancy(&mut self, after: u16) -> Result<Option<u16>, Stop> {
        self.search(after, None)
    }
}
