//! The API of the first release: it opens its old files, and its pitfalls do no harm.

use super::*;

fn visit<R>(drive: &Drive, work: impl FnOnce(&mut Store<Small>) -> Result<R, Stop>) -> R {
    sim::boot(drive, "");
    work(&mut Store::open(&Lock::take(1).unwrap(), FILE.as_bytes()).unwrap()).unwrap()
}

fn scores(drive: &Drive) -> Vec<i64> {
    visit(drive, |store| {
        let mut scores = Vec::new();
        let mut scan = Scan::default();
        while let Some(entry) = store.next(&mut scan)? {
            scores.push(entry.score);
        }
        Ok(scores)
    })
}

#[test]
fn it_goes_on_with_a_file_of_version_1() {
    let drive = Drive::new();
    drive.write(FILE, upgrades::version_1());
    visit(&drive, |store| {
        let mut zoe = Player::new_zeroed();
        assert!(store.find(&name("zoé"), &mut zoe)?);
        assert_eq!((zoe.number(), zoe.score, store.shared()[0], store.players()), (1, -2, 42, 1));
        store.shared()[93] = 7;
        store.add(&mut player("Ben", 3))?;
        store.publish()
    });
    assert_eq!(visit(&drive, |store| Ok(store.shared()[93])), 7);
    assert_eq!(scores(&drive), [-2, 3]);
}

#[test]
fn a_player_who_is_added_or_only_saved_is_kept_without_publish() {
    let drive = Drive::new();
    visit(&drive, |store| store.add(&mut player("Ada", 1)));
    visit(&drive, |store| store.save(&mut player("Ben", 2)));
    assert_eq!(scores(&drive), [1, 2]);
    assert!(drive.read(FILE).unwrap().len() < 75_000);
}

#[test]
fn loading_a_number_that_nobody_has_gives_zeros_and_no_report() {
    let drive = Drive::new();
    visit(&drive, |store| {
        let mut ada = player("Ada", 1);
        store.add(&mut ada)?;
        for number in [0, 2, u16::MAX] {
            let mut loaded = ada;
            store.load(number, &mut loaded)?;
            assert!(loaded.name.is_empty() && loaded.number() == 0);
        }
        Ok(())
    });
    assert_eq!((sim::notes(), drive.read("TEST.B01")), (String::new(), None));
}

#[test]
fn two_players_change_together_or_not_at_all() {
    let drive = Drive::new();
    visit(&drive, |store| store.add(&mut player("Ada", 1)).and_then(|()| store.add(&mut player("Ben", 2))));
    let trade = |drive: &Drive| {
        sim::boot(drive, "");
        let work = || {
            let lock = Lock::take(1)?;
            let mut store = Store::<Small>::open(&lock, FILE.as_bytes())?;
            let [mut ada, mut ben] = [Player::new_zeroed(); 2];
            store.load(1, &mut ada)?;
            store.load(2, &mut ben)?;
            ada.score = 3;
            ben.score = 0;
            store.save_both([&mut ada, &mut ben])
        };
        work().is_ok()
    };
    let changes = sim::each_failure(&drive, 4, trade, |cut, is_done| {
        let found = scores(cut);
        assert!(found == [3, 0] || found == [1, 2] && !is_done, "{found:?}");
    });
    assert!(changes > 10);
}
