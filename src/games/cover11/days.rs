//! Which day's games a caller plays next: missed days, today, or days to come.

use doorjamb::prelude::Day;

/// Games begun for each day of the month.
pub type GamesBegun = [u8; 31];

/// A game that the caller may begin.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Slot {
    /// The day of the month that it is charged to.
    pub day: u8,
    /// Which of that day's games it is, from 1.
    pub game_number: u8,
    /// It is a day to come, which the caller has not yet agreed to spend.
    pub needs_consent: bool,
    /// When it was offered.
    today: Day,
}

/// How many games a call can still begin without playing ahead.
#[derive(Default)]
pub struct GamesLeft {
    pub missed: u8,
    pub today: u8,
}

/// What the sysop allows, and what this call has used of it.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub games_a_day: u8,
    /// Today is one of them.
    days_a_call: u8,
    /// A bit for each day of the month that this call has played since `counted_on` began. Midnight starts the count
    /// again, as a new call would, or yesterday's leave to play a day would pass to another day's deals.
    days_played: u32,
    counted_on: Day,
}

impl Allowance {
    pub fn new(games_a_day: u8, days_a_call: u8) -> Self {
        Self { games_a_day, days_a_call, days_played: 0, counted_on: Day(0) }
    }

    fn days_played(&self, today: Day) -> u32 {
        if self.counted_on == today { self.days_played } else { 0 }
    }

    /// The next game, for someone who joined on the day `joined`. Today always has a place among the call's days.
    #[inline(never)]
    pub fn next(&self, games_begun: &GamesBegun, joined: Day, today: Day) -> Option<Slot> {
        let this_day = today.of_month();
        let days_played = self.days_played(today);
        let first_day = if joined.month() < today.month() { 1 } else { joined.min(today).of_month() };
        let other_days = (days_played & !(1 << this_day)).count_ones();
        let may_add_a_day = other_days + 1 < self.days_a_call.into();
        (first_day..today.month().days() + 1).find_map(|day| {
            let is_played = days_played & 1 << day != 0;
            let begun = *games_begun.get(usize::from(day) - 1)?;
            let is_open = begun < self.games_a_day && (day == this_day || is_played || may_add_a_day);
            is_open.then(|| Slot { day, game_number: begun + 1, needs_consent: day > this_day && !is_played, today })
        })
    }

    /// Charges a game to its day.
    pub fn spend(&mut self, games_begun: &mut GamesBegun, slot: Slot) {
        self.days_played = self.days_played(slot.today) | 1 << slot.day;
        self.counted_on = slot.today;
        if let Some(begun) = games_begun.get_mut(usize::from(slot.day) - 1) {
            *begun = slot.game_number;
        }
    }

    /// Counts the games that are left, by spending them on a copy.
    pub fn games_left(mut self, mut games_begun: GamesBegun, joined: Day, today: Day) -> GamesLeft {
        let mut left = GamesLeft::default();
        while let Some(slot) = self.next(&games_begun, joined, today).filter(|slot| slot.day <= today.of_month()) {
            if slot.day == today.of_month() {
                left.today += 1;
            } else {
                left.missed += 1;
            }
            self.spend(&mut games_begun, slot);
        }
        left
    }
}
