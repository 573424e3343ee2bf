//! Standard input and output as a line.

use super::std::io::{self, BufReader, Read, Write};
use super::std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use super::std::thread;
use crate::sys::{Line, LineError, PortError, Serial, Text, moved};
use crate::text;

/// The open line. A thread reads ahead, since standard input cannot be polled.
pub struct Port(Receiver<u8>);

impl Port {
    /// A board on the host gives its caller to the door on standard input and output, whatever port it names.
    pub fn serial(_: &Serial) -> Result<Self, PortError> {
        Ok(Self::stdio())
    }

    /// Opens standard input and output.
    pub fn stdio() -> Self {
        let (sender, receiver) = sync_channel(256);
        thread::spawn(move || {
            BufReader::new(io::stdin()).bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        Self(receiver)
    }

    /// The line itself.
    pub fn line(&mut self) -> &mut dyn Line {
        self
    }

    /// What kind of line it is, for the sysop.
    pub fn kind(&self) -> Text {
        text!("console")
    }
}

impl embedded_io::ErrorType for Port {
    type Error = LineError;
}

impl Line for Port {
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        let Some(first) = bytes.first_mut() else { return moved(0) };
        *first = self.0.try_recv().map_err(|error| match error {
            TryRecvError::Empty => nb::Error::WouldBlock,
            TryRecvError::Disconnected => LineError::EndOfInput.into(),
        })?;
        Ok(1)
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        let mut out = io::stdout();
        out.write_all(bytes).and_then(|()| out.flush()).map_err(|_| LineError::NoCarrier)?;
        moved(bytes.len())
    }
}
