//! Reading words and numbers out of a line.

use crate::sys::Text;

/// Whether `word` is `capitals` in any case.
pub fn same(word: &[u8], mut capitals: Text) -> bool {
    word.iter().all(|byte| capitals.next() == Some(byte.to_ascii_uppercase())) && capitals.next().is_none()
}

/// The number at the start of `text`, and what follows it. One that is too big is given as `u32::MAX`.
#[inline(never)]
pub fn number(text: &[u8], radix: u32) -> Option<(u32, &[u8])> {
    let mut value = None;
    let mut rest = text;
    while let [first, tail @ ..] = rest
        && let Some(digit) = char::from(*first).to_digit(radix)
    {
        value = Some(value.unwrap_or(0u32).saturating_mul(radix).saturating_add(digit));
        rest = tail;
    }
    value.map(|value| (value, rest))
}
