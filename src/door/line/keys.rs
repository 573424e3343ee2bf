//! From the bytes that terminals send to keys.

use crate::sys::Keystroke;
use crate::text;
use heapless::Deque;

const ESC: u8 = 0x1B;
/// How soon after a CR a NUL is part of Enter, in milliseconds. Later it begins a doorway code.
const TOGETHER: u32 = 110;
/// How long ESC waits to see whether it begins a sequence.
const ESCAPE_WAIT: u32 = 300;
/// How long the rest of a sequence may take. After that, line noise cannot swallow a real key.
const SEQUENCE_WAIT: u32 = 1500;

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
    /// The key, of all that the local keyboard has.
    #[inline(never)]
    pub(crate) fn local(stroke: Keystroke) -> Option<Self> {
        Some(match (stroke.byte, stroke.scan) {
            (0, scan @ 0x10..=0x32) => {
                let mut letters = text!("QWERTYUIOP    ASDFGHJKL     ZXCVBNM");
                Self::Alt(letters.nth((scan - 0x10).into()).filter(|&letter| letter != b' ')?)
            }
            (0, scan @ 0x3B..=0x44) => Self::Function(scan - 0x3A),
            (0, 0x47) => Self::Home,
            (0, 0x49) => Self::PageUp,
            (0, 0x4F) => Self::End,
            (0, 0x51) => Self::PageDown,
            (0, 0x52) => Self::Insert,
            (0, 0x53) => Self::Delete,
            _ => return Self::of(stroke),
        })
    }

    /// The key of a character, or of a scan code if the character is NUL.
    #[inline(never)]
    pub(crate) fn of(Keystroke { byte, scan }: Keystroke) -> Option<Self> {
        Some(match (byte, scan) {
            (0, 0x48) => Self::Up,
            (0, 0x50) => Self::Down,
            (0, 0x4B) => Self::Left,
            (0, 0x4D) => Self::Right,
            (0, 0x53) | (8 | 127, _) => Self::Backspace,
            (0, _) => return None,
            (b'\r' | b'\n', _) => Self::Enter,
            (ESC, _) => Self::Escape,
            _ => Self::Char(byte),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Default)]
enum State {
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
    state: State,
    /// When the last byte came.
    last: u32,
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
        let quiet = now - self.last;
        self.state = match self.state {
            State::Escape if quiet > ESCAPE_WAIT => {
                self.push(ESC, 0);
                State::LateEscape
            }
            State::MaybeDoorway if quiet > ESCAPE_WAIT => State::Ground,
            State::Doorway | State::LateEscape | State::Sequence if quiet > SEQUENCE_WAIT => State::Ground,
            state => state,
        };
    }

    /// Takes a byte that came at the time `now`.
    pub fn feed(&mut self, byte: u8, now: u32) {
        let together = now - core::mem::replace(&mut self.last, now) <= TOGETHER;
        self.state = match (self.state, byte) {
            (State::AfterCr, b'\n') => State::Ground,
            (State::AfterCr, 0) => {
                if together {
                    State::Ground
                } else {
                    State::MaybeDoorway
                }
            }
            (State::Doorway, scan) | (State::MaybeDoorway, scan @ 0x3B..=0x53) => {
                self.push(0, scan);
                State::Ground
            }
            (State::Escape | State::LateEscape, b'[') | (State::Escape, b'O') => State::Sequence,
            (State::Sequence, b' '..=b'?' | b'[') => State::Sequence,
            // Any other ending, such as a cursor report's, is no key.
            (State::Sequence, b'@'..=b'~') => {
                self.reported |= byte == b'R';
                self.push(0, [0x48, 0x50, 0x4D, 0x4B].get(usize::from(byte.wrapping_sub(b'A'))).copied().unwrap_or(0));
                State::Ground
            }
            (state, _) => {
                if state == State::Escape {
                    self.push(ESC, 0);
                }
                if byte != ESC {
                    self.push(byte, 0);
                }
                match byte {
                    0 => State::Doorway,
                    b'\r' => State::AfterCr,
                    ESC => State::Escape,
                    _ => State::Ground,
                }
            }
        };
    }
}
