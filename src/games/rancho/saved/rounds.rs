//! Going through the players by night: the employees move on, and guests who have stayed away are deleted.

use super::deleted::{DELETED_AT_ONCE, Departures};
use super::open_game::{Changes, OpenGame, label};
use super::records::{EMPLOYEE_MARK, PlayerRecord, World, is_visitor};
use super::reposting::{CARDS_IN_WINDOW, Reposting};
use super::upkeep::{Chores, Progress, Upkeep};
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::{Context, staff};
use doorjamb::prelude::{Change, Day, IndexEntry, Scan, Stop};
use heapless::Vec;
use zerocopy::FromZeros;

/// The employees that one transaction saves.
pub const STAFF_AT_ONCE: usize = 7;
/// More inactive guests than this wait for the next run, so that none takes long.
const MOST_DELETED: u16 = 1000;
/// A caller's share of the night deletes no more than this.
const FEW_DELETED: u16 = 6;
/// Each night checks about this many cards against the index. A larger game's take turns.
const CARDS_CHECKED: u16 = 8 * CARDS_IN_WINDOW;

/// About how long each part of the work takes on a disk of the early 1990s, in milliseconds.
mod time {
    pub const SEALING: u32 = 200;
    pub const SAVING_STAFF: u32 = 200;
    pub const AN_EMPLOYEE: u32 = 95;
    pub const DELETING: u32 = 620;
    pub const AN_ABSENTEE: u32 = 22;
    /// For one whose record does not follow the last one's.
    pub const SEEKING: u32 = 40;
    /// The next window of cards, and whoever is found there.
    pub const LOOKING: u32 = 150;
}

/// A batch of the rounds. It gathers players, so that a transaction sees to many.
struct Rounds<'a, 'g, 'c> {
    files: &'a mut OpenGame<'g>,
    context: &'a mut Context<'c>,
    upkeep: &'a mut Upkeep,
    reposting: Reposting,
    staff: Vec<u16, STAFF_AT_ONCE>,
    absentees: Vec<u16, DELETED_AT_ONCE>,
    is_unsealed: bool,
}

fn is_too_long(config: &Config, days: u16) -> bool {
    let days_allowed = config.get(ConfigKey::DeleteInactive);
    days_allowed != 0 && days > days_allowed
}

/// Whether a guest has stayed away for too many of the days that the game has run. A ban must outlast the absence that it
/// causes.
fn is_absent(world: &World, config: &Config, last_call: u16, flags: Flags) -> bool {
    is_too_long(config, world.calendar.days_run.saturating_sub(last_call)) && !flags.contains(Flags::BANNED)
}

impl OpenGame<'_> {
    /// Sees to a batch of records.
    #[inline(never)]
    pub(super) fn make_rounds(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<Progress, Stop> {
        let reposting = Reposting::new();
        let rounds = &mut Rounds {
            files: self,
            context,
            upkeep,
            reposting,
            staff: Vec::new(),
            absentees: Vec::new(),
            is_unsealed: false,
        };
        let progress = rounds.go_on()?;
        rounds.see_to_staff()?;
        rounds.see_to_absentees()?;
        rounds.reposting.write(&mut rounds.files.roster)?;
        if rounds.is_unsealed {
            self.roster.seal(self.world.season, None)?;
        }
        Ok(progress)
    }
}

impl Rounds<'_, '_, '_> {
    /// It goes through the vacant places too, since one may have a card left over.
    #[inline(never)]
    fn go_on(&mut self) -> Result<Progress, Stop> {
        let scan = &mut Scan::after(self.upkeep.done);
        let mut next_entry = None;
        for number in self.upkeep.done + 1..=self.files.store.last_number() {
            if scan.number < number {
                next_entry = self.files.store.next_player(scan)?.copied();
            }
            let gathered = self.staff.len() + self.absentees.len();
            match next_entry.as_ref().filter(|_| scan.number == number) {
                Some(entry) if entry.mark == EMPLOYEE_MARK => _ = self.staff.push(number),
                entry => self.look_at_guest(number, entry)?,
            }
            self.upkeep.done = number;
            if self.staff.len() + self.absentees.len() == gathered && number % CARDS_IN_WINDOW != 0 {
                continue;
            }
            if self.staff.is_full() {
                self.see_to_staff()?;
            }
            let has_most = self.absentees.len() >= self.files.most_deleted_at_once();
            if has_most || !self.files.lock.has_time_for(time::LOOKING + self.time_owed()) {
                return Ok(Progress::Paused);
            }
        }
        Ok(Progress::Finished)
    }

    /// About how long it would take to see to those who have been gathered, and to end the batch.
    fn time_owed(&self) -> u32 {
        let mut owed = self.reposting.time_to_write();
        if self.is_unsealed || !self.staff.is_empty() {
            owed += time::SEALING + time::SAVING_STAFF + time::AN_EMPLOYEE * self.staff.len() as u32;
        }
        if !self.absentees.is_empty() {
            let apart = self.absentees.windows(2).filter(|pair| pair[1] != pair[0] + 1).count();
            owed += time::DELETING + time::AN_ABSENTEE * self.absentees.len() as u32 + time::SEEKING * apart as u32;
        }
        owed
    }

    /// Has the roster made again if the batch is cut short, since someone may then be missing from it.
    fn unseal(&mut self) -> Result<(), Stop> {
        if core::mem::replace(&mut self.is_unsealed, true) { Ok(()) } else { self.files.roster.unseal() }
    }

    /// Gathers a guest who may have stayed away too long, and mends a card that does not agree with the index.
    fn look_at_guest(&mut self, number: u16, entry: Option<&IndexEntry>) -> Result<(), Stop> {
        let world = &self.files.world;
        let playing = entry.filter(|entry| entry.season == world.season);
        // The game cannot have run on more days than have passed.
        let may_be_absent = playing.is_some_and(|entry| {
            let days_passed = world.calendar.date.0.saturating_sub(entry.last_call().0);
            is_too_long(self.context.config, days_passed) && !self.upkeep.has_spared_any
        });
        if !may_be_absent && !self.is_checked_tonight(number) {
            return Ok(());
        }
        let card = self.reposting.card(&mut self.files.roster, number)?;
        if playing.is_some() != card.is_someone() {
            self.mend_card(number)?;
        }
        let card = self.reposting.card(&mut self.files.roster, number)?;
        if !card.is_someone() || !is_absent(&self.files.world, self.context.config, card.cycle, card.flags) {
            return Ok(());
        }
        // A call that has only just been signed in is in the index, and not yet in the character.
        if playing.is_some_and(|entry| entry.last_call() == Day::today()) {
            return Ok(());
        }
        let allowed = if self.upkeep.chores.contains(Chores::SWEEP) { MOST_DELETED } else { FEW_DELETED };
        if self.upkeep.deleted + (self.absentees.len() as u16) < allowed {
            let _ = self.absentees.push(number);
        } else {
            self.upkeep.has_spared_any = true;
        }
        Ok(())
    }

    fn is_checked_tonight(&self, number: u16) -> bool {
        let nights = self.files.store.last_number().div_ceil(CARDS_CHECKED).max(1);
        (number - 1) / CARDS_CHECKED == self.files.world.night.cycle % nights
    }

    #[inline(never)]
    fn mend_card(&mut self, number: u16) -> Result<(), Stop> {
        self.unseal()?;
        let guest = self.files.character(number)?;
        let card = guest.as_ref().map_or(RosterCard::new_zeroed(), |guest| RosterCard::of(&guest.data));
        self.reposting.post(&mut self.files.roster, number, &card)
    }

    /// The copies are kept first, and then the cards are taken down. If the power fails before the players are deleted,
    /// the next run puts the cards up again.
    #[inline(never)]
    fn see_to_absentees(&mut self) -> Result<(), Stop> {
        let absentees = core::mem::take(&mut self.absentees);
        if absentees.is_empty() {
            return Ok(());
        }
        let departures = &mut Departures::default();
        self.files.keep_copies(&absentees, departures, |world, guest| {
            is_absent(world, self.context.config, guest.data.person.cycle, guest.data.person.flags)
        })?;
        let are_few = departures.len() <= FEW_DELETED;
        for number in absentees {
            let blank = &RosterCard::new_zeroed();
            match (departures.has(number), are_few) {
                // It was the card that was wrong.
                (false, _) => self.mend_card(number)?,
                (true, true) => self.reposting.post(&mut self.files.roster, number, blank)?,
                (true, false) => self.reposting.replace(&mut self.files.roster, number, blank)?,
            }
        }
        self.reposting.write_cards(&mut self.files.roster)?;
        self.files.roster.commit()?;
        self.files.delete_absentees(departures)?;
        self.upkeep.deleted += departures.len();
        if !are_few {
            self.upkeep.has_stale_lists = true;
        }
        Ok(())
    }

    #[inline(never)]
    fn see_to_staff(&mut self) -> Result<(), Stop> {
        let mut changed = Vec::<PlayerRecord, STAFF_AT_ONCE>::new();
        for number in core::mem::take(&mut self.staff) {
            if let Some(mut employee) = self.files.record(number)?
                && self.advance(&mut employee)?
            {
                label(&mut employee);
                let _ = changed.push(employee);
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        self.context.maze.check_reads()?;
        self.unseal()?;
        self.files.store.commit(Changes::from_iter(changed.iter_mut().map(Change::save)))?;
        for employee in &changed {
            self.reposting.post(&mut self.files.roster, employee.number(), &RosterCard::of(&employee.data))?;
        }
        Ok(())
    }

    /// Gives an employee or a visitor their night and the chores, and says whether they must be saved.
    #[inline(never)]
    fn advance(&mut self, employee: &mut PlayerRecord) -> Result<bool, Stop> {
        let world = &self.files.world;
        let night = world.night;
        let chores = self.upkeep.chores;
        if is_visitor(employee) {
            return if night.is_unfinished() { self.advance_visitor(employee) } else { Ok(false) };
        }
        self.upkeep.employees = self.upkeep.employees.saturating_add(1);
        if !world.has(employee) {
            staff::hire(&mut employee.data, self.context);
        } else if night.is_unfinished() && employee.data.person.cycle != night.cycle {
            staff::night(&mut employee.data, self.context);
        } else if !chores.intersects(Chores::PAY | Chores::WANDER) {
            return Ok(false);
        }
        if chores.contains(Chores::PAY) {
            staff::pay(&mut employee.data, self.context.config);
        }
        if chores.contains(Chores::WANDER) {
            staff::wander(&mut employee.data, self.context);
        }
        employee.data.person.cycle = night.cycle;
        employee.season = world.season;
        Ok(true)
    }

    /// A visitor's night: another room, or the road home if this board has left its league.
    #[inline(never)]
    fn advance_visitor(&mut self, visitor: &mut PlayerRecord) -> Result<bool, Stop> {
        if self.files.is_in_league()? {
            staff::mingle(&mut visitor.data, self.context.maze);
            return Ok(true);
        }
        self.unseal()?;
        self.files.store.commit([Change::delete(visitor.id())])?;
        self.reposting.post(&mut self.files.roster, visitor.number(), &RosterCard::new_zeroed())?;
        Ok(false)
    }
}
