//! Rancho's scenes: a choice that pays and counts is made once or not at all.

use crate::common::*;
use crate::count;
use crate::course::machine;
use crate::episode::{Episode, Start, visit};
use crate::games::RANCHO;

const SHED: &str = "SCENES 1\r\nplace shed The Shed\r\n> A shed.\r\nchoice R rummage Rummage\r\nchoice L end Leave\r\n\
                    part rummage\r\ngive cash 100\r\nadd finds\r\n> That makes {#finds}.\r\n\
                    choice R rummage Again\r\nchoice L end Leave\r\n";

fn back_to_the_shed(call: &mut Call) {
    call.wait_for("Press a key").send(" ").wait_for("Your move?").settle();
}

/// The finds that the scene shows, those after one more, which are the add-on's own count, and then the cash.
fn take_stock(call: &mut Call) -> String {
    back_to_the_shed(call);
    let shown = figure(&call.screen(), "That makes");
    let counted = figure(&call.enter("r"), "That makes");
    let prompt = prompt(&call.enter("l"));
    let cash = prompt.split_once('$').and_then(|(_, rest)| rest.split(']').next()).expect("the prompt has the cash");
    format!("{shown} finds, then {counted} and ${cash}")
}

#[test]
fn a_choice_is_made_once() {
    let board = &RANCHO.board();
    let shipped = board.path("").read_dir().unwrap().map(|file| file.unwrap().path());
    for path in shipped.filter(|path| path.extension().is_some_and(|extension| extension == "SC_")) {
        std::fs::remove_file(path).unwrap();
    }
    board.write("MINE.SCN", SHED).configure("Places Yes");
    visit(board, &mut machine(board).cycles(40_000).boot_series(board.door.command), ADA, |call| {
        RANCHO.reach(call);
        call.enter("j");
        call.enter("r").to_string()
    });
    let episode = Episode {
        name: "a choice in a scene",
        board,
        day: 15,
        start: Start::WithKey(back_to_the_shed, "r"),
        is_done: &|screen| screen.contains("That makes 2."),
        inspect: &|call| visit(board, call, ADA, take_stock),
        logged: &[],
    };
    assert_eq!(episode.run(count(1, 12)), "2 finds, then 3 and $217");
}
