//! `/CHECK`: goes through all that a call needs, says what it found, and for each fault what to change.

pub mod inspect;

use crate::door::date::Day;
use crate::door::disk::declared;
use crate::door::disk::{self, File, file_name, in_folder};
use crate::door::dropfile::{self, Caller};
use crate::door::jobs;
use crate::door::program::DoorGame;
use crate::door::program::game_files;
use crate::door::program::identify;
use crate::door::program::open_serial;
use crate::door::program::own_uart;
use crate::door::report::LOG;
use crate::door::report::output;
use crate::door::report::output::Stdout;
use crate::door::setup::Options;
use crate::door::setup::settings::*;
use crate::door::stop::Stop;
use crate::door::store::{Lock, OpenStore, REGION};
use crate::door::template::{Arg, expand, hex};
use crate::sys::native::is_native;
use crate::sys::{self, Driver, Facts, LineError, Open, Text, Uart};
use crate::{report, say, text};
use heapless::Vec;

/// No door has more files open at once.
const MOST_OPEN: usize = 10;
/// The columns that the labels take.
const MARGIN: u8 = 11;

/// Writes the rest of a row. A fault's report does the same.
macro_rules! found {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        finding(text!($template), &[$(Arg::from($argument)),*])
    };
}

#[inline(never)]
fn finding(template: Text, arguments: &[Arg]) {
    let mut row = Vec::<u8, { 200 + sys::PATH_MAX }>::new();
    expand(&mut row, template, arguments);
    let _ = row.extend_from_slice(b"\r\n");
    output::note(&row);
}

/// The rows so far.
struct Sheet {
    label: Text,
    /// The labels of those that found a fault.
    faults: Vec<u8, 120>,
    /// The first of them, whose errorlevel a call would have had.
    result: Result<(), Stop>,
    /// How many files had been misread when the row began.
    misread: usize,
}

impl Sheet {
    #[inline(never)]
    fn row(&mut self, label: Text) {
        self.label = label;
        self.misread = declared::complaints();
        say!(&mut Stdout, "{-11}", label);
    }

    /// Ends a row with `all_well`, unless something has been reported in it.
    #[inline(never)]
    fn conclude(&mut self, result: Result<(), Stop>, all_well: Text) {
        if output::is_mid_line() {
            finding(all_well, &[]);
        }
        self.mark(result);
    }

    /// A file that was misread is a fault too, though a call would go on.
    #[inline(never)]
    fn mark(&mut self, result: Result<(), Stop>) {
        let result = if declared::complaints() > self.misread { result.and(Err(Stop::Setup)) } else { result };
        if result.is_err() {
            say!(&mut self.faults, "{}{}", if self.result.is_ok() { text!("") } else { text!(", ") }, self.label);
            self.result = self.result.and(result);
        }
    }
}

/// Checks the door `G`. One fault does not hide the next.
#[inline(never)]
pub(super) fn run<G: DoorGame>(options: &mut Options) -> Result<(), Stop> {
    sys::note_at_once();
    say!(&mut Stdout, "{} {}\n", const { G::PROGRAM.title }, text!(env!("CARGO_PKG_VERSION")));
    let sheet = &mut Sheet { label: text!(""), faults: Vec::new(), result: Ok(()), misread: 0 };
    output::set_margin(MARGIN);
    sheet.row(text!("Settings"));
    let mut game = crate::door::program::prepare::<G>(options);
    let prepared = game.as_ref().map(drop).map_err(|stop| *stop);
    sheet.conclude(prepared, text!("The command line and the config file are in order"));
    let facts = sys::inspect::facts();
    machine(sheet, facts.as_ref());

    sheet.row(text!("Drop file"));
    let caller = drop_file(options);
    sheet.mark(caller.map(drop));
    let given = options.number(&PORT).unwrap_or(0) as u8;
    let port = caller.ok().map(|caller| caller.port).filter(|&port| port != 0).unwrap_or(given);
    if is_native() {
        sheet.row(text!("Line"));
        sheet.mark(crate::door::native::check_line(caller.unwrap_or(Caller::LOCAL), options));
    } else {
        facts.iter().for_each(|facts| drivers(sheet, facts));
        let configured = game.as_ref().ok().and_then(|game| own_uart(game, port));
        line(sheet, port, configured.or(caller.ok().and_then(|caller| caller.uart)), options);
    }

    let node = caller.map_or(options.node(), |caller| caller.node);
    let can_lock = files(sheet, node, &game_files::<G>(), options);
    sheet.row(text!("Bans"));
    sheet.conclude(inspect::banned_names(), text!("BANNED.TXT is in order, if there is one"));
    if let Ok(game) = &mut game {
        if can_lock {
            sheet.row(text!("Data"));
            let data = check_data(game, node);
            sheet.conclude(data, text!("The data files so far are in order"));
        }
        sheet.row(text!("Text"));
        sheet.conclude(check_text(game), text!("The screens and other text can be read"));
    }
    // A game lays its own row out.
    output::set_margin(0);
    if let Ok(game) = &mut game
        && let Some((label, check)) = const { G::PROGRAM.check }
    {
        sheet.row(label);
        sheet.mark(check(game, options));
    }
    match sheet.result {
        Ok(()) => say!(&mut Stdout, "No faults.\n"),
        Err(_) => say!(&mut Stdout, "Faults in: {}.\n", &sheet.faults[..]),
    }
    sheet.result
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

fn check_text<G: DoorGame>(game: &mut G) -> Result<(), Stop> {
    let screens = inspect::screens(const { G::PROGRAM.screens });
    match const { G::PROGRAM.check_text } {
        Some(check) => screens.and(check(game)),
        None => screens,
    }
}

#[inline(never)]
fn machine(sheet: &mut Sheet, facts: Option<&Facts>) {
    let now = sys::now();
    let mut date = Vec::<u8, 10>::new();
    Day::new(now.date).write(&mut date);
    sheet.row(text!("Clock"));
    // A dead battery gives 1980.
    let advice = if now.date.0 < 1990 { text!(". Set the date, or the days' turns go astray") } else { text!("") };
    found!("{} {02}:{02}{}", &date[..], now.hour, now.minute, advice);
    if let Some(facts) = facts {
        sheet.row(text!("Memory"));
        let [major, minor] = facts.dos;
        found!("{} KB free under DOS {}.{02}; this door needs {} KB", facts.free_kb, major, minor, facts.needed_kb);
    }
}

#[inline(never)]
fn drop_file(options: &Options) -> Result<Caller, Stop> {
    let path = match options.drop_file() {
        Some(given) => dropfile::locate(given, options.number(&NODE))?.0,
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
    let terminal = if caller.ansi { text!("ANSI") } else { text!("no ANSI") };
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

/// Says which drivers there are, without touching them.
fn drivers(sheet: &mut Sheet, facts: &Facts) {
    let mut ports = Vec::<u8, 24>::new();
    for (port, _) in (1u8..).zip(facts.uarts).filter(|&(_, answers)| answers) {
        say!(&mut ports, " COM{}", port);
    }
    if ports.is_empty() {
        say!(&mut ports, " none");
    }
    sheet.row(text!("Drivers"));
    let fossil = if facts.fossil { text!("A") } else { text!("No") };
    found!("{} FOSSIL is loaded. UARTs at the usual addresses:{}", fossil, &ports[..]);
}

#[inline(never)]
fn line(sheet: &mut Sheet, number: u8, uart: Option<(u16, u8)>, options: &Options) {
    sheet.row(text!("Port"));
    if options.flag(&STDIO) {
        return found!("None: the board carries the console to the caller");
    } else if number == 0 {
        return found!("None: play is local. To check one, add /PORT=n");
    }
    let mut port = match open_serial(number, uart, options) {
        Ok(port) => port,
        Err(stop) => return sheet.mark(Err(stop)),
    };
    let mut cts = true;
    match sys::inspect::driver(&port) {
        Some(Driver::Fossil(name)) => found!("COM{} is served by the FOSSIL {}", number, &name[..]),
        Some(Driver::Uart(uart)) => {
            cts = uart.cts;
            describe_uart(sheet, number, &uart);
        }
        None => found!("{}", port.kind()),
    }
    sheet.row(text!("Carrier"));
    if options.flag(&NOCD) {
        found!("Ignored, by /NOCD");
    } else if port.line().receive(&mut []) == Err(nb::Error::Other(LineError::NoCarrier)) {
        // With nobody on the line that is as it should be.
        return found!("Down. If a caller is connected now, set the modem to AT&C1, or add /NOCD");
    } else {
        found!("Up. If nobody is connected now, set the modem to AT&C1");
    }
    if !cts {
        sheet.row(text!("CTS"));
        report!("COM{}: CTS is down, so nothing can be sent; turn the modem's RTS/CTS on, or add /NOCTS", number);
        sheet.mark(Err(Stop::Port));
    }
}

fn describe_uart(sheet: &mut Sheet, number: u8, uart: &Uart) {
    let advice = if !uart.fifo && uart.rate > 19_200 {
        text!(". With no FIFO it may lose input; lock the port at 19200 or less")
    } else {
        text!("")
    };
    found!("COM{} is a {} at {}h, set to {} bps{}", number, uart.chip, &hex(uart.base)[..], uart.rate as i32, advice);
    sheet.row(text!("IRQ"));
    match uart.raised {
        Some(raised) if raised == uart.irq => found!("{}, and the UART raises it", raised),
        Some(raised) => {
            report!("COM{}: the UART raises IRQ {}, and not {}; add /IRQ={b}", number, raised, uart.irq);
            sheet.mark(Err(Stop::Port));
        }
        // A multitasker may hide the controller.
        None => found!("{}, but the UART was not seen to raise any. If play is slow, see to its jumpers", uart.irq),
    }
}

/// Says whether the data files can be opened and the lock taken.
#[inline(never)]
fn files(sheet: &mut Sheet, node: u16, data: &[&[u8]], options: &Options) -> bool {
    let mut can_lock = false;
    sheet.row(text!("Folder"));
    let folder = writable(LOG, node).and_then(|()| data.iter().try_for_each(|name| can_update(name)));
    sheet.mark(folder.map(|()| found!("The door's folder and its data files can be written")));
    if folder.is_ok() {
        sheet.row(if is_native() { text!("Locks") } else { text!("SHARE") });
        let is_region = Lock::take(node).map(|lock| lock.is_region());
        can_lock = is_region.is_ok();
        sheet.mark(is_region.map(|is_region| match is_region {
            true => found!("Files can be locked, so any number of nodes can play"),
            false => found!("Not loaded. One node needs none; for several, put SHARE in AUTOEXEC.BAT"),
        }));
        if !is_native() {
            sheet.row(text!("Files"));
            sheet.mark(handles());
        }
    }
    for name in BULLETINS.iter().map(|setting| options.text(setting)).filter(|name| !name.is_empty()) {
        sheet.row(text!("Bulletin"));
        sheet.mark(writable(name, node).map(|()| found!("{} can be written", name)));
    }
    can_lock
}

#[inline(never)]
fn handles() -> Result<(), Stop> {
    let mut open = Vec::<_, MOST_OPEN>::new();
    while sys::File::open(REGION, Open::Read).is_ok_and(|file| open.push(file).is_ok()) {}
    let count = open.len() as u8;
    // The log needs one.
    open.clear();
    if usize::from(count) < MOST_OPEN {
        report!("Only {} more files can be open at once; raise FILES= in CONFIG.SYS by 10", count);
        return Err(Stop::Disk);
    }
    found!("Enough can be open at once");
    Ok(())
}

fn can_update(name: &[u8]) -> Result<(), Stop> {
    File::find(name, Open::Update).map(drop)
}

/// Tries the file `name`, if it is there, and a new one beside it.
#[inline(never)]
fn writable(name: &[u8], node: u16) -> Result<(), Stop> {
    can_update(name)?;
    let mut trial = in_folder(name.get(..name.len() - file_name(name).len()).unwrap_or_default(), b"CHECK.$");
    say!(&mut trial, "{02}", node % 100);
    let Some(mut file) = File::find(&trial, Open::Replace)? else {
        report!("{}: its folder is not there; make it, or change the config file", name);
        return Err(Stop::Disk);
    };
    let written = file.write(b"?").and_then(|()| file.commit());
    drop(file);
    let _ = sys::remove(&trial);
    written
}
