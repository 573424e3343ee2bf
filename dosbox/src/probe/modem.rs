//! The modem that the probe plays, where the emulator has none.

use super::Probe;
use crate::com::probe::{DTR, DTR_FELL, SIGNAL_CHANGES, SIGNALS};
use crate::port::uart::{CARRIER, CTS, IER, MCR};

impl Probe {
    /// Raises or drops CTS, while carrier is up.
    pub(crate) fn set_cts(&mut self, up: bool) {
        self.hold();
        self.change_signals(|now| if up && now & CARRIER != 0 { now | CTS } else { now & !CTS });
        self.release();
    }

    /// Only in a hold.
    pub(crate) fn drop_carrier(&mut self) {
        self.change_signals(|_| 0);
    }

    /// Whether DTR is up.
    pub(crate) fn dtr(&mut self) -> bool {
        self.variables(DTR, DTR_FELL + 1).byte(DTR) != 0
    }

    /// Whether DTR has ever fallen while carrier was up.
    pub(crate) fn dtr_fell(&mut self) -> bool {
        self.variables(DTR, DTR_FELL + 1).byte(DTR_FELL) != 0
    }

    fn change_signals(&mut self, change: impl FnOnce(u8) -> u8) {
        let found = self.variables(SIGNALS, SIGNAL_CHANGES + 1);
        let old = found.byte(SIGNALS);
        let new = change(found.byte(SIGNALS));
        self.set(SIGNALS, &[new, found.byte(SIGNAL_CHANGES) | (old ^ new) >> 4]);
        // A driver may look only when it is interrupted. The first pulse does that in QEMU, the second in Bochs.
        const ROOM_INTERRUPT: u8 = 0x02;
        const LOOPBACK: u8 = 0x10;
        let base = self.machine.wiring().door.base;
        for (port, bit) in [(base + IER, ROOM_INTERRUPT), (base + MCR, LOOPBACK)] {
            let found = self.read_port(port);
            self.write_port(port, found ^ bit);
            self.write_port(port, found);
        }
    }
}
