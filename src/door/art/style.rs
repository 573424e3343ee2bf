//! The colours that a file asks for, and the nearest that every caller's terminal has.

use crate::door::pen::{BLINK, BRIGHT, PLAIN, swap_red_and_blue};
use crate::sys;

/// The bits of a colour without its brightness.
const HUE: u8 = 0x07;
const BROWN: u8 = 6;

/// Red, green and blue, each up to 255.
type Rgb = [u8; 3];

/// What the `m` sequences so far add up to. Colours are numbered as in the PC's attribute byte.
#[derive(Clone, Copy)]
pub struct Style {
    ink: u8,
    /// There is no bright paper, so this is only a hue.
    paper: u8,
    bold: bool,
    blinking: bool,
    reversed: bool,
    concealed: bool,
}

impl Style {
    /// The style that draws with the attribute `pen`.
    pub fn of(pen: u8) -> Self {
        Self {
            ink: pen & HUE,
            paper: pen >> 4 & HUE,
            bold: pen & BRIGHT != 0,
            blinking: pen & BLINK != 0,
            reversed: false,
            concealed: false,
        }
    }

    /// The attribute to draw with. In `ice` colours blinking means bright paper, for which plain paper has to do.
    #[inline(never)]
    pub fn pen(&self, ice: bool) -> u8 {
        sys::hot();
        let paper = if self.reversed { self.ink & HUE } else { self.paper };
        let ink = if self.reversed { self.paper } else { self.ink };
        let bright = if self.bold { BRIGHT } else { 0 };
        let blink = if self.blinking && !ice { BLINK } else { 0 };
        blink | paper << 4 | if self.concealed { paper } else { ink | bright }
    }

    /// Obeys the numbers of one sequence.
    #[inline(always)]
    pub fn change(&mut self, mut numbers: &[u16]) {
        sys::hot();
        while let Some(&code) = numbers.split_off_first() {
            match narrow(code) {
                0 => *self = Self::of(PLAIN),
                1 => self.bold = true,
                2 | 22 => self.bold = false,
                5 | 6 => self.blinking = true,
                25 => self.blinking = false,
                7 => self.reversed = true,
                27 => self.reversed = false,
                8 => self.concealed = true,
                28 => self.concealed = false,
                code @ 30..=37 => self.ink = swap_red_and_blue(code - 30),
                38 => self.ink = extended_colour(&mut numbers).unwrap_or(self.ink),
                39 => self.ink = PLAIN,
                code @ 40..=47 => self.paper = swap_red_and_blue(code - 40),
                48 => self.paper = extended_colour(&mut numbers).unwrap_or(self.paper) & HUE,
                49 => self.paper = 0,
                code @ 90..=97 => self.ink = BRIGHT | swap_red_and_blue(code - 90),
                code @ 100..=107 => self.paper = swap_red_and_blue(code - 100),
                _ => {}
            }
        }
    }
}

#[inline(always)]
fn narrow(number: u16) -> u8 {
    number.min(u8::MAX.into()) as u8
}

/// Takes the numbers after a 38 or 48: a 5 and one of xterm's 256 colours, or a 2 and red, green and blue.
fn extended_colour(numbers: &mut &[u16]) -> Option<u8> {
    match *core::mem::take(numbers) {
        [5, index, ref rest @ ..] => {
            *numbers = rest;
            Some(indexed_colour(narrow(index)))
        }
        [2, red, green, blue, ref rest @ ..] => {
            *numbers = rest;
            Some(nearest([narrow(red), narrow(green), narrow(blue)]))
        }
        _ => None,
    }
}

/// xterm has our 16 colours, then a cube of six levels a side, then 24 greys.
fn indexed_colour(index: u8) -> u8 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    match index {
        0..16 => swap_red_and_blue(index),
        16..232 => {
            let place = index - 16;
            nearest([level(place / 36), level(place / 6 % 6), level(place % 6)])
        }
        _ => nearest([8 + 10 * (index - 232); 3]),
    }
}

/// Which of a VGA's 16 colours is the least far from `wanted`.
fn nearest(wanted: Rgb) -> u8 {
    let mut best = 0;
    let mut least = u32::MAX;
    for colour in 0..16 {
        let mut distance = 0;
        for (ours, theirs) in vga(colour).iter().zip(&wanted) {
            let gap = u32::from(ours.abs_diff(*theirs));
            distance += gap * gap;
        }
        if distance < least {
            least = distance;
            best = colour;
        }
    }
    best
}

/// The red, green and blue of one of a VGA's 16 colours.
fn vga(colour: u8) -> Rgb {
    let level = |bit: u8| (colour >> bit & 1) * 170 + (colour >> 3) * 85;
    [level(2), if colour == BROWN { 85 } else { level(1) }, level(0)]
}
