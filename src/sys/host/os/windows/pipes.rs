//! Standard input and output, when they are pipes or files. Windows cannot ask those whether they are ready, so each
//! has a thread to do its waiting.

use super::locked;
use super::std::io::{self, ErrorKind, Read, Write};
use super::std::os::windows::io::{AsRawHandle, FromRawHandle};
use super::std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};
use super::std::{collections::VecDeque, fs::File, thread, time::Duration, vec, vec::Vec};
use core::mem::ManuallyDrop;

struct Pipes {
    /// How many bytes the reader has been asked for. It reads no more, so that the rest is left for the board.
    wanted: usize,
    typed: VecDeque<u8>,
    has_input_ended: bool,
    /// What the writer has been given, until it has written it all.
    unsent: Vec<u8>,
    is_output_broken: bool,
}

impl Pipes {
    fn is_readable(&self) -> bool {
        !self.typed.is_empty() || self.has_input_ended
    }

    /// Asks the reader for `count` bytes, unless it is at work or has brought some.
    fn ask(&mut self, count: usize) {
        if self.wanted == 0 && !self.is_readable() {
            self.wanted = count;
            CHANGED.notify_all();
        }
    }
}

static PIPES: Mutex<Pipes> = Mutex::new(Pipes {
    wanted: 0,
    typed: VecDeque::new(),
    has_input_ended: false,
    unsent: Vec::new(),
    is_output_broken: false,
});
static CHANGED: Condvar = Condvar::new();

/// The shared state, with both threads running.
fn pipes() -> MutexGuard<'static, Pipes> {
    static START: Once = Once::new();
    START.call_once(|| {
        thread::spawn(keep_reading);
        thread::spawn(keep_writing);
    });
    locked(&PIPES)
}

fn once_there_is(work: fn(&Pipes) -> bool) -> MutexGuard<'static, Pipes> {
    CHANGED.wait_while(locked(&PIPES), |pipes| !work(pipes)).unwrap_or_else(PoisonError::into_inner)
}

/// A standard handle without the buffer and the lock of `std`.
fn unbuffered(standard: impl AsRawHandle) -> ManuallyDrop<File> {
    // SAFETY: nothing closes a standard handle. If the program was given none, each use of it fails.
    ManuallyDrop::new(unsafe { File::from_raw_handle(standard.as_raw_handle()) })
}

fn keep_reading() {
    let mut input = unbuffered(io::stdin());
    loop {
        let mut bytes = vec![0; once_there_is(|pipes| pipes.wanted != 0).wanted];
        let count = input.read(&mut bytes).unwrap_or(0);
        let mut pipes = locked(&PIPES);
        pipes.typed.extend(&bytes[..count]);
        pipes.has_input_ended = count == 0;
        pipes.wanted = 0;
        CHANGED.notify_all();
    }
}

fn keep_writing() {
    let mut output = unbuffered(io::stdout());
    loop {
        let bytes = once_there_is(|pipes| !pipes.unsent.is_empty()).unsent.clone();
        let written = output.write_all(&bytes);
        let mut pipes = locked(&PIPES);
        pipes.is_output_broken |= written.is_err();
        pipes.unsent.clear();
        CHANGED.notify_all();
    }
}

pub fn read(bytes: &mut [u8]) -> io::Result<usize> {
    let mut pipes = pipes();
    if pipes.is_readable() {
        return pipes.typed.read(bytes);
    }
    pipes.ask(bytes.len());
    Err(if pipes.is_output_broken { ErrorKind::BrokenPipe } else { ErrorKind::WouldBlock }.into())
}

pub fn write(bytes: &[u8]) -> io::Result<usize> {
    let mut pipes = pipes();
    if pipes.is_output_broken {
        return Err(ErrorKind::BrokenPipe.into());
    }
    if !pipes.unsent.is_empty() {
        return Err(ErrorKind::WouldBlock.into());
    }
    pipes.unsent.extend(bytes);
    CHANGED.notify_all();
    Ok(bytes.len())
}

pub fn is_drained() -> bool {
    pipes().unsent.is_empty()
}

/// Waits up to `timeout` for input, or for the writer to finish.
pub fn wait(input: bool, output: bool, timeout: Duration) {
    let mut pipes = pipes();
    if input {
        pipes.ask(1);
    }
    let is_ready = |pipes: &Pipes| input && pipes.is_readable() || output && pipes.unsent.is_empty();
    drop(CHANGED.wait_timeout_while(pipes, timeout, |pipes| !is_ready(pipes)));
}
