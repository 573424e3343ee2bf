//! Carrier falls at seeded points: on the way in, at prompts, in the middle of a save and in the middle of an answer.

use crate::common::*;
use crate::count;
use crate::course::{Course, is_lost};
use crate::games::Game;
use crate::trip::Trip;

const NO_CARRIER: &str = "\r\nNO CARRIER\r\n";

pub fn carrier_drops(game: &'static Game) {
    let points = count(5, 100);
    drop_at(points, Course::new(game, 1, true, |machine| machine.rate(38_400)));
    drop_at(points, Course::new(game, 2, true, |machine| machine.rate(38_400).fossil(Fossil::Ours)));
}

fn drop_at(points: usize, mut course: Course) {
    let course = &mut course;
    let mut last = String::from("no fault");
    for point in 0..points {
        course.dial(&last);
        last = [in_a_save, in_an_answer, on_the_way_in, at_a_prompt, late][point % 5](course);
        Trip(&mut course.call).release();
        is_lost(&mut course.call);
        course.call.again();
        last = format!("point {point}, {last}");
    }
    course.dial(&last);
    check_log(&course.board, &["no carrier"]);
    println!("{}: carrier fell at {points} points", course.game.door.name);
}

/// Half the modems say so as carrier falls.
fn fall(course: &mut Course) {
    let words = [NO_CARRIER, ""][course.below(2u8) as usize];
    course.call.hang_up_with(words);
}

/// The door has read the key, so the move must be finished.
fn in_a_save(course: &mut Course) -> String {
    let step = course.halt_in_save();
    fall(course);
    course.at += 1;
    format!("step {step} of a save")
}

fn in_an_answer(course: &mut Course) -> String {
    let key = course.game.lead_up(&mut course.call, course.at);
    let bytes = 1 + course.below(24u8) as usize;
    let game = course.game;
    let before = course.call.screen();
    let until = course.call.bytes().len() + bytes;
    let is_time = |call: &mut Call| call.bytes().len() >= until || game.has_answered(&before, &call.screen());
    course.call.send(key).wait_until("the answer to begin", is_time);
    fall(course);
    course.at += 1;
    format!("byte {bytes} of an answer")
}

/// Among the saves that start a call, or in its first picture.
fn on_the_way_in(course: &mut Course) -> String {
    course.hang_up();
    let step = 1 + course.below(course.arrival * 2) as u16;
    let bytes = 1 + course.below(900u16) as usize;
    Trip(&mut course.call).halt_at(step);
    let is_time = |call: &mut Call| {
        Trip(call).steps() == step || call.bytes().len() >= bytes || call.screen().contains("Press a key")
    };
    course.call.start().wait_until("the door to begin", is_time);
    fall(course);
    format!("step {step} or byte {bytes} of the way in")
}

fn at_a_prompt(course: &mut Course) -> String {
    let keys = course.game.detours[course.below(course.game.detours.len() as u32) as usize];
    course.call.enter(keys);
    fall(course);
    format!("the prompt after {keys:?}")
}

/// The modem's words come first, where Enter would make a move, and carrier falls after them.
fn late(course: &mut Course) -> String {
    course.game.lead_up(&mut course.call, course.at);
    course.call.send(NO_CARRIER).wait_exit();
    course.call.hang_up();
    "the modem's words, with carrier still up".into()
}
