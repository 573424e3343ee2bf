//! The caller's terminal: `avt`, fed CP437, with the habits of a DOS terminal on top where asked.

use anyhow::{Result, bail, ensure};

use crate::screen::COLUMNS;
use crate::{Cell, Screen, cp437};

const ROWS: usize = 24;
const ESC: u8 = 0x1B;
const FORM_FEED: u8 = 0x0C;

/// The two kinds of terminal that callers have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalKind {
    /// SyncTERM and DOS programs: wraps as soon as column 80 is written, and `ESC[2J` homes the cursor.
    Dos,
    /// xterm and PuTTY: wraps at the next character, and `ESC[2J` leaves the cursor.
    Xterm,
}

/// An 80 by 24 terminal that remembers all that it was fed. It needs no emulator.
pub struct Terminal {
    kind: TerminalKind,
    vt: avt::Terminal,
    bytes: Vec<u8>,
    /// How many of `bytes` have been played; the rest are an unfinished sequence.
    played: usize,
    saved: (usize, usize),
}

/// A character, a control byte or an escape sequence.
enum Token<'a> {
    Glyph(u8),
    Control(u8),
    Csi { parameters: &'a [u8], function: u8 },
    OtherEscape,
}

/// The first token of `bytes` and its length, unless it is unfinished.
fn token(bytes: &[u8]) -> Option<(Token<'_>, usize)> {
    match *bytes {
        [] | [ESC] => None,
        [ESC, b'[', ref rest @ ..] => {
            let count = rest.iter().position(|byte| !(0x20..0x40).contains(byte))?;
            Some((Token::Csi { parameters: &rest[..count], function: rest[count] }, count + 3))
        }
        [ESC, ..] => Some((Token::OtherEscape, 2)),
        [byte @ ..0x20, ..] => Some((Token::Control(byte), 1)),
        [byte, ..] => Some((Token::Glyph(byte), 1)),
    }
}

impl Token<'_> {
    fn clears(&self) -> bool {
        matches!(self, Token::Control(FORM_FEED) | Token::Csi { parameters: b"2", function: b'J' })
    }

    fn is_ansi_sys(&self) -> bool {
        let (parameters, function) = match *self {
            Token::Glyph(byte) => return byte != 0x7F,
            Token::Control(byte) => return b"\r\n\x08\x07\x0C".contains(&byte),
            Token::OtherEscape => return false,
            Token::Csi { parameters, function } => (String::from_utf8_lossy(parameters), function),
        };
        let number = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<u8>().ok() };
        let numbers: Option<Vec<u8>> = parameters.split(';').map(number).collect();
        match (function, numbers.as_deref()) {
            (b'A'..=b'D', Some([_])) | (b'H' | b'f', Some([_] | [_, _])) => true,
            (b'J', Some([2])) | (b'K' | b's' | b'u', Some([0])) | (b'n', Some([6])) => true,
            (b'm', Some(codes)) => codes.iter().all(|code| matches!(code, 0 | 1 | 4 | 5 | 7 | 8 | 30..=37 | 40..=47)),
            _ => false,
        }
    }
}

impl Default for Terminal {
    fn default() -> Self {
        Self::new()
    }
}

impl Terminal {
    /// A blank terminal of the DOS kind.
    pub fn new() -> Self {
        Self::of_kind(TerminalKind::Dos)
    }

    /// A blank terminal of either kind.
    pub fn of_kind(kind: TerminalKind) -> Self {
        Self::with_rows(kind, ROWS)
    }

    /// A blank terminal of another height. [`check`](Self::check) still judges its bytes at 24 rows.
    pub fn with_rows(kind: TerminalKind, rows: usize) -> Self {
        let vt = avt::Terminal::new(COLUMNS, rows).expect("the size is not zero");
        Self { kind, vt, bytes: Vec::new(), played: 0, saved: (0, 0) }
    }

    /// Takes bytes from the line. A sequence may arrive in pieces. A form feed clears the screen.
    pub fn feed(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.relay(bytes);
        self
    }

    /// Like [`feed`](Self::feed), and returns the text that makes a UTF-8 terminal of any width follow suit.
    pub fn relay(&mut self, bytes: impl AsRef<[u8]>) -> String {
        let mut all = std::mem::take(&mut self.bytes);
        let mut text = String::new();
        all.extend(bytes.as_ref());
        while let Some((token, length)) = token(&all[self.played..]) {
            text += &self.play(&token, &all[self.played..][..length]);
            self.played += length;
        }
        self.bytes = all;
        text
    }

    /// All that it has been fed.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What it shows.
    pub fn screen(&self) -> Screen {
        let cells = self.vt.screen().visible_rows().flat_map(|row| row.cells()).map(cell).collect();
        let avt::Cursor { row, col, visible } = self.vt.cursor();
        Screen { cells, mono: false, cursor: (row, col.min(COLUMNS - 1)), cursor_visible: visible }
    }

    /// Checks that all it has been fed is fit for any caller, and names the first byte that is not.
    ///
    /// The stream must look the same on both kinds of terminal, never write the last cell of the screen, and
    /// hold only ANSI.SYS's sequences and no control bytes but CR, LF, BS, BEL and FF.
    pub fn check(&self) -> Result<()> {
        self.check_so_far()?;
        ensure!(self.played == self.bytes.len(), "byte {}: the stream ends inside an escape sequence", self.played);
        Ok(())
    }

    /// The same for a stream that may have been cut short, and so may end in half a sequence.
    pub fn check_so_far(&self) -> Result<()> {
        let mut dos = Self::of_kind(TerminalKind::Dos);
        let mut xterm = Self::of_kind(TerminalKind::Xterm);
        let mut at = 0;
        while let Some((token, length)) = token(&self.bytes[at..]) {
            if let Err(fault) = check_token(&token, &dos, &xterm) {
                let context = self.bytes[at.saturating_sub(40)..at + length].escape_ascii();
                bail!("byte {at}, at the end of \"{context}\": {fault}\nThe screen then:{:?}", dos.screen());
            }
            for terminal in [&mut dos, &mut xterm] {
                terminal.play(&token, &self.bytes[at..][..length]);
            }
            at += length;
        }
        check_alike(&dos, &xterm)
    }

    /// Returns the token as `avt` was given it.
    fn play(&mut self, token: &Token, bytes: &[u8]) -> String {
        let is_dos = self.kind == TerminalKind::Dos;
        let text = match *token {
            Token::Glyph(byte) if is_dos && self.vt.cursor().col == COLUMNS - 1 => {
                format!("{}\r\n", cp437::glyph(byte))
            }
            Token::Glyph(byte) => cp437::glyph(byte).into(),
            _ if token.clears() && (is_dos || bytes == [FORM_FEED]) => "\x1b[2J\x1b[H".into(),
            _ => cp437::decode(bytes),
        };
        match token {
            // ANSI.SYS saves only the place, where avt would save the colours too.
            Token::Csi { function: b's', .. } if is_dos => self.saved = self.next_place(),
            Token::Csi { function: b'u', .. } if is_dos => {
                self.vt.feed(format!("\x1b[{};{}H", self.saved.0 + 1, self.saved.1 + 1));
            }
            _ => self.vt.feed(text.as_str()),
        }
        text
    }

    /// Where the next character would land.
    fn next_place(&self) -> (usize, usize) {
        let avt::Cursor { row, col, .. } = self.vt.cursor();
        if col == COLUMNS { (row + 1, 0) } else { (row, col) }
    }
}

fn check_token(token: &Token, dos: &Terminal, xterm: &Terminal) -> Result<()> {
    ensure!(token.is_ansi_sys(), "this is not among ANSI.SYS's sequences and control bytes");
    if let Token::Glyph(_) = token {
        let here = dos.next_place();
        let there = xterm.next_place();
        ensure!(here == there, "the terminals differ: this lands at {here:?} on a DOS one and {there:?} on xterm");
        ensure!(here != (ROWS - 1, COLUMNS - 1), "this writes the last cell of the screen");
    }
    if token.clears() { check_alike(dos, xterm) } else { Ok(()) }
}

fn check_alike(dos: &Terminal, xterm: &Terminal) -> Result<()> {
    let dos = dos.screen();
    let xterm = xterm.screen();
    match dos.first_difference(&xterm) {
        Some(place) => bail!("the terminals differ at {place:?}\nA DOS one:{dos:?}\nxterm:{xterm:?}"),
        None => Ok(()),
    }
}

fn cell(cell: &avt::Cell) -> Cell {
    /// ANSI counts red as 1 and blue as 4; the PC has them the other way round.
    const FROM_ANSI: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
    let colour = |colour, default| match colour {
        Some(avt::Color::Indexed(index)) => FROM_ANSI[usize::from(index & 7)],
        _ => default,
    };
    let pen = cell.pen();
    let mut ink = colour(pen.foreground(), 7);
    let mut paper = colour(pen.background(), 0);
    if pen.is_inverse() {
        std::mem::swap(&mut ink, &mut paper);
    }
    let attribute = u8::from(pen.is_blink()) << 7 | paper << 4 | u8::from(pen.is_bold()) << 3 | ink;
    Cell { byte: cp437::byte(cell.char()), attribute }
}
