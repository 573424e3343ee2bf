//! The game's files, open together under the lock.

use super::journal::{Note, Ring};
use super::roster::Roster;
use crate::games::rancho::files::own_file;
use crate::games::rancho::rules::calendar::Calendar;
use crate::games::rancho::rules::character::{Character, Flags, Handle};
use crate::games::rancho::rules::meeting::Card;
use doorjamb::prelude::files::Path;
use doorjamb::prelude::{Day, Lock, MOST_PLAYERS, Name, Player, Record, Scan, Stop, Store, say};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

impl Record for Character {
    const KIND: [u8; 8] = *b"RANCHO  ";
    const VERSION: u16 = 1;
}

/// A character's record. Its score is the experience, and its season is 0 if the place is vacant.
pub type Guest = Player<Character>;

/// The mark of an employee in the index.
pub const EMPLOYEE_MARK: u16 = 1;
/// A guest's mark goes up by this for each page of mail that they have sent today.
pub const PAGE_MARK: u16 = 2;

/// What the board's name of an employee starts with. A number follows.
const STAFF_NAME: &[u8] = b"NO NAME ";

/// The board's name for an employee.
#[inline(never)]
pub fn staff_name(serial: u16) -> Name {
    let mut name = Path::new();
    say!(&mut name, "{}{}", STAFF_NAME, serial);
    Name::new(&name).unwrap_or(Name::NOBODY)
}

/// What all players share, kept in the store's header.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Shared {
    /// The day that rounds count for.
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
    /// As in [`Calendar`]. Both are zero in a game that has not kept them yet, so its guests' absences start now.
    date: Day,
    pub days_run: u16,
    spare: [u8; 63],
}

impl Shared {
    pub fn calendar(&self) -> Calendar {
        let date = if self.date.0 == 0 { self.today } else { self.date };
        Calendar { date, play_day: self.today, days_run: self.days_run }
    }

    pub fn set_calendar(&mut self, calendar: Calendar) {
        self.date = calendar.date;
        self.today = calendar.play_day;
        self.days_run = calendar.days_run;
    }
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

    /// Reads the record of the caller `name`, and says whether there is one. An employee who happens to have that name
    /// is given another.
    #[inline(never)]
    pub fn find_caller(&mut self, name: &Name, guest: &mut Guest) -> Result<bool, Stop> {
        while self.store.find(name, guest)? {
            if !(guest.data.has(Flags::EMPLOYEE) && guest.name.bytes().starts_with(STAFF_NAME)) {
                return Ok(true);
            }
            let usual = staff_name(guest.number());
            guest.name = if usual == *name { staff_name(guest.number() + MOST_PLAYERS) } else { usual };
            self.save(guest, None)?;
        }
        Ok(false)
    }

    /// Reads into `guest` a record that a newcomer may have, or empties `guest` if they are to get a new one. Letters,
    /// blocks and encounters go by number, so none is given out twice until the store is full.
    #[inline(never)]
    pub fn find_place(&mut self, guest: &mut Guest) -> Result<bool, Stop> {
        let season = self.shared().season;
        let scan = &mut Scan::default();
        while self.store.players() == MOST_PLAYERS
            && let Some(&entry) = self.store.next(scan)?
        {
            if entry.season != season && entry.mark != EMPLOYEE_MARK {
                return self.store.load(scan.number, guest).map(|()| true);
            }
        }
        guest.zero();
        Ok(false)
    }

    /// Puts a character in this game, in the record that `guest` was read from if it `has_place`.
    #[inline(never)]
    pub fn admit(&mut self, guest: &mut Guest, name: &Name, has_place: bool) -> Result<(), Stop> {
        guest.name = *name;
        guest.season = self.shared().season;
        guest.mark = 0;
        guest.data.account.cycle = self.shared().days_run;
        if has_place {
            return self.save(guest, None);
        }
        Self::label(guest);
        self.store.add(guest)?;
        self.post(guest)
    }

    /// Whether `handle` is a new one for `guest`, and is someone else's.
    #[inline(never)]
    pub fn is_taken(&mut self, handle: &Handle, guest: &Guest) -> Result<bool, Stop> {
        Ok(!handle.reads_as(&guest.data.account.handle) && self.roster.has_handle(handle, self.store.players())?)
    }

    /// Notes that a guest has been here today, unless that is known.
    #[inline(never)]
    pub fn sign_in(&mut self, guest: &mut Guest) -> Result<(), Stop> {
        let Shared { season, days_run, .. } = *self.shared();
        if guest.season != season || guest.data.has(Flags::EMPLOYEE) || guest.data.account.cycle == days_run {
            return Ok(());
        }
        guest.data.account.cycle = days_run;
        guest.mark = 0;
        self.save(guest, None)
    }

    /// Copies to the index's fields what they mirror.
    pub fn label(guest: &mut Guest) {
        guest.score = guest.data.experience.into();
        guest.mark = if guest.data.has(Flags::EMPLOYEE) { EMPLOYEE_MARK } else { guest.mark & !EMPLOYEE_MARK };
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

    /// Empties a record, and keeps no copy.
    #[inline(never)]
    pub fn vacate(&mut self, guest: &mut Guest) -> Result<(), Stop> {
        guest.data.zero();
        guest.name = Name::NOBODY;
        guest.season = 0;
        self.save(guest, None)
    }

    /// Adds a note to the news, for all and for `to`, whose record must then be saved.
    #[inline(never)]
    pub fn announce(&mut self, note: &mut Note, to: Option<&mut Guest>) -> Result<(), Stop> {
        if let Some(to) = &to {
            (note.to, note.previous) = (to.number(), to.data.account.news);
        }
        // News cannot wait, so if there is no end to the unread notes one of them gives way.
        self.pass_unread(Ring::News, 1)?;
        let sequence = self.append(Ring::News, core::slice::from_mut(note))?;
        to.into_iter().for_each(|to| to.data.account.news = sequence);
        self.roster.ring_bell(sequence)
    }
}
