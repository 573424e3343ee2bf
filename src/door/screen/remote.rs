//! What the caller's terminal shows, and the cheapest bytes that change it.
//!
//! Only ANSI.SYS's sequences are sent, and only in ways on which terminals agree. They differ on when column 80
//! wraps, on whether `ESC[2J` homes the cursor, on which paper an erasure leaves, and on how many rows there are.

use super::page::{BLANK, BOTTOM, Cell, Grid, PAPER, RIGHT, Row, scroll, used, wipe};
use crate::door::session::link::Link;
use crate::door::template::{PLAIN, Sink, swap_order};
use crate::say;
use heapless::Vec;

const BRIGHT: u8 = 0x08;
const BLINK: u8 = 0x80;

type Sequence = Vec<u8, 24>;

/// Adds a number below 100. A 1 is the default, and so is left out.
#[inline(never)]
fn count(out: &mut Sequence, number: u8) {
    if number >= 10 {
        out.put(b'0' + number / 10);
    }
    if number != 1 {
        out.put(b'0' + number % 10);
    }
}

fn begin(out: &mut Sequence) {
    out.put(0x1B);
    out.put(b'[');
}

/// Adds a move from `from` to `to`, whose letter is `forward` or `back`.
#[inline(never)]
fn shift(out: &mut Sequence, from: u8, to: u8, forward: u8, back: u8) {
    if from != to {
        begin(out);
        count(out, from.abs_diff(to));
        out.put(if to > from { forward } else { back });
    }
}

/// The caller's terminal.
pub struct Remote<'a> {
    pub link: Link,
    shown: &'a mut Grid,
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
        bytes.iter().for_each(|&byte| self.link.put(byte));
    }

    /// Blanks the terminal, whatever state it was in.
    pub fn clear(&mut self) {
        say!(&mut self.link, "\x1b[0m\x1b[2J\x1b[H");
        wipe(self.shown);
        (self.column, self.row, self.pen, self.anchored) = (0, 0, PLAIN, true);
    }

    /// Moves every row up by one.
    pub fn scroll(&mut self) {
        self.go(if self.row == BOTTOM { self.column } else { 0 }, BOTTOM);
        self.set_pen(self.pen & !PAPER);
        self.send(b"\r\n");
        scroll(self.shown);
        (self.column, self.anchored) = (0, false);
    }

    /// Makes row `y` look like `wanted`, but for the screen's last cell, which would scroll some terminals.
    #[inline(never)]
    pub fn update(&mut self, y: u8, wanted: &Row) {
        let y = y.min(BOTTOM);
        let end = used(wanted);
        let mut x = 0;
        // An erasure is three bytes, so it pays from the third cell.
        let erase = self.shown[usize::from(y)].iter().skip(end).filter(|&&cell| cell != BLANK).nth(2).is_some();
        while let Some(skip) = wanted.iter().zip(&self.shown[usize::from(y)]).skip(x).position(|(a, b)| a != b) {
            x += skip;
            let (Some(&cell), false) = (wanted.get(x), (x as u8, y) == (RIGHT, BOTTOM)) else { break };
            self.go(x as u8, y);
            if erase && x >= end {
                self.set_pen(self.pen & !PAPER);
                self.send(b"\x1b[K");
                self.shown[usize::from(y)].iter_mut().skip(x).for_each(|cell| *cell = BLANK);
                break;
            }
            self.write(cell);
            x += 1;
        }
    }

    /// The pen that writes `cell` with the least change. A blank needs only its paper.
    fn pen_for(&self, cell: Cell) -> u8 {
        let [byte, pen] = cell.to_le_bytes();
        if byte == b' ' { self.pen & !PAPER | pen & PAPER } else { pen }
    }

    #[inline(never)]
    fn write(&mut self, cell: Cell) {
        let pen = self.pen_for(cell);
        if pen != self.pen {
            self.set_pen(pen);
        }
        self.shown[usize::from(self.row.min(BOTTOM))][usize::from(self.column.min(RIGHT))] = cell;
        if self.column == RIGHT {
            self.send(&[0x1B, b'[', b's', cell as u8, 0x1B, b'[', b'u']);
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

    /// Moves the cursor by the shortest of three ways: along, from the left edge, and from the corner.
    #[inline(never)]
    pub fn go(&mut self, x: u8, y: u8) {
        if (x, y) == (self.column, self.row) {
            return;
        }
        let [mut best, mut edge, mut corner] = [const { Sequence::new() }; 3];
        shift(&mut best, self.row, y, b'B', b'A');
        self.along(&mut best, self.column, x, y);
        edge.put(b'\r');
        match y.wrapping_sub(self.row) {
            rows @ ..3 => (0..rows).for_each(|_| edge.put(b'\n')),
            _ => shift(&mut edge, self.row, y, b'B', b'A'),
        }
        self.along(&mut edge, 0, x, y);
        begin(&mut corner);
        if x == 0 {
            count(&mut corner, y + 1);
        } else {
            // Not every terminal takes an empty first number.
            if y == 0 {
                corner.put(b'1')
            } else {
                count(&mut corner, y + 1)
            }
            corner.put(b';');
            count(&mut corner, x + 1);
        }
        corner.put(b'H');
        let best = if edge.len() < best.len() { &edge } else { &best };
        self.send(if self.anchored && corner.len() <= best.len() { &corner } else { best });
        (self.column, self.row) = (x, y);
    }

    /// Adds a move along row `y`. A short way to the right is cheapest by writing what is there again.
    #[inline(never)]
    fn along(&self, out: &mut Sequence, from: u8, to: u8, y: u8) {
        match self.shown.get(usize::from(y)).and_then(|row| row.get(from.into()..to.into())) {
            Some(gap) if gap.len() < 4 && gap.iter().all(|&cell| self.pen_for(cell) == self.pen) => {
                gap.iter().for_each(|&cell| out.put(cell as u8));
            }
            _ => shift(out, from, to, b'C', b'D'),
        }
    }
}

/// Writes the sequence that changes the attribute `from` to `to`. ANSI.SYS can only turn bright and blink off
/// by starting afresh.
#[inline(never)]
pub fn change_pen(out: &mut dyn Sink, mut from: u8, to: u8) {
    if from == to {
        return;
    }
    let mut lead = b'[';
    out.put(0x1B);
    let mut code = |wanted: bool, code: u8| {
        if wanted {
            out.put(core::mem::replace(&mut lead, b';'));
            if code >= 10 {
                out.put(b'0' + code / 10);
            }
            out.put(b'0' + code % 10);
        }
    };
    if from & !to & (BRIGHT | BLINK) != 0 || to == PLAIN {
        code(true, 0);
        from = PLAIN;
    }
    let changed = from ^ to;
    code(changed & BRIGHT != 0, 1);
    code(changed & BLINK != 0, 5);
    code(changed & 7 != 0, 30 + swap_order(to & 7));
    code(changed & PAPER != 0, 40 + swap_order(to >> 4 & 7));
    out.put(b'm');
}
