//! SETUP: puts a door on a board, and edits its settings. It is SETUP.EXE under DOS, and `/SETUP` in a native door.
//!
//! It knows no game: a door is described by a file. It reads and prints whole lines, with no colour and no cursor
//! movement, so that it suits a screen reader and redirected input alike.

mod boards;
mod config;
mod description;
mod editor;
mod install;
mod places;
mod switches;
mod talk;
mod templates;
#[cfg(test)]
mod tests;

#[cfg(not(test))]
use crate::sys::shell;
#[cfg(test)]
use tests::shell;

use crate::door::disk::{self, Path, with_extension};
use crate::door::stop::Stop;
use crate::door::words::same;
use crate::sys::{self, native::is_native};
use crate::text;
use config::Config;
use description::{Description, Source};
use editor::Leaving;
use switches::Switches;
use talk::{Talk, tell};

/// The variable that shows that a sysop, and not a caller's name, put `/SETUP` on the command line.
const SYSOPS_PROOF: &str = "DOORJAMB_SETUP";

/// Runs SETUP, and ends the program with its errorlevel.
pub fn launch() -> ! {
    sys::exit(errorlevel())
}

/// Whether the first word of the command line is `/SETUP`.
pub fn is_asked_for() -> bool {
    let mut answer = None;
    sys::each_argument(&mut |word| {
        answer.get_or_insert(same(word, text!("/SETUP")) || same(word, text!("--SETUP")));
    });
    answer == Some(true)
}

/// Runs a native door's `/SETUP`. If the door `takes_bare_name`, a caller could be called that, so once the door has
/// had a call it asks for proof that it was started from the sysop's shell.
pub fn launch_in_door(takes_bare_name: bool) -> ! {
    if takes_bare_name && places::has_file(b"", b"DOORJAMB.LOG") && !shell::has_variable(SYSOPS_PROOF) {
        tell!(
            "A board can start this door with a caller's name, and that could be /SETUP. To show that you are the \
             sysop, set the variable {}=1, and run it again.",
            SYSOPS_PROOF
        );
        sys::exit(Stop::Setup as u8);
    }
    launch()
}

/// Runs SETUP, and gives the errorlevel of its own fault, or else of the door's `/CHECK`.
fn errorlevel() -> u8 {
    sys::note_at_once();
    disk::declared::begin();
    run().unwrap_or_else(|stop| stop as u8)
}

fn run() -> Result<u8, Stop> {
    let switches = &mut Switches::default();
    switches.read()?;
    if switches.has(b"?") || switches.has(b"HELP") {
        help();
        return Ok(0);
    }
    let talk = &Talk { switches };
    let name = description::choose_door(talk)?;
    let source = &mut Source::new();
    description::load(&name, source)?;
    let door = &Description::parse(&name, source)?;
    tell!("Setting up {}. At any question, Enter takes what is in brackets, and Q quits.", door.title);
    let config = &mut Config::new(door);
    config.load()?;
    switches.each_setting(&mut |name, value| config.choose_setting(name, value).map(drop))?;

    let is_installed = disk::exists(&with_extension(&name, install::LINES_EXTENSION))?;
    let mut needs_board = switches.is_about_the_board() || !is_installed && !switches.has(b"EDIT");
    let has_orders = switches.has(b"YES") || switches.has_settings();
    if !needs_board {
        save_switches(switches, config)?;
    }
    if !needs_board && !has_orders {
        needs_board = matches!(editor::run(config)?, Leaving::ForTheBoard);
    }
    if needs_board {
        install::run(talk, config)?;
    }
    let mut errorlevel = check(door);
    let is_new = || if is_installed { !places::has_file(b"", door.first_jobs_file) } else { needs_board };
    if errorlevel == 0 && !door.first_job.is_empty() && is_new() {
        tell!("\nGetting the game ready, so that the first caller does not wait.");
        errorlevel = run_door(door, door.first_job);
    }
    if errorlevel != 0 {
        tell!("\nThe door is not ready for callers. Put right what is said above, and run SETUP again.");
    } else if needs_board {
        tell!("\nNow give your board the lines in {}.HOW. To change a setting, run SETUP again.", door.name);
    }
    Ok(errorlevel)
}

/// Puts the settings that the command line gives into the config file.
fn save_switches(switches: &Switches, config: &mut Config) -> Result<(), Stop> {
    switches.each_setting(&mut |name, value| {
        let place = config.choose_setting(name, value)?;
        config.set(place, value)
    })
}

fn check(door: &Description) -> u8 {
    tell!("\nChecking the door.");
    run_door(door, b"/CHECK /LOCAL")
}

#[inline(never)]
fn run_door(door: &Description, words: &[u8]) -> u8 {
    let program: Path = with_extension(door.name, b"EXE");
    shell::run(&program, words).unwrap_or_else(|| {
        tell!("{} cannot be run. It must be in this folder, and needs more free memory than SETUP leaves.", &program);
        Stop::Setup as u8
    })
}

fn help() {
    tell!(
        "Run {} in the door's folder. The first time, it puts the door on your board. After that it edits the door's \
         settings. These switches answer its questions:\n",
        if is_native() { text!("the door with /SETUP") } else { text!("SETUP") }
    );
    tell!(
        "  /BBS=name       the board, from the list below\n  \
           /AT=folder      the board's folder\n  \
           /DROPFILE=path  where the board writes its drop file, with its own codes\n  \
           /SCORES=path    where the score bulletin goes, or NONE\n  \
           /BOARD=text     your board's name; any other setting is a switch too\n  \
           /KEEP           leave a batch file that is there as it is\n  \
           /DOOR=name      which door, if the folder has several\n  \
           /EDIT           go straight to the settings\n  \
           /YES            ask nothing, and take each suggestion\n"
    );
    let names = &mut disk::Line::new();
    boards::all().for_each(|board| crate::say!(names, " {}", board.word));
    tell!("Boards:{}", &names[..]);
}
