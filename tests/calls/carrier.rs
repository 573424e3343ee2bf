//! Callers who vanish.

use crate::common::*;
use std::time::Duration;

const NO_CARRIER: &str = "\r\nNO CARRIER\r\n";

/// The time is emulated, so the host's load has no say in it.
#[track_caller]
fn is_lost(call: &mut Call) {
    assert!(ends(call, 1).since_hang_up.unwrap() < Duration::from_secs(2));
}

/// All that a caller would lose or gain if the game moved on.
fn game(board: &Board, screen: &Screen) -> (Vec<u8>, i64, i64) {
    match board.door.name {
        "cover11" => (cover11::table(screen), figure(screen, "Deck"), figure(screen, "Game")),
        _ => (guppies::turned(screen), figure(screen, "Bankroll"), figure(screen, "Plays left")),
    }
}

/// Leaves a game in hand after a move, and gives its screen.
fn start_game(board: &Board) -> Screen {
    let call = &mut board.call();
    let mut screen = board.door.begin(call, "p");
    loop {
        screen = call.enter(&(board.door.next_move)(&screen).unwrap());
        if !screen.contains("Game over") {
            is_lost(call.hang_up());
            return screen;
        }
        call.enter("q");
        screen = board.door.begin(call, "p");
    }
}

/// Each prompt is the keys that lead to it from the title, and what it shows.
fn lose_carrier_at(board: &Board, screen: &Screen, prompts: &[(&str, &str)]) {
    for (n, &(keys, shown)) in prompts.iter().enumerate() {
        let machine = if n % 2 == 0 { board.machine() } else { board.machine().fossil(Fossil::Ours) };
        let call = &mut machine.call(board.door.command);
        assert!(call.settle().enter(keys).contains(shown), "{keys:?}:{:?}", call.screen());
        is_lost(call.hang_up_with(NO_CARRIER));
    }
    assert_eq!(game(board, &board.door.begin(&mut board.call(), "p")), game(board, screen));
}

#[test]
fn at_each_prompt_of_cover11() {
    let board = Board::new(&cover11::DOOR);
    let screen = start_game(&board);
    let picked = format!(" p{}", &(board.door.next_move)(&screen).unwrap()[..1]);
    board.write("RULES.ANS", "A rule.\r\n".repeat(30));
    let prompts = [
        ("", "Press a key"),
        (" ", "Your choice"),
        (" s", "the best of"),
        (" i", "More?"),
        (" iy", "Press a key"),
        (" p", "Pick two"),
        (&picked, " + "),
        (" pv", "The deck has"),
        (" ps", "the best of"),
        (" p?", "More?"),
    ];
    lose_carrier_at(&board, &screen, &prompts);
}

#[test]
fn at_each_prompt_of_guppies() {
    let board = Board::new(&guppies::DOOR);
    let prompts = [
        ("", "Press a key"),
        (" ", "Your choice"),
        (" s", "the best of"),
        (" i", "How to play"),
        (" p", "Type a bet"),
        (" p7", "Bet $7"),
        (" p7\r", "Higher or lower?"),
        (" ps", "the best of"),
        (" p?", "How to play"),
    ];
    lose_carrier_at(&board, &start_game(&board), &prompts);
    is_lost(board.machine().call("SLGUPPY /PORT=1").wait_for("Your name").hang_up());
    is_lost(board.write("SLGUPPY.CFG", ".\\\r\n0\r\n").call().wait_for("closed").hang_up());
}

#[test]
fn at_the_end_of_a_game_it_deals_no_other() {
    for door in DOORS {
        let board = Board::new(door);
        let call = &mut board.call();
        door.begin(call, "p");
        door.finish(call);
        is_lost(call.hang_up_with(NO_CARRIER));
        assert!(!to_menu(&mut board.call()).contains("game in hand"));
    }
}

#[test]
fn while_output_is_blocked() {
    for door in DOORS {
        let board = Board::new(door);
        let screen = start_game(&board);
        for machine in [board.machine(), board.machine().fossil(Fossil::Ours)] {
            let call = &mut machine.call(door.command);
            assert_eq!(game(&board, &door.begin(call, "p")), game(&board, &screen));
            assert_eq!(call.set_cts(false).press("\x12"), b"");
            is_lost(call.hang_up());
        }
        is_lost(board.machine().fossil(Fossil::Wedged).call(door.command).settle().hang_up());
        assert_eq!(game(&board, &door.begin(&mut board.call(), "p")), game(&board, &screen));
    }
}

#[test]
fn before_the_door_starts() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.machine().boot(board.door.command).unwrap();
    is_lost(call.hang_up().start());
    assert_eq!(call.bytes(), b"");
    assert!(board.text("DOORJAMB.LOG").contains("COM1: no carrier"));
}

#[test]
fn with_carrier_ignored_the_modems_words_end_the_call_unplayed() {
    let board = Board::new(&guppies::DOOR);
    let screen = start_game(&board);
    let call = &mut board.machine().call("SLGUPPY DOOR.SYS /NOCD");
    call.settle().send(" p\r").wait_for("Higher or lower?");
    ends(call.send(NO_CARRIER), 1);
    assert_eq!(game(&board, &board.door.begin(&mut board.call(), "p")), game(&board, &screen));
}

/// The modem's CR comes 33 ms before its next byte, and carrier is still up. At the bet, Enter would stake the default.
#[test]
fn at_300_bps_the_modems_words_play_no_move_even_if_the_timer_was_left_out_of_step() {
    for swapped in [false, true] {
        let board = Board::as_shipped(&guppies::DOOR);
        board.expect(Caller { rate: 300, ansi: false, ..ADA });
        let call = &mut board.machine().rate(300).turbo().call(board.door.command);
        to_menu(call);
        call.enter("p");
        if swapped {
            call.probe().read_port(0x40);
        }
        let sent = call.bytes().len();
        let exit = call.send(NO_CARRIER).wait_exit();
        assert_eq!((exit.errorlevel, exit.after.timer.in_step), (1, !swapped));
        assert_eq!(cp437::decode(&call.bytes()[sent..]), "");
    }
}
