//! Sockets, pipes, consoles and locks on Windows 7 and later.

mod files;
mod keys;
#[path = "../kind.rs"]
mod kind;
mod pipes;
mod screen;
mod socket;
mod terminal;

pub use files::{is_clash, may_be_in_use, rename, share_as_dos, try_lock, unlock};
pub use kind::StreamKind;
pub use terminal::{restore, show};

use super::{locked, std};
use crate::sys::{Channel, Charset};
use socket::Socket;
use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{thread, time::Duration};
use windows_sys::Win32::Foundation::TRUE;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, CTRL_LOGOFF_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

/// What ends a line that the sysop reads.
pub const LINE_END: &str = "\r\n";

static HUNG_UP: AtomicBool = AtomicBool::new(false);

/// Windows calls this on a thread of its own.
extern "system" fn on_console_event(event: u32) -> BOOL {
    match event {
        // Only the door of a board that is a service is told this, and it is about someone else.
        CTRL_LOGOFF_EVENT => {}
        CTRL_C_EVENT | CTRL_BREAK_EVENT => HUNG_UP.store(true, Relaxed),
        // The window is closing or the machine is stopping, and to return would end the program before it has finished.
        _ => {
            HUNG_UP.store(true, Relaxed);
            thread::sleep(Duration::MAX);
        }
    }
    TRUE
}

/// Has the events that would end the program set [`hung_up`] instead.
pub fn catch_hang_ups() {
    // SAFETY: the handler is a function of the right kind, and lasts as long as the program.
    unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) };
}

pub fn hung_up() -> bool {
    HUNG_UP.load(Relaxed)
}

/// Whether standard input is a pipe or a socket.
fn is_piped() -> bool {
    // SAFETY: the call takes any handle, and no pointer.
    unsafe { GetFileType(io::stdin().as_raw_handle()) == FILE_TYPE_PIPE }
}

/// The way to the caller. Only [`wait`](Self::wait) ever blocks.
pub enum Stream {
    /// The socket that the drop file names.
    Socket(Socket),
    /// One socket as both standard input and output.
    StdioSocket(Socket),
    /// A console.
    Terminal,
    /// Standard input and output on anything else.
    Pipes,
}

impl Stream {
    pub fn stdio() -> Self {
        if terminal::is_there() {
            return Self::Terminal;
        }
        // A thread that waited to read such a handle could hold up every write to it.
        let input = io::stdin().as_raw_handle();
        let is_shared = input == io::stdout().as_raw_handle();
        Socket::inherit(input.addr()).filter(|_| is_shared).map_or(Self::Pipes, Self::StdioSocket)
    }

    /// The socket that `channel` names, or else standard input and output if they can lead to a caller. Every door has
    /// a console here, on which the sysop would be given the caller's game.
    pub fn inherit(channel: &Channel) -> Option<Self> {
        let Some(number) = channel.handle else { return Some(Self::stdio()) };
        match Socket::inherit(number as usize) {
            Some(socket) if !channel.serial => Some(Self::Socket(socket)),
            _ => is_piped().then(Self::stdio),
        }
    }

    pub fn kind(&self) -> StreamKind {
        match self {
            Self::Socket(_) => StreamKind::Socket,
            Self::Terminal => StreamKind::Terminal,
            Self::StdioSocket(_) | Self::Pipes => StreamKind::Stdio,
        }
    }

    /// The only character set that the line takes, if it has no choice. A console holds characters, and not bytes.
    pub fn fixed_charset(&self) -> Option<Charset> {
        matches!(self, Self::Terminal).then_some(Charset::Utf8)
    }

    /// Whether what is written to standard error may reach the caller. Windows 7 cannot say whether two handles are of
    /// one pipe.
    pub fn carries_stderr(&self) -> bool {
        match self {
            Self::Socket(socket) => socket.is(io::stderr().as_raw_handle().addr()),
            Self::Terminal => io::stderr().is_terminal(),
            Self::StdioSocket(_) | Self::Pipes => !io::stderr().is_terminal(),
        }
    }

    /// The columns and rows of the console's window.
    pub fn size(&self) -> Option<(u16, u16)> {
        screen::size().filter(|_| matches!(self, Self::Terminal))
    }

    /// Has a console neither echo, nor edit, nor act on any key, until [`restore`].
    pub fn make_raw(&self) {
        if matches!(self, Self::Terminal) {
            terminal::make_raw();
        }
    }

    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Socket(socket) | Self::StdioSocket(socket) => socket.read(bytes),
            Self::Terminal => terminal::read(bytes),
            Self::Pipes => pipes::read(bytes),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Socket(socket) | Self::StdioSocket(socket) => socket.write(bytes),
            Self::Terminal => {
                show(bytes);
                Ok(bytes.len())
            }
            Self::Pipes => pipes::write(bytes),
        }
    }

    /// Whether the system has all that [`write`](Self::write) took.
    pub fn is_drained(&self) -> bool {
        !matches!(self, Self::Pipes) || pipes::is_drained()
    }

    /// Waits up to `timeout` for input, or for room for output.
    pub fn wait(&self, input: bool, output: bool, timeout: Duration) {
        match self {
            _ if !input && !output => thread::sleep(timeout),
            Self::Socket(socket) | Self::StdioSocket(socket) => _ = socket.wait(input, output, timeout),
            Self::Terminal if output => {}
            Self::Terminal => terminal::wait(timeout),
            Self::Pipes => pipes::wait(input, output, timeout),
        }
    }
}
