//! The doors on what the package registries supply besides DOSBox-X, and the calls that they make of DOS and the BIOS.

mod audit;
#[path = "../common/mod.rs"]
mod common;
mod segments;
mod trace;
