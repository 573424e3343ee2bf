//! The fixed recipe: power, food, roads, disruptors, homes, law, commerce, and then whatever the goals name. It builds
//! nothing that the goals forbid, and gives every event the same answer.

use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::{Bounds, Outcome, Rule, Variable};
use crate::games::breed::rules::ledger::{Cause, Figure};
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit::{self, *};
use crate::games::breed::rules::{Colony, Order, WAR};
use std::vec::Vec;

pub struct Bot<'a> {
    colony: &'a mut Colony,
    /// Those that were carried out.
    orders: Vec<Order>,
}

/// Gives a turn's orders and ends it. Returns the orders.
pub fn play_turn(colony: &mut Colony, answer: Answer) -> Vec<Order> {
    let mut bot = Bot { colony, orders: Vec::new() };
    bot.obey(Order::Answer(answer));
    bot.dispatch();
    while bot.orders.len() < 30 && bot.wish().is_some_and(|unit| bot.get(unit)) {}
    let hoarding = bot.wanted(Variable::Ore) > 0 && bot.colony.credits > 1500;
    if hoarding == bot.colony.is_exporting() {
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
            .rules(Outcome::Win)
            .filter(|rule| rule.variable == variable)
            .map(|rule| rule.narrow(Bounds { least: 0, ..Bounds::ANY }).least)
            .max()
            .unwrap_or(0)
    }

    fn is_forbidden(&self, unit: Unit) -> bool {
        let is_about_it = |rule: &Rule| rule.variable == Variable::CountOf(unit);
        self.colony.goals.rules(Outcome::Loss).filter(is_about_it).any(|rule| rule.admits(self.colony.count(unit) + 1))
    }

    /// The race that must be driven out.
    fn enemy(&self) -> Option<Race> {
        self.colony.goals.rules(Outcome::Win).find_map(|rule| match rule.variable {
            Variable::PlanetsOf(race) if rule.number == 0 => Some(race),
            _ => None,
        })
    }

    fn needs_planets(&self) -> bool {
        self.colony.planets_of(self.colony.race()) < self.wanted(Variable::OwnPlanets)
            || self.enemy().is_some_and(|race| self.colony.planets_of(race) != 0)
    }

    /// The planets to go for, best first.
    fn targets(&self) -> Vec<Planet> {
        let colony = &*self.colony;
        let mut targets: Vec<_> =
            Planet::all().filter(|&planet| self.needs_planets() && !colony.owns(planet)).collect();
        targets.sort_by_key(|&planet| {
            let owner = colony.owner(planet);
            let is_home = owner.is_some_and(|race| colony.rival(race).home() == planet);
            (
                owner.is_some(),
                owner.is_none() || owner != self.enemy(),
                owner.is_some_and(|race| colony.regard(race) > WAR),
                is_home && self.is_forbidden(Cruiser),
                owner.map(Race::index),
                colony.turns_to(planet),
            )
        });
        targets
    }

    fn is_bound(&self, unit: Unit, planet: Planet) -> bool {
        self.colony.voyages_to(planet).any(|voyage| voyage.unit() == Some(unit))
    }

    fn dispatch(&mut self) {
        for planet in self.targets().into_iter().take(3) {
            let unit = match self.colony.owner(planet) {
                Some(_) if self.is_forbidden(Cruiser) => Diplomat,
                _ if !self.colony.is_surveyed(planet) => Probe,
                None if self.colony.people > 200 => Shuttle,
                None => continue,
                _ if self.colony.fleet_force() * 3 > self.colony.defence(planet) * 5
                    && self.colony.at_home.of(Cruiser) >= 5 =>
                {
                    Cruiser
                }
                _ => continue,
            };
            if !self.is_bound(unit, planet) {
                self.obey(Order::Send(unit, planet));
            }
        }
    }

    /// What to get next. If it cannot be had, the turn's money is saved for it.
    fn wish(&self) -> Option<Unit> {
        let colony = &*self.colony;
        let census = self.colony.census();
        let have = |unit| colony.count(unit);
        let people = colony.people;
        let short_of = |unit| have(unit) < self.wanted(Variable::CountOf(unit));
        let spacefaring = self.needs_planets() || Unit::all().skip_while(|&unit| unit != Probe).any(short_of);
        let free_hands = census.spare_workers();
        let town =
            self.wanted(Variable::People).max(if spacefaring { 600 + 250 * colony.hardness().level() } else { 250 });
        let harvest =
            colony.ledger.amount(Cause::Grown) + colony.ledger.amount(Cause::FoodImports) + 20 * self.built(Farm);
        let harvest = if colony.ledger.total(Figure::Energy) == 0 && harvest == 0 { 20 } else { harvest };
        let larder = self.wanted(Variable::Food);
        let targets = self.targets();
        let unsurveyed = targets
            .iter()
            .take(3)
            .filter(|&&planet| !colony.is_surveyed(planet) && !self.is_bound(Probe, planet))
            .count() as i32;
        let has_free = targets.first().is_some_and(|&planet| colony.owner(planet).is_none());
        let berths = colony.berths();
        let at_war = Race::all().any(|race| colony.is_living_rival(race) && colony.regard(race) <= WAR + 8);
        let conquering = !targets.is_empty() && !has_free && !self.is_forbidden(Cruiser);
        let wishes = [
            (census.energy_made < census.energy_wanted + 6, Power),
            (harvest < people / 7 + 6, Farm),
            (census.traffic > 85, Road),
            (
                have(Disruptor)
                    < (have(Alien) + 1) / 2
                        + colony.hardness().level().min(1)
                        + people * colony.hardness().level() / 700,
                Disruptor,
            ),
            (census.homes < (people + 50).min(town + 60), House),
            (census.lawless(people + 30) != 0, Law),
            (free_hands > 10 && have(Commerce) * 250 < people - 60, Commerce),
            (free_hands > 10 && (short_of(Mine) || spacefaring && have(Mine) < 1 + people / 220), Mine),
            (spacefaring && (have(Dock) == 0 || berths.used >= berths.total && berths.used < 24), Dock),
            (!targets.is_empty() && have(Observatory) == 0, Observatory),
            (colony.at_home.of(Probe) < unsurveyed && (has_free || conquering), Probe),
            (has_free && colony.at_home.of(Shuttle) == 0, Shuttle),
            (at_war && have(Drone) < 10, Drone),
            (!targets.is_empty() && !has_free && !conquering && have(Diplomat) < 2, Diplomat),
            (census.food_room() < larder, FoodSilo),
            (larder > 0 && free_hands > 10 && have(Farm) < 5, Farm),
            (census.ore_room() < self.wanted(Variable::Ore).max(if spacefaring { 300 } else { 0 }), OreSilo),
            (census.energy_made - census.energy_wanted < self.wanted(Variable::SpareEnergy) && free_hands > 0, Power),
            (conquering && have(Cruiser) >= 5 && have(Weapons) < 3, Weapons),
            (conquering && have(Cruiser) >= 6 && have(Shields) < 2, Shields),
            (conquering && have(Cruiser) >= 6 && have(Engines) < 2, Engines),
            (at_war && have(Cruiser) >= 6 && have(Station) < 2, Station),
            (conquering && have(Cruiser) < 14, Cruiser),
            (colony.rating < self.wanted(Variable::Rating) && people > town * 3 / 4 && have(Law) < 4, Law),
        ];
        wishes
            .iter()
            .find(|&&(wanted, unit)| wanted && !self.is_forbidden(unit))
            .map(|&(_, unit)| unit)
            .or_else(|| Unit::all().find(|&unit| short_of(unit)))
    }

    /// How many have been built in this turn.
    fn built(&self, unit: Unit) -> i32 {
        self.orders.iter().filter(|order| matches!(order, Order::Build(built, _) if *built == unit)).count() as i32
    }

    /// Streets run along every third row, and down the middle.
    fn is_street(square: Square) -> bool {
        square.row() % 3 == 1 || square == Square::CENTRE.moved(0, 1) || square == Square::CENTRE.moved(0, 2)
    }

    fn get(&mut self, unit: Unit) -> bool {
        if !unit.is_building() {
            return self.obey(Order::Buy(unit));
        }
        let colony = &*self.colony;
        let land = colony.land();
        let is_free = |square: Square| colony.map.is_free(square) && land.ground(square) != Ground::Rough;
        let distance = |square: Square| {
            square.column().abs_diff(Square::CENTRE.column()) + 2 * square.row().abs_diff(Square::CENTRE.row())
        };
        let ideal = match unit {
            Farm => Ground::Soil,
            Mine => Ground::Vein,
            _ => Ground::Open,
        };
        let road_for = |square: Square| square.neighbours().find(|&other| Self::is_street(other) && is_free(other));
        let suits = |square: Square| {
            Self::is_street(square) == (unit == Road)
                && (unit == Road || colony.map.is_served(square) || road_for(square).is_some())
        };
        let site = Square::all()
            .filter(|&square| is_free(square) && suits(square))
            .min_by_key(|&square| distance(square) + if land.ground(square) == ideal { 0 } else { 8 });
        let Some(site) = site.filter(|_| colony.credits >= colony.price(unit).credits + 20) else { return false };
        if let Some(road) = road_for(site).filter(|_| unit != Road && !colony.map.is_served(site)) {
            self.obey(Order::Build(Road, road));
        }
        self.obey(Order::Build(unit, site))
    }
}
