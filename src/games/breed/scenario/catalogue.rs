//! Which scenarios a folder has.

use super::{Audience, Faults, LAST_SCENARIO, Scenario, read};
use doorjamb::prelude::files::{Path, in_folder};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Line, Stop};
use doorjamb::prelude::{cold, files, text};
use heapless::Vec;

/// The most files that are looked at.
const MOST_FILES: usize = 200;
/// The number of a file whose name does not give one.
const UNKNOWN: u16 = 0;

struct ScenarioFile {
    number: u16,
    /// Long enough for `scenario999.scn`.
    name: Vec<u8, 15, u8>,
    /// It is a default of ours, which gives way to the sysop's file of that number.
    is_shipped: bool,
    is_playable: bool,
}

impl ScenarioFile {
    /// What a file's name says, if it is a scenario's: `scenario25.scn`, `SCEN25.SCN`, or with no number an alias such
    /// as `SCENAR~1.SCN`, or the `SCENARIO.SCN` that DOS cuts a long name down to.
    #[inline(never)]
    fn named(name: &[u8]) -> Option<Self> {
        let (stem, extension) = name.split_last_chunk::<4>()?;
        let is_shipped = same(extension, text!(".SC_"));
        if !is_shipped && !same(extension, text!(".SCN")) {
            return None;
        }
        let is_alias = stem.contains(&b'~') || same(stem, text!("SCENARIO"));
        let number = if is_alias { UNKNOWN } else { number_in_name(stem)? };
        Some(Self { number, name: Vec::from_slice(name).ok()?, is_shipped, is_playable: false })
    }

    /// Files go by number, with the sysop's before ours, and then by name.
    fn sort_key(&self) -> (u16, bool, &[u8]) {
        (self.number, self.is_shipped, &self.name)
    }
}

fn number_in_name(stem: &[u8]) -> Option<u16> {
    let (word, digits) = stem.split_at(stem.iter().take_while(|byte| !byte.is_ascii_digit()).count());
    let (number, rest) = number(digits, 10)?;
    let is_scenario = same(word, text!("SCEN")) || same(word, text!("SCENARIO"));
    (is_scenario && rest.is_empty() && (1..=LAST_SCENARIO.into()).contains(&number)).then_some(number as u16)
}

/// Whether a file is an add-on of Rancho Nevada's, which has the same ending and may be in the same folder. The first
/// line of one, after any remarks, is `SCENES` and a version.
#[inline(never)]
fn is_ranchos(path: &[u8]) -> bool {
    let mut buffer = [0; 64];
    let mut line = Line::new();
    let Ok(Some(file)) = files::File::find(path, files::Open::Read) else { return false };
    let Ok(mut file) = files::TextFile::within(file, &mut buffer, Stop::Setup, u32::MAX) else { return false };
    file.declare(files::Encoding::Cp437);
    while let Ok(Some(text)) = file.next_line(&mut line) {
        if !matches!(text, [] | [b';', ..]) {
            return text.get(..6).is_some_and(|word| same(word, text!("SCENES")));
        }
    }
    false
}

/// The numbers that a catalogue had, in far less room.
pub struct ScenarioSet {
    bits: [u8; LAST_SCENARIO as usize / 8 + 1],
}

impl ScenarioSet {
    pub fn of(catalogue: &Catalogue) -> Self {
        let mut bits = [0; _];
        for number in catalogue.numbers() {
            if let Some(byte) = bits.get_mut(usize::from(number / 8)) {
                *byte |= 1 << (number % 8);
            }
        }
        Self { bits }
    }

    fn contains(&self, number: u16) -> bool {
        self.bits.get(usize::from(number / 8)).is_some_and(|byte| byte & 1 << (number % 8) != 0)
    }
}

/// The scenarios that can be played, in the order of their numbers.
pub struct Catalogue<'a> {
    folder: &'a [u8],
    files: Vec<ScenarioFile, MOST_FILES>,
}

impl<'a> Catalogue<'a> {
    #[inline(always)]
    pub fn new(folder: &'a [u8]) -> Self {
        Self { folder, files: Vec::new() }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.files.iter().map(|file| file.number)
    }

    /// Reads scenario `number`, and says whether there is one that can be played.
    #[inline(never)]
    pub fn load(&self, number: u16, scenario: &mut Scenario) -> bool {
        let file = self.files.iter().find(|file| file.number == number);
        file.is_some_and(|file| read(&self.path(file), scenario, &mut Faults::new(Audience::Nobody)))
    }

    /// Reads every scenario in the folder, and tells of each fault.
    #[inline(never)]
    pub fn survey(&mut self, faults: &mut Faults) {
        self.fill(None, faults);
    }

    /// Finds the files of the scenarios that an earlier survey passed, without reading them.
    pub fn recall(&mut self, playable: &ScenarioSet) {
        self.fill(Some(playable), &mut Faults::new(Audience::Nobody));
    }

    #[inline(never)]
    fn fill(&mut self, known: Option<&ScenarioSet>, faults: &mut Faults) {
        cold(|| self.read_folder(known, faults));
    }

    fn read_folder(&mut self, known: Option<&ScenarioSet>, faults: &mut Faults) {
        let scenario = &mut Scenario::default();
        self.list_files(faults);
        self.number_aliases(scenario, faults);
        let mut previous = 0;
        for place in 0..self.files.len() {
            let file = &self.files[place];
            let number = file.number;
            self.files[place].is_playable = match known {
                Some(playable) => number != previous && playable.contains(number),
                // The sysop has replaced it.
                None if file.is_shipped && number == previous => false,
                None => self.check(file, previous, scenario, faults),
            };
            previous = number;
        }
        self.files.retain(|file| file.is_playable);
    }

    fn path(&self, file: &ScenarioFile) -> Path {
        in_folder(self.folder, &file.name)
    }

    /// Puts a file in its place, and says whether there was room.
    #[inline(never)]
    fn insert(&mut self, file: ScenarioFile) -> bool {
        let place = self.files.iter().take_while(|other| other.sort_key() < file.sort_key()).count();
        self.files.insert(place, file).is_ok()
    }

    fn list_files(&mut self, faults: &mut Faults) {
        let folder = in_folder(self.folder, b"");
        let mut is_full = false;
        files::list(&folder, &mut |name, _| {
            if let Some(file) = ScenarioFile::named(name) {
                is_full |= !self.insert(file);
            } else if name.last_chunk::<4>().is_some_and(|extension| same(extension, text!(".SCN")))
                && !is_ranchos(&in_folder(&folder, name))
            {
                let cause = text!("is not named like SCEN25.SCN or scenario25.scn, so it is not played");
                faults.folder_error(&in_folder(&folder, name), 1, cause, &[]);
            }
        });
        let folder: &[u8] = if folder.is_empty() { b"." } else { &folder };
        if is_full {
            faults.folder_error(folder, 1, text!("has more than the limit of 200 scenarios"), &[]);
        } else if self.files.is_empty() {
            faults.folder_error(folder, 1, text!("has no scenarios"), &[]);
        }
    }

    /// Moves each file whose name has no number to the place of the number inside it.
    fn number_aliases(&mut self, scenario: &mut Scenario, faults: &mut Faults) {
        while self.files.first().is_some_and(|file| file.number == UNKNOWN) {
            let mut alias = self.files.remove(0);
            let path = self.path(&alias);
            read(&path, scenario, &mut Faults::new(Audience::Nobody));
            alias.number = scenario.number;
            if alias.number == UNKNOWN {
                // It has no place, so this is the only chance to tell of its faults.
                read(&path, scenario, faults);
            } else {
                self.insert(alias);
            }
        }
    }

    /// Tells of the faults of a file that comes after scenario `previous`, and says whether it can be played.
    fn check(&self, file: &ScenarioFile, previous: u16, scenario: &mut Scenario, faults: &mut Faults) -> bool {
        let number = file.number;
        let path = self.path(file);
        let is_sound = read(&path, scenario, faults);
        if is_sound && faults.audience == Audience::Check {
            scenario.lint(&path, faults);
        }
        let line = scenario.number_line;
        if number == previous {
            faults.folder_error(&path, line, text!("another file is scenario {} already"), &[number.into()]);
        } else if number != previous + 1 {
            let cause = text!("there is a gap in the numbers: this is {}, and there is no scenario {}");
            faults.folder_error(&path, line, cause, &[number.into(), (previous + 1).into()]);
        }
        if scenario.number != UNKNOWN && scenario.number != number {
            let cause = text!("says that it is scenario {}, but its name says {}");
            faults.folder_error(&path, line, cause, &[scenario.number.into(), number.into()]);
        }
        is_sound && number != previous && scenario.number == number
    }
}
