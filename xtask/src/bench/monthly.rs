//! The doors with a monthly table, at 5,000 players.

use super::profile::{profile, roomy_machine};
use super::{CROWD, LEAVING, MOVE, MoveCost, PAUSE, Plan, Report, START, beyond_line};
use doorjamb_dosbox::{Call, Machine};
use std::time::Duration;
use xtask::board::crowd::{multiply, name};
use xtask::board::{ADA, Board, Caller, Seat, guppies, prompt, to_menu};

const SECOND: Duration = Duration::from_secs(1);
const RATE: u32 = 115_200;
/// How many moves are timed.
const MOVES: usize = 6;
const PATIENCE: Duration = Duration::from_secs(600);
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
    let board = plan.board();
    board.configure("PASSWORD=word");
    let fast = board.machine().cycles(100_000).turbo().patience(PATIENCE);
    if plan.door.name == guppies::DOOR.name {
        board.write(USER_FILE, user_file(players));
    } else {
        // A move puts the first player on this month's table.
        let call = &mut fast.call(&command(plan));
        (plan.to_game)(call);
        call.hang_up().wait_exit();
        let file = format!("{}.DAT", plan.door.name.to_uppercase());
        board.write(&file, multiply(board.read(&file), players, |_, _| {}));
        if plan.folder.is_some() {
            // A store of the first release has yet to make its index again.
            let call = &mut fast.call(&command(plan));
            to_menu(call);
            call.hang_up().wait_exit();
        }
    }
    board.expect(Caller { name: &name(players), ..ADA });
    board
}

/// Times a start up to the first prompt, and leaves out the time that the line needs.
fn start_with(switch: &str, report: &mut Report, what: &str, machine: &Machine, plan: &Plan, budget: Option<Duration>) {
    let call = &mut machine.boot(&format!("{}{switch}", command(plan))).expect("the machine boots");
    let answer = call.timed_start().expect("the door starts");
    let asked = prompt(&call.screen());
    assert!(asked.contains("Press a key") || asked.contains("Your choice"), "{:?}", call.screen());
    report.with_disk(what, beyond_line(&answer, RATE), call.probe().counters_at_last_byte(), budget);
    report.lock(call.hang_up().wait_exit().longest_lock);
}

fn start(report: &mut Report, what: &str, machine: &Machine, plan: &Plan, budget: Option<Duration>) {
    start_with("", report, what, machine, plan, budget);
}

fn cost_of(call: &mut Call, key: &str) -> MoveCost {
    let before = call.settle().probe().counters();
    let answer = call.timed(key).expect("the key is answered");
    MoveCost { processor: answer.first_byte, used: call.probe().counters() - before }
}

/// Looks at the top 15, makes a few moves and hangs up.
fn play(report: &mut Report, machine: &Machine, plan: &Plan) {
    let call = &mut machine.call(&command(plan));
    (plan.to_menu)(call);
    let table = cost_of(call, "s");
    report.with_disk("The top 15", table.processor, table.used, Some(SECOND));
    assert!(call.screen().contains(" 15 Player "), "{:?}", call.screen());
    call.enter(" ");
    (plan.to_game)(call);
    let mut moves = Vec::new();
    while let Some(keys) = (plan.door.next_move)(&call.look()).filter(|_| moves.len() < MOVES) {
        let (first, last) = keys.split_at(keys.len() - 1);
        call.enter(first);
        moves.push(cost_of(call, last));
    }
    assert!(!moves.is_empty(), "no game is in hand:{:?}", call.screen());
    report.moves(moves, Some(MOVE));
    let before = call.probe().counters();
    let exit = call.hang_up().wait_exit();
    let time = exit.since_hang_up.expect("it was hung up");
    report.with_disk("Leaving, with bulletins", time, exit.counters - before, Some(LEAVING));
    report.lock(exit.longest_lock);
}

pub fn measure(report: &mut Report, plan: &Plan) {
    let board = crowded(plan, CROWD);
    // A machine that runs as fast as it can would count the host's delay in hanging up many times over.
    let unhurried = board.machine().rate(RATE).pauses_for(PAUSE).patience(PATIENCE);
    let machine = unhurried.clone().turbo();
    let has_user_file = board.path(USER_FILE).exists();
    let first = if has_user_file { "Taking in a new GUPPY.USR" } else { "Starting, for a player who has no hint yet" };
    start(report, first, &machine, plan, None);
    play(report, &unhurried, plan);
    start(report, "Starting, and finding the player", &machine, plan, Some(START));
    start_with(" /PLAIN", report, "The same without a title, up to the menu and its news", &machine, plan, None);
    let machine = machine.date(1994, 6, 16);
    start(report, "The same for the day's first caller", &machine, plan, Some(START));
    let exit = machine.run(&format!("{} /BACKUP /SYSOP=word", plan.door.name));
    assert_eq!(exit.errorlevel, 0, "{}", exit.text());
    report.with_disk("A backup", exit.elapsed, exit.counters, None);
    report.lock(exit.longest_lock);
    if has_user_file {
        let mut file = board.read(USER_FILE);
        // The low byte of the leader's score.
        file[53 + 41] ^= 1;
        let edited = file[53 + 41];
        board.write(USER_FILE, file);
        start(report, "Taking in an edited GUPPY.USR", &machine, plan, None);
        assert!(board.read(USER_FILE)[53 + 41] == edited, "the edit has been undone");
    }
    start(report, "A start that closes the month", &machine.date(1994, 7, 1), plan, None);
}

/// Where the time goes at 5,000 players.
pub fn profiles(report: &mut Report, plan: &Plan) {
    let board = crowded(plan, CROWD);
    let machine = roomy_machine(&board).patience(PATIENCE);
    if board.path(USER_FILE).exists() {
        let call = &mut machine.call(&format!("{} /PLAIN", command(plan)));
        profile(report, "Taking in a new GUPPY.USR", &board, call);
        call.hang_up().wait_exit();
    }
    let call = &mut machine.call(&command(plan));
    profile(report, "A start", &board, call);
    (plan.to_game)(call);
    profile(report, "Carrier loss to exit", &board, call.hang_up());

    // A move is over too soon to be sampled at the usual speed.
    let board = plan.board();
    let call = &mut roomy_machine(&board).cycles(600).patience(PATIENCE).call(&command(plan));
    (plan.to_game)(call);
    let keys = (plan.door.next_move)(&call.look()).expect("a game is in hand");
    profile(report, "A move", &board, call.send(keys));
}
