//! A game that the first release saved.

use super::absence::job;
use super::*;
use crate::games::rancho::saved::notes::NEWS;
use doorjamb::prelude::{Day, Scan};

/// The day of its last call.
const THEN: Date = (1994, 6, 15);
/// A quick run strikes one of the upgrade's writes in so many.
const STRIDE: usize = 13;

/// The park, with none of a saved game's files.
fn bare_park() -> Drive {
    let drive = empty_park();
    configure(&drive, "MinusHP 900");
    erase_game(&drive);
    drive
}

fn old_game() -> Drive {
    let drive = bare_park();
    rancho::first_release().into_iter().for_each(|(name, bytes)| drive.write(&name, bytes));
    drive
}

/// Checks that each of `texts` has been said once, and in this order.
#[track_caller]
fn assert_said_once(said: &Said, texts: &[&str]) {
    assert!(texts.iter().all(|text| said.0.matches(text).count() == 1), "{texts:?}: {}", said.0);
    assert!(texts.iter().map(|text| said.0.find(text)).is_sorted(), "{texts:?}: {}", said.0);
}

/// Checks everything that the fixture's README lists.
#[track_caller]
fn assert_whole(drive: &Drive) {
    let mut ben = Call::dated(drive, "Ben_Tide", THEN);
    ben.keys("nnnn").is("revenge.ask").is("arrival.mid_round").has("$0] What now?");
    let mail = ["from Cy Marsh (#5), June 14: One. Two. Three. Four. Five. Six. (N)ext", "Farewell.", "Better luck"];
    assert_said_once(&ben.all().is("news.you_lost"), &mail);
    assert_said_once(&Said(ben.all().0.split("Rattler").next().unwrap().into()), &["$124"]);
    assert_said_once(&ben.keys("f").is("news.won").lacks("Cy Marsh"), &["Eve Late", "$124"]);
    assert_said_once(&ben.keys("wwwwwwvc\r"), &["Ben Tide: First on the line.", "Eve Late: Second on the line."]);
    ben.keys("s5\rSorry.\r\ry").is("mail.not_sent");
    ben.keys("ll").has("3 Sunny").has("That makes 6.");
    drop(ben);

    // Eve has the number of the Dee who wrote this.
    let mut cy = Call::dated(drive, "Cy_Marsh", THEN);
    cy.keys("r").is("mail.writer_gone");
    assert_said_once(&cy.all(), &["Mail from Dee Gone", "Farewell, Cy."]);
    drop(cy);

    let mut ada = Call::dated(drive, "Ada_Quill", THEN);
    ada.all().is("arrival.mid_bout").has("Eve Late has been waiting").has("[You 96, them 120]").lacks("Mail from");
    ada.see_it_through().is("bout.won").has("and $124.");
    drop(ada);
    assert_eq!({ stored(drive, "Eve Late").cash }, 0);

    let lock = Lock::take(99).unwrap();
    let store = &mut OpenGame::open(&lock).unwrap().store;
    let scan = &mut Scan::default();
    let envelopes = std::iter::from_fn(|| store.next_envelope(scan).unwrap());
    let yesterday = envelopes.filter(|(_, envelope)| envelope.topic == NEWS && envelope.day == Day::new((1994, 6, 14)));
    assert_eq!(yesterday.count(), 4, "four checked in");
}

#[test]
fn a_game_of_the_first_release_comes_through_whole() {
    assert_whole(&old_game());
}

#[test]
fn a_power_cut_at_any_write_of_the_upgrade_loses_nothing_and_doubles_nothing() {
    let upgrade = |drive: &Drive| {
        sim::set_date(THEN.0, THEN.1, THEN.2);
        sim::boot(drive, "/MAINT");
        call::<Rancho>().is_ok()
    };
    let changes = sim::some_failures(&old_game(), 1, STRIDE, upgrade, |drive, _| assert_whole(drive));
    assert!(changes > 100, "{changes}");
}

#[test]
fn a_backup_of_the_first_release_can_be_restored_over_a_newer_game() {
    let drive = resort();
    configure(&drive, "MinusHP 900");
    drive.write("RANCHO.001", xtask::board::fixture("release-1/rancho/RANCHO.001"));
    for _ in 0..2 {
        job(&drive, "/RESTORE=RANCHO.001", THEN, Ok(()));
        assert_whole(&drive);
    }
}

#[test]
fn a_game_of_the_first_release_is_found_beside_the_original_programs_files() {
    let drive = bare_park();
    let theirs = b"\x09Old Timer\0\0\0\x01\r\n".repeat(70);
    let shared_names = ["RANCHO.USR", "RANCHO.MSG", "RANCHO.SCB", "RANCHO.EVT"];
    for (name, bytes) in rancho::first_release() {
        if shared_names.contains(&&name[..]) {
            drive.write(&name, &theirs);
            drive.write(&format!("{}2", &name[..9]), bytes);
        }
    }
    drive.write("RANCHO.MKR", "");
    assert_whole(&drive);
    assert!(shared_names.iter().all(|name| drive.read(name).unwrap() == theirs));
}

#[test]
fn a_game_with_no_count_of_days_starts_everyones_absence_afresh() {
    let drive = old_game();
    configure(&drive, "Delete Inactive 15");
    for night in 1..=16 {
        job(&drive, "/MAINT", (1995, 1, night), Ok(())).has(if night <= 15 { "deleted: 0." } else { "deleted: 4." });
    }
}

#[test]
fn mangled_rings_of_the_first_release_never_stop_the_upgrade() {
    let old = old_game();
    let random = &mut Random::new(1);
    for (_, name) in (0..sim::rounds(60)).zip(["RANCHO.MSG", "RANCHO.SCB", "RANCHO.EVT"].into_iter().cycle()) {
        let drive = old.fork();
        let mut ring = drive.read(name).unwrap();
        xtask::board::wild::old_notes(&mut ring, &mut |limit| random.below(limit));
        drive.write(name, ring);
        job(&drive, "/MAINT /CHAT", THEN, Ok(()));
        job(&drive, "/LIST", THEN, Ok(())).has("Sunny").has("Eve Late");
    }
}
