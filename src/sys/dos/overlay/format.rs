//! What the linker writes for the loader: see `linker/src/overlay/record.rs`.
//! A paragraph counts from the start of the program.

use super::super::memory::peek;
use super::super::process::PSP;
use core::cell::Cell;

/// The linker gives an address in piece `n` this plus `n` for its segment.
pub const PIECE_MARK: u16 = 0xFF00;
pub const MOST_PIECES: usize = 128;
/// In a list of fix-ups, this moves on by 254 bytes and mends nothing.
pub const SKIP: u8 = 255;
pub const PSP_PARAGRAPHS: u16 = 0x10;

#[repr(C)]
pub struct Table {
    /// Tells this build from any other.
    pub stamp: u32,
    /// The paragraph and offset of the first [`Row`].
    rows: u32,
    /// The paragraphs up to the top of the stack.
    pub resident: u16,
    /// The paragraphs that the program needs.
    pub least: u16,
    /// The paragraphs that it needs for every piece to have a place of its own.
    pub ample: u16,
    /// The bytes in the list of resident fix-ups, which is at the floor of the stack.
    pub resident_fixups: u16,
    count: u16,
    /// The paragraphs that it needs for every piece to be at home.
    pub homes: u16,
    /// The paragraphs of spare memory that it would like besides.
    pub spare_memory: u16,
    unused: u16,
    pieces: [Piece; 0],
}

/// A segment of code and far constants that is read from the EXE.
#[repr(C)]
pub struct Piece {
    /// The paragraph of the EXE at which its image starts.
    pub start: u16,
    pub paragraphs: u16,
    /// The bytes that follow its image: its fix-ups, and then the stamp.
    pub tail: u16,
    /// The segment that it has in this run. The linker leaves here its paragraph in the room that pieces share.
    pub segment: Cell<u16>,
    /// Its paragraph for when memory goes so far but is not ample.
    pub home: u16,
    /// Its paragraph for when memory does not go as far as its home.
    pub lodging: u16,
}

impl Piece {
    /// Whether it has a part of the segments from `start` up to `end`, in this run.
    #[inline(never)]
    pub fn overlaps(&self, start: u16, end: u16) -> bool {
        self.segment.get() < end && start < self.segment.get() + self.paragraphs
    }
}

/// The rows before those of the overlays. All but the first are only sets of pieces.
pub mod rows {
    /// For the code that is outside every overlay.
    pub const OUTSIDE: u16 = 0;
    /// What the early overlays need.
    pub const EARLY: u16 = 1;
    /// What an ordinary run may need once it has started.
    pub const LATER: u16 = 2;
    /// The pieces whose home is no other's.
    pub const ALONE: u16 = 3;
}

/// What an overlay needs.
#[derive(Clone, Copy)]
pub struct Row(u32);

impl Row {
    #[inline(never)]
    pub fn numbered(number: u16) -> Self {
        let size = 4 + 4 * words_in_a_set() as u32;
        Self((u32::from(first_segment()) << 16) + table().rows + u32::from(number) * size)
    }

    /// The bytes of stack that must be free when the overlay is entered.
    pub fn stack(self) -> u16 {
        peek(self.0) as u16
    }

    /// Whether it is read together with the other early overlays.
    pub fn is_early(self) -> bool {
        peek(self.0) >> 16 != 0
    }

    /// Whether it has piece `number`.
    #[inline(never)]
    pub fn has(self, number: usize) -> bool {
        self.pieces(number / 32) & 1 << (number % 32) != 0
    }

    /// A bit for each of 32 pieces, which is set if the overlay needs it.
    pub fn pieces(self, word: usize) -> u32 {
        peek(self.0 + 4 + 4 * word as u32)
    }
}

unsafe extern "C" {
    static mut __overlays: Table;
}

pub fn table() -> &'static Table {
    let table = &raw const __overlays;
    // SAFETY: the linker has filled it in, and nothing changes it.
    unsafe { &*table }
}

pub fn pieces() -> &'static [Piece] {
    // SAFETY: the linker puts so many after the table, and they change only through their cells.
    unsafe { core::slice::from_raw_parts((&raw mut __overlays.pieces).cast(), table().count.into()) }
}

pub fn words_in_a_set() -> usize {
    pieces().len().div_ceil(32)
}

/// The segment of paragraph 0.
pub fn first_segment() -> u16 {
    PSP.get() + PSP_PARAGRAPHS
}
