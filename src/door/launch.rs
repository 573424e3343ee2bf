//! A door's run from start to finish: settings, drop file, line, game, bulletins, errorlevel.

use super::care::{self, Errand};
use super::dropfile::{self, Caller};
use super::name::Name;
use super::native;
use super::report::{Stop, log_call};
use super::screen::{Grid, Mirror, Screen};
use super::session::{Door, link::Link};
use super::setup::settings::*;
use super::setup::{Options, Setting, same};
use super::store::Lock;
use super::template::{Sink, hex, tell};
use crate::sys::native::NATIVE;
use crate::sys::{self, Console, Port, PortError, Serial, Text, Without};
use crate::{report, say, text};
use zerocopy::FromZeros;

/// What a game adds to the kit to make a door.
pub trait Game: Sized {
    /// The game's name.
    const TITLE: Text;
    /// What `/?` says before it lists the switches.
    const USAGE: Text = text!("");
    /// The game's own settings.
    const SETTINGS: &'static [&'static Setting] = &[];
    /// The files that hold the game, for backups, which take the name of the first.
    const FILES: &'static [&'static [u8]] = &[];
    /// Whether a board may put a caller's name on the command line with no `/NAME=`. The switches that look after
    /// players then need a password.
    const TAKES_BARE_NAME: bool = false;
    /// What `/CHECK` calls the row of [`check`](Self::check), in ten letters or fewer, if the game has one.
    const CHECKS: Option<Text> = None;

    /// Takes the game's own words from the command line, and reads its config file. The line is not open yet.
    fn prepare(options: &mut Options) -> Result<Self, Stop>;

    /// Whom to offer as the player when no board names one.
    fn sysop(&self) -> Name {
        Name::NOBODY
    }

    /// The address and IRQ of a port's UART, where the game's own config gives them.
    fn uart(&self, _port: u8) -> Option<(u16, u8)> {
        None
    }

    /// Does the job that a switch of the game's own asks for in place of a call, and says whether there was one.
    fn job(&mut self, _options: &Options) -> Result<bool, Stop> {
        Ok(false)
    }

    /// For `/CHECK`: reads the game's own files, and either reports their faults or prints a line about them.
    fn check(&mut self, _options: &Options) -> Result<(), Stop> {
        Ok(())
    }

    /// Does an errand for the sysop, and says whether it found the player.
    fn care(&mut self, _lock: &Lock, _errand: &Errand) -> Result<bool, Stop> {
        Ok(false)
    }

    /// Starts the game afresh. There is a backup by now.
    fn reset(&mut self, lock: &Lock) -> Result<(), Stop> {
        care::clear(lock, Self::FILES)
    }

    /// Plays until the caller leaves.
    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop>;

    /// Runs after `play`, once the line has been given back, unless the disk failed. Bulletins are written here.
    /// It also runs when the sysop has changed the players, and then the caller has no name.
    fn finish(&mut self, _caller: &Caller, _options: &Options) -> Result<(), Stop> {
        Ok(())
    }
}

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
        sys::print(if byte == b'\n' { b"\r\n" } else { core::slice::from_ref(&byte) });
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
    let played = attend(game, caller, options);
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

/// Who is calling: what the drop file says, if one is named, and over that what the sysop says.
#[inline(never)]
pub(super) fn identify(options: &Options) -> Result<Caller, Stop> {
    let port = options.number(&PORT).map(|port| port as u8);
    let mut caller = Caller::LOCAL;
    if let Some(drop_file) = options.drop_file() {
        caller = dropfile::read(drop_file, options.number(&NODE))?;
        caller.port = port.filter(|_| caller.port != 0).unwrap_or(caller.port);
    } else {
        caller.name = care::name_in(options, &NAME)?;
        caller.port = port.filter(|_| !options.flag(&LOCAL)).unwrap_or(0);
    }
    if options.flag(&ALIAS) && !caller.alias.is_empty() {
        caller.name = caller.alias;
    }
    caller.node = options.number(&NODE).map_or(caller.node, |node| node as u16);
    caller.seconds = options.number(&TIME).map_or(caller.seconds, |minutes| caller.seconds.min(minutes * 60));
    caller.ansi &= !options.flag(&PLAIN);
    Ok(caller)
}

#[inline(never)]
pub(super) fn open_serial(port: u8, uart: Option<(u16, u8)>, options: &Options) -> Result<Port, Stop> {
    let mut without = Without::empty();
    for (setting, flag) in [(&NOFOSSIL, Without::FOSSIL), (&NOCD, Without::CARRIER), (&NOCTS, Without::CTS)] {
        without.set(flag, options.flag(setting));
    }
    let (base, irq) = uart.unwrap_or_default();
    let (base, irq) =
        (options.number(&BASE).map_or(base, |base| base as u16), options.number(&IRQ).map_or(irq, |irq| irq as u8));
    let serial = Serial { port, base, irq, rate: options.number(&RATE).unwrap_or(0), without };
    let opened = if 115_200 % serial.rate.max(1) == 0 { Port::serial(&serial) } else { Err(PortError::Rate) };
    let mut opened = opened.map_err(|error| {
        match error {
            PortError::Unknown => report!("COM{}: no FOSSIL serves it; give its UART's /BASE and /IRQ", port),
            PortError::Rate => report!("COM{}: cannot be set to {} bps; leave /RATE out", port, serial.rate as i32),
            PortError::Absent(base) => {
                let base = &hex(base)[..];
                report!("COM{}: no FOSSIL serves it, and no UART answers at {}h; check /PORT and /BASE", port, base);
            }
        }
        Stop::Port
    })?;
    if !options.flag(&CHECK) && opened.line().receive(&mut []) == Err(nb::Error::Other(sys::LineError::NoCarrier)) {
        report!("COM{}: no carrier. If the caller is there and this cable never raises it, add /NOCD", port);
    }
    Ok(opened)
}

/// Holds the line and the screens for as long as the game is played.
#[inline(never)]
fn attend<G: Game>(game: &mut G, caller: &mut Caller, options: &Options) -> Result<(), Stop> {
    // A board that redirects the console shows the sysop what passes, and would send our mirror to the caller too.
    let stdio = options.flag(&STDIO);
    let console = if stdio || NATIVE { None } else { Console::open() };
    let port = match caller.port {
        _ if NATIVE => Some(native::open_line(caller, options)?),
        0 if console.is_some() => None,
        port @ 1.. if !stdio => Some(open_serial(port, game.uart(port), options)?),
        _ => Some(Port::stdio()),
    };
    let (start, mut line) = (sys::millis(), heapless::Vec::<u8, 24>::new());
    match caller.port {
        _ if let Some(port) = port.as_ref().filter(|_| NATIVE) => say!(&mut line, "{}", port.kind()),
        _ if port.is_none() => say!(&mut line, "local"),
        number @ 1.. if !stdio && caller.rate != 0 => say!(&mut line, "COM{} {}", number, caller.rate as i32),
        number @ 1.. if !stdio => say!(&mut line, "COM{}", number),
        _ => say!(&mut line, "console"),
    }
    let (mut link, mirror) = (Link::new(port, !options.flag(&NOCD)), Mirror::new(console, options.flag(&MONO)));
    if !NATIVE && !stdio {
        link.expect_modem(caller.rate);
    }
    let mut grids = <[Grid; 2]>::new_zeroed();
    let door = &mut Door::new(Screen::new(&mut grids, link, mirror, caller.ansi), caller, options, G::TITLE);
    let named = if door.caller.name.is_empty() { door.ask_name(game.sysop()) } else { Ok(()) };
    let result = named.and_then(|()| if care::is_banned(door.caller) { Err(Stop::Banned) } else { game.play(door) });
    door.close(result);
    log_call(door.caller, &line, (sys::millis() - start) / 1000, result);
    result
}
