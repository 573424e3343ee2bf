//! One game of SL-Guppies.

use core::cmp::Ordering;
use doorjamb::prelude::Random;
use doorjamb::prelude::cards::Card;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// Cards on the board, in rows of 4, 3 and 3.
pub const SLOTS: u8 = 10;
/// What a new or broke player is given.
pub const STAKE: i64 = 100;
/// The ten, and a change in each row.
const MOST_DRAWN: usize = 13;

/// The row of a slot, and its place in that row.
pub fn row_and_place(slot: u8) -> (u8, u8) {
    if slot < 4 { (0, slot) } else { (1 + (slot - 4) / 3, (slot - 4) % 3) }
}

/// Two is low and the ace is high.
pub fn value(card: Card) -> u8 {
    if card.rank() == 1 { 14 } else { card.rank() }
}

/// What a player can do.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Stakes this much that the next card is higher, or that it is lower.
    Bet(i64, Ordering),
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

/// A game, begun or not. All zeros is no game.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Hand {
    pub board: [Card; SLOTS as usize],
    /// The top of the shuffled deck.
    deck: [Card; MOST_DRAWN],
    drawn: u8,
    /// The slot of the card to be bet on.
    pub slot: u8,
    /// A bit for each row whose change has been used.
    changed: u8,
    playing: u8,
    /// The bankroll at the deal, which the Joker brings back.
    pub before: i64,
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
        *self = Self { board: [Card::HIDDEN; _], deck, drawn: 0, slot: 0, changed: 0, playing: 1, before: *bankroll };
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

    pub fn can_change(&self) -> bool {
        self.changed & 1 << row_and_place(self.slot).0 == 0
    }

    /// Turns the next card into the current slot, and gives it unless it is the Joker.
    #[inline(never)]
    fn draw(&mut self, bankroll: &mut i64) -> Option<Card> {
        let card = *self.deck.get(usize::from(self.drawn))?;
        self.drawn += 1;
        *self.board.get_mut(usize::from(self.slot))? = card;
        if card == Card::JOKER {
            (*bankroll, self.playing) = (self.before, 0);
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
                self.changed |= 1 << row_and_place(self.slot).0;
                self.draw(bankroll).map_or(Event::Joker, |_| Event::Changed)
            }
            Action::Bet(bet, _) if bet < 1 || bet > *bankroll => Event::BadBet,
            Action::Bet(bet, guess) => {
                let last = value(self.card());
                self.slot += 1;
                let Some(card) = self.draw(bankroll) else { return Event::Joker };
                let (event, gain) = match value(card).cmp(&last) {
                    Ordering::Equal => (Event::Push, 0),
                    order if order == guess => (Event::Won, bet),
                    _ => (Event::Lost, -bet),
                };
                *bankroll = bankroll.saturating_add(gain);
                self.playing = (self.slot < SLOTS - 1 && *bankroll > 0).into();
                event
            }
        }
    }
}
