//! The two clocks on a call: time left, and time since the last key.

use crate::door::stop::Stop;

/// A caller is told when this many minutes are left.
const WARNINGS: [u32; 3] = [5, 2, 1];
/// A caller is warned this many milliseconds before being dropped for idleness.
const IDLE_WARNING: u32 = 30_000;

const SECOND: u32 = 1000;
const MINUTE: u32 = 60 * SECOND;
/// The most time that the sysop can give.
const MOST_TIME: u32 = 24 * 60 * MINUTE;

/// Something that the caller must be told.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Alarm {
    Minutes(u32),
    Idle,
}

/// The two clocks. Times are in milliseconds.
pub struct Watch {
    /// When the caller's time is up.
    end: u32,
    /// Zero for no limit.
    idle_limit: u32,
    last_key: u32,
    idle_warned: bool,
    minutes: u32,
    /// The minutes left at the last `check`, up to which warnings have been given.
    checked: u32,
}

impl Watch {
    pub fn new(now: u32, seconds: u32, idle_minutes: u32) -> Self {
        let end = now + seconds * SECOND;
        let idle_limit = idle_minutes * MINUTE;
        let minutes = seconds.div_ceil(60);
        Self { end, idle_limit, last_key: now, idle_warned: false, minutes, checked: minutes }
    }

    /// Minutes left at the last `check` or `adjust`, rounded up.
    pub fn minutes(&self) -> u32 {
        self.minutes
    }

    pub fn key_pressed(&mut self, now: u32) {
        self.last_key = now;
        self.idle_warned = false;
    }

    /// Takes no account of the time from `since` to `now`.
    pub fn leave_out(&mut self, since: u32, now: u32) {
        self.end += now - since;
        self.key_pressed(now);
    }

    /// Gives or takes `minutes`. It never takes the last one, so the caller is always warned.
    pub fn adjust(&mut self, now: u32, minutes: i32) {
        let left = self.end.saturating_sub(now);
        let left = left.saturating_add_signed(minutes * MINUTE as i32).min(MOST_TIME).max(left.min(MINUTE));
        self.end = now + left;
        self.minutes = left.div_ceil(MINUTE);
    }

    /// How long the door may sleep from `now` before `check` could find anything new. It is under a second.
    pub fn time_to_sleep(&self, now: u32) -> u32 {
        let before_time_left_ticks = self.end.wrapping_sub(now + 1) % SECOND;
        let before_idle_time_ticks = SECOND - 1 - (now - self.last_key) % SECOND;
        before_time_left_ticks.min(before_idle_time_ticks)
    }

    /// Ends the call if a clock has run out. Each alarm is given once.
    pub fn check(&mut self, now: u32) -> Result<Option<Alarm>, Stop> {
        let minutes = self.end.saturating_sub(now).div_ceil(MINUTE);
        let before = core::mem::replace(&mut self.checked, minutes);
        self.minutes = minutes;
        let idle_left =
            if self.idle_limit == 0 { u32::MAX } else { self.idle_limit.saturating_sub(now - self.last_key) };
        if minutes == 0 {
            Err(Stop::TimeUp)
        } else if idle_left == 0 {
            Err(Stop::Idle)
        } else if WARNINGS.iter().any(|warning| (minutes..before).contains(warning)) {
            Ok(Some(Alarm::Minutes(minutes)))
        } else if idle_left <= IDLE_WARNING && !self.idle_warned {
            self.idle_warned = true;
            Ok(Some(Alarm::Idle))
        } else {
            Ok(None)
        }
    }
}
