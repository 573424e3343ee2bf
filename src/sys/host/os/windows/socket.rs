//! A socket that the board has passed on.

use super::std::io::{self, ErrorKind, Read, Write};
use super::std::os::windows::io::{AsRawSocket, FromRawSocket};
use super::std::{net::TcpStream, time::Duration};
use core::mem::ManuallyDrop;
use windows_sys::Win32::Networking::WinSock::{
    POLLRDNORM, POLLWRNORM, SO_TYPE, SOCK_STREAM, SOCKET, SOL_SOCKET, WSADATA, WSAPOLLFD, WSAPoll, WSAStartup,
    getsockopt,
};

const WINSOCK_2_2: u16 = 0x0202;
/// A socket that blocks, and says that it has room, takes this much at once.
const MOST_AT_ONCE: usize = 1024;

/// It is never closed. Its mode is the board's, and Windows cannot say whether that is blocking, so it is never changed
/// either: the socket is used only when it is ready.
pub struct Socket(ManuallyDrop<TcpStream>);

impl Socket {
    /// The socket that has this handle, if any has.
    pub fn inherit(handle: SOCKET) -> Option<Self> {
        let mut about = WSADATA::default();
        let mut kind = 0_i32;
        let mut length = size_of::<i32>() as i32;
        // SAFETY: the call writes only to the structure. A failure shows in the next.
        unsafe { WSAStartup(WINSOCK_2_2, &raw mut about) };
        // SAFETY: the call takes any handle, and writes no more than `length` bytes.
        let status = unsafe { getsockopt(handle, SOL_SOCKET, SO_TYPE, (&raw mut kind).cast(), &raw mut length) };
        if status != 0 || kind != SOCK_STREAM {
            return None;
        }
        // SAFETY: the handle is an open socket, which nothing here ever closes.
        Some(Self(ManuallyDrop::new(unsafe { TcpStream::from_raw_socket(handle as _) })))
    }

    /// Whether this is its handle.
    pub fn is(&self, handle: SOCKET) -> bool {
        self.handle() == handle
    }

    fn handle(&self) -> SOCKET {
        self.0.as_raw_socket() as SOCKET
    }

    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if !self.wait(true, false, Duration::ZERO) {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.0.read(bytes)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.wait(false, true, Duration::ZERO) {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.0.write(&bytes[..bytes.len().min(MOST_AT_ONCE)])
    }

    /// Waits up to `timeout` for input, or for room for output. Says whether the socket is ready, as a broken one is.
    pub fn wait(&self, input: bool, output: bool, timeout: Duration) -> bool {
        let readable = if input { POLLRDNORM } else { 0 };
        let writable = if output { POLLWRNORM } else { 0 };
        let mut line = WSAPOLLFD { fd: self.handle(), events: readable | writable, revents: 0 };
        // SAFETY: the call is given one structure, and told so.
        unsafe { WSAPoll(&raw mut line, 1, timeout.as_millis() as i32) != 0 }
    }
}
