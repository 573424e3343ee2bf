//! The DOS console as a line, for a board that redirects it.

use super::file::File;
use super::interrupt::ask_dos;
use crate::sys::{Line, LineError, moved};
use embedded_io::Read;

const IS_DEVICE: u16 = 0x80;
const IS_NUL: u16 = 0x04;

/// Standard input and output. Function 6 is the one that neither echoes, nor waits, nor acts on Ctrl-C and Ctrl-S.
pub struct Stdio {
    /// Input has an end: it is a file, a pipe or NUL.
    finite: bool,
}

impl Stdio {
    pub fn open() -> Self {
        let device = ask_dos(0x4400, 0).dx;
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
        let answer = ask_dos(0x0600, 0xFF);
        *first = answer.ax as u8;
        moved(usize::from(!answer.zero()))
    }

    fn send(&mut self, bytes: &[u8]) -> nb::Result<usize, LineError> {
        // FFh would ask for input.
        bytes.iter().for_each(|&byte| _ = ask_dos(0x0600, u16::from(if byte == 0xFF { b' ' } else { byte })));
        moved(bytes.len())
    }
}
