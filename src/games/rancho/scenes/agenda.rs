//! What a call remembers between the steps of a story, so that an ordinary move can tell without the disk whether
//! anything is due.

use super::code::{Deed, Here, Spot};
use super::stage::MOST_PLACES;
use crate::games::rancho::cache::Cache;
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::maze::MOST_ROOMS;
use crate::games::rancho::rules::character::Character;
use crate::games::rancho::saved::records::World;
use zerocopy::FromZeros;

/// What can happen anywhere waits until the player has been in this many rooms since the last scene.
const ROOMS_BETWEEN: u8 = 5;

/// Some of the resort's rooms.
#[derive(FromZeros)]
pub struct Rooms {
    /// A bit for each, by its number.
    numbered: [u8; MOST_ROOMS as usize / 8 + 1],
    /// A bit for each facility.
    facilities: u16,
}

impl Rooms {
    #[inline(never)]
    pub fn add(&mut self, spot: Spot) {
        if let Some(facility) = spot.facility() {
            self.facilities |= 1 << facility as u8;
        }
        for room in spot.first.max(1)..spot.last.min(MOST_ROOMS) + 1 {
            self.numbered[usize::from(room / 8)] |= 1 << (room % 8);
        }
    }

    #[inline(never)]
    pub fn has(&self, here: Here) -> bool {
        here.facility.is_some_and(|facility| self.facilities & 1 << facility as u8 != 0)
            || self.numbered.get(usize::from(here.room / 8)).is_some_and(|bits| bits & 1 << (here.room % 8) != 0)
    }
}

/// The most errands that wait at once: a favour, and some episodes.
pub const MOST_ERRANDS: usize = 6;

/// When something that waits for a count of moves may happen.
#[derive(Clone, Copy, FromZeros)]
pub struct Due {
    pub is_planned: bool,
    /// How far into the day, as [`moves_today`] counts.
    pub from: u16,
}

impl Due {
    pub fn has_come(self, moves: u16) -> bool {
        self.is_planned && moves >= self.from
    }
}

/// A place that is always open, so that it can be named without a look at the story.
#[derive(Clone, Copy, FromZeros)]
#[repr(C, packed)]
pub struct Fixture {
    pub spot: Spot,
    /// The offset of its code in the book.
    pub code_at: u32,
}

/// What is to come, as of the story's last step.
#[derive(FromZeros)]
pub struct Plan {
    /// That of the book.
    pub edition: u32,
    pub is_in_scene: bool,
    pub errand_count: u8,
    /// Where the favour and the episodes wait.
    pub errands: [Spot; MOST_ERRANDS],
    /// What a favour waits for, and how many more it takes. If that is 0 it waits for no deed.
    pub deed: Deed,
    pub deeds_needed: u8,
    /// The next scene that can happen anywhere.
    pub scene: Due,
    /// The next scene that belongs to a place, and those places.
    pub local_scene: Due,
    pub scene_rooms: Rooms,
    /// The first few fixtures, and then zeros.
    pub fixtures: [Fixture; MOST_PLACES],
    /// The rooms from which any other place of an add-on's is reached.
    pub place_rooms: Rooms,
}

impl Plan {
    pub fn errands(&self) -> &[Spot] {
        self.errands.get(..self.errand_count.into()).unwrap_or_default()
    }
}

/// What the player has done that the story does not have yet. It is added at the next step, or when the call ends.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Tally {
    pub wins: u16,
    pub deeds: u8,
}

/// The game, the day and the round that a plan was made in.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    season: u16,
    day: u16,
    round: u16,
}

impl Moment {
    pub fn of(me: &Character, world: &World) -> Self {
        Self { season: world.season, day: world.calendar.days_run, round: me.person.total_rounds }
    }

    pub fn is_same_day(self, other: Self) -> bool {
        self.season == other.season && self.day == other.day
    }
}

pub struct Agenda {
    pub plan: Plan,
    /// What has been read of the book.
    pub cache: Cache,
    pub planned: Option<Moment>,
    pub tally: Tally,
    /// Where the player was last seen.
    pub here: Here,
    /// How many rooms they have come to in this call, and since the last scene.
    rooms: u16,
    rooms_since_scene: u8,
    /// Nothing is due here, or it has been tried.
    is_settled: bool,
}

/// The moves that the player has had today, where a round that is over counts in full.
#[inline(never)]
pub fn moves_today(me: &Character, config: &Config, world: &World) -> u16 {
    let whole = me.rounds_used(world.today()).max(1).saturating_mul(config.get(ConfigKey::Moves));
    whole.saturating_sub(me.round.moves)
}

impl Agenda {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            plan: Plan::new_zeroed(),
            cache: Cache::default(),
            planned: None,
            tally: Tally::default(),
            here: Here::default(),
            rooms: 0,
            rooms_since_scene: 0,
            is_settled: false,
        }
    }

    /// Notes where the player is.
    #[inline(never)]
    pub fn note_room(&mut self, here: Here) {
        if self.here.room != here.room && self.here.room != 0 {
            self.rooms = self.rooms.saturating_add(1);
            self.rooms_since_scene = self.rooms_since_scene.saturating_add(1);
            self.is_settled = false;
        }
        self.here = here;
    }

    #[inline(never)]
    pub fn note_deed(&mut self, deed: Deed) {
        if deed == Deed::Win {
            self.tally.wins = self.tally.wins.saturating_add(1);
        }
        if deed == self.plan.deed && self.tally.deeds < self.plan.deeds_needed {
            self.tally.deeds += 1;
            self.is_settled = false;
        }
    }

    /// Notes that a scene has been played. Another may wait in the same room.
    pub fn note_scene(&mut self) {
        self.rooms_since_scene = 0;
        self.is_settled = false;
    }

    /// Whether the last scene was long enough ago for one that the player has not come for.
    pub fn is_rested(&self) -> bool {
        self.rooms_since_scene >= ROOMS_BETWEEN
    }

    /// How far into the day it is. In a maze of free rooms, where no move is ever spent, rooms count instead.
    pub fn progress(&self, moves_today: u16) -> u16 {
        moves_today.max(self.rooms)
    }

    /// Whether something is due here. It says so only once, so that a plan that has gone stale cannot be tried for ever.
    #[inline(never)]
    pub fn take_due(&mut self, moves_today: u16) -> bool {
        if core::mem::replace(&mut self.is_settled, true) {
            return false;
        }
        let plan = &self.plan;
        let moves = self.progress(moves_today);
        let is_task_done = plan.deeds_needed != 0 && self.tally.deeds >= plan.deeds_needed;
        let has_errand = plan.errands().iter().any(|spot| self.suits(*spot));
        let has_scene =
            plan.scene.has_come(moves) || plan.local_scene.has_come(moves) && plan.scene_rooms.has(self.here);
        is_task_done || has_errand || has_scene && self.is_rested()
    }

    /// Whether an errand that waits at `spot` can happen now.
    #[inline(never)]
    pub fn suits(&self, spot: Spot) -> bool {
        if spot.is_anywhere() { self.is_rested() } else { spot.is_here(self.here) }
    }
}
