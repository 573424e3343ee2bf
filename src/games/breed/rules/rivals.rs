//! The three races that the computer runs. They grow stronger, settle, trade, quarrel and invade.

use super::Colony;
use super::news::{Headline, News};
use super::planets::Planet;
use super::races::{RACES, Race};
use super::units::Unit;
use super::voyages::CRUISER_FORCE;
use doorjamb::prelude::record;

/// A race that thinks this well of another trades with it, and one that thinks this badly is at war.
pub const TREATY: i32 = 30;
pub const WAR: i32 = -30;
/// One that thinks this well of the player gives a planet to their next envoy.
pub const FRIENDSHIP: i32 = 70;
/// How far regard can go either way: for the player, and between two rivals.
const STRONGEST_REGARD: i32 = 100;
const STRONGEST_REGARD_OF_RIVALS: i32 = 60;
/// How far regard between two rivals can drift in a turn, and how much further down it goes for the Tsepan.
const MOST_DRIFT: i32 = 15;
const TSEPAN_TEMPER: i32 = 3;
/// Regard for the player falls by one with a chance of hardness × (1 + envy) in this many.
const RESENTMENT_ODDS: i32 = 12;

// The most strength that a rival can have.
const STRENGTH_LIMIT: i32 = 150;
const STRENGTH_LIMIT_PER_HARDNESS: i32 = 100;
const STRENGTH_LIMIT_PER_PLANET: i32 = 30;
// What it gains in a turn, besides one, and one for each level of hardness.
const PLANETS_PER_STRENGTH_GAINED: i32 = 2;
const STRENGTH_PER_TREATY: i32 = 1;
const FEDERATION_STRENGTH_PER_TREATY: i32 = 2;
// The strength that it needs before it acts, and spends on settling a planet.
const SETTLING_COST: i32 = 60;
const MUTANT_SETTLING_COST: i32 = 45;
const SETTLING_COST_PER_PLANET: i32 = 15;
/// A rival that has the strength acts in one turn of this many.
const ACTS_ONE_TURN_IN: i32 = 6;
const SERAUNDE_ACT_ONE_TURN_IN: i32 = 3;

// What defends a planet.
pub const BASE_DEFENCE: i32 = 30;
const RIVAL_STRENGTH_PER_DEFENCE: i32 = 3;
pub const DRONE_DEFENCE: i32 = 10;
pub const SPACE_STATION_DEFENCE: i32 = 120;
pub const DISRUPTOR_DEFENCE: i32 = 25;
const HOME_DEFENCE_FACTOR: i32 = 2;
pub const DEFENCE_PERCENT_PER_SHIELD_UPDATE: i32 = 25;
/// Luck adds up to this to an attack, or takes it away.
const LUCK_PERCENT: i32 = 25;

record! {
    /// A race that the computer runs.
    pub struct Rival {
        home: u8,
        /// What it has to settle and fight with.
        pub strength: u16,
        regard: [i8; RACES],
    }
}

impl Rival {
    pub(super) fn new(home: Planet, strength: u16) -> Self {
        Self { home: home.index(), strength, regard: [0; _] }
    }

    pub fn home(&self) -> Planet {
        Planet::from_index(self.home)
    }

    /// What it thinks of `race`.
    fn regard_for(&self, race: Race) -> i32 {
        self.regard[race as usize].into()
    }

    pub fn set_regard_for(&mut self, race: Race, regard: i32) {
        self.regard[race as usize] = regard as i8;
    }
}

/// What a change of regard has begun.
enum Relations {
    Trade,
    War,
    Unchanged,
}

impl Relations {
    fn after_change(before: i32, after: i32) -> Self {
        if before < TREATY && after >= TREATY {
            Self::Trade
        } else if before > WAR && after <= WAR {
            Self::War
        } else {
            Self::Unchanged
        }
    }
}

impl Colony {
    pub fn rival(&self, race: Race) -> &Rival {
        &self.rivals[race as usize]
    }

    pub fn rival_mut(&mut self, race: Race) -> &mut Rival {
        &mut self.rivals[race as usize]
    }

    /// Whether `race` is not the player's, and still has a planet.
    pub fn is_living_rival(&self, race: Race) -> bool {
        race != self.race() && self.planets_of(race) != 0
    }

    /// What a race thinks of the player.
    #[inline(never)]
    pub fn regard(&self, race: Race) -> i32 {
        self.rival(race).regard_for(self.race())
    }

    /// Changes what a race thinks of the player, and tells them if that makes a treaty or a war.
    pub(super) fn shift_regard(&mut self, race: Race, by: i32) {
        let player = self.race();
        let before = self.regard(race);
        let after = (before + by).clamp(-STRONGEST_REGARD, STRONGEST_REGARD);
        self.rival_mut(race).set_regard_for(player, after);
        match Relations::after_change(before, after) {
            Relations::Trade => self.ledger.report(News::of(Headline::Treaty).race(race)),
            Relations::War => self.ledger.report(News::of(Headline::War).race(race)),
            Relations::Unchanged => {}
        }
    }

    #[inline(never)]
    pub(super) fn shift_strength(&mut self, race: Race, by: i32) {
        let limit = STRENGTH_LIMIT
            + STRENGTH_LIMIT_PER_HARDNESS * self.hardness().level()
            + STRENGTH_LIMIT_PER_PLANET * self.planets_of(race);
        let rival = self.rival_mut(race);
        rival.strength = (i32::from(rival.strength) + by).min(limit).max(0) as u16;
    }

    /// What it would take to capture a planet that has an owner.
    pub fn defence(&self, planet: Planet) -> i32 {
        if let Some(race) = self.rival_on(planet) {
            let rival = self.rival(race);
            let fort = i32::from(self.forts[planet as usize]);
            let defence = BASE_DEFENCE + fort + i32::from(rival.strength) / RIVAL_STRENGTH_PER_DEFENCE;
            return if planet == rival.home() { HOME_DEFENCE_FACTOR * defence } else { defence };
        }
        let mut defence = BASE_DEFENCE
            + CRUISER_FORCE * self.at_home.of(Unit::Cruiser)
            + DRONE_DEFENCE * self.at_home.of(Unit::Drone)
            + SPACE_STATION_DEFENCE * self.at_home.of(Unit::Station);
        if planet == self.home() {
            defence = HOME_DEFENCE_FACTOR * defence + DISRUPTOR_DEFENCE * self.count(Unit::Disruptor);
        }
        defence + defence * self.at_home.of(Unit::Shields) * DEFENCE_PERCENT_PER_SHIELD_UPDATE / 100
    }

    /// Whether `attack`, with its luck, beats `defence`.
    #[inline(never)]
    pub(super) fn battle(&mut self, attack: i32, defence: i32) -> bool {
        let percent = 100 + self.roll_either_way(LUCK_PERCENT);
        attack * percent > defence * 100
    }

    /// A number from `-most` to `most`.
    fn roll_either_way(&mut self, most: i32) -> i32 {
        self.roll(2 * most + 1) - most
    }

    #[inline(never)]
    pub(super) fn move_rivals(&mut self) {
        for race in Race::all() {
            if self.is_living_rival(race) {
                self.grow(race);
                self.resent_player(race);
                self.drift_from_another_rival(race);
                self.expand(race);
            }
        }
    }

    fn grow(&mut self, race: Race) {
        let is_partner = |&other: &Race| self.planets_of(other) != 0 && self.rival(race).regard_for(other) >= TREATY;
        let treaties = Race::all().filter(is_partner).count() as i32;
        let per_treaty = if race == Race::Federation { FEDERATION_STRENGTH_PER_TREATY } else { STRENGTH_PER_TREATY };
        let from_planets = self.planets_of(race) / PLANETS_PER_STRENGTH_GAINED;
        self.shift_strength(race, 1 + self.hardness().level() + from_planets + treaties * per_treaty);
    }

    /// The player is resented for being bigger, the more so in a harder game, and by the Tsepan.
    fn resent_player(&mut self, race: Race) {
        let lead = (self.planets_of(self.race()) - self.planets_of(race)).max(0);
        let envy = lead + i32::from(race == Race::Tsepan);
        if self.roll(RESENTMENT_ODDS) < self.hardness().level() * (1 + envy) {
            self.shift_regard(race, -1);
        }
    }

    /// Changes what this rival and another think of each other.
    fn drift_from_another_rival(&mut self, race: Race) {
        let other = Race::from_index(self.roll(RACES as i32) as u8);
        if other == race || !self.is_living_rival(other) {
            return;
        }
        let temper = if race == Race::Tsepan { TSEPAN_TEMPER } else { 0 };
        let drift = self.roll_either_way(MOST_DRIFT) - temper;
        let before = self.rival(race).regard_for(other);
        let after = (before + drift).clamp(-STRONGEST_REGARD_OF_RIVALS, STRONGEST_REGARD_OF_RIVALS);
        self.rival_mut(race).set_regard_for(other, after);
        self.rival_mut(other).set_regard_for(race, after);
        let headline = match Relations::after_change(before, after) {
            Relations::Trade => Headline::Dealing,
            Relations::War => Headline::Feuding,
            Relations::Unchanged => return,
        };
        self.ledger.report(News::of(headline).race(race).second_race(other));
    }

    /// With strength enough, a race settles the nearest free planet or invades the nearest of an enemy's.
    fn expand(&mut self, race: Race) {
        let base_cost = if race == Race::Mutants { MUTANT_SETTLING_COST } else { SETTLING_COST };
        let cost = base_cost + SETTLING_COST_PER_PLANET * self.planets_of(race);
        let odds = if race == Race::Seraunde { SERAUNDE_ACT_ONE_TURN_IN } else { ACTS_ONE_TURN_IN };
        if i32::from(self.rival(race).strength) < cost || self.roll(odds) != 0 {
            return;
        }
        let Some(planet) = self.nearest_prize(race) else { return };
        if self.owner(planet).is_some() {
            self.invade(race, planet);
            return;
        }
        self.shift_strength(race, -cost);
        self.set_owner(planet, Some(race));
        self.ledger.report(News::of(Headline::Expanded).race(race).planet(planet));
    }

    /// Nobody goes for the player's home while the player has another planet.
    fn nearest_prize(&self, race: Race) -> Option<Planet> {
        let rival = self.rival(race);
        let is_prize = |&planet: &Planet| {
            self.owner(planet).is_none_or(|owner| {
                rival.regard_for(owner) <= WAR && (planet != self.home() || self.planets_of(owner) == 1)
            })
        };
        Planet::all().filter(is_prize).min_by_key(|&planet| rival.home().distance_to(planet))
    }

    /// The Tsepan attack a third harder. Win or lose, an invasion spends two thirds of a race's strength.
    fn invade(&mut self, race: Race, planet: Planet) {
        let is_players = self.owns(planet);
        let strength = i32::from(self.rival(race).strength);
        let attack = if race == Race::Tsepan { strength * 4 / 3 } else { strength };
        let is_won = self.battle(attack, self.defence(planet));
        self.shift_strength(race, -strength * 2 / 3);
        if is_won {
            self.set_owner(planet, Some(race));
        }
        if is_players {
            self.at_home.add(Unit::Drone, -1);
        }
        let headline = match (is_players, is_won) {
            (true, true) => Headline::Invaded,
            (true, false) => Headline::Held,
            (false, true) => Headline::Seized,
            (false, false) => return,
        };
        self.ledger.report(News::of(headline).race(race).planet(planet));
    }
}
