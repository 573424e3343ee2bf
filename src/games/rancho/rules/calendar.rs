//! The game's own date, which a wrong clock can turn neither into extra rounds nor into anyone's long absence.

use doorjamb::prelude::{Day, record};

record! {
    /// What the game remembers of the clock.
    pub struct GameDate {
        /// The last reading that was believed.
        pub date: Day,
        /// The day that rounds count for: `date`, except that a jump back is no new day.
        pub play_day: Day,
        /// How many days of play have begun. A jump of any length is one.
        pub days_run: u16,
    }
}

impl GameDate {
    /// Whether `clock` is a date to go by in place of this one. A clock that is a few days behind is waited for.
    pub fn is_outdated(&self, clock: Day) -> bool {
        clock > { self.date } || clock.is_set_back_from(self.date)
    }

    /// Moves on to `clock`, and says whether a new day of play has begun.
    pub fn turn(&mut self, clock: Day) -> bool {
        // A clock that was set back and is put right on the same day finds that day still running.
        let is_new_day = clock > { self.date } && clock != { self.play_day };
        if self.is_outdated(clock) {
            self.date = clock;
        }
        if is_new_day {
            self.play_day = clock;
            self.days_run = self.days_run.saturating_add(1);
        }
        is_new_day
    }
}
