//! The machine, behind one interface for DOS, for the host and for the simulator that tests run on.
//! The only unsafe code is here.

#[cfg_attr(not(feature = "std"), path = "dos/mod.rs")]
#[cfg_attr(feature = "std", path = "hosted.rs")]
mod machine;
// The crate `doorjamb-sim` has the same source. The kit's unit tests cannot use it, as it is built on another copy of
// the kit.
#[cfg(test)]
pub mod sim;

mod cold;
mod far;
mod hot;
mod per_run;
mod scratch;
mod spare;
mod types;

pub use cold::{cold, early, read_ahead, tepid, very_cold, when_code_is_lost};
pub use far::{Far, Text};
pub use hot::hot;
pub use machine::*;
pub(crate) use per_run::per_run;
pub use scratch::Scratch;
pub use spare::SpareMemory;
pub use types::*;

const _: () = assert!(cfg!(target_endian = "little"), "records are stored as they lie in memory, little-endian");
