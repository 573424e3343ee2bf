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

use super::disk::{Disk, TextFile};
use super::report::Stop;
use super::screen::{BOTTOM, HEIGHT, WIDTH};
use crate::report;
use sauce::Sauce;
use terminal::{Stroke, Terminal};

/// How much work one screenful may take, so that no file keeps the line busy. A byte read and a cell erased each count
/// as one. A screen that gives every cell two 24-bit colours takes less than a third of it.
const WORK_LIMIT: u32 = 256 * 1024;

/// A file of any size that is being played.
pub struct Art<'a> {
    file: TextFile<'a>,
    /// Where the SAUCE record and its comments begin. There may be no Ctrl-Z before them.
    end: u32,
    terminal: Terminal,
    /// What this screenful has used of `WORK_LIMIT`.
    work: u32,
}

impl<'a> Art<'a> {
    /// Opens the sysop's file `name`, or else our default. If neither can be read, that is reported.
    #[inline(never)]
    pub fn open(name: &[u8], buffer: &'a mut [u8]) -> Option<Self> {
        let disk = Disk::find_or_default(name).ok().flatten();
        let art = disk.and_then(|disk| Self::new(disk, buffer).ok());
        if art.is_none() {
            report!("{}: cannot be shown; copy it from the archive again", name);
        }
        art
    }

    /// Starts to read `disk`.
    #[inline(never)]
    pub fn new(mut disk: Disk, buffer: &'a mut [u8]) -> Result<Self, Stop> {
        let sauce = Sauce::read(&mut disk)?;
        let file = TextFile::within(disk, buffer, Stop::Disk, u32::MAX)?;
        let end = sauce.map_or(u32::MAX, |sauce| sauce.start);
        Ok(Self { file, end, terminal: Terminal::new(sauce), work: 0 })
    }

    /// The next byte, until the file ends or this screenful has taken too much work.
    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        self.work += 1;
        if self.is_spent() || self.file.position() >= self.end {
            return None;
        }
        self.file.byte().ok().flatten()
    }

    /// Gives a byte to the terminal.
    #[inline(always)]
    fn play(&mut self, byte: u8) -> Option<Stroke> {
        let stroke = self.terminal.feed(byte)?;
        self.work += match stroke {
            Stroke::Glyph { .. } => 0,
            Stroke::Erase { .. } => WIDTH as u32,
            Stroke::EraseBelow(_) | Stroke::Clear => (WIDTH * HEIGHT) as u32,
        };
        Some(stroke)
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.work > WORK_LIMIT
    }

    /// Tells the sysop how the file will look other than they may expect.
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
            && let Some(byte) = self.byte()
        {
            match self.play(byte) {
                Some(Stroke::Glyph { place, cell }) if place.y < BOTTOM.into() && usize::from(place.x) < WIDTH => {
                    is_blank &= terminal::is_blank(cell);
                }
                Some(Stroke::Clear) => is_blank = true,
                _ => {}
            }
        }
        if self.is_spent() {
            report!("{}: an animation, or too much for one screen; only its beginning is drawn", self.file.path());
        } else if is_blank {
            report!("{}: its first 23 rows are blank, so callers see an empty screen", self.file.path());
        }
    }
}

/// Reports what a call would about the art file `name` or its default, and what else a sysop should know of it.
/// Only a file that cannot be shown is a fault.
#[inline(never)]
pub fn inspect(name: &[u8]) -> Result<(), Stop> {
    let mut buffer = [0; 512];
    Art::open(name, &mut buffer).as_mut().map(Art::advise).ok_or(Stop::Disk)
}
