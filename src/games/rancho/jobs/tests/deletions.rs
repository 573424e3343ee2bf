//! Nights that delete many guests, and the copies that are kept of them.

use super::*;
use crate::games::rancho::saved::roster::{Crowd, Roster};
use doorjamb_sim::Fault;

/// A game in which the next night finds that those of `count` guests who `are_away` have been so for too long.
fn with_absentees(count: u16, are_away: impl Fn(u16) -> bool) -> Drive {
    let drive = door("Delete Inactive 1");
    let model = guest(&drive, "Model").me;
    let lock = Lock::take(1).unwrap();
    let mut files = OpenGame::open(&lock).unwrap();
    for place in 0..count {
        let mut player = model;
        player.forget_id();
        player.rename(&Name::new(format!("Guest {place}").as_bytes()).unwrap());
        player.data.person.room = 1 + place % 50;
        player.data.person.flags.set(Flags::BANNED, !are_away(place));
        files.save(&mut player).unwrap();
    }
    drop(files);
    drop(lock);
    next_day();
    job(&drive, "/MAINT");
    next_day();
    drive
}

fn set_last_copy(drive: &Drive, number: u32) {
    sim::boot(drive, "");
    let lock = Lock::take(1).unwrap();
    let files = &mut OpenGame::open(&lock).unwrap();
    files.world.last_copy = number;
    files.save_world().unwrap();
}

/// The number of each copy that `/DELETED` lists, and whose it is.
fn copies(drive: &Drive) -> Vec<(u32, String)> {
    let list = job(drive, "/DELETED");
    let copy = |line: &str| Some((line.get(..5)?.trim().parse().ok()?, line.get(48..)?.to_string()));
    list.lines().filter_map(copy).collect()
}

#[test]
fn a_night_that_deletes_many_lets_others_in_and_leaves_the_rooms_lists_right() {
    for step in [1, 7] {
        let drive = with_absentees(280, |place| place % step == 0);
        drive.take_counters();
        let gone = 280 / usize::from(step) + 1;
        assert!(job(&drive, "/MAINT").contains(&format!("deleted: {gone}.")));
        let longest_lock = drive.take_counters().longest_lock;
        assert!(longest_lock.as_secs() < 2, "{longest_lock:?}");
        assert!(text(&drive, "DOORJAMB.LOG").contains("players; /DELETED lists them, as copies ") || step != 1);
        assert!(copies(&drive).iter().map(|copy| copy.0).eq(1..=gone as u32));
        let mut present = Vec::from_iter(everyone(&drive).iter().map(|one| (one.data.person.room, one.number())));
        let mut listed = Vec::new();
        for room in 0..=800 {
            let mut crowd: Crowd = [0; _];
            Roster::peek().crowd(room, &mut crowd).unwrap();
            listed.extend(crowd.iter().filter(|&&number| number != 0).map(|&number| (room, number)));
        }
        present.sort();
        listed.sort();
        assert_eq!(listed, present);
    }
}

#[test]
fn a_power_cut_at_any_write_leaves_one_copy_of_each_who_is_deleted() {
    let drive = with_absentees(8, |_| true);
    let whole = drive.fork();
    job(&whole, "/MAINT");
    assert_eq!(copies(&whole).len(), 9);
    for changes in (0..).step_by(3) {
        let fork = drive.fork();
        fork.fail_after(changes, Fault::PowerCut, changes as u64);
        let _ = run(&fork, "/MAINT");
        if !fork.repair() {
            return assert!(changes > 60, "{changes}");
        }
        job(&fork, "/MAINT");
        assert_eq!((guests(&fork), copies(&fork)), (Vec::new(), copies(&whole)), "cut after {changes}");
    }
}

#[test]
fn when_a_file_of_copies_is_full_the_other_is_begun_afresh() {
    let drive = with_absentees(9, |_| true);
    job(&drive, "/DELETE=Guest_0");
    assert_eq!(copies(&drive)[0], (1, "Guest 0".into()));
    for name in ["Ada", "Bo", "Cy", "Di"] {
        guest(&drive, name);
    }
    set_last_copy(&drive, 1999);
    job(&drive, "/DELETE=Ada");
    job(&drive, "/DELETE=Bo");
    assert!(copies(&drive).ends_with(&[(2000, "Ada".into()), (2001, "Bo".into())]));
    set_last_copy(&drive, 4000);
    job(&drive, "/DELETE=Cy");
    assert_eq!(copies(&drive), [(2001, "Bo".into()), (4001, "Cy".into())]);
    assert_eq!(run(&drive, "/UNDELETE=2000"), Err(Stop::Setup));
    assert!(job(&drive, "/UNDELETE=2001").contains("Bo is back"));
    assert!(job(&drive, "/UNDELETE=4001").contains("Cy is back"));
}

#[test]
fn a_nights_copies_go_on_from_one_file_into_the_other() {
    let drive = with_absentees(9, |_| true);
    set_last_copy(&drive, 1996);
    job(&drive, "/MAINT");
    assert!(copies(&drive).iter().map(|copy| copy.0).eq(1997..=2006));
    assert!(job(&drive, "/UNDELETE=2000").contains("is back") && job(&drive, "/UNDELETE=2001").contains("is back"));
}
