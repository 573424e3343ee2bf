//! The two clocks on a call: time left, and time since the last key.

use crate::door::report::Stop;

/// A caller is told when this many minutes are left.
const WARNINGS: [u32; 3] = [5, 2, 1];
/// And this many milliseconds before being dropped for idleness.
const IDLE_WARNING: u32 = 30_000;

/// Something that the caller must be told.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Alarm {
    Minutes(u32),
    Idle,
}

/// Times are in milliseconds.
pub struct Watch {
    end: u32,
    /// Zero for no limit.
    idle_limit: u32,
    last_key: u32,
    idle_warned: bool,
    /// The minutes left at the last look.
    minutes: u32,
}

impl Watch {
    pub fn new(now: u32, seconds: u32, idle_minutes: u32) -> Self {
        let (end, idle_limit) = (now + seconds * 1000, idle_minutes * 60_000);
        Self { end, idle_limit, last_key: now, idle_warned: false, minutes: seconds.div_ceil(60) }
    }

    /// Minutes left at the last `check`, rounded up.
    pub fn minutes(&self) -> u32 {
        self.minutes
    }

    pub fn key_pressed(&mut self, now: u32) {
        (self.last_key, self.idle_warned) = (now, false);
    }

    /// Ends the call if a clock has run out. Each alarm is given once.
    pub fn check(&mut self, now: u32) -> Result<Option<Alarm>, Stop> {
        let minutes = self.end.saturating_sub(now).div_ceil(60_000);
        let before = core::mem::replace(&mut self.minutes, minutes);
        let patience =
            if self.idle_limit == 0 { u32::MAX } else { self.idle_limit.saturating_sub(now - self.last_key) };
        if minutes == 0 {
            Err(Stop::TimeUp)
        } else if patience == 0 {
            Err(Stop::Idle)
        } else if WARNINGS.iter().any(|warning| (minutes..before).contains(warning)) {
            Ok(Some(Alarm::Minutes(minutes)))
        } else {
            Ok((patience <= IDLE_WARNING && !core::mem::replace(&mut self.idle_warned, true)).then_some(Alarm::Idle))
        }
    }
}
