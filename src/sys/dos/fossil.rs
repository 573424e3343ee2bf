//! A FOSSIL driver on INT 14h. None of its functions that wait is ever called.

use super::interrupt::{near, raise, vector};
use super::memory::{Global, peek};
use super::process::CLOSE_PORT;
use crate::sys::{Line, LineError, PortError, Serial, Without, moved};

const SIGNATURE: u16 = 0x1954;
/// The rates that function 0 can name, in the order of their codes.
const RATES: [u16; 8] = [19_200, 38_400, 300, 600, 1200, 2400, 4800, 9600];

/// Three ticks, of which the first may be short. Two are enough for 16 bytes at 2400 bps.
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

/// # Safety
/// For a block function, `block` must be good for `count` bytes.
#[inline(never)]
unsafe fn transfer(ax: u16, count: usize, block: u16) -> u16 {
    // SAFETY: by the caller's promise.
    unsafe { raise::<0x14>(ax, 0, count as u16, PORT.get(), block) }.ax
}

#[inline(never)]
fn call(ax: u16) -> u16 {
    // SAFETY: a block of no bytes.
    unsafe { transfer(ax, 0, 0) }
}

pub fn is_loaded() -> bool {
    peek(vector(0x14) + 6) as u16 == SIGNATURE
}

fn status() -> Status {
    Status::from_bits_retain(call(0x0300))
}

/// BNU says that all is sent while the UART's FIFO is still full, and empties it on closing.
fn close() {
    let start = super::millis();
    while super::millis() - start < FIFO_TIME {
        super::idle();
    }
    call(0x0500);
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
        if call(0x0400) != SIGNATURE {
            return Ok(None);
        }
        // X00 opens a port that is not there, and passes on the empty bus as every signal up and every one changing.
        if (status() & status()).contains(Status::ALL_SIGNALS) {
            call(0x0500);
            return Ok(None);
        }
        if !was_open {
            CLOSE_PORT.set(Some(close));
        }
        // FSC-0015 asks for the high nibble of AL to be set.
        call(if serial.without.contains(Without::CTS) { 0x0FF0 } else { 0x0FF2 });
        if serial.rate != 0 {
            let code = RATES.iter().position(|&rate| u32::from(rate) == serial.rate).ok_or(PortError::Rate)?;
            call((code as u16) << 5 | 0x03);
        }
        Ok(Some(Self { assume_carrier: serial.without.contains(Without::CARRIER) }))
    }

    /// The start of what the driver calls itself.
    pub fn name(&self) -> heapless::Vec<u8, 40> {
        // Its size, two versions, and a far pointer to the name.
        let mut info = [0u32; 2];
        let mut name = heapless::Vec::new();
        // SAFETY: the driver writes within `info`.
        unsafe { transfer(0x1B00, size_of_val(&info), near(&raw mut info)) };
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
        moved(usize::from(unsafe { transfer(0x1800, bytes.len(), near(&raw mut *bytes)) }).min(bytes.len()))
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        self.connected()?;
        // SAFETY: the driver only reads the slice.
        moved(usize::from(unsafe { transfer(0x1900, bytes.len(), near(bytes)) }).min(bytes.len()))
    }

    fn drained(&mut self) -> bool {
        status().contains(Status::ALL_SENT)
    }

    fn discard(&mut self) {
        call(0x0900);
    }
}
