//! SL-Guppies: nine bets on whether the next card is higher or lower.

#[allow(dead_code, reason = "LEAGUE is a program of its own")]
pub mod league;
mod menu;
mod play;
mod record;
mod rules;
#[cfg(test)]
mod tests;
mod userfile;
mod view;

use doorjamb::prelude::files::Path;
use doorjamb::prelude::monthly::{MonthlyStore, ScoreTable};
use doorjamb::prelude::parse::{is_drop_file_name, unquoted};
use doorjamb::prelude::switches::{ANSI, DROP, LOCAL, NAME, PORT, STDIO};
use doorjamb::prelude::{
    Caller, Door, DoorGame, Kind, Lock, Options, PlayerCommand, PlayerFound, Program, Setting, Sink, Stop, Text, cold,
    files, monthly, say, settings, text, write_bulletins,
};
use record::{GuppiesRecord, SCORES};

settings! { OWN:
    PLAYS: Kind::Number(0, 65_535), "the number of plays a day; 0 closes the door";
}

static FOLDER: Setting = Setting::new(text!("the folder"), Kind::Path, text!("where GUPPYBUL.ANS goes, or NONE"));

/// The two lines of SLGUPPY.CFG.
static CONFIG_LINES: [&Setting; 2] = [&FOLDER, &PLAYS];

/// The door.
pub struct Guppies;

/// Whether a word of the command line is a drop file or its folder, and not a caller's name.
fn is_path(word: &[u8]) -> bool {
    let word = unquoted(word);
    is_drop_file_name(word)
        || word.contains(&b'\\')
        || matches!(word, b"." | b".." | [b'/', ..] | [.., b'/'] | [_, b':'])
}

const TITLE_PICTURE: &[u8] = b"SLGUPPY.ANS";
const TITLE: Text = text!("SL-Guppies");
const USAGE: Text = text!(
    "  SLGUPPY First_Last  a caller on the DOS console, under Searchlight or DOORWAY\n  \
           SLGUPPY C:\\NODE1\\   a caller on a serial port, by a drop file or its folder\n  \
           SLGUPPY             play at this keyboard\n\n"
);

impl DoorGame for Guppies {
    const PROGRAM: Program<Self> = Program::new(TITLE, Self::prepare)
        .usage(USAGE)
        .settings(OWN)
        .takes_bare_name()
        .store(&SCORES)
        .files(&[userfile::FILE])
        .screens(&[TITLE_PICTURE, b"GUPMENU.ANS", b"MGUPPY.ANS", b"INSGUPPY.ANS"])
        .welcome(Self::welcome)
        .check_data(Self::check_data)
        .administer(Self::administer)
        .finish(Self::finish);

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        menu::run(door)
    }
}

impl Guppies {
    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        if options.peek_word().is_some_and(is_path) {
            options.take_drop_file()?;
        }
        let mut name = Path::new();
        while options.text(&DROP).is_empty() && options.peek_word().is_some_and(|word| !is_path(word)) {
            let word = options.word().unwrap_or_default();
            say!(&mut name, "{} ", &word);
        }
        if !name.is_empty() {
            options.give(&NAME, name.trim_ascii())?;
            if !options.flag(&LOCAL) && options.number(&PORT).is_none() {
                options.give(&STDIO, b"")?;
            }
        }
        options.read_config(b"SLGUPPY.CFG", &CONFIG_LINES)?;
        options.give_file(&ANSI, &FOLDER, b"GUPPYBUL.ANS");
        Ok(Self)
    }

    /// GUPPY.USR is taken in first, so that a caller who is in it finds their bankroll.
    fn welcome(&mut self, door: &mut Door) -> Result<(), Stop> {
        if menu::plays_a_day(door) != 0 {
            door.title_picture(TITLE_PICTURE);
        }
        cold(|| userfile::open(&Lock::take(door.caller().node)?).map(drop))
    }

    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        if files::exists(userfile::FILE)? { userfile::open(lock).map(drop) } else { Ok(()) }
    }

    fn administer(&mut self, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
        let store = &mut userfile::open(lock)?;
        userfile::force_rewrite(store)?;
        monthly::administer(store, command)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let lock = Lock::take(caller.node)?;
        let store = &mut userfile::open(&lock)?;
        write_table(store, caller.node, options)?.and(userfile::export(store))
    }
}

/// Writes the bulletins. The outer error is the store's, and the inner one theirs.
#[inline(never)]
fn write_table(
    store: &mut MonthlyStore<GuppiesRecord>,
    node: u16,
    options: &Options,
) -> Result<Result<(), Stop>, Stop> {
    let mut table = ScoreTable::new();
    table.read(store, None)?;
    Ok(write_bulletins(options, node, TITLE, |out: &mut dyn Sink| table.write(out, TITLE)))
}
