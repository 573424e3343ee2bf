//! One machine takes call after call, and is never reset.

use crate::common::*;
use crate::count;
use crate::course::Course;
use crate::games::Game;

/// Every caller leaves by the menu, so the UART is the same one throughout. Each tenth makes a move.
pub fn calls_in_a_row(game: &'static Game) {
    let course = &mut Course::new(game, 9, true, |machine| machine);
    let calls = count(3, 500);
    let mut first = None;
    for number in 0..calls {
        // Only a hang-up leaves Rancho's game as it stands, so there the files are put back.
        if course.at == 2 || game.door.name == "rancho" {
            course.rewind();
        }
        course.dial(&format!("{number} calls"));
        if number % 10 == 0 {
            game.play(&mut course.call, course.at);
            course.has_moved();
        }
        let keys = (game.leave)(&course.call.screen());
        let exit = ends(course.call.send(keys), 0);
        assert_eq!(first.get_or_insert(exit.before).changes(&exit.after), [""; 0], "after {number} calls");
        course.call.again();
    }
    check_log(&course.board, &[]);
    println!("{}: {calls} calls in a row", game.door.name);
}
