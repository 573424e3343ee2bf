//! Both card doors' tournaments in the EXE, over two days and in the least memory.

mod common;

use common::*;

fn call_as(board: &Board, name: &str, day: u8, ansi: bool) -> Call {
    let machine = board.machine().free_kb(board.summary.memory.div_ceil(1024) as u16).date(1994, 6, day).turbo();
    board.expect(Caller { name, ansi, ..ADA });
    machine.call(board.door.command)
}

/// Plays the next deal from the menu or a ranking, and gives its last screen and its ranking.
fn play_deal(board: &Board, call: &mut Call, key: &str) -> [Screen; 2] {
    call.enter(key);
    let last = board.door.finish(call).pop().unwrap();
    [last, call.enter("\r")]
}

#[test]
fn deals_are_ranked_and_the_next_day_the_best_is_replayed_and_the_passed_are_told() {
    for (door, score) in DOORS.into_iter().zip(["Points", "Bankroll"]) {
        let board = &Board::new(door);
        board.configure("TOURNAMENT=YES");
        let call = &mut call_as(board, "Ada Quill", 15, true);
        to_menu(call);
        let [adas_game, ranking] = play_deal(board, call, "t");
        assert!(ranking.contains("You are the first to finish"), "{ranking:?}");
        ends(call.hang_up(), 1);

        let call = &mut call_as(board, "Ben Tide", 15, false);
        to_menu(call);
        let [_, ranking] = play_deal(board, call, "t");
        assert!(ranking.contains("of 2 so far") && ranking.contains("Ada Quill"), "{ranking:?}");
        play_deal(board, call, "\r");
        ends(call.hang_up(), 1);

        let call = &mut call_as(board, "Ada Quill", 16, true);
        let menu = to_menu(call);
        assert!(menu.contains("Tournament: Ben Tide has passed you. You are 2nd."), "{menu:?}");
        assert!(call.enter("r").contains("Yesterday"));
        let mut screen = call.enter("1");
        for _ in 0..20 {
            if !screen.contains("The replay is over") {
                screen = call.enter("\r");
            }
        }
        assert!(screen.contains("The replay is over"), "{screen:?}");
        assert_eq!(figure(&screen, score), figure(&adas_game, score));
        assert!(call.enter("\r").contains("Type a deal's number"));
        ends(call.send("qq"), 0);
        check_log(board, &[]);
    }
}
