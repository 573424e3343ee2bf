//! Waiting for a file that another program has.

use crate::sys::{self, FileError};

/// Repeats `attempt` while it is refused, for up to `wait` milliseconds.
pub fn retry<T>(wait: u32, mut attempt: impl FnMut() -> Result<T, FileError>) -> Result<T, FileError> {
    let start = sys::millis();
    loop {
        match attempt() {
            Err(FileError::Refused) if sys::millis() - start < wait => sys::idle(),
            result => return result,
        }
    }
}
