//! Terminals that have one byte for a character, but not CP437's.

use crate::cp437::{from_unicode, to_unicode};
use crate::door::words::same;
use crate::sys::{Charset, Far};
use crate::{far, text};

/// The nearest in ASCII to each byte of CP437's upper half.
const NEAREST_ASCII: Far<[u8; 128]> = far!(
    [u8; 128] = *b"CueaaaaceeeiiiAAEaAooouuyOUcLYPfaiounNao?--??!<>\
                   ###|++++++|+++++++++-++++++++-+++++++++++++#####\
                   aBGpSsutFOOd8fen=+><()/~o..vn2# "
);

/// The characters that a caller's terminal has.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Repertoire {
    /// All of CP437, as it is or converted by the line.
    Cp437,
    /// US-ASCII.
    Ascii,
    /// ISO-8859-1.
    Latin1,
}

/// The character set of this name.
pub fn charset(name: &[u8]) -> Option<Charset> {
    if same(name, text!("CP437")) || same(name, text!("IBM437")) {
        Some(Charset::Cp437)
    } else {
        (same(name, text!("UTF-8")) || same(name, text!("UTF8"))).then_some(Charset::Utf8)
    }
}

impl Repertoire {
    /// What to send for a byte of CP437's upper half.
    #[inline(never)]
    pub fn outgoing(self, byte: u8) -> u8 {
        match (self, to_unicode(byte)) {
            (Self::Cp437, _) => byte,
            // Byte FFh would begin a telnet command.
            (Self::Latin1, point @ 0xA0..0xFF) => point as u8,
            _ => NEAREST_ASCII.get(usize::from(byte & 0x7F)).unwrap_or(b'?'),
        }
    }

    /// A typed byte in CP437, unless that lacks its character.
    pub fn incoming(self, byte: u8) -> Option<u8> {
        if self == Self::Latin1 { from_unicode(byte.into()) } else { Some(byte) }
    }
}
