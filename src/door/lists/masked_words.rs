//! BADWORDS.TXT: words that are starred out of what callers write.

use super::{each_line, without_remark};
use crate::cp437::to_upper;

pub const FILE: &[u8] = b"BADWORDS.TXT";

/// Whether `byte` is a digit or a letter, CP437's accented letters included.
fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || (0x80..=0xA5).contains(byte)
}

/// Stars out each word of `text` that the sysop lists, in any case. A `*` at either end of an entry stands for any
/// letters. A list that cannot be read is reported, and masks nothing.
#[inline(never)]
pub fn censor(text: &mut [u8]) {
    let _ = each_line(FILE, &mut |line| mask(text, without_remark(line)));
}

/// Stars out the words of `text` that match one entry of the list.
pub fn mask(text: &mut [u8], entry: &[u8]) {
    let (is_open_at_start, entry) = entry.strip_prefix(b"*").map_or((false, entry), |rest| (true, rest));
    let (is_open_at_end, word) = entry.strip_suffix(b"*").map_or((false, entry), |rest| (true, rest));
    if word.is_empty() {
        return;
    }
    for at in 0..text.len() {
        let Some((before, rest)) = text.split_at_checked(at) else { break };
        let Some((found, after)) = rest.split_at_checked(word.len()) else { break };
        if found.iter().zip(word).all(|(&a, &b)| to_upper(a) == to_upper(b)) {
            let letters_before = before.iter().rev().take_while(|byte| is_letter(byte)).count();
            let letters_after = after.iter().take_while(|byte| is_letter(byte)).count();
            if (is_open_at_start || letters_before == 0) && (is_open_at_end || letters_after == 0) {
                let length = letters_before + word.len() + letters_after;
                text.iter_mut().skip(at - letters_before).take(length).for_each(|byte| *byte = b'*');
            }
        }
    }
}
