//! The store as the first release offered it, for doors that were written then. It keeps players by name and number.

use super::head::{self, Head};
use super::index::{IndexEntry, Scan};
use super::lock::Lock;
use super::open::WantedFile;
use super::player::Player;
use super::record::{Record, Shape};
use super::redo::{Entry, RedoLog};
use super::table::{MOST_ROWS, TableFile};
use super::version_1::WORLD_SIZE;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::report;
use core::marker::PhantomData;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Shared([u8; WORLD_SIZE]);

impl Record for Shared {
    const KIND: [u8; 8] = [0; _];
    const VERSION: u16 = 1;
}

/// An open store. New doors use [`StoreFile`](super::StoreFile), which opens the same files.
pub struct Store<'a, T> {
    table: TableFile,
    shared: [u8; WORLD_SIZE],
    lock: PhantomData<(&'a Lock, T)>,
}

impl<'a, T: Record> Store<'a, T> {
    /// Opens the file `name`, and makes, finishes, salvages or upgrades it as needed.
    #[inline(never)]
    pub fn open(_: &'a Lock, name: &[u8]) -> Result<Self, Stop> {
        let wanted =
            WantedFile { name, second_name: None, rows: &Player::<T>::SHAPE, world: &const { Shape::of::<Shared>() } };
        let mut shared = [0; _];
        let mut table = TableFile::open(&wanted, &mut shared)?;
        // Such a door shows the names that the board gives, and should go on doing so if it takes up `StoreFile`.
        table.header.keeps_names = 1;
        Ok(Self { table, shared, lock: PhantomData })
    }

    /// How many players there are.
    pub fn players(&self) -> u16 {
        self.table.rows()
    }

    /// The game's own part of the header. It is zeros in a new store, and after both copies have been lost.
    pub fn shared(&mut self) -> &mut [u8; WORLD_SIZE] {
        &mut self.shared
    }

    /// Saves the shared part.
    pub fn publish(&mut self) -> Result<(), Stop> {
        self.table.header.write(&mut self.table.file, Some(&self.shared))
    }

    /// Reads player `number`. If there is none, `player` is zeros.
    pub fn load(&mut self, number: u16, player: &mut Player<T>) -> Result<(), Stop> {
        self.table.load(number, player.as_mut_bytes())
    }

    /// Readies a player to be written over their row. One who has no row is added.
    #[inline(never)]
    fn prepare(&mut self, player: &mut Player<T>) -> Result<(), Stop> {
        if player.number() == 0 || player.number() > self.players() {
            self.add(player)?;
        }
        let stored = self.table.stored_head(player.number())?.label;
        player.label.seal = stored.seal;
        if stored.serial == 0 {
            self.table.header.vacant = self.table.header.vacant.saturating_sub(1);
            self.occupy(player);
            self.publish()?;
        } else {
            player.label.serial = stored.serial;
            player.label.day = head::today();
            player.relabel();
        }
        Ok(())
    }

    fn occupy(&mut self, player: &mut Player<T>) {
        player.label.serial = self.table.next_serial();
        player.label.day = head::today();
        player.relabel();
    }

    /// Saves a player, and returns once that would outlive a power cut.
    pub fn save(&mut self, player: &mut Player<T>) -> Result<(), Stop> {
        self.prepare(player)?;
        self.table.save(&mut player.block())
    }

    /// Gives a new player the next number, and returns once that would outlive a power cut.
    #[inline(never)]
    pub fn add(&mut self, player: &mut Player<T>) -> Result<(), Stop> {
        if self.players() >= MOST_ROWS {
            let name = self.table.file.path();
            report!("{}: holds its limit of {,} players, so no more can join until a /RESET", name, MOST_ROWS);
            return Err(Stop::Disk);
        }
        self.occupy(player);
        self.table.append_row(&mut player.block())?;
        let head: &Head = player.head();
        self.table.write_entry(&IndexEntry::of(head), head.label.number)?;
        self.publish()
    }

    /// Saves two players, so that both change or neither does.
    pub fn save_both(&mut self, mut players: [&mut Player<T>; 2]) -> Result<(), Stop> {
        let mut log = RedoLog::new();
        for player in &mut players {
            self.prepare(player)?;
        }
        for player in players {
            log.add_row(&mut self.table, None, &mut player.block(), Entry::Changed)?;
        }
        log.commit(&mut self.table, None, Some(&self.shared))
    }

    /// The next player's entry.
    pub fn next<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        self.table.next(scan)
    }

    /// Moves a `scan` on, so that it gives the player after `number` next.
    pub fn skip(&mut self, scan: &mut Scan, number: u16) -> Result<(), Stop> {
        scan.number = number.min(self.players());
        Ok(())
    }

    /// Reads the player called `name` into `player`, and says whether there is one.
    #[inline(never)]
    pub fn find(&mut self, name: &Name, player: &mut Player<T>) -> Result<bool, Stop> {
        let hash = name.hash();
        let mut scan = Scan::default();
        while let Some(&entry) = self.table.next(&mut scan)? {
            // A door of the first release looks for a deleted player's place by the empty name.
            if entry.key != hash && !(entry.is_vacant() && name.is_empty()) {
                continue;
            }
            self.load(scan.number, player)?;
            if player.name == *name {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
