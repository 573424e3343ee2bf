//! Four machines on one drive, whose callers come, move and vanish as fast as they can.

use crate::common::*;
use crate::count;
use crate::course::machine;
use crate::games::Game;
use std::sync::Barrier;

const NAMES: [&str; 4] = ["Ada Quill", "Cy Marsh", "Di Fenn", "Ed Stoat"];
const MOVES_A_CALL: usize = 3;

pub fn four_nodes(game: &'static Game) {
    let calls = count(1, 10);
    for share in [true, false] {
        let board = &game.board();
        let ready = &Barrier::new(NAMES.len());
        let boot = |(node, name)| {
            board.write(&format!("N{node}/DOOR.SYS"), Caller { name, node, ..ADA }.door_sys());
            machine(board).share(share).boot_series(&format!("{} /DROP=N{node}", game.door.command))
        };
        let machines = Vec::from_iter((1..).zip(NAMES).map(boot));
        std::thread::scope(|scope| {
            for mut call in machines {
                scope.spawn(move || {
                    if !share {
                        call.probe().rename_in_turn();
                    }
                    // All four find an empty folder.
                    ready.wait();
                    let mut state = game.reach(call.start());
                    for first in (0..calls).map(|call| call * MOVES_A_CALL) {
                        (first..first + MOVES_A_CALL).for_each(|n| state = game.play(&mut call, n));
                        ends(call.hang_up(), 1);
                        assert_eq!(game.reach(call.again().start()), state);
                    }
                    ends(call.hang_up(), 1);
                });
            }
        });
        assert_logged_calls(board, share, &NAMES, calls + 1);
    }
    println!("{}: four nodes made {} moves", game.door.name, 2 * NAMES.len() * calls * MOVES_A_CALL);
}
