//! The sysop's screen and keyboard, through the BIOS.

use super::interrupt::{Registers, near, raise};
use super::memory::Global;
use crate::sys::Keystroke;

const LAST_ROW: u8 = 24;
const MONO_MODE: u8 = 7;

/// The display page, in the high byte, while a `Console` has the screen.
static PAGE: Global<Option<u16>> = Global::new(None);

#[inline(never)]
fn video(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    // SAFETY: the callers name only functions that take no pointer.
    unsafe { raise::<0x10>(ax, bx, cx, dx, 0) }
}

fn keyboard(ax: u16) -> Registers {
    // SAFETY: no function of the keyboard's touches our memory.
    unsafe { raise::<0x16>(ax, 0, 0, 0, 0) }
}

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
        let state = video(0x0F00, 0, 0, 0);
        let [mode, columns] = (state.ax & 0xFF7F).to_le_bytes();
        let mut page = state.bx & 0xFF00;
        if columns != 80 || !matches!(mode, 2 | 3 | MONO_MODE) {
            video(3, 0, 0, 0);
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
        unsafe { raise::<0x10>(0x1303, self.page, 79, place(0, row), near(cells)) };
        video(0x0900 | cells[79] & 0xFF, self.page | cells[79] >> 8, 1, 0);
    }

    /// Moves the cursor.
    pub fn cursor(&mut self, column: u8, row: u8) {
        video(0x0200, self.page, 0, place(column, row));
    }

    /// The next key, if one has been pressed.
    pub fn key(&mut self) -> Option<Keystroke> {
        Self::peek().inspect(|_| _ = keyboard(0))
    }

    /// The key that [`key`](Self::key) would give, if a `Console` has the keyboard.
    #[inline(never)]
    pub fn peek() -> Option<Keystroke> {
        let state = PAGE.get().map(|_| keyboard(0x0100)).filter(|state| !state.zero())?;
        let [byte, scan] = state.ax.to_le_bytes();
        Some(Keystroke { byte, scan })
    }
}

/// Blanks the status line and leaves the cursor there for DOS, if a `Console` took the screen.
pub fn release() {
    if let Some(page) = PAGE.take() {
        video(0x0600, 0x0700, place(0, LAST_ROW), place(79, LAST_ROW));
        video(0x0200, page, 0, place(0, LAST_ROW));
    }
}
