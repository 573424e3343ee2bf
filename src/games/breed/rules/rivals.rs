//! The three races that the computer runs. They grow stronger, settle, trade, quarrel and invade.

use super::ledger::Headline;
use super::planets::{FEDERATION, MUTANTS, PLANETS, SERAUNDE, TSEPAN, distance};
use super::units::*;
use super::voyages::CRUISER_FORCE;
use super::{Colony, NOBODY, Rival};

/// A race that thinks this well of another trades with it, and one that thinks this badly is at war.
pub const TREATY: i32 = 30;
pub const WAR: i32 = -30;
/// One that thinks this well of the player gives a planet to their next envoy.
pub const FRIENDSHIP: i32 = 70;

impl Colony {
    pub fn rival(&self, race: u8) -> &Rival {
        &self.rivals[usize::from(race % 4)]
    }

    /// What a race thinks of the player.
    #[inline(never)]
    pub fn regard(&self, race: u8) -> i32 {
        self.rival(race).regard[usize::from(self.race % 4)].into()
    }

    /// Each begins on the planet that is furthest from all who are there already.
    pub(super) fn place_rivals(&mut self) {
        for race in (0..4).filter(|&race| race != self.race).collect::<heapless::Vec<u8, 4>>() {
            let room = |planet: u8| {
                (0..PLANETS as u8)
                    .filter(|&other| self.owner(other) != NOBODY)
                    .map(|other| distance(planet, other))
                    .min()
            };
            let home = (1..PLANETS as u8).max_by_key(|&planet| room(planet)).unwrap_or(0);
            self.set_owner(home, race);
            self.rivals[usize::from(race % 4)] = Rival { home, strength: 20, regard: [0; 4] };
        }
    }

    /// Changes what a race thinks of the player, and tells them if that makes a treaty or a war.
    #[inline(never)]
    pub(super) fn shift_regard(&mut self, race: u8, by: i32) {
        let (before, after) = (self.regard(race), (self.regard(race) + by).clamp(-100, 100));
        self.rivals[usize::from(race % 4)].regard[usize::from(self.race % 4)] = after as i8;
        if before < TREATY && after >= TREATY {
            self.ledger.report(Headline::Treaty, 0, race);
        } else if before > WAR && after <= WAR {
            self.ledger.report(Headline::War, 0, race);
        }
    }

    #[inline(never)]
    pub(super) fn weaken(&mut self, race: u8, by: i32) {
        let (cap, rival) = (
            150 + 100 * i32::from(self.hardness) + 30 * self.planets_of(race),
            &mut self.rivals[usize::from(race % 4)],
        );
        rival.strength = (i32::from(rival.strength) - by).clamp(0, cap) as u16;
    }

    /// What it would take to capture a planet. A home world is twice as hard.
    #[inline(never)]
    pub fn defence(&self, planet: u8) -> i32 {
        let owner = self.owner(planet);
        if owner != self.race {
            let rival = self.rival(owner);
            return (30 + i32::from(rival.strength) / 3) * if planet == rival.home { 2 } else { 1 };
        }
        let orbit = 30 + CRUISER_FORCE * self.at_home(CRUISER) + 10 * self.at_home(DRONE) + 120 * self.at_home(STATION);
        let force = if planet == self.home { 2 * orbit + 25 * self.count(DISRUPTOR) } else { orbit };
        force + force * self.at_home(SHIELDS) / 4
    }

    /// Whether `attack` beats `defence`. Luck adds or takes up to a quarter.
    #[inline(never)]
    pub(super) fn battle(&mut self, attack: i32, defence: i32) -> bool {
        attack * (75 + self.roll(51)) > defence * 100
    }

    #[inline(never)]
    pub(super) fn move_rivals(&mut self) {
        for race in 0..4 {
            if race != self.race && self.planets_of(race) != 0 {
                self.grow(race);
                self.brood(race);
                self.act(race);
            }
        }
    }

    fn grow(&mut self, race: u8) {
        let partners = (0..4)
            .filter(|&other| {
                self.planets_of(other) != 0 && i32::from(self.rival(race).regard[usize::from(other)]) >= TREATY
            })
            .count() as i32;
        let gain = 1
            + i32::from(self.hardness)
            + self.planets_of(race) / 2
            + partners * if race == FEDERATION { 2 } else { 1 };
        self.weaken(race, -gain);
    }

    /// Opinions drift. The player is resented for being bigger, the more so in a harder game, and by the Tsepan.
    fn brood(&mut self, race: u8) {
        let envy = (self.planets_of(self.race) - self.planets_of(race)).max(0) + i32::from(race == TSEPAN);
        if self.roll(12) < i32::from(self.hardness) * (1 + envy) {
            self.shift_regard(race, -1);
        }
        let other = self.roll(4) as u8 % 4;
        if other == race || other == self.race || self.planets_of(other) == 0 {
            return;
        }
        let before = i32::from(self.rival(race).regard[usize::from(other)]);
        let after = (before + self.roll(31) - 15 - i32::from(race == TSEPAN) * 3).clamp(-60, 60);
        self.rivals[usize::from(race % 4)].regard[usize::from(other)] = after as i8;
        self.rivals[usize::from(other)].regard[usize::from(race % 4)] = after as i8;
        if before < TREATY && after >= TREATY {
            self.ledger.report(Headline::Dealing, other, race);
        } else if before > WAR && after <= WAR {
            self.ledger.report(Headline::Feuding, other, race);
        }
    }

    /// With strength enough, a race settles the nearest free planet or attacks the nearest of an enemy's.
    fn act(&mut self, race: u8) {
        let rival = *self.rival(race);
        let (strength, price) =
            (i32::from(rival.strength), (if race == MUTANTS { 45 } else { 60 }) + 15 * self.planets_of(race));
        if strength < price || self.roll(if race == SERAUNDE { 3 } else { 6 }) != 0 {
            return;
        }
        // Nobody goes for the player's home while there is a lesser prize.
        let is_open = |planet: u8| match self.owner(planet) {
            NOBODY => true,
            owner => {
                i32::from(rival.regard[usize::from(owner % 4)]) <= WAR
                    && (planet != self.home || self.planets_of(owner) == 1)
            }
        };
        let Some(planet) =
            (0..PLANETS as u8).filter(|&planet| is_open(planet)).min_by_key(|&planet| distance(rival.home, planet))
        else {
            return;
        };
        let owner = self.owner(planet);
        if owner == NOBODY {
            self.weaken(race, price);
            self.set_owner(planet, race);
            return self.ledger.report(Headline::Expanded, planet, race);
        }
        let won = self.battle(if race == TSEPAN { strength * 4 / 3 } else { strength }, self.defence(planet));
        self.weaken(race, strength * 2 / 3);
        if won {
            self.set_owner(planet, race);
        }
        if owner == self.race {
            self.add(DRONE, -1);
            self.ledger.report(if won { Headline::Invaded } else { Headline::Held }, planet, race);
        } else if won {
            self.ledger.report(Headline::Seized, planet, race);
        }
    }
}
