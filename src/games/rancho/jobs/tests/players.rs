//! Looking after Rancho's players.

use super::*;

#[test]
fn players_are_listed_renamed_and_deleted_by_their_boards_name() {
    let drive = door("ASCII=TOP.TXT");
    guest(&drive, "Ada Quill");
    guest(&drive, "Bo");
    assert_eq!(
        job(&drive, "/RENAME=ada_quill /TO=Ada_Pen"),
        "ada quill is now Ada Pen.\r\nMaintenance is up to date.\r\n"
    );
    let list = job(&drive, "/LIST");
    assert!(
        list.lines().count() == 3 && list.contains("   4 1994-03-10     1 Ada Quill                Ada Pen"),
        "{list}"
    );
    job(&drive, "/DELETE=BO");
    assert!(guests(&drive) == ["Ada Pen"] && !text(&drive, "TOP.TXT").contains(" Bo "));
    assert_eq!(guest(&drive, "Cy").me.number(), 5);
}

#[test]
fn a_reset_keeps_the_employees_and_its_backup_brings_everything_back() {
    for (switch, result) in [("/RESET", Ok(())), ("-* -B", Err(Stop::Carrier))] {
        let drive = door("");
        drive.write("DOOR.SYS", xtask::board::ADA.door_sys());
        guest(&drive, "Ada").chat(b"Before").unwrap();
        let handles = || Vec::from_iter(staff(&drive).iter().map(|me| me.person.handle.bytes().to_vec()));
        let before = handles();
        assert_eq!(run(&drive, switch), result);
        assert!((sim::printed() + &sim::notes()).contains("/RESTORE=RANCHO.001"));
        assert!(guests(&drive).is_empty() && handles() == before);
        guest(&drive, "Cy").chat(b"After").unwrap();
        job(&drive, "/RESTORE=RANCHO.001");
        assert!(guests(&drive) == ["Ada"] && !job(&drive, "/CHAT").contains("After"));
        job(&drive, "/RESTORE=RANCHO.002");
        assert!(guests(&drive) == ["Cy"] && job(&drive, "/CHAT").contains("After"));
    }
}

#[test]
fn a_power_cut_at_any_write_of_a_reset_or_a_restore_leaves_one_game_or_the_other() {
    let drive = door("");
    guest(&drive, "Ada");
    job(&drive, "/RESET");
    guest(&drive, "Cy").chat(b"After").unwrap();
    for (switch, wanted) in [("/RESET", &[][..]), ("/RESTORE=RANCHO.001", &["Ada"])] {
        for changes in 0.. {
            let fork = drive.fork();
            fork.fail_after(changes, sim::Fault::PowerCut, changes as u64);
            let done = run(&fork, switch).is_ok();
            let struck = fork.repair();
            let chat = job(&fork, "/MAINT /CHAT").contains("After");
            assert!(guests(&fork) == wanted && (chat == wanted.is_empty()) || !done && guests(&fork) == ["Cy"] && chat);
            assert!(guests(&fork) == ["Cy"] || fork.read("RANCHO.002").is_some());
            if !struck {
                break;
            }
        }
    }
}

#[test]
fn a_chat_line_is_listed_and_removed() {
    let drive = door("");
    let mut game = guest(&drive, "Ada");
    ["One", "Two", "Three"].iter().for_each(|line| game.chat(line.as_bytes()).unwrap());
    assert!(job(&drive, "/UNSAY=3").contains("Ada: Two"));
    assert_eq!(job(&drive, "/CHAT"), "    2 1994-03-10 Ada (#4): One\r\n    4 1994-03-10 Ada (#4): Three\r\n");
    assert_eq!(["/UNSAY=1", "/UNSAY=3", "/UNSAY=5"].map(|switch| run(&drive, switch)), [Err(Stop::Setup); 3]);
}

#[test]
fn listed_words_are_masked_in_handles_chat_speech_and_mail() {
    let drive = door(xtask::board::rancho::NO_SCENES);
    sim::boot(&drive, "/NAME=Bo /PLAIN");
    sim::type_keys(&[" ", "Y", "Damn Bo\r", "F", "B"]);
    assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
    assert_eq!(everyone(&drive)[3].data.person.handle.bytes(), b"**** Bo");
    let mut game = guest(&drive, "Ada");
    game.chat(b"Crap, a class act").unwrap();
    game.speak(b"damnation!").unwrap();
    sim::boot(&drive, "/NAME=Ada /PLAIN");
    edit(&mut game, 5, |me| me.items[12] = 1);
    sim::type_keys(&[" ", "C", "S", "4\r", "You ass.\r", "\r", "Y"]);
    assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
    for words in ["****, a class act", "*********!", "You ***."] {
        assert!(text(&drive, "RANCHO.JNL").contains(words), "{words}");
    }
}

#[test]
fn jobs_on_deleted_players_need_proof_of_the_sysop_and_the_first_releases_switches_do_not() {
    let drive = door("PASSWORD=secret");
    guest(&drive, "Bo").chat(b"Hello").unwrap();
    job(&drive, "/DELETE=Bo /SYSOP=secret");
    for switch in ["/DELETED", "/UNDELETE=1"] {
        for proof in ["", "/SYSOP=guess", "/SYSOP=secret /NAME=Eve"] {
            assert_eq!(run(&drive, &format!("{switch} {proof}")), Err(Stop::Setup), "{switch} {proof}");
            assert!(sim::notes().contains("not obeyed"), "{}", sim::notes());
        }
        job(&drive, &format!("{switch} /SYSOP=secret"));
    }
    for switch in ["/CHAT", "/UNSAY=2", "-* /MAINT"] {
        job(&drive, switch);
    }
}

#[test]
fn a_new_game_shows_a_callers_handle_and_never_their_real_name() {
    let drive = door("ASCII=TOP.TXT");
    let door_sys = cp437::decode(&xtask::board::ADA.door_sys());
    drive.write("DOOR.SYS", door_sys.replace("Sysop\r\nAda Quill", "Sysop\r\nNightjar"));
    sim::boot(&drive, "-B /PLAIN");
    sim::type_keys(&[" ", "Y", "\r", "F", "B"]);
    assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
    for shown in [cp437::decode(&sim::sent()), text(&drive, "TOP.TXT"), job(&drive, "/LIST")] {
        assert!(shown.contains("Nightjar") && !shown.contains("Quill"), "{shown}");
    }
}
