//! A simulated PC for a door's tests. Each thread is a node, its disk is in memory, and its time passes only while the
//! door waits, so a whole call takes milliseconds and goes the same way every time. The door behaves as it does on DOS.
//!
//! ```
//! use doorjamb::prelude::*;
//! use doorjamb_sim::{self as sim, Drive};
//!
//! struct Hello;
//!
//! impl DoorGame for Hello {
//!     const PROGRAM: Program<Self> = Program::new(text!("Hello"), |_| Ok(Self));
//!
//!     fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
//!         say!(door, "Hello, {}! ", &door.caller().name);
//!         door.pause()
//!     }
//! }
//!
//! sim::boot(&Drive::new(), "/NAME=Ada_Quill");
//! sim::type_keys(&[" "]);
//! assert_eq!(sim::call::<Hello>(), Ok(()));
//! assert!(sim::screen().contains("Hello, Ada Quill!"));
//! ```
#![cfg_attr(test, allow(dead_code, unused_imports, reason = "the kit's own tests use only some of the controls"))]

mod console;
mod drive;
mod failures;
mod file;
mod league;
mod node;
mod port;
mod stream;
mod turns;
mod volume;

pub use console::{LocalScreen, controls::*};
pub use doorjamb_dosbox::{Screen, Terminal, cp437};
pub use drive::Drive;
pub use failures::{each_failure, mangle, rounds, some_failures};
pub use league::{Mail, SimulatedLeague, record_of};
pub use node::controls::*;
pub use port::controls::*;
pub use stream::{assert_fit_for_speech, assert_fits, heard};
pub use turns::together;
pub use volume::{Counters, Fault};

/// Runs the door `G` on this thread's node, from its command line to its end. An error is what would be its errorlevel.
pub fn call<G: doorjamb::prelude::DoorGame>() -> Result<(), doorjamb::prelude::Stop> {
    take_over();
    doorjamb::__private::call::<G>()
}

/// The machine, as the kit meets it.
mod pc {
    pub use super::console::Console;
    pub use super::file::{File, PATH_MAX, list, make_folder, remove, rename};
    pub use super::node::{dwell, each_argument, entropy, exit, idle, millis, note, note_at_once, now, print};
    pub use super::port::Port;
}

doorjamb::machine_from_module!(Simulator, pc);

pub(crate) const MACHINE: &dyn doorjamb::__private::machine::Machine = &Simulator;

/// Has the kit run on the simulator, on this thread. Making a drive or working any control does so.
fn take_over() {
    doorjamb::__private::machine::stand_in(MACHINE);
}
