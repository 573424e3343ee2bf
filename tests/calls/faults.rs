//! Nothing leaves a prompt on the sysop's screen or a hook in memory.

use crate::common::*;

fn machines(board: &Board) -> [Machine; 2] {
    [board.machine(), board.machine().fossil(Fossil::Ours)]
}

#[test]
fn ctrl_c_and_ctrl_break_do_nothing() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.machine().before("BREAK ON").call(board.door.command);
    let screen = board.door.begin(call, "p");
    call.probe().ctrl_break();
    call.probe().key(Key::CTRL_C);
    assert_eq!(call.enter("\x03"), screen);
    assert_eq!(figure(&call.enter(&(board.door.next_move)(&screen).unwrap()), "Points"), 20);
    assert!(!ends(call.send("qq"), 0).screen.contains("^C"));
    assert_eq!(call.probe().interrupt(0x21, Registers { ax: 0x3300, ..Registers::default() }).dx & 1, 1);
}

#[test]
fn a_critical_error_ends_the_call_with_the_game_as_it_was() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.call();
    let screen = board.door.begin(call, "p");
    call.probe().critical_error_at_write();
    let exit = ends(call.send((board.door.next_move)(&screen).unwrap()), 8);
    assert_eq!(call.probe().critical_error_answer(), Some(3));
    assert!(call.screen().contains("trouble with its files") && exit.screen.contains("COVER11.DAT"));
    assert_eq!(cover11::table(&board.door.begin(&mut board.call(), "p")), cover11::table(&screen));
}

#[test]
fn a_processor_fault_gives_the_machine_back() {
    let board = Board::new(&guppies::DOOR);
    for (machine, fault) in machines(&board).iter().flat_map(|m| [(m, Fault::Divide), (m, Fault::InvalidOpcode)]) {
        let call = &mut machine.call(board.door.command);
        call.settle().probe().fault_at_idle(fault);
        assert!(ends(call, 10).screen.contains("Stopped by a processor fault."));
    }
}

#[test]
fn so_does_a_panic() {
    let board = Board::new(&guppies::DOOR);
    xtask::program("crash", &board.path("")).unwrap();
    for machine in machines(&board) {
        let exit = ends(machine.call("CRASH /DROP=DOOR.SYS").wait_for("Press a key").send(" "), 10);
        assert!(exit.screen.contains("Stopped by a bug at ") && exit.screen.contains("crash.rs:"), "{:?}", exit.screen);
    }
}

#[test]
fn a_bad_start_sends_nothing() {
    let board = Board::new(&cover11::DOOR);
    for (switches, errorlevel, message) in [("/IRQ=99", 5, "from 2 to 15"), ("/DROP=NONE.SYS", 6, "NONE.SYS")] {
        let call = &mut board.machine().call(&format!("{} {switches}", board.door.command));
        assert!(ends(call, errorlevel).screen.to_string().replace('\n', "").contains(message));
        assert_eq!(call.bytes(), b"");
    }
}

/// After one refusal, DOSBox-X says "access denied" of a file to delete that is not there.
#[test]
fn a_bulletin_that_is_refused_does_not_hold_up_the_first_edition_of_the_next() {
    let board = Board::new(&cover11::DOOR);
    board.write("COVER11.TXT/KEPT", "a folder has the name");
    let exit = ends(board.call().wait_for("Press a key").hang_up(), 1);
    assert!(exit.screen.contains("COVER11.TXT: this bulletin could not be written"), "{:?}", exit.screen);
    assert!(
        !exit.screen.contains("COVER11.PCB") && board.text("COVER11.PCB").contains("Cover 11"),
        "{:?}",
        exit.screen
    );
}
