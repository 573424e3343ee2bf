//! The machine on `std`. The line is standard input and output, and there is no second screen.
extern crate std;

mod file;
pub mod inspect;
pub(super) mod memory;
mod port;

pub use file::{File, PATH_MAX, list, remove, rename};
pub use port::Port;

use super::{Keystroke, Now};
use chrono::{Datelike, Timelike};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Calls `each` with every word of the command line.
pub fn each_argument(each: &mut dyn FnMut(&[u8])) {
    std::env::args_os().skip(1).for_each(|word| each(word.as_encoded_bytes()));
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    let mut out = std::io::stdout();
    let _ = out.write_all(bytes).and_then(|()| out.flush());
}

/// Tells the sysop something, on standard error.
pub fn note(message: &[u8]) {
    let _ = std::io::stderr().write_all(message);
}

/// Notes are never held back here.
pub fn note_at_once() {}

/// Ends the program with an errorlevel.
pub fn exit(errorlevel: u8) -> ! {
    std::process::exit(errorlevel.into())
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

/// Gives the processor away for a moment.
pub fn idle() {
    std::thread::sleep(Duration::from_millis(5));
}

/// The sysop's own screen, which the host does not have.
pub enum Console {}

impl Console {
    /// There is none to open.
    pub fn open() -> Option<Self> {
        None
    }

    /// Whether the screen has no colours.
    pub fn is_mono(&self) -> bool {
        match *self {}
    }

    /// Paints a row.
    pub fn paint(&mut self, _row: u8, _cells: &[u16; 80]) {}

    /// Moves the cursor.
    pub fn cursor(&mut self, _column: u8, _row: u8) {}

    /// No key ever waits.
    pub fn peek() -> Option<Keystroke> {
        None
    }

    /// The next key, if one has been pressed.
    pub fn key(&mut self) -> Option<Keystroke> {
        match *self {}
    }
}
