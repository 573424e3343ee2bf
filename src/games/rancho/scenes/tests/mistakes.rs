//! Faulty files.

use super::*;
use crate::games::rancho::maze::MazeFile;
use crate::games::rancho::play::tests::as_saved;
use crate::games::rancho::scenes::{Occasion, compile};
use doorjamb::prelude::Random;
use doorjamb_sim::Reply;

/// What the sysop is told when the add-ons are compiled.
fn reports(drive: &Drive) -> Vec<String> {
    sim::boot(drive, "");
    compile(&Lock::take(1).unwrap(), &mut MazeFile::reopen().unwrap().unwrap(), Occasion::Always, &mut || {}).unwrap();
    sim::notes().lines().map(String::from).collect()
}

#[test]
fn each_mistake_and_dead_end_is_named_once_by_its_file_and_line() {
    // The first line of each is line 3, and `^` marks the one that is to be named.
    let cases = [
        ("^Hello there", "Hello is nothing that a line can do"),
        ("^> ~q", "a ~ must be followed by"),
        ("^> ~1", "a ~ must be followed by"),
        ("^> {nmae}", "braces may hold"),
        ("^> ~(open", "opens a box"),
        ("^> \x1b[2J", "has a control character"),
        ("^> {#s}{#s}{#s}{#s}{#s}", "more than 4 counters"),
        ("^+ More", "+ must follow"),
        (&format!("^| {}", "#".repeat(80)), "wider than 79"),
        (&format!("^news {}", "n".repeat(151)), "more than 150"),
        ("^news ~Lhi", "news can have no ~ code"),
        ("^portrait ..\\x", "is no name"),
        ("^if levle > 3: end", "nothing in this file sets"),
        ("^if level > x: end", "has x for a number"),
        ("^if level 3: end", "has 3 where a colon"),
        ("^if chance 100: end", "has 100 for a chance"),
        ("^if best luck: end", "has luck for stamina"),
        ("^if man: if key: end", "has a second if"),
        (&format!("^if {}man: end", "key and ".repeat(8)), "more than 8 tests"),
        ("^else: end", "else must follow"),
        ("> A\n^also: end", "also must follow"),
        ("if man: end\n^also: > A", "is never reached"),
        ("^set level", "level means something"),
        ("^set s", "is a scene's name"),
        ("^set OTHER.x", "belongs to another file"),
        ("^set x 256", "has 256 for a count"),
        ("^give cash", "has (nothing) for an amount"),
        ("^give cash 5 ; why", "ends in a remark"),
        ("^give luck 1", "cannot give luck"),
        ("^take skill 1", "cannot take skill"),
        ("^give item 17", "has 17 for a special item"),
        ("^encounter man +10 vain Al", "has +10 for the levels"),
        ("^encounter man 1 Al", "has Al for vain"),
        ("^task win: Win", "belongs in a favour"),
        ("^again", "belongs in an episode"),
        ("^choice yes end Yes", "has yes for the choice's key"),
        ("choice a end A\n^choice A end B", "has the key of an earlier choice"),
        ("^at pool\nend", "pool is no place"),
        ("^at room 801\nend", "has 801 for a room"),
        ("^at room 3 \"open\nend", "quotation is not closed"),
        ("at bar\n^at shop\nend", "is a second at"),
        ("end\n^once", "belongs just under the title"),
        ("^when chance 5\nend", "when cannot test"),
        ("end\n^scene s Again\nend", "is the name of something else"),
        ("end\n^scene t\nend", "needs a title"),
        ("end\n^scene t Empty", "no line follows its title"),
        ("end\n^episode E\nend", "must follow a serial"),
        ("end\n^serial t T", "has no episode"),
        ("^go nowhere", "dead end: it goes to a part that this scene does not have"),
        ("^if man: choice a end A\nif key: choice b end B", "dead end: every choice"),
        ("go a\n^part a\nif man: go a", "dead end: this part can come round again"),
        ("go a\n^part a\nchoice a a Again", "dead end: no way leads"),
        ("end\n^part a\n> Lost", "never reached: no go or choice"),
        ("end\n^> Late", "never reached; after go or end"),
        ("if man: end\nelse: end\n^> Late", "never reached; after go or end"),
        ("choice a end A\n^> Late", "never reached; after the choices"),
        ("go a\npart a\n^part a", "a is taken"),
    ];
    let drive = park_with("");
    for (lines, cause) in cases {
        install(&drive, "TEST.SCN", &format!("scene s Title\n{}", lines.replace('^', "")));
        let line = 3 + lines.lines().position(|line| line.starts_with('^')).unwrap();
        let told = reports(&drive);
        let is_named = told.first().is_some_and(|first| first.starts_with(&format!("TEST.SCN line {line}: ")));
        assert!(is_named && told[0].contains(cause), "{lines}: {told:?}");
        assert_eq!(told[1..], ["TEST.SCN: is left out. Mistakes: 1"], "{lines}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let many = |count, line: &dyn Fn(usize) -> String| String::from_iter((0..count).map(line));
    let cases = [
        (many(401, &|scene| format!("scene s{scene} S\nend\n")), "line 802: is past the limit of 400"),
        (
            format!("scene s S\n{}", many(500, &|flag| format!("set f{flag}\n"))),
            "line 502: f499 is past the limit of 500",
        ),
        (format!("scene s S\n{}", many(32, &|part| format!("go p{part}\npart p{part}\n"))), "limit of 31 parts"),
        (format!("scene s S\n{}", many(9, &|key| format!("choice {key} end C\n"))), "line 11: is past the limit of 8"),
        (format!("scene s S\n{}", "> A line\n".repeat(3000)), "line 2: is too long for one scene"),
        (format!("scene s S\n> {}", "a".repeat(254)), "line 3: longer than the limit of 255"),
        (";\n".repeat(66_000), "longer than the limit of 128 KB"),
    ];
    for (text, cause) in cases {
        let told = reports(&park_with(&text));
        assert!(told[0].starts_with("TEST.SCN") && told[0].contains(cause), "{cause}: {told:?}");
    }
    assert_eq!(reports(&park_with(&"oops\n".repeat(99)))[20..], ["TEST.SCN: is left out. Mistakes: 99"]);
    let drive = park_with("");
    (0..64).for_each(|file| install(&drive, &format!("F{file}.SCN"), ""));
    install(&drive, "A B.SCN", "");
    let told = reports(&drive);
    assert!(
        told.len() == 2 && told[0].starts_with("A B.SCN: is left out") && told[1].starts_with("TEST.SCN: is left out")
    );
}

#[test]
fn a_faulty_file_is_logged_and_left_out_and_the_others_play() {
    let drive = porch_with("> @sound");
    install(&drive, "BAD.SCN", "place bad Bad\n> Fine so far\nscene worse Worse\ngo nowhere");
    drive.write("NEWER.SCN", "; Remarks come first.\nSCENES 2\n");
    let mut call = Call::new(&drive, "Ada");
    call.keys("j").has("@sound");
    call.all().lacks("Bad");
    drop(call);
    let log = String::from_utf8(drive.read("DOORJAMB.LOG").unwrap()).unwrap();
    let (result, told) = job(&drive, "/CHECK");
    for report in ["BAD.SCN line 5: is a dead end", "BAD.SCN: is left out", "NEWER.SCN line 2: should be SCENES 1"] {
        assert!(log.contains(report) && told.contains(report), "{log}{told}");
    }
    assert!(result == Err(Stop::Setup) && told.contains("Files in use: 1."), "{told}");
    ["BAD.SCN", "NEWER.SCN"].into_iter().for_each(|file| drive.remove(file));
    assert_eq!(job(&drive, "/CHECK").0, Ok(()));
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let text = "; Ours\nscenes\t1\nPLACE Shed The Shed\n\tSET Cups 2\n  IF cups>=2 AND NOT man :>¿Qué?\t{#CUPS}\nChoice b Go-On Buy\nPart GO-ON\n>Done\n";
    for saved in as_saved(text) {
        let drive = park_with("");
        drive.write("TEST.SCN", saved);
        let mut call = Call::new(&drive, "Ada");
        call.keys("j\r").has("¿Qué? 2 (B) Buy").has("Done");
        assert_eq!(call.hang_up(), "");
    }
}

/// The text with a few of its words put in the place of others, which gets further into the parser than noise does.
fn with_words_mixed(text: &str, random: &mut Random) -> Vec<u8> {
    let mut words = Vec::from_iter(text.split_inclusive([' ', '\n']));
    for _ in 0..=random.below(3) {
        let from = random.below(words.len() as u32) as usize;
        let to = random.below(words.len() as u32) as usize;
        words[to] = words[from];
    }
    words.concat().into()
}

#[test]
fn a_mangled_add_on_is_named_or_plays_and_never_ends_a_call() {
    let start = park_with("");
    let serial = "serial s S\nepisode E\nat rooms 9-10\n| ~Jart\nadd n -1\n> {#n} {a|b}\nif n or not key: again\nepisode F\ngo a end\npart a\n";
    let whole =
        sample().replace("scene lemonade", "place lemonade").replace("at bar", "").replace("level >= 2", "level")
            + serial;
    let mut random = Random::new(13);
    let mut played = 0;
    for round in 0..sim::rounds(600) {
        let drive = start.fork();
        let mangled = match round % 2 {
            0 => sim::mangle(whole.as_bytes(), &mut |limit| random.below(limit)),
            _ => with_words_mixed(&whole, &mut random),
        };
        drive.write("TEST.SCN", mangled);
        let told = reports(&drive);
        assert!(told.iter().all(|report| report.starts_with("TEST.SCN")), "{told:?}");
        if told.is_empty() {
            let mut call = Call::new(&drive, "Ada");
            call.keys(["j1\rj\r\r\rj\r", "j1hccccj\r"][round / 2 % 2]);
            call.reply(Reply::HangUp);
            call.terminal.check().unwrap();
            assert_eq!(call.ended.take(), Some((Err(Stop::Carrier), String::new())));
            played += 1;
        }
    }
    assert!(played > 50, "{played}");
}
