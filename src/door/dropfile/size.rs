//! How much a caller's terminal can show.

use crate::door::setup::Options;
use crate::door::setup::settings::{COLUMNS, ROWS};

const WIDTH: u8 = 80;
const HEIGHT: u8 = 24;

/// The columns and rows that are used of a terminal.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Size {
    pub columns: u8,
    pub rows: u8,
}

impl Size {
    /// What panels and art need.
    pub const FULL: Self = Self { columns: WIDTH, rows: HEIGHT };
    /// The least that text is fitted to.
    pub const LEAST: Self = Self { columns: 20, rows: 8 };

    /// This size, but for what the sysop has set.
    pub fn overridden_by(self, options: &Options) -> Self {
        Self {
            columns: options.number(&COLUMNS).map_or(self.columns, |columns| columns.min(WIDTH.into()) as u8),
            rows: options.number(&ROWS).map_or(self.rows, |rows| rows.min(HEIGHT.into()) as u8),
        }
    }

    /// Takes the width that a board gives. Boards write 0 for one that they do not know, and some leave a column spare.
    pub fn take_columns(&mut self, columns: u32) {
        if (Self::LEAST.columns.into()..u32::from(WIDTH) - 1).contains(&columns) {
            self.columns = columns as u8;
        }
    }

    /// Takes the height that a board gives. It is often the lines between two pauses, which on a whole screen is
    /// anything from 20 up, or 0 for no pauses. A narrow terminal has no panel to lose, so its height is believed.
    pub fn take_rows(&mut self, rows: u32) {
        const SHORTEST_FULL_PAGE: u32 = 20;
        let full = if self.columns < Self::FULL.columns { HEIGHT.into() } else { SHORTEST_FULL_PAGE };
        if (Self::LEAST.rows.into()..full).contains(&rows) {
            self.rows = rows as u8;
        }
    }
}
