//! The four races, and what each is good at when the player leads it.

use doorjamb::prelude::{Text, text};

pub const RACES: usize = 4;

/// Scenarios and saved colonies depend on their order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Race {
    Federation,
    Tsepan,
    Seraunde,
    Mutants,
}

impl Race {
    const ALL: &[Self; RACES] = &[Self::Federation, Self::Tsepan, Self::Seraunde, Self::Mutants];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    /// Its place among the races, from 0, as a saved colony has it. A scenario counts from 1.
    pub fn index(self) -> u8 {
        self as u8
    }

    /// After the last race, the count goes round to the first.
    pub fn from_index(index: u8) -> Self {
        Self::ALL[usize::from(index) % RACES]
    }

    #[inline(never)]
    pub fn name(self) -> Text {
        match self {
            Self::Federation => text!("Federation"),
            Self::Tsepan => text!("Tsepan"),
            Self::Seraunde => text!("Seraunde"),
            Self::Mutants => text!("Mutants"),
        }
    }

    /// Its talents, in words.
    pub fn description(self) -> Text {
        match self {
            Self::Federation => text!("traders, who earn a fifth more"),
            Self::Tsepan => text!("warriors, who hit a third harder"),
            Self::Seraunde => text!("engineers: more energy, faster ships"),
            Self::Mutants => text!("breeders, who grow fast and eat little"),
        }
    }
}

/// An amount that differs by some percent for one race.
#[derive(Clone, Copy)]
pub struct Talent {
    race: Race,
    percent: i8,
}

impl Talent {
    pub const INCOME: Self = Self { race: Race::Federation, percent: 20 };
    pub const WEAPONS: Self = Self { race: Race::Tsepan, percent: 33 };
    pub const ENERGY: Self = Self { race: Race::Seraunde, percent: 25 };
    pub const GROWTH: Self = Self { race: Race::Mutants, percent: 50 };
    pub const APPETITE: Self = Self { race: Race::Mutants, percent: -20 };

    /// What `amount` comes to for `race`.
    #[inline(never)]
    pub fn apply(self, race: Race, amount: i32) -> i32 {
        if race == self.race { amount + amount * i32::from(self.percent) / 100 } else { amount }
    }
}
