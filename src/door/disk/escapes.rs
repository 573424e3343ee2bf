//! `\x09` and the like, which spell any byte of a name on a command line and in the list of bans.

use crate::door::disk::Line;
use crate::door::template::{Sink, hex};
use crate::door::words::number;

/// `text` with a byte in the place of each escape.
pub fn unescaped(mut text: &[u8]) -> Line {
    let mut bytes = Line::new();
    while let [first, rest @ ..] = text {
        if let [b'\\', b'x', high, low, after @ ..] = text
            && let Some((byte, [])) = number(&[*high, *low], 16)
        {
            bytes.put(byte as u8);
            text = after;
        } else {
            bytes.put(*first);
            text = rest;
        }
    }
    bytes
}

/// `text` with an escape in the place of each byte that is `awkward`.
pub fn escaped(text: &[u8], awkward: &dyn Fn(u8) -> bool) -> Line {
    let mut bytes = Line::new();
    for &byte in text {
        if awkward(byte) {
            b"\\x".iter().chain(hex(byte.into()).iter().skip(2)).for_each(|&byte| bytes.put(byte));
        } else {
            bytes.put(byte);
        }
    }
    bytes
}

/// A name as a list shows it: what cannot be seen is spelled as the sysop can type it.
pub fn legible(name: &[u8]) -> Line {
    escaped(name, &|byte| byte.is_ascii_control() || byte == 0xFF)
}

/// A name as the value of a switch, with nothing in it that a command interpreter would obey.
#[inline(never)]
pub fn as_switch_value(name: &[u8]) -> Line {
    let is_harmless =
        |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'_' | b'.' | b'?' | 0x80..=0xFE);
    let mut value = escaped(name, &|byte| !is_harmless(byte));
    value.iter_mut().filter(|byte| **byte == b' ').for_each(|blank| *blank = b'_');
    value
}
