//! The colony as a caller has it before them: a panel, or lines of text.

use super::Remark;
use super::account::Account;
use crate::games::breed::frontier::Visit;
use crate::games::breed::layout::{Due, end_line};
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::{Colony, Order};
use doorjamb::prelude::{Door, say};

/// All that there is to show.
pub struct Scene<'a> {
    pub colony: &'a Colony,
    /// On the Frontier, what stands in the place of the goals.
    pub frontier: Option<&'a Visit>,
    pub turns_left: u16,
    /// What came of the last key.
    pub remark: Option<Remark>,
}

/// Where the caller is on the map, and what they have been shown already. None of it is saved.
pub struct MapView {
    pub cursor: Square,
    /// Where the caller knows it to be.
    pub shown_cursor: Option<Square>,
    pub due: Due,
    /// The order that has been carried out since then.
    pub done: Option<Order>,
    pub account: Account,
}

impl MapView {
    /// The cursor starts on a free square of the first street.
    pub fn new() -> Self {
        let cursor = Square::CENTRE.moved(1, -1);
        Self { cursor, shown_cursor: None, due: Due::Page, done: None, account: Account::default() }
    }

    pub fn note_shown(&mut self) {
        self.due = Due::Nothing;
        self.done = None;
        self.shown_cursor = Some(self.cursor);
    }

    /// Shows at once that a key has been taken, before slow work. The next showing of the figures covers it.
    pub fn show_busy(door: &mut Door) {
        if door.ansi() {
            say!(door, "{@57,0}~e~L»");
        } else {
            end_line(door);
        }
        door.send();
    }
}
