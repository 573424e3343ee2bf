//! A daily tournament across boards: the same deals on each, and a month's table of scores that the hub has replayed.
//!
//! A board reports each finished game, with its moves, until the hub's tables carry a [`Receipt`] for it. The hub keeps
//! only each player's total, and how far it has counted, so a game that comes twice counts once.

mod in_door;
mod report;
mod tally;

use super::{Board, DoorFiles, Filter, Hub, Item, Items, Leaderboard, League, MonthlyTable, Sheet, Standings};
use crate::door::date::Day;
use crate::door::monthly::tournament::{MOST_MOVES, TournamentGame, TournamentRules};
use crate::door::monthly::{MonthlyFile, MonthlyGame};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::door::template::Sink;
use crate::record;
use crate::sys::Text;
use core::marker::PhantomData;

pub use in_door::{end_menu, show_tables, todays_seed};

/// How many of each day's deals count, so that a board gains nothing by allowing more.
const DEALS: usize = 3;
/// The most players that the hub keeps of one board.
const MOST_PLAYERS: usize = 120;

/// A door's tournament, whose scores the hub checks. [`TournamentStandings`] makes [`Standings`] of it.
pub trait TournamentTable {
    /// As [`Standings::NUMBER`].
    const NUMBER: u8;
    /// As [`Standings::FILE`].
    const FILE: &'static [u8];
    /// The file in the door's folder in which games wait for the hub's receipt.
    const WAITING_FILE: &'static [u8];
    /// The table's title.
    const TITLE: Text;

    /// The table of the store that callers sign in to, which alone has their handles.
    type Classic: MonthlyTable;
    /// The tournament's record of a player.
    type Game: TournamentGame;
    /// One game of it.
    type Rules: TournamentRules;

    /// The tournament's store.
    fn store() -> &'static MonthlyFile<Self::Game>;
}

/// What a day's deals come from, given the league's seed for that day. It differs from door to door.
fn seed_for<T: TournamentTable>(league_seed: u64) -> u64 {
    league_seed.wrapping_add(u64::from(T::NUMBER) << 8)
}

record! {
    /// One deal of one day. A player's games are reported and counted in this order.
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Progress {
        day: Day,
        /// From 1.
        deal: u8,
    }
}

record! {
    /// A finished game. All zeros is none.
    #[derive(PartialEq)]
    struct Claim {
        points: u16,
        /// Those after the game's end are zeros.
        moves: [u8; MOST_MOVES],
    }
}

record! {
    /// A player's games of one day, as a board reports them.
    struct Claims {
        day: Day,
        games: [Claim; DEALS],
        name: Name,
    }
}

impl Item for Claims {
    const TAG: u8 = 210;
}

impl Claims {
    /// The games that are there.
    fn each(&self) -> impl Iterator<Item = (Progress, &Claim)> {
        let games = (1..).zip(&self.games).filter(|(_, game)| **game != Claim::zeros());
        games.map(|(deal, game)| (Progress { day: self.day, deal }, game))
    }

    /// That of the last game, if there is one.
    fn progress(&self) -> Option<Progress> {
        self.each().last().map(|(progress, _)| progress)
    }

    /// Takes out the games up to and including `progress`.
    fn drop_up_to(&mut self, progress: Progress) {
        let day = self.day;
        for (deal, game) in (1..).zip(&mut self.games) {
            if (Progress { day, deal }) <= progress {
                *game = Claim::zeros();
            }
        }
    }
}

record! {
    /// Tells a board how far the hub has dealt with one of its players.
    struct Receipt {
        name_hash: u32,
        progress: Progress,
    }
}

record! {
    /// Those of a board's players, and then zeros.
    struct Receipts {
        list: [Receipt; MOST_PLAYERS],
    }
}

impl Item for Receipts {
    const TAG: u8 = 211;
}

/// Whether games of `day` can still change the tables, which show this month and the last one's champion.
fn still_counts(day: Day, today: Day) -> bool {
    day.month().0.saturating_add(1) >= today.month().0
}

/// The [`Standings`] of a [`TournamentTable`].
pub struct TournamentStandings<T>(PhantomData<T>);

impl<T: TournamentTable> Standings for TournamentStandings<T> {
    const NUMBER: u8 = T::NUMBER;
    const DOOR: DoorFiles = T::Classic::DOOR;
    const FILE: &'static [u8] = T::FILE;

    type Merged = Leaderboard;

    fn report(lock: &Lock, league: &League, report: &mut Sheet) -> Result<(), Stop> {
        report::write::<T>(lock, league, report)
    }

    fn verify(hub: &Hub, report: Items, kept: Items, keep: &mut Sheet) {
        tally::add_up::<T>(hub, report, kept, keep);
    }

    fn merge(merged: &mut Leaderboard, hub: &Hub, board: &Board, kept: Items) {
        let mut buffer = [0; tally::MONTH_BYTES];
        let month = &mut Sheet::new(&mut buffer);
        tally::write_month(hub, kept, month);
        merged.merge(hub, board, month.items());
    }

    fn publish(merged: &Leaderboard, hub: &Hub, board: &Board, kept: Items, tables: &mut Sheet) {
        let mut buffer = [0; tally::MONTH_BYTES];
        let month = &mut Sheet::new(&mut buffer);
        tally::write_month(hub, kept, month);
        merged.publish(hub, board, month.items(), tables);
        tally::write_receipts(kept, tables);
    }

    /// The receipts go last, since the door reads only the start of the file.
    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        Leaderboard::accept(filter, tables, shown);
        tables.first::<Receipts>().iter().for_each(|receipts| _ = shown.add(receipts));
        Ok(())
    }

    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        Leaderboard::write(shown, out, T::TITLE, T::Game::IN_DOLLARS);
    }
}
