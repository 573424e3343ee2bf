//! The terminal as the local screen, for the programs that have no caller.

use super::keyboard::{ESC, first_key};
use super::os::{self, Stream, StreamKind, show};
use super::std::io::ErrorKind;
use super::std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use super::std::{format, time::Duration, vec::Vec};
use super::text::{self, Codec};
use crate::sys::Keystroke;

type Cells = [u16; 80];

const STATUS_ROW: u8 = 24;
/// The page's last row.
const LAST_ROW: u8 = 23;
/// How long ESC waits to see whether it begins a sequence.
const ESCAPE_WAIT: Duration = Duration::from_millis(100);
/// The errorlevel of a lost carrier.
const HUNG_UP: u8 = 1;
const CTRL_C: u8 = 3;

/// Whether the terminal is on its second screen, with wrapping off.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal its own screen back, if a `Console` took it.
pub fn release() {
    if TAKEN.swap(false, Relaxed) {
        show(b"\x1b[0m\x1b[?7h\x1b[?1049l");
    }
}

/// The local screen and its keyboard.
pub struct Console {
    stream: Stream,
    codec: Codec,
    typed: Vec<u8>,
    /// The page's last row and the status line, which share a row if the terminal has only 24.
    shared: Option<[Cells; 2]>,
}

impl Console {
    /// Takes the terminal, if there is one of 80 by 24 or more.
    pub fn open() -> Option<Self> {
        let stream = Stream::stdio();
        let (columns, rows) = stream.size().unwrap_or((80, 24));
        if stream.kind() != StreamKind::Terminal || columns < 80 || rows < 24 {
            return None;
        }
        super::take_over();
        stream.make_raw();
        TAKEN.store(true, Relaxed);
        show(b"\x1b[?1049h\x1b[?7l\x1b[2J");
        let shared = (rows == 24).then_some([[b' '.into(); _]; _]);
        let codec = Codec::new(stream.fixed_charset().unwrap_or_else(text::locale));
        Some(Self { stream, codec, typed: Vec::new(), shared })
    }

    /// Whether the screen has no colours.
    pub fn is_mono(&self) -> bool {
        false
    }

    /// Paints a row. A cell is an attribute over a character, which must not be a control character.
    pub fn paint(&mut self, row: u8, cells: &Cells) {
        let (row, cells) = match &mut self.shared {
            Some(rows) if row >= LAST_ROW => {
                rows[usize::from(row == STATUS_ROW)] = *cells;
                // The status line shows only while the page's last row is empty.
                let [page_row, status] = *rows;
                let is_empty = page_row.iter().all(|&cell| cell as u8 == b' ');
                (LAST_ROW, if is_empty { status } else { page_row })
            }
            _ => (row, *cells),
        };
        // The PC has blue and red the other way round.
        let colour = |bits: u16| [0, 4, 2, 6, 1, 5, 3, 7][usize::from(bits & 7)];
        let mut out = format!("\x1b[{}H", row + 1).into_bytes();
        for run in cells.chunk_by(|a, b| a >> 8 == b >> 8) {
            let pen = run[0] >> 8;
            let bright = if pen & 0x08 != 0 { "1;" } else { "" };
            let blink = if pen & 0x80 != 0 { "5;" } else { "" };
            out.extend(format!("\x1b[0;{bright}{blink}3{};4{}m", colour(pen), colour(pen >> 4)).bytes());
            self.codec.write(&Vec::from_iter(run.iter().map(|&cell| cell as u8)), &mut out);
        }
        show(&out);
    }

    /// Moves the cursor.
    pub fn cursor(&mut self, column: u8, row: u8) {
        show(format!("\x1b[{};{}H", row + 1, column + 1).as_bytes());
    }

    /// No key ever waits beside a caller's, since a call has no local screen.
    pub fn peek() -> Option<Keystroke> {
        None
    }

    /// Takes in what is typed within `timeout`, and says whether anything was. With the sysop gone there is nobody
    /// to ask about changes, so that ends the program, and so does Ctrl-C. No lock is held while a key is waited for.
    fn listen(&mut self, timeout: Duration) -> bool {
        let mut bytes = [0; 64];
        self.stream.wait(true, false, timeout);
        match self.stream.read(&mut bytes) {
            Ok(count @ 1..) if !bytes[..count].contains(&CTRL_C) => {
                self.typed.extend(bytes[..count].iter().filter_map(|&byte| self.codec.read(byte)));
                true
            }
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) && !os::hung_up() => {
                false
            }
            _ => super::exit(HUNG_UP),
        }
    }

    /// The next key, if one has been pressed.
    pub fn key(&mut self) -> Option<Keystroke> {
        if self.typed.is_empty() {
            self.listen(Duration::ZERO);
        }
        while !self.typed.is_empty() {
            if let Some((key, length)) = first_key(&self.typed) {
                self.typed.drain(..length);
                return Some(key);
            }
            if !self.listen(ESCAPE_WAIT) {
                return (core::mem::take(&mut self.typed) == [ESC]).then_some(Keystroke { byte: ESC, scan: 1 });
            }
        }
        None
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        super::give_back();
    }
}
