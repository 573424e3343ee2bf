//! A terminal's keys as a PC's.

use crate::sys::Keystroke;

pub const ESC: u8 = 0x1B;

/// What follows ESC on xterm, the Linux console, rxvt and screen, for each scan code.
const SEQUENCES: [(u8, &[&[u8]]); 20] = [
    (0x48, &[b"[A", b"OA"]),
    (0x50, &[b"[B", b"OB"]),
    (0x4D, &[b"[C", b"OC"]),
    (0x4B, &[b"[D", b"OD"]),
    (0x47, &[b"[H", b"OH", b"[1~", b"[7~"]),
    (0x4F, &[b"[F", b"OF", b"[4~", b"[8~"]),
    (0x52, &[b"[2~"]),
    (0x53, &[b"[3~"]),
    (0x49, &[b"[5~"]),
    (0x51, &[b"[6~"]),
    (0x3B, &[b"OP", b"[11~", b"[[A"]),
    (0x3C, &[b"OQ", b"[12~", b"[[B"]),
    (0x3D, &[b"OR", b"[13~", b"[[C"]),
    (0x3E, &[b"OS", b"[14~", b"[[D"]),
    (0x3F, &[b"[15~", b"[[E"]),
    (0x40, &[b"[17~"]),
    (0x41, &[b"[18~"]),
    (0x42, &[b"[19~"]),
    (0x43, &[b"[20~"]),
    (0x44, &[b"[21~"]),
];

/// The letters, from scan code 10h on.
const LETTERS: &[u8] = b"qwertyuiop\0\0\0\0asdfghjkl\0\0\0\0\0zxcvbnm";

/// The first key of `typed` and its length, or `None` if more of it may follow. One that a PC lacks is all zeros.
pub fn first_key(typed: &[u8]) -> Option<(Keystroke, usize)> {
    let scanned = |scan: Option<u8>, length| Some((Keystroke { byte: 0, scan: scan.unwrap_or(0) }, length));
    match *typed {
        [] | [ESC] => None,
        [ESC, b'[' | b'O', ref rest @ ..] => {
            let length = 3 + rest.iter().position(|byte| !matches!(byte, b' '..=b'?' | b'['))?;
            let known = SEQUENCES.iter().find(|(_, forms)| forms.contains(&&typed[1..length]));
            scanned(known.map(|&(scan, _)| scan), length)
        }
        [ESC, letter @ b'a'..=b'z', ..] => {
            scanned((0x10..).zip(LETTERS).find(|&(_, &key)| key == letter).map(|(scan, _)| scan), 2)
        }
        [byte, ..] => Some((Keystroke { byte, scan: 0 }, 1)),
    }
}
