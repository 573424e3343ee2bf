//! Power fails in a save, the disk fills, or nothing may be written to it.

use crate::common::*;
use crate::count;
use crate::course::{Course, HALF_WRITTEN, is_lost, machine};
use crate::games::Game;
use crate::trip::Trip;
use std::time::Duration;

pub fn kills(game: &'static Game) {
    let kills = count(1, 20);
    for share in [true, false] {
        let course = &mut Course::new(game, 3 + u8::from(share), share, |machine| machine);
        course.dial("no fault");
        for _ in 0..kills {
            let step = course.halt_in_save();
            // What the door has sent so far gets to the caller.
            course.call.wait_emulated(Duration::from_millis(60));
            let seen = course.shows_move();
            course.at += usize::from(seen);
            let next = machine(&course.board).share(share).boot_series(game.door.command);
            std::mem::replace(&mut course.call, next).kill();
            course.dial_in_doubt(!seen, &format!("a kill at step {step}"));
        }
        course.hang_up();
        check_log(&course.board, &HALF_WRITTEN);
    }
    println!("{}: killed in {} saves", game.door.name, 2 * kills);
}

/// Checks that the door has given up, and told both the caller and the sysop.
#[track_caller]
fn gives_up(call: &mut Call, cause: &str) {
    let exit = ends(call, 8);
    assert!(exit.screen.to_string().replace('\n', "").contains(cause), "{:?}", exit.screen);
    assert!(call.screen().contains("trouble with its files"), "{:?}", call.screen());
}

pub fn full_and_read_only_disks(game: &'static Game) {
    let course = &mut Course::new(game, 5, true, |machine| machine);
    let fills = count(3, 30);
    course.dial("no fault");
    for _ in 0..fills {
        let room = course.below(course.next_move().written);
        let key = game.lead_up(&mut course.call, course.at);
        let before = course.call.screen();
        course.call.probe().disk_room(Some(room as u16));
        let ended = |call: &mut Call| call.poll().unwrap().is_some();
        course.call.send(key).wait_until("the move", |call| ended(call) || game.has_answered(&before, &call.screen()));
        // The save may be shorter than it was at first.
        let fitted = !ended(course.call.settle());
        if fitted {
            course.call.probe().disk_room(None);
            course.has_moved();
            is_lost(course.call.hang_up());
        } else {
            gives_up(&mut course.call, "the disk is full");
        }
        course.call.again().probe().disk_room(None);
        course.dial_in_doubt(!fitted, &format!("a disk with room for {room} bytes"));
    }

    // The door waits half a minute for a file that it may not open, so this machine runs faster than real time.
    course.hang_up();
    course.call = machine(&course.board).cycles(6_000).turbo().boot_series(&format!("{} /IDLE=0", game.door.command));
    course.dial("a full disk");
    let key = game.lead_up(&mut course.call, course.at);
    Trip(&mut course.call).read_only(true);
    gives_up(course.call.send(key), "read-only");
    let call = course.call.again().start();
    call.wait_until("the end or the title", |call| {
        call.poll().unwrap().is_some() || call.screen().contains("Press a key")
    });
    gives_up(call.send(" "), "read-only");
    Trip(course.call.hang_up().again()).read_only(false);
    course.dial("a read-only disk");
    course.hang_up();

    // A door's first call makes its files.
    course.call = machine(&course.board).boot_series(game.door.command);
    for _ in 0..count(1, 10) {
        let fresh = game.board();
        let names =
            |board: &Board| Vec::from_iter(board.path("").read_dir().unwrap().map(|file| file.unwrap().file_name()));
        for name in names(&course.board).iter().filter(|name| !names(&fresh).contains(name)) {
            std::fs::remove_file(course.board.path("").join(name)).unwrap();
        }
        let room = course.below(20_000u16) as u16;
        course.call.probe().disk_room(Some(room));
        let call = course.call.start();
        call.wait_until("the end or the title", |call| {
            call.poll().unwrap().is_some() || call.screen().contains("Press a key")
        });
        gives_up(call.send(" "), "the disk is full");
        call.hang_up().again().probe().disk_room(None);
        game.reach(call.start());
        game.play(call, 0);
        course.hang_up();
        check_log(&course.board, &["the disk is full"]);
    }
    println!("{}: the disk filled in {fills} saves and {} first calls", game.door.name, count(1, 10));
}
