//! Which day's games a caller plays next: missed days, today, or days to come.

use doorjamb::prelude::Day;

/// Games begun for each day of the month.
pub type Used = [u8; 31];

/// A game that the caller may begin.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Slot {
    /// The day of the month that it is charged to.
    pub day: u8,
    /// Which of that day's games it is, from 1.
    pub game: u8,
    /// It is a day to come, which the caller has not yet agreed to spend.
    pub needs_consent: bool,
    /// When it was offered.
    today: Day,
}

/// What the sysop allows, and what this call has used of it.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Games a day.
    pub games: u8,
    /// Days in one call, today included.
    pub days: u8,
    /// A bit for each day of the month that this call has played since `since` began. Midnight starts the count
    /// again, as a new call would, or yesterday's leave to play a day would pass to another day's deals.
    touched: u32,
    since: Day,
}

impl Allowance {
    pub fn new(games: u8, days: u8) -> Self {
        Self { games, days, touched: 0, since: Day(0) }
    }

    fn touched(&self, today: Day) -> u32 {
        if self.since == today { self.touched } else { 0 }
    }

    /// The next game, for someone who joined on the day `joined`. Today always has a place among the call's days.
    #[inline(never)]
    pub fn next(&self, used: &Used, joined: Day, today: Day) -> Option<Slot> {
        let (now, touched) = (today.of_month(), self.touched(today));
        let first = if joined.month() < today.month() { 1 } else { joined.min(today).of_month() };
        let room = (touched & !(1 << now)).count_ones() + 1 < self.days.into();
        (first..today.month().days() + 1).find_map(|day| {
            let (touched, begun) = (touched & 1 << day != 0, *used.get(usize::from(day) - 1)?);
            let slot = Slot { day, game: begun + 1, needs_consent: day > now && !touched, today };
            (begun < self.games && (day == now || touched || room)).then_some(slot)
        })
    }

    /// Charges a game to its day.
    pub fn spend(&mut self, used: &mut Used, slot: Slot) {
        (self.touched, self.since) = (self.touched(slot.today) | 1 << slot.day, slot.today);
        used.get_mut(usize::from(slot.day) - 1).into_iter().for_each(|begun| *begun = slot.game);
    }

    /// How many games this call can still begin without playing ahead: of missed days, and of today.
    pub fn open(mut self, mut used: Used, joined: Day, today: Day) -> (u8, u8) {
        let (mut missed, mut todays) = (0, 0);
        while let Some(slot) = self.next(&used, joined, today).filter(|slot| slot.day <= today.of_month()) {
            *if slot.day == today.of_month() { &mut todays } else { &mut missed } += 1;
            self.spend(&mut used, slot);
        }
        (missed, todays)
    }
}
