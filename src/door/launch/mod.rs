//! A door's run from start to finish: settings, then a job or a call, then the errorlevel.

mod connect;
mod released;
mod sign_in;
mod speech;

pub use released::{Game, run};

use crate::door::dropfile::Caller;
use crate::door::program::{DoorGame, Job, finish, game_files, identify, prepare};
use crate::door::report::output;
use crate::door::report::output::Stdout;
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::door::template::tell;
use crate::door::words::same;
use crate::door::{jobs, native};
use crate::sys::{self, Text, early, native::is_native, very_cold};
use crate::{report, say, text};

/// Runs the door `G`, and ends the program with its errorlevel.
pub fn launch<G: DoorGame>() -> ! {
    sys::when_code_is_lost(last_words);
    if is_native() && crate::setup::is_asked_for() {
        crate::setup::launch_in_door(const { G::PROGRAM.takes_bare_name });
    }
    exit_with(call::<G>())
}

/// Ends the program with the errorlevel of `result`.
pub fn exit_with(result: Result<(), Stop>) -> ! {
    sys::exit(result.map_or_else(|stop| stop as u8, |()| 0))
}

/// Runs when an overlay cannot be read from the EXE. The program ends without dropping anything, so this frees the lock.
fn last_words(exe: &[u8], cause: Text) {
    Lock::abandon();
    output::stop_holding();
    report!("{}: {}", exe, cause);
}

/// Runs the door `G` from its command line to its end, and gives what would be its errorlevel.
pub fn call<G: DoorGame>() -> Result<(), Stop> {
    // The three stages are overlays, so on DOS each can have the memory of the one before.
    let options = &mut Options::new(const { G::PROGRAM.settings });
    let game = &mut None::<G>;
    let caller = &mut early(|| start(game, options))?;
    let (Some(game), Some(caller)) = (game, caller) else { return Ok(()) };
    let played = early(|| connect::run_call(game, caller, options));
    // Bulletins are not written after trouble with the disk, or for a caller who left before giving a name.
    if played == Err(Stop::Disk) || caller.name.is_empty() {
        return played;
    }
    let finished = finish(game, caller, options);
    played.and(finished)
}

/// Does what the command line asks. If that is a call, it sets `game` up and says who is calling.
fn start<G: DoorGame>(game: &mut Option<G>, options: &mut Options) -> Result<Option<Caller>, Stop> {
    options.read_command_line()?;
    if options.peek_word().is_some_and(|word| matches!(word, b"/?" | b"-?" | b"?") || same(word, text!("--HELP"))) {
        very_cold(|| help::<G>(options));
        return Ok(None);
    }
    if is_native() {
        native::before_config(options)?;
        if options.flag(&SETUP) {
            report!("The command line: /SETUP must be its first word");
            return Err(Stop::Setup);
        }
        if options.flag(&DEFAULTS) {
            return native::write_defaults().map(|()| None);
        }
    }
    if options.flag(&UNLOCK) {
        return Lock::clear().map(|()| None);
    }
    if options.flag(&CHECK) {
        return very_cold(|| crate::door::check::run::<G>(options)).map(|()| None);
    }
    let game = game.insert(prepare::<G>(options)?);
    jobs::resume(options.node(), &game_files::<G>())?;
    let is_for_the_sysop = SYSOP_JOBS.iter().any(|&setting| options.has(setting));
    if is_for_the_sysop && jobs::run(game, options)? == Job::Done {
        return Ok(None);
    }
    if let Some(job) = const { G::PROGRAM.job }
        && job(game, options)? == Job::Done
    {
        return Ok(None);
    }
    identify(options).map(Some)
}

fn help<G: DoorGame>(options: &Options) {
    say!(&mut Stdout, "{} {}\n\n", const { G::PROGRAM.title }, text!(env!("CARGO_PKG_VERSION")));
    tell(&mut Stdout, const { G::PROGRAM.usage });
    options.list(&mut Stdout);
    if !is_native() {
        say!(&mut Stdout, "\nTo see this from the top, a screen at a time, add | MORE\n");
    }
}
