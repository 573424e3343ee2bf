//! The sysop's chat with the caller.

use super::Door;
use super::sysop::Typist;
use crate::door::line::keys::Key;
use crate::door::screen::{Grid, Row};
use crate::door::stop::Stop;
use crate::door::template::{Sink, repeat};
use crate::{say, sys};
use zerocopy::FromZeros;

/// The most characters on a line.
const WRAP: u8 = 75;
const YELLOW: u8 = 0x0E;
const CYAN: u8 = 0x0B;

impl Door<'_> {
    /// Chats until the sysop presses Esc. Neither clock runs meanwhile.
    pub(super) fn chat(&mut self) -> Result<(), Stop> {
        sys::cold(|| self.chat_on_a_new_page())
    }

    #[inline(never)]
    fn chat_on_a_new_page(&mut self) -> Result<(), Stop> {
        let shelf = &mut Grid::new_zeroed();
        self.uncover();
        let bookmark = self.screen.put_away(Some(shelf));
        say!(self, "~P *** The sysop is here to chat. Your clock has stopped. ***\n");
        say!(self, "~H The ~Lsysop~H ends the chat with Esc, and ~Oyou~H go on where you were.\n~E");
        repeat(self, 0xC4, WRAP.into());
        self.put(b'\n');
        self.converse()?;
        self.put(b'\n');
        self.screen.bring_back(Some(shelf), bookmark);
        self.screen.flush();
        Ok(())
    }

    fn converse(&mut self) -> Result<(), Stop> {
        let mut since = sys::millis();
        let mut last = Typist::Sysop;
        self.screen.flush();
        loop {
            let typed = self.poll()?;
            let now = sys::millis();
            self.watch.excuse(core::mem::replace(&mut since, now), now);
            let Some((key, typist)) = typed else {
                if !self.tidy() {
                    sys::idle();
                }
                continue;
            };
            self.screen.restyle(if typist == Typist::Sysop { YELLOW } else { CYAN });
            let begun = self.screen.cursor().0 != 0;
            match key {
                Key::Escape if typist == Typist::Sysop => return Ok(()),
                Key::Enter => self.put(b'\n'),
                Key::Backspace if begun => self.screen.rub_out(),
                Key::Char(byte @ b' '..=0xFE) => {
                    // With no colours to tell two voices apart, each has its own lines.
                    if core::mem::replace(&mut last, typist) != typist && begun && !self.ansi() {
                        self.put(b'\n');
                    }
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
        if x < WRAP {
            return self.put(byte);
        }
        if byte == b' ' {
            return self.put(b'\n');
        }
        let row: Row = *self.screen.row(y);
        let pen: _ = self.screen.restyle(CYAN);
        let line = &row[..WRAP.into()];
        let word = line.iter().rposition(|&cell| cell as u8 == b' ').and_then(|gap| line.get(gap + 1..));
        let word = word.unwrap_or_default();
        word.iter().for_each(|_| self.screen.rub_out());
        self.put(b'\n');
        for cell in word.iter().chain([&u16::from_le_bytes([byte, pen])]) {
            self.screen.restyle((cell >> 8) as u8);
            self.put(*cell as u8);
        }
    }
}
