//! The machine, behind one interface for DOS and for the host. The only unsafe code is here.

#[cfg_attr(not(feature = "std"), path = "dos/mod.rs")]
#[cfg_attr(feature = "std", path = "host/mod.rs")]
mod machine;

mod far;

pub use far::{Far, Text};
pub use machine::{exit, print};
