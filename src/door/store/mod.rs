//! A file of players that a power cut, a full disk or another node cannot spoil. `docs/store.md` has the format.

mod finder;
mod index;
mod lock;
mod salvage;
#[cfg(test)]
mod tests;
mod twins;

pub use finder::Finder;
pub use index::{Entry, Scan};
pub use lock::{Lock, REGION};

use super::disk::{self, Disk};
use super::name::Name;
use super::report::Stop;
use crate::report;
use crate::sys::Open;
use core::marker::PhantomData;
use index::{GROUP, INDEX_BYTES};
use twins::{Health, Seal, Twins};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The most players in a store.
pub const MOST_PLAYERS: u16 = 8192;

const MAGIC: [u8; 8] = *b"DOORJAMB";
const VERSION: u16 = 1;
const SECTOR: u32 = 512;
const HEADER: Twins = Twins { at: 0, stride: SECTOR };

/// What a game keeps of a player. Make it `#[repr(C, packed)]`: it is stored as it lies in memory.
pub trait Record: FromBytes + IntoBytes + Immutable + Unaligned + Copy {
    /// Tells this game's files from another's.
    const KIND: [u8; 8];
    /// The version of the record's layout.
    const VERSION: u16;
}

/// What must match for a file to be ours to read.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Format {
    magic: [u8; 8],
    version: u16,
    kind: [u8; 8],
    record_version: u16,
    record_size: u16,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Header {
    seal: Seal,
    format: Format,
    players: u16,
    /// Not zero while the redo record is waiting to be applied.
    redo: u16,
    shared: [u8; 94],
}

/// A player's record. The index copies `season`, `mark` and `score`, so that they can be read for all at once.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Player<T> {
    seal: Seal,
    number: u16,
    /// Empty if the record was lost to damage.
    pub name: Name,
    /// Which round of the game the score belongs to.
    pub season: u16,
    /// For the game's own use.
    pub mark: u16,
    /// What players are ranked by.
    pub score: i64,
    /// The rest.
    pub data: T,
}

impl<T> Player<T> {
    /// The player's number, from 1. It never changes.
    pub fn number(&self) -> u16 {
        self.number
    }

    /// How often the record has been saved.
    pub fn saves(&self) -> u32 {
        self.seal.sequence
    }
}

/// An open store. It cannot outlive the lock, and so nothing that it has read goes stale.
///
/// After an error it must be dropped. The file then holds the old state or the new, and the next `open` tidies up.
pub struct Store<'a, T> {
    disk: Disk,
    header: Header,
    lock: PhantomData<(&'a Lock, T)>,
}

impl<'a, T: Record> Store<'a, T> {
    const STRIDE: u32 = (size_of::<Player<T>>() as u32).next_multiple_of(SECTOR);
    const REDO: Twins = Twins { at: 2 * SECTOR, stride: Self::STRIDE };
    const FIRST_GROUP: u32 = Self::REDO.at + 2 * Self::STRIDE;
    const GROUP_BYTES: u32 = INDEX_BYTES + GROUP * 2 * Self::STRIDE;
    const FORMAT: Format = Format {
        magic: MAGIC,
        version: VERSION,
        kind: T::KIND,
        record_version: T::VERSION,
        record_size: size_of::<Player<T>>() as u16,
    };

    /// Opens the file `name`, and makes, finishes or salvages it as needed.
    #[inline(never)]
    pub fn open(_: &'a Lock, name: &[u8]) -> Result<Self, Stop> {
        let disk = match Disk::find(name, Open::Update)? {
            Some(disk) => disk,
            None => Self::create(name)?,
        };
        let mut store = Self { disk, header: Header::new_zeroed(), lock: PhantomData };
        let mut health = HEADER.read(&mut store.disk, store.header.as_mut_bytes())?;
        if health != Health::Lost && store.header.format.as_bytes() != Self::FORMAT.as_bytes() {
            report!(
                "{}: belongs to another door, or to a newer release of this one; it is left untouched. Upgrade, or move it away",
                name
            );
            return Err(Stop::Disk);
        }
        if store.players() > MOST_PLAYERS {
            health = Health::Lost;
        }
        if health != Health::Whole {
            store.salvage(health)?;
        }
        if store.header.redo != 0 {
            store.redo()?;
        }
        Ok(store)
    }

    fn empty_header() -> Header {
        let mut header = Header::new_zeroed();
        header.format = Self::FORMAT;
        header
    }

    #[inline(never)]
    fn create(name: &[u8]) -> Result<Disk, Stop> {
        disk::make(name, |draft| {
            HEADER.create(draft, Self::empty_header().as_mut_bytes())?;
            draft.zero(Self::REDO.at, 2 * Self::STRIDE)
        })?;
        Disk::open(name, Open::Update)
    }

    /// The offset of the group that holds player `number`, and the player's place in it.
    #[inline(never)]
    fn locate(number: u16) -> (u32, u32) {
        let index = u32::from(number.wrapping_sub(1));
        (Self::FIRST_GROUP + index / GROUP * Self::GROUP_BYTES, index % GROUP)
    }

    #[inline(never)]
    fn twins(number: u16) -> Twins {
        let (group, place) = Self::locate(number);
        Twins { at: group + INDEX_BYTES + place * 2 * Self::STRIDE, stride: Self::STRIDE }
    }

    /// How many players there are.
    pub fn players(&self) -> u16 {
        self.header.players
    }

    /// The game's own part of the header. It is zeros in a new store, and after both copies have been lost.
    pub fn shared(&mut self) -> &mut [u8; 94] {
        &mut self.header.shared
    }

    /// Saves the shared part, and makes the players added since the last time count.
    #[inline(never)]
    pub fn publish(&mut self) -> Result<(), Stop> {
        self.disk.commit()?;
        HEADER.write(&mut self.disk, self.header.as_mut_bytes())
    }

    /// Reads player `number`, which is from 1 to [`players`](Self::players).
    #[inline(never)]
    pub fn load(&mut self, number: u16, player: &mut Player<T>) -> Result<(), Stop> {
        if Self::twins(number).read(&mut self.disk, player.as_mut_bytes())? != Health::Whole {
            self.salvage(Health::Whole)?;
            Self::twins(number).read(&mut self.disk, player.as_mut_bytes())?;
        }
        // It decides where the record is saved, so it is not taken on trust.
        player.number = number;
        Ok(())
    }

    /// Saves a player who was loaded from this `Store`, and returns once that would outlive a power cut.
    #[inline(never)]
    pub fn save(&mut self, player: &mut Player<T>) -> Result<(), Stop> {
        self.forget_entry(player.number)?;
        Self::twins(player.number).write(&mut self.disk, player.as_mut_bytes())
    }

    /// Gives a new player the next number. Until [`publish`](Self::publish), a power cut undoes this.
    #[inline(never)]
    pub fn add(&mut self, player: &mut Player<T>) -> Result<(), Stop> {
        self.append(player)?;
        self.write_entry(&Entry::of(player), player.number)
    }

    /// The same, but for the player's entry in the index.
    #[inline(never)]
    fn append(&mut self, player: &mut Player<T>) -> Result<(), Stop> {
        if self.players() >= MOST_PLAYERS {
            report!(
                "{}: holds its limit of {,} players, so no more can join until a /RESET",
                self.disk.path(),
                MOST_PLAYERS
            );
            return Err(Stop::Disk);
        }
        player.number = self.players() + 1;
        if let (group, 0) = Self::locate(player.number) {
            self.disk.zero(group, INDEX_BYTES)?;
        }
        Self::twins(player.number).create(&mut self.disk, player.as_mut_bytes())?;
        self.header.players += 1;
        Ok(())
    }

    /// Saves two players who were loaded from this `Store`, so that both change or neither does.
    pub fn save_both(&mut self, players: [&mut Player<T>; 2]) -> Result<(), Stop> {
        for (copy, player) in (0..).zip(players) {
            Self::REDO.seal(player.as_mut_bytes());
            Self::REDO.write_copy(&mut self.disk, copy, player.as_bytes())?;
            // As it will be once `redo` has saved it.
            player.seal.sequence += 1;
        }
        self.header.redo = 1;
        self.publish()?;
        self.redo()
    }

    /// Applies the redo record. Doing so twice is the same as once.
    #[inline(never)]
    fn redo(&mut self) -> Result<(), Stop> {
        let [mut player, mut old] = [Player::<T>::new_zeroed(); 2];
        for copy in 0..2 {
            if Self::REDO.read_copy(&mut self.disk, copy, player.as_mut_bytes())?.is_some()
                && player.number.wrapping_sub(1) < self.players()
            {
                // The last try may have torn a copy, which must be mended before the other is written.
                self.load(player.number, &mut old)?;
                self.save(&mut player)?;
            }
        }
        self.header.redo = 0;
        self.publish()
    }
}
