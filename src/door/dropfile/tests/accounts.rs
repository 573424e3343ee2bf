//! One user in each file of each board: number 17, whose real name is Ada Quill and whose handle is Inky Pen.

use super::*;

/// Each file, and which of the number, the real name and the handle it gives.
pub const ADAS_FILES: [(&str, &str); 31] = [
    ("enigma-ada/DOOR.SYS", "number, real name, handle"),
    ("enigma-ada/DOOR32.SYS", "number, real name, handle"),
    ("enigma-ada/DORINFO2.DEF", ""),
    ("maximus-ada/CALLINFO.BBS", "number"),
    ("maximus-ada/CHAIN.TXT", "number, real name, handle"),
    ("maximus-ada/DOOR.SYS", "number, handle"),
    ("maximus-ada/DORINFO1.DEF", ""),
    ("mystic-ada/CHAIN.TXT", "number, real name, handle"),
    ("mystic-ada/DOOR.SYS", "number, real name, handle"),
    ("mystic-ada/DOOR32.SYS", "number, real name, handle"),
    ("mystic-ada/DORINFO1.DEF", ""),
    ("renegade-ada/CHAIN.TXT", "number, real name, handle"),
    ("renegade-ada/DOOR.SYS", "number, handle"),
    ("renegade-ada/SFDOORS.DAT", "number"),
    ("synchronet-ada/CALLINFO.BBS", "number"),
    ("synchronet-ada/CHAIN.TXT", "number, real name, handle"),
    ("synchronet-ada/DOOR.SYS", "number, handle"),
    ("synchronet-ada/DOOR32.SYS", "number, real name, handle"),
    ("synchronet-ada/DORINFO2.DEF", ""),
    ("synchronet-ada/PCBOARD.SYS", "number"),
    ("synchronet-ada/SFDOORS.DAT", "number"),
    ("synchronet-ada/TRIBBS.SYS", "number"),
    ("vision3-ada/CHAIN.TXT", "number, real name, handle"),
    ("vision3-ada/DOOR.SYS", "number, real name, handle"),
    ("vision3-ada/DOOR32.SYS", "number, real name, handle"),
    ("vision3-ada/DORINFO1.DEF", ""),
    ("wwiv-ada/CALLINFO.BBS", "number, real name"),
    ("wwiv-ada/CHAIN.TXT", "number, real name, handle"),
    ("wwiv-ada/DOOR.SYS", "number, real name, handle"),
    ("wwiv-ada/DOOR32.SYS", "number, real name, handle"),
    ("wwiv-ada/PCBOARD.SYS", "number, handle"),
];

fn account(path: &str, changes: &[(usize, &str)], switches: &str) -> Account {
    read_bytes(path, &with_lines(path, changes), switches).unwrap().account
}

#[test]
fn every_file_of_every_board_tells_of_the_same_account_and_the_same_45_minutes() {
    for (path, given) in ADAS_FILES {
        let caller = read_bytes(path, &fixture(path), "").expect(path);
        let account = caller.account;
        let expected = |what, value| if given.contains(what) { value } else { "" };
        assert_eq!(account.number.map(u32::from), given.contains("number").then_some(17), "{path}");
        assert_eq!(shown(&account.real_name).to_uppercase(), expected("real name", "ADA QUILL"), "{path}");
        assert_eq!(shown(&account.handle).to_uppercase(), expected("handle", "INKY PEN"), "{path}");
        assert_eq!((account.key, account.spelling, caller.seconds), (None, 0, 2700), "{path}");
        assert_eq!(sim::notes(), "");
    }
}

#[test]
fn synchronet_is_known_by_the_first_31_lines_of_its_door_sys_too() {
    let file = String::from_utf8(fixture("synchronet-ada/DOOR.SYS")).unwrap();
    let short = Vec::from_iter(file.lines().take(31)).join("\n");
    let account = read_bytes("DOOR.SYS", short.as_bytes(), "").unwrap().account;
    assert_eq!([shown(&account.real_name), shown(&account.handle)], ["", "Inky Pen"]);
}

#[test]
fn a_flag_is_no_alias() {
    let shifted = fixture("short-tail/DOOR.SYS");
    let flagged = with_lines("mystic-ada/DOOR.SYS", &[(36, "N")]);
    for (file, number) in [(shifted, None), (flagged, Some(17))] {
        let caller = read_bytes("DOOR.SYS", &file, "/ALIAS").unwrap();
        assert_eq!([caller.name, caller.alias, caller.account.handle].each_ref().map(shown), ["Ada Quill", "", ""]);
        assert_eq!(caller.account.number.map(u32::from), number);
    }
}

#[test]
fn the_key_outlives_an_alias_and_tells_two_of_one_alias_apart() {
    let key = |alias, key| account("bbsdev-uart/BBSDEV.DRP", &[(4, alias), (5, key)], "").key;
    // Stores keep the hash, so its value is fixed.
    assert_eq!(key("Inky Pen", "a").map(u64::from), Some(0xAF63_DC4C_8601_EC8C));
    assert_eq!(key("Иван", "a"), key("Inky Pen", "a"));
    assert_ne!(key("Inky Pen", "ключ"), key("Inky Pen", "клич"));
    assert_eq!(key("Inky Pen", ""), None);
    assert_eq!(shown(&account("bbsdev-local/BBSDEV.DRP", &[], "").handle), "????");
}

#[test]
fn names_that_cp437_cannot_spell_differ_and_are_the_same_in_each_file() {
    let utf8 = "/DROPCHARSET=UTF-8";
    let spelling = |name| account("vision3-ada/DOOR32.SYS", &[(6, name)], utf8).spelling;
    assert_eq!([spelling("Zoé"), spelling("Zoé?")], [0, 0]);
    let ivan = spelling("Иван Ли");
    assert!(ivan != 0 && ivan != spelling("Олег Ли"));
    assert_eq!(account("vision3-ada/DOOR.SYS", &[(10, "Иван Ли")], utf8).spelling, ivan);
    assert_eq!(account("vision3-ada/DORINFO1.DEF", &[(7, "Иван"), (8, "Ли")], utf8).spelling, ivan);
    assert_eq!(account("bbsdev-uart/BBSDEV.DRP", &[(4, "Иван Ли")], "").handle_spelling, ivan);
    for (switches, spelling) in [(utf8, 0), ("/DROPCHARSET=UTF-8 /ALIAS", ivan)] {
        let account = account("vision3-ada/CHAIN.TXT", &[(2, "Иван Ли")], switches);
        assert_eq!([account.spelling, account.handle_spelling], [spelling, ivan]);
    }
    // Both names come out as question marks, and are still two names.
    let both = account("vision3-ada/DOOR.SYS", &[(10, "Иван Ли"), (36, "Олег Ли")], utf8);
    assert!(!both.real_name.is_empty() && both.handle_spelling == spelling("Олег Ли"));
}
