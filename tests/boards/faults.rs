//! What goes wrong with other doors on real boards.

use super::*;

#[test]
fn each_test_that_the_page_names_is_there() {
    let page = std::fs::read_to_string(xtask::root().join("docs/faults.md")).unwrap();
    let rows = Vec::from_iter(page.lines().filter(|line| line.ends_with(".rs` |")));
    assert!(rows.len() >= 11);
    for row in rows {
        let [_, test, _, file, _] = Vec::from_iter(row.split('`'))[..] else { panic!("{row}") };
        let source = std::fs::read_to_string(xtask::root().join(file)).unwrap();
        assert!(source.contains(&format!("#[test]\nfn {test}()")), "{row}");
    }
}

#[test]
fn a_drop_file_that_names_a_missing_port_ends_the_call() {
    let board = Board::new(&cover11::DOOR);
    for (port, machine) in [(2, board.machine()), (4, board.machine().fossil(Fossil::Ours)), (9, board.machine())] {
        board.expect(Caller { port, ..ADA });
        let exit = ends(&mut machine.call(board.door.command), 7);
        assert!(exit.screen.contains(&format!("COM{port}: no FOSSIL serves it")), "{:?}", exit.screen);
    }
}

#[test]
fn a_redirected_console_gets_what_the_line_would_and_only_once() {
    let board = Board::new(&cover11::DOOR);
    board.expect(Caller { ansi: false, ..ADA });
    let by_line = &mut board.call();
    to_menu(by_line);
    ends(by_line.send("q"), 0);

    // The drop file names a port too.
    let board = Board::new(&cover11::DOOR);
    board.write("KEYS.TXT", "q").expect(Caller { ansi: false, ..ADA });
    let call = &mut board.machine().stdin("KEYS.TXT").capture_stdout().call("COVER11.EXE /STDIO");
    let exit = ends(call, 0);
    assert_eq!(exit.text().matches("Goodbye, Ada Quill.").count(), 1);
    assert_eq!(cp437::decode(&exit.stdout), cp437::decode(by_line.bytes()));
    assert_eq!((call.bytes(), &*exit.screen.to_string()), (&b""[..], ""));
}

#[test]
fn output_comes_with_no_key_and_under_a_held_one() {
    let board = Board::new(&cover11::DOOR);
    for machine in [board.machine(), board.machine().fossil(Fossil::Ours)] {
        let call = &mut machine.rate(9600).call(board.door.command);
        call.wait_for("Press a key").send(" ").wait_for("Your choice");
        // Keys arrive from before the table is asked for until the last of it has come.
        call.send("~~p").wait_until("the table", |call| call.send("~~").screen().contains("Q menu"));
        assert_eq!(cover11::table(&call.look()).len(), 12);
        ends(call.hang_up(), 1);
    }
}

#[test]
fn a_box_80_columns_wide_is_single_spaced_on_every_terminal() {
    let rows = ["╔═╗", "║ ║", "╚═╝"].map(|signs| {
        let [left, middle, right] = Vec::from_iter(signs.chars())[..] else { unreachable!() };
        format!("{left}{}{right}", String::from_iter([middle; 78]))
    });
    // An art editor leaves out the line end after a full row, and a text editor puts it in.
    for end in ["", "\r\n"] {
        let board = Board::new(&cover11::DOOR);
        let call = &mut board.write("COVER11.ANS", cp437::encode(&(rows.join(end) + end))).call();
        assert_eq!(call.wait_for("Press a key").screen().rows()[..3], rows, "with {end:?}");
        // This checks that terminals which wrap late show the same.
        ends(call.hang_up(), 1);
    }
}
