//! Governors of five styles, who know nothing that a caller could not see.

use super::books::Memory;
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::battle::{Defenders, force_on};
use crate::games::breed::frontier::rules::goods::{Good, Offer, Side};
use crate::games::breed::frontier::rules::message::Kind;
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber, homes_offered};
use crate::games::breed::frontier::rules::system::{MOST_OUTPOSTS, Place};
use crate::games::breed::rules::Order;
use crate::games::breed::rules::events::{Answer, Event};
use crate::games::breed::rules::ledger::Figure;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit::{self, *};
use doorjamb::prelude::Name;
use std::format;
use std::vec::Vec;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Style {
    /// Fills its map, houses more in space stations, and keeps a small fleet.
    Builder,
    /// Keeps shuttles and treaties, and deals as often as it can.
    Trader,
    /// Keeps a fleet, and takes outposts and loot with it.
    Raider,
    /// Calls every sixth day.
    Absentee,
    /// Joins on day 15, and does some of everything.
    Latecomer,
}

impl Style {
    pub const ALL: [Self; 5] = [Self::Builder, Self::Trader, Self::Raider, Self::Absentee, Self::Latecomer];

    fn calls_on(self, day: u8) -> bool {
        match self {
            Self::Absentee => day % 6 == 1,
            Self::Latecomer => day >= 15,
            _ => true,
        }
    }
}

pub struct Bot {
    pub style: Style,
    pub number: SeatNumber,
    /// Picks its race and its name.
    quirk: u32,
}

impl Bot {
    pub fn new(style: Style, quirk: u32) -> Self {
        Self { style, number: SeatNumber::NOBODY, quirk }
    }

    /// Makes today's call, if its style has one.
    pub fn call(&mut self, memory: &mut Memory) {
        if !self.style.calls_on(memory.system.day) {
            return;
        }
        if self.number.is_nobody() {
            let name = format!("{:?} {}", self.style, self.quirk);
            let homes = homes_offered(&memory.system, &Name::new(name.as_bytes()).unwrap());
            let home = homes.into_iter().min_by_key(|planet| planet.facts().danger).unwrap();
            self.number = memory.join(&name, Race::from_index(self.quirk as u8), home);
        }
        memory.call(self.number);
        Call { memory, me: self.number, style: self.style }.play();
    }
}

struct Call<'a> {
    memory: &'a mut Memory,
    me: SeatNumber,
    style: Style,
}

impl Call<'_> {
    fn seat(&self) -> &Seat {
        self.memory.seat(self.me)
    }

    fn act(&mut self, action: Action, other: SeatNumber) -> bool {
        self.memory.act(self.me, action, other).is_ok()
    }

    fn order(&mut self, order: Order) -> bool {
        self.memory.seat_mut(self.me).give_order(order).is_ok()
    }

    fn get(&mut self, unit: Unit) -> bool {
        let colony = &self.seat().colony;
        if !colony.can_pay(colony.price(unit)) {
            false
        } else if unit.is_building() {
            colony.best_square(unit).is_some_and(|square| self.order(Order::BuildWithRoad(unit, square)))
        } else {
            self.order(Order::Buy(unit)) || unit.needs_berth() && self.get(Dock) && self.order(Order::Buy(unit))
        }
    }

    fn get_up_to(&mut self, unit: Unit, count: i32) {
        while self.seat().colony.count(unit) < count && self.get(unit) {}
    }

    fn others(&self) -> Vec<SeatNumber> {
        self.memory.system.seat_numbers().filter(|&other| other != self.me).collect()
    }

    fn age(&self) -> i32 {
        self.memory.system.day.into()
    }

    fn play(&mut self) {
        self.settle();
        while self.seat().turns != 0 {
            self.govern();
        }
        self.defend();
        self.make_treaties();
        if self.style == Style::Raider {
            self.arm();
        }
        self.trade();
        if self.style == Style::Builder {
            self.get_up_to(Cruiser, 6);
            let colony = &self.seat().colony;
            if colony.census().homes < colony.people + 100 && colony.rating > 85 && self.age() > 12 {
                self.get(Station);
            }
        }
        while self.act(Action::RaiseBeacon, SeatNumber::NOBODY) {}
        if self.style == Style::Latecomer || self.seat().colony.credits > 30_000 {
            self.arm();
        }
        self.attack();
    }

    /// What the town needs next.
    fn need(&self) -> Option<Unit> {
        let colony = &self.seat().colony;
        let census = colony.census();
        let people = colony.people;
        let have = |unit| census.working.of(unit);
        let people_per_mine = if self.style == Style::Raider { 170 } else { 280 };
        let has_room = census.served_buildings + have(Road) < if self.style == Style::Builder { 120 } else { 104 };
        let needs = [
            (census.spare_energy() < 6, Power),
            (census.output(census.full_harvest) < people / 8 + 8 && colony.ledger.total(Figure::Food) < 9, Farm),
            (census.traffic > 95, Road),
            (have(Disruptor) < 1 + people / 700 + colony.count(Alien) / 3, Disruptor),
            (has_room && census.homes < people + 30 + people / 30, House),
            (census.lawless(people + 30) != 0, Law),
            (self.style == Style::Builder && have(Law) < (people / 250).min(4), Law),
            (have(Commerce) * 250 < people - 100, Commerce),
            (have(Mine) < people / people_per_mine, Mine),
            (have(Dock) == 0, Dock),
            (have(Observatory) == 0, Observatory),
            (colony.ore + 60 > census.ore_room() && have(OreSilo) < 2, OreSilo),
        ];
        needs.into_iter().find_map(|(is_needed, unit)| is_needed.then_some(unit))
    }

    fn govern(&mut self) {
        if let Some(question) = self.seat().colony.question() {
            let is_wise = !matches!(question.event, Event::Trader | Event::Glut | Event::Strike);
            if is_wise {
                self.order(Order::Answer(Answer::Accept));
            }
        }
        while self.need().is_some_and(|unit| self.get(unit)) {}
        assert!(self.order(Order::EndTurn));
    }

    fn settle(&mut self) {
        let system = self.memory.system;
        let wanted = if self.style == Style::Raider { 1 } else { 2 };
        let is_free = |&place: &Place| system.outpost(place).owner.is_nobody() && system.outpost(place).guns == 0;
        let free: Vec<_> = system.places().filter(is_free).collect();
        if system.outposts_of(self.me) < wanted && !free.is_empty() {
            self.get_up_to(Shuttle, 1);
            self.act(Action::Settle(free[usize::from(self.me.get()) % free.len()]), SeatNumber::NOBODY);
        }
    }

    /// Meets the biggest fleet that is coming with the cruisers, and with drones.
    fn defend(&mut self) {
        let inbound = self.memory.voyages.iter().filter(|fleet| fleet.is(Kind::Fleet) && fleet.receiver == self.me);
        let Some(&fleet) = inbound.max_by_key(|fleet| fleet.ships) else { return };
        let force = i32::from(fleet.ships) * i32::from(fleet.ship_force);
        self.act(Action::Guard(fleet.place), self.me);
        let shortfall = force - Defenders::of(&self.memory.system, self.seat(), fleet.place).force;
        let drones = (shortfall / 10 + 2).max(0);
        if drones <= 15 {
            self.get_up_to(Drone, self.seat().ships(Drone) + drones);
            self.act(Action::Fortify(fleet.place, drones.min(self.seat().ships(Drone)) as u8), self.me);
        }
    }

    fn make_treaties(&mut self) {
        let wanted = match self.style {
            Style::Raider => 0,
            Style::Trader => 3,
            _ => 1,
        };
        for other in self.others() {
            let suits = other.computer_race().is_some_and(|race| race != Race::Tsepan);
            if self.seat().treaties() < wanted && suits && !self.seat().partners.has(other) && self.age() > 3 {
                self.get_up_to(Diplomat, 1);
                self.act(Action::Woo, other);
            }
        }
    }

    fn arm(&mut self) {
        let age = self.age();
        self.get_up_to(Probe, 3);
        self.get_up_to(Cruiser, 3 + age / 2);
        self.get_up_to(Weapons, age / 6);
        self.get_up_to(Cruiser, 3 + age);
        self.get_up_to(Shields, age / 10);
    }

    /// Whether it wants to take an offer.
    fn likes(&self, offer: Offer) -> bool {
        let seat = self.seat();
        let ware = offer.good();
        let stage = seat.stage_price(&self.memory.system);
        let wanted = match ware {
            Good::Ore if self.style == Style::Raider => 200,
            Good::Food => seat.colony.people / 4,
            _ => 2 * stage.of(ware),
        };
        let percent = 100 * i32::from(offer.price) / ware.usual_price();
        let is_keen = self.style == Style::Trader;
        match offer.side() {
            Side::Selling => seat.stock(ware) < wanted && percent < 125 || is_keen && percent < 110,
            Side::Buying => seat.stock(ware) >= wanted + ware.lot() || is_keen && ware != Good::Crystal && percent > 90,
        }
    }

    fn trade(&mut self) {
        if self.style == Style::Trader {
            self.get_up_to(Shuttle, (2 + self.age() / 2).min(6));
            self.get_up_to(Holds, self.age() / 6);
            if self.seat().offers[0].lots == 0 && self.seat().colony.ore > 200 {
                self.act(Action::MakeOffer(Offer::new(Side::Selling, Good::Ore, 450, 2)), self.me);
            }
        } else {
            self.get_up_to(Shuttle, 2);
        }
        let mut offers = Vec::new();
        for other in self.others() {
            offers.extend((0..).zip(self.memory.seat(other).offers).map(|(slot, offer)| (other, slot, offer)));
        }
        offers.sort_by_key(|&(_, _, offer)| (offer.good() != Good::Crystal, offer.price));
        for (other, slot, offer) in offers {
            if offer.lots != 0 && self.likes(offer) {
                self.act(Action::Deal(slot, offer), other);
            }
        }
    }

    /// Sends fleets where they are likely to win: to natives, or to a seat that it has probed.
    fn attack(&mut self) {
        let system = self.memory.system;
        let is_warlike = matches!(self.style, Style::Raider | Style::Latecomer) || self.seat().ships(Cruiser) > 8;
        let mut targets: Vec<_> = system.places().map(|place| (system.outpost(place).owner, place)).collect();
        targets.retain(|_| system.outposts_of(self.me) < MOST_OUTPOSTS);
        targets.retain(|&(owner, place)| system.stars(place) > 1 && (is_warlike || owner.is_nobody()));
        targets.sort_by_key(|&(_, place)| (3 - system.stars(place), system.outpost(place).guns));
        if is_warlike {
            let mut others = self.others();
            others.sort_by_key(|&other| -self.memory.seat(other).renown());
            targets.extend(others.into_iter().map(|other| (other, Place::HOME)));
        }
        for (owner, place) in targets {
            let is_bound = self
                .memory
                .voyages
                .iter()
                .any(|it| it.is(Kind::Fleet) && it.sender == self.me && it.place == place && it.receiver == owner);
            let may_attack = self.seat().may_attack(&system, self.memory.seat(owner), place).is_ok();
            if is_bound || !may_attack || !owner.is_nobody() && !self.act(Action::Probe, owner) {
                continue;
            }
            let target = self.memory.seat(owner);
            let lands = system.day + self.seat().days_to(target, place);
            let defence = Defenders::of(&system, target, place).force;
            let margin = if target.is_caller() { 170 } else { 135 };
            let ships = 1 + defence * margin / 100 / force_on(&system, lands, self.seat().ship_force());
            if ships <= self.seat().ships(Cruiser) {
                let ships = (ships * 3 / 2).min(self.seat().ships(Cruiser));
                self.act(Action::Attack(place, ships as u8), owner);
            }
        }
    }
}
