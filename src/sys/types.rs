//! What every machine has in common.

use embedded_io::{ErrorKind, ErrorType};

/// A reading of the wall clock, in local time.
#[derive(Clone, Copy)]
pub struct Now {
    /// Year, month and day.
    pub date: (i32, u8, u8),
    /// Hours, 0 to 23.
    pub hour: u8,
    /// Minutes, 0 to 59.
    pub minute: u8,
}

/// Whether `path` starts from the current folder, and not from a drive or the root.
pub fn is_relative(path: &[u8]) -> bool {
    !matches!(path, [b'\\' | b'/', ..] | [_, b':', ..])
}

/// How to open a file. Every way lets other nodes open it too, but `Replace` and `New` only once it is closed.
#[derive(Clone, Copy, PartialEq)]
pub enum Open {
    /// To read.
    Read,
    /// To read and write.
    Update,
    /// Made, or emptied if it is there.
    Replace,
    /// Made, and `Refused` if it is there.
    New,
}

/// Why a file operation failed.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum FileError {
    /// There is certainly no such file or folder.
    Missing,
    /// It is in use, locked, read-only or in the way. Another try may work.
    Refused,
    /// The disk is full.
    Full,
    /// This machine has no region locks.
    Unsupported,
    /// Anything else, such as a drive that is not ready.
    Failed,
}

/// Why a line has no more to give.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum LineError {
    /// The caller is gone, and what is still unread may be the modem's own words.
    NoCarrier,
    /// Redirected input ran out. What came before it is the caller's.
    EndOfInput,
}

macro_rules! io_error {
    ($type:ty, $kind:ident) => {
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Debug::fmt(self, f)
            }
        }

        impl core::error::Error for $type {}

        impl embedded_io::Error for $type {
            fn kind(&self) -> ErrorKind {
                ErrorKind::$kind
            }
        }
    };
}

io_error!(FileError, Other);
io_error!(LineError, NotConnected);

/// A way to the caller. No method waits.
pub trait Line: ErrorType<Error = LineError> {
    /// Takes at least one byte that has arrived. It reports a lost carrier even when `bytes` is empty.
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError>;

    /// Queues at least one of `bytes`, and says how many.
    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError>;

    /// Whether all that was queued has left the machine.
    fn drained(&mut self) -> bool {
        true
    }

    /// Forgets what is queued and not yet sent.
    fn discard(&mut self) {}
}

/// The result of moving `count` bytes, of which none means "not now".
pub fn moved(count: usize) -> nb::Result<usize, LineError> {
    if count == 0 { Err(nb::Error::WouldBlock) } else { Ok(count) }
}

bitflags::bitflags! {
    /// What the sysop has told a port to do without.
    #[derive(Clone, Copy)]
    pub struct Without: u8 {
        /// Drive the UART even if a FOSSIL is loaded.
        const FOSSIL = 1;
        /// Take carrier for granted.
        const CARRIER = 2;
        /// Send whatever CTS says.
        const CTS = 4;
    }
}

/// Which serial port to open. A zero stands for the usual value.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "std", allow(dead_code, reason = "only DOS has serial ports"))]
pub struct Serial {
    /// 1 for COM1.
    pub port: u8,
    /// The UART's I/O address.
    pub base: u16,
    /// The UART's interrupt line.
    pub irq: u8,
    /// Bits a second. Zero leaves the port as the board set it.
    pub rate: u32,
    /// What to do without.
    pub without: Without,
}

/// Why a serial port did not open.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "std", allow(dead_code, reason = "only DOS has serial ports"))]
pub enum PortError {
    /// There is no FOSSIL, and the port has no usual address and IRQ.
    Unknown,
    /// There is no FOSSIL, and no UART answers at this address.
    Absent(u16),
    /// The driver cannot be set to that rate.
    Rate,
}

/// What can be seen of a PC without touching its ports.
#[cfg_attr(feature = "std", allow(dead_code, reason = "only DOS has them"))]
pub struct Facts {
    /// DOS's major and minor version.
    pub dos: [u8; 2],
    /// The memory that this program has.
    pub needed_kb: u16,
    /// The memory that was free for it.
    pub free_kb: u16,
    /// Whether a FOSSIL is loaded.
    pub fossil: bool,
    /// Whether a UART is at the usual address of each of COM1 to COM4.
    pub uarts: [bool; 4],
}

/// What is behind an open serial port.
#[cfg_attr(feature = "std", allow(dead_code, reason = "only DOS has serial ports"))]
pub enum DriverFacts {
    /// A FOSSIL, and what it calls itself.
    Fossil(heapless::Vec<u8, 40>),
    /// Our own driver.
    Uart(UartFacts),
}

/// A UART, as it was tried.
pub struct UartFacts {
    /// Its type number.
    pub chip: super::Text,
    /// Whether it has a FIFO that works.
    pub fifo: bool,
    /// Its I/O address.
    pub base: u16,
    /// Bits a second.
    pub rate: u32,
    /// The interrupt line that we listen to.
    pub irq: u8,
    /// The line that it was seen to raise.
    pub raised: Option<u8>,
    /// Whether the modem lets it send, or CTS is ignored.
    pub cts: bool,
}

/// A key of the local keyboard: its character, or zero and its scan code.
#[derive(Clone, Copy)]
pub struct Keystroke {
    /// The character.
    pub byte: u8,
    /// The PC's scan code.
    pub scan: u8,
}

/// What a native door's caller reads and types.
#[derive(Clone, Copy, PartialEq)]
pub enum Charset {
    /// As DOS doors do.
    Cp437,
    /// Converted both ways.
    Utf8,
}

/// How a board hands its caller to a native door. With nothing set, it is on standard input and output.
#[derive(Clone, Copy)]
#[cfg_attr(any(test, not(feature = "std")), allow(dead_code, reason = "only a native door inherits a line"))]
pub struct Channel {
    /// The descriptor or handle that the drop file names.
    pub handle: Option<u32>,
    /// That is of a serial port, and not of a socket.
    pub serial: bool,
    /// The board is known to name a socket that it goes on reading itself.
    pub relayed: bool,
    /// `None` leaves it to the locale.
    pub charset: Option<Charset>,
    /// No board is in between: the player started the door.
    pub direct: bool,
}

impl Channel {
    /// Standard input and output, in the locale's character set.
    pub const STDIO: Self = Self { handle: None, serial: false, relayed: false, charset: None, direct: false };
}
