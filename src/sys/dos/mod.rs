//! The machine on DOS 3.0 or later.

mod block;
mod clock;
mod console;
mod file;
mod fossil;
mod function;
pub mod inspect;
mod interrupt;
mod io;
pub(super) mod memory;
pub mod native;
pub(super) mod overlay;
mod port;
mod process;
mod ring;
pub mod shell;
pub(super) mod spare;
mod start;
mod stdio;
mod uart;

pub use clock::{dwell, entropy, idle, millis, now};
pub use console::Console;
pub use file::{File, PATH_MAX, enter_folder, leave_folder, list, make_folder, path_limit, remove, rename};
pub use port::Port;
pub use process::{each_argument, exit, note, note_at_once, print};
