//! `cargo dos machines`: every door on the tester's own DOS and drivers.

mod trials;

use anyhow::{Context, Result, ensure};
use doorjamb_dosbox::{Emulator, Fossil, Machine};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use xtask::board::{Board, cover11, tour};

#[derive(clap::Args)]
pub struct Options {
    /// The image of a floppy that boots DOS. It is only read.
    #[arg(long, value_name = "IMAGE", value_parser = file)]
    boot_disk: PathBuf,
    /// That DOS's SHARE
    #[arg(long, value_name = "FILE", value_parser = file)]
    share: Option<PathBuf>,
    /// A memory manager and its arguments, as after DEVICE=. Repeat it if it takes two drivers.
    #[arg(long, value_name = "'FILE ARGUMENTS'", value_parser = driver)]
    memory_manager: Vec<Driver>,
    /// A FOSSIL and the arguments that lock COM1 at 38,400 bps. Repeat it for each.
    #[arg(long, value_name = "'FILE ARGUMENTS'", value_parser = driver)]
    fossil: Vec<Driver>,
    /// Only the rows whose names contain each of these, such as bochs, v86, 8250 or bnu. A door's name runs only its column.
    only: Vec<String>,
}

#[derive(Clone)]
struct Driver {
    path: PathBuf,
    arguments: String,
}

fn file(path: &str) -> Result<PathBuf> {
    ensure!(PathBuf::from(path).is_file(), "there is no file {path}");
    Ok(path.into())
}

/// The file is the shortest run of words that names one, so its path may have blanks.
fn driver(line: &str) -> Result<Driver> {
    let mut ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let found =
        ends.find_map(|end| Some(Driver { path: file(&line[..end]).ok()?, arguments: line[end..].trim().into() }));
    found.with_context(|| format!("there is no file {}", line.split(' ').next().unwrap_or_default()))
}

/// One row of the table.
struct Rig<'a> {
    options: &'a Options,
    emulator: Emulator,
    v86: bool,
    share: bool,
    fifo: bool,
    fossil: Option<&'a Driver>,
}

impl Rig<'_> {
    fn name(&self) -> String {
        let stem = |driver: &Driver| driver.path.file_stem().unwrap_or_default().to_string_lossy().to_uppercase();
        let parts = [
            Some(self.emulator.to_string()),
            Some(if self.v86 { "V86" } else { "real mode" }.into()),
            Some(if self.fifo { "16550A" } else { "8250" }.into()),
            Some(self.fossil.map_or("direct".into(), stem)),
            (!self.share).then(|| "no SHARE".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn machine(&self, board: &Board) -> Machine {
        let mut machine = tour::within(self.emulator, board.machine()).boot_disk(&self.options.boot_disk);
        for Driver { path, arguments } in self.options.memory_manager.iter().filter(|_| self.v86) {
            machine = machine.device(path, arguments);
        }
        if let Some(share) = self.options.share.as_ref().filter(|_| self.share) {
            machine = machine.resident(share, "");
        }
        if let Some(Driver { path, arguments }) = self.fossil.cloned() {
            machine = machine.rate(38_400).fossil(Fossil::Driver(path, arguments));
        }
        if self.fifo { machine } else { machine.no_fifo() }
    }
}

/// Every mode with every line, and one row for each emulator without SHARE.
fn rigs(options: &Options) -> Vec<Rig<'_>> {
    let mut rigs = Vec::new();
    for emulator in [Emulator::Bochs, Emulator::Qemu, Emulator::DosboxX] {
        let plain = Rig { options, emulator, v86: false, share: options.share.is_some(), fifo: true, fossil: None };
        for v86 in [false, true].into_iter().filter(|&v86| !v86 || !options.memory_manager.is_empty()) {
            for fossil in [None].into_iter().chain(options.fossil.iter().map(Some)) {
                rigs.push(Rig { v86, fossil, ..plain });
                // Only in Bochs can a FOSSIL lose bytes for want of a FIFO.
                let also_8250 = emulator == Emulator::Bochs || emulator == Emulator::Qemu && fossil.is_none();
                rigs.extend(also_8250.then_some(Rig { v86, fossil, fifo: false, ..plain }));
            }
        }
        rigs.extend(plain.share.then_some(Rig { share: false, ..plain }));
    }
    rigs
}

/// Prints a Markdown table, a row at a time. What a failure has to say goes to standard error.
pub fn machines(options: &Options) -> Result<()> {
    let is_door = |word: &&String| tour::ALL.iter().any(|door| door.name == *word);
    let (doors, words): (Vec<_>, Vec<_>) = options.only.iter().partition(is_door);
    let mut rigs = rigs(options);
    rigs.retain(|rig| words.iter().all(|word| rig.name().to_lowercase().contains(&word.to_lowercase())));
    ensure!(!rigs.is_empty(), "no row's name contains {}", options.only.join(" and "));
    let mut failures = 0;
    let mut attempt = |column: &str, trial: &dyn Fn()| {
        if !doors.is_empty() && !doors.iter().any(|door| *door == column) {
            return "";
        }
        let passed = catch_unwind(AssertUnwindSafe(trial)).is_ok();
        failures += usize::from(!passed);
        if passed { "yes" } else { "NO" }
    };
    let columns: Vec<_> = ["as named"].into_iter().chain(tour::ALL.map(|door| door.name)).chain(["clashes"]).collect();
    println!("| {:44} | {} |\n|---|{}", "Machine", columns.join(" | "), "---|".repeat(columns.len()));
    for rig in &rigs {
        // The line has no part in chores and clashes.
        let is_plain = rig.share && rig.fifo && rig.fossil.is_none();
        let mut cells = vec![attempt("as named", &|| trials::is_as_named(rig))];
        for door in tour::ALL {
            cells.push(attempt(door.name, &|| {
                let board = Board::as_shipped(door);
                tour::tour(&board, &rig.machine(&board), |_| ());
                if is_plain {
                    trials::chores(rig, &board);
                }
            }));
        }
        cells.push(if is_plain {
            attempt("clashes", &|| trials::clashes(rig, &Board::as_shipped(&cover11::DOOR)))
        } else {
            ""
        });
        let cells: Vec<_> = cells.iter().zip(&columns).map(|(cell, title)| format!("{cell:0$}", title.len())).collect();
        println!("| {:44} | {} |", rig.name(), cells.join(" | "));
    }
    ensure!(failures == 0, "{failures} of the trials failed");
    Ok(())
}
