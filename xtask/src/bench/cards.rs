//! One call to a card door by UART at 38,400 bps.

use super::{CTRL_R, MOVE, MoveCost, Plan, Report, median, millis};
use doorjamb_dosbox::{Call, Timing};
use std::time::Duration;
use xtask::board::{Door, Seat};

/// Games are played until there have been this many moves, or the day's are used up.
const MOVES: usize = 36;
const ANSWER: Duration = Duration::from_millis(50);

/// The answers to a move's keys, and the bytes that it read and wrote.
struct Move {
    keys: Vec<Timing>,
    disk: usize,
    /// That of each key.
    costs: Vec<MoveCost>,
}

fn time(call: &mut Call, key: char) -> Timing {
    // A digit that types the bet already shown changes nothing.
    let silence = Timing { bytes: 0, first_byte: Duration::ZERO, last_byte: Duration::ZERO, line_fill: 0.0 };
    let answer = call.timed(key.to_string()).or(key.is_ascii_digit().then_some(silence));
    answer.unwrap_or_else(|| panic!("{key:?} got no answer:{:?}", call.screen()))
}

/// Plays, and adds the answers to the keys that deal to `screens`.
fn play(call: &mut Call, door: &Door, screens: &mut Vec<(char, Timing)>) -> Vec<Move> {
    let mut moves = Vec::new();
    loop {
        while let Some(keys) = (door.next_move)(&call.look()) {
            let mut played = Move { keys: Vec::new(), disk: 0, costs: Vec::new() };
            for key in keys.chars() {
                let before = call.probe().counters();
                let answer = time(call, key);
                let used = call.probe().counters() - before;
                played.disk += used.bytes() as usize;
                played.costs.push(MoveCost { processor: answer.first_byte, used });
                played.keys.push(answer);
            }
            moves.push(played);
        }
        if moves.len() >= MOVES || !call.screen().contains("deals the next") {
            return moves;
        }
        screens.push(('\r', time(call, '\r')));
    }
}

pub fn measure(report: &mut Report, plan: &Plan) {
    let board = plan.board();
    let machine = board.machine().rate(38_400);
    let call = &mut machine.boot(plan.door.command).expect("the machine boots");
    let title = call.timed_start().expect("the door shows its title");
    let mut screens: Vec<_> = " s i p".chars().map(|key| (key, time(call, key))).collect();
    let moves = play(call, plan.door, &mut screens);
    report.note("Bytes for a full repaint", call.press(CTRL_R).len());

    let exit = call.hang_up().wait_exit();
    assert_eq!(exit.errorlevel, 1, "{:?}", exit.screen);

    report.note("Title picture, bytes", title.bytes);
    report.at_most("Bytes to the first prompt after it", screens[0].1.bytes, 2000);
    let keys = || moves.iter().flat_map(|each| &each.keys);
    let last_keys = || moves.iter().filter_map(|each| each.keys.last());
    report.note("Moves, keys", format!("{}, {}", moves.len(), keys().count()));
    report.at_most("Median bytes for a key", median(keys().map(|key| key.bytes).collect()), 120);
    report.note("Median bytes for the last key of a pair or bet", median(last_keys().map(|key| key.bytes).collect()));
    let totals = moves.iter().map(|each| each.keys.iter().map(|key| key.bytes).sum()).collect();
    report.at_most("Median bytes for a pair or bet", median(totals), 250);
    let slowest = keys().map(|key| key.first_byte).max().unwrap_or_default();
    report.within("Key to answer, slowest in play", slowest, ANSWER);
    let (key, slowest) = screens.iter().max_by_key(|(_, answer)| answer.first_byte).expect("there are screens");
    report.within(&format!("Key to answer, slowest new screen or deal ({key:?})"), slowest.first_byte, ANSWER);
    report.note("Key to answer, median", millis(median(keys().map(|key| key.first_byte).collect())));
    report.moves(moves.iter().flat_map(|each| &each.costs).copied(), Some(MOVE));
    report.at_most("Disk bytes for a move, most", moves.iter().map(|each| each.disk).max().unwrap_or(0), 8192);
    report.within(
        "Carrier loss to exit, with bulletins",
        exit.since_hang_up.expect("it was hung up"),
        Duration::from_secs(2),
    );
}
