//! The machine on DOS.

mod start;

use core::arch::asm;

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    // SAFETY: DOS only reads the slice.
    unsafe { asm!("int 0x21", inout("eax") 0x4000 => _, in("ebx") 1, in("ecx") bytes.len(), in("edx") bytes.as_ptr()) }
}

/// Ends the program with an errorlevel.
pub fn exit(errorlevel: u8) -> ! {
    // SAFETY: nothing of ours runs afterwards.
    unsafe { asm!("int 0x21", in("eax") 0x4C00 | u32::from(errorlevel), options(noreturn)) }
}

/// # Safety
/// `from` is `segment:offset` and `to` is in the data group, and both are valid for `count` bytes.
pub unsafe fn copy_far(from: *const u8, to: *mut u8, count: usize) {
    // SAFETY: by the caller's promise. ESI cannot be an operand, and nobody promises to keep FS.
    unsafe {
        asm!("xchg %ax, %si", "rol $16, %eax", "mov %ax, %fs", "rol $16, %eax",
            "rep movsb %fs:(%si), %es:(%di)", "mov %ax, %si",
            inout("eax") from => _, inout("edi") to => _, inout("ecx") count => _, options(att_syntax, nostack));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(9)
}
