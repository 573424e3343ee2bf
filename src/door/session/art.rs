//! Screens that come from files, which a sysop may replace.
//!
//! Each shows the sysop's file `name`, or else the default whose name ends in `_`. One that cannot be read is
//! reported, and the call goes on without it.

use super::Door;
use super::keys::Key;
use crate::door::disk::{Disk, TextFile};
use crate::door::report::Stop;
use crate::door::screen::{BOTTOM, Interpreter};
use crate::door::template::PLAIN;
use crate::{report, say, sys};

impl Door<'_> {
    /// Shows a title picture, greets the caller under it, and waits for a key. Without ANSI it does nothing.
    #[inline(never)]
    pub fn title_page(&mut self, name: &[u8]) -> Result<(), Stop> {
        if !self.ansi() {
            return Ok(());
        }
        self.backdrop(name);
        let name = self.caller.name;
        say!(self, "{@0,23}~7~2 Hello, ~P{}~7. ", &name);
        self.pause()
    }

    /// Starts a new page with a picture, for a panel to be drawn over.
    #[inline(never)]
    pub fn backdrop(&mut self, name: &[u8]) {
        // Only a question can fail, and none is asked.
        let _ = self.draw(name, false);
    }

    /// Shows a file to be read, a page at a time, and waits for a key. An early key cuts it short.
    #[inline(never)]
    pub fn read_page(&mut self, name: &[u8]) -> Result<(), Stop> {
        self.draw(name, true)?;
        if self.screen.cursor().0 != 0 {
            say!(self, "\n");
        }
        self.pause()
    }

    #[inline(never)]
    fn draw(&mut self, name: &[u8], paged: bool) -> Result<(), Stop> {
        say!(self, "~7~1");
        let mut buffer = [0; 256];
        let Ok(Some(disk)) = Disk::find_or_default(name) else {
            report!("{}: cannot be shown, and nor can its default", name);
            return Ok(());
        };
        let Ok(mut file) = TextFile::new(disk, &mut buffer, Stop::Disk) else { return Ok(()) };
        let (mut art, mut lines, mut start) = (Interpreter::default(), 0, sys::millis());
        while let Ok(Some(byte)) = file.byte() {
            // The question waits for something to show, so that a file of one page does not ask it.
            if paged && lines >= BOTTOM && byte > b' ' && !art.in_sequence() && self.screen.cursor().1 == BOTTOM {
                if !self.more()? {
                    break;
                }
                (lines, start) = (0, sys::millis());
            }
            // A picture is cut at the bottom of the page: if it scrolled, a panel would be drawn in the wrong place.
            if byte == b'\n' && (!paged && self.screen.cursor().1 == BOTTOM || self.screen.link().hurried(start)) {
                break;
            }
            art.feed(&mut self.screen, byte);
            lines = lines.saturating_add((byte == b'\n').into());
        }
        self.screen.restyle(PLAIN);
        Ok(())
    }

    /// Asks on the bottom row whether to go on, and leaves that row as it was.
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
