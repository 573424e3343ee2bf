//! What is kept of an SL-Guppies player, and how a move changes it.

use super::rules::{Action, Event, Hand};
use super::userfile::{Figures, Ledger};
use doorjamb::prelude::StoreFile;
use doorjamb::prelude::monthly::MonthlyFile;
use doorjamb::prelude::monthly::{Calendar, MonthlyGame, MonthlyPlayer};
use doorjamb::prelude::{Day, Record};
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// The store.
pub static SCORES: MonthlyFile<Guppy> = StoreFile::new(b"SLGUPPY.DAT");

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

impl MonthlyGame for Guppy {
    type Shared = Ledger;
    const IN_DOLLARS: bool = true;

    /// A game in hand ends with its month: its money is last month's, and the Joker must not bring that back.
    fn start_month(entrant: &mut MonthlyPlayer<Self>) {
        let guppy = &mut entrant.data.game;
        guppy.hand.abandon();
        guppy.bet = 0;
    }

    fn before_save(entrant: &mut MonthlyPlayer<Self>, stored: &MonthlyPlayer<Self>, ledger: &Ledger) {
        let edition = ledger.edition;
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

/// What a player can do.
pub trait Moves {
    /// Plays used today.
    fn plays_today(&self, calendar: &Calendar) -> u16;

    /// Uses a play, and deals.
    fn deal(&mut self, calendar: &Calendar) -> Outcome;

    /// Plays an action in the game in hand.
    fn act(&mut self, action: Action) -> Outcome;
}

impl Moves for MonthlyPlayer<Guppy> {
    #[inline(never)]
    fn plays_today(&self, calendar: &Calendar) -> u16 {
        let guppy = &self.data.game;
        if { calendar.play_day } == { guppy.played_on } { guppy.plays } else { 0 }
    }

    fn deal(&mut self, calendar: &Calendar) -> Outcome {
        let (plays, mut bankroll) = (self.plays_today(calendar).saturating_add(1), self.score);
        self.data.begin_game(calendar.play_day);
        let guppy = &mut self.data.game;
        (guppy.played_on, guppy.last_play, guppy.plays) = (calendar.play_day, calendar.today.of_month().into(), plays);
        let event = guppy.hand.deal(&mut self.data.random, &mut bankroll);
        settle(self, event, bankroll)
    }

    fn act(&mut self, action: Action) -> Outcome {
        let (guppy, mut bankroll) = (&mut self.data.game, self.score);
        let event = guppy.hand.act(action, &mut bankroll);
        if let (Action::Bet(bet, _), Event::Won | Event::Lost | Event::Push) = (action, event) {
            guppy.bet = bet;
        }
        settle(self, event, bankroll)
    }
}

#[inline(never)]
fn settle(player: &mut MonthlyPlayer<Guppy>, event: Event, bankroll: i64) -> Outcome {
    player.score = bankroll;
    let guppy = &mut player.data.game;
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
        record: ended
            && matches!(event, Event::Won | Event::Lost | Event::Push)
            && player.data.end_game(gain, bankroll),
    }
}
