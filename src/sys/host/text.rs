//! Between the door's CP437 and the host's UTF-8.

use super::std::{env, ffi::OsStr, string::String, vec::Vec};
use crate::cp437::{from_unicode, to_unicode};
use crate::sys::Charset;

/// What the locale says that the terminal takes.
pub fn locale() -> Charset {
    let set = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(env::var).find(|value| !value.is_empty());
    let is_utf8 = set.is_some_and(|value| value.to_ascii_lowercase().replace('-', "").contains("utf8"));
    if is_utf8 { Charset::Utf8 } else { Charset::Cp437 }
}

/// CP437 as a string.
pub fn decode(bytes: &[u8]) -> String {
    bytes.iter().filter_map(|&byte| char::from_u32(to_unicode(byte).into())).collect()
}

/// The byte for a character, if CP437 has one.
pub fn encode(character: char) -> Option<u8> {
    from_unicode(character.into())
}

/// A word of the host's in CP437, so that a name is the same player as in DOS. One that CP437 cannot spell stays as
/// it is, so that it still names its file.
pub fn from_host(word: &OsStr) -> Vec<u8> {
    word.to_str().and_then(|word| word.chars().map(encode).collect()).unwrap_or_else(|| word.as_encoded_bytes().into())
}

/// The inverse of [`from_host`].
pub fn to_host(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| decode(bytes), String::from)
}

/// Turns one direction of a stream into CP437, and the other out of it.
pub struct Codec {
    charset: Charset,
    /// The start of a character.
    partial: Vec<u8>,
}

impl Codec {
    pub fn new(charset: Charset) -> Self {
        Self { charset, partial: Vec::new() }
    }

    /// Takes a byte that was typed, and gives the character that it completes. One that CP437 lacks is dropped.
    pub fn read(&mut self, byte: u8) -> Option<u8> {
        if self.charset == Charset::Cp437 {
            return Some(byte);
        }
        if byte & 0xC0 != 0x80 {
            self.partial.clear();
        }
        self.partial.push(byte);
        let character = match str::from_utf8(&self.partial) {
            Err(error) if error.error_len().is_none() => return None,
            whole => whole.ok().and_then(|text| text.chars().next()),
        };
        self.partial.clear();
        character.and_then(encode)
    }

    /// Adds CP437 `bytes` to `out`.
    pub fn write(&self, bytes: &[u8], out: &mut Vec<u8>) {
        match self.charset {
            Charset::Cp437 => out.extend(bytes),
            Charset::Utf8 => out.extend(decode(bytes).bytes()),
        }
    }
}
