//! What is kept of a Cover 11 player.

use super::days::GamesBegun;
use super::rules::Hand;
use doorjamb::prelude::monthly::{MonthlyFile, MonthlyGame, MonthlyPlayer, NothingShared};
use doorjamb::prelude::{StoreFile, record};

/// The ordinary game's store.
pub static SCORES: MonthlyFile<Cover11Record> = StoreFile::new(b"COVER11.DAT");
/// The tournament's, which has a table of its own.
pub static TOURNAMENT_SCORES: MonthlyFile<Cover11Record> = StoreFile::new(TOURNAMENT_FILE);
pub const TOURNAMENT_FILE: &[u8] = b"TOURNEY.DAT";

record! {
    #[record(b"COVER11 ", 1)]
    pub struct Cover11Record {
        pub games_begun: GamesBegun,
        /// The game in hand, or else the last one.
        pub hand: Hand,
        /// The day of the month that the hand was charged to.
        pub day: u8,
        /// Which of that day's games it is, from 1.
        pub game_number: u8,
        /// How many decks the player has ever used up.
        pub decks_beaten: u16,
    }
}

impl Cover11Record {
    /// Whether there is a game to go on with.
    pub fn in_hand(&self) -> bool {
        self.hand.any_pair().is_some() && self.is_this_months()
    }

    /// Whether the hand is charged to a day of this month. Dealing enters it in `games_begun`, which a new month clears.
    pub fn is_this_months(&self) -> bool {
        let day = usize::from(self.day).wrapping_sub(1);
        self.games_begun.get(day).is_some_and(|&begun| begun >= self.game_number)
    }
}

impl MonthlyGame for Cover11Record {
    type Shared = NothingShared;

    /// A game in hand ends with its month, since it would otherwise be an extra one in the next.
    fn start_month(player: &mut MonthlyPlayer<Self>) {
        player.data.game.games_begun = [0; _];
    }
}
