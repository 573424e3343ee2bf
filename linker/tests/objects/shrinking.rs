//! Where code may be made smaller, and where it may not. That it still works is for the emulator to show.

use crate::builder::*;
use doorjamb_linker::Linked;

fn shrunk(mut object: Builder) -> Linked {
    object.options.no_shrink = false;
    object.link()
}

fn copies(linked: &Linked, bytes: &[u8]) -> usize {
    linked.exe.windows(bytes.len()).filter(|&window| window == bytes).count()
}

#[track_caller]
fn becomes(before: &[u8], after: &[u8]) {
    let linked = shrunk(Builder::new().function("main", 8, &[Bytes(&[0xF5]), Bytes(before), Bytes(&[0xF5])]));
    assert_eq!(copies(&linked, &[&[0xF5], after, &[0xF5]].concat()), 1, "{before:02X?}");
}

#[test]
fn addresses_and_constants_narrow() {
    becomes(&[0x67, 0x8A, 0x46, 0xF8], &[0x8A, 0x44, 0xF8]); // mov al, [esi - 8]
    becomes(&[0x67, 0x8A, 0x84, 0x1F, 0, 1, 0, 0], &[0x8A, 0x81, 0, 1]); // mov al, [edi + ebx + 256]
    becomes(&[0x67, 0x8A, 0x45, 0], &[0x8A, 0x46, 0]); // mov al, [ebp]
    becomes(&[0x66, 0xB9, 0xFF, 0xFF, 0, 0], &[0x66, 0x8D, 0x0E, 0xFF, 0xFF]); // mov ecx, 65535
    becomes(&[0xF3, 0x67, 0xA4], &[0xF3, 0xA4]); // rep movsb
    becomes(&[0x66, 0x83, 0xC4, 4, 0x39, 0xC8], &[0x83, 0xC4, 4, 0x39, 0xC8]); // add esp, 4; cmp ax, cx
}

#[test]
fn what_would_change_its_meaning_does_not_narrow() {
    let kept: [&[u8]; 7] = [
        &[0x66, 0x67, 0x8D, 0x46, 0xF8],       // lea eax, [esi - 8] is arithmetic
        &[0x66, 0x67, 0x8D, 0x45, 0xF8],       // and so is this, where EBP is not the frame pointer
        &[0x67, 0x8A, 0x04, 0x73],             // mov al, [ebx + 2 * esi]
        &[0x64, 0x67, 0x8A, 0x06],             // mov al, fs:[esi]
        &[0x66, 0xB9, 0, 0, 1, 0],             // mov ecx, 65536
        &[0x66, 0x83, 0xC4, 4, 0x78, 0],       // add esp, 4; js
        &[0x66, 0x83, 0xC4, 4, 0x40, 0x14, 0], // add esp, 4; inc ax; adc al, 0
    ];
    kept.into_iter().for_each(|bytes| becomes(bytes, bytes));
}

#[test]
fn a_frame_is_left_unaligned_only_where_nothing_counts_on_it() {
    // push ebp; mov ebp, esp; and esp, -8; sub esp, 16; push eax
    const ENTER: &[u8] = &[0x66, 0x55, 0x66, 0x89, 0xE5, 0x66, 0x83, 0xE4, 0xF8, 0x66, 0x83, 0xEC, 16, 0x66, 0x50];
    const READ: &[u8] = &[0x67, 0x8A, 0x44, 0x24, 9]; // mov al, [esp + 9]
    const LEAVE: &[u8] = &[0x66, 0x89, 0xEC, 0x66, 0x5D];
    let link = |before: &[u8], llvm_ir: &str| {
        let parts = [Bytes(ENTER), Bytes(before), Bytes(READ), Bytes(LEAVE), RET];
        let mut object = Builder::new().code("main", &parts).declare("main", 28);
        object.llvm_ir = llvm_ir.into();
        let linked = shrunk(object);
        (copies(&linked, &ENTER[5..9]), copies(&linked, READ), copies(&linked, &[0x8A, 0x46, -11_i8 as u8]))
    };
    let plain = "define void @f(ptr align 4 %0) {";
    assert_eq!(link(&[], plain), (0, 0, 1));
    assert_eq!(link(&[0x66, 0x83, 0xC9, 4], plain), (1, 1, 0)); // or ecx, 4
    assert_eq!(link(&[0x74, 2, 0x66, 0x50], plain), (1, 1, 0)); // a push on one path only
    assert_eq!([link(&[], "define void @f(ptr align 8 %0) {"), link(&[], "")], [(1, 1, 0); 2]);
}

/// `imul eax, ecx, 12345678h`
const LONG: &[u8] = &[0x66, 0x69, 0xC1, 0x78, 0x56, 0x34, 0x12];
const THRICE: [Part; 6] = [Bytes(LONG), Bytes(&[0x40]), Bytes(LONG), Bytes(&[0x41]), Bytes(LONG), Bytes(&[0x42])];

#[test]
fn a_repeated_run_is_kept_once_and_its_return_address_counts() {
    let linked = shrunk(Builder::new().function("main", 8, &THRICE));
    assert_eq!((copies(&linked, LONG), linked.summary.stack_bound), (1, 4 + 8 + 2));
}

#[test]
fn outlining_can_be_left_out() {
    let mut object = Builder::new().function("main", 8, &THRICE);
    object.options.no_outlining = true;
    assert_eq!(copies(&shrunk(object), LONG), 3);
}

#[test]
fn assembly_handlers_tight_loops_hot_code_and_code_that_moves_ds_are_not_outlined() {
    let main = |body: &[Part]| Builder::new().function("main", 0, body);
    let objects = [
        Builder::new().code("main", &[&THRICE[..], &[RET]].concat()),
        main(&[]).code("irq.a", &[Call("serve"), Bytes(&[0xCF])]).function("serve", 0, &THRICE),
        main(&[&THRICE[..], &[Bytes(&[0x75, -26_i8 as u8])]].concat()),
        main(&[&[Bytes(&[0x8E, 0xDA])], &THRICE[..]].concat()),
        main(&[&[Bytes(&[0x87, 0xC9])], &THRICE[..]].concat()),
    ];
    assert_eq!(objects.map(|object| copies(&shrunk(object), LONG)), [3; 5]);
}

#[test]
fn identical_functions_and_far_constants_are_kept_once() {
    let object = Builder::new()
        .function("main", 0, &[Call("one"), Call("two")])
        .function("one", 0, &[MOV_EAX, Long("first")])
        .function("two", 0, &[MOV_EAX, Long("second")])
        .far("first", b"Same words")
        .far("second", b"Same words");
    let linked = shrunk(object);
    assert_eq!((copies(&linked, b"Same words"), copies(&linked, &[0x66, 0xB8])), (1, 1));
}

#[test]
fn a_function_drops_the_arguments_that_every_caller_would() {
    const POP_ECX: Part = Bytes(&[0x66, 0x59]);
    const CMC: Part = Bytes(&[0xF5]);
    let returns_dropping = |others: &[Part]| {
        let call = [PUSH_EAX, Call("callee"), POP_ECX, CMC];
        let object = Builder::new().function("main", 0, &[&call, &call, others].concat());
        copies(&shrunk(object.function("callee", 0, &[])), &[0xCA, 4, 0]) == 1
    };
    assert!(returns_dropping(&[]));
    assert!(!returns_dropping(&[Call("callee"), CMC]), "a caller drops nothing");
    assert!(!returns_dropping(&[PUSH_EAX, Call("callee"), Bytes(&[0x66, 0x5E])]), "a caller restores ESI");
    assert!(!returns_dropping(&[MOV_EAX, Long("callee")]), "its address is taken");
    assert!(!returns_dropping(&[Jump("callee")]), "it is jumped to");
}
