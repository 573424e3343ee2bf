//! Overlays, in a test program and in the doors: in the least memory and in ample, and when the EXE fails them.

mod common;

use common::*;
use std::process::Command;
use xtask::symbols::Map;
use xtask::{Options, Summary};

fn least_kb(summary: &Summary) -> u16 {
    summary.memory.div_ceil(1024) as u16
}

fn ample_kb(summary: &Summary) -> u16 {
    summary.ample_memory.div_ceil(1024) as u16
}

fn build(options: Options) -> (Drive, Summary) {
    let drive = Drive::new();
    let summary = xtask::program_with("overlays", &options, &drive.path("BIN")).unwrap();
    (drive, summary)
}

/// Runs the test program from another folder, and checks that it prints what it does on the host.
#[track_caller]
fn run(machine: Machine) -> Exit {
    let host = Command::new(xtask::host_program("overlays").unwrap()).output().unwrap();
    let expected = String::from_utf8(host.stdout).unwrap();
    assert!(host.status.success() && expected.ends_with("The end.\n"), "{expected}");
    let exit = machine.run("BIN\\OVERLAYS.EXE");
    assert_eq!((exit.errorlevel, exit.text()), (0, expected));
    exit
}

fn quick(drive: &Drive, kilobytes: u16) -> Machine {
    Machine::new(drive).cycles(100_000).turbo().free_kb(kilobytes)
}

/// The local screen as one line.
fn told(exit: &Exit) -> String {
    exit.screen.to_string().split_whitespace().collect()
}

#[track_caller]
fn assert_told(exit: &Exit, words: &str) {
    assert!(told(exit).contains(&words.replace(' ', "")), "no {words:?} in:{:?}", exit.screen);
}

#[test]
fn ample_memory_loads_each_overlay_once_and_the_least_is_enough() {
    let (drive, summary) = build(Options::default());
    assert!(summary.overlay_room + 9000 < summary.overlays, "{summary}");
    let exe = drive.read("BIN/OVERLAYS.EXE");
    let pieces = exe.len() - usize::from(u16::from_le_bytes([exe[4], exe[5]])) * 512;
    let bytes_read = |kilobytes| run(quick(&drive, kilobytes)).counters.bytes_read as usize;
    assert!((summary.overlays as usize..=pieces).contains(&bytes_read(ample_kb(&summary))));
    run(quick(&drive, ample_kb(&summary) - 1));
    run(quick(&drive, least_kb(&summary) + 8));
    assert!(bytes_read(least_kb(&summary)) > pieces);
    assert!(!quick(&drive, least_kb(&summary) - 1).run("BIN\\OVERLAYS.EXE").text().contains("Round"));
}

#[test]
fn a_program_with_overlays_may_have_many_segments_and_need_not_be_shrunk() {
    for options in
        [Options { segment_limit: 40, ..Options::default() }, Options { no_shrink: true, ..Options::default() }]
    {
        let (drive, summary) = build(options);
        run(quick(&drive, least_kb(&summary)));
    }
}

#[test]
fn no_access_leaves_its_segment_under_dos_3_0() {
    let (drive, summary) = build(Options::default());
    run(tour::within(Emulator::Bochs, Machine::new(&drive)).free_kb(least_kb(&summary)));
}

#[test]
fn the_stand_in_dos_sees_what_is_loaded_twice() {
    let (drive, summary) = build(Options::default());
    let loaded_twice = |kilobytes| {
        let mut call = tour::within(Emulator::Bochs, Machine::new(&drive)).free_kb(kilobytes).call("BIN\\OVERLAYS.EXE");
        assert_eq!(call.wait_exit().errorlevel, 0);
        call.bytes_loaded_twice()
    };
    assert_eq!(loaded_twice(ample_kb(&summary)), 0);
    assert!(loaded_twice(least_kb(&summary)) > 1000);
}

#[test]
fn a_program_that_is_cut_short_says_so() {
    let (drive, _) = build(Options::default());
    let exe = drive.read("BIN/OVERLAYS.EXE");
    let resident = usize::from(u16::from_le_bytes([exe[4], exe[5]])) * 512;
    for length in [resident, resident + 100, exe.len() / 2, exe.len() - 1] {
        let exit = quick(drive.write("BIN/OVERLAYS.EXE", &exe[..length]), 384).run("BIN\\OVERLAYS.EXE");
        assert_eq!(exit.errorlevel, 8, "{length}");
        assert!(exit.text().contains("OVERLAYS.EXE: is cut short") && !exit.text().contains("The end."));
    }
}

#[test]
fn every_door_makes_its_tour_in_its_least_memory() {
    for door in tour::ALL {
        let board = Board::new(door);
        let machine = tour::within(Emulator::DosboxX, board.machine()).free_kb(least_kb(&board.summary));
        tour::tour(&board, &machine, |_| ());
        let check = machine.capture_stdout().call(&format!("{} /CHECK", door.command)).wait_exit().text();
        let kilobytes = least_kb(&board.summary);
        assert!(check.contains(&format!("this door needs {kilobytes} KB")) && check.contains("No faults."), "{check}");
    }
}

#[test]
fn a_whole_game_needs_nothing_from_the_exe() {
    for door in DOORS {
        let board = Board::new(door);
        let call = &mut board.machine().free_kb(least_kb(&board.summary)).call(door.command);
        door.begin(call, "p");
        remove_exe(&board);
        assert!(door.finish(call).len() > 1);
        // The bulletins do.
        assert_told(&ends(call.send("qq"), 8), "is no longer there");
    }
}

/// Types each of `moves` twice over with the EXE out of reach, and then puts that back. Each must end at a `ready` screen.
#[track_caller]
fn moves_without_the_exe(board: &Board, call: &mut Call, moves: &[&str], ready: impl Fn(&Screen) -> bool) {
    let name = format!("{}.EXE", board.door.name.to_uppercase());
    let exe = board.read(&name);
    std::fs::remove_file(board.path(&name)).unwrap();
    for keys in moves.repeat(2) {
        let screen = call.enter(keys);
        assert!(ready(&screen), "after {keys:?}:{screen:?}");
    }
    board.write(&name, exe);
    ends(call.hang_up(), 1);
}

#[test]
fn nor_do_building_and_ending_a_turn_in_breed() {
    let board = &Board::new(&breed::DOOR);
    let call = &mut board.machine().cycles(30_000).free_kb(least_kb(&board.summary)).call(board.door.command);
    board.door.begin(call, breed::FIRST_COLONY);
    moves_without_the_exe(board, call, &["h", "6", "r", "2", "\r"], |screen| screen.row(0).contains("turns today"));
}

#[test]
fn nor_does_a_walk_in_rancho() {
    let board = &Board::new(&rancho::DOOR);
    board.write("MAZE.CTL", rancho::park()).write("RANCHO.CFG", rancho::PARK_CONFIG);
    let call = &mut board.machine().cycles(30_000).free_kb(least_kb(&board.summary)).call(board.door.command);
    rancho::to_room(call.wait_for("Press a key"));
    moves_without_the_exe(board, call, &["s", "n", "w", "e"], |screen| prompt(screen).contains("What now?"));
}

fn remove_exe(board: &Board) {
    std::fs::remove_file(board.path(&format!("{}.EXE", board.door.name.to_uppercase()))).unwrap();
}

#[test]
fn all_that_an_ordinary_call_needs_is_read_while_the_caller_looks_at_the_title() {
    for door in DOORS {
        let board = &Board::new(door);
        let call = &mut board.machine().free_kb(ample_kb(&board.summary)).call(door.command);
        call.wait_for("Press a key").settle();
        remove_exe(board);
        door.begin(call, "p");
        assert!(door.finish(call).len() > 1);
        ends(call.send("qq"), 0);
    }
}

#[test]
fn in_384_kb_breed_loads_nothing_twice_though_it_does_not_fit_whole() {
    let board = &Board::new(&breed::DOOR);
    assert!(ample_kb(&board.summary) > 384);
    let call = &mut board.machine().cycles(30_000).turbo().free_kb(384).call(board.door.command);
    board.door.begin(call, breed::FIRST_COLONY);
    let look_around = |call: &mut Call| {
        for keys in ["t ", "g ", "b ", "y\r", "s\r", "h6\r", "qs c"] {
            let screen = call.enter(keys);
            assert!(screen.row(0).contains("turns today"), "after {keys:?}:{screen:?}");
        }
        call.probe().key(Key::alt('c'));
        call.wait_for("The sysop is here to chat").probe().key(Key::byte(0x1B));
        call.settle();
    };
    look_around(call);
    remove_exe(board);
    look_around(call);
}

#[test]
fn chat_comes_and_goes_in_the_least_memory() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.machine().free_kb(least_kb(&board.summary)).call(board.door.command);
    let screen = board.door.begin(call, "p");
    for _ in 0..2 {
        call.probe().key(Key::alt('c'));
        call.wait_for("The sysop is here to chat").probe().key(Key::byte(0x1B));
        assert_eq!(call.look(), screen);
    }
    board.door.finish(call);
    ends(call.hang_up(), 1);
}

/// Starts a door that holds the lock, and will need an overlay at the first key.
fn stranded(board: &Board, machine: Machine) -> Call {
    xtask::program("stranded", &board.path("")).unwrap();
    let mut call = machine.share(false).call("STRANDED /DROP=DOOR.SYS");
    call.wait_for("Press a key");
    assert!(board.path("DOORJAMB.OWN").exists());
    call
}

#[test]
fn an_exe_that_fails_in_mid_call_ends_the_call_cleanly() {
    type Harm = fn(&Board);
    let harms: [(Harm, &str); 3] = [
        (|board| _ = board.write("STRANDED.EXE", board.read("COVER11.EXE")), "is cut short, or was replaced"),
        (|board| _ = board.write("STRANDED.EXE", "MZ"), "is cut short, or was replaced"),
        (|board| std::fs::remove_file(board.path("STRANDED.EXE")).unwrap(), "is no longer there"),
    ];
    for ((harm, cause), fossil) in harms.into_iter().zip([None, Some(Fossil::Ours), None]) {
        let board = &Board::new(&cover11::DOOR);
        let call = &mut stranded(board, fossil.into_iter().fold(board.machine(), Machine::fossil));
        harm(board);
        let message = format!("STRANDED.EXE: {cause}");
        assert_told(&ends(call.send(" "), 8), &message);
        assert!(board.text("DOORJAMB.LOG").contains(&message));
        assert!(!board.path("DOORJAMB.OWN").exists());
    }
}

#[test]
fn a_job_that_holds_its_output_back_still_tells_why_it_ends() {
    let board = Board::new(&cover11::DOOR);
    let finish = Map::of("cover11").unwrap().symbols.into_iter().find(|symbol| symbol.name.contains("steps::finish<"));
    let mut exe = board.read("COVER11.EXE");
    // Spoils the stamp that follows the piece with the bulletins' entry. The file ends in another.
    let start = finish.unwrap().in_file;
    let stamp = exe[exe.len() - 4..].to_vec();
    let at = exe[start..].windows(4).position(|bytes| bytes == stamp).unwrap();
    exe[start + at] ^= 1;
    let exit = board.write("COVER11.EXE", exe).machine().run("COVER11.EXE /RESET");
    assert_eq!(exit.errorlevel, 8);
    assert!(exit.text().contains("starts afresh") && exit.text().contains("is cut short"), "{}", exit.text());
}

#[test]
fn a_new_copy_of_the_same_build_does_no_harm() {
    let board = &Board::new(&cover11::DOOR);
    let call = &mut stranded(board, board.machine());
    board.write("STRANDED.EXE", board.read("STRANDED.EXE"));
    ends(call.send(" ").wait_for("The sum is 2000."), 0);
}
