//! Calls on an inherited socket.

use super::*;

const DO: u8 = 253;
const WILL: u8 = 251;

#[test]
fn each_door_is_played_over_a_socket() {
    for (door, choice) in [(&cover11::DOOR, "p"), (&guppies::DOOR, "p"), (&breed::DOOR, breed::FIRST_COLONY)] {
        let folder = Folder::for_ada(Wiring::Socket);
        folder.write(door.config.0, format!("{}PASSWORD=owl", door.config.1));
        let call = &mut folder.call(Wiring::Socket, &format!("{} {}", door.name, folder.path("DOOR32.SYS").display()));
        door.begin(call, choice);
        while let Some(keys) = (door.next_move)(&call.look()) {
            call.enter(&keys);
        }
        call.terminal.check().unwrap();
        call.hang_up().ends(1);
        assert!(folder.text("DOORJAMB.LOG").contains(" Node 2, socket: Inkwell hung up after "));
        assert!(folder.run(&format!("{} /LIST /SYSOP=owl", door.name)).1.contains("Inkwell"));
    }
    let folder = Folder::for_ada(Wiring::Socket);
    let call = &mut folder.call(Wiring::Socket, "rancho DOOR32.SYS");
    rancho::to_room(call.wait_for("Press a key"));
    call.send("q\r").ends(0);
    assert!(folder.run("rancho /LIST").1.contains("Inkwell"));
}

#[test]
fn an_inherited_socket_is_left_open_and_in_its_mode() {
    for blocking in [true, false] {
        let folder = Folder::for_ada(Wiring::Socket);
        let call = &mut folder.call(Wiring::Socket, "cover11");
        to_menu(call);
        assert_eq!(modes(&call.line), call.found, "the board shares the mode all through the call");
        rustix::io::ioctl_fionbio(&call.line, !blocking).unwrap();
        call.found = modes(&call.line);
        call.send("q").ends(0);
        rustix::io::write(&call.line, b"Welcome back").unwrap();
        call.wait_for("Welcome back").send("m").wait_deaf("the key", |call| is_readable(&call.line));
        assert_eq!(rustix::io::read(&call.line, &mut [0; 9]), Ok(1));
    }
}

#[test]
fn telnet_commands_are_never_keys_even_in_pieces_and_strange_options_are_refused() {
    let folder = Folder::for_ada(Wiring::Socket);
    let call = &mut folder.call(Wiring::Socket, "cover11");
    let menu = to_menu(call);
    let before = call.bytes.len();
    // Each holds a Q, which would leave: as an option, and as a window's width after a doubled IAC.
    let commands = [
        &[IAC, 241][..],
        &[IAC, DO, 1],
        &[IAC, WILL, 31],
        &[IAC, 250, 31, IAC, IAC, b'Q', 0, 13, IAC, 240],
        &[IAC, 252, b'Q'],
        &[IAC, DO, b'Q'],
        &[IAC, WILL, 34],
    ]
    .concat();
    call.send(&commands).settle();
    commands.iter().for_each(|&byte| _ = call.send([byte]).settle());
    assert_eq!(call.bytes[before..], [IAC, 252, b'Q', IAC, 254, 34].repeat(2));
    assert_eq!(call.screen(), menu);
    // A subnegotiation with no end swallows only so much.
    call.send([IAC, 250]).send([b'.'; 600]).send("q").ends(0);
}

#[test]
fn a_doubled_iac_is_one_key_and_no_iac_is_sent_as_text() {
    let folder = Folder::for_ada(Wiring::Socket);
    folder.write("COVER11.ANS", b"one\xFFtwo\xFF\xFFthree\r\n");
    let call = &mut folder.call(Wiring::Socket, "cover11");
    assert_eq!(call.wait_for("Press a key").look().row(0), "one two  three");
    assert!(!call.bytes.contains(&IAC));
    call.send([IAC, IAC]).wait_for("Your choice").send("q").ends(0);
}

#[test]
fn a_socket_that_was_not_inherited_is_reported_and_nothing_is_played() {
    let folder = Folder::empty();
    folder.write("DOOR32.SYS", door32(2, 44, "Lantern 2", ADA.name));
    folder.call(Wiring::Socket, "cover11").ends(7);
    assert!(folder.text("DOORJAMB.LOG").contains("names socket 44, which the door has not inherited"));
    folder.call(Wiring::Pipes, "cover11").wait_for("Hello, Inkwell").end_input().ends(1);
}

#[test]
fn bbsdev_drp_is_found_by_its_variable_and_gives_the_line_the_character_set_and_the_time() {
    let folder = Folder::for_ada(Wiring::Pipes);
    let node = Folder::empty();
    let command = |door: &str| format!("BBSDEV_DRP={} {door}", node.path("BBSDEV.DRP").display());
    node.write("BBSDEV.DRP", bbsdev("socket", "7", "", "UTF-8"));
    for door in ["cover11", "slguppy", "rancho", "breed"] {
        folder.call(Wiring::Socket, &command(door)).in_utf8().wait_for("Press a key").hang_up().ends(1);
    }
    assert_eq!(folder.text("DOORJAMB.LOG").matches(" Node 3, socket: Zoé hung up").count(), 4);
    node.write("BBSDEV.DRP", bbsdev("stdio", "", "2999-01-01T00:00:00Z", "IBM437"));
    folder.call(Wiring::Pty, &command("cover11")).wait_for("Hello, Zoé.").send(" q").ends(0);
    node.write("BBSDEV.DRP", bbsdev("local", "", "1999-01-01T00:00:00+02:00", "IBM437"));
    folder.call(Wiring::Pty, &command("cover11")).wait_for("Your time is up").ends(2);
    for (file, cause) in [
        (bbsdev("fossil", "0", "", "UTF-8"), "line 2: this should be local, stdio, socket or serial"),
        (bbsdev("socket", "", "", "UTF-8"), "line 3: this should be a descriptor"),
        (bbsdev("stdio", "", "noon", "UTF-8"), "line 11: this should be a time such as"),
        (bbsdev("stdio", "", "", "KOI8-R"), "line 12: this should be IBM437, UTF-8, US-ASCII or ISO-8859-1"),
    ] {
        node.write("BBSDEV.DRP", file);
        let (errorlevel, printed) = folder.run(&command("cover11"));
        assert!(errorlevel == 6 && printed.contains(cause), "{printed}");
    }
}

#[test]
fn bbsdev_drp_may_name_an_ascii_or_a_latin_1_terminal() {
    for (encoding, greeting) in [("US-ASCII", &b"Zoe"[..]), ("ISO-8859-1", b"Zo\xE9")] {
        let folder = Folder::empty();
        folder.write("BBSDEV.DRP", bbsdev("stdio", "", "", encoding));
        let call = &mut folder.call(Wiring::Pipes, "cover11");
        call.wait_for("Press a key").send(" q").ends(0);
        assert!(call.bytes.windows(3).any(|word| word == greeting));
        assert!(!call.bytes.contains(&0xDB), "a CP437 block was sent");
    }
}

#[test]
fn of_drop_files_written_together_the_one_that_names_the_socket_is_read() {
    let folder = Folder::for_ada(Wiring::Socket);
    folder.write("DOOR.SYS", Caller { name: "Ben Tide", ..ADA }.door_sys());
    folder.call(Wiring::Socket, "cover11").wait_for("Hello, Inkwell").hang_up().ends(1);
    folder.write("bbsdev.drp", bbsdev("socket", "7", "", "IBM437"));
    folder.call(Wiring::Socket, "cover11").wait_for("Hello, Zoé").hang_up().ends(1);
}

#[test]
fn check_says_which_line_a_call_would_have() {
    let folder = Folder::for_ada(Wiring::Socket);
    let call = &mut folder.call(Wiring::SocketAndSysopsTerminal, "cover11 /CHECK");
    call.ends(0);
    let mut printed = [0; 2000];
    let length = rustix::io::read(&call.other.as_ref().unwrap().0, &mut printed).unwrap();
    let printed = String::from_utf8_lossy(&printed[..length]);
    assert!(printed.contains("Line       socket, in CP437; the drop file names descriptor 7\r\n"), "{printed}");
    assert_eq!(call.bytes, []);
    // With nothing inherited, and only standard output kept.
    let mut check = std::process::Command::new(program("cover11"));
    let output = check.arg("/CHECK").current_dir(folder.path("")).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains("DOOR32.SYS: Ada Quill (Inkwell), node 2, ANSI, 45 minutes left\n"), "{printed}");
    assert!(printed.contains("Line       The drop file names socket 7") && printed.ends_with("Faults in: Line.\n"));
    assert_eq!(output.status.code(), Some(7));
}
