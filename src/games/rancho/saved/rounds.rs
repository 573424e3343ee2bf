//! Going through the players by night: the employees move on, and guests who have stayed away are deleted.

use super::deleted::DELETED_AT_ONCE;
use super::open_game::{Changes, OpenGame, label};
use super::records::{EMPLOYEE_MARK, PlayerRecord, is_visitor};
use super::reposting::{CARDS_IN_WINDOW, Reposting};
use super::upkeep::{Chores, Progress, Upkeep};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::{Context, staff};
use doorjamb::prelude::{Change, IndexEntry, Scan, Stop};
use heapless::Vec;
use zerocopy::FromZeros;

/// The employees that one transaction saves.
pub const STAFF_AT_ONCE: usize = 7;
/// More inactive guests than this wait for the next run, so that none takes long.
const MOST_DELETED: u16 = 1000;
/// Each night checks about this many cards against the index. A larger game's take turns.
const CARDS_CHECKED: u16 = 8 * CARDS_IN_WINDOW;

/// A batch of the rounds. It gathers players, so that a transaction sees to many.
struct Rounds<'a, 'g, 'c> {
    files: &'a mut OpenGame<'g>,
    context: &'a mut Context<'c>,
    upkeep: &'a mut Upkeep,
    reposting: Reposting,
    staff: Vec<u16, STAFF_AT_ONCE>,
    absentees: Vec<u16, DELETED_AT_ONCE>,
}

impl OpenGame<'_> {
    /// Sees to a batch of records.
    #[inline(never)]
    pub(super) fn make_rounds(&mut self, context: &mut Context, upkeep: &mut Upkeep) -> Result<Progress, Stop> {
        let reposting = Reposting::new();
        let rounds = &mut Rounds { files: self, context, upkeep, reposting, staff: Vec::new(), absentees: Vec::new() };
        let progress = rounds.go_on()?;
        rounds.see_to_staff()?;
        rounds.see_to_absentees()?;
        rounds.reposting.write(&mut rounds.files.roster)?;
        if progress == Progress::Finished {
            rounds.note_absentees_left()?;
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
            match next_entry.as_ref().filter(|_| scan.number == number) {
                Some(entry) if entry.mark == EMPLOYEE_MARK => _ = self.staff.push(number),
                entry => self.look_at_guest(number, entry)?,
            }
            self.upkeep.done = number;
            if self.staff.is_full() {
                self.see_to_staff()?;
            } else if self.absentees.is_full() {
                // Deleting them takes a whole turn.
                return Ok(Progress::Paused);
            } else if number % CARDS_IN_WINDOW != 0 {
                continue;
            }
            if self.files.lock.is_overdue() {
                return Ok(Progress::Paused);
            }
        }
        Ok(Progress::Finished)
    }

    /// Gathers a guest who may have stayed away too long, and mends a card that does not agree with the index.
    fn look_at_guest(&mut self, number: u16, entry: Option<&IndexEntry>) -> Result<(), Stop> {
        let world = &self.files.world;
        let playing = entry.filter(|entry| entry.season == world.season);
        // The game cannot have run on more days than have passed.
        let may_be_absent = playing.is_some_and(|entry| {
            let days_passed = world.calendar.date.0.saturating_sub(entry.last_call().0);
            self.is_too_long(days_passed) && !self.upkeep.has_spared_any
        });
        if !may_be_absent && !self.is_checked_tonight(number) {
            return Ok(());
        }
        let card = self.reposting.card(&mut self.files.roster, number)?;
        if playing.is_some() != card.is_someone() {
            self.mend_card(number)?;
        }
        let card = self.reposting.card(&mut self.files.roster, number)?;
        if !card.is_someone() || !self.is_absent(card.cycle, card.flags) {
            return Ok(());
        }
        let allowed = if self.upkeep.chores.contains(Chores::SWEEP) { MOST_DELETED } else { DELETED_AT_ONCE as u16 };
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

    fn is_too_long(&self, days: u16) -> bool {
        let days_allowed = self.context.config.get(ConfigKey::DeleteInactive);
        days_allowed != 0 && days > days_allowed
    }

    /// Whether a guest has stayed away for too many of the days that the game has run. A ban must outlast the absence
    /// that it causes.
    fn is_absent(&self, last_call: u16, flags: Flags) -> bool {
        self.is_too_long(self.files.world.calendar.days_run.saturating_sub(last_call)) && !flags.contains(Flags::BANNED)
    }

    #[inline(never)]
    fn mend_card(&mut self, number: u16) -> Result<(), Stop> {
        let guest = self.files.character(number)?;
        let card = guest.as_ref().map_or(RosterCard::new_zeroed(), |guest| RosterCard::of(&guest.data));
        self.reposting.post(&mut self.files.roster, number, &card)
    }

    #[inline(never)]
    fn see_to_absentees(&mut self) -> Result<(), Stop> {
        let mut copies = Vec::<_, DELETED_AT_ONCE>::new();
        for number in core::mem::take(&mut self.absentees) {
            match &self.files.character(number)? {
                Some(guest) if self.is_absent(guest.data.person.cycle, guest.data.person.flags) => {
                    let _ = copies.push(self.files.next_copy(guest));
                }
                // It was the card that was wrong.
                _ => self.mend_card(number)?,
            }
        }
        if copies.is_empty() {
            return Ok(());
        }
        self.files.delete_absentees(&copies)?;
        self.upkeep.deleted += copies.len() as u16;
        for copy in &copies {
            self.reposting.post(&mut self.files.roster, copy.player.number(), &RosterCard::new_zeroed())?;
        }
        Ok(())
    }

    /// Leaves word for the next caller, or for `/MAINT`, if there are guests still to delete.
    fn note_absentees_left(&mut self) -> Result<(), Stop> {
        let left = self.upkeep.has_spared_any.into();
        if core::mem::replace(&mut self.files.world.night.has_absentees, left) == left {
            return Ok(());
        }
        self.files.save_world()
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
        self.files.store.commit([Change::delete(visitor.id())])?;
        self.reposting.post(&mut self.files.roster, visitor.number(), &RosterCard::new_zeroed())?;
        Ok(false)
    }
}
