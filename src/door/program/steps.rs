//! The steps of a run that a call shares with `/CHECK` or with a job.

use super::DoorGame;
use crate::door::dropfile::{self, Caller};
use crate::door::name::Name;
use crate::door::native;
use crate::door::setup::settings::*;
use crate::door::setup::{Options, Setting};
use crate::door::stop::Stop;
use crate::door::template::hex;
use crate::report;
use crate::sys::native::is_native;
use crate::sys::{self, Port, PortError, Serial, Without, cold};

/// Who is calling: what the drop file says, if one is named, and over that what the sysop says.
pub fn identify(options: &Options) -> Result<Caller, Stop> {
    let port = options.number(&PORT).map(|port| port as u8);
    let mut caller = Caller::LOCAL;
    if let Some(drop_file) = options.drop_file() {
        caller = dropfile::read(drop_file, options)?;
        caller.port = port.filter(|_| caller.port != 0).unwrap_or(caller.port);
        caller.uart = caller.uart.filter(|_| port.is_none());
    } else {
        caller.name = name_in(options, &NAME)?;
        caller.port = port.filter(|_| !options.flag(&LOCAL)).unwrap_or(0);
    }
    caller.node = options.number(&NODE).map_or(caller.node, |node| node as u16);
    caller.seconds = options.number(&TIME).map_or(caller.seconds, |minutes| caller.seconds.min(minutes * 60));
    caller.ansi &= !options.flag(&PLAIN);
    Ok(caller)
}

pub fn open_serial(port: u8, uart: Option<(u16, u8)>, options: &Options) -> Result<Port, Stop> {
    let mut without = Without::empty();
    for (setting, flag) in [(&NOFOSSIL, Without::FOSSIL), (&NOCD, Without::CARRIER), (&NOCTS, Without::CTS)] {
        without.set(flag, options.flag(setting));
    }
    let (base, irq) = uart.unwrap_or_default();
    let base = options.number(&BASE).map_or(base, |base| base as u16);
    let irq = options.number(&IRQ).map_or(irq, |irq| irq as u8);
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

/// The value of `setting` as a name, with blanks for underscores.
#[inline(never)]
fn name_in(options: &Options, setting: &Setting) -> Result<Name, Stop> {
    let mut name = heapless::Vec::<u8, 80>::new();
    options.text(setting).iter().for_each(|&byte| _ = name.push(if byte == b'_' { b' ' } else { byte }));
    Name::new(&name).ok_or_else(|| {
        report!("The command line: the name {} is longer than the limit of 40 characters", &name[..]);
        Stop::Setup
    })
}

/// Runs [`Program::finish`](super::Program::finish), which is one overlay for all who need it.
pub fn finish<G: DoorGame>(game: &mut G, caller: &Caller, options: &Options) -> Result<(), Stop> {
    cold(|| match const { G::PROGRAM.finish } {
        Some(finish) => finish(game, caller, options),
        None => Ok(()),
    })
}

/// Has the game read its own words and its config file.
pub fn prepare<G: DoorGame>(options: &mut Options) -> Result<G, Stop> {
    let game = const { G::PROGRAM.prepare }(options)?;
    if let Some(word) = options.peek_word() {
        report!("The command line: {} means nothing here; /? lists the switches", word);
        return Err(Stop::Setup);
    }
    if is_native() {
        native::after_config(options)?;
    }
    Ok(game)
}
