//! Breed: a new caller's first scenario, and then a colony that fills its map under constant raids; and the Frontier.

use super::{CROWD, CTRL_R, MOVE, MoveCost, PAUSE, Plan, Report, median, millis};
use doorjamb_dosbox::{Call, Counters, Timing};
use std::time::Duration;
use xtask::board::breed::{DOOR, FIRST_COLONY, JOIN_FRONTIER, scenario, to_command_room};
use xtask::board::crowd::{multiply, name};
use xtask::board::{ADA, Board, Caller, Seat, figure};

const ANSWER: Duration = Duration::from_millis(50);
const SECOND: Duration = Duration::from_secs(1);
/// The planet that is raided most.
const VLECH: u8 = 13;

/// The answer to a key, and its work on the disk.
struct Press {
    key: char,
    answer: Timing,
    used: Counters,
}

fn press(call: &mut Call, key: char) -> Press {
    let before = call.probe().counters();
    let answer = call.timed(key.to_string()).unwrap_or_else(|| panic!("{key:?} got no answer:{:?}", call.screen()));
    let used = call.probe().counters() - before;
    Press { key, answer, used }
}

fn type_keys(call: &mut Call, keys: &str) -> Vec<Press> {
    keys.chars().map(|key| press(call, key)).collect()
}

/// Judges the keys that were pressed at the map, and those that led to another screen.
fn judge(report: &mut Report, presses: &[Press], screens: &[Press]) {
    let turns = || presses.iter().filter(|press| press.key == '\r');
    report.note("Turns, keys", format!("{}, {}", turns().count(), presses.len()));
    report.at_most("Median bytes for a key", median(presses.iter().map(|press| press.answer.bytes).collect()), 200);
    report.note("Median bytes for a turn", median(turns().map(|press| press.answer.bytes).collect()));
    report.note("Bytes for a whole screen, most", screens.iter().map(|press| press.answer.bytes).max().unwrap_or(0));
    for (what, presses) in [("at the map", presses), ("new screen", screens)] {
        let slowest = presses.iter().max_by_key(|press| press.answer.first_byte).expect("keys were pressed");
        report.within(&format!("Key to answer, slowest {what} ({:?})", slowest.key), slowest.answer.first_byte, ANSWER);
    }
    report.note("Key to answer, median", millis(median(presses.iter().map(|press| press.answer.first_byte).collect())));
    let slowest = turns().map(|press| press.answer.last_byte).max().expect("turns were played");
    report.within("A turn computed, saved and shown, slowest", slowest, SECOND);
    report.moves(
        presses.iter().map(|press| MoveCost { processor: press.answer.first_byte, used: press.used }),
        Some(MOVE),
    );
    report.at_most(
        "Disk bytes for a move, most",
        presses.iter().map(|press| press.used.bytes() as usize).max().unwrap_or(0),
        8192,
    );
}

/// Starts a call, and leaves it at the title.
fn dial(board: &Board) -> (Call, Timing) {
    let mut call = board.machine().rate(38_400).boot(DOOR.command).expect("the machine boots");
    let title = call.timed_start().expect("the door shows its title");
    (call, title)
}

pub fn measure(report: &mut Report, plan: &Plan) {
    let board = plan.board();
    let (call, title) = &mut dial(&board);
    report.note("Title picture, bytes", title.bytes);
    let mut screens = type_keys(call, &format!(" s {FIRST_COLONY}t g b y\rs\r"));
    report.at_most("Bytes to the first prompt after it", screens[0].answer.bytes, 2000);
    report.note("Bytes for a full repaint", call.press(CTRL_R).len());
    let mut presses = Vec::new();
    while let Some(keys) = (DOOR.next_move)(&call.look()) {
        presses.extend(type_keys(call, &keys));
    }
    assert!(call.screen().contains("Won at"), "{:?}", call.screen());
    screens.push(press(call, ' '));
    judge(report, &presses, &screens);
    let exit = call.hang_up().wait_exit();
    report.within("Carrier loss to exit, with bulletins", exit.since_hang_up.expect("it was hung up"), 2 * SECOND);
}

/// The keys that go to the map's corner and then try to build on every square, with a street in every third row.
fn city() -> String {
    let mut keys = String::from("77744444");
    let mut buildings = "hfphmhfphclhfpizj".chars().cycle();
    for row in 0..9 {
        for column in 0..16 {
            keys.extend(if row % 3 == 1 { Some('r') } else { buildings.next() });
            // The cursor goes right along one row, and back along the next.
            if column < 15 {
                keys.push(if row % 2 == 0 { '6' } else { '4' });
            } else if row < 8 {
                keys.push('2');
            }
        }
    }
    keys
}

pub fn measure_city(report: &mut Report, plan: &Plan) {
    let board = plan.board();
    let goals = "I > 9999\nF > 9999\nO > 9999\nE > 9999\nR > 99\nP > 9\nU17 > 9\nU19 > 9\nU21 > 4\nU22 > 4";
    // With the 13 that are shipped, these are as many files as a folder may have.
    for number in 1..=187 {
        board.write(&format!("SCEN{number}.SCN"), scenario(number, VLECH, goals, "D > 999"));
    }
    let (call, _) = &mut dial(&board);
    let mut screens = type_keys(call, &format!(" {FIRST_COLONY}"));
    let mut presses = type_keys(call, &city());
    report.note("Homes", figure(&call.look(), "Homes"));
    screens.extend(type_keys(call, "t g s\r"));
    let mut raids = 0;
    for _ in 0..50 {
        presses.push(press(call, '\r'));
        let screen = call.look();
        raids += usize::from(screen.contains("Aliens are loose"));
        if screen.contains("Game over") {
            break;
        }
    }
    report.note("Turns with aliens on the map", raids);
    judge(report, &presses, &screens);
}

fn join_frontier(call: &mut Call) {
    call.wait_for("Press a key").send(" ").wait_for("Your choice").send(JOIN_FRONTIER).wait_for("Good day, Governor");
    to_command_room(call);
}

/// Takes a seat for each of the first `callers` copies, who each buy something and send a fleet.
fn fill_frontier(board: &Board, callers: u16) {
    let machine = board.machine().cycles(200_000).date(1994, 6, 15);
    let mut call = machine.boot_series(DOOR.command);
    for number in 2..2 + callers {
        board.expect(Caller { name: &name(number), ..ADA });
        join_frontier(call.start());
        call.enter("ma\rgaw2\r");
        call.hang_up().wait_exit();
        call.again();
    }
    board.expect(ADA);
}

/// A day on a Frontier of 50 callers, in a store of 5,000 players.
pub fn measure_frontier(report: &mut Report, plan: &Plan) {
    let board = plan.board();
    let call = &mut board.call();
    join_frontier(call);
    call.hang_up().wait_exit();
    board.write("BREED.DAT", multiply(board.read("BREED.DAT"), CROWD, |_, _| {}));
    fill_frontier(&board, 49);

    let machine = board.machine().rate(38_400).turbo().pauses_for(PAUSE).date(1994, 6, 16);
    let call = &mut machine.patience(Duration::from_secs(600)).call(DOOR.command);
    call.look();
    call.enter(" ");
    let before = call.probe().counters();
    let dawn = press(call, 'f');
    report.with_disk(
        "The first call of a day, to its briefing",
        dawn.answer.last_byte,
        call.probe().counters() - before,
        None,
    );
    report.lock(call.probe().longest_lock());
    let mut screens = vec![dawn];
    screens.extend(type_keys(call, " \rc"));
    let mut presses = type_keys(call, "ahac6r6r2h\r\r4\r\r");
    screens.extend(type_keys(call, "qo"));
    presses.extend(type_keys(call, "abcdef"));
    screens.extend(type_keys(call, "\rgb\r\rm"));
    presses.extend(type_keys(call, "a"));
    screens.extend(type_keys(call, "\rb\rh p\r"));
    assert!(call.screen().contains("In the sky"), "{:?}", call.screen());
    let slowest = screens[1..].iter().max_by_key(|press| press.answer.last_byte).expect("keys were pressed");
    report.note(&format!("A whole page, slowest ({:?})", slowest.key), millis(slowest.answer.last_byte));
    judge(report, &presses, &screens);
}
