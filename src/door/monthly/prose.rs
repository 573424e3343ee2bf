//! A line of a ranking, for a caller who hears it or whose screen is narrow.

use super::standings::write_place;
use crate::door::name::Name;
use crate::door::session::Door;
use crate::door::template::{Sink, repeat};
use crate::say;
use heapless::Vec;

/// A score, and whether it is money.
#[derive(Clone, Copy)]
pub struct Amount {
    pub score: i64,
    pub in_dollars: bool,
}

impl Amount {
    #[inline(never)]
    pub fn write(self, out: &mut dyn Sink) {
        if self.in_dollars { say!(out, "{$}", &self.score) } else { say!(out, "{,}", &self.score) }
    }
}

/// Starts a line with a place, who has it and their score. Speech has a sentence, to which more may be added. A narrow
/// screen has three columns that fill it, and as much of the name as there is room for.
pub fn write_standing(door: &mut Door, place: u16, name: &Name, amount: Amount) {
    /// The place, and a blank on either side of the name.
    const BESIDE_NAME: usize = 4;
    const SHORTEST_NAME: usize = 8;
    door.put(b'\n');
    if door.is_speech() {
        write_place(door, place);
        say!(door, ", {}, with ", name);
        amount.write(door);
        return door.put(b'.');
    }
    let mut score = Vec::<u8, 32>::new();
    amount.write(&mut score);
    let room = usize::from(door.columns() - 1).saturating_sub(BESIDE_NAME + score.len()).max(SHORTEST_NAME);
    let name = name.bytes().get(..room).unwrap_or(name.bytes());
    say!(door, "{2} {}", place, name);
    repeat(door, b' ', room - name.len());
    say!(door, " {}", &score[..]);
}
