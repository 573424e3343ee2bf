//! What only Windows has: its sockets, pipes, console, locks and paths.

use super::*;
use doorjamb_dosbox::Colour;
use std::time::Duration;

/// Long enough for a door that is not held up to get on, on a machine that is not busy.
const A_WHILE: Duration = Duration::from_millis(700);

fn windows() -> Unpacked {
    Unpacked::new(Target::Windows)
}

fn exe(windows: &Unpacked, name: &str) -> String {
    on_drive_z(&windows.program(name))
}

#[test]
fn an_inherited_socket_of_any_mode_or_number_is_left_open_and_in_its_mode() {
    let windows = windows();
    for (mode, left) in [("blocking", "is blocking."), ("non-blocking", "is non-blocking."), ("old", "is blocking.")] {
        let folder = Folder::empty();
        // Mystic's socket is not the door's to use on Unix, but here it is.
        folder.write("DOOR32.SYS", door32_for(Target::Windows, "Mystic 1.12"));
        let call = &mut call_windows(&folder, mode, &exe(&windows, "cover11"));
        let menu = to_menu(call.wait_for("Hello, Inkwell"));
        // The window's width is a Q, which would leave.
        assert_eq!(call.send([IAC, 250, 31, 0, b'Q', 0, 24, IAC, 240]).look(), menu);
        call.send("q").wait_for(left).ends(0);
        let handle: u32 = folder.text("DOOR32.SYS").lines().nth(1).unwrap().parse().unwrap();
        assert_eq!(handle > 0xFFFF, mode == "old");
    }
}

#[test]
fn a_handle_that_is_no_socket_is_reported_and_the_sysop_is_not_given_the_game() {
    let windows = windows();
    for (kind, cause) in [(2, "names socket 4444, which the door has not inherited"), (1, "names a serial port")] {
        let folder = Folder::empty();
        folder.write("DOOR32.SYS", door32(kind, 4444, "Lantern 2", ADA.name));
        assert_eq!(folder.call(Wiring::Pty, &windows.command("cover11")).wait_exit(), 7);
        assert!(folder.text("DOORJAMB.LOG").contains(cause));
    }
}

#[test]
fn a_caller_on_standard_input_and_output_plays_until_the_input_ends() {
    let windows = windows();
    let folder = Folder::for_ada(Wiring::Pipes);
    let call = &mut folder.call(Wiring::Pipes, &windows.command("cover11"));
    call.wait_for("Hello, Inkwell").send(" ").wait_for("Your choice").end_input().ends(1);
    assert!(call.bytes.contains(&0xDB), "the art is in CP437");
    // These pipes are Windows's own, and not Unix's. The last words must not be lost as the door ends.
    folder
        .write("KEYS", " q")
        .write("PIPES.CMD", format!("@type KEYS | {} | findstr Goodbye", exe(&windows, "cover11")));
    let (errorlevel, printed) = folder.run(&format!("{} cmd /c PIPES.CMD", wine()));
    assert!(errorlevel == 0 && printed.contains("The cards will keep."), "{printed}");
    let log = folder.text("DOORJAMB.LOG");
    assert!(log.contains("stdio: Inkwell hung up") && log.contains("stdio: Inkwell left"), "{log}");
}

/// Starts a program, and waits for `text` and for Wine to stop echoing, which it does when a key is first asked for.
fn on_console(windows: &Unpacked, folder: &Folder, line: &str, text: &str) -> Native {
    let mut console = Native::start(&folder.path(""), Wiring::Pty, &windows.command(line), 25).in_utf8();
    console.wait_for(text).wait_deaf("a raw terminal", |console| modes(&console.line) != console.found);
    console
}

/// What Wine has drawn. It writes bright colours in codes of their own, which a caller's terminal lacks.
fn drawn(console: &Native) -> Screen {
    let text = (0..8).fold(String::from_utf8_lossy(&console.bytes).into_owned(), |text, colour| {
        let text = text.replace(&format!("\x1b[3{colour}m"), &format!("\x1b[22;3{colour}m"));
        text.replace(&format!("\x1b[9{colour}m"), &format!("\x1b[1;3{colour}m"))
    });
    Terminal::with_rows(TerminalKind::Xterm, 25).feed(cp437::encode(&text)).screen()
}

/// The place, the character and the colour of each cell of the page that is not blank. Wine loses some backgrounds.
fn marks(screen: &Screen) -> Vec<(usize, usize, char, Colour)> {
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column, screen.cell(row, column))));
    let marks = cells.map(|(row, column, cell)| (row, column, cell.char(), cell.foreground()));
    marks.filter(|&(_, _, character, _)| character != ' ').collect()
}

#[test]
fn a_console_shows_what_a_terminal_does_and_its_event_ends_the_game() {
    let windows = windows();
    let folder = Folder::empty();
    let linux = "breed /NAME=Zoé";
    breed::DOOR.begin(&mut folder.call(Wiring::Pty, linux).in_utf8(), breed::FIRST_COLONY);
    let mut terminal = folder.call(Wiring::Pty, linux).in_utf8();
    breed::DOOR.begin(&mut terminal, "\r");
    let colony = terminal.look();
    let moved = terminal.enter("\x1b[B");
    assert_ne!(marks(&moved), marks(&colony));
    terminal.enter("\x1b[A");
    terminal.hang_up().ends(1);

    let console = &mut on_console(&windows, &folder, "breed", "Your name");
    console.send("Zoé\r").wait_for("Press a key").send(" ").wait_for("Your choice");
    for (keys, expected) in [("\r", &colony), ("\x1b[B", &moved)] {
        console
            .send(keys)
            .wait_deaf("the same screen", |console| console.listen() && marks(&drawn(console)) == marks(expected));
    }
    drawn(console).save_png(format!("{}/native-windows-console.png", env!("CARGO_TARGET_TMPDIR")));
    assert_eq!(console.signal(Signal::INT).wait_exit(), 1);
    assert!(folder.text("DOORJAMB.LOG").lines().last().unwrap().contains("terminal: Zoé hung up"));
}

#[test]
fn rnconfig_works_in_a_console() {
    let windows = windows();
    let folder = Folder::empty();
    let console = &mut on_console(&windows, &folder, "rnconfig", "F2 Save");
    console.send("\x1b[B123\r\x1bOQ").wait_for("RANCHO.CFG is saved");
    assert_eq!(console.send("\x1b").wait_exit(), 0);
    assert!(folder.text("RANCHO.CFG").contains("Moves       123\r\n"));
}

/// Wine makes a Ctrl-C event of this signal.
#[test]
fn a_console_event_ends_a_call_in_good_order() {
    let windows = windows();
    let folder = Folder::for_ada(Wiring::Pipes);
    folder.call(Wiring::Pipes, &windows.command("cover11")).wait_for("Hello, Inkwell").signal(Signal::INT).ends(1);
    assert!(folder.text("DOORJAMB.LOG").contains("Inkwell hung up"));
}

#[test]
fn a_node_waits_for_the_lock_and_for_a_file_that_another_program_holds() {
    let windows = windows();
    let folder = Folder::empty();
    folder.write("COVER11.CFG", COVER11_CFG);
    windows.call(&folder, "cover11").wait_for("Hello, Inkwell").hang_up().ends(1);
    let hold = |name: &str| {
        let mut holder = folder.call(Wiring::Pipes, &format!("{} hold {name}", win32_board()));
        holder.wait_for("Holding");
        holder
    };
    let is_held_up = |release: &mut dyn FnMut()| {
        let call = &mut windows.call(&folder, "cover11");
        call.wait_deaf("the title", |call| call.listen());
        std::thread::sleep(A_WHILE);
        call.listen();
        assert!(!call.screen().contains("Hello"));
        release();
        call.wait_for("Hello, Inkwell").hang_up().ends(1);
    };
    // Wine's locks and those of a Linux door see each other.
    let lock = std::fs::File::options().write(true).open(folder.path("DOORJAMB.LCK")).unwrap();
    rustix::fs::fcntl_lock(&lock, rustix::fs::FlockOperation::LockExclusive).unwrap();
    is_held_up(&mut || rustix::fs::fcntl_lock(&lock, rustix::fs::FlockOperation::Unlock).unwrap());
    let mut holder = hold("COVER11.DAT");
    is_held_up(&mut || holder.end_input().ends(0));

    // A bulletin that the board is showing is replaced once the board lets go.
    folder.write("COVER11.TXT", "Stale");
    let mut holder = hold("COVER11.TXT");
    let call = &mut windows.call(&folder, "cover11");
    call.wait_for("Hello, Inkwell").hang_up();
    std::thread::sleep(A_WHILE);
    assert_eq!(folder.text("COVER11.TXT"), "Stale");
    holder.end_input().ends(0);
    call.ends(1);
    assert!(folder.text("COVER11.TXT").contains("Cover 11"));
    assert_eq!(folder.text("DOORJAMB.LOG").lines().filter(|line| !line.contains(" hung up ")).count(), 0);
}

#[test]
fn nodes_that_write_at_once_lose_nothing() {
    const NODES: usize = 4;
    const CALLS: usize = 4;
    let windows = windows();
    let folder = Folder::empty();
    folder.write("COVER11.CFG", COVER11_CFG);
    let path = &folder.path("");
    let door = &windows.command("cover11");
    std::thread::scope(|scope| {
        for node in 0..NODES {
            scope.spawn(move || {
                for caller in 0..CALLS {
                    let command = format!("{door} /NAME=Caller_{node}_{caller} /NODE={node} /STDIO /CHARSET=CP437");
                    assert!(Native::start(path, Wiring::Pipes, &command, 24).send(" pqq").end_input().wait_exit() <= 1);
                }
            });
        }
    });
    let log = folder.text("DOORJAMB.LOG");
    assert!(log.lines().count() == NODES * CALLS && log.lines().all(|line| line.contains(" after ")), "{log}");
    assert_eq!(folder.run("cover11 /LIST").1.matches("Caller").count(), NODES * CALLS);
}

#[test]
fn paths_may_have_drives_blanks_accents_and_any_case() {
    let windows = windows();
    let folder = Folder::empty();
    folder.write("Nœud 2/door32.sys", door32(0, 0, "Lantern 2", ADA.name)).write("Café/README", "");
    let bulletin = cp437::encode(&format!("HTML={}\\SCORES.HTM\r\n", on_drive_z(&folder.path("CAFÉ"))));
    folder.write("cover11.cfg", [COVER11_CFG.as_bytes(), &bulletin].concat());
    let drop_file = on_drive_z(&folder.path("Nœud 2/DOOR32.SYS"));
    let (wine, program) = wine().rsplit_once(' ').unwrap();
    folder.write("run", format!("exec {program} '{}' '/DROP={drop_file}' \"$@\"", exe(&windows, "cover11")));
    folder.call(Wiring::Pipes, &format!("{wine} /bin/sh run")).wait_for("Hello, Inkwell").send(" q").ends(0);
    assert!(folder.text("Café/SCORES.HTM").contains("Cover 11"));
    let (errorlevel, printed) = folder.run(&format!("{wine} /bin/sh run /CHECK"));
    assert!(errorlevel == 0 && printed.contains("45 minutes left\r\n"), "{printed}");
    let (errorlevel, printed) = folder.run(&windows.command("cover11 /DROP=Q:\\DOOR32.SYS"));
    assert!(errorlevel == 6 && printed.contains("Q:\\DOOR32.SYS"), "{printed}");
}
