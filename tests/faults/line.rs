//! Too much comes down the line, or nothing can go up it.

use crate::common::*;
use crate::count;
use crate::course::{Course, machine};
use crate::games::Game;
use std::time::Duration;

const REDRAW: &str = "\x12";
/// These leave the door, or lead to screens that `Game::state` cannot read: the tournament, expert prompts and speech.
const UNFOLLOWED: &[u8] = b"QTX\x05";

pub fn noise_and_pastes(game: &'static Game) {
    let bursts = count(1, 20);
    let mut compared = 0;
    for (seed, fossil) in [(6, false), (7, true)] {
        let build = |machine: Machine| if fossil { machine.fossil(Fossil::Ours) } else { machine };
        let course = &mut Course::new(game, seed, true, build);
        for _ in 0..bursts {
            let length = 1 + course.below(300u16) as usize;
            let noise = std::iter::repeat_with(|| course.below(256u16) as u8);
            let noise = noise.filter(|byte| !UNFOLLOWED.contains(&byte.to_ascii_uppercase())).take(length).collect();
            compared += usize::from(endure(course, noise));
        }
        // With line ends, a paste soon plays the day's games and leaves. Without, the door must take it all.
        for ending in [" ", "\r\n"].into_iter().take(count(usize::from(!fossil), 2)) {
            let prose = format!("A dozen brisk mules jog, as vicars wave 1,234 flags; how sad you speak!{ending}");
            let stayed = endure(course, prose.bytes().cycle().take(64 * 1024).collect());
            assert!(stayed || ending != " ", "the paste has ended the call");
        }
        check_log(&course.board, &[]);
    }
    assert!(compared >= bursts / 2, "noise has ended nearly every call");
    println!("{}: {} bursts of noise, of which {compared} left the call going", game.door.name, 2 * bursts);
}

/// Sends `bytes` all at once. Whatever they have done must be saved, and one key must put the screen right. Says
/// whether the call outlasted them.
fn endure(course: &mut Course, bytes: Vec<u8>) -> bool {
    course.dial("the files were put back");
    let game = course.game;
    let call = &mut course.call;
    // A half-sent escape sequence is given up after a second and a half.
    let until = call.send(bytes).settle().probe().now() + Duration::from_millis(1600);
    call.wait_until("a pause", |call| call.poll().unwrap().is_some() || call.probe().now() >= until);
    // Some prompts are left only by an empty line.
    let mut ways_out = ["\r", "\r", "l", "\r", "q", "y"].into_iter().cycle().take(72);
    let left = loop {
        let screen = call.look();
        match (call.poll().unwrap(), (game.state)(&screen)) {
            (Some(_), _) => break None,
            (None, Some(state)) => break Some(state),
            (None, None) => _ = call.send(ways_out.next().unwrap_or_else(|| panic!("no way leads back:{screen:?}"))),
        }
    };
    if left.is_some() {
        let redrawn = Terminal::new().feed(b"\x1b[5;5H\x1b[41m}{noise").feed(call.press(REDRAW)).screen();
        assert_eq!((game.state)(&redrawn), left, "{redrawn:?}");
    }
    ends(call.hang_up(), left.is_some().into());
    let found = game.reach(call.again().start());
    assert_eq!(left.as_ref().unwrap_or(&found), &found);
    course.hang_up();
    course.rewind();
    left.is_some()
}

pub fn callers_who_stop_reading(game: &'static Game) {
    for fossil in [false, true].into_iter().take(count(1, 2)) {
        let build = |machine: Machine| if fossil { machine.fossil(Fossil::Ours) } else { machine };
        let course = &mut Course::new(game, 8, true, build);

        // One who reads on gets all of it.
        course.dial("no fault");
        let key = game.lead_up(&mut course.call, course.at);
        let before = course.call.screen();
        course.call.set_cts(false).send(key + REDRAW).wait_emulated(Duration::from_secs(1));
        assert_eq!(course.call.screen(), before);
        course.call.set_cts(true).settle_for(Duration::from_millis(200));
        course.has_moved();
        course.hang_up();

        // One who only goes on typing is dropped when the line has taken nothing for 30 seconds.
        course.call = build(machine(&course.board)).turbo().boot_series(&format!("{} /IDLE=0", game.door.command));
        course.dial("a caller paused");
        let key = game.lead_up(&mut course.call, course.at);
        let since = course.call.set_cts(false).probe().now();
        let exit = ends(course.call.send(key + &REDRAW.repeat(8)), 3);
        assert!(exit.screen.contains("took no output for 30 seconds"), "{:?}", exit.screen);
        assert!(course.call.probe().now() - since >= Duration::from_secs(30));
        course.at += 1;
        course.call.hang_up().again();
        course.dial("a caller stopped reading");
        check_log(&course.board, &["took no output"]);
    }
}
