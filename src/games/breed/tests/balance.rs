//! The shipped scenarios and the weekly challenge, played to their ends by bots.

use super::{found_with_hazards, planner, recipe, shipped};
use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::{Outcome, Variable, Verdict};
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Hardness, Order};
use crate::games::breed::scenario::Scenario;
use std::vec::Vec;

const GAMES: usize = 20;

/// Plays a game, and gives its turns if it was won.
fn play(scenario: &Scenario, seed: usize, play_turn: impl Fn(&mut Colony) -> Vec<Order>) -> Option<i32> {
    let mut colony = found_with_hazards(scenario, seed as u64);
    while colony.verdict() == Verdict::Open {
        play_turn(&mut colony);
    }
    (colony.verdict() == Verdict::Won).then_some(colony.date - scenario.start.date)
}

/// The turns of the games that were won, the fewest first.
fn wins(scenario: &Scenario, play_turn: impl Fn(&mut Colony) -> Vec<Order>) -> Vec<i32> {
    let mut turns = Vec::from_iter((0..GAMES).filter_map(|seed| play(scenario, seed, &play_turn)));
    turns.sort();
    turns
}

#[test]
fn the_recipe_loses_most_games_on_stiff_and_hard_and_the_planner_wins_every_scenario() {
    let scenarios = shipped();
    assert_eq!(scenarios.len(), 13);
    let mut faults = Vec::new();
    println!("Games won of {GAMES}. The recipe refuses every event, or accepts every one.");
    println!("Scenario  Level  Refusing  Accepting  Planner  Its median turns  Par");
    for scenario in &scenarios {
        let number = scenario.number;
        let hardness = scenario.start.hardness;
        let refusing = wins(scenario, |colony| recipe::play_turn(colony, Answer::Refuse)).len();
        let accepting = wins(scenario, |colony| recipe::play_turn(colony, Answer::Accept)).len();
        let planned = wins(scenario, planner::play_turn);
        let median = planned.get(planned.len() / 2).copied().unwrap_or(0);
        let par = i32::from(scenario.par().0);
        let level = format!("{hardness:?}");
        println!("{number:8}  {level:5}  {refusing:8}  {accepting:9}  {:7}  {median:16}  {par:3}", planned.len());
        if matches!(hardness, Hardness::Stiff | Hardness::Hard) && refusing.max(accepting) >= GAMES / 2 {
            faults.push((number, "the recipe wins half its games"));
        }
        if hardness == Hardness::Easy && refusing.min(accepting) < GAMES * 9 / 10 {
            faults.push((number, "it is too hard for a beginner"));
        }
        if planned.len() < GAMES * 8 / 10 {
            faults.push((number, "the planner loses too often"));
        }
        if median * 2 < par || median * 9 > par * 10 {
            faults.push((number, "par is far from good play"));
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn the_planner_wins_nearly_all_of_two_years_of_weekly_challenges() {
    let scenario = &mut Scenario::default();
    let mut turns = Vec::new();
    let mut lost = Vec::new();
    for seed in 0..104 {
        scenario.make_challenge(seed);
        match play(scenario, 0, planner::play_turn) {
            Some(taken) => turns.push(taken),
            None => lost.push((seed, Vec::from_iter(scenario.goals.rules(Outcome::Win)))),
        }
    }
    turns.sort();
    let median = turns[turns.len() / 2];
    println!(
        "Weekly challenges won of 104: {}, in {} to {} turns, median {median}",
        turns.len(),
        turns[0],
        turns[turns.len() - 1]
    );
    assert!(lost.len() <= 5, "{lost:?}");
    assert!(turns[0] >= 10, "{turns:?}");
}

#[test]
fn doing_nothing_wins_none() {
    for scenario in shipped() {
        for seed in 0..10 {
            let mut colony = found_with_hazards(&scenario, seed);
            while colony.obey(Order::EndTurn).is_ok() {}
            assert_eq!(colony.verdict(), Verdict::Lost, "{}", scenario.number);
        }
    }
}

#[test]
fn the_breadbasket_cannot_be_built_before_its_first_turn() {
    let scenario = &shipped()[1];
    let colony = found_with_hazards(scenario, 0);
    let more_than =
        |variable| scenario.goals.rules(Outcome::Win).find(|rule| rule.variable == variable).unwrap().number;
    let silos = more_than(Variable::CountOf(Unit::FoodSilo)) + 1;
    let more_houses = more_than(Variable::People) / 100;
    let cost = silos * colony.price(Unit::FoodSilo).credits + more_houses * colony.price(Unit::House).credits;
    assert!(cost > colony.credits * 3 / 2, "{cost}");
}
