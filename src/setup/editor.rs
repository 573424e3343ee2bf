//! The list of a door's settings, and changing one. Each change is saved at once.

use super::config::{Config, Place};
use super::talk::{is_key, may_try_again, print, read_answer, tell};
use crate::door::stop::Stop;
use crate::door::words::number;
use crate::text;

/// A page ends once it has this many lines, so that it stays on a screen with the prompt.
const PAGE_LINES: usize = 18;

/// How the sysop left.
pub enum Leaving {
    Done,
    /// To answer the questions about the board again.
    ForTheBoard,
}

#[inline(never)]
pub fn run(config: &mut Config) -> Result<Leaving, Stop> {
    let count = config.door.entries.len();
    tell!(
        "{} has {} settings. Type the number or the name of one to change it. L lists them from the top, and B \
           sets up the board again.",
        &config.file,
        count as i32
    );
    let mut next = list_page(config, 0);
    loop {
        let enter = if next < count { text!("lists more") } else { text!("ends") };
        print(text!("Setting? Enter {}:"), &[enter.into()], b" ");
        let Some(typed) = read_answer()? else { return Ok(Leaving::Done) };
        if is_key(&typed, b'Q') || typed.is_empty() && next == count {
            return Ok(Leaving::Done);
        } else if is_key(&typed, b'B') {
            return Ok(Leaving::ForTheBoard);
        } else if is_key(&typed, b'L') {
            next = list_page(config, 0);
        } else if typed.is_empty() {
            next = list_page(config, next);
        } else if let Some(place) = find(config, &typed) {
            change(config, place)?;
        } else {
            tell!("No setting has that number or name. L lists them, B sets up the board, and Q quits.");
            may_try_again()?;
        }
    }
}

fn find(config: &Config, typed: &[u8]) -> Option<Place> {
    let entries = &config.door.entries;
    match number(typed, 10) {
        Some((number, [])) => (number as usize).checked_sub(1).filter(|&place| place < entries.len()),
        _ => entries.iter().position(|entry| entry.is_named(typed)),
    }
}

fn spoken_value<'a>(config: &'a Config, place: Place) -> &'a [u8] {
    Some(config.value(place)).filter(|value| !value.is_empty()).unwrap_or(b"not set")
}

/// Lists the settings from `first` on, and gives the first that there was no room for.
#[inline(never)]
fn list_page(config: &Config, first: Place) -> Place {
    let mut place = first;
    let mut lines = 0;
    while lines < PAGE_LINES && place < config.door.entries.len() {
        let entry = config.entry(place);
        lines += tell!("{}. {} is {}: {}", place as i32 + 1, entry.name, spoken_value(config, place), entry.help);
        place += 1;
    }
    place
}

/// Asks for a new value, and saves it.
#[inline(never)]
fn change(config: &mut Config, place: Place) -> Result<(), Stop> {
    let entry = config.entry(place);
    tell!("{}: {}", entry.name, entry.help);
    entry.tell_what_it_takes();
    loop {
        let how_to_unset = if entry.line == 0 { text!(", or a minus for the default") } else { text!("") };
        print(text!("New value{}? [{}]"), &[how_to_unset.into(), spoken_value(config, place).into()], b" ");
        let typed = read_answer()?.unwrap_or_default();
        if typed.is_empty() || is_key(&typed, b'Q') {
            return Ok(());
        }
        if config.will_do(place, &typed) {
            config.set(place, &typed)?;
            tell!("Saved. {} is {}.", entry.name, spoken_value(config, place));
            return Ok(());
        }
        may_try_again()?;
    }
}
