//! What the docs say of the tests and of the files.

use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::records::PlayerRecord;
use core::mem::offset_of;
use std::path::Path;
use std::prelude::rust_2024::*;

fn source(path: &Path) -> String {
    match path.read_dir() {
        Ok(folder) => folder.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => std::fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

#[test]
fn every_test_in_the_table_of_features_exists() {
    let source = ["src", "tests"].map(|folder| source(&xtask::root().join(folder))).concat();
    let tests = Vec::from_iter(source.split("#[test]").filter_map(|test| test.split_once("fn ")?.1.split('(').next()));
    let page = std::fs::read_to_string(xtask::root().join("docs/rancho-features.md")).unwrap();
    let is_name =
        |word: &&str| word.contains('_') && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    let named = Vec::from_iter(page.split('`').skip(1).step_by(2).filter(is_name));
    assert!(named.len() > 100);
    assert_eq!(Vec::from_iter(named.into_iter().filter(|name| !tests.contains(name))), [""; 0]);
}

/// A change here needs a new version of the record, and of `docs/rancho-formats.md`.
#[test]
fn the_record_is_laid_out_as_documented() {
    let places = [
        offset_of!(PlayerRecord, score),
        offset_of!(PlayerRecord, data.person.handle),
        offset_of!(PlayerRecord, data.person.room),
        offset_of!(PlayerRecord, data.person.seen),
        offset_of!(PlayerRecord, data.person.old_mail),
        offset_of!(PlayerRecord, data.round),
        offset_of!(PlayerRecord, data.encounter),
        offset_of!(PlayerRecord, data.experience),
        offset_of!(PlayerRecord, data.attributes),
        offset_of!(PlayerRecord, data.toy),
        size_of::<PlayerRecord>(),
        size_of::<RosterCard>(),
    ];
    assert_eq!(places, [30, 181, 218, 225, 326, 372, 393, 450, 462, 486, 512, 43]);
}
