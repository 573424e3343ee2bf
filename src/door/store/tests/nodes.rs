//! Several nodes in one folder.

use super::*;
use crate::sys::{self, sim::Fault};

/// Adds one to the first player's score, as node `node`.
fn count(node: u16) -> Result<(), Stop> {
    let lock = Lock::take(node)?;
    let mut store = WIDE.open(&lock)?;
    let counter = &mut store.player_named(&name("P1"))?.unwrap_or(player("P1", 0));
    set_score(counter, counter.score + 1);
    store.save(counter)
}

fn drive(share: bool) -> Drive {
    let drive = Drive::new();
    drive.set_share(share);
    sim::boot(&drive, "");
    drive
}

#[test]
fn no_update_is_lost_even_between_nodes_that_were_given_one_number() {
    for (share, same_number) in [(true, false), (false, false), (true, true), (false, true)] {
        for seed in 0..6 {
            let drive = drive(share);
            let ends = sim::together(seed, 3, |node| {
                sim::boot(&drive, "");
                ((0..8).try_for_each(|_| count(if same_number { 1 } else { node })), sim::notes())
            });
            assert_eq!(ends, vec![(Ok(()), String::new()); 3], "{share} {same_number} {seed}");
            assert_eq!(scores(&drive), [24]);
            assert_eq!(drive.names(), ["DOORJAMB.LCK", FILE]);
        }
    }
}

#[test]
fn a_paused_node_is_never_robbed() {
    for (share, told) in [(true, "DOORJAMB.LCK: another node has held"), (false, "DOORJAMB.OWN: node 12 has held")] {
        let drive = drive(share);
        let paused = Lock::take(12).unwrap();
        for node in [1, 2, 120] {
            sim::boot(&drive, "");
            sim::pass_time(30 * 86_400_000);
            assert_eq!(count(node), Err(Stop::Disk));
            let log = String::from_utf8(drive.read("DOORJAMB.LOG").unwrap()).unwrap();
            assert!(log.lines().last().unwrap().contains(told), "{log}");
        }
        drop(paused);
        assert_eq!((count(1), scores(&drive)), (Ok(()), vec![1]));
    }
}

fn die_holding_the_lock(drive: &Drive, node: u16) {
    let lock = Lock::take(node).unwrap();
    drive.fail_after(0, Fault::PowerCut, 0);
    drop(lock);
    drive.repair();
    sim::boot(drive, "");
}

#[test]
fn with_share_a_dead_nodes_lock_is_gone_at_once() {
    die_holding_the_lock(&drive(true), 2);
    assert_eq!((count(1), sys::millis()), (Ok(()), 0));
}

#[test]
fn without_share_a_dead_nodes_lock_is_freed_by_its_next_call_or_by_the_sysop() {
    let drive = drive(false);
    die_holding_the_lock(&drive, 2);
    assert_eq!([count(1), count(2), count(1)], [Err(Stop::Disk), Ok(()), Ok(())]);
    die_holding_the_lock(&drive, 2);
    assert_eq!([count(1), Lock::clear(), count(1)], [Err(Stop::Disk), Ok(()), Ok(())]);
    assert_eq!(scores(&drive), [3]);
}

#[test]
fn a_refused_open_is_waited_for_and_never_taken_for_a_missing_file() {
    let drive = stocked::<Wide>(&[5]);
    drive.refuse(FILE, 50);
    drive.refuse("DOORJAMB.LCK", 50);
    assert_eq!(scores(&drive), [5]);
    drive.refuse(FILE, usize::MAX);
    assert_eq!(visit(&drive, read_scores), Err(Stop::Disk));
    assert!(sim::notes().starts_with("TEST.DAT: access refused"));
    drive.refuse(FILE, 0);
    assert_eq!(scores(&drive), [5]);
}
