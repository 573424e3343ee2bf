//! The store under SL-Guppies, filled through a GUPPY.USR.

use super::{Report, millis};
use doorjamb_dosbox::{Call, Counters};
use std::time::Duration;
use xtask::board::{ADA, Board, Caller, Seat, guppies, to_menu};

/// The emulator's disk takes no time, so this one's is added: a short seek and half a turn at 3,600 rpm for each
/// seek, open and commit, and no cache.
const ACCESS: Duration = Duration::from_millis(12);
const BYTES_A_SECOND: f64 = 700_000.0;
const BUDGET: Duration = Duration::from_secs(1);

fn name(player: u32) -> String {
    format!("Player {player}")
}

/// Last month's winner, then the players by score, in records of 53 bytes.
fn user_file(players: u32) -> Vec<u8> {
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

pub fn show(report: &mut Report, what: &str, processor: Duration, used: Counters, budget: Option<Duration>) {
    let (bytes, accesses) = (used.bytes_read + used.bytes_written, used.seeks + used.opens + used.commits);
    let time = processor + ACCESS * accesses + Duration::from_secs_f64(f64::from(bytes) / BYTES_A_SECOND);
    let what = format!("{what}: {bytes} bytes, {} seeks, {} CPU", used.seeks, millis(processor));
    match budget {
        Some(budget) => report.within(&what, time, budget),
        None => report.note(&what, millis(time)),
    }
}

fn key(report: &mut Report, what: &str, call: &mut Call, key: &str) {
    let before = call.settle().probe().counters();
    let answer = call.timed(key).expect("the key is answered");
    show(report, what, answer.first_byte, call.probe().counters() - before, Some(BUDGET));
}

pub fn measure(report: &mut Report) {
    for players in [500, 5000] {
        let board = Board::new(&guppies::DOOR);
        board.write("GUPPY.USR", user_file(players)).expect(Caller { name: &name(players), ..ADA });
        let (machine, command) = (board.machine().turbo(), format!("{} /IDLE=0", board.door.command));
        let mut start = |what: &str, budget| {
            let mut call = machine.boot(&command).expect("the machine boots");
            let first = call.timed_start().expect("the door starts").first_byte;
            show(report, &format!("{players}, {what}"), first, call.probe().counters(), budget);
            call
        };
        start("taking in GUPPY.USR, once", None).hang_up().wait_exit();
        // With no GUPPY.USR to check for edits, a start is the search and little else.
        let written = board.read("GUPPY.USR");
        fs_err::remove_file(board.path("GUPPY.USR")).expect("it has just been read");
        start("starting and finding the last player", Some(BUDGET)).hang_up().wait_exit();
        assert_eq!(board.read("GUPPY.USR").len(), written.len(), "the store has every player");
        let call = &mut start("the same, and checking GUPPY.USR for edits", None);
        to_menu(call);
        key(report, &format!("{players}, the top 15"), call, "s");
        assert!(call.screen().contains("Player 15"), "{:?}", call.screen());
        call.enter(" ");
        board.door.begin(call, "p");
        key(report, &format!("{players}, saving a move"), call, "h");
        let before = call.probe().counters();
        let exit = call.hang_up().wait_exit();
        let time = exit.since_hang_up.expect("it was hung up");
        show(report, &format!("{players}, bulletin and GUPPY.USR at exit"), time, exit.counters - before, None);
    }
}
