//! What SETUP knows of a door, which it reads from the door's `.SE_` file, or else from its sample config.
//! `docs/install.md` has the format.

use super::talk::{Answer, Talk, answer, tell};
use super::{places, shell};
use crate::door::disk::{File, Line, TextFile, file_name, with_extension};
use crate::door::setup::settings::{BULLETINS, KIT, LOCAL, NAME, SECRETS};
use crate::door::setup::{Kind, Setting};
use crate::door::stop::Stop;
use crate::door::template::{Arg, Sink};
use crate::door::words::{number, same};
use crate::sys::{self, native::is_native};
use crate::{say, text};
use heapless::Vec;

pub const MOST_ENTRIES: usize = 100;
const LONGEST_NAME: usize = 8;

/// The text of a description, with a line added for each of the kit's settings.
pub type Source = Vec<u8, 8192>;

/// What a setting's value may be.
#[derive(Clone, Copy)]
pub enum Takes<'a> {
    /// As one of the kit's settings, which may have rules of its own.
    Kit(&'static Setting),
    Kind(Kind),
    /// One of these words, which have blanks between them.
    Choice(&'a [u8]),
    /// Nothing: it is on while its line is there.
    Presence,
}

/// A setting.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: &'a [u8],
    /// Its place among the config file's numbered lines, from 1, or 0 if it has none.
    pub line: u8,
    pub takes: Takes<'a>,
    /// What it is while the file does not say.
    pub default: &'a [u8],
    pub help: Arg<'a>,
}

pub struct Description<'a> {
    /// The name of its program and its config file, in capitals.
    pub name: &'a [u8],
    pub title: &'a [u8],
    /// The batch file's name, without `.BAT`.
    pub batch: &'a [u8],
    /// Its key in a menu of doors.
    pub key: &'a [u8],
    /// What the batch file does when it is given no drop file, with `|` between the lines.
    pub alone: &'a [u8],
    /// The switches that make a new game ready, if it needs any.
    pub first_job: &'a [u8],
    /// A file that is there once they have.
    pub first_jobs_file: &'a [u8],
    /// Its own settings are written `Name value`, and any `;` starts a remark.
    pub has_keywords: bool,
    pub entries: Vec<Entry<'a>, MOST_ENTRIES>,
}

fn kits_settings() -> impl Iterator<Item = &'static Setting> {
    let all = [BULLETINS, KIT, SECRETS].into_iter().flatten().copied();
    // In a config file these two would make every caller the same player.
    all.filter(|setting| !setting.is_one_of(&[&LOCAL, &NAME]))
}

#[inline(never)]
fn kits_setting(name: &[u8]) -> Option<&'static Setting> {
    kits_settings().find(|setting| same(name, setting.name()))
}

#[inline(never)]
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b' ').filter(|word| !word.is_empty())
}

/// The name of the door to set up. The sysop is asked only if the folder has several.
#[inline(never)]
pub fn choose_door(talk: &Talk) -> Result<Answer, Stop> {
    let mut names = Line::new();
    if is_native() {
        shell::own_program(&mut |path| {
            let name = file_name(path).split(|&byte| byte == b'.').next().unwrap_or_default();
            say!(&mut names, " {}", name);
        });
    }
    let is_own_described = places::has_file(b"", &with_extension(names.trim_ascii(), b"CF_"));
    if !is_own_described {
        let own = names.clone();
        names.clear();
        sys::list(b"", &mut |file, _| note_door(file, &mut names));
        if names.is_empty() {
            names = own;
        }
    }
    names.make_ascii_uppercase();
    let Some(first) = words(&names).next() else {
        tell!("There is no door here. Unzip one into a folder, go to that folder, and run SETUP there.");
        return Err(Stop::Setup);
    };
    let is_alone = words(&names).count() == 1;
    if is_alone && !talk.switches.has(b"DOOR") {
        return Ok(answer(first));
    }
    tell!("The doors here are:{}.", &names[..]);
    let mut chosen = talk.ask(b"DOOR", text!("Which door?"), b"", &mut |typed| {
        let is_here = words(&names).any(|name| name.eq_ignore_ascii_case(typed));
        if !is_here {
            tell!("Name one of those.");
        }
        is_here
    })?;
    chosen.make_ascii_uppercase();
    Ok(chosen)
}

/// Adds to `names` the door that `file` is the description or the sample config of.
fn note_door(file: &[u8], names: &mut Line) {
    let Some((name, extension)) = file.split_last_chunk::<4>() else { return };
    let is_of_a_door = same(extension, text!(".SE_")) || same(extension, text!(".CF_")) && !same(name, text!("LEAGUE"));
    if is_of_a_door && name.len() <= LONGEST_NAME && !words(names).any(|other| other.eq_ignore_ascii_case(name)) {
        say!(names, " {}", name);
    }
}

/// Reads the description of the door `name` into `source`.
#[inline(never)]
pub fn load(name: &[u8], source: &mut Source) -> Result<(), Stop> {
    // DOS would run the program in the place of a batch file of its name.
    let short_name = name.get(..LONGEST_NAME - 2).unwrap_or(name);
    say!(source, "Title {}\nBatch GO{}\nKey 9\nAlone {}.EXE /DROP=.\n", name, short_name, name);
    let described = File::find(&with_extension(name, b"SE_"), sys::Open::Read)?;
    let is_described = described.is_some();
    let file = if is_described { described } else { File::find(&with_extension(name, b"CF_"), sys::Open::Read)? };
    if let Some(file) = file {
        let mut buffer = [0; 256];
        let file = &mut TextFile::new(file, &mut buffer, Stop::Setup)?;
        if is_described { copy_description(file, source) } else { describe_sample(file, source) }?;
    }
    kits_settings().for_each(|setting| say!(source, "Setting {}\n", setting.name()));
    if source.is_full() {
        tell!("The description of {} is longer than the limit of 7 KB.", name);
        return Err(Stop::Setup);
    }
    Ok(())
}

fn copy_description(file: &mut TextFile, source: &mut Source) -> Result<(), Stop> {
    let mut line = Line::new();
    if !file.next_line(&mut line)?.is_some_and(|first| same(first, text!("SETUP 1"))) {
        return Err(file.refuse(text!("this SETUP reads files that start with SETUP 1"), &[]));
    }
    while let Some(text) = file.next_line(&mut line)? {
        if !Description::new(b"").take(text) {
            return Err(file.refuse(text!("SETUP cannot read this line"), &[]));
        }
        text.iter().chain(b"\n").for_each(|&byte| source.put(byte));
    }
    Ok(())
}

/// Makes a setting of each `NAME=value` in a sample config, with the remark above it for help.
fn describe_sample(file: &mut TextFile, source: &mut Source) -> Result<(), Stop> {
    let mut line = Line::new();
    let mut help = Line::new();
    while let Some(text) = file.next_line(&mut line)? {
        let bare = text.strip_prefix(b";").unwrap_or(text);
        let (name, rest) = bare.split_at(bare.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        if name.is_empty() || !rest.starts_with(b"=") {
            help.clear();
            say!(&mut help, "{}", bare);
        } else if kits_setting(name).is_none() {
            say!(source, "Setting {}||words||{}\n", name, &help[..]);
        }
    }
    Ok(())
}

impl<'a> Description<'a> {
    #[inline(always)]
    fn new(name: &'a [u8]) -> Self {
        Self {
            name,
            title: b"",
            batch: b"",
            key: b"",
            alone: b"",
            first_job: b"",
            first_jobs_file: b"",
            has_keywords: false,
            entries: Vec::new(),
        }
    }

    /// What `source` says, which [`load`] has checked.
    #[inline(always)]
    pub fn parse(name: &'a [u8], source: &'a [u8]) -> Result<Self, Stop> {
        let mut door = Self::new(name);
        if !source.split(|&byte| byte == b'\n').all(|line| door.take(line)) {
            tell!("{} has more than the limit of 100 settings.", name);
            return Err(Stop::Setup);
        }
        Ok(door)
    }

    /// Takes a line, and says whether it could.
    #[inline(never)]
    fn take(&mut self, line: &'a [u8]) -> bool {
        let word = words(line).next().unwrap_or_default();
        let rest = line.get(word.len()..).unwrap_or_default().trim_ascii();
        match word {
            [] | [b';', ..] => {}
            _ if same(word, text!("TITLE")) => self.title = rest,
            _ if same(word, text!("BATCH")) => self.batch = rest,
            _ if same(word, text!("KEY")) => self.key = rest,
            _ if same(word, text!("ALONE")) => self.alone = rest,
            _ if same(word, text!("FIRST")) => {
                self.first_jobs_file = words(rest).next().unwrap_or_default();
                self.first_job = rest.get(self.first_jobs_file.len()..).unwrap_or_default().trim_ascii();
            }
            _ if same(word, text!("KEYWORDS")) => self.has_keywords = true,
            _ if same(word, text!("SETTING")) => return Entry::parse(rest).is_some_and(|entry| self.add(entry)),
            _ => return false,
        }
        true
    }

    /// Of two settings of one name the first stands, unless it is a choice: Rancho's `ANSI Ask` is no bulletin.
    fn add(&mut self, entry: Entry<'a>) -> bool {
        let hides = |other: &Entry| other.is_named(entry.name) && !matches!(other.takes, Takes::Choice(_));
        self.entries.iter().any(hides) || self.entries.push(entry).is_ok()
    }
}

impl<'a> Entry<'a> {
    /// Reads `name | line | takes | default | help`. One of the kit's settings needs only its name.
    #[inline(never)]
    fn parse(text: &'a [u8]) -> Option<Self> {
        let mut fields: [&[u8]; 5] = [b""; 5];
        fields.iter_mut().zip(text.splitn(5, |&byte| byte == b'|')).for_each(|(to, from)| *to = from.trim_ascii());
        let [name, line, takes, default, help] = fields;
        let takes = match takes {
            [] => Takes::Kit(kits_setting(name)?),
            _ if same(takes, text!("FLAG")) => Takes::Kind(Kind::Flag),
            _ if same(takes, text!("PATH")) => Takes::Kind(Kind::Path),
            _ if same(takes, text!("WORDS")) => Takes::Kind(Kind::Words),
            _ if same(takes, text!("PRESENCE")) => Takes::Presence,
            [b'0'..=b'9', ..] => {
                let (least, rest) = number(takes, 10)?;
                Takes::Kind(Kind::Number(least, number(rest.strip_prefix(b" to ")?, 10)?.0))
            }
            _ => Takes::Choice(takes.strip_prefix(b"one of ")?),
        };
        let line = if line.is_empty() { 0 } else { number(line, 10)?.0.try_into().ok()? };
        let help = match takes {
            Takes::Kit(setting) if help.is_empty() => setting.help().into(),
            _ => help.into(),
        };
        (!name.is_empty()).then_some(Self { name, line, takes, default, help })
    }

    /// Whether this is its name in any case, with or without `_` for a blank.
    #[inline(never)]
    pub fn is_named(&self, name: &[u8]) -> bool {
        let alike = |(own, other): (&u8, &u8)| own.eq_ignore_ascii_case(other) || *own == b' ' && *other == b'_';
        self.name.len() == name.len() && self.name.iter().zip(name).all(alike)
    }

    /// The kind of its value, if it is of one of the kit's kinds.
    pub fn kind(&self) -> Option<Kind> {
        match self.takes {
            Takes::Kit(setting) => Some(setting.kind()),
            Takes::Kind(kind) => Some(kind),
            Takes::Choice(_) => None,
            Takes::Presence => Some(Kind::Flag),
        }
    }

    /// `typed` as the config file should have it, if it will do.
    #[inline(never)]
    pub fn accept<'v>(&self, typed: &'v [u8]) -> Option<&'v [u8]>
    where
        'a: 'v,
    {
        let own;
        let setting = match self.takes {
            Takes::Choice(choices) => {
                let is_begun = |word: &&[u8]| word.get(..typed.len()).is_some_and(|it| it.eq_ignore_ascii_case(typed));
                let mut begun = words(choices).filter(is_begun);
                return begun.next().filter(|_| begun.next().is_none());
            }
            Takes::Kit(setting) => setting,
            _ => {
                own = Setting::new(text!(""), self.kind()?, text!(""));
                &own
            }
        };
        match (setting.kind(), setting.value_of(typed)?) {
            (Kind::Flag, 0) => Some(b"NO"),
            (Kind::Flag, _) => Some(b"YES"),
            _ => Some(typed),
        }
    }

    /// Says what may be typed.
    #[inline(never)]
    pub fn tell_what_it_takes(&self) {
        match (self.takes, self.kind()) {
            (Takes::Choice(choices), _) => tell!("It takes one of: {}.", choices),
            (_, Some(Kind::Number(least, most))) => {
                tell!("It takes a number from {} to {}.", least as i32, most as i32)
            }
            (_, Some(Kind::Flag)) => tell!("It takes Yes or No."),
            (_, Some(Kind::Hex)) => tell!("It takes an address in hex, such as 3E8."),
            (_, Some(Kind::Path)) => tell!("It takes a path of up to {} characters.", sys::path_limit() as i32 - 13),
            _ => tell!("It takes a few words."),
        };
    }
}
