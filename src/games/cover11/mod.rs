//! Cover 11: cover pairs that make eleven until the face cards choke the table.

mod contest;
mod days;
#[allow(dead_code, reason = "LEAGUE is a program of its own")]
pub mod league;
mod menu;
mod play;
mod record;
mod replay;
mod rules;
mod speech;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

use contest::ContestKind;
use doorjamb::prelude::files::path;
use doorjamb::prelude::monthly::ScoreTable;
use doorjamb::prelude::parse::{same, unquoted};
use doorjamb::prelude::switches::{ASCII, BOARD, DROP, LOCAL, NAME, PCBOARD};
use doorjamb::prelude::{
    Caller, Door, DoorGame, Kind, Lock, Name, Options, PlayerCommand, PlayerFound, Program, Setting, Sink, Stdout,
    Stop, Text, has_bulletins, monthly, report, say, settings, text, write_bulletins,
};
use record::{Cover11Record, SCORES, TOURNAMENT_FILE, TOURNAMENT_SCORES, TournamentRecord};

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
static CONFIG_LINES: [&Setting; 9] =
    [&DROP, &BOARD, &FIRST_NAME, &LAST_NAME, &REGISTRATION, &GAMES, &DAYS, &ASCII, &PCBOARD];

const TITLE_PICTURE: &[u8] = b"COVER11.ANS";
const TOURNAMENT_TITLE: Text = text!("Cover 11 tournament");

/// The door.
pub struct Cover11 {
    sysop: Name,
}

const TITLE: Text = text!("Cover 11");
const USAGE: Text = text!(
    "  COVER11 COVER11.CFG        a caller, by the drop file on line 1 of the config\n  \
           COVER11 COVER11.CFG LOCAL  play at this keyboard\n\n"
);

impl DoorGame for Cover11 {
    const PROGRAM: Program<Self> = Program::new(TITLE, Self::prepare)
        .usage(USAGE)
        .settings(OWN)
        .store(&SCORES)
        .files(&[TOURNAMENT_FILE])
        .screens(&[TITLE_PICTURE, b"MENU.ANS", b"RULES.ANS", b"RULES.TXT", b"TOURNEY.ANS"])
        .sysop(|game| game.sysop)
        .welcome(|_, door| {
            door.begin_title_page(TITLE_PICTURE);
            Ok(())
        })
        .check_data(|_, lock| TOURNAMENT_SCORES.check(lock))
        .administer(Self::administer)
        .finish(Self::finish);

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        menu::run(door)
    }
}

impl Cover11 {
    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let is_local = |options: &Options| options.peek_word().is_some_and(|word| same(word, text!("LOCAL")));
        let config = if is_local(options) { None } else { options.word() }.unwrap_or_else(|| path(b"COVER11.CFG"));
        if is_local(options) {
            options.word();
            options.give(&LOCAL, b"")?;
        }
        options.read_config(unquoted(&config), &CONFIG_LINES)?;
        if options.text(&DROP).is_empty() && options.text(&NAME).is_empty() && !options.flag(&LOCAL) {
            report!("{} line 1: names no drop file; to play without one, add LOCAL", &config);
            return Err(Stop::Setup);
        }
        let mut sysop = Name::NOBODY;
        sysop.add(options.text(&FIRST_NAME));
        sysop.add(options.text(&LAST_NAME));
        Ok(Self { sysop })
    }

    fn administer(&mut self, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
        let found = administer_in::<Cover11Record>(lock, command)?;
        if !TOURNAMENT_SCORES.exists()? {
            return Ok(found);
        }
        if let PlayerCommand::List = command {
            say!(&mut Stdout, "\n{}\n", TOURNAMENT_TITLE);
        }
        let found_in_tournament = administer_in::<TournamentRecord>(lock, command)?;
        Ok(if found == PlayerFound::Yes { found } else { found_in_tournament })
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let lock = Lock::take(caller.node)?;
        let has_tournament = options.flag(&TOURNAMENT);
        let is_wanted = has_bulletins(options);
        let mut table = ScoreTable::new();
        let mut tournament_table = ScoreTable::new();
        close_call::<Cover11Record>(&lock, caller, is_wanted.then_some(&mut table))?;
        if has_tournament {
            close_call::<TournamentRecord>(&lock, caller, is_wanted.then_some(&mut tournament_table))?;
        }
        write_bulletins(options, caller.node, TITLE, |out: &mut dyn Sink| {
            table.write(out, TITLE);
            if has_tournament {
                out.put(b'\n');
                tournament_table.write(out, TOURNAMENT_TITLE);
            }
        })
    }
}

#[inline(never)]
fn administer_in<K: ContestKind>(lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    monthly::visit(K::file(), lock, |store| monthly::administer(store, command))
}

/// Notes who is ahead of the caller in one of the games, and reads any `table` for the bulletins.
#[inline(never)]
fn close_call<K: ContestKind>(lock: &Lock, caller: &Caller, table: Option<&mut ScoreTable>) -> Result<(), Stop> {
    monthly::visit(K::file(), lock, |store| monthly::close_call(store, &caller.name, table))?;
    lock.take_turns().map(drop)
}
