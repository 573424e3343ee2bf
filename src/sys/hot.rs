//! Telling the linker which functions must stay fast.

/// Marks a function that runs for every byte of a screen or a file, so that the linker does not slow it down to make
/// it smaller: see `docs/linker.md`.
#[inline(always)]
pub fn hot() {
    // SAFETY: it changes nothing.
    #[cfg(target_os = "none")]
    unsafe {
        core::arch::asm!("xchg cx, cx", options(nomem, nostack, preserves_flags))
    };
}
