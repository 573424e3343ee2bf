//! Far memory, where there is one address space.

/// # Safety
/// `from` and `to` are valid for `count` bytes.
pub unsafe fn copy_far(from: *const u8, to: *mut u8, count: usize) {
    // SAFETY: by the caller's promise.
    unsafe { to.copy_from_nonoverlapping(from, count) }
}

/// # Safety
/// `from` is the address of a byte.
pub unsafe fn read_far_byte(from: *const u8) -> u8 {
    // SAFETY: by the caller's promise.
    unsafe { *from }
}
