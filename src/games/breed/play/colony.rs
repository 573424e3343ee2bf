//! A caller at the map.

use super::panel::MapView;
use super::report::write_news;
use super::{Call, Remark, map};
use crate::games::breed::frontier::screens::{INSTRUCTIONS, Page};
use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::Verdict;
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Order, Refusal};
use doorjamb::prelude::{Key, Stop, cold};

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

/// The building that a key stands for.
fn building_for(key: Key) -> Option<Unit> {
    Unit::all().find(|unit| unit.is_building() && key == Key::Char(unit.facts().key))
}

fn order_for(key: Key, cursor: Square, colony: &Colony) -> Option<Order> {
    match key {
        Key::Enter if colony.question().is_some() => Some(Order::Answer(Answer::Refuse)),
        Key::Enter => Some(Order::EndTurn),
        Key::Char(b'K') => Some(Order::Answer(Answer::Accept)),
        Key::Char(b'X') => Some(Order::Clear(cursor)),
        Key::Char(b'E') => Some(Order::ToggleExports),
        _ => building_for(key).map(|building| Order::Build(building, cursor)),
    }
}

impl Call<'_, '_> {
    /// Plays the colony, until it is over or the caller leaves it. On the Frontier, it gives the page that they want.
    #[inline(never)]
    pub(super) fn govern(&mut self) -> Result<Page, Stop> {
        cold(|| self.obey_keys())
    }

    fn obey_keys(&mut self) -> Result<Page, Stop> {
        let is_on_frontier = self.game.frontier.is_some();
        let mut view = MapView::new();
        self.remark = None;
        while self.game.colony().verdict() == Verdict::Open {
            if is_on_frontier && self.remark == Some(Remark::Overtaken) {
                return Ok(Page::Command);
            }
            let turns_left = self.turns_left();
            let is_placing = self.remark == Some(Remark::WhichBuilding);
            let is_finished = is_on_frontier && self.remark == Some(Remark::NoTurns);
            view.show(self.door, &self.game, self.remark.take(), turns_left);
            let key = self.door.command()?;
            let date = self.game.colony().date;
            if is_placing {
                if let Some(building) = building_for(key) {
                    self.build_on_best_square(building, &mut view)?;
                }
            } else if is_finished && key == Key::Enter && self.game.colony().question().is_none() {
                return Ok(Page::Command);
            } else if let Some((across, down)) = direction(key) {
                view.cursor = view.cursor.moved(across, down);
            } else if let Some(order) = order_for(key, view.cursor, self.game.colony()) {
                let is_slow = order == Order::EndTurn && turns_left != 0 || matches!(order, Order::Answer(_));
                if is_slow {
                    view.show_busy(self.door);
                }
                self.give_order(order)?;
                view.has_figures = !is_slow && self.remark.is_some_and(Remark::is_refusal);
            } else if key == Key::Char(b'U') {
                view.show_busy(self.door);
                cold(|| self.run_until_news())?;
                view.has_figures = false;
            } else if key == Key::Char(b'A') {
                self.remark = Some(Remark::WhichBuilding);
            } else if key == Key::Char(b'Q') {
                return Ok(Page::Command);
            } else if is_on_frontier && key == Key::Char(b'S') {
                return Ok(Page::Outposts);
            } else if is_on_frontier && key == Key::Char(b'G') {
                return Ok(Page::Governors);
            } else {
                self.show_page(key, &mut view)?;
            }
            if self.game.colony().date != date && !self.door.ansi() {
                write_news(self.door, self.game.colony());
            }
        }
        cold(|| self.show_ending()).map(|()| Page::Menu)
    }

    /// Builds, with a road if need be, and moves the cursor there.
    fn build_on_best_square(&mut self, building: Unit, view: &mut MapView) -> Result<(), Stop> {
        view.show_busy(self.door);
        view.has_figures = false;
        let Some(square) = cold(|| self.game.colony().best_square(building)) else {
            self.remark = Some(Remark::Refused(Refusal::NoSquare));
            return Ok(());
        };
        view.cursor = square;
        self.give_order(Order::BuildWithRoad(building, square))
    }

    /// Shows the page that `key` stands for, if any.
    fn show_page(&mut self, key: Key, view: &mut MapView) -> Result<(), Stop> {
        match key {
            Key::Char(b'Y') => cold(|| self.visit_yard())?,
            Key::Char(b'S') => cold(|| self.visit_chart())?,
            Key::Char(b'T') => cold(|| self.show_report())?,
            Key::Char(b'G') => cold(|| self.show_goals())?,
            Key::Char(b'B') => cold(|| self.show_buildings())?,
            Key::Char(b'?') if self.game.frontier.is_some() => self.door.read_page(INSTRUCTIONS)?,
            Key::Char(b'?') => self.door.read_page(b"RULES.ANS")?,
            Key::Char(b'V') if !self.door.ansi() => {
                map::write(self.door, self.game.colony(), view.cursor);
                return Ok(());
            }
            _ => return Ok(()),
        }
        view.has_frame = false;
        view.has_figures = false;
        Ok(())
    }
}
