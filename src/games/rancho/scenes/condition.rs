//! Whether a condition holds.

use super::code::{Relation, Subject, Test};
use super::stage::Stage;
use crate::games::rancho::rules::character::{Ending, FEMALE, Flags, MALE};
use crate::games::rancho::rules::figures::{fair_purse, par_attribute, scale};
use crate::games::rancho::rules::items::Item;
use core::cmp::Ordering;

/// The days since something that has never happened.
const NEVER: i32 = 9999;
/// No attribute makes a chance worse than the first, or better than the second.
const WORST_ODDS: i32 = 5;
const BEST_ODDS: i32 = 95;

fn percent(part: i32, whole: i32) -> i32 {
    scale(part, 100, whole)
}

impl Stage<'_, '_> {
    /// With no tests, it does. Tests whose result cannot matter are left out, so they use up no chance.
    #[inline(never)]
    pub(super) fn holds(&mut self, tests: &[Test]) -> bool {
        let mut all_hold = true;
        for test in tests {
            if test.is_alternative && all_hold {
                break;
            }
            if test.is_alternative || all_hold {
                let result = match self.figure(test).cmp(&test.number.into()) {
                    Ordering::Less => Relation::LESS,
                    Ordering::Equal => Relation::EQUAL,
                    Ordering::Greater => Relation::GREATER,
                };
                all_hold = test.relation.contains(result);
            }
        }
        all_hold
    }

    /// What a test compares with its number. A yes is 1, and a no is 0.
    #[inline(never)]
    fn figure(&mut self, test: &Test) -> i32 {
        let me = &mut *self.me;
        let story = &*self.story;
        let attributes = me.attributes;
        let attribute = attributes[usize::from(test.which) % attributes.len()];
        let of_par = percent(attribute.into(), par_attribute(me.level));
        let mark = story.mark(test.name);
        match test.subject {
            Subject::Level => me.level.into(),
            Subject::Moves => me.round.moves.into(),
            Subject::Earplugs => me.earplugs.into(),
            Subject::Toy => me.toy.into(),
            Subject::Defense => me.defense.into(),
            Subject::Key => me.has(Flags::KEY).into(),
            Subject::Item => Item::numbered(test.which.into()).map_or(0, |item| me.count(item).into()),
            Subject::Cash => percent(me.cash, fair_purse(me.level)),
            Subject::Savings => percent(me.bank, fair_purse(me.level)),
            Subject::Interest => percent(me.interest, me.most_interest),
            Subject::Attribute => of_par,
            Subject::Best => attributes.iter().all(|&other| other <= attribute).into(),
            Subject::Man => (me.person.gender == MALE).into(),
            Subject::Woman => (me.person.gender == FEMALE).into(),
            Subject::Wins => story.wins.into(),
            Subject::Sodas => me.soda_wins.into(),
            Subject::Day => self.day_of_season.into(),
            Subject::Stay => story.stay.into(),
            // 1 January 1970 was a Thursday, and Monday is 0.
            Subject::Weekday => ((u32::from(self.context.today.0) + 3) % 7 == test.which.into()).into(),
            Subject::Room => self.here.room.into(),
            Subject::Facility => self.here.facility.is_some_and(|facility| facility as u8 == test.which).into(),
            Subject::Chance => me.chance(test.odds.into()).into(),
            Subject::WeightedChance => {
                me.chance((i32::from(test.odds) + (of_par - 100) / 2).clamp(WORST_ODDS, BEST_ODDS)).into()
            }
            Subject::Won => (story.scene.ending == Ending::WON).into(),
            Subject::Lost => (story.scene.ending == Ending::LOST).into(),
            Subject::Ran => (story.scene.ending == Ending::FLED).into(),
            Subject::Since if mark.count == 0 => NEVER,
            Subject::Since => story.today.day.saturating_sub(mark.day).into(),
            Subject::Count => mark.count.into(),
        }
    }
}
