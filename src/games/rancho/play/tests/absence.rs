//! Wrong clocks, `Delete Inactive`, and bringing back whoever was deleted.

use super::words::booth;
use super::*;

const START: Date = (1994, 3, 10);

fn later(days: i32) -> Date {
    datealgo::rd_to_date(datealgo::date_to_rd(START) + days)
}

/// The resort, with the shipped patience.
fn strict() -> Drive {
    let drive = booth();
    configure(&drive, "Delete Inactive 15");
    drive
}

/// Runs a job on a date, and gives all that it printed.
#[track_caller]
pub fn job(drive: &Drive, switches: &str, date: Date, result: Result<(), Stop>) -> Said {
    sim::set_date(date.0, date.1, date.2);
    sim::boot(drive, switches);
    assert_eq!(call::<Rancho>(), result, "{}", sim::notes());
    Said::of((sim::notes() + &sim::printed()).as_bytes())
}

/// The handles that `/LIST` shows, of Ada, Ben and Cy.
fn listed(drive: &Drive) -> Vec<&'static str> {
    let list = job(drive, "/LIST", START, Ok(())).0;
    ["Ada", "Ben", "Cy"].into_iter().filter(|name| list.contains(name)).collect()
}

/// Has Ada use up a day's rounds, and gives how many began.
fn rounds_on(drive: &Drive, date: Date) -> usize {
    let before = stored(drive, "Ada").person.total_rounds;
    edit(drive, "Ada", |me| me.round.active = 0);
    let mut call = Call::dated(drive, "Ada", date);
    while call.ended.is_none() && !call.prompt().contains("(G)loat") {
        let has_more = !call.keys("q").0.contains("Rounds left today: 0");
        call.keys(if has_more { "n" } else { "q" });
    }
    usize::from(stored(drive, "Ada").person.total_rounds - before)
}

#[test]
fn no_jump_of_the_clock_deletes_anyone() {
    for days in [3, 16, 45, 365, 20_000, -3, -16, -365, -5182] {
        let drive = strict();
        for date in [later(days), later(days + 1), START, later(1), later(2)] {
            Call::dated(&drive, "Ada", date).all().is("arrival.back");
            assert_eq!(listed(&drive), ["Ada", "Ben", "Cy"], "{days}");
        }
    }
}

#[test]
fn two_nodes_whose_clocks_disagree_do_not_make_the_days_fly() {
    let drive = strict();
    let rounds = (0..20).map(|_| rounds_on(&drive, later(365)) + rounds_on(&drive, START));
    assert_eq!(rounds.sum::<usize>(), 3);
    assert_eq!(listed(&drive), ["Ada", "Ben", "Cy"]);
}

#[test]
fn a_wrong_clock_neither_gives_rounds_back_nor_keeps_them_for_long() {
    for (days, rounds) in [
        ([0, 365, 1, 2, 3], [2, 3, 0, 3, 3]),
        ([0, 40, 0, 1, 1], [2, 3, 0, 3, 0]),
        ([0, -5182, 0, 0, 1], [2, 0, 0, 0, 3]),
        ([0, -5182, -5181, 2, 2], [2, 0, 3, 3, 0]),
        ([0, -1, 0, -7, 1], [2, 0, 0, 0, 3]),
        ([0, 2, 1, 2, 3], [2, 3, 0, 0, 3]),
    ] {
        let drive = strict();
        assert_eq!(days.map(|day| rounds_on(&drive, later(day))), rounds, "{days:?}");
    }
}

#[test]
fn the_sysop_hears_of_a_clock_that_is_waited_for() {
    assert!(Call::dated(&strict(), "Ada", later(-2)).hang_up().contains("The clock is behind"));
}

#[test]
fn any_call_counts_and_whoever_stays_away_is_logged_and_can_be_brought_back() {
    let drive = strict();
    edit(&drive, "Cy", |me| me.level = 35);
    Call::new(&drive, "Ada").keys("vs3\rKeep this.\r\ry").is("mail.sent");
    for day in 1..=20 {
        Call::dated(&drive, "Ada", later(day)).keys("ew");
        Call::dated(&drive, "Ben", later(day));
        assert_eq!(listed(&drive).contains(&"Cy"), day <= 15, "day {day}");
    }
    assert_eq!(listed(&drive), ["Ada", "Ben"]);
    Said::of(&drive.read("DOORJAMB.LOG").unwrap()).has("Delete Inactive has deleted Cy (/UNDELETE=1)");
    job(&drive, "/DELETED", later(20), Ok(())).has("1 1994-03-26 35 Cy Cy");
    job(&drive, "/NAME=Cy /UNDELETE=1", later(20), Err(Stop::Setup)).has("not obeyed");
    job(&drive, "/UNDELETE=1", later(20), Ok(())).has("Cy is back, at level 35.");
    job(&drive, "/MAINT", later(21), Ok(())).has("deleted: 0");
    Call::dated(&drive, "Cy", later(21)).all().is("arrival.back").has("35").has("Keep this.");
}

#[test]
fn a_night_that_runs_as_an_absentee_comes_back_does_not_delete_them() {
    let drive = strict();
    for day in 1..=15 {
        Call::dated(&drive, "Ada", later(day));
    }
    let (year, month, day) = later(16);
    let mut call = Call::dial_when(&drive, "/NAME=Cy /PLAIN -R", move || sim::set_date(year, month, day));
    call.keys("").is("arrival.back");
    assert_eq!(listed(&drive), ["Ada", "Cy"]);
}

#[test]
fn someone_who_has_begun_again_can_have_their_old_character_back() {
    let drive = strict();
    edit(&drive, "Ben", |me| me.level = 35);
    job(&drive, "/DELETE=ben", START, Ok(())).has("/UNDELETE=1");
    Call::new(&drive, "Ben").keys("yNew Boy\r\r\r");
    Call::new(&drive, "Dee").keys("yBen\r\r\r").other_than("refuse.handle_taken");
    job(&drive, "/UNDELETE=1", START, Err(Stop::Setup)).has("has a character already");
    job(&drive, "/DELETE=Ben", START, Ok(())).has("/UNDELETE=2");
    job(&drive, "/UNDELETE=1", START, Ok(()));
    Call::new(&drive, "Ben").keys("l").has("Ben 2 35").lacks("New Boy");
    job(&drive, "/UNDELETE=3", START, Err(Stop::Setup)).has("no whole copy 3");
    job(&drive, "/RESET", START, Ok(()));
    job(&drive, "/UNDELETE=2", START, Err(Stop::Setup)).has("has since ended");
}

#[test]
fn a_power_cut_in_a_deletion_leaves_the_player_or_a_copy_and_spares_earlier_copies() {
    let drive = strict();
    job(&drive, "/DELETE=Cy", START, Ok(()));
    let delete = |drive: &Drive| {
        sim::boot(drive, "/DELETE=Ben");
        call::<Rancho>().is_ok()
    };
    let changes = sim::each_failure(&drive, 2, delete, |drive, _| {
        job(drive, "/UNDELETE=1", START, Ok(()));
        if !listed(drive).contains(&"Ben") {
            job(drive, "/UNDELETE=2", START, Ok(()));
        }
        assert_eq!(listed(drive), ["Ada", "Ben", "Cy"]);
    });
    assert!(changes > 4);
}

#[test]
fn a_power_cut_in_bringing_someone_back_loses_none_of_their_mail() {
    let drive = strict();
    Call::new(&drive, "Ada").keys("vs3\rKeep this.\r\ry").is("mail.sent");
    job(&drive, "/DELETE=Cy", START, Ok(()));
    let undelete = |drive: &Drive| {
        sim::boot(drive, "/UNDELETE=1");
        call::<Rancho>().is_ok()
    };
    sim::each_failure(&drive, 1, undelete, |drive, _| {
        undelete(drive);
        let mut cy = Call::new(drive, "Cy");
        cy.keys("n");
        assert_eq!(cy.all().is("arrival.back").0.matches("Keep this.").count(), 1);
    });
}
