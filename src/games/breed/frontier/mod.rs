//! The Frontier: one system for the whole board, for a month.

mod archive;
mod bulletin;
mod rules;
pub mod screens;
pub mod sysop;
#[cfg(test)]
mod tests;
mod visit;

pub use archive::{FILES, FRONTIER};
pub use bulletin::Bulletin;
pub use visit::{Outcome, Visit, has_seat};
