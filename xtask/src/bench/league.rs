//! A day of leagues of several sizes, whose boards each have 20 callers in all four doors.
//!
//! The simulator plays the days, with the real doors and the real LEAGUE on every board. Then `LEAGUE.EXE` makes the last
//! run of one member again, in the emulator, and in the smaller leagues that of the hub.

use super::profile::profile_program;
use super::report::{Report, millis, with_disk};
use doorjamb_dosbox::{Exit, Machine};
use std::path::Path;
use std::time::Duration;
use xtask::board::league::{FOLDER, LeagueBoard};
use xtask::board::{Door, breed, cover11, guppies, rancho};
use xtask::league::day::{Answer, DAILY_BYTES, DAYS, HUB, MEMBER, MONTH, Order, YEAR};

const SIZES: [usize; 4] = [10, 20, 40, 250];
/// The emulator would take too long over the hub of a larger league.
const LARGEST_EMULATED_HUB: usize = 40;
const EXCHANGE: Duration = Duration::from_secs(10);
const DOORS: [&Door; 4] = [&cover11::DOOR, &guppies::DOOR, &breed::DOOR, &rancho::DOOR];

fn copy_folder(from: &Path, to: &Path) {
    fs_err::create_dir_all(to).unwrap();
    for entry in fs_err::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs_err::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// The drive that the simulator has left for a board.
fn board_of(order: &Order, number: usize) -> LeagueBoard {
    let mut board = LeagueBoard::without_programs(&DOORS, "");
    board.date = Some((YEAR, MONTH, DAYS.end - 1));
    copy_folder(&order.folder_of(number), &board.drive.path(""));
    board
}

/// Runs LEAGUE on that. It must read and write so many `packets`.
fn run(order: &Order, number: usize, packets: usize) -> (LeagueBoard, Exit) {
    let board = board_of(order, number);
    let exit = board.run("");
    assert!(exit.text().contains(&format!("Packets read: {packets}. Written: {packets}")), "{}", exit.text());
    (board, exit)
}

/// If the work grew faster than the boards, each board of the largest league would cost more than one of the smaller.
fn judge_growth(report: &mut Report, what: &str, times: &[(usize, Duration)]) {
    let [.., small, middle, large] = *times else { panic!("growth needs three sizes") };
    let each = |from: (usize, Duration), to: (usize, Duration)| (to.1 - from.1) / (to.0 - from.0) as u32;
    report.note(&format!("{what} for each board from {} to {}", small.0, middle.0), millis(each(small, middle)));
    let what = format!("{what} for each board from {} to {}", middle.0, large.0);
    report.within(&what, each(middle, large), each(small, middle) * 5 / 4);
}

/// Has the simulator play the league, and measures its member.
fn measure_member(report: &mut Report, order: &Order) -> Answer {
    let boards = order.boards;
    let answer = order.place().unwrap_or_else(|error| panic!("{error:#}"));
    let (member, exit) = run(order, MEMBER, 1);
    if boards == SIZES[0] {
        report.at_most("Memory, KB", member.summary.memory.div_ceil(1024) as usize, 384);
    }
    report.at_most(&format!("{boards} boards: a member's bytes in a day"), answer.bytes, DAILY_BYTES);
    report.with_disk(&format!("{boards} boards: its exchange"), exit.elapsed, exit.counters, Some(EXCHANGE));
    report.lock(exit.longest_inner_lock);
    answer
}

/// The member of the smallest league alone, and where its time goes.
pub fn profile(report: &mut Report) {
    let folder = tempfile::tempdir().unwrap();
    let order = &Order { boards: SIZES[0], folder: folder.path().into() };
    measure_member(report, order);
    let board = board_of(order, MEMBER);
    let machine = Machine::new(&board.drive).dir(FOLDER).date(YEAR, MONTH, DAYS.end - 1);
    profile_program(report, "Its exchange", xtask::league::NAME, &mut machine.call("LEAGUE.EXE"));
}

pub fn measure(report: &mut Report) {
    let mut hubs_times = Vec::new();
    let mut hubs_disk_times = Vec::new();
    for boards in SIZES {
        let folder = tempfile::tempdir().unwrap();
        let order = &Order { boards, folder: folder.path().into() };
        let answer = measure_member(report, order);
        if boards <= LARGEST_EMULATED_HUB {
            let (_, exit) = run(order, HUB, boards - 1);
            report.with_disk(&format!("{boards} boards: the hub's day"), exit.elapsed, exit.counters, None);
            report.lock(exit.longest_inner_lock);
            hubs_times.push((boards, with_disk(exit.elapsed, exit.counters)));
        }
        report.note(&format!("{boards} boards: the hub's disk alone, on the simulator"), millis(answer.hubs_disk));
        hubs_disk_times.push((boards, answer.hubs_disk));
    }
    judge_growth(report, "The hub's time", &hubs_times);
    judge_growth(report, "The hub's disk", &hubs_disk_times);
}
