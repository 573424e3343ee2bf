//! The kit as another author meets it: the example door, and a door in a crate outside this checkout.

mod common;

use common::*;
use std::path::Path;
use std::process::{Command, Stdio};

/// Rolls until there is a pot, and gives its size.
fn fill_pot(call: &mut Call) -> i64 {
    (0..100).map(|_| figure(&call.enter("r"), "The pot is")).find(|&pot| pot > 0).expect("the die shows only ones")
}

#[test]
fn the_example_keeps_each_callers_pot_and_ranks_them() {
    let drive = Drive::new();
    xtask::install("pig", &drive.path("")).unwrap();
    let ring = |name| {
        drive.write("DOOR.SYS", Caller { name, ..ADA }.door_sys());
        let mut call = Machine::new(&drive).free_kb(120).call("PIG.EXE DOOR.SYS");
        call.wait_for(&format!("Hello, {name}!")).settle();
        call
    };
    ends(ring("Bo Lark").send("bq"), 0);
    let call = &mut ring("Ada Quill");
    let pot = fill_pot(call);
    ends(call.hang_up(), 1);

    let call = &mut ring("Ada Quill");
    assert_eq!(figure(&call.enter("b"), "have banked is"), pot);
    ends(call.send("q"), 0);
    let screen = call.screen();
    let top = screen.find("The boldest pigs").unwrap().0;
    let row = |place: usize| Vec::from_iter(screen.row(top + place).split_whitespace()).join(" ");
    assert_eq!([row(1), row(2)], [format!("Ada Quill {pot}"), "Bo Lark 0".into()]);
}

/// Runs a line of the manual, and gives what it printed.
fn obey(line: &str, folder: &Path, keys: &str) -> String {
    let words = Vec::from_iter(line.split('#').next().unwrap().split_whitespace());
    let input = Drive::new();
    input.write("KEYS", keys);
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).env_remove("CARGO_TARGET_DIR").env("USER", "Cy Wren");
    let output = command.stdin(Stdio::from(std::fs::File::open(input.path("KEYS")).unwrap())).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

#[test]
fn a_door_in_another_crate_builds_and_plays_as_the_manual_says() {
    let page = std::fs::read_to_string(xtask::root().join("docs/kit.md")).unwrap();
    let lines = Vec::from_iter(page.split("```sh\n").nth(1).unwrap().lines().take_while(|line| *line != "```"));
    let [new, "cd ../mydoor", play, build] = lines[..] else { panic!("the steps have changed: {lines:?}") };
    let outside = Drive::new();
    let folder = &outside.path("mydoor");
    obey(&new.replace("../mydoor", folder.to_str().unwrap()), xtask::root(), "");

    let source = folder.join("src/bin/mydoor.rs");
    std::fs::write(&source, std::fs::read_to_string(&source).unwrap().replace("Hello,", "Welcome to mine,")).unwrap();
    outside.write("mydoor/assets/mydoor/read.me", "é\n");
    assert!(obey(play, folder, "q").contains("Welcome to mine, Cy Wren!"));
    assert!(obey(build, folder, "").starts_with("dist/MYDOOR: "));
    assert_eq!(outside.read("mydoor/dist/MYDOOR/READ.ME"), b"\x82\r\n");
    let checked = Machine::new(&Drive::at(folder.join("dist/MYDOOR"))).call("MYDOOR.EXE /CHECK DOOR.SYS").wait_exit();
    assert!(checked.screen.contains("No faults."), "{:?}", checked.screen);
}
