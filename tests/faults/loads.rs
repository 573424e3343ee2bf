//! A door in its least memory loses the power or its caller while it reads an overlay from its EXE.

use crate::common::*;
use crate::count;
use crate::course::{Course, is_lost, machine};
use crate::episode::{come_in, spread};
use crate::games::Game;
use crate::trip::Trip;

pub fn overlay_loads(game: &'static Game) {
    let least = game.board().summary.memory.div_ceil(1024) as u16;
    let course = &mut Course::new(game, 11, true, |machine| machine.free_kb(least));
    let has_come_in = &|screen: &Screen| (game.state)(screen).is_some() || (game.way_in)(screen).is_some();
    let lose_power = |course: &mut Course| {
        let next = machine(&course.board).free_kb(least).boot_series(game.door.command);
        std::mem::replace(&mut course.call, next).kill();
        Trip(&mut course.call).count_loads();
    };
    Trip(&mut course.call).count_loads();
    Trip(&mut course.call).release();
    come_in(&mut course.call, u16::MAX, has_come_in);
    let on_the_way_in = Trip(&mut course.call).steps();
    game.reach(&mut course.call);
    Trip(&mut course.call).release();
    course.hang_up();
    let on_the_way_out = Trip(&mut course.call).steps();
    assert!(on_the_way_in > 1 && on_the_way_out > 1, "the door loads no overlay");

    let times = count(1, 8);
    let steps_in = spread(times, on_the_way_in, &mut course.random);
    let steps_out = spread(times, on_the_way_out, &mut course.random);
    for (step_in, step_out) in steps_in.into_iter().zip(steps_out) {
        for has_power in [true, false] {
            Trip(&mut course.call).halt_at(step_in);
            come_in(&mut course.call, step_in, has_come_in);
            if has_power {
                Trip(course.call.hang_up()).release();
                is_lost(&mut course.call);
                course.call.again();
            } else {
                lose_power(course);
            }
            Trip(&mut course.call).release();
            course.dial(&format!("a cut at step {step_in} of the loads of the way in"));
            game.play(&mut course.call, course.at);
            course.has_moved();
            if has_power {
                course.hang_up();
            }
        }
        // The caller goes, and then so does the power.
        Trip(&mut course.call).halt_at(step_out);
        course
            .call
            .hang_up()
            .wait_until("a load", |call| Trip(call).steps() == step_out || call.poll().unwrap().is_some());
        lose_power(course);
    }
    course.dial("a power loss in the loads of the way out");
    check_log(&course.board, &["no carrier"]);
    println!("{}: {} loads were cut in {least} KB", game.door.name, 3 * times);
}
