//! What every game with a monthly table keeps of a player.

use crate::door::date::Day;
use crate::door::random::Random;
use crate::door::store::{OldRecord, Record};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// A player's streaks and bests, around the game's own record.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Member<T> {
    /// The day of their first call.
    pub joined: Day,
    /// The last day on which a game was begun.
    pub(super) last_day: Day,
    /// Days in a row, up to that one.
    pub(super) streak: u16,
    /// The most days in a row that they have played.
    pub best_streak: u16,
    /// Games finished this month.
    pub games: u16,
    /// The best result of any game.
    pub best_game: i64,
    /// The best score at the end of any game of any month.
    pub best_month: i64,
    /// Their own source of chance. It is saved with each move, so hanging up gets them no other deal.
    pub random: Random,
    /// The game's own record.
    pub game: T,
}

impl<T: Record> Record for Member<T> {
    const KIND: [u8; 8] = T::KIND;
    const VERSION: u16 = T::VERSION;

    fn upgrade(old: &mut OldRecord) -> Option<Self> {
        let Member::<()> { joined, last_day, streak, best_streak, games, best_game, best_month, random, .. } =
            old.take()?;
        Some(Self { joined, last_day, streak, best_streak, games, best_game, best_month, random, game: old.read()? })
    }
}

/// What is left `today` of a streak of so many `days`, which went up to `last_day`.
pub(super) fn streak_on(today: Day, last_day: Day, days: u16) -> u16 {
    if today.0.saturating_sub(last_day.0) <= 1 { days } else { 0 }
}

impl<T> Member<T> {
    /// Days in a row with a game. A streak lives until a whole day has been missed.
    pub fn streak(&self, today: Day) -> u16 {
        streak_on(today, self.last_day, self.streak)
    }

    /// Counts a game as begun.
    pub fn begin_game(&mut self, today: Day) {
        let is_new_day = today > { self.last_day };
        self.streak = self.streak(today).saturating_add(is_new_day.into());
        self.last_day = today;
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// Counts a game as finished with `result`, which has brought the month's score to `score`. Says whether that beat
    /// an earlier best.
    pub fn end_game(&mut self, result: i64, score: i64) -> bool {
        let best = self.best_game;
        self.games = self.games.saturating_add(1);
        self.best_game = best.max(result);
        self.best_month = self.best_month.max(score);
        best != 0 && result > best
    }
}
