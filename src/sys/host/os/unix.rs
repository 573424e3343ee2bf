//! Descriptors, terminals, signals and locks on Unix.

mod kind;

pub use kind::StreamKind;

use super::locked;
use super::std::io::{self, Write};
use super::std::os::fd::{AsRawFd, BorrowedFd};
use super::std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use super::std::sync::{Arc, LazyLock, Mutex};
use super::std::{fs, path::Path, time::Duration, vec::Vec};
use crate::sys::{Channel, Charset, Open};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{FileType, OFlags, fcntl_getfl, fcntl_setfl, fstat};
use rustix::net::{RecvFlags, SendFlags, recv, send};
use rustix::stdio::{stderr, stdin, stdout};
use rustix::termios::{self, InputModes, OptionalActions, Termios, isatty};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

type Descriptor = BorrowedFd<'static>;

/// What ends a line that the sysop reads.
pub const LINE_END: &str = "\n";

static HUNG_UP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The terminals that have been made raw, in that order, as they were.
static SAVED_MODES: Mutex<Vec<(Descriptor, Termios)>> = Mutex::new(Vec::new());

/// Has the signals that would end the program set [`hung_up`] instead.
pub fn catch_hang_ups() {
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&HUNG_UP)).expect("these signals can be caught");
    }
}

pub fn hung_up() -> bool {
    HUNG_UP.load(Relaxed)
}

/// Puts every terminal back as it was. It does not wait for output, which a caller could hold up for ever.
pub fn restore() {
    // A panic may come here with the lock held.
    let Ok(mut found) = SAVED_MODES.try_lock() else { return };
    while let Some((terminal, modes)) = found.pop() {
        let _ = termios::tcsetattr(terminal, OptionalActions::Now, &modes);
    }
}

/// Draws text and ANSI sequences on the terminal.
pub fn show(bytes: &[u8]) {
    let mut out = io::stdout();
    let _ = out.write_all(bytes).and_then(|()| out.flush());
}

/// Unix has no sharing modes.
pub fn share_as_dos(_: &mut fs::OpenOptions) {}

/// Whether an error came from another program's lock.
pub fn is_clash(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

/// No lock refuses an open.
pub fn may_be_in_use(_: &Path, _: Open) -> bool {
    false
}

/// Renames a file, unless the new name is taken.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if to.exists() { Err(io::ErrorKind::AlreadyExists.into()) } else { fs::rename(from, to) }
}

/// A lock ends as its file is closed.
pub fn unlock(_: &fs::File) {}

/// Takes a POSIX record lock on the first byte, which is what DOSBox-X makes of an EXE's lock. An `flock` would not see
/// those. The lock must not cover the whole file: DOSBox-X keeps DOS's sharing modes as a lock on the byte at 4 GB, and
/// refuses to open a file in which that byte is taken.
pub fn try_lock(file: &fs::File) -> io::Result<()> {
    // SAFETY: the structure is all integers, and which ones it has depends on the system.
    let mut first_byte: libc::flock = unsafe { core::mem::zeroed() };
    first_byte.l_type = libc::F_WRLCK as _;
    first_byte.l_whence = libc::SEEK_SET as _;
    first_byte.l_len = 1;
    // SAFETY: the descriptor is open, and the call only reads the structure.
    match unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETLK, &raw const first_byte) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn file_type(descriptor: Descriptor) -> Option<FileType> {
    fstat(descriptor).ok().map(|about| FileType::from_raw_mode(about.st_mode))
}

/// The descriptor `number`, if it is open.
fn inherited(number: u32) -> Option<Descriptor> {
    let number = number.try_into().ok()?;
    // SAFETY: no file of ours is open when the line is chosen, so an open descriptor is the board's, and nothing here
    // ever closes it. One that is not open is only asked about, which fails.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
    file_type(descriptor).map(|_| descriptor)
}

/// A descriptor for input and one for output. Only [`wait`](Self::wait) ever blocks.
pub struct Stream {
    input: Descriptor,
    output: Descriptor,
    kind: StreamKind,
}

impl Stream {
    pub fn stdio() -> Self {
        let kind = if isatty(stdin()) && isatty(stdout()) { StreamKind::Terminal } else { StreamKind::Stdio };
        Self { input: stdin(), output: stdout(), kind }
    }

    /// The line that `channel` names, or else standard input and output if they can lead to a caller.
    pub fn inherit(channel: &Channel) -> Option<Self> {
        let stdio = Self::stdio();
        let Some(number) = channel.handle else { return Some(stdio) };
        // A board that makes a terminal for the call is reading the socket itself. One that only passes on the
        // sysop's has not made the door that terminal's leader.
        let leads = || termios::tcgetsid(stdin()) == Ok(rustix::process::getpid());
        let relayed = stdio.kind == StreamKind::Terminal && (channel.relayed || leads());
        let named = |line: Descriptor, kind| Some(Self { input: line, output: line, kind });
        match inherited(number) {
            Some(line) if channel.serial && number > 2 && isatty(line) => named(line, StreamKind::Serial),
            Some(line) if !channel.serial && !relayed && file_type(line) == Some(FileType::Socket) => {
                named(line, StreamKind::Socket)
            }
            _ => {
                let piped = matches!(file_type(stdin()), Some(FileType::Fifo | FileType::Socket));
                (channel.serial || number == 0 || piped || isatty(stdin())).then_some(stdio)
            }
        }
    }

    pub fn kind(&self) -> StreamKind {
        self.kind
    }

    /// The only character set that the line takes, if it has no choice.
    pub fn fixed_charset(&self) -> Option<Charset> {
        None
    }

    /// Whether what is written to standard error reaches the caller.
    pub fn carries_stderr(&self) -> bool {
        let identity = |descriptor| fstat(descriptor).ok().map(|about| (about.st_dev, about.st_ino));
        identity(self.output) == identity(stderr())
    }

    /// The terminal's columns and rows, if it knows them.
    pub fn size(&self) -> Option<(u16, u16)> {
        termios::tcgetwinsize(self.output).ok().map(|size| (size.ws_col, size.ws_row)).filter(|&(_, rows)| rows != 0)
    }

    /// Has a terminal neither echo, nor edit, nor add CRs, nor act on any key, until [`restore`].
    pub fn make_raw(&self) {
        for terminal in [self.input, self.output] {
            let Ok(found) = termios::tcgetattr(terminal) else { continue };
            let mut raw = found.clone();
            raw.make_raw();
            raw.input_modes -= InputModes::IXOFF;
            locked(&SAVED_MODES).push((terminal, found));
            let _ = termios::tcsetattr(terminal, OptionalActions::Now, &raw);
        }
    }

    /// Does `work` without blocking. The mode is shared with the board, so it is changed for no longer than that.
    fn without_blocking(
        line: Descriptor,
        work: impl FnOnce() -> rustix::io::Result<usize>,
    ) -> rustix::io::Result<usize> {
        let found = fcntl_getfl(line)?;
        fcntl_setfl(line, found | OFlags::NONBLOCK)?;
        let moved = work();
        fcntl_setfl(line, found).and(moved)
    }

    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        Ok(match self.kind {
            StreamKind::Socket => recv(self.input, bytes, RecvFlags::DONTWAIT)?.0,
            _ if self.wait(true, false, Duration::ZERO) => {
                Self::without_blocking(self.input, || rustix::io::read(self.input, bytes))?
            }
            _ => return Err(io::ErrorKind::WouldBlock.into()),
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(match self.kind {
            StreamKind::Socket => send(self.output, bytes, SendFlags::DONTWAIT)?,
            _ => Self::without_blocking(self.output, || rustix::io::write(self.output, bytes))?,
        })
    }

    /// Whether the system has all that [`write`](Self::write) took.
    pub fn is_drained(&self) -> bool {
        true
    }

    /// Waits up to `timeout` for input, or for room for output, or for a signal. Says whether a line is ready.
    pub fn wait(&self, input: bool, output: bool, timeout: Duration) -> bool {
        let wanted = [(input, self.input, PollFlags::IN), (output, self.output, PollFlags::OUT)];
        let wanted = wanted.into_iter().filter(|&(wanted, ..)| wanted);
        let mut lines = Vec::from_iter(wanted.map(|(_, line, event)| PollFd::from_borrowed_fd(line, event)));
        poll(&mut lines, timeout.try_into().ok().as_ref()).is_ok_and(|ready| ready != 0)
    }
}
