//! Rancho Nevada: a new caller's first rounds, and then the largest game.

use super::profile::{profile, roomy_machine};
use super::report::with_disk;
use super::{CROWD, CTRL_R, LEAVING, PAUSE, Plan, Report, START, beyond_line, median, millis};
use doorjamb_dosbox::{Call, Counters, Timing};
use std::time::Duration;
use xtask::board::crowd::name;
use xtask::board::rancho::{Bot, DOOR, crowded, to_room};
use xtask::board::{ADA, Board, Caller, Seat, prompt};

const ANSWER: Duration = Duration::from_millis(50);
const RATE: u32 = 38_400;
const SECOND: Duration = Duration::from_secs(1);
/// The least time that a caller looks at a room for. The door may be idle for a tick before it reads ahead.
const GLANCE: Duration = Duration::from_millis(70);
/// The budget for a step, with the disk.
const STEP: Duration = Duration::from_millis(120);

/// The answer to a key, and its work on the disk.
struct Press {
    key: char,
    /// It was a step from one room to the next.
    walks: bool,
    answer: Timing,
    /// Up to the answer's last byte.
    used: Counters,
    /// After that, while the caller reads.
    used_later: Counters,
}

impl Press {
    fn disk(&self) -> usize {
        (self.used.bytes_read + self.used.bytes_written) as usize
    }
}

/// Lets the bot play until it has walked `steps`.
fn play(call: &mut Call, steps: usize) -> Vec<Press> {
    play_beside(call, steps, || {})
}

/// The same, and `meanwhile` happens while the bot is making up its mind to each step.
fn play_beside(call: &mut Call, steps: usize, mut meanwhile: impl FnMut()) -> Vec<Press> {
    let mut bot = Bot::default();
    let mut presses = Vec::<Press>::new();
    while presses.iter().filter(|press| press.walks).count() < steps {
        let screen = call.look();
        for key in bot.answer(&screen).chars() {
            let walks = prompt(&screen).contains("What now?") && "NSEWUD".contains(key);
            if walks {
                call.settle_for(GLANCE);
                meanwhile();
            }
            let before = call.probe().counters();
            let answer = call.timed(key.to_string()).unwrap_or_else(|| panic!("{key:?} got no answer:{screen:?}"));
            let answered = call.probe().counters_at_last_byte();
            let used = answered - before;
            let used_later = call.probe().counters() - answered;
            presses.push(Press { key, walks, answer, used, used_later });
        }
    }
    presses
}

fn median_bytes(presses: &[Press]) -> usize {
    median(presses.iter().map(|press| press.answer.bytes).collect())
}

fn judge(report: &mut Report, presses: &[Press]) {
    let walks = || presses.iter().filter(|press| press.walks);
    report.note("Steps, keys", format!("{}, {}", walks().count(), presses.len()));
    report.note("Median bytes for a step", median(walks().map(|press| press.answer.bytes).collect()));
    let slowest = presses.iter().max_by_key(|press| press.answer.first_byte).expect("keys were pressed");
    report.within(&format!("Key to answer, slowest ({:?})", slowest.key), slowest.answer.first_byte, ANSWER);
    report.note("Key to answer, median", millis(median(presses.iter().map(|press| press.answer.first_byte).collect())));
    let wait = |press: &Press| beyond_line(&press.answer, RATE);
    report.within("Time for a whole step beyond the line's, median", median(walks().map(wait).collect()), ANSWER);
    let slowest = presses.iter().max_by_key(|press| wait(press)).expect("keys were pressed");
    report.note(&format!("The same for any key, slowest ({:?})", slowest.key), millis(wait(slowest)));
    let mut steps = Vec::from_iter(walks());
    steps.sort_by_key(|press| with_disk(wait(press), press.used));
    for (what, step) in [("median", steps[steps.len() / 2]), ("slowest", steps[steps.len() - 1])] {
        report.with_disk(&format!("A whole step beyond the line's time, {what}"), wait(step), step.used, Some(STEP));
    }
    if let Some(step) = steps.iter().rfind(|step| step.used.commits == 1) {
        report.with_disk("  the slowest that meets no scene and nobody", wait(step), step.used, Some(STEP));
    }
    let later = median(walks().map(|press| press.used_later.accesses).collect());
    report.note("Accesses after a step while the caller reads, median", later);
    let within = steps.iter().filter(|step| with_disk(wait(step), step.used) <= STEP).count();
    report.note("Steps within the budget", format!("{within} of {}", steps.len()));
    report.note("Disk bytes for a step, median", median(walks().map(Press::disk).collect()));
    report.at_most("Disk bytes for a step, most", walks().map(Press::disk).max().unwrap_or(0), 8192);
}

/// Starts a call, and waits for the title's pause. Gives how much longer that took than the line needs.
fn start(call: &mut Call) -> Duration {
    let answer = call.timed_start().expect("the door shows its title");
    assert!(call.screen().contains("Press a key"), "{:?}", call.screen());
    beyond_line(&answer, RATE)
}

/// A new board on which the sysop has run `jobs`.
fn board_after(plan: &Plan, jobs: &[&str]) -> Board {
    let board = plan.board();
    for job in jobs {
        board.machine().turbo().run(&format!("RANCHO {job}"));
    }
    board
}

/// Times a newcomer who reads nothing, and has answered the title and the four questions before they are asked.
fn hurry_to_first_room(report: &mut Report, board: &Board) {
    let call = &mut board.machine().rate(RATE).patience(60 * SECOND).boot(DOOR.command).expect("the machine boots");
    let began = call.probe().now();
    call.start().wait_for("Press a key").send("\r".repeat(5)).wait_for("What now?");
    let time = call.probe().now() - began;
    let used = call.probe().counters();
    report.with_disk("  and to the first room, with the line's time", time, used, None);
}

fn very_first_prompt(report: &mut Report, plan: &Plan) {
    let set_up: &[&str] = &["/CHECK", "/MAINT"];
    for (what, jobs) in [("The very first prompt, beyond the line's time", &[][..]), ("The same after SETUP", set_up)] {
        let board = board_after(plan, jobs);
        let machine = board.machine().rate(RATE).turbo().pauses_for(PAUSE);
        let call = &mut machine.boot(DOOR.command).expect("the machine boots");
        let time = start(call);
        report.with_disk(what, time, call.probe().counters_at_last_byte(), Some(SECOND));
        report.lock(call.probe().longest_lock());
        hurry_to_first_room(report, &board_after(plan, jobs));
    }
}

pub fn measure(report: &mut Report, plan: &Plan) {
    very_first_prompt(report, plan);
    let board = plan.board();
    let call = &mut board.machine().rate(RATE).call(DOOR.command);
    call.wait_for("Press a key").settle_for(PAUSE);
    report.note("Title picture, bytes", call.bytes().len());
    report.at_most("Bytes to the first prompt after it", call.press(" ").len(), 2000);
    to_room(call);
    let presses = play(call, 120);
    report.at_most("Median bytes for a key", median_bytes(&presses), 250);
    judge(report, &presses);
    report.note("Bytes for a full repaint", call.press(CTRL_R).len());
    let exit = call.hang_up().wait_exit();
    report.within("Carrier loss to exit", exit.since_hang_up.expect("it was hung up"), Duration::from_secs(2));
}

pub fn measure_crowd(report: &mut Report, plan: &Plan) {
    let board = crowded(plan.board(), CROWD);
    let machine = board.machine().rate(RATE);
    for (what, day, budget) in
        [("Starting, and finding the player", 15, START), ("The same for the day's first caller", 16, 2 * SECOND)]
    {
        let call = &mut machine
            .clone()
            .turbo()
            .pauses_for(PAUSE)
            .date(1994, 6, day)
            .boot(DOOR.command)
            .expect("the machine boots");
        let time = start(call);
        report.with_disk(what, time, call.probe().counters_at_last_byte(), Some(budget));
        report.lock(call.hang_up().wait_exit().longest_lock);
    }
    let call = &mut machine.date(1994, 6, 16).call(DOOR.command);
    to_room(call.wait_for("Press a key"));
    let before = call.probe().counters();
    let answer = call.timed("R").expect("the key is answered");
    let used = call.probe().counters() - before;
    report.with_disk("A page of rankings", beyond_line(&answer, RATE), used, Some(SECOND));
    call.enter("N");
    let presses = play(call, 40);
    report.at_most("Median bytes for a key", median_bytes(&presses), 250);
    judge(report, &presses);
    let before = call.probe().counters();
    let exit = call.hang_up().wait_exit();
    let time = exit.since_hang_up.expect("it was hung up");
    report.with_disk("Carrier loss to exit", time, exit.counters - before, Some(LEAVING));
}

/// The largest game, while someone else sits at a prompt on another node.
pub fn measure_with_sitter(report: &mut Report, plan: &Plan) {
    measure_with_other(report, plan, |_| {});
}

/// The same, if the other takes a step before each of the caller's.
pub fn measure_with_walker(report: &mut Report, plan: &Plan) {
    measure_with_other(report, plan, |other| drop(play(other, 1)));
}

fn measure_with_other(report: &mut Report, plan: &Plan, others_turn: fn(&mut Call)) {
    let board = crowded(plan.board(), CROWD);
    let mut calls = [2, 1].map(|node| {
        board.expect(Caller { name: &name(CROWD + 1 - node), node, ..ADA });
        let mut call = board.machine().rate(RATE).call(DOOR.command);
        to_room(call.wait_for("Press a key"));
        call
    });
    let [other, caller] = &mut calls;
    other.wait_for(&name(CROWD));
    judge(report, &play_beside(caller, 40, || others_turn(other)));
}

pub fn profiles(report: &mut Report, plan: &Plan) {
    let board = plan.board();
    for what in ["The very first start, without ANSI", "A later one"] {
        let call = &mut roomy_machine(&board).call(&format!("{} /PLAIN", DOOR.command));
        profile(report, what, &board, call);
        call.hang_up().wait_exit();
    }
    let call = &mut roomy_machine(&board).call(board.door.command);
    to_room(call);
    profile(report, "Pages of help at 115,200 bps", &board, call.send("?".repeat(12)));
}
