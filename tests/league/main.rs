//! Leagues of `LEAGUE.EXE` and the native program, with real mailers. `tests/league_sim` has the faults.
#![cfg(target_os = "linux")]

mod attach;
mod binkd;
mod cards;
#[path = "../common/mod.rs"]
mod common;
mod manual;
#[path = "../native/rig.rs"]
#[allow(dead_code, reason = "the native doors' own tests use the rest")]
mod rig;
mod stars;
mod visitors;

use common::league::{FOLDER, LeagueBoard, carry, date_in};
use common::*;
use rig::{Folder, Wiring};
use rustix::process::Signal;
use std::process::Command;
use std::sync::LazyLock;

/// Debian's mailer and tosser.
static MAILERS: LazyLock<Tree> =
    LazyLock::new(|| Tree::get("mailers", &["binkd", "crashmail"]).unwrap_or_else(|error| panic!("{error:#}")));

/// Runs a program, which must succeed, and gives all that it printed.
#[track_caller]
fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}:\n{printed}");
    printed
}

/// The names of the files in a folder.
fn files_in(drive: &Drive, folder: &str) -> Vec<String> {
    let entries = drive.path(folder).read_dir().unwrap().map(Result::unwrap);
    let files = entries.filter(|entry| entry.path().is_file());
    let mut names = Vec::from_iter(files.map(|entry| entry.file_name().into_string().unwrap()));
    names.sort();
    names
}

/// The rows of a bulletin's tables, which are the same on every board.
fn tables(bulletin: &str) -> Vec<&str> {
    bulletin.lines().skip(2).collect()
}
