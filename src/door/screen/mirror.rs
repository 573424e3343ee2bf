//! The sysop's view: the caller's page, under a game's bar and over a status line.

use super::page::{ALL_ROWS, BLANK, Grid, HEIGHT, Row, WIDTH, cell};
use crate::door::pen::{BLINK, BRIGHT, PAPER, PLAIN, REVERSED};
use crate::door::template::{Motion, Sink};
use crate::sys::{Console, Keystroke};

/// Rows in the bar.
const BAR_ROWS: u8 = 4;
/// The bar's attribute: white on blue.
const BAR_PEN: u8 = 0x1F;

/// One row of text, off the page.
pub struct Strip {
    /// What has been written.
    pub cells: Row,
    column: usize,
    pen: u8,
}

impl Strip {
    /// A row of blanks in the attribute `pen`.
    #[inline(never)]
    pub fn new(pen: u8) -> Self {
        Self { cells: [cell(b' ', pen); WIDTH], column: 0, pen }
    }
}

impl Sink for Strip {
    fn put(&mut self, byte: u8) {
        if let Some(place) = self.cells.get_mut(self.column) {
            *place = cell(byte, self.pen);
            self.column += 1;
        }
    }

    fn pen(&mut self) -> Option<&mut u8> {
        Some(&mut self.pen)
    }

    fn go(&mut self, motion: Motion) {
        if let Motion::To(column, _) = motion {
            self.column = column.into();
        }
    }
}

/// The local screen and keyboard, if there are any.
pub struct Mirror {
    console: Option<Console>,
    mono: bool,
    /// A bit for each row of the page that has changed since it was painted.
    pub unpainted: u32,
    cursor: Option<(u8, u8)>,
    /// What a game has put in the bar.
    bar: Option<[Row; BAR_ROWS as usize]>,
    /// A bit for each row of the bar that has changed since it was painted.
    bar_unpainted: u8,
    /// The sysop has turned the bar off.
    pub bar_off: bool,
    view: View,
}

/// Which part of the page the local screen shows.
#[derive(Clone, Copy, PartialEq)]
struct View {
    /// The rows that the bar takes at the top.
    bar_rows: u8,
    /// The row of the page that comes just below them.
    top: u8,
}

/// A monochrome adapter has normal, bright and reverse, and shows blue ink as underline. Only grey paper is
/// reversed, so that cards stand out from what they lie on.
fn without_colour(cell: u16) -> u16 {
    let [byte, pen] = cell.to_le_bytes();
    let pen = match pen {
        _ if pen & PAPER == PAPER => REVERSED,
        // Dark grey would not show.
        BRIGHT => PLAIN,
        _ if pen & !BLINK == 0 => 0,
        _ => pen & (BLINK | BRIGHT) | PLAIN,
    };
    u16::from_le_bytes([byte, pen])
}

impl Mirror {
    /// Shows no colours if the screen has none, or if `mono`.
    #[inline(always)]
    pub fn new(console: Option<Console>, mono: bool) -> Self {
        let mono = mono || console.as_ref().is_some_and(Console::is_mono);
        Self {
            console,
            mono,
            unpainted: ALL_ROWS,
            cursor: None,
            bar: None,
            bar_unpainted: 0,
            bar_off: false,
            view: View { bar_rows: 0, top: 0 },
        }
    }

    /// Whether a game has filled the bar.
    pub fn has_bar(&self) -> bool {
        self.bar.is_some()
    }

    /// Has `write` fill row `y` of the bar.
    pub fn fill_bar(&mut self, y: u8, write: &mut dyn FnMut(&mut dyn Sink)) {
        let strip = &mut Strip::new(BAR_PEN);
        let row = &mut self.bar.get_or_insert([strip.cells; _])[usize::from(y % BAR_ROWS)];
        write(strip);
        if self.mono {
            strip.cells.iter_mut().for_each(|cell| *cell = *cell & 0xFF | u16::from(REVERSED) << 8);
        }
        self.bar_unpainted |= u8::from(*row != strip.cells) << (y % BAR_ROWS);
        *row = strip.cells;
    }

    /// The sysop's next key.
    pub fn key(&mut self) -> Option<Keystroke> {
        self.console.as_mut()?.key()
    }

    fn paint_row(&mut self, y: u8, cells: &Row) {
        let Some(console) = &mut self.console else { return };
        let mut shown = [BLANK; WIDTH];
        shown.iter_mut().zip(cells).for_each(|(to, &from)| *to = if self.mono { without_colour(from) } else { from });
        console.paint(y, &shown);
        self.cursor = None;
    }

    /// Paints the status line.
    pub fn status(&mut self, strip: &Strip) {
        self.paint_row(HEIGHT as u8, &strip.cells);
    }

    /// Paints one changed row, and says whether there was one. The BIOS is slow, so the caller's line is served
    /// between rows.
    /// Under the bar, the page moves up as far as it must for the cursor to be seen.
    pub fn paint(&mut self, page: &Grid, (column, row): (u8, u8)) -> bool {
        let bar_rows = if self.has_bar() && !self.bar_off { BAR_ROWS } else { 0 };
        let top = (row + bar_rows + 1).saturating_sub(HEIGHT as u8);
        let view = View { bar_rows, top };
        if self.view != view {
            self.view = view;
            self.unpainted = ALL_ROWS;
            self.bar_unpainted = u8::MAX;
        }
        let y = self.unpainted.trailing_zeros() as u8;
        if let Some(cells) = page.get(usize::from(y)) {
            self.unpainted &= !(1 << y);
            if (top..top + HEIGHT as u8 - bar_rows).contains(&y) {
                self.paint_row(y - top + bar_rows, cells);
            }
            return true;
        }
        let y = self.bar_unpainted.trailing_zeros() as u8;
        if let Some(rows) = self.bar.as_ref().filter(|_| y < bar_rows) {
            self.bar_unpainted &= !(1 << y);
            let cells = rows[usize::from(y % BAR_ROWS)];
            self.paint_row(y, &cells);
            return true;
        }
        let cursor = (column, row - top + bar_rows);
        if let Some(console) = &mut self.console
            && self.cursor.replace(cursor) != Some(cursor)
        {
            console.cursor(cursor.0, cursor.1);
        }
        false
    }
}
