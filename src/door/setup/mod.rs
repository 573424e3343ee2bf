//! What the sysop asks for, on the command line and in a config file.

mod config;
mod options;
pub mod settings;

pub use options::{Kind, Options, Setting, number, same};
