//! What is tried on a real DOS besides play.

use super::Rig;
use doorjamb_dosbox::code;
use doorjamb_dosbox::com::{Com, Idioms, VARIABLES, code_asm::*};
use xtask::board::{Board, cover11};

/// Has the processor and the door's `/CHECK` confirm the row's name, since a driver that fails to load says little.
pub fn is_as_named(rig: &Rig) {
    let board = Board::as_shipped(&cover11::DOOR);
    let mode = Com::program(|a| code!(a; smsw ax; and al, 1; mov ah, 0x4C; int 0x21;)).unwrap();
    let machine = rig.machine(board.write("MODE.COM", mode));
    assert_eq!(machine.run("MODE.COM").errorlevel == 1, rig.v86, "whether the processor is in virtual-8086 mode");

    let exit = machine.capture_stdout().call(&format!("{} /CHECK", board.door.command)).wait_exit();
    let report = exit.text();
    assert!(exit.errorlevel == 0 && report.contains(" 384 KB free"), "{report}");
    assert_eq!(!report.contains("Not loaded"), rig.share, "{report}");
    let line = match (rig.fossil, rig.fifo) {
        (Some(_), _) => "A FOSSIL is loaded",
        (None, true) => "is a 16550A",
        (None, false) => "is a plain 8250",
    };
    assert!(report.contains(line), "{report}");
}

/// A resident program that keeps a file open in `mode`, with its first byte locked, as another node might.
fn holder(file: &str, mode: u32) -> Vec<u8> {
    let mut com = Com::new(VARIABLES);
    let name = com.data(format!("{file}\0").as_bytes());
    let image = com.finish(|a| {
        code!(a;
            mov ax, 0x3D00 + mode; mov dx, name; int 0x21; mov bx, ax;
            mov ax, 0x5C00; xor cx, cx; xor dx, dx; xor si, si; mov di, 1; int 0x21;
            stay_resident VARIABLES;
        )
    });
    image.unwrap()
}

/// With a file held by another program, the door says so, never prompts, and loses nothing.
pub fn clashes(rig: &Rig, board: &Board) {
    const DENY_NONE: u32 = 0x42;
    const DENY_ALL: u32 = 0x12;
    let door = board.door;
    let machine = rig.machine(board);
    let mut call = machine.call(door.command);
    let table = cover11::table(&door.begin(&mut call, "p"));
    call.hang_up().wait_exit();
    drop(call);

    for (file, mode, complaint) in
        [("DOORJAMB.LCK", DENY_NONE, "has held the lock"), ("COVER11.DAT", DENY_ALL, "COVER11.DAT")]
    {
        board.write("HOLD.COM", holder(file, mode));
        let call = &mut machine.clone().before("HOLD.COM").call(door.command);
        let exit = call.settle().send(" ").wait_exit();
        assert!(exit.errorlevel == 8 && exit.screen.contains(complaint), "{}:{:?}", exit.errorlevel, exit.screen);
    }

    assert_eq!(cover11::table(&door.begin(&mut machine.call(door.command), "p")), table);
}

/// The sysop's switches rewrite, rename and delete whole files, which SHARE refuses for one that is still open.
pub fn chores(rig: &Rig, board: &Board) {
    let name = board.door.name;
    let mut door = format!("{name}.EXE");
    if name == "slguppy" {
        board.configure("PASSWORD=kelp");
        door += " /SYSOP=kelp";
    }
    let jobs =
        ["/RENAME=Ada_Quill /TO=Bo_Peep", "/BACKUP", "/RESET", "/LIST >EMPTY.TXT", &format!("/RESTORE={name}.001")];
    let machine = jobs.iter().fold(rig.machine(board), |machine, job| machine.before(&format!("{door} {job}")));
    let lists = [machine.run(&format!("{door} /LIST")).text(), board.text("EMPTY.TXT")];
    assert_eq!(lists.each_ref().map(|list| list.contains("Bo Peep")), [true, false], "{}", board.text("DOORJAMB.LOG"));
}
