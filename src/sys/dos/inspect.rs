//! What `/CHECK` asks of the machine.

use super::interrupt::dos;
use super::memory::peek;
use super::process::PSP;
use super::{Port, fossil, uart};
use crate::sys::{Driver, Facts};

/// Looks the machine over, and changes nothing: another node may be using a port.
pub fn facts() -> Option<Facts> {
    let own = peek(u32::from(PSP.get() - 1) << 16 | 3) as u16;
    // SAFETY: neither function takes a pointer, and a megabyte is always refused, with the size of the largest block.
    let (largest, version) = unsafe { (dos(0x4800, 0xFFFF, 0, 0).bx, dos(0x3000, 0, 0, 0).ax) };
    Some(Facts {
        dos: version.to_le_bytes(),
        needed_kb: super::overlay::least_paragraphs().div_ceil(64),
        free_kb: (own + largest).div_ceil(64),
        fossil: fossil::is_loaded(),
        uarts: uart::USUAL.map(|(base, _)| uart::is_at(base)),
    })
}

/// Tries out an open port.
pub fn driver(port: &Port) -> Option<Driver> {
    match &port.0 {
        super::port::Driver::Uart(uart) => Some(uart.inspect()),
        super::port::Driver::Fossil(fossil) => Some(Driver::Fossil(fossil.name())),
        super::port::Driver::Stdio(_) => None,
    }
}
