//! A caller at the map.

use super::panel::{Seat, show};
use super::report::tell_news;
use super::{Remark, Sitting, map};
use crate::games::breed::rules::Order;
use crate::games::breed::rules::goals::Verdict;
use crate::games::breed::rules::planets::{CENTRE, HEIGHT, WIDTH};
use crate::games::breed::rules::units::{is_building, unit};
use doorjamb::prelude::{Key, Stop};

/// The steps across and down that a key stands for.
pub fn step(key: Key) -> Option<(isize, isize)> {
    let digit = match key {
        Key::Up => 8,
        Key::Down => 2,
        Key::Left => 4,
        Key::Right => 6,
        Key::Char(digit @ b'1'..=b'9') => isize::from(digit - b'0'),
        _ => return None,
    };
    Some(((digit - 1) % 3 - 1, 1 - (digit - 1) / 3))
}

impl Sitting<'_, '_> {
    /// Plays the colony, until it is over or the caller wants the menu.
    #[inline(never)]
    pub(super) fn govern(&mut self) -> Result<(), Stop> {
        let seat = &mut Seat { cursor: CENTRE - WIDTH + 1, laid: false, told: false, drawn_cursor: 0 };
        self.remark = Remark::None;
        while self.colony().verdict() == Verdict::Open {
            show(self, seat);
            let key = self.door.command()?;
            self.remark = Remark::None;
            if let Some((across, down)) = step(key) {
                let (column, row) = (
                    (seat.cursor % WIDTH).saturating_add_signed(across),
                    (seat.cursor / WIDTH).saturating_add_signed(down),
                );
                seat.cursor = row.min(HEIGHT - 1) * WIDTH + column.min(WIDTH - 1);
                continue;
            }
            let order = match key {
                Key::Enter => Some(Order::EndTurn),
                Key::Char(b'X') => Some(Order::Clear(seat.cursor as u8)),
                Key::Char(b'E') => Some(Order::ToggleExports),
                _ => (1..15)
                    .find(|&number| is_building(number) && key == Key::Char(unit(number).key))
                    .map(|number| Order::Build(number, seat.cursor as u8)),
            };
            if let Some(order) = order {
                seat.told = !self.order(order)? && self.remark != Remark::Overtaken;
                if order == Order::EndTurn && !seat.told && !self.door.ansi() {
                    tell_news(self.door, &self.membership.me.data.game.colony);
                }
                continue;
            }
            match key {
                Key::Char(b'Q') => return Ok(()),
                Key::Char(b'Y') => self.yard()?,
                Key::Char(b'S') => self.chart()?,
                Key::Char(b'T') => self.report()?,
                Key::Char(b'G') => self.goals()?,
                Key::Char(b'B') => self.buildings()?,
                Key::Char(b'?') => self.door.read_page(b"RULES.ANS")?,
                Key::Char(b'V') if !self.door.ansi() => {
                    map::write(self.door, &self.membership.me.data.game.colony, seat.cursor);
                    continue;
                }
                _ => continue,
            }
            (seat.laid, seat.told, self.remark) = (false, false, Remark::None);
        }
        self.ending()
    }
}
