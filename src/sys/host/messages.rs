//! What the sysop is told, in UTF-8 with the host's line ends.

use super::std::io::{self, Write};
use super::std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use super::std::{string::String, sync::Mutex};
use super::text::to_host;
use super::{locked, os};

/// Fewer bytes than any pipe holds. The log has the rest.
const HELD_LIMIT: usize = 2048;

/// The notes that wait for the screen to be given back, while it is taken.
static HELD: Mutex<Option<String>> = Mutex::new(None);
static MUTED: AtomicBool = AtomicBool::new(false);
/// Standard output has an unfinished line.
static MID_LINE: AtomicBool = AtomicBool::new(false);

fn write(mut out: impl Write, text: &str) {
    let _ = out.write_all(text.replace("\r\n", os::LINE_END).as_bytes()).and_then(|()| out.flush());
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    write(io::stdout(), &to_host(bytes));
    bytes.last().into_iter().for_each(|&last| MID_LINE.store(last >= b' ', Relaxed));
}

/// Tells the sysop something, on standard error. A message that goes on from a label goes where the label went.
pub fn note(message: &[u8]) {
    match &mut *locked(&HELD) {
        _ if MUTED.load(Relaxed) => {}
        Some(held) if held.len() + message.len() > HELD_LIMIT => {}
        Some(held) => held.push_str(&to_host(message)),
        None if MID_LINE.load(Relaxed) => print(message),
        None => write(io::stderr(), &to_host(message)),
    }
}

/// Prints the notes so far, and later ones as they come.
pub fn note_at_once() {
    // A panic may come here with the lock held.
    if let Some(held) = HELD.try_lock().ok().and_then(|mut held| held.take()) {
        write(io::stderr(), &held);
    }
}

/// Keeps notes from being drawn over a screen.
pub fn hold() {
    locked(&HELD).get_or_insert_default();
}

/// Leaves notes to the log, because standard error leads to a caller.
pub fn mute() {
    MUTED.store(true, Relaxed);
}
