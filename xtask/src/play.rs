//! `cargo dos play`: a one-line board that puts this terminal, or a telnet client, through to a door.

mod console;
mod telnet;

use anyhow::{Result, ensure};
use doorjamb_dosbox::{Call, Drive, Machine};
use fs_err as fs;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::Duration;
use xtask::board;

const RATE: u32 = 115_200;
/// About a 486DX-33.
const CYCLES: u32 = 12_000;
const POLL: Duration = Duration::from_millis(2);

#[derive(clap::Args)]
pub struct Options {
    /// The door, such as cover11
    door: String,
    /// The caller's name
    #[arg(long, env = "USER", default_value = "Guest")]
    name: String,
    /// Wait for one telnet client on this port of 127.0.0.1, instead of using this terminal
    #[arg(long, value_name = "PORT")]
    listen: Option<u16>,
    /// Play the door that is installed in this folder, without building
    #[arg(long, value_name = "FOLDER")]
    from: Option<PathBuf>,
}

/// Whoever is at the far end of the line.
trait Caller {
    /// Turns what the caller sent into keys for the door. `None` hangs up.
    fn keys(&mut self, input: &[u8]) -> Option<Vec<u8>>;
    /// Passes on the door's output.
    fn show(&mut self, output: &[u8]) -> std::io::Result<()>;
    /// Whether input comes from a file or a pipe, which does not wait for a prompt by itself.
    fn is_script(&self) -> bool {
        false
    }
}

pub fn play(options: &Options) -> Result<()> {
    let name = options.name.trim();
    ensure!(!name.is_empty() && !name.contains(char::is_control), "{:?} cannot be a caller's name", options.name);
    let exe = format!("{}.EXE", options.door.to_uppercase());
    let folder = options.from.clone().unwrap_or_else(|| xtask::dist(&options.door));
    if options.from.is_none() {
        xtask::install(&options.door, &folder)?;
    }
    ensure!(folder.join(&exe).is_file(), "there is no {exe} in {}", folder.display());
    fs::write(folder.join("DOOR.SYS"), board::Caller { name, rate: RATE, ..board::ADA }.door_sys())?;

    let client = options.listen.map(telnet::Client::accept).transpose()?;
    let machine = Machine::new(&Drive::at(folder)).rate(RATE).cycles(CYCLES);
    let mut call = machine.boot(&format!("{exe} /DROP=DOOR.SYS"))?;
    let ending = match client {
        Some(client) => connect(&mut call, read_in_background(client.reader()?), client)?,
        None => connect(&mut call, read_in_background(std::io::stdin()), console::Console::open()?)?,
    };
    call.try_wait_until("the door to end", |call| call.poll().is_ok_and(|exit| exit.is_some()))?;
    let exit = call.wait_exit();
    if exit.errorlevel != 0 && ending == Ending::DoorExited {
        eprintln!("The door's own screen:\n{}", exit.screen);
    }
    eprintln!("{exe} ended with errorlevel {}", exit.errorlevel);
    Ok(())
}

/// Which side ended a call.
#[derive(PartialEq)]
enum Ending {
    DoorExited,
    CallerHungUp,
}

/// Starts the door, and relays until it ends or the caller goes.
fn connect(call: &mut Call, input: Receiver<Vec<u8>>, mut caller: impl Caller) -> Result<Ending> {
    // A signal is a hang-up, so that the door saves and the terminal is restored.
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, signalled.clone())?;
    }
    call.start();
    let mut shown = 0;
    while !signalled.load(Ordering::Relaxed) {
        if caller.is_script() {
            call.settle();
        }
        let ended = call.poll()?.is_some();
        if caller.show(&call.bytes()[shown..]).is_err() {
            break;
        }
        shown = call.bytes().len();
        if ended {
            return Ok(Ending::DoorExited);
        }
        match input.try_recv().map(|input| caller.keys(&input)) {
            Ok(Some(keys)) => _ = call.send(keys),
            Ok(None) | Err(TryRecvError::Disconnected) => break,
            Err(TryRecvError::Empty) => thread::sleep(POLL),
        }
    }
    call.hang_up();
    Ok(Ending::CallerHungUp)
}

/// The channel closes at the end of input.
fn read_in_background(mut source: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut buffer = [0; 16];
        while let Ok(count @ 1..) = source.read(&mut buffer)
            && sender.send(buffer[..count].to_vec()).is_ok()
        {}
    });
    receiver
}
