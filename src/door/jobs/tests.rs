//! The two lists. Each game tests the switches on its own files.

use super::*;
use crate::door::lists::{bans::is_banned, masked_words::censor};
use crate::door::name::Name;
use crate::sys::sim::{self, Drive};
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;

fn censored(list: impl AsRef<[u8]>, text: &str) -> String {
    let drive = Drive::new();
    let mut text = cp437::encode(text);
    drive.write("BADWORDS.TXT", list);
    sim::boot(&drive, "");
    censor(&mut text);
    cp437::decode(&text)
}

#[test]
fn whole_words_are_masked_in_any_case_and_stars_widen_them() {
    let list = cp437::encode("; none\nrat ; a rodent\nBlast*\n*weed\nold boot\nzoé\n*\n**\n");
    for (text, masked) in [
        ("Rat! A RAT's rate, pirate rat", "***! A ***'s rate, pirate ***"),
        ("blasted sandblast", "******* sandblast"),
        ("tumbleweed weeds", "********** weeds"),
        ("you Old Boot, ZOÉ, none", "you ********, ***, none"),
        ("", ""),
    ] {
        assert_eq!(censored(&list, text), masked);
    }
}

#[test]
fn a_list_reads_the_same_however_it_was_saved_and_one_that_cannot_be_read_is_named() {
    for list in ["rat\nzoe", "rat\r\nzoe\r\n\x1acat", "\u{FEFF}\trat \r\r\n\r\nzoe\r"] {
        assert_eq!(censored(list, "rat zoe cat"), "*** *** cat");
    }
    assert_eq!(censored(b"\xFF\xFEr\0a\0t\0", "rat"), "rat");
    assert!(sim::notes().starts_with("BADWORDS.TXT: saved as UTF-16"));
}

#[test]
fn a_failure_at_any_write_of_a_ban_loses_no_other() {
    let drive = Drive::new();
    let name = |name: &str| Name::new(name.as_bytes()).unwrap();
    drive.write("BANNED.TXT", "; Trouble\nOld_Rogue ; for good");
    let ban = |drive: &Drive| {
        sim::boot(drive, "");
        Lock::take(1).and_then(|lock| bans::set(&lock, &name("New; Rogue"), Verdict::Banned)).is_ok()
    };
    sim::each_failure(&drive, 3, ban, |drive, succeeded| {
        sim::boot(drive, "");
        assert!(is_banned(&[&name("Ada"), &name("old rogue")]) && !is_banned(&[&Name::NOBODY]));
        assert!(is_banned(&[&name("NEW; Rogue")]) || !succeeded);
        assert!(ban(drive));
        assert_eq!(drive.read("BANNED.TXT").unwrap(), b"; Trouble\r\nOld_Rogue ; for good\r\n\"New; Rogue\"\r\n");
    });
}

#[test]
fn a_mangled_list_only_ever_stars_text_out() {
    let random = &mut crate::door::random::Random::new(1);
    let text = "Rat! A blasted tumbleweed, Zoé";
    let mut masked = 0;
    for _ in 0..sim::rounds(2000) {
        let found = censored(
            sim::mangle(b"; none\nrat ; a rodent\nBlast*\n*weed\n*\n", &mut |limit| random.below(limit)),
            text,
        );
        assert!(found.chars().count() == 30 && found.chars().zip(text.chars()).all(|(is, was)| is == was || is == '*'));
        masked += usize::from(found != text);
    }
    assert!(masked > sim::rounds(1000), "{masked}");
}

#[test]
fn a_mangled_backup_is_restored_or_refused_with_the_game_untouched() {
    const FILES: &[&[u8]] = &[b"A.DAT", b"B.DAT"];
    let sound = Drive::new();
    let random = &mut crate::door::random::Random::new(2);
    let mut refused = 0;
    ["A.DAT", "B.DAT"].iter().for_each(|name| sound.write(name, name.repeat(9)));
    sim::boot(&sound, "");
    back_up(&Lock::take(1).unwrap(), FILES).unwrap();
    sound.write("A.DAT", "later");
    for _ in 0..sim::rounds(2000) {
        let drive = sound.fork();
        let backup = sim::mangle(&sound.read("A.001").unwrap(), &mut |limit| random.below(limit));
        drive.write("A.001", &backup);
        sim::boot(&drive, "");
        if backup::restore(&Lock::take(1).unwrap(), FILES, b"A.001").is_err() {
            assert!(
                sim::notes().starts_with("A.001: is not a whole backup") && drive.read("A.DAT").unwrap() == b"later"
            );
            refused += 1;
        } else {
            assert!(drive.read("A.002").is_some() && drive.read("A.DAT").is_none_or(|file| file.len() < backup.len()));
        }
        assert_eq!(drive.read("A.RST"), None);
    }
    assert!((sim::rounds(1000)..sim::rounds(2000)).contains(&refused), "{refused}");
}

#[test]
fn quotes_and_remarks_in_an_older_list_mean_what_they_did() {
    let drive = Drive::new();
    drive.write("BANNED.TXT", "\"Ace\" ; said \"hi\"\n;Eve\n; \"a;b\"\nMal;2\n");
    sim::boot(&drive, "");
    let banned = |name: &str| is_banned(&[&Name::new(name.as_bytes()).unwrap()]);
    assert_eq!(["\"Ace\"", "Mal", "Mal;3"].map(banned), [true; 3]);
    assert_eq!(["Ace", "Eve", ";Eve", "a;b"].map(banned), [false; 4]);
}
