//! Where the UARTs are: the door's, and the two that the probe takes from what is left.

const STANDARD: [(u16, u8); 4] = [(0x3F8, 4), (0x2F8, 3), (0x3E8, 4), (0x2E8, 3)];

/// A UART's place in the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The first of its eight I/O ports.
    pub base: u16,
    /// Its interrupt line, 2 to 15.
    pub irq: u8,
}

impl Port {
    /// COM1 to COM4, each with its usual base and IRQ.
    #[track_caller]
    pub fn com(number: usize) -> Self {
        assert!((1..=4).contains(&number), "there is no COM{number}");
        let (base, irq) = STANDARD[number - 1];
        Self { base, irq }
    }

    /// Which of COM1 to COM4 has this base, from 0.
    pub(crate) fn index(self) -> Option<usize> {
        STANDARD.iter().position(|&(base, _)| base == self.base)
    }

    /// The line at the controllers, where an AT wires IRQ 2 to 9.
    pub(crate) fn line(self) -> u8 {
        if self.irq == 2 { 9 } else { self.irq }
    }

    pub(crate) fn vector(self) -> u8 {
        if self.line() < 8 { 0x08 + self.line() } else { 0x68 + self.line() }
    }

    /// Of COM1 to COM4, the last that is on the other of their two interrupts.
    pub(crate) fn opposite(self) -> Self {
        Self::com(if self.irq == 4 { 4 } else { 3 })
    }

    /// Of COM1 to COM4, the other that is on this one's interrupt.
    pub(crate) fn twin(self) -> Self {
        Self { base: self.base ^ 0x10, ..self }
    }

    /// Two places that this port does not use.
    pub(crate) fn spares(self) -> [Self; 2] {
        let bases: Vec<_> = [0x1A0, 0x1A8, 0x1B0].into_iter().filter(|&base| base != self.base).collect();
        let irqs: Vec<_> = [5, 6, 7].into_iter().filter(|&irq| irq != self.irq).collect();
        [0, 1].map(|n| Self { base: bases[n], irq: irqs[n] })
    }
}

/// A UART's registers, as offsets from its base, and the status bits in use.
pub(crate) mod uart {
    pub const DATA: u16 = 0;
    pub const IER: u16 = 1;
    pub const IIR: u16 = 2;
    pub const FCR: u16 = 2;
    pub const LCR: u16 = 3;
    pub const MCR: u16 = 4;
    pub const LSR: u16 = 5;
    pub const MSR: u16 = 6;
    pub const SCRATCH: u16 = 7;

    pub const RECEIVED: u32 = 0x01;
    pub const ROOM: u32 = 0x20;
    pub const ALL_SENT: u32 = 0x40;

    pub const CTS: u8 = 0x10;
    pub const DSR: u8 = 0x20;
    pub const CARRIER: u8 = 0x80;

    /// The rate at a divisor of 1.
    pub const TOP_RATE: u32 = 115_200;

    /// The register writes that set a divisor and a frame format.
    pub fn set_rate(divisor: u16, format: u8) -> [(u16, u8); 4] {
        let [low, high] = divisor.to_le_bytes();
        [(LCR, 0x80), (DATA, low), (IER, high), (LCR, format)]
    }
}
