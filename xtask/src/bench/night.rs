//! Rancho Nevada's night and the sysop's jobs, in the largest game.

use super::profile::{profile, roomy_machine};
use super::{CROWD, Plan, Report};
use std::time::Duration;
use xtask::board::rancho::crowded;

const MINUTE: Duration = Duration::from_secs(60);

/// The sysop's jobs. A restore alone may keep the lock.
pub fn measure(report: &mut Report, plan: &Plan) {
    let board = crowded(plan.board(), CROWD);
    board.write("RANCHO.CFG", "Delete Inactive 2\r\n");
    for (what, switch, day, rebuilds, printed) in [
        ("A night", "/MAINT", 16, false, "deleted: 0."),
        ("A night, with no RANCHO.WHO", "/MAINT", 17, true, "deleted: 0."),
        ("A backup", "/BACKUP", 17, false, "RANCHO.001"),
        ("A night that deletes up to 1,000", "/MAINT", 30, false, "deleted: "),
        ("A restore", "/RESTORE=RANCHO.001", 17, false, "is restored"),
    ] {
        if rebuilds {
            fs_err::remove_file(board.path("RANCHO.WHO")).expect("the last run has left it");
        }
        let machine = board.machine().turbo().patience(10 * MINUTE).date(1994, 6, day);
        let exit = machine.run(&format!("RANCHO {switch}"));
        assert!(exit.errorlevel == 0 && exit.text().contains(printed), "{}", exit.text());
        assert!(day != 30 || !exit.text().contains("deleted: 0."), "{}", exit.text());
        report.with_disk(what, exit.elapsed, exit.counters, (switch == "/MAINT").then_some(MINUTE));
        if !switch.starts_with("/RESTORE") {
            report.lock(exit.longest_lock);
        }
    }
}

pub fn profiles(report: &mut Report, plan: &Plan) {
    let board = crowded(plan.board(), CROWD);
    board.write("RANCHO.CFG", "Delete Inactive 2\r\n");
    board.machine().turbo().date(1994, 6, 16).run("RANCHO /MAINT");
    fs_err::remove_file(board.path("RANCHO.WHO")).expect("a call has made it");
    for (what, day) in [("A night, with no RANCHO.WHO", 17), ("A night that deletes 1,000", 30)] {
        let machine = roomy_machine(&board).turbo().patience(10 * MINUTE).date(1994, 6, day);
        profile(report, what, &board, &mut machine.call("RANCHO /MAINT"));
    }
}
