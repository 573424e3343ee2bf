//! A still of a text screen, the caller's or the local one.

use std::fmt;

use crate::cp437;

/// Cells in a row.
pub(crate) const COLUMNS: usize = 80;

/// The sixteen colours, numbered as in a PC attribute byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Black,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    Grey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
}

#[rustfmt::skip]
const COLOURS: [Colour; 16] = {
    use Colour::*;
    [
        Black, Blue, Green, Cyan, Red, Magenta, Brown, Grey,
        DarkGrey, LightBlue, LightGreen, LightCyan, LightRed, LightMagenta, Yellow, White,
    ]
};

/// One character place, as video memory holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The character in CP437.
    pub byte: u8,
    /// Blink in bit 7, background in bits 4-6, foreground in bits 0-3.
    pub attribute: u8,
}

impl Cell {
    /// The character in Unicode.
    pub fn char(self) -> char {
        cp437::glyph(self.byte)
    }

    /// The colour of the character.
    pub fn foreground(self) -> Colour {
        COLOURS[usize::from(self.attribute & 15)]
    }

    /// The colour behind it.
    pub fn background(self) -> Colour {
        COLOURS[usize::from(self.attribute >> 4 & 7)]
    }

    /// Whether it blinks.
    pub fn blinks(self) -> bool {
        self.attribute & 0x80 != 0
    }

    /// Whether the two look alike: a blank shows only its background.
    pub fn looks_like(self, other: Self) -> bool {
        let blank = |cell: Self| matches!(cell.byte, 0 | b' ' | 0xFF);
        self == other || (blank(self) && blank(other) && self.background() == other.background())
    }
}

/// 80 columns by 24 rows for a caller, 25 locally. Places are `(row, column)` from 0.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen {
    pub(crate) cells: Vec<Cell>,
    pub(crate) mono: bool,
    /// Where the cursor is.
    pub cursor: (usize, usize),
    /// Whether it shows.
    pub cursor_visible: bool,
}

impl Screen {
    /// The cells, a row at a time.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.cells.chunks(COLUMNS)
    }

    /// One cell.
    #[track_caller]
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        self.cells[row * COLUMNS..][..COLUMNS][column]
    }

    /// Every row as text, without trailing blanks.
    pub fn rows(&self) -> Vec<String> {
        self.cells().map(|row| text(row).trim_end().into()).collect()
    }

    /// One row as text, without trailing blanks.
    #[track_caller]
    pub fn row(&self, row: usize) -> String {
        text(&self.cells[row * COLUMNS..][..COLUMNS]).trim_end().into()
    }

    /// Where `wanted` first appears within a row.
    pub fn find(&self, wanted: &str) -> Option<(usize, usize)> {
        let mut rows = self.cells().map(text).enumerate();
        rows.find_map(|(row, text)| Some((row, text[..text.find(wanted)?].chars().count())))
    }

    /// Whether `wanted` appears within a row.
    pub fn contains(&self, wanted: &str) -> bool {
        self.find(wanted).is_some()
    }

    /// The first place where the rows that both screens have do not look alike.
    pub fn first_difference(&self, other: &Self) -> Option<(usize, usize)> {
        let at = self.cells.iter().zip(&other.cells).position(|(ours, theirs)| !ours.looks_like(*theirs))?;
        Some((at / COLUMNS, at % COLUMNS))
    }
}

fn text(row: &[Cell]) -> String {
    row.iter().map(|cell| cell.char()).collect()
}

/// The text, without trailing blanks or blank rows.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.rows().join("\n").trim_end())
    }
}

/// The text with numbered rows, for failure messages.
impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, row) in self.to_string().lines().enumerate() {
            write!(f, "\n{number:2}|{row}")?;
        }
        write!(f, "\n   cursor at {:?}", self.cursor)
    }
}
