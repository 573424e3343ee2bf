//! The machine, behind one interface for DOS, for the host and for the simulator that unit tests run on.
//! The only unsafe code is here.

#[cfg_attr(not(feature = "std"), path = "dos/mod.rs")]
#[cfg_attr(all(feature = "std", not(test)), path = "host/mod.rs")]
#[cfg_attr(all(feature = "std", test), path = "sim/mod.rs")]
mod machine;

mod cold;
mod far;
mod hot;
mod types;

pub use cold::{cold, when_code_is_lost};
pub use far::{Far, Text};
pub use hot::hot;
pub use machine::*;
pub use types::*;

const _: () = assert!(cfg!(target_endian = "little"), "records are stored as they lie in memory, little-endian");
