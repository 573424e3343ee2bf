//! The sysop's chat with the caller.

use super::Door;
use super::sysop::Typist;
use crate::cp437::HORIZONTAL_LINE;
use crate::door::line::keys::Key;
use crate::door::screen::{Grid, Row};
use crate::door::stop::Stop;
use crate::door::template::{Sink, repeat, tell};
use crate::{say, sys, text};
use zerocopy::FromZeros;

/// The most characters on a line.
const LINE_WIDTH: u8 = 75;
const LONG_WORD: u8 = 12;
/// Yellow.
const SYSOP_PEN: u8 = 0x0E;
/// Bright cyan.
const CALLER_PEN: u8 = 0x0B;

impl Door<'_> {
    /// Chats until the sysop presses Esc. Neither clock runs meanwhile.
    pub(super) fn chat(&mut self) -> Result<(), Stop> {
        sys::very_cold(|| self.chat_on_a_new_page())
    }

    #[inline(never)]
    fn chat_on_a_new_page(&mut self) -> Result<(), Stop> {
        let shelf = &mut Grid::new_zeroed();
        self.uncover();
        let bookmark = self.screen.put_away(Some(shelf));
        say!(self, "~P *** The sysop is here to chat. Your clock has stopped. ***\n");
        say!(self, "~H The ~Lsysop~H ends the chat with Esc, and ~Oyou~H go on where you were.\n~E");
        repeat(self, HORIZONTAL_LINE, LINE_WIDTH.into());
        self.put(b'\n');
        self.converse()?;
        self.put(b'\n');
        self.screen.bring_back(Some(shelf), bookmark);
        self.screen.flush();
        Ok(())
    }

    fn converse(&mut self) -> Result<(), Stop> {
        let mut since = sys::millis();
        let mut last_typist = Typist::Sysop;
        let mut is_first = true;
        self.screen.flush();
        loop {
            let typed = self.poll()?;
            let now = sys::millis();
            self.watch.leave_out(since, now);
            since = now;
            let Some((key, typist)) = typed else {
                if !self.update_local_screen() {
                    sys::idle();
                }
                continue;
            };
            self.screen.note_key();
            self.screen.set_pen(if typist == Typist::Sysop { SYSOP_PEN } else { CALLER_PEN });
            let is_mid_line = self.screen.cursor().0 != 0;
            match key {
                Key::Escape if typist == Typist::Sysop => return Ok(()),
                Key::Enter => self.put(b'\n'),
                Key::Backspace if is_mid_line && self.is_speech() => say!(self, " (deleted) "),
                Key::Backspace if is_mid_line => self.screen.rub_out(),
                Key::Char(byte @ b' '..=0xFE) => {
                    // With no colours to tell two voices apart, each has its own lines.
                    if typist != last_typist && is_mid_line && !self.ansi() {
                        self.put(b'\n');
                    }
                    if self.is_speech() && (typist != last_typist || is_first) {
                        tell(self, if typist == Typist::Sysop { text!("Sysop: ") } else { text!("You: ") });
                    }
                    is_first = false;
                    last_typist = typist;
                    self.type_wrapped(byte);
                }
                _ => {}
            }
            self.screen.flush();
        }
    }

    /// Writes `byte`. If the line is full, the word that it belongs to moves to the next, in its own colours.
    #[inline(never)]
    fn type_wrapped(&mut self, byte: u8) {
        let (x, y) = self.screen.cursor();
        let width = LINE_WIDTH.min(self.columns() - 1);
        if self.is_speech() {
            // A word cannot be moved once it is said, so the line ends at a blank while there is room for a long one.
            return self.put(if byte == b' ' && x + LONG_WORD > width { b'\n' } else { byte });
        }
        if x < width {
            return self.put(byte);
        }
        if byte == b' ' {
            return self.put(b'\n');
        }
        let row: Row = *self.screen.row(y);
        let pen = self.screen.set_pen(CALLER_PEN);
        let line = row.get(..width.into()).unwrap_or_default();
        let word = line.iter().rposition(|&cell| cell as u8 == b' ').and_then(|gap| line.get(gap + 1..));
        let word = word.unwrap_or_default();
        word.iter().for_each(|_| self.screen.rub_out());
        self.put(b'\n');
        for cell in word.iter().chain([&u16::from_le_bytes([byte, pen])]) {
            let [character, attribute] = cell.to_le_bytes();
            self.screen.set_pen(attribute);
            self.put(character);
        }
    }
}
