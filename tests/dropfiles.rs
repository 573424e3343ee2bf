//! Each kind of drop file starts the real EXE, and a bad one or a bad config stops it with a message.

mod common;

use common::*;

/// Cover 11 is given the file, and SL-Guppies its folder.
fn greets(path: &str, name: &str) {
    let file = format!("NODE2\\{}", path.rsplit('/').next().unwrap().to_uppercase());
    for (door, command) in [
        (&cover11::DOOR, format!("COVER11.EXE /DROP={file}")),
        (&guppies::DOOR, "SLGUPPY.EXE C:\\DOOR\\NODE2\\".into()),
    ] {
        let board = Board::new(door);
        board.write(&file, fixture(path));
        let mut call = board.machine().call(&command);
        let menu = to_menu(&mut call);
        assert!(menu.contains(&format!("Welcome, {name}.")), "{menu:?}");
        ends(call.send("q"), 0);
        assert!(!cp437::decode(call.bytes()).contains("SWORDFISH"));
    }
}

macro_rules! greetings {
    ($($test:ident: $path:literal, $name:literal;)*) => {$(
        #[test]
        fn $test() {
            greets($path, $name);
        }
    )*};
}

greetings! {
    door_sys_of_31_lines: "gap/DOOR.SYS", "Ada Quill";
    door_sys_of_52_lines: "maximus/DOOR.SYS", "Zoé";
    door_sys_of_doorway: "doorway/DOOR.SYS", "ADA QUILL";
    dorinfo: "synchronet/dorinfob.def", "ADA QUILL";
    pcboard_sys: "pcboard14/PCBOARD.SYS", "ADA QUILL";
    pcboard_sys_before_14: "pcboard-old/PCBOARD.SYS", "ADA QUILL";
    callinfo_bbs: "wildcat/CALLINFO.BBS", "Ada Quill";
    chain_txt: "wwiv/CHAIN.TXT", "Inkwell";
    sfdoors_dat: "spitfire/SFDOORS.DAT", "Ada Quill";
    tribbs_sys: "tribbs/TRIBBS.SYS", "Ada Quill";
    door32_sys: "enigma/DOOR32.SYS", "Inkwell";
}

#[test]
fn a_bad_config_or_drop_file_ends_with_its_cause_and_an_errorlevel() {
    for (file, contents, errorlevel, cause) in [
        ("COVER11.CFG", "DOOR.SYS\r\nDen\r\n", 5, "COVER11.CFG line 3: missing"),
        (
            "COVER11.CFG",
            ".\r\nDen\r\nA\r\nB\r\n0\r\n8\r\n1\r\nNONE\r\nNONE",
            5,
            "COVER11.CFG line 6: \"8\" will not do",
        ),
        ("COVER11.CFG", "C:\\GONE\r\nDen\r\nA\r\nB\r\n0\r\n1\r\n1\r\nNONE\r\nNONE", 6, "C:\\GONE: neither a drop file"),
        ("DOOR.SYS", "COM1:\r\n2400\r\n", 6, "DOOR.SYS line 3: missing"),
    ] {
        let board = Board::new(&cover11::DOOR);
        let exit = ends(&mut board.write(file, contents).call(), errorlevel);
        assert!(exit.screen.contains(cause) && board.text("DOORJAMB.LOG").contains(cause), "{:?}", exit.screen);
    }
}

#[test]
fn bbsdev_drp_names_a_uart_an_ascii_terminal_and_the_board() {
    for (config, shown) in [(None, "The Night Owl"), (Some(".\r\nDen\r\nA\r\nB\r\n0\r\n1\r\n1\r\nNONE\r\nNONE"), "Den")]
    {
        let board = Board::new(&cover11::DOOR);
        std::fs::remove_file(board.path("COVER11.CFG")).unwrap();
        config.into_iter().for_each(|config| _ = board.write("COVER11.CFG", config));
        board.write("BBSDEV.DRP", cp437::decode(&fixture("bbsdev-uart/BBSDEV.DRP")).replace("02F8,3", "02A8,5"));
        let call = &mut board.machine().port(Port { base: 0x2A8, irq: 5 }).call("COVER11 /DROP=BBSDEV.DRP");
        let menu = to_menu(call);
        assert!(menu.contains(shown) && menu.contains("Welcome, Inky Pen."), "{menu:?}");
        ends(call.send("q"), 0);
        assert!(call.bytes().is_ascii());
    }
}

#[test]
fn check_and_the_log_name_the_settings_for_utf8_and_for_no_limit() {
    let board = Board::new(&cover11::DOOR);
    let file = cp437::decode(&fixture("vision3-ada/DOOR.SYS"));
    board.write("DOOR.SYS", file.replace("Ada Quill", "Zoé Müller").replace("2700", "0"));
    let check = board.machine().call("COVER11 /CHECK /DROP=DOOR.SYS").wait_exit();
    for told in [check.screen.to_string(), board.text("DOORJAMB.LOG")] {
        assert!(told.contains("DROPCHARSET=UTF-8") && told.contains("NOLIMIT=YES"), "{told}");
    }
    let call = &mut board.configure("DROPCHARSET=UTF-8").configure("NOLIMIT=YES").configure("ALIAS=NO").call();
    assert!(to_menu(call).contains("Welcome, Zoé Müller."));
    ends(call.send("q"), 0);
}

/// RemoteAccess 2's record of a user.
fn exitinfo(name: &str, handle: &str) -> Vec<u8> {
    let mut bytes = vec![0; 2363];
    for (at, text) in [(241, name), (507, handle)] {
        bytes[at] = text.len() as u8;
        bytes[at + 1..][..text.len()].copy_from_slice(text.as_bytes());
    }
    bytes[1299] = 17;
    bytes
}

#[test]
fn exitinfo_gives_the_handle_unless_it_is_an_earlier_callers() {
    let board = Board::new(&guppies::DOOR);
    board.write("NODE1/DORINFO1.DEF", fixture("remoteaccess/DORINFO1.DEF"));
    for (user, handle, greeted) in [("Ben Tide", "Skipper", "ADA QUILL"), ("Ada Quill", "Inkwell", "Inkwell")] {
        board.write("NODE1/EXITINFO.BBS", exitinfo(user, handle));
        let call = &mut board.machine().call("SLGUPPY /DROP=NODE1 /ALIAS");
        let menu = to_menu(call);
        menu.save_png(format!("{}/drop-exitinfo.png", env!("CARGO_TARGET_TMPDIR")));
        assert!(menu.contains(&format!("Welcome, {greeted}.")), "{menu:?}");
        ends(call.send("q"), 0);
    }
}

#[test]
fn a_drop_file_that_is_described_through_setup_brings_a_caller_in() {
    let board = Board::new(&cover11::DOOR);
    xtask::install_setup(&board.path("")).unwrap();
    board.write("NODE1/USERINFO.TXT", "Ada\r\nQuill\r\nInkwell\r\nSWORDFISH\r\nCOM1\r\n14400\r\n45\r\n");
    let describe = |lines: &str| {
        let exit = board.machine().turbo().run(&format!("SETUP /EDIT /DROPLINES=USERINFO.TXT {lines}"));
        assert_eq!(exit.errorlevel, 0, "{}", exit.text());
        board.machine().call("COVER11 /DROP=NODE1")
    };
    let call = &mut describe("name:1 name:2 alias:3 port:5 rate:6 minutes:7");
    board.door.begin(call, "p");
    call.probe().screen().save_png(format!("{}/drop-described.png", env!("CARGO_TARGET_TMPDIR")));
    call.wait_for_local("Inkwell");
    board.door.finish(call);
    ends(call.hang_up(), 1);
    assert!(board.text("DOORJAMB.LOG").contains("COM1 14400: Inkwell hung up"));

    for (lines, errorlevel, cause) in
        [("name:1 minutes:3", 6, "USERINFO.TXT line 3"), ("name:1 age:2", 5, "\"age:2\" should start with")]
    {
        let exit = ends(&mut describe(lines), errorlevel);
        assert!(exit.screen.contains(cause), "{:?}", exit.screen);
    }
}
