//! All that a program must put back before it ends.

use super::{Probe, word_at};
use crate::port::uart::*;
use crate::{OrFail, Port};

/// A UART's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uart {
    /// The interrupt enable register.
    pub ier: u8,
    /// The line control register.
    pub lcr: u8,
    /// The modem control register; bit 0 is DTR.
    pub mcr: u8,
    /// 115,200 over the rate.
    pub divisor: u16,
    /// Whether the FIFO is on.
    pub fifo: bool,
}

/// The state of the 8254's first timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    /// The low six bits of its control word: access, mode and BCD.
    pub control: u8,
    /// Whether it gives the low byte of its count first. An odd number of reads leaves this false.
    pub in_step: bool,
}

/// The machine between two programs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// All 256 interrupt vectors, as segment and offset.
    pub vectors: Vec<(u16, u16)>,
    /// The masks of the first and second interrupt controllers.
    pub pic_masks: [u8; 2],
    /// The system timer.
    pub timer: Timer,
    /// The caller's UART, if there is one.
    pub uart: Option<Uart>,
    /// The largest free block.
    pub free_bytes: u32,
}

impl Snapshot {
    /// Each difference from a later snapshot, in words.
    pub fn changes(&self, later: &Self) -> Vec<String> {
        let differing = self.facts().zip(later.facts()).filter(|(was, is)| was != is);
        differing.map(|((name, was), (_, is))| format!("{name}: {was} became {is}")).collect()
    }

    fn facts(&self) -> impl Iterator<Item = (String, String)> {
        let vector =
            |(number, (segment, offset))| (format!("INT {number:02X}h"), format!("{segment:04X}:{offset:04X}"));
        self.vectors.iter().copied().enumerate().map(vector).chain([
            ("PIC masks".into(), format!("{:02X?}", self.pic_masks)),
            ("timer".into(), format!("{:02X?}", self.timer)),
            ("UART".into(), self.uart.map(|uart| format!("{uart:02X?}")).unwrap_or_default()),
            ("free bytes".into(), self.free_bytes.to_string()),
        ])
    }
}

impl Probe {
    /// Only while STOP.COM waits: reading a UART's settings would disturb a door that is using it.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        self.hold();
        let vectors = self.peek(0, 0, 1024).chunks(4).map(|entry| (word_at(entry, 2), word_at(entry, 0))).collect();
        let pic_masks = [0x21, 0xA1].map(|port| self.read_port(port));
        let uart = self.machine.port.map(|port| self.uart(port));
        let timer = self.timer();
        self.release();
        Snapshot { vectors, pic_masks, timer, uart, free_bytes: self.stop_report().free_bytes }
    }

    /// The chip does not say which byte comes next, but the low byte is the one that changes more often.
    fn timer(&mut self) -> Timer {
        let reply = self.request(self.routines.timer, [0; 5], &[], 5).or_fail();
        Timer { control: reply[0] & 0x3F, in_step: word_at(&reply, 1) > word_at(&reply, 3) }
    }

    fn uart(&mut self, Port { base, .. }: Port) -> Uart {
        const DIVISOR_LATCH: u8 = 0x80;
        let lcr = self.read_port(base + LCR);
        self.write_port(base + LCR, lcr | DIVISOR_LATCH);
        let divisor = u16::from_le_bytes([DATA, IER].map(|register| self.read_port(base + register)));
        self.write_port(base + LCR, lcr & !DIVISOR_LATCH);
        let [ier, mcr, iir] = [IER, MCR, IIR].map(|register| self.read_port(base + register));
        if iir & 0x0F == 0x02 {
            // That read took a driver's "room to send" interrupt; writing the IER raises it again.
            self.write_port(base + IER, ier);
        }
        self.write_port(base + LCR, lcr);
        Uart { ier, lcr, mcr, divisor, fifo: iir & 0xC0 != 0 }
    }
}
