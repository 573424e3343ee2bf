//! The shop.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::figures::{BEST_GEAR, earplug_price};
use crate::games::rancho::rules::items::ITEM_NAMES;
use crate::games::rancho::rules::{Action, Gear, Noun};
use doorjamb::prelude::Stop;

/// How many toys or defenses are on the shelf.
const SHELF: u16 = 8;
/// Enter buys earplugs up to this many.
const EARPLUG_STOCK: i32 = 40;

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn shop(&mut self) -> Result<(), Stop> {
        speak!(self, "shop.welcome");
        loop {
            speak!(self, "shop.menu", self.me().cash);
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
        let (me, held) = (self.game.me.data, self.me().gear(gear));
        let name = self.name(Noun::Gear(gear, held));
        speak!(self, "shop.holding", &name[..], held);
        let best = (held.saturating_add(1)..BEST_GEAR + 1)
            .take_while(|&number| me.upgrade_price(gear, number) <= me.cash)
            .last();
        let first = best.unwrap_or(0).saturating_sub(SHELF - 3).max(held.saturating_add(1));
        for number in (first..BEST_GEAR + 1).take(SHELF.into()) {
            let (name, price) = (self.name(Noun::Gear(gear, number)), me.upgrade_price(gear, number));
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
        let (price, held) = (earplug_price(self.me().level).max(1), i32::from(self.me().earplugs));
        speak!(self, "shop.earplugs_held", held, price);
        if let pairs @ 1.. =
            self.number(message!("shop.how_many"), (EARPLUG_STOCK - held).min(self.me().cash / price).max(0), 0)?
        {
            self.act(Action::BuyEarplugs(pairs.min(9999) as u16))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn buy_item(&mut self) -> Result<(), Stop> {
        for item in (1..9).flat_map(|item| [item, item + 8]) {
            let name = self.voice.word(ITEM_NAMES, item - 1);
            speak!(self, "shop.item", item, &name[..], self.me().price(item), self.me().count(item));
            if item > 8 {
                self.voice.new_line();
            }
        }
        match self.number(message!("shop.which_item"), 0, 0)? {
            0 => Ok(()),
            item @ 1..=16 => self.act(Action::BuyItem(item as u8)).map(drop),
            _ => self.voice.show(b"SPECITEM"),
        }
    }
}
