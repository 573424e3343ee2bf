//! The two 8259 interrupt controllers. The master has IRQ 0 to 7, and the slave has IRQ 8 to 15.

use super::super::io::{input, output};

const MASTER_COMMAND: u16 = 0x20;
const MASTER_MASK: u16 = 0x21;
const SLAVE_COMMAND: u16 = 0xA0;
const SLAVE_MASK: u16 = 0xA1;

const END_OF_INTERRUPT: u8 = 0x20;
const READ_REQUESTS: u8 = 0x0A;

/// The master's IRQ that the slave is wired to.
pub const CASCADE_IRQ: u8 = 2;
const FIRST_SLAVE_IRQ: u8 = 8;
const MASTER_VECTORS: u8 = 0x08;
const SLAVE_VECTORS: u8 = 0x70;

/// The number of the interrupt that `irq` raises.
pub fn vector_number(irq: u8) -> u8 {
    irq + if irq < FIRST_SLAVE_IRQ { MASTER_VECTORS } else { SLAVE_VECTORS - FIRST_SLAVE_IRQ }
}

/// Tells the controllers that the handler of `irq` has finished.
pub fn end_interrupt(irq: u8) {
    // SAFETY: this command touches no memory, and unmasks nothing.
    unsafe {
        if irq >= FIRST_SLAVE_IRQ {
            output(SLAVE_COMMAND, END_OF_INTERRUPT);
        }
        output(MASTER_COMMAND, END_OF_INTERRUPT);
    }
}

/// A bit for each IRQ that a device is raising, whether it is masked or not.
pub fn requests() -> u16 {
    // SAFETY: the command only chooses which register the next read gives.
    unsafe {
        output(MASTER_COMMAND, READ_REQUESTS);
        output(SLAVE_COMMAND, READ_REQUESTS);
        u16::from_le_bytes([input(MASTER_COMMAND), input(SLAVE_COMMAND)])
    }
}

/// Masks or unmasks `irq`, and the cascade if `irq` is the slave's, as their bits in `masks` say. Returns the old masks.
///
/// # Safety
/// If this unmasks `irq`, its vector must point to a handler.
#[inline(never)]
pub unsafe fn swap_masks(irq: u8, masks: u16) -> u16 {
    let cascade = if irq < FIRST_SLAVE_IRQ { 0 } else { 1 << CASCADE_IRQ };
    let ours: u16 = 1 << irq | cascade;
    // SAFETY: by the caller's promise. The other IRQs keep their masks.
    unsafe {
        let old = u16::from_le_bytes([input(MASTER_MASK), input(SLAVE_MASK)]);
        let [master, slave] = (old & !ours | masks & ours).to_le_bytes();
        output(MASTER_MASK, master);
        output(SLAVE_MASK, slave);
        old
    }
}
