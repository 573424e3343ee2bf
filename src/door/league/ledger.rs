//! What a store keeps so that no event is applied twice, and the entries that the hub sends it.
//!
//! After a restore, or a power cut on the hub, an event may be sent again. So besides its place in the hub's stream, a
//! store remembers the latest events themselves.

use super::post::{Address, Contents};
use super::{Board, BoardNumber, Item, Items, Post, PostBatch, digest};
use crate::door::stop::Stop;
use crate::door::store::{Record, Row, Scan};
use crate::record;
use core::marker::PhantomData;
use heapless::Vec;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The most entries that are applied from one packet.
pub const MOST_ENTRIES: usize = 96;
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

impl Mark {
    /// The id that an event is given when it is first put in an outbox, under this mark.
    pub fn first_id(self) -> u64 {
        u64::from(self.check) << 32 | u64::from(self.at)
    }
}

record! {
    /// What the ledger remembers of an entry that has been applied. It is the same each time that the entry comes.
    #[derive(PartialEq, Eq)]
    pub struct Fingerprint {
        /// A digest of the event's id and of its sender, which is left out for an event of our own.
        event: [u8; 7],
        kind: u8,
    }
}

impl Fingerprint {
    /// That of another word of the hub's on the same event.
    pub fn of_word(self, kind: EntryKind) -> Self {
        Self { kind: kind as u8, ..self }
    }

    /// The id of the reply to this event.
    pub fn reply_id(self) -> u64 {
        digest(&[self.as_bytes()])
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
    pub events: [Fingerprint; PAGE_EVENTS],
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
    pub fn events(&self) -> &[Fingerprint] {
        self.events.get(..self.count.into()).unwrap_or(&self.events)
    }

    pub fn is_full(&self) -> bool {
        usize::from(self.count) >= PAGE_EVENTS
    }

    pub fn remember(&mut self, fingerprint: Fingerprint) {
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
    /// The hub's word that its receiver has gone without saying so. If the receiver says so later, `Delivered` follows.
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
        /// The hub's word has only a receipt, unless it is on goods that have been delivered.
        pub contents: Contents,
    }
}

impl Item for Entry {
    const TAG: u8 = 2;
}

impl Entry {
    /// Gives `each` every one of `entries`, without the board's name and the contents, which take most of the time to read.
    #[inline(never)]
    pub fn each_head(mut entries: Items, each: &mut dyn FnMut(&Self)) {
        const END: usize = core::mem::offset_of!(Entry, board) + size_of::<BoardNumber>();
        let entry = &mut Self::zeros();
        while let Some(item) = entries.next_packed() {
            entry.as_mut_bytes()[..END].fill(0);
            if item.unpack_start(entry, END) {
                each(entry);
            }
        }
    }

    /// It is `None` for a kind that a later release has added.
    pub fn kind(&self) -> Option<EntryKind> {
        [EntryKind::Event, EntryKind::Delivered, EntryKind::Returned].into_iter().find(|&kind| kind as u8 == self.kind)
    }

    pub fn set_kind(&mut self, kind: EntryKind) {
        self.kind = kind as u8;
    }

    /// Leaves out of an event for the hub what its mark gives: its key, and its id unless it is a reply or a repeat.
    /// Doing so again puts them back.
    pub fn fold_for_hub(&mut self) {
        self.key ^= self.mark.at;
        self.id ^= self.mark.first_id();
    }

    /// Leaves out of an entry of the hub's what the member's store, which has `epoch`, has no use for.
    pub fn trim_for_member(&mut self, epoch: u32) {
        if self.kind() == Some(EntryKind::Event) {
            self.epoch = 0;
            self.key = 0;
            self.address = Address::zeros();
        } else {
            self.epoch ^= epoch;
        }
    }

    /// Whether a word that has been [trimmed](Self::trim_for_member) is on an event that this store has sent, and not one
    /// from before a reset.
    pub fn is_of_this_epoch(&self) -> bool {
        self.epoch == 0
    }

    #[inline(never)]
    pub fn fingerprint(&self) -> Fingerprint {
        let sender = if self.kind() == Some(EntryKind::Event) { self.board.number.number } else { 0 };
        let [event @ .., _] = digest(&[&[sender], &self.id.to_le_bytes()]).to_le_bytes();
        Fingerprint { event, kind: self.kind }
    }
}

/// What a store's ledger has about the events of one packet. Of an event of our own it may have both of the hub's words.
#[derive(Default)]
pub struct Known(Vec<Fingerprint, { 2 * MOST_ENTRIES }>);

impl Known {
    /// Looks up the first [`MOST_ENTRIES`] of `entries`.
    #[inline(never)]
    pub fn look_up<P: Post>(&mut self, store: &mut PostBatch<P>, entries: Items) -> Result<(), Stop> {
        let mut wanted = Vec::<_, MOST_ENTRIES>::new();
        Entry::each_head(entries, &mut |entry| _ = wanted.push(entry.fingerprint().event));
        // A whole ledger is long, and this passes over most of it by one byte.
        let mut is_first_byte = [false; 256];
        wanted.iter().for_each(|event| is_first_byte[usize::from(event[0])] = true);
        self.0.clear();
        let scan = &mut Scan::default();
        while let Some(page) = &store.next_row::<LedgerPage<P>>(scan)? {
            for &fingerprint in page.events() {
                if is_first_byte[usize::from(fingerprint.event[0])] && wanted.contains(&fingerprint.event) {
                    self.add(fingerprint);
                }
            }
        }
        Ok(())
    }

    pub fn has(&self, fingerprint: Fingerprint) -> bool {
        self.0.contains(&fingerprint)
    }

    pub fn add(&mut self, fingerprint: Fingerprint) {
        if !self.has(fingerprint) {
            let _ = self.0.push(fingerprint);
        }
    }
}
