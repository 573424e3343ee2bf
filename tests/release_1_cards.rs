//! The card doors' EXEs on the files that the first release saved, which `tests/fixtures/release-1` describes.

mod common;

use common::*;

/// Today's door over the old `files`, with Ada Quill, alias Inky Pen, about to call from ENiGMA½.
fn upgraded(door: &'static Door, files: &[&str]) -> Board {
    let board = Board::new(door);
    for file in files {
        board.write(file, fixture(&format!("release-1/{}/{file}", door.name)));
    }
    board.configure("PASSWORD=w").write("DOOR.SYS", fixture("enigma-ada/DOOR.SYS"));
    board
}

/// Runs a job for the sysop, and gives what it printed.
fn job(board: &Board, switches: &str) -> String {
    let exit = board.machine().capture_stdout().run(&format!("{} {switches} /SYSOP=w", board.door.command));
    assert_eq!(exit.errorlevel, 0, "{:?}", exit.screen);
    cp437::decode(&exit.stdout)
}

fn restores(board: &Board, backup: &str, cys_score: &str) {
    job(board, &format!("/RESTORE={backup}"));
    let list = job(board, "/LIST");
    assert!(list.lines().any(|line| line.contains("Cy Marsh") && line.ends_with(cys_score)), "{list}");
    assert!(!list.contains("Ada Quill"), "{list}");
}

#[test]
fn cover_11_plays_on_from_both_games_in_hand_and_restores_the_old_backup() {
    let board = upgraded(&cover11::DOOR, &["COVER11.DAT", "TOURNEY.DAT", "COVER11.001"]);
    let call = &mut board.configure("TOURNAMENT=YES").call();
    assert!(to_menu(call).contains("Welcome, Ada Quill."));
    for (key, table, points) in
        [("p", [9, 6, 9, 12, 4, 10, 6, 1, 7, 6, 3, 10], 140), ("t", [5, 4, 5, 10, 2, 10, 8, 5, 7, 3, 8, 6], 880)]
    {
        assert_eq!(cover11::table(&board.door.begin(call, key)), table);
        assert_eq!(figure(&board.door.finish(call).pop().unwrap(), "Points"), points);
        call.enter("q");
    }
    ends(call.hang_up(), 1);
    check_log(&board, &["upgraded for this release"]);
    assert!(board.text("COVER11.TXT").contains("Last month's high scorer: Olive Marsh"));
    restores(&board, "COVER11.001", " 220");
}

#[test]
fn sl_guppies_plays_on_from_the_game_in_hand_and_restores_the_old_backup() {
    let board = upgraded(&guppies::DOOR, &["SLGUPPY.DAT", "GUPPY.USR", "SLGUPPY.001"]);
    let call = &mut board.call();
    assert_eq!(guppies::turned(&board.door.begin(call, "p")), [7, 6, 6]);
    let last = board.door.finish(call).pop().unwrap();
    assert_eq!(guppies::turned(&last), [7, 6, 6, 11, 13, 1, 4, 1, 5, 11]);
    assert_eq!(figure(&last, "Bankroll"), 248);
    ends(call.hang_up(), 1);
    check_log(&board, &["upgraded for this release"]);
    assert!(board.read("GUPPY.USR")[53..].starts_with(b"\x09Ada Quill"));
    restores(&board, "SLGUPPY.001", " 139");
}

#[test]
fn a_name_that_the_first_release_misread_finds_its_bankroll() {
    let board = upgraded(&guppies::DOOR, &["SLGUPPY.DAT", "GUPPY.USR"]);
    let file = String::from_utf8(fixture("bbsdev-fossil/BBSDEV.DRP")).unwrap();
    board.write("BBSDEV.DRP", file.replace("1\r\nZoé\r\n17", "0\r\nO’Hara\r\nk6"));
    let call = &mut board.machine().call("SLGUPPY.EXE BBSDEV.DRP");
    let menu = to_menu(call);
    assert!(menu.contains("Welcome, O'Hara.") && figure(&menu, "Bankroll") == 80, "{menu:?}");
    ends(call.hang_up(), 1);
}
