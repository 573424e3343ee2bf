//! Which scene, episode or favour comes next, and when.
//!
//! Planning uses up no chance. It goes by a hash of the player and the day, so it gives the same result however often it
//! is done, and hanging up changes nothing.

use super::agenda::{Due, Fixture, MOST_ERRANDS, Plan};
use super::book::Reading;
use super::code::{Deed, Entry, Instruction, Kind, Name, Spot};
use super::stage::{MOST_PLACES, Notice, Stage, Telling};
use super::story::Bookmark;
use super::text::counts_for;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::files::checksum;
use doorjamb::prelude::Stop;
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// No serial begins while this many have an episode for the day.
const SERIALS_AT_ONCE: u8 = 2;
/// The most moves from one scene to the next.
const LONGEST_GAP: u32 = 60;
/// A scene comes up to this many moves late, so that they do not come by the clock.
const MOST_DELAY: u32 = 16;

/// How long ago something was met. The least comes next.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Turn {
    /// The day on which it was last met, or 0.
    day: u16,
    /// How often it has been met, so that a round of them all ends before the next begins.
    count: u8,
    /// Puts the rest in an order of the player's own.
    shuffled: u16,
}

/// Which entries of a kind are wanted.
#[derive(Clone, Copy, PartialEq)]
enum Among {
    All,
    /// Those that can happen anywhere.
    Roaming,
    /// Those that belong to this room.
    Local,
}

/// When the next scene may come.
struct Schedule {
    roaming: Due,
    /// One that belongs to a place may come earlier, since the player is seldom there.
    local: Due,
}

type Errands = Vec<Entry, { MOST_ERRANDS - 1 }>;

impl Stage<'_, '_> {
    /// A number that follows from the player, their game and the two that are given.
    #[inline(never)]
    fn lot(&self, first: u32, second: u16) -> u32 {
        let figures = [checksum(self.story.player.as_bytes()), self.story.ticket, first, second.into()];
        // The low bits of this hash are poorly mixed.
        checksum(checksum(figures.as_bytes()).as_bytes()) >> 8
    }

    /// There is none for what has been met today, or comes only once and has come.
    #[inline(never)]
    fn turn_of(&self, entry: &Entry) -> Option<Turn> {
        let mark = self.story.mark(entry.script.name);
        if mark.count != 0 && (entry.is_once || mark.day == self.story.today.day) {
            return None;
        }
        Some(Turn { day: mark.day, count: mark.count, shuffled: self.lot(entry.script.name.number(), mark.day) as u16 })
    }

    /// Whether its `when` holds.
    #[inline(never)]
    fn is_open(&mut self, entry: &Entry) -> Result<bool, Stop> {
        if entry.test_count <= 1 {
            return Ok(entry.test_count == 0 || self.holds(&[entry.first_test]));
        }
        let title = &mut Instruction::new();
        self.book.instruction(entry.script.code_at, 0, title)?;
        Ok(self.holds(&title.tests))
    }

    /// The scene or the favour that has waited longest, of those that are open.
    #[inline(never)]
    fn longest_waiting(&mut self, kind: Kind, among: Among) -> Result<Option<(Entry, Turn)>, Stop> {
        let mut best: Option<(Entry, Turn)> = None;
        let reading = &mut Reading::of(&self.book, kind);
        while let Some(entry) = self.book.next_entry(reading)? {
            let is_wanted = match among {
                Among::All => true,
                Among::Roaming => entry.spot.is_anywhere(),
                Among::Local => entry.spot.is_here(self.here),
            };
            if entry.kind == kind
                && is_wanted
                && let Some(turn) = self.turn_of(&entry)
                && best.is_none_or(|(_, least)| turn < least)
                && self.is_open(&entry)?
            {
                best = Some((entry, turn));
            }
        }
        Ok(best)
    }

    /// Today's favour if it has not been asked, and then the episodes that wait.
    #[inline(never)]
    fn errands(&mut self) -> Result<Errands, Stop> {
        let config = self.context.config;
        let today = self.story.today;
        let mut errands = Errands::new();
        if config.is_on(ConfigKey::Favours)
            && today.favours == 0
            && let Some((favour, _)) = self.longest_waiting(Kind::Favour, Among::All)?
        {
            let _ = errands.push(favour);
        }
        let mut running = 0u8;
        let mut opener = None;
        let reading = &mut Reading::of(&self.book, Kind::Episode);
        while config.is_on(ConfigKey::Serials)
            && let Some(entry) = self.book.next_entry(reading)?
        {
            if entry.kind != Kind::Episode {
                continue;
            }
            let mark = self.story.mark(entry.script.name);
            let is_first = entry.script.episode == 0;
            if mark.day == today.day {
                running = running.saturating_add(is_first.into());
            } else if mark.count != entry.script.episode || is_first && opener.is_some() || !self.is_open(&entry)? {
                continue;
            } else if is_first {
                opener = Some(entry);
            } else {
                running = running.saturating_add(1);
                let _ = errands.push(entry);
            }
        }
        if let Some(opener) = opener.filter(|_| today.serials == 0 && running < SERIALS_AT_ONCE) {
            let _ = errands.push(opener);
        }
        Ok(errands)
    }

    /// Spreads the day's scenes over its moves.
    #[inline(never)]
    fn schedule(&self) -> Schedule {
        let config = self.context.config;
        let scenes = u32::from(config.get(ConfigKey::Scenes));
        let met = u32::from(self.story.today.scenes);
        let moves = u32::from(config.get(ConfigKey::Plays)) * u32::from(config.get(ConfigKey::Moves));
        let gap = (moves / (scenes + 1)).min(LONGEST_GAP);
        let from = met * gap + self.lot(met, self.story.today.day) % (gap.min(MOST_DELAY) + 1);
        let due = |from: u32| Due { is_planned: met < scenes, from: from as u16 };
        Schedule { roaming: due(from), local: due(from.saturating_sub(gap / 2)) }
    }

    /// The task that a favour waits at.
    #[inline(never)]
    fn task(&mut self) -> Result<Option<Notice>, Stop> {
        let today = self.story.today;
        if !today.task.is_in_use() || !self.context.config.is_on(ConfigKey::Favours) {
            return Ok(None);
        }
        let Bookmark { script, at } = today.task;
        let task = &mut Instruction::new();
        self.book.instruction(script.code_at, at, task)?;
        let notice = Notice {
            script,
            is_place: false,
            hint_at: at,
            spot: task.head.spot,
            deed: task.head.deed,
            deeds_needed: (task.head.number as u8).saturating_sub(today.deeds),
            counts: counts_for(task, self.story),
        };
        Ok(Some(notice))
    }

    /// Whether a place can be entered from here.
    pub(super) fn is_within_reach(&mut self, place: &Entry) -> Result<bool, Stop> {
        Ok(place.spot.is_here(self.here) && self.is_open_place(place)?)
    }

    #[inline(never)]
    fn is_open_place(&mut self, entry: &Entry) -> Result<bool, Stop> {
        let is_spent = entry.is_once && self.story.mark(entry.script.name).count != 0;
        let is_wanted = entry.kind == Kind::Place && self.context.config.is_on(ConfigKey::Places);
        Ok(is_wanted && !is_spent && self.is_open(entry)?)
    }

    #[inline(never)]
    fn add_notice(&mut self, entry: &Entry) -> Result<(), Stop> {
        let hint = &mut Instruction::new();
        self.book.instruction(entry.script.code_at, entry.hint_at, hint)?;
        let _ = self.step.notices.push(Notice {
            script: entry.script,
            is_place: entry.kind == Kind::Place,
            hint_at: entry.hint_at,
            spot: entry.spot,
            deed: Deed::Arrive,
            deeds_needed: 0,
            counts: counts_for(hint, self.story),
        });
        Ok(())
    }

    #[inline(never)]
    pub(super) fn list_places(&mut self) -> Result<(), Stop> {
        let reading = &mut Reading::of(&self.book, Kind::Place);
        while let Some(entry) = self.book.next_entry(reading)? {
            if self.step.notices.len() < MOST_PLACES && self.is_within_reach(&entry)? {
                self.add_notice(&entry)?;
            }
        }
        Ok(())
    }

    /// Makes the agenda's plan, and lists the errands.
    #[inline(never)]
    pub(super) fn plan(&mut self) -> Result<(), Stop> {
        let mut plan = Plan::new_zeroed();
        plan.edition = self.book.header.edition;
        plan.is_in_scene = self.agenda.plan.is_in_scene;
        if let Some(notice) = self.task()? {
            let _ = self.step.notices.push(notice);
            plan.deed = notice.deed;
            plan.deeds_needed = notice.deeds_needed;
        }
        for errand in &self.errands()? {
            self.add_notice(errand)?;
        }
        // Once its deeds are done, a task waits anywhere.
        let waiting = self.step.notices.iter().filter(|notice| !notice.is_place && notice.deeds_needed == 0);
        for (spot, notice) in plan.errands.iter_mut().zip(waiting) {
            *spot = notice.spot;
            plan.errand_count += 1;
        }
        let schedule = self.schedule();
        plan.scene = schedule.roaming;
        plan.local_scene = schedule.local;
        self.plan_rooms(&mut plan)?;
        self.agenda.plan = plan;
        Ok(())
    }

    /// Notes the rooms that have a place, and those with a scene that has waited as long as any that can happen anywhere.
    #[inline(never)]
    fn plan_rooms(&mut self, plan: &mut Plan) -> Result<(), Stop> {
        let wants_scenes = plan.scene.is_planned;
        let roaming = if wants_scenes { self.longest_waiting(Kind::Scene, Among::Roaming)? } else { None };
        plan.scene.is_planned = roaming.is_some();
        let reading = &mut if wants_scenes { Reading::new() } else { Reading::of(&self.book, Kind::Place) };
        while let Some(entry) = self.book.next_entry(reading)? {
            if self.is_open_place(&entry)? {
                self.plan_place(plan, &entry)?;
            } else if wants_scenes
                && entry.kind == Kind::Scene
                && !entry.spot.is_anywhere()
                && self.turn_of(&entry).is_some_and(|turn| is_as_overdue(turn, &roaming))
                && self.is_open(&entry)?
            {
                plan.scene_rooms.add(entry.spot);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn plan_place(&mut self, plan: &mut Plan, place: &Entry) -> Result<(), Stop> {
        match plan.fixtures.iter_mut().find(|fixture| fixture.code_at == 0) {
            Some(free) if place.test_count == 0 => {
                *free = Fixture { spot: place.spot, code_at: place.script.code_at };
                // Its title is then in memory when it is wanted.
                self.book.instruction(place.script.code_at, 0, &mut Instruction::new())?;
            }
            _ => plan.place_rooms.add(place.spot),
        }
        Ok(())
    }

    /// Goes on with the favour if its task is done, or else begins an errand that is due here.
    /// One that is `called_for` need not wait for the player to have walked a little.
    #[inline(never)]
    pub(super) fn begin_errand(&mut self, called_for: Option<Name>) -> Result<(), Stop> {
        let task = self.task()?;
        let errands = self.errands()?;
        let is_due = |name, spot: Spot| match called_for {
            Some(wanted) => name == wanted && spot.is_anywhere(),
            None => self.agenda.suits(spot),
        };
        if let Some(task) = task
            && task.deeds_needed == 0
            && (task.deed != Deed::Arrive || is_due(task.script.name, task.spot))
        {
            self.finish_task()?;
        } else if let Some(errand) = errands.iter().find(|errand| is_due(errand.script.name, errand.spot)) {
            self.begin(errand)?;
        }
        Ok(())
    }

    /// Begins an errand or else a scene, if one is due here.
    #[inline(never)]
    pub(super) fn begin_what_is_due(&mut self) -> Result<(), Stop> {
        self.begin_errand(None)?;
        if self.step.telling != Telling::Nothing {
            return Ok(());
        }
        let moves = self.agenda.progress(self.moves_today);
        let schedule = self.schedule();
        if !self.agenda.is_rested() || !schedule.local.has_come(moves) {
            return Ok(());
        }
        let roaming = self.longest_waiting(Kind::Scene, Among::Roaming)?;
        let local = self.longest_waiting(Kind::Scene, Among::Local)?.filter(|&(_, turn)| is_as_overdue(turn, &roaming));
        match local.or(roaming.filter(|_| schedule.roaming.has_come(moves))) {
            Some((scene, _)) => self.begin(&scene),
            None => Ok(()),
        }
    }
}

/// Whether a scene has gone unmet for as many days as the next of those that can happen anywhere.
fn is_as_overdue(turn: Turn, roaming: &Option<(Entry, Turn)>) -> bool {
    roaming.is_none_or(|(_, other)| turn.day <= other.day)
}
