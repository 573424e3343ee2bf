//! What a player can do.

use super::Colony;
use super::goals::Verdict;
use super::planets::{Ground, Land};
use super::units::*;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Order {
    /// Builds a unit on a square.
    Build(u8, u8),
    /// Clears a square, and gets a quarter of the price back.
    Clear(u8),
    /// Buys a unit from the yard.
    Buy(u8),
    /// Sends a probe, a shuttle of settlers, every cruiser at home, or a diplomat, to a planet.
    Send(u8, u8),
    ToggleExports,
    EndTurn,
}

/// Why an order was not carried out. Nothing has changed.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Refusal {
    GameOver,
    Occupied,
    Rough,
    NothingThere,
    /// Credits or ore for this unit are lacking.
    Price(u8),
    /// This unit is needed first.
    Needs(u8),
    NoBerth,
    Enough,
    NotSurveyed,
    WrongPlanet,
    FewPeople,
    Busy,
}

pub(super) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

impl Colony {
    /// What a unit costs in credits and ore. Each update costs as much again as the last.
    #[inline(never)]
    pub fn price(&self, number: u8) -> (i32, i32) {
        let times = if number >= WEAPONS { 1 + self.at_home(number) } else { 1 };
        (i32::from(unit(number).credits) * times, i32::from(unit(number).ore) * times)
    }

    fn pay(&mut self, number: u8) -> Result<(), Refusal> {
        let (credits, ore) = self.price(number);
        require(self.credits >= credits && self.ore >= ore, Refusal::Price(number))?;
        (self.credits, self.ore) = (self.credits - credits, self.ore - ore);
        Ok(())
    }

    /// Berths in use, and in all.
    #[inline(never)]
    pub fn berths(&self) -> (i32, i32) {
        (self.count(SHUTTLE) + self.count(CRUISER) + self.count(DIPLOMAT), 6 * self.census().count(DOCK))
    }

    #[inline(never)]
    pub fn obey(&mut self, order: Order) -> Result<(), Refusal> {
        require(self.verdict() == Verdict::Open, Refusal::GameOver)?;
        match order {
            Order::Build(number, square) => {
                let square = usize::from(square);
                require(is_building(number) && self.map.get(square) == Some(&0), Refusal::Occupied)?;
                require(Land::of(self.home).ground(square) != Ground::Rough, Refusal::Rough)?;
                self.pay(number)?;
                self.map.get_mut(square).into_iter().for_each(|place| *place = number);
            }
            Order::Clear(square) => {
                let place = self.map.get_mut(usize::from(square)).filter(|place| is_building(**place));
                let number = core::mem::take(place.ok_or(Refusal::NothingThere)?);
                self.credits = (self.credits + self.price(number).0 / 4).min(super::MOST);
            }
            Order::Buy(number) => {
                let ((used, berths), most) =
                    (self.berths(), if number >= WEAPONS { MOST_UPGRADES } else { MOST_SHIPS });
                require(is_from_yard(number) && self.count(number) < most.into(), Refusal::Enough)?;
                require(berths != 0 || number == DROID, Refusal::Needs(DOCK))?;
                require(used < berths || !needs_berth(number), Refusal::NoBerth)?;
                self.pay(number)?;
                self.add(number, 1);
            }
            Order::Send(number, planet) => self.launch(number, planet)?,
            Order::ToggleExports => self.exporting ^= 1,
            Order::EndTurn => self.end_turn(),
        }
        Ok(())
    }
}
