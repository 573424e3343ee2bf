//! Standard output and the sysop's notes, held back while the program has the lock.
//!
//! Whoever reads them, such as a pager, may take any time, and no other node could play meanwhile. So they wait in
//! memory, and beyond that in a file, until the lock has gone.

use super::LogEntry;
use crate::door::path::Path;
use crate::door::template::Sink;
use crate::sys::per_run;
use crate::sys::{self, FileError, Open, native::is_native};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, Ordering::Relaxed};
use embedded_io::{Read, Write};

/// How many bytes wait in memory.
const MEMORY_BYTES: usize = 256;
/// Marks the start of a note among the bytes that are held. The note ends with its line. No text has this byte.
const NOTE_MARK: u8 = 0;
/// Each job that needs a file takes the first free one of `SPOOL001.$$$` to this.
const LAST_FILE: u16 = 999;

struct Output {
    is_held: AtomicBool,
    bytes: [AtomicU8; MEMORY_BYTES],
    length: AtomicU16,
    /// The number of the file that has the earlier bytes, or 0.
    file: AtomicU16,
    /// A line has been begun and not ended.
    mid_line: AtomicBool,
    /// The blanks before a note that starts a line.
    margin: AtomicU8,
}

per_run! {
    fn with: Output = Output {
        is_held: AtomicBool::new(false),
        bytes: [const { AtomicU8::new(0) }; _],
        length: AtomicU16::new(0),
        file: AtomicU16::new(0),
        mid_line: AtomicBool::new(false),
        margin: AtomicU8::new(0),
    };
}

/// Holds output back until it is dropped. A [`Lock`](crate::prelude::Lock) has one.
pub struct HeldOutput {
    was_held: bool,
}

impl HeldOutput {
    /// Starts to hold output back.
    pub fn new() -> Self {
        let was_held = is_held();
        with(|output| output.is_held.store(true, Relaxed));
        Self { was_held }
    }
}

impl Drop for HeldOutput {
    #[inline(never)]
    fn drop(&mut self) {
        with(|output| output.is_held.store(self.was_held, Relaxed));
        if !self.was_held && with(|output| output.length.load(Relaxed)) != 0 {
            release();
        }
    }
}

/// Gives out all that is held, for a program that must end without dropping its [`HeldOutput`].
pub fn stop_holding() {
    drop(HeldOutput { was_held: false });
}

fn is_held() -> bool {
    with(|output| output.is_held.load(Relaxed))
}

/// Whether a line has been begun and not ended.
pub fn is_mid_line() -> bool {
    with(|output| output.mid_line.load(Relaxed))
}

/// Has notes that start a line stand `columns` in from the edge.
pub fn set_margin(columns: u8) {
    with(|output| output.margin.store(columns, Relaxed));
}

/// Prints a character, or `\n` for the end of a line.
#[inline(never)]
pub fn print(byte: u8) {
    with(|output| output.mid_line.store(byte != b'\n', Relaxed));
    if is_held() { keep(byte) } else { print_now(byte) }
}

fn print_now(byte: u8) {
    sys::print(if byte == b'\n' { b"\r\n" } else { core::slice::from_ref(&byte) });
}

/// Tells the sysop something. `line` ends in CR LF.
#[inline(never)]
pub fn note(line: &[u8]) {
    if !is_mid_line() {
        (0..with(|output| output.margin.load(Relaxed))).for_each(|_| print(b' '));
    }
    with(|output| output.mid_line.store(false, Relaxed));
    if is_held() {
        keep(NOTE_MARK);
        line.iter().for_each(|&byte| keep(byte));
    } else {
        sys::note(line);
    }
}

#[inline(never)]
fn keep(byte: u8) {
    // With no room on the disk, it is better to print under the lock than to lose what is said.
    if usize::from(with(|output| output.length.load(Relaxed))) == MEMORY_BYTES && spill().is_err() {
        flush();
    }
    with(|output| {
        let length = output.length.load(Relaxed);
        if let Some(place) = output.bytes.get(usize::from(length)) {
            place.store(byte, Relaxed);
            output.length.store(length + 1, Relaxed);
        }
    });
}

fn file_name(number: u16) -> Path {
    let digit = |unit: u16| b'0' + (number / unit % 10) as u8;
    let mut name = crate::door::path::path(b"SPOOL");
    for &byte in [digit(100), digit(10), digit(1)].iter().chain(b".$$$") {
        name.put(byte);
    }
    name
}

/// Opens this job's file, and makes it first if there is none.
fn open_spool_file() -> Result<sys::File, FileError> {
    if let number @ 1.. = with(|output| output.file.load(Relaxed)) {
        return sys::File::open(&file_name(number), Open::Update);
    }
    for number in 1..LAST_FILE + 1 {
        let name = file_name(number);
        match sys::File::open(&name, Open::New) {
            // Another job has that name.
            Err(FileError::Refused) if !matches!(sys::File::open(&name, Open::Read), Err(FileError::Missing)) => {}
            made => return made.inspect(|_| with(|output| output.file.store(number, Relaxed))),
        }
    }
    Err(FileError::Refused)
}

/// Moves the bytes in memory, which is full, to the end of the file.
#[inline(never)]
fn spill() -> Result<(), FileError> {
    let mut file = open_spool_file()?;
    let mut block = [0; MEMORY_BYTES];
    with(|output| block.iter_mut().zip(&output.bytes).for_each(|(copy, byte)| *copy = byte.load(Relaxed)));
    file.seek_end()?;
    file.write(&block)?;
    with(|output| output.length.store(0, Relaxed));
    Ok(())
}

/// Gives out all that has been kept, with notes as notes.
#[inline(never)]
fn release() {
    let mut note = LogEntry::new();
    drain(|byte| replay(byte, &mut note));
}

/// Gives out one byte that was kept. `note` gathers a note, from its `NOTE_MARK` on.
fn replay(byte: u8, note: &mut LogEntry) {
    if byte != NOTE_MARK && note.is_empty() {
        return print_kept(byte);
    }
    note.put(byte);
    if byte == b'\n' {
        sys::note(note.get(1..).unwrap_or_default());
        note.clear();
    }
}

/// Prints all that has been kept, notes too. Anything that prints may come here, so it must need little stack.
#[inline(never)]
fn flush() {
    drain(print_kept);
}

#[inline(never)]
fn print_kept(byte: u8) {
    if !matches!(byte, NOTE_MARK | b'\r') {
        print_now(byte);
    }
}

/// Gives `each` every byte that has been kept, and forgets them.
fn drain(mut each: impl FnMut(u8)) {
    if let number @ 1.. = with(|output| output.file.load(Relaxed)) {
        let name = file_name(number);
        let opened = sys::File::open(&name, Open::Read);
        // Where an open file can be deleted, a Ctrl-C at the pager leaves none behind.
        let is_gone = is_native() && sys::remove(&name).is_ok();
        if let Ok(mut file) = opened {
            let mut block = [0; MEMORY_BYTES];
            // Less than a block is what a full disk left of one, and that is still in memory.
            while file.read(&mut block) == Ok(MEMORY_BYTES) {
                block.iter().for_each(|&byte| each(byte));
            }
        }
        if !is_gone {
            let _ = sys::remove(&name);
        }
    }
    with(|output| {
        for byte in output.bytes.iter().take(output.length.load(Relaxed).into()) {
            each(byte.load(Relaxed));
        }
        output.length.store(0, Relaxed);
        output.file.store(0, Relaxed);
    });
}

/// Standard output, as somewhere that text goes.
pub struct Stdout;

impl Sink for Stdout {
    fn put(&mut self, byte: u8) {
        print(byte);
    }
}
