//! One game of SL-Guppies.

use core::cmp::Ordering;
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::{Random, record};

/// Cards on the board, in rows of 4, 3 and 3.
pub const SLOTS: u8 = 10;
/// What a new or broke player is given.
pub const STAKE: i64 = 100;
/// The ten, and a change in each row.
const MOST_DRAWN: usize = 13;
/// The value that has as many below it as above.
const MIDDLE_VALUE: u8 = 8;

/// The cards in the ten slots. Those that have not been turned are face down.
pub type Board = [Card; SLOTS as usize];

/// The row of a slot, and its place in that row.
pub fn row_and_place(slot: u8) -> (u8, u8) {
    if slot < 4 { (0, slot) } else { (1 + (slot - 4) / 3, (slot - 4) % 3) }
}

/// Two is low and the ace is high.
pub fn value(card: Card) -> u8 {
    if card.rank() == 1 { 14 } else { card.rank() }
}

/// What a player expects of the next card.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Guess {
    Higher,
    Lower,
}

impl Guess {
    /// What comes of this guess when `next` follows `card`: a win, a loss or a push.
    pub fn judge(self, card: Card, next: Card) -> Event {
        match (value(next).cmp(&value(card)), self) {
            (Ordering::Equal, _) => Event::Push,
            (Ordering::Greater, Self::Higher) | (Ordering::Less, Self::Lower) => Event::Won,
            _ => Event::Lost,
        }
    }
}

/// What a player can do.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Stakes this many dollars on a guess.
    Bet(i64, Guess),
    /// Swaps the card to be bet on for the next in the deck.
    Change,
}

/// What came of a deal or an action.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Event {
    Dealt,
    Won,
    Lost,
    Push,
    Changed,
    /// The game is over, and the bankroll is as it was before it.
    Joker,
    /// Nothing happened: this row's change has been used.
    NoChangeLeft,
    /// Nothing happened: the bet is under $1 or over the bankroll, or there is no game.
    BadBet,
}

record! {
    /// A game, begun or not. All zeros is no game.
    pub struct Hand {
        pub board: Board,
        /// The top of the shuffled deck.
        deck: [Card; MOST_DRAWN],
        cards_drawn: u8,
        /// The slot of the card to be bet on.
        pub slot: u8,
        /// A bit for each row whose change has been used.
        changed_rows: u8,
        /// Not zero while the game goes on.
        playing: u8,
        /// What the Joker brings back.
        pub bankroll_at_deal: i64,
    }
}

impl Hand {
    /// Shuffles 52 cards and the Joker, and turns the first.
    pub fn deal(&mut self, random: &mut Random, bankroll: &mut i64) -> Event {
        let mut pack: [Card; 53] = Card::pack();
        random.shuffle(&mut pack);
        if *bankroll <= 0 {
            *bankroll = STAKE;
        }
        let deck = core::array::from_fn(|at| pack[at]);
        *self = Self { deck, playing: 1, bankroll_at_deal: *bankroll, ..Self::zeros() };
        self.draw(bankroll).map_or(Event::Joker, |_| Event::Dealt)
    }

    pub fn is_playing(&self) -> bool {
        self.playing != 0
    }

    /// Ends the game where it stands.
    pub fn abandon(&mut self) {
        self.playing = 0;
    }

    /// The card to be bet on.
    pub fn card(&self) -> Card {
        self.board.get(usize::from(self.slot)).copied().unwrap_or(Card::HIDDEN)
    }

    /// The side with more cards on it.
    pub fn likelier_guess(&self) -> Guess {
        if value(self.card()) <= MIDDLE_VALUE { Guess::Higher } else { Guess::Lower }
    }

    /// The current row's bit in `changed_rows`.
    fn row_bit(&self) -> u8 {
        let (row, _) = row_and_place(self.slot.min(SLOTS - 1));
        1 << row
    }

    pub fn can_change(&self) -> bool {
        self.changed_rows & self.row_bit() == 0
    }

    /// Turns the next card into the current slot, and gives it unless it is the Joker.
    #[inline(never)]
    fn draw(&mut self, bankroll: &mut i64) -> Option<Card> {
        let card = *self.deck.get(usize::from(self.cards_drawn))?;
        self.cards_drawn += 1;
        *self.board.get_mut(usize::from(self.slot))? = card;
        if card == Card::JOKER {
            *bankroll = self.bankroll_at_deal;
            self.abandon();
            return None;
        }
        Some(card)
    }

    /// Plays an action. The game ends at the tenth card, with the last dollar, or at the Joker.
    pub fn act(&mut self, action: Action, bankroll: &mut i64) -> Event {
        match action {
            _ if !self.is_playing() => Event::BadBet,
            Action::Change if !self.can_change() => Event::NoChangeLeft,
            Action::Change => {
                self.changed_rows |= self.row_bit();
                self.draw(bankroll).map_or(Event::Joker, |_| Event::Changed)
            }
            Action::Bet(bet, _) if bet < 1 || bet > *bankroll => Event::BadBet,
            Action::Bet(bet, guess) => {
                let last = self.card();
                self.slot = self.slot.saturating_add(1);
                let Some(card) = self.draw(bankroll) else { return Event::Joker };
                let event = guess.judge(last, card);
                let gain = match event {
                    Event::Won => bet,
                    Event::Lost => -bet,
                    _ => 0,
                };
                *bankroll = bankroll.saturating_add(gain);
                self.playing = (self.slot < SLOTS - 1 && *bankroll > 0).into();
                event
            }
        }
    }
}
