//! The Frontier: one system for the whole board, for a month.

pub mod archive;
mod bulletin;
pub mod rules;
pub mod screens;
pub mod sysop;
#[cfg(test)]
mod tests;
mod visit;
pub mod visitors;

pub use archive::{FILES, FRONTIER};
pub use bulletin::Bulletin;
pub use visit::{Outcome, Visit, has_seat};
