//! What the sysop is told, on the screen and in the log.

pub mod output;
#[cfg(test)]
mod tests;

use crate::door::date::Day;
use crate::door::name::Name;
use crate::door::report::output::Stdout;
use crate::door::retry::retry;
use crate::door::stop::Stop;
use crate::door::template::{Arg, Sink, expand};
use crate::sys::{self, FileError, Open, Text};
use crate::{say, text};
use embedded_io::Write;
use heapless::Vec;

pub(super) const LOG: &[u8] = b"DOORJAMB.LOG";
const OLD_LOG: &[u8] = b"DOORJAMB.OLD";
const LOG_LIMIT: u32 = 32 * 1024;
/// How long another node's entry is waited for, in milliseconds.
const LOG_WAIT: u32 = 500;
/// The length of an entry's date and time.
const TIMESTAMP_LENGTH: usize = 17;

type LogEntry = Vec<u8, { 280 + 2 * sys::PATH_MAX }>;

/// Tells the sysop something, in the log and on the screen when the door ends: `report!("{}: full", path)`.
#[macro_export]
macro_rules! report {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::__private::report($crate::checked_template!($template $(, $argument)*), &[$($crate::prelude::Arg::from($argument)),*])
    };
}

/// Prints and logs what a job of the sysop's has done: `done!("{} is deleted", &name)`.
#[macro_export]
macro_rules! done {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::__private::done(
            $crate::checked_template!($template $(, $argument)*),
            &[$($crate::prelude::Arg::from($argument)),*],
        )
    };
}

/// Has reports printed as they come, and not kept until the program ends. It is for a job that opens no screen.
pub fn report_at_once() {
    sys::note_at_once();
}

/// What [`report!`](crate::report) calls.
#[inline(never)]
pub fn report(template: Text, arguments: &[Arg]) {
    report_at(b"", 0, template, arguments);
}

/// Reports a fault in `file`, if that is not empty, and on its line `line`, if that is not 0.
pub fn report_at(file: &[u8], line: u16, template: Text, arguments: &[Arg]) {
    let mut entry = LogEntry::new();
    if line != 0 {
        say!(&mut entry, "{} line {}: ", file, line);
    } else if !file.is_empty() {
        say!(&mut entry, "{}: ", file);
    }
    expand(&mut entry, template, arguments);
    log(&mut entry);
    output::note(entry.get(TIMESTAMP_LENGTH..).unwrap_or_default());
}

/// What [`done!`](crate::done) calls.
#[inline(never)]
pub fn done(template: Text, arguments: &[Arg]) {
    let mut entry = LogEntry::new();
    expand(&mut entry, template, arguments);
    say!(&mut Stdout, "{}.\n", &entry[..]);
    log(&mut entry);
}

/// Logs a call that lasted `seconds`.
#[inline(never)]
pub(super) fn log_call(node: u16, name: &Name, line: &[u8], seconds: u32, result: Result<(), Stop>) {
    let how = match result {
        Ok(()) => text!("left"),
        Err(Stop::Carrier) => text!("hung up"),
        Err(Stop::TimeUp) => text!("ran out of time"),
        Err(Stop::Idle) => text!("was idle too long"),
        Err(Stop::Sysop) => text!("was sent back by the sysop"),
        Err(Stop::Banned) => text!("was turned away by BANNED.TXT"),
        Err(Stop::Full) => text!("found the game full"),
        Err(_) => text!("was stopped by the fault above"),
    };
    let mut entry = LogEntry::new();
    say!(&mut entry, "Node {}, {}: {} {} after {}:{02}", node, line, name, how, seconds / 60, seconds % 60);
    log(&mut entry);
}

/// Makes `entry` a dated line, and adds it to the log.
#[inline(never)]
fn log(entry: &mut LogEntry) {
    let now = sys::now();
    let mut stamp = Vec::<u8, TIMESTAMP_LENGTH>::new();
    Day::new(now.date).write(&mut stamp);
    say!(&mut stamp, " {02}:{02} ", now.hour, now.minute);
    // The timestamp and a line end must fit.
    entry.truncate(entry.capacity() - TIMESTAMP_LENGTH - 2);
    stamp.iter().rev().for_each(|&byte| _ = entry.insert(0, byte));
    entry.put(b'\r');
    entry.put(b'\n');
    // A log that cannot be written is ignored, so that the message still reaches the screen.
    let _ = retry(LOG_WAIT, || append(entry));
}

fn append(entry: &[u8]) -> Result<(), FileError> {
    let mut log = sys::File::open(LOG, Open::Update).or_else(|_| sys::File::open(LOG, Open::New))?;
    if log.try_lock() == Err(FileError::Refused) {
        return Err(FileError::Refused);
    }
    let length = log.seek_end()?;
    log.write(entry)?;
    // The lock goes before the file is closed, and a cache may still hold the entry then.
    log.flush()?;
    drop(log);
    if length > LOG_LIMIT {
        let _ = sys::remove(OLD_LOG);
        let _ = sys::rename(LOG, OLD_LOG);
    }
    Ok(())
}
