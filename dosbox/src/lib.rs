//! Phones a door that runs in headless DOSBox-X, Bochs or QEMU.
//!
//! ```no_run
//! use doorjamb_dosbox::{Drive, Machine};
//!
//! let drive = Drive::new();
//! drive.copy("dist/COVER11", "COVER11");
//! let mut call = Machine::new(&drive).dir("COVER11").free_kb(384).call("COVER11.EXE /DROP=DOOR.SYS");
//! call.wait_for("Cover 11");
//! let answer = call.press("\r");
//! assert!(answer.len() < 2000);
//! call.hang_up();
//! let exit = call.wait_exit();
//! assert_eq!(exit.changes(), [""; 0]);
//! ```
//!
//! The harness is made for tests, so what goes wrong panics and shows the screens. [`Machine::boot`],
//! [`Call::poll`], [`Call::try_wait_until`] and [`Terminal::check`] return errors instead.

mod boot;
mod call;
pub mod com;
pub mod cp437;
pub mod disk;
mod drive;
mod emulator;
mod fat;
mod install;
mod line;
mod machine;
mod picture;
mod port;
mod probe;
mod screen;
mod series;
mod stand_in;
mod terminal;
mod waiting;

pub use call::{Call, Exit, Timing};
pub use drive::Drive;
pub use emulator::{Emulator, command_line};
pub use install::Tree;
pub use machine::{Cpu, Fossil, Machine, Video};
pub use port::Port;
pub use probe::{Counters, Fault, FossilState, Key, Multitasker, Probe, Registers, Sample, Snapshot, Timer, Uart};
pub use screen::{Cell, Colour, Screen};
pub use terminal::{Terminal, TerminalKind};

/// Turns an error into a panic at the test's own line.
trait OrFail<T> {
    fn or_fail(self) -> T;
}

impl<T, E: Into<anyhow::Error>> OrFail<T> for Result<T, E> {
    #[track_caller]
    fn or_fail(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{:#}", error.into()),
        }
    }
}
