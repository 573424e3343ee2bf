//! A governor who reads the goals and the figures, and nothing that a player could not see.

use crate::games::breed::rules::goals::{Rule, Variable};
use crate::games::breed::rules::ledger::{Account, Cause};
use crate::games::breed::rules::planets::{CENTRE, Ground, Land, PLANETS, SQUARES, WIDTH};
use crate::games::breed::rules::units::*;
use crate::games::breed::rules::{Colony, NOBODY, Order, WAR, neighbours};
use std::vec::Vec;

pub struct Bot<'a> {
    colony: &'a mut Colony,
    /// Those that were carried out.
    orders: Vec<Order>,
}

/// Gives a turn's orders and ends it. Returns the orders.
pub fn play_turn(colony: &mut Colony) -> Vec<Order> {
    let mut bot = Bot { colony, orders: Vec::new() };
    bot.dispatch();
    while bot.orders.len() < 30 && bot.wish().is_some_and(|unit| bot.get(unit)) {}
    let hoarding = bot.wanted(Variable(b'O', 0)) > 0 && bot.colony.credits > 1500;
    if hoarding == (bot.colony.exporting != 0) {
        bot.obey(Order::ToggleExports);
    }
    assert!(bot.obey(Order::EndTurn));
    bot.orders
}

impl Bot<'_> {
    fn obey(&mut self, order: Order) -> bool {
        self.colony.obey(order).map(|()| self.orders.push(order)).is_ok()
    }

    /// The least that a variable must be to win.
    fn wanted(&self, variable: Variable) -> i32 {
        self.colony
            .goals
            .rules(false)
            .filter(|rule| rule.variable == variable)
            .map(|rule| rule.narrow((0, i32::MAX)).0)
            .max()
            .unwrap_or(0)
    }

    fn is_forbidden(&self, unit: u8) -> bool {
        self.colony.goals.rules(true).any(|rule| rule.variable == Variable(b'U', unit))
    }

    /// The race that must be driven out.
    fn enemy(&self) -> Option<u8> {
        self.colony
            .goals
            .rules(false)
            .find_map(|Rule { variable, number, .. }| (variable.0 == b'A' && number == 0).then(|| variable.1 - 1))
    }

    fn needs_planets(&self) -> bool {
        self.colony.planets_of(self.colony.race) < self.wanted(Variable(b'P', 0))
            || self.enemy().is_some_and(|race| self.colony.planets_of(race) != 0)
    }

    /// The planets to go for, best first.
    fn targets(&self) -> Vec<u8> {
        let colony = &*self.colony;
        let mut targets: Vec<_> =
            (0..PLANETS as u8).filter(|&planet| self.needs_planets() && colony.owner(planet) != colony.race).collect();
        targets.sort_by_key(|&planet| {
            let owner = colony.owner(planet);
            let is_home = owner != NOBODY && colony.rival(owner).home == planet;
            (
                owner != NOBODY,
                Some(owner) != self.enemy(),
                owner != NOBODY && colony.regard(owner) > WAR,
                if self.is_forbidden(CRUISER) { (is_home, owner) } else { (false, owner) },
                colony.turns_to(planet),
            )
        });
        targets
    }

    fn is_bound(&self, unit: u8, planet: u8) -> bool {
        self.colony.voyages.iter().any(|voyage| (voyage.unit, voyage.planet) == (unit, planet))
    }

    fn dispatch(&mut self) {
        for planet in self.targets().into_iter().take(3) {
            let unit = match self.colony.owner(planet) {
                owner if owner != NOBODY && self.is_forbidden(CRUISER) => DIPLOMAT,
                _ if !self.colony.is_surveyed(planet) => PROBE,
                NOBODY if self.colony.people > 200 => SHUTTLE,
                NOBODY => continue,
                _ if self.colony.fleet_force() * 3 > self.colony.defence(planet) * 5
                    && self.colony.at_home(CRUISER) >= 5 =>
                {
                    CRUISER
                }
                _ => continue,
            };
            if !self.is_bound(unit, planet) {
                self.obey(Order::Send(unit, planet));
            }
        }
    }

    /// What to get next. If it cannot be had, the turn's money is saved for it.
    fn wish(&self) -> Option<u8> {
        let (colony, census) = (&*self.colony, self.colony.census());
        let (have, people) = (|unit| colony.count(unit), colony.people);
        let short_of = |unit| have(unit) < self.wanted(Variable(b'U', unit));
        let (spacefaring, free_hands) =
            (self.needs_planets() || (PROBE..=ENGINES).any(short_of), census.hands - census.jobs);
        let town =
            self.wanted(Variable(b'I', 0)).max(if spacefaring { 600 + 250 * i32::from(colony.hardness) } else { 250 });
        let harvest =
            colony.ledger.amount(Cause::Grown) + colony.ledger.amount(Cause::FoodImports) + 20 * self.built(FARM);
        let harvest = if colony.ledger.total(Account::Energy) == 0 && harvest == 0 { 20 } else { harvest };
        let larder = self.wanted(Variable(b'F', 0));
        let targets = self.targets();
        let unsurveyed = targets
            .iter()
            .take(3)
            .filter(|&&planet| !colony.is_surveyed(planet) && !self.is_bound(PROBE, planet))
            .count() as i32;
        let has_free = targets.first().is_some_and(|&planet| colony.owner(planet) == NOBODY);
        let (used, berths) = colony.berths();
        let at_war =
            (0..4).any(|race| race != colony.race && colony.planets_of(race) != 0 && colony.regard(race) <= WAR + 8);
        let conquering = !targets.is_empty() && !has_free && !self.is_forbidden(CRUISER);
        let wishes = [
            (census.generated < census.wanted + 6, POWER),
            (harvest < people / 7 + 6, FARM),
            (census.traffic > 85, ROAD),
            (
                have(DISRUPTOR)
                    < (have(ALIEN) + 1) / 2
                        + i32::from(colony.hardness != 0)
                        + people * i32::from(colony.hardness) / 700,
                DISRUPTOR,
            ),
            (census.homes < (people + 50).min(town + 60), HOUSE),
            (census.lawless(people + 30) != 0, LAW),
            (free_hands > 10 && have(COMMERCE) * 250 < people - 60, COMMERCE),
            (free_hands > 10 && (short_of(MINE) || spacefaring && have(MINE) < 1 + people / 220), MINE),
            (spacefaring && (have(DOCK) == 0 || used >= berths && used < 24), DOCK),
            (!targets.is_empty() && have(OBSERVATORY) == 0, OBSERVATORY),
            (colony.at_home(PROBE) < unsurveyed && (has_free || conquering), PROBE),
            (has_free && colony.at_home(SHUTTLE) == 0, SHUTTLE),
            (at_war && have(DRONE) < 10, DRONE),
            (!targets.is_empty() && !has_free && !conquering && have(DIPLOMAT) < 2, DIPLOMAT),
            (census.food_room() < larder, FOOD_SILO),
            (larder > 0 && free_hands > 10 && have(FARM) < 5, FARM),
            (census.ore_room() < self.wanted(Variable(b'O', 0)).max(if spacefaring { 300 } else { 0 }), ORE_SILO),
            (census.generated - census.wanted < self.wanted(Variable(b'E', 0)) && free_hands > 0, POWER),
            (conquering && have(CRUISER) >= 5 && have(WEAPONS) < 3, WEAPONS),
            (conquering && have(CRUISER) >= 6 && have(SHIELDS) < 2, SHIELDS),
            (conquering && have(CRUISER) >= 6 && have(ENGINES) < 2, ENGINES),
            (at_war && have(CRUISER) >= 6 && have(STATION) < 2, STATION),
            (conquering && have(CRUISER) < 14, CRUISER),
            (colony.rating < self.wanted(Variable(b'R', 0)) && people > town * 3 / 4 && have(LAW) < 4, LAW),
        ];
        wishes
            .iter()
            .find(|(wanted, _)| *wanted)
            .map(|&(_, unit)| unit)
            .or_else(|| (1..25).find(|&unit| short_of(unit)))
    }

    /// How many have been built in this turn.
    fn built(&self, unit: u8) -> i32 {
        self.orders.iter().filter(|order| matches!(order, Order::Build(built, _) if *built == unit)).count() as i32
    }

    /// Streets run along every third row, and down the middle.
    fn is_street(square: usize) -> bool {
        square / WIDTH % 3 == 1 || square == CENTRE + WIDTH || square == CENTRE + 2 * WIDTH
    }

    fn get(&mut self, unit: u8) -> bool {
        if !is_building(unit) {
            return self.obey(Order::Buy(unit));
        }
        let (colony, land) = (&*self.colony, Land::of(self.colony.home));
        let is_free = |square: usize| colony.map[square] == 0 && land.ground(square) != Ground::Rough;
        let distance =
            |square: usize| (square % WIDTH).abs_diff(CENTRE % WIDTH) + 2 * (square / WIDTH).abs_diff(CENTRE / WIDTH);
        let ideal = match unit {
            FARM => Ground::Soil,
            MINE => Ground::Vein,
            _ => Ground::Open,
        };
        let road_for = |square: usize| neighbours(square).find(|&other| Self::is_street(other) && is_free(other));
        let suits = |square: usize| {
            Self::is_street(square) == (unit == ROAD)
                && (unit == ROAD || colony.is_served(square) || road_for(square).is_some())
        };
        let site = (0..SQUARES)
            .filter(|&square| is_free(square) && suits(square))
            .min_by_key(|&square| distance(square) + if land.ground(square) == ideal { 0 } else { 8 });
        let Some(site) = site.filter(|_| colony.credits >= colony.price(unit).0 + 20) else { return false };
        if let Some(road) = road_for(site).filter(|_| unit != ROAD && !colony.is_served(site)) {
            self.obey(Order::Build(ROAD, road as u8));
        }
        self.obey(Order::Build(unit, site as u8))
    }
}
