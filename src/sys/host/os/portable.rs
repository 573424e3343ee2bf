//! What `std` alone can do, for systems other than Unix: a caller on redirected standard input and output. No socket
//! is inherited, no terminal is made raw, and no signal is caught.

mod kind;

pub use kind::StreamKind;

use super::std::io::{self, BufReader, ErrorKind, Read, Write};
use super::std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use super::std::sync::mpsc::{Receiver, Sender, TryRecvError, channel, sync_channel};
use super::std::{fs, thread, time::Duration, vec::Vec};
use crate::sys::Channel;

/// The writer has been given bytes that it has not yet written.
static WRITING: AtomicBool = AtomicBool::new(false);
static BROKEN: AtomicBool = AtomicBool::new(false);

pub fn catch_hang_ups() {}

pub fn hung_up() -> bool {
    BROKEN.load(SeqCst)
}

pub fn restore() {}

pub fn try_lock(file: &fs::File) -> io::Result<()> {
    Ok(file.try_lock()?)
}

/// Standard input and output, each with a thread to do its waiting.
pub struct Stream {
    input: Receiver<u8>,
    output: Sender<Vec<u8>>,
    /// How many bytes the writer was last given.
    given: usize,
}

impl Stream {
    pub fn stdio() -> Self {
        let (typed, input) = sync_channel(256);
        let (output, unsent) = channel::<Vec<u8>>();
        thread::spawn(move || {
            BufReader::new(io::stdin()).bytes().map_while(Result::ok).try_for_each(|b| typed.send(b))
        });
        thread::spawn(move || {
            for bytes in unsent {
                let mut out = io::stdout();
                BROKEN.fetch_or(out.write_all(&bytes).and_then(|()| out.flush()).is_err(), SeqCst);
                WRITING.store(false, SeqCst);
            }
        });
        Self { input, output, given: 0 }
    }

    pub fn inherit(channel: &Channel) -> Option<Self> {
        channel.handle.is_none_or(|number| number == 0).then(Self::stdio)
    }

    pub fn kind(&self) -> StreamKind {
        StreamKind::Stdio
    }

    pub fn carries_stderr(&self) -> bool {
        true
    }

    pub fn size(&self) -> Option<(u16, u16)> {
        None
    }

    pub fn make_raw(&self) {}

    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        bytes[0] = match self.input.try_recv() {
            Ok(byte) => byte,
            Err(TryRecvError::Empty) => return Err(ErrorKind::WouldBlock.into()),
            Err(TryRecvError::Disconnected) => return Ok(0),
        };
        Ok(1)
    }

    /// Bytes count as taken once they are written. Until then, each call must start with the same ones.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.given == 0 {
            self.given = bytes.len();
            WRITING.store(true, SeqCst);
            self.output.send(bytes.into()).map_err(|_| ErrorKind::BrokenPipe)?;
        }
        if WRITING.load(SeqCst) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(core::mem::take(&mut self.given).min(bytes.len()))
    }

    pub fn wait(&self, _input: bool, _output: bool, timeout: Duration) -> bool {
        thread::sleep(timeout.min(Duration::from_millis(5)));
        false
    }
}
