//! Reading the sysop's lists, and the one of words that are masked.

pub mod bans;

use crate::cp437::to_upper;
use crate::door::disk::{File, Line, TextFile};
use crate::door::stop::Stop;

pub(super) const WORDS: &[u8] = b"BADWORDS.TXT";

/// Opens a list, if there is one.
pub(super) fn open<'a>(name: &[u8], buffer: &'a mut [u8]) -> Result<Option<TextFile<'a>>, Stop> {
    File::find_edited(name)?.map(|file| TextFile::new(file, buffer, Stop::Setup)).transpose()
}

/// The next line of a list, with blanks for its tabs.
#[inline(never)]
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
#[inline(never)]
pub(super) fn without_remark(line: &[u8]) -> &[u8] {
    line.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii()
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || (0x80..=0xA5).contains(byte)
}

/// Stars out each word of `text` that the sysop lists, in any case. A `*` at either end of an entry stands for any
/// letters. A list that cannot be read is reported, and masks nothing.
#[inline(never)]
pub fn censor(text: &mut [u8]) {
    let _ = each_line(WORDS, &mut |line| {
        let entry = without_remark(line);
        let (open_start, entry) = entry.strip_prefix(b"*").map_or((false, entry), |rest| (true, rest));
        let (open_end, word) = entry.strip_suffix(b"*").map_or((false, entry), |rest| (true, rest));
        for at in 0..if word.is_empty() { 0 } else { text.len() } {
            let Some((before, rest)) = text.split_at_checked(at) else { break };
            let Some((found, after)) = rest.split_at_checked(word.len()) else { break };
            if found.iter().zip(word).all(|(&a, &b)| to_upper(a) == to_upper(b)) {
                let head = before.iter().rev().take_while(|byte| is_letter(byte)).count();
                let tail = after.iter().take_while(|byte| is_letter(byte)).count();
                if (open_start || head == 0) && (open_end || tail == 0) {
                    text.iter_mut().skip(at - head).take(head + word.len() + tail).for_each(|byte| *byte = b'*');
                }
            }
        }
    });
}
