//! Names, paths, built-in defaults, and several nodes.

use super::*;

#[test]
fn files_are_found_in_any_case_and_by_backslashes() {
    let folder = Folder::empty();
    folder.write("Nodes/nodé2/Door32.Sys", door32(0, 0, "", ADA.name)).write("www/scores.txt", "old");
    folder.write("cover11.cfg", cp437::encode("NODES\\NODé2\\\nOwl\nSam\nSysop\n0\n7\n3\nWWW\\SCORES.TXT\nNONE\n"));
    folder.write("cover11.ans", "The sysop's own title");
    let left = make_a_move(folder.call(Wiring::Pipes, "cover11").wait_for("The sysop's own title"));
    std::fs::rename(folder.path("COVER11.DAT"), folder.path("cover11.dat")).unwrap();
    let call = &mut folder.call(Wiring::Pipes, "cover11 Cover11.Cfg");
    assert_eq!(cover11::table(&cover11::DOOR.begin(call, "p")), cover11::table(&left));
    call.end_input().ends(1);
    let names = ["DOORJAMB.LCK", "DOORJAMB.LOG", "Nodes", "cover11.ans", "cover11.cfg", "cover11.dat", "www"];
    assert_eq!(folder.names(), names);
    assert!(folder.text("www/scores.txt").contains("Cover 11"));
    assert_eq!(folder.path("www").read_dir().unwrap().count(), 1);
}

#[test]
fn long_absolute_paths_are_paths_and_not_switches() {
    let folder = Folder::empty();
    let far = format!("{}/узел", ["a-long-name-for-a-folder"; 20].join("/"));
    folder.write(&format!("{far}/DOOR32.SYS"), door32(0, 0, "", ADA.name));
    folder.write(&format!("{far}/DOOR.SYS"), ADA.door_sys()).write(&format!("{far}/own.cfg"), COVER11_CFG);
    // To Rancho, /P and /D are switches.
    let node = format!("/proc/self/cwd/{far}");
    for command in [
        format!("cover11 {node}/own.cfg /DROP={node}"),
        format!("cover11 {node}/DOOR32.SYS"),
        format!("slguppy {node}"),
        format!("breed {node}/"),
        format!("rancho /dev/..{node}"),
        format!("rancho /dev/..{node}/door32.sys"),
        format!("rancho -B -D{node}"),
        format!("rancho /D{node}/DOOR32.SYS"),
    ] {
        folder.call(Wiring::Pipes, &command).wait_for("Press a key").end_input().ends(1);
    }
    let log = folder.text("DOORJAMB.LOG");
    assert_eq!(log.matches("stdio: Inkwell hung up").count(), 7, "{log}");
    assert_eq!(log.matches("stdio: Ada Quill hung up").count(), 1, "-B reads the DOOR.SYS: {log}");
    for command in ["cover11 /node/1/DOOR32.SYS", "rancho /data/node1", "slguppy /local/bbs"] {
        let (errorlevel, printed) = folder.run(command);
        assert!(errorlevel == 6 && printed.starts_with(command.split(' ').nth(1).unwrap()), "{printed}");
    }
}

#[test]
fn each_program_carries_only_its_own_defaults() {
    let doors =
        [("cover11", "COVER11.CF_"), ("slguppy", "SLGUPPY.CF_"), ("rancho", "RANCHO.CF_"), ("breed", "BREED.CF_")];
    for (door, _) in doors {
        let bytes = String::from_utf8_lossy(&std::fs::read(program(door)).unwrap()).into_owned();
        for (owner, config) in doors {
            let config = std::fs::read_to_string(xtask::root().join("assets").join(owner).join(config)).unwrap();
            assert_eq!(bytes.contains(&config), owner == door, "{owner}'s in {door}");
        }
    }
}

#[test]
fn a_sysops_file_beats_a_built_in_default_and_an_old_default_does_not() {
    let folder = Folder::for_ada(Wiring::Pipes);
    let title = || folder.call(Wiring::Pipes, "cover11").wait_for("Press a key").look();
    let built_in = title();
    folder.write("COVER11.AN_", "From an older release");
    assert_eq!(title(), built_in);
    folder.write("COVER11.ANS", "The sysop's own");
    assert_eq!(title().row(0), "The sysop's own");
}

/// The newer program is this one with a word of its text changed, so no length or date gives the change away.
#[test]
fn an_upgrade_of_the_program_changes_ranchos_compiled_messages() {
    let folder = Folder::for_ada(Wiring::Pipes);
    rancho::to_room(folder.call(Wiring::Pipes, "rancho DOOR32.SYS").wait_for("Press a key"));
    let old = b"What now?";
    let new = b"What now!";
    let mut bytes = std::fs::read(program("rancho")).unwrap();
    let places = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] == b'W' && bytes[at..].starts_with(old)));
    places.into_iter().for_each(|at| bytes[at..][..new.len()].copy_from_slice(new));
    folder.write("changed", bytes);
    // A file that this process has had open for writing may still be so in another test's child, and would not run.
    let installed =
        std::process::Command::new("install").args(["changed", "newer"]).current_dir(folder.path("")).status();
    assert!(installed.unwrap().success());
    let call = &mut folder.call(Wiring::Pipes, "./newer DOOR32.SYS");
    call.wait_for("Press a key");
    assert!((0..20).any(|_| prompt(&call.enter("\r")).contains("What now!")), "{:?}", call.screen());
}

/// Has every seat play a game of Cover 11, with each move sent to all before any is waited for, and gives the points.
fn play_at_once(calls: &mut [Native]) -> Vec<i64> {
    calls.iter_mut().for_each(|call| _ = call.send(" p"));
    let mut screens = Vec::from_iter(calls.iter_mut().map(|call| call.wait_for("Q menu").look()));
    while screens.iter().any(|screen| !screen.contains("Game over")) {
        let moves = Vec::from_iter(screens.iter().map(cover11::DOOR.next_move));
        calls.iter_mut().zip(&moves).for_each(|(call, keys)| _ = call.send(keys.as_deref().unwrap_or("")));
        for ((call, screen), _) in calls.iter_mut().zip(&mut screens).zip(moves).filter(|(_, keys)| keys.is_some()) {
            // A door that waits for the lock sleeps too, so only the screen tells that it has answered.
            let scored = |call: &mut Native| figure(&call.look(), "Points") > figure(screen, "Points");
            *screen = call.wait_deaf("a pair", scored).screen();
        }
    }
    screens.iter().map(|screen| figure(screen, "Points")).collect()
}

#[test]
fn six_nodes_play_at_once_and_no_score_is_lost() {
    let folder = Folder::empty();
    folder.write("COVER11.CFG", COVER11_CFG);
    let call = |node| folder.call(Wiring::Pipes, &format!("cover11 /NAME=Caller_{node} /NODE={node} /CHARSET=CP437"));
    let mut calls = [1, 2, 3, 4, 5, 6].map(call);
    let points = play_at_once(&mut calls);
    calls.iter_mut().for_each(|call| _ = call.end_input());
    calls.iter_mut().for_each(|call| call.ends(1));
    let bulletin = folder.text("COVER11.TXT");
    let log = folder.text("DOORJAMB.LOG");
    for (node, points) in (1..).zip(points).filter(|&(_, points)| points != 0) {
        let is_theirs = |line: &str| line.contains(&format!("Caller {node}")) && line.ends_with(&format!(" {points}"));
        assert!(bulletin.lines().any(is_theirs), "{node} has {points}\n{bulletin}");
    }
    assert!(log.lines().count() == 6 && log.lines().all(|line| line.contains(" hung up after ")), "{log}");
}
