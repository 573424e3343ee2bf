//! A caller's place in the ordinary game or in the tournament, and dealing their games.

use super::days::{Allowance, GamesLeft, Slot};
use super::record::{Cover11Record, SCORES, TOURNAMENT_SCORES};
use super::rules::{Hand, Variant};
use super::{DAYS, GAMES, TITLE, TOURNAMENT_TITLE};
use doorjamb::prelude::monthly::{Calendar, Membership, Move};
use doorjamb::prelude::{Door, Random, Stop, Text};

/// Which days' games may be dealt.
#[derive(Clone, Copy, PartialEq)]
pub enum Days {
    UpToToday,
    /// The caller has agreed to spend a day to come.
    Ahead,
}

/// What came of asking for a game.
#[derive(PartialEq)]
pub enum Deal {
    /// There is a game to show: a new one, or the one that was in hand.
    Ready,
    NoneLeft,
}

/// The ordinary game or the tournament, and the caller's place in it.
pub struct Contest {
    pub membership: Membership<Cover11Record>,
    allowance: Allowance,
    pub variant: Variant,
}

/// The generator that gives everyone on a board the same tournament game.
fn tournament_random(calendar: &Calendar, game_number: u8) -> Random {
    Random::new(u64::from(calendar.secret) << 32 | u64::from(calendar.today.0) << 8 | u64::from(game_number))
}

impl Contest {
    /// Tournament deals are a day's secret, so they can be neither made up nor played ahead.
    #[inline(never)]
    pub fn join(door: &Door, variant: Variant) -> Result<Self, Stop> {
        let number = |setting| door.options().number(setting).unwrap_or(1) as u8;
        let (file, days_a_call) = match variant {
            Variant::Ordinary => (&SCORES, number(&DAYS)),
            Variant::Tournament => (&TOURNAMENT_SCORES, 1),
        };
        Ok(Self {
            membership: Membership::join(file, door)?,
            allowance: Allowance::new(number(&GAMES), days_a_call),
            variant,
        })
    }

    pub fn title(&self) -> Text {
        match self.variant {
            Variant::Ordinary => TITLE,
            Variant::Tournament => TOURNAMENT_TITLE,
        }
    }

    pub fn record(&self) -> &Cover11Record {
        &self.membership.me.data.game
    }

    pub fn hand(&self) -> &Hand {
        &self.record().hand
    }

    pub fn in_hand(&self) -> bool {
        self.record().in_hand()
    }

    pub fn games_a_day(&self) -> u8 {
        self.allowance.games_a_day
    }

    pub fn games_left(&self) -> GamesLeft {
        let joined = self.membership.me.data.joined;
        self.allowance.games_left(self.record().games_begun, joined, self.membership.calendar.today)
    }

    #[inline(never)]
    pub fn next_slot(&self) -> Option<Slot> {
        let joined = self.membership.me.data.joined;
        self.allowance.next(&self.record().games_begun, joined, self.membership.calendar.today)
    }

    /// Whether there is a game to play without spending a day to come.
    #[inline(never)]
    pub fn has_game(&self) -> bool {
        self.in_hand() || self.next_slot().is_some_and(|slot| !slot.needs_consent)
    }

    /// Deals the next game unless one is in hand. It is saved before anyone sees it.
    #[inline(never)]
    pub fn deal(&mut self, days: Days) -> Result<Deal, Stop> {
        loop {
            self.membership.refresh()?;
            if self.in_hand() {
                return Ok(Deal::Ready);
            }
            let Some(slot) = self.next_slot().filter(|slot| days == Days::Ahead || !slot.needs_consent) else {
                return Ok(Deal::NoneLeft);
            };
            let calendar = &self.membership.calendar;
            let me = &mut self.membership.me;
            let random = match self.variant {
                Variant::Ordinary => &mut me.data.random,
                Variant::Tournament => &mut tournament_random(calendar, slot.game_number),
            };
            let record = &mut me.data.game;
            record.hand = Hand::deal(random, self.variant);
            record.day = slot.day;
            record.game_number = slot.game_number;
            let mut allowance = self.allowance;
            allowance.spend(&mut record.games_begun, slot);
            me.data.begin_game(calendar.play_day);
            // A deal with no pair is over at once.
            if !me.data.game.in_hand() {
                me.data.end_game(0, me.score);
            }
            if self.membership.save()? == Move::Saved {
                self.allowance = allowance;
                return Ok(Deal::Ready);
            }
        }
    }
}
