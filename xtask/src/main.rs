//! `cargo dos`.

mod bench;
mod machines;
mod new;
mod pictures;
mod play;

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;

/// Builds, tests and runs the doors
#[derive(Parser)]
#[command(bin_name = "cargo dos")]
enum Command {
    /// Build the DOS programs and write an install folder for each under dist/
    Build {
        /// One door, such as cover11, or league, instead of all
        door: Option<String>,
    },
    /// Write a ZIP of each door and of LEAGUE, with its manual, into dist/
    Dist {
        /// Write the native doors instead: an archive each for Linux on x86-64 and ARM64, and for Windows
        #[arg(long)]
        native: bool,
    },
    /// Build a door, start it in the emulator and call it from this terminal; Ctrl-] hangs up
    Play(play::Options),
    /// Start a door of your own, in a new crate outside this checkout
    New {
        /// The folder to make. Its name, of up to eight letters, is the door's.
        folder: std::path::PathBuf,
    },
    /// Point a crate from `cargo dos new` at this checkout, after the checkout has moved
    Relink {
        /// The crate's folder
        folder: std::path::PathBuf,
    },
    /// Measure the doors in the emulator against their budgets
    Bench(bench::Options),
    /// Call each door in the emulator, and save what the caller sees under docs/pictures/
    Pictures,
    /// Play every door on your own DOS, memory manager and FOSSILs, in Bochs, QEMU and DOSBox-X
    Machines(machines::Options),
    /// Run the campaigns of faults and the fuzz tests at their full counts
    Faults {
        /// Only the tests whose names contain this, such as carrier or breed::kills
        only: Option<String>,
    },
    /// Have bots play whole seasons of each game, and show how they fare
    Simulate {
        /// Only the simulations whose names contain this, such as rancho or frontier
        only: Option<String>,
    },
    /// Check formatting and lints, then run every test
    Test {
        /// Only formatting, the host's lints, and the tests that need no emulator
        #[arg(long)]
        quick: bool,
    },
}

fn build(door: Option<String>) -> Result<()> {
    let is_league = |name: &String| name.eq_ignore_ascii_case(xtask::league::NAME);
    if xtask::root() == xtask::kit() && door.as_ref().is_none_or(is_league) {
        println!("dist/LEAGUE: {}", xtask::league::install(&xtask::dist(xtask::league::NAME))?);
        if door.is_some() {
            return Ok(());
        }
    }
    for door in door.map_or_else(xtask::doors, |door| Ok(vec![door]))? {
        let summary = xtask::install(&door, &xtask::dist(&door))?;
        println!("dist/{}: {summary}", door.to_uppercase());
        for (tool, summary) in xtask::install_tools(&door, &xtask::dist(&door))? {
            println!("  {}: {summary}", tool.to_uppercase());
        }
    }
    Ok(())
}

fn dist(native: bool) -> Result<()> {
    let write = if native { xtask::native::write } else { xtask::dist::write };
    for (path, bytes) in write(&xtask::root().join("dist"))? {
        println!("{}: {bytes} bytes", path.strip_prefix(xtask::root())?.display());
    }
    Ok(())
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Build { door } => build(door),
        Command::Dist { native } => dist(native),
        Command::Play(options) => play::play(&options),
        Command::New { folder } => new::new(&folder),
        Command::Relink { folder } => new::relink(&folder),
        Command::Bench(options) => bench::bench(&options),
        Command::Pictures => pictures::pictures(),
        Command::Machines(options) => machines::machines(&options),
        Command::Faults { only } => xtask::faults(only),
        Command::Simulate { only } => xtask::simulate(only),
        Command::Test { quick: false } => xtask::test(),
        Command::Test { quick: true } => xtask::test_quickly(),
    };
    outcome.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
