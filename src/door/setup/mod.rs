//! What the sysop asks for, on the command line and in a config file.

mod charset;
mod config;
mod options;
mod quotes;
pub mod settings;
#[cfg(test)]
mod tests;
mod value;

pub use charset::{find_file_charset, spelled_plainly};
pub use config::SettingLine;
pub use options::Options;
pub use quotes::unquoted;
pub use value::{Kind, Setting};
