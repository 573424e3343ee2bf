//! This terminal as the caller.

use super::Caller;
use doorjamb_dosbox::{Terminal, cp437};
use rustix::termios::{self, OptionalActions, Termios};
use std::io::{self, IsTerminal, Write};

/// Ctrl-], as in telnet.
const HANG_UP: u8 = 0x1D;

/// Keeps a terminal in raw mode until it is dropped.
pub struct Console {
    cooked: Option<Termios>,
    model: Terminal,
    /// The start of a UTF-8 character whose end has not come yet.
    unfinished: Vec<u8>,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        let cooked = io::stdin().is_terminal().then(|| termios::tcgetattr(io::stdin())).transpose()?;
        if let Some(mut raw) = cooked.clone() {
            eprintln!("Connected. Ctrl-] hangs up.");
            raw.make_raw();
            termios::tcsetattr(io::stdin(), OptionalActions::Drain, &raw)?;
        }
        Ok(Self { cooked, model: Terminal::new(), unfinished: Vec::new() })
    }
}

impl Caller for Console {
    fn keys(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        if input.contains(&HANG_UP) {
            return None;
        }
        self.unfinished.extend(input);
        let whole = match str::from_utf8(&self.unfinished) {
            Err(error) if error.error_len().is_none() => error.valid_up_to(),
            _ => self.unfinished.len(),
        };
        Some(cp437::encode(&String::from_utf8_lossy(self.unfinished.drain(..whole).as_slice())))
    }

    fn show(&mut self, output: &[u8]) -> io::Result<()> {
        io::stdout().write_all(self.model.relay(output).as_bytes())?;
        io::stdout().flush()
    }

    fn is_script(&self) -> bool {
        self.cooked.is_none()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // Plain colours, and a clean line below whatever the door drew.
        let screen = self.model.screen();
        let below = screen.to_string().lines().count().saturating_sub(screen.cursor.0);
        let _ = self.show(format!("\x1b[0m\r{}", "\n".repeat(below)).as_bytes());
        if let Some(cooked) = &self.cooked {
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Flush, cooked);
        }
    }
}
