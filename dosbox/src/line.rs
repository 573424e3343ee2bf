//! The caller's end of the line.
//!
//! On DOSBox-X's null modem, FFh FFh is the byte FFh, and FFh with any other byte is the sender's RTS (bit 0) and DTR
//! (bit 1). The other emulators carry data alone, and the probe plays the signals.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::os::linux::net::TcpStreamExt;
use std::time::Duration;

use anyhow::Result;

const ESCAPE: u8 = 0xFF;
const RTS: u8 = 1;
const DTR: u8 = 2;

pub struct Line {
    socket: TcpStream,
    null_modem: bool,
    outbox: Vec<u8>,
    escaped: bool,
    carrier: bool,
    signals: u8,
    /// Whether DTR has ever gone from up to down.
    pub dtr_fell: bool,
    pub byte_time: Duration,
}

impl Line {
    pub fn new(socket: TcpStream, rate: u32, null_modem: bool) -> Result<Self> {
        socket.set_nonblocking(true)?;
        let byte_time = Duration::from_secs(10) / rate;
        let mut line = Self {
            socket,
            null_modem,
            outbox: Vec::new(),
            escaped: false,
            carrier: true,
            signals: 0,
            dtr_fell: false,
            byte_time,
        };
        if null_modem {
            line.set_cts(true)?;
        }
        Ok(line)
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        for &byte in bytes {
            self.outbox.extend(std::iter::repeat_n(byte, if byte == ESCAPE && self.null_modem { 2 } else { 1 }));
        }
        self.flush()
    }

    /// The cable crosses our RTS to the door's CTS.
    pub fn set_cts(&mut self, up: bool) -> Result<()> {
        self.outbox.extend([ESCAPE, if up { DTR | RTS } else { DTR }]);
        self.flush()
    }

    /// Drops carrier behind whatever has been sent.
    pub fn hang_up(&mut self) -> Result<()> {
        if std::mem::take(&mut self.carrier) && self.null_modem {
            self.socket.shutdown(Shutdown::Write)?;
        }
        Ok(())
    }

    pub fn has_carrier(&self) -> bool {
        self.carrier
    }

    /// Raises carrier again, with a new caller.
    pub fn reconnect(&mut self, socket: TcpStream) -> Result<()> {
        socket.set_nonblocking(true)?;
        self.socket = socket;
        self.outbox = Vec::new();
        self.escaped = false;
        self.carrier = true;
        self.signals = 0;
        self.dtr_fell = false;
        self.set_cts(true)
    }

    pub fn dtr(&self) -> bool {
        self.signals & DTR != 0
    }

    /// All that has arrived since the last call.
    pub fn receive(&mut self) -> Result<Vec<u8>> {
        self.flush()?;
        let mut wire = take_waiting(&mut self.socket)?.bytes;
        wire.retain(|&byte| !self.null_modem || self.is_data(byte));
        Ok(wire)
    }

    fn is_data(&mut self, byte: u8) -> bool {
        if !std::mem::take(&mut self.escaped) {
            self.escaped = byte == ESCAPE;
            return !self.escaped;
        }
        if byte != ESCAPE {
            self.dtr_fell |= self.dtr() && byte & DTR == 0;
            self.signals = byte;
        }
        byte == ESCAPE
    }

    fn flush(&mut self) -> Result<()> {
        while self.carrier && !self.outbox.is_empty() {
            match self.socket.write(&self.outbox) {
                Ok(count) => drop(self.outbox.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

/// What a socket held.
pub struct Received {
    pub bytes: Vec<u8>,
    /// The other end has gone.
    pub closed: bool,
}

/// Reads all that a non-blocking socket holds.
pub fn take_waiting(socket: &mut TcpStream) -> Result<Received> {
    // Bochs holds bytes back until the last are acknowledged.
    socket.set_quickack(true)?;
    let mut bytes = Vec::new();
    let closed = match socket.read_to_end(&mut bytes) {
        Ok(_) => true,
        Err(error) if error.kind() == ErrorKind::ConnectionReset => true,
        Err(error) if error.kind() == ErrorKind::WouldBlock => false,
        Err(error) => return Err(error.into()),
    };
    Ok(Received { bytes, closed })
}
