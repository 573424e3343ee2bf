//! What the docs say of the tests and of the files.

use crate::games::rancho::rules::meeting::Card;
use crate::games::rancho::world::desk::Guest;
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

/// A change here needs a new version of the record, and of `docs/rancho.md`.
#[test]
fn the_record_is_laid_out_as_documented() {
    let places = [
        offset_of!(Guest, score),
        offset_of!(Guest, data.account.handle),
        offset_of!(Guest, data.account.room),
        offset_of!(Guest, data.account.seen),
        offset_of!(Guest, data.account.mail),
        offset_of!(Guest, data.round),
        offset_of!(Guest, data.bout),
        offset_of!(Guest, data.experience),
        offset_of!(Guest, data.attributes),
        offset_of!(Guest, data.toy),
        size_of::<Guest>(),
        size_of::<Card>(),
    ];
    assert_eq!(places, [55, 63, 100, 107, 208, 240, 261, 311, 323, 347, 373, 42]);
}
