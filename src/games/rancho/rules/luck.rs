//! Random events, on 15 paid moves in 100.

use super::character::{Flags, Offer, TALENT};
use super::figures::{BEST_GEAR, RARE_GEAR, RARE_LEVEL, share, top_bet, wage};
use super::items::{FOUND_ITEMS, MOST_OF_AN_ITEM};
use super::places::ATTRIBUTE_NAMES;
use super::{Done, Gear, Noun, Turn, require};
use crate::games::rancho::language::message;

impl Turn<'_, '_> {
    #[inline(never)]
    pub(super) fn random_event(&mut self) {
        let level = self.me.level;
        let cash = self.me.cash;
        let sum = self.me.about(wage(level) / 4);
        match self.me.roll(100) {
            0..22 => {
                self.me.earn(sum);
                self.tell(message!("luck.cash"), sum);
            }
            22..32 if cash > 3 => {
                self.me.cash -= cash / 4;
                self.tell(message!("luck.robbed"), cash / 4);
            }
            32..36 => self.find_gear(Gear::Toy),
            36..40 => self.find_gear(Gear::Defense),
            40..47 => {
                let attribute = self.me.roll(4);
                self.me.train(attribute as usize, 1);
                self.event(message!("luck.lesson"), 1, 0, Noun::Listed(ATTRIBUTE_NAMES, attribute as u8));
            }
            47..56 if self.me.interest < self.me.most_interest => {
                let gain = share(self.me.most_interest, 25).min(self.me.most_interest - self.me.interest);
                self.me.interest += gain;
                self.tell(message!("luck.cheered"), gain);
            }
            56..61 if self.me.interest >= 10 => {
                let loss = self.me.interest / 10;
                self.me.interest -= loss;
                self.tell(message!("luck.bored"), loss);
            }
            61..66 => {
                self.me.round.moves = self.me.round.moves.saturating_add(3);
                self.tell(message!("luck.shortcut"), 3);
            }
            66..71 => {
                self.me.earplugs = self.me.earplugs.saturating_add(3);
                self.tell(message!("luck.earplugs"), 3);
            }
            71..75 => {
                let item = FOUND_ITEMS[self.me.roll(FOUND_ITEMS.len() as i32) as usize % FOUND_ITEMS.len()];
                *self.me.held(item) = self.me.count(item).saturating_add(1).min(MOST_OF_AN_ITEM);
                self.event(message!("luck.item"), 0, 0, item.name());
            }
            75..80 if cash > 1 => {
                self.me.round.offer = Offer::WAGER;
                self.tell(message!("luck.wager"), self.stake());
            }
            80..83 => {
                self.me.round.offer = Offer::HACK;
                self.event(message!("luck.hack"), wage(level), wage(level) / 4, Noun::None);
            }
            _ => self.tell(message!("luck.sight"), 0),
        }
    }

    fn stake(&self) -> i32 {
        top_bet(self.me.level).min(self.me.cash / 2)
    }

    /// The next one up, unless that would be far beyond the finder's level.
    #[inline(never)]
    fn find_gear(&mut self, gear: Gear) {
        let level = self.me.level;
        let held = self.me.gear(gear);
        let found =
            if level > RARE_LEVEL && self.me.chance(10) { RARE_GEAR } else { (held + 1).min(level + 3).min(BEST_GEAR) };
        if found <= held {
            return self.tell(message!("luck.sight"), 0);
        }
        self.me.set_gear(gear, found);
        let what = if gear == Gear::Toy { message!("luck.toy") } else { message!("luck.defense") };
        self.event(what, 0, 0, Noun::Gear(gear, found));
    }

    pub(super) fn answer(&mut self, offer: Offer, answer: u8) -> Done {
        require(offer != Offer::NONE, message!("refuse.not_now"))?;
        let prize = wage(self.me.level);
        let stake = self.stake();
        let (what, gain) = match offer {
            _ if answer == 0 => (message!("luck.declined"), 0),
            Offer::WAGER if self.me.chance(50) => (message!("luck.wager_won"), stake),
            Offer::WAGER => (message!("luck.wager_lost"), -stake),
            _ if self.me.chance(25) => (message!("luck.hack_won"), prize),
            _ => (message!("luck.hack_lost"), -(prize / 4).min(self.me.cash)),
        };
        self.me.earn(gain);
        self.tell(what, gain.abs());
        Ok(())
    }

    pub(super) fn secret(&mut self) -> Done {
        require(!self.me.has(Flags::SECRET), message!("cheri.told_already"))?;
        self.me.person.flags.insert(Flags::SECRET);
        self.me.train(TALENT, 15);
        self.tell(message!("cheri.reward"), 15);
        self.news(message!("news.secret"), None, 0);
        Ok(())
    }
}
