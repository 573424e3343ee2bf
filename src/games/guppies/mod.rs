//! SL-Guppies: nine bets on whether the next card is higher or lower.

#[allow(dead_code, reason = "LEAGUE is a program of its own")]
pub mod league;
mod menu;
mod play;
mod record;
mod rules;
mod speech;
#[cfg(test)]
mod tests;
mod tournament;
mod userfile;
mod view;
mod visit;

use doorjamb::prelude::files::Path;
use doorjamb::prelude::monthly::{ScoreTable, close_call, close_call_and_find};
use doorjamb::prelude::parse::{is_drop_file_name, unquoted};
use doorjamb::prelude::switches::{ANSI, DROP, LOCAL, NAME, PORT, STDIO};
use doorjamb::prelude::{
    Caller, Door, DoorGame, Kind, Lock, Options, PlayerCommand, PlayerFound, Program, Setting, Sink, Stdout, Stop,
    Text, cold, files, has_bulletins, monthly, say, settings, text, write_bulletins,
};
use record::SCORES;
use userfile::Patched;

settings! { OWN:
    PLAYS: Kind::Number(0, 65_535), "the number of plays a day; 0 closes the door";
    TOURNAMENT: Kind::Flag, "offer the daily tournament too";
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
const INSTRUCTIONS: &[u8] = b"INSGUPPY.ANS";
/// The same without columns, for speech and narrow terminals.
const PROSE_INSTRUCTIONS: &[u8] = b"INSGUPPY.TXT";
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
        .files(&[userfile::FILE, tournament::FILE])
        .screens(&[
            TITLE_PICTURE,
            b"GUPMENU.ANS",
            view::BACKDROP,
            INSTRUCTIONS,
            PROSE_INSTRUCTIONS,
            tournament::INSTRUCTIONS,
        ])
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
            door.begin_title_page(TITLE_PICTURE);
        }
        userfile::take_in_for(&Lock::take(door.caller().node)?, &door.caller().name)
    }

    fn check_data(&mut self, lock: &Lock) -> Result<(), Stop> {
        if files::exists(userfile::FILE)? {
            userfile::take_in(lock)?;
        }
        tournament::SCORES.check(lock)
    }

    fn administer(&mut self, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
        userfile::take_in(lock)?;
        let found = cold(|| administer_classic(lock, command))?;
        if !tournament::SCORES.exists()? {
            return Ok(found);
        }
        let found_in_tournament = cold(|| administer_tournament(lock, command))?;
        Ok(if found == PlayerFound::Yes { found } else { found_in_tournament })
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let lock = Lock::take(caller.node)?;
        let mut user_file = UserFile::Unseen;
        let written = loop {
            if let Some(written) = cold(|| write_tables(&lock, caller, options, user_file))? {
                break written;
            }
            userfile::take_in(&lock)?;
            lock.take_turns()?;
            user_file = UserFile::TakenIn;
        };
        if written.patched == Patched::Yes {
            return written.bulletins;
        }
        // GUPPY.USR is written even if a bulletin cannot be.
        lock.take_turns()?;
        written.bulletins.and(cold(|| userfile::export(&lock, caller.node)))
    }
}

fn administer_classic(lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    let store = &mut SCORES.open(lock)?;
    userfile::force_rewrite(store)?;
    monthly::administer(store, command)
}

fn administer_tournament(lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
    if let PlayerCommand::List = command {
        say!(&mut Stdout, "\n{}\n", tournament::TITLE);
    }
    monthly::visit(&tournament::SCORES, lock, |store| monthly::administer(store, command))
}

/// Whether GUPPY.USR has been looked at since the call ended.
#[derive(Clone, Copy, PartialEq)]
enum UserFile {
    Unseen,
    TakenIn,
}

/// What came of [`write_tables`].
struct Written {
    bulletins: Result<(), Stop>,
    patched: Patched,
}

/// Closes the call in the classic game, and patches GUPPY.USR if it can. It does nothing if that must be taken in first.
#[inline(never)]
fn close_classic(
    lock: &Lock,
    caller: &Caller,
    table: Option<&mut ScoreTable>,
    user_file: UserFile,
) -> Result<Option<Patched>, Stop> {
    let mut opened = SCORES.open(lock);
    let store = opened.as_mut().map_err(|stop| *stop)?;
    let is_as_we_left_it = userfile::is_as_we_left_it(&store.world().shared)?;
    if !is_as_we_left_it && user_file == UserFile::Unseen {
        return Ok(None);
    }
    monthly::advance(store)?;
    let moved_mark = is_as_we_left_it.then_some(store.world().shared.edition);
    let moved = close_call_and_find(store, &caller.name, table, moved_mark)?;
    if is_as_we_left_it { cold(|| userfile::patch(store, &moved)).map(Some) } else { Ok(Some(Patched::No)) }
}

/// Writes the bulletins, unless GUPPY.USR must be taken in first.
#[inline(never)]
fn write_tables(lock: &Lock, caller: &Caller, options: &Options, user_file: UserFile) -> Result<Option<Written>, Stop> {
    let has_tournament = options.flag(&TOURNAMENT);
    let is_wanted = has_bulletins(options);
    let mut table = ScoreTable::new();
    let mut tournament_table = ScoreTable::new();
    let Some(patched) = close_classic(lock, caller, is_wanted.then_some(&mut table), user_file)? else {
        return Ok(None);
    };
    if has_tournament {
        lock.take_turns()?;
        let table = is_wanted.then_some(&mut tournament_table);
        monthly::visit(&tournament::SCORES, lock, |store| close_call(store, &caller.name, table))?;
    }
    let bulletins = write_bulletins(options, caller.node, TITLE, |out: &mut dyn Sink| {
        table.write(out, TITLE);
        if has_tournament {
            out.put(b'\n');
            tournament_table.write(out, tournament::TITLE);
        }
    });
    Ok(Some(Written { bulletins, patched }))
}
