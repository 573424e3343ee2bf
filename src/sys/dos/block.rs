//! The block moves and the comparison that compiled code calls. A string instruction is a tenth the size of the library's, and faster.

use core::arch::asm;

/// # Safety
/// As in C.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, count: usize) -> *mut u8 {
    // SAFETY: by the caller's promise. ESI cannot be an operand.
    unsafe {
        asm!("xchg %ax, %si", "shr %cx", "rep movsw", "adc %cx, %cx", "rep movsb", "mov %ax, %si",
            inout("eax") from => _, inout("edi") to => _, inout("ecx") count => _, options(att_syntax, nostack));
    }
    to
}

/// # Safety
/// As in C.
#[unsafe(no_mangle)]
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, count: usize) -> *mut u8 {
    // SAFETY: by the caller's promise. Each byte is read before it can be written over. Scrolling moves
    // downwards, so that way goes four bytes at a time.
    unsafe {
        asm!("xchg %ax, %si", "cmp %si, %di", "jbe 1f", "add %cx, %si", "add %cx, %di", "dec %si", "dec %di", "std",
            "jmp 2f",
            "1: mov %cx, %dx", "shr $2, %cx", "rep movsl", "mov %dx, %cx", "and $3, %cx",
            "2: rep movsb", "cld", "mov %ax, %si",
            inout("eax") from => _, inout("edi") to => _, inout("ecx") count => _, out("edx") _,
            options(att_syntax, nostack));
    }
    to
}

/// # Safety
/// As in C.
#[unsafe(no_mangle)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, count: usize) -> *mut u8 {
    // SAFETY: by the caller's promise.
    unsafe {
        asm!("mov %al, %ah", "shr %cx", "rep stosw", "adc %cx, %cx", "rep stosb",
            inout("eax") byte => _, inout("edi") to => _, inout("ecx") count => _, options(att_syntax, nostack));
    }
    to
}

/// # Safety
/// As in C.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, count: usize) -> i32 {
    let order: u32;
    // SAFETY: by the caller's promise. The first `cmp` leaves the flags at "equal" for a count of 0.
    unsafe {
        asm!("xchg %ax, %si", "cmp %ax, %ax", "repe cmpsb", "mov %ax, %si", "seta %al", "sbb $0, %al",
            inout("eax") left => order, inout("edi") right => _, inout("ecx") count => _,
            options(att_syntax, nostack, readonly));
    }
    (order as i8).into()
}
