//! What is kept of a Breed player.

use super::best_dates::{BestDates, WeekTable};
use super::rules::Colony;
use super::rules::par::Par;
use super::scenario::{CHALLENGE, LAST_SCENARIO, Scenario, Week};
use doorjamb::prelude::monthly::{MonthlyFile, MonthlyGame, MonthlyPlayer, NothingShared};
use doorjamb::prelude::{Day, OldRecord, Random, Sink, StoreFile, Table, record, say};
use zerocopy::IntoBytes;

pub static PLAYERS: MonthlyFile<Governor> =
    StoreFile::new(b"BREED.DAT").tables(&[Table::of::<BestDates>(), Table::of::<WeekTable>()]);

/// How many scenarios a player's record keeps their own best date for.
const REMEMBERED_WINS: usize = 32;

/// What a win earned.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Prize {
    Points(i32),
    /// It beat an earlier win, and earned the difference.
    MorePoints(i32),
    /// Nothing, since it did not.
    AlreadyPaid,
}

/// What a player has had for a scenario this month, or for a week's challenge.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Paid {
    Nothing,
    Points(i32),
    /// An amount that the record no longer has, so that no more can be earned.
    InFull,
}

impl Paid {
    #[inline(never)]
    pub fn to(player: &MonthlyPlayer<Governor>, scenario: u16, week: Week) -> Self {
        let governor = &player.data.game;
        let points = if scenario == CHALLENGE {
            if governor.paid_week != week {
                return Self::Nothing;
            }
            governor.challenge_points
        } else {
            if !governor.paid.contains(player.season, scenario) {
                return Self::Nothing;
            }
            governor.win_of(scenario).map_or(0, |win| win.points)
        };
        if points == 0 { Self::InFull } else { Self::Points(points.into()) }
    }
}

record! {
    /// A scenario that a player has won. An unused one has scenario 0.
    struct Win {
        scenario: u16,
        /// The earliest date of winning it.
        date: i32,
        /// The last season in which it was won.
        season: u16,
        /// What it has earned in that season, or 0 if that is not known. New in version 2.
        points: u16,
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
    fn contains(&self, season: u16, scenario: u16) -> bool {
        let byte = self.bits.get(usize::from(scenario / 8));
        self.season == season && byte.is_some_and(|byte| byte & 1 << (scenario % 8) != 0)
    }

    /// Adds a scenario. Those of any other season are forgotten.
    #[inline(never)]
    fn insert(&mut self, season: u16, scenario: u16) {
        if self.season != season {
            *self = Self { season, ..Self::zeros() };
        }
        if let Some(byte) = self.bits.get_mut(usize::from(scenario / 8)) {
            *byte |= 1 << (scenario % 8);
        }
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
        /// This and the rest are new in version 2.
        paid: PaidScenarios,
        /// The date and the week in which the colony was founded, and its par.
        first_date: i32,
        first_week: Week,
        par: u16,
        /// The last week whose challenge they won, and what that has earned.
        paid_week: Week,
        challenge_points: u16,
    }
}

impl MonthlyGame for Governor {
    type Shared = NothingShared;
}

impl Governor {
    /// Version 1 knew what had been paid by the seasons of its wins. Only that of the latest win can still be running.
    fn from_version_1(old: &mut OldRecord) -> Option<Self> {
        let mut governor = Self::zeros();
        let colony: [u8; Colony::FIRST_RELEASE_SIZE] = old.take()?;
        colony.write_to_prefix(governor.colony.as_mut_bytes()).ok()?;
        governor.scenario = old.take()?;
        governor.played_on = old.take()?;
        governor.turns = old.take()?;
        for win in &mut governor.wins {
            *win = Win { scenario: old.take()?, date: old.take()?, season: old.take()?, points: 0 };
        }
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

    /// The week of the colony in hand, if it is a weekly challenge.
    pub fn challenge_week(&self) -> Option<Week> {
        (self.scenario == CHALLENGE).then_some(self.first_week)
    }

    /// Says which scenario the colony is of.
    #[inline(never)]
    pub fn write_scenario(&self, out: &mut dyn Sink) {
        if self.scenario == CHALLENGE {
            say!(out, "the weekly challenge")
        } else {
            say!(out, "scenario {}", self.scenario)
        }
    }

    pub fn par(&self) -> Par {
        Par(self.par)
    }

    /// How many turns the colony has had. It is known only if the colony has a par.
    pub fn turns_taken(&self) -> i32 {
        self.colony.date.saturating_sub(self.first_date)
    }

    #[inline(never)]
    fn win_of(&self, scenario: u16) -> Option<&Win> {
        self.wins.iter().find(|win| win.scenario == scenario)
    }

    /// The earliest date at which they have won a scenario.
    pub fn best_date(&self, scenario: u16) -> Option<i32> {
        self.win_of(scenario).map(|win| win.date)
    }

    /// Puts the colony in hand first among the wins.
    fn remember_win(&mut self, season: u16, points: u16) {
        let scenario = self.scenario;
        let date = self.best_date(scenario).unwrap_or(i32::MAX).min(self.colony.date);
        let place = self.wins.iter().position(|win| win.scenario == scenario);
        self.wins.copy_within(..place.unwrap_or(REMEMBERED_WINS - 1), 1);
        self.wins[0] = Win { scenario, date, season, points };
        self.paid.insert(season, scenario);
    }
}

/// Starts a colony in `week`, in place of any that they had.
pub fn found_colony(player: &mut MonthlyPlayer<Governor>, scenario: &Scenario, week: Week) {
    let random = Random::new(player.data.random.below(u32::MAX).into());
    let governor = &mut player.data.game;
    scenario.found(&mut governor.colony, random);
    governor.scenario = scenario.number;
    governor.first_date = scenario.start.date;
    governor.first_week = week;
    governor.par = scenario.par().0;
}

/// Counts the colony as won, and says what this earned.
#[inline(never)]
pub fn count_win(player: &mut MonthlyPlayer<Governor>) -> Prize {
    let season = player.season;
    let paid = Paid::to(player, player.data.game.scenario, player.data.game.first_week);
    let governor = &mut player.data.game;
    let worth = governor.par().points(governor.colony.hardness(), governor.turns_taken());
    let (prize, paid_in_all) = match paid {
        Paid::Nothing => (Prize::Points(worth), worth),
        Paid::Points(before) if worth > before => (Prize::MorePoints(worth - before), worth),
        Paid::Points(before) => (Prize::AlreadyPaid, before),
        Paid::InFull => (Prize::AlreadyPaid, 0),
    };
    if let Some(week) = governor.challenge_week() {
        governor.paid_week = week;
        governor.challenge_points = paid_in_all as u16;
    } else {
        governor.remember_win(season, paid_in_all as u16);
    }
    let points = match prize {
        Prize::Points(points) | Prize::MorePoints(points) => points,
        Prize::AlreadyPaid => 0,
    };
    player.score = player.score.saturating_add(points.into());
    player.data.end_game(points.into(), player.score);
    prize
}
