//! One game of Cover 11.

use doorjamb::prelude::Random;
use doorjamb::prelude::cards::Card;
use zerocopy::{FromBytes, Immutable, IntoBytes, Unaligned};

/// Cards on the table.
pub const PLACES: usize = 12;
/// Cards in the deck once they are dealt.
pub const DECK: u8 = 40;
const PAIR_POINTS: u16 = 20;
const DECK_BONUS: u16 = 200;

/// A game, begun or not. All zeros is no game.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Hand {
    pub table: [Card; PLACES],
    /// Drawn from the end.
    deck: [Card; DECK as usize],
    /// Cards left in the deck.
    pub left: u8,
    pub points: u16,
    /// Not zero under the tournament's rules.
    tournament: u8,
    /// The low card of the last pair that scored, and how many pairs have climbed to it.
    pub rung: u8,
    pub climb: u8,
}

impl Hand {
    /// Deals twelve of the forty number cards, and shuffles the rest in with the face cards.
    pub fn deal(random: &mut Random, tournament: bool) -> Self {
        let mut pack: [Card; 52] = Card::pack();
        random.shuffle(&mut pack[..40]);
        random.shuffle(&mut pack[PLACES..]);
        let (table, deck) = (core::array::from_fn(|at| pack[at]), core::array::from_fn(|at| pack[PLACES + at]));
        Self { table, deck, left: DECK, points: 0, tournament: tournament.into(), rung: 0, climb: 0 }
    }

    pub fn is_tournament(&self) -> bool {
        self.tournament != 0
    }

    /// The card in a place.
    pub fn card(&self, place: usize) -> Card {
        self.table.get(place).copied().unwrap_or(Card::HIDDEN)
    }

    /// The card that will be drawn after `before` others.
    pub fn coming(&self, before: u8) -> Card {
        self.deck.get(usize::from(self.left.wrapping_sub(before + 1))).copied().unwrap_or(Card::HIDDEN)
    }

    /// Whether the cards in two places may be covered.
    #[inline(never)]
    pub fn is_pair(&self, first: usize, second: usize) -> bool {
        let (a, b) = (self.card(first), self.card(second));
        let twins = self.is_tournament() && a.is_face() && a.rank() == b.rank();
        self.left != 0
            && first != second
            && a != Card::HIDDEN
            && b != Card::HIDDEN
            && (a.rank() + b.rank() == 11 || twins)
    }

    /// The first place that makes a pair with `place`.
    #[inline(never)]
    pub fn partner(&self, place: usize) -> Option<usize> {
        (0..PLACES).find(|&other| self.is_pair(place, other))
    }

    /// The first pair on the table. The game is over when there is none.
    #[inline(never)]
    pub fn any_pair(&self) -> Option<(usize, usize)> {
        (0..PLACES).find_map(|place| Some((place, self.partner(place)?)))
    }

    /// Covers a pair from the deck, the first place with the first card, and gives the points that this earned.
    pub fn cover(&mut self, first: usize, second: usize) -> Option<u16> {
        if !self.is_pair(first, second) {
            return None;
        }
        let mut points =
            if self.is_tournament() { self.climb(self.card(first), self.card(second)) } else { PAIR_POINTS };
        for place in [first, second] {
            *self.table.get_mut(place)? = self.coming(0);
            self.left -= 1;
        }
        if self.left == 0 {
            points += DECK_BONUS;
        }
        self.points += points;
        Some(points)
    }

    /// A tournament pair's points. They are multiplied by the number of pairs in a row with ever higher low cards.
    fn climb(&mut self, a: Card, b: Card) -> u16 {
        if a.is_face() {
            return 0;
        }
        let rung = a.rank().min(b.rank());
        self.climb = if rung > self.rung { self.climb + 1 } else { 1 };
        self.rung = rung;
        let matched = u16::from(a.is_red() == b.is_red()) + u16::from(a.suit() == b.suit());
        (PAIR_POINTS + 10 * matched) * u16::from(self.climb)
    }
}
