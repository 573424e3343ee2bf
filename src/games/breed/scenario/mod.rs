//! Scenario files, as Breed96 defined them.

mod catalogue;
mod lint;
mod parse;

pub use catalogue::Catalogue;
pub use parse::read;

use super::rules::Start;
use super::rules::goals::{Goals, MOST_RULES};
use doorjamb::prelude::jobs::report_at;
use doorjamb::prelude::{Arg, Sink, Stdout, Text, expand, say};
use heapless::Vec;
use zerocopy::FromZeros;

/// The highest scenario number.
pub const LAST: u16 = 999;
/// The lines of a description, and their width, as the original has them.
pub const TEXT_LINES: usize = 10;
const TEXT_WIDTH: usize = 40;

pub struct Scenario {
    pub number: u16,
    pub short: Vec<u8, 60>,
    pub text: Vec<Vec<u8, 78>, TEXT_LINES>,
    pub start: Start,
    pub goals: Goals,
    /// The line of the number, and of each rule.
    number_line: u16,
    lines: [[u16; MOST_RULES]; 2],
}

impl Default for Scenario {
    #[inline(never)]
    fn default() -> Self {
        let (short, text, start, goals) = (Vec::new(), Vec::new(), Start::default(), Goals::new_zeroed());
        Self { number: 0, short, text, start, goals, number_line: 0, lines: [[0; _]; 2] }
    }
}

/// Where faults go.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    /// Nowhere: they have been told already.
    Nobody,
    /// Those that keep a scenario from being played go to the log.
    Log,
    /// All go to standard output, as `FILE:LINE: cause`.
    Check,
}

pub struct Faults {
    audience: Audience,
    pub count: u16,
    /// One of them keeps the scenario being read from being played.
    broken: bool,
}

impl Faults {
    pub fn new(audience: Audience) -> Self {
        Self { audience, count: 0, broken: false }
    }

    /// A fault that the scenario can be played with.
    #[inline(never)]
    fn flaw(&mut self, file: &[u8], line: u16, cause: Text, arguments: &[Arg]) {
        self.count = self.count.saturating_add(1);
        if self.audience == Audience::Check {
            say!(&mut Stdout, "{}:{}: ", file, line.max(1));
            expand(&mut Stdout, cause, arguments);
            Stdout.put(b'\n');
        }
    }

    /// A fault that the sysop must hear of even without asking.
    #[inline(never)]
    fn error(&mut self, file: &[u8], line: u16, cause: Text, arguments: &[Arg]) {
        self.flaw(file, line, cause, arguments);
        if self.audience == Audience::Log && !self.broken {
            report_at(file, line.max(1), cause, arguments);
        }
        self.broken = true;
    }
}
