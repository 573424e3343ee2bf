//! SL-Guppies on the DOS console, as Searchlight and DOORWAY run it.

use crate::common::*;

const COMMAND: &str = "SLGUPPY.EXE Ada_Quill";

#[test]
fn the_end_of_redirected_input_ends_the_call_and_writes_the_bulletin() {
    let board = Board::new(&guppies::DOOR);
    board.write("KEYS.TXT", format!(" p{}", "3h".repeat(9)));
    let exit = board.machine().stdin("KEYS.TXT").run(COMMAND);
    assert_eq!((exit.errorlevel, exit.changes()), (1, vec![]));
    let mut terminal = Terminal::new();
    terminal.feed(&exit.stdout).check().unwrap();
    assert!(exit.text().contains("Game over"), "{:?}", terminal.screen());
    let bulletin = Terminal::new().feed(board.read("GUPPYBUL.ANS")).screen();
    let row = bulletin.row(bulletin.find("Ada Quill").unwrap().0);
    assert!(row.ends_with(&format!(" ${}", figure(&terminal.screen(), "Bankroll"))), "{row}");
    assert_eq!(exit.screen.to_string(), "", "nothing goes round the redirection");
}

#[test]
fn no_input_at_all_is_no_hang() {
    let board = Board::new(&guppies::DOOR);
    assert_eq!(board.machine().stdin("NUL").run(COMMAND).errorlevel, 1);
}

#[test]
fn a_game_at_the_keyboard_leaves_the_port_alone() {
    let board = Board::new(&guppies::DOOR);
    let call = &mut board.machine().ansi_sys().call(COMMAND);
    call.wait_for_local("Hello, Ada Quill.");
    crate::games::visit(&board, call, true);
    assert_eq!(call.bytes(), b"");
}
