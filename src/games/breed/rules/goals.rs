//! A scenario's rules for winning and losing.

use super::census::GRIDLOCK;
use super::planets::PLANETS;
use super::races::{RACES, Race};
use super::units::Unit;
use super::{BEST_RATING, Census, Colony, LARGEST_NUMBER};
use doorjamb::prelude::{Sink, record, say, text};

/// The most rules of each kind.
pub const MOST_RULES: usize = 10;
/// The year of date 0.
const FIRST_YEAR: i32 = 2040;
const TURNS_PER_YEAR: i32 = 100;

/// How a game stands. Saved colonies depend on the order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Verdict {
    NoGame,
    Open,
    Won,
    Lost,
}

/// Writes a date as a year and its hundredths.
#[inline(never)]
pub fn write_date(out: &mut dyn Sink, date: i32) {
    if date < 0 {
        say!(out, "{,}", date);
    } else {
        say!(out, "{}.{02}", FIRST_YEAR + date / TURNS_PER_YEAR, date % TURNS_PER_YEAR);
    }
}

/// The values from `least` to `most`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: i32,
    pub most: i32,
}

impl Bounds {
    pub const ANY: Self = Self { least: i32::MIN, most: i32::MAX };

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn contain(self, value: i32) -> bool {
        (self.least..=self.most).contains(&value)
    }
}

/// What a rule can be about.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Variable {
    Ore,
    Credits,
    Traffic,
    Rating,
    People,
    Food,
    OwnPlanets,
    SpareEnergy,
    Date,
    PlanetsOf(Race),
    CountOf(Unit),
}

impl Variable {
    /// The variable that a scenario spells with this capital or `$`. Only `A` and `U` have a number, from 1.
    #[inline(never)]
    pub fn spelled(letter: u8, number: u8) -> Option<Self> {
        Some(match (letter, number) {
            (b'O', 0) => Self::Ore,
            (b'$', 0) => Self::Credits,
            (b'T', 0) => Self::Traffic,
            (b'R', 0) => Self::Rating,
            (b'I', 0) => Self::People,
            (b'F', 0) => Self::Food,
            (b'P', 0) => Self::OwnPlanets,
            (b'E', 0) => Self::SpareEnergy,
            (b'D', 0) => Self::Date,
            (b'A', 1..) if usize::from(number) <= RACES => Self::PlanetsOf(Race::from_index(number - 1)),
            (b'U', _) => Self::CountOf(Unit::from_number(number)?),
            _ => return None,
        })
    }

    /// The least and the most that it can ever be.
    #[inline(never)]
    pub fn bounds(self) -> Bounds {
        let most = match self {
            Self::Credits | Self::SpareEnergy => return Bounds { least: -LARGEST_NUMBER, most: LARGEST_NUMBER },
            Self::Ore | Self::People | Self::Food | Self::Date => LARGEST_NUMBER,
            Self::Traffic => GRIDLOCK,
            Self::Rating => BEST_RATING,
            Self::OwnPlanets | Self::PlanetsOf(_) => PLANETS as i32,
            Self::CountOf(unit) => unit.limit(),
        };
        Bounds { least: 0, most }
    }

    pub fn value(self, colony: &Colony, census: &Census) -> i32 {
        match self {
            Self::Ore => colony.ore,
            Self::Credits => colony.credits,
            Self::Traffic => census.traffic,
            Self::Rating => colony.rating,
            Self::People => colony.people,
            Self::Food => colony.food,
            Self::OwnPlanets => colony.planets_of(colony.race()),
            Self::SpareEnergy => census.spare_energy(),
            Self::Date => colony.date,
            Self::PlanetsOf(race) => colony.planets_of(race),
            Self::CountOf(unit) => colony.count(unit),
        }
    }

    /// Writes its name, in 17 columns at most.
    pub fn write_name(self, out: &mut dyn Sink) {
        let name = match self {
            Self::Ore => text!("Ore"),
            Self::Credits => text!("Credits"),
            Self::Traffic => text!("Traffic"),
            Self::Rating => text!("Rating"),
            Self::People => text!("People"),
            Self::Food => text!("Food"),
            Self::OwnPlanets => text!("Your planets"),
            Self::SpareEnergy => text!("Energy"),
            Self::Date => text!("Date"),
            Self::PlanetsOf(race) => return say!(out, "{} worlds", race.name()),
            Self::CountOf(unit) => unit.facts().name,
        };
        say!(out, "{}", name);
    }

    /// Writes a value of it.
    #[inline(never)]
    pub fn write_value(self, out: &mut dyn Sink, value: i32) {
        if self == Self::Date { write_date(out, value) } else { say!(out, "{,}", value) }
    }
}

/// Each has the value of its sign in a scenario.
#[derive(Clone, Copy, PartialEq, Debug)]
#[repr(u8)]
pub enum Operator {
    Over = b'>',
    Under = b'<',
    Equal = b'=',
    Unequal = b'!',
}

impl Operator {
    pub fn spelled(sign: u8) -> Option<Self> {
        [Self::Over, Self::Under, Self::Equal, Self::Unequal].into_iter().find(|operator| operator.sign() == sign)
    }

    pub fn sign(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rule {
    pub variable: Variable,
    pub operator: Operator,
    /// No further from zero than [`LARGEST_NUMBER`].
    pub number: i32,
}

impl Rule {
    /// Whether it holds when its variable has `value`.
    pub fn admits(self, value: i32) -> bool {
        match self.operator {
            Operator::Over => value > self.number,
            Operator::Under => value < self.number,
            Operator::Equal => value == self.number,
            Operator::Unequal => value != self.number,
        }
    }

    #[inline(never)]
    pub fn holds(self, colony: &Colony, census: &Census) -> bool {
        self.admits(self.variable.value(colony, census))
    }

    /// What is left of some values if the rule is to hold.
    pub fn narrow(self, Bounds { least, most }: Bounds) -> Bounds {
        let number = self.number;
        match self.operator {
            Operator::Over => Bounds { least: least.max(number + 1), most },
            Operator::Under => Bounds { least, most: most.min(number - 1) },
            Operator::Equal => Bounds { least: least.max(number), most: most.min(number) },
            Operator::Unequal => {
                Bounds { least: least + i32::from(least == number), most: most - i32::from(most == number) }
            }
        }
    }
}

record! {
    /// A rule as a scenario spells it, which is also how it is saved. An unused one is zeros.
    #[derive(PartialEq, Debug)]
    pub struct SpelledRule {
        pub letter: u8,
        /// What follows the letter in `A1` or `U13`, or else 0.
        pub index: u8,
        pub sign: u8,
        pub number: i32,
    }
}

impl SpelledRule {
    fn meaning(&self) -> Option<Rule> {
        Some(Rule {
            variable: Variable::spelled(self.letter, self.index)?,
            operator: Operator::spelled(self.sign)?,
            number: self.number.clamp(-LARGEST_NUMBER, LARGEST_NUMBER),
        })
    }
}

/// What a rule is for.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Outcome {
    Win,
    Loss,
}

impl Outcome {
    pub const BOTH: [Self; 2] = [Self::Win, Self::Loss];
}

record! {
    /// The rules for each outcome. A colony keeps its own copy, so an edited scenario spoils no game.
    #[derive(PartialEq, Debug)]
    pub struct Goals {
        rules: [[SpelledRule; MOST_RULES]; 2],
    }
}

impl Goals {
    pub fn rules(&self, outcome: Outcome) -> impl Iterator<Item = Rule> {
        self.rules[outcome as usize].iter().map_while(SpelledRule::meaning)
    }

    /// Sets the rule in `place`, which counts from 0 and is under [`MOST_RULES`].
    pub fn set(&mut self, outcome: Outcome, place: usize, rule: SpelledRule) {
        self.rules[outcome as usize][place] = rule;
    }

    /// All the rules for winning must hold together, and any one for losing loses. A win in the same turn stands.
    pub fn judge(&self, colony: &Colony) -> Verdict {
        let census = colony.census();
        if self.rules(Outcome::Win).all(|rule| rule.holds(colony, &census)) {
            Verdict::Won
        } else if self.rules(Outcome::Loss).any(|rule| rule.holds(colony, &census)) {
            Verdict::Lost
        } else {
            Verdict::Open
        }
    }
}
