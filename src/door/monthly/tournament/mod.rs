//! A daily tournament, in which everyone plays the same deals.
//!
//! A deal comes from a [`DealSeed`], and a player's [`Entry`] holds their moves, so [`replay`] can work out its score
//! again anywhere. Entries lie in the player's own record, so a move is one save, and a renamed or deleted player needs
//! no other change. The player's `mark` is the last day on which they were dealt a game, so a ranking reads only the
//! records of those who took part.

mod entries;
mod ranking;
mod results;

pub use entries::{DealSeed, Entries, Entry, MOST_DEALS};
pub(crate) use entries::{MOST_MOVES, Round};
pub use results::BestGame;

use super::{Calendar, Moment, MonthlyGame, MonthlyPlayer, MonthlyStore};
use crate::door::date::Day;
use crate::door::stop::Stop;
use crate::door::store::{Record, Scan};
use crate::door::template::Sink;
use crate::say;
use zerocopy::IntoBytes;

/// The record of a store that holds a tournament.
pub trait TournamentGame: MonthlyGame {
    /// Where the record keeps its entries.
    fn entries(player: &MonthlyPlayer<Self>) -> &Entries;

    /// The same, to be changed.
    fn entries_mut(player: &mut MonthlyPlayer<Self>) -> &mut Entries;
}

/// One game of a tournament. It knows no screen, file or clock.
pub trait TournamentRules: Sized {
    /// The game that `seed` deals.
    fn from_seed(seed: DealSeed) -> Self;

    /// Makes the move that an entry stores as `code`. If that is not allowed now, it changes nothing and gives `None`.
    fn make_move(&mut self, code: u8) -> Option<()>;

    /// The game's points, once it is over.
    fn final_points(&self) -> Option<u16>;
}

/// The game that `moves` make of a deal, or `None` if one of them is not allowed.
pub fn replay<G: TournamentRules>(seed: DealSeed, moves: &[u8]) -> Option<G> {
    let mut game = G::from_seed(seed);
    moves.iter().try_for_each(|&code| game.make_move(code))?;
    Some(game)
}

/// What a tournament's [`MonthlyGame::note_time`] must call.
pub fn note_time<T: TournamentGame>(player: &mut MonthlyPlayer<T>, stored: &MonthlyPlayer<T>, calendar: &Calendar) {
    let has_new_score = player.has_new_score(stored);
    let entries = T::entries_mut(player);
    entries.note_time(calendar);
    if has_new_score {
        entries.reached = calendar.now();
    }
    player.mark = entries.last_day().0;
}

/// When a player's score for the month became what it is, for [`Ties::FirstByRecord`](super::Ties::FirstByRecord).
pub fn reached<T: TournamentGame>(player: &MonthlyPlayer<T>) -> Moment {
    T::entries(player).reached
}

/// Reads into `player` the next of `scan` who has been dealt a game on or after the day `since`, and says whether there
/// was one.
#[inline(never)]
pub(crate) fn read_next_entrant<T: TournamentGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    scan: &mut Scan,
    since: Day,
    player: &mut MonthlyPlayer<T>,
) -> Result<bool, Stop> {
    while let Some(entry) = store.next_player(scan)? {
        if entry.mark >= since.0.max(1) && store.open.load(scan.number, player.as_mut_bytes())? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Writes points in eight columns.
fn write_points<T: MonthlyGame>(out: &mut dyn Sink, points: u16) {
    if T::IN_DOLLARS { say!(out, "{$8}", points) } else { say!(out, "{,8}", points) }
}
