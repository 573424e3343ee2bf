//! SETUP on the simulator's disk, with a stand-in for the shell. `tests/archives` and `tests/tools` run the real one.

use super::*;
use crate::door::random::Random;
use crate::door::setup::Options;
use crate::sys::sim::{self, Drive};
use std::prelude::rust_2024::*;

pub mod shell {
    pub use crate::sys::shell::{IS_WINDOWS, has_variable};
    use std::cell::{Cell, RefCell};
    use std::collections::VecDeque;
    use std::prelude::rust_2024::*;

    const FOLDERS: &str = r"C: C:\DOORS C:\DOORS\COVER11 C:\MAX C:\PCB C:\RA C:\RA\NODE1 C:\RENEGADE C:\SLBBS C:\SBBS
        C:\WILDCAT C:\WILDCAT\BULL C:\WWIV D: D:\BBS D:\BBS\RG";

    thread_local! {
        pub static INPUT: RefCell<VecDeque<String>> = RefCell::default();
        pub static IS_TYPED: Cell<bool> = const { Cell::new(false) };
        pub static ERRORLEVELS: RefCell<VecDeque<u8>> = RefCell::default();
        pub static COMMANDS: RefCell<Vec<String>> = RefCell::default();
    }

    pub fn read_line(each: &mut dyn FnMut(u8)) -> bool {
        let line = INPUT.with_borrow_mut(VecDeque::pop_front);
        line.map(|line| crate::sys::sim::cp437::encode(&line).into_iter().for_each(each)).is_some()
    }

    pub fn is_input_typed() -> bool {
        IS_TYPED.get()
    }

    pub fn current_folder(take: &mut dyn FnMut(&[u8])) {
        take(br"C:\DOORS\COVER11");
    }

    pub fn is_folder(path: &[u8]) -> bool {
        FOLDERS.split_whitespace().any(|folder| folder.as_bytes() == path)
    }

    pub fn subfolders(folder: &[u8], each: &mut dyn FnMut(&[u8])) {
        let inside = FOLDERS.split_whitespace().filter_map(|other| other.as_bytes().strip_prefix(folder));
        inside.filter(|name| !name.contains(&b'\\')).for_each(each);
    }

    pub fn likely_places(each: &mut dyn FnMut(&[u8])) {
        each(b"C:");
        each(b"D:");
    }

    pub fn run(program: &[u8], words: &[u8]) -> Option<u8> {
        COMMANDS.with_borrow_mut(|all| all.push(String::from_utf8([program, b" ", words].concat()).unwrap()));
        Some(ERRORLEVELS.with_borrow_mut(VecDeque::pop_front).unwrap_or(0))
    }

    pub fn own_program(_: &mut dyn FnMut(&[u8])) {}

    pub fn spell(text: &[u8], take: &mut dyn FnMut(&[u8])) {
        take(text);
    }

    pub fn make_runnable(_: &[u8]) -> bool {
        true
    }
}

/// Runs SETUP with `input` redirected, and gives its errorlevel and all that it said.
fn set_up(drive: &Drive, switches: &str, input: &[&str]) -> (u8, String) {
    sim::boot(drive, switches);
    shell::INPUT.set(input.iter().map(|&line| line.into()).collect());
    shell::COMMANDS.take();
    let errorlevel = errorlevel();
    (errorlevel, (sim::printed() + &sim::notes()).replace("\r\n", "\n"))
}

#[track_caller]
fn succeeds(drive: &Drive, switches: &str, input: &[&str]) -> String {
    let (errorlevel, said) = set_up(drive, switches, input);
    assert_eq!(errorlevel, 0, "{said}");
    said
}

fn read(drive: &Drive, name: &str) -> String {
    sim::cp437::decode(&drive.read(name).unwrap_or_default()).replace("\r\n", "\n")
}

fn with_config(door: &str, config: &str) -> Drive {
    let drive = Drive::with_assets(door);
    drive.write(&format!("{}.CFG", door.to_uppercase()), config);
    drive
}

#[track_caller]
fn edited(door: &str, config: &str, switches: &str) -> String {
    let drive = with_config(door, config);
    succeeds(&drive, &format!("/EDIT {switches}"), &[]);
    String::from_utf8(drive.read(&format!("{}.CFG", door.to_uppercase())).unwrap()).unwrap().replace("\r\n", "\n")
}

#[test]
fn it_finds_the_board_and_enter_answers_everything() {
    let drive = Drive::with_assets("cover11");
    drive.write(r"D:\BBS\RG\RENEGADE.DAT", "the board's");
    let said = succeeds(&drive, "", &["", "", "Tern Bay", ""]);
    assert!(said.contains("4. Renegade, found in D:\\BBS\\RG\n"), "{said}");
    assert!(said.lines().all(|line| line.len() < 80 && !line.contains(char::is_control)), "{said}");
    let config = read(&drive, "COVER11.CF_").replace("A Fine Board", "Tern Bay") + "PIPE=COVERTOP.ASC\n";
    assert_eq!(read(&drive, "COVER11.CFG"), config);
    let batch = read(&drive, "CV11.BAT");
    assert!(batch.contains("\nC:\nCD \\DOORS\\COVER11\n") && batch.ends_with("\nD:\nCD \\BBS\\RG\n"), "{batch}");
    assert!(read(&drive, "COVER11.HOW").contains("\n    C:\\DOORS\\COVER11\\COVERTOP.ASC\n"));
    assert_eq!(shell::COMMANDS.take(), ["COVER11.EXE /CHECK /LOCAL"]);
    assert_eq!(read(&drive, r"D:\BBS\RG\RENEGADE.DAT"), "the board's");
}

#[test]
fn every_boards_lines_are_those_of_the_page_whose_recipes_are_run() {
    let page = include_str!("../../docs/boards.md");
    let mut boards = 0;
    sim::boot(&Drive::new(), "");
    for board in boards::all().filter(|board| board.usual_folder.count() != 0) {
        let drive = Drive::with_assets("cover11");
        succeeds(&drive, &format!("/BBS={} /SCORES=NONE /YES", String::from_iter(board.word.map(char::from))), &[]);
        let lines = read(&drive, "COVER11.HOW") + &read(&drive, "DOORJAMB.MEC").replace('[', "    [");
        assert!(!lines.contains('<') && lines.contains("\n    "), "{lines}");
        for line in lines.lines().filter_map(|line| line.strip_prefix("    ")) {
            assert!(page.contains(&format!("\n{line}\n")) || page.contains(&format!("`{line}`")), "{line}");
        }
        boards += 1;
    }
    assert_eq!(boards, 8);
}

#[test]
fn a_bad_answer_changes_nothing() {
    let drive = Drive::with_assets("cover11");
    drive.write(r"C:\PCB\WELCOME", "the board's");
    let names = drive.names();
    for (switches, input, cause) in [
        ("/YES", &[][..], "Give /BBS="),
        ("/BBS=FIDO", &[], "OTHER suits"),
        (r"/BBS=PCBOARD /AT=C:\GONE", &[], "no folder \"C:\\GONE\""),
        (r"/BBS=PCBOARD /SCORES=C:\PCB\WELCOME /YES", &[], "there already"),
        (r"/BBS=PCBOARD /SCORES=C:\GONE\X /YES", &[], "folder that is not there"),
        ("/BBS=PCBOARD /GAMES=8 /YES", &[], "from 1 to 7"),
        ("/BBS=PCBOARD /GAMEZ=1 /YES", &[], "neither a switch nor a setting"),
        ("/BBS=PCBOARD /BOARD=A ;B /YES", &[], "no ;"),
        ("/BBS=PCBOARD /BOARD=PORT=2 /YES", &[], "line 2 of COVER11.CFG"),
        ("/DOOR=BREED", &[], "Name one of those"),
        ("PCBOARD", &[], "means nothing"),
        ("", &["2", ""], "input has ended"),
        ("", &["99", "2", "", "", ""], "name or number"),
    ] {
        let (errorlevel, said) = set_up(&drive, switches, input);
        assert!(errorlevel == 5 && said.replace('\n', " ").contains(cause), "{switches}: {said}");
        assert_eq!(drive.names(), names, "{switches}");
    }
    assert_eq!(set_up(&drive, "", &["2", "", "q"]).0, 4);
    assert_eq!(drive.names(), names);
    drive.write(r"C:\DOORS\COVER11\PCBOARD.DAT", "");
    assert!(set_up(&drive, "/BBS=PCBOARD /YES", &[]).1.contains("PCBoard's own folder"));
}

#[test]
fn at_the_keyboard_a_bad_answer_is_asked_again() {
    shell::IS_TYPED.set(true);
    let drive = Drive::with_assets("breed");
    let long = "x".repeat(500);
    succeeds(&drive, "", &["99", &long, "wildcat", r"\GONE", r"..\..\wildcat\", "", ""]);
    assert!(read(&drive, "BREED.CFG").ends_with("\nWILDCAT=C:\\WILDCAT\\BULL\\BULL94.BBS\n"));
    let said = succeeds(&drive, "", &["nothing", "turns", "-3", "45", "2", "n", "q"]);
    assert!(said.contains("1. TURNS is 30: the number of turns a day\n") && said.contains("Saved. FRONTIER is NO."));
    assert!(read(&drive, "BREED.CFG").contains("106.\nTURNS=45\n; NO closes"));
    assert_eq!(shell::COMMANDS.take(), ["BREED.EXE /CHECK /LOCAL"]);
}

#[test]
fn a_second_set_up_remembers_the_first_and_keeps_the_sysops_batch_file() {
    let drive = Drive::with_assets("rancho");
    succeeds(&drive, r"/BBS=RA /AT=D:\BBS /DROPFILE=E:\*N /YES", &[]);
    assert_eq!(shell::COMMANDS.take(), ["RANCHO.EXE /CHECK /LOCAL", "RANCHO.EXE /MAINT"]);
    let lines = read(&drive, "RANCHO.HOW");
    let batch = read(&drive, "REMOTE.BAT");
    succeeds(&drive, "", &["b", "", "", "", "", ""]);
    assert_eq!((read(&drive, "RANCHO.HOW"), drive.read("REMOTE.B01")), (lines, None));
    drive.write("REMOTE.BAT", "mine");
    succeeds(&drive, "/KEEP /YES", &[]);
    succeeds(&drive, "/BBS=RA", &["", "", "", "", "no"]);
    assert_eq!(read(&drive, "REMOTE.BAT"), "mine");
    succeeds(&drive, "/BBS=RA /YES", &[]);
    assert_eq!((read(&drive, "REMOTE.BAT"), read(&drive, "REMOTE.B01")), (batch, "mine".into()));
}

#[test]
fn the_first_night_is_run_once_the_check_passes_and_never_in_a_game_that_is_going() {
    const CHECK: &str = "RANCHO.EXE /CHECK /LOCAL";
    const NIGHT: &str = "RANCHO.EXE /MAINT";
    let drive = Drive::with_assets("rancho");
    let runs = |switches, errorlevels: &[u8], commands: &[&str]| {
        shell::ERRORLEVELS.set(errorlevels.iter().copied().collect());
        let (errorlevel, said) = set_up(&drive, switches, &[]);
        assert_eq!(shell::COMMANDS.take(), commands);
        assert_eq!(Some(&errorlevel), errorlevels.last());
        assert_eq!(said.contains("not ready for callers"), errorlevel != 0, "{said}");
    };
    runs("/EDIT /Employees=9", &[0], &[CHECK]);
    runs("/BBS=WWIV /YES", &[5], &[CHECK]);
    runs("", &[0, 8], &[CHECK, NIGHT]);
    runs("", &[0, 0], &[CHECK, NIGHT]);
    drive.write("RANCHO.MKR", "");
    runs("/Moves=9", &[0], &[CHECK]);
}

#[test]
fn only_the_values_change() {
    let old =
        "C:\\N1  * <-- drop\n; mine\nDen\n\nOlive\nMarsh\n0\n  3 ; few\n2\nNONE\nNONE\nascii=A\ntournament\nPort:2\n";
    assert_eq!(
        edited("cover11", old, r"/DROP=D:\X /GAMES=5 /ASCII=B /Last_name=van Dam /TOURNAMENT=off /PORT=- /IRQ=5"),
        "D:\\X  * <-- drop\n; mine\nDen\n\nOlive\nvan Dam\n0\n  5 ; few\n2\nNONE\nNONE\nascii=B\ntournament NO\n;Port:2\nIRQ=5\n"
    );
    assert_eq!(
        edited("cover11", ".\nDen\n\n\n\n3\n3\nNONE\nNONE\n", "/First_name=Al /GAMES=1"),
        ".\nDen\nAl\n\n\n1\n3\nNONE\nNONE\n"
    );
    assert_eq!(
        edited(
            "rancho",
            "Plays 1\nplays=2;late\nVKRKEY ; hard\nANSI Ask\nANSI=A.ANS\nRobot  Gender Male\nPort 3 3E8 5\n",
            "/PLAYS=7 /VKRKEY=no /ANSI=det /ANSI=B.ANS /Robot_Gender=f /NoFossil /Moves=9 /PORT=2"
        ),
        ";Plays 1\nplays=7;late\n;VKRKEY ; hard\nANSI Detect\nANSI=B.ANS\nRobot  Gender Female\nPort 3 3E8 5\nNoFossil\nMoves 9\nPORT=2\n"
    );
    let remark = format!("; {}", "x".repeat(240));
    let long = edited("breed", &format!("BOARD=A {remark}\n"), "/BOARD=A much longer name");
    assert_eq!(long, format!("BOARD=A much longer name\n{remark}\n"));
}

#[test]
fn a_number_in_quotes_is_the_same_to_setup_and_to_the_door() {
    let drive = with_config("breed", "TIME=\"20\"\n");
    assert!(succeeds(&drive, "/EDIT", &["time"]).contains("[20]"));
    sim::boot(&drive, "");
    let options = &mut Options::new(&[]);
    options.read_config(b"BREED.CFG", &[]).unwrap();
    assert_eq!(options.number(&crate::door::setup::settings::TIME), Some(20));
}

#[test]
fn a_file_in_utf_8_stays_so() {
    for (first, last) in [("\u{FEFF}", ""), ("", "FILECHARSET=UTF-8\n")] {
        let config = |name| format!("{first}BOARD={name} ; “Жук”…\n{last}");
        let drive = with_config("breed", &config("Café"));
        succeeds(&drive, "/EDIT", &["board", "Zoé"]);
        assert_eq!(drive.read("BREED.CFG").unwrap(), config("Zoé").replace('\n', "\r\n").as_bytes());
    }
}

#[test]
fn a_door_with_no_description_is_known_by_its_sample_config() {
    let drive = Drive::with_assets("hangman");
    drive.write("HANGMAN.CF_", "; Words a day.\nDAILY=3\n; Clues.\n;HINTS=1\nASCII=H.TXT\n");
    drive.write("LEAGUE.CF_", "");
    succeeds(&drive, "/BBS=WWIV /DAILY=5 /YES", &[]);
    assert!(read(&drive, "GOHANGMA.BAT").contains("\nHANGMAN.EXE /DROP=%1 "));
    let said = succeeds(&drive, "", &[]);
    assert!(said.contains("1. DAILY is 5: Words a day.\n2. HINTS is not set: Clues.\n3. ASCII is H.TXT"), "{said}");
    drive.write("PIG.SE_", "SETUP 2\n");
    assert!(set_up(&drive, "", &["pig"]).1.contains("PIG.SE_ line 1: this SETUP reads files that start with SETUP 1"));
}

#[test]
fn a_set_up_that_fails_anywhere_loses_nothing_and_can_be_run_again() {
    let drive = with_config("breed", &format!("{}IDLE=9\nTIME=20\n", "; a remark\n".repeat(60)));
    drive.write("COLONY.BAT", "mine");
    let work = |drive: &Drive| set_up(drive, "/BBS=RENEGADE /TIME=30 /YES", &[]).0 == 0;
    let whole = drive.fork();
    assert!(work(&whole));
    sim::each_failure(&drive, 2, work, |drive, succeeded| {
        sim::boot(drive, "");
        let options = &mut Options::new(&[]);
        options.read_config(b"BREED.CFG", &[]).unwrap();
        let time = options.number(&crate::door::setup::settings::TIME);
        assert!(time == Some(30) || !succeeded && time == Some(20), "{time:?}");
        assert!(work(drive));
        for name in ["BREED.CFG", "COLONY.BAT", "COLONY.B01", "BREED.HOW"] {
            assert_eq!(read(drive, name), read(&whole, name), "{name}");
        }
    });
}

#[test]
fn mangled_files_are_edited_or_refused() {
    let mut random = Random::new(16);
    for round in 0..sim::rounds(120) {
        let door = ["cover11", "rancho"][round % 2];
        let drive = Drive::with_assets(door);
        let name = format!("{}.{}", door.to_uppercase(), ["CF_", "SE_"][round / 2 % 2]);
        drive.write(&name, sim::mangle(&drive.read(&name).unwrap(), &mut |limit| random.below(limit)));
        let (errorlevel, said) = set_up(&drive, "/BBS=PCBOARD /IDLE=7 /YES", &[]);
        let config = read(&drive, &format!("{}.CFG", door.to_uppercase()));
        assert!(errorlevel == 5 || errorlevel == 0 && config.contains("IDLE=7\n"), "{errorlevel}: {said}");
    }
}
