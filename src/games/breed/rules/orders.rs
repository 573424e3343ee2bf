//! What a player can do.

use super::events::Answer;
use super::goals::Verdict;
use super::map::{Ground, Square};
use super::planets::Planet;
use super::units::Unit;
use super::{Colony, LARGEST_NUMBER};

const BERTHS_PER_DOCK: i32 = 6;
/// How much of a building's price comes back when it is cleared, unless it is new and unused.
const REFUND_PERCENT: i32 = 25;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Order {
    Build(Unit, Square),
    /// Builds, and lays a road beside the building if it has none.
    BuildWithRoad(Unit, Square),
    /// Takes a building away.
    Clear(Square),
    /// Buys a unit from the yard.
    Buy(Unit),
    /// Sends a probe, a shuttle of settlers, every cruiser at home, or a diplomat.
    Send(Unit, Planet),
    ToggleExports,
    /// Answers the question of an event. Ending the turn refuses it.
    Answer(Answer),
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
    Price(Unit),
    /// This unit is needed first.
    Needs(Unit),
    NoBerth,
    /// The colony has the most that there can be.
    Enough,
    NotSurveyed,
    WrongPlanet,
    FewPeople,
    /// There is no room for another voyage.
    Busy,
    /// No free square has a road, or room for one.
    NoSquare,
    NoQuestion,
    /// What an event asks for is lacking.
    CannotAfford,
}

#[derive(Clone, Copy)]
pub struct Price {
    pub credits: i32,
    pub ore: i32,
}

/// The docking ports' room for ships.
#[derive(Clone, Copy)]
pub struct Berths {
    pub used: i32,
    pub total: i32,
}

impl Berths {
    pub fn have_room_for(self, unit: Unit) -> bool {
        self.used < self.total || !unit.needs_berth()
    }
}

pub(super) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

impl Colony {
    /// The second update of a kind costs twice as much as the first, and so on.
    #[inline(never)]
    pub fn price(&self, unit: Unit) -> Price {
        let facts = unit.facts();
        let times = if unit.is_update() { 1 + self.at_home.of(unit) } else { 1 };
        Price { credits: i32::from(facts.credits) * times, ore: i32::from(facts.ore) * times }
    }

    pub fn can_pay(&self, price: Price) -> bool {
        self.credits >= price.credits && self.ore >= price.ore
    }

    fn pay_for(&mut self, unit: Unit) -> Result<(), Refusal> {
        let price = self.price(unit);
        require(self.can_pay(price), Refusal::Price(unit))?;
        self.credits -= price.credits;
        self.ore -= price.ore;
        Ok(())
    }

    pub fn berths(&self) -> Berths {
        Berths {
            used: Unit::all().filter(|unit| unit.needs_berth()).map(|ship| self.count(ship)).sum(),
            total: BERTHS_PER_DOCK * self.census().working.of(Unit::Dock),
        }
    }

    #[inline(never)]
    pub fn obey(&mut self, order: Order) -> Result<(), Refusal> {
        require(self.verdict() == Verdict::Open, Refusal::GameOver)?;
        match order {
            Order::Send(unit, planet) if !self.is_open_ended() => self.launch(unit, planet),
            Order::EndTurn if !self.is_open_ended() => {
                self.end_turn();
                Ok(())
            }
            _ => self.obey_at_home(order),
        }
    }

    /// Obeys as a colony with no end does. It reaches none of the code of rivals, voyages or goals.
    pub fn obey_at_home(&mut self, order: Order) -> Result<(), Refusal> {
        match order {
            Order::Build(building, square) => self.build(building, square)?,
            Order::BuildWithRoad(building, square) => self.build_with_road(building, square)?,
            Order::Answer(answer) => self.answer(answer)?,
            Order::Clear(square) => self.clear(square)?,
            Order::Buy(unit) => self.buy(unit)?,
            Order::Send(..) => return Err(Refusal::WrongPlanet),
            Order::ToggleExports => self.set_exporting(!self.is_exporting()),
            Order::EndTurn => self.pass_turn(),
        }
        Ok(())
    }

    fn build(&mut self, building: Unit, square: Square) -> Result<(), Refusal> {
        require(building.is_building() && self.map.is_free(square), Refusal::Occupied)?;
        require(self.land().ground(square) != Ground::Rough, Refusal::Rough)?;
        self.pay_for(building)?;
        self.map.put(square, building);
        self.returnable.insert(square);
        Ok(())
    }

    fn build_with_road(&mut self, building: Unit, square: Square) -> Result<(), Refusal> {
        if building == Unit::Road || self.map.is_served(square) {
            return self.build(building, square);
        }
        let road = self.best_road_to(square).ok_or(Refusal::NoSquare)?;
        self.build(building, square)?;
        let laid = self.build(Unit::Road, road);
        if laid.is_err() {
            self.clear(square)?;
        }
        laid
    }

    /// Notes that the buildings of a kind have been used, so that none can be borrowed for a turn at no cost.
    #[inline(never)]
    pub(super) fn mark_used(&mut self, building: Unit) {
        for square in self.map.squares_of(building) {
            self.returnable.remove(square);
        }
    }

    fn clear(&mut self, square: Square) -> Result<(), Refusal> {
        let building = self.map.building_on(square).ok_or(Refusal::NothingThere)?;
        self.map.clear(square);
        let price = self.price(building);
        let mut refund = price.credits * REFUND_PERCENT / 100;
        if self.returnable.contains(square) {
            self.returnable.remove(square);
            refund = price.credits;
            self.ore += price.ore;
        }
        self.credits = (self.credits + refund).min(LARGEST_NUMBER);
        Ok(())
    }

    fn buy(&mut self, unit: Unit) -> Result<(), Refusal> {
        let berths = self.berths();
        require(unit.is_from_yard() && self.count(unit) < unit.limit(), Refusal::Enough)?;
        require(berths.total != 0 || unit == Unit::Droid, Refusal::Needs(Unit::Dock))?;
        require(berths.have_room_for(unit), Refusal::NoBerth)?;
        self.pay_for(unit)?;
        self.at_home.add(unit, 1);
        if unit != Unit::Droid {
            self.mark_used(Unit::Dock);
        }
        Ok(())
    }
}
