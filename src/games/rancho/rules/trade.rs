//! Changing a character, at a price.

use super::character::{Character, Handle, Preference};
use super::figures::{LEAST_KEPT, MOST_AMOUNT, share, wage};
use super::{Done, Turn, require};
use crate::games::rancho::language::message;

#[derive(Clone, Copy)]
pub enum Trade {
    Gender,
    Preference(Preference),
    /// Points from one attribute to another. A fifth is lost.
    Attributes {
        from: u8,
        to: u8,
        points: i32,
    },
    ForgetSodas,
    Reroll,
    Behavior(u8),
    /// Points of the most co-ordination to the most Interest, or the other way. A tenth is lost.
    Poise {
        to_interest: bool,
        points: i32,
    },
    /// Colours alone are free.
    Handle(Handle),
}

/// Fees, in wages.
pub const GENDER_FEE: i32 = 10;
pub const PREFERENCE_FEE: i32 = 15;
pub const NAME_FEE: i32 = 1;

impl Character {
    pub fn fee(&self, wages: i32) -> i32 {
        wages * wage(self.level)
    }
}

/// What is left of `from` after giving `points`.
fn give(from: i32, points: i32) -> Result<i32, super::Refusal> {
    require(points > 0 && points <= from - LEAST_KEPT, message!("refuse.too_few")).map(|()| from - points)
}

impl Turn<'_, '_> {
    pub(super) fn trade(&mut self, trade: Trade) -> Done {
        let me = &mut *self.me;
        let mut fee = 0;
        match trade {
            Trade::Gender => {
                me.person.gender = me.person.gender.opposite();
                fee = GENDER_FEE;
            }
            Trade::Preference(preference) if preference == me.person.preference => {}
            Trade::Preference(preference) => {
                me.person.preference = preference;
                fee = PREFERENCE_FEE;
            }
            Trade::Attributes { from, to, points } => {
                give(me.attributes[usize::from(from % 4)].into(), points)?;
                me.train(from.into(), -points);
                me.train(to.into(), share(points, 80));
            }
            Trade::ForgetSodas => {
                me.soda_wins = 0;
                me.soda_losses = 0;
            }
            // The new character has no cash and no fresh round, so there is nothing to be made by doing it again.
            Trade::Reroll => me.start_afresh(),
            Trade::Behavior(behavior) => me.behavior = behavior % 7,
            Trade::Poise { to_interest, points } => {
                let gained = share(points, 90);
                if to_interest {
                    me.most_poise = give(me.most_poise, points)?;
                    me.most_interest = (me.most_interest + gained).min(MOST_AMOUNT);
                } else {
                    me.most_interest = give(me.most_interest, points)?;
                    me.most_poise = (me.most_poise + gained).min(MOST_AMOUNT);
                }
                me.poise = me.poise.min(me.most_poise);
                me.interest = me.interest.min(me.most_interest);
            }
            Trade::Handle(handle) => {
                fee = if handle.bytes() == me.person.handle.bytes() { 0 } else { NAME_FEE };
                me.person.handle = handle;
            }
        }
        self.tell(message!("trade.done"), 0);
        self.pay(self.me.fee(fee))
    }
}
