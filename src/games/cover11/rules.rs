//! One game of Cover 11.

use doorjamb::prelude::cards::Card;
use doorjamb::prelude::tournament::{DealSeed, TournamentRules};
use doorjamb::prelude::{OldRecord, Random, record};
use zerocopy::IntoBytes;

/// Cards on the table.
pub const PLACES: usize = 12;
/// Cards in the deck once they are dealt.
pub const DECK_SIZE: u8 = 40;
/// The aces to the tens, which come first in a pack.
const NUMBER_CARDS: usize = 40;
/// What the ranks of a pair add up to.
const PAIR_SUM: u8 = 11;
const PAIR_POINTS: u16 = 20;
/// What a tournament pair earns for being of one colour, and again for being of one suit.
const MATCH_POINTS: u16 = 10;
pub const DECK_BONUS: u16 = 200;
/// The crowns that a tournament game starts with. Covering two face cards spends one.
const FIRST_CROWNS: u8 = 1;
/// A pair whose points are multiplied by this or more earns a crown.
const CROWN_MULTIPLIER: u8 = 4;

/// Which rules a game is played by.
#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Ordinary = 0,
    /// The first release's tournament, in which face cards need no crown. Only a game that it dealt is played so.
    CrownlessTournament = 1,
    Tournament = 2,
}

/// Two places on the table.
pub type Pair = (usize, usize);

/// A pair as a tournament entry stores it.
pub fn move_code((first, second): Pair) -> u8 {
    (first * PLACES + second) as u8
}

/// The pair that an entry stores as `code`.
pub fn pair_of(code: u8) -> Pair {
    (usize::from(code) / PLACES, usize::from(code) % PLACES)
}

record! {
    /// A game, begun or not. All zeros is no game.
    pub struct Hand {
        pub table: [Card; PLACES],
        /// Cards are drawn from its end.
        deck: [Card; DECK_SIZE as usize],
        pub cards_left: u8,
        pub points: u16,
        /// A [`Variant`].
        variant: u8,
        /// The low card of the last tournament pair that scored.
        pub ladder_rank: u8,
        /// How many pairs in a row have had ever higher low cards.
        pub ladder_steps: u8,
        /// How many more pairs of face cards may be covered.
        pub crowns: u8,
    }
}

impl Hand {
    /// Deals twelve of the forty number cards, and shuffles the rest in with the face cards.
    pub fn deal(random: &mut Random, variant: Variant) -> Self {
        let mut pack: [Card; 52] = Card::pack();
        random.shuffle(&mut pack[..NUMBER_CARDS]);
        random.shuffle(&mut pack[PLACES..]);
        Self {
            table: core::array::from_fn(|at| pack[at]),
            deck: core::array::from_fn(|at| pack[PLACES + at]),
            cards_left: DECK_SIZE,
            variant: variant as u8,
            crowns: if variant == Variant::Tournament { FIRST_CROWNS } else { 0 },
            ..Self::zeros()
        }
    }

    /// Takes a hand from a record of version 1, which has every field but the crowns.
    pub fn from_version_1(old: &mut OldRecord) -> Option<Self> {
        let mut hand = Self::zeros();
        let fields: [u8; 58] = old.take()?;
        fields.write_to_prefix(hand.as_mut_bytes()).ok()?;
        Some(hand)
    }

    /// Whether covering face cards costs a crown.
    pub fn uses_crowns(&self) -> bool {
        self.variant == Variant::Tournament as u8
    }

    /// Whether two like face cards may be covered now.
    pub fn may_cover_faces(&self) -> bool {
        self.crowns != 0 || self.variant == Variant::CrownlessTournament as u8
    }

    pub fn is_tournament(&self) -> bool {
        self.variant != Variant::Ordinary as u8
    }

    /// What the next pair's points are multiplied by, if its low card is over `ladder_rank`. None is over a five.
    pub fn next_multiplier(&self) -> u8 {
        if self.ladder_rank >= PAIR_SUM / 2 { 1 } else { self.ladder_steps.saturating_add(1) }
    }

    /// Whether the game has ended with two like face cards on the table that a crown would have covered.
    pub fn has_died_for_a_crown(&self) -> bool {
        self.uses_crowns() && self.any_pair().is_none() && Self { crowns: 1, ..*self }.any_pair().is_some()
    }

    /// The card in a place.
    pub fn card(&self, place: usize) -> Card {
        self.table.get(place).copied().unwrap_or(Card::HIDDEN)
    }

    /// The card that will be drawn after `before` others.
    pub fn coming(&self, before: u8) -> Card {
        self.deck
            .get(usize::from(self.cards_left.wrapping_sub(before).wrapping_sub(1)))
            .copied()
            .unwrap_or(Card::HIDDEN)
    }

    /// Whether the cards in two places may be covered.
    pub fn is_pair(&self, first: usize, second: usize) -> bool {
        let a = self.card(first);
        let b = self.card(second);
        let are_twins = a.is_face() && a.rank() == b.rank() && self.may_cover_faces();
        self.cards_left != 0
            && first != second
            && a != Card::HIDDEN
            && b != Card::HIDDEN
            && (a.rank() + b.rank() == PAIR_SUM || are_twins)
    }

    /// The first place that makes a pair with `place`.
    #[inline(never)]
    pub fn partner(&self, place: usize) -> Option<usize> {
        (0..PLACES).find(|&other| self.is_pair(place, other))
    }

    /// The first pair on the table. The game is over when there is none.
    #[inline(never)]
    pub fn any_pair(&self) -> Option<Pair> {
        let later_partner = |place: usize| (place + 1..PLACES).find(|&other| self.is_pair(place, other));
        (0..PLACES).find_map(|place| Some((place, later_partner(place)?)))
    }

    /// Covers a pair from the deck, the first place with the first card, and gives the points that this earned.
    pub fn cover(&mut self, first: usize, second: usize) -> Option<u16> {
        if !self.is_pair(first, second) {
            return None;
        }
        let mut points =
            if self.is_tournament() { self.climb_ladder(self.card(first), self.card(second)) } else { PAIR_POINTS };
        for place in [first, second] {
            *self.table.get_mut(place)? = self.coming(0);
            self.cards_left = self.cards_left.saturating_sub(1);
        }
        if self.cards_left == 0 {
            points += DECK_BONUS;
        }
        self.points = self.points.saturating_add(points);
        Some(points)
    }

    /// A tournament pair's points. They are multiplied by the number of pairs in a row with ever higher low cards.
    fn climb_ladder(&mut self, a: Card, b: Card) -> u16 {
        if a.is_face() {
            self.crowns = self.crowns.saturating_sub(1);
            return 0;
        }
        let low_rank = a.rank().min(b.rank());
        self.ladder_steps = if low_rank > self.ladder_rank { self.next_multiplier() } else { 1 };
        self.ladder_rank = low_rank;
        if self.uses_crowns() && self.ladder_steps >= CROWN_MULTIPLIER {
            self.crowns = self.crowns.saturating_add(1);
        }
        let matches = u16::from(a.is_red() == b.is_red()) + u16::from(a.suit() == b.suit());
        (PAIR_POINTS + MATCH_POINTS * matches) * u16::from(self.ladder_steps)
    }
}

impl TournamentRules for Hand {
    fn from_seed(seed: DealSeed) -> Self {
        Self::deal(&mut seed.random(), Variant::Tournament)
    }

    fn make_move(&mut self, code: u8) -> Option<()> {
        let (first, second) = pair_of(code);
        self.cover(first, second).map(drop)
    }

    fn final_points(&self) -> Option<u16> {
        self.any_pair().is_none().then_some(self.points)
    }
}
