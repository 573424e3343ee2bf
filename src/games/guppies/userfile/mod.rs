//! GUPPY.USR, the original's Turbo Pascal file: last month's high scorer, then this month's players by score.
//!
//! The store is the truth. This file is written from it after each call, and read back when someone else has
//! changed it, which its checksum tells.
//!
//! A large file takes too long for other nodes to wait. It is read back in slices, and either patched where it lies or
//! written with the lock let go. Its time of change spares working out its checksum more than once a day.

mod export;
mod import;
mod patch;
mod sort;

pub use export::export;
pub use import::{check_daily, is_as_we_left_it, take_in, take_in_for};
pub use patch::{Patched, patch};

use super::record::GuppiesRecord;
use doorjamb::prelude::files::File;
use doorjamb::prelude::monthly::{Moment, MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Day, Name, Stop, record};

pub const FILE: &[u8] = b"GUPPY.USR";

record! {
    /// A row without its name: `score: comp; lastplay, numofplays: word`.
    #[derive(PartialEq)]
    pub struct RowValues {
        score: i64,
        last_play: u16,
        plays: u16,
    }
}

impl RowValues {
    /// Stands for those of a player who has no row yet.
    pub const UNLISTED: Self = Self { score: 0, last_play: u16::MAX, plays: 0 };

    pub fn of(player: &MonthlyPlayer<GuppiesRecord>) -> Self {
        Self { score: player.score, last_play: player.data.game.last_play, plays: player.data.game.plays }
    }
}

record! {
    /// A record of the file. The name is a `string[40]`.
    struct Row {
        name: Name,
        values: RowValues,
    }
}

impl Row {
    fn of(player: &MonthlyPlayer<GuppiesRecord>) -> Self {
        Self { name: player.name, values: RowValues::of(player) }
    }
}

const ROW_BYTES: u32 = size_of::<Row>() as u32;
/// A file with more rows than this is large.
const FEW_ROWS: u16 = 200;

record! {
    #[record(b"SLGUPPY ", 1)]
    /// What the store knows of the file.
    pub struct UserFileState {
        /// The checksum of the file as we last wrote or read it.
        checksum: u32,
        /// That of the file we were about to put in its place. After a power cut either may be there.
        next_checksum: u32,
        /// The season of its rows, or zero if there has been no file.
        season: u16,
        /// A player whose mark is this has moved since it was written. It is one more each time.
        pub edition: u16,
        /// Not zero if its rows can be copied to the next edition.
        reusable: u8,
        /// The day in the winner's row, which goes back as it was read.
        winners_last_play: u16,
        /// The same for the plays.
        winners_plays: u16,
        /// The time of change of a large file that has `checksum`, or zero if that is not known.
        stamp: u32,
        /// The checksum of a large file that a node has begun to read back, or zero.
        taking_in: u32,
        /// When a node began to write a large file, or zeros. Meanwhile `reusable` says that its work is still good.
        exporting: Moment,
        /// Not zero while a large file is being patched, and so may be torn.
        patching: u8,
        /// The day on which `stamp` was last found to be telling the truth.
        checked_on: Day,
        spare: u8,
    }
}

impl UserFileState {
    /// Whether we wrote the file, so that its rows can be copied to the next one unchecked.
    fn is_reusable(&self) -> bool {
        self.reusable != 0
    }

    /// Whether the file's time of change is being taken on trust, and has not been checked `today`.
    pub fn is_check_due(&self, today: Day) -> bool {
        self.stamp != 0 && today != { self.checked_on }
    }

    fn set_reusable(&mut self, is_reusable: bool) {
        self.reusable = is_reusable.into();
    }
}

/// Has the next edition made from the store alone, since rows are about to change with no move.
pub fn force_rewrite(store: &mut MonthlyStore<GuppiesRecord>) -> Result<(), Stop> {
    let mut world = store.world();
    world.shared.set_reusable(false);
    store.save_world(&world)
}

/// Mixes a row, or what a file has of its last, into `sum`. It takes a word at a time, since a file may have thousands.
#[inline(never)]
fn mix(mut sum: u32, row: &[u8]) -> u32 {
    let mut mix = |word: u32| sum = (sum ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
    let (words, bytes) = row.as_chunks();
    words.iter().for_each(|&word| mix(u32::from_le_bytes(word)));
    bytes.iter().for_each(|&byte| mix(u32::from(byte) + 1));
    sum
}

/// The checksum of a file so far. Each row adds a share of its own, so a patch need not read the others.
#[derive(Clone, Copy)]
struct Checksum {
    sum: u32,
    rows: u32,
}

impl Checksum {
    /// That of no file is zero.
    const OF_EMPTY_FILE: Self = Self { sum: 1, rows: 0 };

    /// What `row` adds as the file's row `number`.
    fn share(number: u32, row: &[u8]) -> u32 {
        mix(number + 1, row)
    }

    #[inline(never)]
    fn and(self, row: &[u8]) -> Self {
        Self { sum: self.sum.wrapping_add(Self::share(self.rows, row)), rows: self.rows + 1 }
    }
}

/// Goes through the file from its start, and gives each row to `add`.
fn fold_rows(disk: &mut File, add: fn(Checksum, &[u8]) -> Checksum) -> Result<u32, Stop> {
    let mut checksum = Checksum::OF_EMPTY_FILE;
    let mut block = [0; 77 * ROW_BYTES as usize];
    disk.seek(0);
    while let count @ 1.. = disk.read(&mut block)? {
        checksum = block.get(..count).unwrap_or_default().chunks(ROW_BYTES as usize).fold(checksum, add);
    }
    Ok(checksum.sum)
}

fn checksum(disk: &mut File) -> Result<u32, Stop> {
    fold_rows(disk, Checksum::and)
}

/// The checksum as the first release worked it out, and left it in the store.
fn first_releases_checksum(disk: &mut File) -> Result<u32, Stop> {
    fold_rows(disk, |checksum, row| Checksum { sum: mix(checksum.sum, row), ..checksum })
}
