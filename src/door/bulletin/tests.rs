//! One text in every format.

use super::*;
use crate::sys::sim::{self, Drive};
use crate::text;
use doorjamb_dosbox::{Terminal, cp437};
use std::prelude::rust_2024::*;

const FILES: [&str; 6] = ["GEN\\BLT16", "B.ANS", "B.PCB", "B.BBS", "B.ASC", "B.HTM"];

fn board() -> Drive {
    let drive = Drive::new();
    drive.write("GEN\\BLT1", "another door's");
    drive.write("B.CFG", "ASCII=GEN\\BLT16\nANSI=B.ANS\nPCBOARD=B.PCB\nWILDCAT=B.BBS\nPIPE=B.ASC\nHTML=B.HTM");
    drive
}

fn publish_name(drive: &Drive, name: &str) -> Result<(), Stop> {
    sim::boot(drive, "");
    let options = &mut Options::new(&[]);
    let name = cp437::encode(name);
    options.read_config(b"B.CFG", &[])?;
    write_bulletins(options, 1, text!("Top"), |out| say!(out, "~L─\n~e~J{}\n", &name[..]))
}

fn texts(drive: &Drive) -> [Option<String>; 6] {
    FILES.map(|file| drive.read(file).map(|bytes| cp437::decode(&bytes)))
}

#[test]
fn each_format_has_its_own_colour_codes() {
    let drive = board();
    publish_name(&drive, "Zoé").unwrap();
    let [ascii, _, pcboard, wildcat, pipe, html] = texts(&drive).map(Option::unwrap);
    assert_eq!(ascii, "-\r\nZoé\r\n");
    assert_eq!(pcboard, "@X0E─\r\n@X1CZoé\r\n@X07");
    assert_eq!(wildcat, "@0E@─\r\n@1C@Zoé\r\n@07@");
    assert_eq!(pipe, "|14|16─\r\n|12|17Zoé\r\n|07|16");
    assert!(html.starts_with("<!DOCTYPE html>\r\n<title>Top</title>"));
    assert!(html.ends_with(
        "<span style=\"color:#FF5;background:#000\">&#9472;\r\n\
         </span><span style=\"color:#F55;background:#00A\">Zo&#233;\r\n</span></pre>\r\n"
    ));
    for left_by_the_board in ["\x1b[0m", "\x1b[1;5;35;42m"] {
        let screen = Terminal::new().feed(left_by_the_board).feed(drive.read("B.ANS").unwrap()).feed("x").screen();
        assert_eq!(screen.to_string(), "─\nZoé\nx");
        assert_eq!([0, 1, 2].map(|row| screen.cell(row, 0).attribute), [0x0E, 0x1C, 0x07]);
    }
}

#[test]
fn no_name_is_a_code_in_any_format() {
    let drive = board();
    publish_name(&drive, "NAME").unwrap();
    let frames = texts(&drive).map(Option::unwrap);
    for (name, on_a_board, on_the_web) in [
        ("@X4F@HANGUP@", "ªX4FªHANGUPª", "@X4F@HANGUP@"),
        ("|04|CL", "│04│CL", "|04|CL"),
        ("<b>&\"", "<b>&\"", "&#60;b&#62;&#38;&#34;"),
        ("\x1b[2J\x01r\x03\x1a\r\n", "?[2J?r????", "?[2J?r????"),
        ("%LF%UN", "÷LF÷UN", "%LF%UN"),
        ("~1{}", "≈1{}", "~1{}"),
    ] {
        publish_name(&drive, name).unwrap();
        for ((file, frame), text) in FILES.iter().zip(&frames).zip(texts(&drive)) {
            let shown = if *file == "B.HTM" { on_the_web } else { on_a_board };
            assert_eq!(text.unwrap(), frame.replace("NAME", shown), "{file}");
        }
    }
}

#[test]
fn none_is_ever_half_written_and_the_next_call_tidies_up() {
    let drive = board();
    let finished = board();
    let long = "New ".repeat(200);
    publish_name(&drive, "Old").and(publish_name(&finished, &long)).unwrap();
    let old = texts(&drive);
    let new = texts(&finished);
    let write = |drive: &Drive| publish_name(drive, &long).is_ok();
    let changes = sim::each_failure(&drive, 4, write, |cut, done| {
        let found = texts(cut);
        assert!((0..6).all(|at| found[at] == new[at] || !done && [&old[at], &None].contains(&&found[at])));
        assert!(found.iter().filter(|text| text.is_none()).count() <= 1);
        assert!(write(cut) && texts(cut) == new && !cut.names().concat().contains(['$', '!']));
    });
    assert!(changes >= 36);
}

#[test]
fn one_that_cannot_be_written_is_named_and_holds_up_no_other() {
    let drive = Drive::new();
    drive.write("B.CFG", "ASCII=NOWHERE\\B.TXT\nPIPE=B.ASC");
    assert_eq!(publish_name(&drive, "Ada"), Err(Stop::Disk));
    assert!(sim::notes().ends_with(
        "folder\r\nNOWHERE\\B.TXT: this bulletin could not be written; check its folder in the config file\r\n"
    ));
    assert!(drive.read("B.ASC").is_some());
}

#[test]
fn nothing_of_a_longer_bulletin_is_left_in_one_that_takes_its_file() {
    let drive = board();
    let fresh = board();
    publish_name(&drive, &"Old ".repeat(200)).and(publish_name(&drive, "New")).unwrap();
    publish_name(&fresh, "New").unwrap();
    assert!(texts(&drive) == texts(&fresh) && drive.names() == fresh.names());
}
