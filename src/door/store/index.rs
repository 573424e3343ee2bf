//! A short entry for each row, so that finding one and ranking all read 28 bytes a row and not 1,536.
//!
//! An entry is either right or fails its checksum. A save that would outdate the entry zeroes it first, and a scan
//! makes it again from the row. A damaged index is rebuilt in the same way.
//!
//! A player in mid-game changes their score at every move, and zeroing costs more than the save. So that save marks the
//! row as *loose*, which it stays until the header's mark changes. A scan leaves the entry of a loose row at zero, and
//! so later saves need not touch it.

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
pub const ENTRIES_PER_READ: u16 = 32;
/// A scan reads each loose row. If it meets more than this many, it changes the header's mark, so that the next scan will not.
const MOST_LOOSE: u16 = 3;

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

    /// A number that differs whenever the entry does.
    pub(crate) fn digest(&self) -> u32 {
        self.check
    }

    pub(crate) fn is_vacant(&self) -> bool {
        self.day.0 == 0
    }

    /// The entry's checksum, which is never zero. It takes a word at a time, where a CRC would take a byte, since a scan checks thousands.
    #[inline(never)]
    fn expected_check(&self, number: u16) -> u32 {
        self.work_out_check(number)
    }

    #[inline(always)]
    fn work_out_check(&self, number: u16) -> u32 {
        hot();
        let words: &[[u8; 4]; 7] = zerocopy::transmute_ref!(self);
        let mix =
            |sum: u32, place: usize| (sum ^ u32::from_le_bytes(words[place])).wrapping_mul(0x9E37_79B1).rotate_left(15);
        let first_half = mix(mix(mix(number.into(), 1), 2), 3);
        mix(mix(mix(first_half, 4), 5), 6).max(1)
    }
}

/// A player as the index has them, by which they can be known again without reading their record.
#[derive(Clone, Copy)]
pub struct Listing {
    number: u16,
    check: u32,
}

impl Listing {
    pub(super) fn of(head: &Head) -> Self {
        Self { number: head.label.number, check: IndexEntry::of(head).check }
    }

    /// The player's number.
    pub fn number(self) -> u16 {
        self.number
    }
}

/// A walk through the players, in the order of their numbers. It reads only the index.
pub struct Scan {
    /// The number of the player whose entry was given last.
    pub number: u16,
    /// The batch holds `filled` entries, from the one after this number.
    pub(super) base: u16,
    pub(super) filled: u16,
    /// How many loose rows it has met.
    loose: u16,
    pub(super) batch: [IndexEntry; ENTRIES_PER_READ as usize],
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
        Self { number, base: 0, filled: 0, loose: 0, batch: FromZeros::new_zeroed() }
    }

    /// The entry that was given last.
    #[inline(always)]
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

    /// Reads the entries that follow row `after`. Those that fail their check are made again. It says how many are of
    /// loose rows.
    #[inline(never)]
    pub(super) fn read_entries(&mut self, after: u16, entries: &mut [IndexEntry]) -> Result<u16, Stop> {
        hot();
        let offset = self.entry_offset(after + 1);
        self.file.read_at(offset, entries.as_mut_bytes())?;
        let mut number = after;
        let are_sound = entries.iter().all(|entry| {
            number += 1;
            entry.check == entry.work_out_check(number)
        });
        if are_sound { Ok(0) } else { self.rebuild_entries(after, entries) }
    }

    /// All the rows are read before any entry is written, which spares a seek for each.
    #[inline(never)]
    fn rebuild_entries(&mut self, after: u16, entries: &mut [IndexEntry]) -> Result<u16, Stop> {
        let mut loose = 0;
        let mut to_write = 0u32;
        for (place, entry) in (0..ENTRIES_PER_READ).zip(&mut *entries) {
            if entry.check != entry.expected_check(after + 1 + place) {
                let head = self.stored_head(after + 1 + place)?;
                *entry = IndexEntry::of(&head);
                if self.is_loose(after + 1 + place) {
                    loose += 1;
                } else {
                    to_write |= 1 << place;
                }
            }
        }
        for (place, entry) in (0..ENTRIES_PER_READ).zip(entries) {
            if to_write & 1 << place != 0 {
                self.write_entry(entry, after + 1 + place)?;
            }
        }
        Ok(loose)
    }

    /// The entry of one row that is there.
    pub(super) fn entry(&mut self, number: u16) -> Result<IndexEntry, Stop> {
        let mut entry = [IndexEntry::new_zeroed()];
        self.read_entries(number - 1, &mut entry)?;
        Ok(entry[0])
    }

    /// Whether the index has this listing now.
    pub(super) fn lists(&mut self, listing: Listing) -> Result<bool, Stop> {
        if !(1..=self.rows()).contains(&listing.number) {
            return Ok(false);
        }
        self.file.read_nearby(self.entry_offset(listing.number), &mut [])?;
        let entry = self.entry(listing.number)?;
        Ok(!entry.is_vacant() && entry.check == listing.check)
    }

    /// Zeroes a row's entry and commits that.
    pub(super) fn forget_entry(&mut self, number: u16) -> Result<(), Stop> {
        self.write_entry(&IndexEntry::new_zeroed(), number)?;
        self.file.commit()
    }

    /// Makes no row loose. If that fails the disk may have either mark, so nothing more is saved under this one.
    fn change_loose_mark(&mut self) -> Result<(), Stop> {
        let mark = self.header.loose_mark;
        self.header.loose_mark = mark.saturating_add(1);
        self.write_header().inspect_err(|_| {
            self.header.loose_mark = mark;
            self.is_mid_change = true;
        })
    }

    /// Reads a scan's next batch, and says whether there is one.
    #[inline(never)]
    fn read_batch(&mut self, scan: &mut Scan) -> Result<bool, Stop> {
        let left = self.rows().saturating_sub(scan.number);
        scan.base = scan.number;
        scan.filled = 0;
        if left == 0 {
            if core::mem::take(&mut scan.loose) > MOST_LOOSE && !self.is_mid_change {
                self.change_loose_mark()?;
            }
            return Ok(false);
        }
        let count = left.min(ENTRIES_PER_READ - scan.number % ENTRIES_PER_READ);
        scan.loose += self.read_entries(scan.number, &mut scan.batch[..ENTRIES_PER_READ.min(count).into()])?;
        scan.filled = count;
        Ok(true)
    }

    /// The next row's entry, vacant or not.
    #[inline(always)]
    pub(super) fn next<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        if scan.number.wrapping_sub(scan.base) >= scan.filled && !self.read_batch(scan)? {
            return Ok(None);
        }
        scan.number += 1;
        Ok(Some(scan.entry()))
    }

    /// The entries of the next few rows, vacant or not, and the number of the first. There are none after the last.
    pub(super) fn next_batch<'s>(&mut self, scan: &'s mut Scan) -> Result<(u16, &'s [IndexEntry]), Stop> {
        self.read_batch(scan)?;
        scan.number += scan.filled;
        Ok((scan.base + 1, scan.batch.get(..scan.filled.into()).unwrap_or_default()))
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

    /// The number and the entry of the first row after `after` that has `key`, or with none the first that is vacant.
    #[inline(never)]
    fn search(&mut self, after: u16, key: Option<u32>) -> Result<Option<(u16, IndexEntry)>, Stop> {
        hot();
        let mut scan = Scan::after(after);
        while let Some(entry) = self.next(&mut scan)? {
            if (!entry.is_vacant()).then_some(entry.key) == key {
                return Ok(Some((scan.number, *scan.entry())));
            }
        }
        Ok(None)
    }

    /// The number of the first row after `after` that has `key`.
    pub(super) fn find_key(&mut self, after: u16, key: u32) -> Result<Option<u16>, Stop> {
        Ok(self.find_entry(after, key)?.map(|(number, _)| number))
    }

    /// The same, with its entry.
    pub(super) fn find_entry(&mut self, after: u16, key: u32) -> Result<Option<(u16, IndexEntry)>, Stop> {
        self.search(after, Some(key))
    }

    /// The number of the first vacant row after `after`.
    pub(super) fn find_vacancy(&mut self, after: u16) -> Result<Option<u16>, Stop> {
        Ok(self.search(after, None)?.map(|(number, _)| number))
    }
}
