//! A door's run from start to finish: settings, then a job or a call, then the errorlevel.

mod connect;
mod game;

pub(super) use connect::open_serial;
pub use game::Game;

use super::dropfile::Caller;
use super::report::{Stop, output};
use super::setup::settings::*;
use super::setup::{Options, same};
use super::store::Lock;
use super::template::{Sink, tell};
use super::{care, native};
use crate::sys::{self, Text, cold, native::NATIVE};
use crate::{report, say, text};

/// Runs the door `G`, and ends the program with its errorlevel.
pub fn run<G: Game>() -> ! {
    sys::when_code_is_lost(last_words);
    sys::exit(call::<G>().map_or_else(|stop| stop as u8, |()| 0))
}

/// The rest of the program cannot be read from its EXE, so it ends here, and nothing is dropped.
fn last_words(exe: &[u8], cause: Text) {
    report!("{}: {}", exe, cause);
}

/// The whole run. Its three stages are overlays, so on DOS each can have the memory of the one before.
pub(crate) fn call<G: Game>() -> Result<(), Stop> {
    let options = &mut Options::new(G::SETTINGS);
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
fn start<G: Game>(game: &mut Option<G>, options: &mut Options) -> Result<Option<Caller>, Stop> {
    options.read_command_line()?;
    if options.peek_word().is_some_and(|word| matches!(word, b"/?" | b"-?" | b"?") || same(word, text!("--HELP"))) {
        cold(|| help::<G>(options));
        return Ok(None);
    }
    if NATIVE {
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
    care::resume(options.node(), G::FILES)?;
    let is_errand = CARE.iter().any(|&setting| options.number(setting).is_some());
    if is_errand && cold(|| care::run(game, options))? || game.job(options)? {
        return Ok(None);
    }
    identify(options).map(Some)
}

fn help<G: Game>(options: &Options) {
    say!(&mut Stdout, "{} {}\n\n", G::TITLE, text!(env!("CARGO_PKG_VERSION")));
    tell(&mut Stdout, G::USAGE);
    options.list(&mut Stdout);
    if !NATIVE {
        say!(&mut Stdout, "\nTo see this from the top, a screen at a time, add | MORE\n");
    }
}

/// Who is calling, by the drop file and the command line.
pub(super) fn identify(options: &Options) -> Result<Caller, Stop> {
    cold(|| connect::identify(options))
}

/// Runs [`Game::finish`], which is one overlay for all who need it.
fn finish<G: Game>(game: &mut G, caller: &Caller, options: &Options) -> Result<(), Stop> {
    cold(|| game.finish(caller, options))
}

#[inline(never)]
pub(super) fn prepare<G: Game>(options: &mut Options) -> Result<G, Stop> {
    let game = cold(|| G::prepare(options))?;
    if let Some(word) = options.peek_word() {
        report!("The command line: {} means nothing here; /? lists the switches", word);
        return Err(Stop::Setup);
    }
    if NATIVE {
        native::after_config(options)?;
    }
    Ok(game)
}
