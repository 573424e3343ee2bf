//! What is kept of a Cover 11 player.

use super::days::GamesBegun;
use super::rules::Hand;
use doorjamb::prelude::monthly::{
    Calendar, HasRivals, MonthlyFile, MonthlyGame, MonthlyPlayer, NothingShared, Rivals, Ties,
};
use doorjamb::prelude::tournament::{self, Entries, TournamentGame};
use doorjamb::prelude::{OldRecord, StoreFile, record};

/// The ordinary game's store.
pub static SCORES: MonthlyFile<Cover11Record> = StoreFile::new(b"COVER11.DAT");
/// The tournament's, which has a table of its own.
pub static TOURNAMENT_SCORES: MonthlyFile<TournamentRecord> = StoreFile::new(TOURNAMENT_FILE);
pub const TOURNAMENT_FILE: &[u8] = b"TOURNEY.DAT";

record! {
    #[record(b"COVER11 ", 2, upgrade = Cover11Record::from_version_1)]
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
        pub rivals: Rivals,
    }
}

record! {
    #[record(b"COVER11 ", 2, upgrade = TournamentRecord::from_version_1)]
    pub struct TournamentRecord {
        pub games: Cover11Record,
        pub entries: Entries,
    }
}

impl Cover11Record {
    fn from_version_1(old: &mut OldRecord) -> Option<Self> {
        Some(Self {
            games_begun: old.take()?,
            hand: Hand::from_version_1(old)?,
            day: old.take()?,
            game_number: old.take()?,
            decks_beaten: old.take()?,
            rivals: Rivals::zeros(),
        })
    }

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
    const TIES: Ties<Self> = Ties::FirstByMark;

    /// A game in hand ends with its month, since it would otherwise be an extra one in the next.
    fn start_month(player: &mut MonthlyPlayer<Self>) {
        player.data.game.games_begun = [0; _];
    }
}

impl HasRivals for Cover11Record {
    fn rivals(player: &mut MonthlyPlayer<Self>) -> &mut Rivals {
        &mut player.data.game.rivals
    }
}

impl TournamentRecord {
    /// Version 1 kept no moves, so a game that it dealt counts for the month and is in no deal's ranking.
    fn from_version_1(old: &mut OldRecord) -> Option<Self> {
        Some(Self { games: Cover11Record::from_version_1(old)?, entries: Entries::zeros() })
    }
}

impl MonthlyGame for TournamentRecord {
    type Shared = NothingShared;
    const TIES: Ties<Self> = Ties::FirstByRecord(tournament::reached);

    fn start_month(player: &mut MonthlyPlayer<Self>) {
        player.data.game.games.games_begun = [0; _];
        player.data.game.entries.abandon();
    }

    fn note_time(player: &mut MonthlyPlayer<Self>, stored: &MonthlyPlayer<Self>, calendar: &Calendar) {
        tournament::note_time(player, stored, calendar);
    }
}

impl HasRivals for TournamentRecord {
    fn rivals(player: &mut MonthlyPlayer<Self>) -> &mut Rivals {
        &mut player.data.game.games.rivals
    }
}

impl TournamentGame for TournamentRecord {
    fn entries(player: &MonthlyPlayer<Self>) -> &Entries {
        &player.data.game.entries
    }

    fn entries_mut(player: &mut MonthlyPlayer<Self>) -> &mut Entries {
        &mut player.data.game.entries
    }
}
