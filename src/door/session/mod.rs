//! A call in progress.

mod art;
mod aside;
mod chat;
mod drawing;
mod players;
mod prompts;
mod released;
mod sysop;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod watch;

use crate::door::disk::Line;
use crate::door::dropfile::Caller;
use crate::door::line::keys::Key;
use crate::door::screen::{Row, Screen, Strip};
use crate::door::setup::{Options, settings};
use crate::door::stop::Stop;
use crate::door::store::PlayerId;
use crate::door::template::{Motion, Sink};
use crate::sys::{self, Text};
use crate::{say, text};
use art::Greeting;
pub use art::{Pager, show_pages};
pub use aside::Editor;
pub use view::View;
use view::{Paged, SPEECH_KEY};
use watch::{Alarm, Watch};

const BELL: u8 = 0x07;
const DEFAULT_IDLE_MINUTES: u32 = 4;
/// How long the last output has to leave, in milliseconds. It is enough for a buffer of 512 bytes at 300 bps.
const CLOSING_WAIT: u32 = 17_000;
/// How long it has when the sysop has ended the call, and so is waiting for the line.
const EJECTED_CLOSING_WAIT: u32 = 4000;
/// A wait for a key of at least so many milliseconds is no part of an animation, and is used to read overlays.
const LONG_WAIT: u32 = 1000;
/// White on red.
const WARNING_PEN: u8 = 0x4F;

/// Two copies of a caller, one without ANSI and one with it. Nothing else about a caller can change during a call, so
/// neither copy is ever written to, and a game can hold on to [`Door::caller`] while it writes to the door.
pub struct KnownCaller([Caller; 2]);

impl KnownCaller {
    #[inline(never)]
    pub fn new(caller: &Caller) -> Self {
        Self([Caller { ansi: false, ..*caller }, Caller { ansi: true, ..*caller }])
    }

    fn with_ansi(&self, ansi: bool) -> &Caller {
        &self.0[usize::from(ansi)]
    }
}

/// The caller, as a game meets them: write with [`say!`](crate::say), and read with [`key`](Self::key).
///
/// Writing cannot fail. Whatever ends the call is reported by the next read, and by every read after it.
pub struct Door<'a> {
    pub(crate) screen: Screen<'a>,
    caller: &'a KnownCaller,
    player: PlayerId,
    options: &'a Options,
    title: Text,
    watch: Watch,
    /// What ended the call, once something has.
    stopped: Option<Stop>,
    /// The top row, while a warning covers it.
    covered: Option<Row>,
    /// The minutes that the status line shows, or 0 if it must be painted again.
    status_minutes: u32,
    /// The status line lists the sysop's keys instead.
    helping: bool,
    /// The screen is the sysop's own.
    private: bool,
    editor: Option<&'a dyn Editor>,
    /// The editor has run since the game last asked.
    edited: bool,
    greeting: Greeting,
    /// Whether speech is on may not be what is remembered of the caller.
    pub(crate) must_save_speech: bool,
}

impl<'a> Door<'a> {
    pub(crate) fn new(mut screen: Screen<'a>, caller: &'a KnownCaller, options: &'a Options, title: Text) -> Self {
        // In local play no phone line is kept busy.
        let known = caller.with_ansi(screen.ansi);
        let holds_a_line = screen.link().port().is_some() && !known.is_direct();
        let idle_minutes =
            if holds_a_line { options.number(&settings::IDLE).unwrap_or(DEFAULT_IDLE_MINUTES) } else { 0 };
        let watch = Watch::new(sys::millis(), known.seconds, idle_minutes);
        Self {
            screen,
            caller,
            player: PlayerId::NOBODY,
            options,
            title,
            watch,
            stopped: None,
            covered: None,
            status_minutes: 0,
            helping: false,
            private: false,
            editor: None,
            edited: false,
            greeting: Greeting::NotDue,
            must_save_speech: false,
        }
    }

    /// Replaces what is known of the caller, once they have a name and a record.
    pub(crate) fn introduce(&mut self, caller: &'a KnownCaller, player: PlayerId) {
        self.caller = caller;
        self.player = player;
        self.status_minutes = 0;
    }

    /// Who is calling. In a game with a store, their name is the one that their record has.
    pub fn caller(&self) -> &'a Caller {
        self.caller.with_ansi(self.screen.ansi)
    }

    /// The caller's record in the game's [store](crate::prelude::Program::store), if it has one.
    pub fn player_id(&self) -> PlayerId {
        self.player
    }

    /// What the sysop has set.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// Whether the caller has colours and a cursor that moves. If not, what is written stays written.
    pub fn ansi(&self) -> bool {
        self.screen.ansi
    }

    /// Has `pulse` called with `number` once a minute while a key is waited for, as a sign of life for other nodes.
    pub fn every_minute(&mut self, pulse: fn(u16), number: u16) {
        self.screen.link().heartbeat = Some((pulse, number));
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

    /// Like [`key`](Self::key), but gives `None` after `timeout` milliseconds, or after the [`Editor`] has run.
    /// The idle time-out runs on.
    #[inline(never)]
    pub fn key_within(&mut self, timeout: u32) -> Result<Option<Key>, Stop> {
        let key = match self.stopped {
            Some(stop) => Err(stop),
            None if self.private => self.wait_for_sysop(timeout),
            None => self.turn_pages().and_then(|paged| match paged {
                Paged::Interrupted(key) => Ok(key),
                Paged::Shown | Paged::Declined => self.wait_for_key(timeout),
            }),
        };
        self.stopped = key.err();
        if key != Ok(None) {
            self.uncover();
        }
        key
    }

    fn wait_for_key(&mut self, timeout: u32) -> Result<Option<Key>, Stop> {
        self.screen.flush();
        let start = sys::millis();
        loop {
            let typed = self.poll()?;
            let now = sys::millis();
            if let Some(alarm) = self.watch.check(now)? {
                self.warn(alarm);
            }
            match typed {
                Some((Key::Alt(b'C'), _)) => self.chat()?,
                Some((Key::Alt(b'E'), _)) if let Some(editor) = self.editor => {
                    return self.run_editor(editor).map(|()| None);
                }
                Some((Key::Alt(_), _)) => {}
                Some((Key::Char(SPEECH_KEY), _)) => {
                    sys::very_cold(|| self.switch_speech());
                    return Ok(Some(Key::ViewChanged));
                }
                Some((key, _)) => {
                    self.screen.note_key();
                    return Ok(Some(key));
                }
                None if self.update_local_screen() => {}
                None if now - start >= timeout => return Ok(None),
                None if timeout >= LONG_WAIT && self.screen.link().has_sent_all() && sys::read_ahead() => {}
                None => {
                    let calm = self.watch.time_to_sleep(now).min(timeout - (now - start));
                    self.screen.link().rest(now + calm);
                }
            }
        }
    }

    /// Puts a warning over the top row until the next key.
    #[inline(never)]
    fn warn(&mut self, alarm: Alarm) {
        self.interrupt(&|out| match alarm {
            Alarm::Minutes(1) => say!(out, " *** One minute left on this call. ***"),
            Alarm::Minutes(minutes) => say!(out, " *** {} minutes left on this call. ***", minutes as i32),
            Alarm::Idle => say!(out, " *** Still there? Press a key within 30 seconds. ***"),
        });
        if !self.ansi() {
            self.screen.retype(self.screen.cursor().1);
        }
        self.screen.link().put(BELL);
        self.screen.flush();
    }

    /// Has `write` cover the top row. A teletype gets a new line, which is no part of the page.
    fn interrupt(&mut self, write: &dyn Fn(&mut dyn Sink)) {
        if self.ansi() {
            let strip = &mut Strip::new(WARNING_PEN);
            write(strip);
            let old = core::mem::replace(self.screen.row(0), strip.cells);
            self.covered.get_or_insert(old);
        } else if self.screen.flows() {
            let line = &mut Line::new();
            write(line);
            self.screen.interject(line);
        } else {
            say!(self.screen.link(), "\r\n");
            write(self.screen.link());
        }
    }

    #[inline(never)]
    fn uncover(&mut self) {
        if let Some(row) = self.covered.take() {
            *self.screen.row(0) = row;
        }
    }

    /// Tells the caller why the call ends, if they do not know, and lets the last words leave.
    pub(crate) fn close(&mut self, result: Result<(), Stop>) {
        if result.is_ok() {
            // The call is over, whatever ends this.
            let _ = self.catch_up();
        }
        if let Err(stop) = result {
            let why = match stop {
                Stop::Carrier => text!("The caller has gone."),
                Stop::TimeUp => text!("Your time is up."),
                Stop::Idle => text!("You seem to have wandered off."),
                Stop::Banned => text!("The sysop has closed this door to you."),
                Stop::Full => text!("Sorry: this game is full.\nThe sysop has been told."),
                Stop::Sysop => text!("The sysop has ended this visit."),
                _ => text!("Sorry: this door has trouble with its files.\nThe sysop has been told."),
            };
            say!(self, "{@0,23}~7~2~L{}~7 Back to the board.\n", why);
        }
        self.screen.close(if result == Err(Stop::Sysop) { EJECTED_CLOSING_WAIT } else { CLOSING_WAIT });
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
