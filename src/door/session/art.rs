//! Screens that come from files, which a sysop may replace.
//!
//! Each shows the sysop's file `name`, or else the default whose name ends in `_`. One that cannot be read is
//! reported, and the call goes on without it.

use super::Door;
use super::keys::Key;
use super::link::BATCH;
use crate::door::disk::{Disk, TextFile};
use crate::door::report::Stop;
use crate::door::screen::{BOTTOM, Interpreter};
use crate::door::template::PLAIN;
use crate::sys::{self, Text};
use crate::{report, say};

/// What a file is shown as.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// Sent only with what is drawn over it.
    Backdrop,
    Title,
    /// As long as it likes, a page at a time.
    Reading,
}

impl Door<'_> {
    /// Shows a title picture, greets the caller under it, and waits for a key. Without ANSI it does nothing.
    #[inline(never)]
    pub fn title_page(&mut self, name: &[u8]) -> Result<(), Stop> {
        self.begin_title(name);
        self.end_title()
    }

    /// Sends a title page, so that the caller has it to look at while the game's files are read.
    #[inline(never)]
    pub(crate) fn begin_title(&mut self, name: &[u8]) {
        if self.ansi() {
            // Only a question can fail, and none is asked.
            let _ = self.draw(name, Use::Title);
            let name = self.caller.name;
            say!(self, "{@0,23}~7~2 Hello, ~P{}~7. ", &name);
            self.ask_for_key();
            self.screen.flush();
        }
    }

    /// Waits for a key at the title page.
    pub(crate) fn end_title(&mut self) -> Result<(), Stop> {
        if self.ansi() { self.key().map(drop) } else { Ok(()) }
    }

    /// Starts a new page with a picture, for a panel to be drawn over.
    #[inline(never)]
    pub fn backdrop(&mut self, name: &[u8]) {
        // Only a question can fail, and none is asked.
        let _ = self.draw(name, Use::Backdrop);
    }

    /// Starts a new page with a backdrop, or without ANSI with a line of `text`.
    #[inline(never)]
    pub fn heading(&mut self, name: &[u8], text: Text) {
        if self.ansi() { self.backdrop(name) } else { say!(self, "~1{}\n", text) }
    }

    /// Shows a file to be read, a page at a time, and waits for a key. An early key cuts it short.
    #[inline(never)]
    pub fn read_page(&mut self, name: &[u8]) -> Result<(), Stop> {
        self.draw(name, Use::Reading)?;
        if self.screen.cursor().0 != 0 {
            say!(self, "\n");
        }
        self.pause()
    }

    #[inline(never)]
    fn draw(&mut self, name: &[u8], purpose: Use) -> Result<(), Stop> {
        let mut buffer = [0; 512];
        let disk = Disk::find_or_default(name).ok().flatten();
        let file = disk.and_then(|disk| TextFile::new(disk, &mut buffer, Stop::Disk).ok());
        say!(self, "~7~1");
        let Some(mut file) = file else {
            report!("{}: cannot be shown; copy it from the archive again", name);
            return Ok(());
        };
        let (mut art, mut lines, mut start, mut count) = (Interpreter::default(), 0, sys::millis(), 0u8);
        let paged = purpose == Use::Reading;
        while let Ok(Some(byte)) = file.byte() {
            // The question waits for something to show, so that a file of one page does not ask it.
            if lines >= BOTTOM && paged && byte > b' ' && !art.in_sequence() && self.screen.cursor().1 == BOTTOM {
                if !self.more()? {
                    break;
                }
                (lines, start) = (0, sys::millis());
            }
            if byte == b'\n' {
                // A picture is cut at the bottom of the page: if it scrolled, a panel would be in the wrong place.
                if !paged && self.screen.cursor().1 == BOTTOM {
                    break;
                }
                if purpose != Use::Backdrop {
                    if self.screen.link().hurried(start) {
                        break;
                    }
                    self.screen.send();
                }
                lines = lines.saturating_add(1);
            }
            art.feed(&mut self.screen, byte);
            count = count.wrapping_add(1);
            if count.is_multiple_of(2 * BATCH) {
                self.screen.link().nudge();
            }
        }
        self.screen.restyle(PLAIN);
        Ok(())
    }

    /// Asks on the bottom row whether to go on, and leaves that row as it was.
    #[inline(never)]
    fn more(&mut self) -> Result<bool, Stop> {
        let ((x, y), row, pen) = (self.screen.cursor(), *self.screen.row(BOTTOM), self.screen.restyle(PLAIN));
        self.screen.move_to(0, y);
        say!(self, "~2~I[~HMore? ~PY~H/n~I]~7 ");
        let go_on = !matches!(self.command()?, Key::Char(b'N' | b'Q') | Key::Escape);
        self.screen.move_to(x, y);
        *self.screen.row(BOTTOM) = row;
        self.screen.restyle(pen);
        Ok(go_on)
    }
}
