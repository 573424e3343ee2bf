//! Code page 437, the PC's character set.

use oem_cp::code_table::{DECODING_TABLE_CP437, ENCODING_TABLE_CP437};

/// What video memory shows for the bytes below 20h.
const PICTURES: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

/// Decodes a stream, in which control bytes stay control characters.
pub fn decode(bytes: &[u8]) -> String {
    oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437)
}

/// Encodes text, with `?` for what the code page lacks.
pub fn encode(text: &str) -> Vec<u8> {
    oem_cp::encode_string_lossy(text, &ENCODING_TABLE_CP437)
}

/// What a cell that holds `byte` looks like.
pub(crate) fn glyph(byte: u8) -> char {
    match byte {
        ..0x20 => PICTURES.chars().nth(byte.into()).expect("there is a picture for each"),
        0x7F => '⌂',
        _ => oem_cp::decode_char_complete_table(byte, &DECODING_TABLE_CP437),
    }
}

/// The inverse of [`glyph`], for bytes from 20h up.
pub(crate) fn byte(glyph: char) -> u8 {
    if glyph == '⌂' { 0x7F } else { oem_cp::encode_char_lossy(glyph, &ENCODING_TABLE_CP437) }
}
