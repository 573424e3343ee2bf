//! What the sysop asks for, on the command line and in a config file.

mod amend;
mod charset;
mod config;
mod options;
mod quotes;
pub mod settings;
#[cfg(test)]
mod tests;
mod value;

pub use amend::{NewConfig, OldLine, amend_config, each_config_line};
pub use charset::{find_file_charset, spelled_plainly};
pub use config::{SettingLine, is_remark, without_remark};
pub use options::Options;
pub use quotes::unquoted;
pub use value::{Kind, Setting};
