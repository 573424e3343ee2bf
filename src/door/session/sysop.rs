//! The sysop's keys, status line and bar.

use super::Door;
use crate::door::line::keys::Key;
use crate::door::pen::REVERSED;
use crate::door::screen::Strip;
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::{say, sys, text};

/// The most of a caller's name that the status line shows.
const NAME_WIDTH: usize = 24;
/// The minutes that Alt-M gives and Alt-L takes.
const TIME_STEP: i32 = 5;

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

    /// The next key from either keyboard, if there is one. The sysop's comes first, whatever the caller is sending.
    ///
    /// Keys that mean the same at every prompt, such as Ctrl-L and Alt-D, are obeyed here. Of the keys that only the
    /// local keyboard has, just Alt-C and Alt-E are returned.
    #[inline(never)]
    pub(super) fn poll(&mut self) -> Result<Option<(Key, Typist)>, Stop> {
        let typed = match sys::Console::peek() {
            None => self.screen.link().key()?.map(|key| (key, Typist::Caller)),
            Some(_) => self.take_sysop_key()?.map(|key| (key, Typist::Sysop)),
        };
        if typed.is_some_and(|(key, _)| !matches!(key, Key::Alt(_))) {
            self.watch.key_pressed(sys::millis());
        }
        if self.screen.link().take_needs_redraw() || typed.is_some_and(|(key, _)| key.is_redraw()) {
            self.screen.redraw();
            self.screen.flush();
        }
        Ok(typed.filter(|(key, _)| !key.is_redraw()))
    }

    /// Reads a key from the local keyboard, and either obeys it or returns it.
    #[inline(never)]
    fn take_sysop_key(&mut self) -> Result<Option<Key>, Stop> {
        // If output is blocked, the link must see that the sysop has pressed a key before the key is taken.
        self.screen.link().offer_output();
        let Some(stroke) = self.screen.mirror.key() else { return Ok(None) };
        let now = sys::millis();
        let was_showing_help = core::mem::take(&mut self.helping);
        if was_showing_help {
            self.status_minutes = 0;
        }
        match Key::local(stroke) {
            Some(Key::Alt(b'D')) => return Err(Stop::Sysop),
            Some(Key::Alt(b'H')) => self.helping = !was_showing_help,
            Some(Key::Alt(b'L')) => self.watch.adjust(now, -TIME_STEP),
            Some(Key::Alt(b'M')) => self.watch.adjust(now, TIME_STEP),
            Some(Key::Function(1)) => self.screen.mirror.bar_off ^= true,
            Some(key @ Key::Alt(b'C' | b'E')) => return Ok(Some(key)),
            _ if let Some(key) = Key::of(stroke) => return Ok(Some(key)),
            _ => {}
        }
        // The local screen is otherwise painted when the door is idle, which it never is if a caller holds a key down.
        self.show_status();
        while self.screen.paint() {}
        self.screen.flush();
        Ok(None)
    }

    /// Brings a part of the local screen up to date, and says whether any needed it.
    #[inline(never)]
    pub(super) fn update_local_screen(&mut self) -> bool {
        let stale = self.status_minutes != self.watch.minutes();
        if stale {
            self.show_status();
        }
        stale || self.screen.paint()
    }

    pub(super) fn show_status(&mut self) {
        self.status_minutes = self.watch.minutes();
        let caller = self.caller();
        let strip = &mut Strip::new(REVERSED);
        if self.helping {
            let edit = if self.editor.is_some() { text!(" │ Alt-E edit") } else { text!("") };
            let bar = if self.screen.mirror.has_bar() { text!(" │ F1 bar") } else { text!("") };
            say!(strip, " Alt-C chat │ Alt-D eject │ Alt-M/L more/less time{}{}", edit, bar);
        } else {
            let name = caller.name.bytes();
            say!(
                strip,
                " {} │ {} min │ Node {} │ ",
                name.get(..NAME_WIDTH).unwrap_or(name),
                self.status_minutes as i32,
                caller.node
            );
            match self.screen.link().port() {
                Some(port) => say!(strip, "COM{} {} {}", caller.port, port.kind(), caller.rate as i32),
                None => say!(strip, "Local"),
            }
            say!(strip, " │ {}{@67,0} │ Alt-H keys", self.title);
        }
        self.screen.mirror.status(strip);
    }
}
