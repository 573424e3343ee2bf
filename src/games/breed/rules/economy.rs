//! People, food, ore, energy, money and the rating.

use super::goals::GRIDLOCK;
use super::ledger::{Account, Cause::*};
use super::planets::{FEDERATION, Ground, Land, MUTANTS, PLANETS, SERAUNDE, SQUARES, planet};
use super::units::*;
use super::{Colony, MOST, TREATY, neighbours};

/// What follows from the map as it stands.
#[derive(Default)]
pub struct Census {
    /// By unit: how many buildings have a road, and so work.
    pub working: [u8; 16],
    /// How many those are, leaving out the roads, and how many have none.
    pub sites: i32,
    pub idle: i32,
    pub generated: i32,
    pub wanted: i32,
    /// Workers wanted, and to be had.
    pub jobs: i32,
    pub hands: i32,
    pub homes: i32,
    /// The load on the roads. Over 100 is a jam.
    pub traffic: i32,
    pub upkeep: i32,
    /// At full power and with every job filled.
    food: i32,
    ore: i32,
}

impl Census {
    pub fn count(&self, unit: u8) -> i32 {
        self.working[usize::from(unit) % 16].into()
    }

    /// `amount`, less what power cuts and empty jobs take. A third is always left, so that a colony can recover.
    #[inline(never)]
    pub fn output(&self, amount: i32) -> i32 {
        let share = |have: i32, want: i32| (100 * have / want.max(1)).min(100);
        amount * (share(self.generated, self.wanted) * share(self.hands, self.jobs) / 100).max(33) / 100
    }

    pub fn food_room(&self) -> i32 {
        400 + 500 * self.count(FOOD_SILO)
    }

    pub fn ore_room(&self) -> i32 {
        200 + 400 * self.count(ORE_SILO)
    }

    /// People whom the law does not reach.
    pub fn lawless(&self, people: i32) -> i32 {
        (people - 300 - 400 * self.count(LAW)).max(0)
    }
}

impl Colony {
    /// Whether a road runs past `square`.
    #[inline(never)]
    pub fn is_served(&self, square: usize) -> bool {
        neighbours(square).any(|other| self.map.get(other) == Some(&ROAD))
    }

    #[inline(never)]
    pub fn census(&self) -> Census {
        let (mut census, land, world) = (Census::default(), Land::of(self.home), planet(self.home));
        for (square, &number) in self.map.iter().enumerate().take(SQUARES).filter(|&(_, &number)| is_building(number)) {
            if number != ROAD && !self.is_served(square) {
                census.idle += 1;
                continue;
            }
            census.working[usize::from(number) % 16] += 1;
            census.sites += i32::from(number != ROAD);
            match number {
                FARM => census.food += if land.ground(square) == Ground::Soil { 38 } else { 25 },
                MINE => census.ore += if land.ground(square) == Ground::Vein { 16 } else { 8 },
                _ => {}
            }
        }
        for number in 1..25 {
            let count = if is_building(number) { census.count(number) } else { self.at_home(number) };
            if count != 0 {
                let unit = unit(number);
                census.upkeep += count * i32::from(unit.upkeep);
                census.wanted += count * i32::from(unit.energy);
                census.jobs += count * i32::from(unit.workers);
            }
        }
        census.upkeep += census.upkeep * i32::from(self.hardness) / 5;
        (census.food, census.ore) =
            (census.food * i32::from(world.soil) / 100, census.ore * i32::from(world.ore) / 100);
        census.generated = self.gifted(SERAUNDE, census.count(POWER) * i32::from(world.light) / 2, 25);
        census.hands = self.people + 15 * self.at_home(DROID);
        census.homes = 100 * census.count(HOUSE) + 200 * self.at_home(STATION);
        census.traffic = ((self.people * 4 + census.sites * 100) / (census.count(ROAD) * 5).max(1)).min(GRIDLOCK);
        census
    }

    /// What a unit of ore fetches.
    pub fn ore_price(&self) -> i32 {
        5 + self.treaties() + 2 * self.at_home(STATION).min(2)
    }

    fn treaties(&self) -> i32 {
        (0..4).filter(|&race| race != self.race && self.planets_of(race) != 0 && self.regard(race) >= TREATY).count()
            as i32
    }

    /// A turn of the economy. Every change to a stock goes through the ledger.
    #[inline(never)]
    pub(super) fn keep_house(&mut self) {
        let census = self.census();
        self.ledger.enter(Generated, census.generated);
        self.ledger.enter(Used, -census.wanted);
        for other in (0..PLANETS as u8)
            .filter(|&other| other != self.home && self.owner(other) == self.race)
            .map(planet)
            .collect::<heapless::Vec<_, PLANETS>>()
        {
            self.ledger.enter(Tribute, i32::from(other.light) / 3);
            self.ledger.enter(FoodImports, i32::from(other.soil) / 8);
            self.ledger.enter(OreImports, i32::from(other.ore) / 20);
            self.ledger.enter(Pride, 2);
        }
        let hungry = self.feed(&census);
        self.dig(&census);
        self.count_money(&census);
        self.rate(&census, hungry);
        self.breed(&census, hungry);
    }

    /// Returns how much food was lacking.
    fn feed(&mut self, census: &Census) -> i32 {
        let appetite = self.gifted(MUTANTS, (self.people + 7) / 8, -20);
        self.food += self.ledger.enter(Grown, census.output(census.food)) + self.ledger.amount(FoodImports);
        let eaten = appetite.min(self.food);
        self.food += self.ledger.enter(Eaten, -eaten);
        self.food += self.ledger.enter(Spoiled, (census.food_room() - self.food).min(0));
        appetite - eaten
    }

    fn dig(&mut self, census: &Census) {
        self.ore += self.ledger.enter(Mined, census.output(census.ore)) + self.ledger.amount(OreImports);
        if self.exporting != 0 && census.count(DOCK) != 0 {
            // Enough for a ship is kept back.
            let sold = (self.at_home(SHUTTLE) * (8 + 4 * self.at_home(HOLDS))).min(self.ore - 150).max(0);
            self.ore += self.ledger.enter(Sold, -sold);
            self.ledger.enter(Exports, self.gifted(FEDERATION, sold * self.ore_price(), 20));
        }
        self.ore += self.ledger.enter(Dumped, (census.ore_room() - self.ore).min(0));
    }

    fn count_money(&mut self, census: &Census) {
        let customers = self.people.min(250 * census.count(COMMERCE));
        let trade = census.output(customers * 30 / census.traffic.max(100));
        self.ledger.enter(Taxes, self.gifted(FEDERATION, self.people * (50 + self.rating) / 300, 20));
        self.ledger.enter(Commerce, self.gifted(FEDERATION, trade, 20));
        self.ledger.enter(Treaties, self.gifted(FEDERATION, 40 * self.treaties() * census.count(DOCK).min(1), 20));
        self.ledger.enter(Upkeep, -census.upkeep);
        self.ledger.enter(Theft, -census.lawless(self.people) / 4);
        self.credits = (self.credits + self.ledger.total(Account::Credits)).clamp(-MOST, MOST);
    }

    /// The rating moves two points a turn towards what the colony deserves.
    fn rate(&mut self, census: &Census, hungry: i32) {
        let lawless = census.lawless(self.people);
        let factors = [
            (Base, 50),
            (Shops, 2 * census.count(COMMERCE).min(8)),
            (Order, if lawless == 0 { 5 * census.count(LAW).min(4) } else { 0 }),
            (Plenty, if self.food >= self.people { 10 } else { 0 }),
            (Hunger, if hungry != 0 { -35 } else { 0 }),
            (Blackouts, if census.generated < census.wanted { -15 } else { 0 }),
            (Jams, -((census.traffic - 100).max(0) / 3).min(30)),
            (Crime, -(lawless / 15).min(30)),
            (Fear, -(4 * self.count(ALIEN)).min(24)),
            (Debt, if self.credits < 0 { -20 } else { 0 }),
        ];
        for (cause, points) in factors {
            self.ledger.enter(cause, points);
        }
        self.rating += (self.ledger.total(Account::Rating).clamp(0, 100) - self.rating).clamp(-2, 2);
    }

    fn breed(&mut self, census: &Census, hungry: i32) {
        let (people, room) = (self.people, census.homes - self.people);
        let (cause, change) = match self.rating {
            _ if hungry != 0 => (Starved, -(2 * hungry + people / 25)),
            _ if room < 0 => (Homeless, (room - 3) / 4),
            ..25 => (Emigrated, -(2 + people / 40)),
            rating => (Births, self.gifted(MUTANTS, 5 + people * rating / 2400, 50).min(room)),
        };
        self.people += self.ledger.enter(cause, change.max(-people));
    }
}
