//! Events that go from board to board: letters, fleets, lines of chat.

use super::ledger::{LedgerPage, Mark};
use super::{BoardNumber, DoorFiles, Event, Inbox, Item};
use crate::door::date::Day;
use crate::door::stop::Stop;
use crate::door::store::{Batch, GameStore, Record, Records, Row, StoreFile, Table};
use crate::{record, sys};
use core::marker::PhantomData;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The most bytes in an event.
pub const MOST_EVENT_BYTES: usize = 400;
/// The most events that callers may have waiting in an outbox.
pub const MOST_WAITING: u16 = 200;

/// A game's events. Each that is addressed to one board takes effect exactly once: there, or else back at home. One that
/// has come home from a silent board, and proves to have arrived after all, is then [forgotten](super::Fate::Forgotten).
///
/// The game's store has two more tables for them, [`OUTBOX_TABLE`](Self::OUTBOX_TABLE) and
/// [`LEDGER_TABLE`](Self::LEDGER_TABLE). So a backup of the game has them too.
pub trait Post: Copy + 'static {
    /// Tells it from other games' events, from 1 to 7. It never changes.
    const NUMBER: u8;
    /// The door that it belongs to.
    const DOOR: DoorFiles;
    /// The file of the events that are on their way.
    const OUTBOX: &'static [u8];
    /// The file in which LEAGUE notes which events have been applied.
    const LEDGER: &'static [u8];
    /// For [`StoreFile::tables`](crate::prelude::StoreFile::tables).
    const OUTBOX_TABLE: Table = Table::of::<Outgoing<Self>>();
    /// For [`StoreFile::tables`](crate::prelude::StoreFile::tables).
    const LEDGER_TABLE: Table = Table::of::<LedgerPage<Self>>();

    /// The store's record of a player.
    type Player: Record;
    /// Its world.
    type World: Record;
    /// Its notes.
    type Note: Record;
    /// What it keeps from one event to the next, such as an open file, until [`finish`](Self::finish). Most have `()`.
    type Desk: Default;

    /// The store.
    fn store() -> &'static StoreFile<Self::Player, Self::World, Self::Note>;

    /// Runs before the outbox is read, for a game whose door leaves LEAGUE to put its events there. It does up to a
    /// second's work, and says whether to be called again.
    fn gather(_: &mut PostBatch<Self>) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Applies an event, with one [`Inbox::commit`]. If it commits nothing, the event is passed over. Change the store
    /// in no other way, since a power cut would then have it done twice.
    fn receive(inbox: &mut Inbox<Self>, event: &Event) -> Result<(), Stop>;

    /// Runs once the events so far have been saved, to bring up to date any file that is a copy of some of the store.
    fn finish(_: &mut PostBatch<Self>, _: &mut Self::Desk) -> Result<(), Stop> {
        Ok(())
    }
}

/// The open store of a game that has events, in its door.
pub type PostStore<'a, P> = GameStore<'a, <P as Post>::Player, <P as Post>::World, <P as Post>::Note>;
/// The same in LEAGUE.
pub type PostBatch<'a, P> = Batch<'a, <P as Post>::Player, <P as Post>::World, <P as Post>::Note>;

/// Where an event goes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum To {
    /// To one board. It arrives exactly once, or is [returned](super::Fate::Returned).
    Board(BoardNumber),
    /// To this board's neighbours, which are up to eight. A board is given 1,500 bytes of those a day, and no more.
    Neighbours,
    /// To every other board. A board is given 600 bytes of those a day, so it is for what is rare, such as a champion.
    All,
}

record! {
    /// A [`To`] as it is stored and sent.
    pub struct Address {
        reach: u8,
        board: BoardNumber,
    }
}

impl Address {
    const ONE_BOARD: u8 = 0;
    const NEIGHBOURS: u8 = 1;
    const ALL: u8 = 2;

    pub fn of(to: To) -> Self {
        match to {
            To::Board(board) => Self { reach: Self::ONE_BOARD, board },
            To::Neighbours => Self { reach: Self::NEIGHBOURS, board: BoardNumber::zeros() },
            To::All => Self { reach: Self::ALL, board: BoardNumber::zeros() },
        }
    }

    /// A reach that a later release may add leads to no board, so its event comes home.
    pub fn to(self) -> To {
        match self.reach {
            Self::ONE_BOARD => To::Board(self.board),
            Self::NEIGHBOURS => To::Neighbours,
            Self::ALL => To::All,
            _ => To::Board(BoardNumber::zeros()),
        }
    }
}

/// Why an event is in an outbox.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The game has sent it.
    Own = 0,
    /// It came from the board that it is addressed to, and is going back.
    SentBack = 1,
    /// It came from that board and has been applied, which a hub that has been restored must learn again.
    Receipt = 2,
}

record! {
    /// What the hub adds to an entry, so that its receiver can later prove what the hub may not remember.
    pub struct Receipt {
        /// When it was made, by the hub's clock.
        pub day: Day,
        /// Lets the receiver send the reply to this event, or send again the event that this word is about, even if it is
        /// out of the league by then.
        pub permit: u32,
        /// For goods, the epoch of the store that sent them, and the proof that it did. Otherwise they are zero.
        pub epoch: u32,
        pub seal: u32,
    }
}

record! {
    /// What an event says.
    pub struct Contents {
        pub receipt: Receipt,
        role: u8,
        /// As [`Item::HAS_GOODS`].
        pub has_goods: u8,
        pub tag: u8,
        pub bytes: [u8; MOST_EVENT_BYTES],
    }
}

impl Contents {
    pub fn role(&self) -> Role {
        [Role::SentBack, Role::Receipt].into_iter().find(|&role| role as u8 == self.role).unwrap_or(Role::Own)
    }

    pub fn set_role(&mut self, role: Role) {
        self.role = role as u8;
    }

    /// What it says, if that is a `T`.
    pub fn read<T: Item>(&self) -> Option<T> {
        T::read_from_prefix(&self.bytes).ok().filter(|_| self.tag == T::TAG).map(|(item, _)| item)
    }

    /// Fills contents that are zeros.
    #[inline(always)]
    pub fn fill<T: Item>(&mut self, item: &T) {
        const { assert!(size_of::<T>() <= MOST_EVENT_BYTES, "an event may have up to 400 bytes") };
        self.has_goods = T::HAS_GOODS.into();
        self.tag = T::TAG;
        let _ = item.write_to_prefix(&mut self.bytes);
    }
}

/// An event in the outbox. Commit it with [`Change::put`](crate::prelude::Change::put), in the transaction that takes
/// its ships or its stamp from the sender.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Outgoing<P> {
    /// Later events have greater keys.
    pub(crate) key: u32,
    /// No two events of one board have the same, even where a restored store uses a key again.
    pub(crate) id: u64,
    /// Tells this row from one that had its key before a restore, which may have been the same reply.
    check: u32,
    pub(crate) posted: Day,
    pub(crate) address: Address,
    pub(crate) contents: Contents,
    game: PhantomData<P>,
}

impl<P: Post> Record for Outgoing<P> {
    const KIND: [u8; 8] = *b"OUTBOX  ";
    const VERSION: u16 = 1;
}

impl<P: Post> Row for Outgoing<P> {
    const FILE: &'static [u8] = P::OUTBOX;

    fn key(&self) -> u32 {
        self.key
    }
}

impl<P> Outgoing<P> {
    /// Its place in the stream to the hub.
    pub(crate) fn mark(&self) -> Mark {
        Mark { at: self.key, check: self.check }
    }
}

impl<P: Post> Outgoing<P> {
    /// An event for the next transaction on `store`, or `None` if 200 are waiting already. Send none unless
    /// [`League::read`](super::League::read) finds a league, since nothing would take them away.
    #[inline(always)]
    pub fn new<T: Item>(
        store: &mut impl Records<P::Player, P::World, P::Note>,
        to: To,
        item: &T,
    ) -> Result<Option<Self>, Stop> {
        if store.row_count::<Self>()? >= MOST_WAITING {
            return Ok(None);
        }
        Ok(Some(Self::with_key(store.fresh_key::<Self>()?, to, item)))
    }

    /// One more event for the same transaction, to follow this one.
    #[inline(always)]
    pub fn then<T: Item>(&self, to: To, item: &T) -> Self {
        Self::with_key(self.key + 1, to, item)
    }

    #[inline(always)]
    fn with_key<T: Item>(key: u32, to: To, item: &T) -> Self {
        let mut event = Self::new_zeroed();
        event.label(key, to);
        event.contents.fill(item);
        event
    }

    #[inline(never)]
    pub(crate) fn label(&mut self, key: u32, to: To) {
        self.key = key;
        self.check = sys::entropy();
        self.id = self.mark().first_id();
        self.posted = Day::today();
        self.address = Address::of(to);
    }

    /// Where it is going.
    pub fn to(&self) -> To {
        self.address.to()
    }

    /// The day on which it was sent.
    pub fn posted(&self) -> Day {
        self.posted
    }

    /// What it says, if that is a `T` that the game has sent. The rows of the outbox are the events whose fate is not
    /// yet known.
    pub fn read<T: Item>(&self) -> Option<T> {
        self.contents.read().filter(|_| self.contents.role() == Role::Own)
    }
}
