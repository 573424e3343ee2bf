//! Picking from a sysop's lists and stories without reading them whole, so that long ones cost no time.

use crate::games::rancho::sources::{LIST_LIMIT, open_required};
use doorjamb::prelude::files::TextFile;
use doorjamb::prelude::{Line, Random, Stop};

const DIVIDER: &[u8] = b"###";
/// A search goes to the end of the file, and then once more from its start.
const PASSES: u8 = 2;

/// Opens the sysop's file or ours at the offset `at`, or without one at the first line after a random place.
#[inline(never)]
fn open<'a>(name: &[u8], buffer: &'a mut [u8], at: Option<u32>, random: &mut Random) -> Result<TextFile<'a>, Stop> {
    let mut disk = open_required(name)?;
    let length = disk.length()?;
    let mut file = TextFile::within(disk, buffer, Stop::Setup, LIST_LIMIT)?;
    file.jump(at.unwrap_or_else(|| random.below(length.max(1))));
    if at.is_none() {
        file.next_line(&mut Line::new())?;
    }
    Ok(file)
}

/// Reads any line of a list that is not blank or a remark. It is left empty if there is none, or on a fault.
#[inline(never)]
pub fn random_line(name: &[u8], random: &mut Random, found: &mut Line) {
    let mut buffer = [0; 128];
    let mut line = Line::new();
    found.clear();
    let Ok(mut file) = open(name, &mut buffer, None, random) else { return };
    for _ in 0..PASSES {
        while let Ok(Some(text)) = file.next_line(&mut line) {
            if text.first().is_some_and(|&first| first != b';') {
                let _ = found.extend_from_slice(text);
                return;
            }
        }
        file.jump(0);
    }
}

/// A reader's place in a file of stories with `###` between them. They come in turn, from a random first.
#[derive(Clone, Copy, Default)]
pub struct Anthology {
    next: Option<u32>,
}

impl Anthology {
    /// Gives `each` the lines of the next story, for as long as it wants them.
    #[inline(never)]
    pub fn tell(&mut self, name: &[u8], random: &mut Random, each: &mut dyn FnMut(&[u8]) -> bool) {
        let mut buffer = [0; 256];
        let mut line = Line::new();
        let Ok(mut file) = open(name, &mut buffer, self.next, random) else { return };
        // From a random place, the rest of a story must be passed over first.
        let mut place = if self.next.is_some() { StoryPlace::BeforeStory } else { StoryPlace::MidWay };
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
            }
            if matches!(place, StoryPlace::Telling | StoryPlace::Unwanted) {
                break;
            }
            file.jump(0);
            place = StoryPlace::BeforeStory;
        }
        self.next = Some(file.position());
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
