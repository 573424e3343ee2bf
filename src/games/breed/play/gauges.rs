//! The colony's figures, which the panel and the lines of text both show.

use crate::games::breed::rules::census::FULL_ROADS;
use crate::games::breed::rules::economy::UNHAPPY_RATING;
use crate::games::breed::rules::ledger::Figure;
use crate::games::breed::rules::{Census, Colony};
use doorjamb::prelude::{Text, text};

#[derive(Clone, Copy, PartialEq)]
pub enum Gauge {
    Credits,
    People,
    Food,
    Ore,
    Energy,
    Workers,
    Homes,
    Traffic,
    Rating,
}

/// What a gauge shows.
pub struct Reading {
    pub name: Text,
    pub value: i32,
    /// How far a stock moved in the last turn.
    pub change: i32,
    /// What is wrong with it, in a word or two.
    pub trouble: Option<Text>,
}

impl Gauge {
    pub const STOCKS: [Self; 4] = [Self::Credits, Self::People, Self::Food, Self::Ore];
    pub const ALL: [Self; 9] = [
        Self::Credits,
        Self::People,
        Self::Food,
        Self::Ore,
        Self::Energy,
        Self::Workers,
        Self::Homes,
        Self::Traffic,
        Self::Rating,
    ];

    #[inline(never)]
    pub fn read(self, colony: &Colony, census: &Census) -> Reading {
        let stock = |name, value, figure| Reading { name, value, change: colony.ledger.total(figure), trouble: None };
        let level = |name, value, trouble| Reading { name, value, change: 0, trouble };
        let energy = census.spare_energy();
        let workers = census.spare_workers();
        let is_jammed = census.traffic > FULL_ROADS;
        let is_unhappy = colony.rating < UNHAPPY_RATING;
        match self {
            Self::Credits => stock(text!("Credits"), colony.credits, Figure::Credits),
            Self::People => stock(text!("People"), colony.people, Figure::People),
            Self::Food => stock(text!("Food"), colony.food, Figure::Food),
            Self::Ore => stock(text!("Ore"), colony.ore, Figure::Ore),
            Self::Energy => level(text!("Spare energy"), energy, (energy < 0).then_some(text!("too little"))),
            Self::Workers => level(text!("Spare workers"), workers, (workers < 0).then_some(text!("too few"))),
            Self::Homes => level(text!("Homes"), census.homes, None),
            Self::Traffic => level(text!("Traffic"), census.traffic, is_jammed.then_some(text!("jammed"))),
            Self::Rating => level(text!("Rating"), colony.rating, is_unhappy.then_some(text!("unhappy"))),
        }
    }

    /// Whether it moves a little in nearly every turn, and so is news only while it is in trouble.
    pub fn creeps(self) -> bool {
        matches!(self, Self::Workers | Self::Traffic | Self::Rating)
    }
}
