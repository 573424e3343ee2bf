//! Calls on a pty, and play at the sysop's own terminal.

use super::*;
use doorjamb::prelude::{Door, Game, Options, Stop, Text, run, say, text};

#[test]
fn a_whole_game_is_played_over_a_pty() {
    let folder = Folder::for_ada(Wiring::Pty);
    folder.write("COVER11.CFG", COVER11_CFG);
    let call = &mut folder.call(Wiring::Pty, "cover11 COVER11.CFG");
    cover11::DOOR.begin(call, "p");
    let points = figure(cover11::DOOR.finish(call).last().unwrap(), "Points");
    call.send("qq").ends(0);
    let bulletin = folder.text("COVER11.TXT");
    assert!(
        bulletin.lines().any(|line| line.contains("Inkwell") && line.ends_with(&format!(" {points}"))),
        "{bulletin}"
    );
    assert!(folder.text("DOORJAMB.LOG").contains(" Node 2, terminal: Inkwell left after "));
}

#[test]
fn with_no_drop_file_each_door_plays_in_the_terminal_until_ctrl_c() {
    for door in ["cover11", "slguppy", "rancho", "breed"] {
        let folder = Folder::empty();
        let call = &mut folder.call(Wiring::Pty, door).in_utf8();
        // CP437 has no euro sign.
        call.wait_for("Your name").send("Zo€é\r").wait_for("Press a key").look();
        assert!(call.bytes.iter().any(|&byte| byte > 127), "{door} shows its picture");
        call.send("\x03").ends(1);
        assert!(folder.text("DOORJAMB.LOG").contains("terminal: Zoé hung up"));
    }
}

#[test]
fn the_character_set_is_the_switchs_or_else_the_drop_files_or_else_the_locales() {
    for (command, utf8) in [
        ("cover11 /NAME=Zoé", true),
        ("LC_ALL= LC_CTYPE= LANG=fr_FR.utf8 cover11 /NAME=Zoé", true),
        ("LC_ALL=C LANG=fr_FR.UTF-8 cover11 /NAME=Zoé", false),
        ("cover11 /NAME=Zoé /CHARSET=cp437", false),
        ("cover11", false),
        ("LC_ALL=C cover11 --charset=utf-8", true),
    ] {
        let folder = Folder::empty();
        folder.write("DOOR32.SYS", cp437::encode(&door32(0, 0, "Lantern 2", ADA.name).replace("Inkwell", "Zoé")));
        let call = folder.call(Wiring::Pty, command);
        if utf8 { call.in_utf8() } else { call }.wait_for("Hello, Zoé.").send(" q").ends(0);
    }
    let (errorlevel, printed) = Folder::empty().run("cover11 /CHARSET=latin1");
    assert!(errorlevel == 5 && printed.contains("write CP437 or UTF-8"), "{printed}");
}

#[test]
fn a_boards_caller_has_no_control_key_that_stops_the_door_and_none_of_the_sysops() {
    let folder = Folder::empty();
    folder.write("DOOR32.SYS", door32(0, 0, "Lantern 2", ADA.name));
    let call = &mut folder.call(Wiring::Pty, "rancho DOOR32.SYS");
    rancho::to_room(call.wait_for("Press a key"));
    // Ctrl-C, Ctrl-Z, Ctrl-\, Ctrl-D, Ctrl-S, and Alt-E and Alt-D as a PC sends them.
    let screen = call.enter("\x03\x1a\x1c\x04\x13\0\x12\0\x20");
    assert!(prompt(&screen).contains("What now?"), "{screen:?}");
    call.send("q\r").ends(0);
}

struct Faulty;

impl Game for Faulty {
    const TITLE: Text = text!("Faulty");

    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        while options.word().is_some() {}
        Ok(Self)
    }

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        say!(door, "\nAll is well. ");
        door.pause()?;
        panic!("a bug");
    }
}

/// The test runs itself as the door.
#[test]
fn a_terminal_is_restored_after_a_panic() {
    if std::env::var_os("FAULTY").is_some() {
        run::<Faulty>();
    }
    let folder = Folder::empty();
    let test = std::env::current_exe().unwrap();
    let command = format!("FAULTY=1 {} --nocapture a_terminal_is_restored_after_a_panic", test.display());
    let call = &mut folder.call(Wiring::Pty, &command);
    call.wait_for("Your name").send("\r").wait_for("All is well");
    assert_ne!(modes(&call.line), call.found);
    assert_eq!(call.send(" ").wait_exit(), 10);
    assert_eq!(modes(&call.line), call.found);
    assert!(String::from_utf8_lossy(&call.bytes).contains("a bug"));
}

fn on_terminal(folder: &Folder, command: &str, rows: u16) -> Native {
    Native::start(&folder.path(""), Wiring::Pty, command, rows).in_utf8()
}

#[test]
fn rnconfig_works_in_a_terminal_of_24_rows_or_more() {
    for rows in [24, 25] {
        let folder = Folder::empty();
        let call = &mut on_terminal(&folder, "rnconfig", rows);
        let screen = call.wait_for("Rounds that a player may begin").look();
        screen.save_png(format!("{}/native-rnconfig-{rows}.png", env!("CARGO_TARGET_TMPDIR")));
        assert!(screen.row(usize::from(rows) - 1).contains("F2 Save │ Esc Leave"), "{screen:?}");
        call.send("\x1b[B123\r\x1bOQ").wait_for("RANCHO.CFG is saved");
        assert_eq!(call.send("\x1b").wait_exit(), 0);
        assert_eq!(modes(&call.line), call.found);
        assert!(call.bytes.ends_with(b"\x1b[?1049l"));
        assert!(folder.text("RANCHO.CFG").contains("Moves       123\r\n"));
    }
    let (errorlevel, printed) = Folder::empty().run("rnconfig");
    assert!(errorlevel == 5 && printed.contains("needs a terminal of at least 80 by 24"), "{printed}");
}

#[test]
fn ranchos_user_editor_works_in_a_terminal_and_ends_with_it() {
    let folder = Folder::for_ada(Wiring::Pipes);
    folder.write("RANCHO.CFG", "Employees 2\n");
    let call = &mut folder.call(Wiring::Pipes, "rancho DOOR32.SYS");
    rancho::to_room(call.wait_for("Press a key"));
    call.end_input().ends(1);
    let call = &mut on_terminal(&folder, "rancho -E", 24);
    call.wait_for("Game name").send("\x1bsinkw\r").wait_for("Inkwell").enter("2Señor Suave\r");
    call.screen().save_png(format!("{}/native-editor.png", env!("CARGO_TARGET_TMPDIR")));
    assert_eq!(call.signal(Signal::TERM).wait_exit(), 1);
    assert_eq!(modes(&call.line), call.found);
    assert!(folder.run("rancho /LIST").1.contains("Señor Suave"));
    assert_eq!(on_terminal(&folder, "rancho -E", 30).wait_for("Game name").hang_up().wait_exit(), 1);
}
