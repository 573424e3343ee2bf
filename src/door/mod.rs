//! The door kit: all that a door does besides its game.
//!
//! Its modules are in layers, and each uses only those before it. `tests/layers.rs` has the order, and enforces it.

pub mod art;
pub mod bulletin;
pub mod cards;
pub mod check;
pub mod date;
pub mod disk;
pub mod dropfile;
pub mod jobs;
pub mod launch;
pub mod league;
pub mod line;
pub mod lists;
pub mod monthly;
pub mod name;
pub mod native;
pub mod path;
pub mod pen;
pub mod program;
pub mod random;
pub mod ranking;
pub mod report;
pub mod retry;
pub mod screen;
pub mod session;
pub mod setup;
pub mod stop;
pub mod store;
pub mod template;
pub mod words;
