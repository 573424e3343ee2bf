//! Breed's Frontier in the EXE: two callers on two nodes.

mod common;

use breed::{DOOR, JOIN_FRONTIER, to_command_room};
use common::*;

const BEN: Caller = Caller { name: "Ben Tide", node: 2, ..ADA };

/// Both are on the line at once, on a day of June, in no more memory than Breed's ceiling.
fn dial(board: &Board, day: u8) -> [Call; 2] {
    let machine = board.machine().cycles(30_000).free_kb(192).date(1994, 6, day);
    let mut calls = [DOOR.command, "BREED.EXE N2"].map(|command| machine.call(command));
    calls.iter_mut().for_each(|call| _ = call.wait_for("Press a key").send(" ").wait_for("Your choice"));
    calls
}

fn hang_up(mut calls: [Call; 2]) {
    calls.iter_mut().for_each(|call| _ = call.hang_up());
    calls.iter_mut().for_each(|call| _ = ends(call, 1));
}

/// Both go to the Frontier at the same moment, so both try to bring in the dawn. Gives all that each then reads.
fn arrive(calls: &mut [Call; 2]) -> [String; 2] {
    calls.iter_mut().for_each(|call| _ = call.send("f"));
    // A door that waits for the lock is idle, so only the screen tells that it has answered.
    calls.iter_mut().for_each(|call| _ = call.wait_for("Good day, Governor"));
    calls.each_mut().map(to_command_room)
}

/// Picks the line that has `name`, in a list of governors or of offers.
#[track_caller]
fn pick(call: &mut Call, name: &str) -> Screen {
    let line = call.look().rows().into_iter().find(|row| row.contains(name)).expect(name);
    call.enter(&line[1..2])
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}

#[test]
fn two_callers_trade_write_and_fight_on_two_nodes() {
    let board = Board::new(&DOOR);
    board.write("N2/DOOR.SYS", BEN.door_sys()).write("BADWORDS.TXT", "darn\r\n");

    let mut calls = dial(&board, 1);
    let [ada, ben] = &mut calls;
    ada.enter(JOIN_FRONTIER);
    ben.enter(JOIN_FRONTIER);
    to_command_room(ada);
    to_command_room(ben);
    assert!(ben.enter("mso400\r1\r").contains("Your offer stands"));
    ada.enter("m");
    assert!(pick(ada, BEN.name).contains("A deal."));
    ada.enter("\rg");
    pick(ada, BEN.name);
    assert!(ada.enter("lYour darn ore had better be good.\r\ry").contains("Your letter has gone"));
    // He has been at the market all this while.
    assert!(ben.enter("\r").contains("Your **** ore had better be good."));
    ben.enter("rIt is the finest.\r\ry");
    assert_has(&to_command_room(ben), "Ada Quill took your offer. You got 400 credits");
    assert_eq!(figure(&ben.look(), "Credits"), 2400);
    ada.enter("\r\r");
    assert_has(&to_command_room(ada), "It is the finest.");
    hang_up(calls);

    let night = board.machine().turbo().date(1994, 6, 4).run("BREED /MAINT");
    assert_eq!(night.errorlevel, 0, "{}", night.text());
    assert_has(&board.text("BREED.TXT"), "The Frontier - day 4");
    let mut calls = dial(&board, 4);
    let [news, _] = arrive(&mut calls);
    assert_has(&news, "Cargo from Ben Tide: 60 ore");
    let [ada, ben] = &mut calls;
    // Their fleets will cross, so that neither guards its home.
    ada.enter("cyd\rqg");
    ben.enter("g");
    pick(ben, ADA.name);
    assert!(ben.enter("w3\r").contains("The fleet is away"));
    pick(ada, BEN.name);
    assert!(ada.enter("rw\r").contains("The fleet is away"));
    hang_up(calls);

    let mut calls = dial(&board, 5);
    let [to_ada, to_ben] = arrive(&mut calls);
    assert_has(&to_ada, "Ben Tide attacks home");
    assert_has(&to_ben, "Ada Quill attacks home");
    hang_up(calls);

    let mut calls = dial(&board, 6);
    let [to_ada, to_ben] = arrive(&mut calls);
    assert_has(&to_ada, "VICTORY Your holds are filled");
    assert_has(&to_ben, "RAIDED");
    let loot = |news: &str| news.split("The loot was ").nth(1).unwrap().split('.').next().unwrap().to_owned();
    assert_has(&to_ben, &loot(&to_ada));
    hang_up(calls);
    assert_has(&board.text("BREED.TXT"), "The Frontier - day 6 of June 1994");
    check_log(&board, &[]);
}
