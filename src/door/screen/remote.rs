//! What the caller's terminal shows, and the cheapest bytes that change it.
//!
//! Only ANSI.SYS's sequences are sent, and only in ways on which terminals agree. They differ on when column 80
//! wraps, on whether `ESC[2J` homes the cursor, on which paper an erasure leaves, and on how many rows there are.

use super::page::{BLANK, Cell, Grid, LAST_COLUMN, LAST_ROW, Row, WIDTH, scroll, used, wipe};
use crate::door::line::Link;
use crate::door::pen::{BLINK, BRIGHT, INK, PAPER, PLAIN, swap_red_and_blue};
use crate::door::template::Sink;
use crate::sys;

const ESC: u8 = 0x1B;
/// The length of a sequence that has no number: ESC, `[` and a letter.
const BARE_SEQUENCE: u8 = 3;

/// How many digits a sequence needs for a number below 100. A 1 is the default, and so is left out.
#[inline(always)]
fn digits(number: u8) -> u8 {
    u8::from(number > 1) + u8::from(number > 9)
}

/// The bytes in a relative move along one axis.
#[inline(never)]
fn shift_cost(from: u8, to: u8) -> u8 {
    if from == to { 0 } else { BARE_SEQUENCE + digits(from.abs_diff(to)) }
}

/// The caller's terminal.
pub struct Remote<'a> {
    pub link: Link,
    /// What the terminal shows now.
    pub shown: &'a mut Grid,
    column: u8,
    row: u8,
    pen: u8,
    /// Our row 0 is the terminal's. Once we scroll it may not be, if the terminal is taller, so moves are relative.
    anchored: bool,
}

impl<'a> Remote<'a> {
    /// Nothing is known of the terminal until `clear`.
    pub fn new(link: Link, shown: &'a mut Grid) -> Self {
        Self { link, shown, column: 0, row: 0, pen: PLAIN, anchored: false }
    }

    #[inline(never)]
    fn send(&mut self, bytes: &[u8]) {
        sys::hot();
        for &byte in bytes {
            self.link.put(byte);
        }
    }

    /// Blanks the terminal, whatever state it was in.
    pub fn clear(&mut self) {
        wipe(self.shown);
        self.send(b"\x1b[0m\x1b[2J\x1b[H");
        self.link.offer_output();
        self.column = 0;
        self.row = 0;
        self.pen = PLAIN;
        self.anchored = true;
    }

    /// Moves every row up by one.
    pub fn scroll(&mut self) {
        self.go(if self.row == LAST_ROW { self.column } else { 0 }, LAST_ROW);
        self.set_pen(self.pen & !PAPER);
        self.send(b"\r\n");
        scroll(self.shown);
        self.column = 0;
        self.anchored = false;
    }

    /// Makes row `y` look like `wanted`, but for the screen's last cell, which would scroll some terminals.
    #[inline(never)]
    pub fn update(&mut self, y: u8, wanted: &Row) {
        sys::hot();
        let y = y.min(LAST_ROW);
        let end = used(wanted);
        let mut x = 0;
        while x < WIDTH {
            let cell = wanted[x];
            let shown = &mut self.shown[usize::from(y)];
            if cell != shown[x] {
                // An erasure is three bytes, so it pays from the third cell.
                if x >= end && used(shown) > x + 2 {
                    return self.erase(x as u8, y);
                }
                if (x as u8, y) != (self.column, self.row) {
                    self.go(x as u8, y);
                }
                self.shown[usize::from(y)][x] = cell;
                self.write(cell);
            }
            x += 1;
            if x == WIDTH - 1 && y == LAST_ROW {
                break;
            }
        }
    }

    #[inline(never)]
    fn erase(&mut self, x: u8, y: u8) {
        self.go(x, y);
        self.set_pen(self.pen & !PAPER);
        self.send(b"\x1b[K");
        self.shown[usize::from(y.min(LAST_ROW))].get_mut(x.into()..).unwrap_or_default().fill(BLANK);
    }

    /// The pen that writes `cell` with the least change. A blank needs only its paper.
    #[inline(always)]
    fn pen_for(&self, cell: Cell) -> u8 {
        let [byte, pen] = cell.to_le_bytes();
        if byte == b' ' { self.pen & !PAPER | pen & PAPER } else { pen }
    }

    #[inline(always)]
    fn write(&mut self, cell: Cell) {
        let pen = self.pen_for(cell);
        if pen != self.pen {
            self.set_pen(pen);
        }
        if self.column == LAST_COLUMN {
            // The cursor is saved and restored, since terminals differ on where this character leaves it.
            self.send(&[ESC, b'[', b's', cell as u8, ESC, b'[', b'u']);
        } else {
            self.link.put(cell as u8);
            self.column += 1;
        }
    }

    /// Sets the colours of what comes next.
    #[inline(never)]
    pub fn set_pen(&mut self, pen: u8) {
        change_pen(&mut self.link, core::mem::replace(&mut self.pen, pen), pen);
    }

    /// Moves the cursor by whichever takes the fewest bytes: a move from where it is, a CR and a move from the left
    /// edge, or an absolute position.
    #[inline(never)]
    pub fn go(&mut self, x: u8, y: u8) {
        sys::hot();
        if (x, y) == (self.column, self.row) {
            return;
        }
        // Most moves are over the blank between two words, and nothing beats typing it.
        if (x, y) == (self.column + 1, self.row)
            && let cell = self.shown[usize::from(y.min(LAST_ROW))][usize::from(self.column.min(LAST_COLUMN))]
            && self.pen_for(cell) == self.pen
        {
            self.column = x;
            return self.link.put(cell as u8);
        }
        let vertical = shift_cost(self.row, y);
        let down = y.wrapping_sub(self.row);
        let from_here = vertical + self.along_cost(self.column, x, y);
        // After the CR, a short way down is cheaper by line feeds.
        let from_edge = 1 + down.min(vertical) + self.along_cost(0, x, y);
        // Not every terminal takes an empty first number.
        let numbers = if x == 0 { digits(y + 1) } else { digits(y + 1).max(1) + 1 + digits(x + 1) };
        let absolute = BARE_SEQUENCE + numbers;
        if self.anchored && absolute <= from_here.min(from_edge) {
            self.send(b"\x1b[");
            if x != 0 || y != 0 {
                self.number(y + 1);
            }
            if x != 0 {
                self.link.put(b';');
                self.number(x + 1);
            }
            self.link.put(b'H');
        } else {
            if from_edge < from_here {
                self.link.put(b'\r');
                self.column = 0;
                while down < vertical && self.row < y {
                    self.link.put(b'\n');
                    self.row += 1;
                }
            }
            self.shift(self.row, y, b'B', b'A');
            if self.retypes(self.column, x, y) {
                for x in self.column..x {
                    self.link.put(self.shown[usize::from(y.min(LAST_ROW))][usize::from(x.min(LAST_COLUMN))] as u8);
                }
            } else {
                self.shift(self.column, x, b'C', b'D');
            }
        }
        self.column = x;
        self.row = y;
    }

    #[inline(never)]
    fn number(&mut self, number: u8) {
        if number >= 10 {
            self.link.put(b'0' + number / 10);
        }
        self.link.put(b'0' + number % 10);
    }

    /// Moves along one axis, by the sequence that ends in the letter `forward` or the one that ends in `back`.
    #[inline(never)]
    fn shift(&mut self, from: u8, to: u8, forward: u8, back: u8) {
        if from != to {
            self.send(b"\x1b[");
            if from.abs_diff(to) > 1 {
                self.number(from.abs_diff(to));
            }
            self.link.put(if to > from { forward } else { back });
        }
    }

    /// The bytes in the cheapest move along row `y`.
    #[inline(never)]
    fn along_cost(&self, from: u8, to: u8, y: u8) -> u8 {
        sys::hot();
        if self.retypes(from, to, y) { to - from } else { shift_cost(from, to) }
    }

    /// Whether the cheapest way along row `y` is to write what is there again.
    fn retypes(&self, from: u8, to: u8, y: u8) -> bool {
        sys::hot();
        let gap = || self.shown.get(usize::from(y))?.get(from.into()..to.into());
        to.wrapping_sub(from) <= BARE_SEQUENCE
            && gap().is_some_and(|gap| gap.iter().all(|&cell| self.pen_for(cell) == self.pen))
    }
}

/// Writes the sequence that changes the attribute `from` to `to`. ANSI.SYS can only turn bright and blink off
/// by resetting every attribute.
#[inline(never)]
pub fn change_pen<S: Sink + ?Sized>(out: &mut S, mut from: u8, to: u8) {
    if from == to {
        return;
    }
    let mut separator = b'[';
    out.put(ESC);
    let mut code = |first: u8, second: Option<u8>| {
        out.put(core::mem::replace(&mut separator, b';'));
        out.put(first);
        if let Some(colour) = second {
            out.put(b'0' + swap_red_and_blue(colour & INK));
        }
    };
    if from & !to & (BRIGHT | BLINK) != 0 || to == PLAIN {
        code(b'0', None);
        from = PLAIN;
    }
    let changed = from ^ to;
    if changed & BRIGHT != 0 {
        code(b'1', None);
    }
    if changed & BLINK != 0 {
        code(b'5', None);
    }
    if changed & INK != 0 {
        code(b'3', Some(to));
    }
    if changed & PAPER != 0 {
        code(b'4', Some(to >> 4));
    }
    out.put(b'm');
}
