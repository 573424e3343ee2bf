//! A screenful of cells, and the rules for writing on it.

use crate::door::dropfile::Size;
use crate::door::pen::{PAPER, PLAIN};

/// Columns on the caller's screen.
pub const WIDTH: usize = Size::FULL.columns as usize;
/// Rows on the caller's screen. A terminal may have more.
pub const HEIGHT: usize = Size::FULL.rows as usize;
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
/// What a control character is shown as.
const MIDDLE_DOT: u8 = 0xFA;
/// CP437's last character, which looks like a blank.
const NO_BREAK_SPACE: u8 = 0xFF;
const DEL: u8 = 0x7F;

/// The cell for `byte`. Cells that look alike are equal, and none holds a byte that a terminal would obey.
#[inline(always)]
pub fn cell(byte: u8, pen: u8) -> Cell {
    u16::from_le_bytes(match byte {
        0 | b' ' | NO_BREAK_SPACE => [b' ', pen & PAPER | PLAIN],
        ..b' ' | DEL => [MIDDLE_DOT, pen],
        _ => [byte, pen],
    })
}

/// Blanks a row by copying an empty one, since a block move is several times as quick as a loop.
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
