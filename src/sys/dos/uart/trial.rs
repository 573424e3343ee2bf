//! Finding out what an open UART is, and which interrupt line it is wired to.

use super::*;
use crate::sys::{self, Driver};
use crate::text;

const SCRATCH: u8 = 7;
const IER_THRE: u8 = 0x02;
const READ_REQUESTS: u8 = 0x0A;
/// The timer, the keyboard and the cascade.
const NEVER_A_UART: u16 = 0b111;

/// The interrupt lines that are up, masked or not, once the UART may interrupt for `reasons`.
#[inline(never)]
fn requests(reasons: u8) -> u16 {
    set(IER, reasons);
    // Each read takes about a microsecond.
    (0..64).for_each(|_| _ = get(LCR));
    output(0x20, READ_REQUESTS);
    output(0xA0, READ_REQUESTS);
    u16::from_le_bytes([input(0x20), input(0xA0)])
}

impl Uart {
    pub fn inspect(&self) -> Driver {
        let mut raised = 0;
        let mut divisor = 0;
        let scratch = get(SCRATCH);
        uninterrupted(|| {
            // An empty transmitter asks for more as soon as it may, and stops when it may not.
            raised = !requests(0) & requests(IER_THRE) & !requests(0) & !NEVER_A_UART;
            divisor = swap_divisor(0, get(LCR));
            set(IER, IER_DATA_THRE_MODEM);
            service();
        });
        set(SCRATCH, !scratch);
        let fifo = BURST.get() > 1;
        let has_scratch = get(SCRATCH) == !scratch;
        set(SCRATCH, scratch);
        Driver::Uart(sys::Uart {
            chip: match (fifo, has_scratch) {
                (true, _) => text!("16550A"),
                (_, true) => text!("16450"),
                _ => text!("plain 8250"),
            },
            fifo,
            base: BASE.get(),
            rate: 115_200u32.checked_div(divisor.into()).unwrap_or(0),
            irq: IRQ.get(),
            raised: (raised != 0).then_some(raised.trailing_zeros() as u8),
            cts: ModemStatus::from_bits_retain(get(MSR) | ASSUMED.get()).contains(ModemStatus::CTS),
        })
    }
}
