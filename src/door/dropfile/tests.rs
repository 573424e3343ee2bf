//! Each board's way of writing each file, from `tests/fixtures`.

mod accounts;
mod others;
mod scrambled;

use super::*;
use crate::door::random::Random;
use crate::sys::sim::{self, Drive};
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;
use xtask::board::fixture;

const PASSWORD: &str = "SWORDFISH";

/// Name, alias, port, rate, seconds, ANSI and node.
const FIXTURES: [(&str, &str); 41] = [
    ("bbsdev-fossil/BBSDEV.DRP", "Zoé,,2,0,86400,true,2"),
    ("bbsdev-local/BBSDEV.DRP", "???? 17,,0,0,86400,false,2"),
    ("bbsdev-uart/BBSDEV.DRP", "Inky Pen,,2,0,86400,true,2"),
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
    ("short-tail/DOOR.SYS", "Ada Quill,,1,38400,2700,true,2"),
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
    ("wwiv/DOOR32.SYS", "Ada Quill,Inkwell,1,38400,3540,true,2"),
    ("wwiv/DORINFO1.DEF", "Ada Quill,,1,38400,2700,true,1"),
    ("wwiv/PCBOARD.SYS", "Ada Quill,,1,14400,36000,true,2"),
];

/// Reads the drop file `given`, with `switches` on the command line.
fn read_with(drive: &Drive, given: &str, switches: &str) -> Result<Caller, Stop> {
    sim::boot(drive, switches);
    let options = &mut Options::new(&[]);
    options.read_command_line()?;
    read(given.as_bytes(), options)
}

fn read_bytes(path: &str, bytes: &[u8], switches: &str) -> Result<Caller, Stop> {
    let drive = Drive::new();
    drive.write(path, bytes);
    read_with(&drive, path, switches)
}

/// The fixture with some of its lines changed, in UTF-8.
fn with_lines(path: &str, changes: &[(usize, &str)]) -> Vec<u8> {
    let file = String::from_utf8(fixture(path)).unwrap();
    let mut lines = Vec::from_iter(file.lines());
    changes.iter().for_each(|&(line, text)| lines[line - 1] = text);
    lines.join("\r\n").into_bytes()
}

fn shown(name: &Name) -> String {
    cp437::decode(name.bytes())
}

/// The caller in the form of `FIXTURES`, or what the sysop is told.
fn describe(drive: &Drive, given: &str, node: Option<u32>) -> String {
    match read_with(drive, given, &node.map(|node| format!("/NODE={node}")).unwrap_or_default()) {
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
        let drive = Drive::new();
        let folder = path.split('/').next().unwrap();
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
        ("gap/DOOR.SYS", 1, "2", "Ada Quill,,2,14400,2700,true,2"),
        ("gap/DOOR.SYS", 10, "Y", "Y,,1,14400,2700,true,2"),
        ("gap/DOOR.SYS", 17, "Never", "Ada Quill,,1,14400,2700,true,2"),
        ("gap/DOOR.SYS", 19, "255", "Ada Quill,,1,14400,2700,true,2"),
        ("wwiv/DOOR32.SYS", 9, "45", "Ada Quill,Inkwell,1,38400,2700,true,2"),
        ("bbsdev-fossil/BBSDEV.DRP", 3, "", "Zoé,,1,0,86400,true,2"),
        ("bbsdev-uart/BBSDEV.DRP", 3, "", "Inky Pen,,1,0,86400,true,2"),
        ("bbsdev-uart/BBSDEV.DRP", 3, "02A8,5", "Inky Pen,,5,0,86400,true,2"),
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
        ("bbsdev-fossil/BBSDEV.DRP", 2, "socket", "this should be local, fossil or uart, for a DOS door"),
        ("bbsdev-fossil/BBSDEV.DRP", 3, "COM1", "this should be a port from 0"),
        ("bbsdev-uart/BBSDEV.DRP", 3, "1", "this should be a UART's address and IRQ, such as 03F8,4"),
        ("gap/DOOR.SYS", 1, "Ada Quill", "this should be a COM port"),
        ("gap/DOOR.SYS", 2, "00:00", "this should be a rate in bps"),
        ("gap/DOOR.SYS", 20, "45", "this should be the caller's graphics"),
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
    let random = &mut Random::new(2);
    let mut refused = 0;
    for (path, _) in FIXTURES {
        let sound = fixture(path);
        for _ in 0..sim::rounds(300) {
            let read = read_bytes(path, &sim::mangle(&sound, &mut |limit| random.below(limit)), "/DROPCHARSET=UTF-8");
            let told = sim::notes();
            assert!(!told.contains(PASSWORD), "{told}");
            if let Err(stop) = read {
                assert!(stop == Stop::DropFile && told.starts_with(path), "{told}");
                refused += 1;
            }
        }
    }
    assert!((sim::rounds(1000)..sim::rounds(10_000)).contains(&refused), "{refused}");
}

#[test]
fn a_time_of_zero_is_named_until_the_sysop_says_that_it_means_no_limit() {
    for (path, line) in [("vision3-ada/DOOR32.SYS", 9), ("vision3-ada/DOOR.SYS", 18), ("vision3-ada/CHAIN.TXT", 16)] {
        let file = with_lines(path, &[(line, "0")]);
        assert_eq!(read_bytes(path, &file, "").unwrap().seconds, 0);
        let told = sim::notes();
        assert!(told.starts_with(&format!("{path} line {line}: the time left is 0")) && told.contains("NOLIMIT=YES"));
        assert_eq!(read_bytes(path, &file, "/NOLIMIT").unwrap().seconds, MOST_SECONDS);
        assert_eq!(sim::notes(), "");
    }
    let overrun = with_lines("vision3-ada/DOOR32.SYS", &[(9, "-3")]);
    assert_eq!(read_bytes("DOOR32.SYS", &overrun, "/NOLIMIT").unwrap().seconds, 0);
}

#[test]
fn utf8_is_read_once_it_is_declared_and_until_then_the_setting_is_named() {
    let mut pcboard = fixture("pcboard14/PCBOARD.SYS");
    pcboard[84..][..12].copy_from_slice("Zoé Müller".as_bytes());
    let door32 = with_lines("vision3-ada/DOOR32.SYS", &[(6, "Zoé Müller")]);
    for (path, file) in [("PCBOARD.SYS", pcboard), ("DOOR32.SYS", door32)] {
        assert_eq!(shown(&read_bytes(path, &file, "").unwrap().name), "Zo├⌐ M├╝ller");
        let told = sim::notes();
        assert!(told.starts_with(&format!("{path}: looks like UTF-8")) && told.contains("DROPCHARSET=UTF-8"), "{told}");
        assert_eq!(shown(&read_bytes(path, &file, "/DROPCHARSET=utf-8").unwrap().name), "Zoé Müller");
        assert_eq!(sim::notes(), "");
        assert_eq!(read_bytes(path, &file, "/DROPCHARSET=KOI8-R").err(), Some(Stop::Setup));
    }
    read_bytes("DOOR.SYS", &fixture("maximus/DOOR.SYS"), "/DROPCHARSET=UTF-8").unwrap();
    assert!(sim::notes().starts_with("DOOR.SYS line 10: is not UTF-8"));
}

#[test]
fn a_terminal_without_cp437_is_sent_only_its_own_characters() {
    let sent = |repertoire: Repertoire| {
        String::from_iter(cp437::encode("é½╔═█ÿ\u{A0}").iter().map(|&byte| char::from(repertoire.outgoing(byte))))
    };
    assert_eq!(sent(Repertoire::Ascii), "e?+-#y ");
    assert_eq!(sent(Repertoire::Latin1), "é½+-#y\u{A0}");
    assert!((0x80..=0xFF).all(|byte| (b' '..=b'~').contains(&Repertoire::Ascii.outgoing(byte))));
    assert_eq!([0xE9, 0xC0].map(|byte| Repertoire::Latin1.incoming(byte)), [Some(0x82), None]);
}
