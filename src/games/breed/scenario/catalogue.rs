//! Which scenarios a folder has.

use super::{Audience, Faults, Scenario, read};
use doorjamb::prelude::files::{Path, in_folder};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{files, text};
use heapless::Vec;

/// The most files that are looked at.
const MOST_FILES: usize = 200;

struct Entry {
    /// 0 until it is known.
    number: u16,
    name: Vec<u8, 15, u8>,
    /// It is a default of ours, which gives way to the sysop's file of that number.
    shipped: bool,
    playable: bool,
}

/// The scenarios that can be played, in the order of their numbers.
pub struct Catalogue<'a> {
    folder: &'a [u8],
    entries: Vec<Entry, MOST_FILES>,
}

/// What a file's name says, if it is a scenario's: `scenario25.scn`, `SCEN25.SCN`, or with no number an alias such
/// as `SCENAR~1.SCN`, or the `SCENARIO.SCN` that DOS cuts a long name down to.
#[inline(never)]
fn entry(name: &[u8]) -> Option<Entry> {
    let (stem, extension) = name.split_last_chunk::<4>()?;
    let shipped = same(extension, text!(".SC_"));
    let (word, digits) = stem.split_at(stem.iter().take_while(|byte| !byte.is_ascii_digit()).count());
    let number = match number(digits, 10) {
        _ if !shipped && !same(extension, text!(".SCN")) => return None,
        _ if stem.contains(&b'~') || same(stem, text!("SCENARIO")) => 0,
        Some((number @ 1..1000, [])) if same(word, text!("SCEN")) || same(word, text!("SCENARIO")) => number as u16,
        _ => return None,
    };
    Some(Entry { number, name: Vec::from_slice(name).ok()?, shipped, playable: false })
}

impl<'a> Catalogue<'a> {
    #[inline(always)]
    pub fn new(folder: &'a [u8]) -> Self {
        Self { folder, entries: Vec::new() }
    }

    fn path(&self, entry: &Entry) -> Path {
        in_folder(self.folder, &entry.name)
    }

    /// Puts an entry in its place: by number, with the sysop's before ours, and then by name.
    fn insert(&mut self, entry: Entry) -> bool {
        let key = |entry: &Entry| (entry.number, entry.shipped);
        let place = self
            .entries
            .iter()
            .take_while(|other| (key(other), &other.name[..]) < (key(&entry), &entry.name[..]))
            .count();
        self.entries.insert(place, entry).is_ok()
    }

    /// Reads every scenario in the folder, and tells of each fault.
    #[inline(never)]
    pub fn survey(&mut self, faults: &mut Faults) {
        let (folder, scenario) = (in_folder(self.folder, b""), &mut Scenario::default());
        let complain = |faults: &mut Faults, path: &[u8], line, cause, numbers: [u16; 2]| {
            faults.broken = false;
            faults.error(path, line, cause, &numbers.map(Into::into));
        };
        let mut is_full = false;
        files::list(&folder, &mut |name, _| match entry(name) {
            Some(entry) => is_full |= !self.insert(entry),
            None if name.last_chunk::<4>().is_some_and(|extension| same(extension, text!(".SCN"))) => {
                complain(
                    faults,
                    &in_folder(&folder, name),
                    1,
                    text!("is not named like SCEN25.SCN or scenario25.scn, so it is not played"),
                    [0; 2],
                );
            }
            None => {}
        });
        if is_full || self.entries.is_empty() {
            let cause =
                if is_full { text!("has more than the limit of 200 scenarios") } else { text!("has no scenarios") };
            complain(faults, if folder.is_empty() { b"." } else { &folder }, 1, cause, [0; 2]);
        }
        // An alias takes its place by the number inside.
        while let Some(alias) = self.entries.first().filter(|entry| entry.number == 0) {
            let path = self.path(alias);
            read(&path, scenario, &mut Faults::new(Audience::Nobody));
            let entry = Entry { number: scenario.number, ..self.entries.remove(0) };
            let _ = if entry.number == 0 { read(&path, scenario, faults) } else { self.insert(entry) };
        }
        let mut last = 0;
        for place in 0..self.entries.len() {
            let Some(entry) = self.entries.get(place).filter(|entry| !(entry.shipped && entry.number == last)) else {
                continue;
            };
            let (number, path) = (entry.number, self.path(entry));
            let mut playable = read(&path, scenario, faults);
            if playable && faults.audience == Audience::Check {
                scenario.lint(&path, faults);
            }
            let line = scenario.number_line;
            if number == last {
                complain(faults, &path, line, text!("another file is scenario {} already"), [number, 0]);
            } else if number != last + 1 {
                complain(
                    faults,
                    &path,
                    line,
                    text!("there is a gap in the numbers: this is {}, and there is no scenario {}"),
                    [number, last + 1],
                );
            }
            if scenario.number != 0 && scenario.number != number {
                complain(
                    faults,
                    &path,
                    line,
                    text!("says that it is scenario {}, but its name says {}"),
                    [scenario.number, number],
                );
            }
            playable &= number != last && scenario.number == number;
            self.entries.get_mut(place).into_iter().for_each(|entry| entry.playable = playable);
            last = number;
        }
        self.entries.retain(|entry| entry.playable);
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.entries.iter().map(|entry| entry.number)
    }

    /// Reads scenario `number`, and says whether there is one that can be played.
    #[inline(never)]
    pub fn load(&self, number: u16, scenario: &mut Scenario) -> bool {
        let entry = self.entries.iter().find(|entry| entry.number == number);
        entry.is_some_and(|entry| read(&self.path(entry), scenario, &mut Faults::new(Audience::Nobody)))
    }
}
