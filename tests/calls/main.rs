//! Whole calls to the card doors, in the emulator.

mod art;
mod carrier;
mod check;
mod clocks;
#[path = "../common/mod.rs"]
mod common;
mod console;
mod drop_files;
mod faults;
mod games;
mod keys;
mod ports;
mod sysop;
mod views;
