//! The caller's screen.
//!
//! Everything is drawn on one page of cells: a scrolling stream, a panel drawn afresh for each key, and ANSI art.
//! When the door waits, or the page scrolls, [`Remote`] sends what differs from what the caller already sees, and
//! [`Mirror`] paints it for the sysop. A caller without ANSI is sent each character at once, as on a teletype,
//! unless the text is to be spoken or fitted to a small terminal: then it is held, and goes out through [`Flow`].

mod flow;
mod held;
mod interlude;
mod mirror;
mod page;
mod remote;
#[cfg(test)]
mod tests;

pub use mirror::{Mirror, Strip};
pub use page::{BLANK, Cell, Grid, HEIGHT, LAST_COLUMN, LAST_ROW, Row, WIDTH, cell};
pub use remote::change_pen;

use crate::door::dropfile::Size;
use crate::door::line::{Link, SKIP_WAIT};
use crate::door::pen::{PAPER, PLAIN};
use crate::door::template::{Motion, Sink};
use crate::sys;
use flow::{Flow, Paging};
use page::{ALL_ROWS, scroll, used, wipe};
use remote::Remote;

/// The page, with the caller's terminal and the sysop's screen that show it.
pub struct Screen<'a> {
    page: &'a mut Grid,
    remote: Remote<'a>,
    pub mirror: Mirror,
    /// ANSI is in use.
    pub ansi: bool,
    /// The terminal takes ANSI, whether or not it is in use.
    has_ansi: bool,
    pub flow: Flow,
    /// How many bytes of flowing text have not been sent.
    held: usize,
    /// The caller is being asked whether to show them.
    is_asking: bool,
    /// The page's row is full, which is nothing to a caller whose text flows.
    is_folding: bool,
    /// The rows above the cursor's that hold the answer to the caller's last key.
    fresh_rows: u8,
    /// No line has been ended since that key.
    is_answered: bool,
    /// The cursor's column. When a row has just been filled it is one past the last, in case a line end follows.
    column: u8,
    row: u8,
    /// Where a new line starts.
    margin: u8,
    pen: u8,
    /// A bit for each row that the caller may not have.
    unsent: u32,
    /// The terminal must be cleared before anything else is sent.
    needs_clearing: bool,
    /// What is drawn is for the sysop alone.
    hidden: bool,
}

/// Whether sending a screen may stop early, for a caller who has pressed a key and is waiting.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    UntilKey,
    Everything,
}

/// The ASCII that a terminal without CP437 gets for a line or a block.
pub fn plain(byte: u8) -> u8 {
    match byte {
        // Vertical lines.
        0xB3 | 0xBA => b'|',
        // Horizontal lines and dots.
        0xC4 | 0xCD | 0xF9 | 0xFA => b'-',
        // Corners and junctions.
        0xB4..=0xDA => b'+',
        // Shades and blocks.
        0xB0..=0xDF | 0xFE => b'#',
        _ => byte,
    }
}

impl<'a> Screen<'a> {
    pub fn new([page, shown]: &'a mut [Grid; 2], link: Link, mirror: Mirror, ansi: bool) -> Self {
        wipe(page);
        let remote = Remote::new(link, shown);
        Self {
            page,
            remote,
            mirror,
            ansi,
            has_ansi: ansi,
            flow: Flow::new(),
            held: 0,
            is_asking: false,
            is_folding: false,
            fresh_rows: 0,
            is_answered: false,
            column: 0,
            row: 0,
            margin: 0,
            pen: PLAIN,
            unsent: 0,
            needs_clearing: ansi,
            hidden: false,
        }
    }

    /// Fits the text to a terminal of `size`. It comes before anything is written.
    pub fn set_size(&mut self, size: Size) {
        self.flow.size = size;
        self.set_has_ansi(self.has_ansi);
    }

    #[inline(always)]
    pub fn link(&mut self) -> &mut Link {
        &mut self.remote.link
    }

    /// The cursor's column and row.
    #[inline(always)]
    pub fn cursor(&self) -> (u8, u8) {
        (self.column.min(LAST_COLUMN), self.row)
    }

    /// The cursor's column, which is one past the last when a row has just been filled.
    #[inline(always)]
    pub fn column(&self) -> u8 {
        self.column
    }

    /// Sets the attribute of what is written next, and returns the old one.
    #[inline(always)]
    pub fn set_pen(&mut self, pen: u8) -> u8 {
        core::mem::replace(&mut self.pen, pen)
    }

    /// Row `y`, to be changed.
    #[inline(always)]
    pub fn row(&mut self, y: u8) -> &mut Row {
        let y = y.min(LAST_ROW);
        self.unsent |= 1 << y;
        self.mirror.unpainted |= 1 << y;
        &mut self.page[usize::from(y)]
    }

    /// The paper bits of a cell's pen.
    pub fn paper_at(&mut self, x: u8, y: u8) -> u8 {
        (self.row(y)[usize::from(x.min(LAST_COLUMN))] >> 8) as u8 & PAPER
    }

    /// Sets `width` cells of a panel, and leaves the cursor alone.
    #[inline(never)]
    pub fn fill(&mut self, x: u8, y: u8, width: u8, byte: u8, pen: u8) {
        let end = usize::from(x.saturating_add(width)).min(WIDTH);
        self.row(y).get_mut(x.into()..end).unwrap_or_default().fill(cell(byte, pen));
    }

    /// Moves the cursor. Without ANSI it can only go forward, by blanks along its row or by starting a new one.
    #[inline(never)]
    pub fn move_to(&mut self, x: u8, y: u8) {
        let x = x.min(LAST_COLUMN);
        let y = y.min(LAST_ROW);
        if self.ansi {
            self.column = x;
            self.row = y;
            return;
        }
        if self.column != 0 && (y != self.row || x < self.column) {
            self.new_line(0);
        }
        (self.column..x).for_each(|_| self.write(b' '));
    }

    /// Goes to column `x` of the next row, scrolling if there is none.
    #[inline(never)]
    pub fn new_line(&mut self, x: u8) {
        if self.row == LAST_ROW {
            self.send_rows(Extent::Everything);
            scroll(self.page);
            self.mirror.unpainted = ALL_ROWS;
            if self.ansi && !self.hidden {
                self.remote.scroll();
                // The bottom row's last cell is never sent. Now that the row has moved up, it can be.
                let moved_row = LAST_ROW - 1;
                let has_last_cell = self.page[usize::from(moved_row)][WIDTH - 1] != BLANK;
                self.unsent = u32::from(has_last_cell) << moved_row;
            }
        } else {
            self.row += 1;
        }
        self.column = x;
        if !self.ansi {
            self.column = 0;
            let is_first = core::mem::take(&mut self.is_answered);
            self.fresh_rows = if is_first { 0 } else { self.fresh_rows.saturating_add(1) };
            self.type_out(b'\n');
        }
    }

    /// Writes a character at the cursor.
    #[inline(never)]
    pub fn write(&mut self, byte: u8) {
        sys::hot();
        if self.is_row_full() {
            self.is_folding = true;
            self.new_line(0);
            self.is_folding = false;
        }
        let mut cell = cell(byte, self.pen);
        if !self.ansi {
            self.type_out(cell as u8);
            cell = page::cell(plain(cell as u8), PLAIN);
        }
        let x = self.column.min(LAST_COLUMN);
        self.row(self.row)[usize::from(x)] = cell;
        self.column += 1;
    }

    /// A teletype's line is left a column short, since terminals differ on what a full one does.
    #[inline(always)]
    fn is_row_full(&self) -> bool {
        self.column > LAST_COLUMN - u8::from(!self.ansi)
    }

    /// Ends a full row in the place of a blank.
    #[inline(never)]
    fn fold_at_blank(&mut self) {
        if self.flows() {
            self.type_out(b' ');
        }
        self.is_folding = true;
        self.new_line(0);
        self.is_folding = false;
    }

    /// Moves the unfinished word at the end of a full row to the next. One longer than half a row is left to break.
    #[inline(never)]
    fn carry_word(&mut self) {
        let row = self.page[usize::from(self.row.min(LAST_ROW))];
        let typed = row.get(..self.column.into()).unwrap_or_default();
        let word = typed.rsplit(|&cell| cell as u8 == b' ').next().unwrap_or_default();
        if word.len() > WIDTH / 2 {
            return;
        }
        let pen = self.pen;
        self.is_folding = true;
        word.iter().for_each(|_| self.rub_out());
        self.new_line(0);
        for cell in word {
            let [byte, attribute] = cell.to_le_bytes();
            self.pen = attribute;
            self.write(byte);
        }
        self.pen = pen;
        self.is_folding = false;
    }

    /// Rubs out the character before the cursor.
    pub fn rub_out(&mut self) {
        self.column = self.column.saturating_sub(1);
        let (x, y) = self.cursor();
        self.row(y)[usize::from(x)] = cell(b' ', self.pen);
        if !self.ansi {
            self.untype();
        }
    }

    /// Makes the cursor's row say `line`, by rubbing out and typing as little as will do.
    #[inline(never)]
    pub fn retype_line(&mut self, line: &[u8]) {
        let typed = self.page[usize::from(self.row.min(LAST_ROW))].iter().take(self.column.into());
        let mut kept = typed.zip(line).take_while(|&(&cell, &byte)| cell as u8 == byte).count();
        // Speech cannot take anything back, and a narrow terminal nothing that has wrapped.
        if kept < self.column.into() && (self.is_speech() || self.flows() && self.column >= self.size().columns) {
            self.new_line(0);
            kept = 0;
        }
        (kept..self.column.into()).for_each(|_| self.rub_out());
        line.iter().skip(kept).for_each(|&byte| self.write(byte));
    }

    /// Blanks the row from the cursor on.
    #[inline(never)]
    pub fn clear_row(&mut self) {
        let blank = cell(b' ', if self.ansi { self.pen } else { PLAIN });
        let x = self.column;
        self.row(self.row).get_mut(x.into()..).unwrap_or_default().fill(blank);
    }

    /// Starts a new page. What is still on its way of the old one is dropped, if that would keep the caller waiting.
    #[inline(never)]
    pub fn clear(&mut self) {
        self.margin = 0;
        if !self.ansi {
            // A teletype gets a blank line.
            if self.column != 0 {
                self.new_line(0);
            }
            self.new_line(0);
            return;
        }
        wipe(self.page);
        self.column = 0;
        self.row = 0;
        self.mirror.unpainted = ALL_ROWS;
        self.redraw();
        self.unsent = 0;
    }

    /// Sends the whole page again. A teletype gets the last page's worth of lines, or if its text flows, those since
    /// the last key.
    pub fn redraw(&mut self) {
        if self.hidden {
            return;
        }
        if self.ansi {
            // Before the first page there is only the offer of speech, which is neither waited for nor dropped.
            if !self.needs_clearing {
                self.link().drain(SKIP_WAIT);
            }
            self.remote.clear();
            self.needs_clearing = false;
            self.unsent = ALL_ROWS;
        } else if self.flows() {
            self.repeat_from(self.row.saturating_sub(self.fresh_rows));
        } else {
            (0..=self.row).for_each(|y| self.retype(y));
        }
    }

    /// Types row `y` again on a new line of a teletype.
    pub fn retype(&mut self, y: u8) {
        if self.flows() {
            return self.repeat_from(y);
        }
        let row = &self.page[usize::from(y.min(LAST_ROW))];
        let link = &mut self.remote.link;
        link.put(b'\r');
        link.put(b'\n');
        let length = if y == self.row { self.column.into() } else { used(row) };
        row.iter().take(length).for_each(|&cell| link.put(cell as u8));
    }

    /// Sends the rows that have changed.
    fn send_rows(&mut self, extent: Extent) {
        if !self.ansi || self.hidden {
            return;
        }
        if core::mem::take(&mut self.needs_clearing) {
            self.remote.clear();
        }
        let start = sys::millis();
        while let y = self.unsent.trailing_zeros()
            && let Some(row) = self.page.get(y as usize)
            && !(extent == Extent::UntilKey && self.remote.link.should_cut_short(start))
        {
            self.remote.update(y as u8, row);
            self.unsent &= !(1 << y);
            self.link().offer_output();
        }
    }

    /// Starts sending what has been drawn so far. Rows are sent from top to bottom, so two things side by side cost a
    /// change of colour in every row, unless this is called between drawing them.
    #[inline(never)]
    pub fn send(&mut self) {
        self.send_rows(Extent::UntilKey);
        self.link().offer_output();
    }

    /// Brings the caller's screen up to date.
    #[inline(never)]
    pub fn flush(&mut self) {
        self.release(Paging::On);
        self.send_rows(Extent::UntilKey);
        if self.ansi && !self.hidden {
            let (x, y) = self.cursor();
            self.remote.go(x, y);
        }
        self.link().flush();
    }

    /// Paints a row for the sysop, and says whether there was one to paint.
    pub fn paint(&mut self) -> bool {
        let cursor = self.cursor();
        self.mirror.paint(self.page, cursor)
    }

    /// Sends and paints all that is left, and leaves the terminal in plain colours for the board.
    pub fn close(&mut self, timeout: u32) {
        self.release(Paging::Off);
        self.send_rows(Extent::Everything);
        self.flush();
        if self.ansi {
            self.remote.set_pen(PLAIN);
        }
        while self.paint() {}
        self.link().drain(timeout);
    }
}

impl Sink for Screen<'_> {
    fn put(&mut self, byte: u8) {
        sys::hot();
        if byte == b'\n' {
            return self.new_line(self.margin);
        }
        // Text that is too long for its row goes on in the next, from the start of a word.
        if self.is_row_full() {
            if byte == b' ' {
                return self.fold_at_blank();
            }
            self.carry_word();
        }
        // A teletype's margin is typed only on a line that has something on it.
        if self.column == 0 && !self.ansi {
            self.move_to(self.margin, self.row);
        }
        self.write(byte);
    }

    fn pen(&mut self) -> Option<&mut u8> {
        Some(&mut self.pen)
    }

    #[inline(never)]
    fn go(&mut self, motion: Motion) {
        match motion {
            Motion::To(x, y) => {
                self.move_to(x, y);
                self.margin = self.column;
            }
            Motion::Clear => self.clear(),
            Motion::ClearRow => self.clear_row(),
        }
    }
}
