//! What is kept of a Breed player, and of each scenario's best dates.

use super::rules::Colony;
use super::scenario::Scenario;
use doorjamb::prelude::monthly::{MonthlyFile, MonthlyStore, NothingShared};
use doorjamb::prelude::monthly::{MonthlyGame, MonthlyPlayer};
use doorjamb::prelude::{Change, Row, Scan, StoreFile, Table};
use doorjamb::prelude::{Day, Name, PlayerCommand, Random, Record, Stop};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub static PLAYERS: MonthlyFile<Governor> = StoreFile::new(b"BREED.DAT").tables(&[Table::of::<Honours>()]);
/// A scenario's first win of the month earns this, times one more than its hardness.
const POINTS: i32 = 500;

/// How many scenarios a player's record remembers winning, and so how many can earn points in a month.
pub const WINS: usize = 32;

/// What a win earned.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Prize {
    Points(i32),
    /// Nothing: this scenario has been won this month.
    AlreadyPaid,
    /// Nothing: [`WINS`] scenarios have earned points this month.
    MonthFull,
}

/// A scenario that a player has won.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Win {
    scenario: u16,
    /// The earliest date of winning it, and the last season in which it was won.
    date: i32,
    season: u16,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Governor {
    /// The colony in hand, or else the last one, and the scenario that it is of.
    pub colony: Colony,
    pub scenario: u16,
    /// The day of the last turn, and the turns used on it.
    played_on: Day,
    turns: u16,
    /// The latest first. The oldest gives way when there is no room.
    wins: [Win; WINS],
}

impl Record for Governor {
    const KIND: [u8; 8] = *b"BREED   ";
    const VERSION: u16 = 1;
}

impl MonthlyGame for Governor {
    type Shared = NothingShared;
}

impl Governor {
    pub fn turns_used(&self, today: Day) -> u16 {
        if today == { self.played_on } { self.turns } else { 0 }
    }

    pub fn use_turn(&mut self, today: Day) {
        (self.turns, self.played_on) = (self.turns_used(today).saturating_add(1), today);
    }

    /// The earliest date at which they have won a scenario.
    #[inline(never)]
    pub fn best(&self, scenario: u16) -> Option<i32> {
        self.wins.iter().find(|win| win.scenario == scenario).map(|win| win.date)
    }

    /// What winning the colony in hand earns in `season`.
    fn prize(&self, season: u16) -> Prize {
        let is_this_months = |win: &Win| win.scenario != 0 && win.season == season;
        if self.wins.iter().any(|win| is_this_months(win) && win.scenario == self.scenario) {
            Prize::AlreadyPaid
        } else if self.wins.iter().all(is_this_months) {
            // A win of this month may have given way, and it may have been of this scenario.
            Prize::MonthFull
        } else {
            Prize::Points(POINTS * (1 + i32::from(self.colony.hardness)))
        }
    }

    /// Puts the colony in hand first among the wins.
    fn remember_win(&mut self, season: u16) {
        let scenario = self.scenario;
        let date = self.best(scenario).unwrap_or(i32::MAX).min(self.colony.date);
        let place = self.wins.iter().position(|win| win.scenario == scenario);
        self.wins.copy_within(..place.unwrap_or(WINS - 1), 1);
        self.wins[0] = Win { scenario, date, season };
    }
}

/// Starts a colony, in place of any that they had.
pub fn found(player: &mut MonthlyPlayer<Governor>, scenario: &Scenario) {
    let random = Random::new(player.data.random.below(u32::MAX).into());
    player.data.game.colony.found(&scenario.start, &scenario.goals, random);
    player.data.game.scenario = scenario.number;
}

/// Counts the colony as won, and says what this earned.
#[inline(never)]
pub fn count_win(player: &mut MonthlyPlayer<Governor>) -> Prize {
    let season = player.season;
    let governor = &mut player.data.game;
    let prize = governor.prize(season);
    governor.remember_win(season);
    let points = if let Prize::Points(points) = prize { points.into() } else { 0 };
    player.score += points;
    player.data.end_game(points, player.score);
    prize
}

/// A scenario's best dates, the earliest first, with one place for each player.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Honours {
    pub scenario: u16,
    pub places: [Place; 3],
}

/// An empty one has no name.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Place {
    pub name: Name,
    pub date: i32,
}

impl Record for Honours {
    const KIND: [u8; 8] = *b"BREEDTOP";
    const VERSION: u16 = 1;
}

impl Honours {
    fn strike(&mut self, name: &Name) {
        if let Some(place) = self.places.iter().position(|place| place.name == *name) {
            self.places.copy_within(place + 1.., place);
            self.places[2] = Place::new_zeroed();
        }
    }

    /// Gives `name` a place if the date earns one. Of equal dates the first to reach it leads.
    fn enter(&mut self, name: &Name, date: i32) {
        if self.places.iter().any(|place| place.name == *name && place.date <= date) {
            return;
        }
        self.strike(name);
        if let Some(place) = self.places.iter().position(|place| place.name.is_empty() || date < place.date) {
            self.places.copy_within(place..2, place + 1);
            self.places[place % 3] = Place { name: *name, date };
        }
    }
}

impl Row for Honours {
    const FILE: &[u8] = b"BREED.TOP";

    fn key(&self) -> u32 {
        self.scenario.into()
    }
}

/// A scenario's best dates.
#[inline(never)]
pub fn honours(store: &mut MonthlyStore<Governor>, scenario: u16) -> Result<Honours, Stop> {
    Ok(store.row(scenario.into())?.unwrap_or(Honours { scenario, ..Honours::new_zeroed() }))
}

/// Enters a win, and gives the scenario's best dates. Doing so twice is the same as once.
#[inline(never)]
pub fn enter_win(store: &mut MonthlyStore<Governor>, scenario: u16, name: &Name, date: i32) -> Result<Honours, Stop> {
    let before = honours(store, scenario)?;
    let mut after = before;
    after.enter(name, date);
    if after.as_bytes() != before.as_bytes() {
        store.commit([Change::put(&after)])?;
    }
    Ok(after)
}

/// Has the best dates follow a player's new name, or their deletion.
#[inline(never)]
pub fn follow(store: &mut MonthlyStore<Governor>, command: &PlayerCommand) -> Result<(), Stop> {
    let mut scan = Scan::default();
    while let Some(before) = store.next_row::<Honours>(&mut scan)? {
        let mut after = before;
        match command {
            PlayerCommand::Rename(from, to) => {
                after.places.iter_mut().filter(|place| place.name == *from).for_each(|place| place.name = *to)
            }
            PlayerCommand::Delete(name) => after.strike(name),
            _ => return Ok(()),
        }
        if after.as_bytes() != before.as_bytes() {
            store.commit([Change::put(&after)])?;
        }
    }
    Ok(())
}
