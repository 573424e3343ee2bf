//! What thought is worth in the tournament.

use super::super::play::{Input, select};
use super::super::rules::{Hand, Variant};
use super::super::view::TableView;
use super::bots::{at_random, play, thinking};
use doorjamb::prelude::Random;

const GAMES: u32 = 400;

struct Averages {
    points: u32,
    /// Of a hundred games, how many use up the deck.
    decks: u32,
}

fn measure(who: &str, play: impl Fn(u64) -> Hand) -> Averages {
    let mut points = 0;
    let mut decks = 0;
    for hand in (0..GAMES.into()).map(play) {
        points += u32::from(hand.points);
        decks += u32::from(hand.cards_left == 0);
    }
    let averages = Averages { points: points / GAMES, decks: decks * 100 / GAMES };
    std::println!("Cover 11 tournament, {who}: {} points a game, {}% use up the deck", averages.points, averages.decks);
    averages
}

/// Presses Enter at the door's own table, with or without its cursor.
fn hold_enter(seed: u64, variant: Variant, has_cursor: bool) -> Hand {
    let mut hand = Hand::deal(&mut Random::new(seed), variant);
    let view = &mut TableView::default();
    while hand.any_pair().is_some() {
        if let Some((first, second)) = select(view, &hand, Input::Default, has_cursor) {
            hand.cover(first, second).unwrap();
        }
    }
    hand
}

#[test]
fn the_deck_bonus_must_be_earned() {
    let without_crowns =
        measure("holding Enter if no crowns were needed", |seed| hold_enter(seed, Variant::CrownlessTournament, true));
    let thought = measure("looking four pairs ahead", |seed| play(seed, Variant::Tournament, thinking));
    assert!(without_crowns.decks > 70 && thought.decks > 50);
    for idle in [
        measure("holding Enter", |seed| hold_enter(seed, Variant::Tournament, true)),
        measure("holding Enter in plain text", |seed| hold_enter(seed, Variant::Tournament, false)),
        measure("at random", |seed| play(seed, Variant::Tournament, at_random(seed))),
    ] {
        assert!(idle.decks * 5 < thought.decks * 2 && idle.points * 7 < thought.points * 4);
    }
}
