//! The sysop's screen and keyboard, through the BIOS.

use super::interrupt::{Registers, near, raise};
use super::memory::Global;
use crate::sys::Keystroke;

const STATUS_ROW: u8 = 24;
const LAST_COLUMN: u8 = 79;

// The video modes that have 80 columns of text.
const GREY_MODE: u8 = 2;
const COLOUR_MODE: u8 = 3;
const MONO_MODE: u8 = 7;
/// Some BIOSes report a mode with this bit, which says that the screen was not cleared when it was set.
const NOT_CLEARED: u16 = 0x80;

// Functions of INT 10h, as the value of AX.
const SET_MODE: u16 = 0x0000;
const SET_CURSOR: u16 = 0x0200;
const CLEAR_WINDOW: u16 = 0x0600;
const WRITE_CELL: u16 = 0x0900;
const GET_MODE: u16 = 0x0F00;
const WRITE_CELLS: u16 = 0x1303;

// Functions of INT 16h.
const READ_KEY: u16 = 0x0000;
const PEEK_KEY: u16 = 0x0100;

/// The display page, in the high byte, while a `Console` has the screen.
static PAGE: Global<Option<u16>> = Global::new(None);

/// Calls the video BIOS.
///
/// # Safety
/// The function that AX names must take no pointer.
#[inline(never)]
unsafe fn video(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    // SAFETY: by the caller's promise.
    unsafe { raise::<0x10>(ax, bx, cx, dx, 0) }
}

fn keyboard(ax: u16) -> Registers {
    // SAFETY: no function of the keyboard's touches our memory.
    unsafe { raise::<0x16>(ax, 0, 0, 0, 0) }
}

/// A position as the BIOS takes it in one register.
fn place(column: u8, row: u8) -> u16 {
    u16::from_le_bytes([column, row])
}

/// The local screen, 80 by 25, and its keyboard.
pub struct Console {
    mono: bool,
    page: u16,
}

impl Console {
    /// Takes the screen, and puts it in an 80-column text mode if it is in another.
    pub fn open() -> Option<Self> {
        // SAFETY: the function takes no pointer.
        let state = unsafe { video(GET_MODE, 0, 0, 0) };
        let [mode, columns] = (state.ax & !NOT_CLEARED).to_le_bytes();
        let mut page = state.bx & 0xFF00;
        if columns != 80 || !matches!(mode, GREY_MODE | COLOUR_MODE | MONO_MODE) {
            // SAFETY: the function takes no pointer.
            unsafe { video(SET_MODE | u16::from(COLOUR_MODE), 0, 0, 0) };
            page = 0;
        }
        PAGE.set(Some(page));
        Some(Self { mono: mode == MONO_MODE, page })
    }

    /// Whether the screen has no colours.
    pub fn is_mono(&self) -> bool {
        self.mono
    }

    /// Paints a row. A cell is an attribute over a character, which must not be a control character.
    pub fn paint(&mut self, row: u8, cells: &[u16; 80]) {
        // SAFETY: the BIOS reads 79 cells. It would scroll after the screen's last, so the 80th goes by itself.
        unsafe { raise::<0x10>(WRITE_CELLS, self.page, 79, place(0, row), near(cells)) };
        let [character, attribute] = cells[79].to_le_bytes();
        // SAFETY: the function takes no pointer.
        unsafe { video(WRITE_CELL | u16::from(character), self.page | u16::from(attribute), 1, 0) };
    }

    /// Moves the cursor.
    pub fn cursor(&mut self, column: u8, row: u8) {
        // SAFETY: the function takes no pointer.
        unsafe { video(SET_CURSOR, self.page, 0, place(column, row)) };
    }

    /// The next key, if one has been pressed.
    pub fn key(&mut self) -> Option<Keystroke> {
        Self::peek().inspect(|_| _ = keyboard(READ_KEY))
    }

    /// The key that [`key`](Self::key) would give, if a `Console` has the keyboard.
    #[inline(never)]
    pub fn peek() -> Option<Keystroke> {
        let state = PAGE.get().map(|_| keyboard(PEEK_KEY)).filter(|state| !state.zero())?;
        let [byte, scan] = state.ax.to_le_bytes();
        Some(Keystroke { byte, scan })
    }
}

/// Blanks the status line and leaves the cursor there for DOS, if a `Console` took the screen.
pub fn release() {
    const GREY_ON_BLACK: u16 = 0x07;
    if let Some(page) = PAGE.take() {
        // SAFETY: neither function takes a pointer.
        unsafe {
            video(CLEAR_WINDOW, GREY_ON_BLACK << 8, place(0, STATUS_ROW), place(LAST_COLUMN, STATUS_ROW));
            video(SET_CURSOR, page, 0, place(0, STATUS_ROW));
        }
    }
}
