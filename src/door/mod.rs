//! The door kit: all that a door does besides its game.

pub mod art;
pub mod bulletin;
pub mod cards;
pub mod care;
mod check;
pub mod date;
pub mod disk;
pub mod dropfile;
pub mod launch;
pub mod monthly;
pub mod name;
mod native;
pub mod random;
pub mod ranking;
pub mod report;
pub mod screen;
pub mod session;
pub mod setup;
pub mod store;
pub mod template;
