//! Finding out whether a caller has ANSI, for a board that cannot say.

use super::Door;
use crate::door::line::keys::Key;
use crate::door::setup::settings::PLAIN;
use crate::door::stop::Stop;
use crate::say;

/// How long a terminal has to answer, in milliseconds.
const ANSWER_WAIT: u32 = 2000;

impl Door<'_> {
    /// Asks the terminal where its cursor is, and takes an answer to mean ANSI. Call it before writing anything.
    #[inline(never)]
    pub fn detect_ansi(&mut self) {
        if self.options.flag(&PLAIN) || self.screen.flows() || self.screen.link().port().is_none() {
            return;
        }
        let link = self.screen.link();
        say!(link, "\r\x1b[6n");
        link.drain(ANSWER_WAIT);
        let ansi = link.wait_for_cursor_report(ANSWER_WAIT);
        // A terminal without ANSI has shown the request as text, so it is blanked out.
        say!(link, "\r    \r");
        self.use_ansi(ansi);
    }

    /// Asks the caller. Enter takes what the board said.
    #[inline(never)]
    pub fn ask_ansi(&mut self) -> Result<(), Stop> {
        if self.options.flag(&PLAIN) || self.screen.flows() {
            return Ok(());
        }
        let usual = self.ansi();
        self.use_ansi(false);
        say!(self, "Can your terminal show ANSI colours? ");
        if usual {
            say!(self, "[Y/n] ")
        } else {
            say!(self, "[y/N] ")
        }
        let ansi = loop {
            match self.command()? {
                Key::Enter | Key::ViewChanged => break usual,
                Key::Char(key @ (b'Y' | b'N')) => break key == b'Y',
                _ => {}
            }
        };
        self.use_ansi(ansi);
        Ok(())
    }

    fn use_ansi(&mut self, ansi: bool) {
        self.screen.set_has_ansi(ansi);
        self.screen.clear();
    }
}
