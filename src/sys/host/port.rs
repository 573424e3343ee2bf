//! The line to the caller.

use super::os::{self, Stream, StreamKind};
use super::std::io::ErrorKind::{Interrupted, WouldBlock};
use super::std::{collections::VecDeque, sync::Mutex, thread, time::Duration, vec::Vec};
use super::telnet::Telnet;
use super::text::{self, Codec};
use super::{locked, messages};
use crate::sys::{Channel, Line, LineError, PortError, Serial, Text, moved};
use crate::text;

/// Output is gathered until the door waits or there is this much, so that a screen is not sent in many small packets.
const PACKET: usize = 1400;
/// The longest `idle` while the door is waiting for a key, which ends it early.
const LISTENING_WAIT: Duration = Duration::from_millis(25);
/// The longest `idle` at any other time.
const BUSY_WAIT: Duration = Duration::from_millis(5);
const CTRL_C: u8 = 3;

/// The open line, where [`idle`] finds it.
static WIRE: Mutex<Option<Wire>> = Mutex::new(None);

struct Wire {
    stream: Stream,
    telnet: Option<Telnet>,
    codec: Codec,
    /// Ctrl-C leaves, as it does any program in a terminal.
    direct: bool,
    /// Standard error leads to a board's caller, who is sent nothing but the game once that has begun.
    caller_sees_stderr: bool,
    typed: VecDeque<u8>,
    unsent: Vec<u8>,
    ended: Option<LineError>,
    /// The door has asked for a key since it was last idle, and there was none.
    listening: bool,
}

impl Wire {
    fn check(&self) -> Result<(), LineError> {
        if os::hung_up() || self.ended == Some(LineError::NoCarrier) { Err(LineError::NoCarrier) } else { Ok(()) }
    }

    fn is_drained(&self) -> bool {
        self.unsent.is_empty() && self.stream.is_drained()
    }

    fn write_output(&mut self) {
        while !self.unsent.is_empty() {
            match self.stream.write(&self.unsent) {
                Ok(count @ 1..) => drop(self.unsent.drain(..count)),
                Err(error) if matches!(error.kind(), WouldBlock | Interrupted) => return,
                _ => {
                    self.ended = Some(LineError::NoCarrier);
                    self.unsent.clear();
                }
            }
        }
    }

    /// Reads no more than the door asks for, so that what is typed ahead of its end is left for the board.
    fn read_input(&mut self, most: usize) {
        let mut bytes = [0; 64];
        let bytes = &mut bytes[..most.clamp(1, 64)];
        match self.stream.read(bytes) {
            Ok(0) => self.ended = Some(LineError::EndOfInput),
            Ok(count) => bytes[..count].iter().for_each(|&byte| self.take_byte(byte)),
            Err(error) if matches!(error.kind(), WouldBlock | Interrupted) => {}
            Err(_) => self.ended = Some(LineError::NoCarrier),
        }
    }

    fn take_byte(&mut self, byte: u8) {
        let mut answer = Vec::new();
        let byte = self.telnet.as_mut().map_or(Some(byte), |telnet| telnet.read(byte, &mut answer));
        // The limit keeps a caller who sends telnet requests, and never reads the answers, from filling memory.
        if self.unsent.len() < 4 * PACKET {
            self.unsent.extend(answer);
        }
        match byte.and_then(|byte| self.codec.read(byte)) {
            Some(CTRL_C) if self.direct => self.ended = Some(LineError::EndOfInput),
            key => self.typed.extend(key),
        }
    }

    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        self.write_output();
        if self.typed.is_empty() && self.ended.is_none() {
            self.read_input(bytes.len());
        }
        self.check()?;
        if let Some(end) = self.ended.filter(|_| self.typed.is_empty()) {
            return Err(end.into());
        }
        self.listening = self.typed.is_empty();
        moved(bytes.iter_mut().map_while(|byte| self.typed.pop_front().map(|key| *byte = key)).count())
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        if core::mem::take(&mut self.caller_sees_stderr) {
            messages::mute();
        }
        if self.unsent.len() >= PACKET {
            self.write_output();
        }
        self.check()?;
        let start = self.unsent.len();
        let count = bytes.len().min(PACKET.saturating_sub(self.unsent.len()));
        self.codec.write(&bytes[..count], &mut self.unsent);
        if self.telnet.is_some() {
            Telnet::write(&mut self.unsent[start..]);
        }
        moved(count)
    }
}

/// Gives the processor away for a moment, or until the line has work for the door.
pub fn idle() {
    let Some(wire) = &mut *locked(&WIRE) else { return thread::sleep(BUSY_WAIT) };
    wire.write_output();
    let listening = core::mem::take(&mut wire.listening);
    wire.stream.wait(listening, !wire.is_drained(), if listening { LISTENING_WAIT } else { BUSY_WAIT });
}

fn with_wire<T>(work: impl FnOnce(&mut Wire) -> T) -> T {
    work(locked(&WIRE).as_mut().expect("a port has its wire until it is dropped"))
}

/// The open line, of which there is one at a time. Dropping it leaves a socket open and a terminal as it was found.
pub struct Port(StreamKind);

impl Port {
    /// A board on the host gives its caller to the door on standard input and output, whatever port it names.
    pub fn serial(_: &Serial) -> Result<Self, PortError> {
        Ok(Self::stdio())
    }

    /// Opens standard input and output.
    pub fn stdio() -> Self {
        Self::open(Stream::stdio(), &Channel::STDIO)
    }

    pub fn inherit(channel: &Channel) -> Option<Self> {
        Stream::inherit(channel).map(|stream| Self::open(stream, channel))
    }

    fn open(stream: Stream, channel: &Channel) -> Self {
        super::take_over();
        stream.make_raw();
        let kind = stream.kind();
        let charset = stream.fixed_charset().or(channel.charset).unwrap_or_else(text::locale);
        *locked(&WIRE) = Some(Wire {
            caller_sees_stderr: !channel.direct && stream.carries_stderr(),
            stream,
            telnet: (kind == StreamKind::Socket).then(Telnet::default),
            codec: Codec::new(charset),
            direct: channel.direct && kind == StreamKind::Terminal,
            typed: VecDeque::new(),
            unsent: Vec::new(),
            ended: None,
            listening: false,
        });
        Self(kind)
    }

    /// The line itself.
    pub fn line(&mut self) -> &mut dyn Line {
        self
    }

    /// What kind of line it is, for the sysop.
    pub fn kind(&self) -> Text {
        match self.0 {
            StreamKind::Socket => text!("socket"),
            StreamKind::Serial => text!("serial port"),
            StreamKind::Terminal => text!("terminal"),
            StreamKind::Stdio => text!("stdio"),
        }
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        locked(&WIRE).take();
        super::give_back();
    }
}

impl embedded_io::ErrorType for Port {
    type Error = LineError;
}

impl Line for Port {
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        with_wire(|wire| wire.receive(bytes))
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        with_wire(|wire| wire.send(bytes))
    }

    fn drained(&mut self) -> bool {
        with_wire(|wire| {
            wire.write_output();
            wire.is_drained()
        })
    }

    /// A board that has sent a signal may still have its caller, who must not be left in the middle of a sequence.
    fn discard(&mut self) {
        with_wire(|wire| {
            wire.write_output();
            wire.unsent.clear();
        })
    }
}
