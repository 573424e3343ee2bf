//! CrashMail reads the file-attach messages of `LEAGUE.EXE` and of the native program.

use super::*;

/// Has CrashMail, as 1:234/2, scan the netmail in `MAIL/NETMAIL` into `MAIL/OUT`, and gives what it printed.
fn scan(drive: &Drive) -> String {
    let root = drive.path("MAIL").display().to_string();
    ["IN", "OUT", "TEMP"].iter().for_each(|folder| std::fs::create_dir_all(drive.path("MAIL").join(folder)).unwrap());
    let settings = format!(
        "SYSOP Sam\nLOGFILE {root}/crashmail.log\nLOGLEVEL 6\nDUPEFILE {root}/dupes 100\nDEFAULTZONE 1\n\
         INBOUND {root}/IN\nOUTBOUND {root}/OUT\nTEMPDIR {root}/TEMP\nCREATEPKTDIR {root}/TEMP\nPACKETDIR {root}/OUT\n\
         STATSFILE {root}/stats\nAKA 1:234/2\nDOMAIN fidonet\nNODE 1:234/1 \"\" \"\"\nROUTE \"*:*/*.*\" 1:234/1 1:234/2\n\
         NETMAIL NETMAIL 1:234/2 MSG {root}/NETMAIL\n"
    );
    drive.write("crashmail.prefs", settings);
    succeed(MAILERS.command("crashmail").unwrap().arg("SETTINGS").arg(drive.path("crashmail.prefs")).arg("SCAN"))
}

/// A hub at 1:234/1 writes an invitation for the board on `drive`.
fn invite(drive: &Drive) -> Folder {
    let hub = Folder::empty();
    hub.write("LEAGUE.CFG", "ADDRESS=1:234/1\n");
    for command in ["league /NEW=Coast_League /BOARD=Night_Owl", "league /INVITE=The_Pier"] {
        assert_eq!(hub.run(command).0, 0);
    }
    drive.copy(hub.path("BOARD002.INV"), "LEAGUE/OURS.INV");
    hub
}

fn packet_name(drive: &Drive) -> String {
    files_in(drive, "MAIL/NETMAIL").into_iter().find(|name| name.starts_with("DJ")).unwrap()
}

#[test]
fn crashmail_sends_the_native_programs_packet_to_the_hub() {
    let board = Folder::empty();
    let netmail = board.path("MAIL/NETMAIL");
    std::fs::create_dir_all(&netmail).unwrap();
    board.write("LEAGUE/LEAGUE.CFG", format!("ADDRESS=1:234/2\nNETMAIL={}\nFLAVOR=CRASH\n", netmail.display()));
    let hub = invite(&board);
    assert_eq!(Folder(Drive::at(board.path(FOLDER))).run("league /JOIN=OURS.INV").0, 0);
    let printed = scan(&board);
    let flow = std::fs::read_to_string(board.path("MAIL/OUT/00ea0001.clo"));
    let flow = flow.unwrap_or_else(|_| panic!("{printed}\n{:?}", files_in(&board, "MAIL/OUT")));
    let packet = flow.lines().find(|line| line.ends_with(&packet_name(&board))).unwrap_or_else(|| panic!("{flow}"));
    hub.copy(packet.trim_start_matches('^'), "IN/DJ.J01");
    assert!(hub.run("league").1.contains("The Pier has joined"));
}

#[test]
fn crashmail_reads_the_exes_message() {
    let board = LeagueBoard::new(&[], "ADDRESS=1:234/2\r\nNETMAIL=C:\\MAIL\\NETMAIL\r\nFLAVOR=CRASH\r\n");
    std::fs::create_dir_all(board.drive.path("MAIL/NETMAIL")).unwrap();
    invite(&board.drive);
    board.run("/JOIN=OURS.INV");
    let name = packet_name(&board.drive);
    assert_eq!(files_in(&board.drive, "MAIL/NETMAIL"), ["2.MSG", &name]);
    // On Unix it looks for names in lower case.
    std::fs::rename(board.drive.path("MAIL/NETMAIL/2.MSG"), board.drive.path("MAIL/NETMAIL/2.msg")).unwrap();
    let printed = scan(&board.drive);
    let mail = std::fs::read(board.drive.path("MAIL/OUT/00ea0001.cut"));
    let mail = mail.unwrap_or_else(|_| panic!("{printed}\n{:?}", files_in(&board.drive, "MAIL/OUT")));
    let mail = String::from_utf8_lossy(&mail);
    assert!(mail.contains(&format!("{name}\0")) && mail.contains("\x01INTL 1:234/1 1:234/2\r"), "{printed}\n{mail:?}");
}
