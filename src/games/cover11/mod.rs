//! Cover 11: cover pairs that make eleven until the face cards choke the table.

mod days;
mod menu;
mod play;
mod record;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use crate::door::bulletin;
use crate::door::care::{Errand, inspect};
use crate::door::disk::{Disk, path};
use crate::door::dropfile::Caller;
use crate::door::launch::{Game, Stdout};
use crate::door::league::{self, Member, Table};
use crate::door::name::Name;
use crate::door::report::Stop;
use crate::door::session::Door;
use crate::door::setup::settings::{ASCII, BOARD, DROP, LOCAL, NAME, PCBOARD, settings};
use crate::door::setup::{Kind, Options, Setting, same, unquoted};
use crate::door::store::Lock;
use crate::door::template::Sink;
use crate::sys::{Open, Text};
use crate::{report, say, text};
use record::{Cover, SCORES, TOURNAMENT_SCORES};

settings! { OWN:
    GAMES: Kind::Number(1, 7), "the number of games a day";
    DAYS: Kind::Number(1, 8), "the days that one call can play, today included";
    TOURNAMENT: Kind::Flag, "offer the daily tournament too";
}

static FIRST_NAME: Setting = Setting::new(text!("the sysop"), Kind::Words, text!("the sysop's first name"));
static LAST_NAME: Setting = Setting::new(text!("the sysop"), Kind::Words, text!("the sysop's last name"));
static REGISTRATION: Setting =
    Setting::new(text!("the key"), Kind::Words, text!("a registration number, which is ignored"));

/// The nine lines of COVER11.CFG.
static LINES: [&Setting; 9] = [&DROP, &BOARD, &FIRST_NAME, &LAST_NAME, &REGISTRATION, &GAMES, &DAYS, &ASCII, &PCBOARD];

const TOURNAMENT_TITLE: Text = text!("Cover 11 tournament");

/// The door.
pub struct Cover11 {
    sysop: Name,
}

impl Game for Cover11 {
    const TITLE: Text = text!("Cover 11");
    const USAGE: Text = text!(
        "  COVER11 COVER11.CFG        a caller, by the drop file on line 1 of the config\n  \
           COVER11 COVER11.CFG LOCAL  play at this keyboard\n\n"
    );
    const SETTINGS: &'static [&'static Setting] = OWN;
    const FILES: &'static [&'static [u8]] = &[SCORES, TOURNAMENT_SCORES];
    const SCREENS: &'static [&'static [u8]] = &[b"COVER11.ANS", b"MENU.ANS", b"RULES.ANS", b"TOURNEY.ANS"];

    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let is_local = |options: &Options| options.peek_word().is_some_and(|word| same(word, text!("LOCAL")));
        let config = if is_local(options) { None } else { options.word() }.unwrap_or_else(|| path(b"COVER11.CFG"));
        if is_local(options) {
            options.word();
            options.give(&LOCAL, b"")?;
        }
        options.read_config(unquoted(&config), &LINES)?;
        if options.text(&DROP).is_empty() && options.text(&NAME).is_empty() && !options.flag(&LOCAL) {
            report!("{} line 1: names no drop file; to play without one, add LOCAL", &config);
            return Err(Stop::Setup);
        }
        let mut sysop = Name::NOBODY;
        let _ = (sysop.add(options.text(&FIRST_NAME)), sysop.add(options.text(&LAST_NAME)));
        Ok(Self { sysop })
    }

    fn sysop(&self) -> Name {
        self.sysop
    }

    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        Self::FILES.iter().map(|name| inspect::store::<Member<Cover>>(lock, name)).fold(Ok(()), Result::and)
    }

    fn care(&mut self, lock: &Lock, errand: &Errand) -> Result<bool, Stop> {
        let found = league::care(&mut league::open::<Cover>(lock, SCORES)?, errand)?;
        if Disk::find(TOURNAMENT_SCORES, Open::Read)?.is_none() {
            return Ok(found);
        }
        if let Errand::List = errand {
            say!(&mut Stdout, "\n{}\n", TOURNAMENT_TITLE);
        }
        Ok(league::care(&mut league::open::<Cover>(lock, TOURNAMENT_SCORES)?, errand)? || found)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        menu::visit(door)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let (lock, tournament) = (Lock::take(caller.node)?, options.flag(&TOURNAMENT));
        let mut tables = [Table::new::<Cover>(), Table::new::<Cover>()];
        for (table, file) in tables.iter_mut().zip([SCORES, TOURNAMENT_SCORES]).take(1 + usize::from(tournament)) {
            table.read(&mut league::open::<Cover>(&lock, file)?, None)?;
        }
        bulletin::publish(options, caller.node, Self::TITLE, |out: &mut dyn Sink| {
            tables[0].write(out, Self::TITLE);
            if tournament {
                out.put(b'\n');
                tables[1].write(out, TOURNAMENT_TITLE);
            }
        })
    }
}
