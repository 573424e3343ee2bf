//! What `/CHECK` asks of the machine.

use super::function::{ALLOCATE, GET_VERSION};
use super::interrupt::dos;
use super::memory::peek;
use super::process::PSP;
use super::{Port, fossil, uart};
use crate::sys::{DriverFacts, Facts};

/// Looks the machine over, and changes nothing: another node may be using a port.
pub fn facts() -> Option<Facts> {
    const PARAGRAPHS_IN_A_KB: u16 = 64;
    // The memory control block, in the paragraph before the PSP, has the size of our block at offset 3.
    let own = peek(u32::from(PSP.get() - 1) << 16 | 3) as u16;
    // SAFETY: the function takes no pointer, and a megabyte is always refused, with the size of the largest block.
    let largest = unsafe { dos(ALLOCATE, u16::MAX, 0, 0) }.bx;
    // A program that got less than it asked for has the whole of its block, and any other is no use to it.
    let spare = if own < super::overlay::ample_paragraphs() { 0 } else { largest };
    // SAFETY: the function takes no pointer.
    let version = unsafe { dos(GET_VERSION, 0, 0, 0) }.ax;
    Some(Facts {
        dos: version.to_le_bytes(),
        needed_kb: super::overlay::least_paragraphs().div_ceil(PARAGRAPHS_IN_A_KB),
        free_kb: (own + spare).div_ceil(PARAGRAPHS_IN_A_KB),
        fossil: fossil::is_loaded(),
        uarts: uart::find_usual(),
    })
}

/// Tries out an open port.
pub fn driver(port: &Port) -> Option<DriverFacts> {
    match &port.0 {
        super::port::Driver::Uart(uart) => Some(uart.inspect()),
        super::port::Driver::Fossil(fossil) => Some(DriverFacts::Fossil(fossil.name())),
        super::port::Driver::Stdio(_) => None,
    }
}
