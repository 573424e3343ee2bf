//! A game's saved data, which a power cut, a full disk or another node cannot spoil. `docs/store.md` says what is
//! promised, and `docs/store-format.md` how the files are laid out.
//!
//! A store is a main file, which holds the players and the world, and a file each for the journal and for the game's own
//! tables. All are a [`TableFile`](table::TableFile) of rows. Only the thin [`GameStore`] knows the game's types, so
//! the code under it is in a program once.

mod account;
mod appender;
mod batch;
mod change;
mod checksum;
mod command;
mod copies;
mod declaration;
mod game_store;
mod head;
mod header;
mod hints;
mod import;
mod index;
mod journal;
mod lock;
mod open;
mod player;
mod ranking;
mod record;
mod records;
mod redo;
mod released;
mod rows;
mod salvage;
mod sign_in;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod transaction;
mod upgrade;
mod version_1;
pub mod watch;

pub use account::{AccountKey, SpeechChoice, StoredAccount};
pub use appender::Appender;
pub use batch::Batch;
pub use change::Change;
pub use command::{PlayerCommand, PlayerFound};
pub use declaration::{Layout, StoreFile};
pub use game_store::{GameStore, OpenStore};
pub use hints::MEMO_BYTES;
pub use import::Import;
pub use index::{IndexEntry, Listing, Scan};
pub use journal::{Envelope, Note, NoteId, Topic, Undeliverable};
pub use lock::{Lock, PAUSE, REGION, Turn, TurnStart};
pub use player::{Player, PlayerId};
pub use ranking::{Leader, Rank, Standing};
pub use record::{OldRecord, Record, upgrade_with};
pub use records::Records;
pub use released::Store;
pub use rows::{Row, RowBuffer, Table};
pub use sign_in::{LONG_GONE, Naming, Recognition, Visitor};
pub use upgrade::finish as finish_upgrade;

/// The most players in a store, and the most rows in a table.
pub const MOST_PLAYERS: u16 = table::MOST_ROWS;
