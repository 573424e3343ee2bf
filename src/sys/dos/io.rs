//! The processor's I/O ports.

use core::arch::asm;

/// Reads an I/O port.
///
/// # Safety
/// Reading `port` must not make its device write to memory, or disturb a driver that the program relies on.
pub unsafe fn input(port: u16) -> u8 {
    let value;
    // SAFETY: by the caller's promise.
    unsafe { asm!("in al, dx", in("dx") port, out("al") value, options(nostack)) };
    value
}

/// Writes to an I/O port.
///
/// # Safety
/// The write must not make a device change memory, as a DMA controller can, or enable an interrupt that has no handler.
#[inline(always)]
pub unsafe fn output(port: u16, value: u8) {
    // SAFETY: by the caller's promise.
    unsafe { asm!("out dx, al", in("dx") port, in("al") value, options(nostack)) }
}
