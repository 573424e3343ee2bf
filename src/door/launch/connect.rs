//! Putting a caller through to a game: who they are, their line, and the screens.

use super::sign_in::sign_in;
use super::speech::{self, Marker};
use crate::door::dropfile::Caller;
use crate::door::line::{Carrier, Link};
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
use crate::sys::{self, Console, Port, Text, cold, early};
use zerocopy::FromZeros;

type LineName = heapless::Vec<u8, 24>;

/// Holds the line and the screens for as long as the game is played.
#[inline(never)]
pub fn run_call<G: DoorGame>(game: &mut G, caller: &mut Caller, options: &Options) -> Result<(), Stop> {
    let is_redirected = is_redirected(options);
    let console = if is_redirected { None } else { Console::open() };
    let port = match caller.port {
        _ if is_native() => Some(native::open_line(caller, options)?),
        0 if console.is_some() => None,
        port @ 1.. if !is_redirected => Some(open_serial(port, own_uart(game, port).or(caller.uart), options)?),
        _ => Some(Port::stdio()),
    };
    let start = sys::millis();
    let mut line_name = LineName::new();
    name_line(&mut line_name, port.as_ref(), caller, is_redirected);
    let mut grids = <[Grid; 2]>::new_zeroed();
    // The door borrows what is known of the caller: first what the board said, and then what signing in has made of it.
    let arriving = KnownCaller::new(caller);
    let door = &mut open_door(port, console, &mut grids, caller, &arriving, options, const { G::PROGRAM.title });
    let mut marker = Marker::default();
    let arrival = admit(game, door, caller, &mut marker);
    let admitted = KnownCaller::new(caller);
    door.introduce(&admitted, arrival.unwrap_or(PlayerId::NOBODY));
    let result = arrival.and_then(|_| {
        door.greet_if_due();
        early(|| game.play(door))
    });
    door.close(result);
    if door.must_save_speech && arrival.is_ok() {
        // A fault has been reported, and the call itself has gone well.
        let _ = cold(|| speech::save(door, marker, const { G::PROGRAM.store }));
    }
    let seconds = (sys::millis() - start) / 1000;
    log_call(caller.node, &caller.name, &line_name, seconds, result);
    result
}

/// It is a function of its own so that the copies of the door's parts leave the stack before play.
#[inline(never)]
fn open_door<'a>(
    port: Option<Port>,
    console: Option<Console>,
    grids: &'a mut [Grid; 2],
    caller: &Caller,
    known: &'a KnownCaller,
    options: &'a Options,
    title: Text,
) -> Door<'a> {
    let carrier = if options.flag(&NOCD) { Carrier::Ignored } else { Carrier::Watched };
    let mut link = Link::new(port, carrier);
    let mirror = Mirror::new(console, options.flag(&MONO));
    link.repertoire = caller.repertoire;
    if !is_redirected(options) {
        link.expect_modem(caller.rate);
    }
    Door::new(Screen::new(grids, link, mirror, caller.ansi), known, options, title)
}

/// A board that redirects the console shows the sysop what passes, and would send our mirror to the caller too.
fn is_redirected(options: &Options) -> bool {
    options.flag(&STDIO) || is_native()
}

/// Writes what the log calls the caller's line, such as "COM1 2400".
fn name_line(name: &mut LineName, port: Option<&Port>, caller: &Caller, is_redirected: bool) {
    match port {
        None => say!(name, "local"),
        Some(port) if is_native() => say!(name, "{}", port.kind()),
        Some(_) if is_redirected || caller.port == 0 => say!(name, "console"),
        Some(_) if caller.rate == 0 => say!(name, "COM{}", caller.port),
        Some(_) => say!(name, "COM{} {}", caller.port, caller.rate as i32),
    }
}

/// Learns the caller's name if no board has given it, and signs them in unless they are banned. It settles
/// their view too, and sets `marker` to theirs.
#[inline(never)]
fn admit<G: DoorGame>(
    game: &mut G,
    door: &mut Door,
    caller: &mut Caller,
    marker: &mut Marker,
) -> Result<PlayerId, Stop> {
    let options = door.options();
    door.screen.set_size(caller.size.overridden_by(options));
    if options.flag(&READER) {
        door.screen.set_speech(true);
    }
    let is_named = !caller.name.is_empty();
    if !is_named {
        speech::offer(door);
        let sysop = match const { G::PROGRAM.sysop } {
            Some(sysop) => sysop(game),
            None => Name::NOBODY,
        };
        caller.name = door.ask_name(sysop)?;
    }
    *marker = Marker::of(caller, const { G::PROGRAM.title });
    speech::recall(door, *marker);
    if is_named {
        speech::offer(door);
    }
    let names = [caller.name, caller.alias, caller.account.real_name, caller.account.handle];
    if bans::is_banned(&names.each_ref()) {
        return Err(Stop::Banned);
    }
    if let Some(welcome) = const { G::PROGRAM.welcome } {
        welcome(game, door)?;
    }
    let Some(store) = (const { G::PROGRAM.store }) else { return Ok(PlayerId::NOBODY) };
    let (player, choice) = early(|| sign_in(game, store, caller, options))?;
    // The sysop knows them by the name that the game shows, which may be none of the board's.
    if !names.contains(&caller.name) && bans::is_banned(&[&caller.name]) {
        return Err(Stop::Banned);
    }
    speech::follow(door, choice);
    Ok(player)
}
