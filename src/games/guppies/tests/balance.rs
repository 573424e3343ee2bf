//! What thought is worth in the tournament, and that its table cannot saturate.

use crate::games::guppies::rules::{Guess, SLOTS, row_and_place, value};
use crate::games::guppies::tournament::rules::{Action, CHIPS, Game};
use doorjamb::prelude::tournament::{DealSeed, TournamentRules};
use std::prelude::rust_2024::*;

const DEALS: u64 = 9300;
/// Three deals on each of 31 days.
const DEALS_IN_A_MONTH: usize = 93;
/// Nine wins, with the chips in rising order.
const BEST_GAME: u16 = 10 + 2 * 20 + 3 * 420;

fn profits(who: &str, choose: fn(&Game) -> Action) -> Vec<u16> {
    let profits = Vec::from_iter((0..DEALS).map(|seed| {
        let mut game = Game::from_seed(DealSeed(seed));
        while !game.is_over() {
            game.act(choose(&game)).unwrap();
        }
        game.profit()
    }));
    std::println!("SL-Guppies tournament, {who}: ${} a deal", total(&profits) / DEALS as u32);
    profits
}

fn total(profits: &[u16]) -> u32 {
    profits.iter().copied().map(u32::from).sum()
}

fn holding_enter(game: &Game) -> Action {
    Action::Bet(game.least_chip(), game.likelier_guess())
}

/// Changes middling cards, and bets a chip that is as high among those left as the bet is good.
fn thinking(game: &Game) -> Action {
    let chips = Vec::from_iter((1..=CHIPS).filter(|&chip| game.has_chip(chip)));
    let slot = SLOTS - 1 - chips.len() as u8;
    let is_last_in_row = chips.len() == 1 || row_and_place(slot + 1).1 == 0;
    if game.can_change() && value(game.card()).abs_diff(8) <= 2 + u8::from(is_last_in_row) {
        return Action::Change;
    }
    let odds = game.odds();
    let wins = f64::from(odds.higher.max(odds.lower)) * f64::from(game.multiplier);
    let worth = (wins - f64::from(odds.higher.min(odds.lower))) / f64::from(odds.higher + odds.lower + 3) / 2.85;
    let height = (worth.powf(1.5) * 1.1).min(0.99);
    Action::Bet(chips[(height * chips.len() as f64) as usize], game.likelier_guess())
}

/// Has seen the deal from a second account, and never guesses wrong.
fn knowing(game: &Game) -> Action {
    let bets = [Guess::Higher, Guess::Lower].map(|guess| Action::Bet(game.least_chip(), guess));
    let bankroll_after = |&bet: &Action| {
        let mut game = *game;
        game.act(bet).map(|()| game.bankroll)
    };
    bets.into_iter().max_by_key(bankroll_after).unwrap()
}

#[test]
fn thought_wins_the_month_and_even_foresight_is_bounded() {
    let idle = profits("holding Enter", holding_enter);
    let thought = profits("changing middling cards and saving the big chips", thinking);
    let foresight = profits("knowing the cards", knowing);
    let months = idle.chunks(DEALS_IN_A_MONTH).zip(thought.chunks(DEALS_IN_A_MONTH));
    let months_won = months.filter(|(idle, thought)| total(thought) > total(idle)).count();
    let ties = idle.iter().zip(&thought).filter(|(idle, thought)| idle == thought).count();
    std::println!("SL-Guppies tournament: thought wins {months_won} months of 100, and ties {ties} deals of {DEALS}");
    assert!(months_won >= 98 && total(&thought) * 5 > total(&idle) * 6);
    assert!(ties < DEALS as usize / 10);
    assert_eq!(foresight.iter().max(), Some(&BEST_GAME));
    assert!(total(&foresight) < 2 * total(&thought));
}
