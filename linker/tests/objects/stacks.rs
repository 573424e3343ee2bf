//! The worst-case stack, to the byte. `_start` puts 4 on it.

use crate::builder::*;

fn bound(object: &Builder) -> u32 {
    object.link().summary.stack_bound
}

#[test]
fn arguments_and_return_addresses_count() {
    let main = [PUSH_EAX, PUSH_EAX, Call("leaf"), POP_EAX, POP_EAX, Call("leaf")];
    assert_eq!(bound(&Builder::new().function("main", 100, &main).function("leaf", 20, &[])), 4 + 100 + 8 + 4 + 20);
}

#[test]
fn pushes_that_the_compiler_did_not_declare_count() {
    let pushad_push_es = [Bytes(&[0x66, 0x60, 0x06, 0xCD, 0x21, 0x07, 0x66, 0x61])];
    assert_eq!(bound(&Builder::new().function("main", 12, &pushad_push_es)), 4 + 12 + 32 + 2);
}

#[test]
fn a_veneer_counts() {
    assert_eq!(bound(&Builder::new().function("main", 12, &[Bytes(&[0x66, 0x0F, 0xC8])])), 4 + 12 + 4);
}

#[test]
fn a_tail_call_reuses_the_frame() {
    let object = Builder::new().code("main", &[PUSH_EAX, POP_EAX, Jump("next")]).declare("main", 4);
    assert_eq!(bound(&object.function("next", 50, &[])), 4 + 50);
}

#[test]
fn arguments_that_the_callee_pops_are_gone() {
    let object = Builder::new().function("main", 0, &[PUSH_EAX, Call("pops"), Call("leaf")]).function("leaf", 40, &[]);
    assert_eq!(bound(&object.code("pops", &[Bytes(&[0x66, 0xC2, 4, 0])])), 4 + 4 + 40);
}

/// `main` calls through a pointer, and a vtable has `small` at 12, `large` at 16 and `other` at 20.
fn with_vtable(llvm_ir_of_main: &str) -> Builder {
    let mut object = Builder::new()
        .function("main", 0, &[CALL_EAX])
        .function("small", 100, &[])
        .function("large", 200, &[])
        .function("other", 300, &[])
        .function("untaken", 400, &[])
        .data("vtable", &[VTABLE_HEAD, Long("small"), Long("large"), Long("other")]);
    object.llvm_ir = format!(
        "\ndefine internal void @small(ptr noalias dereferenceable(4) %self) #1 {{\nstart:\n  ret void\n}}\n\
         \ndefine internal void @\"large\"(i32 range(i32 0, 9) %n) #1 {{\nstart:\n  ret void\n}}\n\
         \ndefine internal {{ i32, i32 }} @other(ptr %self) #1 {{\nstart:\n  ret void\n}}\n\
         \ndefine void @main(ptr %table) {{\nstart:\n{llvm_ir_of_main}\n}}\n"
    );
    object
}

#[test]
fn a_pointer_reaches_what_its_signature_and_slot_allow() {
    let call = "  %0 = getelementptr inbounds nuw i8, ptr %table, i32 12\n  %1 = load ptr, ptr %0, align 4, !MARK !3\n  \
                tail call void %1(ptr noundef align 1 %data), !noalias !7";
    assert_eq!(bound(&with_vtable(&call.replace("MARK", "invariant.load"))), 8 + 100);
    assert_eq!(bound(&with_vtable(&call.replace("MARK", "nonnull"))), 8 + 200);
    assert_eq!(bound(&with_vtable("  call void asm \"calll *%eax\", \"\"()")), 8 + 300);
    assert_eq!(bound(&with_vtable("  call what cannot be read")), 8 + 300);
}

#[test]
fn a_cycle_through_pointers_enters_each_function_once() {
    let object = Builder::new()
        .function("main", 0, &[MOV_EAX, Long("first"), MOV_EAX, Long("second"), Call("say")])
        .function("say", 10, &[CALL_EAX])
        .function("first", 100, &[Call("say")])
        .function("second", 200, &[Call("say")]);
    // The innermost `say` gets as far as its veneer.
    assert_eq!(bound(&object), 4 + 4 + 14 + 104 + 14 + 204 + 18);
}

#[test]
fn entries_have_their_own_stacks_and_are_never_reached_by_pointers() {
    let iret = Bytes(&[0xCF]);
    let plain = || Builder::new().function("main", 20, &[MOV_EAX, Long("irq.a"), MOV_EAX, Long("vector.b"), CALL_EAX]);
    let object = plain()
        .code("irq.a", &[Bytes(&[0x66, 0x60]), Call("serve"), Bytes(&[0x66, 0x61]), iret])
        .function("serve", 92, &[])
        .code("vector.b", &[Bytes(&[0x81, 0xEC, 0, 8]), iret]);
    let linked = object.link();
    assert_eq!(linked.summary.stack_bound, 4 + 20 + 8);
    assert!(linked.map.contains("Interrupt stack: 384 bytes, 256 of them reserve"), "{}", linked.map);
    let object = object.code("fault.c", &[Bytes(&[0xBC]), Word("__stack_top"), Call("report")]);
    assert_eq!(bound(&object.function("report", 500, &[Jump("fault.c")])), 4 + 500);
}
