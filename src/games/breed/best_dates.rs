//! Each scenario's earliest wins, which are the table in BREED.TOP.

use super::record::Governor;
use doorjamb::prelude::monthly::{self, MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Change, Name, PlayerCommand, PlayerFound, Row, Scan, Stop, record};
use heapless::Vec;
use zerocopy::IntoBytes;

const PLACES: usize = 3;
/// A transaction holds 32 changes, and a player and the world take two of them.
const ROWS_IN_A_TRANSACTION: usize = 30;

record! {
    /// An empty place has no name.
    pub struct Place {
        pub name: Name,
        pub date: i32,
    }
}

record! {
    #[record(b"BREEDTOP", 1)]
    /// A scenario's best dates, the earliest first. No player has two places.
    pub struct BestDates {
        pub scenario: u16,
        places: [Place; PLACES],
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
        Ok(store.row(scenario.into())?.unwrap_or(Self { scenario, ..Self::zeros() }))
    }

    /// The places that are taken.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.places.iter().filter(|place| !place.name.is_empty())
    }

    pub fn first(&self) -> Option<&Place> {
        self.places().next()
    }

    fn place_of(&self, name: &Name) -> Option<usize> {
        self.places.iter().position(|place| place.name == *name)
    }

    fn remove(&mut self, name: &Name) {
        if let Some(place) = self.place_of(name) {
            self.places.copy_within(place + 1.., place);
            self.places[PLACES - 1] = Place::zeros();
        }
    }

    /// Gives `name` a place if the date earns one. Of equal dates the first to reach it leads.
    fn enter(&mut self, name: &Name, date: i32) {
        if self.places.iter().any(|place| place.name == *name && place.date <= date) {
            return;
        }
        self.remove(name);
        if let Some(place) = self.places.iter().position(|place| place.name.is_empty() || date < place.date) {
            self.places.copy_within(place..PLACES - 1, place + 1);
            self.places[place] = Place { name: *name, date };
        }
    }

    /// The best dates of the scenario that `winner` has won, with that win among them, if it changes them.
    #[inline(never)]
    pub fn after_win(
        store: &mut MonthlyStore<Governor>,
        winner: &MonthlyPlayer<Governor>,
    ) -> Result<Option<Self>, Stop> {
        let governor = &winner.data.game;
        let before = Self::read(store, governor.scenario)?;
        let mut after = before;
        after.enter(&winner.name, governor.colony.date);
        Ok((after.as_bytes() != before.as_bytes()).then_some(after))
    }

    /// These dates after a player is renamed or deleted, if that changes them.
    fn after_command(mut self, command: &PlayerCommand) -> Option<Self> {
        match command {
            PlayerCommand::Rename(old_name, new_name) => self.places[self.place_of(old_name)?].name = *new_name,
            PlayerCommand::Delete(name) if self.place_of(name).is_some() => self.remove(name),
            _ => return None,
        }
        Some(self)
    }
}

/// Obeys the sysop's command, and has the best dates follow a new name or a deletion.
///
/// The player and their places change in one transaction. If they have too many places for that, the others change
/// first, so that a command that was cut short is finished by giving it again.
#[inline(never)]
pub fn administer(store: &mut MonthlyStore<Governor>, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    // This refuses a new name that is taken, before anything has changed.
    command.target(store)?;
    let mut changed = Vec::<BestDates, ROWS_IN_A_TRANSACTION>::new();
    let mut scan = Scan::default();
    while let Some(dates) = store.next_row::<BestDates>(&mut scan)? {
        let Some(dates) = dates.after_command(command) else { continue };
        if changed.is_full() {
            store.commit(changed.iter().map(Change::put))?;
            changed.clear();
        }
        let _ = changed.push(dates);
    }
    monthly::administer_with(store, command, changed.iter().map(Change::put))
}
