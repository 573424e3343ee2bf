//! What is kept of a player's tournament games.

use super::TournamentRules;
use crate::door::date::Day;
use crate::door::monthly::{Calendar, Moment};
use crate::door::random::Random;
use crate::record;

/// The most deals in a day.
pub const MOST_DEALS: usize = 7;
/// The most moves in a game.
pub(crate) const MOST_MOVES: usize = 20;

/// All that decides the cards of a deal.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct DealSeed(pub u64);

impl DealSeed {
    /// That of the deal with this number, on a day whose seed is `day_seed`.
    pub(crate) fn of(day_seed: u64, deal: u8) -> Self {
        Self(day_seed.wrapping_add(deal.into()))
    }

    /// The generator that shuffles them.
    pub fn random(self) -> Random {
        Random::new(self.0)
    }
}

record! {
    /// One player's game of one deal. All zeros is no game.
    pub struct Entry {
        moves: [u8; MOST_MOVES],
        move_count: u8,
        /// Not zero once the game has been played to its end.
        is_over: u8,
        points: u16,
        /// When its last move was saved.
        finished: Moment,
    }
}

impl Entry {
    /// The moves so far, for [`replay`](super::replay).
    pub fn moves(&self) -> &[u8] {
        self.moves.get(..self.move_count.into()).unwrap_or_default()
    }

    /// Its points, once it is over.
    pub fn final_points(&self) -> Option<u16> {
        (self.is_over != 0).then_some(self.points)
    }
}

record! {
    /// A player's entries of one day.
    pub(crate) struct Round {
        pub day: Day,
        /// A deal's seed is this plus its number.
        pub seed: u64,
        /// The number of the last deal that the player has been dealt, from 1.
        pub dealt: u8,
        entries: [Entry; MOST_DEALS],
    }
}

/// What decides an entry's place in its deal. The lesser leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Merit {
    pub points: core::cmp::Reverse<u16>,
    pub finished: Moment,
    pub player_number: u16,
}

impl Round {
    pub fn seed_of(&self, deal: u8) -> DealSeed {
        DealSeed::of(self.seed, deal)
    }

    pub fn entry(&self, deal: u8) -> Option<&Entry> {
        self.entries.get(usize::from(deal).wrapping_sub(1))
    }

    pub fn is_ranked(&self, deal: u8) -> bool {
        self.merit(deal, 0).is_some()
    }

    /// An entry is ranked only if it was finished on its own day, since the best game is shown on the next.
    #[inline(never)]
    pub(super) fn merit(&self, deal: u8, player_number: u16) -> Option<Merit> {
        let entry = self.entry(deal)?;
        let points = core::cmp::Reverse(entry.final_points()?);
        let finished = entry.finished;
        (finished.day() == { self.day }).then_some(Merit { points, finished, player_number })
    }
}

record! {
    /// A player's entries of the last two days on which they played. That is enough for the board's last day before
    /// today to be whole.
    pub struct Entries {
        latest: Round,
        earlier: Round,
        /// Not zero while the last game that was dealt goes on.
        in_hand: u8,
        /// When the month's score became what it is.
        pub(super) reached: Moment,
    }
}

impl Entries {
    pub(crate) fn rounds(&self) -> [&Round; 2] {
        [&self.latest, &self.earlier]
    }

    pub(crate) fn round_of(&self, day: Day) -> Option<&Round> {
        self.rounds().into_iter().find(|round| day == { round.day })
    }

    /// The day of the last game that was dealt.
    pub fn last_day(&self) -> Day {
        self.latest.day
    }

    /// Which of that day's deals it was, from 1.
    pub fn last_deal(&self) -> u8 {
        self.latest.dealt
    }

    /// That game's seed and entry, if the player has ever been dealt one.
    pub fn last_game(&self) -> Option<(DealSeed, &Entry)> {
        Some((self.latest.seed_of(self.last_deal()), self.latest.entry(self.last_deal())?))
    }

    /// Whether that game goes on.
    pub fn is_in_hand(&self) -> bool {
        self.in_hand != 0
    }

    /// How many of a day's deals the player has been dealt.
    pub fn dealt_on(&self, day: Day) -> u8 {
        self.round_of(day).map_or(0, |round| round.dealt)
    }

    /// Deals today's game number `deal`, from 1 to [`MOST_DEALS`], which is the same for everyone in the store.
    /// `day_seed` is what a league's `todays_seed` gives. With none, the deals come from the store's own secret.
    pub fn deal<G: TournamentRules>(&mut self, calendar: &Calendar, deal: u8, day_seed: Option<u64>) -> G {
        self.turn_to_today(calendar, day_seed);
        self.latest.dealt = deal;
        self.in_hand = 1;
        let game = G::from_seed(self.latest.seed_of(deal));
        if let Some(entry) = self.last_entry() {
            *entry = Entry::zeros();
        }
        self.note_end(game.final_points());
        game
    }

    #[inline(never)]
    fn turn_to_today(&mut self, calendar: &Calendar, day_seed: Option<u64>) {
        let today = calendar.today;
        if today != { self.latest.day } {
            core::mem::swap(&mut self.latest, &mut self.earlier);
        }
        // A clock that was wrong and has been put right finds its day's entries still there.
        if today != { self.latest.day } {
            self.latest = Round::zeros();
            self.latest.day = today;
            self.latest.seed = day_seed.unwrap_or(u64::from(calendar.secret) << 32 | u64::from(today.0) << 8);
        }
    }

    /// Adds a move to the entry in hand, if there is one. `game` is as the move has left it.
    pub fn add_move(&mut self, code: u8, game: &impl TournamentRules) {
        if !self.is_in_hand() {
            return;
        }
        if let Some(entry) = self.last_entry()
            && let Some(next) = entry.moves.get_mut(usize::from(entry.move_count))
        {
            *next = code;
            entry.move_count += 1;
        }
        self.note_end(game.final_points());
    }

    /// Ends the game in hand where it stands, as a new month does. It is never ranked.
    pub fn abandon(&mut self) {
        self.in_hand = 0;
    }

    #[inline(never)]
    fn last_entry(&mut self) -> Option<&mut Entry> {
        self.latest.entries.get_mut(usize::from(self.latest.dealt).wrapping_sub(1))
    }

    fn note_end(&mut self, final_points: Option<u16>) {
        let Some(points) = final_points else { return };
        self.in_hand = 0;
        if let Some(entry) = self.last_entry() {
            entry.is_over = 1;
            entry.points = points;
        }
    }

    /// Gives a game that has just ended its time.
    pub(super) fn note_time(&mut self, calendar: &Calendar) {
        if let Some(entry) = self.last_entry().filter(|entry| entry.is_over != 0 && entry.finished == Moment::zeros()) {
            entry.finished = calendar.now();
        }
    }
}
