//! Reading the sysop's lists: of callers who are banned, and of words that are masked.

pub mod bans;
pub mod masked_words;

use crate::door::disk::{File, Line, TextFile};
use crate::door::stop::Stop;

/// Opens a list, if there is one.
pub(super) fn open<'a>(name: &[u8], buffer: &'a mut [u8]) -> Result<Option<TextFile<'a>>, Stop> {
    let found = if name == bans::FILE { File::find_rewritten(name) } else { File::find_edited(name) };
    found?.map(|file| TextFile::new(file, buffer, Stop::Setup)).transpose()
}

/// The next line of a list, with blanks for its tabs.
pub(super) fn next_line(file: &mut TextFile) -> Result<Option<Line>, Stop> {
    let mut line = Line::new();
    if file.next_line(&mut line)?.is_none() {
        return Ok(None);
    }
    line.iter_mut().filter(|byte| **byte == b'\t').for_each(|tab| *tab = b' ');
    Ok(Some(line))
}

/// Gives `each` every line of a list, if there is one.
#[inline(never)]
pub(super) fn each_line(name: &[u8], each: &mut impl FnMut(&[u8])) -> Result<(), Stop> {
    let mut buffer = [0; 256];
    if let Some(file) = &mut open(name, &mut buffer)? {
        while let Some(line) = next_line(file)? {
            each(&line);
        }
    }
    Ok(())
}

/// What comes before any `;`.
pub(super) fn without_remark(line: &[u8]) -> &[u8] {
    line.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii()
}
