//! What one line of RANCHO.CFG says, and if it is faulty the nearest thing that would do.

use super::keywords::Takes::{Choice, Number, Presence};
use super::keywords::{KEYWORDS, Keyword, OBSOLETE};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Line, Sink, Text, say, text};
use heapless::Vec;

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
pub fn spelled(text: Text) -> Vec<u8, 64> {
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

/// How many letters must change to make `a` into `b`, whatever their case.
#[inline(never)]
fn distance(a: &[u8], b: &[u8]) -> u8 {
    let mut row: [u8; 25] = core::array::from_fn(|index| index as u8);
    let mut result = row[b.len().min(24)];
    for (done, x) in (0..24).zip(a) {
        let mut diagonal = done;
        result = done + 1;
        for (cell, y) in row[1..].iter_mut().zip(b) {
            result = (diagonal + u8::from(!x.eq_ignore_ascii_case(y))).min(*cell + 1).min(result + 1);
            diagonal = core::mem::replace(cell, result);
        }
    }
    result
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
    for (key, keyword) in KEYWORDS.iter().enumerate() {
        if let Some(text) = after(line, &spelled(keyword.name)) {
            let text = text.strip_prefix(b"=").unwrap_or(text).trim_ascii();
            let value = parse(&keyword, text).map_err(|nearest| {
                say!(
                    complaint,
                    "\"{}\" will not do for {}; the nearest that will is {}",
                    text,
                    keyword.name,
                    &nearest[..]
                )
            });
            return Meaning::Value(key, value.ok());
        }
    }
    if let Some(text) = after(line, b"Port") {
        return port_line(text).map_or_else(
            || {
                say!(complaint, "write a port (1-100), its address and its IRQ (2-15), as in: Port 3 03E8 4");
                Meaning::Unknown
            },
            Meaning::Port,
        );
    }
    if words(&spelled(OBSOLETE)).any(|name| after(line, name).is_some()) {
        return Meaning::Nothing;
    }
    let nearest = KEYWORDS.iter().map(|keyword| keyword.name).chain([text!("Port")]).min_by_key(|&name| {
        let (name, mut start) = (spelled(name), Vec::<u8, 24>::new());
        words(line).take(words(&name).count()).for_each(|word| say!(&mut start, "{} ", word));
        distance(start.trim_ascii(), &name)
    });
    let shown = line.get(..60).unwrap_or(line);
    say!(complaint, "\"{}\" has no keyword; the nearest is {}", shown, nearest.unwrap_or(text!("")));
    Meaning::Unknown
}

/// The value that `text` gives a keyword, or else the nearest text that would do.
#[inline(never)]
pub fn parse(keyword: &Keyword, text: &[u8]) -> Result<u16, Vec<u8, 64>> {
    let mut nearest = Vec::new();
    let choices = match keyword.takes {
        Number(least, most) => {
            let found = number(text, 10).map(|(value, rest)| (value, value.clamp(least.into(), most.into()), rest));
            if let Some((value, _, b"" | b"%")) = found.filter(|(value, fitted, _)| value == fitted) {
                return Ok(value as u16);
            }
            let fitted = if text.first() == Some(&b'-') {
                least
            } else {
                found.map_or(keyword.default, |(_, fitted, _)| fitted as u16)
            };
            say!(&mut nearest, "{} (from {} to {})", fitted, least, most);
            return Err(nearest);
        }
        Presence if text.is_empty() => return Ok(1),
        Presence => spelled(text!("No Yes")),
        Choice(choices) => spelled(choices),
    };
    // Yes and On stand for each other, and so do No and Off.
    let twin = [(text!("ON"), "Yes"), (text!("YES"), "On"), (text!("OFF"), "No"), (text!("NO"), "Off")]
        .into_iter()
        .find(|&(word, _)| same(text, word));
    let fits =
        |choice: &[u8]| choice.eq_ignore_ascii_case(text) || twin.is_some_and(|(_, twin)| choice == twin.as_bytes());
    if let Some(place) = words(&choices).position(fits) {
        return Ok(place as u16);
    }
    let begun =
        words(&choices).find(|choice| choice.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text)));
    let choice = begun.or_else(|| words(&choices).min_by_key(|choice| distance(text, choice)));
    say!(&mut nearest, "{} (of: {})", choice.unwrap_or_default(), &choices[..]);
    Err(nearest)
}

pub fn port_line(text: &[u8]) -> Option<PortLine> {
    let mut words = words(text);
    let mut next = |radix, least, most| {
        number(words.next()?, radix)
            .filter(|(value, rest)| matches!(rest, [] | [b'h' | b'H']) && (least..=most).contains(value))
            .map(|(value, _)| value)
    };
    Some(PortLine { port: next(10, 1, 100)? as u8, base: next(16, 0x100, 0xFFF8)? as u16, irq: next(10, 2, 15)? as u8 })
}
