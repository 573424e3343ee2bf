//! Finding thousands of players by name, where a scan for each would take n² time.

use super::{Player, Record, Scan, Store};
use crate::door::disk::{self, Disk};
use crate::door::name::Name;
use crate::door::report::Stop;
use crate::sys::Open;
use zerocopy::IntoBytes;

const SCRATCH: &[u8] = b"DOORJAMB.TMP";

/// A hash table in a scratch file. A slot is the top of a name's hash over a player's number, or zero.
pub struct Finder {
    disk: Disk,
    /// A power of two, and at least twice the names.
    slots: u32,
}

impl Finder {
    /// A table of all in `store`, with room for `more`.
    #[inline(never)]
    pub fn new<T: Record>(store: &mut Store<T>, more: u16) -> Result<Self, Stop> {
        let slots = (2 * (u32::from(store.players()) + u32::from(more)) + 1).next_power_of_two();
        let mut finder = Self { disk: Disk::open(SCRATCH, Open::Replace)?, slots };
        finder.disk.zero(0, slots * 4)?;
        let scan = &mut Scan::default();
        while let Some(entry) = store.next(scan)? {
            finder.insert(entry.name, scan.number)?;
        }
        Ok(finder)
    }

    /// Moves `at` on, and reads the slot there.
    #[inline(never)]
    fn probe(&mut self, at: &mut u32) -> Result<u32, Stop> {
        let mut slot = 0u32;
        *at = at.wrapping_add(1) & (self.slots - 1);
        self.disk.read_at(*at * 4, slot.as_mut_bytes())?;
        Ok(slot)
    }

    #[inline(never)]
    fn insert(&mut self, hash: u32, number: u16) -> Result<(), Stop> {
        let mut at = hash;
        while self.probe(&mut at)? != 0 {}
        self.disk.write_at(at * 4, (hash & 0xFFFF_0000 | u32::from(number)).as_bytes())
    }

    /// Like [`Store::find`].
    pub fn find<T: Record>(&mut self, store: &mut Store<T>, name: &Name, player: &mut Player<T>) -> Result<bool, Stop> {
        let hash = name.hash();
        let mut at = hash;
        while let slot @ 1.. = self.probe(&mut at)? {
            if (slot ^ hash) >> 16 == 0 {
                store.load(slot as u16, player)?;
                if player.name == *name {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Like [`Store::add`].
    pub fn add<T: Record>(&mut self, store: &mut Store<T>, player: &mut Player<T>) -> Result<(), Stop> {
        store.add(player)?;
        self.insert(player.name.hash(), player.number)
    }

    /// Deletes the scratch file.
    pub fn close(self) -> Result<(), Stop> {
        drop(self);
        disk::remove(SCRATCH)
    }
}
