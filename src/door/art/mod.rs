//! ANSI art and pages of text, from files that a sysop may replace.
//!
//! A file is played to a model of a BBS terminal, and the strokes that it makes there are drawn on the page: as a
//! [`picture`] that is cut at the foot, or as [`pages`] to be read. None of a file's own bytes reach the caller, so art
//! cannot remap keys, ask for a report, play music or send ENQ.

pub mod pages;
pub mod picture;
mod sauce;
mod sequence;
mod style;
mod terminal;
#[cfg(test)]
mod tests;

use crate::cp437::Encoding;
use crate::door::disk::{File, TextFile};
use crate::door::screen::{HEIGHT, LAST_ROW, WIDTH};
use crate::door::stop::Stop;
use crate::{report, sys};
use sauce::Sauce;
use terminal::{Stroke, Terminal};

/// How much work one screenful may take, so that no file keeps the line busy. A byte read and a cell erased each count
/// as one. A screen that gives every cell two 24-bit colours takes less than a third of it.
const WORK_LIMIT: u32 = 256 * 1024;

/// How much of a file must be valid UTF-8 for `FILECHARSET` to apply to it.
const SAMPLE_BYTES: u32 = 8 * 1024;

/// A file of any size that is being played.
pub struct Art<'a> {
    file: TextFile<'a>,
    /// Where the SAUCE record and its comments begin. There may be no Ctrl-Z before them.
    end: u32,
    terminal: Terminal,
    /// What this screenful has used of `WORK_LIMIT`.
    work: u32,
    /// A tilde may begin a code, and so is not given to the terminal.
    has_codes: bool,
    /// A byte that was read to see whether it made a code, and did not.
    unread_byte: Option<u8>,
}

impl<'a> Art<'a> {
    /// Opens the sysop's file `name`, or else our default. If neither can be read, that is reported.
    #[inline(never)]
    pub fn open(name: &[u8], buffer: &'a mut [u8]) -> Option<Self> {
        let file = File::find_or_default(name).ok().flatten();
        let art = file.and_then(|file| Self::new(file, buffer).ok());
        if art.is_none() {
            report!("{}: cannot be shown; copy it from the archive again", name);
        }
        art
    }

    /// Starts to read `file`.
    #[inline(never)]
    pub fn new(mut file: File, buffer: &'a mut [u8]) -> Result<Self, Stop> {
        let sauce = Sauce::read(&mut file)?;
        let mut file = TextFile::within(file, buffer, Stop::Disk, u32::MAX)?;
        // Art editors save CP437, whatever the sysop's text editor does.
        if sauce.is_some() || is_wrongly_declared_utf8(&mut file)? {
            file.declare(Encoding::Cp437);
        }
        let end = sauce.map_or(u32::MAX, |sauce| sauce.start);
        Ok(Self { file, end, terminal: Terminal::new(sauce), work: 0, has_codes: false, unread_byte: None })
    }

    /// The next byte, until the file ends or this screenful has taken too much work.
    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        self.work += 1;
        if self.is_over_work_limit() || self.file.position() >= self.end {
            return None;
        }
        self.file.byte().ok().flatten()
    }

    /// Plays the file up to the next thing that it draws.
    fn next_stroke(&mut self) -> Option<Stroke> {
        sys::hot();
        loop {
            let byte = self.unread_byte.take().or_else(|| self.byte())?;
            if byte == b'~' && self.has_codes && !self.terminal.in_sequence() {
                return Some(Stroke::Tilde);
            }
            if let Some(stroke) = self.terminal.feed(byte) {
                self.work += match stroke {
                    Stroke::Glyph { .. } | Stroke::Tilde => 0,
                    Stroke::Erase { .. } => WIDTH as u32,
                    Stroke::EraseBelow(_) | Stroke::Clear => (WIDTH * HEIGHT) as u32,
                };
                return Some(stroke);
            }
        }
    }

    #[inline(always)]
    fn is_over_work_limit(&self) -> bool {
        self.work > WORK_LIMIT
    }

    /// Tells the sysop if the file will not look as they may expect.
    #[inline(never)]
    pub fn advise(&mut self) {
        let width = self.terminal.width();
        if usize::from(width) > WIDTH {
            report!(
                "{}: {} columns wide, by its SAUCE record; it is cropped at 80, so callers see only its left part",
                self.file.path(),
                width
            );
        }
        let mut is_blank = true;
        while !picture::is_past_foot(self)
            && let Some(stroke) = self.next_stroke()
        {
            match stroke {
                Stroke::Glyph { place, cell } if place.y < LAST_ROW.into() && usize::from(place.x) < WIDTH => {
                    is_blank &= terminal::is_blank(cell);
                }
                Stroke::Clear => is_blank = true,
                _ => {}
            }
        }
        if self.is_over_work_limit() {
            report!("{}: an animation, or too much for one screen; only its beginning is drawn", self.file.path());
        } else if is_blank {
            report!("{}: its first 23 rows are blank, so callers see an empty screen", self.file.path());
        }
    }
}

/// Whether `FILECHARSET` would have the file read as UTF-8, which it is not.
fn is_wrongly_declared_utf8(file: &mut TextFile) -> Result<bool, Stop> {
    if file.encoding() != Encoding::Utf8 || file.has_mark() {
        return Ok(false);
    }
    while file.invalid_line().is_none() && file.position() < SAMPLE_BYTES && file.byte()?.is_some() {}
    file.jump(0);
    Ok(file.invalid_line().is_some())
}

/// Reports what a call would about the art file `name` or its default, and what else a sysop should know of it.
/// Only a file that cannot be shown is a fault.
#[inline(never)]
pub fn inspect(name: &[u8]) -> Result<(), Stop> {
    let mut buffer = [0; 512];
    Art::open(name, &mut buffer).as_mut().map(Art::advise).ok_or(Stop::Disk)
}
