//! The shipped scenarios, played to their ends.

use super::{bot, found, shipped};
use crate::games::breed::rules::Order;
use crate::games::breed::rules::goals::Verdict;
use std::vec::Vec;

#[test]
fn a_bot_wins_every_scenario_within_its_limits() {
    let mut rates = Vec::new();
    for scenario in shipped() {
        let games = (0..10).map(|seed| {
            let mut colony = found(&scenario, seed);
            while colony.verdict() == Verdict::Open {
                bot::play_turn(&mut colony);
            }
            (colony.verdict() == Verdict::Won).then_some(colony.date - scenario.start.date)
        });
        let turns: Vec<_> = games.flatten().collect();
        println!("Scenario {:2}: won {} of 10, in turns {turns:?}", scenario.number, turns.len());
        rates.push(turns.len());
    }
    assert!(rates.len() >= 12 && rates.iter().all(|&won| won >= 7), "{rates:?}");
}

#[test]
fn doing_nothing_wins_none() {
    for scenario in shipped() {
        for seed in 0..10 {
            let mut colony = found(&scenario, seed);
            while colony.obey(Order::EndTurn).is_ok() {}
            assert_eq!(colony.verdict(), Verdict::Lost, "{}", scenario.number);
        }
    }
}
