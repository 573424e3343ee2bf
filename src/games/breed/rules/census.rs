//! What follows from the map as it stands: what the colony makes, needs and has room for.

use super::Colony;
use super::events::Event;
use super::map::{Ground, Land, Square};
use super::races::Talent;
use super::units::{Unit, UnitCounts};
use doorjamb::prelude::screen::hot;
use zerocopy::FromZeros;

/// What a building makes in a turn, on a planet whose soil, ore and light are 100.
const FOOD_PER_FARM: i32 = 25;
const FOOD_ON_RICH_SOIL: i32 = 38;
const ORE_PER_MINE: i32 = 8;
const ORE_ON_A_VEIN: i32 = 16;
const ENERGY_PER_POWER_STATION: i32 = 50;
/// However short of energy and workers a colony is, it keeps this much of its output, so that it can recover.
const LEAST_OUTPUT_PERCENT: i32 = 33;
const JOBS_PER_DROID: i32 = 15;
const UPKEEP_PERCENT_PER_HARDNESS: i32 = 20;

const PEOPLE_PER_HOUSE: i32 = 100;
const PEOPLE_PER_SPACE_STATION: i32 = 200;
const FOOD_WITHOUT_A_SILO: i32 = 400;
const FOOD_PER_SILO: i32 = 500;
const ORE_WITHOUT_A_SILO: i32 = 200;
const ORE_PER_SILO: i32 = 400;

/// A town of this size keeps order by itself.
const PEOPLE_WITHOUT_LAW: i32 = 300;
const PEOPLE_PER_LAW_CENTRE: i32 = 400;
const CUSTOMERS_PER_COMMERCE_CENTRE: i32 = 250;

/// Traffic is the journeys of people and buildings, as a percentage of those that the roads can carry.
const JOURNEYS_PER_PERSON: i32 = 4;
const JOURNEYS_PER_BUILDING: i32 = 100;
const JOURNEYS_PER_ROAD: i32 = 500;
/// Traffic over this is a jam.
pub const FULL_ROADS: i32 = 100;
/// Traffic is never said to be worse than this.
pub const GRIDLOCK: i32 = 999;

#[derive(FromZeros)]
pub struct Census {
    /// The buildings that have a road, and so work, and the roads themselves.
    pub working: UnitCounts,
    /// How many buildings have a road, and how many have none. Roads are in neither count.
    pub served_buildings: i32,
    pub idle_buildings: i32,
    pub energy_made: i32,
    pub energy_wanted: i32,
    pub jobs: i32,
    pub workers: i32,
    /// How many people can be housed.
    pub homes: i32,
    pub traffic: i32,
    pub upkeep: i32,
    /// What farms and mines would make with enough energy and workers.
    pub full_harvest: i32,
    pub(super) full_ore: i32,
}

impl Census {
    /// `amount`, less what power cuts and empty jobs take.
    #[inline(never)]
    pub fn output(&self, amount: i32) -> i32 {
        let percent_met = |have: i32, want: i32| (100 * have / want.max(1)).min(100);
        let percent = percent_met(self.energy_made, self.energy_wanted) * percent_met(self.workers, self.jobs) / 100;
        amount * percent.max(LEAST_OUTPUT_PERCENT) / 100
    }

    pub fn spare_energy(&self) -> i32 {
        self.energy_made - self.energy_wanted
    }

    pub fn spare_workers(&self) -> i32 {
        self.workers - self.jobs
    }

    pub fn food_room(&self) -> i32 {
        FOOD_WITHOUT_A_SILO + FOOD_PER_SILO * self.working.of(Unit::FoodSilo)
    }

    pub fn ore_room(&self) -> i32 {
        ORE_WITHOUT_A_SILO + ORE_PER_SILO * self.working.of(Unit::OreSilo)
    }

    /// How many people the commerce centres can serve.
    pub fn customer_room(&self) -> i32 {
        CUSTOMERS_PER_COMMERCE_CENTRE * self.working.of(Unit::Commerce)
    }

    /// How many of `people` the law does not reach.
    pub fn lawless(&self, people: i32) -> i32 {
        (people - PEOPLE_WITHOUT_LAW - PEOPLE_PER_LAW_CENTRE * self.working.of(Unit::Law)).max(0)
    }

    fn count_building(&mut self, building: Unit, square: Square, land: Land) {
        self.working.add(building, 1);
        self.served_buildings += i32::from(building != Unit::Road);
        match building {
            Unit::Farm if land.ground(square) == Ground::Soil => self.full_harvest += FOOD_ON_RICH_SOIL,
            Unit::Farm => self.full_harvest += FOOD_PER_FARM,
            Unit::Mine if land.ground(square) == Ground::Vein => self.full_ore += ORE_ON_A_VEIN,
            Unit::Mine => self.full_ore += ORE_PER_MINE,
            _ => {}
        }
    }

    fn count_needs(&mut self, unit: Unit, count: i32) {
        let facts = unit.facts();
        self.upkeep += count * i32::from(facts.upkeep);
        self.energy_wanted += count * i32::from(facts.energy);
        self.jobs += count * i32::from(facts.workers);
    }
}

impl Colony {
    pub fn census(&self) -> Census {
        hot();
        let mut census = Census::new_zeroed();
        let land = self.land();
        for square in Square::all() {
            match self.map.building_on(square) {
                Some(building) if building == Unit::Road || self.map.is_served(square) => {
                    census.count_building(building, square, land);
                }
                Some(_) => census.idle_buildings += 1,
                None => {}
            }
        }
        for unit in Unit::all() {
            let count = if unit.is_building() { census.working.of(unit) } else { self.at_home.of(unit) };
            if count != 0 {
                census.count_needs(unit, count);
            }
        }
        census.upkeep += census.upkeep * self.hardness().level() * UPKEEP_PERCENT_PER_HARDNESS / 100;

        let home = self.home().facts();
        census.full_harvest = census.full_harvest * i32::from(home.soil) / 100;
        census.full_ore = census.full_ore * i32::from(home.ore) / 100;
        let energy = census.working.of(Unit::Power) * ENERGY_PER_POWER_STATION * i32::from(home.light) / 100;
        census.energy_made = self.with_talent(Talent::ENERGY, energy);

        census.workers = self.people + JOBS_PER_DROID * self.at_home.of(Unit::Droid);
        if self.suffers(Event::Blight) {
            census.full_harvest /= 4;
        } else if self.suffers(Event::Dust) {
            census.energy_made /= 2;
        } else if self.suffers(Event::Strike) {
            census.workers -= self.people / 2;
        }
        census.homes = PEOPLE_PER_HOUSE * census.working.of(Unit::House)
            + PEOPLE_PER_SPACE_STATION * self.at_home.of(Unit::Station);
        let journeys = JOURNEYS_PER_PERSON * self.people + JOURNEYS_PER_BUILDING * census.served_buildings;
        let one_percent = JOURNEYS_PER_ROAD / 100 * census.working.of(Unit::Road);
        census.traffic = (journeys / one_percent.max(1)).min(GRIDLOCK);
        census
    }
}
