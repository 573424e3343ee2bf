//! Ships that have been sent to another planet.

use super::ledger::Cause;
use super::news::{Headline, News};
use super::orders::{Refusal, require};
use super::planets::Planet;
use super::races::Race;
use super::units::Unit;
use super::{Colony, FRIENDSHIP};
use doorjamb::prelude::record;

pub const MOST_VOYAGES: usize = 8;
/// The people whom a shuttle takes to settle a planet. As many must stay behind.
pub const SETTLERS: i32 = 50;
/// What a cruiser counts for in a battle.
pub const CRUISER_FORCE: i32 = 30;
/// An attack loses a cruiser for each so many cruisers' worth of defence, and one more for each shield update.
const DEFENDERS_PER_CRUISER_LOST: i32 = 3;
/// The defender loses this fraction of the planet's defence from its strength.
const DEFENCE_PER_STRENGTH_LOST: i32 = 3;

// Columns of the chart in a turn.
const SHIP_SPEED: i32 = 4;
const SPEED_PER_ENGINE_UPDATE: i32 = 2;
const SERAUNDE_EXTRA_SPEED: i32 = 2;

// Changes to a race's regard for the player.
const REGARD_FOR_AN_ENVOY: i32 = 35;
const ENVOY_LOSS_PER_HARDNESS: i32 = 4;
const REGARD_SPENT_ON_A_GIFT: i32 = 40;
const REGARD_LOST_BY_AN_ATTACK: i32 = 100;

record! {
    pub struct Voyage {
        /// The number of the kind of ship, or 0 if this is no voyage.
        unit: u8,
        ships: u8,
        planet: u8,
        pub turns_left: u8,
    }
}

impl Voyage {
    pub fn unit(self) -> Option<Unit> {
        Unit::from_number(self.unit)
    }

    pub fn planet(self) -> Planet {
        Planet::from_index(self.planet)
    }
}

impl Colony {
    /// The turns that a voyage to `planet` takes.
    #[inline(never)]
    pub fn turns_to(&self, planet: Planet) -> u8 {
        let mut speed = SHIP_SPEED + SPEED_PER_ENGINE_UPDATE * self.at_home.of(Unit::Engines);
        if self.race() == Race::Seraunde {
            speed += SERAUNDE_EXTRA_SPEED;
        }
        1 + (i32::from(self.home().distance_to(planet)) / speed) as u8
    }

    pub fn voyages_to(&self, planet: Planet) -> impl Iterator<Item = Voyage> {
        self.voyages.iter().copied().filter(move |voyage| voyage.unit().is_some() && voyage.planet() == planet)
    }

    /// How many of a unit are on a voyage.
    pub(super) fn away(&self, unit: Unit) -> i32 {
        self.voyages.iter().filter(|voyage| voyage.unit == unit.number()).map(|voyage| i32::from(voyage.ships)).sum()
    }

    /// For a colony with no end, whose voyages are followed elsewhere: counts `more` cruisers or shuttles as away, or
    /// with a negative number fewer. They keep their berths meanwhile.
    #[inline(never)]
    pub fn shift_away(&mut self, unit: Unit, more: i32) {
        let voyage = &mut self.voyages[usize::from(unit == Unit::Cruiser)];
        voyage.unit = unit.number();
        voyage.ships = (i32::from(voyage.ships) + more).clamp(0, u8::MAX.into()) as u8;
    }

    /// What the cruisers at home would bring to a battle.
    pub fn fleet_force(&self) -> i32 {
        self.armed(CRUISER_FORCE * self.at_home.of(Unit::Cruiser))
    }

    #[inline(never)]
    pub(super) fn launch(&mut self, unit: Unit, planet: Planet) -> Result<(), Refusal> {
        let is_surveyed = self.is_surveyed(planet);
        let is_of_use = match unit {
            Unit::Probe => !is_surveyed,
            Unit::Shuttle => self.owner(planet).is_none(),
            Unit::Cruiser | Unit::Diplomat => self.rival_on(planet).is_some(),
            _ => false,
        };
        require(is_of_use, Refusal::WrongPlanet)?;
        require(self.at_home.of(unit) != 0, Refusal::Needs(unit))?;
        if unit == Unit::Probe {
            require(self.census().working.of(Unit::Observatory) != 0, Refusal::Needs(Unit::Observatory))?;
        }
        require(is_surveyed || matches!(unit, Unit::Probe | Unit::Diplomat), Refusal::NotSurveyed)?;
        require(unit != Unit::Shuttle || self.people >= 2 * SETTLERS, Refusal::FewPeople)?;
        let ships = if unit == Unit::Cruiser { self.at_home.of(unit) } else { 1 };
        let turns_left = self.turns_to(planet);
        let free = self.voyages.iter_mut().find(|voyage| voyage.unit().is_none()).ok_or(Refusal::Busy)?;
        *free = Voyage { unit: unit.number(), ships: ships as u8, planet: planet.index(), turns_left };
        self.at_home.add(unit, -ships);
        if unit == Unit::Shuttle {
            self.people -= SETTLERS;
        } else if unit == Unit::Probe {
            self.mark_used(Unit::Observatory);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn move_ships(&mut self) {
        for place in 0..MOST_VOYAGES {
            let voyage = &mut self.voyages[place];
            voyage.turns_left = voyage.turns_left.saturating_sub(1);
            if let Some(unit) = voyage.unit()
                && voyage.turns_left == 0
            {
                let ended = core::mem::replace(voyage, Voyage::zeros());
                self.arrive(unit, ended.ships.into(), ended.planet());
            }
        }
    }

    /// Ships that find nothing left to do are home again at once, as are the survivors of a battle.
    #[inline(never)]
    fn arrive(&mut self, unit: Unit, ships: i32, planet: Planet) {
        let owner = self.owner(planet);
        let headline = match (unit, self.rival_on(planet)) {
            (Unit::Probe, _) => {
                self.survey(planet);
                Headline::Surveyed
            }
            (Unit::Shuttle, _) if owner.is_none() => {
                self.take_over(planet);
                Headline::Settled
            }
            (Unit::Shuttle, _) => {
                self.at_home.add(unit, 1);
                self.people += self.ledger.enter(Cause::Births, SETTLERS);
                Headline::Forestalled
            }
            (Unit::Cruiser, Some(rival)) => self.attack(planet, rival, ships),
            (Unit::Diplomat, Some(rival)) => self.negotiate(planet, rival),
            _ => {
                self.at_home.add(unit, ships);
                return;
            }
        };
        let news = News::of(headline).planet(planet);
        self.ledger.report(owner.map_or(news, |owner| news.race(owner)));
    }

    fn take_over(&mut self, planet: Planet) {
        self.set_owner(planet, Some(self.race()));
    }

    fn negotiate(&mut self, planet: Planet, rival: Race) -> Headline {
        if self.regard(rival) >= FRIENDSHIP && planet != self.rival(rival).home() {
            self.take_over(planet);
            self.survey(planet);
            self.shift_regard(rival, -REGARD_SPENT_ON_A_GIFT);
            return Headline::Ceded;
        }
        self.shift_regard(rival, REGARD_FOR_AN_ENVOY - ENVOY_LOSS_PER_HARDNESS * self.hardness().level());
        Headline::Received
    }

    fn attack(&mut self, planet: Planet, rival: Race, cruisers: i32) -> Headline {
        let defence = self.defence(planet);
        let is_won = self.battle(self.armed(CRUISER_FORCE * cruisers), defence);
        let mut lost = defence / (CRUISER_FORCE * (DEFENDERS_PER_CRUISER_LOST + self.at_home.of(Unit::Shields)));
        if !is_won {
            // A defeat costs at least half the fleet.
            lost = lost.max((cruisers + 1) / 2);
        }
        self.at_home.add(Unit::Cruiser, (cruisers - lost).max(0));
        self.shift_regard(rival, -REGARD_LOST_BY_AN_ATTACK);
        self.shift_strength(rival, -defence / DEFENCE_PER_STRENGTH_LOST);
        if !is_won {
            return Headline::Repulsed;
        }
        self.take_over(planet);
        Headline::Conquered
    }
}
