//! The game's files, open together under the lock.

use super::journal::{Note, Ring};
use super::roster::Roster;
use crate::door::date::Day;
use crate::door::disk::Path;
use crate::door::report::Stop;
use crate::door::store::{Lock, Player, Record, Store};
use crate::games::rancho::files::own_file;
use crate::games::rancho::rules::character::{Character, Flags};
use crate::games::rancho::rules::meeting::Card;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

impl Record for Character {
    const KIND: [u8; 8] = *b"RANCHO  ";
    const VERSION: u16 = 1;
}

/// A character's record. Its score is the experience, and its season is 0 if the place is vacant.
pub type Guest = Player<Character>;

/// The mark of an employee in the index.
pub const EMPLOYEE_MARK: u16 = 1;

/// What all players share, kept in the store's header.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Shared {
    /// The date that play goes by.
    pub today: Day,
    /// Which game this is. A win or a reset begins the next, and leaves every guest's record behind at once.
    pub season: u16,
    /// One more each day and at each `-R`, so that everyone recovers at once.
    pub epoch: u16,
    /// One more for each maintenance, and not zero while one is unfinished.
    pub cycle: u16,
    pub unfinished: u8,
    /// The newest note of each ring, and the newest news before today's.
    pub newest: [u32; 3],
    pub yesterday: u32,
    /// Employees that the unfinished maintenance has yet to hire.
    pub hiring: u16,
    spare: [u8; 67],
}

/// The names that the store and the three rings go by.
pub struct Names(pub(super) [Path; 4]);

impl Names {
    #[inline(never)]
    pub fn find() -> Result<Self, Stop> {
        let mut names = Self(Default::default());
        for (name, usual) in names.0.iter_mut().zip([b"RANCHO.MSG", b"RANCHO.SCB", b"RANCHO.EVT", b"RANCHO.USR"]) {
            *name = own_file(usual)?;
        }
        Ok(names)
    }
}

/// Holding one proves that the lock is held.
pub struct Desk<'a> {
    pub store: Store<'a, Character>,
    pub roster: Roster,
    pub(super) names: &'a Names,
}

impl<'a> Desk<'a> {
    #[inline(never)]
    pub fn open(lock: &'a Lock, names: &'a Names) -> Result<Self, Stop> {
        Ok(Self { store: Store::open(lock, &names.0[3])?, roster: Roster::open(lock)?, names })
    }

    pub fn shared(&mut self) -> &mut Shared {
        zerocopy::transmute_mut!(self.store.shared())
    }

    /// Reads character `number`, and says whether there is one in this game.
    #[inline(never)]
    pub fn load(&mut self, number: u16, guest: &mut Guest) -> Result<bool, Stop> {
        if number == 0 || number > self.store.players() {
            return Ok(false);
        }
        self.store.load(number, guest)?;
        Ok(guest.season == self.shared().season)
    }

    /// Copies to the index's fields what they mirror.
    pub fn label(guest: &mut Guest) {
        guest.score = guest.data.experience.into();
        guest.mark = if guest.data.has(Flags::EMPLOYEE) { EMPLOYEE_MARK } else { 0 };
    }

    /// Saves a character who was loaded from this desk, and with `other` two, so that both change or neither does.
    #[inline(never)]
    pub fn save(&mut self, guest: &mut Guest, other: Option<&mut Guest>) -> Result<(), Stop> {
        Self::label(guest);
        if let Some(other) = other {
            Self::label(other);
            self.store.save_both([guest, other])?;
            self.post(other)?;
        } else {
            self.store.save(guest)?;
        }
        self.post(guest)
    }

    /// Brings the roster up to date with a record.
    #[inline(never)]
    pub fn post(&mut self, guest: &Guest) -> Result<(), Stop> {
        let card = if guest.season == self.shared().season { Card::of(&guest.data) } else { Card::new_zeroed() };
        self.roster.post(guest.number(), &card)
    }

    /// Empties a record, so that a new player may have its number.
    #[inline(never)]
    pub fn vacate(&mut self, guest: &mut Guest) -> Result<(), Stop> {
        guest.data.zero();
        (guest.name, guest.season) = (crate::door::name::Name::NOBODY, 0);
        self.save(guest, None)
    }

    /// Adds a note to the news, for all and for `to`, whose record must then be saved.
    #[inline(never)]
    pub fn announce(&mut self, note: &mut Note, to: Option<&mut Guest>) -> Result<(), Stop> {
        if let Some(to) = &to {
            (note.to, note.previous) = (to.number(), to.data.account.news);
        }
        let sequence = self.append(Ring::News, core::slice::from_mut(note))?;
        to.into_iter().for_each(|to| to.data.account.news = sequence);
        self.roster.ring_bell(sequence)
    }
}
