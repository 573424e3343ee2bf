//! The weekly challenge: a scenario that follows from a seed alone. It reads no file and no clock.

use super::{LAST_SCENARIO, Scenario};
use crate::games::breed::rules::goals::{Operator, Outcome, SpelledRule};
use crate::games::breed::rules::planets::{PLANETS, Planet};
use crate::games::breed::rules::races::{RACES, Race};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Hardness, Start};
use doorjamb::prelude::{Day, Far, Random, far, record, say};

/// The number that a challenge goes by. No file can have it.
pub const CHALLENGE: u16 = LAST_SCENARIO + 1;

/// Three days of the usual turns.
pub const TURNS_ALLOWED: i32 = 90;
const LEAST_CREDITS: i32 = 3000;
const CREDITS_STEP: i32 = 500;
const CREDITS_STEPS: u32 = 4;

/// A goal of having more than `least` of something, and up to `steps - 1` steps beyond.
#[derive(Clone, Copy)]
struct Aim {
    letter: u8,
    index: u8,
    least: i16,
    step: i16,
    steps: u8,
}

impl Aim {
    const fn figure(letter: u8, least: i16, step: i16, steps: u8) -> Self {
        Self { letter, index: 0, least, step, steps }
    }

    const fn unit(unit: Unit, least: i16, steps: u8) -> Self {
        Self { letter: b'U', index: unit.number(), least, step: 1, steps }
    }
}

/// A challenge has one goal from each row: for the town, for its stores, and for space.
const AIMS_IN_A_ROW: usize = 4;
const ROWS: usize = 3;
const AIMS: Far<[Aim; ROWS * AIMS_IN_A_ROW]> = far!(
    [Aim; ROWS * AIMS_IN_A_ROW] = [
        Aim::figure(b'I', 400, 50, 4),
        Aim::figure(b'I', 600, 50, 4),
        Aim::figure(b'R', 69, 5, 3),
        Aim::unit(Unit::Commerce, 2, 2),
        //
        Aim::figure(b'F', 1200, 200, 4),
        Aim::figure(b'O', 500, 100, 4),
        Aim::figure(b'$', 3000, 1000, 4),
        Aim::figure(b'E', 100, 50, 3),
        //
        Aim::figure(b'P', 1, 1, 2),
        Aim::unit(Unit::Cruiser, 1, 3),
        Aim::unit(Unit::Station, 0, 1),
        Aim::unit(Unit::Drone, 5, 5),
    ]
);

record! {
    /// Counts from the Monday before 1 January 1970.
    #[derive(PartialEq, Debug)]
    pub struct Week {
        number: u16,
    }
}

impl Week {
    /// 1 January 1970 was a Thursday.
    const DAYS_BEFORE_DAY_0: u32 = 3;

    pub fn of(day: Day) -> Self {
        Self { number: ((u32::from(day.0) + Self::DAYS_BEFORE_DAY_0) / 7) as u16 }
    }

    /// The days that are left of the week that `today` is in, today among them.
    pub fn days_left(today: Day) -> u8 {
        7 - ((u32::from(today.0) + Self::DAYS_BEFORE_DAY_0) % 7) as u8
    }

    pub fn monday(self) -> Day {
        Day(self.number.wrapping_mul(7).wrapping_sub(Self::DAYS_BEFORE_DAY_0 as u16))
    }

    pub fn follows(self, other: Self) -> bool {
        self.number == other.number.wrapping_add(1)
    }

    /// The week's seed on a board that has this secret.
    pub fn seed(self, secret: u32) -> u32 {
        Random::new(u64::from(secret) << 16 | u64::from(self.number)).below(u32::MAX)
    }
}

/// What makes a challenge the same game for everyone, besides its start and its goals.
#[derive(Clone, Copy)]
pub struct FixedLuck {
    pub land_number: u16,
    pub random: Random,
}

/// The number of the map of `seed`, which tells its challenge from others.
#[inline(never)]
pub fn challenge_land(seed: u32) -> u16 {
    let scenario = &mut Scenario::default();
    scenario.make_challenge(seed);
    scenario.fixed_luck.map_or(0, |luck| luck.land_number)
}

impl Scenario {
    /// Makes this the challenge of `seed`.
    #[inline(never)]
    pub fn make_challenge(&mut self, seed: u32) {
        let mut random = Random::new(seed.into());
        *self = Self::default();
        self.number = CHALLENGE;
        say!(&mut self.title, "The weekly challenge");
        self.start = Start {
            planet: Planet::from_index(random.below(PLANETS as u32) as u8),
            hardness: Hardness::Fair,
            race: Race::from_index(random.below(RACES as u32) as u8),
            date: 0,
            credits: LEAST_CREDITS + CREDITS_STEP * random.below(CREDITS_STEPS) as i32,
        };
        let over = Operator::Over.sign();
        for row in 0..ROWS {
            let Some(aim) = AIMS.get(row * AIMS_IN_A_ROW + random.below(AIMS_IN_A_ROW as u32) as usize) else {
                continue;
            };
            let number = i32::from(aim.least) + i32::from(aim.step) * random.below(aim.steps.into()) as i32;
            self.goals.set(Outcome::Win, row, SpelledRule { letter: aim.letter, index: aim.index, sign: over, number });
        }
        self.goals.set(Outcome::Loss, 0, SpelledRule { letter: b'D', index: 0, sign: over, number: TURNS_ALLOWED - 1 });
        // The numbers below these would give one of the planets' usual maps.
        let land_number = PLANETS as u16 + random.below(u32::from(u16::MAX) - PLANETS as u32) as u16;
        self.fixed_luck = Some(FixedLuck { land_number, random });
    }
}
