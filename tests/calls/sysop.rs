//! The sysop's screen, keyboard and files.

use crate::common::*;

/// The letter under Cover 11's marker.
fn marked(screen: &Screen) -> char {
    let (row, column) = screen.find("»").unwrap();
    screen.cell(row, column + 1).char()
}

#[test]
fn both_keyboards_move_the_marker_in_every_code() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.call();
    board.door.begin(call, "p");
    let moves =
        [("\x1b[C", 'B'), ("\x1b[B", 'H'), ("\x1bOD", 'G'), ("\x1b[A", 'A'), ("\0M", 'B'), ("\0P", 'H'), ("\0K", 'G')];
    for (keys, letter) in moves {
        assert_eq!(marked(&call.enter(keys)), letter, "{keys:?}");
    }
    for (key, letter) in [(Key::UP, 'A'), (Key::LEFT, 'L'), (Key::RIGHT, 'A'), (Key::DOWN, 'G')] {
        call.probe().key(key);
        assert_eq!(marked(&call.look()), letter);
    }
    let pair = (board.door.next_move)(&call.screen()).unwrap();
    call.enter(&pair[..1]);
    assert_eq!(figure(&Local(call).enter(&pair[1..]), "Points"), 20);
    call.probe().key(Key::alt('d'));
    ends(call, 4);
    assert!(call.screen().contains("The sysop has ended this visit."));
}

#[test]
fn cr_lf_and_cr_nul_are_one_enter() {
    let board = Board::new(&cover11::DOOR);
    for enter in ["\r", "\r\n", "\r\0"] {
        let call = &mut board.call();
        assert!(call.settle().enter(enter).contains("Your choice"), "{enter:?}");
        assert!(call.enter("s").contains("the best of"), "{enter:?} swallowed a key");
    }
}

/// Gives `compare` the caller's screen and the sysop's at each kind of screen.
fn tour(machine: &Machine, command: &str, compare: impl Fn(&Screen, &Screen)) {
    let call = &mut machine.call(command);
    for keys in ["", " ", "i", " ", "s", " ", "p", "\r", "\r", "\r"] {
        call.enter(keys);
        // The offer of speech is for the caller alone.
        let sent = call.bytes().strip_prefix(b"Screen reader? Press Ctrl-E.\r\n").unwrap();
        let remote = Terminal::new().feed(sent).screen();
        let local = call.probe().screen();
        assert_eq!((&remote.rows()[..], remote.cursor), (&local.rows()[..24], local.cursor));
        let status = local.row(24);
        assert!(status.starts_with(" Ada Quill ") && status.contains("│ Node 1 │ COM1 UART 38400 │"), "{status}");
        assert_eq!(local.cell(24, 79).background(), Colour::Grey);
        compare(&remote, &local);
    }
    let exit = ends(call.hang_up(), 1);
    assert_eq!((&*exit.screen.row(24), exit.screen.cursor), ("", (24, 0)), "DOS gets the bottom row");
}

#[test]
fn the_sysop_sees_what_the_caller_sees() {
    for door in DOORS {
        let board = Board::new(door);
        for switch in ["", "/PLAIN"] {
            let command = format!("{} {switch}", door.command);
            tour(&board.machine(), &command, |remote, local| assert_eq!(remote.first_difference(local), None));
        }
    }
}

#[test]
fn a_monochrome_screen_hides_nothing() {
    let board = Board::new(&cover11::DOOR);
    let legible = |_: &Screen, local: &Screen| {
        let cell = local.cells().flatten().find(|cell| !matches!(cell.attribute, 0x07 | 0x0F | 0x70));
        assert_eq!(cell, None, "{local:?}");
    };
    tour(&board.machine().video(Video::Hercules), board.door.command, legible);
    tour(&board.machine(), "COVER11 COVER11.CFG /MONO", legible);
}

#[test]
fn a_sysops_own_three_screens_win() {
    let board = Board::new(&guppies::DOOR);
    board.write("SLGUPPY.ANS", b"\x1b[2J\x1b[6n\x05\x1b[0;59;\"DIR\";13p\x1b[5;10H\x1b[1;35mMy title\x1aSAUCE00");
    board.write("MGUPPY.ANS", format!("\x1b[3;50H\x1b[32mMy board{}", "\r\n".repeat(40)));
    board.write("INSGUPPY.ANS", (1..=30).map(|line| format!("My rule {line}\r\n")).collect::<String>());
    let call = &mut board.call();
    let title = call.look();
    assert_eq!((title.find("My title"), title.cell(4, 9).foreground()), (Some((4, 9)), Colour::LightMagenta));
    assert!(!title.contains("SAUCE") && !title.contains("DIR"));
    assert_eq!(board.door.begin(call, "p").find("My board"), Some((2, 49)));
    let page = call.enter("?");
    assert_eq!([page.row(0), page.row(22), prompt(&page)], ["My rule 1", "My rule 23", "[More? Y/n]"]);
    assert_eq!(call.enter("\r").row(22), "My rule 30");
    ends(call.send(" qq"), 0);
}
