//! The store, with a record that spans two sectors so that a write can tear between them.

mod damage;
mod faults;
mod nodes;

use super::*;
use crate::sys::sim::{self, Drive};
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;

const FILE: &str = "TEST.DAT";
/// Where things are in it.
const INDEX: usize = 1024 + 2 * 1024;
const RECORDS: usize = INDEX + 20 * 1024;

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

fn load<T: Record>(store: &mut Store<T>, number: u16) -> Result<Player<T>, Stop> {
    let mut player = Player::new_zeroed();
    store.load(number, &mut player).map(|()| player)
}

/// Starts a program that opens the store and does `work`.
fn visit<T: Record, R>(drive: &Drive, work: impl FnOnce(&mut Store<T>) -> Result<R, Stop>) -> Result<R, Stop> {
    sim::boot(drive, "");
    work(&mut Store::open(&Lock::take(1)?, FILE.as_bytes())?)
}

/// A store of `P1`, `P2` and so on.
fn stocked<T: Record>(scores: &[i64]) -> Drive {
    let drive = Drive::new();
    let fill = |store: &mut Store<T>| {
        (1..).zip(scores).try_for_each(|(number, &score)| store.add(&mut player(&format!("P{number}"), score)))?;
        store.shared()[0] = 42;
        store.publish()
    };
    visit(&drive, fill).unwrap();
    drive
}

/// Everyone's score, with -1 for a lost record, once records, index and search have been seen to agree.
fn read_scores(store: &mut Store<Wide>) -> Result<Vec<i64>, Stop> {
    let players = (1..=store.players()).map(|number| load(store, number)).collect::<Result<Vec<_>, _>>()?;
    let scan = &mut Scan::default();
    for player in &players {
        assert_eq!(store.next(scan)?.map(|entry| entry.score), Some(player.score));
        assert_eq!((player.number(), player.data.0), (scan.number, [player.score as u8; 600]));
    }
    for player in players.iter().filter(|player| !player.name.is_empty()) {
        assert!(store.find(&name(&format!("p{}", player.number())), &mut Player::new_zeroed())?);
    }
    Ok(players.iter().map(|player| if player.name.is_empty() { -1 } else { player.score }).collect())
}

fn scores(drive: &Drive) -> Vec<i64> {
    visit(drive, read_scores).unwrap_or_else(|_| std::panic!("{}", sim::notes()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn version_1_is_these_bytes() {
    let drive = Drive::new();
    let make = |store: &mut Store<Small>| {
        store.add(&mut Player { season: 0x0102, mark: 0x0304, ..player("Zoé", -2) })?;
        store.shared()[0] = 42;
        store.publish()
    };
    visit(&drive, make).unwrap();
    let header =
        ["7a3523a4", "02000000", &hex(b"DOORJAMB"), "0100", &hex(b"SMALL   "), "0700", "4200", "0100", "0000", "2a"];
    let entry = ["b91a126d", "8260b961", "0201", "0403", "feffffffffffffff"];
    let name = format!("035a6f82{}", "00".repeat(37));
    let record = ["e3cddb42", "01000000", "0100", &name, "0201", "0403", "feffffffffffffff", "fefefe"];
    let blocks = [(&header[..], 512), (&header, 512), (&[], 1024), (&entry, 20_480), (&record, 512), (&record, 512)];
    let file = drive.read(FILE).unwrap();
    let mut rest = &file[..];
    for (fields, size) in blocks {
        assert_eq!(hex(rest.split_off(..size).unwrap()), format!("{:0<1$}", fields.concat(), 2 * size));
    }
    assert!(rest.is_empty());
}

#[test]
fn names_match_in_any_case_and_keep_the_first_spelling() {
    let drive = Drive::new();
    visit::<Small, _>(&drive, |store| {
        store.add(&mut player("Jürgen  Peña", 1))?;
        store.add(&mut player("Jurgen Pena", 2))?;
        let found = &mut Player::new_zeroed();
        for spelling in ["JÜRGEN PEÑA", "jürgen_peña", " Jürgen Peña NLN"] {
            assert!(store.find(&name(spelling), found)?, "{spelling}");
            assert_eq!(cp437::decode(found.name.bytes()), "Jürgen Peña");
        }
        assert!(!store.find(&name("Jürgen"), found)?);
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
        let found = &mut Player::new_zeroed();
        store.add(&mut player(&first, 1))?;
        assert!(!store.find(&name(&second), found)?);
        store.add(&mut player(&second, 2))?;
        assert!(store.find(&name(&second), found)? && found.number() == 2);
        let finder = &mut Finder::new();
        [&first, &second].iter().for_each(|text| finder.expect(&name(text)));
        finder.search(store)?;
        for (text, number) in [(&first, 1), (&second, 2)] {
            assert!(finder.find(store, &name(text), found)? && found.number() == number);
        }
        Ok(())
    })
    .unwrap();
}

#[test]
fn five_thousand_players_cost_one_index_to_search_and_one_record_to_save() {
    let drive = stocked::<Small>(&Vec::from_iter(1..=5000));
    visit::<Small, _>(&drive, |store| {
        let found = &mut Player::new_zeroed();
        for number in [1, 256, 257, 1024, 1025, 4097, 5000] {
            drive.take_counters();
            assert!(store.find(&name(&format!("p{number}")), found)?);
            assert_eq!((found.number(), found.score), (number, number.into()));
            let work = drive.take_counters();
            assert!(work.read <= 5000 * 20 + 2 * 66 && work.seeks <= 22 && work.written == 0, "{work:?}");
        }
        store.save(found)?;
        let work = drive.take_counters();
        assert_eq!((work.read, work.written, work.commits), (20, 20 + 2 * 66, 3));
        Ok(())
    })
    .unwrap();
}

#[test]
fn a_full_store_says_so_and_serves_those_that_it_has() {
    let drive = stocked::<Small>(&[5; MOST_PLAYERS as usize]);
    assert_eq!(visit::<Small, _>(&drive, |store| store.add(&mut player("Late", 0))), Err(Stop::Disk));
    assert_eq!(sim::notes(), "TEST.DAT: holds its limit of 8,192 players, so no more can join until a /RESET\r\n");
    assert_eq!(visit::<Small, _>(&drive, |store| store.find(&name("P8192"), &mut Player::new_zeroed())), Ok(true));
}
