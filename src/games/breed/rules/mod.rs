//! A colony, and all that changes it. It knows no screen, file or clock. `docs/breed.md` has the rules in words.

mod aliens;
mod economy;
pub mod goals;
pub mod ledger;
mod orders;
pub mod planets;
mod rivals;
pub mod units;
mod voyages;

pub use economy::Census;
pub use orders::{Order, Refusal};
pub use rivals::{FRIENDSHIP, TREATY, WAR};
pub use voyages::{SETTLERS, Voyage};

use doorjamb::prelude::Random;
use goals::{Goals, Verdict};
use ledger::Ledger;
use planets::{CENTRE, PLANETS, SQUARES, WIDTH};
use units::*;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// Stands for no race.
pub const NOBODY: u8 = 4;
/// No stock goes past this, either way.
pub const MOST: i32 = 999_999_999;

/// A scenario's five starting values. Planet and race count from 0.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct Start {
    pub planet: u8,
    pub hardness: u8,
    pub race: u8,
    pub date: i32,
    pub credits: i32,
}

/// A race that the computer runs.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Rival {
    pub home: u8,
    /// What it has to settle and fight with.
    pub strength: u16,
    /// What it thinks of each race, from -100 to 100.
    pub regard: [i8; 4],
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Colony {
    pub goals: Goals,
    /// A `Verdict`.
    verdict: u8,
    pub home: u8,
    pub hardness: u8,
    pub race: u8,
    /// Hundredths of a year since 2040.00. A turn is one.
    pub date: i32,
    pub credits: i32,
    pub people: i32,
    pub food: i32,
    pub ore: i32,
    pub rating: i32,
    /// The unit on each square, or 0.
    pub map: [u8; SQUARES],
    /// How many of each unit from the yard are at home, by its number.
    pub yard: [u8; 25],
    /// Not zero while shuttles sell ore.
    pub exporting: u8,
    /// Turns until the next raid.
    pub calm: u8,
    pub owners: [u8; PLANETS],
    /// A bit for each planet.
    pub surveyed: u16,
    /// By race. The player's own place is not used.
    pub rivals: [Rival; 4],
    pub voyages: [Voyage; 8],
    pub ledger: Ledger,
    random: Random,
}

impl Colony {
    /// Makes this a new colony: a street with a house, a farm and a power station.
    #[inline(never)]
    pub fn found(&mut self, start: &Start, goals: &Goals, random: Random) {
        self.zero();
        (self.goals, self.random, self.verdict) = (*goals, random, Verdict::Open as u8);
        (self.home, self.hardness, self.race) = (start.planet % PLANETS as u8, start.hardness.min(3), start.race % 4);
        (self.date, self.credits, self.people, self.food, self.ore, self.rating) =
            (start.date, start.credits, 80, 200, 60, 50);
        self.map[CENTRE - 1..CENTRE + 3].fill(ROAD);
        (self.map[CENTRE - WIDTH - 1], self.map[CENTRE - WIDTH], self.map[CENTRE + WIDTH - 1]) = (HOUSE, FARM, POWER);
        (self.owners, self.surveyed, self.exporting) = ([NOBODY; _], 1 << self.home, 1);
        self.owners[usize::from(self.home) % PLANETS] = self.race;
        self.place_rivals();
        self.calm = self.lull().saturating_add(6);
    }

    /// How the game stands. An all-zero colony has none.
    pub fn verdict(&self) -> Verdict {
        [Verdict::Open, Verdict::Won, Verdict::Lost]
            .into_iter()
            .find(|&verdict| verdict as u8 == self.verdict)
            .unwrap_or(Verdict::None)
    }

    /// A number from 0 up to, and not including, `limit`.
    #[inline(never)]
    fn roll(&mut self, limit: i32) -> i32 {
        self.random.below(limit.max(1) as u32) as i32
    }

    /// How many of a unit there are: on the map, or at home and on a voyage.
    #[inline(never)]
    pub fn count(&self, unit: u8) -> i32 {
        let away: i32 =
            self.voyages.iter().filter(|voyage| voyage.unit == unit).map(|voyage| i32::from(voyage.ships)).sum();
        self.map.iter().filter(|&&square| square == unit).count() as i32 + self.at_home(unit) + away
    }

    #[inline(never)]
    pub fn at_home(&self, unit: u8) -> i32 {
        self.yard.get(usize::from(unit)).map_or(0, |&count| count.into())
    }

    #[inline(never)]
    fn add(&mut self, unit: u8, more: i32) {
        if let Some(count) = self.yard.get_mut(usize::from(unit)) {
            *count = (i32::from(*count) + more).clamp(0, 255) as u8;
        }
    }

    #[inline(never)]
    pub fn planets_of(&self, race: u8) -> i32 {
        self.owners.iter().filter(|&&owner| owner == race).count() as i32
    }

    #[inline(never)]
    pub fn owner(&self, planet: u8) -> u8 {
        self.owners[usize::from(planet) % PLANETS]
    }

    fn set_owner(&mut self, planet: u8, race: u8) {
        self.owners[usize::from(planet) % PLANETS] = race;
    }

    /// `amount`, and `percent` more if the player's race is `race`.
    #[inline(never)]
    fn gifted(&self, race: u8, amount: i32, percent: i32) -> i32 {
        if self.race == race { amount + amount * percent / 100 } else { amount }
    }

    /// Plays a turn, and judges the goals.
    #[inline(never)]
    fn end_turn(&mut self) {
        self.ledger.zero();
        self.date = (self.date + 1).min(MOST);
        self.sail();
        self.fight_aliens();
        self.keep_house();
        self.move_rivals();
        let is_ruined = self.people <= 0 || self.owner(self.home) != self.race;
        self.verdict = if is_ruined { Verdict::Lost } else { self.goals.judge(self) } as u8;
    }
}

/// The squares beside `square`.
pub fn neighbours(square: usize) -> impl Iterator<Item = usize> {
    let (left, right) = (
        if square.is_multiple_of(WIDTH) { SQUARES } else { square - 1 },
        if square % WIDTH == WIDTH - 1 { SQUARES } else { square + 1 },
    );
    [square.wrapping_sub(WIDTH), square + WIDTH, left, right].into_iter().filter(|&other| other < SQUARES)
}
