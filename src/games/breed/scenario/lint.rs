//! Rules that are well written and still cannot be what was meant.

use super::{Faults, Scenario};
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::goals::{Bounds, Outcome, Variable};
use crate::games::breed::rules::planets::PLANETS;
use crate::games::breed::rules::races::Race;
use doorjamb::prelude::{Random, text};

impl Scenario {
    /// The player's own planets go by two names. This gives one of them for both.
    fn usual_name(&self, variable: Variable) -> Variable {
        if variable == Variable::PlanetsOf(self.start.race) { Variable::OwnPlanets } else { variable }
    }

    /// The values that a variable can have when the goals are judged.
    fn bounds(&self, variable: Variable) -> Bounds {
        let mut bounds = variable.bounds();
        if variable == Variable::Date {
            bounds.least = self.start.date + 1;
        }
        bounds
    }

    /// What is left of a variable's values by the first `count` rules for winning.
    fn winning_bounds(&self, variable: Variable, count: usize) -> Bounds {
        let mut bounds = self.bounds(variable);
        // It takes two passes, since a `!` only counts once the others have brought an end of the range to it.
        for _ in 0..2 {
            for rule in self.goals.rules(Outcome::Win).take(count) {
                if self.usual_name(rule.variable) == self.usual_name(variable) {
                    bounds = rule.narrow(bounds);
                }
            }
        }
        bounds
    }

    /// Whether the first `count` rules for winning leave `variable` no value, or need more planets than there are.
    fn is_contradiction(&self, variable: Variable, count: usize) -> bool {
        let needed = Race::all().map(|race| self.winning_bounds(Variable::PlanetsOf(race), count).least);
        self.winning_bounds(variable, count).is_empty() || needed.fold(0, i32::saturating_add) > PLANETS as i32
    }

    #[inline(never)]
    pub(super) fn lint(&self, path: &[u8], faults: &mut Faults) {
        let colony = &mut Colony::zeros();
        colony.found(&self.start, &self.goals, Random::new(0));
        let census = colony.census();
        // One rule for winning that holds at the start only says "keep it so".
        let is_won = self.goals.rules(Outcome::Win).all(|rule| rule.holds(colony, &census));
        for outcome in Outcome::BOTH {
            let lines = &self.rule_lines[outcome as usize];
            for (place, (rule, &line)) in self.goals.rules(outcome).zip(lines).enumerate() {
                let bounds = self.bounds(rule.variable);
                let contradicts = |count| self.is_contradiction(rule.variable, count);
                let cause = match outcome {
                    _ if rule.narrow(bounds).is_empty() => {
                        text!("this rule can never hold; its variable goes from {} to {}")
                    }
                    Outcome::Win if contradicts(place + 1) && !contradicts(place) => {
                        text!("this rule can never hold together with those above it")
                    }
                    Outcome::Win if is_won && place == 0 => text!("every rule for winning already holds at the start"),
                    Outcome::Loss if rule.holds(colony, &census) => {
                        text!("this rule for losing already holds at the start")
                    }
                    _ => continue,
                };
                faults.warn(path, line, cause, &[bounds.least.into(), bounds.most.into()]);
            }
        }
    }
}
