//! The machine on `std`.
extern crate std;

use std::io::Write;

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    let mut out = std::io::stdout();
    let _ = out.write_all(bytes).and_then(|()| out.flush());
}

/// Ends the program with an errorlevel.
pub fn exit(errorlevel: u8) -> ! {
    std::process::exit(errorlevel.into())
}

/// # Safety
/// `from` and `to` are valid for `count` bytes.
pub unsafe fn copy_far(from: *const u8, to: *mut u8, count: usize) {
    // SAFETY: the host has one address space.
    unsafe { to.copy_from_nonoverlapping(from, count) }
}
