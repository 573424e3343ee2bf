//! No access leaves its 64 KB segment. Bochs enforces the limit as a processor does, and any breach fails the call.

use crate::common::com::{Com, Emitted, code_asm::*};
use crate::common::*;
use crate::trace::{audit, traced};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn in_bochs(machine: Machine) -> Machine {
    tour::within(Emulator::Bochs, machine)
}

/// The first call of the tour is the door's very first, and the machine has 384 KB free.
fn play(door: &'static Door, line: fn(Machine) -> Machine) {
    let board = Board::new(door);
    tour::tour(&board, &line(in_bochs(traced(&board))), |call| {
        audit(call);
        assert_eq!(call.bytes_loaded_twice(), 0);
    });
}

#[test]
fn the_tour_knows_every_door() {
    let mut names = tour::ALL.map(|door| door.name);
    names.sort();
    assert_eq!(xtask::doors().unwrap(), names);
    assert_eq!(names.len(), 4, "give the new door a test below");
}

#[test]
fn cover11_on_an_8250_without_share() {
    play(&cover11::DOOR, |machine| machine.no_fifo().share(false));
}

#[test]
fn guppies_through_a_fossil() {
    play(&guppies::DOOR, |machine| machine.fossil(Fossil::Ours));
}

#[test]
fn rancho_in_its_own_maze() {
    play(&rancho::DOOR, |machine| machine);
}

#[test]
fn breed_to_the_end_of_a_scenario() {
    play(&breed::DOOR, |machine| machine);
}

#[test]
fn the_linkers_large_program() {
    let drive = Drive::new();
    xtask::program("differ", &drive.path("")).unwrap();
    assert!(in_bochs(Machine::new(&drive)).run("DIFFER.EXE").text().ends_with("The end.\n"));
}

/// Runs some instructions and exits. Gives what the harness had against them.
fn objection(body: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Option<String> {
    let drive = Drive::new();
    drive.write("T.COM", Com::program(|a| body(a).and_then(|()| code!(a; mov ax, 0x4C00; int 0x21;))).unwrap());
    let outcome = catch_unwind(AssertUnwindSafe(|| in_bochs(Machine::new(&drive)).run("T.COM")));
    outcome.err().map(|panic| *panic.downcast().unwrap())
}

#[test]
fn a_program_that_reaches_past_its_segment_is_caught() {
    type Body = fn(&mut CodeAssembler) -> Emitted;
    let breaches: [(&str, Body); 7] = [
        ("a read by a 32-bit address", |a| code!(a; mov ebx, 0x1_0000; mov al, byte_ptr(ebx);)),
        ("a write by one", |a| code!(a; mov ebx, 0xFFF0; inc byte_ptr(ebx + 0x10);)),
        ("a word across the end", |a| code!(a; mov bx, 0xFFFF; mov ax, word_ptr(bx);)),
        ("a far read", |a| code!(a; push cs; pop fs; mov ebx, -1; mov al, byte_ptr(ebx).fs();)),
        ("a frame above the stack", |a| code!(a; mov ebp, 0xFFFC; mov eax, dword_ptr(ebp + 4);)),
        ("a jump", |a| code!(a; mov eax, 0x1_0000; jmp eax;)),
        ("a buffer for DOS", |a| code!(a; mov ah, 0x40; mov bx, 1; mov cx, 17; mov dx, 0xFFF0; int 0x21;)),
    ];
    for (what, body) in breaches {
        let objection = objection(body).unwrap_or_else(|| panic!("{what} was not caught"));
        let is_apt = objection.contains("the processor faulted") || objection.contains("leaves its segment");
        assert!(is_apt, "{what}: {objection}");
    }
    assert_eq!(objection(|a| code!(a; mov ebx, 0xFFFF; mov al, byte_ptr(ebx); mov ax, word_ptr(ebx - 1);)), None);
}

/// Here a handler steps over the access, so the program ends well.
#[test]
fn even_if_it_survives() {
    let objection = objection(|a| {
        code!(a;
            call hook; pop ax; add ax, 2; push ax; iret;
            @hook pop dx; mov ax, 0x250D; int 0x21;
            mov bx, 0xFFFF; mov ax, word_ptr(bx);
        )
    });
    assert!(objection.unwrap().contains("the processor faulted"));
}
