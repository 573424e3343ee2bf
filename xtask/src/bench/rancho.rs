//! Rancho Nevada: a new caller's first rounds, and then the largest game.

use super::store::show;
use super::{Report, median, millis};
use doorjamb_dosbox::{Call, Timing};
use std::time::Duration;
use xtask::board::rancho::{Bot, DOOR, crowded, to_room};
use xtask::board::{Board, Seat, prompt};

const MEMORY_KB: u16 = 240;
const ANSWER: Duration = Duration::from_millis(50);
/// At 38,400 bps.
const BYTE: Duration = Duration::from_micros(260);
const MINUTE: Duration = Duration::from_secs(60);

/// The answer to a key, and the bytes that it read and wrote.
struct Press {
    key: char,
    /// It was a step from one room to the next.
    walks: bool,
    answer: Timing,
    disk: usize,
}

/// Lets the bot play until it has walked `steps`.
fn play(call: &mut Call, steps: usize) -> Vec<Press> {
    let (mut bot, mut presses) = (Bot::default(), Vec::<Press>::new());
    while presses.iter().filter(|press| press.walks).count() < steps {
        let screen = call.look();
        for key in bot.answer(&screen).chars() {
            let before = call.probe().counters();
            let answer = call.timed(key.to_string()).unwrap_or_else(|| panic!("{key:?} got no answer:{screen:?}"));
            let used = call.probe().counters() - before;
            let walks = prompt(&screen).contains("What now?") && "NSEWUD".contains(key);
            presses.push(Press { key, walks, answer, disk: (used.bytes_read + used.bytes_written) as usize });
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
    let wait = |press: &Press| press.answer.last_byte.saturating_sub(BYTE * press.answer.bytes as u32);
    report.within("Time for a whole step beyond the line's, median", median(walks().map(wait).collect()), ANSWER);
    let slowest = presses.iter().max_by_key(|press| wait(press)).expect("keys were pressed");
    report.note(&format!("The same for any key, slowest ({:?})", slowest.key), millis(wait(slowest)));
    report.note("Disk bytes for a step, median", median(walks().map(|press| press.disk).collect()));
    report.at_most("Disk bytes for a step, most", walks().map(|press| press.disk).max().unwrap_or(0), 8192);
}

/// Starts a call, and waits for the title's pause. Gives the time that took.
fn start(call: &mut Call) -> Duration {
    let begun = call.probe().now();
    call.start().wait_for("Press a key").probe().now() - begun
}

pub fn measure(report: &mut Report) {
    let board = Board::new(&DOOR);
    let machine = board.machine().rate(38_400).free_kb(MEMORY_KB);
    let memory = board.summary.memory.div_ceil(1024);
    report.judge("Memory, KB; the calls ran with the budget free", memory, MEMORY_KB, memory <= MEMORY_KB.into());
    report.note("EXE, bytes", board.summary.exe);
    for what in ["The very first call, to the end of the title", "A later call, to the end of the title"] {
        let call = &mut machine.boot(DOOR.command).expect("the machine boots");
        report.note(what, millis(start(call)));
        call.hang_up().wait_exit();
    }
    let call = &mut machine.call(DOOR.command);
    report.note("Title picture, bytes", call.wait_for("Press a key").settle().bytes().len());
    report.at_most("Bytes to the first prompt after it", call.press(" ").len(), 2000);
    to_room(call);
    let presses = play(call, 120);
    report.at_most("Median bytes for a key", median_bytes(&presses), 250);
    judge(report, &presses);
    let (before, second) = (call.probe().counters(), Duration::from_secs(1));
    let waited = call.wait_emulated(second).probe().counters() - before;
    report.judge("Time slices given up in a second of waiting", waited.idle_calls, "18", waited.idle_calls >= 18);
    let exit = call.hang_up().wait_exit();
    report.within("Carrier loss to exit", exit.since_hang_up.expect("it was hung up"), 2 * second);
}

pub fn measure_crowd(report: &mut Report) {
    let board = crowded(5000);
    let machine = board.machine().rate(38_400).free_kb(MEMORY_KB);
    for (what, day) in [("Start and title", 15), ("The same with the day's maintenance", 16)] {
        let call = &mut machine.clone().date(1994, 6, day).boot(DOOR.command).expect("the machine boots");
        let time = start(call);
        show(report, what, time, call.probe().counters(), Some(MINUTE));
        call.hang_up().wait_exit();
    }
    let call = &mut machine.date(1994, 6, 16).call(DOOR.command);
    to_room(call.wait_for("Press a key"));
    let before = call.probe().counters();
    let answer = call.timed("R").expect("the key is answered");
    show(report, "A page of rankings", answer.last_byte, call.probe().counters() - before, Some(MINUTE));
    call.enter("N");
    let presses = play(call, 40);
    report.note("Median bytes for a key, with six people in each room", median_bytes(&presses));
    judge(report, &presses);
}

/// The sysop's jobs on 5,000 players. Only the processor's time is judged.
pub fn measure_upkeep(report: &mut Report) {
    let board = crowded(5000);
    board.write("RANCHO.CFG", "Delete Inactive 5\r\n");
    for (what, switch, day, rebuilds, printed) in [
        ("A night", "/MAINT", 16, false, "deleted: 0."),
        ("A night, with no RANCHO.WHO", "/MAINT", 17, true, "deleted: 0."),
        ("A backup", "/BACKUP", 17, false, "RANCHO.001"),
        ("A night that deletes 1,000, with no RANCHO.WHO", "/MAINT", 30, true, "deleted: 1000."),
        ("A restore", "/RESTORE=RANCHO.001", 17, false, "is restored"),
    ] {
        if rebuilds {
            fs_err::remove_file(board.path("RANCHO.WHO")).expect("the last run has left it");
        }
        let exit = board.machine().free_kb(MEMORY_KB).turbo().date(1994, 6, day).run(&format!("RANCHO {switch}"));
        assert!(exit.errorlevel == 0 && exit.text().contains(printed), "{}", exit.text());
        report.within(what, exit.elapsed, MINUTE);
        show(report, "  with a slow disk and no cache", exit.elapsed, exit.counters, None);
    }
}
