//! BREED.EXE, as callers play it and as a sysop checks its scenarios.

mod common;

use breed::{DOOR, FIRST_COLONY, RELEASE_1_REPORT, release_1, scenario};
use common::*;
use doorjamb_sim::{assert_fit_for_speech, assert_fits, heard};

/// Calls on a machine five times as fast as the usual one, since a test spends its time waiting for turns.
fn call_quickly(board: &Board) -> Call {
    board.machine().cycles(30_000).call(DOOR.command)
}

/// Founds the first colony and wins it. Gives the last screen.
#[track_caller]
fn win(seat: &mut impl Seat) -> Screen {
    DOOR.begin(seat, FIRST_COLONY);
    let last = DOOR.finish(seat).pop().unwrap();
    assert!(last.contains("Won at 2040.10, for 705 points"), "{last:?}");
    last
}

#[test]
fn a_scenario_is_played_to_its_end_over_the_line() {
    for ansi in [true, false] {
        let board = Board::new(&DOOR);
        let call = &mut board.expect(Caller { ansi, ..ADA }).call();
        assert!(win(call).contains("Nobody on this board has done it sooner"));
        assert!(call.enter(" ").contains("Points this month 705"));
        let list = call.enter("n");
        assert!(list.contains("2040.10  2040.10 Ada Quill") && prompt(&list).contains("[2]"), "{list:?}");
        ends(call.send("q\rq"), 0);
        assert_eq!(call.bytes().iter().any(|&byte| byte == 0x1B || byte > 0x7E), ansi);
        assert!(board.text("BREED.TXT").contains("2040.10  Ada Quill"), "{}", board.text("BREED.TXT"));
        assert_eq!(board.text("DOORJAMB.LOG").lines().count(), 1);
    }
}

#[test]
fn a_colony_is_resumed_after_carrier_loss_and_won() {
    let board = Board::new(&DOOR);
    let call = &mut call_quickly(&board);
    let first = DOOR.begin(call, FIRST_COLONY);
    call.enter(&(DOOR.next_move)(&first).unwrap());
    // The cursor is put back where a call finds it.
    let before = call.enter("\r\r886");
    assert!(before.row(0).contains("2040.03   turns today 996"), "{before:?}");
    ends(call.hang_up_with("\r\nNO CARRIER\r\n"), 1);

    let call = &mut call_quickly(&board);
    assert!(to_menu(call).contains("Carry on with your colony on Lycan"));
    assert_eq!(call.enter("\r").first_difference(&before), None, "{:?}", call.screen());
    assert!(DOOR.finish(call).pop().unwrap().contains("Won at 2040.10"));
    ends(call.hang_up(), 1);
}

#[test]
fn a_scenario_is_played_to_its_end_at_the_keyboard() {
    let board = Board::new(&DOOR);
    let call = &mut board.machine().local("BREED /LOCAL");
    assert!(prompt(&Local(call).look()).contains("Your name"));
    Local(call).enter("Ada Quill\r");
    win(&mut Local(call));
    call.probe().type_text(" q");
    ends(call, 0);
    assert!(board.text("BREED.TXT").contains("2040.10  Ada Quill"));
}

#[test]
fn the_days_turns_run_out_and_come_back() {
    let board = Board::new(&DOOR);
    let call = &mut call_quickly(board.write("BREED.CFG", "TURNS=2\r\n"));
    DOOR.begin(call, FIRST_COLONY);
    let screen = call.enter("\r\r\r");
    assert!(screen.contains("2040.02   turns today 0") && screen.contains("today's last turn"), "{screen:?}");
    ends(call.send("q\r"), 0);
    let call = &mut board.machine().date(1994, 6, 16).call(DOOR.command);
    assert!(DOOR.begin(call, "\r").contains("2040.02   turns today 2"));
    ends(call.hang_up(), 1);
}

#[test]
fn check_passes_the_campaign_and_prints_each_fault_of_a_folder() {
    let board = Board::new(&DOOR);
    let exit = board.machine().run("BREED /CHECK MINE");
    assert_eq!((exit.errorlevel, exit.text().contains("MINE\\:1: has no scenarios")), (5, true), "{}", exit.text());
    let exit = board.machine().run("BREED /CHECK /LOCAL");
    assert_eq!((exit.errorlevel, exit.text().contains("Playable   13")), (0, true), "{}", exit.text());

    board.write("MINE/SCEN1.SCN", scenario(1, 2, "I > 500\nZ > 1", ""));
    board.write("MINE/SCEN2.SCN", scenario(2, 2, "R > 100", "$ > 5"));
    board.write("MINE/scenario4.scn", scenario(4, 2, "I > 500", ""));
    let exit = board.machine().run("BREED /CHECK MINE");
    let text = exit.text();
    let faults: Vec<_> = text.lines().filter(|line| line.starts_with("MINE\\")).collect();
    let wanted = [
        "MINE\\SCEN1.SCN:15: \"Z > 1\" has an unknown variable",
        "MINE\\SCEN2.SCN:14: this rule can never hold",
        "MINE\\SCEN2.SCN:16: this rule for losing already holds",
        "MINE\\SCENAR~1.SCN:2: there is a gap",
    ];
    assert_eq!((exit.errorlevel, faults.len()), (5, wanted.len()), "{text}");
    assert!(faults.iter().zip(wanted).all(|(fault, wanted)| fault.starts_with(wanted)), "{text}");
}

#[test]
fn an_amiga_file_with_a_long_name_plays_beside_a_broken_one() {
    let board = Board::new(&DOOR);
    let text = scenario(15, 16, "U4 > 1", "").replace("Trial", "Café");
    board.write("scenario15.scn", text.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    board.write("SCEN14.SCN", scenario(14, 2, "U25 > 1", ""));
    let call = &mut call_quickly(&board);
    to_menu(call);
    let list = call.enter("n");
    assert!(list.contains("15 Café 15") && !list.contains("Trial 14"), "{list:?}");
    assert!(call.enter("15\ry").contains("Venitar, for the Federation"));
    assert!(call.enter("h\r").contains("Won at 2040.01, for 3,923 points"));
    ends(call.hang_up(), 1);
    assert!(board.text("DOORJAMB.LOG").contains("SCEN14.SCN line 14: \"U25 > 1\" has an unknown variable"));
}

#[test]
fn more_scenarios_than_a_record_keeps_dates_for_are_each_paid_once() {
    let board = Board::new(&DOOR);
    for number in 967..=999 {
        board.write(&format!("SCEN{number}.SCN"), scenario(number, 2, "U4 > 1", ""));
    }
    let call = &mut board.machine().cycles(60_000).call(DOOR.command);
    to_menu(call);
    for (earlier, number) in (967..=999).chain([967]).enumerate() {
        let ending = call.enter(&format!("n{number}\ryh\r"));
        let prize = if earlier < 33 { "for 3,923 points" } else { "You have had this month's points" };
        assert!(ending.contains(prize), "{ending:?}");
        call.send(" ");
    }
    assert!(call.look().contains("Points this month 129,459"));
    ends(call.hang_up(), 1);
}

#[test]
fn a_game_of_the_first_release_plays_on_and_its_backup_restores() {
    let board = Board::new(&DOOR);
    for (name, bytes) in release_1() {
        board.write(name, bytes);
    }
    let call = &mut call_quickly(&board);
    assert!(to_menu(call).contains("Points this month 2,500"));
    call.enter(&format!("c{}", "\r".repeat(30)));
    let report = call.enter("t");
    assert!(RELEASE_1_REPORT.iter().all(|line| report.contains(line)), "{report:?}");
    let brief = call.enter(" qn15\r");
    assert!(brief.contains("Ever  1. Ada Quill    2040.01 2. Ben Tide     2040.02"), "{brief:?}");
    assert!(call.enter("yh\r").contains("You have had this month's points"));
    ends(call.hang_up(), 1);

    for command in ["BREED /RESTORE=BREED.001 /SYSOP=w", "BREED /RENAME=Ada_Quill /TO=Ada_Moss /SYSOP=w"] {
        let exit = board.machine().run(command);
        assert_eq!(exit.errorlevel, 0, "{}", exit.text());
    }
    let call = &mut call_quickly(board.expect(Caller { name: "Ada Moss", ..ADA }));
    assert!(to_menu(call).contains("You won scenario 1 at 2040.10"));
    call.enter("n");
    assert!(call.enter("b\r").contains("2040.10  2040.10 Ada Moss"));
    ends(call.hang_up(), 1);
}

#[test]
fn an_alien_wrecks_an_ore_silo() {
    let board = Board::new(&DOOR);
    let call = &mut call_quickly(board.write("SCEN14.SCN", scenario(14, 13, "I > 5000", "")));
    DOOR.begin(call, "n14\ry");
    call.enter("i6i62i6i424i4i4i");
    assert!((0..60).any(|_| call.enter("\r").contains("An alien wrecked an Ore silo.")), "{:?}", call.screen());
    ends(call.hang_up(), 1);
}

#[test]
fn turns_run_until_an_event_asks_for_a_decision() {
    for ansi in [true, false] {
        let board = Board::new(&DOOR);
        let call = &mut call_quickly(
            board.write("SCEN14.SCN", scenario(14, 1, "I > 5000", "")).expect(Caller { ansi, ..ADA }),
        );
        DOOR.begin(call, "n14\ry");
        call.enter("afafah");
        let presses = (1..=13).find(|_| call.enter("u").contains("DECIDE"));
        assert!(presses.is_some_and(|presses| presses < 8), "{presses:?} {:?}", call.screen());
        assert!(call.enter("u").contains("Decide first"));
        call.enter("k");
        assert!(call.enter("k").contains("Nobody is waiting for an answer"), "{:?}", call.screen());
        ends(call.hang_up(), 1);
    }
}

#[test]
fn two_callers_get_the_same_weekly_challenge_and_the_next_week_another() {
    let board = Board::new(&DOOR);
    let first_screen = |name, day| {
        let call = &mut board.expect(Caller { name, ..ADA }).machine().date(1994, 6, day).call(DOOR.command);
        let screen = DOOR.begin(call, "wy");
        ends(call.hang_up(), 1);
        screen
    };
    let adas = first_screen("Ada Quill", 13);
    assert!(adas.contains("Date > 2040.89"), "{adas:?}");
    assert_eq!(first_screen("Ben Tide", 19).first_difference(&adas), None);
    assert_ne!(first_screen("Ada Quill", 20).first_difference(&adas), None);
}

#[test]
fn a_listener_wins_a_scenario_and_plays_the_frontier_in_speech_and_at_40_columns() {
    for switches in ["/READER", "/COLUMNS=40 /ROWS=16"] {
        let board = Board::new(&DOOR);
        let call = &mut board.machine().cycles(30_000).date(1994, 6, 2).call(&format!("{} {switches}", DOOR.command));
        call.wait_for("Your choice").settle();
        listener::play_breed(|key| {
            let before = call.bytes().len();
            call.press(key.to_string());
            call.wait_until("a prompt", |call| !listener::is_unfinished(call.bytes()));
            heard(&call.settle().bytes()[before..])
        });
        ends(call.send("q"), 0);
        if switches == "/READER" { assert_fit_for_speech(call.bytes()) } else { assert_fits(call.bytes(), 40) }
    }
}
