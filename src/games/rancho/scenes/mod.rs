//! Scenes, serials, favours and places, which add-on files describe. `docs/rancho-addons.md` has the format.
//!
//! The files are [compiled](compile) into one [`Book`]. Each player has a [`Story`], which holds their flags and the
//! scene that they are in. [`advance`](stage::advance) takes a story one step on, and notes in it what is to be shown. That is saved with
//! the player before any of it is shown. Between steps an [`Agenda`] knows, without the disk, when the next is due.

pub mod agenda;
pub mod book;
pub mod code;
mod compile;
mod condition;
mod gifts;
mod plan;
pub mod rehearsal;
mod run;
mod saved;
mod sources;
mod stage;
pub mod story;
#[cfg(test)]
mod tests;
pub mod text;

use super::config::{Config, ConfigKey};
pub use compile::{Occasion, compile, is_compiled};
pub use stage::{Cue, MOST_NOTICES, News, Notice, Step, Telling};

/// The most flags, counters, scenes, serials, favours and places that all the files together may name.
const MOST_NAMES: usize = 500;

/// Whether the sysop has left any kind of add-on switched on.
#[inline(never)]
pub fn are_wanted(config: &Config) -> bool {
    [ConfigKey::Scenes, ConfigKey::Serials, ConfigKey::Favours, ConfigKey::Places].iter().any(|&key| config.is_on(key))
}
