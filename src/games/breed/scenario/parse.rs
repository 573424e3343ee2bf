//! From a scenario's file to a `Scenario`.

use super::{Audience, Faults, LAST, Scenario, TEXT_LINES, TEXT_WIDTH};
use crate::games::breed::rules::MOST;
use crate::games::breed::rules::goals::{MOST_RULES, Rule, Variable};
use doorjamb::prelude::files::{Encoding, File, Open, TextFile};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Arg, Char, Far, Line, Sink, Stop, Text, far, text};

/// The longest file.
const SIZE_LIMIT: u32 = 16 * 1024;
/// After this many faults a file is taken for something else, and left.
const MOST_FAULTS: u16 = 12;

const SECTIONS: Far<[(Text, Text); 7]> = far!(
    [(Text, Text); 7] = [
        (text!("<SCENARIO>"), text!("<Scenario>")),
        (text!("<SHORT>"), text!("<Short>")),
        (text!("<BEGINTEXT>"), text!("<BeginText>")),
        (text!("<INITVARS>"), text!("<InitVars>")),
        (text!("<WINVARS>"), text!("<WinVars>")),
        (text!("<LOSEVARS>"), text!("<LoseVars>")),
        (text!("<END>"), text!("<End>")),
    ]
);
const TEXT: usize = 2;
const INIT: usize = 3;
const WIN: usize = 4;
const END: usize = 6;

/// The starting values: each one's letter, and its least and most.
const STARTS: [(u8, i32, i32); 5] = [(b'P', 1, 16), (b'H', 0, 3), (b'A', 1, 4), (b'D', 0, 99_999), (b'C', -MOST, MOST)];

/// A whole number with or without a sign, and nothing after it.
#[inline(never)]
fn signed(text: &[u8]) -> Option<i32> {
    let (negative, digits) = match text.trim_ascii() {
        [sign @ (b'-' | b'+'), digits @ ..] => (*sign == b'-', digits.trim_ascii()),
        digits => (false, digits),
    };
    let (value, _) = number(digits, 10).filter(|&(value, rest)| rest.is_empty() && value <= MOST as u32)?;
    Some(if negative { -(value as i32) } else { value as i32 })
}

/// A rule, or what is wrong with it. The message may quote the line as `{a}`.
#[inline(never)]
fn rule(text: &[u8]) -> Result<Rule, Text> {
    let at = text
        .iter()
        .position(|byte| matches!(byte, b'>' | b'<' | b'=' | b'!'))
        .ok_or(text!("\"{a}\" has no operator; use > < = or !"))?;
    let (name, rest) = text.split_at(at);
    let variable = match name.trim_ascii() {
        [letter] => Some(Variable(letter.to_ascii_uppercase(), 0)),
        [letter, digits @ ..] => signed(digits)
            .and_then(|index| u8::try_from(index).ok())
            .filter(|&index| index != 0)
            .map(|index| Variable(letter.to_ascii_uppercase(), index)),
        [] => None,
    };
    let variable = variable.filter(|variable| variable.range().is_some());
    let variable = variable.ok_or(text!("\"{a}\" has an unknown variable; use O $ T R I F A1-A4 P E U1-U24 or D"))?;
    let number = rest
        .get(1..)
        .and_then(signed)
        .ok_or(text!("\"{a}\" needs one operator and then one whole number of up to nine digits"))?;
    Ok(Rule { variable, operator: rest.first().copied().unwrap_or(0), number })
}

struct Parser<'a> {
    path: &'a [u8],
    line: u16,
    faults: &'a mut Faults,
    scenario: &'a mut Scenario,
    section: Option<usize>,
    /// The line of each section's heading, or 0.
    headings: [u16; 7],
    starts: [Option<i32>; 5],
    /// The lines with something on them in this section so far, and the blank ones since the last.
    filled: usize,
    blanks: usize,
    /// The characters that this line gained by plain forms, which its author did not write.
    growth: usize,
}

impl Parser<'_> {
    #[inline(never)]
    fn error(&mut self, cause: Text, text: &[u8]) {
        self.faults.error(self.path, self.line, cause, &[text.into()]);
    }

    #[inline(never)]
    fn flaw(&mut self, cause: Text) {
        self.faults.flaw(self.path, self.line, cause, &[]);
    }

    /// Takes a line. `raw` is the same with the blanks before it.
    #[inline(never)]
    fn take(&mut self, text: &[u8], raw: &[u8]) {
        if let Some(section) = SECTIONS.iter().position(|(name, _)| same(text, name)) {
            if core::mem::replace(&mut self.headings[section % 7], self.line) != 0 {
                self.error(text!("{a} comes a second time"), text);
            }
            return (self.section, self.filled, self.blanks) = (Some(section), 0, 0);
        }
        if text.is_empty() {
            return self.blanks += 1;
        }
        self.filled += 1;
        match (self.section, self.filled) {
            (Some(TEXT), _) => self.describe(raw),
            _ if matches!(text, [b'<', .., b'>']) => self.error(text!("{a} is no section"), text),
            (Some(0), 1) => match signed(text).filter(|number| (1..=LAST.into()).contains(number)) {
                Some(number) => (self.scenario.number, self.scenario.number_line) = (number as u16, self.line),
                None => self.error(text!("\"{a}\" is no scenario number; write one from 1 to 999"), text),
            },
            (Some(1), 1) => text.iter().for_each(|&byte| self.scenario.short.put(byte)),
            (Some(1), _) => self.flaw(text!("the short description must be one line")),
            (Some(INIT), _) => self.start(text),
            (Some(section @ WIN..END), count) => match rule(text) {
                Ok(_) if count > MOST_RULES => self.error(text!("is past the limit of 10 rules in a section"), text),
                Ok(rule) => {
                    let (kind, place) = ((section - WIN) % 2, (count - 1) % MOST_RULES);
                    (self.scenario.goals.0[kind][place], self.scenario.lines[kind][place]) = (rule, self.line);
                }
                Err(cause) => self.error(cause, text),
            },
            (Some(0), _) => self.error(text!("\"{a}\" follows the number; <Short> should come next"), text),
            _ => self.error(text!("\"{a}\" comes before <Scenario>"), text),
        }
    }

    /// Blank lines within the description are kept, if there is room, and those around it are not.
    fn describe(&mut self, raw: &[u8]) {
        if core::mem::take(&mut self.blanks) != 0 && self.filled > 1 {
            let _ = self.scenario.text.push(Default::default());
        }
        if let Some(blank) =
            self.scenario.text.iter().position(|line| line.is_empty()).filter(|_| self.scenario.text.is_full())
        {
            self.scenario.text.remove(blank);
        }
        let _ = self.scenario.text.push(raw.iter().copied().take(78).collect());
        for (is_wrong, cause) in [
            (
                self.filled == TEXT_LINES + 1,
                text!("the description is longer than 10 lines, and the rest is not shown"),
            ),
            (raw.len() > TEXT_WIDTH + self.growth, text!("the description is wider than 40 columns")),
            (raw.contains(&b','), text!("the description has a comma, which Breed96 does not allow")),
        ] {
            if is_wrong {
                self.flaw(cause);
            }
        }
    }

    fn start(&mut self, text: &[u8]) {
        let (letter, rest) =
            text.split_first().map_or((0, text), |(letter, rest)| (letter.to_ascii_uppercase(), rest.trim_ascii()));
        let Some((slot, &(_, least, most))) = self.starts.iter_mut().zip(&STARTS).find(|(_, start)| start.0 == letter)
        else {
            return self.error(text!("\"{a}\" is no starting value; they are P, H, A, D and C"), text);
        };
        let value = signed(rest.strip_prefix(b"=").unwrap_or(rest)).filter(|value| (least..=most).contains(value));
        let cause = match (value, slot.replace(value.unwrap_or(least))) {
            (None, _) => text!("\"{a}\" needs a number from {b} to {c}"),
            (_, Some(_)) => text!("\"{a}\" sets that value a second time"),
            _ => return,
        };
        self.faults.error(self.path, self.line, cause, &[text.into(), least.into(), most.into()]);
    }

    /// Reports what is missing, on the line of its section or else at the end.
    #[inline(never)]
    fn finish(&mut self) {
        for ((_, name), line) in SECTIONS.iter().zip(self.headings) {
            if line == 0 {
                self.faults.error(self.path, self.line, text!("there is no {}"), &[name.into()]);
            }
        }
        let empty = [
            (0, self.scenario.number == 0, text!("the scenario's number is missing")),
            (WIN, self.scenario.goals.rules(false).next().is_none(), text!("there is no rule for winning")),
        ];
        for (section, _, cause) in empty.into_iter().filter(|&(_, is_empty, _)| is_empty) {
            if self.headings[section] != 0 && !self.faults.broken {
                self.faults.error(self.path, self.headings[section], cause, &[]);
            }
        }
        for (value, &(letter, ..)) in self.starts.iter().zip(&STARTS) {
            if value.is_none() && self.headings[INIT] != 0 {
                self.faults.error(
                    self.path,
                    self.headings[INIT],
                    text!("the starting value {} is missing"),
                    &[Arg::from(Char(letter))],
                );
            }
        }
        let [planet, hardness, race, date, credits] = self.starts.map(|value| value.unwrap_or(1));
        self.scenario.start =
            super::Start { planet: planet as u8 - 1, hardness: hardness as u8, race: race as u8 - 1, date, credits };
    }
}

/// Reads the file `path`, tells of its faults, and says whether it can be played.
#[inline(never)]
pub fn read(path: &[u8], scenario: &mut Scenario, faults: &mut Faults) -> bool {
    (*scenario, faults.broken) = (Scenario::default(), false);
    let (mut buffer, mut line, first) = ([0; 256], Line::new(), faults.count);
    let mut parser = Parser {
        path,
        line: 0,
        faults,
        scenario,
        section: None,
        headings: [0; _],
        starts: [None; _],
        filled: 0,
        blanks: 0,
        growth: 0,
    };
    let mut read = || {
        let mut file = TextFile::within(File::open(path, Open::Read)?, &mut buffer, Stop::Setup, SIZE_LIMIT)?;
        // The Amiga's text is Latin-1.
        file.presume(Encoding::Latin1);
        while parser.section != Some(END) && parser.faults.count - first < MOST_FAULTS {
            parser.line = file.line + 1;
            if file.next_line(&mut line)?.is_none() {
                parser.line -= 1;
                break;
            }
            parser.growth = file.growth();
            line.iter_mut().filter(|byte| **byte == b'\t').for_each(|byte| *byte = b' ');
            parser.take(line.trim_ascii(), line.trim_ascii_end());
        }
        // The file tells the log by itself.
        if parser.faults.audience != Audience::Log
            && let Some((line, cause)) = file.take_misreading()
        {
            parser.faults.flaw(path, line, cause, &[]);
        }
        Ok::<_, Stop>(())
    };
    match read() {
        Ok(()) if parser.faults.count - first < MOST_FAULTS => parser.finish(),
        Ok(()) => parser.error(text!("has too many faults to be read further"), b""),
        Err(_) => parser.error(
            text!("cannot be read; it must be plain text, with lines of 255 characters and 16 KB in all at most"),
            b"",
        ),
    }
    !faults.broken
}
