//! The command line, and RCL.

use super::*;
use xtask::board::ADA;

fn dorinfo(name: &str) -> String {
    format!("Den\r\nOlive\r\nMarsh\r\nCOM1\r\n2400 BAUD,N,8,1\r\n0\r\n{name}\r\nNLN\r\nHere\r\n1\r\n10\r\n60\r\n")
}

/// The log's line for a call.
fn logged(drive: &Drive, command_line: &str) -> String {
    assert_eq!(run(drive, command_line), Err(Stop::Carrier), "{}", sim::notes());
    assert_eq!(sim::notes(), "", "a call is not the sysop's screen's business");
    text(drive, "DOORJAMB.LOG").lines().last().unwrap()[17..].into()
}

#[test]
fn each_switch_finds_its_drop_file_in_either_case_and_any_order() {
    let drive = door("");
    for name in ["DORINFO0", "DORINFO1", "DORINFO2", "DORINF69", "DORI1993", "DOR65535"] {
        drive.write(&format!("{name}.DEF"), dorinfo(name));
    }
    drive.write("NODE\\DORINFO2.DEF", dorinfo("Far"));
    drive.write("NODE\\DOOR.SYS", ADA.door_sys());
    for (switches, call) in [
        ("-l", "Node 1, COM1 2400: DORINFO1"),
        ("-F", "Node 0, COM1 2400: DORINFO0"),
        ("-f2 -L", "Node 2, COM1 2400: DORINFO2"),
        ("-F69", "Node 69, COM1 2400: DORINF69"),
        ("/f1993", "Node 1993, COM1 2400: DORI1993"),
        ("-F65535", "Node 65535, COM1 2400: DOR65535"),
        ("-Dnode\\ -F2", "Node 2, COM1 2400: Far"),
        ("-f2 -dNODE", "Node 2, COM1 2400: Far"),
        ("-b -Dnode -F7", "Node 7, COM1 38400: Ada Quill"),
        ("-Dnode\\door.sys", "Node 1, COM1 38400: Ada Quill"),
    ] {
        assert_eq!(logged(&drive, switches), format!("{call} hung up after 0:00"));
    }
}

#[test]
fn with_no_drop_file_every_switch_goes_on_to_local_play() {
    for switches in ["", "-p -r", "-*", "-a", "-B", "-c", "-I", "-F3", "-Dnowhere"] {
        sim::boot(&door(""), switches);
        sim::attach_console(false);
        sim::set_sysop(|files| {
            let asked = files.rows().concat().contains("Your name");
            sim::type_local(if asked { "\r" } else { "{Alt-D}" });
        });
        assert_eq!(call::<Rancho>(), Err(Stop::Sysop), "{switches}");
        assert!(sim::serial().is_none() && sim::local_screen().rows().concat().contains("Sysop"), "{switches}");
    }
}

#[test]
fn a_switch_that_means_nothing_is_named() {
    for switch in ["-Z", "-F65536", "-Fx", "-D", "-PR", "play"] {
        assert_eq!(run(&door(""), switch), Err(Stop::Setup));
        assert!(sim::notes().starts_with(&format!("The command line: {switch} means nothing")), "{}", sim::notes());
    }
}

#[test]
fn p_pays_a_moves_and_r_lets_everyone_recover() {
    let drive = door("");
    let game = &mut guest(&drive, "Ada");
    let epoch = game.world.epoch;
    (1..=3).for_each(|number| {
        edit(game, number, |me| {
            me.cash = 0;
            me.person.room = 1;
        })
    });
    for (switch, changes) in
        [("-L", [false; 3]), ("-p", [true, false, false]), ("-A", [false, true, false]), ("-r", [false, false, true])]
    {
        let drive = drive.fork();
        assert_eq!(run(&drive, &format!("{switch} /NAME=Ada")), Err(Stop::Carrier));
        let staff = staff(&drive);
        let mut game = open(&drive, 1);
        game.visit(&mut |_, _| Ok(())).unwrap();
        let paid = staff.iter().all(|me| me.cash > 0);
        let moved = staff.iter().any(|me| me.person.room != 1);
        assert_eq!([paid, moved, game.world.epoch != epoch], changes, "{switch}");
    }
}

#[test]
fn m_compiles_the_maze_or_names_its_fault() {
    let drive = door("");
    drive.write("MAZE.CTL", "room 1\ndesc here.\nnorth 2\nend\nroom 2\ndesc there.\nsouth 1\nend\n");
    assert_eq!(job(&drive, "-m"), "RANCHO.MAZ: 2 rooms.\r\n");
    drive.write("MAZE.CTL", "room 1\nfly 2\nend\n");
    assert_eq!(run(&drive, "-M"), Err(Stop::Setup));
    assert!(sim::notes().starts_with("MAZE.CTL line 2: "), "{}", sim::notes());
}

#[test]
fn rcl_names_every_mistake_by_its_line() {
    let drive = door("");
    let rcl_with = |source: &str, words| {
        drive.write("RNGAME.TXL", source);
        sim::boot(&drive, words);
        rcl()
    };
    assert_eq!(rcl_with("LANGUAGE 1\ngoodbye = ~LBye.\n", "rngame"), Ok(()));
    assert!(text(&drive, "RNGAME.LNG").contains("~LBye."));
    assert_eq!(
        rcl_with("LANGUAGE 1\ngoodbye = ~qBye.\n\nfarewell = Bye.\ngoodbye = {a}\n", "RNGAME"),
        Err(Stop::Setup)
    );
    let lines = Vec::from_iter(sim::notes().lines().map(|note| note.split(':').next().unwrap().to_owned()));
    assert_eq!(lines, ["RNGAME.TXL line 2", "RNGAME.TXL line 4", "RNGAME.TXL line 5"]);
    assert_eq!((rcl_with("", "OTHER"), rcl_with("", "/?")), (Err(Stop::Setup), Ok(())));
}
