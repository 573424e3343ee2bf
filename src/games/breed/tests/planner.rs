//! A governor who adapts. It weighs each purchase against the time that is left, prepares for hardships or pays them
//! off, and picks its fights. It reads only what the screens show.

use crate::games::breed::rules::economy::ORE_AT_FULL_PRICE;
use crate::games::breed::rules::events::{Answer, Event, FOOD_PER_REFUGEE, Question, REGARD_LOST_BY_DEFIANCE};
use crate::games::breed::rules::goals::{Bounds, Outcome, Variable};
use crate::games::breed::rules::ledger::Figure;
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::planets::{PLANETS, Planet};
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit::{self, *};
use crate::games::breed::rules::{Census, Colony, FRIENDSHIP, Order, WAR};
use std::vec::Vec;

const MOST_ORDERS: usize = 40;
/// No investment takes the last of the map, which the town will need.
const PLOTS_KEPT_FREE: usize = 45;

struct Planner<'a> {
    colony: &'a mut Colony,
    /// Those that were carried out.
    orders: Vec<Order>,
}

/// Gives a turn's orders and ends it. Returns the orders.
pub fn play_turn(colony: &mut Colony) -> Vec<Order> {
    let mut planner = Planner { colony, orders: Vec::new() };
    if let Some(question) = planner.colony.question() {
        let has_accepted = planner.is_worth_accepting(question) && planner.obey(Order::Answer(Answer::Accept));
        if !has_accepted {
            planner.obey(Order::Answer(Answer::Refuse));
        }
    }
    planner.dispatch();
    while planner.orders.len() < MOST_ORDERS && planner.wish().is_some_and(|unit| planner.get(unit)) {
        planner.dispatch();
    }
    if planner.is_hoarding() == planner.colony.is_exporting() {
        planner.obey(Order::ToggleExports);
    }
    assert!(planner.obey(Order::EndTurn));
    planner.orders
}

/// What the goals and the figures say.
impl Planner<'_> {
    fn have(&self, unit: Unit) -> i32 {
        self.colony.count(unit)
    }

    /// The least that a variable must be to win.
    fn wanted(&self, variable: Variable) -> i32 {
        let rules = self.colony.goals.rules(Outcome::Win).filter(|rule| rule.variable == variable);
        rules.map(|rule| rule.narrow(Bounds { least: 0, ..Bounds::ANY }).least).max().unwrap_or(0)
    }

    fn lacking(&self, unit: Unit) -> i32 {
        match self.wanted(Variable::CountOf(unit)) {
            0 => 0,
            wanted => (wanted - self.have(unit)).max(0),
        }
    }

    fn may_have(&self, unit: Unit) -> bool {
        !self.would_lose_by(unit, 1)
    }

    /// Whether so many more of a unit would lose the game.
    fn would_lose_by(&self, unit: Unit, more: i32) -> bool {
        let mut rules = self.colony.goals.rules(Outcome::Loss);
        rules.any(|rule| rule.variable == Variable::CountOf(unit) && rule.admits(self.have(unit) + more))
    }

    fn enemy(&self) -> Option<Race> {
        self.colony.goals.rules(Outcome::Win).find_map(|rule| match rule.variable {
            Variable::PlanetsOf(race) if !rule.admits(1) && self.colony.planets_of(race) != 0 => Some(race),
            _ => None,
        })
    }

    fn planets_lacking(&self) -> i32 {
        let colony = &*self.colony;
        let lacking = self.wanted(Variable::OwnPlanets) - colony.planets_of(colony.race());
        lacking.max(self.enemy().map_or(0, |race| colony.planets_of(race)))
    }

    /// Whether some rival's home must fall, which no envoy brings about.
    fn must_conquer(&self) -> bool {
        self.enemy().is_some() || self.wanted(Variable::OwnPlanets) > PLANETS as i32 - 3
    }

    fn plots(&self) -> usize {
        Square::all().filter(|&square| self.colony.is_plot(square)).count()
    }

    fn income(&self) -> i32 {
        self.colony.ledger.total(Figure::Credits).max(25)
    }

    fn growth(&self) -> i32 {
        6 + self.colony.people / 22
    }

    /// What the goals still cost, roughly.
    fn credits_to_go(&self) -> i32 {
        let units: i32 = Unit::all().map(|unit| self.lacking(unit) * self.colony.price(unit).credits).sum();
        let fleet = if self.must_conquer() { (self.force_wanted() - self.force()).max(0) * 15 } else { 0 };
        let light = i32::from(self.colony.home().facts().light);
        let energy = match self.wanted(Variable::SpareEnergy) {
            0 => 0,
            wanted => (wanted - self.colony.census().spare_energy()).max(0) * 700 / light,
        };
        units + fleet + energy + 1000 * self.planets_lacking() + self.wanted(Variable::Credits) - self.colony.credits
    }

    /// The turns that the game is likely to last. An investment must pay for itself sooner.
    fn horizon(&self) -> i32 {
        let for_people = (self.wanted(Variable::People) - self.colony.people) / self.growth();
        let for_rating = (self.wanted(Variable::Rating) - self.colony.rating) / 2;
        (self.credits_to_go() / self.income()).max(for_people).max(for_rating).max(3 * self.planets_lacking())
    }

    fn ore_to_go(&self) -> i32 {
        let units: i32 = Unit::all().map(|unit| self.lacking(unit) * self.colony.price(unit).ore).sum();
        let fleet = if self.must_conquer() { (self.force_wanted() - self.force()).max(0) * 3 / 2 } else { 0 };
        units + fleet + 35 * self.planets_lacking().min(5) + self.wanted(Variable::Ore) - self.colony.ore
    }

    fn is_hoarding(&self) -> bool {
        let is_short_of_ore = self.colony.credits > 3000 + self.wanted(Variable::Credits) && self.planets_lacking() > 0;
        is_short_of_ore || self.wanted(Variable::Ore) > 0 && self.ore_to_go() >= self.ore_dug() * (self.horizon() - 2)
    }

    /// What a kind of building yields in a turn, from the map and the planet's figures.
    fn yield_of(&self, building: Unit, plain: i32, rich: i32, ground: Ground, percent: u8) -> i32 {
        let squares = self.colony.map.squares_of(building);
        let sum: i32 =
            squares.map(|square| if self.colony.land().ground(square) == ground { rich } else { plain }).sum();
        sum * i32::from(percent) / 100
    }

    fn sent_home(&self, sent: impl Fn(Planet) -> i32) -> i32 {
        Planet::all().filter(|&planet| self.colony.owns(planet) && planet != self.colony.home()).map(sent).sum()
    }

    fn ore_dug(&self) -> i32 {
        self.yield_of(Mine, 8, 16, Ground::Vein, self.colony.home().facts().ore)
            + self.sent_home(|planet| i32::from(planet.facts().ore) / 20)
    }

    fn harvest(&self) -> i32 {
        self.yield_of(Farm, 25, 38, Ground::Soil, self.colony.home().facts().soil)
            + self.sent_home(|planet| i32::from(planet.facts().soil) / 8)
    }

    fn appetite(&self) -> i32 {
        self.colony.people / if self.colony.race() == Race::Mutants { 10 } else { 8 } + 1
    }

    fn is_threatened_by(&self, event: Event) -> bool {
        self.colony.hardship().is_some_and(|hardship| hardship.event == event)
    }

    /// The food that the larder would lack by the end of a blight of so many turns.
    fn shortfall_in_blight(&self, turns: u8) -> i32 {
        (self.appetite() * 9 / 8 - self.harvest() / 4) * i32::from(turns) - self.colony.food
    }
}

/// Events.
impl Planner<'_> {
    fn is_worth_accepting(&self, Question { event, stake, race }: Question) -> bool {
        let colony = &*self.colony;
        let census = colony.census();
        let turns = i32::from(colony.length_of(event));
        // What a slowed colony loses, in takings and in growth.
        let cost_of_slowing = |have: i32, want: i32| turns * colony.people * (want - have).max(0) / want.max(1);
        let cost_of_refusing = match event {
            Event::Refugees => return colony.food > FOOD_PER_REFUGEE * stake + self.appetite(),
            Event::Trader => return self.ore_to_go() + colony.ore < self.ore_dug() * self.horizon() / 2 && stake > 4,
            Event::Blight => 8 * self.shortfall_in_blight(turns as u8),
            Event::Dust => 2 * cost_of_slowing(census.energy_made / 2, census.energy_wanted),
            Event::Strike => cost_of_slowing(census.workers - colony.people / 2, census.jobs),
            Event::Glut => turns * self.shipping().min(self.ore_dug()) * colony.ore_price() / 2,
            Event::Swarm if self.would_lose_by(Alien, colony.swarm_size() - self.have(Drone) / 5 + 1) => return true,
            Event::Swarm => 200 * (colony.swarm_size() - self.have(Drone) / 3 - self.have(Disruptor)),
            Event::Ultimatum => {
                let would_start_a_war = (WAR + 10..=WAR + REGARD_LOST_BY_DEFIANCE).contains(&colony.regard(race));
                if would_start_a_war && self.enemy() != Some(race) { 100 * self.horizon() } else { 0 }
            }
        };
        stake < cost_of_refusing
    }
}

/// The other planets.
impl Planner<'_> {
    fn is_bound(&self, unit: Unit, planet: Planet) -> bool {
        self.colony.voyages_to(planet).any(|voyage| voyage.unit() == Some(unit))
    }

    /// Settlers stunt a town that has to grow large, so there they wait.
    fn people_before_settling(&self) -> i32 {
        130.max(self.wanted(Variable::People) / 4)
    }

    /// The free planets that are to be settled, the nearest first.
    fn sites(&self) -> Vec<Planet> {
        let colony = &*self.colony;
        let mut free = Vec::from_iter(Planet::all().filter(|&planet| colony.owner(planet).is_none()));
        free.sort_by_key(|&planet| (!self.is_bound(Shuttle, planet), colony.home().distance_to(planet)));
        let lacking = self.wanted(Variable::OwnPlanets) - colony.planets_of(colony.race());
        free.truncate(lacking.clamp(0, 3) as usize);
        free
    }

    /// The planets that are to be taken by force: an enemy's, or else those of whoever is at war already.
    fn targets(&self) -> Vec<Planet> {
        let colony = &*self.colony;
        let is_needed = |race| self.enemy().is_none_or(|enemy| enemy == race);
        let mut targets =
            Vec::from_iter(Planet::all().filter(|&planet| colony.rival_on(planet).is_some_and(is_needed)));
        targets.sort_by_key(|&planet| {
            let race = colony.rival_on(planet).unwrap();
            (colony.regard(race) > WAR, colony.planets_of(race), race.index(), colony.turns_to(planet))
        });
        let is_fighting = self.enemy().is_some() || self.courted().is_none() && self.sites().is_empty();
        targets.truncate(if is_fighting && self.planets_lacking() > 0 && self.may_have(Cruiser) { 4 } else { 0 });
        targets
    }

    /// The planet to send envoys to, if gifts are the way to more planets.
    fn courted(&self) -> Option<Planet> {
        let colony = &*self.colony;
        let is_war_better = self.must_conquer() || self.may_have(Cruiser) && self.planets_lacking() > 1;
        if is_war_better || self.planets_lacking() <= self.sites().len() as i32 {
            return None;
        }
        let can_be_given =
            |&planet: &Planet| colony.rival_on(planet).is_some_and(|race| colony.rival(race).home() != planet);
        Planet::all().filter(can_be_given).min_by_key(|&planet| {
            let regard = colony.regard(colony.rival_on(planet).unwrap());
            4 * i32::from(colony.turns_to(planet)) - regard
        })
    }

    fn envoys_wanted(&self) -> i32 {
        let Some(planet) = self.courted().filter(|_| self.sites().is_empty()) else { return 0 };
        let regard = self.colony.regard(self.colony.rival_on(planet).unwrap());
        1 + (FRIENDSHIP + 5 - regard + 22).max(0) / (35 - 4 * self.colony.hardness().level())
    }

    /// The force of all the cruisers, wherever they are.
    fn force(&self) -> i32 {
        let talent = if self.colony.race() == Race::Tsepan { 40 } else { 30 };
        self.have(Cruiser) * talent * (4 + self.have(Weapons)) / 4
    }

    /// Enough to be all but sure of a planet, whose defence grows while the fleet is on its way.
    fn force_to_take(&self, planet: Planet) -> i32 {
        let known = self.colony.is_surveyed(planet).then(|| self.colony.defence(planet));
        known.unwrap_or(150) * 5 / 4 + 4 * i32::from(self.colony.turns_to(planet))
    }

    fn force_wanted(&self) -> i32 {
        self.targets().into_iter().map(|planet| self.force_to_take(planet)).max().unwrap_or(0)
    }

    fn dispatch(&mut self) {
        let targets = self.targets();
        for planet in self.sites().into_iter().chain(targets.iter().copied()) {
            let unit = match self.colony.owner(planet) {
                _ if !self.colony.is_surveyed(planet) => Probe,
                None if self.colony.people >= self.people_before_settling() => Shuttle,
                _ => continue,
            };
            if !self.is_bound(unit, planet) {
                self.obey(Order::Send(unit, planet));
            }
        }
        let can_take = |&planet: &Planet| {
            self.colony.is_surveyed(planet)
                && !self.is_bound(Cruiser, planet)
                && self.colony.fleet_force() >= self.force_to_take(planet).max(self.force_wanted() * 2 / 3)
        };
        if let Some(planet) = targets.into_iter().find(can_take) {
            self.obey(Order::Send(Cruiser, planet));
        }
        if let Some(planet) = self.courted() {
            self.obey(Order::Send(Diplomat, planet));
        }
    }
}

/// Spending.
impl Planner<'_> {
    fn obey(&mut self, order: Order) -> bool {
        self.colony.obey(order).map(|()| self.orders.push(order)).is_ok()
    }

    fn get(&mut self, unit: Unit) -> bool {
        if !unit.is_building() {
            return self.obey(Order::Buy(unit));
        }
        let price = self.colony.price(unit);
        self.colony.can_pay(price)
            && self.colony.best_square(unit).is_some_and(|square| self.obey(Order::BuildWithRoad(unit, square)))
    }

    /// What to get next. If it cannot be had, the turn's money is saved for it.
    fn wish(&self) -> Option<Unit> {
        let census = self.colony.census();
        let horizon = self.horizon();
        let unit = self
            .need(&census, horizon)
            .or_else(|| self.ship_for_settling())
            .or_else(|| self.investment(&census, horizon))
            .or_else(|| self.step_to_a_goal(&census, horizon))?;
        Some(self.first_step_to(unit, &census))
    }

    fn first_allowed<const N: usize>(&self, wishes: [(bool, Unit); N]) -> Option<Unit> {
        let has_room = |unit: Unit| !unit.is_building() || self.plots() > 3;
        wishes
            .into_iter()
            .find(|&(is_wanted, unit)| is_wanted && self.may_have(unit) && has_room(unit))
            .map(|(_, unit)| unit)
    }

    /// A unit, or what it cannot be had without.
    fn first_step_to(&self, mut unit: Unit, census: &Census) -> Unit {
        if unit.is_from_yard() && unit != Droid {
            let berths = self.colony.berths();
            if berths.total == 0 || !berths.have_room_for(unit) {
                unit = Dock;
            }
        }
        if self.colony.price(unit).ore > self.colony.ore + 4 * self.ore_dug() && self.may_have(Mine) {
            unit = Mine;
        }
        let jobs = i32::from(unit.facts().workers);
        if jobs != 0
            && census.spare_workers() + 2 * self.growth() < jobs
            && self.colony.ore >= 10
            && self.may_have(Droid)
        {
            return Droid;
        }
        unit
    }

    /// What keeps the colony alive and growing.
    fn need(&self, census: &Census, horizon: i32) -> Option<Unit> {
        let colony = &*self.colony;
        let people = colony.people;
        let is_growing = horizon > 6 || people < 300 || census.homes < self.wanted(Variable::People);
        let surplus = self.harvest() - self.appetite();
        let blight = colony.hardship().filter(|hardship| hardship.event == Event::Blight);
        let fears_famine =
            blight.is_some_and(|it| self.shortfall_in_blight(it.turns_under) > surplus * i32::from(it.turns_before));
        let swarm = if self.is_threatened_by(Event::Swarm) { colony.swarm_size() } else { 0 };
        let guns = (self.have(Alien).max(swarm) + 1) / 2 + colony.hardness().level().min(1);
        let is_raided_often = colony.home().facts().danger > 120 && people > 150;
        let raiders = 1 + colony.hardness().level() + people / 400;
        let is_in_the_dust = colony.suffers(Event::Dust);
        self.first_allowed([
            (census.idle_buildings != 0, Road),
            (census.spare_energy() < 0 && (!is_in_the_dust || census.output(100) < 70), Power),
            (surplus < 0 && colony.food < -8 * surplus || fears_famine, Farm),
            (self.have(Disruptor) < guns && (self.have(Alien) + swarm != 0 || is_raided_often), Disruptor),
            (!self.may_have(Disruptor) && self.have(Droid) < 2 * self.have(Alien).max(2), Droid),
            (census.traffic > 97, Road),
            (is_growing && census.homes < people + self.growth() && (surplus > 0 || self.may_have(Farm)), House),
            (census.lawless(people) > 20, Law),
            (surplus < 2 && horizon > 5, Farm),
            (is_raided_often && horizon > 10 && self.have(Dock) != 0 && self.have(Drone) < 2 * raiders, Drone),
        ])
    }

    fn ship_for_settling(&self) -> Option<Unit> {
        let colony = &*self.colony;
        let sites = self.sites();
        let unknown = sites.iter().filter(|&&planet| !colony.is_surveyed(planet) && !self.is_bound(Probe, planet));
        let is_ready = |&planet: &Planet| colony.is_surveyed(planet) && !self.is_bound(Shuttle, planet);
        self.first_allowed([
            (!sites.is_empty() && self.have(Observatory) == 0, Observatory),
            (
                colony.at_home.of(Probe) < unknown.count() as i32
                    && colony.people + 4 * self.growth() >= self.people_before_settling(),
                Probe,
            ),
            (
                sites.iter().any(is_ready)
                    && colony.at_home.of(Shuttle) == 0
                    && colony.people >= self.people_before_settling(),
                Shuttle,
            ),
        ])
    }

    /// The ore that the shuttles can sell in a turn.
    fn shipping(&self) -> i32 {
        self.colony.at_home.of(Shuttle) * (8 + 4 * self.have(Holds))
    }

    /// Whatever pays for itself soonest, if it does so in time.
    fn investment(&self, census: &Census, horizon: i32) -> Option<Unit> {
        let colony = &*self.colony;
        if self.plots() < PLOTS_KEPT_FREE {
            return None;
        }
        let price = colony.ore_price() / if self.shipping() < ORE_AT_FULL_PRICE { 1 } else { 2 };
        let load = 8 + 4 * self.have(Holds);
        let spare_ore = self.ore_dug() - self.ore_to_go().max(0) / horizon.max(1) - 4;
        let unsold = spare_ore - self.shipping();
        let customers = (colony.people + 2 * self.growth() - census.customer_room()).clamp(0, 250);
        let next_mine = self.colony.best_square(Mine).map_or(0, |square| {
            let on_a_vein = colony.land().ground(square) == Ground::Vein;
            i32::from(colony.home().facts().ore) * if on_a_vein { 16 } else { 8 } / 100
        });
        // Each point of rating brings taxes, and people.
        let for_a_point = |points: i32| points * colony.people * (10 + horizon.min(30)) / 3000;
        let is_hungry = colony.food < colony.people;
        let has_room = census.food_room() > colony.people + 3 * self.growth();
        let dock = if self.have(Dock) == 0 { 400 } else { 100 };
        // A unit, what it costs with all that it needs, and what it brings in a turn.
        let choices = [
            (Commerce, 460, customers * 3 / 10 - 6 + if self.have(Commerce) < 8 { for_a_point(2) } else { 0 }),
            (Law, 330, if self.have(Law) < 4 { for_a_point(5) - 7 } else { 0 }),
            (FoodSilo, 200, if has_room { 0 } else { for_a_point(10) }),
            (
                Farm,
                400,
                if is_hungry && self.harvest() < self.appetite() + 2 * self.growth() { for_a_point(5) } else { 0 },
            ),
            (Shuttle, 350 + dock, unsold.min(load) * price - 5),
            (Holds, colony.price(Holds).credits, unsold.min(4 * colony.at_home.of(Shuttle)) * price * 5 / 4),
            (Mine, 330 + next_mine * (300 + dock) / load, if unsold < load { next_mine * price - 6 } else { 0 }),
        ];
        let sound = choices
            .into_iter()
            .filter(|&(unit, cost, gain)| self.may_have(unit) && gain * horizon.min(40) * 4 > cost * 5);
        sound.min_by_key(|&(_, cost, gain)| 100 * cost / gain).map(|(unit, ..)| unit)
    }

    fn step_to_a_goal(&self, census: &Census, horizon: i32) -> Option<Unit> {
        let colony = &*self.colony;
        let targets = self.targets();
        let unknown = targets.iter().filter(|&&planet| !colony.is_surveyed(planet) && !self.is_bound(Probe, planet));
        let is_arming = self.force() < self.force_wanted();
        let is_rich = !targets.is_empty() && colony.credits > 2500;
        let is_at_war = Race::all().any(|race| colony.is_living_rival(race) && colony.regard(race) <= WAR + 5);
        let is_exposed = is_at_war && colony.planets_of(colony.race()) > 2 && self.enemy().is_none();
        // An update is better than a cruiser when it adds more force for the money.
        let weapons_pay = self.have(Cruiser) * 600 > (4 + self.have(Weapons)) * colony.price(Weapons).credits * 3 / 4;
        let food_lacking = self.wanted(Variable::Food) - colony.food;
        let turns = horizon.max(8);
        let rating_aim = colony.ledger.total(Figure::Rating) + 5 * self.built(Law) + 2 * self.built(Commerce);
        let wants_rating =
            rating_aim < self.wanted(Variable::Rating) && self.have(Alien) == 0 && colony.hardship().is_none();
        let unit = self.first_allowed([
            (self.ore_to_go() > self.ore_dug() * turns && self.plots() > PLOTS_KEPT_FREE / 2, Mine),
            (colony.ore + self.ore_dug() > census.ore_room() && self.ore_to_go() > 0, OreSilo),
            (census.ore_room() < self.wanted(Variable::Ore) && horizon < 4, OreSilo),
            (food_lacking > 0 && colony.food + self.harvest() > census.food_room(), FoodSilo),
            (food_lacking > (self.harvest() - self.appetite()) * turns * 3 / 2, Farm),
            (is_exposed && self.have(Shields) < 2 * self.have(Station).min(2), Shields),
            (is_exposed && self.have(Station) < 2, Station),
            (!targets.is_empty() && self.have(Observatory) == 0, Observatory),
            (colony.at_home.of(Probe) < unknown.count() as i32, Probe),
            (self.have(Diplomat) < self.envoys_wanted(), Diplomat),
            ((is_arming || is_rich) && weapons_pay && self.have(Weapons) < 5, Weapons),
            (is_arming, Cruiser),
            (self.planets_lacking() > 4 && !targets.is_empty() && self.have(Engines) < 2, Engines),
            (is_rich && self.have(Station) < 4, Station),
            (wants_rating && census.spare_workers() > 0 && self.have(Law) < 4, Law),
            (wants_rating && census.spare_workers() > 0 && self.have(Commerce) < 8, Commerce),
            (is_rich && self.have(Cruiser) < 24, Cruiser),
        ]);
        let wants_energy = census.spare_energy() < self.wanted(Variable::SpareEnergy) && !colony.suffers(Event::Dust);
        unit.or_else(|| Unit::all().find(|&unit| self.lacking(unit) > 0)).or(wants_energy.then_some(Power))
    }

    /// How many have been built in this turn.
    fn built(&self, unit: Unit) -> i32 {
        self.orders.iter().filter(|order| matches!(order, Order::BuildWithRoad(built, _) if *built == unit)).count()
            as i32
    }
}
