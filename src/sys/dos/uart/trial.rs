//! Finding out what an open UART is, and which interrupt line it is wired to.

use super::*;
use crate::sys::{self, DriverFacts};
use crate::text;

const IER_THRE: u8 = 0x02;
/// The timer, the keyboard and the cascade.
const NEVER_A_UART: u16 = 0b111;

/// Lets the UART interrupt for `reasons`, waits a moment, and returns a bit for each IRQ that is then raised.
#[inline(never)]
fn requests(reasons: u8) -> u16 {
    set(Ier, reasons);
    // Each read takes about a microsecond.
    (0..64).for_each(|_| _ = get(Lcr));
    pic::requests()
}

impl Uart {
    pub fn inspect(&self) -> DriverFacts {
        let mut raised = 0;
        let mut divisor = 0;
        let scratch = get(Scratch);
        uninterrupted(|| {
            // An empty transmitter interrupts whenever it is allowed to, so ours is the IRQ that follows that switch.
            raised = !requests(0) & requests(IER_THRE) & !requests(0) & !NEVER_A_UART;
            divisor = swap_divisor(0, get(Lcr));
            set(Ier, IER_DATA_THRE_MODEM);
            service();
        });
        set(Scratch, !scratch);
        let fifo = BURST.get() > 1;
        let has_scratch = get(Scratch) == !scratch;
        set(Scratch, scratch);
        DriverFacts::Uart(sys::UartFacts {
            chip: match (fifo, has_scratch) {
                (true, _) => text!("16550A"),
                (_, true) => text!("16450"),
                _ => text!("plain 8250"),
            },
            fifo,
            base: BASE.get(),
            rate: TOP_RATE.checked_div(divisor.into()).unwrap_or(0),
            irq: IRQ.get(),
            raised: (raised != 0).then_some(raised.trailing_zeros() as u8),
            cts: ModemStatus::from_bits_retain(get(Msr) | ASSUMED.get()).contains(ModemStatus::CTS),
        })
    }
}
