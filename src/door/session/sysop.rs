//! The sysop's keys, status line and bar.

use super::Door;
use crate::door::line::keys::Key;
use crate::door::screen::Strip;
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::{say, sys, text};

const CTRL_L: u8 = 0x0C;
const CTRL_R: u8 = 0x12;
/// What Alt-M gives and Alt-L takes.
const MINUTES: i32 = 5;

/// Whose keyboard a key is from.
#[derive(Clone, Copy, PartialEq)]
pub enum Typist {
    Caller,
    Sysop,
}

impl Door<'_> {
    /// Has `write` fill one of the four rows of the sysop's bar, in white on blue. The first use puts the bar up.
    pub fn bar(&mut self, row: u8, mut write: impl FnMut(&mut dyn Sink)) {
        self.screen.mirror.fill_bar(row, &mut write);
    }

    /// The next key, if there is one. Those that mean the same everywhere are obeyed here, and of the local
    /// keyboard's further keys only Alt with a letter is given out. The sysop goes first, whatever the caller sends.
    #[inline(never)]
    pub(super) fn poll(&mut self) -> Result<Option<(Key, Typist)>, Stop> {
        let typed = match sys::Console::peek() {
            None => self.screen.link().key()?.map(|key| (key, Typist::Caller)),
            Some(_) => self.obey()?.map(|key| (key, Typist::Sysop)),
        };
        if typed.is_some_and(|(key, _)| !matches!(key, Key::Alt(_))) {
            self.watch.key_pressed(sys::millis());
        }
        if self.screen.link().revived() || matches!(typed, Some((Key::Char(CTRL_L | CTRL_R), _))) {
            self.screen.redraw();
            self.screen.flush();
        }
        Ok(typed.filter(|(key, _)| !matches!(key, Key::Char(CTRL_L | CTRL_R))))
    }

    #[inline(never)]
    fn obey(&mut self) -> Result<Option<Key>, Stop> {
        // A blocked line must see the key before it is gone.
        self.screen.link().nudge();
        let Some(stroke) = self.screen.mirror.key() else { return Ok(None) };
        let now = sys::millis();
        let helped = core::mem::take(&mut self.helping);
        if helped {
            self.status = 0;
        }
        match Key::local(stroke) {
            Some(Key::Alt(b'D')) => return Err(Stop::Sysop),
            Some(Key::Alt(b'H')) => self.helping = !helped,
            Some(Key::Alt(b'L')) => self.watch.adjust(now, -MINUTES),
            Some(Key::Alt(b'M')) => self.watch.adjust(now, MINUTES),
            Some(Key::Function(1)) => self.screen.mirror.bar_off ^= true,
            Some(key @ Key::Alt(b'C' | b'E')) => return Ok(Some(key)),
            _ if let Some(key) = Key::of(stroke) => return Ok(Some(key)),
            _ => {}
        }
        // A caller who holds a key down leaves no idle moment for this.
        self.show_status();
        while self.screen.paint() {}
        self.screen.flush();
        Ok(None)
    }

    /// Brings a part of the local screen up to date, and says whether any needed it.
    #[inline(never)]
    pub(super) fn tidy(&mut self) -> bool {
        let stale = self.status != self.watch.minutes();
        if stale {
            self.show_status();
        }
        stale || self.screen.paint()
    }

    #[inline(never)]
    pub(super) fn show_status(&mut self) {
        self.status = self.watch.minutes();
        let caller = self.caller();
        let strip = &mut Strip::new(0x70);
        if self.helping {
            let edit = if self.editor.is_some() { text!(" │ Alt-E edit") } else { text!("") };
            let bar = if self.screen.mirror.has_bar() { text!(" │ F1 bar") } else { text!("") };
            say!(strip, " Alt-C chat │ Alt-D eject │ Alt-M/L more/less time{}{}", edit, bar);
        } else {
            let name = caller.name.bytes();
            say!(strip, " {} │ {} min │ Node {} │ ", name.get(..24).unwrap_or(name), self.status as i32, caller.node);
            match self.screen.link().port() {
                Some(port) => say!(strip, "COM{} {} {}", caller.port, port.kind(), caller.rate as i32),
                None => say!(strip, "Local"),
            }
            say!(strip, " │ {}{@67,0} │ Alt-H keys", self.title);
        }
        self.screen.mirror.status(strip);
    }
}
