//! Rows that are added without the redo log.

use super::transactions::{Game, Planet, planets, play};
use super::*;

fn append(store: &mut Game, first: u32, last: u32, ore: u16) -> Result<(), Stop> {
    let mut appender = store.append_from::<Planet>(first)?;
    (first.max(1)..=last).try_for_each(|number| appender.add(&Planet { number, ore }))?;
    appender.finish()
}

fn run_of(numbers: core::ops::RangeInclusive<u32>, ore: u16) -> Vec<(u32, u16)> {
    numbers.map(|number| (number, ore)).collect()
}

#[test]
fn rows_are_added_across_groups_and_take_the_place_of_those_from_their_key_on() {
    let drive = Drive::new();
    play(&drive, |store| append(store, 1, 1000, 1).and(append(store, 1001, 1100, 1))).unwrap();
    assert_eq!(play(&drive, planets), Ok(run_of(1..=1100, 1)));
    play(&drive, |store| append(store, 1020, 1030, 2)).unwrap();
    assert_eq!(play(&drive, planets), Ok([run_of(1..=1019, 1), run_of(1020..=1030, 2)].concat()));
    play(&drive, |store| append(store, 0, 2, 3)).unwrap();
    assert_eq!(play(&drive, planets), Ok(run_of(1..=2, 3)));
    assert_eq!(play(&drive, |store| store.row_count::<Planet>()), Ok(2));
}

#[test]
fn rows_that_are_not_finished_do_not_count() {
    let drive = Drive::new();
    play(&drive, |store| store.append_from(1)?.add(&Planet { number: 1, ore: 9 })).unwrap();
    assert_eq!(play(&drive, planets), Ok(Vec::new()));
    play(&drive, |store| store.commit([Change::put(&Planet { number: 5, ore: 1 })])).unwrap();
    assert_eq!(play(&drive, planets), Ok(run_of(5..=5, 1)));
}

#[test]
fn a_fault_at_any_write_adds_all_the_rows_or_none() {
    let drive = Drive::new();
    play(&drive, |store| append(store, 1, 4, 1)).unwrap();
    let old = run_of(1..=4, 1);
    let shortened = run_of(1..=2, 1);
    let new = [run_of(1..=2, 1), run_of(3..=6, 2)].concat();
    let mut seen = Vec::new();
    let attempt = |drive: &Drive| play(drive, |store| append(store, 3, 6, 2)).is_ok();
    sim::each_failure(&drive, 6, attempt, |cut, done| {
        let found = play(cut, planets).unwrap();
        assert!(found == new || !done && (found == old || found == shortened), "{found:?}");
        seen.push(found);
    });
    assert!([old, shortened, new].iter().all(|state| seen.contains(state)));
}

#[test]
fn a_row_that_is_put_again_on_the_same_day_changes_neither_the_index_nor_the_header() {
    let drive = Drive::new();
    play(&drive, |store| append(store, 1, 2, 1)).unwrap();
    let header_and_index = |drive: &Drive| drive.read("TEST.TAB").unwrap()[..1536 + 28 * 1024].to_vec();
    let before = header_and_index(&drive);
    play(&drive, |store| store.commit([Change::put(&Planet { number: 2, ore: 7 })])).unwrap();
    assert_eq!(play(&drive, planets), Ok(std::vec![(1, 1), (2, 7)]));
    assert!(header_and_index(&drive) == before);
}
