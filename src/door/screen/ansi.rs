//! Draws ANSI art on the page, as ANSI.SYS would.
//!
//! None of a file's own bytes reach the caller, so art cannot remap keys, ask for a report, play music or send ENQ.

use super::Screen;
use super::page::{PAPER, RIGHT};
use crate::door::template::{PLAIN, swap_order};
use crate::sys;

#[derive(Default, PartialEq)]
enum State {
    #[default]
    Text,
    Escape,
    Numbers,
    /// Within a key definition's quotes.
    Quoted,
    /// Within ANSI music, which ends at Ctrl-N.
    Music,
}

/// Where the art has got to.
#[derive(Default)]
pub struct Interpreter {
    state: State,
    numbers: [u8; 8],
    /// The number being read.
    last: usize,
    saved: (u8, u8),
}

impl Interpreter {
    /// Whether the next byte is part of an escape sequence.
    pub fn in_sequence(&self) -> bool {
        self.state != State::Text
    }

    /// Draws the next byte of the art.
    #[inline(always)]
    pub fn feed(&mut self, screen: &mut Screen, byte: u8) {
        sys::hot();
        match (&self.state, byte) {
            (State::Text, b' '..) => screen.write(byte),
            (_, 0x1B) => self.state = State::Escape,
            (State::Escape, b'[') => (self.state, self.numbers, self.last) = (State::Numbers, [0; 8], 0),
            (State::Numbers, b'0'..=b'9') => {
                if let Some(number) = self.numbers.get_mut(self.last) {
                    *number = number.saturating_mul(10).saturating_add(byte - b'0');
                }
            }
            (State::Numbers, b';') => self.last += 1,
            (State::Numbers, b'"') => self.state = State::Quoted,
            (State::Quoted, b'"') => self.state = State::Numbers,
            (State::Numbers, b'M' | b'N') => self.state = State::Music,
            (State::Escape, _) | (State::Music, 0x0E | b'\n') => self.state = State::Text,
            (State::Numbers, ..b'@') | (State::Quoted | State::Music, _) => {}
            (State::Numbers, _) => {
                self.state = State::Text;
                self.obey(screen, byte);
            }
            (State::Text, b'\r') if screen.ansi => screen.move_to(0, screen.row),
            (State::Text, b'\n') => screen.new_line(0),
            (State::Text, b'\t') => screen.move_to((screen.column | 7) + 1, screen.row),
            (State::Text, 0x08) => screen.move_to(screen.column.saturating_sub(1), screen.row),
            (State::Text, 0x0C) => screen.clear(),
            (State::Text, 0x07 | b'\r') => {}
            (State::Text, _) => screen.write(byte),
        }
    }

    #[inline(never)]
    fn obey(&mut self, screen: &mut Screen, command: u8) {
        // ANSI.SYS has wrapped by now. We wait, so that a full row and its line end are not two lines.
        if screen.column > RIGHT && matches!(command, b'A'..=b'D' | b's') {
            screen.new_line(0);
        }
        let ((x, y), [first, second, ..]) = (screen.cursor(), self.numbers);
        let steps = first.max(1);
        let (x, y) = match command {
            b'A' => (x, y.saturating_sub(steps)),
            b'B' => (x, y.saturating_add(steps)),
            b'C' => (x.saturating_add(steps), y),
            b'D' => (x.saturating_sub(steps), y),
            b'H' | b'f' => (second.saturating_sub(1), steps - 1),
            b'u' => self.saved,
            b's' => return self.saved = (x, y),
            b'J' if first == 2 => return screen.clear(),
            b'K' => return screen.clear_row(),
            b'm' => {
                return self
                    .numbers
                    .iter()
                    .take(self.last + 1)
                    .for_each(|&code| screen.pen = restyle(screen.pen, code));
            }
            _ => return,
        };
        screen.move_to(x, y);
    }
}

fn restyle(pen: u8, code: u8) -> u8 {
    match code {
        0 => PLAIN,
        1 => pen | 0x08,
        2 | 22 => pen & !0x08,
        5 => pen | 0x80,
        7 => pen & 0x88 | (pen & 7) << 4 | (pen & PAPER) >> 4,
        8 => pen & 0xF0 | (pen & PAPER) >> 4,
        30..=37 => pen & !7 | swap_order(code - 30),
        39 => pen | 7,
        40..=47 => pen & !PAPER | swap_order(code - 40) << 4,
        49 => pen & !PAPER,
        90..=97 => pen & 0xF0 | 0x08 | swap_order(code - 90),
        _ => pen,
    }
}
