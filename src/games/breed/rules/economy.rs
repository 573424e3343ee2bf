//! A turn of the economy: people, food, ore, money and the rating. Every change to a stock goes through the ledger.

use super::census::FULL_ROADS;
use super::events::Event;
use super::ledger::{Cause, Figure};
use super::planets::Planet;
use super::races::{Race, Talent};
use super::units::Unit;
use super::{BEST_RATING, Census, Colony, LARGEST_NUMBER, LAST_STAYERS, TREATY};

// What each planet besides the home world sends in a turn.
const LIGHT_PER_CREDIT_SENT: i32 = 3;
const SOIL_PER_FOOD_SENT: i32 = 8;
const RICHNESS_PER_ORE_SENT: i32 = 20;

/// How many people one unit of food feeds for a turn.
pub const PEOPLE_PER_FOOD: i32 = 8;

// The sale of ore.
const ORE_PER_SHUTTLE: i32 = 8;
const ORE_PER_HOLD_UPDATE: i32 = 4;
/// This much is never sold, so that there is enough to build any ship.
const ORE_KEPT_BACK: i32 = 150;
const ORE_PRICE: i32 = 5;
/// What is sold in a turn beyond this fetches half, so that mines and shuttles alone do not answer every scenario.
pub const ORE_AT_FULL_PRICE: i32 = 80;
const ORE_PRICE_PER_TREATY: i32 = 1;
const ORE_PRICE_PER_SPACE_STATION: i32 = 2;
const SPACE_STATIONS_THAT_TRADE: i32 = 2;

// Money. Each person pays (`TAX_BASE` + the rating) / `TAX_DIVISOR`.
const TAX_BASE: i32 = 50;
const TAX_DIVISOR: i32 = 300;
const CREDITS_PER_100_CUSTOMERS: i32 = 30;
const CREDITS_PER_TREATY: i32 = 40;
const LAWLESS_PER_CREDIT_STOLEN: i32 = 4;

// What raises the rating's aim.
const BASE_RATING: i32 = 50;
const RATING_PER_PLANET: i32 = 2;
const RATING_PER_COMMERCE_CENTRE: i32 = 2;
const MOST_RATING_FOR_COMMERCE: i32 = 16;
const RATING_PER_LAW_CENTRE: i32 = 5;
const MOST_RATING_FOR_LAW: i32 = 20;
const RATING_FOR_A_FULL_LARDER: i32 = 10;

// What lowers it.
const HUNGER_PENALTY: i32 = 35;
const POWER_CUT_PENALTY: i32 = 15;
const DEBT_PENALTY: i32 = 20;
const TRAFFIC_PER_PENALTY_POINT: i32 = 3;
const WORST_TRAFFIC_PENALTY: i32 = 30;
const LAWLESS_PER_PENALTY_POINT: i32 = 15;
const WORST_CRIME_PENALTY: i32 = 30;
const PENALTY_PER_ALIEN: i32 = 4;
const WORST_ALIEN_PENALTY: i32 = 24;

/// The most that the rating moves towards its aim in a turn.
pub const RATING_STEP: i32 = 2;
/// People leave while the rating is under this.
pub const UNHAPPY_RATING: i32 = 25;

// Growth is `LEAST_NEWCOMERS` + people × rating / `GROWTH_DIVISOR`.
const LEAST_NEWCOMERS: i32 = 5;
const GROWTH_DIVISOR: i32 = 2400;
// Losses, in a turn.
const DEATHS_PER_FOOD_LACKING: i32 = 2;
const ONE_STARVES_IN: i32 = 25;
const ONE_HOMELESS_LEAVES_IN: i32 = 4;
const LEAST_EMIGRANTS: i32 = 2;
const ONE_EMIGRATES_IN: i32 = 40;

/// `amount / divisor`, rounded up. Neither may be negative.
fn divide_up(amount: i32, divisor: i32) -> i32 {
    (amount + divisor - 1) / divisor
}

impl Colony {
    pub(super) fn run_economy(&mut self) {
        let census = self.census();
        self.ledger.enter(Cause::Generated, census.energy_made);
        self.ledger.enter(Cause::Used, -census.energy_wanted);
        self.collect_tribute();
        let food_lacking = self.feed(&census);
        self.dig(&census);
        self.count_money(&census);
        self.move_rating(&census, food_lacking);
        self.move_population(&census, food_lacking);
    }

    fn collect_tribute(&mut self) {
        for planet in Planet::all() {
            if planet != self.home() && self.owns(planet) {
                let facts = planet.facts();
                self.ledger.enter(Cause::Tribute, i32::from(facts.light) / LIGHT_PER_CREDIT_SENT);
                self.ledger.enter(Cause::FoodImports, i32::from(facts.soil) / SOIL_PER_FOOD_SENT);
                self.ledger.enter(Cause::OreImports, i32::from(facts.ore) / RICHNESS_PER_ORE_SENT);
                self.ledger.enter(Cause::Pride, RATING_PER_PLANET);
            }
        }
    }

    /// Returns how much food was lacking.
    fn feed(&mut self, census: &Census) -> i32 {
        let appetite = self.with_talent(Talent::APPETITE, divide_up(self.people, PEOPLE_PER_FOOD));
        self.food += self.ledger.enter(Cause::Grown, census.output(census.full_harvest));
        self.food += self.ledger.amount(Cause::FoodImports);
        let eaten = appetite.min(self.food);
        self.food += self.ledger.enter(Cause::Eaten, -eaten);
        let spoiled = (self.food - census.food_room()).max(0);
        self.food += self.ledger.enter(Cause::Spoiled, -spoiled);
        appetite - eaten
    }

    fn dig(&mut self, census: &Census) {
        self.ore += self.ledger.enter(Cause::Mined, census.output(census.full_ore));
        self.ore += self.ledger.amount(Cause::OreImports);
        if self.is_exporting() && census.working.of(Unit::Dock) != 0 {
            let load = ORE_PER_SHUTTLE + ORE_PER_HOLD_UPDATE * self.at_home.of(Unit::Holds);
            let sold = (self.at_home.of(Unit::Shuttle) * load).min(self.ore - ORE_KEPT_BACK).max(0);
            self.ore += self.ledger.enter(Cause::Sold, -sold);
            let at_full_price = sold.min(ORE_AT_FULL_PRICE);
            self.earn(Cause::Exports, (sold + at_full_price) * self.ore_price() / 2);
        }
        let dumped = (self.ore - census.ore_room()).max(0);
        self.ore += self.ledger.enter(Cause::Dumped, -dumped);
    }

    /// What a unit of ore fetches.
    pub fn ore_price(&self) -> i32 {
        let stations = self.at_home.of(Unit::Station).min(SPACE_STATIONS_THAT_TRADE);
        let price = ORE_PRICE + ORE_PRICE_PER_TREATY * self.treaties() + ORE_PRICE_PER_SPACE_STATION * stations;
        if self.suffers(Event::Glut) { price / 2 } else { price }
    }

    fn treaties(&self) -> i32 {
        Race::all().filter(|&race| self.is_living_rival(race) && self.regard(race) >= TREATY).count() as i32
    }

    /// Enters an income, of which a race of traders makes more.
    fn earn(&mut self, cause: Cause, credits: i32) {
        self.ledger.enter(cause, self.with_talent(Talent::INCOME, credits));
    }

    fn count_money(&mut self, census: &Census) {
        self.earn(Cause::Taxes, self.people * (TAX_BASE + self.rating) / TAX_DIVISOR);
        // A jam keeps customers away, in proportion to how bad it is.
        let customers = self.people.min(census.customer_room());
        let takings = customers * CREDITS_PER_100_CUSTOMERS / census.traffic.max(FULL_ROADS);
        self.earn(Cause::Commerce, census.output(takings));
        if census.working.of(Unit::Dock) != 0 {
            self.earn(Cause::Treaties, CREDITS_PER_TREATY * self.treaties());
        }
        self.ledger.enter(Cause::Upkeep, -census.upkeep);
        self.ledger.enter(Cause::Theft, -census.lawless(self.people) / LAWLESS_PER_CREDIT_STOLEN);
        self.credits = (self.credits + self.ledger.total(Figure::Credits)).clamp(-LARGEST_NUMBER, LARGEST_NUMBER);
    }

    /// Moves the rating a step towards what the colony deserves.
    fn move_rating(&mut self, census: &Census, food_lacking: i32) {
        let lawless = census.lawless(self.people);
        let for_commerce = RATING_PER_COMMERCE_CENTRE * census.working.of(Unit::Commerce);
        let for_law = RATING_PER_LAW_CENTRE * census.working.of(Unit::Law);
        let jam = (census.traffic - FULL_ROADS).max(0);
        let factors = [
            (Cause::Base, BASE_RATING),
            (Cause::Shops, for_commerce.min(MOST_RATING_FOR_COMMERCE)),
            (Cause::Law, if lawless == 0 { for_law.min(MOST_RATING_FOR_LAW) } else { 0 }),
            (Cause::Plenty, if self.food >= self.people { RATING_FOR_A_FULL_LARDER } else { 0 }),
            (Cause::Hunger, if food_lacking != 0 { -HUNGER_PENALTY } else { 0 }),
            (Cause::Blackouts, if census.spare_energy() < 0 { -POWER_CUT_PENALTY } else { 0 }),
            (Cause::Jams, -(jam / TRAFFIC_PER_PENALTY_POINT).min(WORST_TRAFFIC_PENALTY)),
            (Cause::Crime, -(lawless / LAWLESS_PER_PENALTY_POINT).min(WORST_CRIME_PENALTY)),
            (Cause::Fear, -(PENALTY_PER_ALIEN * self.count(Unit::Alien)).min(WORST_ALIEN_PENALTY)),
            (Cause::Debt, if self.credits < 0 { -DEBT_PENALTY } else { 0 }),
        ];
        for (cause, points) in factors {
            self.ledger.enter(cause, points);
        }
        let aim = self.ledger.total(Figure::Rating).clamp(0, BEST_RATING);
        self.rating += (aim - self.rating).clamp(-RATING_STEP, RATING_STEP);
    }

    fn move_population(&mut self, census: &Census, food_lacking: i32) {
        let people = self.people;
        if food_lacking != 0 {
            self.lose_people(Cause::Starved, DEATHS_PER_FOOD_LACKING * food_lacking + people / ONE_STARVES_IN);
        } else if people > census.homes {
            self.lose_people(Cause::Homeless, divide_up(people - census.homes, ONE_HOMELESS_LEAVES_IN));
        } else if self.rating < UNHAPPY_RATING {
            self.lose_people(Cause::Emigrated, LEAST_EMIGRANTS + people / ONE_EMIGRATES_IN);
        } else {
            let newcomers = self.with_talent(Talent::GROWTH, LEAST_NEWCOMERS + people * self.rating / GROWTH_DIVISOR);
            self.people += self.ledger.enter(Cause::Births, newcomers.min(census.homes - people));
        }
    }

    /// Takes away `count` people, or all who can go.
    pub(super) fn lose_people(&mut self, cause: Cause, count: i32) {
        let stayers = if self.is_open_ended() { LAST_STAYERS } else { 0 };
        self.people += self.ledger.enter(cause, -count.min(self.people - stayers).max(0));
    }
}
