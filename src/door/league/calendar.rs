//! The league's own date, which a wrong clock can neither turn into extra plays nor into a lost month.

use crate::door::date::{Day, Month};
use crate::door::name::Name;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// What all players share, kept in the store's header.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Calendar {
    /// The date that play goes by. It is zero until the first call.
    pub today: Day,
    /// The day that plays and streaks count for: `today`, except that a jump back is no new day.
    pub play_day: Day,
    /// One more for each new month. Only scores of this season count.
    pub season: u16,
    /// The month in which the clock jumped back, while that season lasts. Else zero.
    left: Month,
    /// Drawn once, so that two boards have different tournament deals.
    pub secret: u32,
    /// Who led at the end of last month.
    pub winner: Name,
    /// With what.
    pub winning_score: i64,
    /// For the game's own use.
    pub own: [u8; 33],
}

/// What a new reading of the clock means.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Turn {
    /// The month goes on.
    Same,
    /// The next has begun.
    NextMonth,
    /// A later one has, so nobody won the last.
    MonthsLater,
}

impl Calendar {
    /// Moves on to `clock`. At a new month the caller names the winner and counts the season on.
    pub fn turn(&mut self, clock: Day) -> Turn {
        let (today, left) = (self.today, self.left);
        if clock.is_set_back_from(today) {
            (self.today, self.left) = (clock, left.max(today.month()));
        }
        if clock <= today {
            return Turn::Same;
        }
        // A clock that has been put right finds the month that it left still running.
        let to = clock.month();
        let from = if left.0 != 0 && to >= left { left } else { today.month() };
        (self.today, self.play_day) = (clock, clock);
        if to != today.month() {
            self.left = Month(0);
        }
        match to.0 - from.0 {
            0 => Turn::Same,
            1 => Turn::NextMonth,
            _ => Turn::MonthsLater,
        }
    }
}
