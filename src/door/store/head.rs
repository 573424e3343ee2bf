//! The start of every row, whether it holds a player, a note or a row of a game's own table.

use super::copies::Seal;
use super::index::IndexEntry;
use crate::door::date::Day;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

/// The part of a row that only the store changes.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
pub struct Label {
    pub seal: Seal,
    /// The row's place in its file, from 1. It is 0 in a row that has never been saved. On the disk, a
    /// [loose](super::index) row has the header's `loose_mark` here.
    pub number: u16,
    /// No two occupants of a file ever have the same. It is 0 in a vacant row.
    pub serial: u32,
    /// What the row is looked up by: the hash of a player's name, a note's serial, or a table's own key.
    pub key: u32,
    /// More to look it up by: hashes of a player's account, or the players that a note is between.
    pub tags: [u16; 3],
    /// The day of a player's last call, or on which another row was written. It is 0 only in a vacant row.
    pub day: Day,
}

/// All of a row that the index copies.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
pub struct Head {
    pub label: Label,
    pub season: u16,
    pub mark: u16,
    pub score: i64,
}

impl Head {
    /// The head of row `number` when nothing is in it.
    pub fn vacant(number: u16) -> Self {
        let mut head = Self::new_zeroed();
        head.label.number = number;
        head
    }

    /// Whether the index would hold the same for both.
    #[inline(never)]
    pub fn has_entry_of(&self, other: &Self) -> bool {
        IndexEntry::of(self).as_bytes() == IndexEntry::of(other).as_bytes()
    }

    pub fn is_vacant(&self) -> bool {
        self.label.serial == 0
    }
}

/// Today, as the day of a row that is not vacant.
pub fn today() -> Day {
    Day::today().max(Day(1))
}
