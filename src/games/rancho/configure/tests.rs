//! RNCONFIG, from the keyboard.

use super::*;
use crate::games::rancho::config::Config;
use doorjamb::prelude::Options;
use doorjamb_sim::{self as sim, Drive};
use std::prelude::rust_2024::*;
use std::sync::mpsc;
use std::vec::Vec;

/// Types each of `steps` once the screen is still, and gives the screen before each.
fn edit(drive: &Drive, steps: &[&str]) -> Vec<String> {
    let mut steps = Vec::from_iter(steps.iter().map(|&step| step.to_owned())).into_iter();
    let (seen, screens) = mpsc::channel();
    sim::boot(drive, "");
    sim::attach_console(false);
    sim::set_sysop(move |local_screen| {
        seen.send(local_screen.rows().join("\n")).unwrap();
        sim::type_local(
            &steps.next().unwrap_or_else(|| std::panic!("it still waits:\n{}", local_screen.rows().join("\n"))),
        );
    });
    assert_eq!(run(), Ok(()));
    screens.try_iter().collect()
}

fn with(config: &str) -> Drive {
    let drive = Drive::new();
    drive.write("RANCHO.CFG", config);
    drive
}

fn saved(drive: &Drive) -> String {
    String::from_utf8(drive.read("RANCHO.CFG").unwrap()).unwrap().replace("\r\n", "\n")
}

#[test]
fn only_what_was_changed_is_changed() {
    let drive = with(
        "; Mine\n\n  MOVES\t50  ; few\nplays=2\nWinLevel 9\nVKRKEY ; hard\nHTML=TOP.HTM\nPort 3 3e8 4\nPort 4 2E8 3",
    );
    let keys = "7\r{Down}120\r{Down}+{Del}{End}\r3 3E8 5\r\r4\r\r9 2a8 11\r{Up}\r{Up}{Up}{Up}-{Home}{Right}{Up}{Up}\r";
    edit(&drive, &[keys, "\x1b", "y"]);
    assert_eq!(
        saved(&drive),
        "; Mine\n\n  MOVES\t120  ; few\nplays=7\nWinLevel 9\n;VKRKEY ; hard\nHTML=TOP.HTM\nPort 3 03E8 5\n;Port 4 2E8 3\n\
         ANSI Auto\nNoFossil\nPort 9 02A8 11\n"
    );
    assert_eq!(drive.names(), ["RANCHO.CFG"]);
}

#[test]
fn with_no_file_it_starts_from_the_default_and_every_setting_has_help_and_can_be_changed() {
    let drive = Drive::with_assets("rancho");
    let default = drive.read("RANCHO.CF_").unwrap();
    edit(&drive, &["{F2}\x1b"]);
    assert_eq!(drive.read("RANCHO.CFG").unwrap(), default);
    let read = || {
        let mut config = Config::default();
        config.read(&mut Options::new(&[])).map(|()| config.values).unwrap()
    };
    let before = read();
    let screens = edit(&drive, &[&["+{Down}"; KEYWORD_COUNT][..], &["\x1b\r"]].concat());
    for (((keyword, screen), old), new) in KEYWORDS.iter().zip(screens).zip(before).zip(read()) {
        assert!(screen.contains(&String::from_iter(keyword.help().map(char::from))) && old != new, "{screen}");
    }
}

#[test]
fn a_bad_value_is_refused_and_leaving_asks() {
    let drive = with("Moves 50\n");
    let screens = edit(&drive, &["{Down}0\r", "9\x1b", "6\r\x1b", "\x1b", "\x1bn"]);
    assert!(screens[1].contains("0 will not do; the nearest that will is 1") && !screens[2].contains("not saved"));
    assert!(screens[3].contains("Save the changes?") && screens[4].contains("not saved"));
    assert_eq!(saved(&drive), "Moves 50\n");
}

#[test]
fn faulty_lines_are_shown_and_kept_until_they_are_put_right() {
    let drive = with("Plays lots ; hm\nMovez 5\nIRQ=1\nDrink\n");
    let screens = edit(&drive, &[" ", "3\r{F2}", "\x1b"]);
    for wanted in
        ["Faulty lines: 4", "Line 1    \"lots\" will not do", "Line 2    \"Movez 5\" has no keyword", "Line 3    \"1\""]
    {
        assert!(screens[0].contains(wanted), "{}", screens[0]);
    }
    assert!(screens[1].contains("? faulty") && screens[2].contains("Faulty lines: 3"));
    assert_eq!(saved(&drive), "Plays 3 ; hm\nMovez 5\nIRQ=1\nDrink\n");
    edit(&drive, &["r{Down}{Down}{Down}5\r\x1by"]);
    assert_eq!(saved(&drive), "Plays 3 ; hm\n;Movez 5\n;IRQ=1\nDrink 5\n");
}

#[test]
fn a_save_that_fails_anywhere_leaves_the_old_file_or_the_new() {
    let drive = with(&format!("{}Plays 5\nMoves 9\n", "; a remark\n".repeat(100)));
    let save = |drive: &Drive| {
        sim::boot(drive, "");
        let mut sheet = Sheet::default();
        sheet.load().unwrap();
        sheet.config.set(config::ConfigKey::Plays, 6);
        sheet.save().is_ok()
    };
    sim::each_failure(&drive, 3, save, |drive, succeeded| {
        sim::boot(drive, "");
        let mut config = Config::default();
        config.read(&mut Options::new(&[])).unwrap();
        assert!(config.values[..2] == [6, 9] || !succeeded && config.values[..2] == [5, 9]);
        assert!(save(drive) && saved(drive).ends_with("; a remark\nPlays 6\nMoves 9\n"));
    });
    drive.set_room(Some(0));
    assert!(edit(&drive, &["+\x1by", "\x1bn"])[1].contains("cannot be saved"));
}

#[test]
fn a_file_in_utf_8_stays_as_it_was_saved() {
    for (first, last) in [("\u{FEFF}", ""), ("", "FILECHARSET=UTF-8\n"), ("", "")] {
        let config = |plays: u8| format!("{first}; “Жук”…\nPlays {plays} ; café\nBOARD=Zoé’s\n{last}");
        let drive = with(&config(2));
        edit(&drive, &["7\r", "\x1b", "y"]);
        assert_eq!(saved(&drive), config(7));
    }
}

#[test]
fn setup_is_told_of_every_keyword_as_the_table_has_it() {
    let string = |text: Text| String::from_iter(text.map(char::from));
    let describe = |keyword: Keyword| {
        let takes = match keyword.takes {
            Takes::Number(least, most) => format!("{least} to {most}"),
            Takes::Choice(choices) => format!("one of {}", string(choices)),
            Takes::Presence => "presence".into(),
        };
        let mut default = Line::new();
        sheet::write_value(&mut default, &keyword, keyword.default);
        let default = str::from_utf8(&default).unwrap();
        format!("Setting {} | | {takes} | {default} | {}", string(keyword.name), string(keyword.help()))
    };
    let description = String::from_utf8(Drive::with_assets("rancho").read("RANCHO.SE_").unwrap()).unwrap();
    let described = Vec::from_iter(description.lines().filter(|line| line.starts_with("Setting ")));
    assert_eq!(described, Vec::from_iter(KEYWORDS.iter().map(describe)));
}
