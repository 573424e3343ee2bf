//! Telnet's commands, on a socket whose options the board has already settled.

use super::std::vec::Vec;

const IAC: u8 = 255;
const DONT: u8 = 254;
const DO: u8 = 253;
const WONT: u8 = 252;
const WILL: u8 = 251;
const SB: u8 = 250;
const SE: u8 = 240;

/// Binary, echo, no go-ahead, terminal type and window size. A command about these is a late answer to the board, and a
/// refusal would undo what it has set.
const BOARDS_OPTIONS: [u8; 5] = [0, 1, 3, 24, 31];
/// A subnegotiation that is longer has lost its end, and must not swallow the caller's keys.
const LONGEST_SUBNEGOTIATION: u16 = 512;

/// Where the input stands.
#[derive(Clone, Copy, Default)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    Option(u8),
    /// With its length so far.
    Subnegotiation(u16),
    SubnegotiationCommand(u16),
}

impl Telnet {
    /// Takes a byte from the socket, and gives it back if it was typed. Any answer is added to `out`.
    pub fn read(&mut self, byte: u8, out: &mut Vec<u8>) -> Option<u8> {
        let typed = matches!((*self, byte), (Self::Data, ..=DONT) | (Self::Command, IAC));
        *self = match (*self, byte) {
            (Self::Data, IAC) => Self::Command,
            (Self::Command, WILL..=DONT) => Self::Option(byte),
            (Self::Command, SB) => Self::Subnegotiation(0),
            (Self::Option(verb @ (DO | WILL)), option) if !BOARDS_OPTIONS.contains(&option) => {
                out.extend([IAC, if verb == DO { WONT } else { DONT }, option]);
                Self::Data
            }
            (Self::Data | Self::Command | Self::Option(_), _) => Self::Data,
            (Self::SubnegotiationCommand(_), SE) | (Self::Subnegotiation(LONGEST_SUBNEGOTIATION..), _) => Self::Data,
            (Self::Subnegotiation(length), IAC) => Self::SubnegotiationCommand(length),
            (Self::Subnegotiation(length) | Self::SubnegotiationCommand(length), _) => Self::Subnegotiation(length + 1),
        };
        typed.then_some(byte)
    }

    /// Keeps IAC out of text. In CP437 it is a blank, and it is not doubled because some boards pass on a socket with
    /// no telnet behind it, where that would show as two.
    pub fn write(text: &mut [u8]) {
        text.iter_mut().filter(|byte| **byte == IAC).for_each(|byte| *byte = b' ');
    }
}
