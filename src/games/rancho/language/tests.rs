//! RNGAME.TX_ against the source, and a sysop's RNGAME.TXL over it.

use super::*;
use crate::games::rancho::play::tests::{Call, as_saved, resort};
use doorjamb_sim::{self as sim, Drive};
use std::collections::BTreeSet;
use std::prelude::rust_2024::*;
use xtask::board::rancho::messages;

/// The game's source, without its tests.
fn source(folder: &std::path::Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let kept = paths.filter(|path| path.file_stem().is_some_and(|stem| stem != "tests"));
    let text = String::from_iter(kept.map(|path| std::fs::read_to_string(&path).unwrap_or_else(|_| source(&path))));
    String::from_iter(text.lines().filter(|line| !line.trim().starts_with("//")))
}

/// The name in each use of a macro, and how many arguments follow it.
fn uses(source: &str, opening: &str) -> Vec<(String, usize)> {
    let read = |text: &str| {
        let (name, rest) = text
            .split_once('"')
            .filter(|(before, _)| before.trim().len() < 40 && before.split_whitespace().count() < 3)?
            .1
            .split_once('"')?;
        let mut depth = 1;
        let top = rest.chars().map_while(|char| {
            depth += i32::from("([{".contains(char)) - i32::from(")]}".contains(char));
            (depth > 0).then_some(if depth == 1 { char } else { 'x' })
        });
        Some((name.into(), String::from_iter(top).split(',').filter(|part| !part.trim().is_empty()).count()))
    };
    source.split(opening).skip(1).filter(|text| !text.starts_with('$')).filter_map(read).collect()
}

/// How many arguments the variants of a message use.
fn arguments(name: &str) -> usize {
    let variants = messages()[name].iter().map(|variant| variant.replace("~{", ""));
    let last = |variant: String| variant.split('{').skip(1).map(|field| field.as_bytes()[0] - b'a' + 1).max();
    variants.filter_map(last).max().unwrap_or(0).into()
}

#[test]
fn the_source_and_the_shipped_file_have_the_same_messages_and_no_argument_is_missing() {
    let source = source(&xtask::root().join("src/games/rancho"));
    let spoken = uses(&source, "speak!(");
    let named = uses(&source, "message!(");
    let used = BTreeSet::from_iter(spoken.iter().chain(&named).map(|(name, _)| name));
    let shipped = BTreeSet::from_iter(messages().keys());
    let usual = BTreeSet::from_iter(shipped.iter().copied().filter(|name| !name.contains('/')));
    assert_eq!(Vec::from_iter(used.symmetric_difference(&usual)), Vec::<&&String>::new());
    for (name, wording) in shipped.iter().filter_map(|name| name.split_once('/')) {
        assert!(messages().contains_key(name) && ["spoken", "again", "narrow"].contains(&wording), "{name}/{wording}");
    }
    for (name, count) in &spoken {
        for wording in shipped.iter().filter(|wording| wording.split('/').next() == Some(name)) {
            assert!(arguments(wording) <= *count, "{wording} is given {count} arguments");
        }
    }
    // What is said through a variable is checked as it is said. Refusals and hints never have arguments.
    for name in shipped.iter().filter(|name| name.starts_with("refuse.") || name.starts_with("hint.")) {
        assert_eq!(arguments(name), 0, "{name}");
    }
    let hashes = BTreeSet::from_iter(shipped.iter().map(|name| Message::new(name.as_bytes())));
    assert!(hashes.len() == shipped.len() && hashes.len() + 2 <= MOST_MESSAGES);
}

/// The number of mistakes, and what the sysop is told.
fn compiled(drive: &Drive, own: impl AsRef<[u8]>) -> (Result<u16, Stop>, String) {
    drive.write("RNGAME.TXL", own);
    sim::boot(drive, "");
    // Notes are held back until the lock has gone.
    let mistakes = compile(&Lock::take(1).unwrap(), &mut || {});
    (mistakes, sim::notes())
}

#[test]
fn the_shipped_file_is_a_sound_sysops_file_too() {
    let drive = Drive::with_assets("rancho");
    assert_eq!(compiled(&drive, drive.read("RNGAME.TX_").unwrap()), (Ok(0), String::new()));
}

#[test]
fn a_sysops_messages_win_however_they_were_saved_and_the_rest_fall_back() {
    let own =
        "; Ours\nLANGUAGE 1\nROOM.PROMPT=¿Qué? {c$9}/{a}~~\\\\ \\\nrefuse.no_exit = Uno\\nDos\nrefuse.no_exit = Tres\n";
    for saved in as_saved(own) {
        let drive = resort();
        drive.write("RNGAME.TXL", saved);
        let mut call = Call::new(&drive, "Ada");
        assert_eq!(call.prompt(), "¿Qué?      $124/80~\\");
        call.keys("ee").has("Uno Dos").has("Tres");
        call.keys("v").is("refuse.not_here");
        assert_eq!(call.hang_up(), "");
        drive.remove("RNGAME.TXL");
        Call::new(&drive, "Ada").all().is("room.prompt");
    }
}

#[test]
fn each_mistake_names_its_line_and_our_message_stands_in() {
    let mistakes = [
        ("refuse.no_exits = No", "no message has this name"),
        ("refuse.no_exit No", "should be: name = text"),
        ("refuse.no_exit = No {a}", "uses an argument that this message does not have"),
        ("refuse.no_exit = No ~q", "a ~ must be followed by a code"),
        ("refuse.no_exit = No \\t", "a backslash must be followed by"),
        ("refuse.no_exit = No {", "an opening brace must be followed by an argument's letter"),
        ("room.prompt = {a", "a brace is not closed"),
        ("say.ask = Again", "the variants of a message must follow one another"),
    ];
    for (line, cause) in mistakes {
        let drive = resort();
        let (result, notes) =
            compiled(&drive, format!("LANGUAGE 1\nsay.ask = A\nphone.none = B\n{line}\nitem.none = Nil"));
        assert!(result == Ok(1) && notes.starts_with(&format!("RNGAME.TXL line 4: {cause}")), "{line}: {notes}");
        Call::new(&drive, "Ada").keys("ei").is("refuse.no_exit").has("Nil").is("room.prompt");
    }
}

#[test]
fn no_variant_comes_twice_before_all_have_come() {
    sim::boot(&resort(), "");
    let language = &mut Language::new();
    let mut text = Line::new();
    language.open(&Lock::take(1).unwrap(), &mut || {}).unwrap();
    let count = language.variants(message!("bout.hit"));
    let said = BTreeSet::from_iter((0..count).map(|_| {
        language.next(message!("bout.hit"), &mut text);
        text.to_vec()
    }));
    assert!(count >= 20 && said.len() == count.into());
}

#[test]
fn a_mangled_language_file_never_ends_a_call() {
    let drive = resort();
    let mut random = Random::new(3);
    let lines = messages()
        .iter()
        .filter(|(name, _)| ["room.", "status.", "map.", "dir"].iter().any(|kind| name.starts_with(kind)));
    let whole = String::from_iter(lines.map(|(name, variants)| format!("{name} = {}\n", variants[0])));
    for _ in 0..sim::rounds(60) {
        let drive = drive.fork();
        let mangled = sim::mangle(whole.as_bytes(), &mut |limit| random.below(limit));
        drive.write("RNGAME.TXL", [b"LANGUAGE 1\n", &mangled[..]].concat());
        let mut call = Call::new(&drive, "Ada");
        call.keys("wyg");
        let notes = call.hang_up();
        let is_expected =
            |note: &str| note.starts_with("RNGAME.TXL line") || note.starts_with("RNGAME.TXL: looks like UTF-8");
        assert!(notes.lines().all(is_expected), "{notes}");
    }
}
