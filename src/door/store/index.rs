//! A short entry for each player, so that finding one and ranking all read 20 bytes a player and not 1,024.
//!
//! An entry is right or fails its check: a save spoils it first, and the next scan makes it again from the record.
//! That is also all there is to rebuilding a damaged index.

use super::{Player, Record, Store};
use crate::door::name::Name;
use crate::door::report::Stop;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// Players in a group. Each group has its entries and then its records.
pub const GROUP: u32 = 1024;
const ENTRY_BYTES: u32 = size_of::<Entry>() as u32;
pub const INDEX_BYTES: u32 = GROUP * ENTRY_BYTES;
/// Entries read at once: five sectors.
const BATCH: usize = 128;

/// What the index knows of a player.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Entry {
    check: u32,
    /// The hash of the name.
    pub(super) name: u32,
    /// As in the record.
    pub season: u16,
    /// As in the record.
    pub mark: u16,
    /// As in the record.
    pub score: i64,
}

impl Entry {
    pub(super) fn of<T>(player: &Player<T>) -> Self {
        let Player { season, mark, score, .. } = *player;
        let mut entry = Self { check: 0, name: player.name.hash(), season, mark, score };
        entry.check = entry.check(player.number);
        entry
    }

    /// Never zero. It takes a word at a time, where a CRC would take a byte, since a scan checks thousands.
    #[inline(never)]
    fn check(&self, number: u16) -> u32 {
        let words: [u32; 5] = zerocopy::transmute!(*self);
        let mix = |sum: u32, word: u32| (sum ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
        mix(mix(mix(mix(number.into(), words[1]), words[2]), words[3]), words[4]).max(1)
    }
}

/// A walk through the index.
pub struct Scan {
    /// The player whose entry was given last.
    pub number: u16,
    batch: [Entry; BATCH],
}

impl Default for Scan {
    /// One that starts at the first player.
    #[inline(always)]
    fn default() -> Self {
        Self { number: 0, batch: FromZeros::new_zeroed() }
    }
}

impl<T: Record> Store<'_, T> {
    #[inline(never)]
    pub(super) fn entry_offset(number: u16) -> u32 {
        let (group, place) = Self::locate(number);
        group + place * ENTRY_BYTES
    }

    #[inline(never)]
    pub(super) fn write_entry(&mut self, entry: &Entry, number: u16) -> Result<(), Stop> {
        self.disk.write_at(Self::entry_offset(number), entry.as_bytes())
    }

    /// Spoils a player's entry for good. During a call it stays spoilt, so most moves only read it.
    pub(super) fn forget_entry(&mut self, number: u16) -> Result<(), Stop> {
        let mut entry = Entry::new_zeroed();
        self.disk.read_at(Self::entry_offset(number), entry.as_mut_bytes())?;
        if entry.check == 0 {
            return Ok(());
        }
        self.write_entry(&Entry::new_zeroed(), number)?;
        self.disk.commit()
    }

    /// The next player's entry. Only the player that it has given may be saved before the scan ends.
    #[inline(never)]
    pub fn next<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s Entry>, Stop> {
        let Some(left @ 1..) = self.players().checked_sub(scan.number) else { return Ok(None) };
        let place = usize::from(scan.number) % BATCH;
        scan.number += 1;
        if place == 0 {
            let batch = &mut scan.batch[..BATCH.min(left.into())];
            self.disk.read_at(Self::entry_offset(scan.number), batch.as_mut_bytes())?;
        }
        let entry = &mut scan.batch[place];
        if { entry.check } != entry.check(scan.number) {
            self.rebuild_entry(entry, scan.number)?;
        }
        Ok(Some(entry))
    }

    /// Moves a new `scan` on, so that it gives the player after `number` next.
    pub fn skip(&mut self, scan: &mut Scan, number: u16) -> Result<(), Stop> {
        scan.number = number - number % BATCH as u16;
        while scan.number < number && self.next(scan)?.is_some() {}
        Ok(())
    }

    #[inline(never)]
    fn rebuild_entry(&mut self, entry: &mut Entry, number: u16) -> Result<(), Stop> {
        let mut player = Player::<T>::new_zeroed();
        self.load(number, &mut player)?;
        *entry = Entry::of(&player);
        self.write_entry(entry, number)
    }

    /// The latest season that any player is in, and at least 1. It stands in for a header's that has been lost.
    #[inline(never)]
    pub(crate) fn latest_season(&mut self) -> Result<u16, Stop> {
        let (mut season, scan) = (1, &mut Scan::default());
        while let Some(entry) = self.next(scan)? {
            season = season.max(entry.season);
        }
        Ok(season)
    }

    /// Reads the player called `name` into `player`, and says whether there is one.
    #[inline(never)]
    pub fn find(&mut self, name: &Name, player: &mut Player<T>) -> Result<bool, Stop> {
        let (hash, scan) = (name.hash(), &mut Scan::default());
        while let Some(entry) = self.next(scan)? {
            if { entry.name } == hash {
                self.load(scan.number, player)?;
                if player.name == *name {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
