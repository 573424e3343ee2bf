//! Picking from a sysop's lists and stories without reading them whole, so that long ones cost no time.

use crate::games::rancho::sources::{LIST_LIMIT, open_required};
use doorjamb::prelude::files::TextFile;
use doorjamb::prelude::{Day, Line, Random, Stop, record};

const DIVIDER: &[u8] = b"###";
/// A search goes to the end of the file, and then once more from its start.
const PASSES: u8 = 2;

/// Where to begin reading a file.
#[derive(Clone, Copy)]
enum Start {
    Offset(u32),
    /// At the first line after this many 65,536ths of its length.
    Fraction(u16),
}

impl Start {
    fn anywhere(random: &mut Random) -> Self {
        Self::Fraction(random.below(1 << u16::BITS) as u16)
    }
}

/// Opens the sysop's file or ours.
#[inline(never)]
fn open<'a>(name: &[u8], buffer: &'a mut [u8], start: Start) -> Result<TextFile<'a>, Stop> {
    let mut disk = open_required(name)?;
    let length = disk.length()?;
    let mut file = TextFile::within(disk, buffer, Stop::Setup, LIST_LIMIT)?;
    match start {
        Start::Offset(offset) => file.jump(offset),
        Start::Fraction(fraction) => {
            file.jump(((u64::from(length) * u64::from(fraction)) >> u16::BITS) as u32);
            file.next_line(&mut Line::new())?;
        }
    }
    Ok(file)
}

/// Reads any line of a list that is not blank or a remark. It is left empty if there is none, or on a fault.
pub fn random_line(name: &[u8], random: &mut Random, found: &mut Line) {
    read_line(name, Start::anywhere(random), found);
}

/// Gives `each` up to `count` lines of a list, one from each of so many parts of it. A short list is read straight
/// through, which takes less time than one seek for each line.
#[inline(never)]
pub fn sample_lines(name: &[u8], count: u32, random: &mut Random, each: &mut dyn FnMut(&[u8])) -> Result<(), Stop> {
    const NEARBY: u32 = 1024;
    let mut buffer = [0; 256];
    let mut line = Line::new();
    let mut disk = open_required(name)?;
    let part = disk.length()?.div_ceil(count);
    let mut file = TextFile::within(disk, &mut buffer, Stop::Setup, LIST_LIMIT)?;
    for done in 0..count {
        let wanted = done * part + random.below(part.max(1));
        if wanted > file.position() + NEARBY {
            file.jump(wanted - 1);
        }
        loop {
            let is_there = file.position() >= wanted;
            match file.next_line(&mut line)? {
                None => return Ok(()),
                Some(text) if is_there && is_entry(text) => break each(text),
                Some(_) => {}
            }
        }
    }
    Ok(())
}

/// Whether a line is neither blank nor a remark.
fn is_entry(line: &[u8]) -> bool {
    line.first().is_some_and(|&first| first != b';')
}

/// Reads the line for a day. Each day's is far from those of the days before, so a list lasts as long as it can.
pub fn line_of_the_day(name: &[u8], day: Day, found: &mut Line) {
    /// In 65,536ths.
    const GOLDEN_SECTION: u16 = 40_503;
    read_line(name, Start::Fraction(day.0.wrapping_mul(GOLDEN_SECTION)), found);
}

#[inline(never)]
fn read_line(name: &[u8], start: Start, found: &mut Line) {
    let mut buffer = [0; 128];
    let mut line = Line::new();
    found.clear();
    let Ok(mut file) = open(name, &mut buffer, start) else { return };
    for _ in 0..PASSES {
        while let Ok(Some(text)) = file.next_line(&mut line) {
            if is_entry(text) {
                let _ = found.extend_from_slice(text);
                return;
            }
        }
        file.jump(0);
    }
}

record! {
    /// A reader's place in a file of stories with `###` between them. They come in turn, from a random first.
    pub struct Anthology {
        /// The offset of the end of the last story told, or 0.
        told_to: u32,
    }
}

impl Anthology {
    /// Gives `each` the lines of the next story, for as long as it wants them.
    #[inline(never)]
    pub fn tell(&mut self, name: &[u8], random: &mut Random, each: &mut dyn FnMut(&[u8]) -> bool) {
        let mut buffer = [0; 256];
        let mut line = Line::new();
        let start = if self.told_to == 0 { Start::anywhere(random) } else { Start::Offset(self.told_to) };
        let Ok(mut file) = open(name, &mut buffer, start) else { return };
        // The file may have been edited since the last story, so even that place may be in the middle of one.
        let mut place = StoryPlace::MidWay;
        for _ in 0..PASSES {
            while let Ok(Some(text)) = file.next_line(&mut line) {
                place = match place {
                    StoryPlace::Telling | StoryPlace::Unwanted if text == DIVIDER => break,
                    _ if text == DIVIDER => StoryPlace::BeforeStory,
                    StoryPlace::BeforeStory if text.is_empty() => place,
                    StoryPlace::BeforeStory | StoryPlace::Telling => {
                        if each(line.trim_ascii_end()) {
                            StoryPlace::Telling
                        } else {
                            StoryPlace::Unwanted
                        }
                    }
                    StoryPlace::MidWay | StoryPlace::Unwanted => place,
                };
                self.told_to = file.position();
            }
            if matches!(place, StoryPlace::Telling | StoryPlace::Unwanted) {
                break;
            }
            file.jump(0);
            place = StoryPlace::BeforeStory;
        }
    }
}

#[derive(Clone, Copy)]
enum StoryPlace {
    /// In a story whose start was missed.
    MidWay,
    BeforeStory,
    Telling,
    /// In a story of which the reader wants no more.
    Unwanted,
}
