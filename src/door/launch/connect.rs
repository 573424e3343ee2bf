//! Putting a caller through to a game: who they are, their line, and the screens.

use super::sign_in::sign_in;
use crate::door::dropfile::Caller;
use crate::door::line::Link;
use crate::door::name::Name;
use crate::door::program::{DoorGame, open_serial, own_uart};
use crate::door::report::log_call;
use crate::door::screen::{Grid, Mirror, Screen};
use crate::door::session::{Door, KnownCaller};
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::stop::Stop;
use crate::door::store::PlayerId;
use crate::door::{lists::bans, native};
use crate::say;
use crate::sys::native::is_native;
use crate::sys::{self, Console, Port, cold};
use zerocopy::FromZeros;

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
    let start = sys::millis();
    let mut line = heapless::Vec::<u8, 24>::new();
    match caller.port {
        _ if let Some(port) = port.as_ref().filter(|_| is_native()) => say!(&mut line, "{}", port.kind()),
        _ if port.is_none() => say!(&mut line, "local"),
        number @ 1.. if !stdio && caller.rate != 0 => say!(&mut line, "COM{} {}", number, caller.rate as i32),
        number @ 1.. if !stdio => say!(&mut line, "COM{}", number),
        _ => say!(&mut line, "console"),
    }
    let mut link = Link::new(port, !options.flag(&NOCD));
    let mirror = Mirror::new(console, options.flag(&MONO));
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
    log_call(caller.node, &caller.name, &line, (sys::millis() - start) / 1000, result);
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
    if bans::is_banned(&names.each_ref()) {
        return Err(Stop::Banned);
    }
    if let Some(welcome) = const { G::PROGRAM.welcome } {
        welcome(game, door)?;
    }
    let Some(store) = (const { G::PROGRAM.store }) else { return Ok(PlayerId::NOBODY) };
    let player = sign_in(game, store, caller, options)?;
    // The sysop knows them by the name that the game shows, which may be none of the board's.
    if !names.contains(&caller.name) && bans::is_banned(&[&caller.name]) {
        return Err(Stop::Banned);
    }
    Ok(player)
}
