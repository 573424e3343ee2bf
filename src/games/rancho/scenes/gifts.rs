//! What scenes give and take, and the limits on that.

use super::code::Good;
use super::stage::Stage;
use super::story::{ALLOWANCES, Beat};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::rules::character::{Character, Flags};
use crate::games::rancho::rules::figures::{BEST_GEAR, fair_experience, fair_purse, share};
use crate::games::rancho::rules::items::{Item, MOST_OF_AN_ITEM};
use crate::games::rancho::rules::{Gear, grant_experience};

/// No gift brings a player past this many pairs, which is as many as the shop will sell them.
const MOST_EARPLUGS: u16 = 250;
/// No gear is given whose number is further above the player's level.
const GEAR_ABOVE_LEVEL: u16 = 3;

/// Something that a day has only so much of.
#[derive(Clone, Copy)]
pub enum Allowance {
    Cash,
    Experience,
    Interest,
    Attributes,
    Moves,
    Earplugs,
    Items,
    Gear,
    Keys,
    Encounters,
    News,
}

const _: () = assert!(Allowance::News as usize + 1 == ALLOWANCES);

impl Allowance {
    fn of(good: Good) -> Self {
        match good {
            Good::Cash => Self::Cash,
            Good::Experience => Self::Experience,
            Good::Interest => Self::Interest,
            Good::Stamina | Good::Skill | Good::Knowledge | Good::Talent => Self::Attributes,
            Good::Moves => Self::Moves,
            Good::Earplugs => Self::Earplugs,
            Good::Item => Self::Items,
            Good::Toy | Good::Defense => Self::Gear,
            Good::Key => Self::Keys,
        }
    }

    /// How much a day has, in the units of `give`, where `SceneLimit` is `percent`.
    fn most(self, percent: u16) -> u16 {
        let usual: u32 = match self {
            Self::Cash | Self::Experience => 400,
            Self::Interest => 200,
            Self::Attributes => 5,
            Self::Moves | Self::Earplugs => 20,
            Self::Items => 2,
            Self::Gear | Self::Keys => 1,
            Self::Encounters => return 4,
            Self::News => return 3,
        };
        (usual * u32::from(percent)).div_ceil(100) as u16
    }
}

/// What so much `cash` comes to. It is rounded up, so that a player whose `cash` is at least that much can pay it.
#[inline(never)]
pub fn cash_for(me: &Character, percent: i32) -> i32 {
    (fair_purse(me.level) * percent + 99) / 100
}

impl Stage<'_, '_> {
    /// Takes up to `wanted` out of today's allowance, and says how much that was.
    #[inline(never)]
    pub(super) fn draw(&mut self, allowance: Allowance, wanted: u16) -> u16 {
        let most = allowance.most(self.context.config.get(ConfigKey::SceneLimit));
        let used = self.story.today.used[allowance as usize];
        let granted = wanted.min(most.saturating_sub(used));
        self.story.today.used[allowance as usize] = used + granted;
        granted
    }

    /// How many units of a good the player has a use for, out of `number`.
    fn room_for(&self, good: Good, number: u16) -> u16 {
        let me = &*self.me;
        let best_gear = (me.level + GEAR_ABOVE_LEVEL).min(BEST_GEAR);
        match good {
            Good::Interest if me.interest >= me.most_interest => 0,
            Good::Earplugs => number.min(MOST_EARPLUGS.saturating_sub(me.earplugs)),
            Good::Item => Item::numbered(number.into()).is_some_and(|item| me.count(item) < MOST_OF_AN_ITEM).into(),
            Good::Toy => (me.toy < best_gear).into(),
            Good::Defense => (me.defense < best_gear).into(),
            Good::Key => (!me.has(Flags::KEY)).into(),
            _ => number,
        }
    }

    /// Gives what it may of `number`, and says how much that came to, or else [`Beat::HELD_BACK`] or
    /// [`Beat::ALREADY_FULL`]. For an item or for gear, the result is its number.
    #[inline(never)]
    pub(super) fn give(&mut self, good: Good, number: u16) -> i32 {
        let wanted = self.room_for(good, number);
        let granted = self.draw(Allowance::of(good), wanted);
        if wanted == 0 && number != 0 && good == Good::Interest {
            return Beat::ALREADY_FULL;
        } else if granted == 0 {
            return if wanted == 0 { 0 } else { Beat::HELD_BACK };
        }
        let me = &mut *self.me;
        let mut amount = i32::from(granted);
        match good {
            Good::Cash => {
                amount = cash_for(me, amount);
                me.earn(amount);
            }
            Good::Experience => {
                amount = share(fair_experience(me.level), amount).max(1);
                grant_experience(me, amount, self.context, &mut self.step.outcome);
            }
            Good::Interest => {
                amount = share(me.most_interest, amount).min(me.most_interest - me.interest);
                me.interest += amount;
            }
            Good::Stamina | Good::Skill | Good::Knowledge | Good::Talent => {
                me.train(good.attribute().unwrap_or(0).into(), amount);
            }
            Good::Moves => me.round.moves = me.round.moves.saturating_add(granted),
            Good::Earplugs => me.earplugs += granted,
            Good::Item => {
                amount = number.into();
                if let Some(item) = Item::numbered(amount) {
                    me.items[usize::from(item.index())] += 1;
                }
            }
            Good::Toy | Good::Defense => {
                let gear = if good == Good::Toy { Gear::Toy } else { Gear::Defense };
                me.set_gear(gear, me.gear(gear) + 1);
                amount = me.gear(gear).into();
            }
            Good::Key => me.person.flags.insert(Flags::KEY),
        }
        amount
    }

    /// Takes as much of `number` as the player has, and says how much that came to, or which item it was.
    #[inline(never)]
    pub(super) fn take(&mut self, good: Good, number: u16) -> i32 {
        let me = &mut *self.me;
        let mut amount = i32::from(number);
        match good {
            Good::Cash => {
                amount = cash_for(me, amount).min(me.cash);
                me.cash -= amount;
            }
            Good::Interest => {
                amount = share(me.most_interest, amount).min(me.interest - 1).max(0);
                me.interest -= amount;
            }
            Good::Moves => {
                amount = amount.min(me.round.moves.into());
                me.round.moves -= amount as u16;
            }
            Good::Earplugs => {
                amount = amount.min(me.earplugs.into());
                me.earplugs -= amount as u16;
            }
            _ => match Item::numbered(amount).filter(|&item| me.count(item) != 0) {
                Some(item) => me.items[usize::from(item.index())] -= 1,
                None => amount = 0,
            },
        }
        amount
    }
}
