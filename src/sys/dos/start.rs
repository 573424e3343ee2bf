//! From DOS's jump to `fn main`.

// DOS enters with SS at the data group and DS = ES at the PSP. Up to label 2 this is 8086 code: an 8086 pushes SP
// after lowering it, and a 286 in real mode cannot set flags 12 to 14.
core::arch::global_asm!(
    r#"
    .section .rodata.too_old,"a"
too_old: .ascii "This program needs a 386 or later, and DOS 3 or later.\r\n$"
    .section .text._start,"ax"
    .globl _start
_start:
    pushw %ss
    popw %ds
    pushw %sp
    popw %ax
    cmpw %ax, %sp
    jne 1f
    pushfw
    movw $0x7200, %ax
    pushw %ax
    popfw
    pushfw
    popw %ax
    popfw
    testb $0x70, %ah
    jz 1f
    movw $0x3000, %ax
    int $0x21
    cmpb $3, %al
    jae 2f
1:  movw $too_old, %dx
    movb $9, %ah
    int $0x21
    movw $0x4C09, %ax
    int $0x21
2:  movw %es, %bx
    pushw %ss
    popw %es
    movzwl %sp, %esp
    cld
    movw $__bss_start, %di
    movw $__bss_size, %cx
    xorl %eax, %eax
    rep stosb
    movw %bx, {psp}
    pushl %eax
    pushl %eax
    calll main
"#,
    psp = sym super::process::PSP,
    options(att_syntax)
);

#[lang = "termination"]
trait Termination {}

impl Termination for () {}

#[lang = "start"]
fn start<T: Termination + 'static>(main: fn() -> T, _argc: isize, _argv: *const *const u8, _sigpipe: u8) -> isize {
    super::overlay::place_pieces();
    super::process::begin();
    main();
    super::exit(0)
}
