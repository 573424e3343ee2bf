//! What the linker refuses, and what it says.

use crate::builder::*;
use doorjamb_linker::{MEMORY_LIMIT, Options, link};

fn main_of(parts: &[Part]) -> Builder {
    Builder::new().function("main", 0, parts)
}

#[test]
fn instructions_that_a_386_lacks() {
    let late: [(&[u8], &str); 6] = [
        (&[0x66, 0x0F, 0x44, 0xC1], "cmove"),
        (&[0x0F, 0xB1, 0xC8], "cmpxchg"),
        (&[0x0F, 0xA2], "cpuid"),
        (&[0xD9, 0xE8], "fld1"),
        (&[0x0F, 0x57, 0xC0], "xorps"),
        (&[0x0F, 0x04, 0x90], "(bad)"),
    ];
    for (bytes, name) in late {
        let object = main_of(&[]).function("_ZN4game4deal17h0123456789abcdefE", 0, &[Bytes(bytes)]);
        object.refused(&["in `game::deal`: at +0x7", name, "a 386 without a coprocessor lacks"]);
    }
}

#[test]
fn calls_and_returns_of_the_wrong_width() {
    for bytes in [&[0xE8, 0, 0][..], &[0xFF, 0xD0], &[0xFF, 0xE0], &[0xC3], &[0xC2, 4, 0]] {
        main_of(&[Bytes(bytes)]).refused(&["in `main`", "16-bit near call or return"]);
    }
    for bytes in [&[0x66, 0xCF][..], &[0x66, 0xCB], &[0x66, 0xFF, 0x1F]] {
        main_of(&[Bytes(bytes)]).refused(&["in `main`", "16:16"]);
    }
}

#[test]
fn an_undefined_symbol() {
    main_of(&[Call("_ZN4game7missing17h0123456789abcdefE")]).refused(&["in `main`: undefined symbol `game::missing`"]);
}

#[test]
fn a_far_constant_read_through_ds() {
    let with = |parts: &[Part]| main_of(parts).far("table", &[1, 2]);
    with(&[Bytes(&[0xA0]), Word("table")]).refused(&["in `main`", "reads `.far.table` through DS"]);
    with(&[Bytes(&[0x67, 0x8A, 0x81]), Long("table")]).refused(&["in `main`", "reads `.far.table` through DS"]);
    // Through FS, and taking the address, are how it is meant to be used.
    with(&[Bytes(&[0x64, 0xA0]), Word("table"), Bytes(&[0x66, 0x67, 0x8D, 0x81]), Long("table")]).link();
}

#[test]
fn a_branch_into_an_instruction_or_to_data() {
    main_of(&[Bytes(&[0xEB, 0x01, 0xB0, 0x90])]).refused(&["`main` refers to the middle of an instruction"]);
    main_of(&[Call("table")]).data("table", &[Bytes(&[0])]).refused(&["`table`, which is not code"]);
}

#[test]
fn a_data_group_over_64_kb() {
    let object = main_of(&[]).data("names", &[Bytes(&[1; 29_996])]).bss("rooms", 40_000);
    object.refused(&["data group does not fit", "data 30000, bss 40000", "`rooms`, 40000 bytes"]);
}

#[test]
fn a_stack_that_does_not_fit() {
    let object = main_of(&[Call("deep")]).function("deep", 30_000, &[]).bss("rooms", 40_000);
    object.refused(&["worst-case stack does not fit", "bss 40000, stack 31548", "30000  deep"]);
}

#[test]
fn recursion() {
    main_of(&[Call("main")]).refused(&["recursion", "`main` -> `main`"]);
    let mut object = main_of(&[Call("ping")]).function("ping", 8, &[Call("pong")]).code("pong", &[Jump("ping")]);
    object.refused(&["recursion", "`ping` -> `pong`", "`pong` -> `ping`"]);
    object.options.stack = Some(9000);
    assert_eq!(object.link().summary.stack_bound, 9000);
}

#[test]
fn a_stack_pointer_that_cannot_be_followed() {
    main_of(&[Bytes(&[0x66, 0x29, 0xC4])]).refused(&["in `main`", "by an unknown amount"]);
    Builder::new().code("main", &[PUSH_EAX, Bytes(&[0xE2, 0xFC]), RET]).refused(&["in `main`", "grows in a loop"]);
}

#[test]
fn a_far_constant_over_a_segment() {
    main_of(&[]).far("maze", &vec![0; 70_000]).refused(&["`.far.maze` takes 70000 bytes"]);
}

#[test]
fn more_than_384_kb() {
    let six = || (0..6).fold(main_of(&[]), |object, index| object.far(&format!("t{index}"), &vec![index; 64_000]));
    let room = (MEMORY_LIMIT - six().link().summary.memory) as usize;
    assert_eq!(six().far("last", &vec![9; room]).link().summary.memory, MEMORY_LIMIT);
    six().far("last", &vec![9; room + 1]).refused(&["more than 384 KB", "memory 393232"]);
}

#[test]
fn what_is_not_an_object() {
    let message = link(b"MZ", "", &Options::default()).unwrap_err().to_string();
    assert_eq!(message, "not a 32-bit ELF object");
}
