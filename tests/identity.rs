//! Who is who, in an EXE. `src/games/tests/identity.rs` has every case for every door, on the simulator.

mod common;

use common::*;

/// The lines that have the user's number, real name and handle.
const DOOR_SYS: [usize; 3] = [26, 10, 36];
const DOOR32_SYS: [usize; 3] = [5, 6, 7];

/// Writes a fixture, with `changes` to its lines, as the next call's drop file. Gives the switch that names it.
fn drop_file(board: &Board, path: &str, changes: impl IntoIterator<Item = (usize, &'static str)>) -> String {
    let file = String::from_utf8(fixture(path)).unwrap();
    let mut lines = Vec::from_iter(file.lines());
    changes.into_iter().for_each(|(number, text)| lines[number - 1] = text);
    let name = path.rsplit('/').next().unwrap();
    board.write(name, lines.join("\r\n") + "\r\n");
    format!("/DROP={name} /PORT=1")
}

fn enigma(board: &Board, user: [&'static str; 3]) -> String {
    drop_file(board, "enigma-ada/DOOR.SYS", DOOR_SYS.into_iter().zip(user))
}

/// Calls Cover 11, checks the name and the month's points in its menu, and then covers one pair.
#[track_caller]
fn plays_as(board: &Board, switches: &str, name: &str, points: i64) -> Exit {
    let call = &mut board.machine().cycles(30_000).call(&format!("COVER11.EXE {switches}"));
    let menu = to_menu(call);
    assert!(menu.contains(&format!("Welcome, {name}.")) && figure(&menu, "June") == points, "{menu:?}");
    let table = board.door.begin(call, "p");
    call.enter(&(board.door.next_move)(&table).unwrap());
    ends(call.hang_up(), 1)
}

fn job(board: &Board, switches: &str) -> Exit {
    board.machine().cycles(100_000).turbo().run(&format!("COVER11.EXE {switches}"))
}

#[test]
fn one_account_is_one_player_by_any_file_and_two_accounts_are_two() {
    let board = &Board::new(&cover11::DOOR);
    plays_as(board, &drop_file(board, "synchronet-ada/DOOR.SYS", []), "Inky Pen", 0);
    plays_as(board, &drop_file(board, "synchronet-ada/DOOR32.SYS", []), "Inky Pen", 20);
    plays_as(board, &enigma(board, ["18", "Ada Quill", "Blot"]), "Blot", 0);
    plays_as(board, &enigma(board, ["17", "Ada Marsh", "Inky Pen"]), "Inky Pen", 40);
    plays_as(board, &enigma(board, ["17", "Ben Tide", "Gull"]), "Gull", 0);
    let bulletin = board.text("COVER11.TXT");
    assert!(bulletin.contains("Inky Pen") && !bulletin.contains("Ada"), "{bulletin}");
}

#[test]
fn a_key_outlives_an_alias_and_two_cyrillic_names_are_two_players() {
    let board = &Board::new(&cover11::DOOR);
    let keyed = |alias| drop_file(board, "bbsdev-fossil/BBSDEV.DRP", [(4, alias)]);
    plays_as(board, &keyed("Inky Pen"), "Inky Pen", 0);
    plays_as(board, &keyed("Nib"), "Nib", 20);
    board.configure("DROPCHARSET=UTF-8");
    let cyrillic =
        |handle| drop_file(board, "mystic-ada/DOOR32.SYS", DOOR32_SYS.into_iter().zip(["1", "Гость", handle]));
    plays_as(board, &cyrillic("Иван"), "????", 0);
    plays_as(board, &cyrillic("Олег"), "???? 2", 0);
    plays_as(board, &cyrillic("Иван"), "????", 20);
}

#[test]
fn the_sysop_joins_a_new_handle_to_its_game_as_the_log_says_and_can_ban_it() {
    let board = &Board::new(&cover11::DOOR);
    plays_as(board, &enigma(board, ["17", "Ada Quill", "Inky Pen"]), "Inky Pen", 0);
    let changed = enigma(board, ["17", "Ada Quill", "Nib>Pen"]);
    plays_as(board, &changed, "Nib>Pen", 0);
    let log = board.text("DOORJAMB.LOG");
    let advice = log.lines().find_map(|line| line.split_once("join them with ")).expect(&log).1;
    for switches in advice.split(" and then ") {
        assert_eq!(job(board, switches).errorlevel, 0, "{switches}");
    }
    plays_as(board, &changed, "Nib>Pen", 20);
    assert_eq!(job(board, "/BAN=Ada_Quill").errorlevel, 0);
    ends(&mut board.call(), 11);
}

#[test]
fn a_full_game_says_so_and_later_makes_room() {
    let board = &Board::new(&cover11::DOOR);
    plays_as(board, "", ADA.name, 0);
    board.write("COVER11.DAT", crowd::multiply(board.read("COVER11.DAT"), doorjamb::prelude::MOST_PLAYERS, |_, _| {}));
    let check = job(board, "/CHECK /LOCAL");
    assert_eq!(check.errorlevel, 12, "{:?}", check.screen);
    enigma(board, ["18", "Ben Tide", "Gull"]);
    let machine = board.machine().cycles(100_000);
    let call = &mut machine.call(board.door.command);
    ends(call, 12);
    assert!(call.screen().contains("Sorry: this game is full."), "{:?}", call.screen());
    ends(machine.date(1994, 9, 13).call(board.door.command).wait_for("Hello, Gull.").hang_up(), 1);
    assert!(board.text("DOORJAMB.LOG").contains("long gone, is deleted to make room for Gull"));
}
