//! A socket that the board has passed on.

use super::std::io::{self, ErrorKind, Read, Write};
use super::std::os::windows::io::{AsRawSocket, FromRawSocket};
use super::std::{net::TcpStream, process, time::Duration};
use core::mem::ManuallyDrop;
use windows_sys::Win32::Networking::WinSock::{
    FROM_PROTOCOL_INFO, POLLRDNORM, POLLWRNORM, SO_TYPE, SOCK_STREAM, SOCKET, SOL_SOCKET, WSA_FLAG_OVERLAPPED, WSADATA,
    WSADuplicateSocketW, WSAPOLLFD, WSAPROTOCOL_INFOW, WSAPoll, WSASocketW, WSAStartup, getsockopt,
};

const WINSOCK_2_2: u16 = 0x0202;
/// A socket that blocks, and says that it has room, takes this much at once.
const MOST_AT_ONCE: usize = 1024;

/// It is never closed. Its mode is the board's, and Windows cannot say whether that is blocking, so it is never changed
/// either: the socket is used only when it is ready.
pub struct Socket {
    stream: ManuallyDrop<TcpStream>,
    /// The handle that the board gave.
    given: SOCKET,
}

fn is_stream(handle: SOCKET) -> bool {
    let mut kind = 0_i32;
    let mut length = size_of::<i32>() as i32;
    // SAFETY: the call takes any handle, and writes no more than `length` bytes.
    let status = unsafe { getsockopt(handle, SOL_SOCKET, SO_TYPE, (&raw mut kind).cast(), &raw mut length) };
    status == 0 && kind == SOCK_STREAM
}

/// Another handle of the same socket. Wine's Winsock refuses one that it has not made itself, but will copy it.
fn copy(handle: SOCKET) -> Option<SOCKET> {
    const AS_IT_WAS: i32 = FROM_PROTOCOL_INFO;
    let mut about = WSAPROTOCOL_INFOW::default();
    // SAFETY: the call takes any handle, and writes only to the structure.
    let is_shared = unsafe { WSADuplicateSocketW(handle, process::id(), &raw mut about) } == 0;
    // SAFETY: the call only reads the structure.
    is_shared.then(|| unsafe { WSASocketW(AS_IT_WAS, AS_IT_WAS, AS_IT_WAS, &raw const about, 0, WSA_FLAG_OVERLAPPED) })
}

impl Socket {
    /// The socket that has this handle, if any has.
    pub fn inherit(given: SOCKET) -> Option<Self> {
        let mut about = WSADATA::default();
        // SAFETY: the call writes only to the structure. A failure shows in the next.
        unsafe { WSAStartup(WINSOCK_2_2, &raw mut about) };
        let handle = if is_stream(given) { given } else { copy(given).filter(|&copy| is_stream(copy))? };
        // SAFETY: the handle is an open socket, which nothing here ever closes.
        let stream = ManuallyDrop::new(unsafe { TcpStream::from_raw_socket(handle as _) });
        Some(Self { stream, given })
    }

    /// Whether this is its handle.
    pub fn is(&self, handle: SOCKET) -> bool {
        self.given == handle
    }

    fn handle(&self) -> SOCKET {
        self.stream.as_raw_socket() as SOCKET
    }

    pub fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if !self.wait(true, false, Duration::ZERO) {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.stream.read(bytes)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.wait(false, true, Duration::ZERO) {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.stream.write(&bytes[..bytes.len().min(MOST_AT_ONCE)])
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
