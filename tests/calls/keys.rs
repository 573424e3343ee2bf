//! The sysop's keys and Rancho's user editor, from the local keyboard.

use crate::common::*;

static RANCHO: Door =
    Door { name: "rancho", command: "RANCHO.EXE -B", config: ("RANCHO.CFG", "Employees 3\r\n"), next_move: |_| None };

#[track_caller]
fn hit(call: &mut Call, key: Key) -> Screen {
    call.probe().key(key);
    Local(call).look()
}

fn ink(screen: &Screen, text: &str) -> Colour {
    let (row, column) = screen.find(text).unwrap_or_else(|| panic!("no {text:?}:{screen:?}"));
    screen.cell(row, column).foreground()
}

/// Looks until the prompt has `words`. A door that lets other nodes in looks idle for a moment.
#[track_caller]
fn await_prompt(seat: &mut impl Seat, words: &str) -> Screen {
    let found = (0..100).map(|_| seat.look()).find(|screen| prompt(screen).contains(words));
    found.unwrap_or_else(|| panic!("no {words:?}:{:?}", seat.look()))
}

/// Checks in as Sunny, and gives the local screen at the first room's prompt.
fn check_in(seat: &mut impl Seat) -> Screen {
    await_prompt(seat, "Press a key");
    [" ", "y", "Sunny\r", "f", "b"].into_iter().for_each(|keys| _ = seat.enter(keys));
    await_prompt(seat, "What now?")
}

#[test]
fn every_door_has_chat_and_puts_both_screens_back() {
    for door in [&cover11::DOOR, &guppies::DOOR, &RANCHO] {
        let board = Board::new(door);
        let call = &mut board.call();
        let remote = if door.name == "rancho" { check_in(call) } else { door.begin(call, "p") };
        let local = Local(call).look();
        hit(call, Key::alt('c'));
        Local(call).enter("Are you winning? This line is long enough that it has to wrap somewhere hereabouts.\r");
        let seen = call.enter("Not yet!");
        assert_eq!([ink(&seen, "Are you"), ink(&seen, "Not yet!")], [Colour::Yellow, Colour::LightCyan]);
        assert_eq!(seen.row(seen.cursor.0 - 1), "hereabouts.");
        assert!(Local(call).look().contains("Not yet!"));
        let after = Local(call).enter("\x1b");
        assert_eq!((after.rows()[..24].to_vec(), after.cursor), (local.rows()[..24].to_vec(), local.cursor));
        assert_eq!((call.screen().first_difference(&remote), call.screen().cursor), (None, remote.cursor));
        hit(call, Key::alt('c'));
        ends(call.hang_up(), 1);
    }
}

#[test]
fn time_keys_and_alt_d_work_while_cts_is_low() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.expect(Caller { minutes: 30, ..ADA }).call();
    let minutes = |screen: Screen| figure(&screen, "Ada Quill │");
    let before = minutes(Local(call).look());
    assert!((before + 4..=before + 5).contains(&minutes(hit(call, Key::alt('m')))));
    assert!(hit(call, Key::alt('h')).row(24).contains("Alt-C chat"));
    call.set_cts(false).send("\x12\x12\x12");
    [Key::alt('l'); 9].into_iter().for_each(|key| call.probe().key(key));
    call.wait_for_local("│ 1 min │").probe().key(Key::alt('d'));
    let exit = call.wait_exit();
    assert_eq!((exit.errorlevel, exit.changes()), (4, vec![]));
}

#[test]
fn f1_alt_e_and_alt_d_in_a_call_to_rancho() {
    let board = Board::new(&RANCHO);
    let call = &mut board.call();
    check_in(call);
    let barred = Local(call).look();
    assert!(barred.row(0).starts_with(" Sunny") && barred.row(1).contains("Moves 80"), "{barred:?}");
    assert_eq!(barred.cell(3, 79).background(), Colour::Blue);
    assert_eq!(prompt(&barred), prompt(&call.screen()));
    assert_eq!(hit(call, Key::function(1)).rows()[..24], call.screen().rows());
    assert_eq!(hit(call, Key::function(1)).rows()[..24], barred.rows()[..24]);

    assert!(hit(call, Key::alt('e')).row(0).ends_with("Record 4 of 4"));
    assert!(call.screen().contains("The sysop is working") && !call.screen().contains("Editor"));
    assert!(hit(call, Key::DELETE).contains("cannot be deleted"));
    assert!(Local(call).enter("74321\r\x1b").row(1).contains("Cash $4,321"));
    assert!(prompt(&call.screen()).contains("4,321") && !call.screen().contains("sysop"), "{:?}", call.screen());

    call.probe().key(Key::alt('d'));
    ends(call, 4);
    assert!(Local(&mut board.call()).look().row(1).contains("Cash $4,321"));
}

#[test]
fn local_play_has_the_bar_and_the_editor() {
    let board = Board::new(&RANCHO);
    let call = &mut board.machine().video(Video::Hercules).local("RANCHO.EXE");
    Local(call).look();
    Local(call).enter("Ada Quill\r");
    assert!(check_in(&mut Local(call)).row(0).starts_with(" Sunny"));
    let editor = hit(call, Key::alt('e'));
    assert!(editor.cells().flatten().all(|cell| matches!(cell.attribute, 0x07 | 0x0F | 0x70)));
    hit(call, Key::function(7));
    call.probe().type_text("\x1b");
    ends(call, 0);
}

#[test]
fn the_editor_alone_ignores_the_drop_file_and_the_port() {
    let board = Board::new(&RANCHO);
    let call = &mut board.machine().call("RANCHO.EXE -b -e");
    // The first run compiles the maze, and looks idle whenever it lets other nodes in.
    let editor = Local(call.wait_for_local("Record ")).look();
    assert!(editor.row(0).ends_with("Record 1 of 3"), "{editor:?}");
    assert!(hit(call, Key::INSERT).contains("NO NAME 4"));
    Local(call).enter("2Wanda Zyx\r");
    assert!(hit(call, Key::RIGHT).contains("Record 1 of 4"));
    hit(call, Key::DELETE);
    assert!(Local(call).enter("y").contains("vacant"));
    call.probe().type_text("\x1b");
    ends(call, 0);
    assert_eq!(call.bytes(), b"");

    let call = &mut board.machine().local("RANCHO.EXE -E");
    assert!(Local(call).look().contains("Record 2 of 4"));
    hit(call, Key::alt('s'));
    assert!(Local(call).enter("zyx\r").contains("Wanda Zyx"));
}

#[test]
fn ansi_is_detected_by_a_cursor_report() {
    let board = Board::new(&RANCHO);
    board.configure("ANSI Detect");
    for answers in [true, false] {
        let call = &mut board.expect(Caller { ansi: !answers, ..ADA }).call();
        call.wait_until("the question", |call| call.bytes().ends_with(b"\x1b[6n"));
        if answers {
            call.send("\x1b[1;1R");
        }
        call.wait_for("Press a key");
        assert_eq!(call.bytes().windows(4).any(|bytes| bytes == b"\x1b[2J"), answers);
    }
}
