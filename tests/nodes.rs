//! Two emulated machines on one drive, with SHARE and without.

mod common;

use common::*;
use std::time::Duration;

const BEN: Caller = Caller { name: "Ben Tide", node: 2, ..ADA };

/// Both start at once on an empty folder, and each move is sent to both before either is waited for.
fn both_play(share: bool) {
    let board = Board::new(&cover11::DOOR);
    board.write("N2/DOOR.SYS", BEN.door_sys());
    let machine = board.machine().share(share);
    let mut calls = ["COVER11.EXE", "COVER11.EXE /DROP=N2"].map(|command| machine.boot(command).unwrap());
    if !share {
        calls.iter_mut().for_each(|call| call.probe().rename_in_turn());
    }
    calls.iter_mut().for_each(|call| _ = call.start());
    calls.iter_mut().for_each(|call| _ = call.wait_for("Press a key").send(" ").wait_for("Your choice"));
    // A door that waits for the lock is idle, so only the screen tells that it has answered.
    calls.iter_mut().for_each(|call| _ = call.send("p"));
    let mut screens = calls.each_mut().map(|call| call.wait_for("Q menu").look());
    while screens.iter().any(|screen| !screen.contains("Game over")) {
        let moves = screens.each_ref().map(cover11::DOOR.next_move);
        calls.iter_mut().zip(&moves).for_each(|(call, keys)| _ = call.send(keys.as_deref().unwrap_or("")));
        for ((call, screen), _) in calls.iter_mut().zip(&mut screens).zip(moves).filter(|(_, keys)| keys.is_some()) {
            *screen = call.wait_screen("a pair", |now| figure(now, "Points") > figure(screen, "Points")).look();
        }
    }
    calls.iter_mut().for_each(|call| _ = call.hang_up());
    calls.iter_mut().for_each(|call| _ = ends(call, 1));
    let bulletin = board.text("COVER11.TXT");
    for (name, screen) in [ADA.name, BEN.name].iter().zip(&screens) {
        let total = format!(" {}", figure(screen, "Points"));
        assert!(bulletin.lines().any(|line| line.contains(name) && line.ends_with(&total)), "{total}\n{bulletin}");
    }
    assert_logged_calls(&board, share, &[ADA.name, BEN.name], 1);
}

#[test]
fn two_nodes_play_at_once_with_share() {
    both_play(true);
}

#[test]
fn two_nodes_play_at_once_without_share() {
    both_play(false);
}

/// Has node 1 hold the lock. Cover 11 is in the same folder, and so wants it too.
fn hold_the_lock(share: bool) -> (Board, Call) {
    let board = Board::new(&cover11::DOOR);
    xtask::install("slguppy", &board.path("")).unwrap();
    board.write("N2/DOOR.SYS", BEN.door_sys());
    let holder = guppies::stall_with_the_lock(board.machine().share(share));
    assert_eq!(board.path("DOORJAMB.OWN").exists(), !share);
    (board, holder)
}

#[test]
fn with_share_a_node_waits_for_the_lock_and_has_it_when_its_holder_is_killed() {
    let (board, holder) = hold_the_lock(true);
    let mut waiter = board.machine().call("COVER11.EXE /DROP=N2");
    waiter.wait_emulated(Duration::from_secs(4));
    assert!(!board.path("COVER11.DAT").exists());
    holder.kill();
    ends(waiter.send(" ").wait_for("Your choice").hang_up(), 1);
}

#[test]
fn without_share_a_killed_nodes_lock_is_named_and_then_freed_by_its_next_call() {
    let (board, holder) = hold_the_lock(false);
    holder.kill();
    let machine = board.machine().share(false);
    let exit = ends(&mut machine.clone().turbo().call("COVER11.EXE /DROP=N2"), 8);
    assert!(exit.screen.contains("DOORJAMB.OWN: node 1 has held the lock"), "{:?}", exit.screen);
    ends(machine.call("COVER11.EXE").wait_for("Ada Quill").hang_up(), 1);
    ends(machine.call("COVER11.EXE /DROP=N2").wait_for("Ben Tide").hang_up(), 1);
}
