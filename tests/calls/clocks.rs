//! Time limits and midnight. A call starts at noon, and a step of up to ten minutes counts as time that has passed.

use crate::common::*;

#[test]
fn the_time_limit_warns_and_then_ends_the_call() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.expect(Caller { minutes: 7, ..ADA }).machine().call("COVER11 COVER11.CFG /IDLE=0");
    let table = board.door.begin(call, "p");
    for (minute, warning) in [(2, "5 minutes left"), (5, "2 minutes left"), (6, "One minute left")] {
        call.probe().set_time(12, minute, 10);
        assert!(call.wait_for(warning).look().row(0).contains(warning));
        assert!(call.probe().screen().row(24).contains(&format!("│ {} min │", 7 - minute)));
        assert_eq!(call.enter("x").first_difference(&table), None, "a key takes the warning away");
    }
    call.probe().set_time(12, 7, 10);
    ends(call, 2);
    assert!(call.screen().contains("Your time is up."));
    assert_eq!(call.bytes().iter().filter(|&&byte| byte == 7).count(), 3);
    assert!(board.text("COVER11.TXT").contains("Ada Quill"));
}

#[test]
fn an_idle_caller_is_asked_and_then_dropped() {
    let board = Board::new(&guppies::DOOR);
    let call = &mut board.expect(Caller { ansi: false, ..ADA }).call();
    call.settle().probe().set_time(12, 3, 35);
    assert!(prompt(&call.wait_for("Still there?").look()).contains("Your choice"), "the prompt is typed again");
    call.enter("x");
    call.probe().set_time(12, 6, 0);
    assert_eq!(call.press("x"), b"", "a key starts the wait afresh");
    call.probe().set_time(12, 11, 0);
    ends(call, 3);
    assert!(call.screen().contains("wandered off"));
}

#[test]
fn a_game_goes_on_across_midnight() {
    let board = Board::new(&cover11::DOOR);
    board.expect(Caller { minutes: 30, ..ADA });
    let call = &mut board.machine().time(23, 58, 0).call(board.door.command);
    let screen = board.door.begin(call, "p");
    call.probe().set_time(23, 59, 59);
    call.wait_emulated(std::time::Duration::from_secs(2));
    assert_eq!(cover11::table(&call.look()), cover11::table(&screen));
    assert!(matches!(figure(&call.probe().screen(), "Ada Quill │"), 27..=28));
    assert!(board.door.finish(call).last().unwrap().contains("Jun 15"));
    let menu = call.enter("q");
    assert!(menu.contains("to make up, then 7 left today"), "{menu:?}");
    ends(call.send("q"), 0);
}

/// A seeded EXE never reads the timer for chance, so these are left as shipped. A door reads it twice for the caller
/// who starts the game, which would hide a reading of one byte, and once for the next.
#[test]
fn every_door_as_shipped_leaves_the_timer_as_it_found_it() {
    for door in [&cover11::DOOR, &guppies::DOOR, &breed::DOOR, &rancho::DOOR] {
        let board = Board::as_shipped(door);
        for name in ["Ada Quill", "Bo Reed"] {
            let call = &mut board.expect(Caller { name, ..ADA }).call();
            call.wait_for("Press a key").enter(" ");
            let exit = ends(call.hang_up(), 1);
            assert!(exit.after.timer.in_step, "{}", door.name);
        }
    }
}
