//! The real EXEs and their files: the original's GUPPY.USR, the host build's store, and a full disk.

mod common;

use common::*;
use std::process::{Command, Stdio};

/// A Turbo Pascal record, with `filler` in what the name leaves of its 40 bytes.
fn record(name: &str, score: i64, day: u16, plays: u16, filler: u8) -> Vec<u8> {
    let mut name = cp437::encode(name);
    name.insert(0, name.len() as u8);
    name.resize(41, filler);
    [&name[..], &score.to_le_bytes(), &day.to_le_bytes(), &plays.to_le_bytes()].concat()
}

#[test]
fn a_file_from_1993_is_played_on_and_written_back() {
    let file = |filler, ada: Vec<u8>| {
        let [winner, first] = [("OLIVE MARSH", 1_234_567), ("ZOÉ PEÑA", 9_000_000_000_000)];
        [record(winner.0, winner.1, 28, 1, filler), record(first.0, first.1, 3, 1, filler), ada].concat()
    };
    let board = Board::new(&guppies::DOOR);
    let mut call = board.write("GUPPY.USR", file(b'?', record("ADA QUILL", 4400, 15, 8, 0xE5))).call();
    let menu = to_menu(&mut call);
    assert!(figure(&menu, "Bankroll") == 4400 && menu.contains("1 left today"), "{menu:?}");
    let table = call.enter("s");
    assert!(table.contains("OLIVE MARSH with $1,234,567") && table.contains("$9,000,000,000,000"), "{table:?}");
    let bankroll = figure(&guppies::DOOR.begin(&mut call, "p"), "Bankroll");
    ends(call.hang_up(), 1);
    assert_eq!(board.read("GUPPY.USR"), file(0, record("ADA QUILL", bankroll, 15, 9, 0)));
}

/// Runs the host's Cover 11 in the board's folder, and gives its last screen.
fn on_the_host(board: &Board, keys: &str) -> Screen {
    let keys = std::fs::File::open(board.write("KEYS", keys).path("KEYS")).unwrap();
    let mut door = Command::new(env!("CARGO_BIN_EXE_cover11"));
    let output = door.current_dir(board.path("")).stdin(keys).stderr(Stdio::inherit()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    Terminal::new().feed(output.stdout).screen()
}

#[test]
fn a_game_passes_from_the_host_build_to_the_exe_and_back() {
    use chrono::Datelike;
    let board = Board::new(&cover11::DOOR);
    let today = chrono::Local::now();
    board.expect(Caller { ansi: false, ..ADA });
    // One deal in some thousands has no pair.
    let on_host = std::iter::repeat_with(|| on_the_host(&board, "p")).find(|screen| !screen.contains("Game over"));
    let machine = board.machine().date(today.year() as u16, today.month() as u8, today.day() as u8);
    let mut call = machine.call(cover11::DOOR.command);
    let in_dos = cover11::DOOR.begin(&mut call, "p");
    assert_eq!(cover11::table(&in_dos), cover11::table(&on_host.unwrap()));
    let points = figure(&cover11::DOOR.finish(&mut call).pop().unwrap(), "Points");
    ends(call.hang_up(), 1);
    assert_eq!(figure(&on_the_host(&board, ""), "Best game"), points);
    assert!(!board.path("DOORJAMB.LOG").exists() || !board.text("DOORJAMB.LOG").contains("damaged"));
}

#[test]
fn a_full_disk_ends_the_call_and_keeps_the_game_as_it_was() {
    let board = Board::new(&cover11::DOOR);
    let mut call = board.call();
    let before = cover11::DOOR.begin(&mut call, "p");
    call.probe().disk_room(Some(30));
    let exit = ends(call.send((cover11::DOOR.next_move)(&before).unwrap()), 8);
    assert!(exit.screen.contains("COVER11.DAT: the disk is full"), "{:?}", exit.screen);
    let mut call = board.call();
    assert_eq!(cover11::table(&cover11::DOOR.begin(&mut call, "p")), cover11::table(&before));
    ends(call.hang_up(), 1);
}
