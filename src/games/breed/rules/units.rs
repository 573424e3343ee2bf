//! The 24 units, by the numbers that scenarios give them.

use doorjamb::prelude::{Far, Text, far, text};

pub const COMMERCE: u8 = 1;
pub const OBSERVATORY: u8 = 2;
pub const MINE: u8 = 3;
pub const HOUSE: u8 = 4;
pub const DOCK: u8 = 5;
pub const FARM: u8 = 6;
pub const LAW: u8 = 7;
pub const POWER: u8 = 8;
pub const ROAD: u8 = 9;
pub const DISRUPTOR: u8 = 10;
pub const DROID: u8 = 11;
pub const ALIEN: u8 = 12;
pub const ORE_SILO: u8 = 13;
pub const FOOD_SILO: u8 = 14;
pub const PROBE: u8 = 15;
pub const SHUTTLE: u8 = 16;
pub const CRUISER: u8 = 17;
pub const DRONE: u8 = 18;
pub const STATION: u8 = 19;
pub const DIPLOMAT: u8 = 20;
pub const WEAPONS: u8 = 21;
pub const SHIELDS: u8 = 22;
pub const HOLDS: u8 = 23;
pub const ENGINES: u8 = 24;

/// The most of each upgrade, and of anything else from the yard.
pub const MOST_UPGRADES: u8 = 5;
pub const MOST_SHIPS: u8 = 200;

#[derive(Clone, Copy)]
pub struct Unit {
    pub name: Text,
    /// The key that builds it: on the map, or for the rest in the yard.
    pub key: u8,
    pub credits: u16,
    pub ore: u8,
    /// What it takes each turn: credits, energy and workers.
    pub upkeep: u8,
    pub energy: u8,
    pub workers: u8,
    pub purpose: Text,
}

impl Unit {
    /// "a" or "an", to go before its name.
    pub fn article(&self) -> Text {
        match self.name.into_iter().next() {
            Some(b'A' | b'E' | b'I' | b'O' | b'U') => text!("an"),
            _ => text!("a"),
        }
    }
}

macro_rules! units {
    ($($name:literal $key:literal $credits:literal $ore:literal $upkeep:literal $energy:literal $workers:literal $purpose:literal;)*) => {
        const UNITS: Far<[Unit; 24]> = far!([Unit; 24] = [$(Unit {
            name: text!($name), key: $key, credits: $credits, ore: $ore, upkeep: $upkeep, energy: $energy,
            workers: $workers, purpose: text!($purpose),
        }),*]);
    };
}

units! {
    "Commerce centre" b'C' 400 0 4 8 15 "earns from 250 people; +2 rating";
    "Observatory" b'O' 350 0 4 6 5 "guides probes; sees raids coming";
    "Mining station" b'M' 250 0 3 10 15 "digs 8 ore; 16 on a vein";
    "Residential unit" b'H' 150 0 1 4 0 "houses 100 people";
    "Docking port" b'D' 600 30 6 12 15 "opens the yard; berths 6 ships";
    "Food generator" b'F' 180 0 2 6 10 "feeds 200; 300 on rich soil";
    "Law centre" b'L' 300 0 5 4 10 "keeps order among 400 people";
    "Power station" b'P' 300 0 4 0 10 "makes 50 energy";
    "Road" b'R' 20 0 0 0 0 "serves the 4 squares beside it";
    "Disruptor" b'Z' 280 10 3 8 5 "shoots aliens within 4 squares";
    "Droid" b'A' 120 10 1 1 0 "does 15 people's work; hunts aliens";
    "Alien" 0 0 0 0 0 0 "wrecks what it touches";
    "Ore silo" b'I' 120 0 1 0 0 "stores 400 ore";
    "Food silo" b'J' 120 0 1 0 0 "stores 500 food";
    "Probe" b'B' 100 10 0 0 0 "surveys a planet, once";
    "Cargo shuttle" b'C' 350 30 3 0 0 "sells 8 ore a turn, or settles a planet";
    "Battle cruiser" b'D' 600 60 6 0 0 "takes planets, and guards yours";
    "Laser drone" b'E' 150 15 1 0 0 "shoots raiders down; guards planets";
    "Space station" b'F' 1800 150 12 0 0 "houses 200; a fortress; better prices";
    "Diplomat vessel" b'G' 450 20 2 0 0 "wins a race's goodwill, once";
    "Weapon update" b'H' 700 40 0 0 0 "every weapon hits a quarter harder";
    "Shield update" b'I' 700 40 0 0 0 "a quarter more defence; fewer losses";
    "Cargo hold update" b'J' 500 30 0 0 0 "shuttles carry half as much again";
    "Ship speed update" b'K' 500 30 0 0 0 "every voyage is shorter";
}

/// Unit `number`, from 1. Any other number is the alien, which nobody can build.
#[inline(never)]
pub fn unit(number: u8) -> Unit {
    let mut place = usize::from(number.wrapping_sub(1));
    loop {
        match UNITS.get(place) {
            Some(unit) => return unit,
            None => place = usize::from(ALIEN - 1),
        }
    }
}

/// Whether it is built on the map.
pub fn is_building(number: u8) -> bool {
    matches!(number, COMMERCE..=DISRUPTOR | ORE_SILO | FOOD_SILO)
}

/// Whether it comes from the yard.
pub fn is_from_yard(number: u8) -> bool {
    matches!(number, DROID | PROBE..=ENGINES)
}

pub fn needs_berth(number: u8) -> bool {
    matches!(number, SHUTTLE | CRUISER | DIPLOMAT)
}
