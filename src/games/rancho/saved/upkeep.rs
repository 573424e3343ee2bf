//! The nightly round of the employees, and the sysop's chores.
//!
//! Each step is a save of its own, and each employee remembers the last cycle that saw to them. So an interrupted
//! cycle is simply run again, and nobody advances twice. The lock is let go between batches, and any node may take
//! the work up. Callers play meanwhile, so a call does its share while it is waiting for a key.

use super::SavedGame;
use super::hiring::NamePool;
use super::open_game::OpenGame;
use super::reposting::Reposting;
use super::roster::{Attendance, Rebuilt};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::files::Signature;
use crate::games::rancho::maze::MOST_ROOMS;
use crate::games::rancho::rules::Context;
use doorjamb::prelude::files::{self, File, Open};
use doorjamb::prelude::{Day, Lock, NoteId, Stop, cold, very_cold};
use zerocopy::IntoBytes;

/// Deleting it forces a cycle.
const MARKER: &[u8] = b"RANCHO.MKR";
/// The most that `Employees` can be.
const MOST_HIRED: u16 = 1000;
/// The milliseconds that it takes to hire a few more, and then to list all of a batch in their rooms.
const HIRING_STEP: u32 = 1000;

bitflags::bitflags! {
    /// What to do besides what is due.
    #[derive(Clone, Copy, Default)]
    pub struct Chores: u8 {
        const PAY = 1;
        const WANDER = 2;
        const RECOVER = 4;
        const RESET = 8;
        /// No caller is waiting, so delete every inactive guest, and not only a few.
        const SWEEP = 16;
    }
}

/// Whether the sysop has asked for a cycle by deleting the marker.
fn marker_is_missing() -> Result<bool, Stop> {
    Ok(!files::exists(MARKER)?)
}

/// How many of a stage's `points` have been earned when `done` of `all` are. It is never every one.
fn share(done: u16, all: u16, points: u8) -> u8 {
    (u32::from(done.min(all)) * u32::from(points) / (u32::from(all) + 1)) as u8
}

/// One node's way through the records, and what it has done.
#[derive(Clone, Copy, Default)]
pub struct Upkeep {
    pub(super) chores: Chores,
    /// The cycle that it began in, and the last record that it has seen to.
    cycle: u16,
    pub(super) done: u16,
    pub employees: u16,
    pub deleted: u16,
    /// It has passed over an inactive guest, for it may delete no more.
    pub(super) has_spared_any: bool,
    /// It has deleted too many to take each off their room's list.
    pub(super) has_stale_lists: bool,
    /// It has worked on a cycle.
    pub cycled: bool,
}

/// A call's share of the night.
#[derive(Clone, Copy, Default)]
pub(super) struct NightShift {
    upkeep: Upkeep,
    /// The cycle in which it has gone through all the players.
    finished: Option<u16>,
}

/// Whether a stage of the work has reached its end in this batch.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Finished,
    Paused,
}

impl SavedGame<'_> {
    /// Does `chores`, and whatever is due or was left unfinished. Between batches, `progress` gets a percentage.
    #[inline(never)]
    pub fn maintain(&mut self, chores: Chores, mut progress: impl FnMut(u8)) -> Result<Upkeep, Stop> {
        let mut upkeep = Upkeep { chores, ..Upkeep::default() };
        let mut new_chores = chores;
        loop {
            let lock = Lock::take(self.node)?;
            let Some(percent) = self.batch(&lock, core::mem::take(&mut new_chores), &mut upkeep)? else { break };
            lock.leave_to_others();
            progress(percent);
        }
        Ok(upkeep)
    }

    /// Does only what nobody can play without: it begins the day, and makes the roster again if that is lost.
    #[inline(never)]
    pub fn open_up(&mut self, mut progress: impl FnMut()) -> Result<(), Stop> {
        loop {
            let lock = Lock::take(self.node)?;
            if self.opening_batch(&lock)? == Progress::Finished {
                return Ok(());
            }
            lock.leave_to_others();
            progress();
        }
    }

    #[inline(never)]
    fn opening_batch(&mut self, lock: &Lock) -> Result<Progress, Stop> {
        let files = &mut OpenGame::open(lock)?;
        files.begin_chores(Chores::empty())?;
        self.world = files.world;
        if files.roster.is_of(files.world.season)? {
            return Ok(Progress::Finished);
        }
        very_cold(|| files.rebuild_roster()).map(|part| part.map_or(Progress::Finished, |_| Progress::Paused))
    }

    /// Whether the last visit found a game that has yet to take on its employees.
    pub fn is_unstaffed(&self) -> bool {
        let world = &self.world;
        world.night.is_unfinished() && (world.calendar.days_run <= 1 || world.earlier_game != NoteId::NONE)
    }

    /// Does a batch of the night's work, if the last visit found any left.
    #[inline(never)]
    pub fn work_on_night(&mut self) -> Result<Progress, Stop> {
        let night = self.world.night;
        if !night.has_rounds() || self.night_shift.finished == Some(night.cycle) {
            return Ok(Progress::Finished);
        }
        let lock = Lock::take(self.node)?;
        let mut upkeep = self.night_shift.upkeep;
        let percent = self.batch(&lock, Chores::empty(), &mut upkeep)?;
        self.night_shift = NightShift { upkeep, finished: percent.is_none().then_some(night.cycle) };
        if percent.is_none() {
            return Ok(Progress::Finished);
        }
        lock.leave_to_others();
        Ok(Progress::Paused)
    }

    /// Says how far the work has got, unless it is done. Making the roster again is the first half of it.
    #[inline(never)]
    fn batch(&mut self, lock: &Lock, chores: Chores, upkeep: &mut Upkeep) -> Result<Option<u8>, Stop> {
        let files = &mut OpenGame::open(lock)?;
        files.begin_chores(chores)?;
        let players = files.store.last_number();
        if !files.roster.is_of(files.world.season)? {
            match very_cold(|| files.rebuild_roster())? {
                Some(Rebuilt::Cards(done)) => return Ok(Some(share(done, players, 40))),
                Some(Rebuilt::Lists(done)) => return Ok(Some(40 + share(done, MOST_ROOMS, 10))),
                None => {}
            }
        }
        if !files.world.night.has_rounds() && !upkeep.chores.intersects(Chores::PAY | Chores::WANDER) {
            return Ok(None);
        }
        let context = &mut files.world.context(self.config, &mut self.maze);
        let progress = cold(|| files.night_batch(context, upkeep))?;
        let with_those_to_hire = files.store.last_number() + files.world.night.hiring;
        Ok((progress == Progress::Paused).then(|| 50 + share(upkeep.done, with_those_to_hire, 50)))
    }
}

impl OpenGame<'_> {
    /// Nobody can play until maintenance has begun if the game is new or half upgraded, or the date has moved on.
    #[inline(never)]
    pub fn is_open_for_play(&self) -> bool {
        let world = &self.world;
        world.season != 0 && !world.old_rings.are_waiting() && !world.calendar.is_outdated(Day::today())
    }

    /// How `player` on `node` stands in the roster. There is no saying, and maintenance is due, if the game is not open for
    /// play or the roster is wrong.
    #[inline(never)]
    pub fn attendance(&mut self, node: u16, player: u16) -> Result<Option<Attendance>, Stop> {
        if self.is_open_for_play() { self.roster.attendance(self.world.season, node, player) } else { Ok(None) }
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

    #[inline(never)]
    fn night_batch(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<Progress, Stop> {
        let night = self.world.night;
        upkeep.cycled |= night.is_unfinished();
        if upkeep.cycle != night.cycle {
            upkeep.cycle = night.cycle;
            upkeep.done = 0;
            upkeep.employees = 0;
        }
        let done_before = upkeep.done;
        if self.make_rounds(context, upkeep)? == Progress::Paused
            || upkeep.done != done_before && self.lock.is_overdue()
        {
            return Ok(Progress::Paused);
        }
        if upkeep.has_stale_lists {
            // That takes a whole batch.
            if upkeep.done == done_before {
                self.strike_off_the_deleted()?;
                upkeep.has_stale_lists = false;
            }
            return Ok(Progress::Paused);
        }
        self.note_absentees_left(upkeep)?;
        if night.is_unfinished() { self.end_cycle(context, upkeep) } else { Ok(Progress::Finished) }
    }

    /// Leaves word for the next caller, or for `/MAINT`, if there are guests still to delete.
    fn note_absentees_left(&mut self, upkeep: &Upkeep) -> Result<(), Stop> {
        let left = upkeep.has_spared_any.into();
        if core::mem::replace(&mut self.world.night.has_absentees, left) == left { Ok(()) } else { self.save_world() }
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
        let pool = &mut NamePool::default();
        let reposting = &mut Reposting::new();
        self.world.night.hiring = self.world.night.hiring.min(MOST_HIRED);
        self.roster.unseal()?;
        let progress = loop {
            if self.world.night.hiring == 0 || self.store.is_full() {
                break Progress::Finished;
            }
            upkeep.employees =
                upkeep.employees.saturating_add(self.recruit_several(context, handles, pool, reposting)?);
            upkeep.done = self.store.last_number();
            if self.world.night.hiring != 0 && !self.lock.has_time_for(HIRING_STEP) {
                break Progress::Paused;
            }
        };
        self.save_world()?;
        reposting.write(&mut self.roster)?;
        self.roster.seal(self.world.season, None)?;
        Ok(progress)
    }
}
