//! The point of no return.

/// Runs `rest`, and ends the program with the errorlevel that it gives.
///
/// On DOS the stack may from here on grow over code that `rest` cannot reach: see `docs/linker.md`.
#[inline(never)]
#[cfg_attr(target_os = "none", unsafe(link_section = ".text.resident"))]
pub fn end_with(rest: impl FnOnce() -> u8) -> ! {
    // An emulator that translates code checks every write near code that it has seen, until that is overwritten.
    // SAFETY: nothing below SP is in use, and the start-up code there is never run again.
    #[cfg(target_os = "none")]
    unsafe {
        core::arch::asm!("mov $__stack_floor, %di", "mov %sp, %cx", "sub %di, %cx", "shr $2, %cx", "rep stosl",
            in("eax") 0, out("ecx") _, out("edi") _, options(att_syntax));
    }
    super::exit(rest())
}
