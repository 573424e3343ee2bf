//! The nightly round of the employees, and the sysop's chores.
//!
//! Each step is a save of its own, and each employee remembers the last cycle that saw to them. So an interrupted
//! cycle is simply run again, and nobody advances twice. The lock is let go between batches, and any node may take
//! the work up.

use super::World;
use super::deleted::Cause;
use super::desk::{Desk, EMPLOYEE_MARK, Guest, staff_name};
use crate::games::rancho::config::Key;
use crate::games::rancho::files::Signature;
use crate::games::rancho::language::random_line;
use crate::games::rancho::rules::character::{FEMALE, Flags, Handle};
use crate::games::rancho::rules::meeting::Card;
use crate::games::rancho::rules::{Setting, staff};
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{Day, Entry, Line, Lock, MOST_PLAYERS, Random, Scan, Stop, clock, say};
use zerocopy::{FromZeros, IntoBytes};

/// Deleting it forces a cycle.
const MARKER: &[u8] = b"RANCHO.MKR";
/// A batch ends after this many records have been read, or this many milliseconds.
const BATCH: u16 = 400;
const SHIFT: u32 = 2000;
/// More inactive players than this wait for the next night, so that none takes long.
const MOST_DELETED: u16 = 1000;
/// Cards read at once.
const CARDS: usize = 48;
/// How long the lock is then left alone: a waiting node tries at every 55 ms tick.
const REST: u32 = 120;

bitflags::bitflags! {
    /// What to do besides what is due.
    #[derive(Clone, Copy, Default)]
    pub struct Chores: u8 {
        const PAY = 1;
        const WANDER = 2;
        const RECOVER = 4;
        const RESET = 8;
    }
}

/// A name from the lists.
#[inline(never)]
pub fn make_name(gender: u8, surname: bool, random: &mut Random) -> Handle {
    let (mut name, mut last) = (Line::new(), Line::new());
    random_line(if gender == FEMALE { b"GIRLNAME.LST" } else { b"BOYSNAME.LST" }, random, &mut name);
    if surname || name.is_empty() {
        random_line(b"LASTNAME.LST", random, &mut last);
        say!(&mut name, " {}", &last[..]);
    }
    Handle::new(if name.trim_ascii().is_empty() { b"Pat" } else { name.trim_ascii() }, 0xEE)
}

/// Leaves the lock alone for long enough that a waiting node gets it.
pub(super) fn rest() {
    let start = clock::millis();
    while clock::millis() - start < REST {
        clock::idle();
    }
}

/// Whether the sysop has asked for a cycle by deleting the marker.
fn marker_is_missing() -> Result<bool, Stop> {
    File::find(MARKER, Open::Read).map(|marker| marker.is_none())
}

/// One node's way through the records, and what it has done.
#[derive(Default)]
pub struct Upkeep {
    chores: Chores,
    /// The cycle that it began in, and the last record that it has seen to.
    cycle: u16,
    done: u16,
    /// When this batch began, and the records that it has read.
    since: u32,
    read: u16,
    /// The highest number that it has found a guest to have.
    last_guest: u16,
    pub employees: u16,
    pub deleted: u16,
    /// It has worked on a cycle.
    pub cycled: bool,
}

impl Upkeep {
    #[inline(never)]
    fn must_rest(&self) -> bool {
        self.read >= BATCH || clock::millis() - self.since >= SHIFT
    }
}

impl World<'_> {
    /// Does `chores`, and whatever is due or was left unfinished. Between batches, `progress` gets a percentage.
    #[inline(never)]
    pub fn maintain(&mut self, chores: Chores, mut progress: impl FnMut(u8)) -> Result<Upkeep, Stop> {
        let (mut upkeep, mut once) = (Upkeep { chores, ..Upkeep::default() }, chores);
        while let Some(percent) = self.batch(core::mem::take(&mut once), &mut upkeep)? {
            progress(percent);
            rest();
        }
        Ok(upkeep)
    }

    /// Says how far the work has got, unless it is done. Making the roster again is the first half.
    #[inline(never)]
    fn batch(&mut self, chores: Chores, upkeep: &mut Upkeep) -> Result<Option<u8>, Stop> {
        let lock = Lock::take(self.node)?;
        let desk = &mut Desk::open(&lock, &self.names)?;
        desk.turn(chores)?;
        (upkeep.since, upkeep.read) = (clock::millis(), 0);
        let (shared, players) = (*desk.shared(), u32::from(desk.store.players()));
        // Employees who are hired in this batch are not among `players`.
        let share = |done: u16| (u32::from(done) * 50 / (players + 1)).min(49) as u8;
        let has_rounds = shared.unfinished != 0 || upkeep.chores.intersects(Chores::PAY | Chores::WANDER);
        let (whole, rebuilt) = (desk.roster.is_of(shared.season)?, desk.roster.rebuilt(shared.season)?);
        if whole && !has_rounds {
            return Ok(None);
        }
        if upkeep.cycle != shared.cycle {
            (upkeep.cycle, upkeep.done, upkeep.employees) = (shared.cycle, 0, 0);
        }
        upkeep.cycled |= shared.unfinished != 0;
        desk.roster.unseal()?;
        let part = if whole { None } else { desk.rebuild_roster(rebuilt, upkeep)? };
        let setting =
            &mut Setting { config: self.config, maze: &mut self.maze, today: shared.today, epoch: shared.epoch };
        let finished = part.is_none()
            && (!has_rounds || desk.make_rounds(setting, upkeep)?)
            && (shared.unfinished == 0 || desk.end_cycle(setting, upkeep)?);
        desk.roster.seal(shared.season, shared.newest[2], part)?;
        Ok((!finished).then(|| part.map_or(50 + share(upkeep.done), share)))
    }
}

impl Desk<'_> {
    /// The latest game that anyone is in, and at least 1. It stands in for a header's that has been lost.
    fn latest_season(&mut self) -> Result<u16, Stop> {
        let mut season = 1;
        let mut scan = Scan::default();
        while let Some(entry) = self.store.next(&mut scan)? {
            season = season.max(entry.season);
        }
        Ok(season)
    }

    /// Whether the date has moved on or the roster is wrong, so that nobody can play until maintenance has begun.
    #[inline(never)]
    pub fn is_behind(&mut self) -> Result<bool, Stop> {
        let shared = *self.shared();
        Ok(shared.season == 0 || shared.calendar().is_outdated(Day::today()) || !self.roster.is_of(shared.season)?)
    }

    /// Begins whatever `chores`, the date and the marker call for, in one write. Maintenance does the rest.
    #[inline(never)]
    pub fn turn(&mut self, chores: Chores) -> Result<(), Stop> {
        let (clock, before) = (Day::today(), *self.shared());
        if before.season == 0 {
            self.shared().season = self.latest_season()?;
        }
        let shared = self.shared();
        let mut calendar = shared.calendar();
        let new_day = calendar.turn(clock);
        shared.set_calendar(calendar);
        if new_day {
            shared.yesterday = shared.newest[2];
        }
        if chores.contains(Chores::RESET) {
            shared.season = shared.season.wrapping_add(1).max(1);
        }
        let begins = new_day || chores.contains(Chores::RESET) || shared.unfinished == 0 && marker_is_missing()?;
        if begins {
            (shared.cycle, shared.unfinished) = (shared.cycle.wrapping_add(1), 1);
        }
        if begins || chores.contains(Chores::RECOVER) {
            shared.epoch = shared.epoch.wrapping_add(1).max(1);
        }
        if shared.as_bytes() == before.as_bytes() { Ok(()) } else { self.store.publish() }
    }

    /// Posts a batch of the records after `done`, and gives the number of the last unless there are no more.
    #[inline(never)]
    fn rebuild_roster(&mut self, done: Option<u16>, upkeep: &mut Upkeep) -> Result<Option<u16>, Stop> {
        let (season, scan, guest) = (self.shared().season, &mut Scan::default(), &mut Guest::new_zeroed());
        match done {
            Some(done) => self.store.skip(scan, done)?,
            None => self.roster.clear(self.store.players())?,
        }
        while let Some(&entry) = self.store.next(scan)? {
            if entry.season == season && self.load(scan.number, guest)? {
                self.post(guest)?;
                upkeep.read += 1;
                if upkeep.must_rest() {
                    return Ok(Some(scan.number));
                }
            }
        }
        Ok(None)
    }

    /// Sees to a batch of records, and says whether that was all.
    #[inline(never)]
    fn make_rounds(&mut self, setting: &mut Setting, upkeep: &mut Upkeep) -> Result<bool, Stop> {
        let (scan, guest, first) = (&mut Scan::default(), &mut Guest::new_zeroed(), upkeep.done + 1);
        let (mut cards, patience) = (<[Card; CARDS]>::new_zeroed(), setting.config.get(Key::DeleteInactive));
        self.store.skip(scan, upkeep.done)?;
        while let Some(&entry) = self.store.next(scan)? {
            let (read, place) = (upkeep.read, usize::from(scan.number - first) % CARDS);
            upkeep.done = scan.number;
            if place == 0 && self.shared().unfinished != 0 {
                self.roster.cards(scan.number, &mut cards)?;
            }
            if entry.mark == EMPLOYEE_MARK {
                self.see_to_employee(guest, setting, upkeep)?;
            } else if self.shared().unfinished != 0 {
                self.see_to_guest((&entry, &cards[place]), guest, patience, upkeep)?;
            }
            if (upkeep.read != read || place == 0) && upkeep.must_rest() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn see_to_employee(&mut self, guest: &mut Guest, setting: &mut Setting, upkeep: &mut Upkeep) -> Result<(), Stop> {
        let (shared, current, chores) = (*self.shared(), self.load(upkeep.done, guest)?, upkeep.chores);
        let me = &mut guest.data;
        (upkeep.employees, upkeep.read) = (upkeep.employees + 1, upkeep.read + 1);
        if !current {
            staff::hire(me, setting);
        } else if shared.unfinished != 0 && me.account.cycle != shared.cycle {
            staff::night(me, setting);
        } else if !chores.intersects(Chores::PAY | Chores::WANDER) {
            return Ok(());
        }
        if chores.contains(Chores::PAY) {
            staff::pay(me, setting.config);
        }
        if chores.contains(Chores::WANDER) {
            staff::wander(me, setting);
        }
        setting.maze.check_reads()?;
        (me.account.cycle, guest.season) = (shared.cycle, shared.season);
        self.save(guest, None)
    }

    /// Deletes a guest who has stayed away for more than `patience` of the days that the game has run, and any card
    /// that has lost its guest.
    #[inline(never)]
    fn see_to_guest(
        &mut self,
        (entry, card): (&Entry, &Card),
        guest: &mut Guest,
        patience: u16,
        upkeep: &mut Upkeep,
    ) -> Result<(), Stop> {
        let shared = *self.shared();
        let may_delete = patience != 0 && upkeep.deleted < MOST_DELETED;
        let is_overdue = |last_call: u16| may_delete && shared.days_run.saturating_sub(last_call) > patience;
        let current = entry.season == shared.season;
        if current {
            upkeep.last_guest = upkeep.done;
        }
        if current == (card.level != 0) && !(current && is_overdue(card.cycle)) {
            return Ok(());
        }
        upkeep.read += 1;
        // A ban must outlast the absence that it causes.
        if self.load(upkeep.done, guest)? && is_overdue(guest.data.account.cycle) && !guest.data.has(Flags::BANNED) {
            upkeep.deleted += 1;
            return self.delete(guest, Cause::Absence);
        }
        self.post(guest)
    }

    /// Hires a batch of employees if there were none, and says whether the cycle is over.
    #[inline(never)]
    fn end_cycle(&mut self, setting: &mut Setting, upkeep: &mut Upkeep) -> Result<bool, Stop> {
        if upkeep.employees == 0 && self.shared().hiring == 0 {
            self.shared().hiring = setting.config.get(Key::Employees);
        }
        let guest = &mut Guest::new_zeroed();
        while self.shared().hiring != 0 && self.store.players() < MOST_PLAYERS {
            if upkeep.must_rest() {
                return self.store.publish().map(|()| false);
            }
            self.recruit(guest, setting, upkeep.last_guest)?;
            self.shared().hiring -= 1;
            (upkeep.employees, upkeep.read, upkeep.done) = (upkeep.employees + 1, upkeep.read + 1, guest.number());
        }
        // Only its being there matters, so the original program's will do as well as ours. It comes first, or a
        // power cut could ask for a second cycle.
        if marker_is_missing()? {
            File::open(MARKER, Open::Replace)?.write(Signature::new(*b"MARK", 1).as_bytes())?;
        }
        (self.shared().unfinished, self.shared().hiring) = (0, 0);
        self.store.publish().map(|()| true)
    }

    /// Adds an employee, who counts once the store is published. None of the first `players` has their handle.
    #[inline(never)]
    pub fn recruit(&mut self, guest: &mut Guest, setting: &mut Setting, players: u16) -> Result<(), Stop> {
        let number = self.store.players() + 1;
        let mut random = Random::new(u64::from(Random::fresh().below(u32::MAX)) << 16 | u64::from(number));
        let (gender, preference) = staff::sort_of_employee(setting.config, &mut random);
        let handle = make_name(gender, setting.config.is_on(Key::RobotLastname), &mut random);
        let handle = self.roster.free_handle(&handle, players)?;
        guest.zero();
        guest.name = staff_name(number);
        guest.season = self.shared().season;
        guest.data.check_in(&handle, gender, preference, random);
        guest.data.account.cycle = self.shared().cycle;
        staff::hire(&mut guest.data, setting);
        setting.maze.check_reads()?;
        Self::label(guest);
        self.store.add(guest)?;
        self.post(guest)
    }
}
