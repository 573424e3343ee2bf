//! Finding and adding thousands of players, with one scan of the index for each batch of names.

use super::{Entry, GROUP, Player, Record, Scan, Store};
use crate::door::name::Name;
use crate::door::report::Stop;
use heapless::Vec;
use zerocopy::IntoBytes;

const SLOTS: usize = 256;
/// New players' entries are written up to this many at a time.
const PENDING: usize = 50;

/// [`expect`](Self::expect) a batch of names, [`search`](Self::search) for them all, find or add each, and then
/// [`finish`](Self::finish) the batch. Until then the store must not be published.
pub struct Finder {
    /// A hash table of the batch's hashes, each made odd. A free slot is zero.
    tags: [u32; SLOTS],
    /// For each slot, a player whose name has that hash, or zero if there is none.
    numbers: [u16; SLOTS],
    /// The entries of the store's last players, which its index still lacks.
    pending: Vec<Entry, PENDING>,
}

impl Finder {
    /// The most names in a batch.
    pub const BATCH: u16 = 200;

    #[inline(always)]
    pub fn new() -> Self {
        Self { tags: [0; _], numbers: [0; _], pending: Vec::new() }
    }

    /// The slot that has `hash`, or else the free one where it belongs.
    #[inline(never)]
    fn slot(&self, hash: u32) -> u8 {
        let (mut at, tag) = ((hash >> 8) as u8, hash | 1);
        while self.tags[usize::from(at)] != 0 && self.tags[usize::from(at)] != tag {
            at = at.wrapping_add(1);
        }
        at
    }

    /// Adds a name to the batch.
    pub fn expect(&mut self, name: &Name) {
        let hash = name.hash();
        self.tags[usize::from(self.slot(hash))] = hash | 1;
    }

    /// Looks for all the names of the batch.
    #[inline(never)]
    pub fn search<T: Record>(&mut self, store: &mut Store<T>) -> Result<(), Stop> {
        let scan = &mut Scan::default();
        while let Some(&entry) = store.next(scan)? {
            self.numbers[usize::from(self.slot(entry.name))] = scan.number;
        }
        Ok(())
    }

    /// Like [`Store::find`].
    pub fn find<T: Record>(&mut self, store: &mut Store<T>, name: &Name, player: &mut Player<T>) -> Result<bool, Stop> {
        let slot = usize::from(self.slot(name.hash()));
        let (tag, number) = (self.tags[slot], self.numbers[slot]);
        if number != 0 {
            store.load(number, player)?;
            if player.name == *name {
                return Ok(true);
            }
        } else if tag != 0 {
            return Ok(false);
        }
        // Another name hashes alike.
        self.write_pending(store)?;
        store.find(name, player)
    }

    /// Like [`Store::add`].
    pub fn add<T: Record>(&mut self, store: &mut Store<T>, player: &mut Player<T>) -> Result<(), Stop> {
        store.append(player)?;
        let entry = Entry::of(player);
        self.numbers[usize::from(self.slot(entry.name))] = player.number;
        let _ = self.pending.push(entry);
        // The next group has its entries elsewhere.
        if self.pending.is_full() || u32::from(player.number).is_multiple_of(GROUP) {
            self.write_pending(store)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn write_pending<T: Record>(&mut self, store: &mut Store<T>) -> Result<(), Stop> {
        if !self.pending.is_empty() {
            let first = store.players() + 1 - self.pending.len() as u16;
            store.disk.write_at(Store::<T>::entry_offset(first), self.pending.as_bytes())?;
            self.pending.clear();
        }
        Ok(())
    }

    /// Completes the index, and forgets the batch.
    pub fn finish<T: Record>(&mut self, store: &mut Store<T>) -> Result<(), Stop> {
        self.tags.fill(0);
        self.numbers.fill(0);
        self.write_pending(store)
    }
}
