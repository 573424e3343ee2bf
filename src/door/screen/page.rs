//! A screenful of cells, and the rules for writing on it.

use crate::door::template::PLAIN;

/// Columns on the caller's screen.
pub const WIDTH: usize = 80;
/// Rows on the caller's screen. A terminal may have more.
pub const HEIGHT: usize = 24;
/// The last column.
pub const LAST_COLUMN: u8 = WIDTH as u8 - 1;
/// The last row.
pub const LAST_ROW: u8 = HEIGHT as u8 - 1;
/// A bit for every row.
pub const ALL_ROWS: u32 = (1 << HEIGHT) - 1;

/// An attribute over a character, as in the PC's video memory.
pub type Cell = u16;
/// A row of cells.
pub type Row = [Cell; WIDTH];
/// All the cells of a screen.
pub type Grid = [Row; HEIGHT];

/// An empty cell.
pub const BLANK: Cell = (PLAIN as u16) << 8 | b' ' as u16;
/// The bits of an attribute that are the paper.
pub const PAPER: u8 = 0x70;

/// The cell for `byte`. Cells that look alike are equal, and none holds a byte that a terminal would obey.
#[inline(always)]
pub fn cell(byte: u8, pen: u8) -> Cell {
    u16::from_le_bytes(match byte {
        0 | b' ' | 0xFF => [b' ', pen & PAPER | PLAIN],
        ..b' ' | 0x7F => [0xFA, pen],
        _ => [byte, pen],
    })
}

/// A block move is several times as quick as a loop.
#[inline(never)]
fn blank(row: &mut Row) {
    static EMPTY: Row = [BLANK; WIDTH];
    row.copy_from_slice(core::hint::black_box(&EMPTY));
}

/// Blanks every cell.
#[inline(never)]
pub fn wipe(grid: &mut Grid) {
    grid.iter_mut().for_each(blank);
}

/// Moves every row up by one.
#[inline(never)]
pub fn scroll(grid: &mut Grid) {
    grid.copy_within(1.., 0);
    blank(&mut grid[HEIGHT - 1]);
}

/// How much of `row` is left without its trailing blanks.
#[inline(never)]
pub fn used(row: &Row) -> usize {
    row.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1)
}
