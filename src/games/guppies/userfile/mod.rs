//! GUPPY.USR, the original's Turbo Pascal file: last month's high scorer, then this month's players by score.
//!
//! The store is the truth. This file is written from it after each call, and read back when someone else has
//! changed it, which its checksum tells.

mod export;
mod import;
mod sort;

pub use export::export;
pub use import::open;

use super::record::Guppy;
use doorjamb::prelude::Record;
use doorjamb::prelude::files::File;
use doorjamb::prelude::monthly::{MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Name, Stop};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

pub const FILE: &[u8] = b"GUPPY.USR";

/// A row without its name: `score: comp; lastplay, numofplays: word`.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Figures {
    score: i64,
    last_play: u16,
    plays: u16,
}

impl Figures {
    pub fn of(player: &MonthlyPlayer<Guppy>) -> Self {
        Self { score: player.score, last_play: player.data.game.last_play, plays: player.data.game.plays }
    }
}

/// A record of the file. The name is a `string[40]`.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Row {
    name: Name,
    figures: Figures,
}

const ROW_BYTES: u32 = size_of::<Row>() as u32;

/// What the store's header knows of the file.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Ledger {
    /// The checksum of the file as we last wrote or read it.
    checksum: u32,
    /// That of the file we were about to put in its place. After a power cut either may be there.
    next_checksum: u32,
    /// The season of its rows, or zero if there has been no file.
    season: u16,
    /// A player whose mark is this has moved since it was written. It is one more each time.
    pub edition: u16,
    /// Not zero if we wrote it, so that its rows can be copied to the next one unchecked.
    ours: u8,
    /// The day and plays in the winner's row, which go back as they were read.
    winners_words: [u16; 2],
    spare: [u8; 16],
}

impl Record for Ledger {
    const KIND: [u8; 8] = Guppy::KIND;
    const VERSION: u16 = 1;
}

/// Has the next edition made from the store alone, since rows are about to change with no move.
pub fn disown(store: &mut MonthlyStore<Guppy>) -> Result<(), Stop> {
    let mut world = store.world();
    world.shared.ours = 0;
    store.save_world(&world)
}

/// Adds a row, or what a file has of its last, to a checksum. It takes a word at a time, since every call checks the
/// whole file.
#[inline(never)]
fn add_row(mut sum: u32, row: &[u8]) -> u32 {
    let mut mix = |word: u32| sum = (sum ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
    let (words, bytes) = row.as_chunks();
    words.iter().for_each(|&word| mix(u32::from_le_bytes(word)));
    bytes.iter().for_each(|&byte| mix(u32::from(byte) + 1));
    sum
}

/// The checksum of an empty file. That of no file is zero.
const EMPTY: u32 = 1;

#[inline(never)]
fn checksum(disk: &mut File) -> Result<u32, Stop> {
    let (mut sum, mut block) = (EMPTY, [0; 77 * ROW_BYTES as usize]);
    while let count @ 1.. = disk.read(&mut block)? {
        sum = block.get(..count).unwrap_or_default().chunks(ROW_BYTES as usize).fold(sum, add_row);
    }
    Ok(sum)
}
