//! A colony, and all that changes it. It knows no screen, file or clock. `docs/breed.md` has the rules in words.

mod aliens;
pub mod census;
pub mod economy;
pub mod events;
pub mod goals;
pub mod ledger;
pub mod map;
mod neighbours;
pub mod news;
mod orders;
pub mod par;
pub mod planets;
pub mod races;
mod rivals;
mod sites;
pub mod units;
mod voyages;

pub use census::Census;
pub use orders::{Order, Refusal};
pub use rivals::{BASE_DEFENCE, DEFENCE_PERCENT_PER_SHIELD_UPDATE, DISRUPTOR_DEFENCE, DRONE_DEFENCE};
pub use rivals::{FRIENDSHIP, SPACE_STATION_DEFENCE, TREATY, WAR};
pub use voyages::{CRUISER_FORCE, SETTLERS};

use doorjamb::prelude::{Random, record};
use events::{Answer, Events};
use goals::{Goals, Verdict};
use ledger::Ledger;
use map::{Land, Map, Square, SquareSet};
use planets::{PLANETS, Planet};
use races::{RACES, Race, Talent};
use rivals::Rival;
use units::{Unit, UnitCounts};
use voyages::{MOST_VOYAGES, Voyage};
use zerocopy::FromZeros;

/// Credits, dates and the numbers in rules never go past this, either way.
pub const LARGEST_NUMBER: i32 = 999_999_999;
/// More people, food or ore than a map full of homes or silos holds.
const LARGEST_STOCK: i32 = 1_000_000;
pub const BEST_RATING: i32 = 100;

const STARTING_PEOPLE: i32 = 80;
const STARTING_FOOD: i32 = 200;
const STARTING_ORE: i32 = 60;
const STARTING_RATING: i32 = 50;
/// The first street and its buildings, by how far they are to the right of the centre and below it.
const STARTING_BUILDINGS: [(Unit, i8, i8); 7] = [
    (Unit::Road, -1, 0),
    (Unit::Road, 0, 0),
    (Unit::Road, 1, 0),
    (Unit::Road, 2, 0),
    (Unit::House, -1, -1),
    (Unit::Farm, 0, -1),
    (Unit::Power, -1, 1),
];
/// The first raid comes this many turns later than another would.
const TURNS_OF_GRACE: u8 = 6;

/// A colony with no end never has fewer people.
const LAST_STAYERS: i32 = 40;

/// How a saved colony says that a planet has no owner.
const UNOWNED: u8 = RACES as u8;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Hardness {
    Easy,
    Fair,
    Stiff,
    Hard,
}

impl Hardness {
    /// Its number in scenarios, from 0. Costs and dangers grow with it.
    pub fn level(self) -> i32 {
        self as i32
    }

    pub fn from_level(level: u8) -> Self {
        match level {
            0 => Self::Easy,
            1 => Self::Fair,
            2 => Self::Stiff,
            _ => Self::Hard,
        }
    }
}

/// A scenario's five starting values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub planet: Planet,
    pub hardness: Hardness,
    pub race: Race,
    pub date: i32,
    pub credits: i32,
}

impl Default for Start {
    fn default() -> Self {
        Self { planet: Planet::Sun, hardness: Hardness::Easy, race: Race::Federation, date: 0, credits: 0 }
    }
}

record! {
    /// A game in hand. It is saved as it is, so its enums are kept as bytes, with a method to read each.
    pub struct Colony {
        pub goals: Goals,
        verdict: u8,
        home: u8,
        hardness: u8,
        race: u8,
        /// Hundredths of a year since 2040.00. A turn is one.
        pub date: i32,
        pub credits: i32,
        pub people: i32,
        pub food: i32,
        pub ore: i32,
        pub rating: i32,
        pub map: Map,
        /// The units from the yard that are not on a voyage.
        pub at_home: UnitCounts,
        exporting: u8,
        pub turns_to_raid: u8,
        /// A race, or [`UNOWNED`], for each planet.
        owners: [u8; PLANETS],
        /// A bit for each planet.
        surveyed: u16,
        /// One for each race. The player's own is not used.
        rivals: [Rival; RACES],
        voyages: [Voyage; MOST_VOYAGES],
        pub ledger: Ledger,
        random: Random,
        // The first release's colony ends here. With zeros in the rest, a colony plays as it did then.
        /// Which of the planet's maps this is. Its usual one is 0.
        pub land_number: u16,
        /// The buildings that can still be cleared for their whole price.
        returnable: SquareSet,
        /// What each planet adds to its defence while a rival holds it.
        forts: [u8; PLANETS],
        events: Events,
        open_ended: u8,
    }
}

impl Colony {
    /// The size of a colony as the first release saved it.
    pub const FIRST_RELEASE_SIZE: usize = core::mem::offset_of!(Self, land_number);

    /// Makes this a new colony, with goals and rivals.
    #[inline(never)]
    pub fn found(&mut self, start: &Start, goals: &Goals, random: Random) {
        self.lay_out(start, random);
        self.goals = *goals;
        self.place_rivals();
    }

    /// Makes this a new colony that has events, but no goals, no rivals and no end.
    pub fn found_open(&mut self, start: &Start, random: Random) {
        self.lay_out(start, random);
        self.open_ended = true.into();
        self.begin_events();
    }

    pub fn is_open_ended(&self) -> bool {
        self.open_ended != 0
    }

    /// Every colony starts as a street with a house, a farm and a power station.
    #[inline(never)]
    fn lay_out(&mut self, start: &Start, random: Random) {
        self.zero();
        self.random = random;
        self.verdict = Verdict::Open as u8;
        self.home = start.planet.index();
        self.hardness = start.hardness.level() as u8;
        self.race = start.race.index();
        self.date = start.date;
        self.credits = start.credits;
        self.people = STARTING_PEOPLE;
        self.food = STARTING_FOOD;
        self.ore = STARTING_ORE;
        self.rating = STARTING_RATING;
        for (building, across, down) in STARTING_BUILDINGS {
            self.map.put(Square::CENTRE.moved(across, down), building);
        }
        self.set_exporting(true);
        self.owners = [UNOWNED; _];
        self.set_owner(start.planet, Some(start.race));
        self.survey(start.planet);
        self.turns_to_raid = self.roll_lull().saturating_add(TURNS_OF_GRACE);
    }

    /// Gives a colony that has just been founded the hazards of a scenario: the rivals' forts, and events.
    pub fn add_hazards(&mut self) {
        self.raise_forts();
        self.begin_events();
    }

    /// Brings every number within what the rules can work with, so that none of their sums overflows. It is for a
    /// colony that has just been read, and changes none that the rules made.
    #[inline(never)]
    pub fn keep_in_range(&mut self) {
        self.date = self.date.clamp(0, LARGEST_NUMBER);
        self.credits = self.credits.clamp(-LARGEST_NUMBER, LARGEST_NUMBER);
        self.people = self.people.clamp(0, LARGEST_STOCK);
        self.food = self.food.clamp(0, LARGEST_STOCK);
        self.ore = self.ore.clamp(0, LARGEST_STOCK);
        self.rating = self.rating.clamp(0, BEST_RATING);
        self.ledger.keep_in_range();
        for unit in Unit::all() {
            // Adding keeps a count within its limit.
            self.at_home.add(unit, 0);
        }
    }

    /// How the game stands.
    pub fn verdict(&self) -> Verdict {
        let verdicts = [Verdict::Open, Verdict::Won, Verdict::Lost];
        verdicts.into_iter().find(|&verdict| verdict as u8 == self.verdict).unwrap_or(Verdict::NoGame)
    }

    pub fn home(&self) -> Planet {
        Planet::from_index(self.home)
    }

    /// The ground of the home world.
    #[inline(never)]
    pub fn land(&self) -> Land {
        Land::numbered(self.home(), self.land_number)
    }

    pub fn hardness(&self) -> Hardness {
        Hardness::from_level(self.hardness)
    }

    /// The player's race.
    pub fn race(&self) -> Race {
        Race::from_index(self.race)
    }

    /// Whether shuttles are to sell ore.
    pub fn is_exporting(&self) -> bool {
        self.exporting != 0
    }

    pub fn set_exporting(&mut self, is_exporting: bool) {
        self.exporting = is_exporting.into();
    }

    /// How many of a unit there are: on the map, or at home and on a voyage.
    #[inline(never)]
    pub fn count(&self, unit: Unit) -> i32 {
        self.map.squares_of(unit).count() as i32 + self.at_home.of(unit) + self.away(unit)
    }

    #[inline(never)]
    pub fn owner(&self, planet: Planet) -> Option<Race> {
        let owner = self.owners[planet as usize];
        (owner < UNOWNED).then(|| Race::from_index(owner))
    }

    pub fn set_owner(&mut self, planet: Planet, owner: Option<Race>) {
        self.owners[planet as usize] = owner.map_or(UNOWNED, Race::index);
    }

    /// Whether the player owns `planet`.
    pub fn owns(&self, planet: Planet) -> bool {
        self.owner(planet) == Some(self.race())
    }

    /// The owner of `planet`, if it is one of the player's rivals.
    pub fn rival_on(&self, planet: Planet) -> Option<Race> {
        self.owner(planet).filter(|&owner| owner != self.race())
    }

    #[inline(never)]
    pub fn planets_of(&self, race: Race) -> i32 {
        self.owners.iter().filter(|&&owner| owner == race.index()).count() as i32
    }

    pub fn is_surveyed(&self, planet: Planet) -> bool {
        self.surveyed & 1 << planet.index() != 0
    }

    pub fn survey(&mut self, planet: Planet) {
        self.surveyed |= 1 << planet.index();
    }

    /// What `amount` comes to for the player's race.
    fn with_talent(&self, talent: Talent, amount: i32) -> i32 {
        talent.apply(self.race(), amount)
    }

    /// A number from 0 up to, and not including, `limit`.
    #[inline(never)]
    fn roll(&mut self, limit: i32) -> i32 {
        self.random.below(limit.max(1) as u32) as i32
    }

    #[inline(never)]
    fn begin_turn(&mut self) {
        self.ledger.zero();
        self.returnable.zero();
        if self.question().is_some() {
            let _ = self.answer(Answer::Refuse);
        }
        self.date = (self.date + 1).min(LARGEST_NUMBER);
    }

    /// Plays a turn of a colony that has no end.
    #[inline(never)]
    pub fn pass_turn(&mut self) {
        self.begin_turn();
        self.fight_aliens();
        self.run_economy();
        self.move_events();
    }

    /// Plays a turn of a scenario, and judges the goals.
    #[inline(never)]
    fn end_turn(&mut self) {
        self.begin_turn();
        self.move_ships();
        self.fight_aliens();
        self.run_economy();
        self.move_rivals();
        self.move_events();
        let is_ruined = self.people <= 0 || !self.owns(self.home());
        let verdict = if is_ruined { Verdict::Lost } else { self.goals.judge(self) };
        self.verdict = verdict as u8;
    }
}
