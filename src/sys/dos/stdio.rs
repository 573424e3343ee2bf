//! The DOS console as a line, for a board that redirects it.

use super::file::File;
use super::function::{CONSOLE_IO, GET_DEVICE_INFO};
use super::interrupt::ask_dos;
use crate::sys::{Line, LineError, moved};
use embedded_io::Read;

const IS_DEVICE: u16 = 0x80;
const IS_NUL: u16 = 0x04;
/// In place of a character to write, this asks function 6 for input.
const ASK_FOR_INPUT: u8 = 0xFF;

/// Standard input and output. Function 6 is the one that neither echoes, nor waits, nor acts on Ctrl-C and Ctrl-S.
pub struct Stdio {
    /// Input has an end: it is a file, a pipe or NUL.
    finite: bool,
}

impl Stdio {
    pub fn open() -> Self {
        // SAFETY: the function takes no pointer. BX is 0, which is the handle of standard input.
        let device = unsafe { ask_dos(GET_DEVICE_INFO, 0) }.dx;
        Self { finite: device & (IS_DEVICE | IS_NUL) != IS_DEVICE }
    }
}

impl embedded_io::ErrorType for Stdio {
    type Error = LineError;
}

impl Line for Stdio {
    fn receive(&mut self, bytes: &mut [u8]) -> nb::Result<usize, LineError> {
        let Some(first) = bytes.first_mut() else { return moved(0) };
        if self.finite {
            return File::stdin().read(bytes).ok().filter(|&count| count != 0).ok_or(LineError::EndOfInput.into());
        }
        // SAFETY: the function takes no pointer.
        let answer = unsafe { ask_dos(CONSOLE_IO, ASK_FOR_INPUT.into()) };
        *first = answer.ax as u8;
        moved(usize::from(!answer.zero()))
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        for &byte in bytes {
            // In CP437 that byte looks like a blank.
            let byte = if byte == ASK_FOR_INPUT { b' ' } else { byte };
            // SAFETY: the function takes no pointer.
            unsafe { ask_dos(CONSOLE_IO, byte.into()) };
        }
        moved(bytes.len())
    }
}
