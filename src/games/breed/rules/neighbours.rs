//! Where the rivals begin, and how their planets are fortified. Both differ from game to game.

use super::Colony;
use super::goals::{Outcome, Variable};
use super::planets::Planet;
use super::races::Race;
use super::rivals::Rival;

const STARTING_STRENGTH: u16 = 20;
/// Chance adds up to this many columns of the chart to a planet's distance, when a far one or a near one is chosen.
const FAR_HOME_LUCK: i32 = 24;
const NEAR_HOME_LUCK: i32 = 6;
/// The planets of a race that the player must drive out, besides its home.
const OUTPOSTS_OF_A_QUARRY: usize = 2;
/// A fort is up to this for each level of hardness and one more. A quarry's first planets have the least on top.
const MOST_FORT: i32 = 25;
const LEAST_FORT_OF_A_QUARRY: i32 = 50;

#[derive(Clone, Copy)]
enum Whereabouts {
    NextDoor,
    FarFromAll,
}

impl Colony {
    /// Whether the goals are to drive `race` out. One whose planets can lose the game is not given more of them.
    fn is_quarry(&self, race: Race) -> bool {
        let rules = |outcome| self.goals.rules(outcome).filter(|rule| rule.variable == Variable::PlanetsOf(race));
        race != self.race()
            && rules(Outcome::Win).any(|rule| rule.admits(0) && !rule.admits(1) && !rule.admits(2))
            && rules(Outcome::Loss).next().is_none()
    }

    /// A rival begins far from all who are there already. A quarry begins next door, with three planets.
    pub(super) fn place_rivals(&mut self) {
        let player = self.race();
        for race in Race::all().filter(|&race| race != player) {
            let is_quarry = self.is_quarry(race);
            let home = self.give_planet(race, if is_quarry { Whereabouts::NextDoor } else { Whereabouts::FarFromAll });
            *self.rival_mut(race) = Rival::new(home, STARTING_STRENGTH);
            if is_quarry {
                for _ in 0..OUTPOSTS_OF_A_QUARRY {
                    self.give_planet(race, Whereabouts::NextDoor);
                }
            }
        }
    }

    /// Gives `race` a free planet, but never the Sun.
    fn give_planet(&mut self, race: Race, whereabouts: Whereabouts) -> Planet {
        let mut best = Planet::Sun;
        let mut best_merit = i32::MIN;
        for planet in Planet::all() {
            if planet == Planet::Sun || self.owner(planet).is_some() {
                continue;
            }
            let merit = match whereabouts {
                Whereabouts::NextDoor => self.roll(NEAR_HOME_LUCK) - i32::from(planet.distance_to(self.home())),
                Whereabouts::FarFromAll => self.roll(FAR_HOME_LUCK) + self.distance_to_anybody(planet),
            };
            if merit > best_merit {
                best = planet;
                best_merit = merit;
            }
        }
        self.set_owner(best, Some(race));
        best
    }

    fn distance_to_anybody(&self, planet: Planet) -> i32 {
        let owned = Planet::all().filter(|&other| self.owner(other).is_some());
        owned.map(|other| planet.distance_to(other)).min().unwrap_or(0).into()
    }

    pub(super) fn raise_forts(&mut self) {
        for planet in Planet::all() {
            let mut fort = self.roll(MOST_FORT * (1 + self.hardness().level()) + 1);
            if self.owner(planet).is_some_and(|race| self.is_quarry(race)) {
                fort += LEAST_FORT_OF_A_QUARRY;
            }
            self.forts[planet as usize] = fort as u8;
        }
    }
}
