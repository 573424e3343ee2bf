//! The machine that unit tests run on. Each thread is a node, its disk is in memory, and its time passes only in
//! [`idle`], so a whole call takes milliseconds and goes the same way every time.
//!
//! ```text
//! let drive = Drive::with_assets("cover11");
//! sim::boot(&drive, "/NAME=Ada_Quill");
//! sim::type_keys(&[" ", "Q"]);                 // or sim::set_caller(|terminal| Reply::keys("Q"))
//! assert_eq!(launch::call::<Cover11>(), Ok(()));
//! assert!(sim::screen().contains("Goodbye"));
//! ```
#![allow(dead_code, unused_imports, reason = "the controls are a whole set, whichever of them tests use")]

mod console;
mod drive;
mod failures;
mod file;
#[path = "../host/inspect.rs"]
pub mod inspect;
#[path = "../host/memory.rs"]
pub(super) mod memory;
#[path = "../pc.rs"]
pub mod native;
mod node;
mod port;
mod tests;
mod turns;
mod volume;

pub use console::Console;
pub use file::{File, PATH_MAX, list, remove, rename};
pub use node::{dwell, each_argument, entropy, exit, idle, millis, note, note_at_once, now, print};
pub use port::Port;

/// What a test works the machine with.
pub mod sim {
    pub use super::console::{Desk, controls::*};
    pub use super::drive::Drive;
    pub use super::failures::{each_failure, mangle, rounds};
    pub use super::node::controls::*;
    pub use super::port::controls::*;
    pub use super::turns::together;
    pub use super::volume::Fault;
}
