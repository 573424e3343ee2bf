//! The monthly table of a game such as the card doors, merged across boards.

use super::{Board, DoorFiles, Filter, Hub, Items, Leaderboard, League, MonthReport, Sheet, Standings};
use crate::door::monthly::standings::{Position, Sought, rank};
use crate::door::monthly::{MonthlyFile, MonthlyGame, MonthlyStore, Ties};
use crate::door::name::Name;
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Rank, Record, Scan};
use crate::door::template::Sink;
use crate::sys::Text;
use core::marker::PhantomData;
use heapless::Vec;

/// A monthly table that the league takes on trust. [`MonthlyStandings`] makes [`Standings`] of it.
pub trait MonthlyTable {
    /// As [`Standings::NUMBER`].
    const NUMBER: u8;
    /// As [`Standings::DOOR`].
    const DOOR: DoorFiles;
    /// As [`Standings::FILE`].
    const FILE: &'static [u8];
    /// The table's title.
    const TITLE: Text;

    /// The game's record of a player.
    type Game: MonthlyGame;
    /// The notes of its store.
    type Note: Record + 'static;

    /// The store.
    fn store() -> &'static MonthlyFile<Self::Game, Self::Note>;
}

/// The [`Standings`] of a [`MonthlyTable`]. A door shows them with [`Leaderboard::write`].
pub struct MonthlyStandings<T>(PhantomData<T>);

/// The most players who are read for a report.
const MOST_CANDIDATES: usize = 24;

/// Lists some players among whom are the best of `season`, and gives how many have played. Ties that only the records can
/// settle are left open, unless there are many, so that each record is read once.
#[inline(never)]
fn find_leaders<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    season: u16,
    numbers: &mut Vec<u16, MOST_CANDIDATES>,
) -> Result<u16, Stop> {
    if matches!(T::TIES, Ties::FirstByRecord(_)) {
        let mut players = 0;
        let mut best = Vec::<Rank, MOST_CANDIDATES>::new();
        let scan = &mut Scan::default();
        while let Some(&entry) = store.next_player(scan)? {
            if entry.season == season {
                let score = entry.score;
                players += 1;
                keep_best(&mut best, Rank { score, number: scan.number }, |other| other.score >= score);
            }
        }
        let least = best.get(MonthReport::MOST_PLAYERS - 1).map_or(i64::MIN, |last| last.score);
        best.retain(|rank| rank.score >= least);
        if !best.is_full() {
            numbers.extend(best.iter().map(|rank| rank.number));
            return Ok(players);
        }
    }
    let mut best = Vec::<Position, { MonthReport::MOST_PLAYERS }>::new();
    let census = rank(store, season, &mut best, None, Sought::Nobody)?;
    numbers.extend(best.iter().map(|position| position.number));
    Ok(census.players)
}

impl MonthReport {
    /// That of a monthly table, in the month that its calendar is in.
    #[inline(never)]
    pub fn of<T: MonthlyGame, N: Record>(store: &mut MonthlyStore<T, N>) -> Result<Self, Stop> {
        let calendar = store.world().calendar;
        let mut report = Self::new(calendar.today.month());
        let numbers = &mut Vec::new();
        let players = find_leaders(store, calendar.season, numbers)?;
        let mut found = Vec::<(Position, Name), { Self::MOST_PLAYERS }>::new();
        store.sweep(numbers, &mut |_, player| {
            let position = Position::of(player);
            keep_best(&mut found, (position, player.public_name()), |(other, _)| other.is_ahead_of::<T>(&position));
        })?;
        found.iter().for_each(|(position, name)| report.add(name, position.score));
        report.set_players(players);
        // The calendar may have a real name, and only the record says whether there is a handle.
        if !calendar.winner.is_empty()
            && let Some(winner) = &store.player_named(&calendar.winner)?
        {
            report.set_winner(&winner.public_name(), calendar.winning_score);
        }
        Ok(report)
    }
}

impl<T: MonthlyTable> Standings for MonthlyStandings<T> {
    const NUMBER: u8 = T::NUMBER;
    const DOOR: DoorFiles = T::DOOR;
    const FILE: &'static [u8] = T::FILE;

    type Merged = Leaderboard;

    /// Only the door moves its calendar on, since it may have more to do when a month ends.
    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        if let Some(store) = &mut T::store().open_if_made(lock)? {
            MonthReport::of(store)?.write(report);
        }
        Ok(())
    }

    fn merge(merged: &mut Leaderboard, hub: &Hub, board: &Board, kept: Items) {
        merged.merge(hub, board, kept);
    }

    fn publish(merged: &Leaderboard, hub: &Hub, board: &Board, kept: Items, tables: &mut Sheet) {
        merged.publish(hub, board, kept, tables);
    }

    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        Leaderboard::accept(filter, tables, shown);
        Ok(())
    }

    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        Leaderboard::write(shown, out, T::TITLE, T::Game::IN_DOLLARS);
    }
}
