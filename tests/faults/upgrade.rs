//! The first call after an upgrade from version 1, whose files `tests/fixtures/release-1` describes.

use crate::common::*;
use crate::count;
use crate::course::machine;
use crate::episode::{Episode, Start, visit};
use crate::frontier::BEN;
use crate::games::Game;
use std::fs;

/// The old files. The first has the players.
fn old_files(door: &Door) -> Vec<(String, Vec<u8>)> {
    let read = |name: &&str| (name.to_string(), fixture(&format!("release-1/{}/{name}", door.name)));
    match door.name {
        "cover11" => ["COVER11.DAT", "TOURNEY.DAT"].iter().map(read).collect(),
        "slguppy" => ["SLGUPPY.DAT", "GUPPY.USR"].iter().map(read).collect(),
        "breed" => breed::release_1().into_iter().map(|(name, bytes)| (name.into(), bytes)).collect(),
        _ => rancho::first_release(),
    }
}

/// Ben's unread letter, which lies in another file than the players.
fn read_mail(call: &mut Call) -> String {
    call.wait_for("Press a key").send(" ");
    let is_mail = |screen: &Screen| screen.contains("Mail from Cy Marsh (#5), June 14") && screen.contains("Six.");
    assert!(is_mail(&call.look()) || (0..4).any(|_| is_mail(&call.enter(" "))), "{:?}", call.screen());
    "Ben has his mail".into()
}

pub fn upgrades(game: &'static Game) {
    let board = &game.board();
    board.configure("PASSWORD=w");
    let is_rancho = game.door.name == "rancho";
    if is_rancho {
        // Compiling would take most of the steps, so it is done first.
        visit(board, &mut machine(board).cycles(40_000).boot_series(game.door.command), ADA, |call| game.reach(call));
        let paths = board.path("").read_dir().unwrap().map(|file| file.unwrap().path());
        paths.filter(|path| wild::is_store(&fs::read(path).unwrap())).for_each(|path| fs::remove_file(path).unwrap());
    }
    let old = old_files(game.door);
    old.iter().for_each(|(name, bytes)| _ = board.write(name, bytes));
    let inspect = |call: &mut Call| {
        let mut found = visit(board, call, ADA, |call| game.reach(call));
        if is_rancho {
            found += &visit(board, call, BEN, read_mail);
        }
        let program = game.door.name.to_uppercase();
        let list = board.machine().turbo().capture_stdout().run(&format!("{program}.EXE /LIST /SYSOP=w"));
        assert_eq!(list.errorlevel, 0, "{}", list.text());
        let paths = board.path("").read_dir().unwrap().map(|file| file.unwrap().path());
        let mut kept = paths.filter(|path| path.extension().is_some_and(|end| end.to_string_lossy().starts_with("B0")));
        assert!(kept.any(|path| fs::read(path).unwrap() == old[0].1), "the old {} has not been kept", old[0].0);
        found + &list.text()
    };
    let episode = Episode {
        name: "an upgrade",
        board,
        day: 15,
        start: Start::WithTheCall,
        is_done: &|screen| (game.state)(screen).is_some() || (game.way_in)(screen).is_some(),
        inspect: &inspect,
        logged: &["upgraded for this release", "now holds the mail"],
    };
    let found = episode.run(count(1, 10));
    assert!(found.contains(ADA.name) && found.lines().count() > 4, "{found}");
}
