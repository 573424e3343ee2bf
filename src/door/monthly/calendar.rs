//! The game's own date, which a wrong clock can neither turn into extra plays nor into a lost month.

use crate::door::date::{Day, Month};
use crate::door::name::Name;
use crate::{record, sys};

record! {
    /// A minute of a game's own date. Zeros are before all others.
    #[derive(PartialEq, Eq, PartialOrd, Ord, Debug)]
    pub struct Moment {
        day: Day,
        /// Since midnight.
        minute: u16,
    }
}

impl Moment {
    /// The day that it is in.
    pub fn day(self) -> Day {
        self.day
    }

    /// The minutes since its month began.
    pub(super) fn minute_of_month(self) -> u16 {
        u16::from(self.day.of_month() - 1) * 24 * 60 + self.minute
    }

    /// Its hour and minute.
    pub fn time(self) -> (u16, u16) {
        (self.minute / 60, self.minute % 60)
    }
}

record! {
    /// The date that a game goes by, and who won last month.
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
        /// The score that they led with.
        pub winning_score: i64,
    }
}

/// What a new reading of the clock means.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum MonthChange {
    /// The month goes on.
    Same,
    /// The next has begun.
    Next,
    /// A later one has, so nobody won the last.
    Later,
}

impl Calendar {
    /// The clock's time, on the date that play goes by.
    #[inline(never)]
    pub fn now(&self) -> Moment {
        let now = sys::now();
        Moment { day: self.today, minute: u16::from(now.hour) * 60 + u16::from(now.minute) }
    }

    /// Sets a new calendar going.
    pub(super) fn start(&mut self, clock: Day, season: u16, secret: u32) {
        self.today = clock;
        self.play_day = clock;
        self.season = season;
        self.secret = secret;
    }

    /// Moves on to `clock`. If that is in a new month, whoever calls this must name the winner and raise `season`.
    pub(super) fn move_to(&mut self, clock: Day) -> MonthChange {
        let today = self.today;
        let left = self.left;
        if clock.is_set_back_from(today) {
            self.today = clock;
            self.left = left.max(today.month());
        }
        if clock <= today {
            return MonthChange::Same;
        }
        // A clock that has been put right finds the month that it left still running.
        let to = clock.month();
        let from = if left.0 != 0 && to >= left { left } else { today.month() };
        self.today = clock;
        self.play_day = clock;
        if to != today.month() {
            self.left = Month(0);
        }
        match to.0 - from.0 {
            0 => MonthChange::Same,
            1 => MonthChange::Next,
            _ => MonthChange::Later,
        }
    }
}
