//! Players, the world, a table and the journal, changed together.

use super::*;
use crate::record;

record! {
    #[record(b"PLANET  ", 1)]
    #[derive(PartialEq, Debug)]
    pub struct Planet {
        pub number: u32,
        pub ore: u16,
    }
}

impl Row for Planet {
    const FILE: &[u8] = b"TEST.TAB";

    fn key(&self) -> u32 {
        self.number
    }
}

pub const NEWS: Topic = Topic(0);
pub const MAIL: Topic = Topic(1);

pub static GAME: StoreFile<Small, Small, Small> =
    StoreFile::new(b"TEST.DAT").journal(b"TEST.JNL", 32).tables(&[Table::of::<Planet>()]);

pub type Game<'a> = GameStore<'a, Small, Small, Small>;

pub fn play<R>(drive: &Drive, work: impl FnOnce(&mut Game) -> Result<R, Stop>) -> Result<R, Stop> {
    sim::boot(drive, "");
    work(&mut GAME.open(&Lock::take(1)?)?)
}

pub fn join(store: &mut Game, text: &str) -> Player<Small> {
    let mut newcomer = player(text, 0);
    store.save(&mut newcomer).unwrap();
    newcomer
}

/// The first byte of each note on `topic` for `to`, oldest first.
pub fn notes(store: &mut Game, topic: Topic, to: PlayerId, after: NoteId) -> Result<Vec<u8>, Stop> {
    let mut ids = heapless::Vec::<NoteId, 500>::new();
    store.notes_after(topic, to, after, &mut ids)?;
    ids.iter().map(|&id| Ok(store.note(id)?.expect("a listed note is there").data.0[0])).collect()
}

pub fn planets(store: &mut Game) -> Result<Vec<(u32, u16)>, Stop> {
    let mut planets = Vec::new();
    let mut scan = Scan::default();
    while let Some(planet) = store.next_row::<Planet>(&mut scan)? {
        assert_eq!(store.row::<Planet>(planet.number)?, Some(planet));
        planets.push((planet.number, planet.ore));
    }
    planets.sort();
    Ok(planets)
}

/// All that the store holds.
pub fn everything(store: &mut Game) -> Result<String, Stop> {
    let mut text = format!("world {}, planets {:?}", store.world().0[0], planets(store)?);
    text += &format!(", news {:?}", notes(store, NEWS, PlayerId::NOBODY, NoteId::NONE)?);
    for number in 1..=store.last_number() {
        if let Some(player) = store.player_numbered(number)? {
            text += &format!(
                ", {number} has {} and {:?}",
                { player.score },
                notes(store, MAIL, player.id(), NoteId::NONE)?
            );
        }
    }
    Ok(text)
}

#[test]
fn players_the_world_rows_and_notes_change_together_or_not_at_all() {
    const OLD: &str = "world 0, planets [(0, 1), (7, 1)], news [], 1 has 0 and [5], 2 has 0 and []";
    const NEW: &str = "world 8, planets [(7, 2), (9, 3)], news [1, 2], 1 has 4 and [6], 3 has 5 and []";
    let drive = Drive::new();
    play(&drive, |store| {
        let ada = join(store, "Ada");
        join(store, "Ben");
        store.commit([
            Change::put(&Planet { number: 0, ore: 1 }),
            Change::put(&Planet { number: 7, ore: 1 }),
            Change::post(Envelope::private(MAIL, PlayerId::NOBODY, ada.id()).kept(), &Small([5; 3])),
        ])
    })
    .unwrap();
    let change_all = |store: &mut Game| {
        let mut ada = store.player_numbered(1)?.unwrap();
        let ben = store.id_of(2)?;
        let letter = store.newest_note()?;
        let envelope = store.letter(MAIL, ben, ada.id())?.unwrap();
        ada.score = 4;
        store.commit([
            Change::post(Envelope::public(NEWS, ben), &Small([1; 3])),
            Change::put(&Planet { number: 7, ore: 2 }),
            Change::save(&mut ada),
            Change::world(&Small([8; 3])),
            Change::post(Envelope::public(NEWS, ben), &Small([2; 3])),
            Change::remove::<Planet>(0),
            Change::put(&Planet { number: 9, ore: 3 }),
            Change::delete(ben),
            Change::save(&mut player("Cy", 5)),
            Change::remove_note(letter),
            Change::post(envelope, &Small([6; 3])),
        ])
    };
    let read = |drive: &Drive| play(drive, everything).unwrap_or_else(|_| std::panic!("{}", sim::notes()));
    let mut seen = std::collections::BTreeSet::new();
    let mut failures = 0;
    let attempt = |drive: &Drive| play(drive, change_all).is_ok();
    let changes = sim::each_failure(&drive, 6, attempt, |cut, is_done| {
        let found = read(&cut.fork());
        assert!(found == NEW || found == OLD && !is_done, "{found}");
        failures += 1;
        if failures % 23 == 0 {
            let recover = |drive: &Drive| play(drive, everything).is_ok();
            sim::each_failure(cut, 1, recover, |cut_again, _| {
                let settled = read(cut_again);
                assert!(settled == NEW || settled == OLD && !is_done, "{settled}");
            });
        }
        seen.insert(found);
    });
    assert!(changes > 50 && seen.len() == 2, "{changes} {seen:?}");
}

#[test]
fn a_deleted_players_place_is_used_again_and_their_id_never_reaches_the_newcomer() {
    play(&Drive::new(), |store| {
        let ada = join(store, "Ada");
        let mut ben = join(store, "Ben");
        store.commit([Change::post(Envelope::private(MAIL, ada.id(), ben.id()).kept(), &Small([1; 3]))])?;
        store.commit([Change::delete(ben.id())])?;
        let newcomer = join(store, "Ben");
        assert_eq!((newcomer.number(), store.last_number()), (2, 2));
        assert!(store.player(ben.id())?.is_none() && !store.is_current(&ben)?);
        assert_eq!(notes(store, MAIL, newcomer.id(), NoteId::NONE)?, []);
        assert_eq!(store.letter(MAIL, ada.id(), ben.id())?.err(), Some(Undeliverable::NoSuchPlayer));
        store.commit([Change::delete(ben.id())])?;
        assert!(store.player(newcomer.id())?.is_some());
        assert_eq!(store.save(&mut ben), Err(Stop::Disk));
        Ok(())
    })
    .unwrap();
}

#[test]
fn no_number_or_id_that_is_not_a_players_reads_as_damage() {
    let drive = Drive::new();
    play(&drive, |store| {
        join(store, "Ada");
        for number in [0, 2, MOST_PLAYERS, u16::MAX] {
            assert!(store.player_numbered(number)?.is_none());
            assert!(store.player(PlayerId::from_version_1(number))?.is_none());
        }
        Ok(())
    })
    .unwrap();
    assert_eq!(sim::notes(), "");
}

#[test]
fn a_change_that_would_undo_another_is_refused_whole_and_named() {
    type Mistake = fn(&mut Game, &mut Player<Small>) -> Result<(), Stop>;
    let mistakes: [(Mistake, &str); 3] = [
        (
            |store, ada| {
                store.save(&mut { *ada })?;
                store.commit([Change::world(&Small([1; 3])), Change::save(ada)])
            },
            "had an outdated copy of a player",
        ),
        (|store, ada| store.commit([Change::save(&mut { *ada }), Change::save(ada)]), "changed one player twice"),
        (|store, _| store.commit([&Small([1; 3]); 33].map(Change::world)), "made more than 32 changes"),
    ];
    for (mistake, cause) in mistakes {
        let drive = Drive::new();
        let mut ada = play(&drive, |store| Ok(join(store, "Ada"))).unwrap();
        assert_eq!(play(&drive, |store| mistake(store, &mut ada)), Err(Stop::Disk));
        assert!(sim::notes().contains(cause), "{}", sim::notes());
        assert_eq!(play(&drive, everything).unwrap(), "world 0, planets [], news [], 1 has 0 and []");
    }
}

#[test]
fn a_table_that_backups_would_miss_is_refused() {
    let drive = Drive::new();
    let put = |store: &mut Open<Small>| store.commit([Change::put(&Planet { number: 1, ore: 1 })]);
    assert_eq!(visit(&drive, put), Err(Stop::Disk));
    assert!(sim::notes().contains("that its StoreFile lacks") && drive.read("TEST.TAB").is_none());
}

#[test]
fn a_table_agrees_with_a_map_whatever_is_done_to_it() {
    let mut random = crate::door::random::Random::new(1);
    let mut model = std::collections::BTreeMap::new();
    let drive = Drive::new();
    for _ in 0..200 {
        let mut draw = |_| Planet { number: random.below(12), ore: random.below(3) as u16 };
        let rows = Vec::from_iter((0..6).map(&mut draw));
        let change = |row| match row {
            &Planet { number, ore: 0 } => Change::remove::<Planet>(number),
            _ => Change::put(row),
        };
        play(&drive, |store| store.commit(rows.iter().map(change))).unwrap();
        model.extend(rows.iter().map(|row| (row.number, row.ore)));
        model.retain(|_, ore| *ore != 0);
        assert_eq!(play(&drive, planets).unwrap(), Vec::from_iter(model.clone()));
    }
    let rows = play(&drive, |store| Ok(store.open.side(Planet::FILE)?.rows())).unwrap();
    assert!(rows <= 18, "the places of removed rows are not used again: {rows}");
}
