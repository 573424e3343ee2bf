//! A batch leaves what the same commits would, one transaction at a time.

use super::transactions::{GAME, MAIL, NEWS, Planet, everything, play};
use super::*;
use crate::door::random::Random;

/// Several changes, which depend on what the store holds.
fn change(store: &mut impl Records<Small, Small, Small>, random: &mut Random, planets: u32) -> Result<(), Stop> {
    let text = &Small([random.below(256) as u8; 3]);
    let planet = &Planet { number: random.below(planets), ore: 0 };
    let planet = &store.row::<Planet>(planet.number)?.map_or(*planet, |old| Planet { ore: old.ore + 1, ..old });
    let stored = store.player_numbered(1 + random.below(6) as u16)?;
    let mut someone = stored.unwrap_or_else(|| player(&format!("P{}", random.below(u32::MAX)), 0));
    someone.score += i64::from(store.row_count::<Planet>()?) + i64::from(store.players());
    let id = someone.id();
    let mut letters = Vec::new();
    let scan = &mut Scan::default();
    while let Some((note, envelope)) = store.next_note_on(MAIL, scan)? {
        letters.extend((envelope.to == id).then_some(note));
    }
    let is_leaving = stored.is_some() && random.below(8) == 0;
    let read = if is_leaving || letters.len() > 3 { letters.len() } else { 0 };
    // A transaction does not give a new note the row of one that it removes, and a batch may.
    store.commit(letters[..read].iter().copied().map(Change::remove_note))?;
    let mut changes =
        Vec::from([Change::put(planet), Change::world(text), Change::post(Envelope::public(NEWS, id), text)]);
    changes.extend((random.below(3) == 0).then(|| Change::remove::<Planet>(random.below(planets))));
    if stored.is_some() && !is_leaving {
        changes.push(Change::post(Envelope::private(MAIL, id, id).kept(), text));
    }
    changes.push(if is_leaving { Change::delete(id) } else { Change::save(&mut someone) });
    store.commit(changes)
}

fn in_a_batch(drive: &Drive, seed: u64, commits: usize, planets: u32) -> Result<(), Stop> {
    sim::boot(drive, "");
    let random = &mut Random::new(seed);
    GAME.batch(&Lock::take(1)?, |store| (0..commits).try_for_each(|_| change(store, random, planets)))
}

fn one_at_a_time(drive: &Drive, seed: u64, commits: usize, planets: u32) {
    let random = &mut Random::new(seed);
    play(drive, |store| (0..commits).try_for_each(|_| change(store, random, planets))).unwrap();
}

fn read(drive: &Drive) -> String {
    let found = play(drive, everything).unwrap_or_else(|_| std::panic!("{}", sim::notes()));
    let (count, listed) = play(drive, |store| {
        let scan = &mut Scan::default();
        let listed = core::iter::from_fn(|| store.next_key::<Planet>(scan).unwrap()).count();
        Ok((store.row_count::<Planet>()?, listed))
    })
    .unwrap();
    assert_eq!(usize::from(count), listed);
    found
}

#[test]
fn it_leaves_what_single_transactions_would() {
    let batched = Drive::new();
    let single = Drive::new();
    // The last table outgrows both the cache and its first group of rows.
    for (seed, (commits, planets)) in (0..).zip([(1, 5), (20, 5), (300, 60), (40, 60), (1100, 1_000_000)]) {
        in_a_batch(&batched, seed, commits, planets).unwrap();
        one_at_a_time(&single, seed, commits, planets);
        assert!(read(&batched) == read(&single), "after {commits} commits");
        assert_eq!(sim::notes(), "");
    }
}

#[test]
fn a_fault_leaves_all_of_its_commits_or_none() {
    let drive = Drive::new();
    one_at_a_time(&drive, 1, 4, 5);
    let old = read(&drive);
    let done = drive.fork();
    one_at_a_time(&done, 2, 6, 9);
    let new = read(&done);
    let mut seen = [0; 2];
    let attempt = |drive: &Drive| in_a_batch(drive, 2, 6, 9).is_ok();
    sim::each_failure(&drive, 3, attempt, |cut, is_done| {
        let found = read(cut);
        assert!(found == new || found == old && !is_done, "{found}");
        seen[usize::from(found == new)] += 1;
    });
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn a_row_that_is_found_damaged_is_mended_among_changes_that_are_not_yet_saved() {
    let drive = Drive::new();
    let planet = |number| Planet { number, ore: 1 };
    play(&drive, |store| store.commit([planet(1), planet(2), planet(3)].iter().map(Change::put))).unwrap();
    let mut table = drive.read("TEST.TAB").unwrap();
    let last_row = table.len() - 1024;
    table[last_row..].fill(0xEE);
    drive.write("TEST.TAB", table);
    sim::boot(&drive, "");
    let work = |store: &mut Batch<Small, Small, Small>| {
        store.commit([Change::put(&planet(4)), Change::remove::<Planet>(1)])?;
        store.row::<Planet>(3)
    };
    assert_eq!(GAME.batch(&Lock::take(1).unwrap(), work), Ok(None));
    assert!(sim::notes().contains("TEST.TAB: damaged"));
    assert_eq!(read(&drive), "world 0, planets [(2, 1), (4, 1)], news []");
}
