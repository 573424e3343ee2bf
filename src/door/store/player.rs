//! A player's record, and how others refer to it.

use super::account::{SpeechChoice, StoredAccount};
use super::copies::Block;
use super::head::{Head, Label};
use super::index::Listing;
use super::record::{Record, Shape};
use crate::door::date::Day;
use crate::door::name::Name;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// Refers to one player for ever, and is safe to save in a record.
///
/// A deleted player's number is given to a newcomer, and their id is not: from then on it refers to nobody.
#[derive(Clone, Copy, PartialEq, Eq, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct PlayerId {
    pub(super) number: u16,
    pub(super) serial: u32,
}

impl PlayerId {
    /// Refers to no player. It is what a record of zeros holds.
    pub const NOBODY: Self = Self { number: 0, serial: 0 };

    /// The player who had `number` in version 1 of the store, for a [`Record::upgrade`] of a record that held numbers.
    pub const fn from_version_1(number: u16) -> Self {
        Self { number, serial: number as u32 }
    }

    /// The player's number, from 1, as callers may be shown it.
    pub const fn number(self) -> u16 {
        self.number
    }
}

/// What lies between a player's head and the game's own record.
pub type PlayerPrefix = ([u8; size_of::<Name>()], [u8; size_of::<StoredAccount>()]);

/// A player's record. The index copies `season`, `mark` and `score`, so that they can be read for all at once.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Player<T> {
    pub(super) label: Label,
    /// Which round of the game the score belongs to. A game with no rounds leaves it 0.
    pub season: u16,
    /// For the game's own use.
    pub mark: u16,
    /// What players are ranked by.
    pub score: i64,
    /// The name that others see. The kit gives no two callers the same.
    pub name: Name,
    pub(super) account: StoredAccount,
    /// The game's own record.
    pub data: T,
}

impl<T> Player<T> {
    /// What other records refer to this player by. It is [`PlayerId::NOBODY`] until the player has been saved.
    pub fn id(&self) -> PlayerId {
        PlayerId { number: self.label.number, serial: self.label.serial }
    }

    /// The player's number, from 1, as callers may be shown it. A newcomer gets it after the player is deleted, so
    /// save the [`id`](Self::id) instead.
    pub fn number(&self) -> u16 {
        self.label.number
    }

    /// What the index had of this player when they were read, if this copy has not been changed since.
    pub fn listing(&self) -> Listing {
        Listing::of(&Head { label: self.label, season: self.season, mark: self.mark, score: self.score })
    }

    /// How often the record has been saved.
    pub fn saves(&self) -> u32 {
        self.label.seal.sequence
    }

    /// Lets this copy be saved over `stored`, which is a later copy of the same player.
    pub(crate) fn supersede(&mut self, stored: &Self) {
        self.label.seal = stored.label.seal;
    }

    /// Whether its score, or the season of that, is not as in an `earlier` copy.
    pub fn has_new_score(&self, earlier: &Self) -> bool {
        self.score != earlier.score || self.season != earlier.season
    }

    /// The day of the player's last call.
    pub fn last_call(&self) -> Day {
        self.label.day
    }

    pub(crate) fn speech(&self) -> SpeechChoice {
        self.account.speech
    }

    /// The name that may leave the board: the player's handle, or with none their name in the game.
    pub fn public_name(&self) -> Name {
        if self.account.handle.is_empty() { self.name } else { self.account.handle }
    }

    /// Gives the record to whoever next calls under `name`, as the sysop's `/RENAME` does.
    pub fn rename(&mut self, name: &Name) {
        self.name = *name;
        self.account.zero();
    }

    /// Makes this the record of someone who has never been saved, so that a copy of a deleted player can be added again.
    pub fn forget_id(&mut self) {
        self.label.zero();
    }

    /// Brings the label up to date with the name and the account.
    #[inline(always)]
    pub(super) fn relabel(&mut self) {
        self.label.key = self.name.hash();
        self.label.tags = self.account.tags();
    }
}

impl<T: Record> Player<T> {
    /// Someone who has never been saved, with a record of zeros.
    pub fn new(name: &Name) -> Self {
        let mut player = Self::new_zeroed();
        player.name = *name;
        player
    }

    pub(super) const SHAPE: Shape = Shape { prefix: size_of::<PlayerPrefix>() as u16, ..Shape::of::<T>() };

    pub(super) fn head(&mut self) -> &mut Head {
        self.parts().0
    }

    /// The head, and all that follows it.
    pub(super) fn parts(&mut self) -> (&mut Head, &[u8]) {
        let (head, body) = split(self.as_mut_bytes());
        (head, body)
    }

    pub(super) fn block(&mut self) -> Block<'_> {
        let (head, body) = self.parts();
        Block::new(head, body)
    }
}

/// The head of a row, and the rest of it.
#[inline(never)]
pub fn split(row: &mut [u8]) -> (&mut Head, &mut [u8]) {
    let Ok(parts) = Head::mut_from_prefix(row) else { panic!("every row starts with a head") };
    parts
}

/// The part of a player's row that is the same in every game.
#[inline(never)]
pub fn common_part(row: &mut [u8]) -> &mut Player<()> {
    let (common, _) = row.split_first_chunk_mut::<{ size_of::<Player<()>>() }>().expect("the row is a player's");
    zerocopy::transmute_mut!(common)
}
