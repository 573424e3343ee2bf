//! `/CHECK`: goes through all that a call needs, says what it found, and for each fault what to change.

mod files;
pub mod inspect;
mod port;
mod sheet;

use crate::door::date::Day;
use crate::door::dropfile::Size;
use crate::door::dropfile::{self, Caller};
use crate::door::program::{DoorGame, game_files, identify, own_uart, prepare};
use crate::door::report::output::{self, Stdout};
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::stop::Stop;
use crate::door::store::{Lock, OpenStore};
use crate::door::{disk, jobs, native};
use crate::sys::native::is_native;
use crate::sys::{self, Facts, cold};
use crate::{say, text};
use files::{Locking, check_files};
use heapless::Vec;
use port::{check_port, list_drivers};
use sheet::{LABEL_WIDTH, Sheet, found};

/// A PC whose clock's battery is dead says 1980.
const EARLIEST_LIKELY_YEAR: i32 = 1990;

/// Checks the door `G`. One fault does not hide the next.
///
/// The larger checks are overlays, so that they can use the same memory.
#[inline(never)]
pub(super) fn run<G: DoorGame>(options: &mut Options) -> Result<(), Stop> {
    sys::note_at_once();
    say!(&mut Stdout, "{} {}\n", const { G::PROGRAM.title }, text!(env!("CARGO_PKG_VERSION")));
    let sheet = &mut Sheet::new();
    output::set_margin(LABEL_WIDTH);
    sheet.row(text!("Settings"));
    let mut game = cold(|| prepare::<G>(options));
    let prepared = game.as_ref().map(drop).map_err(|stop| *stop);
    sheet.conclude(prepared, text!("The command line and the config file are in order"));
    let facts = sys::inspect::facts();
    show_clock_and_memory(sheet, facts.as_ref());

    sheet.row(text!("Drop file"));
    let caller = cold(|| check_drop_file(options));
    sheet.mark(caller.map(drop));
    let port_setting = options.number(&PORT).unwrap_or(0) as u8;
    let port = caller.ok().map(|caller| caller.port).filter(|&port| port != 0).unwrap_or(port_setting);
    if is_native() {
        sheet.row(text!("Line"));
        sheet.mark(native::check_line(caller.unwrap_or(Caller::LOCAL), options));
    } else {
        if let Some(facts) = &facts {
            list_drivers(sheet, facts);
        }
        let configured = game.as_ref().ok().and_then(|game| own_uart(game, port));
        let uart = configured.or(caller.ok().and_then(|caller| caller.uart));
        cold(|| check_port(sheet, port, uart, options));
    }

    let node = caller.map_or(options.node(), |caller| caller.node);
    let locking = cold(|| check_files(sheet, node, &game_files::<G>(), options));
    sheet.row(text!("Bans"));
    sheet.conclude(inspect::banned_names(), text!("BANNED.TXT is in order, if there is one"));
    if let Ok(game) = &mut game {
        if locking == Locking::Works {
            sheet.row(text!("Data"));
            let data = cold(|| check_data(game, node));
            sheet.conclude(data, text!("The data files so far are in order"));
        }
        sheet.row(text!("Text"));
        sheet.conclude(cold(|| check_text(game)), text!("The screens and other text can be read"));
    }
    // A game lays its own row out.
    output::set_margin(0);
    if let Ok(game) = &mut game
        && let Some((label, _)) = const { G::PROGRAM.check }
    {
        sheet.row(label);
        sheet.mark(cold(|| check_own(game, options)));
    }
    sheet.finish()
}

#[inline(never)]
fn check_data<G: DoorGame>(game: &mut G, node: u16) -> Result<(), Stop> {
    jobs::resume(node, &game_files::<G>())?;
    let lock = Lock::take(node)?;
    if let Some(check) = const { G::PROGRAM.check_data } {
        check(game, &lock)?;
    }
    let Some(layout) = (const { G::PROGRAM.store }) else { return Ok(()) };
    if !layout.exists()? {
        return Ok(());
    }
    let mut store = OpenStore::open(&lock, layout)?;
    store.read_all()?;
    if store.is_full() && store.long_gone()?.is_none() { Err(store.report_full()) } else { Ok(()) }
}

/// The game's function is named here, and not passed in, so that the linker sees a direct call.
fn check_own<G: DoorGame>(game: &mut G, options: &Options) -> Result<(), Stop> {
    match const { G::PROGRAM.check } {
        Some((_, check)) => check(game, options),
        None => Ok(()),
    }
}

fn check_text<G: DoorGame>(game: &mut G) -> Result<(), Stop> {
    let screens = inspect::screens(const { G::PROGRAM.screens });
    match const { G::PROGRAM.check_text } {
        Some(check) => screens.and(check(game)),
        None => screens,
    }
}

#[inline(never)]
fn show_clock_and_memory(sheet: &mut Sheet, facts: Option<&Facts>) {
    let now = sys::now();
    let mut date = Vec::<u8, 10>::new();
    Day::new(now.date).write(&mut date);
    sheet.row(text!("Clock"));

    let advice = if now.date.0 < EARLIEST_LIKELY_YEAR {
        text!(". Set the date, or the days' turns go astray")
    } else {
        text!("")
    };
    found!("{} {02}:{02}{}", &date[..], now.hour, now.minute, advice);
    if let Some(facts) = facts {
        sheet.row(text!("Memory"));
        let [major, minor] = facts.dos;
        found!("{} KB free under DOS {}.{02}; this door needs {} KB", facts.free_kb, major, minor, facts.needed_kb);
    }
}

#[inline(never)]
fn check_drop_file(options: &Options) -> Result<Caller, Stop> {
    let path = match options.drop_file() {
        Some(given) => dropfile::locate(given, options)?.0,
        None => disk::path(b""),
    };
    let caller = identify(options)?;
    if path.is_empty() {
        found!("None is used, so no board says who is calling. To check one, add /DROP=path");
        return Ok(caller);
    }
    let mut facts = Vec::<u8, 100>::new();
    if !caller.alias.is_empty() && caller.alias != caller.name {
        say!(&mut facts, " ({})", &caller.alias);
    }
    match (caller.port, caller.rate) {
        _ if is_native() => {}
        (0, _) => say!(&mut facts, ", local"),
        (port, 0) => say!(&mut facts, ", COM{}", port),
        (port, rate) => say!(&mut facts, ", COM{}, {} bps", port, rate as i32),
    }
    let size = caller.size.overridden_by(options);
    if size != Size::FULL {
        say!(&mut facts, ", a screen of {} by {}", size.columns, size.rows);
    }
    let terminal = if caller.ansi && size == Size::FULL { text!("ANSI") } else { text!("no ANSI") };
    let minutes = caller.seconds / 60;
    found!(
        "{}: {}{}, node {}, {}, {} minutes left",
        &path,
        &caller.name,
        &facts[..],
        caller.node,
        terminal,
        minutes as u16
    );
    Ok(caller)
}
