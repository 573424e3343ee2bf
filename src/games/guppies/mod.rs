//! SL-Guppies: nine bets on whether the next card is higher or lower.

mod menu;
mod play;
mod record;
mod rules;
#[cfg(test)]
mod tests;
mod userfile;
mod view;

use crate::door::bulletin;
use crate::door::care::{Errand, inspect};
use crate::door::disk::{Disk, Path};
use crate::door::dropfile::{self, Caller};
use crate::door::launch::Game;
use crate::door::league::{self, Roll, Table};
use crate::door::report::Stop;
use crate::door::session::Door;
use crate::door::setup::settings::{ANSI, DROP, LOCAL, NAME, PORT, STDIO, settings};
use crate::door::setup::{Kind, Options, Setting, unquoted};
use crate::door::store::Lock;
use crate::door::template::Sink;
use crate::sys::{Open, Text};
use crate::{say, text};
use record::Guppy;

settings! { OWN:
    PLAYS: Kind::Number(0, 65_535), "the number of plays a day; 0 closes the door";
}

static FOLDER: Setting = Setting::new(text!("the folder"), Kind::Path, text!("where GUPPYBUL.ANS goes, or NONE"));

/// The two lines of SLGUPPY.CFG.
static LINES: [&Setting; 2] = [&FOLDER, &PLAYS];

/// The door.
pub struct Guppies;

/// Whether a word of the command line is a drop file or its folder, and not a caller's name.
fn is_path(word: &[u8]) -> bool {
    let word = unquoted(word);
    dropfile::is_named(word)
        || word.contains(&b'\\')
        || matches!(word, b"." | b".." | [b'/', ..] | [.., b'/'] | [_, b':'])
}

impl Game for Guppies {
    const TITLE: Text = text!("SL-Guppies");
    const USAGE: Text = text!(
        "  SLGUPPY First_Last  a caller on the DOS console, under Searchlight or DOORWAY\n  \
           SLGUPPY C:\\NODE1\\   a caller on a serial port, by a drop file or its folder\n  \
           SLGUPPY             play at this keyboard\n\n"
    );
    const SETTINGS: &'static [&'static Setting] = OWN;
    const FILES: &'static [&'static [u8]] = &[record::SCORES, userfile::FILE];
    const TAKES_BARE_NAME: bool = true;
    const SCREENS: &'static [&'static [u8]] = &[b"SLGUPPY.ANS", b"GUPMENU.ANS", b"MGUPPY.ANS", b"INSGUPPY.ANS"];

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
        options.read_config(b"SLGUPPY.CFG", &LINES)?;
        options.give_file(&ANSI, &FOLDER, b"GUPPYBUL.ANS");
        Ok(Self)
    }

    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        for name in Self::FILES {
            if Disk::find(name, Open::Read)?.is_some() {
                return inspect::records(&mut userfile::open(lock)?);
            }
        }
        Ok(())
    }

    fn care(&mut self, lock: &Lock, errand: &Errand) -> Result<bool, Stop> {
        let roll = &mut userfile::open(lock)?;
        userfile::disown(roll)?;
        league::care(roll, errand)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        menu::visit(door)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let lock = Lock::take(caller.node)?;
        let roll = &mut userfile::open(&lock)?;
        publish(roll, caller.node, options)?.and(userfile::export(roll))
    }
}

/// Writes the bulletins. The outer error is the store's, and the inner one theirs.
#[inline(never)]
fn publish(roll: &mut Roll<Guppy>, node: u16, options: &Options) -> Result<Result<(), Stop>, Stop> {
    let mut table = Table::new::<Guppy>();
    table.read(roll, None)?;
    Ok(bulletin::publish(options, node, Guppies::TITLE, |out: &mut dyn Sink| table.write(out, Guppies::TITLE)))
}
