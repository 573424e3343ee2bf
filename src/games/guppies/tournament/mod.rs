//! The daily tournament: the same cards and the same nine chips for everyone.

mod play;
pub(super) mod record;
pub(super) mod rules;
mod speech;
mod view;

pub use play::{games, results};
pub use record::{Entrant, FILE, SCORES};

use doorjamb::prelude::{Text, text};

pub const TITLE: Text = text!("SL-Guppies tournament");
pub const INSTRUCTIONS: &[u8] = b"GUPTOUR.ANS";
/// How many deals there are each day.
const DEALS: u8 = 3;
