//! A caller's place in the classic game.

use super::record::{GuppiesRecord, Moves};
use super::rules::Hand;
use doorjamb::prelude::monthly::Membership;

/// The caller's place in the monthly table, and what the sysop allows.
pub struct Visit {
    pub membership: Membership<GuppiesRecord>,
    pub plays_a_day: u16,
}

impl Visit {
    #[inline(never)]
    pub fn plays_left(&self) -> u16 {
        self.plays_a_day.saturating_sub(self.membership.me.plays_today(&self.membership.calendar))
    }

    pub fn hand(&self) -> &Hand {
        &self.membership.me.data.game.hand
    }

    pub fn in_hand(&self) -> bool {
        self.hand().is_playing()
    }
}
