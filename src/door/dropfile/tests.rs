//! Each board's way of writing each file, from `tests/fixtures`.

use super::*;
use crate::door::random::Random;
use crate::sys::sim::{self, Drive};
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;
use xtask::board::fixture;

const PASSWORD: &str = "SWORDFISH";

/// Name, alias, port, rate, seconds, ANSI and node.
const FIXTURES: [(&str, &str); 39] = [
    ("bbsdev-fossil/BBSDEV.DRP", "Zoé,,2,0,86400,true,2"),
    ("bbsdev-local/BBSDEV.DRP", "???? 17,,0,0,86400,false,2"),
    ("doorway/DOOR.SYS", "ADA QUILL,,1,2400,2700,true,1"),
    ("enigma-local/DOOR32.SYS", "Ada Quill,Inkwell,0,38400,2700,true,2"),
    ("enigma/DOOR.SYS", "Ada Quill,Inkwell,1,57600,15360,true,2"),
    ("enigma/DOOR32.SYS", "Ada Quill,Inkwell,1,115200,2700,true,2"),
    ("enigma/DORINFO0.DEF", "Inkwell,,1,57600,2700,true,0"),
    ("gap/DOOR.SYS", "Ada Quill,,1,14400,2700,true,2"),
    ("maximus-local/DORINFO1.DEF", "ADA QUILL,,0,0,2700,false,1"),
    ("maximus/DOOR.SYS", "Zoé,Zoé,1,28800,86400,true,0"),
    ("maximus/DORINFO1.DEF", "Zoé,,1,28800,2700,true,1"),
    ("mystic/DOOR.SYS", "Ada Quill,Inkwell,1,38400,2700,true,2"),
    ("pcboard-local/PCBOARD.SYS", "ADA QUILL,,0,0,2700,false,2"),
    ("pcboard-old/PCBOARD.SYS", "ADA QUILL,,1,2400,2700,true,1"),
    ("pcboard-old-local/PCBOARD.SYS", "ADA QUILL,,0,0,2700,false,1"),
    ("pcboard14/PCBOARD.SYS", "ADA QUILL,,1,14400,2700,true,1"),
    ("pcboard15/PCBOARD.SYS", "ADA QUILL,,1,14400,2700,true,2"),
    ("rbbs/DORINFO2.DEF", "ADA QUILL,,1,38400,2700,true,2"),
    ("remoteaccess/DORINFO1.DEF", "ADA QUILL,,1,14400,2700,true,1"),
    ("renegade/DOOR.SYS", "Inkwell,Inkwell,1,14400,2700,true,2"),
    ("spitfire/SFDOORS.DAT", "Ada Quill,,1,14400,2700,true,2"),
    ("synchronet-local/DOOR.SYS", "Ada Quill,Inkwell,0,14400,2700,true,2"),
    ("synchronet/chain.txt", "Ada Quill,Inkwell,1,38400,32767,true,1"),
    ("synchronet/door.sys", "Ada Quill,,1,115200,36000,false,2"),
    ("synchronet/door32.sys", "Ada Quill,Inkwell,1,38400,2700,true,2"),
    ("synchronet/dorinfob.def", "ADA QUILL,,1,38400,2700,true,11"),
    ("synchronet/pcboard.sys", "Ada Quill,,1,11520,2700,true,2"),
    ("tribbs-local/TRIBBS.SYS", "Ada Quill,Inkwell,0,0,2700,false,2"),
    ("tribbs/TRIBBS.SYS", "Ada Quill,Inkwell,1,14400,2700,true,2"),
    ("wildcat-local/CALLINFO.BBS", "Ada Quill,,0,38400,2700,false,2"),
    ("wildcat/CALLINFO.BBS", "Ada Quill,,1,38400,2700,true,2"),
    ("wildcat/DOOR.SYS", "Ada Quill,Inkwell,1,14400,2700,true,2"),
    ("wwiv-local/CHAIN.TXT", "Ada Quill,Inkwell,0,0,3540,true,1"),
    ("wwiv/CALLINFO.BBS", "Ada Quill,,1,38400,2700,true,2"),
    ("wwiv/CHAIN.TXT", "Ada Quill,Inkwell,1,14400,3540,true,1"),
    ("wwiv/DOOR.SYS", "Ada Quill,Inkwell,1,14400,2700,true,2"),
    ("wwiv/DOOR32.SYS", "Ada Quill,Inkwell,1,38400,86400,true,2"),
    ("wwiv/DORINFO1.DEF", "Ada Quill,,1,38400,2700,true,1"),
    ("wwiv/PCBOARD.SYS", "Ada Quill,,1,14400,86400,true,2"),
];

/// The caller in the form of `FIXTURES`, or what the sysop is told.
fn describe(drive: &Drive, given: &str, node: Option<u32>) -> String {
    sim::boot(drive, "");
    match read(given.as_bytes(), node) {
        Ok(Caller { name, alias, port, rate, seconds, ansi, node, .. }) => {
            assert_eq!(sim::notes(), "");
            let [name, alias] = [name, alias].map(|name| cp437::decode(name.bytes()));
            format!("{name},{alias},{port},{rate},{seconds},{ansi},{node}")
        }
        Err(stop) => {
            assert_eq!(stop, Stop::DropFile);
            sim::notes().trim_end().into()
        }
    }
}

fn describe_file(path: &str, bytes: &[u8]) -> String {
    let drive = Drive::new();
    drive.write(path, bytes);
    describe(&drive, path, None)
}

/// The fixture with another text on one line.
fn edited(path: &str, line: usize, text: &str) -> String {
    let file = cp437::decode(&fixture(path));
    let mut lines = Vec::from_iter(file.lines());
    lines[line - 1] = text;
    describe_file(path, &cp437::encode(&lines.join("\r\n")))
}

#[test]
fn every_fixture_is_read_as_a_file_and_from_its_folder_and_is_not_written_to() {
    for (path, expected) in FIXTURES {
        let (drive, folder) = (Drive::new(), path.split('/').next().unwrap());
        drive.write(path, fixture(path));
        drive.write(&format!("{folder}/USERS.DAT"), "not a drop file");
        for given in [path, folder, &format!("C:\\{folder}\\")] {
            assert_eq!(describe(&drive, given, None), expected, "{path} as {given}");
        }
        assert_eq!(drive.take_counters().written, 0);
    }
}

#[test]
fn line_ends_padding_and_a_byte_order_mark_change_nothing() {
    for (path, expected) in FIXTURES.iter().filter(|(path, _)| !path.to_uppercase().ends_with("PCBOARD.SYS")) {
        let is_utf8 = path.ends_with(".DRP");
        let text = if is_utf8 { String::from_utf8(fixture(path)).unwrap() } else { cp437::decode(&fixture(path)) };
        let text = text.replace('\r', "");
        let mut forms = Vec::from_iter(["\n", "\r", "\r\r\n", " \t\r\n"].map(|end| text.replace('\n', end)));
        forms.extend([text.strip_suffix('\n').unwrap().into(), format!("{text}\x1a\x1a{PASSWORD}")]);
        let encode = |form: &String| if is_utf8 { form.clone().into_bytes() } else { cp437::encode(form) };
        let forms = forms.iter().map(encode).chain([format!("\u{feff}{text}").into_bytes()]);
        forms.for_each(|form| assert_eq!(describe_file(path, &form), *expected, "{path}: {}", form.escape_ascii()));
    }
}

#[test]
fn odd_values_mean_what_the_board_meant() {
    for (path, line, text, expected) in [
        ("gap/DOOR.SYS", 1, "LOCAL", "Ada Quill,,0,14400,2700,true,2"),
        ("gap/DOOR.SYS", 1, "com12:", "Ada Quill,,12,14400,2700,true,2"),
        ("gap/DOOR.SYS", 18, "-29536", "Ada Quill,,1,14400,2700,true,2"),
        ("gap/DOOR.SYS", 19, "99999999999", "Ada Quill,,1,14400,86400,true,2"),
        ("gap/DOOR.SYS", 20, "NG", "Ada Quill,,1,14400,2700,false,2"),
        ("gap/DOOR.SYS", 20, "RIP", "Ada Quill,,1,14400,2700,true,2"),
        ("doorway/DOOR.SYS", 1, "Com Truly", "Com Truly,,1,2400,2700,true,1"),
        ("doorway/DOOR.SYS", 1, "007", "007,,1,2400,2700,true,1"),
        ("doorway/DOOR.SYS", 4, "-2", "ADA QUILL,,1,2400,0,true,1"),
        ("wildcat/DOOR.SYS", 10, "", "Inkwell,Inkwell,1,14400,2700,true,2"),
    ] {
        assert_eq!(edited(path, line, text), expected);
    }
    let mut overrun = fixture("pcboard14/PCBOARD.SYS");
    overrun[109..111].copy_from_slice(&(-3i16).to_le_bytes());
    assert_eq!(describe_file("PCBOARD.SYS", &overrun), "ADA QUILL,,1,14400,0,true,1");
}

#[test]
fn a_fault_is_named_by_file_line_and_cause() {
    for (path, line, text, cause) in [
        ("gap/DOOR.SYS", 19, PASSWORD, "this should be the time left"),
        ("gap/DOOR.SYS", 10, "", "the caller has no name; check what the board writes there"),
        ("gap/DOOR.SYS", 10, &"x".repeat(41), "this should be a name of 40 characters at most"),
        ("gap/DOOR.SYS", 11, &"x".repeat(256), "longer than the limit of 255 characters"),
        ("rbbs/DORINFO2.DEF", 4, PASSWORD, "this should be a COM port"),
        ("enigma/DOOR32.SYS", 1, "3", "this should be 0, 1 or 2"),
        ("bbsdev-fossil/BBSDEV.DRP", 1, "2.0", "this should be version 1"),
        ("bbsdev-fossil/BBSDEV.DRP", 2, "socket", "this should be local or fossil, for a DOS door"),
        ("bbsdev-fossil/BBSDEV.DRP", 3, "", "this should be a port from 0"),
    ] {
        assert_eq!(edited(path, line, text), format!("{path} line {line}: {cause}"));
    }
    let short = describe_file("CHAIN.TXT", b"17\r\nInkwell\r\n");
    assert_eq!(short, "CHAIN.TXT line 3: missing; this kind of drop file has 21 lines or more");
    assert!(describe_file("PCBOARD.SYS", &[b' '; 128]).contains("not one of PCBoard's layouts"));
    assert!(describe_file("DOOR.SYS", b"\xFF\xFEC\0O\0M\0").contains("UTF-16"));
    assert!(describe(&Drive::new(), "N1\\DOOR.SYS", None).starts_with("N1\\DOOR.SYS: no such file or folder; check"));
    assert!(describe(&Drive::new(), "N1", None).starts_with("N1: neither a drop file nor a folder with one"));
}

#[test]
fn in_a_folder_the_newest_file_wins_and_of_equals_the_best_kind() {
    for (door_sys_minute, expected) in [(100, 2700), (99, 2700), (60, 3540)] {
        let drive = Drive::new();
        drive.write_at_minute("CHAIN.TXT", fixture("wwiv/CHAIN.TXT"), 100);
        drive.write_at_minute("DOOR.SYS", fixture("wwiv/DOOR.SYS"), door_sys_minute);
        assert!(describe(&drive, ".", None).contains(&format!(",{expected},")));
    }
}

#[test]
fn among_several_nodes_dorinfos_the_node_decides() {
    let drive = Drive::new();
    drive.write("DORINFO1.DEF", fixture("wwiv/DORINFO1.DEF"));
    drive.write("DORINFO2.DEF", fixture("rbbs/DORINFO2.DEF"));
    drive.write("DORINF12.DEF", fixture("maximus/DORINFO1.DEF"));
    assert!(describe(&drive, ".", None).ends_with("say which is this call's with /NODE=n"));
    for (node, name) in [(1, "Ada Quill,"), (2, "ADA QUILL,"), (12, "Zoé,"), (7, "Ada Quill,")] {
        assert!(describe(&drive, ".", Some(node)).starts_with(name), "node {node}");
    }
}

#[test]
fn no_mangled_file_crashes_the_door_or_has_its_password_told() {
    let (random, mut refused) = (&mut Random::new(2), 0);
    for (path, _) in FIXTURES {
        let sound = fixture(path);
        for _ in 0..sim::rounds(300) {
            let told = describe_file(path, &sim::mangle(&sound, &mut |limit| random.below(limit)));
            if told.starts_with(path) {
                assert!(!told.contains(PASSWORD), "{told}");
                refused += 1;
            }
        }
    }
    assert!((sim::rounds(1000)..sim::rounds(8000)).contains(&refused), "{refused}");
}
