//! Bots that play many games, against the rules as the manual and the instructions state them.

use super::super::rules::{Hand, PLACES, Variant};
use doorjamb::prelude::Random;
use doorjamb::prelude::cards::Card;
use std::prelude::rust_2024::*;
use zerocopy::IntoBytes;

fn all_places() -> impl Iterator<Item = (usize, usize)> {
    (0..PLACES).flat_map(|first| (0..first).map(move |second| (first, second)))
}

/// A game, kept apart from the door's own code.
#[derive(Clone)]
pub struct Referee {
    table: [Card; 12],
    /// Drawn from the end.
    deck: Vec<Card>,
    variant: Variant,
    /// The low cards of the pairs on the ladder.
    ladder: Vec<u8>,
    points: u16,
    crowns: u8,
}

impl Referee {
    /// Checks a deal, and follows it.
    fn new(hand: &Hand, variant: Variant) -> Self {
        let deck = Vec::from_iter((0..40).rev().map(|before| hand.coming(before)));
        let mut pack = [hand.table.as_bytes(), deck.as_bytes()].concat();
        pack.sort();
        assert!(pack == Card::pack::<52>().as_bytes() && hand.table.iter().all(|card| card.rank() <= 10));
        Self {
            table: hand.table,
            deck,
            variant,
            ladder: Vec::new(),
            points: 0,
            crowns: (variant == Variant::Tournament).into(),
        }
    }

    fn pairs(&self) -> Vec<(usize, usize)> {
        let goes = |a: u8, b: u8| a <= 10 && b <= 10 && a + b == 11 || self.crowns > 0 && a > 10 && a == b;
        all_places()
            .filter(|&(a, b)| !self.deck.is_empty() && goes(self.table[a].rank(), self.table[b].rank()))
            .collect()
    }

    fn cover(&mut self, (first, second): (usize, usize)) {
        let a = self.table[first];
        let b = self.table[second];
        if self.variant == Variant::Ordinary {
            self.points += 20;
        } else if a.rank() <= 10 {
            let low = a.rank().min(b.rank());
            if self.ladder.last() >= Some(&low) {
                self.ladder.clear();
            }
            self.ladder.push(low);
            let worth = match (a.suit() == b.suit(), a.is_red() == b.is_red()) {
                (true, _) => 40,
                (_, true) => 30,
                _ => 20,
            };
            self.points += worth * self.ladder.len() as u16;
            self.crowns += u8::from(self.ladder.len() >= 4);
        } else {
            self.crowns -= 1;
        }
        self.table[first] = self.deck.pop().unwrap();
        self.table[second] = self.deck.pop().unwrap();
        self.points += if self.deck.is_empty() { 200 } else { 0 };
    }
}

/// Plays the deal of `seed` with `choose`, and checks every step.
pub fn play(seed: u64, variant: Variant, mut choose: impl FnMut(&Referee) -> (usize, usize)) -> Hand {
    let mut hand = Hand::deal(&mut Random::new(seed), variant);
    let mut referee = Referee::new(&hand, variant);
    loop {
        let pairs = referee.pairs();
        assert_eq!(
            (hand.table, hand.points, hand.any_pair().is_none()),
            (referee.table, referee.points, pairs.is_empty())
        );
        let tried = ((seed + u64::from(hand.cards_left)) as usize % 13, seed as usize / 13 % 13);
        if !pairs.contains(&tried) && !pairs.contains(&(tried.1, tried.0)) {
            assert_eq!(hand.cover(tried.0, tried.1), None);
        }
        if pairs.is_empty() {
            return hand;
        }
        let pair = choose(&referee);
        assert!(hand.cover(pair.0, pair.1).is_some());
        referee.cover(pair);
    }
}

pub fn at_random(seed: u64) -> impl FnMut(&Referee) -> (usize, usize) {
    let mut random = Random::new(!seed);
    move |game| {
        let pairs = game.pairs();
        pairs[random.below(pairs.len() as u32) as usize]
    }
}

/// What a game is worth to a player who likes crowns and dislikes face cards.
fn promise(game: &Referee) -> i32 {
    let faces = game.table.iter().filter(|card| card.rank() > 10).count() as i32;
    i32::from(game.points) + 60 * i32::from(game.crowns) - 40 * faces
}

/// The most promise within `moves` more.
fn best_within(game: &Referee, moves: u8) -> (i32, (usize, usize)) {
    let outcome = |pair| {
        let mut game = game.clone();
        game.cover(pair);
        (if moves == 1 { promise(&game) } else { best_within(&game, moves - 1).0 }, pair)
    };
    game.pairs().into_iter().map(outcome).max().unwrap_or_else(|| (promise(game), (0, 0)))
}

/// Looks four pairs ahead with what is on the screen: the table, the ladder, the crowns and the next two cards.
pub fn thinking(game: &Referee) -> (usize, usize) {
    let mut seen = game.clone();
    seen.deck.iter_mut().rev().skip(2).for_each(|card| *card = Card::HIDDEN);
    best_within(&seen, 4).1
}

#[test]
fn a_hundred_thousand_games_follow_the_manual() {
    let mut pairs = 0;
    let mut decks = 0;
    for seed in 0..100_000 {
        let hand = play(seed, Variant::Ordinary, at_random(seed));
        pairs += u32::from(40 - hand.cards_left) / 2;
        decks += u32::from(hand.cards_left == 0);
        assert_eq!(hand.cards_left == 0, { hand.points } == 600);
        if seed < 1000 {
            assert_eq!(
                { play(seed, Variant::Ordinary, |game| game.pairs()[0]).points },
                { hand.points },
                "order cannot matter"
            );
        }
    }
    std::println!("{pairs} pairs, and {decks} decks used up");
    assert!((935_000..945_000).contains(&pairs) && (700..900).contains(&decks), "{pairs} pairs, {decks} decks");
}
