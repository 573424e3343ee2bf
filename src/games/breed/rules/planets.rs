//! The sixteen worlds and the four races.

use doorjamb::prelude::{Far, Text, far, text};

pub const PLANETS: usize = 16;
/// The map of a home world, in squares.
pub const WIDTH: usize = 16;
pub const HEIGHT: usize = 9;
pub const SQUARES: usize = WIDTH * HEIGHT;
/// Where the first road is. The ground about it is always open.
pub const CENTRE: usize = HEIGHT / 2 * WIDTH + WIDTH / 2 - 1;

#[derive(Clone, Copy)]
pub struct Planet {
    pub name: Text,
    /// Its place on the chart. A row counts as two columns.
    pub column: u8,
    pub row: u8,
    /// The yield of farms, mines and power stations, and how often aliens come, in hundredths.
    pub soil: u8,
    pub ore: u8,
    pub light: u8,
    pub danger: u8,
    /// How many squares in a hundred cannot be built on.
    pub rough: u8,
    /// Its colour on the chart and of the ground, and that of the rough ground, which is liquid if it has a paper.
    pub ink: u8,
    pub rough_ink: u8,
    pub about: Text,
}

macro_rules! planets {
    ($($name:literal $column:literal $row:literal $soil:literal $ore:literal $light:literal $danger:literal $rough:literal $ink:literal $rough_ink:literal $about:literal;)*) => {
        const TABLE: Far<[Planet; PLANETS]> = far!([Planet; PLANETS] = [$(Planet {
            name: text!($name), column: $column, row: $row, soil: $soil, ore: $ore, light: $light, danger: $danger,
            rough: $rough, ink: $ink, rough_ink: $rough_ink, about: text!($about),
        }),*]);
    };
}

planets! {
    "Sun" 22 8 55 60 250 20 22 14 0x4C "a raft of mirrors above the fire";
    "Lycan" 29 6 120 100 120 40 8 2 0x19 "mild meadows and shallow seas";
    "Denari" 14 10 70 170 140 70 14 6 12 "copper dunes, hot at noon";
    "Holopox" 15 5 150 60 110 150 18 10 2 "a jungle that grows back by morning";
    "Plenus" 31 11 170 70 100 60 10 2 0x3B "black earth, three harvests a year";
    "Uropa" 23 13 100 90 100 50 34 3 0x19 "islands in a world-wide sea";
    "Eijo" 24 3 80 130 110 110 20 12 0x4E "young volcanoes and glass plains";
    "Pesoek" 6 8 90 110 90 90 12 7 8 "grey steppe under a steady wind";
    "Easma" 38 8 110 100 90 100 16 13 3 "violet fog and singing reeds";
    "Ymeth" 8 13 60 200 80 130 24 4 8 "iron canyons a mile deep";
    "Belgold" 35 2 75 150 80 80 10 14 6 "yellow rock that pays its way";
    "Quantol" 38 14 95 95 130 170 15 11 0x19 "storms that light the night side";
    "Vlech" 6 2 65 120 70 200 20 5 8 "tar pits, and what lives in them";
    "Drusul" 17 16 85 140 65 120 26 8 7 "a broken moon, barely holding";
    "Tralmath" 43 4 130 80 60 70 28 9 0x3B "warm lakes under a lid of ice";
    "Venitar" 1 16 50 220 50 160 18 15 11 "the last, the coldest, the richest";
}

/// Planet `index`, from 0.
#[inline(never)]
pub fn planet(index: u8) -> Planet {
    let mut index = usize::from(index);
    loop {
        match TABLE.get(index) {
            Some(planet) => return planet,
            None => index = 0,
        }
    }
}

#[inline(never)]
pub fn distance(from: u8, to: u8) -> u8 {
    let (from, to) = (planet(from), planet(to));
    let (across, down) = (from.column.abs_diff(to.column), 2 * from.row.abs_diff(to.row));
    across.max(down) + across.min(down) / 2
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Ground {
    Open,
    Rough,
    Vein,
    Soil,
}

/// The lie of a planet's land, which is the same in every game.
#[derive(Clone, Copy)]
pub struct Land {
    seed: u32,
    rough: u32,
}

impl Land {
    pub fn of(index: u8) -> Self {
        Self { seed: u32::from(index) << 16, rough: planet(index).rough.into() }
    }

    #[inline(never)]
    pub fn ground(self, square: usize) -> Ground {
        let noise = |place: usize| {
            ((self.seed | place as u32).wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA6B) >> 16) % 100
        };
        let (column, row) = (square % WIDTH, square / WIDTH);
        let is_landing = column.abs_diff(CENTRE % WIDTH) <= 3 && row.abs_diff(CENTRE / WIDTH) <= 1;
        // Rough ground comes in patches of four squares, with ragged edges.
        match noise(square) {
            ..85 if !is_landing && noise(256 + row / 2 * WIDTH + column / 2) < self.rough => Ground::Rough,
            ..9 => Ground::Vein,
            88.. => Ground::Soil,
            _ => Ground::Open,
        }
    }
}

pub const FEDERATION: u8 = 0;
pub const TSEPAN: u8 = 1;
pub const SERAUNDE: u8 = 2;
pub const MUTANTS: u8 = 3;

/// A race's name, and what it is good at.
#[inline(never)]
pub fn race(race: u8) -> (Text, Text) {
    match race {
        FEDERATION => (text!("Federation"), text!("traders, who earn a fifth more")),
        TSEPAN => (text!("Tsepan"), text!("warriors, who hit a third harder")),
        SERAUNDE => (text!("Seraunde"), text!("engineers: more energy, faster ships")),
        _ => (text!("Mutants"), text!("breeders, who grow fast and eat little")),
    }
}
