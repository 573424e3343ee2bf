//! Code page 437, the character set of every screen and file. Source text is converted as it compiles.

use crate::sys::{Far, Text};
use crate::{far, text};

/// `─`.
pub const HORIZONTAL_LINE: u8 = 0xC4;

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
    let mut points = [0; 128];
    let mut index = 0;
    let mut at = 0;
    while index < 128 {
        let (point, next) = code_point(UPPER_HALF.as_bytes(), at);
        points[index] = point as u16;
        index += 1;
        at = next;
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
    if point < 0x80 {
        return Some(point as u8);
    }
    (0x80..=u8::MAX).find(|&byte| u32::from(to_unicode(byte)) == point)
}

/// How the bytes of a file stand for characters.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Encoding {
    /// As under DOS.
    Cp437,
    /// ISO-8859-1, as on the Amiga.
    Latin1,
    /// As today's editors save text.
    Utf8,
}

/// What a typewriter would put for a character of typeset text. It is empty for those that cannot be seen.
#[inline(never)]
fn plain_form(character: char) -> Option<Text> {
    Some(match u16::try_from(character).ok()? {
        0x00A0 | 0x2000..=0x200A | 0x202F => text!(" "),
        0x00AD | 0x200B..=0x200F | 0x2060 | 0xFEFF => text!(""),
        0x00B4 | 0x02BC | 0x2018..=0x201B | 0x2032 => text!("'"),
        0x201C..=0x201F | 0x2033 => text!("\""),
        0x2010..=0x2015 | 0x2212 => text!("-"),
        0x2022 => text!("∙"),
        0x2026 => text!("..."),
        0x00A9 => text!("(c)"),
        0x00AE => text!("(R)"),
        0x2122 => text!("(TM)"),
        0x00D7 => text!("x"),
        0x20AC => text!("EUR"),
        _ => return None,
    })
}

/// `letter` with the combining `accent` on it, if CP437 has that. A Mac may save the two apart.
#[inline(never)]
pub fn compose(letter: u8, accent: char) -> Option<u8> {
    let mut pairs = match accent {
        '\u{300}' => text!("aàeèiìoòuù"),
        '\u{301}' => text!("aáeéiíoóuúEÉ"),
        '\u{302}' => text!("aâeêiîoôuû"),
        '\u{303}' => text!("nñNÑ"),
        '\u{308}' => text!("aäeëiïoöuüyÿAÄOÖUÜ"),
        '\u{30A}' => text!("aåAÅ"),
        '\u{327}' => text!("cçCÇ"),
        _ => return None,
    };
    pairs.find(|&byte| byte == letter).filter(u8::is_ascii).and_then(|_| pairs.next())
}

/// The bytes that stand for one character in CP437.
pub struct Spelling {
    exact: Option<u8>,
    plain: Option<Text>,
}

impl Spelling {
    /// No bytes.
    pub const NONE: Self = Self { exact: None, plain: None };

    /// The plain form of a curly quote, dash or the like, or else the character's own byte, or else `?`.
    #[inline(never)]
    pub fn of(character: char) -> Self {
        match plain_form(character) {
            None => Self { exact: from_unicode(character.into()).or(Some(b'?')), plain: None },
            plain => Self { exact: None, plain },
        }
    }
}

impl Iterator for Spelling {
    type Item = u8;

    #[inline(never)]
    fn next(&mut self) -> Option<u8> {
        self.exact.take().or_else(|| self.plain.as_mut()?.next())
    }
}

/// The capital of `byte`, if CP437 has one, and else `byte`.
#[inline(never)]
pub fn to_upper(byte: u8) -> u8 {
    crate::sys::hot();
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
    let mut length = 1;
    let mut at = 0;
    while at < text.len() {
        at = code_point(text.as_bytes(), at).1;
        length += 1;
    }
    length
}

/// `text` in CP437, filled up with NULs. A character that CP437 lacks stops the build.
pub const fn encode_literal<const N: usize>(text: &str) -> [u8; N] {
    let mut bytes = [0; N];
    let mut index = 0;
    let mut at = 0;
    while at < text.len() {
        let (point, next) = code_point(text.as_bytes(), at);
        bytes[index] = encode(point);
        index += 1;
        at = next;
    }
    bytes
}
