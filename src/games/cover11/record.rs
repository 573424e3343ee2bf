//! What is kept of a Cover 11 player.

use super::days::Used;
use super::rules::Hand;
use doorjamb::prelude::Record;
use doorjamb::prelude::StoreFile;
use doorjamb::prelude::monthly::{MonthlyFile, NothingShared};
use doorjamb::prelude::monthly::{MonthlyGame, MonthlyPlayer};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The ordinary game's store.
pub static SCORES: MonthlyFile<Cover> = StoreFile::new(b"COVER11.DAT");
/// The tournament's, which has a table of its own.
pub static TOURNAMENT_SCORES: MonthlyFile<Cover> = StoreFile::new(TOURNAMENT_FILE);
pub const TOURNAMENT_FILE: &[u8] = b"TOURNEY.DAT";

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Cover {
    pub used: Used,
    /// The game in hand, or else the last one.
    pub hand: Hand,
    /// The day of the month that it was charged to, and which of that day's games it is.
    pub day: u8,
    pub game: u8,
    /// Decks ever used up.
    pub decks: u16,
}

impl Cover {
    /// Whether there is a game to go on with.
    pub fn in_hand(&self) -> bool {
        self.hand.any_pair().is_some() && self.is_this_months()
    }

    /// Whether the hand is charged to a day of this month. Dealing enters it in `used`, which a new month clears.
    pub fn is_this_months(&self) -> bool {
        let day = usize::from(self.day).wrapping_sub(1);
        self.used.get(day).is_some_and(|&begun| begun >= self.game)
    }
}

impl Record for Cover {
    const KIND: [u8; 8] = *b"COVER11 ";
    const VERSION: u16 = 1;
}

impl MonthlyGame for Cover {
    type Shared = NothingShared;

    /// A game in hand ends with its month, since it would otherwise be an extra one in the next.
    fn start_month(entrant: &mut MonthlyPlayer<Self>) {
        entrant.data.game.used = [0; _];
    }
}
