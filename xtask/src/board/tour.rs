//! The same two calls to any door, to try it on one machine or another.

use super::rancho::{Bot, to_room};
use super::{Board, Door, Seat, breed, cover11, ends, figure, guppies, prompt, rancho};
use doorjamb_dosbox::{Call, Emulator, Machine, Screen};
use std::time::Duration;

/// Every door.
pub const ALL: [&Door; 4] = [&cover11::DOOR, &guppies::DOOR, &rancho::DOOR, &breed::DOOR];

/// How often Rancho Nevada's bot answers in each call.
const ANSWERS: usize = 30;
const REDRAW: &str = "\x12";

/// `machine` in `emulator`, set for the least of the host's time, and with patience for a first start of Rancho Nevada.
pub fn within(emulator: Emulator, machine: Machine) -> Machine {
    let machine = machine.emulator(emulator).turbo().patience(Duration::from_secs(600));
    // Bochs spends the host's time on each instruction of a wait for the UART, so a slow 386 is the quickest.
    if emulator == Emulator::Bochs { machine.cycles(1500) } else { machine }
}

/// Plays until carrier drops in mid-game. Then boots again, finds the game as it was, is held up by CTS, plays on and
/// leaves. `inspect` is given each call once it has ended.
#[track_caller]
pub fn tour(board: &Board, machine: &Machine, inspect: fn(&mut Call)) {
    let door = board.door;
    let mut first = machine.call(door.command);
    let left = standing(door, &open(door, &mut first));
    ends(first.hang_up(), 1);
    inspect(&mut first);
    drop(first);

    let mut second = machine.call(door.command);
    let screen = resume(door, &mut second);
    assert_eq!(standing(door, &screen), left, "the game is not as it was left:{screen:?}");
    assert_eq!(second.set_cts(false).press(REDRAW), b"", "CTS does not hold the output up");
    let held = second.bytes().len();
    second.set_cts(true).wait_until("output to go on", |call| call.bytes().len() > held);
    assert_eq!(standing(door, &second.look()), left, "the screen was redrawn wrongly");
    close(door, &mut second);
    ends(&mut second, 0);
    inspect(&mut second);

    let log = board.text("DOORJAMB.LOG");
    let calls: Vec<_> = log.lines().filter(|line| line.contains("Ada Quill")).collect();
    assert!(matches!(calls[..], [first, _] if first.contains("hung up")), "the log is wrong:\n{log}");
}

/// Starts a game, and stops at a screen that only the moves made can lead to.
fn open(door: &Door, call: &mut Call) -> Screen {
    let (choice, moves) = match door.name {
        "rancho" => return roam(call),
        "breed" => (breed::FIRST_COLONY, 4),
        _ => ("p", 1),
    };
    loop {
        let first = door.begin(call, choice);
        let last = (0..moves).try_fold(first, |screen, _| Some(call.enter(&(door.next_move)(&screen)?)));
        match last.filter(|screen| !screen.contains("Game over")) {
            Some(screen) => return screen,
            None => call.enter("q"),
        };
    }
}

fn resume(door: &Door, call: &mut Call) -> Screen {
    match door.name {
        "rancho" => to_room(call).pop().expect("the room is the last screen"),
        "breed" => door.begin(call, "c"),
        _ => door.begin(call, "p"),
    }
}

/// Plays to the end of the game, or in Rancho Nevada for a while, and leaves.
fn close(door: &Door, call: &mut Call) {
    let keys = match door.name {
        "rancho" => "q\r",
        "breed" => " q",
        _ => "qq",
    };
    if door.name == "rancho" {
        drop(roam(call))
    } else {
        drop(door.finish(call))
    }
    call.send(keys);
}

/// Lets the bot play, and ends in a room.
fn roam(call: &mut Call) -> Screen {
    to_room(call);
    let mut bot = Bot::default();
    for answers in 0..10 * ANSWERS {
        let screen = call.look();
        if answers >= ANSWERS && prompt(&screen).contains("What now?") {
            return screen;
        }
        call.send(bot.answer(&screen));
    }
    panic!("the bot does not come back to a room:{:?}", call.look())
}

/// What a caller would lose or gain if the game were not saved.
#[track_caller]
fn standing(door: &Door, screen: &Screen) -> String {
    match door.name {
        "cover11" => format!("{:?} {}", cover11::table(screen), figure(screen, "Deck")),
        "slguppy" => format!("{:?} {}", guppies::turned(screen), figure(screen, "Bankroll")),
        "breed" => format!("{:?}", ["turns today", "Credits", "People"].map(|label| figure(screen, label))),
        _ => prompt(screen),
    }
}
