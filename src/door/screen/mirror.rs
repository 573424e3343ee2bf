//! The sysop's view: the caller's page, over a status line.

use super::page::{ALL_ROWS, BLANK, Grid, HEIGHT, PAPER, Row, WIDTH, cell};
use crate::door::template::{PLAIN, Sink};
use crate::sys::{Console, Keystroke};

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
}

/// The local screen and keyboard, if there are any.
pub struct Mirror {
    console: Option<Console>,
    mono: bool,
    /// A bit for each row of the page that has changed since it was painted.
    pub unpainted: u32,
    cursor: Option<(u8, u8)>,
}

/// A monochrome adapter has normal, bright and reverse, and shows blue ink as underline. Only grey paper is
/// reversed, so that cards stand out from what they lie on.
fn without_colour(cell: u16) -> u16 {
    let [byte, pen] = cell.to_le_bytes();
    let pen = match pen {
        _ if pen & PAPER == PAPER => PAPER,
        0x08 => PLAIN,
        _ if pen & 0x7F == 0 => 0,
        _ => pen & 0x88 | PLAIN,
    };
    u16::from_le_bytes([byte, pen])
}

impl Mirror {
    /// Shows no colours if the screen has none, or if `mono`.
    pub fn new(console: Option<Console>, mono: bool) -> Self {
        let mono = mono || console.as_ref().is_some_and(Console::is_mono);
        Self { console, mono, unpainted: ALL_ROWS, cursor: None }
    }

    /// The sysop's next key.
    pub fn key(&mut self) -> Option<Keystroke> {
        self.console.as_mut()?.key()
    }

    #[inline(never)]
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

    /// Paints one changed row, and says whether there was one. The BIOS is slow, so the line is seen to in between.
    pub fn paint(&mut self, page: &Grid, cursor: (u8, u8)) -> bool {
        let y = self.unpainted.trailing_zeros();
        if let Some(row) = page.get(y as usize) {
            self.unpainted &= !(1 << y);
            self.paint_row(y as u8, row);
            return true;
        }
        if let Some(console) = &mut self.console
            && self.cursor.replace(cursor) != Some(cursor)
        {
            console.cursor(cursor.0, cursor.1);
        }
        false
    }
}
