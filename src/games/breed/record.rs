//! What is kept of a Breed player.

use super::best_dates::BestDates;
use super::rules::Colony;
use super::scenario::{LAST_SCENARIO, Scenario};
use doorjamb::prelude::monthly::{MonthlyFile, MonthlyGame, MonthlyPlayer, NothingShared};
use doorjamb::prelude::{Day, OldRecord, Random, StoreFile, Table, record};

pub static PLAYERS: MonthlyFile<Governor> = StoreFile::new(b"BREED.DAT").tables(&[Table::of::<BestDates>()]);

/// A scenario's first win of the month earns this on easy, and as much again for each level of hardness.
const POINTS_PER_LEVEL: i32 = 500;
/// How many scenarios a player's record keeps their own best date for.
const REMEMBERED_WINS: usize = 32;

/// What a win earned.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Prize {
    Points(i32),
    /// Nothing, since this scenario has been won this month.
    AlreadyPaid,
}

record! {
    /// A scenario that a player has won. An unused one has scenario 0.
    struct Win {
        scenario: u16,
        /// The earliest date of winning it.
        date: i32,
        /// The last season in which it was won.
        season: u16,
    }
}

record! {
    /// The scenarios that have earned a player points in one season.
    struct PaidScenarios {
        season: u16,
        /// A bit for each number, from 0.
        bits: [u8; (LAST_SCENARIO as usize + 1).div_ceil(8)],
    }
}

impl PaidScenarios {
    /// Adds a scenario, and says whether it is new to `season`. Those of any other season are forgotten.
    #[inline(never)]
    fn insert(&mut self, season: u16, scenario: u16) -> bool {
        if self.season != season {
            *self = Self { season, ..Self::zeros() };
        }
        let Some(byte) = self.bits.get_mut(usize::from(scenario / 8)) else { return false };
        let bit = 1 << (scenario % 8);
        let is_new = *byte & bit == 0;
        *byte |= bit;
        is_new
    }
}

record! {
    #[record(b"BREED   ", 2, upgrade = Governor::from_version_1)]
    pub struct Governor {
        /// The colony in hand, or else the last one, and the scenario that it is of.
        pub colony: Colony,
        pub scenario: u16,
        /// The day of the last turn, and the turns used on it.
        played_on: Day,
        turns: u16,
        /// The latest first. The oldest gives way when there is no room.
        wins: [Win; REMEMBERED_WINS],
        /// New in version 2.
        paid: PaidScenarios,
    }
}

impl MonthlyGame for Governor {
    type Shared = NothingShared;
}

impl Governor {
    /// Version 1 knew what had been paid by the seasons of its wins. Only that of the latest win can still be running.
    fn from_version_1(old: &mut OldRecord) -> Option<Self> {
        let mut governor: Self = old.extend()?;
        let season = governor.wins[0].season;
        for win in &governor.wins {
            if win.scenario != 0 && win.season == season {
                governor.paid.insert(season, win.scenario);
            }
        }
        Some(governor)
    }

    pub fn turns_used(&self, today: Day) -> u16 {
        if today == { self.played_on } { self.turns } else { 0 }
    }

    pub fn use_turn(&mut self, today: Day) {
        self.turns = self.turns_used(today).saturating_add(1);
        self.played_on = today;
    }

    /// The earliest date at which they have won a scenario.
    #[inline(never)]
    pub fn best_date(&self, scenario: u16) -> Option<i32> {
        self.wins.iter().find(|win| win.scenario == scenario).map(|win| win.date)
    }

    /// Puts the colony in hand first among the wins.
    fn remember_win(&mut self, season: u16) {
        let scenario = self.scenario;
        let date = self.best_date(scenario).unwrap_or(i32::MAX).min(self.colony.date);
        let place = self.wins.iter().position(|win| win.scenario == scenario);
        self.wins.copy_within(..place.unwrap_or(REMEMBERED_WINS - 1), 1);
        self.wins[0] = Win { scenario, date, season };
    }
}

/// Starts a colony, in place of any that they had.
pub fn found_colony(player: &mut MonthlyPlayer<Governor>, scenario: &Scenario) {
    let random = Random::new(player.data.random.below(u32::MAX).into());
    player.data.game.colony.found(&scenario.start, &scenario.goals, random);
    player.data.game.scenario = scenario.number;
}

/// Counts the colony as won, and says what this earned.
#[inline(never)]
pub fn count_win(player: &mut MonthlyPlayer<Governor>) -> Prize {
    let season = player.season;
    let governor = &mut player.data.game;
    governor.remember_win(season);
    let is_first = governor.paid.insert(season, governor.scenario);
    let points = if is_first { POINTS_PER_LEVEL * (1 + governor.colony.hardness().level()) } else { 0 };
    player.score = player.score.saturating_add(points.into());
    player.data.end_game(points.into(), player.score);
    if is_first { Prize::Points(points) } else { Prize::AlreadyPaid }
}
