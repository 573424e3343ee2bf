//! The store, with a record that spans two sectors so that a write can tear between them.

mod accounts;
mod appending;
mod backups;
mod batches;
mod damage;
mod faults;
mod journal;
mod nodes;
mod released;
mod transactions;
mod upgrades;

use super::header::Header;
use super::*;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::sys::sim::{self, Drive};
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const FILE: &str = "TEST.DAT";
/// Where things are in it.
const INDEX: usize = 1536 + 32 * 1024 + 2 * 1024;
const RECORDS: usize = INDEX + 28 * 1024;

static WIDE: StoreFile<Wide, Small> = StoreFile::new(FILE.as_bytes());
static SMALL: StoreFile<Small, Small> = StoreFile::new(FILE.as_bytes());

/// A record that the tests keep a store of.
trait Subject: Record + 'static {
    const STORE: &'static StoreFile<Self, Small>;
}

impl Subject for Wide {
    const STORE: &'static StoreFile<Self, Small> = &WIDE;
}

impl Subject for Small {
    const STORE: &'static StoreFile<Self, Small> = &SMALL;
}

type Open<'a, T> = GameStore<'a, T, Small>;

/// Every byte is the low byte of the score, so that a mixture of two saves shows.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Wide([u8; 600]);

impl Record for Wide {
    const KIND: [u8; 8] = *b"WIDE    ";
    const VERSION: u16 = 1;
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Small([u8; 3]);

impl Record for Small {
    const KIND: [u8; 8] = *b"SMALL   ";
    const VERSION: u16 = 7;
}

fn name(text: &str) -> Name {
    Name::new(&cp437::encode(text)).unwrap()
}

fn player<T: Record>(text: &str, score: i64) -> Player<T> {
    let mut player = Player { name: name(text), ..Player::new_zeroed() };
    set_score(&mut player, score);
    player
}

fn set_score<T: Record>(player: &mut Player<T>, score: i64) {
    player.score = score;
    player.as_mut_bytes()[size_of::<Player<()>>()..].fill(score as u8);
}

fn load<T: Subject>(store: &mut Open<T>, number: u16) -> Result<Player<T>, Stop> {
    Ok(store.player_numbered(number)?.expect("there is such a player"))
}

/// Starts a program that opens the store and does `work`.
fn visit<T: Subject, R>(drive: &Drive, work: impl FnOnce(&mut Open<T>) -> Result<R, Stop>) -> Result<R, Stop> {
    sim::boot(drive, "");
    work(&mut T::STORE.open(&Lock::take(1)?)?)
}

/// A store of `P1`, `P2` and so on.
fn stocked<T: Subject>(scores: &[i64]) -> Drive {
    let drive = Drive::new();
    let fill = |store: &mut Open<T>| {
        let mut numbered = (1..).zip(scores);
        store.import(|all| {
            numbered.try_for_each(|(number, &score)| all.save(&mut player(&format!("P{number}"), score)))
        })?;
        store.save_world(&Small([42; 3]))
    };
    visit(&drive, fill).unwrap();
    drive
}

/// Everyone's score, with -1 for a vacant row, once records, index, search and count have been seen to agree.
fn read_scores(store: &mut Open<Wide>) -> Result<Vec<i64>, Stop> {
    let rows = (1..=store.last_number()).map(|number| store.player_numbered(number)).collect::<Result<Vec<_>, _>>()?;
    let mut scan = Scan::default();
    for player in rows.iter().flatten() {
        assert_eq!(store.next_player(&mut scan)?.map(|entry| entry.score), Some(player.score));
        assert_eq!((player.number(), player.data.0), (scan.number, [player.score as u8; 600]));
        assert_eq!(store.player_named(&player.name)?.map(|found| found.id()), Some(player.id()));
    }
    assert!(store.next_player(&mut scan)?.is_none());
    assert_eq!(usize::from(store.players()), rows.iter().flatten().count());
    Ok(rows.iter().map(|row| row.map_or(-1, |player| player.score)).collect())
}

fn scores(drive: &Drive) -> Vec<i64> {
    visit(drive, read_scores).unwrap_or_else(|_| std::panic!("{}", sim::notes()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn version_2_is_these_bytes() {
    let drive = Drive::new();
    let make = |store: &mut Open<Small>| {
        let mut zoe = Player { season: 0x0102, mark: 0x0304, ..player("Zoé", -2) };
        zoe.account = StoredAccount {
            key: AccountKey::of(5),
            speech: SpeechChoice::NOT_MADE,
            number: 6,
            real_name: name("Z"),
            handle: name("Zoé"),
            spelling: 0,
            handle_spelling: 7,
        };
        store.import(|all| all.save(&mut zoe))?;
        store.save_world(&Small([42; 3]))
    };
    visit(&drive, make).unwrap();
    let format = [&hex(b"DOORJAMB"), "0200", &hex(b"SMALL   "), "0700", "b800"].concat();
    let counts = ["0100", "00000000", "00000000", "01000000", "0000"].concat();
    let rest = [&"00".repeat(5), "01", &"00".repeat(63), "0120", "000000"].concat();
    let header = ["d321b249", "03000000", &format, &counts, "0700", "0300", "da1f4b7e", &rest, "2a2a2a"];
    let earlier = ["357b236c", "02000000", &format, &counts, "0700", "0300", "12d941ff", &rest];
    let indexed = ["8260b961", "41fe3b010500", "8222", "0201", "0403", "feffffffffffffff"].concat();
    let entry = ["5192bc52", &indexed];
    let zoe = format!("035a6f82{}", "00".repeat(37));
    let account = ["0500000000000000", "06000000", "015a", &"00".repeat(39), &zoe, "00000000", "07000000"].concat();
    let row = ["6005fdbf", "01000000", "0100", "01000000", &indexed, &zoe, &account, "fefefe"];
    let headers = [(&header[..], 512), (&header, 512), (&earlier, 512)];
    let blocks = headers
        .into_iter()
        .chain([(&[][..], 32 * 1024 - 512), (&[], 3 * 512), (&entry, 28_672)])
        .chain([(&row[..], 512); 3]);
    let file = drive.read(FILE).unwrap();
    let mut rest = &file[..];
    for (fields, size) in blocks {
        assert_eq!(hex(rest.split_off(..size).unwrap()), format!("{:0<1$}", fields.concat(), 2 * size));
    }
    assert!(rest.is_empty());
}

#[test]
fn names_match_in_any_case_and_keep_the_first_spelling() {
    visit::<Small, _>(&Drive::new(), |store| {
        store.save(&mut player("Jürgen  Peña", 1))?;
        store.save(&mut player("Jurgen Pena", 2))?;
        for spelling in ["JÜRGEN PEÑA", "jürgen_peña", " Jürgen Peña NLN"] {
            let found = store.player_named(&name(spelling))?.expect(spelling);
            assert_eq!(cp437::decode(found.name.bytes()), "Jürgen Peña");
        }
        assert!(store.player_named(&name("Jürgen"))?.is_none());
        Ok(())
    })
    .unwrap();
}

#[test]
fn every_letter_that_has_a_capital_in_cp437_folds_to_it() {
    for byte in 0..=u8::MAX {
        let letter = cp437::decode(&[byte]);
        assert_eq!(letter.encode_utf16().next(), Some(crate::cp437::to_unicode(byte)));
        let capital = cp437::encode(&letter.to_uppercase());
        let expected = if capital.len() == 1 && capital != b"?" { capital[0] } else { byte };
        assert_eq!(crate::cp437::to_upper(byte), expected, "{letter}");
    }
}

#[test]
fn two_names_with_one_hash_are_two_players() {
    let mut seen = std::collections::HashMap::new();
    let mut names = (0u64..).map(|number| format!("{:X}", number.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
    let (first, second) = names.find_map(|text| Some((seen.insert(name(&text).hash(), text.clone())?, text))).unwrap();
    visit::<Small, _>(&Drive::new(), |store| {
        store.save(&mut player(&first, 1))?;
        assert!(store.player_named(&name(&second))?.is_none());
        store.save(&mut player(&second, 2))?;
        assert_eq!(store.player_named(&name(&second))?.map(|found| found.number()), Some(2));
        store.import(|all| {
            [&first, &second].iter().for_each(|text| all.expect(&name(text)));
            for (text, number) in [(&first, 1), (&second, 2)] {
                assert_eq!(all.find(&name(text))?.map(|found| found.number()), Some(number));
            }
            Ok(())
        })
    })
    .unwrap();
}

#[test]
fn among_five_thousand_a_name_costs_one_scan_and_then_none() {
    let drive = stocked::<Small>(&Vec::from_iter(1..=5000));
    visit::<Small, _>(&drive, |store| {
        for number in [1, 256, 257, 1024, 1025, 4097, 5000] {
            for (most_bytes, most_accesses) in [(5000 * 28 + 2000, 9), (2000, 2)] {
                drive.take_counters();
                let found = store.player_named(&name(&format!("p{number}")))?.unwrap();
                assert_eq!((found.number(), found.score), (number, number.into()));
                let work = drive.take_counters();
                assert!(work.read <= most_bytes && work.accesses <= most_accesses, "{work:?}");
            }
        }
        let mut renamed = load(store, 4097)?;
        renamed.name = name("Other");
        store.save(&mut renamed)?;
        assert!(store.player_named(&name("P4097"))?.is_none(), "a hint is not taken on trust");
        store.save(&mut player("P4097", 0))?;
        assert_eq!(store.player_named(&name("P4097"))?.map(|found| found.number()), Some(5001));
        Ok(())
    })
    .unwrap();
}

#[test]
fn a_move_costs_five_accesses_once_its_row_is_loose_and_scans_keep_few_rows_so() {
    let drive = stocked::<Wide>(&[1, 2, 3, 4, 5]);
    let cost = |work: &dyn Fn(&mut Open<Wide>) -> Result<(), Stop>| {
        let lock = Lock::take(1).unwrap();
        drive.take_counters();
        work(&mut WIDE.open(&lock).unwrap()).unwrap();
        drive.take_counters().accesses
    };
    let score = |number, score| {
        cost(&|store| {
            let player = &mut load(store, number)?;
            set_score(player, score);
            store.save(player)
        })
    };
    let scan = || cost(&|store| store.latest_season().map(drop));
    assert_eq!([score(1, 1), score(1, 6), score(1, 7), scan(), score(1, 8)], [5, 8, 5, 4, 5]);
    assert_eq!([2, 3, 4].map(|number| score(number, 9)), [8; 3]);
    assert!(scan() > 3 && scan() > 3);
    assert_eq!([scan(), score(1, 10)], [3, 8]);
    assert_eq!(scores(&drive), [10, 9, 9, 9, 5]);
}

#[test]
fn a_full_store_says_so_serves_those_that_it_has_and_has_room_after_a_deletion() {
    let drive = stocked::<Small>(&[5; MOST_PLAYERS as usize]);
    assert_eq!(visit::<Small, _>(&drive, |store| store.save(&mut player("Late", 0))), Err(Stop::Full));
    assert_eq!(sim::notes(), "TEST.DAT: holds its limit of 8,192 records, so no more can be added\r\n");
    visit::<Small, _>(&drive, |store| {
        let last = store.player_named(&name("P8192"))?.unwrap();
        assert!(store.is_full());
        store.commit([Change::delete(last.id())])?;
        assert!(!store.is_full());
        store.save(&mut player("Late", 0))?;
        assert!(store.is_full());
        Ok(())
    })
    .unwrap();
}

#[test]
fn the_ranking_comes_a_page_at_a_time_with_ties_to_the_lower_number() {
    let drive = stocked::<Small>(&[5, 9, 5, 1, 9, 7]);
    visit::<Small, _>(&drive, |store| {
        let gone = load(store, 6)?.id();
        store.commit([Change::delete(gone)])?;
        let reader = Rank::of(&load(store, 3)?);
        let mut page = heapless::Vec::<Rank, 2>::new();
        for numbers in [&[2, 5][..], &[1, 3], &[4], &[]] {
            let standing = store.turn_page(0, &mut page, Some(reader))?;
            assert_eq!(Vec::from_iter(page.iter().map(|rank| rank.number)), numbers);
            assert_eq!((standing.players, standing.place), (5, Some(4)));
        }
        let leaders = store.leaders::<3>(0)?;
        assert_eq!(Vec::from_iter(leaders.iter().map(|leader| cp437::decode(leader.name.bytes()))), ["P2", "P5", "P1"]);
        assert!(store.leaders::<3>(1)?.is_empty());
        Ok(())
    })
    .unwrap();
}
