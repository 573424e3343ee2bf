//! `docs/tutorial.md`, followed from `cargo dos new` on.

use crate::common::*;
use crate::outside::{Crate, commands_in};
use crate::tutorial_page::{Step, steps};

fn take(step: &Step, door: &Crate) {
    door.files.write("src/bin/hangman.rs", step.items.join("\n\n") + "\n");
    for (file, text) in &step.assets {
        door.files.write(file, text);
    }
}

#[track_caller]
fn assert_shows(printed: &str, phrases: &[&str]) {
    assert_eq!(phrases.iter().find(|phrase| !printed.contains(*phrase)), None, "{printed}");
}

#[test]
fn every_step_compiles_and_plays() {
    let [new, change_folder] = &commands_in("docs/tutorial.md")[..] else { panic!("the steps have changed") };
    assert_eq!(change_folder, "cd ../hangman");
    let [one_word, word_file, daily_limit, scores, new_field, tests] = &steps()[..] else {
        panic!("the steps have changed")
    };
    let door = &Crate::new("hangman", new);
    let play = |switches: &str, keys: &str| door.run(&format!("cargo run -- /NAME=Ada_Quill /PLAIN {switches}"), keys);

    take(one_word, door);
    assert_shows(&play("", "xmode "), &["M _ _ _ M", "Missed  X", "Spared! That is worth 50 points."]);

    take(word_file, door);
    let lost = play("", "jkqvwx ");
    assert!(["A B A C U S", "A C R O B A T", "A L B A T R O S S"].iter().any(|word| lost.contains(word)), "{lost}");
    door.files.write("WORDS.TXT", "baud\n");

    take(daily_limit, door);
    assert_shows(&play("", "pbx\x1bq"), &["Words left today   3", "Words left today   2", "Play on with your word"]);
    assert_shows(&play("/DAILY=1", "paud q"), &["B _ _ _", "worth 50 points", "Words left today   0"]);

    take(scores, door);
    assert_shows(&play("", "pbaud s q"), &["You are number 1 of 1"]);
    let bulletin = cp437::decode(&door.files.read("HANGMAN.TXT"));
    assert!(bulletin.lines().any(|line| line.contains("Ada Quill") && line.ends_with(" 60")), "{bulletin}");

    take(new_field, door);
    let upgraded = play("", "pbaud q");
    assert_shows(&upgraded, &["Points this month  60", "Points this month  120", "Bonus for the next 5"]);

    take(tests, door);
    assert_shows(&door.run("cargo test", ""), &["5 passed"]);
    door.run("cargo dos build", "");
    let board = Drive::at(door.files.path("dist/HANGMAN"));
    board.write("HANGMAN.DAT", door.files.read("HANGMAN.DAT"));
    board.write("NODE1/DOOR.SYS", ADA.door_sys());
    let call = &mut Machine::new(&board).free_kb(120).call("HANGMAN.EXE C:\\NODE1");
    call.wait_for("Wins in a row      1").settle();
    ends(call.send("q"), 0);
}
