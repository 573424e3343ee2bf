//! A FOSSIL driver on INT 14h. None of its functions that wait is ever called.

use super::interrupt::{near, raise, vector};
use super::memory::{Global, peek};
use super::process::CLOSE_PORT;
use crate::sys::{Line, LineError, PortError, Serial, Without, moved};

const SIGNATURE: u16 = 0x1954;
/// The rates that function 0 can name, in the order of their codes.
const RATES: [u16; 8] = [19_200, 38_400, 300, 600, 1200, 2400, 4800, 9600];

/// Function 0's code for eight data bits, no parity and one stop bit.
const FRAMING_8N1: u8 = 0x03;
// The arguments of `FlowControl`. FSC-0015 asks for the high nibble to be set.
const NO_FLOW_CONTROL: u8 = 0xF0;
const RTS_CTS: u8 = 0xF2;

// The functions that take a block of memory, as the value of AX.
const READ_BLOCK: u16 = 0x1800;
const WRITE_BLOCK: u16 = 0x1900;
const GET_DRIVER_INFO: u16 = 0x1B00;

/// The functions that take no pointer, as the value of AH.
#[derive(Clone, Copy)]
enum Function {
    SetRate = 0x00,
    GetStatus = 0x03,
    Open = 0x04,
    Close = 0x05,
    PurgeOutput = 0x09,
    FlowControl = 0x0F,
}

/// How long a full FIFO is given to empty, in milliseconds. It is three ticks, of which the first may be short, and two
/// are enough for 16 bytes at 2400 bps.
const FIFO_TIME: u32 = 160;

bitflags::bitflags! {
    struct Status: u16 {
        /// An open port always sets this. A closed one leaves the call to the BIOS, which does not.
        const OPEN = 0x0008;
        const CARRIER = 0x0080;
        const ALL_SIGNALS = 0x00FF;
        const INPUT = 0x0100;
        const ALL_SENT = 0x4000;
    }
}

/// The port's number from zero.
static PORT: Global<u16> = Global::new(0);

/// Calls the driver, and returns AX.
///
/// # Safety
/// For a block function, `block` must be good for `count` bytes.
#[inline(never)]
unsafe fn transfer(ax: u16, count: usize, block: u16) -> u16 {
    // SAFETY: by the caller's promise.
    unsafe { raise::<0x14>(ax, 0, count as u16, PORT.get(), block) }.ax
}

#[inline(never)]
fn call(function: Function, argument: u8) -> u16 {
    // SAFETY: no `Function` takes a pointer.
    unsafe { transfer(u16::from_be_bytes([function as u8, argument]), 0, 0) }
}

pub fn is_loaded() -> bool {
    peek(vector(0x14) + 6) as u16 == SIGNATURE
}

fn status() -> Status {
    Status::from_bits_retain(call(Function::GetStatus, 0))
}

/// BNU says that all is sent while the UART's FIFO is still full, and empties it on closing.
fn close() {
    let start = super::millis();
    while super::millis() - start < FIFO_TIME {
        super::idle();
    }
    call(Function::Close, 0);
}

/// An open FOSSIL port.
pub struct Fossil {
    assume_carrier: bool,
}

impl Fossil {
    /// Opens the port, if a driver is loaded and serves it. A port that the board had open stays open at the end,
    /// with RTS/CTS on; one that was closed is closed again.
    pub fn open(serial: &Serial) -> Result<Option<Self>, PortError> {
        PORT.set(u16::from(serial.port).wrapping_sub(1));
        // Without a driver, function 4 is the PS/2 BIOS's port set-up and would change the rate.
        if !is_loaded() {
            return Ok(None);
        }
        // To the BIOS that bit means "carrier has changed", which the first reading clears.
        let was_open = (status() & status()).contains(Status::OPEN);
        if call(Function::Open, 0) != SIGNATURE {
            return Ok(None);
        }
        // X00 opens a port that is not there, and passes on the empty bus as every signal up and every one changing.
        if (status() & status()).contains(Status::ALL_SIGNALS) {
            call(Function::Close, 0);
            return Ok(None);
        }
        if !was_open {
            CLOSE_PORT.set(Some(close));
        }
        call(Function::FlowControl, if serial.without.contains(Without::CTS) { NO_FLOW_CONTROL } else { RTS_CTS });
        if serial.rate != 0 {
            let code = RATES.iter().position(|&rate| u32::from(rate) == serial.rate).ok_or(PortError::Rate)?;
            call(Function::SetRate, (code as u8) << 5 | FRAMING_8N1);
        }
        Ok(Some(Self { assume_carrier: serial.without.contains(Without::CARRIER) }))
    }

    /// The start of what the driver calls itself.
    pub fn name(&self) -> heapless::Vec<u8, 40> {
        // The driver's record starts with its size, two versions, and a far pointer to the name.
        let mut info = [0u32; 2];
        let mut name = heapless::Vec::new();
        // SAFETY: the driver writes within `info`.
        unsafe { transfer(GET_DRIVER_INFO, size_of_val(&info), near(&raw mut info)) };
        while info[1] != 0
            && let byte @ b' '.. = peek(info[1] + name.len() as u32) as u8
            && name.push(byte).is_ok()
        {}
        name
    }

    #[inline(never)]
    fn connected(&self) -> Result<Status, LineError> {
        Some(status())
            .filter(|status| self.assume_carrier || status.contains(Status::CARRIER))
            .ok_or(LineError::NoCarrier)
    }
}

impl embedded_io::ErrorType for Fossil {
    type Error = LineError;
}

impl Line for Fossil {
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        if !self.connected()?.contains(Status::INPUT) || bytes.is_empty() {
            return moved(0);
        }
        // SAFETY: the driver writes within the slice.
        moved(usize::from(unsafe { transfer(READ_BLOCK, bytes.len(), near(&raw mut *bytes)) }).min(bytes.len()))
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        self.connected()?;
        // SAFETY: the driver only reads the slice.
        moved(usize::from(unsafe { transfer(WRITE_BLOCK, bytes.len(), near(bytes)) }).min(bytes.len()))
    }

    fn drained(&mut self) -> bool {
        status().contains(Status::ALL_SENT)
    }

    fn discard(&mut self) {
        call(Function::PurgeOutput, 0);
    }
}
