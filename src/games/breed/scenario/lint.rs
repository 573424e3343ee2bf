//! Rules that are well written and still cannot be what was meant.

use super::{Faults, Scenario};
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::goals::{DATE, Rule, Variable};
use crate::games::breed::rules::planets::PLANETS;
use doorjamb::prelude::{Random, text};
use zerocopy::FromZeros;

impl Scenario {
    /// The player's own planets go by two names.
    fn meaning(&self, rule: Rule) -> Variable {
        if rule.variable == Variable(b'A', self.start.race + 1) { Variable(b'P', 0) } else { rule.variable }
    }

    /// The values that a rule's variable can have when the goals are judged.
    fn range(&self, rule: Rule) -> (i32, i32) {
        let (least, most) = rule.variable.range().unwrap_or_default();
        (if rule.variable == DATE { self.start.date + 1 } else { least }, most)
    }

    /// What is left of a variable's values by the first `count` rules for winning.
    fn winning_range(&self, rule: Rule, count: usize) -> (i32, i32) {
        let others = || self.goals.rules(false).take(count).filter(|&other| self.meaning(other) == self.meaning(rule));
        // Twice, since a `!` only bites once the others have brought an end of the range to it.
        others().chain(others()).fold(self.range(rule), |range, other| other.narrow(range))
    }

    /// How many planets the first `count` rules for winning need to be owned.
    fn planets_needed(&self, count: usize) -> i32 {
        let rule = |race| Rule { variable: Variable(b'A', race), operator: b'>', number: 0 };
        (1..5).map(|race| self.winning_range(rule(race), count).0).sum()
    }

    #[inline(never)]
    pub(super) fn lint(&self, path: &[u8], faults: &mut Faults) {
        let colony = &mut Colony::new_zeroed();
        colony.found(&self.start, &self.goals, Random::new(0));
        let census = colony.census();
        let is_empty = |(least, most): (i32, i32)| least > most;
        // One rule for winning that holds at the start only says "keep it so".
        let is_won = self.goals.rules(false).all(|rule| rule.holds(colony, &census));
        for losing in [false, true] {
            for ((place, rule), &line) in self.goals.rules(losing).enumerate().zip(&self.lines[usize::from(losing)]) {
                let spoils =
                    |count| is_empty(self.winning_range(rule, count)) || self.planets_needed(count) > PLANETS as i32;
                let (least, most) = self.range(rule);
                let cause = match losing {
                    _ if is_empty(rule.narrow((least, most))) => {
                        text!("this rule can never hold; its variable goes from {} to {}")
                    }
                    false if spoils(place + 1) && !spoils(place) => {
                        text!("this rule can never hold together with those above it")
                    }
                    _ if !rule.holds(colony, &census) => continue,
                    false if is_won && place == 0 => text!("every rule for winning already holds at the start"),
                    false => continue,
                    true => text!("this rule for losing already holds at the start"),
                };
                faults.flaw(path, line, cause, &[least.into(), most.into()]);
            }
        }
    }
}
