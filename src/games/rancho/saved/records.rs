//! What Rancho Nevada saves, and in which files.

use super::champions::Champion;
use super::deleted::{DeletedPlayer, OtherDeletedPlayer};
use super::diary::DiaryRow;
use super::notes::Memo;
use super::version_1::{self, OldRings};
use crate::games::rancho::league::parcels::Parcels;
use crate::games::rancho::rules::calendar::GameDate;
use crate::games::rancho::rules::character::{Character, Flags};
use crate::games::rancho::scenes::story::{Opening, Story};
use doorjamb::prelude::league::Post;
use doorjamb::prelude::{Day, GameStore, NoteId, OldRecord, Player, Record, StoreFile, Table, record};

/// A player's record. Its score is the character's experience. Its season is the game that the character is of, or 0
/// if the player has never checked in.
pub type PlayerRecord = Player<Character>;

const _: () = assert!(size_of::<PlayerRecord>() <= 512, "a move would write twice as many sectors");

/// The open store.
pub type Store<'a> = GameStore<'a, Character, World, Memo>;

/// The mark of an employee or a visitor. A guest's is 0.
pub const EMPLOYEE_MARK: u16 = 1;
/// How many of the latest pieces of news and things said aloud the journal holds.
pub const LATEST_NEWS: u16 = 1024;

pub static SAVES: StoreFile<Character, World, Memo> = StoreFile::new(b"RANCHO.USR")
    .second_name(b"RANCHO.US2")
    .computer_players(EMPLOYEE_MARK)
    .journal(b"RANCHO.JNL", LATEST_NEWS)
    .tables(&[
        Table::of::<DeletedPlayer>(),
        Table::of::<OtherDeletedPlayer>(),
        Table::of::<DiaryRow>(),
        Table::of::<Champion>(),
        Table::of::<Story>(),
        Parcels::OUTBOX_TABLE,
        Parcels::LEDGER_TABLE,
    ]);

/// The last champion's name, as one line of text.
pub const CHAMPION_FILE: &[u8] = b"RANCHO.TOP";

/// What a backup holds besides the store. The rings of version 1 are among them, so that its backups can be restored.
pub const OTHER_FILES: &[&[u8]] = &[
    super::roster::FILE,
    CHAMPION_FILE,
    b"RANCHO.MSG",
    b"RANCHO.MS2",
    b"RANCHO.SCB",
    b"RANCHO.SC2",
    b"RANCHO.EVT",
    b"RANCHO.EV2",
];

impl Record for Character {
    const KIND: [u8; 8] = *b"RANCHO  ";
    const VERSION: u16 = 2;

    fn upgrade(old: &mut OldRecord) -> Option<Self> {
        version_1::upgrade_character(old)
    }
}

record! {
    /// How far the nightly maintenance has got.
    pub struct Night {
        /// One more for each maintenance.
        pub cycle: u16,
        /// Not 0 until that one has been finished.
        pub unfinished: u8,
        /// Employees that it has yet to hire.
        pub hiring: u16,
        /// Not 0 if it has left inactive guests to be deleted later.
        pub has_absentees: u8,
    }
}

impl Night {
    pub fn is_unfinished(&self) -> bool {
        self.unfinished != 0
    }

    /// Whether the players must be gone through.
    pub fn has_rounds(&self) -> bool {
        self.is_unfinished() || self.has_absentees != 0
    }
}

record! {
    #[record(b"RANCHO  ", 2, upgrade = version_1::upgrade_world)]
    /// What all players share.
    pub struct World {
        pub calendar: GameDate,
        /// Which game this is, from 1. A win or a reset begins the next, and leaves every guest's character behind.
        pub season: u16,
        /// One more each day and at each `-R`, so that everyone recovers at once.
        pub epoch: u16,
        pub night: Night,
        /// Changes whenever something is said aloud or a player is sent news. So most moves need not open the journal.
        pub bell: u16,
        /// Mail and personal news up to this note are of an earlier game. Maintenance removes them.
        pub earlier_game: NoteId,
        /// How many lines the chat line has.
        pub chat_lines: u16,
        /// The number of the latest copy of a deleted player.
        pub last_copy: u32,
        pub old_rings: OldRings,
        pub opening: Opening,
    }
}

impl World {
    /// The day that rounds count for.
    pub fn today(&self) -> Day {
        self.calendar.play_day
    }

    /// Whether `player` has a character in this game. A visitor stays on from one game to the next.
    pub fn has(&self, player: &PlayerRecord) -> bool {
        if player.season == 0 { is_visitor(player) } else { player.season == self.season }
    }
}

/// Whether the record stands for a player of another board.
pub fn is_visitor(player: &PlayerRecord) -> bool {
    player.season == 0 && player.data.has(Flags::VISITOR)
}
