//! The two clocks on a call: time left, and time since the last key.

use crate::door::stop::Stop;

/// A caller is told when this many minutes are left.
const WARNINGS: [u32; 3] = [5, 2, 1];
/// And this many milliseconds before being dropped for idleness.
const IDLE_WARNING: u32 = 30_000;

/// The most time that the sysop can give, in milliseconds.
const LONGEST: u32 = 86_400_000;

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
    minutes: u32,
    /// The minutes left at the last `check`, up to which warnings have been given.
    checked: u32,
}

impl Watch {
    pub fn new(now: u32, seconds: u32, idle_minutes: u32) -> Self {
        let end = now + seconds * 1000;
        let idle_limit = idle_minutes * 60_000;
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
    pub fn excuse(&mut self, since: u32, now: u32) {
        self.end += now - since;
        self.key_pressed(now);
    }

    /// Gives or takes `minutes`. It never takes the last one, so the caller is always warned.
    pub fn adjust(&mut self, now: u32, minutes: i32) {
        let left = self.end.saturating_sub(now);
        let left = left.saturating_add_signed(minutes * 60_000).min(LONGEST).max(left.min(60_000));
        self.end = now + left;
        self.minutes = left.div_ceil(60_000);
    }

    /// A span from `now`, of under a second, in which `check` will find nothing new.
    pub fn calm(&self, now: u32) -> u32 {
        (self.end.wrapping_sub(now + 1) % 1000).min(999 - (now - self.last_key) % 1000)
    }

    /// Ends the call if a clock has run out. Each alarm is given once.
    pub fn check(&mut self, now: u32) -> Result<Option<Alarm>, Stop> {
        let minutes = self.end.saturating_sub(now).div_ceil(60_000);
        let before = core::mem::replace(&mut self.checked, minutes);
        self.minutes = minutes;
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
