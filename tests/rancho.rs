//! RANCHO.EXE, as callers play it.

mod common;

use common::*;
use rancho::{Bot, DOOR, PARK_CONFIG, crowded, expect, park, to_room};

const BEN: Caller = Caller { name: "Ben Tide", node: 2, ..ADA };

fn park_board(lines: &str) -> Board {
    let board = Board::new(&DOOR);
    board.write("MAZE.CTL", park()).write("RANCHO.CFG", format!("{PARK_CONFIG}Timeout 0\r\n{lines}"));
    board
}

/// A call that has got past the title. The first compiles the language, which a faster machine does sooner.
fn dial(board: &Board, caller: Caller) -> Call {
    let mut call = board.expect(caller).machine().cycles(30_000).call(DOOR.command);
    call.wait_for("Press a key").enter(" ");
    call
}

#[test]
fn a_new_caller_checks_in_and_visits_every_kind_of_place() {
    let board = park_board("Employees 3\r\nStart 12\r\nRobot Preference Gay\r\nRobot Gender Female\r\nCorner 100\r\n");
    let call = &mut dial(&board, ADA);
    assert!(call.enter("yThe Duke\rms").contains("pins a badge on The Duke"));
    expect(call, "nwv1\r", "slots.again");
    call.enter("lwv");
    expect(call, "y", "status.left");
    assert!(call.screen().contains("soaks 2"), "{:?}", call.screen());
    expect(call, "wvd5\r", "bank.done");
    expect(call, "wv1", "film.done");
    expect(call, "lwv31\r", "status.attributes");
    expect(call, "lwvcHello\r", "chat.added");
    assert!(call.enter("hHow are you?\r").contains("Cheri: "));
    expect(call, "\rlwvg", "soda.begin");
    expect(call, "lwve1\r", "shop.earplugs");
    expect(call, "lwv", "hall.enter");
    expect(call, "k", "hall.door");
    while !prompt(&call.look()).contains("What now?") {
        let hall = prompt(&call.look()).contains("(K)nock");
        call.enter(if hall { "l" } else { "\r" });
    }
    assert!(call.enter("g").contains("Films    #6"), "{:?}", call.screen());
    ends(call.send("q\r"), 0);
    assert!(!board.text("DOORJAMB.LOG").contains("RANCHO."), "{}", board.text("DOORJAMB.LOG"));
}

#[test]
fn a_listener_and_a_caller_with_40_columns_shop_ask_the_way_and_win_someone_over() {
    let board = park_board("MinusHP 500\r\n");
    let dial_with = |caller, switches| {
        let mut call = board.expect(caller).machine().cycles(30_000).call(&format!("{} {switches}", DOOR.command));
        call.wait_for("Press a key").enter(" ");
        call
    };
    let call = &mut dial(&board, BEN);
    to_room(call);
    ends(call.hang_up(), 1);

    let call = &mut dial_with(ADA, "/READER");
    to_room(call);
    assert!(call.enter("wwwwwwwwvt0\r").contains("Number 2, "), "{:?}", call.screen());
    expect(call, "lg", "map.bearing/spoken");
    expect(call, "k10\r\r", "room.person/spoken");
    expect(call, "m", "bout.prompt_manner/spoken");
    expect(call, "a", "bout.won");
    ends(call.hang_up(), 1);
    doorjamb_sim::assert_fit_for_speech(call.terminal().bytes());

    let call = &mut dial_with(Caller { name: "Cy Marsh", ..ADA }, "/COLUMNS=40 /ROWS=16");
    to_room(call);
    assert!(prompt(&call.enter("?")).contains("[More]") && call.screen().contains("Z: wander"), "{:?}", call.screen());
    to_room(call);
    assert!(call.enter("wwg").contains("-*  8 --7  9 --  10^"), "{:?}", call.screen());
    expect(call, "eemada\r", "bout.gauges/narrow");
    ends(call.hang_up(), 1);
    doorjamb_sim::assert_fits(call.terminal().bytes(), 40);
}

#[test]
fn a_caller_fights_drops_carrier_comes_back_and_gloats_by_mail() {
    let board = park_board("MinusHP 900\r\n");
    let call = &mut dial(&board, BEN);
    to_room(call);
    ends(call.hang_up(), 1);
    let call = &mut dial(&board, ADA);
    to_room(call);
    expect(call, "m", "bout.begin");
    let before = prompt(&call.look());
    ends(call.hang_up_with("\r\nNO CARRIER\r\n"), 1);
    let call = &mut dial(&board, ADA);
    expect(call, "", "arrival.mid_bout");
    assert_eq!(prompt(&call.look()), before);
    while !prompt(&call.look()).contains("Leave them a message?") {
        assert!(!call.enter("\r").contains("Interest 0"), "nine times the force has lost:{:?}", call.screen());
    }
    expect(call, "yBetter luck ~1next time.\r\r\r", "mail.sent");
    ends(call.hang_up(), 1);
    let call = &mut dial(&board, BEN);
    expect(call, "", "news.you_lost");
    assert!(call.screen().contains("Mail from Ada Quill") && call.screen().contains("Better luck ~1next time."));
    expect(call, "n", "revenge.ask");
    assert!(prompt(&call.enter("n")).contains("$0]"));
    ends(call.hang_up(), 1);
}

#[test]
fn two_callers_on_two_machines_see_and_talk_to_each_other() {
    let board = park_board("");
    let ada = &mut dial(&board, ADA);
    to_room(ada);
    let ben = &mut dial(&board, BEN);
    // A door that waits for the lock is idle, so only the screen tells that it has answered.
    ben.send("y\r\r\r").wait_for("#1 Ada Quill is here");
    ada.send("p").wait_for("Node 2: #2 Ben Tide");
    ben.send("aNice porch.\r").wait_for("heard");
    ada.wait_for("Ben Tide says: Nice porch.").send("aIt is mine.\r");
    ben.wait_for("Ada Quill says: It is mine.");
    ends(ben.hang_up(), 1);
    ada.send("p").wait_for("to yourself");
    ends(ada.hang_up(), 1);
}

#[test]
fn a_wrong_clock_deletes_nobody_and_a_real_absence_can_be_undone() {
    let board = park_board("Delete Inactive 2\r\n");
    let call = &mut dial(&board, BEN);
    to_room(call);
    ends(call.hang_up(), 1);
    let job = |switch: &str, day| {
        let exit = board.machine().turbo().date(1995, 6, day).run(&format!("RANCHO {switch}"));
        assert_eq!(exit.errorlevel, 0, "{}", exit.text());
        exit.text()
    };
    assert!(job("/MAINT", 15).contains("deleted: 0."));
    assert!(job("/MAINT", 16).contains("deleted: 0."));
    assert!(job("/MAINT", 17).contains("deleted: 1."));
    assert!(board.text("DOORJAMB.LOG").contains("has deleted Ben Tide (/UNDELETE=1)"));
    assert!(job("/DELETED", 17).contains("1 1995-06-17     1 Ben Tide"));
    assert!(job("/UNDELETE=1", 17).contains("Ben Tide is back"));
    let call = &mut dial(&board, BEN);
    expect(call, "", "arrival.back");
    ends(call.hang_up(), 1);
}

#[test]
fn a_handle_is_one_callers_and_an_encounter_takes_nothing_from_someone_who_has_left() {
    let board = park_board("MinusHP 900\r\n");
    let ben = &mut dial(&board, BEN);
    to_room(ben);
    let ada = &mut dial(&board, ADA);
    ada.send("yben  tide\r").wait_for("already goes by that name");
    ada.send("\r\r\r").wait_for("Ben Tide is here");
    ada.send("m").wait_for("(C)harm");
    ben.send("s").wait_for("chapel");
    ends(ben.hang_up(), 1);
    while prompt(&ada.look()).contains("(C)harm") {
        ada.enter("c");
    }
    expect(ada, "", "bout.slipped_away");
    assert!(ada.screen().contains("and $0."), "{:?}", ada.screen());
    ends(ada.hang_up(), 1);
}

#[test]
fn a_game_of_the_first_release_is_upgraded_by_its_next_caller() {
    let board = park_board("MinusHP 900\r\n");
    for (name, bytes) in rancho::first_release() {
        board.write(&name, bytes);
    }
    let ben = &mut dial(&board, BEN);
    expect(ben, "", "news.you_lost");
    assert!(ben.enter(" ").contains("Mail from Cy Marsh (#5), June 14") && ben.screen().contains("Six."));
    assert!(ben.enter("nn").contains("Better luck next time."), "{:?}", ben.screen());
    assert!(ben.enter("nnwwwwwwvc").contains("Eve Late: Second on the line."), "{:?}", ben.screen());
    ends(ben.hang_up(), 1);
    let ada = &mut dial(&board, ADA);
    expect(ada, " ", "arrival.mid_bout");
    assert!(prompt(&ada.look()).starts_with("[You 96, them 120]"), "{:?}", ada.screen());
    ends(ada.hang_up(), 1);
}

#[test]
fn the_largest_game_plays_in_384_kb() {
    let board = crowded(Board::new(&DOOR), 5000);
    let call = &mut board.machine().free_kb(384).date(1994, 6, 16).cycles(30_000).call(DOOR.command);
    let rooms = to_room(call.wait_for("Press a key"));
    assert!(rooms.iter().any(|screen| screen.contains("Player 5000")), "{rooms:?}");
    assert!(call.screen().contains("suite 201 "), "{rooms:?}");
    assert!(call.enter("r").contains("  18. ") && call.screen().contains("Your place"), "{:?}", call.screen());
    call.enter("n");
    let mut bot = Bot::default();
    let mut fought = false;
    for _ in 0..40 {
        let screen = call.look();
        fought |= prompt(&screen).contains("(C)harm");
        call.send(bot.answer(&screen));
    }
    assert!(fought && bot.level >= 1);
    ends(call.hang_up(), 1);
}

#[test]
fn the_first_caller_is_greeted_and_answered_while_the_resort_is_being_compiled() {
    let board = Board::new(&DOOR);
    let call = &mut board.machine().cycles(15_000).call(DOOR.command);
    call.wait_for("Press a key");
    assert!(call.screen().contains("Hello, Ada"), "{:?}", call.screen());
    call.send(" ").wait_for("One moment.");
    assert!(!call.screen().contains("Press a key"), "{:?}", call.screen());
    assert!(to_room(call).last().is_some_and(|screen| screen.contains("Grand Lobby")));
}

#[test]
fn a_redraw_while_the_resort_is_being_compiled_leaves_the_prompt() {
    let board = Board::new(&DOOR);
    let call = &mut board.machine().cycles(15_000).call(DOOR.command);
    let screen = call.wait_for("Press a key").enter("\x12");
    assert!(prompt(&screen).contains("Press a key") && !screen.contains("One moment"), "{screen:?}");
}
