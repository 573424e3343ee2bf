//! Carries out, on a console, those ANSI sequences that the kit sends. Its window is the terminal's screen.

use super::std::os::windows::io::AsRawHandle;
use super::std::{format, io, vec::Vec};
use super::terminal::{mode, set_mode};
use anstyle_parse::{Params, Perform};
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, CONSOLE_SCREEN_BUFFER_INFO, COORD, ENABLE_PROCESSED_OUTPUT, ENABLE_WRAP_AT_EOL_OUTPUT,
    FOREGROUND_INTENSITY, FillConsoleOutputAttribute, FillConsoleOutputCharacterW, GetConsoleScreenBufferInfo,
    SetConsoleCursorPosition, SetConsoleTextAttribute, WriteConsoleW,
};

const GREY_ON_BLACK: u16 = 0x07;
/// The PC has blue and red the other way round.
const COLOURS: [u16; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
/// The private modes for wrapping, and for the second screen of a full-screen program.
const WRAPPING: u16 = 7;
const SECOND_SCREEN: u16 = 1049;
const WHERE_IS_THE_CURSOR: u16 = 6;

fn output() -> HANDLE {
    io::stdout().as_raw_handle()
}

fn state() -> Option<CONSOLE_SCREEN_BUFFER_INFO> {
    let mut state = CONSOLE_SCREEN_BUFFER_INFO::default();
    // SAFETY: the call takes any handle, and writes only the structure.
    let succeeded = unsafe { GetConsoleScreenBufferInfo(output(), &raw mut state) };
    (succeeded != 0).then_some(state)
}

/// The window's columns and rows, if standard output is a console.
pub fn size() -> Option<(u16, u16)> {
    let window = state()?.srWindow;
    Some((window.Right.abs_diff(window.Left) + 1, window.Bottom.abs_diff(window.Top) + 1))
}

fn set_pen(pen: u16) {
    // SAFETY: the call takes no pointer.
    unsafe { SetConsoleTextAttribute(output(), pen) };
}

/// Moves the cursor as near to a place in the buffer as the window allows.
fn move_to(state: &CONSOLE_SCREEN_BUFFER_INFO, column: i32, row: i32) {
    let window = state.srWindow;
    let place = COORD {
        X: column.min(i32::from(state.dwSize.X) - 1).max(0) as i16,
        Y: row.min(window.Bottom.into()).max(window.Top.into()) as i16,
    };
    // SAFETY: the call takes no pointer.
    unsafe { SetConsoleCursorPosition(output(), place) };
}

pub struct Screen {
    /// What has come since the last sequence, in UTF-16.
    text: Vec<u16>,
    pen: u16,
    /// The column and the row of the window that the cursor was saved at.
    saved: (i32, i32),
    /// What a terminal would send back.
    pub answers: Vec<u8>,
    pen_found: u16,
    mode_found: CONSOLE_MODE,
}

impl Screen {
    pub fn take() -> Self {
        let pen = state().map_or(GREY_ON_BLACK, |state| state.wAttributes);
        let mode_found = mode(output()).unwrap_or_default();
        set_mode(output(), ENABLE_PROCESSED_OUTPUT | ENABLE_WRAP_AT_EOL_OUTPUT);
        Self { text: Vec::new(), pen, saved: (0, 0), answers: Vec::new(), pen_found: pen, mode_found }
    }

    pub fn give_back(self) {
        set_pen(self.pen_found);
        set_mode(output(), self.mode_found);
    }

    /// Writes the text that has come.
    pub fn flush(&mut self) {
        if !self.text.is_empty() {
            let mut written = 0;
            // SAFETY: the call reads as many units as there are, and writes only the count.
            unsafe {
                WriteConsoleW(output(), self.text.as_ptr(), self.text.len() as u32, &raw mut written, core::ptr::null())
            };
            self.text.clear();
        }
    }

    fn erase(&self, from: COORD, cells: u32) {
        let mut written = 0;
        // SAFETY: each call writes only the count.
        unsafe {
            FillConsoleOutputCharacterW(output(), b' '.into(), cells, from, &raw mut written);
            FillConsoleOutputAttribute(output(), self.pen, cells, from, &raw mut written);
        }
    }

    fn clear(&self, state: &CONSOLE_SCREEN_BUFFER_INFO) {
        let top = state.srWindow.Top;
        let rows = state.srWindow.Bottom.abs_diff(top) + 1;
        self.erase(COORD { X: 0, Y: top }, u32::from(rows) * u32::from(state.dwSize.X.unsigned_abs()));
        move_to(state, 0, top.into());
    }

    /// A console cannot blink, so that is left out.
    fn change_pen(&mut self, codes: &[u16]) {
        for &code in codes {
            self.pen = match code {
                0 => GREY_ON_BLACK,
                1 => self.pen | FOREGROUND_INTENSITY,
                30..=37 => self.pen & !0x07 | COLOURS[usize::from(code - 30)],
                40..=47 => self.pen & !0xF0 | COLOURS[usize::from(code - 40)] << 4,
                _ => self.pen,
            };
        }
        set_pen(self.pen);
    }

    fn obey(&mut self, action: u8, numbers: &[u16], state: &CONSOLE_SCREEN_BUFFER_INFO) {
        let count = |index: usize| i32::from(numbers.get(index).map_or(1, |&number| number.max(1)));
        let cursor = state.dwCursorPosition;
        let column = i32::from(cursor.X);
        let row = i32::from(cursor.Y);
        let top = i32::from(state.srWindow.Top);
        match (action, numbers) {
            (b'A', _) => move_to(state, column, row - count(0)),
            (b'B', _) => move_to(state, column, row + count(0)),
            (b'C', _) => move_to(state, column + count(0), row),
            (b'D', _) => move_to(state, column - count(0), row),
            (b'H', _) => move_to(state, count(1) - 1, top + count(0) - 1),
            (b's', _) => self.saved = (column, row - top),
            (b'u', _) => move_to(state, self.saved.0, top + self.saved.1),
            (b'J', [2]) => self.clear(state),
            (b'K', [] | [0]) => self.erase(cursor, state.dwSize.X.abs_diff(cursor.X).into()),
            (b'n', [WHERE_IS_THE_CURSOR]) => {
                self.answers.extend(format!("\x1b[{};{}R", row - top + 1, column + 1).bytes());
            }
            (b'h', [WRAPPING]) => set_mode(output(), ENABLE_PROCESSED_OUTPUT | ENABLE_WRAP_AT_EOL_OUTPUT),
            (b'l', [WRAPPING]) => set_mode(output(), ENABLE_PROCESSED_OUTPUT),
            (b'l', [SECOND_SCREEN]) => {
                self.pen = self.pen_found;
                set_pen(self.pen);
                self.clear(state);
            }
            _ => {}
        }
    }
}

impl Perform for Screen {
    fn print(&mut self, character: char) {
        self.text.extend(&*character.encode_utf16(&mut [0; 2]));
    }

    fn execute(&mut self, control: u8) {
        self.text.push(control.into());
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        self.flush();
        let numbers = Vec::from_iter(parameters.iter().flatten().copied());
        if action == b'm' {
            self.change_pen(&numbers);
        } else if let Some(state) = state() {
            self.obey(action, &numbers, &state);
        }
    }
}
