//! Sparing a step its look at the roster, while the caller has the resort to themselves.
//!
//! The roster is then looked at every second while they think. Whoever signs in after such a look is noticed a step or
//! so late, which costs nothing but a sight of the caller in the room that they have just left.

use super::SavedGame;
use super::edition::Edition;
use super::roster::{Attendance, Roster};
use doorjamb::prelude::{Stop, clock};

/// How long a look at the roster is trusted, in milliseconds.
const TRUSTED_FOR: u32 = 1500;

/// A look at the roster that found the caller listed, and nobody else online.
#[derive(Clone, Copy)]
pub struct Solitude {
    pub edition: Edition,
    seen_at: u32,
}

impl Solitude {
    /// What has just been found in `roster`, if it is solitude.
    #[inline(never)]
    pub fn found(roster: &Roster, attendance: Option<Attendance>) -> Option<Self> {
        let edition = roster.settled_edition().filter(|_| attendance == Some(Attendance::LISTED_ALONE))?;
        Some(Self { edition, seen_at: clock::millis() })
    }

    pub fn is_recent(self) -> bool {
        clock::millis() - self.seen_at < TRUSTED_FOR
    }
}

impl SavedGame<'_> {
    /// Sees whether a caller who was alone still is, and if so gives the roster's edition. It takes no lock.
    #[inline(never)]
    pub fn confirm_solitude(&mut self) -> Result<Option<Edition>, Stop> {
        if self.is_alone {
            let roster = &mut Roster::peek();
            let attendance = roster.attendance(self.world.season, self.node, self.id.number())?;
            self.solitude = Solitude::found(roster, attendance);
        }
        Ok(self.solitude.map(|solitude| solitude.edition))
    }
}
