//! What stands in for the host's `native` on a PC, where none of it is ever reached.

use super::Port;
use crate::sys::{Channel, FileError};

/// Whether the program can be a native door. An EXE has no room for what only those need.
pub const MAY_BE_NATIVE: bool = false;

/// Whether this is a native door.
#[inline(always)]
pub fn is_native() -> bool {
    false
}

/// Whether this is a native door on Windows.
#[inline(always)]
pub fn is_windows() -> bool {
    false
}

/// No variable names a drop file.
pub fn announced_drop_file(_: &mut dyn FnMut(&[u8])) {}

/// A PC does not know its time zone.
pub fn seconds_until(_: &[u8]) -> Option<u32> {
    None
}

/// No line is inherited.
pub fn inherit(_: &Channel) -> Option<Port> {
    None
}

/// No defaults are built in.
pub mod defaults {
    use super::FileError;

    /// There are none to write.
    pub fn write_out() -> Result<u16, (&'static [u8], FileError)> {
        Ok(0)
    }

    /// The assets are files beside the EXE.
    #[macro_export]
    macro_rules! include_assets {
        ($folder:tt) => {};
    }

    /// The first release's name for it.
    #[doc(hidden)]
    #[macro_export]
    macro_rules! build_in {
        ($folder:tt) => {};
    }
}
