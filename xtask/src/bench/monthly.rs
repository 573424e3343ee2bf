//! The doors with a monthly table, at 500 and at 5,000 players.

use super::profile::profile;
use super::{MOVE, Plan, Report};
use doorjamb_dosbox::{Call, Machine};
use std::time::Duration;
use xtask::board::crowd::{multiply, name};
use xtask::board::{ADA, Board, Caller, Seat, guppies};

const SECOND: Duration = Duration::from_secs(1);
const START: Duration = Duration::from_millis(600);
const USER_FILE: &str = "GUPPY.USR";

/// Last month's winner, then the players by score, in records of 53 bytes.
fn user_file(players: u16) -> Vec<u8> {
    let record = |player| {
        let mut bytes = vec![name(player).len() as u8];
        bytes.extend(name(player).bytes());
        bytes.resize(41, 0);
        bytes.extend((i64::from(players + 1 - player) * 100).to_le_bytes());
        bytes.extend([1, 0, 1, 0]);
        bytes
    };
    (0..=players).flat_map(record).collect()
}

fn command(plan: &Plan) -> String {
    format!("{} /IDLE=0", plan.door.command)
}

/// A board with `players`, the last of whom calls next. SL-Guppies has yet to take them in.
fn crowded(plan: &Plan, players: u16) -> Board {
    let board = Board::new(plan.door);
    board.configure("PASSWORD=word");
    let fast = board.machine().cycles(100_000).turbo();
    if plan.door.name == guppies::DOOR.name {
        board.write(USER_FILE, user_file(players));
    } else {
        // A move puts the first player on this month's table.
        let call = &mut fast.call(&command(plan));
        (plan.to_game)(call);
        call.hang_up().wait_exit();
        let file = format!("{}.DAT", plan.door.name.to_uppercase());
        board.write(&file, multiply(board.read(&file), players, |_, _| {}));
        // The door makes the index again.
        fast.call(&command(plan)).wait_for("Press a key").hang_up().wait_exit();
    }
    board.expect(Caller { name: &name(players), ..ADA });
    board
}

/// Times a start without a title page, so that the first byte comes when the caller has been found.
fn start(report: &mut Report, what: &str, machine: &Machine, plan: &Plan, budget: Option<Duration>) {
    let call = &mut machine.boot(&format!("{} /PLAIN", command(plan))).expect("the machine boots");
    let first = call.timed_start().expect("the door starts").first_byte;
    report.with_disk(what, first, call.probe().counters(), budget);
    report.lock(call.hang_up().wait_exit().longest_lock);
}

fn key(report: &mut Report, what: &str, call: &mut Call, key: &str, budget: Duration) {
    let before = call.settle().probe().counters();
    let answer = call.timed(key).expect("the key is answered");
    report.with_disk(what, answer.first_byte, call.probe().counters() - before, Some(budget));
}

pub fn measure(report: &mut Report, plan: &Plan) {
    for players in [500, 5000] {
        let board = crowded(plan, players);
        let machine = board.machine().turbo().patience(Duration::from_secs(600));
        if board.path(USER_FILE).exists() {
            start(report, &format!("{players}, taking in a new GUPPY.USR"), &machine, plan, None);
        }
        start(report, &format!("{players}, starting, the first time for the last player"), &machine, plan, None);
        start(report, &format!("{players}, starting and finding the last player"), &machine, plan, Some(START));
        let call = &mut machine.call(&command(plan));
        (plan.to_menu)(call);
        key(report, &format!("{players}, the top 15"), call, "s", SECOND);
        assert!(call.screen().contains(" 15 Player "), "{:?}", call.screen());
        call.enter(" ");
        (plan.to_game)(call);
        let keys = (plan.door.next_move)(&call.look()).expect("a game is in hand");
        let (first, last) = keys.split_at(keys.len() - 1);
        call.enter(first);
        key(report, &format!("{players}, saving a move"), call, last, MOVE);
        let before = call.probe().counters();
        let exit = call.hang_up().wait_exit();
        let time = exit.since_hang_up.expect("it was hung up");
        report.with_disk(&format!("{players}, carrier loss to exit"), time, exit.counters - before, Some(SECOND));
        report.lock(exit.longest_lock);
        start(report, &format!("{players}, starting, after a call with moves"), &machine, plan, Some(START));
        let exit = machine.run(&format!("{} /BACKUP /SYSOP=word", plan.door.name));
        assert_eq!(exit.errorlevel, 0, "{}", exit.text());
        report.with_disk(&format!("{players}, a backup"), exit.elapsed, exit.counters, None);
        report.lock(exit.longest_lock);
        if board.path(USER_FILE).exists() {
            let mut file = board.read(USER_FILE);
            // The low byte of the leader's score.
            file[53 + 41] ^= 1;
            let edited = file[53 + 41];
            board.write(USER_FILE, file);
            start(report, &format!("{players}, taking in an edited GUPPY.USR"), &machine, plan, None);
            assert!(board.read(USER_FILE)[53 + 41] == edited, "the edit has been undone");
        }
        let what = format!("{players}, a start that closes the month");
        start(report, &what, &machine.date(1994, 7, 1), plan, None);
    }
}

/// Where the time goes at 5,000 players.
pub fn profiles(report: &mut Report, plan: &Plan) {
    let board = crowded(plan, 5000);
    let machine = board.machine().patience(Duration::from_secs(600));
    if board.path(USER_FILE).exists() {
        let call = &mut machine.call(&format!("{} /PLAIN", command(plan)));
        profile(report, "Taking in a new GUPPY.USR", &board, call);
        call.hang_up().wait_exit();
    }
    let call = &mut machine.call(&command(plan));
    profile(report, "A start", &board, call);
    (plan.to_game)(call);
    profile(report, "Carrier loss to exit", &board, call.hang_up());
}
