//! What goes wrong with doors on real boards.

use super::*;
use std::io::Write;

const LINES: [Wiring; 3] = [Wiring::Socket, Wiring::Pty, Wiring::Pipes];

/// Ends a call in mid-game, and checks that the next finds the game as it was.
fn is_carrier_loss(wiring: Wiring, cut: impl FnOnce(&mut Native) -> &mut Native) {
    let folder = Folder::for_ada(wiring);
    folder.write("COVER11.CFG", COVER11_CFG);
    let call = &mut folder.call(wiring, "cover11");
    let left = make_a_move(call);
    cut(call).ends(1);
    assert!(folder.text("DOORJAMB.LOG").contains("Inkwell hung up"), "{wiring:?}");
    assert!(folder.text("COVER11.TXT").contains("Cover 11"));
    let found = cover11::DOOR.begin(&mut folder.call(wiring, "cover11"), "p");
    assert_eq!((cover11::table(&found), figure(&found, "Points")), (cover11::table(&left), figure(&left, "Points")));
}

#[test]
fn a_stdio_door_does_not_outlive_the_hang_up() {
    LINES.into_iter().for_each(|wiring| is_carrier_loss(wiring, Native::hang_up));
    is_carrier_loss(Wiring::Pipes, Native::end_input);
}

#[test]
fn sighup_and_sigterm_are_carrier_loss_with_play_saved() {
    for (wiring, signal) in LINES.into_iter().flat_map(|wiring| [(wiring, Signal::HUP), (wiring, Signal::TERM)]) {
        is_carrier_loss(wiring, |call| call.signal(signal));
    }
}

#[test]
fn keys_typed_before_the_end_of_input_are_played() {
    Folder::for_ada(Wiring::Pipes).call(Wiring::Pipes, "cover11").send(" q").end_input().ends(0);
}

/// What a caller is sent up to the menu. The missing picture makes the door warn the sysop meanwhile.
fn stream(wiring: Wiring) -> (Native, Vec<u8>) {
    let folder = Folder::for_ada(wiring);
    folder.write("MENU.ANS", b"\xFF\xFE");
    let mut call = folder.call(wiring, "cover11");
    to_menu(&mut call);
    call.send("q").ends(0);
    assert!(folder.text("DOORJAMB.LOG").contains("MENU.ANS: saved as UTF-16"));
    let bytes = call.bytes.clone();
    (call, bytes)
}

#[test]
fn text_never_shows_twice_and_the_sysops_messages_stay_off_the_callers_stream() {
    let (call, sent) = stream(Wiring::Socket);
    assert_eq!(sent.escape_ascii().to_string(), stream(Wiring::Pipes).1.escape_ascii().to_string());
    assert_eq!(cp437::decode(&sent).matches("Hello,").count(), 1);
    let mut told = [0; 500];
    let length = rustix::io::read(&call.other.as_ref().unwrap().0, &mut told).unwrap();
    assert!(told[..length].starts_with(b"MENU.ANS: saved as UTF-16"), "standard error is the sysop's");
}

#[test]
fn a_pty_is_made_raw_so_no_extra_cr_or_echo_breaks_the_art() {
    let sent = stream(Wiring::Pty).1;
    assert!(sent.contains(&b'\n'));
    assert_eq!(sent.escape_ascii().to_string(), stream(Wiring::Socket).1.escape_ascii().to_string());
}

#[test]
fn output_neither_stalls_until_a_key_is_held_nor_starves_while_one_is() {
    for wiring in LINES {
        let folder = Folder::for_ada(wiring);
        let call = &mut folder.call(wiring, "cover11");
        call.wait_for("Press a key");
        let keyboard = call.keyboard.as_ref().unwrap().try_clone().unwrap();
        rustix::io::ioctl_fionbio(&keyboard, true).unwrap();
        // The line is topped up whenever the screen is looked at, so the door always has another key.
        call.wait_deaf("the menu", |call| {
            while (&keyboard).write(&[b'.'; 4096]).is_ok() {}
            call.listen();
            call.screen().contains("Your choice")
        });
        assert_eq!(call.signal(Signal::HUP).wait_exit(), 1);
    }
}

#[test]
fn a_caller_who_stops_taking_output_cannot_hang_the_door() {
    let block = |wiring| {
        let folder = Folder::for_ada(wiring);
        let mut call = folder.call(wiring, "cover11");
        // Each Ctrl-R asks for the whole title again.
        call.wait_for("Press a key").send([0x12; 2000]);
        (folder, call)
    };
    let mut left = LINES.map(block);
    let mut signalled = LINES.map(block);
    for (_, call) in &mut signalled {
        call.wait_deaf("a full line", |call| call.sleeps() && is_readable(&call.line)).signal(Signal::TERM);
        assert_eq!(call.wait_deaf("the end", |call| call.errorlevel().is_some()).errorlevel(), Some(1));
    }
    for (folder, call) in &mut left {
        assert_eq!(call.wait_deaf("the end", |call| call.errorlevel().is_some()).errorlevel(), Some(3));
        assert!(folder.text("DOORJAMB.LOG").contains("took no output for 30 seconds"));
        assert_eq!(modes(&call.line), call.found);
    }
}

#[test]
fn boxes_80_columns_wide_are_not_double_spaced() {
    let rows = [['╔', '═', '╗'], ['║', '·', '║'], ['╚', '═', '╝']];
    let rows = rows.map(|[left, middle, right]| format!("{left}{}{right}", String::from(middle).repeat(78)));
    let folder = Folder::for_ada(Wiring::Pty);
    folder.write("COVER11.ANS", cp437::encode(&rows.join("\r\n")));
    for mut call in [folder.call(Wiring::Pty, "cover11"), folder.call(Wiring::Pty, "cover11 /CHARSET=UTF-8").in_utf8()]
    {
        assert_eq!(call.wait_for("Press a key").look().rows()[..3], rows);
        call.send(" q").ends(0);
    }
}

/// Plays a call, and checks that the line with no caller on it was neither written nor read.
fn only_the_callers_line_is_used(wiring: Wiring, software: &str, command: &str) {
    let folder = Folder::empty();
    folder.write("door32.sys", door32(2, HANDLE, software, ADA.name));
    let call = &mut folder.call(wiring, command);
    let (far, near) = call.other.take().unwrap();
    let found = modes(&near);
    call.wait_for("Hello, Inkwell");
    assert!(!is_readable(&far) && modes(&near) == found);
    rustix::io::write(&far, b"for the board\n").unwrap();
    call.send(" q").ends(0);
    call.wait_deaf("the board's input", |_| is_readable(&near));
}

#[test]
fn mystic_names_a_socket_and_also_gives_a_terminal() {
    only_the_callers_line_is_used(Wiring::PtyAndBoardsSocket(false), "Mystic 1.12", "cover11");
    only_the_callers_line_is_used(Wiring::PtyAndBoardsSocket(true), "Lantern 2", "cover11");
    only_the_callers_line_is_used(Wiring::PtyAndBoardsSocket(false), "Lantern 2", "cover11 /STDIO");
}

#[test]
fn synchronet_started_from_a_terminal_has_its_caller_on_the_socket() {
    only_the_callers_line_is_used(Wiring::SocketAndSysopsTerminal, "Synchronet 3.20", "cover11");
}

#[test]
fn synchronet_cuts_command_lines_at_100_characters_so_one_path_or_the_config_file_is_enough() {
    let folder = Folder::empty();
    let node = Folder::for_ada(Wiring::Socket);
    let path = node.path("DOOR32.SYS").display().to_string();
    folder.write("COVER11.CFG", format!("{path}{}ALIAS=YES\nTIME=30\nIDLE=9\nNODE=5\n", &COVER11_CFG[1..]));
    folder.call(Wiring::Socket, "cover11").wait_for("Hello, Inkwell").hang_up().ends(1);
    assert!(folder.text("DOORJAMB.LOG").contains("Node 5, socket"));
    for door in ["slguppy", "rancho", "breed"] {
        folder.call(Wiring::Socket, &format!("{door} {path}")).wait_for("Press a key").hang_up().ends(1);
    }
}

#[test]
fn enigmas_handle_of_minus_one_and_its_local_are_callers_on_stdio() {
    let door_sys = cp437::decode(&Caller { port: 0, ..ADA }.door_sys());
    let [old, new] = [(2, -1), (0, 0)].map(|(kind, handle)| door32(kind, handle, "The Night Owl", ADA.name));
    for (name, file, caller) in
        [("door32.sys", old, "Inkwell"), ("door32.sys", new, "Inkwell"), ("DOOR.SYS", door_sys, ADA.name)]
    {
        let folder = Folder::empty();
        folder.write(name, file);
        // The locale is UTF-8, and to a player at their own terminal Ctrl-C would be the end.
        let call = &mut folder.call(Wiring::Pty, "cover11");
        assert!(call.wait_for(&format!("Hello, {caller}")).look().contains("█"));
        call.send("\x03").wait_for("Your choice").send("q").ends(0);
    }
}

#[test]
fn a_port_that_does_not_exist_does_not_hang_the_door() {
    let folder = Folder::empty();
    folder.write("DOOR.SYS", Caller { port: 9, ..ADA }.door_sys());
    let command = "cover11 /PORT=4 /BASE=2E8 /IRQ=5 /RATE=38400 /NOFOSSIL";
    folder.call(Wiring::Pipes, command).wait_for("Hello, Ada Quill").send(" q").ends(0);
}

#[test]
fn a_door_that_cannot_start_waits_for_no_key_so_no_caller_is_left_at_a_prompt() {
    let folder = Folder::empty();
    for (command, errorlevel) in [("cover11 /DROP=nowhere", 6), ("cover11 MISSING.CFG", 5), ("rancho -Z", 5)] {
        let call = &mut folder.call(Wiring::Pty, command);
        assert_eq!(call.wait_exit(), errorlevel);
        assert_eq!(modes(&call.line), call.found);
    }
}

#[test]
fn a_locked_data_file_is_waited_for_and_never_taken_for_a_missing_one() {
    let folder = Folder::for_ada(Wiring::Pipes);
    folder.write("COVER11.CFG", COVER11_CFG);
    let left = make_a_move(&mut folder.call(Wiring::Pipes, "cover11"));
    let before = folder.read("COVER11.DAT");
    let lock = std::fs::File::options().write(true).open(folder.path("DOORJAMB.LCK")).unwrap();
    rustix::fs::fcntl_lock(&lock, rustix::fs::FlockOperation::LockExclusive).unwrap();
    let call = &mut folder.call(Wiring::Pipes, "cover11");
    call.send(" p").wait_deaf("the door to wait", |call| call.sleeps());
    for _ in 0..20 {
        call.wait_deaf("the door to wait", |call| call.sleeps()).listen();
        assert!(!call.screen().contains("Q menu") && folder.read("COVER11.DAT") == before);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    drop(lock);
    assert_eq!(cover11::table(&call.wait_for("Q menu").look()), cover11::table(&left));
}
