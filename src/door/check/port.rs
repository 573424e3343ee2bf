//! The rows of `/CHECK` about the serial port.

use super::sheet::{Sheet, found};
use crate::door::program::open_serial;
use crate::door::setup::Options;
use crate::door::setup::settings::{NOCD, STDIO};
use crate::door::stop::Stop;
use crate::door::template::hex;
use crate::sys::{self, DriverFacts, Facts, LineError, UartFacts};
use crate::{report, say, text};
use heapless::Vec;

/// Above this rate, a UART without a FIFO may lose input.
const SAFE_RATE_WITHOUT_FIFO: u32 = 19_200;

/// Says which drivers there are, without touching them.
pub fn list_drivers(sheet: &mut Sheet, facts: &Facts) {
    let mut ports = Vec::<u8, 24>::new();
    for (port, _) in (1u8..).zip(facts.uarts).filter(|&(_, answers)| answers) {
        say!(&mut ports, " COM{}", port);
    }
    if ports.is_empty() {
        say!(&mut ports, " none");
    }
    sheet.row(text!("Drivers"));
    let fossil = if facts.fossil { text!("A") } else { text!("No") };
    found!("{} FOSSIL is loaded. UARTs at the usual addresses:{}", fossil, &ports[..]);
}

/// Opens COM port `number`, and reports on its driver, carrier and CTS.
#[inline(never)]
pub fn check_port(sheet: &mut Sheet, number: u8, uart: Option<(u16, u8)>, options: &Options) {
    sheet.row(text!("Port"));
    if options.flag(&STDIO) {
        return found!("None: the board carries the console to the caller");
    } else if number == 0 {
        return found!("None: play is local. To check one, add /PORT=n");
    }
    let mut port = match open_serial(number, uart, options) {
        Ok(port) => port,
        Err(stop) => return sheet.mark(Err(stop)),
    };
    let mut cts = true;
    match sys::inspect::driver(&port) {
        Some(DriverFacts::Fossil(name)) => found!("COM{} is served by the FOSSIL {}", number, &name[..]),
        Some(DriverFacts::Uart(uart)) => {
            cts = uart.cts;
            describe_uart(sheet, number, &uart);
        }
        None => found!("{}", port.kind()),
    }
    sheet.row(text!("Carrier"));
    if options.flag(&NOCD) {
        found!("Ignored, by /NOCD");
    } else if port.line().receive(&mut []) == Err(nb::Error::Other(LineError::NoCarrier)) {
        // With nobody on the line that is as it should be.
        return found!("Down. If a caller is connected now, set the modem to AT&C1, or add /NOCD");
    } else {
        found!("Up. If nobody is connected now, set the modem to AT&C1");
    }
    if !cts {
        sheet.row(text!("CTS"));
        report!("COM{}: CTS is down, so nothing can be sent; turn the modem's RTS/CTS on, or add /NOCTS", number);
        sheet.mark(Err(Stop::Port));
    }
}

fn describe_uart(sheet: &mut Sheet, number: u8, uart: &UartFacts) {
    let advice = if !uart.fifo && uart.rate > SAFE_RATE_WITHOUT_FIFO {
        text!(". With no FIFO it may lose input; lock the port at 19200 or less")
    } else {
        text!("")
    };
    found!("COM{} is a {} at {}h, set to {} bps{}", number, uart.chip, &hex(uart.base)[..], uart.rate as i32, advice);
    sheet.row(text!("IRQ"));
    match uart.raised {
        Some(raised) if raised == uart.irq => found!("{}, and the UART raises it", raised),
        Some(raised) => {
            report!("COM{}: the UART raises IRQ {}, and not {}; add /IRQ={b}", number, raised, uart.irq);
            sheet.mark(Err(Stop::Port));
        }
        // A multitasker may hide the controller.
        None => found!("{}, but the UART was not seen to raise any. If play is slow, see to its jumpers", uart.irq),
    }
}
