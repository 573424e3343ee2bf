//! A call in progress.

mod art;
mod aside;
pub mod keys;
pub mod link;
mod prompts;
#[cfg(test)]
mod tests;
mod watch;

use super::dropfile::Caller;
use super::report::Stop;
use super::screen::{Row, Screen, Strip};
use super::setup::{Options, settings};
use super::template::{Motion, Sink};
use crate::sys::{self, Keystroke, Text};
use crate::{say, text};
use keys::Key;
use watch::{Alarm, Watch};

const ALT_D: u8 = 0x20;
const CTRL_L: u8 = 0x0C;
const CTRL_R: u8 = 0x12;
const BELL: u8 = 0x07;
const IDLE_MINUTES: u32 = 4;
/// How long the last words have to leave, in milliseconds: a buffer of 512 bytes at 300 bps.
const FAREWELL: u32 = 17_000;

/// The caller, as a game meets them: write with [`say!`](crate::say), and read with [`key`](Self::key).
///
/// Writing cannot fail. Whatever ends the call is reported by the next read, and by every read after it.
pub struct Door<'a> {
    pub(crate) screen: Screen<'a>,
    pub(crate) caller: &'a mut Caller,
    options: &'a Options,
    title: Text,
    watch: Watch,
    stopped: Option<Stop>,
    /// The top row, while a warning covers it.
    covered: Option<Row>,
    /// The minutes that the status line shows.
    status: u32,
    /// What the status line says while the screen is the sysop's own.
    private: Option<Text>,
}

impl<'a> Door<'a> {
    pub(crate) fn new(mut screen: Screen<'a>, caller: &'a mut Caller, options: &'a Options, title: Text) -> Self {
        // In local play no phone line is kept busy.
        let idle = screen.link().port().map_or(0, |_| options.number(&settings::IDLE).unwrap_or(IDLE_MINUTES));
        let watch = Watch::new(sys::millis(), caller.seconds, idle);
        Self { screen, caller, options, title, watch, stopped: None, covered: None, status: 0, private: None }
    }

    /// Who is calling.
    pub fn caller(&self) -> &Caller {
        self.caller
    }

    /// What the sysop has set.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// Whether the caller has colours and a cursor that moves. If not, what is written stays written.
    pub fn ansi(&self) -> bool {
        self.screen.ansi
    }

    /// Goes to a column and row, both from 0. Later lines start in that column.
    #[inline(never)]
    pub fn at(&mut self, column: u8, row: u8) {
        self.go(Motion::To(column, row));
    }

    /// Shows all that has been written, and waits for a key from the caller or the sysop.
    #[inline(never)]
    pub fn key(&mut self) -> Result<Key, Stop> {
        loop {
            if let Some(key) = self.key_within(u32::MAX)? {
                return Ok(key);
            }
        }
    }

    /// Like [`key`](Self::key), but gives `None` after `patience` milliseconds. The idle time-out runs on.
    #[inline(never)]
    pub fn key_within(&mut self, patience: u32) -> Result<Option<Key>, Stop> {
        let key = self.stopped.map_or_else(|| self.wait(patience), Err);
        self.stopped = key.err();
        if let Some(row) = self.covered.take_if(|_| key != Ok(None)) {
            *self.screen.row(0) = row;
        }
        key
    }

    fn wait(&mut self, patience: u32) -> Result<Option<Key>, Stop> {
        self.screen.flush();
        if self.private.is_some() {
            return self.wait_for_sysop(patience);
        }
        let start = sys::millis();
        loop {
            let mut key = self.screen.link().key()?;
            let now = sys::millis();
            if let Some(alarm) = self.watch.check(now)? {
                self.warn(alarm);
            }
            match key.is_none().then(|| self.screen.mirror.key()).flatten() {
                Some(Keystroke { byte: 0, scan: ALT_D }) => return Err(Stop::Sysop),
                Some(stroke) => key = Key::of(stroke),
                None => {}
            }
            let Some(key) = key else {
                if self.status != self.watch.minutes() {
                    self.show_status();
                } else if !self.screen.paint() {
                    if now - start >= patience {
                        return Ok(None);
                    }
                    sys::idle();
                }
                continue;
            };
            self.watch.key_pressed(now);
            if !matches!(key, Key::Char(CTRL_L | CTRL_R)) {
                return Ok(Some(key));
            }
            self.screen.redraw();
            self.screen.flush();
        }
    }

    /// Puts a warning over the top row until the next key. On a teletype it goes between two copies of the prompt.
    #[inline(never)]
    fn warn(&mut self, alarm: Alarm) {
        let write = |out: &mut dyn Sink| match alarm {
            Alarm::Minutes(1) => say!(out, " *** One minute left on this call. ***"),
            Alarm::Minutes(minutes) => say!(out, " *** {} minutes left on this call. ***", minutes as i32),
            Alarm::Idle => say!(out, " *** Still there? Press a key within 30 seconds. ***"),
        };
        let mut strip = Strip::new(0x4F);
        write(&mut strip);
        if self.ansi() {
            let old = core::mem::replace(self.screen.row(0), strip.cells);
            self.covered.get_or_insert(old);
        } else {
            say!(self.screen.link(), "\r\n");
            write(self.screen.link());
            self.screen.retype(self.screen.cursor().1);
        }
        self.screen.link().put(BELL);
        self.screen.flush();
    }

    #[inline(never)]
    fn show_status(&mut self) {
        self.status = self.watch.minutes();
        let (caller, strip) = (&*self.caller, &mut Strip::new(0x70));
        say!(strip, " {-24} │ {} min │ Node {} │ ", &caller.name, self.status as i32, caller.node);
        match self.screen.link().port() {
            Some(port) => say!(strip, "COM{} {} {}", caller.port, port.kind(), caller.rate as i32),
            None => say!(strip, "Local"),
        }
        say!(strip, " │ {}", self.title);
        self.screen.mirror.status(strip);
    }

    /// Tells the caller why the call ends, if they do not know, and lets the last words leave.
    pub(crate) fn close(&mut self, result: Result<(), Stop>) {
        if let Err(stop) = result {
            let why = match stop {
                Stop::Carrier => text!("The caller has gone."),
                Stop::TimeUp => text!("Your time is up."),
                Stop::Idle => text!("You seem to have wandered off."),
                Stop::Sysop => text!("The sysop has ended this visit."),
                _ => text!("Sorry: this door has trouble with its files. The sysop has been told."),
            };
            say!(self, "{@0,23}~7~2~L{}~7 Back to the board.\n", why);
        }
        self.screen.close(FAREWELL);
    }
}

impl Sink for Door<'_> {
    fn put(&mut self, byte: u8) {
        self.screen.put(byte);
    }

    fn pen(&mut self) -> Option<&mut u8> {
        self.screen.pen()
    }

    fn go(&mut self, motion: Motion) {
        self.screen.go(motion);
    }
}
