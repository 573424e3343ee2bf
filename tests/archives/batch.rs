//! The sample batch file always gives the caller back to the board.

use super::*;

/// The two ways in which a board runs a batch file.
const SHELLS: [&str; 2] = ["CALL", "COMMAND /C"];

fn installed(archive: &Archive) -> Drive {
    let drive = Drive::new();
    archive.unzip(&drive);
    drive.copy(drive.path(&archive.batch().replace(".BAT", ".BA_")), &archive.batch());
    drive.write("BBS/DOOR.SYS", ADA.door_sys());
    drive
}

/// A board that runs the batch file, and then leaves a mark in whatever folder it finds itself in.
fn board(archive: &Archive, drive: &Drive, shell: &str, words: &str) -> Call {
    let batch = archive.batch().replace('/', "\\");
    drive.write("BBS/BOARD.BAT", format!("@ECHO OFF\r\nBREAK ON\r\n{shell} C:\\{batch} {words}\r\nECHO.>BACK\r\n"));
    machine(drive).dir("BBS").boot("BOARD.BAT").unwrap()
}

#[track_caller]
fn returns(call: &mut Call, drive: &Drive) -> Screen {
    let exit = call.wait_exit();
    std::fs::remove_file(drive.path("BBS/BACK")).unwrap_or_else(|_| panic!("it did not come back:{:?}", exit.screen));
    assert!(!call.dtr_was_lowered() && !cp437::decode(call.bytes()).contains("C:\\"));
    exit.screen
}

#[test]
fn whatever_is_wrong_it_returns_to_the_board() {
    for (archive, shell) in ARCHIVES.iter().zip(SHELLS.iter().cycle()) {
        let drive = installed(archive);
        let name = archive.door.dos_name();
        let fails = |words: &str, told: &str| {
            let call = &mut board(archive, &drive, shell, words);
            // The caller types all the while, and nothing may obey.
            let screen = returns(call.start().send("\x03Y\rDIR\r"), &drive);
            assert!(screen.contains(told) && call.bytes().is_empty(), "{name} {words}:{screen:?}");
        };
        fails("", "neither a drop file");
        fails("C:\\GONE\\DOOR.SYS", "C:\\GONE\\DOOR.SYS");
        fails("C:\\BBS /PORT:3", "COM3: no FOSSIL");
        drive.write(&archive.path(&format!("{name}.CFG")), "NO=SUCH\r\nTHING\r\n");
        fails("C:\\BBS", &format!("{name}.CFG line"));

        let missing = format!("{name}.EXE is not there.");
        let batch = cp437::decode(&drive.read(&archive.batch()));
        drive.write(&archive.batch(), batch.replace("CD \\DOORS", "CD \\DORS"));
        fails("C:\\BBS", &missing);
        drive.write(&archive.batch(), batch);
        std::fs::remove_file(drive.path(&archive.path(&format!("{name}.EXE")))).unwrap();
        fails("C:\\BBS", &missing);
    }
}

#[test]
fn ctrl_c_from_either_keyboard_does_not_break_out() {
    let archive = Archive::of("cover11");
    let drive = installed(archive);
    for shell in SHELLS {
        let call = &mut board(archive, &drive, shell, "C:\\BBS");
        call.send("\x03\x03").start().settle().send("\x03");
        to_menu(call);
        call.probe().ctrl_break();
        call.probe().key(Key::CTRL_C);
        call.settle().send("\x03q\x03\x03Y\r");
        assert!(!returns(call, &drive).contains("^C"));
        assert!(call.screen().contains("Goodbye, Ada Quill."));
    }
}

#[test]
fn with_no_words_it_takes_the_drop_file_in_the_doors_folder() {
    for archive in &*ARCHIVES {
        let drive = installed(archive);
        drive.write(&archive.path("DOOR.SYS"), Caller { name: "Ben Tide", ..ADA }.door_sys());
        returns(board(archive, &drive, "CALL", "").start().wait_for("Press a key").hang_up(), &drive);
        assert!(cp437::decode(&drive.read(&archive.path("DOORJAMB.LOG"))).contains("Ben Tide hung up"));
    }
}
