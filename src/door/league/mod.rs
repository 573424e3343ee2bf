//! What a game needs to be played across the boards of a league. `docs/league-games.md` is the guide.
//!
//! A door knows nothing of packets. It reads a [`League`] and [`Items`] from files in its folder, and puts an
//! [`Outgoing`] event in its store. The rest is done by LEAGUE, a program of its own, through the game's [`Standings`]
//! and [`Post`]. None of their code is linked into the door.

mod board_names;
mod filter;
pub mod inbox;
mod leaderboard;
pub mod ledger;
mod monthly;
pub mod post;
pub mod sheet;
mod sheet_file;
pub mod slots;
mod standings;
pub mod tournament;

pub use board_names::BoardNames;
pub use filter::Filter;
pub use inbox::{Event, Fate, Inbox};
pub use leaderboard::{Leaderboard, MonthReport};
pub use monthly::{MonthlyStandings, MonthlyTable};
pub use post::{MOST_EVENT_BYTES, Outgoing, Post, PostBatch, PostStore, To};
pub use sheet::{Item, Items, Sheet};
pub use standings::{Hub, KEPT_BYTES, SHEET_BYTES, Standings};

use crate::door::date::Day;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::record;
use core::hash::Hasher;

/// The file in a door's folder that holds its [`League`].
pub const LEAGUE_FILE: &[u8] = b"LEAGUE.INF";
/// How many days before its own the hub sends seeds for.
pub const SEEDS_BEHIND: u16 = 7;
/// How many days it sends seeds for in all.
const SEEDS: usize = 15;

record! {
    /// A board's number in its league, from 1. Zero is no board.
    #[derive(PartialEq, Eq, PartialOrd, Ord, Debug)]
    pub struct BoardNumber {
        /// The number.
        pub number: u8,
    }
}

record! {
    /// A board of the league.
    pub struct Board {
        /// What events are addressed by.
        pub number: BoardNumber,
        /// What callers are shown.
        pub name: Name,
    }
}

record! {
    /// The league, as the hub last described it to this board.
    pub struct League {
        /// The league's name.
        pub name: Name,
        /// This board.
        pub board: Board,
        /// How many boards take part.
        pub boards: u8,
        pub(crate) first_seed_day: Day,
        pub(crate) seeds: [u64; SEEDS],
    }
}

impl Item for League {
    const TAG: u8 = 1;
}

impl League {
    /// The league that this door's board is in, if it is in one and has heard from the hub.
    #[inline(never)]
    pub fn read(lock: &Lock) -> Result<Option<Self>, Stop> {
        let mut buffer = [0; 2 * size_of::<Self>()];
        Ok(Items::read(lock, LEAGUE_FILE, &mut buffer)?.first())
    }

    /// Whether the board is in one, for a door that has a key to offer then.
    #[inline(never)]
    pub fn is_joined(node: u16) -> Result<bool, Stop> {
        let _lock = Lock::take(node)?;
        crate::door::disk::exists(LEAGUE_FILE)
    }

    /// A number that is the same on every board for `day`, and that cannot be foreseen from those of other days. The
    /// hub sends them from a week back to a week ahead. With none, as on a board that is cut off, play locally.
    pub fn seed(&self, day: Day) -> Option<u64> {
        let seeds = self.seeds;
        seeds.get(usize::from(day.0.wrapping_sub(self.first_seed_day.0))).copied()
    }
}

/// How LEAGUE tells that a door is in a folder.
#[derive(Clone, Copy)]
pub struct DoorFiles {
    /// The door's program, such as `COVER11.EXE`.
    pub program: &'static [u8],
    /// The main file of its store, such as `COVER11.DAT`. A native door's folder may have nothing else.
    pub store: &'static [u8],
    /// The game's name, for the sysop.
    pub title: crate::sys::Text,
}

/// Something that is done for each part that games have in a league. A game offers its parts in a function
/// `each_part(each: &mut impl EachPart)`, which LEAGUE's program calls.
pub trait EachPart {
    /// Does it for a table.
    fn standings<S: Standings>(&mut self);

    /// Does it for a game's events.
    fn post<P: Post>(&mut self);
}

/// A number that differs whenever `pieces` do. It has no key, so it proves nothing about who made it.
#[inline(never)]
pub fn digest(pieces: &[&[u8]]) -> u64 {
    let mut hasher = siphasher::sip::SipHasher13::new();
    pieces.iter().for_each(|piece| hasher.write(piece));
    hasher.finish()
}
