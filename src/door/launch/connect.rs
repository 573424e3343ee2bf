//! Putting a caller through to a game: who they are, their line, and the screens.

use super::DoorGame;
use super::sign_in::sign_in;
use crate::door::dropfile::{self, Caller};
use crate::door::name::Name;
use crate::door::report::{Stop, log_call};
use crate::door::screen::{Grid, Mirror, Screen};
use crate::door::session::{Door, KnownCaller, link::Link};
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::store::PlayerId;
use crate::door::template::hex;
use crate::door::{care, native};
use crate::sys::native::is_native;
use crate::sys::{self, Console, Port, PortError, Serial, Without, cold};
use crate::{report, say};
use zerocopy::FromZeros;

/// Who is calling: what the drop file says, if one is named, and over that what the sysop says.
#[inline(never)]
pub fn identify(options: &Options) -> Result<Caller, Stop> {
    let port = options.number(&PORT).map(|port| port as u8);
    let mut caller = Caller::LOCAL;
    if let Some(drop_file) = options.drop_file() {
        caller = dropfile::read(drop_file, options)?;
        caller.port = port.filter(|_| caller.port != 0).unwrap_or(caller.port);
        caller.uart = caller.uart.filter(|_| port.is_none());
    } else {
        caller.name = care::name_in(options, &NAME)?;
        caller.port = port.filter(|_| !options.flag(&LOCAL)).unwrap_or(0);
    }
    caller.node = options.number(&NODE).map_or(caller.node, |node| node as u16);
    caller.seconds = options.number(&TIME).map_or(caller.seconds, |minutes| caller.seconds.min(minutes * 60));
    caller.ansi &= !options.flag(&PLAIN);
    Ok(caller)
}

#[inline(never)]
pub fn open_serial(port: u8, uart: Option<(u16, u8)>, options: &Options) -> Result<Port, Stop> {
    cold(|| open_port(port, uart, options))
}

fn open_port(port: u8, uart: Option<(u16, u8)>, options: &Options) -> Result<Port, Stop> {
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

/// The UART that the game's own config gives for `port`.
#[inline(always)]
pub fn own_uart<G: DoorGame>(game: &G, port: u8) -> Option<(u16, u8)> {
    const { G::PROGRAM.uart }?(game, port)
}

/// Holds the line and the screens for as long as the game is played.
#[inline(never)]
pub fn attend<G: DoorGame>(game: &mut G, caller: &mut Caller, options: &Options) -> Result<(), Stop> {
    // A board that redirects the console shows the sysop what passes, and would send our mirror to the caller too.
    let stdio = options.flag(&STDIO);
    let console = if stdio || is_native() { None } else { Console::open() };
    let port = match caller.port {
        _ if is_native() => Some(native::open_line(caller, options)?),
        0 if console.is_some() => None,
        port @ 1.. if !stdio => Some(open_serial(port, own_uart(game, port).or(caller.uart), options)?),
        _ => Some(Port::stdio()),
    };
    let (start, mut line) = (sys::millis(), heapless::Vec::<u8, 24>::new());
    match caller.port {
        _ if let Some(port) = port.as_ref().filter(|_| is_native()) => say!(&mut line, "{}", port.kind()),
        _ if port.is_none() => say!(&mut line, "local"),
        number @ 1.. if !stdio && caller.rate != 0 => say!(&mut line, "COM{} {}", number, caller.rate as i32),
        number @ 1.. if !stdio => say!(&mut line, "COM{}", number),
        _ => say!(&mut line, "console"),
    }
    let (mut link, mirror) = (Link::new(port, !options.flag(&NOCD)), Mirror::new(console, options.flag(&MONO)));
    link.repertoire = caller.repertoire;
    if !is_native() && !stdio {
        link.expect_modem(caller.rate);
    }
    let mut grids = <[Grid; 2]>::new_zeroed();
    let screen = Screen::new(&mut grids, link, mirror, caller.ansi);
    let arriving = KnownCaller::new(caller);
    let admitted;
    let door = &mut Door::new(screen, &arriving, options, const { G::PROGRAM.title });
    let arrival = cold(|| admit(game, door, caller, options));
    admitted = KnownCaller::new(caller);
    door.introduce(&admitted, arrival.unwrap_or(PlayerId::NOBODY));
    let result = arrival.and_then(|_| cold(|| game.play(door)));
    door.close(result);
    log_call(caller, &line, (sys::millis() - start) / 1000, result);
    result
}

/// Learns the caller's name if no board has given it, and signs them in unless they are banned.
#[inline(never)]
fn admit<G: DoorGame>(game: &mut G, door: &mut Door, caller: &mut Caller, options: &Options) -> Result<PlayerId, Stop> {
    if caller.name.is_empty() {
        let sysop = match const { G::PROGRAM.sysop } {
            Some(sysop) => sysop(game),
            None => Name::NOBODY,
        };
        caller.name = door.ask_name(sysop)?;
    }
    let names = [caller.name, caller.alias, caller.account.real_name, caller.account.handle];
    if care::is_banned(&names.each_ref()) {
        return Err(Stop::Banned);
    }
    if let Some(welcome) = const { G::PROGRAM.welcome } {
        welcome(game, door)?;
    }
    let Some(store) = (const { G::PROGRAM.store }) else { return Ok(PlayerId::NOBODY) };
    let player = sign_in(game, store, caller, options)?;
    // The sysop knows them by the name that the game shows, which may be none of the board's.
    if !names.contains(&caller.name) && care::is_banned(&[&caller.name]) {
        return Err(Stop::Banned);
    }
    Ok(player)
}
