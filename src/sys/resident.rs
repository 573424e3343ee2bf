//! The point of no return.

/// Runs `rest`, and ends the program with the errorlevel that it gives.
///
/// On DOS the stack may from here on grow over code that `rest` cannot reach: see `docs/linker.md`.
#[inline(never)]
#[cfg_attr(target_os = "none", unsafe(link_section = ".text.resident"))]
pub fn end_with(rest: impl FnOnce() -> u8) -> ! {
    super::exit(rest())
}
