//! Switches and config files, however they were typed and saved.

use super::settings::*;
use super::*;
use crate::door::random::Random;
use crate::door::stop::Stop;
use crate::sys::sim::{self, Drive};
use doorjamb_dosbox::cp437;
use std::prelude::rust_2024::*;

const CONFIG: &str = "C:\\PCB\nZoé's Den\n2\nTOP.TXT\n";
const MEANING: &str = "C:\\PCB, Zoé's Den, 2, TOP.TXT, false";

/// What four lines and a flag come to, or what the sysop is told.
fn read_from(drive: &Drive, command_line: &str) -> String {
    sim::boot(drive, command_line);
    let options = &mut Options::new(&[]);
    match options.read_command_line().and_then(|()| options.read_config(b"A.CFG", &[&DROP, &BOARD, &PORT, &ASCII])) {
        Ok(()) => {
            let [drop, board, ascii] = [&DROP, &BOARD, &ASCII].map(|setting| cp437::decode(options.text(setting)));
            format!("{drop}, {board}, {}, {ascii}, {}", options.number(&PORT).unwrap(), options.flag(&MONO))
        }
        Err(stop) => {
            assert_eq!(stop, Stop::Setup);
            sim::notes().trim_end().into()
        }
    }
}

fn read_bytes(config: &[u8], command_line: &str) -> String {
    let drive = Drive::new();
    drive.write("A.CFG", config);
    read_from(&drive, command_line)
}

fn read(config: &str) -> String {
    read_bytes(&cp437::encode(config), "")
}

#[test]
fn a_config_means_the_same_however_it_was_saved() {
    for end in [
        "\r\n",
        "\r",
        "\r\r\n",
        " \t\n  ",
        "\n\n",
        "   * <-- a remark\r\n",
        "\n; a remark\n",
        "\t; one\n",
        "\n# Grüße\n#\n",
    ] {
        assert_eq!(read(&CONFIG.replace('\n', end)), MEANING, "{end:?}");
    }
    for form in [CONFIG.trim_end(), &format!("\n{CONFIG}\n\n"), &format!("{CONFIG}\x1aPORT=9")] {
        assert_eq!((read(form).as_str(), sim::notes().as_str()), (MEANING, ""), "{form:?}");
    }
    assert_eq!(read_bytes(format!("\u{feff}{CONFIG}").as_bytes(), ""), MEANING);
    assert_eq!(read(".\n#1 Den;Two\n2\nNONE"), "., #1 Den;Two, 2, , false");
    assert_eq!(read("C:\\PCB\n\n2\nnone\n\n"), "C:\\PCB, , 2, , false");
}

#[test]
fn settings_follow_the_lines_and_the_command_line_wins() {
    for line in ["MONO", "mono = yes", "Mono: on", "MONO 1"] {
        assert_eq!(read(&format!("{CONFIG}{line}")), MEANING.replace("false", "true"), "{line}");
    }
    let config = cp437::encode(&format!("{CONFIG}MONO=YES"));
    assert_eq!(read_bytes(&config, "/port:3 --drop=N2 /MONO=NO"), "N2, Zoé's Den, 3, TOP.TXT, false");
    assert_eq!(read(&format!("{CONFIG}(remember the codes)")), MEANING);
    assert_eq!(sim::notes(), "A.CFG line 5: ignored, as it is no setting; start a remark with ;\r\n");
}

#[test]
fn the_shipped_default_stands_in_until_the_sysop_has_a_file() {
    let drive = Drive::new();
    assert!(read_from(&drive, "").starts_with("A.CFG: no such file or folder; check"));
    drive.write("A.CF_", cp437::encode(CONFIG));
    assert_eq!(read_from(&drive, ""), MEANING);
    drive.write("A.CFG", ".\nMine\n1\nNONE");
    assert_eq!(read_from(&drive, ""), "., Mine, 1, , false");
    drive.refuse("A.CFG", usize::MAX);
    assert!(read_from(&drive, "").starts_with("A.CFG: access refused"));
}

#[test]
fn a_fault_is_named_by_file_line_and_cause() {
    for (config, start, end) in [
        ("", "A.CFG line 1: missing; the file has 0 of its 4 lines", "the folder that holds it"),
        (".\nDen\n", "A.CFG line 3: missing; the file has 2 of its 4 lines", "in place of the drop file's"),
        (".\nDen\n2x\nNONE", "A.CFG line 3: \"2x\" will not do for PORT", "write a number from 0 to 100"),
        (".\nDen\n4294967298\nNONE", "A.CFG line 3: \"4294967298\"", "write a number from 0 to 100"),
        (".\nDen\n2\n\n", "A.CFG line 4: \"\" will not do for ASCII", "write 1 to 66 characters"),
        (".\nDen\n2\nNONE\nMONO=perhaps", "A.CFG line 5: \"perhaps\"", "write YES or NO"),
        (".\nDen\n2\nNONE\nBASE=3G8", "A.CFG line 5: \"3G8\"", "write one such as 3E8"),
        (".\nDen\n2\nNONE\nMOON=1", "A.CFG line 5: \"MOON=1\" is no setting", "the manual lists them"),
        (".\nDen\n2\nNONE\nPORT=3", "A.CFG line 5: \"3\" sets PORT", "a second time; take one out"),
    ] {
        let told = read(config);
        assert!(told.starts_with(start) && told.ends_with(end), "{told}");
    }
    assert!(read_bytes(b"\xFF\xFE.\0\r\0\n\0", "").contains("UTF-16"));
    assert_eq!(read(&"\n".repeat(70_000)), "A.CFG: longer than the limit of 64 KB");
    assert!(read_bytes(b"", "/IRQ=16").starts_with("The command line: \"16\" will not do for IRQ"));
}

#[test]
fn faults_go_to_a_dated_log_that_stays_small() {
    let drive = Drive::new();
    read_from(&drive, "");
    let log = String::from_utf8(drive.read("DOORJAMB.LOG").unwrap()).unwrap();
    assert!(log.starts_with("1994-03-10 12:00 A.CFG: no such file or folder; check") && log.ends_with("folder\r\n"));
    assert_eq!(drive.take_counters().commits, 1, "an entry is committed while the log is locked");
    (0..3000).for_each(|_| drop(read_from(&drive, "")));
    assert_eq!(drive.names(), ["DOORJAMB.LOG", "DOORJAMB.OLD"]);
    assert!(drive.names().iter().all(|name| drive.read(name).unwrap().len() < 33 * 1024));
}

#[test]
fn a_mangled_config_or_command_line_is_read_or_refused_with_a_message() {
    let random = &mut Random::new(3);
    let mut refused = 0;
    let config = cp437::encode(&format!("{CONFIG}BASE=3E8h\nHTML=TOP.HTM\n"));
    for round in 0..sim::rounds(6000) {
        let mut mangled = |bytes| sim::mangle(bytes, &mut |limit| random.below(limit));
        let told = match round % 2 {
            0 => read_bytes(&mangled(&config), ""),
            _ => read_bytes(&config, &cp437::decode(&mangled(b"/NAME=Ada --irq:5 /NOCD WORD /TIME=30"))),
        };
        assert!(!told.is_empty());
        refused += usize::from(told.starts_with("A.CFG") || told.starts_with("The command line"));
    }
    assert!((sim::rounds(1000)..sim::rounds(5000)).contains(&refused), "{refused}");
}
