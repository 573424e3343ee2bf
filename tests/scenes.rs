//! Rancho Nevada's add-ons, in RANCHO.EXE.

mod common;

use common::*;
use rancho::{DOOR, PARK_CONFIG, park, says, to_room};

const SHED: &str = "SCENES 1\r\nplace shed The Shed\r\n| ~D▄█▄\r\n> A shed, {name}.\r\nchoice R rummage Rummage\r\n\
                    choice L end Leave\r\npart rummage\r\ngive cash 100\r\nadd finds\r\n> That makes {#finds}.\r\n\
                    choice R rummage Again\r\nchoice L end Leave\r\n";

/// The park, where the only add-ons in use are places.
fn park_board() -> Board {
    let board = Board::new(&DOOR);
    board.write("MAZE.CTL", park()).write("RANCHO.CFG", format!("{PARK_CONFIG}Timeout 0\r\nPlaces Yes\r\n"));
    let ours = std::fs::read_dir(board.path("")).unwrap().map(|entry| entry.unwrap().path());
    for path in ours.filter(|path| path.extension().is_some_and(|extension| extension == "SC_")) {
        std::fs::remove_file(path).unwrap();
    }
    board
}

/// A call that has got past the title. The first compiles much, which a faster machine does sooner.
fn dial(board: &Board) -> Call {
    let mut call = board.machine().cycles(30_000).call(DOOR.command);
    call.wait_for("Press a key").enter(" ");
    call
}

#[track_caller]
fn expect(screen: &Screen, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(screen.contains(text), "no {text:?}:{screen:?}"));
}

#[test]
fn an_add_on_is_copied_in_outlasts_a_lost_line_and_is_deleted_in_mid_scene() {
    let board = park_board();
    board.write("MINE.SCN", cp437::encode(SHED));
    let call = &mut dial(&board);
    to_room(call);
    expect(&call.look(), &["Press J for The Shed."]);
    expect(&call.enter("j"), &["▄█▄", "A shed, Ada Quill.", "Your move? [RL]"]);
    expect(&call.enter("\r"), &["You get $31.", "That makes 1."]);
    ends(call.hang_up(), 1);

    let call = &mut dial(&board);
    expect(&call.look(), &["The Shed", "That makes 1.", "Your move? [RL]"]);
    assert!(!call.screen().contains("You get"));
    expect(&call.enter("r"), &["That makes 2."]);
    ends(call.hang_up(), 1);

    std::fs::remove_file(board.path("MINE.SCN")).unwrap();
    let call = &mut dial(&board);
    let screen = call.look();
    assert!(says(&screen.rows().join(" "), "scene.gone") && prompt(&screen).contains("$186]"), "{screen:?}");
    ends(call.hang_up(), 1);
    check_log(&board, &[]);
}

#[test]
fn a_newcomer_runs_the_days_errands_among_the_shipped_scenes() {
    let board = Board::new(&DOOR);
    board.write("RANCHO.CFG", "Employees 0\r\nTimeout 0\r\n");
    let call = &mut dial(&board);
    let mut screens = to_room(call);
    for keys in ["j", "j", "j", "j", "z", "z", "z", "z"] {
        call.enter(keys);
        screens.extend(to_room(call));
    }
    let rows = screens.iter().flat_map(Screen::rows);
    let titles =
        std::collections::BTreeSet::from_iter(rows.filter(|row| row.starts_with("── ") && row.ends_with(" ──")));
    assert!(titles.len() >= 3, "{titles:?}");
    assert!(screens.iter().any(|screen| prompt(screen).starts_with("Your move?")));
    ends(call.hang_up(), 1);
    check_log(&board, &[]);
}

#[test]
fn an_author_checks_a_file_and_rehearses_it() {
    let board = park_board();
    let check = || board.machine().turbo().run("RANCHO /CHECK");
    board.write("MINE.SCN", cp437::encode(&SHED.replace("part rummage", "part rumage")));
    let exit = check();
    for report in ["MINE.SCN line 5: is a dead end", "MINE.SCN line 7: is never reached", "MINE.SCN: is left out"] {
        assert!(exit.errorlevel == 5 && exit.text().contains(report), "{}", exit.text());
    }
    board.write("MINE.SCN", cp437::encode(SHED));
    assert_eq!(check().errorlevel, 0);
    let call = &mut board.machine().cycles(30_000).local("RANCHO /SCENE=shed /WITH=level=20,finds=6");
    call.wait_for_local("A shed, Understudy.");
    expect(&Local(call).enter("r"), &["You get $620.", "That makes 7."]);
    Local(call).enter("l");
    call.probe().type_text(" ");
    ends(call, 0);
    assert!(!board.path("RANCHO.USR").exists() && !board.path("RANCHO.STY").exists());
}
