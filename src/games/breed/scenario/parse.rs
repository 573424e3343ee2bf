//! From a scenario's file to a `Scenario`.

use super::{Audience, Faults, LAST_SCENARIO, Scenario, TEXT_LINES, TEXT_ROOM, TEXT_WIDTH};
use crate::games::breed::rules::goals::{Bounds, MOST_RULES, Operator, Outcome, SpelledRule, Variable};
use crate::games::breed::rules::planets::{PLANETS, Planet};
use crate::games::breed::rules::races::{RACES, Race};
use crate::games::breed::rules::{Hardness, LARGEST_NUMBER, Start};
use doorjamb::prelude::files::{Encoding, File, Open, TextFile};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Arg, Char, Far, Line, Sink, Stop, Text, cold, far, text};

/// The longest file.
const SIZE_LIMIT: u32 = 16 * 1024;
/// After this many faults a file is taken for something else, and left.
const MOST_FAULTS: u16 = 12;
const LATEST_START: i32 = 99_999;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Number,
    Title,
    Description,
    StartingValues,
    WinningRules,
    LosingRules,
    End,
}

#[derive(Clone, Copy)]
struct Heading {
    section: Section,
    /// As it is compared, and as messages show it.
    capitals: Text,
    shown: Text,
}

const SECTIONS: usize = 7;
const HEADINGS: Far<[Heading; SECTIONS]> = far!(
    [Heading; SECTIONS] = [
        Heading { section: Section::Number, capitals: text!("<SCENARIO>"), shown: text!("<Scenario>") },
        Heading { section: Section::Title, capitals: text!("<SHORT>"), shown: text!("<Short>") },
        Heading { section: Section::Description, capitals: text!("<BEGINTEXT>"), shown: text!("<BeginText>") },
        Heading { section: Section::StartingValues, capitals: text!("<INITVARS>"), shown: text!("<InitVars>") },
        Heading { section: Section::WinningRules, capitals: text!("<WINVARS>"), shown: text!("<WinVars>") },
        Heading { section: Section::LosingRules, capitals: text!("<LOSEVARS>"), shown: text!("<LoseVars>") },
        Heading { section: Section::End, capitals: text!("<END>"), shown: text!("<End>") },
    ]
);

/// The letter and the bounds of the planet, the hardness, the race, the date and the credits.
const STARTING_VALUES: [(u8, Bounds); 5] = [
    (b'P', Bounds { least: 1, most: PLANETS as i32 }),
    (b'H', Bounds { least: Hardness::Easy as i32, most: Hardness::Hard as i32 }),
    (b'A', Bounds { least: 1, most: RACES as i32 }),
    (b'D', Bounds { least: 0, most: LATEST_START }),
    (b'C', Bounds { least: -LARGEST_NUMBER, most: LARGEST_NUMBER }),
];

/// A whole number with or without a sign, and nothing after it.
fn signed(text: &[u8]) -> Option<i32> {
    let text = text.trim_ascii();
    let digits = match text {
        [b'-' | b'+', digits @ ..] => digits.trim_ascii(),
        digits => digits,
    };
    let (value, _) = number(digits, 10).filter(|&(value, rest)| rest.is_empty() && value <= LARGEST_NUMBER as u32)?;
    Some(if text.starts_with(b"-") { -(value as i32) } else { value as i32 })
}

/// The letter and the number of a variable's name, if it is one. The number is 0 if the name has none.
fn variable_name(text: &[u8]) -> Option<(u8, u8)> {
    let (letter, digits) = text.trim_ascii().split_first()?;
    let letter = letter.to_ascii_uppercase();
    let index = if digits.is_empty() { 0 } else { u8::try_from(signed(digits)?).ok().filter(|&index| index != 0)? };
    Variable::spelled(letter, index).map(|_| (letter, index))
}

/// A rule, or what is wrong with it. The message may quote the line as `{a}`.
#[inline(never)]
fn parse_rule(text: &[u8]) -> Result<SpelledRule, Text> {
    let at = text
        .iter()
        .position(|&byte| Operator::spelled(byte).is_some())
        .ok_or(text!("\"{a}\" has no operator; use > < = or !"))?;
    let (letter, index) = variable_name(&text[..at])
        .ok_or(text!("\"{a}\" has an unknown variable; use O $ T R I F A1-A4 P E U1-U24 or D"))?;
    let number = signed(&text[at + 1..])
        .ok_or(text!("\"{a}\" needs one operator and then one whole number of up to nine digits"))?;
    Ok(SpelledRule { letter, index, sign: text[at], number })
}

struct Parser<'a> {
    path: &'a [u8],
    line: u16,
    faults: &'a mut Faults,
    /// How many faults there had been before this file.
    earlier_faults: u16,
    scenario: &'a mut Scenario,
    section: Option<Section>,
    /// The line of each section's heading, or 0.
    heading_lines: [u16; SECTIONS],
    starting_values: [Option<i32>; STARTING_VALUES.len()],
    /// How many lines of this section have had something on them.
    filled_lines: usize,
    /// Whether there has been a blank line since the last of those.
    follows_blank: bool,
    /// The characters that this line gained as CP437, such as "(c)" for "©", which its author did not write.
    growth: usize,
}

impl Parser<'_> {
    #[inline(never)]
    fn error(&mut self, cause: Text, text: &[u8]) {
        self.faults.error(self.path, self.line, cause, &[text.into()]);
    }

    #[inline(never)]
    fn warn(&mut self, cause: Text) {
        self.faults.warn(self.path, self.line, cause, &[]);
    }

    fn has_given_up(&self) -> bool {
        self.faults.count - self.earlier_faults >= MOST_FAULTS
    }

    #[inline(never)]
    fn read_file(&mut self) -> Result<(), Stop> {
        let mut buffer = [0; 256];
        let mut line = Line::new();
        let mut file = TextFile::within(File::open(self.path, Open::Read)?, &mut buffer, Stop::Setup, SIZE_LIMIT)?;
        // The Amiga's text is Latin-1.
        file.presume(Encoding::Latin1);
        while self.section != Some(Section::End) && !self.has_given_up() {
            // A line that cannot be read is named by its number too.
            self.line = file.line + 1;
            if file.next_line(&mut line)?.is_none() {
                self.line -= 1;
                break;
            }
            self.growth = file.growth();
            for tab in line.iter_mut().filter(|byte| **byte == b'\t') {
                *tab = b' ';
            }
            self.take_line(line.trim_ascii_end());
        }
        // The file tells the log by itself.
        if self.faults.audience != Audience::Log
            && let Some((line, cause)) = file.take_misreading()
        {
            self.faults.warn(self.path, line, cause, &[]);
        }
        Ok(())
    }

    #[inline(never)]
    fn take_line(&mut self, indented: &[u8]) {
        let text = indented.trim_ascii();
        if let Some(heading) = HEADINGS.iter().find(|heading| same(text, heading.capitals)) {
            return self.begin_section(heading.section, text);
        }
        if text.is_empty() {
            self.follows_blank = true;
            return;
        }
        self.filled_lines += 1;
        let is_first = self.filled_lines == 1;
        match self.section {
            Some(Section::Description) => self.take_description(indented),
            _ if matches!(text, [b'<', .., b'>']) => self.error(text!("{a} is no section"), text),
            Some(Section::Number) if is_first => self.take_number(text),
            Some(Section::Number) => self.error(text!("\"{a}\" follows the number; <Short> should come next"), text),
            Some(Section::Title) if is_first => text.iter().for_each(|&byte| self.scenario.title.put(byte)),
            Some(Section::Title) => self.warn(text!("the short description must be one line")),
            Some(Section::StartingValues) => self.take_starting_value(text),
            Some(Section::WinningRules) => self.take_rule(Outcome::Win, text),
            Some(Section::LosingRules) => self.take_rule(Outcome::Loss, text),
            Some(Section::End) | None => self.error(text!("\"{a}\" comes before <Scenario>"), text),
        }
    }

    fn heading_line(&self, section: Section) -> Option<u16> {
        Some(self.heading_lines[section as usize]).filter(|&line| line != 0)
    }

    fn begin_section(&mut self, section: Section, heading: &[u8]) {
        if self.heading_line(section).is_some() {
            self.error(text!("{a} comes a second time"), heading);
        }
        self.heading_lines[section as usize] = self.line;
        self.section = Some(section);
        self.filled_lines = 0;
        self.follows_blank = false;
    }

    fn take_number(&mut self, text: &[u8]) {
        let Some(number) = signed(text).filter(|number| (1..=LAST_SCENARIO.into()).contains(number)) else {
            return self.error(text!("\"{a}\" is no scenario number; write one from 1 to 999"), text);
        };
        self.scenario.number = number as u16;
        self.scenario.number_line = self.line;
    }

    /// Blank lines within the description are kept, if there is room, and those around it are not.
    fn take_description(&mut self, line: &[u8]) {
        let description = &mut self.scenario.description;
        if core::mem::take(&mut self.follows_blank) && self.filled_lines > 1 {
            let _ = description.push(Default::default());
        }
        if description.is_full()
            && let Some(blank) = description.iter().position(|line| line.is_empty())
        {
            description.remove(blank);
        }
        let _ = description.push(line.iter().copied().take(TEXT_ROOM).collect());
        if self.filled_lines == TEXT_LINES + 1 {
            self.warn(text!("the description is longer than 10 lines, and the rest is not shown"));
        }
        if line.len() > TEXT_WIDTH + self.growth {
            self.warn(text!("the description is wider than 40 columns"));
        }
        if line.contains(&b',') {
            self.warn(text!("the description has a comma, which Breed96 does not allow"));
        }
    }

    fn take_starting_value(&mut self, text: &[u8]) {
        let Some((letter, rest)) = text.split_first() else { return };
        let Some(place) = STARTING_VALUES.iter().position(|(its, _)| its.eq_ignore_ascii_case(letter)) else {
            return self.error(text!("\"{a}\" is no starting value; they are P, H, A, D and C"), text);
        };
        let (_, bounds) = STARTING_VALUES[place];
        let rest = rest.trim_ascii();
        let value = signed(rest.strip_prefix(b"=").unwrap_or(rest)).filter(|&value| bounds.contain(value));
        // A bad value counts as given, so that it is not reported again as missing.
        let earlier = self.starting_values[place].replace(value.unwrap_or(bounds.least));
        if value.is_none() {
            let arguments = [text.into(), bounds.least.into(), bounds.most.into()];
            self.faults.error(self.path, self.line, text!("\"{a}\" needs a number from {b} to {c}"), &arguments);
        } else if earlier.is_some() {
            self.error(text!("\"{a}\" sets that value a second time"), text);
        }
    }

    fn take_rule(&mut self, outcome: Outcome, text: &[u8]) {
        let place = self.filled_lines - 1;
        match parse_rule(text) {
            Ok(rule) if place < MOST_RULES => {
                self.scenario.goals.set(outcome, place, rule);
                self.scenario.rule_lines[outcome as usize][place] = self.line;
            }
            Ok(_) => self.error(text!("is past the limit of 10 rules in a section"), text),
            Err(cause) => self.error(cause, text),
        }
    }

    /// Reports what is missing, on the line of its section or else at the end.
    #[inline(never)]
    fn finish(&mut self) {
        for heading in HEADINGS.iter() {
            if self.heading_line(heading.section).is_none() {
                self.faults.error(self.path, self.line, text!("there is no {}"), &[heading.shown.into()]);
            }
        }
        if self.scenario.number == 0 {
            self.report_empty(Section::Number, text!("the scenario's number is missing"));
        }
        if self.scenario.goals.rules(Outcome::Win).next().is_none() {
            self.report_empty(Section::WinningRules, text!("there is no rule for winning"));
        }
        if let Some(line) = self.heading_line(Section::StartingValues) {
            for (value, &(letter, _)) in self.starting_values.iter().zip(&STARTING_VALUES) {
                if value.is_none() {
                    let cause = text!("the starting value {} is missing");
                    self.faults.error(self.path, line, cause, &[Arg::from(Char(letter))]);
                }
            }
        }
        let [planet, hardness, race, date, credits] = self.starting_values.map(|value| value.unwrap_or(1));
        self.scenario.start = Start {
            planet: Planet::from_index(planet as u8 - 1),
            hardness: Hardness::from_level(hardness as u8),
            race: Race::from_index(race as u8 - 1),
            date,
            credits,
        };
    }

    /// Reports a section that has given nothing, unless an earlier error may be why.
    fn report_empty(&mut self, section: Section, cause: Text) {
        if let Some(line) = self.heading_line(section)
            && !self.faults.has_error
        {
            self.faults.error(self.path, line, cause, &[]);
        }
    }
}

/// Reads the file `path`, tells of its faults, and says whether it can be played.
#[inline(never)]
pub fn read(path: &[u8], scenario: &mut Scenario, faults: &mut Faults) -> bool {
    cold(|| parse(path, scenario, faults));
    !faults.has_error
}

fn parse(path: &[u8], scenario: &mut Scenario, faults: &mut Faults) {
    *scenario = Scenario::default();
    faults.has_error = false;
    let mut parser = Parser {
        path,
        line: 0,
        earlier_faults: faults.count,
        faults,
        scenario,
        section: None,
        heading_lines: [0; _],
        starting_values: [None; _],
        filled_lines: 0,
        follows_blank: false,
        growth: 0,
    };
    if parser.read_file().is_err() {
        let cause =
            text!("cannot be read; it must be plain text, with lines of 255 characters and 16 KB in all at most");
        parser.error(cause, b"");
    } else if parser.has_given_up() {
        parser.error(text!("has too many faults to be read further"), b"");
    } else {
        parser.finish();
    }
}
