//! The sixteen worlds.

use doorjamb::prelude::{Far, Text, far, text};

pub const PLANETS: usize = 16;

#[derive(Clone, Copy)]
pub struct PlanetFacts {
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
    /// Its colour on the chart, which is also that of its ground.
    pub ink: u8,
    /// The colour of its rough ground. One that has a background colour is a liquid.
    pub rough_ink: u8,
    pub about: Text,
}

macro_rules! planets {
    ($(
        $planet:ident $name:literal $column:literal $row:literal $soil:literal $ore:literal $light:literal
        $danger:literal $rough:literal $ink:literal $rough_ink:literal $about:literal;
    )*) => {
        /// Scenarios and saved colonies depend on their order.
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Planet { $($planet),* }

        impl Planet {
            const ALL: &[Self; PLANETS] = &[$(Self::$planet),*];
        }

        const FACTS: Far<[PlanetFacts; PLANETS]> = far!([PlanetFacts; PLANETS] = [$(PlanetFacts {
            name: text!($name), column: $column, row: $row, soil: $soil, ore: $ore, light: $light, danger: $danger,
            rough: $rough, ink: $ink, rough_ink: $rough_ink, about: text!($about),
        }),*]);
    };
}

planets! {
    // Planet, name, column, row, soil, ore, light, danger, rough, ink, rough ink, description.
    Sun "Sun" 22 8 55 60 250 20 22 14 0x4C "a raft of mirrors above the fire";
    Lycan "Lycan" 29 6 120 100 120 40 8 2 0x19 "mild meadows and shallow seas";
    Denari "Denari" 14 10 70 170 140 70 14 6 12 "copper dunes, hot at noon";
    Holopox "Holopox" 15 5 150 60 110 150 18 10 2 "a jungle that grows back by morning";
    Plenus "Plenus" 31 11 170 70 100 60 10 2 0x3B "black earth, three harvests a year";
    Uropa "Uropa" 23 13 100 90 100 50 34 3 0x19 "islands in a world-wide sea";
    Eijo "Eijo" 24 3 80 130 110 110 20 12 0x4E "young volcanoes and glass plains";
    Pesoek "Pesoek" 6 8 90 110 90 90 12 7 8 "grey steppe under a steady wind";
    Easma "Easma" 38 8 110 100 90 100 16 13 3 "violet fog and singing reeds";
    Ymeth "Ymeth" 8 13 60 200 80 130 24 4 8 "iron canyons a mile deep";
    Belgold "Belgold" 35 2 75 150 80 80 10 14 6 "yellow rock that pays its way";
    Quantol "Quantol" 38 14 95 95 130 170 15 11 0x19 "storms that light the night side";
    Vlech "Vlech" 6 2 65 120 70 200 20 5 8 "tar pits, and what lives in them";
    Drusul "Drusul" 17 16 85 140 65 120 26 8 7 "a broken moon, barely holding";
    Tralmath "Tralmath" 43 4 130 80 60 70 28 9 0x3B "warm lakes under a lid of ice";
    Venitar "Venitar" 1 16 50 220 50 160 18 15 11 "the last, the coldest, the richest";
}

impl Planet {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    /// Its place among the planets, from 0, as a saved colony has it. A scenario counts from 1.
    pub fn index(self) -> u8 {
        self as u8
    }

    /// After the last planet, the count goes round to the first.
    pub fn from_index(index: u8) -> Self {
        Self::ALL[usize::from(index) % PLANETS]
    }

    #[inline(never)]
    pub fn facts(self) -> PlanetFacts {
        FACTS.get(self as usize).expect("the table has every planet")
    }

    /// In columns of the chart, near enough to a straight line.
    pub fn distance_to(self, other: Self) -> u8 {
        let from = self.facts();
        let to = other.facts();
        let across = from.column.abs_diff(to.column);
        let down = 2 * from.row.abs_diff(to.row);
        across.max(down) + across.min(down) / 2
    }
}
