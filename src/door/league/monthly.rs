//! The monthly table of a game such as the card doors, merged across boards.

use super::{Board, DoorFiles, Filter, Hub, Items, Leaderboard, League, MonthReport, Sheet, Standings};
use crate::door::monthly::standings::{Position, Sought, rank};
use crate::door::monthly::{MonthlyFile, MonthlyGame, MonthlyStore};
use crate::door::stop::Stop;
use crate::door::store::{Lock, Record};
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

impl MonthReport {
    /// That of a monthly table, in the month that its calendar is in.
    #[inline(never)]
    pub fn of<T: MonthlyGame, N: Record>(store: &mut MonthlyStore<T, N>) -> Result<Self, Stop> {
        let calendar = store.world().calendar;
        let mut report = Self::new(calendar.today.month());
        let mut best = Vec::<Position, { Self::MOST_PLAYERS }>::new();
        let standing = rank(store, calendar.season, &mut best, None, Sought::Nobody)?;
        for position in &best {
            if let Some(player) = &store.player_numbered(position.number)? {
                report.add(&player.public_name(), position.score);
            }
        }
        report.set_players(standing.players);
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
        if T::store().exists()? {
            MonthReport::of(&mut T::store().open(lock)?)?.write(report);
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
