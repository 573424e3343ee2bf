//! One game of the tournament.

use crate::games::guppies::rules::{Board, Event, Guess, SLOTS, row_and_place, value};
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::tournament::{DealSeed, TournamentRules};

/// The chips are numbered from 1 to this, and there is one for each bet.
pub const CHIPS: u8 = SLOTS - 1;
/// A chip is worth this many dollars times its number.
const CHIP_DOLLARS: i16 = 10;
/// What all the chips are worth.
pub const STAKE: i16 = CHIP_DOLLARS * (CHIPS * (CHIPS + 1) / 2) as i16;
/// The most that a win is multiplied by.
const TOP_MULTIPLIER: u8 = 3;
const ROWS: usize = 3;
const CARDS_OF_A_VALUE: u8 = 4;
const ACE: u8 = 14;

/// What chip number `chip` is worth.
pub fn dollars(chip: u8) -> i16 {
    CHIP_DOLLARS * i16::from(chip)
}

/// What a player can do.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Action {
    /// Stakes the chip that has this number on a guess.
    Bet(u8, Guess),
    /// Swaps the card to be bet on for its row's spare.
    Change,
}

impl Action {
    /// As an entry stores it: 0 for a change, or else twice the chip's number, and one more for lower.
    pub fn code(self) -> u8 {
        match self {
            Self::Change => 0,
            Self::Bet(chip, guess) => 2 * chip + u8::from(guess == Guess::Lower),
        }
    }

    pub fn from_code(code: u8) -> Self {
        match code {
            0 => Self::Change,
            _ => Self::Bet(code / 2, if code.is_multiple_of(2) { Guess::Higher } else { Guess::Lower }),
        }
    }
}

/// How the cards that a player has not seen lie about the one to be bet on.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Odds {
    pub higher: u8,
    pub lower: u8,
}

/// A game. It is never stored, since its seed and its moves make it again.
#[derive(Clone, Copy)]
pub struct Game {
    /// The ten, turned or not. A change takes none of them, so everyone meets the same.
    cards: Board,
    /// A spare for each row. After a change it is the card that was given up.
    spares: [Card; ROWS],
    is_changed: [bool; ROWS],
    /// The slot of the card to be bet on.
    slot: u8,
    /// A bit for the number of each chip that has not been bet.
    chips: u16,
    /// What the next win is multiplied by.
    pub multiplier: u8,
    pub bankroll: i16,
    /// What came of the last move.
    pub event: Event,
    /// The dollars that it won or lost.
    pub last_amount: i16,
}

impl Game {
    /// The cards as the player sees them.
    pub fn board(&self) -> Board {
        let mut board = self.cards;
        board.iter_mut().skip(usize::from(self.slot) + 1).for_each(|card| *card = Card::HIDDEN);
        board
    }

    /// The card to be bet on.
    pub fn card(&self) -> Card {
        self.cards.get(usize::from(self.slot)).copied().unwrap_or(Card::HIDDEN)
    }

    pub fn is_over(&self) -> bool {
        self.chips == 0
    }

    pub fn has_chip(&self, chip: u8) -> bool {
        chip <= CHIPS && self.chips & 1 << chip != 0
    }

    /// The number of the least chip that is left, or 0.
    pub fn least_chip(&self) -> u8 {
        (1..CHIPS + 1).find(|&chip| self.has_chip(chip)).unwrap_or(0)
    }

    fn row(&self) -> usize {
        usize::from(row_and_place(self.slot).0) % ROWS
    }

    pub fn can_change(&self) -> bool {
        !self.is_over() && !self.is_changed[self.row()]
    }

    /// What the bankroll has gained. A loss counts as nothing.
    pub fn profit(&self) -> u16 {
        (self.bankroll - STAKE).max(0) as u16
    }

    #[inline(never)]
    pub fn odds(&self) -> Odds {
        let own = value(self.card());
        let mut odds = Odds { higher: CARDS_OF_A_VALUE * (ACE - own), lower: CARDS_OF_A_VALUE * (own - 2) };
        let mut see = |card: Card| {
            odds.higher -= u8::from(value(card) > own);
            odds.lower -= u8::from(value(card) < own);
        };
        self.cards.iter().take(self.slot.into()).for_each(|&card| see(card));
        (0..ROWS).filter(|&row| self.is_changed[row]).for_each(|row| see(self.spares[row]));
        odds
    }

    /// The side with more of the unseen cards on it.
    pub fn likelier_guess(&self) -> Guess {
        let odds = self.odds();
        if odds.higher >= odds.lower { Guess::Higher } else { Guess::Lower }
    }

    /// Plays an action. One that is not allowed changes nothing, and gives `None`.
    #[inline(never)]
    pub fn act(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Change if self.can_change() => {
                let row = self.row();
                core::mem::swap(self.cards.get_mut(usize::from(self.slot))?, &mut self.spares[row]);
                self.is_changed[row] = true;
                self.event = Event::Changed;
            }
            Action::Bet(chip, guess) if self.has_chip(chip) => self.bet(chip, guess),
            _ => return None,
        }
        Some(())
    }

    fn bet(&mut self, chip: u8, guess: Guess) {
        let card = self.card();
        self.chips &= !(1 << chip);
        self.slot += 1;
        self.event = guess.judge(card, self.card());
        match self.event {
            Event::Won => {
                self.last_amount = dollars(chip) * i16::from(self.multiplier);
                self.bankroll += self.last_amount;
                self.multiplier = TOP_MULTIPLIER.min(self.multiplier + 1);
            }
            Event::Lost => {
                self.last_amount = dollars(chip);
                self.bankroll -= self.last_amount;
                self.multiplier = 1;
            }
            _ => self.last_amount = 0,
        }
    }
}

impl TournamentRules for Game {
    /// The pack has no Joker, which would deal again cards that the player has seen.
    #[inline(never)]
    fn from_seed(seed: DealSeed) -> Self {
        let mut pack: [Card; 52] = Card::pack();
        seed.random().shuffle(&mut pack);
        Self {
            cards: core::array::from_fn(|slot| pack[slot]),
            spares: core::array::from_fn(|row| pack[usize::from(SLOTS) + row]),
            is_changed: [false; ROWS],
            slot: 0,
            chips: ((1 << CHIPS) - 1) << 1,
            multiplier: 1,
            bankroll: STAKE,
            event: Event::Dealt,
            last_amount: 0,
        }
    }

    fn make_move(&mut self, code: u8) -> Option<()> {
        self.act(Action::from_code(code))
    }

    fn final_points(&self) -> Option<u16> {
        self.is_over().then(|| self.profit())
    }
}
