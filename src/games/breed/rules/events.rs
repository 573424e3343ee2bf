//! Events, each of which puts a question to the player, and the hardships that come of saying no.

use super::orders::{Refusal, require};
use super::races::Race;
use super::units::Unit;
use super::{Colony, LARGEST_NUMBER, LARGEST_STOCK};
use doorjamb::prelude::{Random, cold, record};

/// The turns from one event to the next are this, and up to `MOST_EXTRA_CALM` more. No hardship lasts longer.
const LEAST_CALM: u8 = 13;
const MOST_EXTRA_CALM: u8 = 3;
/// The turns that pass between a refusal and its hardship.
pub const WARNING: u8 = 3;
const HARDSHIP_TURNS: u8 = 4;
const HARDSHIP_TURNS_PER_HARDNESS: u8 = 2;

/// A price is (`BASE_PRICE` + people) × (2 + hardness) / 2, times a percentage that is drawn from this range.
const BASE_PRICE: i32 = 100;
const LEAST_PRICE_PERCENT: i32 = 50;
const MOST_PRICE_PERCENT: i32 = 150;

const LEAST_REFUGEES: i32 = 20;
const PEOPLE_PER_REFUGEE: i32 = 6;
pub const FOOD_PER_REFUGEE: i32 = 3;
pub const RATING_LOST_BY_REFUSING_REFUGEES: i32 = 6;
/// A trader comes only for this much ore, and offers this much for each, times the same percentage as a price.
const ORE_WORTH_A_VISIT: i32 = 60;
const TRADERS_PRICE: i32 = 7;
pub const REGARD_FOR_TRIBUTE: i32 = 15;
pub const REGARD_LOST_BY_DEFIANCE: i32 = 60;
/// What a race that is defied gains in strength, for each level of hardness and one more.
const STRENGTH_OF_ANGER: i32 = 40;

/// Saved colonies depend on the order.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Event {
    /// Farms yield a quarter.
    Blight,
    /// Power stations make half.
    Dust,
    /// Half the people stop work. Droids do not.
    Strike,
    /// Ore fetches half.
    Glut,
    /// A raid of three times the usual size.
    Swarm,
    /// A rival wants tribute.
    Ultimatum,
    Refugees,
    /// A passing ship would buy all the ore.
    Trader,
}

impl Event {
    pub const ALL: &[Self] = &[
        Self::Blight,
        Self::Dust,
        Self::Strike,
        Self::Glut,
        Self::Swarm,
        Self::Ultimatum,
        Self::Refugees,
        Self::Trader,
    ];

    fn from_index(index: u8) -> Self {
        Self::ALL[usize::from(index) % Self::ALL.len()]
    }
}

/// An event that waits for its answer.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Question {
    pub event: Event,
    /// The number of refugees, the trader's price for each unit of ore, or else the credits that are asked.
    pub stake: i32,
    /// Who has sent an ultimatum.
    pub race: Race,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Answer {
    Accept,
    Refuse,
}

/// A hardship that is coming, or has come.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Hardship {
    pub event: Event,
    /// The turns that will be played before it, and then under it.
    pub turns_before: u8,
    pub turns_under: u8,
}

record! {
    /// The latest event, and when the next is due. While it is zeros, a colony has no events.
    pub struct Events {
        /// Apart from the colony's other chance, so that one seed brings the same draws however it is played.
        random: Random,
        turns_to_next: u8,
        latest: u8,
        is_unanswered: u8,
        stake: u16,
        race: u8,
        /// The turns until the latest event's hardship is over, with those of the warning.
        hardship_turns: u8,
    }
}

impl Events {
    #[inline(never)]
    fn roll(&mut self, limit: usize) -> u8 {
        self.random.below(limit as u32) as u8
    }

    fn set_next(&mut self) {
        self.turns_to_next = LEAST_CALM + self.roll(usize::from(MOST_EXTRA_CALM) + 1);
    }
}

impl Colony {
    pub(super) fn begin_events(&mut self) {
        self.events.random = Random::new(self.random.below(u32::MAX).into());
        self.events.latest = self.events.roll(Event::ALL.len());
        self.events.set_next();
    }

    #[inline(never)]
    pub fn question(&self) -> Option<Question> {
        let events = &self.events;
        (events.is_unanswered != 0).then(|| Question {
            event: Event::from_index(events.latest),
            stake: events.stake.into(),
            race: Race::from_index(events.race),
        })
    }

    /// How many turns the hardship of `event` lasts.
    pub fn length_of(&self, event: Event) -> u8 {
        match event {
            Event::Swarm => 1,
            _ => HARDSHIP_TURNS + HARDSHIP_TURNS_PER_HARDNESS * self.hardness().level() as u8,
        }
    }

    pub fn hardship(&self) -> Option<Hardship> {
        let event = Event::from_index(self.events.latest);
        let turns = self.events.hardship_turns;
        let turns_under = turns.min(self.length_of(event));
        (turns != 0).then_some(Hardship { event, turns_before: turns - turns_under, turns_under })
    }

    /// Whether the coming turn is played under the hardship of `event`.
    #[inline(never)]
    pub fn suffers(&self, event: Event) -> bool {
        self.hardship().is_some_and(|hardship| hardship.event == event && hardship.turns_before == 0)
    }

    /// Comes last in a turn.
    pub(super) fn move_events(&mut self) {
        let events = &mut self.events;
        events.hardship_turns = events.hardship_turns.saturating_sub(1);
        if events.turns_to_next == 1 {
            self.draw_event();
        } else {
            events.turns_to_next = events.turns_to_next.saturating_sub(1);
        }
    }

    fn draw_event(&mut self) {
        let events = &mut self.events;
        events.set_next();
        // The same draw never comes twice running.
        let step = 1 + events.roll(Event::ALL.len() - 1);
        let drawn = Event::from_index(events.latest.wrapping_add(step));
        let percent = LEAST_PRICE_PERCENT + i32::from(events.roll((MOST_PRICE_PERCENT - LEAST_PRICE_PERCENT) as usize));
        let rivals = Race::all().filter(|&race| self.is_living_rival(race));
        let strongest = rivals.max_by_key(|&race| self.rival(race).strength);
        // An event that could not touch this colony gives way to one that can.
        let event = match drawn {
            Event::Glut if self.at_home.of(Unit::Shuttle) == 0 => Event::Blight,
            Event::Trader if self.ore < ORE_WORTH_A_VISIT => Event::Refugees,
            Event::Ultimatum if strongest.is_none() => Event::Swarm,
            event => event,
        };
        let stake = match event {
            Event::Refugees => LEAST_REFUGEES + self.people / PEOPLE_PER_REFUGEE,
            Event::Trader => TRADERS_PRICE * percent / 100,
            _ => (BASE_PRICE + self.people) * (2 + self.hardness().level()) / 2 * percent / 100,
        };
        self.events.latest = event as u8;
        self.events.is_unanswered = true.into();
        self.events.stake = stake.min(u16::MAX.into()) as u16;
        self.events.race = strongest.map_or(0, Race::index);
        self.events.hardship_turns = 0;
    }

    pub(super) fn answer(&mut self, answer: Answer) -> Result<(), Refusal> {
        let question = self.question().ok_or(Refusal::NoQuestion)?;
        cold(|| match answer {
            Answer::Accept => self.accept(question),
            Answer::Refuse => {
                self.refuse(question);
                Ok(())
            }
        })?;
        self.events.is_unanswered = false.into();
        Ok(())
    }

    fn accept(&mut self, Question { event, stake, race }: Question) -> Result<(), Refusal> {
        match event {
            Event::Refugees => {
                require(self.food >= FOOD_PER_REFUGEE * stake, Refusal::CannotAfford)?;
                self.food -= FOOD_PER_REFUGEE * stake;
                self.people = (self.people + stake).min(LARGEST_STOCK);
            }
            Event::Trader => {
                self.credits = self.credits.saturating_add(self.ore.saturating_mul(stake)).min(LARGEST_NUMBER);
                self.ore = 0;
            }
            _ => {
                require(self.credits >= stake, Refusal::CannotAfford)?;
                self.credits -= stake;
            }
        }
        if event == Event::Ultimatum {
            self.shift_regard(race, REGARD_FOR_TRIBUTE);
        }
        Ok(())
    }

    fn refuse(&mut self, Question { event, race, .. }: Question) {
        match event {
            Event::Trader => {}
            Event::Refugees => self.rating = (self.rating - RATING_LOST_BY_REFUSING_REFUGEES).max(0),
            Event::Ultimatum => {
                self.shift_regard(race, -REGARD_LOST_BY_DEFIANCE);
                self.shift_strength(race, STRENGTH_OF_ANGER * (1 + self.hardness().level()));
            }
            _ => self.events.hardship_turns = WARNING + self.length_of(event),
        }
    }
}
