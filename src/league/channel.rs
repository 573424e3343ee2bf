//! One end of a link: its packets' numbers, and when another packet is worth sending.
//!
//! Each packet says all that the other end has not acknowledged, so a later one makes every earlier one needless. One is
//! sent each day, and besides whenever there is news.

use super::packet::Header;
use crate::door::date::Day;
use crate::record;

record! {
    /// A count of the days on which LEAGUE has run. Unlike a date it cannot jump, whatever is done to the clock.
    #[derive(PartialEq, Eq)]
    pub struct Age {
        days: u16,
    }
}

impl Age {
    pub fn next(self) -> Self {
        Self { days: self.days.wrapping_add(1) }
    }

    pub fn previous(self) -> Self {
        self.days_before(1)
    }

    pub fn days_before(self, days: u16) -> Self {
        Self { days: self.days.wrapping_sub(days) }
    }

    /// Its place in a round of so many `days`.
    pub fn remainder(self, days: u16) -> u16 {
        self.days % days
    }

    /// How many days `earlier` is before this. One that is after it, as a power cut can leave, counts as the same.
    pub fn since(self, earlier: Self) -> u16 {
        self.days.wrapping_sub(earlier.days).cast_signed().max(0).cast_unsigned()
    }
}

record! {
    /// A count of bytes that starts again each day.
    pub struct DailyBytes {
        day: Age,
        bytes: u32,
    }
}

impl DailyBytes {
    pub fn on(self, today: Age) -> u32 {
        if today == self.day { self.bytes } else { 0 }
    }

    pub fn set(&mut self, today: Age, bytes: u32) {
        self.day = today;
        self.bytes = bytes;
    }

    /// Counts `bytes` more, if that stays within `limit`, and says whether it did.
    pub fn spend(&mut self, today: Age, bytes: usize, limit: u32) -> bool {
        let total = self.on(today) + bytes as u32;
        if total <= limit {
            self.set(today, total);
        }
        total <= limit
    }
}

record! {
    /// Digests of what a packet would say.
    pub struct News {
        /// Of the events and their acknowledgements.
        pub events: u64,
        /// Of the standings that the other end lacks, or 0 if it lacks none.
        pub standings: u64,
    }
}

record! {
    pub struct Channel {
        /// The number of the last packet that was sent.
        pub sent: u32,
        /// The number of the last that was read.
        pub heard: u32,
        /// When that was, by our clock and by our count of days, and what the other end's clock said.
        pub heard_day: Day,
        pub heard_age: Age,
        pub their_day: Day,
        /// How many packets have been refused since.
        pub refused: u16,
        bytes: DailyBytes,
        /// The size of the last packet.
        last_bytes: u32,
        told: News,
        /// Goes into the name of a packet's file. It changes once the mailer has taken the last.
        pub file_number: u8,
        /// The attach message that was written last.
        pub message_number: u16,
    }
}

/// What became of a packet whose seal is good.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hearing {
    /// It is no newer than one that has been read.
    Old,
    New,
    /// It is new, and answers packets that we do not remember sending.
    ShowsRestore,
}

impl Channel {
    /// Takes note of a packet whose seal is good.
    pub fn hear(&mut self, header: &Header, today: Age) -> Hearing {
        if header.number <= self.heard {
            return Hearing::Old;
        }
        self.heard = header.number;
        self.heard_day = Day::today();
        self.heard_age = today;
        self.their_day = header.day;
        self.refused = 0;
        if header.heard <= self.sent {
            return Hearing::New;
        }
        self.sent = header.heard;
        self.start_over(today);
        Hearing::ShowsRestore
    }

    /// Has the next packet go at once, and say everything, as the first of a day does.
    pub fn start_over(&mut self, today: Age) {
        self.bytes.set(today.previous(), 0);
    }

    pub fn has_sent_on(&self, today: Age) -> bool {
        self.bytes.on(today) != 0
    }

    /// Whether a packet must go, even one with no standings.
    pub fn owes_packet(&self, today: Age, news: &News) -> bool {
        !self.has_sent_on(today) || self.has_new_events(news.events)
    }

    pub fn has_new_events(&self, events: u64) -> bool {
        events != self.told.events
    }

    /// Whether there are standings to send that were not there at the last look.
    pub fn has_new_standings(&self, news: &News) -> bool {
        news.standings != 0 && news.standings != self.told.standings
    }

    /// The bytes that have gone today. A packet that is still waiting will be replaced, and does not count.
    fn spent(&self, today: Age, is_waiting: bool) -> u32 {
        self.bytes.on(today).saturating_sub(if is_waiting { self.last_bytes } else { 0 })
    }

    /// The length up to which the next packet may be filled with standings. The first of a day has them all.
    pub fn room(&self, today: Age, is_waiting: bool, allowance: u32) -> u32 {
        match self.spent(today, is_waiting) {
            0 => u32::MAX,
            spent => allowance.saturating_sub(spent),
        }
    }

    /// Notes that `news` has been sent, or was not worth a packet.
    pub fn note_told(&mut self, news: &News) {
        self.told = *news;
    }

    /// Notes that a packet of `length` bytes has been left for the mailer.
    pub fn note_sent(&mut self, today: Age, was_waiting: bool, length: u32) {
        self.sent = self.sent.saturating_add(1);
        self.bytes.set(today, self.spent(today, was_waiting).saturating_add(length));
        self.last_bytes = length;
    }
}
