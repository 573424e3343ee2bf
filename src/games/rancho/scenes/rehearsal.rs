//! A story that lives in memory, with a stand-in for its player.

use super::agenda::Agenda;
use super::book::{Book, Reading};
use super::code::{Entry, Kind, Name, split_at_first};
use super::stage::{Cue, News, Prompting, Step, advance};
use super::story::Story;
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::maze::{Maze, MazeFile};
use crate::games::rancho::rules::Context;
use crate::games::rancho::rules::character::{BI, Character, Encounter, Ending, FEMALE, Flags, Handle, MALE};
use crate::games::rancho::rules::figures::{TOP_LEVEL, fair_purse, par_attribute, par_interest, threshold};
use doorjamb::prelude::parse::{number, same};
use doorjamb::prelude::{Day, Random, Stop, report, text};
use zerocopy::FromZeros;

/// The stand-in has the cash of so many wins.
const PURSES: i32 = 4;
const STAND_INS_INKS: u8 = 0xBB;

pub struct Rehearsal<'a> {
    config: &'a Config,
    maze: &'a mut MazeFile,
    pub me: Character,
    pub story: Story,
    agenda: Agenda,
    /// What is being rehearsed.
    name: Name,
    pub day: u16,
    pub date: Day,
}

impl<'a> Rehearsal<'a> {
    #[inline(always)]
    pub fn new(config: &'a Config, maze: &'a mut MazeFile) -> Self {
        Self {
            config,
            maze,
            me: Character::zeros(),
            story: Story::zeros(),
            agenda: Agenda::new(),
            name: Name::NONE,
            day: 1,
            date: Day::today(),
        }
    }

    /// Finds what `wanted` names, and makes a stand-in as `with` says: `level=20,man,tipped,cups=3`.
    #[inline(never)]
    pub fn cast(&mut self, wanted: &[u8], with: &[u8]) -> Result<(), Stop> {
        let Some(entry) = find(&|entry| entry.file.resolve(wanted) == entry.script.name)? else {
            report!("/SCENE={}: no add-on that is in use has this name; /CHECK says which are left out", wanted);
            return Err(Stop::Setup);
        };
        self.cast_for(&entry);
        for setting in with.split(|&byte| byte == b',').filter(|setting| !setting.is_empty()) {
            if self.apply(entry.file, setting).is_none() {
                report!("/WITH: {} should be man, level=1 to 250, a name, or a name=0 to 255", setting);
                return Err(Stop::Setup);
            }
        }
        Ok(())
    }

    /// Makes a stand-in of level 1 who is in a round, for a rehearsal of `entry`.
    #[inline(never)]
    pub fn cast_for(&mut self, entry: &Entry) {
        self.name = entry.script.name;
        self.me.check_in(&Handle::new(b"Understudy", STAND_INS_INKS), FEMALE, BI, Random::fresh());
        self.me.round.active = 1;
        self.me.round.moves = self.config.get(ConfigKey::Moves);
        self.me.arrive(self.maze.start());
        self.set_level(1);
    }

    /// Puts the stand-in at par for a level, with some Interest to be won back.
    #[inline(never)]
    pub fn set_level(&mut self, level: u16) {
        let me = &mut self.me;
        me.level = level;
        me.experience = threshold(level);
        me.cash = PURSES * fair_purse(level);
        me.attributes = [par_attribute(level) as u16; 4];
        me.most_interest = par_interest(level);
        me.interest = me.most_interest * 3 / 4;
        me.toy = level;
        me.defense = level;
    }

    fn apply(&mut self, file: Name, setting: &[u8]) -> Option<()> {
        let (word, digits) = split_at_first(setting, b'=').unwrap_or((setting, b"1"));
        let (value, []) = number(digits, 10)? else { return None };
        let value = u8::try_from(value).ok()?;
        if same(word, text!("LEVEL")) {
            self.set_level(Some(u16::from(value)).filter(|level| (1..=TOP_LEVEL).contains(level))?);
        } else if same(word, text!("MAN")) {
            self.me.person.gender = MALE;
        } else {
            self.story.set(file.resolve(word), value);
        }
        Some(())
    }

    /// Goes on to another day, and gives what is being rehearsed: for a serial, its next episode if it has one.
    #[inline(never)]
    pub fn next_entry(&mut self) -> Result<Option<Entry>, Stop> {
        let seen = self.story.mark(self.name).count;
        let name = self.name;
        let is_next = |entry: &Entry| entry.kind != Kind::Episode || entry.script.episode == seen;
        let entry = find(&|entry| entry.script.name == name && is_next(entry))?;
        if self.story.stay != 0 {
            self.day += 1;
            self.date.0 += 1;
        }
        if let Some(room @ 1..) = entry.map(|entry| entry.spot.first) {
            self.me.arrive(room);
        }
        Ok(entry)
    }

    pub fn advance(&mut self, cue: Cue, step: &mut Step, news: &mut News) -> Result<(), Stop> {
        let context = &mut Context { config: self.config, maze: self.maze, today: self.date, epoch: 1 };
        let prompting = Prompting { cue, day: self.day, day_of_season: self.day, moves_today: 0 };
        advance(&mut self.story, &mut self.me, context, &mut self.agenda, prompting, step, news)
    }

    pub fn end_encounter(&mut self, ending: Ending) {
        self.me.encounter = Encounter { ending, ..Encounter::new_zeroed() };
        // The stranger's first word may have been the last, and have left an earworm.
        self.me.person.flags.remove(Flags::EARWORM);
    }
}

fn find(is_wanted: &impl Fn(&Entry) -> bool) -> Result<Option<Entry>, Stop> {
    let book = &mut Book::open()?;
    let reading = &mut Reading::new();
    while let Some(entry) = book.next_entry(reading)? {
        if is_wanted(&entry) {
            return Ok(Some(entry));
        }
    }
    Ok(None)
}
