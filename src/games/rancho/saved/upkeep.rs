//! The nightly round of the employees, and the sysop's chores.
//!
//! Each step is a save of its own, and each employee remembers the last cycle that saw to them. So an interrupted
//! cycle is simply run again, and nobody advances twice. The lock is let go between batches, and any node may take
//! the work up.

use super::SavedGame;
use super::deleted::Cause;
use super::open_game::OpenGame;
use super::records::{EMPLOYEE_MARK, is_visitor};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::files::Signature;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::{Context, staff};
use doorjamb::prelude::files::{self, File, Open};
use doorjamb::prelude::{Day, Lock, NoteId, Scan, Stop, clock, very_cold};
use zerocopy::{FromZeros, IntoBytes};

/// Deleting it forces a cycle.
const MARKER: &[u8] = b"RANCHO.MKR";
/// A batch ends after this many records have been read, or this many milliseconds.
const RECORDS_AT_ONCE: u16 = 400;
const MILLIS_AT_ONCE: u32 = 2000;
/// More inactive players than this wait for the next night, so that none takes long.
const MOST_DELETED: u16 = 1000;
/// Cards read at once.
const CARDS_AT_ONCE: u16 = 48;
/// The most that `Employees` can be.
const MOST_HIRED: u16 = 1000;
/// How long the lock is then left alone: a waiting node tries at every 55 ms tick.
const REST_MILLIS: u32 = 120;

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

/// Leaves the lock alone for long enough that a waiting node gets it.
fn rest() {
    let start = clock::millis();
    while clock::millis() - start < REST_MILLIS {
        clock::idle();
    }
}

/// Whether the sysop has asked for a cycle by deleting the marker.
fn marker_is_missing() -> Result<bool, Stop> {
    Ok(!files::exists(MARKER)?)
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
    pub employees: u16,
    pub deleted: u16,
    /// It has worked on a cycle.
    pub cycled: bool,
}

impl Upkeep {
    #[inline(never)]
    fn must_rest(&self) -> bool {
        self.read >= RECORDS_AT_ONCE || clock::millis() - self.since >= MILLIS_AT_ONCE
    }
}

/// Whether a stage of the work has reached its end in this batch.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Finished,
    Paused,
}

impl SavedGame<'_> {
    /// Does `chores`, and whatever is due or was left unfinished. Between batches, `progress` gets a percentage.
    #[inline(never)]
    pub fn maintain(&mut self, chores: Chores, mut progress: impl FnMut(u8)) -> Result<Upkeep, Stop> {
        let mut upkeep = Upkeep { chores, ..Upkeep::default() };
        let mut new_chores = chores;
        while let Some(percent) = self.batch(core::mem::take(&mut new_chores), &mut upkeep)? {
            progress(percent);
            rest();
        }
        Ok(upkeep)
    }

    /// Says how far the work has got, unless it is done.
    #[inline(never)]
    fn batch(&mut self, chores: Chores, upkeep: &mut Upkeep) -> Result<Option<u8>, Stop> {
        let lock = Lock::take(self.node)?;
        let files = &mut OpenGame::open(&lock)?;
        files.begin_chores(chores)?;
        let has_rounds = files.world.night.is_unfinished() || upkeep.chores.intersects(Chores::PAY | Chores::WANDER);
        if !has_rounds && files.roster.is_of(files.world.season)? {
            return Ok(None);
        }
        let context = &mut files.world.context(self.config, &mut self.maze);
        very_cold(|| files.work_batch(has_rounds, context, upkeep))
    }
}

impl OpenGame<'_> {
    /// Whether nobody can play until maintenance has begun: the game is new or half upgraded, the date has moved on, or
    /// the roster is wrong.
    #[inline(never)]
    pub fn is_behind(&mut self) -> Result<bool, Stop> {
        let world = &self.world;
        let is_unready = world.season == 0 || world.old_rings.are_waiting();
        Ok(is_unready || world.calendar.is_outdated(Day::today()) || !self.roster.is_of(world.season)?)
    }

    /// Begins whatever `chores`, the date and the marker call for, in one write. Maintenance does the rest.
    #[inline(never)]
    pub fn begin_chores(&mut self, chores: Chores) -> Result<(), Stop> {
        self.finish_upgrade()?;
        let before = self.world;
        self.advance_world(chores)?;
        if self.world.as_bytes() == before.as_bytes() { Ok(()) } else { self.save_world() }
    }

    /// The same, but it leaves the world to be saved.
    #[inline(never)]
    pub(super) fn advance_world(&mut self, chores: Chores) -> Result<(), Stop> {
        // The world is zeros in a new game, and when it has been lost to damage.
        if self.world.season == 0 {
            self.world.season = self.store.latest_season()?;
        }
        let is_new_game = self.world.season == 0 || chores.contains(Chores::RESET);
        if is_new_game {
            self.world.earlier_game = self.store.newest_note()?;
            self.world.season = self.world.season.wrapping_add(1).max(1);
        }
        let world = &mut self.world;
        let is_new_day = world.calendar.turn(Day::today());
        let begins = is_new_day || is_new_game || !world.night.is_unfinished() && marker_is_missing()?;
        if begins {
            world.night.cycle = world.night.cycle.wrapping_add(1);
            world.night.unfinished = 1;
        }
        if begins || chores.contains(Chores::RECOVER) {
            world.epoch = world.epoch.wrapping_add(1).max(1);
        }
        Ok(())
    }

    /// Gives a percentage, unless all is done. Making the roster again is the first half of the work.
    #[inline(never)]
    fn work_batch(&mut self, has_rounds: bool, context: &mut Context, upkeep: &mut Upkeep) -> Result<Option<u8>, Stop> {
        let season = self.world.season;
        let night = self.world.night;
        upkeep.since = clock::millis();
        upkeep.read = 0;
        upkeep.cycled |= night.is_unfinished();
        if upkeep.cycle != night.cycle {
            upkeep.cycle = night.cycle;
            upkeep.done = 0;
            upkeep.employees = 0;
        }
        // Employees who are hired in this batch are not among `players`.
        let players = u32::from(self.store.last_number());
        let share = |done: u16| (u32::from(done) * 50 / (players + 1)).min(49) as u8;
        let is_whole = self.roster.is_of(season)?;
        let rebuilt = self.roster.rebuilt(season)?;
        self.roster.unseal()?;
        let part = if is_whole { None } else { self.rebuild_roster(rebuilt, upkeep)? };
        let is_finished = part.is_none()
            && (!has_rounds || self.make_rounds(context, upkeep)? == Progress::Finished)
            && (!night.is_unfinished() || self.end_cycle(context, upkeep)? == Progress::Finished);
        self.roster.seal(season, part)?;
        Ok((!is_finished).then(|| part.map_or(50 + share(upkeep.done), share)))
    }

    /// Posts the cards of a batch of the records after `done`, and gives the number of the last unless there are no more.
    #[inline(never)]
    fn rebuild_roster(&mut self, done: Option<u16>, upkeep: &mut Upkeep) -> Result<Option<u16>, Stop> {
        if done.is_none() {
            self.roster.clear(self.store.last_number())?;
        }
        let scan = &mut Scan::after(done.unwrap_or(0));
        while let Some(&entry) = self.store.next_player(scan)? {
            if (entry.season == self.world.season || entry.season == 0 && entry.mark == EMPLOYEE_MARK)
                && let Some(player) = &self.character(scan.number)?
            {
                self.update_card(player)?;
                upkeep.read += 1;
                if upkeep.must_rest() {
                    return Ok(Some(scan.number));
                }
            }
        }
        Ok(None)
    }

    /// Sees to a batch of records. It goes through the vacant places too, since one may have a card left over.
    #[inline(never)]
    fn make_rounds(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<Progress, Stop> {
        let is_night = self.world.night.is_unfinished();
        let first = upkeep.done + 1;
        let scan = &mut Scan::after(upkeep.done);
        let mut next_entry = None;
        let mut cards = <[RosterCard; CARDS_AT_ONCE as usize]>::new_zeroed();
        for number in first..self.store.last_number() + 1 {
            if scan.number < number {
                next_entry = self.store.next_player(scan)?.copied();
            }
            let entry = next_entry.filter(|_| scan.number == number);
            let read_before = upkeep.read;
            let place = usize::from((number - first) % CARDS_AT_ONCE);
            upkeep.done = number;
            if place == 0 && is_night {
                self.roster.cards(number, &mut cards)?;
            }
            if entry.is_some_and(|entry| entry.mark == EMPLOYEE_MARK) {
                self.see_to_employee(context, upkeep)?;
            } else if is_night {
                let is_playing = entry.is_some_and(|entry| entry.season == self.world.season);
                self.see_to_guest(is_playing, &cards[place], context.config.get(ConfigKey::DeleteInactive), upkeep)?;
            }
            if (upkeep.read != read_before || place == 0) && upkeep.must_rest() {
                return Ok(Progress::Paused);
            }
        }
        Ok(Progress::Finished)
    }

    #[inline(never)]
    fn see_to_employee(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<(), Stop> {
        let Some(employee) = &mut self.record(upkeep.done)? else { return Ok(()) };
        let night = self.world.night;
        upkeep.read += 1;
        if is_visitor(employee) {
            return if night.is_unfinished() { self.see_to_visitor(employee, context) } else { Ok(()) };
        }
        upkeep.employees = upkeep.employees.saturating_add(1);
        if !self.world.has(employee) {
            staff::hire(&mut employee.data, context);
        } else if night.is_unfinished() && employee.data.person.cycle != night.cycle {
            staff::night(&mut employee.data, context);
        } else if !upkeep.chores.intersects(Chores::PAY | Chores::WANDER) {
            return Ok(());
        }
        if upkeep.chores.contains(Chores::PAY) {
            staff::pay(&mut employee.data, context.config);
        }
        if upkeep.chores.contains(Chores::WANDER) {
            staff::wander(&mut employee.data, context);
        }
        context.maze.check_reads()?;
        employee.data.person.cycle = night.cycle;
        employee.season = self.world.season;
        self.save(employee)
    }

    /// Deletes a guest who has stayed away for more than `days_allowed` of the days that the game has run, and any card
    /// that has lost its guest.
    #[inline(never)]
    fn see_to_guest(
        &mut self,
        is_playing: bool,
        card: &RosterCard,
        days_allowed: u16,
        upkeep: &mut Upkeep,
    ) -> Result<(), Stop> {
        let days_run = self.world.calendar.days_run;
        let may_delete = days_allowed != 0 && upkeep.deleted < MOST_DELETED;
        let is_overdue = |last_call: u16| may_delete && days_run.saturating_sub(last_call) > days_allowed;
        if is_playing == card.is_someone() && !(is_playing && is_overdue(card.cycle)) {
            return Ok(());
        }
        upkeep.read += 1;
        match &self.character(upkeep.done)? {
            // A ban must outlast the absence that it causes.
            Some(guest) if is_overdue(guest.data.person.cycle) && !guest.data.has(Flags::BANNED) => {
                upkeep.deleted += 1;
                self.delete(guest, Cause::Absence)
            }
            Some(guest) => self.update_card(guest),
            None => self.roster.post(upkeep.done, &RosterCard::new_zeroed()),
        }
    }

    /// Hires a batch of employees if there were none, and then ends the cycle.
    #[inline(never)]
    fn end_cycle(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<Progress, Stop> {
        if upkeep.employees == 0 && self.world.night.hiring == 0 {
            self.world.night.hiring = context.config.get(ConfigKey::Employees);
        }
        if self.world.night.hiring != 0 && self.hire_batch(context, upkeep)? == Progress::Paused {
            return Ok(Progress::Paused);
        }
        if self.world.earlier_game != NoteId::NONE {
            self.discard_earlier_game()?;
        }
        // Only its being there matters, so the original program's will do as well as ours. It comes first, or a
        // power cut could ask for a second cycle.
        if marker_is_missing()? {
            File::open(MARKER, Open::Replace)?.write(Signature::new(*b"MARK", 1).as_bytes())?;
        }
        self.world.night.unfinished = 0;
        self.world.night.hiring = 0;
        self.save_world()?;
        Ok(Progress::Finished)
    }

    #[inline(never)]
    fn hire_batch(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<Progress, Stop> {
        let handles = &mut self.handles_in_use()?;
        while self.world.night.hiring != 0 && !self.store.is_full() {
            if upkeep.must_rest() {
                return Ok(Progress::Paused);
            }
            self.world.night.hiring = self.world.night.hiring.min(MOST_HIRED) - 1;
            self.recruit(context, handles)?;
            upkeep.employees = upkeep.employees.saturating_add(1);
            upkeep.read += 1;
            upkeep.done = self.store.last_number();
        }
        Ok(Progress::Finished)
    }
}
