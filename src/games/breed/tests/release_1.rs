//! Files that the first release wrote. `tests/fixtures/release-1/breed/README.md` says what is in them.

use super::calls::{ada, phone};
use super::holders;
use crate::games::breed::Breed;
use crate::games::breed::rules::goals::Verdict;
use doorjamb_sim::{self as sim, Drive, call};
use std::string::String;
use std::vec::Vec;
use xtask::board::breed::{RELEASE_1_REPORT, release_1};
use zerocopy::IntoBytes;

/// Those files, on the day that they were written.
fn old_game() -> Drive {
    sim::set_date(1994, 6, 15);
    let drive = Drive::with_assets("breed");
    for (name, bytes) in release_1() {
        drive.write(name, bytes);
    }
    drive
}

fn old_best_dates() -> Vec<(u16, String, i32)> {
    let places = [(1, "Ada Quill", 10), (14, "Ada Quill", 1), (15, "Ada Quill", 1), (15, "Ben Tide", 2)];
    places.map(|(scenario, name, date)| (scenario, name.into(), date)).into()
}

/// Has Ada win scenario 14 or 15, and gives the ending.
fn win(drive: &Drive, scenario: u16) -> String {
    phone(drive, "", &format!("N{scenario}\rYH\r"))
}

#[test]
fn the_colony_in_hand_plays_on_as_it_did_in_the_first_release() {
    let drive = old_game();
    let menu = phone(&drive, "", " ");
    assert!(menu.contains("Turns left today 985   Points this month 2,500   Day streak 2"), "{menu}");
    let report = phone(&drive, "", &format!("C{}T", "\r".repeat(30)));
    assert!(RELEASE_1_REPORT.iter().all(|line| report.contains(line)), "{report}");
}

#[test]
fn the_best_dates_are_there_and_so_are_the_players_own() {
    let drive = old_game();
    assert_eq!(holders(&drive), old_best_dates());
    let list = phone(&drive, "/NAME=Ben_Tide", "NB\r");
    assert!(list.contains("2040.02  2040.01 Ada Quill"), "{list}");
}

#[test]
fn what_was_paid_this_month_is_not_paid_again_and_what_was_paid_last_month_is() {
    let drive = old_game();
    assert!(win(&drive, 15).contains("You have had this month's points"));
    assert!(win(&drive, 14).contains("for 3,923 points"));
    let first_scenario = phone(&drive, "", &format!("N1\rYH6H62R6R424F4P4C{}", "\r".repeat(10)));
    assert!(first_scenario.contains("You have had this month's points"), "{first_scenario}");
}

#[test]
fn an_upgrade_in_a_later_month_pays_for_every_scenario() {
    let drive = old_game();
    sim::set_date(1994, 7, 1);
    assert!(win(&drive, 15).contains("for 3,923 points"));
    assert!(win(&drive, 15).contains("You have had this month's points"));
}

#[test]
fn the_old_backup_restores_over_an_upgraded_game() {
    let drive = old_game();
    win(&drive, 14);
    sim::boot(&drive, "/RESTORE=BREED.001 /SYSOP=w");
    assert_eq!(call::<Breed>(), Ok(()), "{}", sim::notes());
    assert_eq!(holders(&drive), old_best_dates()[..2]);
    let menu = phone(&drive, "", " ");
    assert!(menu.contains("Points this month 500") && menu.contains("You won scenario 1 at 2040.10"), "{menu}");
}

#[test]
fn a_win_that_the_first_release_saved_without_its_date_takes_its_place() {
    let drive = old_game();
    drive.remove("BREED.TOP");
    phone(&drive, "/NAME=Ben_Tide", " ");
    assert_eq!(holders(&drive), old_best_dates()[3..]);
}

#[test]
fn a_power_cut_or_a_full_disk_at_any_write_of_the_upgrade_loses_nothing() {
    let upgraded = ada(&old_game());
    assert_eq!(upgraded.data.game.colony.verdict(), Verdict::Open);
    let upgrade = |drive: &Drive| {
        sim::boot(drive, "/LIST /SYSOP=w");
        call::<Breed>().is_ok()
    };
    let writes = sim::each_failure(&old_game(), 2, upgrade, |drive, _| {
        assert!(ada(drive).data.as_bytes() == upgraded.data.as_bytes());
        assert_eq!(holders(drive), old_best_dates());
    });
    assert!(writes > 20, "{writes}");
}
