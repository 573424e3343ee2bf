//! Screens that are the sysop's own: no clock runs, and every key of the local keyboard is read.

use super::{Door, KnownCaller};
use crate::door::dropfile::Caller;
use crate::door::line::keys::Key;
use crate::door::line::{Carrier, Link};
use crate::door::pen::REVERSED;
use crate::door::screen::{Grid, Mirror, Screen, Strip};
use crate::door::setup::{Options, settings};
use crate::door::stop::Stop;
use crate::door::template::tell;
use crate::sys::{self, Console, Text};
use crate::{report, say, text};
use zerocopy::FromZeros;

/// What a game does for Alt-E.
pub trait Editor {
    /// Runs on a screen that is the sysop's own, while the caller waits. An error ends the call.
    fn edit(&self, door: &mut Door) -> Result<(), Stop>;
}

impl<'a> Door<'a> {
    /// Has Alt-E run `editor`, at any prompt.
    pub fn set_editor(&mut self, editor: &'a dyn Editor) {
        self.editor = Some(editor);
    }

    /// Whether the editor has run since this was last asked, so that the game must read its records again.
    pub fn take_edited(&mut self) -> bool {
        core::mem::take(&mut self.edited)
    }

    /// Tells the caller that the sysop is working, and runs the editor with both clocks stopped.
    #[inline(never)]
    pub(super) fn run_editor(&mut self, editor: &dyn Editor) -> Result<(), Stop> {
        let since = sys::millis();
        self.interrupt(&|out| say!(out, " *** The sysop is working. Please wait; your clock has stopped. ***"));
        self.screen.flush();
        self.uncover();
        let bookmark = self.screen.put_away(None);
        self.private = true;
        self.set_status(text!(" The caller is waiting."));
        let result = editor.edit(self);
        self.private = false;
        self.edited = true;
        self.screen.bring_back(None, bookmark);
        self.watch.leave_out(since, sys::millis());
        self.show_status();
        self.screen.flush();
        result
    }

    /// Runs `work` on the local screen, for a program that has no caller. The status line says `status`.
    #[inline(never)]
    pub fn alone(
        options: &Options,
        status: Text,
        work: impl FnOnce(&mut Door) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(console) = Console::open() else {
            report!("This needs a terminal of at least 80 by 24");
            return Err(Stop::Setup);
        };
        let mut grids = <[Grid; 2]>::new_zeroed();
        let nobody = KnownCaller::new(&Caller { node: options.node(), ..Caller::LOCAL });
        let door = &mut Door::on_console(console, &mut grids, &nobody, options, status);
        door.private = true;
        door.set_status(status);
        let result = work(door);
        say!(door, "~7~1");
        door.screen.close(0);
        result
    }

    /// It is a function of its own so that the copies of the door's parts leave the stack before the work.
    #[inline(never)]
    fn on_console(
        console: Console,
        grids: &'a mut [Grid; 2],
        nobody: &'a KnownCaller,
        options: &'a Options,
        title: Text,
    ) -> Self {
        let mirror = Mirror::new(Some(console), options.flag(&settings::MONO));
        Door::new(Screen::new(grids, Link::new(None, Carrier::Watched), mirror, true), nobody, options, title)
    }

    /// Changes the status line of a screen that is the sysop's own. In a call, the usual line soon comes back.
    #[inline(never)]
    pub fn set_status(&mut self, status: Text) {
        let strip = &mut Strip::new(REVERSED);
        tell(strip, status);
        self.screen.mirror.status(strip);
    }

    /// Waits for a key from the local keyboard. What a caller types meanwhile is dropped, but a lost carrier is noticed.
    #[inline(never)]
    pub(super) fn wait_for_sysop(&mut self, timeout: u32) -> Result<Option<Key>, Stop> {
        let start = sys::millis();
        loop {
            self.screen.link().key()?;
            if let Some(key) = self.screen.mirror.key().and_then(Key::local) {
                return Ok(Some(key));
            }
            if !self.screen.paint() {
                if sys::millis() - start >= timeout {
                    return Ok(None);
                }
                sys::idle();
            }
        }
    }
}
