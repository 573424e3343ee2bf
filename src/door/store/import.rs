//! Finding and adding thousands of players, with one scan of the index for each batch of names.

use super::checksum::checksum;
use super::copies::Block;
use super::game_store::{GameStore, OpenStore};
use super::head;
use super::index::{IndexEntry, ROWS_PER_GROUP, Scan};
use super::lock::Turn;
use super::player::{Player, common_part, split};
use super::record::Record;
use super::table::{MOST_ROWS, TableFile};
use crate::door::date::Day;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::sys::hot;
use core::marker::PhantomData;
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

const SLOTS: usize = 512;
const BATCH: u16 = 400;

/// The entries of a file's last rows, which are written together to save seeks.
pub struct PendingEntries<const N: usize>(Vec<IndexEntry, N>);

impl<const N: usize> PendingEntries<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Appends the `row` of a new player, who has called on `day`.
    #[inline(always)]
    fn append(&mut self, main: &mut TableFile, row: &mut [u8], day: Day) -> Result<(), Stop> {
        let common = common_part(row);
        common.label.serial = main.next_serial();
        common.label.day = day;
        common.relabel();
        let (head, body) = split(row);
        main.append_row(&mut Block::new(head, body))?;
        self.add(main, IndexEntry::of(head))
    }

    /// Takes the entry of the row that has just been appended.
    #[inline(never)]
    pub fn add(&mut self, table: &mut TableFile, entry: IndexEntry) -> Result<(), Stop> {
        let _ = self.0.push(entry);
        // The next group has its entries elsewhere.
        if self.0.is_full() || table.rows().is_multiple_of(ROWS_PER_GROUP) { self.write(table) } else { Ok(()) }
    }

    #[inline(never)]
    pub fn write(&mut self, table: &mut TableFile) -> Result<(), Stop> {
        if !self.0.is_empty() {
            let offset = table.entry_offset(table.rows() + 1 - self.0.len() as u16);
            table.file.write_at(offset, self.0.as_bytes())?;
            self.0.clear();
        }
        Ok(())
    }
}

/// Takes in many players from another program's file. [`expect`](Self::expect) a batch of names, then
/// [`find`](Self::find) and [`save`](Self::save) each, and so on with the next batch.
pub struct Import<'s, 'a, P> {
    store: &'s mut OpenStore<'a>,
    world: &'s mut [u8],
    /// The CRC of the world when the import began.
    first_world: u32,
    /// A hash table of the batch's hashes, each made odd. A free slot is zero.
    tags: [u32; SLOTS],
    /// For each slot, a player whose name has that hash, or zero if there is none.
    numbers: [u16; SLOTS],
    names: u16,
    is_searched: bool,
    today: Day,
    pending: PendingEntries<64>,
    record: PhantomData<P>,
}

impl<'a, P: Record, W: Record, N: Record> GameStore<'a, P, W, N> {
    /// Runs `work`, which imports players. It is no transaction: after a fault or a power cut some of them have been
    /// saved, so make it safe to do again.
    #[inline(always)]
    pub fn import(&mut self, work: impl FnOnce(&mut Import<'_, 'a, P>) -> Result<(), Stop>) -> Result<(), Stop> {
        let mut import = Import {
            store: &mut self.open,
            first_world: checksum(self.world.as_bytes()),
            world: self.world.as_mut_bytes(),
            tags: [0; _],
            numbers: [0; _],
            names: 0,
            is_searched: false,
            today: head::today(),
            pending: PendingEntries::new(),
            record: PhantomData,
        };
        let result = work(&mut import).and_then(|()| import.finish());
        self.open.main.is_mid_change |= result.is_err();
        result
    }
}

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// Whether `count` newcomers can be [appended](Self::append): no place is vacant, and there is room.
    pub fn can_append(&self, count: usize) -> bool {
        self.players() == self.last_number() && usize::from(self.last_number()) + count <= MOST_ROWS.into()
    }

    /// Adds players who have never been saved, at a fraction of the cost of a transaction. They count, all at once,
    /// when the world is next [saved](Self::save_world), which must be the next change but for more of these.
    #[inline(never)]
    pub fn append(&mut self, players: &mut [Player<P>]) -> Result<(), Stop> {
        if !self.can_append(players.len()) {
            return Err(self.open.mistake(crate::text!("appended a player where it could not")));
        }
        self.open.begin_writing()?;
        let pending = &mut PendingEntries::<8>::new();
        for player in players {
            pending.append(&mut self.open.main, player.as_mut_bytes(), head::today())?;
        }
        pending.write(&mut self.open.main)?;
        self.open.main.is_mid_change = false;
        Ok(())
    }
}

impl OpenStore<'_> {
    /// Like [`add`](Self::add), for a caller who is waiting. Unless a place is vacant, their row is appended, which
    /// needs neither the redo log nor its code.
    #[inline(never)]
    pub(super) fn add_newcomer(&mut self, row: &mut [u8]) -> Result<(), Stop> {
        if self.main.header.vacant != 0 || self.main.is_full() {
            return self.add(row);
        }
        self.begin_writing()?;
        let pending = &mut PendingEntries::<1>::new();
        pending.append(&mut self.main, row, head::today())?;
        pending.write(&mut self.main)?;
        self.main.write_header()?;
        self.main.is_mid_change = false;
        Ok(())
    }
}

impl<P: Record> Import<'_, '_, P> {
    /// The most names in a batch. Any more are found all the same, but slowly.
    pub const BATCH: u16 = BATCH;

    /// The slot that has `hash`, or else the free one where it belongs.
    #[inline(never)]
    fn slot(&self, hash: u32) -> usize {
        hot();
        let mut slot = (hash >> 8) as usize % SLOTS;
        // Any odd step visits every slot. One that differs from name to name keeps searches short when most are taken.
        let step = (hash >> 20 | 1) as usize;
        while self.tags[slot] != 0 && self.tags[slot] != hash | 1 {
            slot = (slot + step) % SLOTS;
        }
        slot
    }

    /// Adds a name to the batch. After a `find`, it starts a new batch.
    #[inline(never)]
    pub fn expect(&mut self, name: &Name) {
        if core::mem::take(&mut self.is_searched) {
            self.tags.zero();
            self.numbers.zero();
            self.names = 0;
        }
        if self.names < BATCH {
            let hash = name.hash();
            self.tags[self.slot(hash) % SLOTS] = hash | 1;
            self.names += 1;
        }
    }

    #[inline(never)]
    fn search(&mut self) -> Result<(), Stop> {
        hot();
        self.pending.write(&mut self.store.main)?;
        let mut scan = Scan::default();
        while let Some(&entry) = self.store.next_player(&mut scan)? {
            self.numbers[self.slot(entry.key) % SLOTS] = scan.number;
        }
        self.is_searched = true;
        Ok(())
    }

    /// The player called `name`.
    pub fn find(&mut self, name: &Name) -> Result<Option<Player<P>>, Stop> {
        hot();
        if !self.is_searched {
            self.search()?;
        }
        let slot = self.slot(name.hash()) % SLOTS;
        if self.tags[slot] != 0 && self.numbers[slot] == 0 {
            return Ok(None);
        }
        let mut player = Player::<P>::new_zeroed();
        self.pending.write(&mut self.store.main)?;
        let is_there = self.store.load(self.numbers[slot], player.as_mut_bytes())?;
        if is_there && player.name == *name && !self.store.is_computer(player.mark) {
            return Ok(Some(player));
        }
        // Another name has the same hash, or this one was not expected.
        Ok(self.store.find(name, player.as_mut_bytes())?.then_some(player))
    }

    /// Whether there is no room for another player.
    pub fn is_full(&self) -> bool {
        self.store.is_full()
    }

    /// Whether [`take_turns`](Self::take_turns) would now let other nodes in.
    pub fn is_overdue(&self) -> bool {
        self.store.lock.is_overdue()
    }

    /// Does what [`GameStore::take_turns`] does. All who have been saved so far then count.
    #[inline(never)]
    pub fn take_turns(&mut self) -> Result<Turn, Stop> {
        if !self.is_overdue() {
            return Ok(Turn::Kept);
        }
        self.finish()?;
        let sequence = self.store.main.header.seal.sequence;
        let turn = self.store.take_turns(self.world)?;
        // Another node may have added one of the batch's names.
        if self.is_searched && sequence != self.store.main.header.seal.sequence {
            self.numbers.zero();
            self.search()?;
        }
        Ok(turn)
    }

    /// Whether another node has changed the world since the import began.
    pub fn has_new_world(&self) -> bool {
        checksum(self.world) != self.first_world
    }

    /// Saves a player. One who has never been saved is added.
    #[inline(never)]
    pub fn save(&mut self, player: &mut Player<P>) -> Result<(), Stop> {
        hot();
        let main = &mut self.store.main;
        let row = player.as_mut_bytes();
        let common = common_part(row);
        if common.label.serial != 0 || main.header.vacant != 0 || main.rows() >= MOST_ROWS {
            self.pending.write(main)?;
            self.store.save(row)?;
        } else {
            self.pending.append(main, row, self.today)?;
        }
        self.numbers[self.slot(player.label.key) % SLOTS] = player.number();
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Stop> {
        self.pending.write(&mut self.store.main)?;
        self.store.commit(&mut [], Some(self.world))
    }
}
