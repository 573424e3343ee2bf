//! A door's config file: which line gives which setting, as the door itself would read it.

use super::description::{Description, Entry, MOST_ENTRIES, Takes};
use super::talk::tell;
use crate::door::disk::{Line, Path, with_extension};
use crate::door::setup::{amend_config, each_config_line, is_remark, spelled_plainly, unquoted, without_remark};
use crate::door::stop::Stop;
use crate::{say, text};
use core::ops::Range;
use heapless::Vec;

/// A setting's place among the door's entries.
pub type Place = usize;

/// As a value, this takes a setting's line out of use.
pub const UNSET: &[u8] = b"-";

pub struct Config<'a> {
    pub door: &'a Description<'a>,
    pub file: Path,
    /// Blank lines are among the numbered ones, since there would be too few without them.
    blanks_are_values: bool,
    /// Where the file gives each setting.
    found: [Option<Found>; MOST_ENTRIES],
    /// The values, one after another.
    values: Vec<u8, 3072>,
}

#[derive(Clone, Copy)]
struct Found {
    line: u16,
    /// The line is one of the numbered ones, which cannot be taken out.
    is_numbered: bool,
    start: u16,
    length: u8,
}

/// What a line says.
struct Reading {
    place: Place,
    /// Where in the line the value is.
    value: Range<usize>,
    is_numbered: bool,
}

/// Follows a config file from its top.
struct Reader<'a> {
    door: &'a Description<'a>,
    blanks_are_values: bool,
    /// How many numbered lines have gone by.
    numbered: u8,
}

impl Reader<'_> {
    fn next_numbered(&self) -> Option<Place> {
        self.door.entries.iter().position(|entry| entry.line == self.numbered + 1)
    }

    #[inline(never)]
    fn read(&mut self, line: &[u8]) -> Option<Reading> {
        let trimmed = line.trim_ascii();
        let text = if self.door.has_keywords {
            trimmed.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii()
        } else {
            without_remark(trimmed)
        };
        let end = line.len() - line.trim_ascii_start().len() + text.len();
        let numbered = self.next_numbered();
        if is_remark(text) || text.is_empty() && !(self.blanks_are_values && numbered.is_some()) {
            return None;
        }
        // Where two settings have one name, the value tells which is meant.
        let mut named = None;
        for (place, entry) in self.door.entries.iter().enumerate() {
            let needs_equals_sign =
                numbered.is_some() || self.door.has_keywords && matches!(entry.takes, Takes::Kit(_));
            if let Some(value) = value_after(entry, text, needs_equals_sign) {
                let reading = Reading { place, value: end - value.len()..end, is_numbered: false };
                if entry.accept(unquoted(value)).is_some() {
                    return Some(reading);
                }
                named = named.or(Some(reading));
            }
        }
        named.or_else(|| {
            let place = numbered?;
            self.numbered += 1;
            Some(Reading { place, value: end - text.len()..end, is_numbered: true })
        })
    }
}

/// The value that `text` gives, if it starts with the name of `entry`.
#[inline(never)]
fn value_after<'a>(entry: &Entry, mut text: &'a [u8], needs_equals_sign: bool) -> Option<&'a [u8]> {
    for word in entry.name.split(|&byte| byte == b' ') {
        let (head, rest) = text.split_at_checked(word.len())?;
        if !head.eq_ignore_ascii_case(word) || rest.first().is_some_and(u8::is_ascii_alphanumeric) {
            return None;
        }
        text = rest.trim_ascii();
    }
    match text {
        [b'=', value @ ..] => Some(value.trim_ascii()),
        _ if needs_equals_sign => None,
        [b':', value @ ..] | value => Some(value.trim_ascii()),
    }
}

impl<'a> Config<'a> {
    #[inline(always)]
    pub fn new(door: &'a Description<'a>) -> Self {
        let file = with_extension(door.name, b"CFG");
        Self { door, file, blanks_are_values: false, found: [None; _], values: Vec::new() }
    }

    fn reader(&self) -> Reader<'a> {
        Reader { door: self.door, blanks_are_values: self.blanks_are_values, numbered: 0 }
    }

    /// Reads the sysop's file, or else the default.
    #[inline(never)]
    pub fn load(&mut self) -> Result<(), Stop> {
        for blanks_are_values in [false, true] {
            self.blanks_are_values = blanks_are_values;
            self.found.fill(None);
            self.values.clear();
            let mut reader = self.reader();
            each_config_line(&self.file.clone(), &mut |line, file| {
                let Some(reading) = reader.read(line) else { return Ok(()) };
                let value = unquoted(line.get(reading.value).unwrap_or_default());
                let start = self.values.len() as u16;
                let found =
                    Found { line: file.line, is_numbered: reading.is_numbered, start, length: value.len() as u8 };
                self.found[reading.place] = Some(found);
                self.values
                    .extend_from_slice(value)
                    .map_err(|_| file.refuse(text!("the file has too many values"), &[]))
            })?;
            if reader.next_numbered().is_none() {
                return Ok(());
            }
        }
        tell!("{} lacks some of its numbered lines. Put them back, or delete it to start afresh.", &self.file);
        Err(Stop::Setup)
    }

    pub fn entry(&self, place: Place) -> &'a Entry<'a> {
        &self.door.entries[place]
    }

    /// The value that the door would have.
    #[inline(never)]
    pub fn value(&self, place: Place) -> &[u8] {
        let entry = self.entry(place);
        let Some(found) = self.found[place] else { return entry.default };
        let value = self.values.get(found.start.into()..).and_then(|rest| rest.get(..found.length.into()));
        let value = value.unwrap_or_default();
        // A flag's name alone turns it on.
        if value.is_empty() { entry.accept(value).unwrap_or(value) } else { value }
    }

    /// The setting called `name` that takes `value`. If there is none, the sysop is told why.
    #[inline(never)]
    pub fn choose_setting(&self, name: &[u8], value: &[u8]) -> Result<Place, Stop> {
        let mut named = (0..self.door.entries.len()).filter(|&place| self.entry(place).is_named(name));
        let Some(first) = named.clone().next() else {
            tell!("/{} is neither a switch nor a setting of this door; /? lists the switches.", name);
            return Err(Stop::Setup);
        };
        let place = named.find(|&place| self.entry(place).accept(value).is_some()).unwrap_or(first);
        if self.will_do(place, value) { Ok(place) } else { Err(Stop::Setup) }
    }

    /// Whether the door would read `value` back as it is. If not, the sysop is told why.
    #[inline(never)]
    pub fn will_do(&self, place: Place, value: &[u8]) -> bool {
        let entry = self.entry(place);
        let is_numbered = self.found[place].is_some_and(|found| found.is_numbered);
        let is_setting = || self.door.entries.iter().any(|other| value_after(other, value, true).is_some());
        let has_remark = value.contains(&b';') || without_remark(value) != value || is_remark(value);
        if is_numbered && (value == UNSET || value.is_empty() || is_setting()) {
            tell!("{} is line {} of {}, and needs a value of its own.", entry.name, entry.line, &self.file);
        } else if value == UNSET {
            return true;
        } else if has_remark || value.iter().any(u8::is_ascii_control) || spelled_plainly(value).is_some() {
            tell!("\"{}\" will not do for {}: write it in CP437's letters, with no ; or <-.", value, entry.name);
        } else if entry.accept(value).is_none() {
            tell!("\"{}\" will not do for {}: {}", value, entry.name, entry.help);
            entry.tell_what_it_takes();
        } else {
            return true;
        }
        false
    }

    /// Saves the file as it is, so that the sysop has one of their own.
    pub fn save(&mut self) -> Result<(), Stop> {
        self.write(None, None)
    }

    /// Saves the file with a value that [`will_do`](Self::will_do).
    #[inline(never)]
    pub fn set(&mut self, place: Place, typed: &[u8]) -> Result<(), Stop> {
        let entry = self.entry(place);
        let value = match (entry.takes, entry.accept(typed)) {
            _ if typed == UNSET => None,
            (Takes::Presence, Some(b"NO")) => None,
            (Takes::Presence, _) => Some(&b""[..]),
            (_, value) => value,
        };
        self.write(Some(place), value)
    }

    #[inline(never)]
    fn write(&mut self, place: Option<Place>, value: Option<&[u8]>) -> Result<(), Stop> {
        // The last line of a setting is the one that counts.
        let own_line = place.and_then(|place| self.found[place]).map(|found| found.line);
        let mut reader = self.reader();
        amend_config(&self.file, &mut |new, line| {
            let Some(line) = line else {
                if let (Some(place), Some(value), None) = (place, value, own_line) {
                    new.add(&self.new_line(place, value));
                }
                return;
            };
            match (reader.read(line.text).filter(|reading| Some(reading.place) == place), value) {
                (Some(reading), Some(value)) if own_line == Some(line.number) => new.change(line, reading.value, value),
                (Some(reading), _) if !reading.is_numbered => new.silence(line),
                _ => new.keep(line),
            }
        })?;
        self.load()
    }

    fn new_line(&self, place: Place, value: &[u8]) -> Line {
        let entry = self.entry(place);
        let sign = match entry.takes {
            Takes::Presence => text!(""),
            Takes::Kind(_) | Takes::Choice(_) if self.door.has_keywords => text!(" "),
            _ => text!("="),
        };
        let mut line = Line::new();
        say!(&mut line, "{}{}{}", entry.name, sign, value);
        line
    }
}
