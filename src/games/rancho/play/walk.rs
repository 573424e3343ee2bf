//! Walking somewhere with one command. Each step is an ordinary move, and any question halts the walk.

use super::rooms::{Company, Detail};
use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::districts::Rooms;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{DIRECTIONS, Facility, MOST_ROOMS, Plan, Room, RoomFlags, Survey};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::{Stop, cold};
use heapless::Vec;
use zerocopy::FromZeros;

/// The most steps that one key takes a wanderer.
const LONGEST_WANDER: u8 = 20;

/// Where a walk leads.
#[derive(Clone, Copy)]
pub enum Destination {
    Room(u16),
    District(Rooms),
    /// The nearest that the player has found, which they then use.
    Known(Facility),
    /// The nearest of all, since they have been given directions.
    Facility(Facility),
    /// Rooms that they have not been in during this call.
    Anywhere,
}

/// Someone who has been located.
#[derive(Clone, Copy)]
pub struct Located {
    pub number: u16,
    pub room: u16,
}

/// How much of a room is told to someone who walks into it.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Everything, since they stop here.
    Stop,
    /// Its description, since they have never seen it.
    Stroll,
    /// Its first sentence.
    Hurry,
}

/// The walk in hand, and what this call knows for later ones.
pub struct Walk {
    pub destination: Option<Destination>,
    is_moving: bool,
    /// The next directions, the first last, and the room that they start from.
    route: Vec<u8, 24>,
    route_from: u16,
    /// Steps since the last key.
    steps: u8,
    /// Whether the player had seen the room of the last step before it.
    was_seen: bool,
    /// A bit for each room that they have been in during this call.
    visited: [u8; MOST_ROOMS as usize / 8 + 1],
    /// The latest last.
    pub located: Vec<Located, 4>,
}

impl Walk {
    pub fn new() -> Self {
        Self {
            destination: None,
            is_moving: false,
            route: Vec::new(),
            route_from: 0,
            steps: 0,
            was_seen: false,
            visited: [0; _],
            located: Vec::new(),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub fn set_out(&mut self, destination: Destination) {
        self.destination = Some(destination);
        self.route.clear();
        self.go_on();
    }

    /// Takes up the walk in hand, if there is one.
    pub fn go_on(&mut self) {
        self.is_moving = self.destination.is_some();
        self.steps = 0;
    }

    pub fn halt(&mut self) {
        self.is_moving = false;
    }

    pub fn give_up(&mut self) {
        self.destination = None;
        self.halt();
    }

    /// Notes where someone is.
    #[inline(never)]
    pub fn locate(&mut self, number: u16, room: u16) {
        self.located.retain(|other| other.number != number);
        if self.located.is_full() {
            self.located.remove(0);
        }
        let _ = self.located.push(Located { number, room });
    }

    /// Whether `number` is someone who has been located.
    pub fn is_after(&self, number: u16) -> bool {
        self.located.iter().any(|located| located.number == number)
    }

    /// Whether the caller has been in `room` during this call.
    pub fn has_visited(&self, room: u16) -> bool {
        self.visited.get(usize::from(room / 8)).is_some_and(|bits| bits & 1 << (room % 8) != 0)
    }

    fn visit(&mut self, room: u16) {
        if let Some(bits) = self.visited.get_mut(usize::from(room / 8)) {
            *bits |= 1 << (room % 8);
        }
    }
}

impl Visit<'_, '_> {
    /// Whether room `number` is where a walk to `destination` ends.
    #[inline(never)]
    fn is_at(&self, destination: Destination, number: u16, room: &Room) -> bool {
        match destination {
            Destination::Room(wanted) => number == wanted,
            Destination::District(rooms) => rooms.contains(number),
            Destination::Known(facility) | Destination::Facility(facility) => room.visible_facility() == Some(facility),
            Destination::Anywhere => !self.walk.has_visited(number),
        }
    }

    /// Whether the way to `destination` may lead through rooms that the player has never seen.
    pub(super) fn knows_the_way(&self, destination: Destination) -> bool {
        match destination {
            // A key knows the way home.
            Destination::Known(facility) => facility == Facility::Hall && self.me().has(Flags::KEY),
            _ => true,
        }
    }

    /// Finds the route to the nearest room of `destination`. It is left empty if there is none.
    #[inline(never)]
    fn find_route(&mut self, destination: Destination) -> Result<(), Stop> {
        let plan = &mut Plan::new_zeroed();
        let survey = &mut Survey::default();
        self.game.maze.plan(plan)?;
        let room = |number: u16| &plan[usize::from(number.min(MOST_ROOMS))];
        let knows_the_way = self.knows_the_way(destination);
        let me = &self.game.me.data;
        let is_open = |number| !room(number).flags.contains(RoomFlags::TRAP) && (knows_the_way || me.has_seen(number));
        survey.explore(plan, me.person.room, &is_open);
        let nearest = survey.walks.iter().skip(1).find(|walk| self.is_at(destination, walk.room, room(walk.room)));
        self.walk.route_from = me.person.room;
        match nearest {
            Some(&walk) => survey.trace(plan, walk, &mut self.walk.route),
            None => self.walk.route.clear(),
        }
        Ok(())
    }

    /// Any way out of `here` to a room that is new to this call, and if possible to the player.
    #[inline(never)]
    fn fresh_exit(&mut self, here: &Room) -> Result<Option<u8>, Stop> {
        let first = self.voice.random.below(DIRECTIONS as u32) as u8;
        let mut found = None;
        for way in (first..first + DIRECTIONS as u8).map(|way| way % DIRECTIONS as u8) {
            let to = here.exit(way);
            let is_better = found.is_none() || !self.me().has_seen(to);
            if to != 0
                && is_better
                && !self.walk.has_visited(to)
                && !self.game.maze.read_room(to)?.flags.contains(RoomFlags::TRAP)
            {
                found = Some(way);
            }
        }
        Ok(found)
    }

    /// The direction of the next step, if there is a way.
    #[inline(never)]
    fn next_step(&mut self, destination: Destination, here: &Room) -> Result<Option<u8>, Stop> {
        if matches!(destination, Destination::Anywhere)
            && let Some(way) = self.fresh_exit(here)?
        {
            self.walk.route.clear();
            return Ok(Some(way));
        }
        if self.walk.route.is_empty() || self.walk.route_from != self.me().person.room {
            cold(|| self.find_route(destination))?;
        }
        Ok(self.walk.route.pop())
    }

    /// Takes one step of the walk in hand, or ends it.
    #[inline(never)]
    pub(super) fn walk_on(&mut self) -> Result<Step, Stop> {
        let Some(destination) = self.walk.destination else { return Ok(Step::Stayed) };
        let number = self.me().person.room;
        let here = self.game.maze.read_room(number)?;
        self.walk.visit(number);
        if self.is_at(destination, number, &here) {
            self.walk.give_up();
            return Ok(if matches!(destination, Destination::Known(_)) { Step::AtFacility } else { Step::Stayed });
        }
        let Some(way) = self.next_step(destination, &here)? else {
            self.end_without_a_way(destination);
            return Ok(Step::Stayed);
        };
        self.walk.route_from = here.exit(way);
        self.walk.was_seen = self.me().has_seen(here.exit(way));
        self.walk.steps = self.walk.steps.saturating_add(1);
        if !self.voice.more()? || self.try_to(Action::Go(way), 0)? == Verdict::Refused {
            self.walk.halt();
            self.due_description = (self.walk.steps > 1).then_some(Detail::Whole);
            return Ok(Step::Stayed);
        }
        Ok(Step::Arrived)
    }

    fn end_without_a_way(&mut self, destination: Destination) {
        self.walk.give_up();
        match destination {
            Destination::Known(facility) => {
                let name = self.voice.facility_name(facility);
                speak!(self, "walk.not_found", &name[..]);
            }
            Destination::Anywhere => {
                self.walk.visited.fill(0);
                speak!(self, "walk.everywhere");
            }
            _ => speak!(self, "walk.no_way"),
        }
    }

    /// Whether anyone here is worth stopping for: a guest, or an employee who would make a fair match.
    #[inline(never)]
    fn is_worth_a_stop(&self, company: &Company, room: &Room) -> bool {
        let me = self.me();
        let mine = RosterCard::of(me);
        let may_challenge = |card| mine.may_challenge(card, self.game.config, self.game.world.epoch).is_ok();
        let is_match = |card: &RosterCard| !card.outclasses(&mine) && !me.is_in_danger();
        let is_safe = room.flags.contains(RoomFlags::SAFE);
        let is_wanted = |card| if is_employee(card) { !is_safe && may_challenge(card) && is_match(card) } else { true };
        !room.flags.contains(RoomFlags::DARK) && company.cards.iter().any(|(_, card)| is_wanted(card))
    }

    /// Decides whether the walk goes on through the caller's room, and halts it if not.
    #[inline(never)]
    pub(super) fn pace(&mut self, company: &Company, room: &Room) -> Pace {
        let number = self.me().person.room;
        let is_fresh = !self.walk.has_visited(number);
        self.walk.visit(number);
        let Some(destination) = self.walk.destination.filter(|_| self.walk.is_moving) else { return Pace::Stop };
        // The walk has not begun yet, or it ends here.
        if self.walk.steps == 0 || self.is_at(destination, number, room) {
            return Pace::Stop;
        }
        let is_discovery = !self.walk.was_seen && room.visible_facility().is_some();
        let has_wandered_enough = is_discovery || self.walk.steps >= LONGEST_WANDER;
        let is_key_news = |what| what == message!("key.found") || what == message!("key.near");
        let stops = number != self.walk.route_from
            || self.me().round.moves == 0 && !room.flags.contains(RoomFlags::FREE)
            || is_fresh && self.is_worth_a_stop(company, room)
            || is_fresh && self.game.outcome.events.iter().any(|event| is_key_news(event.what))
            || matches!(destination, Destination::Anywhere) && has_wandered_enough;
        if stops {
            self.walk.halt();
            return Pace::Stop;
        }
        if self.walk.was_seen { Pace::Hurry } else { Pace::Stroll }
    }
}

/// What came of a turn of walking.
pub enum Step {
    Stayed,
    /// In the next room, which has yet to be described.
    Arrived,
    /// At the facility that the caller wants to use.
    AtFacility,
}

fn is_employee(card: &RosterCard) -> bool {
    card.flags.contains(Flags::EMPLOYEE)
}
