//! Code page 437, the character set of every screen and file. Source text is converted as it compiles.

use crate::sys::Far;
use crate::{far, text};

const UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                          └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// The code point at `at` in valid UTF-8, and where the next begins. `str::chars` is not `const`.
const fn code_point(text: &[u8], at: usize) -> (u32, usize) {
    let length = text[at].leading_ones() as usize;
    let mut point = (text[at] & (0x7F >> length)) as u32;
    let mut next = at + 1;
    while next < at + length {
        point = point << 6 | (text[next] & 0x3F) as u32;
        next += 1;
    }
    (point, next)
}

/// The code points of bytes 128 to 255.
const POINTS: [u16; 128] = {
    let (mut points, mut index, mut at) = ([0; 128], 0, 0);
    while index < 128 {
        let (point, next) = code_point(UPPER_HALF.as_bytes(), at);
        points[index] = point as u16;
        (index, at) = (index + 1, next);
    }
    points
};

const FAR_POINTS: Far<[u16; 128]> = far!([u16; 128] = POINTS);

/// The code point of `byte`.
pub fn to_unicode(byte: u8) -> u16 {
    FAR_POINTS.get(usize::from(byte).wrapping_sub(128)).unwrap_or(byte.into())
}

/// The byte for a code point, if CP437 has one.
pub fn from_unicode(point: u32) -> Option<u8> {
    (0..=u8::MAX).find(|&byte| u32::from(to_unicode(byte)) == point)
}

/// The capital of `byte`, if CP437 has one, and else `byte`.
#[inline(never)]
pub fn to_upper(byte: u8) -> u8 {
    if byte.is_ascii() {
        return byte.to_ascii_uppercase();
    }
    text!("üéäåçæöñσφ").zip(text!("ÜÉÄÅÇÆÖÑΣΦ")).find(|&(small, _)| small == byte).map_or(byte, |(_, capital)| capital)
}

const fn encode(point: u32) -> u8 {
    if point < 128 {
        assert!(point != 0, "a text cannot hold NUL");
        return point as u8;
    }
    let mut index = 0;
    while POINTS[index] as u32 != point {
        index += 1;
        assert!(index < 128, "this text has a character that CP437 lacks");
    }
    128 + index as u8
}

/// The size of `text` in CP437, with its closing NUL.
pub const fn literal_len(text: &str) -> usize {
    let (mut length, mut at) = (1, 0);
    while at < text.len() {
        at = code_point(text.as_bytes(), at).1;
        length += 1;
    }
    length
}

/// `text` in CP437, filled up with NULs. A character that CP437 lacks stops the build.
pub const fn encode_literal<const N: usize>(text: &str) -> [u8; N] {
    let (mut bytes, mut index, mut at) = ([0; N], 0, 0);
    while at < text.len() {
        let (point, next) = code_point(text.as_bytes(), at);
        bytes[index] = encode(point);
        (index, at) = (index + 1, next);
    }
    bytes
}
