//! The earliest wins: each scenario's, which are the table in BREED.TOP, and the weekly challenge's, in BREED.WK.

use super::record::Governor;
use super::rules::goals::write_date;
use super::scenario::Week;
use doorjamb::prelude::monthly::{self, MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Change, Name, OldRecord, PlayerCommand, PlayerFound, Row, Scan, Sink, Stop, record, say};
use heapless::Vec;

const PLACES: usize = 3;
pub const PLACES_IN_A_WEEK: usize = 8;
/// A transaction makes up to 32 changes, and a player and the world are among them.
const ROWS_IN_A_TRANSACTION: usize = 24;

record! {
    /// An empty place has no name. In a list of them the earliest is first, and no player has two.
    pub struct Place {
        pub name: Name,
        pub date: i32,
    }
}

/// The places of a list that are taken.
fn taken(places: &[Place]) -> &[Place] {
    &places[..places.iter().take_while(|place| !place.name.is_empty()).count()]
}

#[inline(never)]
fn remove(places: &mut [Place], name: &Name) -> bool {
    let Some(place) = places.iter().position(|place| place.name == *name) else { return false };
    places.copy_within(place + 1.., place);
    places[places.len() - 1] = Place::zeros();
    true
}

/// Gives `winner` a place if their date earns one, and says whether it did. Of equal dates the first to reach it leads.
#[inline(never)]
fn enter(places: &mut [Place], winner: &MonthlyPlayer<Governor>) -> bool {
    let name = winner.name;
    let date = winner.data.game.colony.date;
    if places.iter().any(|place| place.name == name && place.date <= date) {
        return false;
    }
    remove(places, &name);
    let Some(place) = places.iter().position(|place| place.name.is_empty() || date < place.date) else { return false };
    places.copy_within(place..places.len() - 1, place + 1);
    places[place] = Place { name, date };
    true
}

/// Follows a player who is renamed or deleted, and says whether they had a place.
#[inline(never)]
fn follow(places: &mut [Place], command: &PlayerCommand) -> bool {
    match command {
        PlayerCommand::Rename(old_name, new_name) => {
            let Some(place) = places.iter_mut().find(|place| place.name == *old_name) else { return false };
            place.name = *new_name;
            true
        }
        PlayerCommand::Delete(name) => remove(places, name),
        _ => false,
    }
}

/// How long a list of best dates is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Period {
    ThisMonth,
    AllTime,
}

record! {
    #[record(b"BREEDTOP", 2, upgrade = OldRecord::extend)]
    /// A scenario's best dates.
    pub struct BestDates {
        pub scenario: u16,
        of_all_time: [Place; PLACES],
        /// New in version 2, as is the season that they are of.
        of_the_month: [Place; PLACES],
        season: u16,
    }
}

impl Row for BestDates {
    const FILE: &[u8] = b"BREED.TOP";

    fn key(&self) -> u32 {
        self.scenario.into()
    }
}

impl BestDates {
    #[inline(never)]
    pub fn read(store: &mut MonthlyStore<Governor>, scenario: u16) -> Result<Self, Stop> {
        let mut dates = store.row(scenario.into())?.unwrap_or(Self { scenario, ..Self::zeros() });
        dates.move_to(store.world().calendar.season);
        Ok(dates)
    }

    /// Forgets the dates of any month but that of `season`.
    pub fn move_to(&mut self, season: u16) {
        if self.season != season {
            self.season = season;
            self.of_the_month = [Place::zeros(); _];
        }
    }

    pub fn places(&self, period: Period) -> &[Place] {
        taken(match period {
            Period::ThisMonth => &self.of_the_month,
            Period::AllTime => &self.of_all_time,
        })
    }

    /// Enters the win that `winner` has in hand, and says whether it took a place.
    pub fn enter(&mut self, period: Period, winner: &MonthlyPlayer<Governor>) -> bool {
        match period {
            Period::ThisMonth => enter(&mut self.of_the_month, winner),
            Period::AllTime => enter(&mut self.of_all_time, winner),
        }
    }
}

record! {
    #[record(b"BREEDWK ", 1)]
    /// The best dates of the latest week in which the challenge was won. It is its table's only row.
    pub struct WeekTable {
        pub week: Week,
        /// The map on which the places were won. It changes in mid-week only when the board joins a league or leaves.
        pub land_number: u16,
        places: [Place; PLACES_IN_A_WEEK],
        /// Who led at the end of the week before.
        last_winner: [Place; 1],
    }
}

impl Row for WeekTable {
    const FILE: &[u8] = b"BREED.WK";

    fn key(&self) -> u32 {
        Self::KEY
    }
}

impl WeekTable {
    const KEY: u32 = 1;

    /// This week's table.
    #[inline(never)]
    pub fn read(store: &mut MonthlyStore<Governor>) -> Result<Self, Stop> {
        let week = Week::of(store.world().calendar.play_day);
        let mut table = store.row(Self::KEY)?.unwrap_or(Self::zeros());
        if table.week != week {
            table.last_winner[0] = if week.follows(table.week) { table.places[0] } else { Place::zeros() };
            table.places = [Place::zeros(); _];
            table.week = week;
        }
        Ok(table)
    }

    /// The table of the latest week that has a win.
    pub fn as_saved(store: &mut MonthlyStore<Governor>) -> Result<Option<Self>, Stop> {
        store.row(Self::KEY)
    }

    pub fn places(&self) -> &[Place] {
        taken(&self.places)
    }

    /// Whether a win on this map can be compared with those that it has.
    pub fn admits(&self, land_number: u16) -> bool {
        self.places().is_empty() || self.land_number == land_number
    }

    /// Writes a line for each place, and one for last week's winner.
    #[inline(never)]
    pub fn write(&self, out: &mut dyn Sink) {
        for (rank, place) in (1u8..).zip(self.places()) {
            say!(out, " ~I{}. ~7{-24} ~L", rank, &place.name);
            write_date(out, place.date);
            out.put(b'\n');
        }
        if self.places().is_empty() {
            say!(out, " ~7Nobody has won it yet.\n");
        }
        for winner in taken(&self.last_winner) {
            say!(out, " ~GLast week's winner: ~P{-24}\n", &winner.name);
        }
    }
}

/// Saves a player who has just won, in one transaction with any place that this earns.
#[inline(never)]
pub fn save_winner(store: &mut MonthlyStore<Governor>, winner: &mut MonthlyPlayer<Governor>) -> Result<(), Stop> {
    if let Some(week) = winner.data.game.challenge_week() {
        let mut table = WeekTable::read(store)?;
        let land_number = winner.data.game.colony.land_number;
        if table.week == week && table.admits(land_number) && enter(&mut table.places, winner) {
            table.land_number = land_number;
            return store.commit([Change::save(winner), Change::put(&table)]);
        }
    } else {
        let mut dates = BestDates::read(store, winner.data.game.scenario)?;
        if dates.enter(Period::ThisMonth, winner) | dates.enter(Period::AllTime, winner) {
            return store.commit([Change::save(winner), Change::put(&dates)]);
        }
    }
    store.save(winner)
}

/// Obeys the sysop's command, and has the best dates follow a new name or a deletion.
///
/// The player and their scenarios' places change in one transaction. The weekly table changes first, as do any places
/// that are too many for it, so that a command that was cut short is finished by giving it again.
#[inline(never)]
pub fn administer(store: &mut MonthlyStore<Governor>, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    // This refuses a new name that is taken, before anything has changed.
    command.target(store)?;
    if let Some(mut table) = store.row::<WeekTable>(WeekTable::KEY)?
        && follow(&mut table.places, command) | follow(&mut table.last_winner, command)
    {
        store.commit([Change::put(&table)])?;
    }
    let mut changed = Vec::<BestDates, ROWS_IN_A_TRANSACTION>::new();
    let mut scan = Scan::default();
    while let Some(mut dates) = store.next_row::<BestDates>(&mut scan)? {
        let has_changed = follow(&mut dates.of_all_time, command) | follow(&mut dates.of_the_month, command);
        if !has_changed {
            continue;
        }
        if changed.is_full() {
            store.commit(changed.iter().map(Change::put))?;
            changed.clear();
        }
        let _ = changed.push(dates);
    }
    monthly::administer_with(store, command, changed.iter().map(Change::put))
}
