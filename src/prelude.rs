//! All that a door needs. What is here keeps working in every later release, and our four games use no other part
//! of the kit.

// A program, and a call.
pub use crate::door::bulletin::{has_bulletins, write_bulletins};
pub use crate::door::dropfile::{Account, Caller};
pub use crate::door::launch::{exit_with, launch};
pub use crate::door::line::keys::Key;
pub use crate::door::lists::masked_words::censor;
pub use crate::door::program::DoorGame;
pub use crate::door::program::Job;
pub use crate::door::program::Program;
pub use crate::door::report::output::Stdout;
pub use crate::door::session::{Door, Editor, View};
pub use crate::door::setup::{Kind, Options, Setting};
pub use crate::door::stop::Stop;
pub use crate::door::store::PlayerCommand;
pub use crate::door::store::PlayerFound;
pub use crate::sys::SpareMemory;

// Saved data.
pub use crate::door::store::{
    Appender, Change, GameStore, Lock, OldRecord, Player, PlayerId, Record, Row, RowBuffer, StoreFile, Table,
};
pub use crate::door::store::{Envelope, Note, NoteId, Topic, Undeliverable};
pub use crate::door::store::{Import, IndexEntry, Leader, Listing, MOST_PLAYERS, Rank, Scan, Standing, Turn};

// Text, dates and chance.
pub use crate::door::date::{Day, Month};
pub use crate::door::disk::Line;
pub use crate::door::name::Name;
pub use crate::door::random::Random;
pub use crate::door::ranking::keep_best;
pub use crate::door::template::{Arg, Char, Motion, Sink, expand, repeat, tell};
pub use crate::sys::{Far, Text, cold, early, exit, print, tepid, very_cold};
pub use crate::{done, far, include_assets, record, report, say, settings, text};

/// Vectors and strings of a fixed capacity, which stand in for the heap that an EXE lacks.
pub use heapless;

// The names and types of the first release, for doors that were written then.
#[doc(hidden)]
pub use crate::door::{
    bulletin::write_bulletins as publish,
    launch::{Game, run},
    store::PlayerCommand as Errand,
    store::{IndexEntry as Entry, Store},
};

/// Playing cards, and pictures of them.
pub mod cards {
    pub use crate::door::cards::Card;
}

/// The machine's clocks.
pub mod clock {
    pub use crate::sys::{Now, idle, millis, now};
}

/// A game's own files. Every fault is reported to the sysop by the file's name, and then given as a [`Stop`].
pub mod files {
    pub use crate::cp437::Encoding;
    pub use crate::door::disk::declared::file_encoding as declared_encoding;
    pub use crate::door::disk::{File, ListFile, Path, Reader, TextFile, Writer};
    pub use crate::door::disk::{exists, failed, make, remove, replace, rewrite, set_aside};
    pub use crate::door::disk::{in_folder, path, with_extension};
    pub use crate::door::setup::find_file_charset as declare_encoding_from;
    pub use crate::sys::{FileError, Open, list, remove as try_remove};
}

/// For a game's own jobs, and its part of `/CHECK`.
pub mod jobs {
    pub use crate::door::check::inspect::{
        lines as check_lines, masked_words as check_masked_words, screen as check_screen,
    };
    pub use crate::door::disk::escapes::legible;
    pub use crate::door::jobs::{check_authority, reset};
    pub use crate::door::report::{report_at, report_at_once};
}

/// Playing across the boards of a league. `docs/league-games.md` is the guide.
pub mod league {
    pub use crate::door::league::tournament::{TournamentStandings, TournamentTable};
    pub use crate::door::league::tournament::{end_menu, show_tables, todays_seed};
    pub use crate::door::league::{Board, BoardNames, BoardNumber, DoorFiles, EachPart, Filter, League};
    pub use crate::door::league::{Event, Fate, Inbox, MOST_EVENT_BYTES, Outgoing, Post, PostBatch, PostStore, To};
    pub use crate::door::league::{Hub, Item, Items, KEPT_BYTES, SHEET_BYTES, Sheet, Standings};
    pub use crate::door::league::{Leaderboard, MonthReport, MonthlyStandings, MonthlyTable};
    pub use crate::door::store::{Batch, Records};
    pub use crate::league::{LeagueGames, run};
}

/// A game that is played a few times a day for a monthly table, as the card doors and Breed are.
pub mod monthly {
    pub use crate::door::monthly::{Calendar, Member, Membership, Move, NothingShared, ScoreTable};
    pub use crate::door::monthly::{Found, close_call_and_find};
    pub use crate::door::monthly::{HasRivals, Moment, Passers, Rivals, Ties, close_call};
    pub use crate::door::monthly::{MonthlyFile, MonthlyGame, MonthlyPlayer, MonthlyStore, MonthlyWorld};
    pub use crate::door::monthly::{
        administer, administer_with, advance, bring_up_to_date, choose_unlisted, end_menu, open, visit,
    };
}

/// A daily tournament with a monthly table, in which everyone plays the same deals and the best game can be replayed.
pub mod tournament {
    pub use crate::door::monthly::tournament::{BestGame, DealSeed, Entries, Entry, MOST_DEALS};
    pub use crate::door::monthly::tournament::{TournamentGame, TournamentRules, note_time, reached, replay};
}

/// Reading words and numbers out of a line of CP437 text.
pub mod parse {
    pub use crate::cp437::to_upper;
    pub use crate::door::dropfile::{is_at as has_drop_file, is_named as is_drop_file_name};
    pub use crate::door::setup::SettingLine;
    pub use crate::door::setup::unquoted;
    pub use crate::door::words::number;
    pub use crate::door::words::same;
}

/// For a game that lays out its own text, or reads its templates from files.
pub mod screen {
    pub use crate::door::pen::PLAIN;
    pub use crate::door::screen::{LAST_COLUMN, LAST_ROW};
    pub use crate::door::session::{Pager, show_pages};
    pub use crate::door::template::{expand_bytes, hex, obey as obey_code};
    pub use crate::sys::hot;
}

/// SETUP, and its editor of config files for a game's own tools.
pub mod setup {
    pub use crate::door::setup::{NewConfig, OldLine, amend_config};
    pub use crate::setup::launch;
}

/// The settings that every door has, for a game to read or to give values to. `docs/sysop.md` describes them.
pub mod switches {
    pub use crate::door::setup::settings::{ALIAS, BOARD, CHECK, DROP, IDLE, LOCAL, MONO, NAME, NODE, TIME};
    pub use crate::door::setup::settings::{ANSI, ASCII, HTML, PCBOARD, PIPE, WILDCAT};
    pub use crate::door::setup::settings::{BASE, IRQ, NOCD, NOCTS, NOFOSSIL, PORT, RATE, STDIO};
    pub use crate::door::setup::settings::{COLUMNS, READER, ROWS};
    pub use crate::sys::native::is_native;
}
