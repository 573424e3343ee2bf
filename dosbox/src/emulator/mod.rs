//! The emulators: what each can model, and how it is started.

mod bochs;
mod dosbox;
mod log;
mod process;
mod qemu;

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
pub use dosbox::command_line;
pub use log::Log;
pub use process::{BOOT, POLL, Process};

use crate::{Machine, Port};

/// The program that plays the PC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emulator {
    /// DOSBox-X, which has a DOS of its own and a null modem with all its signals. Only it can time an answer.
    DosboxX,
    /// Bochs, which stops at the first access that leaves its segment.
    Bochs,
    /// QEMU, which runs as fast as the host can, and does not pace the line.
    Qemu,
}

/// The disk images in the scratch space, of a machine that boots.
pub const FLOPPY: &str = "a.img";
pub const HARD_DISKS: [&str; 2] = ["c.img", "d.img"];

/// The loopback ports that a machine's UARTs dial.
pub struct Sockets {
    pub probe: u16,
    pub line: u16,
    pub stand_in: u16,
}

impl Emulator {
    /// Writes the settings of `machine` into `scratch`, and gives the command that starts it there.
    fn command(self, machine: &Machine, scratch: &Path, sockets: &Sockets) -> Result<Command> {
        match self {
            Self::DosboxX => dosbox::command(machine, scratch, sockets),
            Self::Bochs => bochs::command(machine, scratch, sockets),
            Self::Qemu => qemu::command(machine, sockets),
        }
    }

    /// The most emulated time for which a byte waits in the socket.
    pub(crate) fn latency(self) -> Duration {
        // A Bochs UART whose FIFO is off looks ten times a second. DOSBox-X looks each millisecond.
        Duration::from_millis(if self == Self::Bochs { 110 } else { 3 })
    }

    /// The FCR under which the harness's own UARTs receive fastest. QEMU fills a FIFO only up to its trigger level.
    pub(crate) fn link_fifo(self) -> u8 {
        if self == Self::Qemu { 0xC1 } else { 0x01 }
    }
}

impl fmt::Display for Emulator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::DosboxX => "DOSBox-X",
            Self::Bochs => "Bochs",
            Self::Qemu => "QEMU",
        })
    }
}

/// Every UART of a machine that is not DOSBox-X, and the socket that it dials.
fn uarts(machine: &Machine, sockets: &Sockets) -> impl Iterator<Item = (Port, u16)> {
    let link = machine.wiring().link;
    let stand_in = machine.has_stand_in().then(|| (link.twin(), sockets.stand_in));
    [machine.port.map(|port| (port, sockets.line)), Some((link, sockets.probe)), stand_in].into_iter().flatten()
}
