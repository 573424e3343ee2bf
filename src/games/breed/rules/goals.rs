//! A scenario's rules for winning and losing.

use super::planets::{PLANETS, SQUARES, race};
use super::units::{ALIEN, MOST_SHIPS, MOST_UPGRADES, WEAPONS, is_building, unit};
use super::{Census, Colony, MOST};
use doorjamb::prelude::{Sink, say, text};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The most rules of each kind.
pub const MOST_RULES: usize = 10;
/// Traffic is never said to be worse than this.
pub const GRIDLOCK: i32 = 999;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Verdict {
    /// There is no game.
    None,
    Open,
    Won,
    Lost,
}

/// A variable as a scenario spells it: a capital or `$`, and for `A` and `U` a number.
#[derive(Clone, Copy, PartialEq, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct Variable(pub u8, pub u8);

impl Variable {
    /// The least and the most that it can ever be, if it is a variable at all.
    #[inline(never)]
    pub fn range(self) -> Option<(i32, i32)> {
        Some(match (self.0, self.1) {
            (b'$' | b'E', 0) => (-MOST, MOST),
            (b'O' | b'I' | b'F' | b'D', 0) => (0, MOST),
            (b'T', 0) => (0, GRIDLOCK),
            (b'R', 0) => (0, 100),
            (b'P', 0) | (b'A', 1..=4) => (0, PLANETS as i32),
            (b'U', WEAPONS..=24) => (0, MOST_UPGRADES.into()),
            (b'U', unit @ 1..=24) => {
                (0, if is_building(unit) || unit == ALIEN { SQUARES as i32 } else { MOST_SHIPS.into() })
            }
            _ => return None,
        })
    }

    #[inline(never)]
    pub fn value(self, colony: &Colony, census: &Census) -> i32 {
        match self.0 {
            b'O' => colony.ore,
            b'$' => colony.credits,
            b'T' => census.traffic,
            b'R' => colony.rating,
            b'I' => colony.people,
            b'F' => colony.food,
            b'A' => colony.planets_of(self.1.wrapping_sub(1)),
            b'P' => colony.planets_of(colony.race),
            b'E' => census.generated - census.wanted,
            b'D' => colony.date,
            _ => colony.count(self.1),
        }
    }

    /// Writes its name, in 17 columns at most.
    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink) {
        let name = match self.0 {
            b'O' => text!("Ore"),
            b'$' => text!("Credits"),
            b'T' => text!("Traffic"),
            b'R' => text!("Rating"),
            b'I' => text!("People"),
            b'F' => text!("Food"),
            b'A' => return say!(out, "{} worlds", race(self.1.wrapping_sub(1)).0),
            b'P' => text!("Your planets"),
            b'E' => text!("Energy"),
            b'D' => text!("Date"),
            _ => unit(self.1).name,
        };
        say!(out, "{}", name);
    }

    /// Writes a value of it.
    #[inline(never)]
    pub fn write_value(self, out: &mut dyn Sink, value: i32) {
        if self.0 == b'D' && value >= 0 {
            say!(out, "{}.{02}", 2040 + value / 100, value % 100)
        } else {
            say!(out, "{,}", value)
        }
    }
}

pub const DATE: Variable = Variable(b'D', 0);

/// A variable, one of `> < = !`, and a number. An unused rule has no operator.
#[derive(Clone, Copy, PartialEq, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Rule {
    pub variable: Variable,
    pub operator: u8,
    pub number: i32,
}

impl Rule {
    pub fn admits(self, value: i32) -> bool {
        match self.operator {
            b'>' => value > self.number,
            b'<' => value < self.number,
            b'=' => value == self.number,
            _ => value != self.number,
        }
    }

    #[inline(never)]
    pub fn holds(self, colony: &Colony, census: &Census) -> bool {
        self.admits(self.variable.value(colony, census))
    }

    /// What is left of the values from `least` to `most` if it is to hold. None is left if they have crossed.
    pub fn narrow(self, (least, most): (i32, i32)) -> (i32, i32) {
        let number = self.number;
        match self.operator {
            b'>' => (least.max(number + 1), most),
            b'<' => (least, most.min(number - 1)),
            b'=' => (least.max(number), most.min(number)),
            _ => (least + i32::from(least == number), most - i32::from(most == number)),
        }
    }
}

/// The rules for winning, and those for losing. A colony keeps its own copy, so an edited scenario spoils no game.
#[derive(Clone, Copy, PartialEq, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C)]
pub struct Goals(pub [[Rule; MOST_RULES]; 2]);

impl Goals {
    /// The rules for winning, or for losing.
    pub fn rules(&self, losing: bool) -> impl Iterator<Item = Rule> {
        self.0[usize::from(losing)].iter().copied().take_while(|rule| rule.operator != 0)
    }

    /// All the rules for winning must hold together, and any one for losing loses. A win in the same turn stands.
    pub fn judge(&self, colony: &Colony) -> Verdict {
        let census = colony.census();
        if self.rules(false).all(|rule| rule.holds(colony, &census)) {
            Verdict::Won
        } else if self.rules(true).any(|rule| rule.holds(colony, &census)) {
            Verdict::Lost
        } else {
            Verdict::Open
        }
    }
}
