//! LEAGUE on the simulator, with a game of its own that has a table, letters and fleets.

mod commands;
mod events;
mod fleets;
mod mailers;
mod packets;
mod season;
mod tables;

use doorjamb::prelude::Stop;
use doorjamb_sim::{self as sim, Drive, SimulatedLeague, cp437};
use fleets::{Harbour, TestGames};

type TestLeague = SimulatedLeague<TestGames>;

/// A league whose boards each have the game, with the captains `Captain 1` to `Captain 3`, and have met the hub.
fn league_of(boards: usize) -> TestLeague {
    let league = TestLeague::found((0..boards).map(|_| fleets::board(3)).collect());
    league.settle();
    league
}

/// Moves the clock on to the next day.
fn sleep() {
    sim::pass_time(86_400_000);
}

fn text(drive: &Drive, path: &str) -> String {
    cp437::decode(&drive.read(path).unwrap_or_else(|| panic!("there is no {path}, only {:?}", drive.names())))
}

/// The game on a board.
fn harbour(league: &TestLeague, board: usize) -> Harbour<'_> {
    Harbour(league.drive(board))
}

/// The files in a folder.
fn files_in(drive: &Drive, folder: &str) -> Vec<String> {
    let prefix = format!("{folder}\\");
    drive.names().iter().filter_map(|name| name.strip_prefix(&prefix)).map(String::from).collect()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}
