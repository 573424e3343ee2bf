//! How many turns a scenario should take, and what a win earns for its speed.

use super::goals::{Bounds, Goals, Outcome, Rule, Variable};
use super::{Hardness, STARTING_FOOD, STARTING_ORE, STARTING_PEOPLE, STARTING_RATING, Start};

/// A win in par earns this on easy, and as much again for each level of hardness.
const POINTS_PER_LEVEL: i32 = 500;
const LONGEST_PAR: i32 = 999;
/// Par is never more than this much of the turns that a deadline allows.
const PERCENT_OF_DEADLINE: i32 = 85;

// What a turn is reckoned to bring. Par is the turns of settling in, and those of every goal.
const TURNS_TO_SETTLE_IN: i32 = 10;
const TURNS_TO_SETTLE_IN_PER_HARDNESS: i32 = 5;
const PEOPLE_PER_TURN: i32 = 25;
const CREDITS_PER_TURN: i32 = 150;
const FOOD_PER_TURN: i32 = 120;
const ORE_PER_TURN: i32 = 40;
const ENERGY_PER_TURN: i32 = 50;
const RATING_PER_TURN: i32 = 4;
const TURNS_PER_PLANET: i32 = 7;
const TURNS_TO_DRIVE_OUT_A_RACE: i32 = 40;

/// The turns that a good governor takes. It follows from a scenario's start and its goals, so every file has one.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Par(pub u16);

/// The turns that a rule for winning adds.
#[inline(never)]
fn turns_for(rule: Rule, start: &Start) -> i32 {
    let least = rule.narrow(Bounds::ANY).least.max(0);
    let turns = match rule.variable {
        Variable::People => (least - STARTING_PEOPLE) / PEOPLE_PER_TURN,
        Variable::Credits => (least - start.credits / 2) / CREDITS_PER_TURN,
        Variable::Food => (least - STARTING_FOOD) / FOOD_PER_TURN,
        Variable::Ore => (least - STARTING_ORE) / ORE_PER_TURN,
        Variable::SpareEnergy => least / ENERGY_PER_TURN,
        Variable::Rating => (least - STARTING_RATING) / RATING_PER_TURN,
        Variable::PlanetsOf(race) if race != start.race && !rule.admits(1) && least == 0 => TURNS_TO_DRIVE_OUT_A_RACE,
        Variable::PlanetsOf(_) | Variable::OwnPlanets => (least - 1).saturating_mul(TURNS_PER_PLANET),
        Variable::CountOf(unit) => least.saturating_mul(unit.facts().credits.into()) / (2 * CREDITS_PER_TURN),
        Variable::Traffic | Variable::Date => 0,
    };
    turns.clamp(0, LONGEST_PAR)
}

impl Par {
    #[inline(never)]
    pub fn of(start: &Start, goals: &Goals) -> Self {
        // The turns until a rule about the date first holds, if it is one that waits for a date.
        let wait = |rule: Rule| {
            let first_date = rule.narrow(Bounds::ANY).least;
            let waits = rule.variable == Variable::Date && first_date > start.date;
            waits.then(|| (first_date - start.date).min(2 * LONGEST_PAR))
        };
        let mut turns = TURNS_TO_SETTLE_IN + TURNS_TO_SETTLE_IN_PER_HARDNESS * start.hardness.level();
        for rule in goals.rules(Outcome::Win) {
            turns += turns_for(rule, start);
        }
        for allowed in goals.rules(Outcome::Loss).filter_map(wait) {
            turns = turns.min(allowed * PERCENT_OF_DEADLINE / 100);
        }
        for needed in goals.rules(Outcome::Win).filter_map(wait) {
            turns = turns.max(needed);
        }
        Self(turns.clamp(1, LONGEST_PAR) as u16)
    }

    /// What a win in so many turns earns. Each turn under par adds the same amount, and each over it takes as much
    /// away, down to half. A colony of the first release has a par of 0, and earns the same however long it takes.
    #[inline(never)]
    pub fn points(self, hardness: Hardness, turns: i32) -> i32 {
        let in_par = POINTS_PER_LEVEL * (1 + hardness.level());
        let par = i32::from(self.0);
        if par == 0 {
            return in_par;
        }
        (in_par * (2 * par - turns.clamp(0, 2 * par)) / par).max(in_par / 2)
    }

    pub fn points_in_par(self, hardness: Hardness) -> i32 {
        self.points(hardness, self.0.into())
    }

    /// What each turn is worth, rounded down.
    pub fn points_per_turn(self, hardness: Hardness) -> i32 {
        self.points_in_par(hardness) / i32::from(self.0).max(1)
    }
}
