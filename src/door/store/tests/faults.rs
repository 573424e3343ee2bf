//! Power cuts, bad writes and a full disk, at every write.

use super::*;

/// Fails `work` at every write, then fails the recovery from that at every write. What is found must be `old` or
/// `new`, `new` if the work was said to be done, and the same from then on.
fn old_or_new(drive: &Drive, old: &[i64], new: &[i64], work: impl Fn(&mut Open<Wide>) -> Result<(), Stop>) {
    let mut olds = 0;
    let mut news = 0;
    let mut failures = 0;
    let attempt = |drive: &Drive| {
        let done = visit(drive, &work).is_ok();
        assert!(done || !sim::notes().is_empty(), "the sysop was not told");
        done
    };
    sim::each_failure(drive, 12, attempt, |cut, done| {
        let found = scores(&cut.fork());
        assert!(found == new || found == old && !done, "{found:?}");
        *if found == new { &mut news } else { &mut olds } += 1;
        failures += 1;
        // Making a store has many more writes than changing one, and so has making it again.
        if failures % if old.is_empty() { 199 } else { 7 } == 0 {
            let recover = |drive: &Drive| visit(drive, read_scores).is_ok();
            sim::each_failure(cut, 2, recover, |cut_again, _| {
                let settled = scores(cut_again);
                assert!(settled == new || settled == old && !done, "{settled:?}");
                assert_eq!((scores(cut_again), sim::notes()), (settled, String::new()));
            });
        }
    });
    assert!(olds > 0 && news > 1, "{olds} old and {news} new");
}

fn save(store: &mut Open<Wide>, number: u16, score: i64) -> Result<(), Stop> {
    let player = &mut load(store, number)?;
    set_score(player, score);
    store.save(player)
}

#[test]
fn a_save_is_all_or_nothing() {
    old_or_new(&stocked::<Wide>(&[1, 2, 3]), &[1, 2, 3], &[1, 9, 3], |store| save(store, 2, 9));
}

#[test]
fn a_save_just_after_its_index_entry_was_rebuilt_is_all_or_nothing() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    visit(&drive, |store| save(store, 2, 5)).unwrap();
    old_or_new(&drive, &[1, 5, 3], &[1, 9, 3], |store| read_scores(store).and_then(|_| save(store, 2, 9)));
}

#[test]
fn each_save_of_a_loose_row_is_all_or_nothing_and_so_is_a_scan_that_finds_many() {
    let drive = stocked::<Wide>(&[1, 2, 3, 4]);
    visit(&drive, |store| (1..=3).try_for_each(|number| save(store, number, 5))).unwrap();
    old_or_new(&drive, &[5, 5, 5, 4], &[5, 9, 5, 4], |store| save(store, 2, 9));
    visit(&drive, |store| save(store, 2, 6).and(save(store, 4, 7))).unwrap();
    old_or_new(&drive, &[5, 6, 5, 7], &[5, 9, 5, 7], |store| {
        read_scores(store)?;
        read_scores(store)?;
        save(store, 2, 9)
    });
}

#[test]
fn adding_players_is_all_or_nothing() {
    old_or_new(&stocked::<Wide>(&[1]), &[1], &[1, 2, 3], |store| {
        store.commit([Change::save(&mut player("P2", 2)), Change::save(&mut player("P3", 3))])
    });
}

#[test]
fn deleting_a_player_and_giving_their_place_to_another_are_all_or_nothing() {
    let delete = |store: &mut Open<Wide>| {
        let id = load(store, 2)?.id();
        store.commit([Change::delete(id)])
    };
    let drive = stocked::<Wide>(&[1, 2, 3]);
    old_or_new(&drive, &[1, 2, 3], &[1, -1, 3], delete);
    visit(&drive, delete).unwrap();
    old_or_new(&drive, &[1, -1, 3], &[1, 9, 3], |store| store.save(&mut player("New", 9)));
}

#[test]
fn making_a_store_is_all_or_nothing_with_share_or_without() {
    for share in [true, false] {
        let drive = Drive::new();
        drive.set_share(share);
        old_or_new(&drive, &[], &[7], |store| store.save(&mut player("P1", 7)));
    }
}

#[test]
fn two_players_change_together_or_not_at_all() {
    let trade = |scores: [i64; 2]| {
        move |store: &mut Open<Wide>| {
            let giver = &mut load(store, 3)?;
            let taker = &mut load(store, 1)?;
            set_score(giver, scores[0]);
            set_score(taker, scores[1]);
            store.commit([Change::save(giver), Change::save(taker)])?;
            assert_eq!(giver.saves(), load(store, 3)?.saves());
            Ok(())
        }
    };
    let drive = stocked::<Wide>(&[10, 20, 30]);
    // So that the redo log holds an earlier change, which must not come back.
    visit(&drive, trade([25, 15])).unwrap();
    visit(&drive, |store| save(store, 1, 16)).unwrap();
    old_or_new(&drive, &[16, 20, 25], &[40, 20, 1], trade([1, 40]));
}

#[test]
fn a_cut_during_salvage_loses_no_more_and_keeps_the_file_as_found() {
    let header_and_one_copy = [0, 512, 1024, RECORDS + 100];
    let one_player = [RECORDS + 3072, RECORDS + 4096, RECORDS + 5120];
    for (places, left) in [(&header_and_one_copy[..], [1, 2, 3]), (&one_player, [1, -1, 3])] {
        let drive = stocked::<Wide>(&[1, 2, 3]);
        let damaged = damage::flip(&drive, places);
        let salvage = |drive: &Drive| visit(drive, read_scores).is_ok();
        let changes = sim::each_failure(&drive, 4, salvage, |cut, _| {
            assert_eq!(scores(cut), left);
            assert!(["TEST.B01", "TEST.B02"].iter().any(|copy| cut.read(copy).as_ref() == Some(&damaged)));
        });
        assert!(changes > 30);
    }
}

#[test]
fn a_full_disk_stops_newcomers_and_nobody_else() {
    let drive = stocked::<Wide>(&[1]);
    drive.set_room(Some(0));
    assert_eq!(visit::<Wide, _>(&drive, |store| store.save(&mut player("P2", 2))), Err(Stop::Disk));
    assert_eq!(sim::notes(), "TEST.DAT: the disk is full; make room, and try again\r\n");
    assert_eq!((visit(&drive, |store| save(store, 1, 8)), scores(&drive)), (Ok(()), vec![8]));
}

#[test]
fn deleting_many_is_all_or_nothing() {
    let old = Vec::from_iter(1..=40);
    let new = Vec::from_iter((1..=40).map(|score| if score < 37 { -1 } else { score }));
    let drive = stocked::<Wide>(&old);
    let delete = |store: &mut Open<Wide>| {
        let listings =
            (1..=36).map(|number| load(store, number).map(|player| player.listing())).collect::<Result<Vec<_>, _>>()?;
        store.delete_players(&listings, &Small([1; 3]))
    };
    let mut seen = std::collections::BTreeSet::new();
    sim::each_failure(
        &drive,
        1,
        |drive| visit(drive, delete).is_ok(),
        |cut, done| {
            let found = (scores(cut), visit::<Wide, _>(cut, |store| Ok(store.world().0[0])).unwrap());
            assert!(found == (new.clone(), 1) || !done && found == (old.clone(), 42), "{found:?}");
            seen.insert(found.1);
        },
    );
    assert_eq!(seen.len(), 2);
}

#[test]
fn deleting_many_passes_over_one_who_has_scored_or_whose_place_is_anothers() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    let delete = |store: &mut Open<Wide>| {
        let players = [load(store, 1)?, load(store, 2)?, load(store, 3)?];
        save(store, 1, 9)?;
        store.commit([Change::delete(players[1].id())])?;
        store.save(&mut player("Newcomer", 2))?;
        store.delete_players(&players.map(|player| player.listing()), &Small([1; 3]))
    };
    visit(&drive, delete).unwrap();
    assert_eq!(scores(&drive), [9, 2, -1]);
}
