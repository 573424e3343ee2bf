//! For `/CHECK`: reading a file through, so that all is reported that a call could come upon.

use crate::door::art;
use crate::door::disk::declared;
use crate::door::disk::{File, Line, TextFile};
use crate::door::lists::{self, bans};
use crate::door::stop::Stop;
use crate::sys::Open;

/// No more of a screen than this is read for its encoding.
const SCREEN_BYTES: u32 = 256 * 1024;

/// Reads the list of banned names.
pub fn banned_names() -> Result<(), Stop> {
    lists::each_line(bans::FILE, &mut |_| {})
}

/// Reads the list of words that are masked.
pub fn masked_words() -> Result<(), Stop> {
    lists::each_line(lists::masked_words::FILE, &mut |_| {})
}

/// Reads every line of a text file that may have `limit` bytes.
pub fn lines(file: File, limit: u32) -> Result<(), Stop> {
    let mut buffer = [0; 512];
    let mut line = Line::new();
    let mut file = TextFile::within(file, &mut buffer, Stop::Setup, limit)?;
    while file.next_line(&mut line)?.is_some() {}
    Ok(())
}

/// Reads the screen `name`, or else its default.
#[inline(never)]
pub fn screen(name: &[u8]) -> Result<(), Stop> {
    crate::sys::very_cold(|| read_screen(name))
}

fn read_screen(name: &[u8]) -> Result<(), Stop> {
    // Its later pages may be where undeclared UTF-8 shows.
    if declared::file_encoding().is_none()
        && let Some(file) = File::find(name, Open::Read)?
    {
        let mut buffer = [0; 512];
        let mut file = TextFile::within(file, &mut buffer, Stop::Disk, u32::MAX)?;
        while file.byte()?.is_some() && file.position() < SCREEN_BYTES {}
    }
    art::inspect(name)
}

/// Reads all of these screens, whatever the faults of the first.
pub fn screens(names: &[&[u8]]) -> Result<(), Stop> {
    names.iter().map(|name| screen(name)).fold(Ok(()), Result::and)
}
