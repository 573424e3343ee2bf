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
    assert_eq!(guest(&drive, "Cy").me.number(), 6);
}

#[test]
fn a_reset_keeps_the_employees_and_its_backup_brings_everything_back() {
    for (switch, result) in [("/RESET", Ok(())), ("-* /NAME=Bo", Err(Stop::Carrier))] {
        let drive = door("");
        guest(&drive, "Ada").chat(b"Before").unwrap();
        let handles = || Vec::from_iter(staff(&drive).iter().map(|me| me.account.handle.bytes().to_vec()));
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
    let mut world = guest(&drive, "Ada");
    ["One", "Two", "Three"].iter().for_each(|line| world.chat(line.as_bytes()).unwrap());
    assert!(job(&drive, "/UNSAY=2").contains("Ada: Two"));
    assert_eq!(job(&drive, "/CHAT"), "    1 1994-03-10 Ada (#4): One\r\n    3 1994-03-10 Ada (#4): Three\r\n");
    assert_eq!([run(&drive, "/UNSAY=2"), run(&drive, "/UNSAY=4")], [Err(Stop::Setup); 2]);
}

#[test]
fn listed_words_are_masked_in_handles_chat_speech_and_mail() {
    let drive = door("");
    sim::boot(&drive, "/NAME=Bo /PLAIN");
    sim::type_keys(&[" ", "Y", "Damn Bo\r", "F", "B"]);
    assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
    assert_eq!(everyone(&drive)[3].data.account.handle.bytes(), b"**** Bo");
    let mut world = guest(&drive, "Ada");
    world.chat(b"Crap, a class act").unwrap();
    world.speak(b"damnation!").unwrap();
    let letter = world.note(language::message!("mail.line"), b"You ass.");
    assert_eq!(world.send(4, &mut [letter]), Ok(crate::games::rancho::world::Delivery::Sent));
    for (file, words) in [("RANCHO.SCB", "****, a class act"), ("RANCHO.EVT", "*********!"), ("RANCHO.MSG", "You ***.")]
    {
        assert!(text(&drive, file).contains(words), "{file}");
    }
}
