//! The sysop's keyboard and screen.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{BIOS_DATA, Probe, Registers, word_at};
use crate::screen::COLUMNS;
use crate::{Cell, OrFail, Screen, cp437};

const ROWS: usize = 25;

/// The US keyboard's rows: the scan code of the first key, then the characters without and with Shift.
const LAYOUT: [(u8, &[u8], &[u8]); 5] = [
    (0x01, b"\x1b1234567890-=\x08\t", b"\x1b!@#$%^&*()_+"),
    (0x10, b"qwertyuiop[]\r", b"QWERTYUIOP{}\n"),
    (0x1E, b"asdfghjkl;'`", b"ASDFGHJKL:\"~"),
    (0x2B, b"\\zxcvbnm,./", b"|ZXCVBNM<>?"),
    (0x39, b" ", b" "),
];

/// A key as INT 16h returns it: the scan code in the high byte, the character in the low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u16);

#[allow(missing_docs)]
impl Key {
    pub const UP: Self = Self(0x4800);
    pub const DOWN: Self = Self(0x5000);
    pub const LEFT: Self = Self(0x4B00);
    pub const RIGHT: Self = Self(0x4D00);
    pub const HOME: Self = Self(0x4700);
    pub const END: Self = Self(0x4F00);
    pub const PAGE_UP: Self = Self(0x4900);
    pub const PAGE_DOWN: Self = Self(0x5100);
    pub const INSERT: Self = Self(0x5200);
    pub const DELETE: Self = Self(0x5300);
    pub const CTRL_C: Self = Self(0x2E03);

    /// The key that types a CP437 byte. One that has no key comes from the keypad, with scan code 0.
    pub fn byte(byte: u8) -> Self {
        let with_ctrl = || (byte < 0x20).then(|| scan_code(byte + 0x40)).flatten();
        Self(u16::from_be_bytes([scan_code(byte).or_else(with_ctrl).unwrap_or(0), byte]))
    }

    /// F1 to F10.
    #[track_caller]
    pub fn function(number: u8) -> Self {
        assert!((1..=10).contains(&number), "there is no F{number}");
        Self(u16::from(0x3A + number) << 8)
    }

    /// Alt with a letter.
    #[track_caller]
    pub fn alt(letter: char) -> Self {
        assert!(letter.is_ascii_alphabetic(), "{letter:?} is not a letter");
        Self(Self::byte(letter as u8).0 & 0xFF00)
    }
}

fn scan_code(byte: u8) -> Option<u8> {
    LAYOUT.iter().find_map(|&(first, plain, shifted)| {
        let place = |row: &[u8]| row.iter().position(|&key| key == byte);
        Some(first + place(plain).or(place(shifted))? as u8)
    })
}

impl Probe {
    /// Types text on the local keyboard; `\r` is Enter.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        for byte in cp437::encode(text) {
            self.key(Key::byte(byte));
        }
    }

    /// Puts a key in the BIOS's buffer, waiting for room.
    #[track_caller]
    pub fn key(&mut self, key: Key) {
        let began = Instant::now();
        while self.interrupt(0x16, Registers { ax: 0x0500, cx: key.0, ..Registers::default() }).ax as u8 != 0 {
            assert!(began.elapsed() < self.machine.patience, "nothing reads the local keyboard:{:?}", self.screen());
        }
    }

    /// Does what the BIOS does for Ctrl-Break: empties the buffer, sets the flag, calls INT 1Bh and stores key 0.
    #[track_caller]
    pub fn ctrl_break(&mut self) {
        self.hold();
        let tail = self.peek(BIOS_DATA, 0x1C, 2);
        self.poke(BIOS_DATA, 0x1A, &tail);
        self.poke(BIOS_DATA, 0x71, &[0x80]);
        self.interrupt(0x1B, Registers::default());
        self.key(Key(0));
        self.release();
    }

    /// The local screen, from video memory.
    #[track_caller]
    pub fn screen(&mut self) -> Screen {
        self.try_screen().or_fail()
    }

    /// The local screen for a failure's message, from a machine that may have hung.
    pub(crate) fn last_look(&mut self) -> Result<Screen> {
        let patience = std::mem::replace(&mut self.link.patience, Duration::from_secs(20));
        let screen = self.try_screen();
        self.link.patience = patience;
        screen
    }

    fn try_screen(&mut self) -> Result<Screen> {
        let bios = self.try_peek(BIOS_DATA, 0, 0x63)?;
        let mono = bios[0x49] == 7;
        let page_start = word_at(&bios, 0x4E);
        let page = usize::from(bios[0x62] & 7);
        let memory = self.try_peek(if mono { 0xB000 } else { 0xB800 }, page_start, (ROWS * COLUMNS * 2) as u16)?;
        let cells = memory.chunks(2).map(|pair| Cell { byte: pair[0], attribute: pair[1] }).collect();
        let cursor = (bios[0x51 + 2 * page].into(), bios[0x50 + 2 * page].into());
        Ok(Screen { cells, mono, cursor, cursor_visible: bios[0x61] & 0x20 == 0 && cursor.0 < ROWS })
    }
}
