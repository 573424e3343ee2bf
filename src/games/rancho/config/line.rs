//! What one line of RANCHO.CFG says, and if it is faulty the nearest thing that would do.

use super::keywords::Takes::{Choice, Number, Presence};
use super::keywords::{INITIALS, KEYWORDS, Keyword, NO_OR_YES, OBSOLETE, initials};
use core::ops::RangeInclusive;
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Line, Sink, Text, say, text};
use heapless::Vec;

pub const LAST_PORT: u32 = 100;
const PORT_ADDRESSES: RangeInclusive<u32> = 0x100..=0xFFF8;
const IRQS: RangeInclusive<u32> = 2..=15;
/// How many letters are compared to find the nearest word. No keyword or choice has more.
const LETTERS_COMPARED: usize = 24;
/// How much of a line with no keyword is quoted.
const LETTERS_QUOTED: usize = 60;

/// A keyword, a list of choices, or a suggestion.
pub type Phrase = Vec<u8, 64>;

/// A `Port` line.
#[derive(Clone, Copy, PartialEq)]
pub struct PortLine {
    pub port: u8,
    pub base: u16,
    pub irq: u8,
}

/// What a line says.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// It is blank, a remark, or obsolete.
    Nothing,
    /// The keyword in this place of `KEYWORDS` has a value; or, with `None`, something that will not do.
    Value(usize, Option<u16>),
    Port(PortLine),
    /// It is none of ours.
    Unknown,
}

/// `text` in a buffer.
#[inline(never)]
pub fn spelled(text: Text) -> Phrase {
    let mut bytes = Vec::new();
    text.for_each(|byte| bytes.put(byte));
    bytes
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// What follows `name` in `line`, if the line starts with its words.
#[inline(never)]
pub fn after<'a>(mut line: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    for word in words(name) {
        let (head, rest) = line.split_at_checked(word.len())?;
        if !head.eq_ignore_ascii_case(word) || rest.first().is_some_and(u8::is_ascii_alphanumeric) {
            return None;
        }
        line = rest.trim_ascii();
    }
    Some(line)
}

/// How many letters must be added, removed or changed to make `from` into `to`, whatever their case.
///
/// This is the Levenshtein distance, worked out a row at a time. A row has the distances from a start of `from` to each
/// start of `to`.
#[inline(never)]
fn edit_distance(from: &[u8], to: &[u8]) -> u8 {
    let to = &to[..to.len().min(LETTERS_COMPARED)];
    let mut row: [u8; LETTERS_COMPARED + 1] = core::array::from_fn(|length| length as u8);
    for letter in from.iter().take(LETTERS_COMPARED) {
        let mut above_left = row[0];
        row[0] += 1;
        for (place, wanted) in to.iter().enumerate() {
            let above = row[place + 1];
            let by_changing = above_left + u8::from(!letter.eq_ignore_ascii_case(wanted));
            row[place + 1] = by_changing.min(above + 1).min(row[place] + 1);
            above_left = above;
        }
    }
    row[to.len()]
}

#[inline(never)]
pub fn without_remark(line: &[u8]) -> &[u8] {
    let setting = line.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii();
    if setting.starts_with(b"#") { b"" } else { setting }
}

/// What `line` says. If it is faulty, `complaint` gets the cause and the nearest thing that would do.
#[inline(never)]
pub fn understand(line: &[u8], complaint: &mut Line) -> Meaning {
    let line = without_remark(line);
    // Most lines are remarks, and every call reads them before its first screen.
    if line.is_empty() {
        return Meaning::Nothing;
    }
    // Spelling each name out would be most of the time before the first screen.
    let wanted = initials(line);
    for (key, _) in INITIALS.read().iter().enumerate().filter(|&(_, &letters)| letters == wanted) {
        if let Some(keyword) = KEYWORDS.get(key)
            && let Some(text) = after(line, &spelled(keyword.name))
        {
            let text = text.strip_prefix(b"=").unwrap_or(text).trim_ascii();
            let value = parse(&keyword, text);
            if let Err(nearest) = &value {
                say!(complaint, "\"{}\" will not do for {}; ", text, keyword.name);
                say!(complaint, "the nearest that will is {}", &nearest[..]);
            }
            return Meaning::Value(key, value.ok());
        }
    }
    if let Some(text) = after(line, b"Port") {
        if let Some(port) = port_line(text) {
            return Meaning::Port(port);
        }
        say!(complaint, "write a port (1-100), its address and its IRQ (2-15), as in: Port 3 03E8 4");
        return Meaning::Unknown;
    }
    if words(&spelled(OBSOLETE)).any(|name| after(line, name).is_some()) {
        return Meaning::Nothing;
    }
    let quoted = line.get(..LETTERS_QUOTED).unwrap_or(line);
    say!(complaint, "\"{}\" has no keyword; the nearest is {}", quoted, nearest_keyword(line));
    Meaning::Unknown
}

/// The keyword that is most like the first words of `line`.
fn nearest_keyword(line: &[u8]) -> Text {
    let distance = |&name: &Text| {
        let name = spelled(name);
        let mut start = Vec::<u8, LETTERS_COMPARED>::new();
        for word in words(line).take(words(&name).count()) {
            say!(&mut start, "{} ", word);
        }
        edit_distance(start.trim_ascii(), &name)
    };
    let names = KEYWORDS.iter().map(|keyword| keyword.name).chain([text!("Port")]);
    names.min_by_key(distance).unwrap_or(text!(""))
}

/// The value that `text` gives a keyword, or else the nearest text that would do.
#[inline(never)]
pub fn parse(keyword: &Keyword, text: &[u8]) -> Result<u16, Phrase> {
    match keyword.takes {
        Number(least, most) => parse_number(text, least, most, keyword.default),
        Presence if text.is_empty() => Ok(true.into()),
        Presence => parse_choice(text, NO_OR_YES),
        Choice(choices) => parse_choice(text, choices),
    }
}

/// A number may have a percent sign after it.
fn parse_number(text: &[u8], least: u16, most: u16, default: u16) -> Result<u16, Phrase> {
    let nearest = match number(text, 10) {
        Some((value, b"" | b"%")) if (least.into()..=most.into()).contains(&value) => return Ok(value as u16),
        Some((value, _)) => value.clamp(least.into(), most.into()) as u16,
        None if text.starts_with(b"-") => least,
        None => default,
    };
    let mut suggestion = Phrase::new();
    say!(&mut suggestion, "{} (from {} to {})", nearest, least, most);
    Err(suggestion)
}

fn parse_choice(text: &[u8], choices: Text) -> Result<u16, Phrase> {
    let choices = spelled(choices);
    if let Some(place) = words(&choices).position(|choice| means_the_same(text, choice)) {
        return Ok(place as u16);
    }
    let is_begun = |choice: &&[u8]| choice.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    let nearest =
        words(&choices).find(is_begun).or_else(|| words(&choices).min_by_key(|choice| edit_distance(text, choice)));
    let mut suggestion = Phrase::new();
    say!(&mut suggestion, "{} (of: {})", nearest.unwrap_or_default(), &choices[..]);
    Err(suggestion)
}

/// Yes and On stand for each other, and so do No and Off.
fn means_the_same(text: &[u8], choice: &[u8]) -> bool {
    match choice {
        b"Yes" | b"On" => same(text, text!("YES")) || same(text, text!("ON")),
        b"No" | b"Off" => same(text, text!("NO")) || same(text, text!("OFF")),
        _ => choice.eq_ignore_ascii_case(text),
    }
}

/// Reads a port, its address in hexadecimal, and its IRQ.
pub fn port_line(text: &[u8]) -> Option<PortLine> {
    let mut words = words(text);
    let mut next_number = |radix, range: RangeInclusive<u32>| {
        let (value, rest) = number(words.next()?, radix)?;
        (matches!(rest, b"" | b"h" | b"H") && range.contains(&value)).then_some(value)
    };
    let port = next_number(10, 1..=LAST_PORT)? as u8;
    let base = next_number(16, PORT_ADDRESSES)? as u16;
    let irq = next_number(10, IRQS)? as u8;
    Some(PortLine { port, base, irq })
}
