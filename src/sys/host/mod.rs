//! The machine on `std`, for native doors. The line is a socket or standard input and output, and the local screen
//! is a terminal.
extern crate std;

mod console;
mod file;
mod keyboard;
pub(in crate::sys) mod memory;
mod messages;
mod names;
pub mod native;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows/mod.rs")]
mod os;
mod port;
pub mod shell;
pub(in crate::sys) mod spare;
mod telnet;
mod text;

pub use console::Console;
pub use file::{File, PATH_MAX, list, make_folder, remove, rename};
pub use messages::{note, note_at_once, print};
pub use port::{Port, idle};

use crate::sys::Now;
use chrono::{Datelike, Timelike};
use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::Instant;

/// The errorlevel of a panic.
const CRASHED: u8 = 10;

/// Calls `each` with every word of the command line.
pub fn each_argument(each: &mut dyn FnMut(&[u8])) {
    let words = std::env::args_os().skip(1).filter(|word| !word.is_empty());
    words.for_each(|word| each(&text::from_host(&word)));
}

/// Ends the program with an errorlevel, and leaves the terminal as it was found.
pub fn exit(errorlevel: u8) -> ! {
    give_back();
    std::process::exit(errorlevel.into())
}

/// Readies the program to hold a line or a screen: from here on, signals and panics end it in good order.
fn take_over() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        os::catch_hang_ups();
        let tell = std::panic::take_hook();
        std::panic::set_hook(std::boxed::Box::new(move |panic| {
            give_back();
            tell(panic);
            std::process::exit(CRASHED.into())
        }));
    });
    messages::hold();
}

/// Undoes all that holding a line or a screen has changed.
fn give_back() {
    console::release();
    os::restore();
    note_at_once();
}

/// Nothing that is behind these locks is left half changed by a panic.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The date and time.
pub fn now() -> Now {
    let now = chrono::Local::now();
    Now { date: (now.year(), now.month() as u8, now.day() as u8), hour: now.hour() as u8, minute: now.minute() as u8 }
}

/// Milliseconds from some start.
pub fn millis() -> u32 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_millis() as u32
}

/// Bits that differ from run to run.
pub fn entropy() -> u32 {
    RandomState::new().hash_one(()) as u32
}

/// Waits for a time too short for [`millis`] to show.
pub fn dwell(micros: u32) {
    std::thread::sleep(std::time::Duration::from_micros(micros.into()));
}
