//! `/CHECK`, on a sound board and with each fault provoked.

use crate::common::*;

/// What was printed, a row on each line however it was folded, with one blank after its label.
fn rows(exit: &Exit) -> String {
    let text = exit.text();
    assert!(text.lines().all(|line| line.chars().count() < 80), "{text}");
    let unfolded = text.replace("\n   ", " ");
    unfolded.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ") + "\n").collect()
}

#[track_caller]
fn says(call: &mut Call, errorlevel: u8, wanted: &[&str]) {
    let rows = rows(&ends(call, errorlevel));
    wanted.iter().for_each(|wanted| assert!(rows.contains(wanted), "no {wanted:?} in:\n{rows}"));
    assert_eq!(call.bytes(), b"", "something was sent to the line");
}

fn check(board: &Board, machine: Machine, switches: &str) -> Call {
    machine.capture_stdout().boot(&format!("{} /CHECK {switches}", board.door.command)).unwrap()
}

#[test]
fn every_door_finds_a_sound_board_sound() {
    for door in [&cover11::DOOR, &guppies::DOOR, &rancho::DOOR, &breed::DOOR] {
        let board = Board::new(door);
        let memory =
            format!("Memory 384 KB free under DOS 5.00; this door needs {} KB\n", board.summary.memory.div_ceil(1024));
        let rows = [
            "Settings The command line and the config file are in order\n",
            "Clock 1994-06-15 12:00\n",
            &memory,
            "DOOR.SYS: Ada Quill, COM1, 38400 bps, node 1, ANSI, 240 minutes left\n",
            "Drivers No FOSSIL is loaded. UARTs at the usual addresses: COM1\n",
            "Port COM1 is a 16550A at 03F8h, set to 115200 bps\n",
            "IRQ 4, and the UART raises it\n",
            "Carrier Up.",
            "Folder The door's folder and its data files can be written\n",
            "SHARE Files can be locked",
            "No faults.\n",
        ];
        says(check(&board, board.machine(), "").start(), 0, &rows);
        assert!(!board.path("CHECK.$01").exists());
    }
}

#[test]
fn every_door_takes_the_same_switches_for_port_irq_node_and_drop_file() {
    for door in [&cover11::DOOR, &guppies::DOOR, &rancho::DOOR, &breed::DOOR] {
        let board = Board::new(door);
        board.drive.write("NODE7/DOOR.SYS", Caller { name: "Bo Lark", ansi: false, ..ADA }.door_sys());
        let machine = board.machine().port(Port { base: 0x2A8, irq: 11 }).capture_stdout();
        let command = format!("{}.EXE /CHECK /DROP=C:\\NODE7 /NODE=7 /PORT=3 /BASE=2A8 /IRQ=11", door.name);
        let rows = [
            "Drop file C:\\NODE7\\DOOR.SYS: Bo Lark, COM3, 38400 bps, node 7, no ANSI",
            "COM3 is a 16550A at 02A8h",
            "IRQ 11, and the UART raises it\n",
        ];
        says(&mut machine.call(&command), 0, &rows);
        let help = board.machine().run(&format!("{}.EXE /?", door.name)).text();
        for switch in ["/CHECK", "/DROP=path", "/NODE=n", "/PORT=n", "/BASE=n", "/IRQ=n", "add | MORE"] {
            assert!(help.contains(switch), "{help}");
        }
    }
}

#[test]
fn a_fossil_is_named_and_left_closed() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut check(&board, board.machine().fossil(Fossil::Ours), "");
    says(call.start(), 0, &["A FOSSIL is loaded", "Port COM1 is served by the FOSSIL Doorjamb", "Carrier Up."]);
    assert!(!call.probe().fossil().open);
}

#[test]
fn faults_of_the_line() {
    let board = Board::new(&cover11::DOOR);
    for (irq, advice) in [(5, "raises IRQ 5, and not 4; add /IRQ=5\n"), (10, "raises IRQ 10, and not 4; add /IRQ=10\n")]
    {
        let machine = board.machine().port(Port { base: 0x3F8, irq });
        says(check(&board, machine, "").start(), 7, &[advice, "Faults in: IRQ.\n"]);
    }
    let rows = ["usual addresses: COM2\n", "no UART answers at 03F8h; check /PORT and /BASE", "Faults in: Port.\n"];
    says(check(&board, board.machine().port(Port::com(2)), "").start(), 7, &rows);
    let rows = ["CTS is down, so nothing can be sent;", "or add /NOCTS\n", "Faults in: CTS.\n"];
    says(check(&board, board.machine(), "").set_cts(false).start(), 7, &rows);
    says(check(&board, board.machine(), "/NOCTS").set_cts(false).start(), 0, &["No faults."]);
    let advice = "Carrier Down. If a caller is connected now, set the modem to AT&C1, or add /NOCD\n";
    says(check(&board, board.machine(), "").hang_up().start(), 0, &[advice]);
}

#[test]
fn one_fault_does_not_hide_the_next() {
    let board = Board::new(&cover11::DOOR);
    board.configure("IDLE=soon");
    let rows = [
        "\"soon\" will not do for IDLE",
        "Drop file C:\\NODE9: neither a drop file nor a folder with one",
        "COM2: no FOSSIL serves it",
        "Faults in: Settings, Drop file, Port.\n",
    ];
    says(check(&board, board.machine(), "/DROP=C:\\NODE9 /PORT=2").start(), 5, &rows);
}

#[test]
fn faults_of_the_drop_file() {
    let board = Board::new(&rancho::DOOR);
    says(check(&board, board.machine(), "-C").start(), 6, &["Drop file PCBOARD.SYS: no such file"]);
    board.write("DOOR.SYS", "COM1:\r\n38400\r\n");
    says(check(&board, board.machine(), "").start(), 6, &["DOOR.SYS line 3: missing", "Faults in: Drop file.\n"]);
    let rows = rows(&board.machine().run("RANCHO.EXE /CHECK"));
    assert!(rows.contains("Drop file None is used") && rows.contains("Port None: play is local."), "{rows}");
}

#[test]
fn faults_of_the_disk() {
    let board = Board::new(&cover11::DOOR);
    board.configure("HTML=C:\\WWW\\COVER11.HTM").configure("PIPE=COVER11.ASC");
    let rows = [
        "Bulletin C:\\WWW\\COVER11.HTM: its folder is not there; make it, or change the config file\n",
        "Bulletin COVER11.ASC can be written\n",
        "Faults in: Bulletin.\n",
    ];
    says(check(&board, board.machine(), "").start(), 8, &rows);

    board.drive.write("WWW/INDEX.HTM", "").write("DOOR/COVER11.DAT/INSIDE", "");
    says(check(&board, board.machine(), "").start(), 8, &["Folder COVER11.DAT: access refused; see whether"]);

    let board = Board::new(&cover11::DOOR);
    let call = &mut board.machine().boot("COVER11.EXE /CHECK").unwrap();
    call.probe().disk_room(Some(0));
    let screen = ends(call.start(), 8).screen;
    assert!(screen.contains("the disk is full; make room") && screen.contains("Faults in: Folder"), "{screen:?}");
}

#[test]
fn too_few_files_are_a_fault_and_just_enough_will_do_for_the_greediest_door() {
    let board = Board::new(&rancho::DOOR);
    let exit = ends(&mut board.machine().files(8).call("RANCHO.EXE /CHECK"), 8);
    assert!(exit.screen.contains("Only 5 more files can be open at once; raise FILES="), "{:?}", exit.screen);

    let board = Board::new(&rancho::DOOR);
    board.configure("HTML=RANCHO.HTM");
    let machine = board.machine().files(13);
    let bot = &mut rancho::Bot::default();
    let call = &mut machine.call(board.door.command);
    (0..40).fold(call.look(), |screen, _| call.enter(&bot.answer(&screen)));
    ends(call.hang_up(), 1);
    ends(&mut machine.call("RANCHO.EXE /RESET"), 0);
    assert!(ends(&mut machine.call("RANCHO.EXE /CHECK"), 0).screen.contains("Enough can be open"));
}

#[test]
fn advice_that_is_no_fault() {
    let board = Board::new(&guppies::DOOR);
    let machine = board.machine().share(false).date(1980, 1, 4).free_kb(200).dos_version(3, 30);
    let rows = [
        "SHARE Not loaded. One node needs none; for several, put SHARE in AUTOEXEC.BAT\n",
        "Clock 1980-01-04 12:00. Set the date",
        "Memory 200 KB free under DOS 3.30",
    ];
    says(check(&board, machine, "").start(), 0, &rows);
}

#[test]
fn ranchos_own_files_are_checked() {
    let board = Board::new(&rancho::DOOR);
    board.write("MAZE.CTL", "room 1\r\nsideways 2\r\nend\r\n");
    let rows = rows(&ends(check(&board, board.machine(), "").start(), 5));
    assert!(rows.contains("Game MAZE.CTL line 2: ") && rows.contains("Faults in: Game.\n"), "{rows}");
}
