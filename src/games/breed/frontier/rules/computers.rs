//! The four races that the computer runs. They grow by a timetable, and then trade, settle and fight by the rules.

use super::Draft;
use super::battle::Defenders;
use super::goods::{Good, Goods, Offer, Side};
use super::message::Message;
use super::seat::{Holder, STAGES, Seat, SeatNumber};
use super::system::Place;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Name, Text, tell, text};

// The timetable, by the system's age in days.
const PEOPLE_AT_FIRST: i32 = 350;
const PEOPLE_PER_DAY: i32 = 75;
const RATING: i32 = 85;
const CRUISERS_AT_FIRST: i32 = 3;
const CRUISERS_BUILT_A_DAY: i32 = 2;
const DRONES_AT_FIRST: i32 = 4;
const DRONES_BUILT_A_DAY: i32 = 3;
const DAYS_PER_UPDATE: i32 = 11;
const GUNS_AT_FIRST: i32 = 3;
const DAYS_PER_GUN: i32 = 2;
/// What its hoard gains in a day, and how many days' gain it holds at most.
const CREDITS_AT_FIRST: i32 = 400;
const CREDITS_PER_DAY: i32 = 60;
const ORE_A_DAY: i32 = 70;
const CRYSTAL_A_DAY: i32 = 3;
const DAYS_HOARDED: i32 = 6;

/// It sells for this much of the going rate and buys for so much, and then up to `HAGGLE_PERCENT` more.
const SELLING_PERCENT: i32 = 85;
const BUYING_PERCENT: i32 = 88;
const HAGGLE_PERCENT: i32 = 28;

/// It leaves the callers the first days, and then takes one outpost in so many days.
const DAYS_PER_OUTPOST: u8 = 3;
/// With so many more callers, it wants one outpost fewer.
const CALLERS_PER_OUTPOST_FORGONE: u8 = 5;
/// It attacks with this much of what it expects to meet, or else with all that it has, if that is at least so much.
const WANTED_ODDS_PERCENT: i32 = 160;
const LEAST_ODDS_PERCENT: i32 = 85;
/// It forgets a grudge on one day in so many, and the Tsepan betray a partner who leads on one day in so many.
const FORGIVES_ONE_DAY_IN: i32 = 5;
const BETRAYS_ONE_DAY_IN: i32 = 3;

struct Character {
    name: Text,
    home: Planet,
    cruisers_per_ten_days: i32,
    days_per_stage: u8,
    outposts: u8,
    /// How many days in ten it looks for a fight that nobody has given it cause for.
    temper: i32,
    sells: Good,
}

fn character(race: Race) -> Character {
    let character = |name, home, cruisers_per_ten_days, days_per_stage, outposts, temper, sells| Character {
        name,
        home,
        cruisers_per_ten_days,
        days_per_stage,
        outposts,
        temper,
        sells,
    };
    match race {
        Race::Federation => character(text!("Consul Marrow"), Planet::Lycan, 5, 2, 3, 1, Good::Crystal),
        Race::Tsepan => character(text!("Warlord Skarn"), Planet::Ymeth, 10, 3, 3, 6, Good::Ore),
        Race::Seraunde => character(text!("Artificer Ilune"), Planet::Quantol, 5, 2, 2, 1, Good::Crystal),
        Race::Mutants => character(text!("Mother Many"), Planet::Vlech, 7, 3, 4, 3, Good::Food),
    }
}

impl Draft {
    /// Plays the day of a race whose mind is on `enemy`.
    pub(super) fn play_computer(&mut self, race: Race, enemy: &Seat) {
        if self.seat.is_vacant() {
            self.seat_computer(race);
        }
        self.grow(race);
        self.campaign(race, enemy);
    }

    /// Gives the draft's seat to the computer.
    #[inline(never)]
    fn seat_computer(&mut self, race: Race) {
        let character = character(race);
        let mut name = heapless::Vec::<u8, { Name::LIMIT }>::new();
        tell(&mut name, character.name);
        self.seat.found(&mut self.system, Holder::Computer, race, character.home);
        self.seat.name = Name::new(&name).unwrap_or(Name::NOBODY);
    }

    /// The Tsepan sign only with those who have half as many cruisers, and nobody with the last who wronged them.
    pub(super) fn would_sign(&self, envoy: &Message) -> bool {
        let is_respected = 2 * i32::from(envoy.ships) >= self.seat.colony.count(Unit::Cruiser);
        self.seat.grudge != envoy.sender && (is_respected || self.seat.colony.race() != Race::Tsepan)
    }

    /// Adds up to `most` of a unit, until there are `wanted`.
    #[inline(never)]
    fn build_up(&mut self, unit: Unit, wanted: i32, most: i32) {
        let colony = &mut self.seat.colony;
        colony.at_home.add(unit, (wanted - colony.count(unit)).min(most).max(0));
    }

    /// A race's day at home.
    #[inline(never)]
    fn grow(&mut self, race: Race) {
        let character = character(race);
        let age = i32::from(self.system.age());
        self.seat.colony.people = PEOPLE_AT_FIRST + PEOPLE_PER_DAY * age;
        self.seat.colony.rating = RATING;
        self.build_up(
            Unit::Cruiser,
            CRUISERS_AT_FIRST + age * character.cruisers_per_ten_days / 10,
            CRUISERS_BUILT_A_DAY,
        );
        self.build_up(Unit::Drone, DRONES_AT_FIRST + age, DRONES_BUILT_A_DAY);
        self.build_up(Unit::Shuttle, 1, 1);
        self.build_up(Unit::Weapons, age / DAYS_PER_UPDATE, 1);
        self.build_up(Unit::Shields, age / DAYS_PER_UPDATE, 1);
        let income = Goods::only(Good::Credits, CREDITS_AT_FIRST + CREDITS_PER_DAY * age)
            .with(Good::Ore, ORE_A_DAY)
            .with(Good::Crystal, CRYSTAL_A_DAY);
        for good in Good::ALL {
            let room = DAYS_HOARDED * income.of(good) - self.seat.stock(good);
            self.seat.gain(&Goods::only(good, income.of(good).min(room)));
        }
        for place in self.system.places() {
            let outpost = self.system.outpost_mut(place);
            if outpost.owner == self.seat.number && i32::from(outpost.guns) < GUNS_AT_FIRST + age / DAYS_PER_GUN {
                outpost.guns += 1;
            }
        }
        if self.seat.stages < (self.system.age() / character.days_per_stage).min(STAGES) {
            self.add_stage();
        }
        self.set_offers(character.sells);
    }

    /// Each race always sells the same ware, and buys one of the two others.
    fn set_offers(&mut self, sells: Good) {
        let system = &mut self.system;
        let buys = Good::WARES[(sells as usize + system.roll(2) as usize) % Good::WARES.len()];
        let asked = system.going_rate(sells) * (SELLING_PERCENT + system.roll(HAGGLE_PERCENT)) / 100;
        let bid = system.going_rate(buys) * (BUYING_PERCENT + system.roll(HAGGLE_PERCENT)) / 100;
        self.seat.offers = [Offer::new(Side::Selling, sells, asked, 1), Offer::new(Side::Buying, buys, bid, 1)];
    }

    /// The seat that a race thinks of attacking today, or nobody.
    #[inline(never)]
    pub(super) fn pick_enemy(&mut self, race: Race) -> SeatNumber {
        let grudge = self.seat.grudge;
        if self.system.roll(FORGIVES_ONE_DAY_IN) == 0 {
            self.seat.grudge = SeatNumber::NOBODY;
        }
        if !grudge.is_nobody() && self.system.roll(2) == 0 {
            grudge
        } else if self.system.roll(10) >= character(race).temper {
            SeatNumber::NOBODY
        } else if self.system.roll(2) == 0 {
            self.system.leader
        } else {
            SeatNumber::new(1 + self.system.roll(self.system.seats.into()) as u8)
        }
    }

    /// Sends a fleet to the weakest place of `enemy`. With none, it looks for a free outpost.
    #[inline(never)]
    fn campaign(&mut self, race: Race, enemy: &Seat) {
        if enemy.is_vacant() {
            return self.expand(race, enemy);
        }
        let envies = race == Race::Tsepan && enemy.number == self.system.leader;
        if envies && self.system.roll(BETRAYS_ONE_DAY_IN) == 0 && self.break_treaty(enemy).is_ok() {
            return;
        }
        let wants_outposts = self.wants_an_outpost(race, 1);
        let places = enemy.outposts(&self.system).filter(|_| wants_outposts).chain([Place::HOME]);
        let open = places.filter(|&place| self.seat.may_attack(&self.system, enemy, place).is_ok());
        if let Some(place) = open.min_by_key(|&place| Defenders::of(&self.system, enemy, place).force) {
            self.strike(enemy, place);
        }
    }

    /// The more callers there are, the more room the races leave them.
    fn wants_an_outpost(&self, race: Race, extra: u8) -> bool {
        let forgone = self.system.callers() / CALLERS_PER_OUTPOST_FORGONE;
        let wanted = character(race).outposts.saturating_sub(forgone).max(1).min(self.system.age() / DAYS_PER_OUTPOST);
        self.system.outposts_of(self.seat.number) < wanted + extra
    }

    fn expand(&mut self, race: Race, nobody: &Seat) {
        let home = self.seat.colony.home();
        let free = self.system.places().filter(|&place| self.system.outpost(place).owner.is_nobody());
        let reach = self.seat.colony.fleet_force();
        let within_reach = free.filter(|&place| Defenders::of(&self.system, nobody, place).force < reach);
        let nearest = within_reach.min_by_key(|place| home.distance_to(place.planet()));
        if let Some(place) = nearest.filter(|_| self.wants_an_outpost(race, 0))
            && self.settle(nobody, place).is_err()
        {
            self.strike(nobody, place);
        }
    }

    fn strike(&mut self, owner: &Seat, place: Place) {
        let defence = Defenders::of(&self.system, owner, place).force;
        let force = self.seat.ship_force();
        let ships = (1 + defence * WANTED_ODDS_PERCENT / 100 / force).min(self.seat.ships(Unit::Cruiser));
        if ships * force * 100 >= defence * LEAST_ODDS_PERCENT {
            // A denial only means that the fleet stays at home.
            let _ = self.attack(owner, place, ships as u8);
        }
    }
}
