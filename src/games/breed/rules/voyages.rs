//! Ships that have been sent to another planet.

use super::ledger::Headline;
use super::orders::{Refusal, require};
use super::planets::{PLANETS, SERAUNDE, distance};
use super::units::*;
use super::{Colony, FRIENDSHIP, NOBODY};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The people whom a shuttle takes to settle a planet.
pub const SETTLERS: i32 = 50;
/// What a cruiser counts for in a battle.
pub const CRUISER_FORCE: i32 = 30;

/// An unused one has no unit.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct Voyage {
    pub unit: u8,
    pub ships: u8,
    pub planet: u8,
    pub turns: u8,
}

impl Colony {
    /// The turns that a voyage to `planet` takes.
    #[inline(never)]
    pub fn turns_to(&self, planet: u8) -> u8 {
        1 + distance(self.home, planet) / (4 + 2 * self.at_home(ENGINES) as u8 + 2 * u8::from(self.race == SERAUNDE))
    }

    pub fn is_surveyed(&self, planet: u8) -> bool {
        self.surveyed & 1 << (usize::from(planet) % PLANETS) != 0
    }

    /// What the cruisers at home would bring to a battle.
    pub fn fleet_force(&self) -> i32 {
        self.armed(CRUISER_FORCE * self.at_home(CRUISER))
    }

    #[inline(never)]
    pub(super) fn launch(&mut self, unit: u8, planet: u8) -> Result<(), Refusal> {
        let (owner, known) = (self.owner(planet), self.is_surveyed(planet));
        let suits = match unit {
            PROBE => !known,
            SHUTTLE => owner == NOBODY,
            CRUISER | DIPLOMAT => owner != NOBODY && owner != self.race,
            _ => false,
        };
        require(suits && usize::from(planet) < PLANETS, Refusal::WrongPlanet)?;
        require(self.at_home(unit) != 0, Refusal::Needs(unit))?;
        require(unit != PROBE || self.census().count(OBSERVATORY) != 0, Refusal::Needs(OBSERVATORY))?;
        require(known || matches!(unit, PROBE | DIPLOMAT), Refusal::NotSurveyed)?;
        require(unit != SHUTTLE || self.people >= 2 * SETTLERS, Refusal::FewPeople)?;
        let (ships, turns) = (if unit == CRUISER { self.at_home(unit) } else { 1 }, self.turns_to(planet));
        *self.voyages.iter_mut().find(|voyage| voyage.unit == 0).ok_or(Refusal::Busy)? =
            Voyage { unit, ships: ships as u8, planet, turns };
        self.add(unit, -ships);
        self.people -= if unit == SHUTTLE { SETTLERS } else { 0 };
        Ok(())
    }

    #[inline(never)]
    pub(super) fn sail(&mut self) {
        for place in 0..self.voyages.len() {
            let voyage = &mut self.voyages[place];
            voyage.turns = voyage.turns.saturating_sub(1);
            if voyage.unit != 0 && voyage.turns == 0 {
                let arrived = core::mem::replace(voyage, Voyage::new_zeroed());
                self.arrive(arrived);
            }
        }
    }

    /// A ship whose errand has been overtaken is home again at once, as are the survivors of a battle.
    #[inline(never)]
    fn arrive(&mut self, Voyage { unit, ships, planet, .. }: Voyage) {
        let owner = self.owner(planet);
        let is_foreign = owner != NOBODY && owner != self.race;
        let headline = match unit {
            PROBE => {
                self.surveyed |= 1 << (usize::from(planet) % PLANETS);
                Headline::Surveyed
            }
            SHUTTLE if owner == NOBODY => {
                self.set_owner(planet, self.race);
                Headline::Settled
            }
            SHUTTLE => {
                self.add(unit, 1);
                self.people += self.ledger.enter(super::ledger::Cause::Births, SETTLERS);
                Headline::Forestalled
            }
            CRUISER if is_foreign => self.assault(planet, ships.into()),
            DIPLOMAT if is_foreign && self.regard(owner) >= FRIENDSHIP && planet != self.rival(owner).home => {
                self.set_owner(planet, self.race);
                self.surveyed |= 1 << (usize::from(planet) % PLANETS);
                self.shift_regard(owner, -40);
                Headline::Ceded
            }
            DIPLOMAT if is_foreign => {
                self.shift_regard(owner, 35 - 4 * i32::from(self.hardness));
                Headline::Received
            }
            _ => return self.add(unit, ships.into()),
        };
        self.ledger.report(headline, planet, owner);
    }

    fn assault(&mut self, planet: u8, ships: i32) -> Headline {
        let (owner, defence) = (self.owner(planet), self.defence(planet));
        let won = self.battle(self.armed(CRUISER_FORCE * ships), defence);
        let lost = (defence / (CRUISER_FORCE * (3 + self.at_home(SHIELDS)))).max(if won { 0 } else { (ships + 1) / 2 });
        self.add(CRUISER, (ships - lost).max(0));
        self.shift_regard(owner, -100);
        self.weaken(owner, defence / 3);
        if won {
            self.set_owner(planet, self.race);
        }
        if won { Headline::Conquered } else { Headline::Repulsed }
    }
}
