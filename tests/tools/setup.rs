//! `/SETUP` on the native doors.

use super::*;
use std::process::{Command, Stdio};

const DOORS: [(&str, &str); 4] = [
    ("cover11", env!("CARGO_BIN_EXE_cover11")),
    ("slguppy", env!("CARGO_BIN_EXE_slguppy")),
    ("rancho", env!("CARGO_BIN_EXE_rancho")),
    ("breed", env!("CARGO_BIN_EXE_breed")),
];

fn command(program: &str, drive: &Drive, words: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.current_dir(drive.path("door")).args(words).stdin(Stdio::null());
    command
}

#[track_caller]
fn output(command: &mut Command, errorlevel: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(errorlevel), "{command:?}: {text}");
    text
}

fn text(drive: &Drive, name: &str) -> String {
    String::from_utf8(drive.read(name)).unwrap()
}

#[test]
fn it_finds_mystic_beside_the_door_and_its_line_brings_a_caller_in() {
    for (name, program) in DOORS {
        let drive = Drive::new();
        drive.write("board/mystic.dat", "").write("board/temp2/door32.sys", fixture("enigma/DOOR32.SYS"));
        drive.write("door/answers", "mystic\n\nZoé's\n\n");
        let answers = std::fs::File::open(drive.path("door/answers")).unwrap();
        let said = output(command(program, &drive, &["/SETUP"]).stdin(answers), 0);
        assert!(said.contains("Mystic, found in") && said.contains("No faults."), "{said}");

        let how = text(&drive, &format!("door/{}.HOW", name.to_uppercase()));
        let lines = Vec::from_iter(how.lines().filter_map(|line| line.strip_prefix("    ")));
        let line = lines[0].replace("%P", "temp2/");
        output(command("sh", &drive, &["-c", &line]).current_dir(drive.path("board")), 1);
        assert!(text(&drive, "door/DOORJAMB.LOG").contains("Inkwell hung up"));
        assert!(std::fs::read(lines[1]).is_ok_and(|scores| scores.contains(&b'|')), "{how}");
        assert!(cp437::decode(&drive.read(&format!("door/{}.CFG", name.to_uppercase()))).contains("Zoé's"));
    }
}

#[test]
fn every_boards_lines_have_their_blanks_filled() {
    let drive = Drive::new();
    for folder in ["door", "board/gfiles", "board/menus/v3/ansi", "board/public_html"] {
        drive.write(&format!("{folder}/README"), "");
    }
    let program = DOORS[0].1;
    let help = output(&mut command(program, &drive, &["/SETUP", "/?"]), 0);
    let boards = Vec::from_iter(help.split("Boards:").nth(1).unwrap().split_whitespace());
    assert_eq!(boards.len(), 8);
    for board in boards {
        output(&mut command(program, &drive, &["/SETUP", &format!("/BBS={board}"), "/AT=../board", "/YES"]), 0);
        let how = text(&drive, "door/COVER11.HOW");
        assert!(!how.contains(['<', '\r']) && how.contains("after each call"), "{how}");
    }
    drive.write("board/temp/2/door32.sys", fixture("enigma/DOOR32.SYS"));
    output(&mut command(drive.path("door/cover11-talisman.sh").to_str().unwrap(), &drive, &["2"]), 1);
    assert!(!text(&drive, "door/nativedoor.json").contains('<'));
}

/// Rancho's description is held against its table of keywords, beside that table.
#[test]
fn each_description_has_the_doors_own_settings_and_their_limits() {
    let switches = |program, drive: &Drive| {
        let help = output(&mut command(program, drive, &["/?"]), 0);
        let names = help.lines().filter_map(|line| line.strip_prefix("  /")?.split(['=', ' ']).next());
        Vec::from_iter(names.map(String::from))
    };
    for (name, program) in DOORS.into_iter().filter(|(name, _)| *name != "rancho") {
        let drive = Drive::new();
        drive.write("door/README", "");
        let path = xtask::root().join(format!("assets/{name}/{}.SE_", name.to_uppercase()));
        let description = std::fs::read_to_string(path).unwrap();
        let kits = switches(DOORS[2].1, &drive);
        for own in switches(program, &drive).iter().filter(|switch| !kits.contains(switch)) {
            let line = description.lines().find(|line| line.starts_with(&format!("Setting {own} |"))).expect(own);
            if let Some((least, most)) = line.split(" |").nth(2).unwrap().trim().split_once(" to ") {
                let said = output(&mut command(program, &drive, &[&format!("/{own}=x")]), 5);
                assert!(said.contains(&format!("from {least} to {most}\n")), "{said}");
            }
        }
    }
}

#[test]
fn a_caller_whose_name_is_the_switch_gets_no_set_up() {
    let drive = Drive::new();
    drive.write("door/DOORJAMB.LOG", "");
    let guppies = DOORS[1].1;
    assert!(output(&mut command(guppies, &drive, &["/SETUP", "/EDIT", "/PLAYS=9"]), 5).contains("DOORJAMB_SETUP=1"));
    assert!(output(&mut command(DOORS[0].1, &drive, &["/NAME=Al", "/SETUP"]), 5).contains("first word"));
    assert!(!drive.path("door/SLGUPPY.CFG").exists());
    output(command(guppies, &drive, &["/SETUP", "/EDIT", "/PLAYS=9"]).env("DOORJAMB_SETUP", "1"), 0);
    assert!(text(&drive, "door/SLGUPPY.CFG").starts_with(".\\\r\n9\r\n"));
}
