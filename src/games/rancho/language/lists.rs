//! Picking from a sysop's lists and stories without reading them whole, so that long ones cost no time.

use doorjamb::prelude::files::{File, TextFile};
use doorjamb::prelude::{Line, Random, Stop};

const DIVIDER: &[u8] = b"###";
const SIZE_LIMIT: u32 = 1024 * 1024;

/// Opens the sysop's file or ours, and goes to the start of a line at or after `at`, or else after a random place.
#[inline(never)]
fn open<'a>(name: &[u8], buffer: &'a mut [u8], at: Option<u32>, random: &mut Random) -> Result<TextFile<'a>, Stop> {
    let Some(mut disk) = File::find_or_default(name)? else {
        doorjamb::report!("{}: is missing, and so is its default; copy that from the archive again", name);
        return Err(Stop::Setup);
    };
    let length = disk.length()?;
    let mut file = TextFile::within(disk, buffer, Stop::Setup, SIZE_LIMIT)?;
    file.jump(at.unwrap_or_else(|| random.below(length.max(1))));
    if at.is_none() {
        file.next_line(&mut Line::new())?;
    }
    Ok(file)
}

/// Reads any line of a list that is not blank or a remark. It is left empty if there is none, or on a fault.
#[inline(never)]
pub fn random_line(name: &[u8], random: &mut Random, found: &mut Line) {
    let (mut buffer, mut line) = ([0; 128], Line::new());
    found.clear();
    let Ok(mut file) = open(name, &mut buffer, None, random) else { return };
    for _ in 0..2 {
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
        let (mut buffer, mut line) = ([0; 256], Line::new());
        let Ok(mut file) = open(name, &mut buffer, self.next, random) else { return };
        let (mut begun, mut told, mut wanted) = (self.next.is_some(), false, true);
        for _ in 0..2 {
            while let Ok(Some(text)) = file.next_line(&mut line) {
                match text {
                    DIVIDER if told => break,
                    DIVIDER => begun = true,
                    _ if begun && (told || !text.is_empty()) => {
                        (told, wanted) = (true, wanted && each(line.trim_ascii_end()))
                    }
                    _ => {}
                }
            }
            if told {
                break;
            }
            file.jump(0);
            begun = true;
        }
        self.next = Some(file.position());
    }
}
