//! Every door with the sysop's files in UTF-8, with awkward names, with files that are too long, and under `/CHECK`.

use super::*;
use doorjamb::prelude::files;

const ADVICE: &str = "add FILECHARSET=UTF-8";

fn add_line(drive: &Drive, file: &str, line: &str) {
    drive.write(file, [drive.read(file).unwrap(), format!("{line}\r\n").into_bytes()].concat());
}

impl Subject {
    fn turns_away(&self, drive: &Drive, name: &'static str) -> bool {
        self.run(drive, Caller { name, ..ADA }, "", self.history.as_bytes()) == Err(Stop::Banned)
    }
}

#[test]
fn unmarked_utf_8_is_named_until_it_is_declared_and_then_bans() {
    for subject in SUBJECTS {
        let drive = subject.lived_in();
        drive.write("BANNED.TXT", "; Trouble\nJosé O’Hara\n");
        assert!(!subject.turns_away(&drive, "José O'Hara"));
        let log = read_text(&drive, "DOORJAMB.LOG");
        assert!(log.contains("BANNED.TXT line 2: looks like UTF-8") && log.contains(ADVICE), "{log}");
        assert_eq!(subject.run(&drive, ADA, "/CHECK", b""), Err(Stop::Setup));
        assert!(told().contains(ADVICE) && told().contains("Faults in: Bans."), "{}", told());
        assert!(subject.job(&drive, "/CHECK /FILECHARSET=CP437").contains("No faults."));

        add_line(&drive, subject.door.config.0, "FILECHARSET=utf-8");
        assert!(subject.turns_away(&drive, "José O'Hara"));
        assert_eq!(sim::notes(), "");
        assert!(subject.job(&drive, "/CHECK").contains("No faults."));

        drive.write("BANNED.TXT", cp437::encode("Eve\nJosé\nMal\n"));
        assert!(subject.turns_away(&drive, "Mal"));
        assert!(sim::notes().starts_with("BANNED.TXT line 2: is not UTF-8"), "{}", told());
    }
}

#[test]
fn a_config_file_declares_the_lines_above_the_declaration_and_its_paths_may_have_quotes() {
    for subject in SUBJECTS {
        let drive = subject.lived_in();
        add_line(&drive, subject.door.config.0, "HTML=“É.HTM”");
        assert_eq!(subject.run(&drive, ADA, "/CHECK", b""), Err(Stop::Setup));
        assert!(sim::notes().starts_with(subject.door.config.0) && told().contains(ADVICE), "{}", told());
        add_line(&drive, subject.door.config.0, "FileCharset = \"UTF-8\" ; as saved");
        assert!(subject.job(&drive, "/CHECK").contains("\nÉ.HTM can be written"), "{}", told());
        assert_eq!(subject.run(&drive, ADA, "/FILECHARSET=EBCDIC", b""), Err(Stop::Setup));
        assert!(told().contains("\"EBCDIC\" will not do for FILECHARSET"));
    }
}

#[test]
fn check_reads_every_file_that_we_ship_and_names_it_once() {
    for subject in SUBJECTS {
        let sound = subject.lived_in();
        for default in sound
            .names()
            .into_iter()
            .filter(|name| name.ends_with('_') && !name.ends_with(".CF_") && !name.ends_with(".SE_"))
        {
            let last = match default.rsplit_once('.').unwrap() {
                ("RNGAME", _) => "L",
                (_, "AN_") => "S",
                (_, "AS_") => "C",
                (_, "CT_") => "L",
                (_, "SC_") => "N",
                _ => "T",
            };
            let name = format!("{}{last}", default.trim_end_matches('_'));
            let text = cp437::decode(&sound.read(&default).unwrap());
            let text = if text.contains("<Short>") {
                text.replacen("<Short>\r\n", "<Short>\r\né", 1)
            } else {
                text + "; é\r\n"
            };
            let drive = sound.fork();
            drive.write(&name, text);
            assert_eq!(subject.run(&drive, ADA, "/CHECK", b""), Err(Stop::Setup), "{name}");
            let told = told();
            let warnings = Vec::from_iter(told.lines().filter(|line| line.contains(ADVICE)));
            assert!(warnings.len() == 1 && warnings[0].starts_with(&name), "{name}: {told}");
            subject.job(&drive, "/CHECK /FILECHARSET=UTF-8");
        }
    }
}

#[test]
fn check_finds_missing_screens_and_another_doors_store() {
    let drives = SUBJECTS.map(|subject| subject.lived_in());
    for (place, subject) in SUBJECTS.into_iter().enumerate() {
        let drive = drives[place].fork();
        let other = (place + 1) % SUBJECTS.len();
        drive.write(subject.store, drives[other].read(SUBJECTS[other].store).unwrap());
        assert_eq!(subject.run(&drive, ADA, "/CHECK", b""), Err(Stop::Disk));
        assert!(told().contains(&format!("{}: belongs to another door", subject.store)), "{}", told());

        let screen = ["MENU.AN_", "MGUPPY.AN_", "WON.AN_", "SEXSHOP.AS_"][place];
        let drive = drives[place].fork();
        sim::boot(&drive, "");
        files::try_remove(screen.as_bytes()).unwrap();
        assert_eq!(subject.run(&drive, ADA, "/CHECK", b""), Err(Stop::Disk));
        assert!(told().contains(screen.trim_end_matches('_')) && told().contains("Faults in: Text."), "{}", told());
    }
    drives[1].write("GUPPY.USR", "no table");
    assert!(GUPPIES.job(&drives[1], "/CHECK").contains("GUPPY.USR: has rows that are damaged"));
}

#[test]
fn a_list_that_a_call_reads_again_and_again_is_logged_once() {
    let drive = RANCHO.lived_in();
    drive.write("BADWORDS.TXT", "zoé\n");
    let _ = RANCHO.run(&drive, ADA, "", b" nnaHi\raHo\raHum\r");
    let log = read_text(&drive, "DOORJAMB.LOG");
    assert_eq!(log.matches("BADWORDS.TXT line 1: looks like UTF-8").count(), 1, "{log}");
}

#[test]
fn ranchos_compiled_files_follow_the_setting() {
    let drive = RANCHO.lived_in();
    drive.write("MAZE.CTL", board::rancho::park().replace("desc ", "desc café… "));
    drive.write("SEXTOYS.LST", "piñata — large\n");
    let holds = |file: &str, text: &[u8]| drive.read(file).unwrap().windows(text.len()).any(|part| part == text);
    assert_eq!(RANCHO.run(&drive, ADA, "-M", b""), Ok(()));
    for (switch, is_utf8) in [("", false), ("/FILECHARSET=UTF-8", true), ("", false)] {
        let _ = RANCHO.run(&drive, ADA, switch, b" nn");
        assert_eq!(holds("RANCHO.MAZ", b"caf\x82... "), is_utf8, "{}", told());
        assert_eq!(holds("RNGAME.LNG", b"pi\xA4ata - large"), is_utf8, "{}", told());
    }
    add_line(&drive, "RANCHO.CFG", "FILECHARSET=UTF-8");
    sim::boot(&drive, "");
    assert_eq!(crate::games::rancho::rcl(), Ok(()));
    assert!(holds("RNGAME.LNG", b"pi\xA4ata - large") && sim::notes().is_empty());
}

#[test]
fn any_name_that_plays_can_be_banned_renamed_and_deleted() {
    for subject in SUBJECTS {
        let drive = subject.lived_in();
        for (name, typed) in [
            ("___", "___"),
            (";-) Joe", ";-)_Joe"),
            ("_Joe__Blow_", "_Joe__Blow_"),
            ("Ben Tide;2", "\"Ben Tide;2\""),
            ("Joe_NLN", "Joe_NLN"),
            ("\"Ace\"", "\"Ace\""),
            ("\"a;b\"", r"\x22a;b\x22"),
            ("A|B ▓", r"A\x7CB_▓"),
        ] {
            assert!(!subject.turns_away(&drive, name), "{name}");
            subject.job(&drive, &format!("/BAN={typed}"));
            assert!(subject.turns_away(&drive, name) && !subject.turns_away(&drive, "Ben Tide"), "{name}");
            assert_eq!(subject.job(&drive, "/LIST").matches("Banned: ").count(), 2, "{name}");
            subject.job(&drive, &format!("/UNBAN={typed}"));
            assert_eq!(drive.read("BANNED.TXT").unwrap(), b"; Trouble\r\nOld_Rogue ; for good\r\n");
            subject.job(&drive, &format!("/RENAME={typed} /TO=Plain"));
            subject.job(&drive, &format!("/RENAME=Plain /TO={typed}"));
            assert!(subject.job(&drive, "/LIST").contains(name), "{name}");
            subject.job(&drive, &format!("/DELETE={typed}"));
            assert!(!subject.job(&drive, "/LIST").contains(name), "{name}");
        }
    }
}

#[test]
fn a_ban_leaves_the_list_in_its_encoding() {
    let subject = COVER11;
    let drive = subject.lived_in();
    for (switch, before, added) in [
        ("/FILECHARSET=UTF-8", "; “Жук”\t…\r\n".as_bytes(), "Zoé\r\n".as_bytes()),
        ("", "\u{FEFF}; Жук\r\n".as_bytes(), "Zoé\r\n".as_bytes()),
        ("", "; Жук\r\n".as_bytes(), b"\"Zo\\x82\"\r\n"),
        ("", b"Jos\x82\r\n", b"Zo\x82\r\n"),
    ] {
        drive.write("BANNED.TXT", before);
        subject.job(&drive, &format!("/BAN=Zoé {switch}"));
        assert_eq!(drive.read("BANNED.TXT").unwrap(), [before, added].concat());
        subject.job(&drive, &format!("/UNBAN=ZOÉ {switch}"));
        assert_eq!(drive.read("BANNED.TXT").unwrap(), before);
    }
}

#[test]
fn a_path_in_quotes_is_the_path() {
    for (subject, command_line) in [
        (COVER11, "\"COVER11.CFG\" /DROP=\"MY NODE\""),
        (COVER11, "\"/DROP=MY NODE\""),
        (GUPPIES, "\"MY NODE\\\""),
        (BREED, "\"MY NODE\""),
        (RANCHO, "-B -D\"MY NODE\""),
    ] {
        let drive = subject.lived_in();
        drive.write("MY NODE\\DOOR.SYS", Caller { name: "Bo Lark", ..ADA }.door_sys());
        sim::boot(&drive, &format!("{command_line} /CHECK"));
        assert_eq!((subject.call)(), Ok(()), "{command_line}: {}", told());
        assert!(told().contains("MY NODE\\DOOR.SYS: Bo Lark"), "{command_line}: {}", told());
    }
}

#[test]
fn help_spells_every_switch_out() {
    sim::boot(&Drive::new(), "/?");
    assert_eq!(call::<Breed>(), Ok(()));
    assert!(told().contains("/SCENARIOS=path the") && told().contains("/FILECHARSET=text UTF-8"), "{}", told());
    assert!(told().lines().all(|line| line.len() < 80), "{}", told());
}

/// Each case is a door, a file, its limit in KB as docs/faults.md states it, and what has the file read.
#[test]
fn every_file_is_refused_unread_past_its_limit_and_not_before() {
    for (subject, name, limit, switches, keys) in [
        (COVER11, "COVER11.CFG", 64, "", ""),
        (COVER11, "BIG\\DOOR.SYS", 64, "/DROP=BIG", ""),
        (COVER11, "BANNED.TXT", 64, "", ""),
        (GUPPIES, "SLGUPPY.CFG", 64, "", ""),
        (GUPPIES, "GUPPY.USR", 512, "", ""),
        (BREED, "BREED.CFG", 64, "", ""),
        (BREED, "SCEN1.SCN", 16, "/CHECK", ""),
        (RANCHO, "RANCHO.CFG", 64, "", ""),
        (RANCHO, "MAZE.CTL", 512, "-M", ""),
        (RANCHO, "RNGAME.TXL", 512, "", ""),
        (RANCHO, "SEXTOYS.LST", 512, "", ""),
        (RANCHO, "RANCHO.TOP", 64, "", ""),
        (RANCHO, "BADWORDS.TXT", 64, "", " nnaHi\r"),
        (RANCHO, "CHERI.DAT", 64, "", " nnwwwwwwvhHi\r"),
        (RANCHO, "STARTDAY.DAT", 1024, "", " nnf"),
    ] {
        let installed = subject.installed();
        if !keys.is_empty() {
            // A scene, or the pause before a picture, would take keys that are typed blind.
            add_line(&installed, "RANCHO.CFG", &format!("{}Pictures No", xtask::board::rancho::NO_SCENES));
        }
        let lived_in = subject.live_in(installed);
        let try_length = |length: usize| {
            let drive = lived_in.fork();
            drive.write(name, b"\r\n".iter().copied().cycle().take(length).collect::<Vec<_>>());
            drive.take_counters();
            let _ = subject.run(&drive, ADA, switches, keys.as_bytes());
            let is_refusal = |line: &str| line.contains(name) && line.contains(&format!("limit of {limit} KB"));
            (told().lines().any(is_refusal), drive.take_counters().read)
        };
        let (is_refused, read) = try_length(20 << 20);
        assert!(is_refused && read < 1 << 20, "{name}: {read} bytes were read. {}", sim::notes());
        assert_eq!([0, 1].map(|more| try_length(limit * 1024 + more).0), [false, true], "{name}");
    }
}
