//! From the bytes that terminals send to keys.

use crate::sys::Keystroke;
use crate::text;
use heapless::Deque;

const BACKSPACE: u8 = 0x08;
const CTRL_L: u8 = 0x0C;
const CTRL_R: u8 = 0x12;
const ESC: u8 = 0x1B;
const DEL: u8 = 0x7F;
/// How soon after a CR a NUL is part of Enter, in milliseconds. Later it begins a doorway code.
const ENTER_NUL_WAIT: u32 = 110;
/// How long ESC waits to see whether it begins a sequence.
const ESCAPE_WAIT: u32 = 300;
/// How long the rest of a sequence may take. After that, line noise cannot swallow a real key.
const SEQUENCE_WAIT: u32 = 1500;

/// The PC keyboard's scan codes. Doorway mode sends them too, each after a NUL.
mod scan {
    /// The first and the last of the three rows of letters.
    pub const Q: u8 = 0x10;
    pub const M: u8 = 0x32;
    pub const F1: u8 = 0x3B;
    pub const F10: u8 = 0x44;
    pub const HOME: u8 = 0x47;
    pub const UP: u8 = 0x48;
    pub const PAGE_UP: u8 = 0x49;
    pub const LEFT: u8 = 0x4B;
    pub const RIGHT: u8 = 0x4D;
    pub const END: u8 = 0x4F;
    pub const DOWN: u8 = 0x50;
    pub const PAGE_DOWN: u8 = 0x51;
    pub const INSERT: u8 = 0x52;
    pub const DELETE: u8 = 0x53;
}

/// A key, from either keyboard.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Key {
    /// A CP437 character, or a control character that has no name below.
    Char(u8),
    /// Enter.
    Enter,
    /// Backspace or Delete.
    Backspace,
    /// Esc.
    Escape,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The caller has turned speech on or off, so the screen is best given again in the new view.
    ViewChanged,
    /// F1 to F10. This key and those below reach only a screen that is the sysop's own.
    Function(u8),
    /// Alt and a letter, as a capital.
    Alt(u8),
    /// Ins.
    Insert,
    /// Del.
    Delete,
    /// Home.
    Home,
    /// End.
    End,
    /// PgUp.
    PageUp,
    /// PgDn.
    PageDown,
}

impl Key {
    /// Whether it asks for the screen again. The kit obeys it, and the game never gets it.
    pub(crate) fn is_redraw(self) -> bool {
        matches!(self, Self::Char(CTRL_L | CTRL_R))
    }

    /// Like [`of`](Self::of), but it also knows the keys that only the local keyboard has.
    pub(crate) fn local(stroke: Keystroke) -> Option<Self> {
        Some(match (stroke.byte, stroke.scan) {
            (0, scan @ scan::Q..=scan::M) => {
                let mut letters = text!("QWERTYUIOP    ASDFGHJKL     ZXCVBNM");
                Self::Alt(letters.nth((scan - scan::Q).into()).filter(|&letter| letter != b' ')?)
            }
            (0, scan @ scan::F1..=scan::F10) => Self::Function(scan - scan::F1 + 1),
            (0, scan::HOME) => Self::Home,
            (0, scan::PAGE_UP) => Self::PageUp,
            (0, scan::END) => Self::End,
            (0, scan::PAGE_DOWN) => Self::PageDown,
            (0, scan::INSERT) => Self::Insert,
            (0, scan::DELETE) => Self::Delete,
            _ => return Self::of(stroke),
        })
    }

    /// The key of a character, or of a scan code if the character is NUL.
    #[inline(never)]
    pub(crate) fn of(Keystroke { byte, scan }: Keystroke) -> Option<Self> {
        Some(match (byte, scan) {
            (0, scan::UP) => Self::Up,
            (0, scan::DOWN) => Self::Down,
            (0, scan::LEFT) => Self::Left,
            (0, scan::RIGHT) => Self::Right,
            (0, scan::DELETE) | (BACKSPACE | DEL, _) => Self::Backspace,
            (0, _) => return None,
            (b'\r' | b'\n', _) => Self::Enter,
            (ESC, _) => Self::Escape,
            _ => Self::Char(byte),
        })
    }
}

/// How far the decoder is into a key of several bytes.
#[derive(Clone, Copy, PartialEq, Default)]
enum DecoderState {
    #[default]
    Ground,
    AfterCr,
    /// After a NUL: a scan code follows.
    Doorway,
    /// After a NUL that may only be the late end of an Enter.
    MaybeDoorway,
    Escape,
    /// After an ESC that has been given out as a key, in case the network only held up the rest.
    LateEscape,
    /// After `ESC [` or `ESC O`.
    Sequence,
}

/// Keys that have been pressed and not yet read.
#[derive(Default)]
pub struct Keys {
    queue: Deque<Key, 32>,
    state: DecoderState,
    /// When the last byte came.
    last_byte_at: u32,
    /// A cursor report has come.
    pub reported: bool,
}

impl Keys {
    /// How many more bytes can be fed for certain. One byte may end an ESC and be a key as well.
    pub fn room(&self) -> usize {
        (self.queue.capacity() - 1).saturating_sub(self.queue.len())
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether there is one that the game would get.
    pub fn has_any_for_game(&self) -> bool {
        self.queue.iter().any(|key| !key.is_redraw())
    }

    pub fn pop(&mut self) -> Option<Key> {
        self.queue.pop_front()
    }

    #[inline(never)]
    fn push(&mut self, byte: u8, scan: u8) {
        if let Some(key) = Key::of(Keystroke { byte, scan }) {
            let _ = self.queue.push_back(key);
        }
    }

    /// Tells the decoder that nothing has come up to the time `now`.
    pub fn silence(&mut self, now: u32) {
        let quiet = now - self.last_byte_at;
        self.state = match self.state {
            DecoderState::Escape if quiet > ESCAPE_WAIT => {
                self.push(ESC, 0);
                DecoderState::LateEscape
            }
            DecoderState::MaybeDoorway if quiet > ESCAPE_WAIT => DecoderState::Ground,
            DecoderState::Doorway | DecoderState::LateEscape | DecoderState::Sequence if quiet > SEQUENCE_WAIT => {
                DecoderState::Ground
            }
            state => state,
        };
    }

    /// Takes a byte that came at the time `now`.
    pub fn feed(&mut self, byte: u8, now: u32) {
        let together = now - self.last_byte_at <= ENTER_NUL_WAIT;
        self.last_byte_at = now;
        self.state = match (self.state, byte) {
            (DecoderState::AfterCr, b'\n') => DecoderState::Ground,
            (DecoderState::AfterCr, 0) => {
                if together {
                    DecoderState::Ground
                } else {
                    DecoderState::MaybeDoorway
                }
            }
            (DecoderState::Doorway, scan) | (DecoderState::MaybeDoorway, scan @ scan::F1..=scan::DELETE) => {
                self.push(0, scan);
                DecoderState::Ground
            }
            (DecoderState::Escape | DecoderState::LateEscape, b'[') | (DecoderState::Escape, b'O') => {
                DecoderState::Sequence
            }
            (DecoderState::Sequence, b' '..=b'?' | b'[') => DecoderState::Sequence,
            // The endings A to D are the arrows. Any other, such as a cursor report's R, is no key.
            (DecoderState::Sequence, b'@'..=b'~') => {
                self.reported |= byte == b'R';
                let arrows = [scan::UP, scan::DOWN, scan::RIGHT, scan::LEFT];
                let arrow = arrows.get(usize::from(byte.wrapping_sub(b'A')));
                self.push(0, arrow.copied().unwrap_or(0));
                DecoderState::Ground
            }
            (state, _) => {
                if state == DecoderState::Escape {
                    self.push(ESC, 0);
                }
                if byte != ESC {
                    self.push(byte, 0);
                }
                match byte {
                    0 => DecoderState::Doorway,
                    b'\r' => DecoderState::AfterCr,
                    ESC => DecoderState::Escape,
                    _ => DecoderState::Ground,
                }
            }
        };
    }
}
