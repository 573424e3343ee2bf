//! A day of a league of 10, 50 and 250 boards, each with 20 callers.
//!
//! The hub and one member are measured, as `LEAGUE.EXE`. The other members are the native program, on copies of the
//! member's doors. A native clock cannot be set, so the league is founded today, and the EXEs first run as of yesterday.

use super::report::{Report, millis, with_disk};
use doorjamb_dosbox::Drive;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use xtask::board::crowd::multiply;
use xtask::board::league::{LeagueBoard, carry, date_in};
use xtask::board::store_file::{SCORE, set};
use xtask::board::{ADA, Door, cover11, guppies};

const CALLERS: u16 = 20;
const SIZES: [usize; 3] = [10, 50, 250];
/// The member that is measured.
const MEMBER: usize = 2;
const DOORS: [&Door; 2] = [&cover11::DOOR, &guppies::DOOR];

/// The files of each door's store, each with its path on a board's drive.
type Stores = Vec<(String, Vec<u8>)>;

/// The stores of a board on which one caller has played each door today.
fn first_calls() -> Stores {
    let mut board = LeagueBoard::new(&DOORS, "");
    board.date = Some(date_in(0));
    let store = |door: &Door| {
        board.play(door, ADA.name);
        let path = format!("{0}/{0}.DAT", door.name.to_uppercase());
        let bytes = board.drive.read(&path);
        (path, bytes)
    };
    DOORS.map(store).into()
}

/// Gives a board its callers, with scores that differ from board to board and from day to day.
fn play_day(drive: &Drive, stores: &Stores, board: usize, day: usize) {
    for (path, store) in stores {
        let score = |player: u16| (day * 50_000 + (board * 7919 + usize::from(player) * 104_729) % 50_000) as u64;
        drive
            .write(path, multiply(store.clone(), CALLERS, |row, player| set(row, SCORE, &score(player).to_le_bytes())));
    }
}

fn run_native(program: &Path, drive: &Drive, switch: Option<&str>) {
    let output =
        Command::new(program).current_dir(drive.path("LEAGUE")).env("TZ", "UTC").args(switch).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

struct League<'a> {
    native: &'a Path,
    hub: LeagueBoard,
    member: LeagueBoard,
    /// Those of the boards from 1, the hub's and the member's among them.
    drives: Vec<Drive>,
}

/// What a day has cost.
struct Day {
    bytes: usize,
    /// The member's two runs, and the hub's one.
    sending: doorjamb_dosbox::Exit,
    receiving: doorjamb_dosbox::Exit,
    hub: doorjamb_dosbox::Exit,
}

impl<'a> League<'a> {
    fn found(native: &'a Path, boards: usize) -> Self {
        let hub = LeagueBoard::new(&DOORS, "");
        let member = LeagueBoard::new(&DOORS, "");
        let config = String::from_iter(DOORS.map(|door| format!("DOOR=../{}\n", door.name.to_uppercase())));
        let mut drives = vec![hub.drive.clone(), member.drive.clone()];
        drives.resize_with(boards, Drive::new);
        drives[MEMBER..].iter().for_each(|drive| _ = drive.write("LEAGUE/LEAGUE.CFG", &config));
        hub.run("/NEW=The_Coast_League /BOARD=The_Night_Owl");
        for (number, drive) in (1..).zip(&drives).skip(1) {
            run_native(native, &hub.drive, Some(&format!("/INVITE=Lighthouse_BBS_{number}")));
            drive.write("LEAGUE/OURS.INV", hub.drive.read(&format!("LEAGUE/BOARD{number:03}.INV")));
            run_native(native, drive, Some("/JOIN=OURS.INV"));
        }
        Self { native, hub, member, drives }
    }

    /// Carries the mail between the hub and every board, and gives the bytes that the measured member has moved.
    fn carry_mail(&self) -> usize {
        let hub = &self.hub.drive;
        let move_both_ways = |(number, drive): (usize, &Drive)| {
            let sent = carry(&drive.path("LEAGUE/OUT/001"), &hub.path("LEAGUE/IN"));
            sent + carry(&hub.path(&format!("LEAGUE/OUT/{number:03}")), &drive.path("LEAGUE/IN"))
        };
        Vec::from_iter((1..).zip(&self.drives).skip(1).map(move_both_ways))[0]
    }

    /// Callers play everywhere, and mail goes to the hub and back. Day 1 is today.
    fn pass_day(&mut self, stores: &Stores, day: usize) -> Day {
        self.hub.date = Some(date_in(day as i32 - 1));
        self.member.date = self.hub.date;
        for (number, drive) in (1..).zip(&self.drives) {
            play_day(drive, stores, number, day);
            if number > MEMBER {
                run_native(self.native, drive, None);
            }
        }
        // The copies' index has to be made again, which in a true day the doors would have done.
        DOORS
            .iter()
            .for_each(|door| _ = self.member.call(door, ADA.name).wait_for("Press a key").hang_up().wait_exit());
        let sending = self.member.run("");
        let mut bytes = self.carry_mail();
        let hub = self.hub.run("");
        bytes += self.carry_mail();
        let receiving = self.member.run("");
        bytes += self.carry_mail();
        Day { bytes, sending, receiving, hub }
    }
}

pub fn measure(report: &mut Report) {
    let native = &xtask::league::native().expect("the native program builds");
    let stores = &first_calls();
    let mut hub_times = Vec::new();
    for boards in SIZES {
        let mut league = League::found(native, boards);
        league.pass_day(stores, 0);
        let day = league.pass_day(stores, 1);
        let totals = format!("Boards: {boards}.");
        let bulletin = league.member.text("LEAGUE/LEAGUE.TXT");
        assert!(bulletin.matches(&totals).count() > DOORS.len(), "a table lacks some boards:\n{bulletin}");
        if hub_times.is_empty() {
            report.at_most("Memory, KB", league.member.summary.memory.div_ceil(1024) as usize, 384);
        }
        report.at_most(&format!("{boards} boards: a member's bytes in a day"), day.bytes, 20_000);
        for (what, exit) in [("sends", &day.sending), ("receives", &day.receiving)] {
            let what = format!("{boards} boards: a member {what}");
            report.with_disk(&what, exit.elapsed, exit.counters, Some(Duration::from_secs(10)));
        }
        report.with_disk(&format!("{boards} boards: the hub's day"), day.hub.elapsed, day.hub.counters, None);
        hub_times.push(with_disk(day.hub.elapsed, day.hub.counters));
    }
    // If the work grew faster than the boards, each board of the largest league would cost more than one of the next.
    let each = |from: usize| (hub_times[from + 1] - hub_times[from]) / (SIZES[from + 1] - SIZES[from]) as u32;
    report.note("The hub's time for each board from 10 to 50", millis(each(0)));
    report.within("The hub's time for each board from 50 to 250", each(1), each(0) * 5 / 4);
}
