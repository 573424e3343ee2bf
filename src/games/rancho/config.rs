//! RANCHO.CFG: a keyword and its value on each line. One table drives the parser and the editor.

use crate::door::disk::{Disk, Line, TextFile, failed};
use crate::door::report::Stop;
use crate::door::setup::{Options, number, same};
use crate::door::template::Sink;
use crate::sys::{Far, FileError, Text};
use crate::{far, say, text};
use heapless::Vec;

/// The file's name.
pub const FILE: &[u8] = b"RANCHO.CFG";

/// What a keyword takes.
#[derive(Clone, Copy)]
pub enum Takes {
    /// A number from the first to the second.
    Number(u16, u16),
    /// One of these words, which have blanks between them. The value is its place, from 0.
    Choice(Text),
    /// Nothing: it is on if the line is there.
    Presence,
}

/// A keyword.
#[derive(Clone, Copy)]
pub struct Keyword {
    pub name: Text,
    pub takes: Takes,
    /// The value when the file does not have the line.
    pub default: u16,
    pub help: Text,
}

macro_rules! keywords {
    ($($key:ident $name:literal: $takes:expr, $default:literal, $help:literal;)*) => {
        /// A keyword's place in `KEYWORDS`.
        #[derive(Clone, Copy, PartialEq)]
        #[allow(clippy::enum_variant_names, reason = "VKRKEY is a keyword")]
        pub enum Key { $(#[doc = $help] $key),* }
        pub const COUNT: usize = [$(Key::$key),*].len();
        pub const KEYWORDS: Far<[Keyword; COUNT]> = far!([Keyword; COUNT] =
            [$(Keyword { name: text!($name), takes: $takes, default: $default, help: text!($help) }),*]);
    };
}

use Takes::{Choice, Number, Presence};
const NO_YES: Takes = Choice(text!("No Yes"));

keywords! {
    Plays "Plays": Number(0, 999), 3, "Rounds that a player may begin in a day, which ends at midnight.";
    Moves "Moves": Number(1, 9999), 80, "Moves in a round. Leaving a room takes one, unless the room is free.";
    AvTerm "AVTerm": Number(0, 999), 4, "Films that a player may watch in a round. Each raises an attribute.";
    Drink "Drink": Number(0, 999), 3, "Soda contests that a player may enter in a round.";
    MaxJacuzzi "MaxJacuzzi": Number(0, 999), 3, "Soaks in a round. Leaving the Hall of Fun starts the count again.";
    Start "Start": Number(1, 800), 1, "The room where new players begin. MAZE.CTL must have it.";
    Diff "Diff": Number(0, 999), 5, "How many levels below their own a player may challenge.";
    ClimbPay "ClimbPay": Number(0, 9999), 200, "The cash bonus for a new level, in percent.";
    MinusHp "MinusHP": Number(1, 9999), 100, "How much Interest a toy takes, in percent. More makes a quicker game.";
    Corner "Corner": Number(0, 100), 30, "The chance in 100 that someone who would flee is cornered.";
    JacuzziLuck "JacuzziLuck": Number(0, 100), 50, "The chance in 100 that a soak does any good.";
    VkrKey "VKRKEY": Presence, 0, "Whether the Hall of Fun needs one of the four hidden keys.";
    VkrMoves "VKRMoves": NO_YES, 0, "Whether each door of the Hall of Fun costs a move.";
    Employees "Employees": Number(0, 1000), 80, "How many employees maintenance hires when there are none.";
    Pay "Pay": Number(0, 9999), 300, "Employees' daily pay, in percent. Raise it if the players are all broke.";
    Xp "XP": Number(0, 9999), 200, "Employees' daily experience, in percent.";
    RobotReRoll "RobotReRoll": Number(0, 100), 6, "The chance in 100, each night, that an employee may have to start afresh.";
    RobotGender "Robot Gender": Choice(text!("Male Female Both")), 2, "The gender of new employees.";
    RobotPreference "Robot Preference": Choice(text!("Straight Gay Bisexual Random")), 2, "The preference of new employees.";
    RobotLastname "Robot Lastname": Choice(text!("Off On")), 0, "Whether new employees have a last name.";
    DeleteInactive "Delete Inactive": Number(0, 9999), 0, "Days without a round after which a player is deleted. 0 is never.";
    Timeout "Timeout": Number(0, 60), 4, "Minutes without a key that end a call. 0 is never.";
    Ansi "ANSI": Choice(text!("Doorinfo Detect Ask Auto")), 0, "Whether ANSI is as the drop file says, detected (Auto too), or asked about.";
    LocalColour "LocalColour": NO_YES, 1, "Whether the local screen shows colours.";
    DvSlice "DVSlice": NO_YES, 0, "Kept for old files. A waiting door always gives its time away.";
    NoFossil "NoFossil": Presence, 0, "Whether to drive the UART even if a FOSSIL is loaded.";
}

/// Keywords of earlier versions, which are read and ignored.
const OBSOLETE: Text = text!("LoserXP Escape SpecialToy SpecialDefense WinLevel NoVKR");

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

/// The sysop's choices.
#[derive(Clone)]
pub struct Config {
    pub values: [u16; COUNT],
    pub ports: Vec<PortLine, 100>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            values: core::array::from_fn(|key| KEYWORDS.get(key).map_or(0, |keyword| keyword.default)),
            ports: Vec::new(),
        }
    }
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

impl Config {
    #[inline(never)]
    pub fn get(&self, key: Key) -> u16 {
        self.values[key as usize]
    }

    pub fn is_on(&self, key: Key) -> bool {
        self.get(key) != 0
    }

    /// Reads the sysop's file, or else the default, and reports every faulty line.
    #[inline(never)]
    pub fn read(&mut self, options: &mut Options) -> Result<(), Stop> {
        let mut result = Ok(());
        each_line(&mut |line, file| {
            let complaint = &mut Line::new();
            let meaning = understand(line, complaint);
            self.take(meaning);
            if !complaint.is_empty() {
                // With an equals sign it may be one of the kit's settings.
                result = match options.read_setting(without_remark(line), file) {
                    Ok(false) => Err(file.refuse(text!("{}"), &[complaint[..].into()])),
                    taken => result.and(taken.map(drop)),
                };
            }
        })?;
        result
    }

    /// Of two lines for one keyword or port, the later counts.
    #[inline(never)]
    pub fn take(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Value(key, Some(value)) => self.values.get_mut(key).into_iter().for_each(|place| *place = value),
            Meaning::Port(line) => {
                self.ports.retain(|other| other.port != line.port);
                let _ = self.ports.push(line);
            }
            _ => {}
        }
    }

    pub fn port(&self, port: u8) -> Option<PortLine> {
        self.ports.iter().copied().find(|line| line.port == port)
    }

    #[cfg(test)]
    pub fn set(&mut self, key: Key, value: u16) {
        self.values[key as usize] = value;
    }
}

/// Gives `each` every line of the sysop's file, or else of the default, with its blanks and its remark.
#[inline(never)]
pub fn each_line(each: &mut dyn FnMut(&[u8], &TextFile)) -> Result<(), Stop> {
    let disk = Disk::find_edited(FILE).and_then(|disk| disk.ok_or_else(|| failed(FILE, FileError::Missing)));
    let (mut buffer, mut line) = ([0; 256], Line::new());
    let mut file = TextFile::new(disk.map_err(|_| Stop::Setup)?, &mut buffer, Stop::Setup)?;
    while file.next_line(&mut line)?.is_some() {
        each(&line, &file);
    }
    Ok(())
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
    if line.is_empty() || words(&spelled(OBSOLETE)).any(|name| after(line, name).is_some()) {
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
