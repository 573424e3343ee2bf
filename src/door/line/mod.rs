//! The line to the caller: bytes out, keys in, and no wait without an end.

mod hang_up;
pub mod keys;
mod repertoire;

pub use hang_up::Carrier;
pub use repertoire::{Repertoire, charset};

use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::report;
use crate::sys::{self, Console, LineError, Port};
use hang_up::HangUpDetector;
use keys::{Key, Keys};

/// The call ends if the port takes no output for this many milliseconds. A modem can retrain for 20 seconds.
const DEAD_LINE_WAIT: u32 = 30_000;
/// The sysop's keys stop waiting for output that has not moved for this many milliseconds.
const BLOCKED_LINE_WAIT: u32 = 1000;
/// How long a caller who has pressed a key waits for a screen that they are done with, in milliseconds.
pub const SKIP_WAIT: u32 = 500;
const HEARTBEAT_INTERVAL: u32 = 60_000;

/// The port is offered output after this many bytes, so that it is busy while the rest is made.
const SEND_EVERY: u8 = 32;

/// The connection to the caller. With no port, output goes nowhere and no key comes.
pub struct Link {
    port: Option<Port>,
    /// A ring of output that the port has not taken, from `tail` up to `head`.
    pending: [u8; 256],
    head: u8,
    tail: u8,
    /// When the port stopped taking output, if it has.
    stuck_since: Option<u32>,
    /// The sysop has pressed a key since then.
    sysop_is_waiting: bool,
    /// Output is being dropped, so that the door gets to its next read and sees the sysop's key.
    skipping: bool,
    pub keys: Keys,
    /// What the terminal has in place of CP437's upper half.
    pub repertoire: Repertoire,
    /// Why the line is dead. Output is then dropped, and the next read says so.
    ended: Option<Stop>,
    /// Input comes from a file or a pipe, and has reached its end.
    input_ended: bool,
    hang_up: HangUpDetector,
    /// The longest that a modem takes over a byte of its message, in microseconds. It is 0 if there is no modem.
    byte_gap: u32,
    /// A function that is called with this number once a minute, whatever key is being waited for.
    pub heartbeat: Option<(fn(u16), u16)>,
    last_heartbeat: u32,
}

impl Link {
    pub fn new(port: Option<Port>, carrier: Carrier) -> Self {
        Self {
            port,
            pending: [0; _],
            head: 0,
            tail: 0,
            stuck_since: None,
            sysop_is_waiting: false,
            skipping: false,
            keys: Keys::default(),
            repertoire: Repertoire::Cp437,
            ended: None,
            input_ended: false,
            hang_up: HangUpDetector::new(carrier),
            byte_gap: 0,
            heartbeat: None,
            last_heartbeat: sys::millis(),
        }
    }

    /// Says that there is a modem on the line, at `rate`, or with 0 at a rate that is not known.
    pub fn expect_modem(&mut self, rate: u32) {
        const GUESSED_RATE: u32 = 2400;
        const SLOWEST_RATE: u32 = 300;
        /// A byte is ten bits on the line, and half as much again is allowed.
        const BITS: u32 = 15;
        const SPARE_MICROS: u32 = 500;
        let rate = if rate == 0 { GUESSED_RATE } else { rate.max(SLOWEST_RATE) };
        self.byte_gap = SPARE_MICROS + BITS * 1_000_000 / rate;
    }

    pub fn port(&self) -> Option<&Port> {
        self.port.as_ref()
    }

    /// The line, unless there is none or it is dead.
    #[inline(never)]
    fn line(&mut self) -> Option<&mut dyn sys::Line> {
        self.port.as_mut().filter(|_| self.ended.is_none()).map(Port::line)
    }

    #[inline(never)]
    fn end(&mut self, stop: Stop) {
        if let Some(line) = self.line() {
            line.discard();
        }
        self.ended = self.ended.or(Some(stop));
    }

    /// Decodes the input that has arrived, and returns the time.
    fn listen(&mut self) -> u32 {
        let mut bytes = [0; 16];
        let now = sys::millis();
        let room = if self.input_ended { 0 } else { self.keys.room().min(bytes.len()) };
        match self.line().map(|line| line.receive(&mut bytes[..room])) {
            Some(Ok(count)) => bytes.iter().take(count).for_each(|&byte| self.take_byte(byte, now)),
            Some(Err(nb::Error::Other(LineError::NoCarrier))) => self.end(Stop::Carrier),
            Some(Err(nb::Error::Other(LineError::EndOfInput))) => self.input_ended = true,
            _ => {
                if room != 0 {
                    self.keys.silence(now);
                }
                self.hang_up.silence(now);
            }
        }
        now
    }

    fn take_byte(&mut self, byte: u8, now: u32) {
        let Some(byte) = self.repertoire.incoming(byte) else { return };
        self.keys.feed(byte, now);
        self.hang_up.feed(byte, now);
        if self.hang_up.is_complete() {
            self.end(Stop::Carrier);
        }
    }

    /// The caller's next key, if there is one.
    pub fn key(&mut self) -> Result<Option<Key>, Stop> {
        self.offer_output();
        self.listen();
        self.wait_for_rest_of_hang_up();
        self.beat();
        match self.ended {
            // This is reported here and not where it is found, so that writing never leads to more writing.
            Some(Stop::Idle) => {
                report!("The line took no output for 30 seconds. If this cable never raises CTS, add /NOCTS");
                Err(Stop::Idle)
            }
            Some(stop) => Err(stop),
            None if self.input_ended && self.keys.is_empty() => Err(Stop::Carrier),
            None if self.hang_up.is_suspicious() => Ok(None),
            None => Ok(self.keys.pop()),
        }
    }

    /// A CR may be the caller's Enter, or the start of a "NO CARRIER" that comes before carrier falls. A modem sends
    /// its next byte at once, so this waits for the time of one byte, and again as long as the message goes on.
    fn wait_for_rest_of_hang_up(&mut self) {
        let mut matched = 0;
        while self.byte_gap != 0
            && !self.keys.is_empty()
            && self.hang_up.matched() > matched
            && !self.hang_up.is_suspicious()
        {
            matched = self.hang_up.matched();
            sys::dwell(self.byte_gap);
            self.listen();
        }
    }

    /// Calls the heartbeat if it is due, and no key is waiting.
    fn beat(&mut self) {
        if let Some((heartbeat, number)) = self.heartbeat
            && self.keys.is_empty()
            && sys::millis() - self.last_heartbeat > HEARTBEAT_INTERVAL
        {
            self.last_heartbeat = sys::millis();
            heartbeat(number);
        }
    }

    /// Whether the port has taken all the output.
    pub fn has_sent_all(&self) -> bool {
        self.tail == self.head
    }

    /// Gives time away at least once, and then up to the time `until` while there is nothing to send or to read.
    #[inline(never)]
    pub fn rest(&mut self, until: u32) {
        sys::idle();
        while self.tail == self.head
            && Console::peek().is_none()
            && self.listen() < until
            && self.keys.is_empty()
            && self.ended.is_none()
            && !self.input_ended
        {
            sys::idle();
        }
    }

    /// Whether the rest of a screen begun at the time `since` is better left unsent: the caller is gone, or
    /// someone has pressed a key and waited.
    #[inline(never)]
    pub fn should_cut_short(&mut self, since: u32) -> bool {
        self.listen();
        self.ended.is_some() || sys::millis() - since > SKIP_WAIT && self.has_key()
    }

    /// Whether the game's next read would give a key or an error at once.
    #[inline(never)]
    pub fn is_key_waiting(&mut self) -> bool {
        self.offer_output();
        self.listen();
        let local = Console::peek().and_then(Key::of);
        let is_over = self.ended.is_some() || self.input_ended;
        is_over || self.keys.has_any_for_game() || local.is_some_and(|key| !key.is_redraw())
    }

    /// Whether a key waits at either keyboard. The sysop's keys that the caller should not notice do not count.
    fn has_key(&self) -> bool {
        let local = Console::peek().and_then(Key::local);
        !self.keys.is_empty() || !matches!(local, None | Some(Key::Function(_) | Key::Alt(b'H' | b'L' | b'M')))
    }

    /// Whether output was dropped and the line is now moving again, so that the screen must be redrawn. It is true once.
    pub fn take_needs_redraw(&mut self) -> bool {
        self.tail == self.head && core::mem::take(&mut self.skipping)
    }

    /// Waits up to `timeout` milliseconds for the terminal to say where its cursor is.
    pub fn wait_for_cursor_report(&mut self, timeout: u32) -> bool {
        let start = sys::millis();
        while !self.keys.reported && self.line().is_some() && sys::millis() - start < timeout {
            sys::idle();
            self.listen();
        }
        self.keys.reported
    }

    /// Offers the pending output to the port without waiting, and says whether the port took any.
    pub fn offer_output(&mut self) -> bool {
        let before = self.tail;
        while self.tail != self.head {
            let end = if self.head > self.tail { self.head.into() } else { self.pending.len() };
            let rest = self.pending.get(self.tail.into()..end).unwrap_or_default();
            let Some(port) = self.port.as_mut().filter(|_| self.ended.is_none()) else {
                self.tail = self.head;
                break;
            };
            match port.line().send(rest) {
                Ok(count) => {
                    self.tail = self.tail.wrapping_add(count as u8);
                    if count < rest.len() {
                        break;
                    }
                }
                Err(nb::Error::WouldBlock) => break,
                Err(nb::Error::Other(_)) => self.end(Stop::Carrier),
            }
        }
        if self.tail != before || self.tail == self.head {
            self.stuck_since = None;
            self.sysop_is_waiting = false;
        } else {
            self.sysop_is_waiting |= Console::peek().is_some();
            if self.stuck_for() > DEAD_LINE_WAIT {
                self.end(Stop::Idle);
            }
        }
        self.tail != before
    }

    /// How long the port has taken no output. The first call starts the count.
    #[inline(never)]
    fn stuck_for(&mut self) -> u32 {
        let now = sys::millis();
        now - *self.stuck_since.get_or_insert(now)
    }

    /// Waits until no more than `most` bytes are pending.
    ///
    /// With `most` at 0 this is a flush, which also ends for a key or a blocked line. Otherwise it is making room for
    /// more output, and can only give up by dropping that output, which it does if the sysop is kept waiting.
    fn wait_for_port(&mut self, most: u8) {
        loop {
            let moving = self.offer_output();
            if self.head.wrapping_sub(self.tail) <= most {
                return;
            }
            self.listen();
            if moving {
                continue;
            }
            let blocked = self.stuck_for() > BLOCKED_LINE_WAIT;
            let is_flush = most == 0;
            self.skipping |= !is_flush && blocked && self.sysop_is_waiting;
            if self.skipping || is_flush && (blocked || self.has_key()) {
                return;
            }
            sys::idle();
        }
    }

    /// Hands all output to the port, unless that would keep a key waiting.
    pub fn flush(&mut self) {
        self.wait_for_port(0);
    }

    /// Waits up to `timeout` milliseconds for all output to leave, unless a key comes first. Nothing is dropped.
    #[inline(never)]
    pub fn let_output_leave(&mut self, timeout: u32) {
        let start = sys::millis();
        while !self.is_key_waiting() && sys::millis() - start < timeout {
            if self.has_sent_all() && self.line().is_none_or(|line| line.drained()) {
                return;
            }
            sys::idle();
        }
    }

    /// Waits up to `timeout` milliseconds for all output to leave, and says whether it did. The rest is dropped.
    pub fn drain(&mut self, timeout: u32) -> bool {
        let start = sys::millis();
        loop {
            let moving = self.offer_output();
            let is_all_with_the_port = self.tail == self.head;
            let Some(line) = self.line() else { return true };
            if is_all_with_the_port && line.drained() {
                return true;
            }
            if sys::millis() - start > timeout {
                line.discard();
                self.tail = self.head;
                return false;
            }
            if !moving {
                sys::idle();
            }
            self.listen();
        }
    }
}

/// Bytes go as they are: a `\n` is one LF.
impl Sink for Link {
    #[inline(never)]
    fn put(&mut self, byte: u8) {
        sys::hot();
        if self.skipping {
            return;
        }
        let as_it_is = self.repertoire == Repertoire::Cp437 || byte.is_ascii();
        self.pending[usize::from(self.head)] = if as_it_is { byte } else { self.repertoire.outgoing(byte) };
        self.head = self.head.wrapping_add(1);
        if self.head.is_multiple_of(SEND_EVERY) {
            self.wait_for_port(u8::MAX - SEND_EVERY);
        }
    }
}
