//! What is kept of an SL-Guppies player, and how a move changes it.

use super::rules::{Action, Event, Hand};
use super::userfile::{RowValues, UserFileState};
use doorjamb::prelude::monthly::{Calendar, HasRivals, Moment, MonthlyFile, MonthlyGame, MonthlyPlayer, Rivals, Ties};
use doorjamb::prelude::{Day, OldRecord, StoreFile, record};

/// The store.
pub static SCORES: MonthlyFile<GuppiesRecord> = StoreFile::new(b"SLGUPPY.DAT");

record! {
    #[record(b"SLGUPPY ", 2, upgrade = OldRecord::extend)]
    pub struct GuppiesRecord {
        /// The game in hand, or else the last one.
        pub hand: Hand,
        /// The day of the last deal.
        pub played_on: Day,
        /// The same as a day of the month, for GUPPY.USR.
        pub last_play: u16,
        /// The plays used on that day.
        pub plays: u16,
        /// It is offered again.
        pub last_bet: i64,
        /// A push does not end them.
        pub wins_in_a_row: u16,
        pub most_wins_in_a_row: u16,
        /// What GUPPY.USR says of this player, while there are moves that it does not have.
        pub exported: RowValues,
        /// When the bankroll became what it is. This field and those after it are new in version 2.
        pub reached: Moment,
        /// The same as the last game was dealt.
        reached_at_deal: Moment,
        rivals: Rivals,
        /// One more whenever the record is saved only to bring `exported` and the mark up to date.
        pub carried_over: u8,
    }
}

impl MonthlyGame for GuppiesRecord {
    type Shared = UserFileState;
    const IN_DOLLARS: bool = true;
    const TIES: Ties<Self> = Ties::FirstByRecord(|player| player.data.game.reached);

    /// A game in hand ends with its month: its money is last month's, and the Joker must not bring that back.
    fn start_month(player: &mut MonthlyPlayer<Self>) {
        let record = &mut player.data.game;
        record.hand.abandon();
        record.last_bet = 0;
    }

    fn is_only_bookkeeping(player: &MonthlyPlayer<Self>, stored: &MonthlyPlayer<Self>) -> bool {
        let carried_over = stored.data.game.carried_over.wrapping_sub(player.data.game.carried_over);
        stored.saves().wrapping_sub(player.saves()) == carried_over.into()
    }

    /// Marks the player as having moved since GUPPY.USR was written, and notes what that file says of them.
    fn before_save(player: &mut MonthlyPlayer<Self>, stored: &MonthlyPlayer<Self>, file_state: &UserFileState) {
        let edition = file_state.edition;
        player.data.game.exported = if stored.season != player.season {
            RowValues::UNLISTED
        } else if stored.mark == edition {
            stored.data.game.exported
        } else {
            RowValues::of(stored)
        };
        player.data.game.carried_over = stored.data.game.carried_over;
        player.mark = edition;
    }

    /// A game that ends where it began, as the Joker's does, leaves the player their place in a tie.
    fn note_time(player: &mut MonthlyPlayer<Self>, stored: &MonthlyPlayer<Self>, calendar: &Calendar) {
        if !player.has_new_score(stored) {
            return;
        }
        let record = &mut player.data.game;
        let is_back_at_the_start = !record.hand.is_playing() && player.score == record.hand.bankroll_at_deal;
        record.reached = if is_back_at_the_start { record.reached_at_deal } else { calendar.now() };
    }
}

impl HasRivals for GuppiesRecord {
    fn rivals(player: &mut MonthlyPlayer<Self>) -> &mut Rivals {
        &mut player.data.game.rivals
    }
}

/// What came of a move.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub event: Event,
    /// It ended a game that beat the player's best.
    pub is_new_best: bool,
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

impl Moves for MonthlyPlayer<GuppiesRecord> {
    #[inline(never)]
    fn plays_today(&self, calendar: &Calendar) -> u16 {
        let record = &self.data.game;
        if { calendar.play_day } == { record.played_on } { record.plays } else { 0 }
    }

    fn deal(&mut self, calendar: &Calendar) -> Outcome {
        let plays = self.plays_today(calendar).saturating_add(1);
        let mut bankroll = self.score;
        self.data.begin_game(calendar.play_day);
        let record = &mut self.data.game;
        record.played_on = calendar.play_day;
        record.last_play = calendar.today.of_month().into();
        record.plays = plays;
        record.reached_at_deal = if bankroll > 0 { record.reached } else { calendar.now() };
        let event = record.hand.deal(&mut self.data.random, &mut bankroll);
        enter_move(self, event, bankroll)
    }

    fn act(&mut self, action: Action) -> Outcome {
        let record = &mut self.data.game;
        let mut bankroll = self.score;
        let event = record.hand.act(action, &mut bankroll);
        if let (Action::Bet(bet, _), Event::Won | Event::Lost | Event::Push) = (action, event) {
            record.last_bet = bet;
        }
        enter_move(self, event, bankroll)
    }
}

/// Enters what came of a move in the player's record.
fn enter_move(player: &mut MonthlyPlayer<GuppiesRecord>, event: Event, bankroll: i64) -> Outcome {
    player.score = bankroll;
    let record = &mut player.data.game;
    match event {
        Event::Won => record.wins_in_a_row = record.wins_in_a_row.saturating_add(1),
        Event::Lost => record.wins_in_a_row = 0,
        Event::Joker => record.plays = record.plays.saturating_sub(1),
        _ => {}
    }
    record.most_wins_in_a_row = record.most_wins_in_a_row.max(record.wins_in_a_row);
    let is_finished = !record.hand.is_playing() && matches!(event, Event::Won | Event::Lost | Event::Push);
    let gain = bankroll.saturating_sub(record.hand.bankroll_at_deal);
    Outcome { event, is_new_best: is_finished && player.data.end_game(gain, bankroll) }
}
