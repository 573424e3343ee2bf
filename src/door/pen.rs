//! Colours. A pen is the PC's attribute byte: blink, three bits of paper (the background), bright, and three bits of
//! ink (the foreground).

/// The bits of the ink.
pub const INK: u8 = 0x07;
/// The bit that makes the ink bright.
pub const BRIGHT: u8 = 0x08;
/// The bits of the paper.
pub const PAPER: u8 = 0x70;
/// The bit that makes the ink blink.
pub const BLINK: u8 = 0x80;

/// Grey on black, as the PC's attribute byte: blink, three bits of paper, bright, three bits of ink.
pub const PLAIN: u8 = 0x07;
/// Black on grey.
pub const REVERSED: u8 = 0x70;

/// Turns an ANSI colour number into the PC's, or back: red and blue change places.
pub fn swap_red_and_blue(colour: u8) -> u8 {
    colour & 0b1010 | (colour & 1) << 2 | colour >> 2 & 1
}
