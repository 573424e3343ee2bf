//! The table of DOS and BIOS calls in `docs/machines.md` is what the EXEs do. `segments` holds each door against it.

use crate::common::com::{Com, code_asm::*};
use crate::common::*;
use crate::trace::{audit, table, traced};
use std::collections::BTreeSet;

#[test]
fn the_newest_call_is_of_dos_3_0() {
    let table = table();
    let versions = table.iter().filter(|row| row.vector == 0x21).map(|row| row.since.strip_prefix("DOS ").unwrap());
    assert_eq!(versions.max(), Some("3.0"));
}

/// Between them, these runs take every branch of `src/sys/dos` that makes a call.
#[test]
fn every_row_is_a_call_that_is_made() {
    let board = Board::new(&cover11::DOOR);
    board.write("NARROW.COM", Com::program(|a| code!(a; mov ax, 1; int 0x10; mov ax, 0x4C00; int 0x21;)).unwrap());
    let machine = traced(&board).cycles(30_000);
    let mut made = BTreeSet::new();
    let mut run = |machine: Machine, switches: &str, errorlevel: u8, act: fn(&mut Call)| {
        let mut call = machine.call(&format!("{} {switches}", board.door.command));
        act(&mut call);
        assert_eq!(call.wait_exit().errorlevel, errorlevel, "{switches}");
        made.extend(audit(&mut call));
    };
    let fossil = machine.clone().fossil(Fossil::Ours).rate(38_400);
    run(machine.clone().share(false).multitasker(Multitasker::Desqview).before("NARROW"), "/DROP=.", 4, |call| {
        cover11::DOOR.begin(call, "p");
        call.probe().key(Key::alt('d'));
    });
    run(fossil.clone(), "/RATE=38400", 1, |call| _ = call.settle().set_cts(false).send(" ").settle().hang_up());
    run(fossil, "/CHECK", 0, |_| ());
    run(machine.clone(), "", 8, |call| {
        let keys = (cover11::DOOR.next_move)(&cover11::DOOR.begin(call, "p")).unwrap_or_default();
        call.probe().critical_error_at_write();
        call.send(keys);
    });
    board.write("FOLDER/DOOR.SYS/INSIDE", "");
    run(machine.clone().turbo(), "/DROP=FOLDER\\DOOR.SYS", 6, |_| ());
    run(machine.clone().stdin("NUL"), "/STDIO", 1, |_| ());
    run(machine.dos_version(2, 11), "", 9, |_| ());
    let unused: Vec<_> = table().into_iter().filter(|row| !made.contains(row)).collect();
    assert_eq!(unused, []);
}

/// An EXE that commits a file as DOS 3.3 does.
fn too_new() -> Vec<u8> {
    let body = Com::program(|a| code!(a; mov ax, 0x6800; mov bx, 1; int 0x21; mov ax, 0x4C00; int 0x21;)).unwrap();
    // Two paragraphs of header, and a stack in a segment of its own.
    let header: [u16; 16] = [0x5A4D, 32 + body.len() as u16, 1, 0, 2, 0x40, 0x40, 0x10, 0x200, 0, 0, 0, 0x1C, 0, 0, 0];
    [header.map(u16::to_le_bytes).as_flattened(), &body].concat()
}

#[test]
#[should_panic(expected = "does not list INT 21h AX=6800h")]
fn the_tracer_finds_a_call_that_is_too_new() {
    let board = Board::new(&cover11::DOOR);
    let mut call = traced(board.write("NEW.EXE", too_new())).call("NEW.EXE");
    call.wait_exit();
    audit(&mut call);
}

#[test]
#[should_panic(expected = "the stand-in DOS lacks this function")]
fn and_the_stand_in_refuses_it() {
    Machine::new(Drive::new().write("NEW.EXE", too_new())).emulator(Emulator::Bochs).turbo().run("NEW.EXE");
}
