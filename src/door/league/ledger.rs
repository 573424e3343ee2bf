//! What a store keeps so that no event is applied twice, and the entries that the hub sends it.
//!
//! After a restore, or a power cut on the hub, an event may be sent again. So besides its place in the hub's stream, a
//! store remembers the latest events themselves.

use super::post::{Address, Contents};
use super::{Board, Item, Post, digest};
use crate::door::store::{Record, Row};
use crate::record;
use core::marker::PhantomData;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The events that a page remembers. With them its row fills two sectors.
pub const PAGE_EVENTS: usize = 118;
/// The key of the page that is being filled.
pub const CURRENT_PAGE: u32 = 0;
/// How many full pages are kept, under the keys from 1.
pub const FULL_PAGES: u32 = 16;

record! {
    /// An entry's place in a stream, with a check that tells it from any other that has had that place. Zeros are
    /// before the first.
    #[derive(PartialEq, Eq, Debug)]
    pub struct Mark {
        pub at: u32,
        pub check: u32,
    }
}

record! {
    /// How a store stands with the hub.
    pub struct Position {
        /// Drawn when LEAGUE first meets the store, so a game that has been reset has another.
        pub epoch: u32,
        /// The last entry of the hub's that has been applied.
        pub applied: Mark,
        /// The latest event that has left the outbox.
        pub settled: Mark,
    }
}

/// A row of a store's ledger.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct LedgerPage<P> {
    pub key: u32,
    /// How many pages have been filled before this one.
    pub number: u32,
    pub position: Position,
    pub count: u8,
    /// The [`Entry::fingerprint`] of each.
    pub events: [[u8; 8]; PAGE_EVENTS],
    game: PhantomData<P>,
}

impl<P: Post> Record for LedgerPage<P> {
    const KIND: [u8; 8] = *b"LEDGER  ";
    const VERSION: u16 = 1;
}

impl<P: Post> Row for LedgerPage<P> {
    const FILE: &'static [u8] = P::LEDGER;

    fn key(&self) -> u32 {
        self.key
    }
}

impl<P> LedgerPage<P> {
    pub fn events(&self) -> &[[u8; 8]] {
        self.events.get(..self.count.into()).unwrap_or(&self.events)
    }

    pub fn is_full(&self) -> bool {
        usize::from(self.count) >= PAGE_EVENTS
    }

    pub fn remember(&mut self, fingerprint: [u8; 8]) {
        if let Some(place) = self.events.get_mut(usize::from(self.count)) {
            *place = fingerprint;
            self.count += 1;
        }
    }
}

/// What an entry of a stream is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum EntryKind {
    /// An event on its way.
    Event = 1,
    /// The hub's word to its sender that an event has been applied.
    Delivered = 2,
    /// The hub's word that it never will be.
    Returned = 3,
}

record! {
    /// One entry of a stream, in either direction.
    pub struct Entry {
        /// Its place in its stream.
        pub mark: Mark,
        kind: u8,
        /// The epoch of the store that sent the event, and the event's key and id there.
        pub epoch: u32,
        pub key: u32,
        pub id: u64,
        pub address: Address,
        /// The board that an event is from, or in the hub's word on an event, the board that it was for.
        pub board: Board,
        /// The hub's word has them only for goods that have been delivered.
        pub contents: Contents,
    }
}

impl Item for Entry {
    const TAG: u8 = 2;
}

impl Entry {
    /// It is `None` for a kind that a later release has added.
    pub fn kind(&self) -> Option<EntryKind> {
        [EntryKind::Event, EntryKind::Delivered, EntryKind::Returned].into_iter().find(|&kind| kind as u8 == self.kind)
    }

    pub fn set_kind(&mut self, kind: EntryKind) {
        self.kind = kind as u8;
    }

    /// What is the same each time that this event comes, or for each word of the hub's on one event of ours.
    pub fn fingerprint(&self) -> [u8; 8] {
        let sender = if self.kind() == Some(EntryKind::Event) { self.board.number.number } else { 0 };
        digest(&[&[sender], &self.id.to_le_bytes()]).to_le_bytes()
    }
}
