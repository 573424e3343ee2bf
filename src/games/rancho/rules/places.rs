//! The shop, the bank, the jacuzzi, the slots, the bar, the films and the terminal.

use super::character::Character;
use super::figures::{BEST_GEAR, MOST_AMOUNT, earplug_price, film_fee, gear_price, locate_fee, share, top_bet};
use super::{Done, Gear, Noun, Turn, require};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::Facility;

pub const ATTRIBUTE_NAMES: Message = message!("attribute.name");
const MOST_EARPLUGS: u16 = 250;
/// What three of each symbol pay for a dollar. Any two alike give the dollar back, so the slots return 91%.
const JACKPOTS: [u8; 6] = [5, 8, 10, 15, 20, 50];

impl Character {
    /// What it would cost to trade up to this toy or defense. Less than nothing is a refund.
    #[inline(never)]
    pub fn upgrade_price(&self, gear: Gear, number: u16) -> i32 {
        gear_price(number) - gear_price(self.gear(gear).min(self.level * 2 + 10)) / 2
    }
}

impl Turn<'_, '_> {
    pub(super) fn equip(&mut self, gear: Gear, number: u16) -> Done {
        self.at(Facility::Shop)?;
        let held = self.me.gear(gear);
        let price = self.me.upgrade_price(gear, number);
        require(number <= BEST_GEAR && (number > held || number == 0 && held != 0), message!("refuse.no_better"))?;
        self.me.set_gear(gear, number);
        if number == 0 {
            self.event(message!("shop.sold"), -price, 0, Noun::Gear(gear, held));
        } else {
            self.event(message!("shop.bought"), price, 0, Noun::Gear(gear, number));
        }
        self.me.earn(-price.min(0));
        self.pay(price.max(0))
    }

    pub(super) fn buy_earplugs(&mut self, pairs: u16) -> Done {
        self.at(Facility::Shop)?;
        require(pairs != 0 && self.me.earplugs.saturating_add(pairs) <= MOST_EARPLUGS, message!("refuse.enough"))?;
        let price = earplug_price(self.me.level) * i32::from(pairs);
        self.me.earplugs += pairs;
        self.event(message!("shop.earplugs"), price, self.me.earplugs.into(), Noun::None);
        self.pay(price)
    }

    pub(super) fn deposit(&mut self, amount: i32) -> Done {
        self.at(Facility::Bank)?;
        let cash = self.me.cash.saturating_sub(amount);
        let bank = self.me.bank.saturating_add(amount);
        require(cash >= 0 && bank >= 0, message!("refuse.no_cash"))?;
        require(cash <= MOST_AMOUNT && bank <= MOST_AMOUNT, message!("refuse.enough"))?;
        self.me.cash = cash;
        self.me.bank = bank;
        self.event(message!("bank.done"), cash, bank, Noun::None);
        Ok(())
    }

    pub(super) fn soak(&mut self) -> Done {
        self.at(Facility::Jacuzzi)?;
        let me = &mut *self.me;
        let config = self.context.config;
        require(me.round.soaks < config.get(ConfigKey::MaxJacuzzi), message!("refuse.pruned"))?;
        me.round.soaks += 1;
        let interest = me.interest;
        let most = me.most_interest;
        let (what, gain) = match interest {
            1.. if (most / 2..most).contains(&interest) => (message!("jacuzzi.middling"), 0),
            _ if !me.chance(config.get(ConfigKey::JacuzziLuck).into()) => (message!("jacuzzi.nothing"), 0),
            ..=0 => (message!("jacuzzi.revived"), me.about(most / 8)),
            _ if interest < most / 2 => (message!("jacuzzi.restored"), me.about(share(most, 35))),
            _ => (message!("jacuzzi.raised"), 1 + me.roll(2)),
        };
        // A raised maximum is not filled, so that it takes a refill to raise it again.
        if what == message!("jacuzzi.raised") {
            me.most_interest = (most + gain).min(MOST_AMOUNT)
        } else {
            me.interest += gain
        }
        self.tell(what, gain);
        Ok(())
    }

    pub(super) fn spin(&mut self, bet: i32) -> Done {
        self.at(Facility::Slots)?;
        require((1..=top_bet(self.me.level)).contains(&bet), message!("refuse.bet"))?;
        self.pay(bet)?;
        let reels: [u8; 3] = core::array::from_fn(|_| self.me.roll(6) as u8 % 6);
        reels
            .iter()
            .for_each(|&reel| self.event(message!("slots.reel"), 0, 0, Noun::Listed(message!("slots.symbol"), reel)));
        let (what, times) = match reels {
            [a, b, c] if a == b && b == c => (message!("slots.jackpot"), JACKPOTS[usize::from(a % 6)]),
            [a, b, c] if a == b || b == c || a == c => (message!("slots.even"), 1),
            _ => (message!("slots.lost"), 0),
        };
        let prize = bet * i32::from(times);
        self.me.earn(prize);
        self.tell(what, prize);
        if times == JACKPOTS[5] {
            self.news(message!("news.jackpot"), None, prize);
        }
        Ok(())
    }

    pub(super) fn study(&mut self, attribute: u8) -> Done {
        self.at(Facility::Films)?;
        require(self.me.round.films < self.context.config.get(ConfigKey::AvTerm), message!("refuse.square_eyes"))?;
        self.me.round.films += 1;
        let attribute = attribute % 4;
        let points = 2 + self.me.roll(3);
        self.me.train(attribute.into(), points);
        let now = self.me.attributes[usize::from(attribute)];
        self.event(message!("film.done"), points, now.into(), Noun::Listed(ATTRIBUTE_NAMES, attribute));
        self.pay(film_fee(self.me.level))
    }

    pub(super) fn locate(&mut self) -> Done {
        self.at(Facility::Terminal)?;
        let room = self.other.as_ref().ok_or(message!("refuse.nobody"))?.character.person.room;
        self.tell(message!("terminal.found"), room.into());
        self.pay(locate_fee(self.me.level))
    }
}
