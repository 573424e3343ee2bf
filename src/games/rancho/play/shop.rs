//! The shop.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::figures::{BEST_GEAR, earplug_price};
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::{Action, Gear, Noun};
use doorjamb::prelude::Stop;

/// How many toys or defenses are on the shelf.
const SHELF: u16 = 8;
/// How many special items stand side by side, where there is room.
const ITEM_COLUMNS: usize = 2;
/// Enter buys earplugs up to three pairs for each level, within these limits, since a veteran wears out more in a day.
const LEAST_EARPLUG_STOCK: i32 = 40;
const MOST_EARPLUG_STOCK: i32 = 150;

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn shop(&mut self) -> Result<(), Stop> {
        speak!(self, "shop.welcome");
        loop {
            self.voice.prompt(message!("shop.menu"), &[self.me().cash.into()]);
            match self.choose(b"LTDESX?L")? {
                b'T' => self.buy_gear(Gear::Toy)?,
                b'D' => self.buy_gear(Gear::Defense)?,
                b'E' => self.buy_earplugs()?,
                b'S' => self.buy_item()?,
                b'X' => self.sell()?,
                b'?' => self.voice.show(b"SEXSHOP")?,
                _ => return Ok(()),
            }
            self.voice.new_line();
        }
    }

    #[inline(never)]
    fn buy_gear(&mut self, gear: Gear) -> Result<(), Stop> {
        let me = self.game.me.data;
        let held = self.me().gear(gear);
        let name = self.name(Noun::Gear(gear, held));
        speak!(self, "shop.holding", &name[..], held);
        let best = (held.saturating_add(1)..BEST_GEAR + 1)
            .take_while(|&number| me.upgrade_price(gear, number) <= me.cash)
            .last();
        let first = best.unwrap_or(0).saturating_sub(SHELF - 3).max(held.saturating_add(1));
        for number in (first..BEST_GEAR + 1).take(SHELF.into()) {
            let name = self.name(Noun::Gear(gear, number));
            let price = me.upgrade_price(gear, number);
            let what = if price <= me.cash { message!("shop.row") } else { message!("shop.row_dear") };
            self.voice.speak(what, &[number.into(), name[..].into(), price.into()]);
        }
        if let number @ 1.. = self.number(message!("shop.which"), best.unwrap_or(0).into(), 0)? {
            self.act(Action::Equip(gear, number.min(9999) as u16))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn sell(&mut self) -> Result<(), Stop> {
        speak!(self, "shop.sell", -self.me().upgrade_price(Gear::Toy, 0), -self.me().upgrade_price(Gear::Defense, 0));
        match self.choose(b"NTDN")? {
            b'N' => Ok(()),
            choice => self.act(Action::Equip(if choice == b'T' { Gear::Toy } else { Gear::Defense }, 0)).map(drop),
        }
    }

    #[inline(never)]
    fn buy_earplugs(&mut self) -> Result<(), Stop> {
        let price = earplug_price(self.me().level).max(1);
        let held = i32::from(self.me().earplugs);
        let stock = (3 * i32::from(self.me().level)).clamp(LEAST_EARPLUG_STOCK, MOST_EARPLUG_STOCK);
        speak!(self, "shop.earplugs_held", held, price);
        if let pairs @ 1.. =
            self.number(message!("shop.how_many"), (stock - held).min(self.me().cash / price).max(0), 0)?
        {
            self.act(Action::BuyEarplugs(pairs.min(9999) as u16))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn buy_item(&mut self) -> Result<(), Stop> {
        let columns = if self.voice.has_columns() { ITEM_COLUMNS } else { 1 };
        let rows = Item::all().count() / columns;
        for row in 0..rows {
            for item in Item::all().skip(row).step_by(rows) {
                let name = self.name(item.name());
                let held = self.me().count(item);
                let what = if held == 0 { message!("shop.item") } else { message!("shop.item_held") };
                self.voice
                    .speak(what, &[item.number().into(), (&name).into(), self.me().price(item).into(), held.into()]);
            }
            self.voice.end_line();
        }
        if let Some(item) = self.ask_for_item(message!("shop.which_item"))? {
            self.act(Action::BuyItem(item))?;
        }
        Ok(())
    }
}
