//! A caller at the map.

use super::panel::MapView;
use super::report::write_news;
use super::{Call, Remark, map};
use crate::games::breed::rules::Order;
use crate::games::breed::rules::goals::Verdict;
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Key, Stop};

/// The steps to the right and down that an arrow or a digit stands for. The digits are as on a keypad.
pub fn direction(key: Key) -> Option<(i8, i8)> {
    let digit = match key {
        Key::Up => 8,
        Key::Down => 2,
        Key::Left => 4,
        Key::Right => 6,
        Key::Char(digit @ b'1'..=b'9') => (digit - b'0') as i8,
        _ => return None,
    };
    let keypad_column = (digit - 1) % 3;
    let keypad_row_from_bottom = (digit - 1) / 3;
    Some((keypad_column - 1, 1 - keypad_row_from_bottom))
}

fn order_for(key: Key, cursor: Square) -> Option<Order> {
    match key {
        Key::Enter => Some(Order::EndTurn),
        Key::Char(b'X') => Some(Order::Clear(cursor)),
        Key::Char(b'E') => Some(Order::ToggleExports),
        _ => Unit::all()
            .find(|unit| unit.is_building() && key == Key::Char(unit.facts().key))
            .map(|building| Order::Build(building, cursor)),
    }
}

impl Call<'_, '_> {
    /// Plays the colony, until it is over or the caller wants the menu.
    #[inline(never)]
    pub(super) fn govern(&mut self) -> Result<(), Stop> {
        let mut view = MapView::new();
        self.remark = None;
        while self.colony().verdict() == Verdict::Open {
            let turns_left = self.turns_left();
            view.show(self.door, &self.membership.me.data.game.colony, self.remark.take(), turns_left);
            let key = self.door.command()?;
            if let Some((across, down)) = direction(key) {
                view.cursor = view.cursor.moved(across, down);
            } else if let Some(order) = order_for(key, view.cursor) {
                self.give_order(order)?;
                view.has_figures = self.remark.is_some_and(Remark::is_refusal);
                if order == Order::EndTurn && !view.has_figures && !self.door.ansi() {
                    write_news(self.door, &self.membership.me.data.game.colony);
                }
            } else if key == Key::Char(b'Q') {
                return Ok(());
            } else {
                self.show_page(key, &mut view)?;
            }
        }
        self.show_ending()
    }

    /// Shows the page that `key` stands for, if any.
    fn show_page(&mut self, key: Key, view: &mut MapView) -> Result<(), Stop> {
        match key {
            Key::Char(b'Y') => self.visit_yard()?,
            Key::Char(b'S') => self.visit_chart()?,
            Key::Char(b'T') => self.show_report()?,
            Key::Char(b'G') => self.show_goals()?,
            Key::Char(b'B') => self.show_buildings()?,
            Key::Char(b'?') => self.door.read_page(b"RULES.ANS")?,
            Key::Char(b'V') if !self.door.ansi() => {
                map::write(self.door, &self.membership.me.data.game.colony, view.cursor);
                return Ok(());
            }
            _ => return Ok(()),
        }
        view.has_frame = false;
        view.has_figures = false;
        Ok(())
    }
}
