//! Scenario files, as Breed96 defined them.

mod catalogue;
mod challenge;
mod lint;
mod parse;

pub use catalogue::{Catalogue, ScenarioSet};
pub use challenge::{CHALLENGE, TURNS_ALLOWED, Week, challenge_land};
pub use parse::read;

use super::rules::goals::{Goals, MOST_RULES};
use super::rules::par::Par;
use super::rules::{Colony, Start};
use challenge::FixedLuck;
use doorjamb::prelude::jobs::report_at;
use doorjamb::prelude::{Arg, Random, Sink, Stdout, Text, expand, say};
use heapless::Vec;

/// The highest scenario number.
pub const LAST_SCENARIO: u16 = 999;
/// The lines of a description, and their width, as the original has them.
const TEXT_LINES: usize = 10;
const TEXT_WIDTH: usize = 40;
/// How much of a title, and of a line of the description that is too wide, is kept.
const TITLE_ROOM: usize = 60;
const TEXT_ROOM: usize = 78;

pub struct Scenario {
    pub number: u16,
    /// The file's `<Short>` section.
    pub title: Vec<u8, TITLE_ROOM>,
    pub description: Vec<Vec<u8, TEXT_ROOM>, TEXT_LINES>,
    pub start: Start,
    pub goals: Goals,
    /// Only the weekly challenge has it.
    fixed_luck: Option<FixedLuck>,
    /// The line of the file that has the number.
    number_line: u16,
    /// The line of each rule for winning, and of each for losing.
    rule_lines: [[u16; MOST_RULES]; 2],
}

impl Default for Scenario {
    #[inline(never)]
    fn default() -> Self {
        Self {
            number: 0,
            title: Vec::new(),
            description: Vec::new(),
            start: Start::default(),
            goals: Goals::zeros(),
            fixed_luck: None,
            number_line: 0,
            rule_lines: [[0; _]; _],
        }
    }
}

impl Scenario {
    pub fn par(&self) -> Par {
        Par::of(&self.start, &self.goals)
    }

    /// Makes `colony` a new game of this scenario, whose luck is `random` unless the scenario brings its own.
    pub fn found(&self, colony: &mut Colony, random: Random) {
        colony.found(&self.start, &self.goals, self.fixed_luck.map_or(random, |luck| luck.random));
        colony.land_number = self.fixed_luck.map_or(0, |luck| luck.land_number);
        colony.add_hazards();
    }
}

/// Where faults go.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Nowhere, since they have been told already.
    Nobody,
    /// The first that keeps a scenario from being played goes to the log.
    Log,
    /// All go to standard output, as `FILE:LINE: cause`.
    Check,
}

/// Counts the faults in scenarios, and tells its audience of them.
pub struct Faults {
    audience: Audience,
    pub count: u16,
    /// Whether the file being read has had an error.
    has_error: bool,
}

impl Faults {
    pub fn new(audience: Audience) -> Self {
        Self { audience, count: 0, has_error: false }
    }

    /// Tells of a fault that the scenario can be played with.
    #[inline(never)]
    fn warn(&mut self, file: &[u8], line: u16, cause: Text, arguments: &[Arg]) {
        self.count = self.count.saturating_add(1);
        if self.audience == Audience::Check {
            say!(&mut Stdout, "{}:{}: ", file, line.max(1));
            expand(&mut Stdout, cause, arguments);
            Stdout.put(b'\n');
        }
    }

    /// Tells of a fault that the sysop must hear of even without asking.
    #[inline(never)]
    fn error(&mut self, file: &[u8], line: u16, cause: Text, arguments: &[Arg]) {
        self.warn(file, line, cause, arguments);
        if self.audience == Audience::Log && !self.has_error {
            report_at(file, line.max(1), cause, arguments);
        }
        self.has_error = true;
    }

    /// Tells of an error in the folder or in a file's name, which is logged even if it is not the first.
    #[inline(never)]
    fn folder_error(&mut self, file: &[u8], line: u16, cause: Text, arguments: &[Arg]) {
        self.has_error = false;
        self.error(file, line, cause, arguments);
    }
}
