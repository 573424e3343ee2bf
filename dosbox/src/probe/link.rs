//! The harness's end of the probe's null modem.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::com::probe::{REPLY, STOPPED};
use crate::emulator::{BOOT, Log, POLL};
use crate::line::take_waiting;

pub struct Link {
    socket: TcpStream,
    log: Log,
    inbox: Vec<u8>,
    /// How long a reply may take.
    pub patience: Duration,
    /// Where the probe is, known from its first stop.
    pub segment: u16,
    /// Whether STOP.COM is waiting.
    pub stopped: bool,
}

impl Link {
    pub fn new(socket: TcpStream, log: Log, patience: Duration) -> Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self { socket, log, inbox: Vec::new(), patience: patience.max(BOOT), segment: 0, stopped: false })
    }

    /// Asks for a routine to be run with AX, BX, CX, DX and SI.
    pub fn ask(&mut self, routine: u64, registers: [u16; 5], payload: &[u8]) -> Result<()> {
        let words = [routine as u16].into_iter().chain(registers);
        let request: Vec<u8> = words.flat_map(u16::to_le_bytes).chain(payload.iter().copied()).collect();
        self.socket.write_all(&request).or_else(|error| self.receive().and(Err(error.into())))
    }

    /// Waits for the reply to the last request.
    pub fn reply(&mut self, length: usize) -> Result<Vec<u8>> {
        self.wait("the probe does not answer: the machine has hung", |link| {
            link.inbox.first() == Some(&REPLY) && link.inbox.len() > length
        })?;
        Ok(self.inbox.drain(..=length).skip(1).collect())
    }

    pub fn wait(&mut self, failure: &str, done: impl Fn(&Self) -> bool) -> Result<()> {
        let began = Instant::now();
        loop {
            self.receive()?;
            if done(self) {
                return Ok(());
            }
            ensure!(began.elapsed() < self.patience, "{failure}");
            thread::sleep(POLL / 2);
        }
    }

    pub fn receive(&mut self) -> Result<()> {
        let received = take_waiting(&mut self.socket)?;
        self.log.check()?;
        ensure!(!received.closed, "the emulator has gone:\n{}", self.log.last_words());
        self.inbox.extend(received.bytes);
        match self.inbox[..] {
            [STOPPED, low, high, ..] => {
                self.segment = u16::from_le_bytes([low, high]);
                self.stopped = true;
                self.inbox.drain(..3);
            }
            [] | [STOPPED | REPLY, ..] => {}
            [other, ..] => bail!("the probe sent {other:02X}h: something has overwritten it or used its port"),
        }
        Ok(())
    }
}
