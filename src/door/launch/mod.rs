//! A door's run from start to finish: settings, then a job or a call, then the errorlevel.

mod connect;
mod game;

pub(super) use connect::{identify, open_serial};
pub use game::Game;

use super::dropfile::Caller;
use super::report::{Stop, output};
use super::setup::settings::*;
use super::setup::{Options, same};
use super::store::Lock;
use super::template::{Sink, tell};
use super::{care, native};
use crate::sys::{self, native::NATIVE};
use crate::{report, say, text};

/// Runs the door `G`, and ends the program with its errorlevel.
pub fn run<G: Game>() -> ! {
    let errorlevel = |result: Result<(), Stop>| result.map_or_else(|stop| stop as u8, |()| 0);
    sys::exit(errorlevel(start::<G>(|game, caller, options| {
        sys::end_with(|| errorlevel(serve(game, caller, options)))
    })))
}

/// The same for a test, which goes on afterwards.
#[cfg(test)]
pub(crate) fn call<G: Game>() -> Result<(), Stop> {
    start::<G>(serve)
}

/// Standard output, as somewhere that text goes.
pub struct Stdout;

impl Sink for Stdout {
    fn put(&mut self, byte: u8) {
        output::print(byte);
    }
}

/// Does what the command line asks, and leaves a call to `serve`.
fn start<G: Game>(serve: impl FnOnce(&mut G, &mut Caller, &Options) -> Result<(), Stop>) -> Result<(), Stop> {
    let options = &mut Options::new(G::SETTINGS);
    options.read_command_line()?;
    if options.peek_word().is_some_and(|word| matches!(word, b"/?" | b"-?" | b"?") || same(word, text!("--HELP"))) {
        say!(&mut Stdout, "{} {}\n\n", G::TITLE, text!(env!("CARGO_PKG_VERSION")));
        tell(&mut Stdout, G::USAGE);
        options.list(&mut Stdout);
        if !NATIVE {
            say!(&mut Stdout, "\nTo see this from the top, a screen at a time, add | MORE\n");
        }
        return Ok(());
    }
    if NATIVE {
        native::before_config(options)?;
        if options.flag(&DEFAULTS) {
            return native::write_defaults();
        }
    }
    if options.flag(&UNLOCK) {
        return Lock::clear();
    }
    if options.flag(&CHECK) {
        return super::check::run::<G>(options);
    }
    let mut game = prepare::<G>(options)?;
    care::resume(options.node(), G::FILES)?;
    if care::run(&mut game, options)? || game.job(options)? {
        return Ok(());
    }
    serve(&mut game, &mut identify(options)?, options)
}

#[inline(never)]
fn serve<G: Game>(game: &mut G, caller: &mut Caller, options: &Options) -> Result<(), Stop> {
    let played = connect::attend(game, caller, options);
    if played == Err(Stop::Disk) || caller.name.is_empty() { played } else { played.and(game.finish(caller, options)) }
}

#[inline(never)]
pub(super) fn prepare<G: Game>(options: &mut Options) -> Result<G, Stop> {
    let game = G::prepare(options)?;
    if let Some(word) = options.peek_word() {
        report!("The command line: {} means nothing here; /? lists the switches", word);
        return Err(Stop::Setup);
    }
    if NATIVE {
        native::after_config(options)?;
    }
    Ok(game)
}
