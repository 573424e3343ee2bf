//! The terminal that artists draw for: 25 rows, wrapping as soon as a row is full.
//!
//! It holds no cells. It follows the cursor and the colours, and says what each byte draws and where. Rows are counted
//! from the top of the art, and so keep their numbers when the terminal scrolls.

use super::sauce::Sauce;
use super::sequence::{Sequence, Token};
use super::style::Style;
use crate::door::pen::PLAIN;
use crate::door::screen::{BLANK, Cell, LAST_COLUMN, WIDTH, cell};
use crate::sys::{self, Far};
use crate::{cp437, far};

const BOTTOM_ROW: u32 = 24;
const TAB_WIDTH: u16 = 8;

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const FORM_FEED: u8 = 0x0C;
/// A PC shows this as a little house.
const DELETE: u8 = 0x7F;

// Modes, which `h` sets and `l` resets.
const WRAP_MODE: u16 = 7;
const ICE_MODE: u16 = 33;

/// What is drawn for the PC's glyphs below 32, which a terminal or a line might obey or swallow:
/// a blank, then `☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼`.
const CONTROL_GLYPHS: Far<[u8; 32]> = far!([u8; 32] = cp437::encode_literal(" öÖv**^∙█o█δΦdd*><|!PS■|^v><L-^v"));

/// A cell of the art, from 0.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub x: u16,
    pub y: u32,
}

/// A change to what the terminal shows. An erasure leaves the paper of the terminal's pen.
#[derive(Clone, Copy)]
pub enum Stroke {
    Glyph {
        place: Place,
        cell: Cell,
    },
    /// Blanks `count` cells of a row.
    Erase {
        from: Place,
        count: u16,
    },
    /// Blanks the rest of a row, and the rows below.
    EraseBelow(Place),
    /// Blanks everything. Rows are counted from 0 again.
    Clear,
    /// A tilde in a file that has codes. Nothing has been drawn for it yet.
    Tilde,
}

/// Whether a cell looks like an empty one.
#[inline(always)]
pub fn is_blank(cell: Cell) -> bool {
    cell == BLANK
}

/// When a full row ends.
#[derive(Clone, Copy, PartialEq)]
enum Wrap {
    /// At once, so a line end after it makes a blank row. Art editors count on that.
    Early,
    /// At the next glyph, so a line end after it is its own, as in a text editor. A file is taken for plain text
    /// only until it has an escape sequence, or a row that runs on into the next.
    LateWhilePlain,
    /// At the next glyph, whatever the file has.
    Late,
}

/// Where the art has got to.
pub struct Terminal {
    sequence: Sequence,
    style: Style,
    /// The attribute that `style` comes to.
    pen: u8,
    ice: bool,
    width: u16,
    wrap: Wrap,
    /// Whether a full row wraps at all. If it does not, the last column is written over.
    wraps: bool,
    /// Its column is `width` while a full row waits to wrap late.
    pub cursor: Place,
    /// The row of the art that is at the top of the terminal.
    top: u32,
    /// A cursor position, with its row counted from `top`.
    saved: Place,
}

impl Terminal {
    pub fn new(sauce: Option<Sauce>) -> Self {
        Self {
            sequence: Sequence::default(),
            style: Style::of(PLAIN),
            pen: PLAIN,
            ice: sauce.is_some_and(|sauce| sauce.ice),
            width: sauce.map_or(WIDTH as u16, |sauce| sauce.width),
            wrap: if sauce.is_some() { Wrap::Early } else { Wrap::LateWhilePlain },
            wraps: true,
            cursor: Place::default(),
            top: 0,
            saved: Place::default(),
        }
    }

    /// Has text wrap a column early, as a teletype's lines do. Art that states its width keeps it.
    pub fn fit_teletype(&mut self) {
        if self.wrap == Wrap::LateWhilePlain {
            self.wrap = Wrap::Late;
            self.width = LAST_COLUMN.into();
        }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    /// Whether the next byte is part of an escape sequence.
    pub fn in_sequence(&self) -> bool {
        self.sequence.is_open()
    }

    /// The attribute of what is drawn next.
    pub fn pen(&self) -> u8 {
        self.pen
    }

    pub fn set_pen(&mut self, pen: u8) {
        self.style = Style::of(pen);
        self.pen = pen;
    }

    /// Puts the cursor in the corner of a new page.
    pub fn start_page(&mut self) {
        self.cursor = Place::default();
        self.top = 0;
    }

    /// Takes the file's next byte.
    #[inline(always)]
    pub fn feed(&mut self, byte: u8) -> Option<Stroke> {
        sys::hot();
        match self.sequence.feed(byte) {
            Token::Nothing => None,
            Token::Command(b'm') => {
                self.change_style();
                None
            }
            Token::Command(letter) => self.obey(letter),
            Token::Text if byte >= b' ' && byte != DELETE => Some(self.write(byte)),
            Token::Text => self.control(byte),
        }
    }

    /// Draws a character at the cursor.
    #[inline(never)]
    pub fn write(&mut self, byte: u8) -> Stroke {
        sys::hot();
        if self.cursor.x >= self.width {
            self.treat_as_art();
            self.end_full_row();
        }
        let place = self.cursor;
        self.cursor.x += 1;
        if self.cursor.x >= self.width && self.wrap == Wrap::Early {
            self.end_full_row();
        }
        Stroke::Glyph { place, cell: cell(byte, self.pen) }
    }

    #[inline(never)]
    fn end_full_row(&mut self) {
        if self.wraps {
            self.new_line();
        } else {
            self.cursor.x = self.width - 1;
        }
    }

    #[inline(never)]
    fn new_line(&mut self) {
        self.cursor.x = 0;
        self.cursor.y += 1;
        self.top = self.top.max(self.cursor.y.saturating_sub(BOTTOM_ROW));
    }

    #[inline(always)]
    fn treat_as_art(&mut self) {
        if self.wrap == Wrap::LateWhilePlain {
            self.wrap = Wrap::Early;
        }
    }

    #[inline(never)]
    fn change_style(&mut self) {
        sys::hot();
        self.treat_as_art();
        self.style.change(self.sequence.numbers());
        self.pen = self.style.pen(self.ice);
    }

    #[inline(never)]
    fn control(&mut self, byte: u8) -> Option<Stroke> {
        match byte {
            BELL => {}
            BACKSPACE => self.cursor.x = self.cursor.x.saturating_sub(1),
            b'\t' => self.cursor.x = ((self.cursor.x | (TAB_WIDTH - 1)) + 1).min(self.width - 1),
            b'\n' => self.new_line(),
            b'\r' => self.cursor.x = 0,
            FORM_FEED => return Some(self.clear()),
            _ => return Some(self.write(CONTROL_GLYPHS.get(byte.into()).unwrap_or(b'^'))),
        }
        None
    }

    fn clear(&mut self) -> Stroke {
        self.start_page();
        Stroke::Clear
    }

    /// Obeys the sequence that ends in `letter`.
    #[inline(never)]
    fn obey(&mut self, letter: u8) -> Option<Stroke> {
        self.treat_as_art();
        if self.cursor.x >= self.width && matches!(letter, b'A'..=b'D' | b's') {
            self.end_full_row();
        }
        let [first, second] = self.sequence.pair();
        let steps = first.max(1);
        let rows = u32::from(steps);
        let x = self.cursor.x;
        let y = self.cursor.y - self.top;
        let row_start = Place { x: 0, ..self.cursor };
        match (letter, first) {
            (b'A', _) => self.move_to(x, y.saturating_sub(rows)),
            (b'B', _) => self.move_to(x, y + rows),
            (b'C', _) => self.move_to(x + steps, y),
            (b'D', _) => self.move_to(x.saturating_sub(steps), y),
            (b'E', _) => self.move_to(0, y + rows),
            (b'F', _) => self.move_to(0, y.saturating_sub(rows)),
            (b'G', _) => self.move_to(steps - 1, y),
            (b'd', _) => self.move_to(x, rows - 1),
            (b'H' | b'f', _) => self.move_to(second.saturating_sub(1), rows - 1),
            (b's', _) => self.saved = Place { x, y },
            (b'u', _) => self.move_to(self.saved.x, self.saved.y),
            (b'h' | b'l', WRAP_MODE) => self.wraps = letter == b'h',
            (b'h' | b'l', ICE_MODE) => {
                self.ice = letter == b'h';
                self.pen = self.style.pen(self.ice);
            }
            (b'J', 0) => return Some(Stroke::EraseBelow(self.cursor)),
            (b'J', 2) => return Some(self.clear()),
            (b'K', 0) => return Some(Stroke::Erase { from: self.cursor, count: self.width.saturating_sub(x) }),
            (b'K', 1) => return Some(Stroke::Erase { from: row_start, count: x + 1 }),
            (b'K', 2) => return Some(Stroke::Erase { from: row_start, count: self.width }),
            (b'X', _) => return Some(Stroke::Erase { from: self.cursor, count: steps }),
            _ => {}
        }
        None
    }

    /// Moves to a column and a row of the terminal, or as near as its edges let it.
    #[inline(never)]
    fn move_to(&mut self, x: u16, y: u32) {
        self.cursor.x = x.min(self.width - 1);
        self.cursor.y = self.top + y.min(BOTTOM_ROW);
    }
}
