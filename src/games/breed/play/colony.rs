//! A caller at the map.

use super::view::{MapView, Scene};
use super::{Call, Remark, account, bearings, map, panel};
use crate::games::breed::RULES;
use crate::games::breed::frontier::screens::{INSTRUCTIONS, Page};
use crate::games::breed::layout::{Due, Topic, end_line};
use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::Verdict;
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Order, Refusal};
use doorjamb::prelude::{Door, Key, Stop, cold};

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

/// How the caller has come to the map.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// From a brief, which has given the goals.
    Founded,
    Resumed,
}

impl Call<'_, '_> {
    /// Plays the colony, until it is over or the caller leaves it. On the Frontier, it gives the page that they want.
    pub(super) fn govern(&mut self, arrival: Arrival) -> Result<Page, Stop> {
        let view = &mut MapView::new();
        view.account.knows_keys = !self.heard.directions.are_due(Topic::Colony, self.door);
        view.account.knows_goals = arrival == Arrival::Founded && self.door.is_speech();
        self.remark = None;
        while self.game.colony().verdict() == Verdict::Open {
            // Each view is an overlay with all that a move needs, so they take turns in memory and a move loads nothing.
            let wanted = if self.door.ansi() {
                cold(|| self.play_in(view, panel::draw))?
            } else {
                cold(|| self.play_in(view, account::tell))?
            };
            if let Some(page) = wanted {
                return Ok(page);
            }
        }
        cold(|| self.show_ending()).map(|()| Page::Menu)
    }

    /// Plays until the caller wants another page, the colony is over, or `show` no longer suits their terminal.
    fn play_in(
        &mut self,
        view: &mut MapView,
        show: impl Fn(&mut Door, &Scene, &mut MapView),
    ) -> Result<Option<Page>, Stop> {
        let had_ansi = self.door.ansi();
        while self.game.colony().verdict() == Verdict::Open && self.door.ansi() == had_ansi {
            let remark = self.remark.take();
            let colony = self.game.colony();
            let frontier = self.game.frontier.as_ref();
            if frontier.is_some() && remark == Some(Remark::Overtaken) {
                return Ok(Some(Page::Command));
            }
            let scene = &Scene { colony, frontier, turns_left: self.turns_left(), remark };
            show(self.door, scene, view);
            view.note_shown();
            if let Some(page) = self.obey_key(view, remark)? {
                return Ok(Some(page));
            }
        }
        Ok(None)
    }

    /// Waits for a key, with `remark` on the screen. Gives the page that it leads to, if it leaves the map.
    fn obey_key(&mut self, view: &mut MapView, remark: Option<Remark>) -> Result<Option<Page>, Stop> {
        let is_on_frontier = self.game.frontier.is_some();
        let is_finished = remark == Some(Remark::NoTurns) && self.game.colony().question().is_none();
        match self.door.command()? {
            Key::ViewChanged => view.due = Due::Page,
            key if remark == Some(Remark::WhichBuilding) => self.build_on_best_square(key, view)?,
            Key::Char(b'Q') => return Ok(Some(Page::Command)),
            Key::Enter if is_on_frontier && is_finished => return Ok(Some(Page::Command)),
            Key::Char(b'S') if is_on_frontier => return Ok(Some(Page::Outposts)),
            Key::Char(b'G') if is_on_frontier => return Ok(Some(Page::Governors)),
            Key::Char(b'A') => self.remark = Some(Remark::WhichBuilding),
            Key::Char(b'U') => {
                MapView::show_busy(self.door);
                self.run_until_news()?;
                view.due = Due::Changes;
            }
            key if let Some(steps) = direction(key) => self.move_cursor(steps, view),
            key if let Some(order) = order_for(key, view.cursor, self.game.colony()) => {
                self.order_from_map(order, view)?
            }
            key => self.show_page(key, view)?,
        }
        Ok(None)
    }

    /// A listener is told of a step that goes nowhere, and 5 tells them where they are.
    fn move_cursor(&mut self, (across, down): (i8, i8), view: &mut MapView) {
        let square = view.cursor.moved(across, down);
        if across == 0 && down == 0 {
            view.shown_cursor = None;
        } else if square == view.cursor && self.door.is_speech() {
            self.remark = Some(Remark::Edge);
        }
        view.cursor = square;
    }

    fn order_from_map(&mut self, order: Order, view: &mut MapView) -> Result<(), Stop> {
        let is_slow = order == Order::EndTurn && self.turns_left() != 0 || matches!(order, Order::Answer(_));
        if is_slow {
            MapView::show_busy(self.door);
        }
        self.give_order(order)?;
        view.done = self.remark.is_none().then_some(order);
        // A panel has the sign of slow work to cover.
        if !self.remark.is_some_and(Remark::is_refusal) || is_slow && self.door.ansi() {
            view.due = Due::Changes;
        }
        Ok(())
    }

    /// Builds what `key` stands for, with a road if need be, and moves the cursor there.
    fn build_on_best_square(&mut self, key: Key, view: &mut MapView) -> Result<(), Stop> {
        let Some(building) = building_for(key) else { return Ok(()) };
        if self.door.ansi() {
            MapView::show_busy(self.door);
            view.due = Due::Changes;
        }
        let colony = self.game.colony();
        let Some(square) = colony.best_square(building) else {
            self.remark = Some(Remark::Refused(Refusal::NoSquare));
            return Ok(());
        };
        let needs_road = building != Unit::Road && !colony.map.is_served(square);
        let order = if needs_road { Order::BuildWithRoad(building, square) } else { Order::Build(building, square) };
        self.order_from_map(order, view)?;
        if view.done.is_some() {
            view.cursor = square;
        }
        Ok(())
    }

    /// Shows the page that `key` stands for, if any.
    #[inline(never)]
    fn show_page(&mut self, key: Key, view: &mut MapView) -> Result<(), Stop> {
        let had_ansi = self.door.ansi();
        match key {
            Key::Char(b'Y') => {
                cold(|| self.visit_yard())?;
                view.account.note_purse(self.game.colony());
            }
            Key::Char(b'S') => cold(|| self.visit_chart())?,
            Key::Char(b'T') => cold(|| self.show_report())?,
            Key::Char(b'G') => cold(|| self.show_goals())?,
            Key::Char(b'B') => cold(|| self.show_buildings())?,
            _ if !had_ansi => return cold(|| self.give_bearings(key, view)),
            Key::Char(b'?') => {
                let file = if self.game.frontier.is_some() { INSTRUCTIONS } else { RULES };
                self.door.read_page(file)?;
            }
            _ => return Ok(()),
        }
        if had_ansi || self.door.ansi() {
            view.due = Due::Page;
        } else if matches!(key, Key::Char(b'Y' | b'S')) {
            view.due = Due::Changes;
        } else {
            end_line(self.door);
        }
        Ok(())
    }

    /// Obeys the keys that are only for lines of text.
    fn give_bearings(&mut self, key: Key, view: &mut MapView) -> Result<(), Stop> {
        let door = &mut *self.door;
        let colony = self.game.colony();
        match key {
            Key::Char(b' ') => view.due = Due::Everything,
            Key::Char(b'?') => bearings::list_keys(door, colony),
            Key::Char(b'N') => bearings::tell_what_is_near(door, colony, view.cursor),
            Key::Char(b'W') => {
                if let Some(square) = bearings::ask_for_square(door)? {
                    view.cursor = square;
                    view.shown_cursor = None;
                }
            }
            Key::Char(b'V') if door.is_speech() => bearings::list_buildings(door, colony),
            Key::Char(b'V') => {
                end_line(door);
                map::write(door, colony, view.cursor);
            }
            _ if door.is_speech() => self.remark = Some(Remark::UnknownKey),
            _ => {}
        }
        Ok(())
    }
}
