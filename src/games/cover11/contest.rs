//! A caller's place in the ordinary game or in the tournament, and dealing their games.

use super::days::{Allowance, GamesLeft, Slot};
use super::league::Tournament;
use super::record::{Cover11Record, SCORES, TOURNAMENT_SCORES, TournamentRecord};
use super::rules::{Hand, Pair, Variant, move_code};
use super::{DAYS, GAMES, TITLE, TOURNAMENT_TITLE};
use doorjamb::prelude::league::todays_seed;
use doorjamb::prelude::monthly::{HasRivals, Member, Membership, MonthlyFile, MonthlyPlayer, Move, Passers};
use doorjamb::prelude::{Door, Stop, Text};

/// What differs between the ordinary game and the tournament, by the record that each keeps.
pub trait ContestKind: HasRivals {
    const VARIANT: Variant;
    const TITLE: Text;

    /// Its store.
    fn file() -> &'static MonthlyFile<Self>;

    /// The player's streaks and bests.
    fn member(player: &mut MonthlyPlayer<Self>) -> &mut Member<Self>;

    /// The part of the game's own record that both have.
    fn games(player: &MonthlyPlayer<Self>) -> &Cover11Record;

    /// The same, to be changed.
    fn games_mut(player: &mut MonthlyPlayer<Self>) -> &mut Cover11Record;

    /// Deals the day's game that has this number.
    fn deal(membership: &mut Membership<Self>, game_number: u8) -> Result<Hand, Stop>;

    /// Notes a pair that has just been covered.
    fn note_move(_player: &mut MonthlyPlayer<Self>, _pair: Pair) {}

    /// Starts a page with the ranking of the deal that the caller has finished.
    fn show_ranking(_membership: &Membership<Self>, _door: &mut Door) -> Result<(), Stop> {
        Ok(())
    }
}

impl ContestKind for Cover11Record {
    const VARIANT: Variant = Variant::Ordinary;
    const TITLE: Text = TITLE;

    fn file() -> &'static MonthlyFile<Self> {
        &SCORES
    }

    fn member(player: &mut MonthlyPlayer<Self>) -> &mut Member<Self> {
        &mut player.data
    }

    fn games(player: &MonthlyPlayer<Self>) -> &Cover11Record {
        &player.data.game
    }

    fn games_mut(player: &mut MonthlyPlayer<Self>) -> &mut Cover11Record {
        &mut player.data.game
    }

    fn deal(membership: &mut Membership<Self>, _game_number: u8) -> Result<Hand, Stop> {
        Ok(Hand::deal(&mut membership.me.data.random, Variant::Ordinary))
    }
}

impl ContestKind for TournamentRecord {
    const VARIANT: Variant = Variant::Tournament;
    const TITLE: Text = TOURNAMENT_TITLE;

    fn file() -> &'static MonthlyFile<Self> {
        &TOURNAMENT_SCORES
    }

    fn member(player: &mut MonthlyPlayer<Self>) -> &mut Member<Self> {
        &mut player.data
    }

    fn games(player: &MonthlyPlayer<Self>) -> &Cover11Record {
        &player.data.game.games
    }

    fn games_mut(player: &mut MonthlyPlayer<Self>) -> &mut Cover11Record {
        &mut player.data.game.games
    }

    fn deal(membership: &mut Membership<Self>, game_number: u8) -> Result<Hand, Stop> {
        let seed = todays_seed::<Tournament>(membership)?;
        Ok(membership.me.data.game.entries.deal(&membership.calendar, game_number, seed))
    }

    fn note_move(player: &mut MonthlyPlayer<Self>, pair: Pair) {
        let record = &mut player.data.game;
        record.entries.add_move(move_code(pair), &record.games.hand);
    }

    fn show_ranking(membership: &Membership<Self>, door: &mut Door) -> Result<(), Stop> {
        membership.show_deal_ranking(door, TOURNAMENT_TITLE)
    }
}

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
pub struct Contest<K: ContestKind> {
    pub membership: Membership<K>,
    allowance: Allowance,
}

impl<K: ContestKind> Contest<K> {
    /// Tournament deals are a day's secret, so they can be neither made up nor played ahead.
    #[inline(always)]
    pub fn join(door: &Door, passers: &mut Passers) -> Result<Self, Stop> {
        let number = |setting| door.options().number(setting).unwrap_or(1) as u8;
        let days_a_call = if K::VARIANT == Variant::Ordinary { number(&DAYS) } else { 1 };
        let allowance = Allowance::new(number(&GAMES), days_a_call);
        Ok(Self { membership: Membership::join_with_passers(K::file(), door, passers)?, allowance })
    }

    pub fn record(&self) -> &Cover11Record {
        K::games(&self.membership.me)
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
            let hand = K::deal(&mut self.membership, slot.game_number)?;
            let calendar = &self.membership.calendar;
            let me = &mut self.membership.me;
            let record = K::games_mut(me);
            record.hand = hand;
            record.day = slot.day;
            record.game_number = slot.game_number;
            let mut allowance = self.allowance;
            allowance.spend(&mut record.games_begun, slot);
            K::member(me).begin_game(calendar.play_day);
            // A deal with no pair is over at once.
            if !K::games(me).in_hand() {
                let score = me.score;
                K::member(me).end_game(0, score);
            }
            if self.membership.save()? == Move::Saved {
                self.allowance = allowance;
                return Ok(Deal::Ready);
            }
        }
    }
}
