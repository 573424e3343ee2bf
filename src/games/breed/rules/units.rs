//! The 24 units, by the numbers that scenarios give them.

use super::map::SQUARES;
use doorjamb::prelude::{Far, Text, far, record, text};

const UNITS: usize = 24;
/// The most of each update, and of anything else from the yard.
const MOST_UPDATES: i32 = 5;
const MOST_SHIPS: i32 = 200;

/// What the price lists say of a unit.
#[derive(Clone, Copy)]
pub struct UnitFacts {
    pub name: Text,
    /// The key that builds it on the map, or buys it in the yard.
    pub key: u8,
    /// Its price.
    pub credits: u16,
    pub ore: u8,
    /// What it takes each turn: credits, energy and workers.
    pub upkeep: u8,
    pub energy: u8,
    pub workers: u8,
    pub purpose: Text,
}

macro_rules! units {
    ($(
        $unit:ident $name:literal $key:literal $credits:literal $ore:literal
        $upkeep:literal $energy:literal $workers:literal $purpose:literal;
    )*) => {
        /// A building, a ship, an update or an alien. Scenarios and saved colonies depend on their order.
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Unit { $($unit),* }

        impl Unit {
            const ALL: &[Self; UNITS] = &[$(Self::$unit),*];
        }

        const FACTS: Far<[UnitFacts; UNITS]> = far!([UnitFacts; UNITS] = [$(UnitFacts {
            name: text!($name), key: $key, credits: $credits, ore: $ore, upkeep: $upkeep, energy: $energy,
            workers: $workers, purpose: text!($purpose),
        }),*]);
    };
}

units! {
    // Unit, name, key, credits, ore, upkeep, energy, workers, purpose.
    Commerce "Commerce centre" b'C' 400 0 4 8 15 "earns from 250 people; +2 rating";
    Observatory "Observatory" b'O' 350 0 4 6 5 "guides probes; sees raids coming";
    Mine "Mining station" b'M' 250 0 3 10 15 "digs 8 ore; 16 on a vein";
    House "Residential unit" b'H' 150 0 1 4 0 "houses 100 people";
    Dock "Docking port" b'D' 600 30 6 12 15 "opens the yard; berths 6 ships";
    Farm "Food generator" b'F' 180 0 2 6 10 "feeds 200; 300 on rich soil";
    Law "Law centre" b'L' 300 0 5 4 10 "keeps order among 400 people";
    Power "Power station" b'P' 300 0 4 0 10 "makes 50 energy";
    Road "Road" b'R' 20 0 0 0 0 "serves the 4 squares beside it";
    Disruptor "Disruptor" b'Z' 280 10 3 8 5 "shoots aliens within 4 squares";
    Droid "Droid" b'A' 120 10 1 1 0 "does 15 people's work; hunts aliens";
    Alien "Alien" 0 0 0 0 0 0 "wrecks what it touches";
    OreSilo "Ore silo" b'I' 120 0 1 0 0 "stores 400 ore";
    FoodSilo "Food silo" b'J' 120 0 1 0 0 "stores 500 food";
    Probe "Probe" b'B' 100 10 0 0 0 "surveys a planet, once";
    Shuttle "Cargo shuttle" b'C' 350 30 3 0 0 "sells 8 ore a turn, or settles a planet";
    Cruiser "Battle cruiser" b'D' 600 60 6 0 0 "takes planets, and guards yours";
    Drone "Laser drone" b'E' 150 15 1 0 0 "shoots raiders down; guards planets";
    Station "Space station" b'F' 1800 150 12 0 0 "houses 200; a fortress; better prices";
    Diplomat "Diplomat vessel" b'G' 450 20 2 0 0 "wins a race's goodwill, once";
    Weapons "Weapon update" b'H' 700 40 0 0 0 "every weapon hits a quarter harder";
    Shields "Shield update" b'I' 700 40 0 0 0 "a quarter more defence; fewer losses";
    Holds "Cargo hold update" b'J' 500 30 0 0 0 "shuttles carry half as much again";
    Engines "Ship speed update" b'K' 500 30 0 0 0 "every voyage is shorter";
}

impl Unit {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    /// Its number in scenarios and in saved colonies, from 1.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    #[inline(always)]
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).wrapping_sub(1)).copied()
    }

    #[inline(never)]
    pub fn facts(self) -> UnitFacts {
        FACTS.get(self as usize).expect("the table has every unit")
    }

    /// "a" or "an", to go before its name.
    pub fn article(self) -> Text {
        match self.facts().name.next() {
            Some(b'A' | b'E' | b'I' | b'O' | b'U') => text!("an"),
            _ => text!("a"),
        }
    }

    /// Whether it is built on the map.
    #[inline(always)]
    pub fn is_building(self) -> bool {
        self != Self::Alien && !self.is_from_yard()
    }

    /// Whether it is bought in the yard: the droid, and everything from the probe on.
    #[inline(always)]
    pub fn is_from_yard(self) -> bool {
        self == Self::Droid || self.number() >= Self::Probe.number()
    }

    pub fn is_update(self) -> bool {
        matches!(self, Self::Weapons | Self::Shields | Self::Holds | Self::Engines)
    }

    pub fn needs_berth(self) -> bool {
        matches!(self, Self::Shuttle | Self::Cruiser | Self::Diplomat)
    }

    /// The most that a colony can have.
    pub fn limit(self) -> i32 {
        if self.is_update() {
            MOST_UPDATES
        } else if self.is_from_yard() {
            MOST_SHIPS
        } else {
            SQUARES as i32
        }
    }
}

record! {
    /// How many there are of each unit.
    pub struct UnitCounts {
        by_number: [u8; UNITS + 1],
    }
}

impl UnitCounts {
    #[inline(never)]
    pub fn of(&self, unit: Unit) -> i32 {
        self.by_number[usize::from(unit.number())].into()
    }

    /// Adds `more`, which may be negative. The count stays between none and the unit's limit.
    #[inline(never)]
    pub fn add(&mut self, unit: Unit, more: i32) {
        self.by_number[usize::from(unit.number())] = (self.of(unit) + more).min(unit.limit()).max(0) as u8;
    }
}
