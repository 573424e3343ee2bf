//! What is kept of an SL-Guppies player, and how a move changes it.

use super::rules::{Action, Event, Hand};
use super::userfile::{Figures, Ledger};
use crate::door::date::Day;
use crate::door::league::{Calendar, Entrant, Pastime};
use crate::door::store::Record;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The store.
pub const SCORES: &[u8] = b"SLGUPPY.DAT";

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Guppy {
    /// The game in hand, or else the last one.
    pub hand: Hand,
    /// The day of the last deal; the same as a day of the month, for GUPPY.USR; and the plays used on it.
    pub played_on: Day,
    pub last_play: u16,
    pub plays: u16,
    /// The last bet, which is offered again.
    pub bet: i64,
    /// Bets won in a row, now and at best. A push breaks no run.
    pub run: u16,
    pub best_run: u16,
    /// What GUPPY.USR says of this player, while there are moves that it does not have.
    pub exported: Figures,
}

impl Record for Guppy {
    const KIND: [u8; 8] = *b"SLGUPPY ";
    const VERSION: u16 = 1;
}

impl Pastime for Guppy {
    const MONEY: bool = true;

    /// A game in hand ends with its month: its money is last month's, and the Joker must not bring that back.
    fn new_month(entrant: &mut Entrant<Self>) {
        let guppy = &mut entrant.data.game;
        guppy.hand.abandon();
        guppy.bet = 0;
    }

    fn before_save(entrant: &mut Entrant<Self>, stored: &Entrant<Self>, calendar: &Calendar) {
        let edition = Ledger::of(calendar).edition;
        if stored.mark != edition {
            entrant.data.game.exported = Figures::of(stored);
        }
        entrant.mark = edition;
    }
}

/// What came of a move.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub event: Event,
    /// It ended a game that beat the player's best.
    pub record: bool,
}

impl Entrant<Guppy> {
    /// Plays used today.
    #[inline(never)]
    pub fn plays_today(&self, calendar: &Calendar) -> u16 {
        let guppy = &self.data.game;
        if { calendar.play_day } == { guppy.played_on } { guppy.plays } else { 0 }
    }

    /// Uses a play, and deals.
    pub fn deal(&mut self, calendar: &Calendar) -> Outcome {
        let (plays, mut bankroll) = (self.plays_today(calendar).saturating_add(1), self.score);
        self.begin_game(calendar.play_day);
        let guppy = &mut self.data.game;
        (guppy.played_on, guppy.last_play, guppy.plays) = (calendar.play_day, calendar.today.of_month().into(), plays);
        let event = guppy.hand.deal(&mut self.data.random, &mut bankroll);
        self.settle(event, bankroll)
    }

    /// Plays an action in the game in hand.
    pub fn act(&mut self, action: Action) -> Outcome {
        let (guppy, mut bankroll) = (&mut self.data.game, self.score);
        let event = guppy.hand.act(action, &mut bankroll);
        if let (Action::Bet(bet, _), Event::Won | Event::Lost | Event::Push) = (action, event) {
            guppy.bet = bet;
        }
        self.settle(event, bankroll)
    }

    #[inline(never)]
    fn settle(&mut self, event: Event, bankroll: i64) -> Outcome {
        self.score = bankroll;
        let guppy = &mut self.data.game;
        match event {
            Event::Won => guppy.run = guppy.run.saturating_add(1),
            Event::Lost => guppy.run = 0,
            Event::Joker => guppy.plays = guppy.plays.saturating_sub(1),
            _ => {}
        }
        guppy.best_run = guppy.best_run.max(guppy.run);
        let (ended, gain) = (!guppy.hand.is_playing(), bankroll.saturating_sub(guppy.hand.before));
        Outcome {
            event,
            record: ended && matches!(event, Event::Won | Event::Lost | Event::Push) && self.end_game(gain),
        }
    }
}
