//! Why a call ends, and what the sysop is told.

use super::template::{Arg, Sink, expand};
use crate::say;
use crate::sys::{self, File, FileError, Open, Text};
use embedded_io::Write;
use heapless::Vec;

const LOG: &[u8] = b"DOORJAMB.LOG";
const OLD_LOG: &[u8] = b"DOORJAMB.OLD";
const LOG_LIMIT: u32 = 32 * 1024;

/// Why a call ended before the caller chose to leave. It travels up with `?`, and its number is the errorlevel.
/// Whoever makes one of the last four has told the sysop the cause.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Stop {
    /// Carrier fell, or redirected input ended.
    Carrier = 1,
    /// The caller's time ran out.
    TimeUp = 2,
    /// The caller pressed no key, or took no output, for too long.
    Idle = 3,
    /// The sysop sent the caller back to the board.
    Sysop = 4,
    /// The command line or the config file is wrong.
    Setup = 5,
    /// The drop file is missing or wrong.
    DropFile = 6,
    /// The serial port cannot be used.
    Port = 7,
    /// A file cannot be read or written.
    Disk = 8,
}

/// Tells the sysop something, in the log and on the screen when the door ends: `report!("{}: full", path)`.
#[macro_export]
macro_rules! report {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::__private::report($crate::text!($template), &[$($crate::prelude::Arg::from($argument)),*])
    };
}

/// What [`report!`](crate::report) calls.
#[inline(never)]
pub fn report(template: Text, arguments: &[Arg]) {
    report_at(b"", 0, template, arguments);
}

/// Reports a fault in `file`, if that is not empty, and on its line `line`, if that is not 0.
#[inline(never)]
pub fn report_at(file: &[u8], line: u16, template: Text, arguments: &[Arg]) {
    let mut entry = Vec::<u8, { 240 + 2 * sys::PATH_MAX }>::new();
    let now = sys::now();
    say!(&mut entry, "{}-{02}-{02} {02}:{02} ", now.date.0, now.date.1, now.date.2, now.hour, now.minute);
    let stamp = entry.len();
    if line != 0 {
        say!(&mut entry, "{} line {}: ", file, line);
    } else if !file.is_empty() {
        say!(&mut entry, "{}: ", file);
    }
    expand(&mut entry, template, arguments);
    entry.put(b'\r');
    entry.put(b'\n');
    sys::note(entry.get(stamp..).unwrap_or_default());
    // A log that cannot be written must not hide what it was to say.
    let _ = append(&entry);
}

fn append(entry: &[u8]) -> Result<(), FileError> {
    let mut log = File::open(LOG, Open::Update).or_else(|_| File::open(LOG, Open::New))?;
    let length = log.seek_end()?;
    log.write(entry)?;
    drop(log);
    if length > LOG_LIMIT {
        let _ = sys::remove(OLD_LOG);
        sys::rename(LOG, OLD_LOG)?;
    }
    Ok(())
}
