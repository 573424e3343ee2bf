//! What the sysop asks for, on the command line and in a config file.

mod charset;
mod config;
mod options;
pub(crate) mod run;
pub mod settings;
#[cfg(test)]
mod tests;

pub use options::{Kind, Options, Setting, number, same};
