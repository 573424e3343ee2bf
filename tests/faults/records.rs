//! Saved data whose checks are good and whose values are not.

use crate::count;
use crate::course::Course;
use crate::games::Game;
use std::fs;
use xtask::board::wild;

pub fn wild_records(game: &'static Game) {
    let course = &mut Course::new(game, 10, true, |machine| machine.cycles(40_000));
    let calls = count(2, 40);
    for number in 0..calls {
        for path in course.board.path("").read_dir().unwrap().map(|file| file.unwrap().path()) {
            let mut file = fs::read(&path).unwrap();
            if wild::is_store(&file) {
                wild::store(&mut file, &mut |limit| course.random.rand_range(0..limit));
                fs::write(path, file).unwrap();
            }
        }
        let keys = [" ", "\r", "\r\r", "hs", " \r", "cy", "\rg", " \r"];
        let call = course.call.start().settle();
        keys.iter().for_each(|keys| _ = call.send(keys).settle());
        let exit = call.hang_up().wait_exit();
        assert!(matches!(exit.errorlevel, 0 | 1 | 8) && exit.changes().is_empty(), "call {number}: {exit:?}");
        call.again();
        course.rewind();
    }
    println!("{}: {calls} calls on wild records", game.door.name);
}
