//! A door's run from start to finish: settings, then a job or a call, then the errorlevel.

mod connect;
mod program;
mod released;
mod sign_in;

pub(super) use connect::{open_serial, own_uart};
pub(super) use program::game_files;
pub use program::{DoorGame, Job, Program};
pub use released::{Game, run};
pub(super) use sign_in::report_full;

use super::dropfile::Caller;
use super::report::{Stop, output};
use super::setup::settings::*;
use super::setup::{Options, same};
use super::store::Lock;
use super::template::{Sink, tell};
use super::{care, native};
use crate::sys::{self, Text, cold, native::is_native};
use crate::{report, say, text};

/// Runs the door `G`, and ends the program with its errorlevel.
pub fn launch<G: DoorGame>() -> ! {
    sys::when_code_is_lost(last_words);
    exit_with(call::<G>())
}

/// Ends the program with the errorlevel of `result`.
pub fn exit_with(result: Result<(), Stop>) -> ! {
    sys::exit(result.map_or_else(|stop| stop as u8, |()| 0))
}

/// The rest of the program cannot be read from its EXE, so it ends here, and nothing is dropped.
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
    let caller = &mut cold(|| start(game, options))?;
    let (Some(game), Some(caller)) = (game, caller) else { return Ok(()) };
    let played = cold(|| connect::attend(game, caller, options));
    if played == Err(Stop::Disk) || caller.name.is_empty() { played } else { played.and(finish(game, caller, options)) }
}

/// Standard output, as somewhere that text goes.
pub struct Stdout;

impl Sink for Stdout {
    fn put(&mut self, byte: u8) {
        output::print(byte);
    }
}

/// Does what the command line asks. If that is a call, it sets `game` up and says who is calling.
fn start<G: DoorGame>(game: &mut Option<G>, options: &mut Options) -> Result<Option<Caller>, Stop> {
    options.read_command_line()?;
    if options.peek_word().is_some_and(|word| matches!(word, b"/?" | b"-?" | b"?") || same(word, text!("--HELP"))) {
        cold(|| help::<G>(options));
        return Ok(None);
    }
    if is_native() {
        native::before_config(options)?;
        if options.flag(&DEFAULTS) {
            return native::write_defaults().map(|()| None);
        }
    }
    if options.flag(&UNLOCK) {
        return Lock::clear().map(|()| None);
    }
    if options.flag(&CHECK) {
        return cold(|| super::check::run::<G>(options)).map(|()| None);
    }
    let game = game.insert(prepare::<G>(options)?);
    care::resume(options.node(), &game_files::<G>())?;
    let is_for_the_sysop = CARE.iter().any(|&setting| options.number(setting).is_some());
    if is_for_the_sysop && cold(|| care::run(game, options))? == Job::Done {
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

/// Who is calling, by the drop file and the command line.
pub(super) fn identify(options: &Options) -> Result<Caller, Stop> {
    cold(|| connect::identify(options))
}

/// Runs [`Program::finish`], which is one overlay for all who need it.
pub(super) fn finish<G: DoorGame>(game: &mut G, caller: &Caller, options: &Options) -> Result<(), Stop> {
    cold(|| match const { G::PROGRAM.finish } {
        Some(finish) => finish(game, caller, options),
        None => Ok(()),
    })
}

#[inline(never)]
pub(super) fn prepare<G: DoorGame>(options: &mut Options) -> Result<G, Stop> {
    let game = cold(|| const { G::PROGRAM.prepare }(options))?;
    if let Some(word) = options.peek_word() {
        report!("The command line: {} means nothing here; /? lists the switches", word);
        return Err(Stop::Setup);
    }
    if is_native() {
        native::after_config(options)?;
    }
    Ok(game)
}
