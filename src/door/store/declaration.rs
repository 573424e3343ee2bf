//! What a game says that it saves.

use super::game_store::OpenStore;
use super::header::WORLD_LIMIT;
use super::journal::MOST_NEWS;
use super::open::WantedFile;
use super::player::Player;
use super::record::{Record, Shape};
use super::rows::Table;
use super::transaction::{MOST_CHANGES, StageSideTables};
use super::upgrade;
use crate::door::disk;
use crate::door::stop::Stop;
use core::marker::PhantomData;

/// The most bytes in a player's row, so that the kit can hold one without knowing its type.
pub const PLAYER_LIMIT: usize = 4096;

/// A game's store: its players, who each have a record `P`; one record `W` for the world that they share; a journal of
/// notes `N`; and tables of the game's own. Declare it as a `static`, and name it in
/// [`Program::store`](crate::prelude::Program::store).
///
/// ```
/// # use doorjamb::prelude::*;
/// # record! { #[record(b"PIG     ", 1)] struct Pot { points: u16 } }
/// static SAVES: StoreFile<Pot> = StoreFile::new(b"PIG.DAT");
/// ```
pub struct StoreFile<P, W = (), N = ()> {
    pub(crate) layout: Layout,
    types: PhantomData<fn(P, W, N)>,
}

/// A [`StoreFile`] without its types.
#[derive(Clone, Copy)]
pub struct Layout {
    pub file: &'static [u8],
    pub(super) second_name: Option<&'static [u8]>,
    pub(super) players: Shape,
    pub(super) world: Shape,
    pub(super) journal: Option<Table>,
    /// How many notes the journal holds besides those that are kept.
    pub(super) news: u16,
    pub(super) tables: &'static [Table],
    pub(super) stage_side_tables: Option<StageSideTables>,
    pub(super) computer_mark: Option<u16>,
}

impl<P: Record, W: Record, N: Record> StoreFile<P, W, N> {
    /// A store whose players and world are in `file`, which is in the door's folder.
    ///
    /// A player's record may have up to 3,900 bytes, and the world 384. Put what is larger in a table.
    pub const fn new(file: &'static [u8]) -> Self {
        assert!(size_of::<Player<P>>() <= PLAYER_LIMIT, "the player's record is too big; put some of it in a table");
        assert!(size_of::<W>() <= WORLD_LIMIT, "the world is too big; put some of it in a table");
        let layout = Layout {
            file,
            second_name: None,
            players: Player::<P>::SHAPE,
            world: Shape::of::<W>(),
            journal: None,
            news: 0,
            tables: &[],
            stage_side_tables: None,
            computer_mark: None,
        };
        Self { layout, types: PhantomData }
    }

    /// Gives it a journal in `file`. That holds the latest `news` notes, from 32 to 2,048, and besides them every note
    /// that is [kept](super::Envelope::kept).
    pub const fn journal(mut self, file: &'static [u8], news: u16) -> Self {
        assert!(news as usize >= MOST_CHANGES && news <= MOST_NEWS, "a journal holds from 32 to 2,048 notes");
        self.layout.journal = Some(Table::new(file, Shape::of::<N>()));
        self.layout.news = news;
        self.layout.stage_side_tables = Some(OpenStore::stage_side_tables);
        self
    }

    /// Gives it tables of the game's own: `.tables(&[Table::of::<Planet>()])`.
    pub const fn tables(mut self, tables: &'static [Table]) -> Self {
        self.layout.tables = tables;
        self.layout.stage_side_tables = Some(OpenStore::stage_side_tables);
        self
    }

    /// Says that players who have this [`mark`](Player::mark) are the computer's. No caller and no name ever leads to
    /// one, and none gives way to a newcomer.
    pub const fn computer_players(mut self, mark: u16) -> Self {
        self.layout.computer_mark = Some(mark);
        self
    }

    /// Has the main file take this name if another program's file has its usual one. That file is then left alone,
    /// where otherwise it is moved aside as damaged.
    pub const fn second_name(mut self, file: &'static [u8]) -> Self {
        self.layout.second_name = Some(file);
        self
    }
}

impl Layout {
    /// What the main file should hold.
    #[inline(never)]
    pub(super) fn main_file(&self) -> WantedFile<'_> {
        WantedFile { name: self.file, second_name: self.second_name, rows: &self.players, world: &self.world }
    }

    /// The journal and the game's own tables.
    pub(super) fn side_tables(&self) -> impl Iterator<Item = &Table> {
        self.journal.iter().chain(self.tables)
    }

    /// Whether any of its files has been made.
    pub fn exists(&self) -> Result<bool, Stop> {
        self.files().try_fold(false, |is_found, file| Ok(is_found || is_made(file)?))
    }

    pub(super) fn has_main_file(&self) -> Result<bool, Stop> {
        Ok(is_made(self.file)? || self.second_name.map_or(Ok(false), is_made)?)
    }

    /// The names of all its files, the main one first.
    pub fn files(&self) -> impl Iterator<Item = &'static [u8]> {
        [self.file].into_iter().chain(self.second_name).chain(self.side_tables().map(|table| table.file))
    }
}

#[inline(never)]
fn is_made(file: &[u8]) -> Result<bool, Stop> {
    Ok(disk::exists(file)? || upgrade::is_waiting(file)?)
}
