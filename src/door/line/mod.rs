//! The line to the caller: bytes out, keys in, and no wait without an end.

pub mod keys;
mod repertoire;

pub use repertoire::{Repertoire, charset};

use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::report;
use crate::sys::{self, Console, LineError, Port};
use keys::{Key, Keys};

/// Output that has not moved for this long never will, in milliseconds. A modem can retrain for 20 seconds.
const STALL: u32 = 30_000;
/// Output that has not moved for this long keeps the sysop waiting no more.
const BLOCKED: u32 = 1000;
/// How long a caller who has pressed a key waits for a screen that they are done with.
pub const SKIP_WAIT: u32 = 500;
const NO_CARRIER: &[u8] = b"\r\nNO CARRIER";
/// The longest gap within the modem's message.
const BURST: u32 = 120;

/// The port is offered output after this many bytes, so that it is busy while the rest is made.
pub const BATCH: u8 = 32;

/// With no port, output goes nowhere and no key comes.
pub struct Link {
    port: Option<Port>,
    /// A ring of output that the port has not taken, from `tail` up to `head`.
    pending: [u8; 256],
    head: u8,
    tail: u8,
    /// Since when the port has taken none of it.
    stuck: Option<u32>,
    /// The sysop has pressed a key in that time.
    urged: bool,
    /// So output is being dropped, to let the door get to its next read.
    skipping: bool,
    pub keys: Keys,
    /// What the terminal has in place of CP437's upper half.
    pub repertoire: Repertoire,
    /// Why the line is dead. Output is then dropped, and the next read says so.
    ended: Option<Stop>,
    exhausted: bool,
    /// How much of `NO_CARRIER` has just come, and when.
    heard: (usize, u32),
    /// Keys are held back once this much of it has.
    suspect: usize,
    /// The longest that a modem takes over a byte of its message, in microseconds.
    byte_gap: u32,
    /// Called with its number once a minute, whatever key is being waited for.
    pub pulse: Option<(fn(u16), u16)>,
    pulsed: u32,
}

impl Link {
    /// With `carrier` unwatched, only the modem's own words tell of a hang-up, so even their CR is held back.
    pub fn new(port: Option<Port>, carrier: bool) -> Self {
        let suspect = if carrier { 3 } else { 1 };
        Self {
            port,
            pending: [0; _],
            head: 0,
            tail: 0,
            stuck: None,
            urged: false,
            skipping: false,
            keys: Keys::default(),
            repertoire: Repertoire::Cp437,
            ended: None,
            exhausted: false,
            heard: (0, 0),
            suspect,
            byte_gap: 0,
            pulse: None,
            pulsed: sys::millis(),
        }
    }

    /// Says that there is a modem on the line, at `rate`, or with 0 at a rate that is not known.
    pub fn expect_modem(&mut self, rate: u32) {
        self.byte_gap = 500 + 15_000_000 / if rate == 0 { 2400 } else { rate.max(300) };
    }

    pub fn port(&self) -> Option<&Port> {
        self.port.as_ref()
    }

    #[inline(never)]
    fn line(&mut self) -> Option<&mut dyn sys::Line> {
        self.port.as_mut().filter(|_| self.ended.is_none()).map(Port::line)
    }

    #[inline(never)]
    fn end(&mut self, stop: Stop) {
        self.line().into_iter().for_each(|line| line.discard());
        self.ended = self.ended.or(Some(stop));
    }

    /// Takes in what has arrived, and gives the time.
    #[inline(never)]
    fn listen(&mut self) -> u32 {
        let mut bytes = [0; 16];
        let now = sys::millis();
        let room = if self.exhausted { 0 } else { self.keys.room().min(bytes.len()) };
        match self.line().map(|line| line.receive(&mut bytes[..room])) {
            Some(Ok(count)) => bytes.iter().take(count).for_each(|&byte| self.hear(byte, now)),
            Some(Err(nb::Error::Other(LineError::NoCarrier))) => self.end(Stop::Carrier),
            Some(Err(nb::Error::Other(LineError::EndOfInput))) => self.exhausted = true,
            _ => {
                if room != 0 {
                    self.keys.silence(now);
                }
                if now - self.heard.1 > BURST {
                    self.heard.0 = 0;
                }
            }
        }
        now
    }

    fn hear(&mut self, byte: u8, now: u32) {
        let Some(byte) = self.repertoire.incoming(byte) else { return };
        self.keys.feed(byte, now);
        let matched =
            if NO_CARRIER.get(self.heard.0) == Some(&byte) { self.heard.0 + 1 } else { (byte == b'\r').into() };
        self.heard = (matched, now);
        if matched == NO_CARRIER.len() {
            self.end(Stop::Carrier);
        }
    }

    /// The caller's next key, if there is one.
    pub fn key(&mut self) -> Result<Option<Key>, Stop> {
        self.nudge();
        self.listen();
        // Carrier may fall only after the modem's message, whose CR is then no Enter. Its next byte follows at once.
        let mut heard = 0;
        while self.byte_gap != 0 && !self.keys.is_empty() && (heard + 1..self.suspect).contains(&self.heard.0) {
            heard = self.heard.0;
            sys::dwell(self.byte_gap);
            self.listen();
        }
        if let Some((pulse, number)) =
            self.pulse.filter(|_| self.keys.is_empty() && sys::millis() - self.pulsed > 60_000)
        {
            self.pulsed = sys::millis();
            pulse(number);
        }
        match self.ended {
            // Said here and not where it is found, so that writing never leads to more writing.
            Some(Stop::Idle) => {
                report!("The line took no output for 30 seconds. If this cable never raises CTS, add /NOCTS");
                Err(Stop::Idle)
            }
            Some(stop) => Err(stop),
            None if self.exhausted && self.keys.is_empty() => Err(Stop::Carrier),
            None if self.heard.0 >= self.suspect => Ok(None),
            None => Ok(self.keys.pop()),
        }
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
            && !self.exhausted
        {
            sys::idle();
        }
    }

    /// Whether the rest of a screen begun at the time `since` is better left unsent: the caller is gone, or
    /// someone has pressed a key and waited.
    #[inline(never)]
    pub fn hurried(&mut self, since: u32) -> bool {
        self.listen();
        self.ended.is_some() || sys::millis() - since > SKIP_WAIT && self.has_key()
    }

    /// Whether a key waits at either keyboard. The sysop's keys that the caller should not notice do not count.
    #[inline(never)]
    fn has_key(&self) -> bool {
        let local = Console::peek().and_then(Key::local);
        !self.keys.is_empty() || !matches!(local, None | Some(Key::Function(_) | Key::Alt(b'H' | b'L' | b'M')))
    }

    /// Whether output was dropped, and the line has since come back to life. It says so once.
    pub fn revived(&mut self) -> bool {
        self.tail == self.head && core::mem::take(&mut self.skipping)
    }

    /// Waits up to `patience` milliseconds for the terminal to say where its cursor is.
    pub fn hears_report(&mut self, patience: u32) -> bool {
        let start = sys::millis();
        while !self.keys.reported && self.line().is_some() && sys::millis() - start < patience {
            sys::idle();
            self.listen();
        }
        self.keys.reported
    }

    /// Hands the port what it will take at once, and says whether that was anything.
    #[inline(never)]
    pub fn nudge(&mut self) -> bool {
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
            self.stuck = None;
            self.urged = false;
        } else {
            self.urged |= Console::peek().is_some();
            if self.stuck_for() > STALL {
                self.end(Stop::Idle);
            }
        }
        self.tail != before
    }

    #[inline(never)]
    fn stuck_for(&mut self) -> u32 {
        let now = sys::millis();
        now - *self.stuck.get_or_insert(now)
    }

    /// Waits until no more than `most` bytes are pending. If none may be, a key or a blocked line ends the wait too.
    #[inline(never)]
    fn wait(&mut self, most: u8) {
        loop {
            let moving = self.nudge();
            if self.head.wrapping_sub(self.tail) <= most {
                return;
            }
            self.listen();
            if moving {
                continue;
            }
            let blocked = self.stuck_for() > BLOCKED;
            self.skipping |= most != 0 && blocked && self.urged;
            if self.skipping || most == 0 && (blocked || self.has_key()) {
                return;
            }
            sys::idle();
        }
    }

    /// Hands all output to the port, unless that would keep a key waiting.
    pub fn flush(&mut self) {
        self.wait(0);
    }

    /// Waits up to `patience` milliseconds for all output to leave, and says whether it did. The rest is dropped.
    #[inline(never)]
    pub fn drain(&mut self, patience: u32) -> bool {
        let start = sys::millis();
        loop {
            let moving = self.nudge();
            let handed = self.tail == self.head;
            let Some(line) = self.line() else { return true };
            if handed && line.drained() {
                return true;
            }
            if sys::millis() - start > patience {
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
        if self.head.is_multiple_of(BATCH) {
            self.wait(u8::MAX - BATCH);
        }
    }
}
