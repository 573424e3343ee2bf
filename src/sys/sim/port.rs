//! The line, with a scripted caller at its other end.

use super::node::{millis, with};
use controls::Reply;
use doorjamb::__private::machine::{Line, LineError, PortError, Serial, Text, moved};
use doorjamb::text;
use doorjamb_dosbox::{Screen, Terminal};
use std::collections::VecDeque;
use std::prelude::rust_2024::*;

type Script = Box<dyn FnMut(&Terminal) -> Reply>;

#[derive(Default)]
pub struct Wire {
    script: Option<Script>,
    terminal: Terminal,
    sent: Vec<u8>,
    keys: VecDeque<u8>,
    /// Bytes that come one at each wait, however short.
    trickling: VecDeque<u8>,
    ended: Option<LineError>,
    /// How many more bytes it takes before it blocks.
    room: Option<usize>,
    /// The door has looked at the line since it was last idle or wrote, and so is not waiting for a file.
    pub polled: bool,
    /// The caller does nothing before this time.
    busy_until: u32,
    serial: Option<Serial>,
}

impl Wire {
    /// Output is played only when someone looks, which most tests never do.
    fn terminal(&mut self) -> &mut Terminal {
        self.terminal.feed(&self.sent[self.terminal.bytes().len()..])
    }
}

pub fn trickle() {
    with(|node| node.wire.keys.extend(node.wire.trickling.pop_front()));
}

/// Asks the caller what to do, if the door is waiting for them.
pub fn attend() {
    trickle();
    let now = millis();
    let turn = with(|node| {
        let wire = &mut node.wire;
        let ready = std::mem::take(&mut wire.polled) && wire.keys.is_empty() && wire.ended.is_none();
        let script = wire.script.take_if(|_| ready && now >= wire.busy_until)?;
        Some((script, std::mem::take(wire.terminal())))
    });
    // The node is not borrowed meanwhile, so that a script can work the controls.
    let Some((mut script, terminal)) = turn else { return };
    let reply = script(&terminal);
    with(|node| {
        let wire = &mut node.wire;
        wire.script = Some(script);
        wire.terminal = terminal;
        match reply {
            Reply::Keys(keys) => wire.keys.extend(keys),
            Reply::Wait(span) => wire.busy_until = now.saturating_add(span),
            Reply::HangUp => wire.ended = Some(LineError::NoCarrier),
            Reply::EndInput => wire.ended = Some(LineError::EndOfInput),
        }
    });
}

/// The open line.
pub struct Port(Text);

impl Port {
    /// Opens any port.
    pub fn serial(serial: &Serial) -> Result<Self, PortError> {
        with(|node| node.wire.serial = Some(*serial));
        Ok(Self(text!("UART")))
    }

    /// Opens standard input and output, which lead to the same caller.
    pub fn stdio() -> Self {
        Self(text!("console"))
    }

    /// The line itself.
    pub fn line(&mut self) -> &mut dyn Line {
        self
    }

    /// What kind of line it is, for the sysop.
    pub fn kind(&self) -> Text {
        self.0
    }
}

impl embedded_io::ErrorType for Port {
    type Error = LineError;
}

impl Line for Port {
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        with(|node| {
            let wire = &mut node.wire;
            wire.polled = true;
            match wire.ended {
                Some(error) if error == LineError::NoCarrier || wire.keys.is_empty() => Err(error.into()),
                _ => moved(bytes.iter_mut().map_while(|byte| wire.keys.pop_front().map(|key| *byte = key)).count()),
            }
        })
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        with(|node| {
            let wire = &mut node.wire;
            let count = bytes.len().min(wire.room.unwrap_or(usize::MAX));
            wire.room = wire.room.map(|room| room - count);
            wire.sent.extend(&bytes[..count]);
            moved(count)
        })
    }
}

pub mod controls {
    use super::*;

    /// What a caller does next.
    pub enum Reply {
        /// Sends these bytes at once.
        Keys(Vec<u8>),
        /// Does nothing for this many milliseconds.
        Wait(u32),
        /// Drops carrier.
        HangUp,
        /// Closes redirected input.
        EndInput,
    }

    impl Reply {
        /// Sends `keys`.
        pub fn keys(keys: impl AsRef<[u8]>) -> Self {
            Self::Keys(keys.as_ref().into())
        }
    }

    /// Has `script` answer whenever the door has read all earlier keys and is waiting on the line. It may work the
    /// other controls, but sees the screen only through its argument.
    pub fn set_caller(script: impl FnMut(&Terminal) -> Reply + 'static) {
        with(|node| node.wire.script = Some(Box::new(script)));
    }

    /// A caller who gives these answers, one each time that the door waits, and then hangs up.
    pub fn type_keys(answers: &[impl AsRef<[u8]>]) {
        let mut answers: VecDeque<_> = answers.iter().map(Reply::keys).collect();
        set_caller(move |_| answers.pop_front().unwrap_or(Reply::HangUp));
    }

    /// Sends `keys` from the caller now.
    pub fn send(keys: impl AsRef<[u8]>) {
        with(|node| node.wire.keys.extend(keys.as_ref()));
    }

    /// Sends `bytes` as a slow line would: one each time that the door waits.
    pub fn send_slowly(bytes: &[u8]) {
        with(|node| node.wire.trickling.extend(bytes));
    }

    /// Drops carrier now.
    pub fn hang_up() {
        with(|node| node.wire.ended = Some(LineError::NoCarrier));
    }

    /// A caller who types all of `keys` without looking, and is gone once they have been read. This is the quickest.
    pub fn type_blind(keys: &[u8]) {
        with(|node| {
            node.wire.keys = keys.to_vec().into();
            node.wire.ended = Some(LineError::EndOfInput);
        });
    }

    /// How many typed bytes the door has not taken from the line.
    pub fn unread() -> usize {
        with(|node| node.wire.keys.len())
    }

    /// Lets the line take this many more bytes before it blocks, or any number.
    pub fn set_line_room(room: Option<usize>) {
        with(|node| node.wire.room = room);
    }

    /// All that the caller has been sent.
    pub fn sent() -> Vec<u8> {
        with(|node| node.wire.sent.clone())
    }

    /// What the caller sees.
    pub fn screen() -> Screen {
        with(|node| node.wire.terminal().screen())
    }

    /// The serial port that the door opened, if it did.
    pub fn serial() -> Option<Serial> {
        with(|node| node.wire.serial)
    }
}
