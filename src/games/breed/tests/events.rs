//! Events and their hardships, and what else differs from game to game.

use super::{found_with_hazards, parse, shipped, source};
use crate::games::breed::rules::events::{Answer, Event, Question};
use crate::games::breed::rules::ledger::Cause;
use crate::games::breed::rules::map::Square;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Colony, Order, Refusal, Start};
use doorjamb::prelude::Random;
use std::collections::BTreeSet;
use std::vec::Vec;

/// A thriving colony on fair that `event` has just come to, with no raid in sight.
pub fn asked_about(event: Event) -> (Colony, Question) {
    let scenario = parse(source(1, "I > 9999", "")).unwrap();
    for seed in 0..200 {
        let mut colony = found_with_hazards(&scenario, seed);
        colony.turns_to_raid = 250;
        for building in [Unit::Dock, Unit::Mine, Unit::Mine, Unit::Mine, Unit::House, Unit::Power] {
            colony.obey(Order::BuildWithRoad(building, colony.best_square(building).unwrap())).unwrap();
        }
        colony.obey(Order::Buy(Unit::Shuttle)).unwrap();
        while colony.question().is_none() {
            colony.obey(Order::EndTurn).unwrap();
        }
        if let Some(question) = colony.question().filter(|question| question.event == event) {
            return (colony, question);
        }
    }
    panic!("{event:?} never comes first")
}

fn answered(mut colony: Colony, answer: Answer) -> Colony {
    colony.obey(Order::Answer(answer)).unwrap();
    assert_eq!(colony.obey(Order::Answer(answer)), Err(Refusal::NoQuestion));
    colony
}

#[test]
fn a_hardship_that_is_refused_comes_after_three_turns_and_lasts_as_it_said() {
    type Measure = fn(&Colony) -> i32;
    let cases: [(Event, Measure); 4] = [
        (Event::Blight, |colony| colony.ledger.amount(Cause::Grown)),
        (Event::Dust, |colony| colony.ledger.amount(Cause::Generated)),
        (Event::Glut, |colony| colony.ledger.amount(Cause::Exports)),
        (Event::Strike, |colony| colony.ledger.amount(Cause::Mined)),
    ];
    for (event, measure) in cases {
        let (mut colony, question) = asked_about(event);
        colony.people = 100;
        let mut paid = answered(colony, Answer::Accept);
        let mut refused = answered(colony, Answer::Refuse);
        assert_eq!(paid.credits + question.stake, { refused.credits });
        let is_worse = Vec::from_iter((0..10).map(|_| {
            for colony in [&mut paid, &mut refused] {
                colony.people = 100;
                colony.ore = 200;
                colony.obey(Order::EndTurn).unwrap();
            }
            u8::from(measure(&refused) < measure(&paid))
        }));
        assert_eq!(is_worse, [0, 0, 0, 1, 1, 1, 1, 1, 1, 0], "{event:?}");
    }
}

#[test]
fn a_swarm_lands_in_the_fourth_turn_unless_it_is_paid_off() {
    let (colony, _) = asked_about(Event::Swarm);
    for (answer, aliens) in [(Answer::Accept, [0; 4]), (Answer::Refuse, [0, 0, 0, 6])] {
        let mut colony = answered(colony, answer);
        let landed = [(); 4].map(|()| {
            colony.obey(Order::EndTurn).unwrap();
            colony.count(Unit::Alien)
        });
        assert_eq!(landed, aliens);
    }
}

#[test]
fn an_ultimatum_refugees_and_a_trader_do_as_they_say() {
    let (colony, Question { race, stake, .. }) = asked_about(Event::Ultimatum);
    let paid = answered(colony, Answer::Accept);
    let defied = answered(colony, Answer::Refuse);
    assert_eq!((paid.regard(race) - colony.regard(race), colony.credits - paid.credits), (15, stake));
    assert_eq!(colony.regard(race) - defied.regard(race), 60);
    assert!({ defied.rival(race).strength } > { colony.rival(race).strength });

    let (colony, Question { stake, .. }) = asked_about(Event::Refugees);
    let host = answered(colony, Answer::Accept);
    assert_eq!((host.people - colony.people, colony.food - host.food), (stake, 3 * stake));
    assert_eq!(colony.rating - answered(colony, Answer::Refuse).rating, 6);

    let (colony, Question { stake, .. }) = asked_about(Event::Trader);
    let seller = answered(colony, Answer::Accept);
    assert_eq!((seller.ore, seller.credits - colony.credits), (0, stake * colony.ore));
}

#[test]
fn what_cannot_be_paid_stays_asked_and_ending_the_turn_refuses_it() {
    let (mut colony, question) = asked_about(Event::Blight);
    colony.credits = question.stake - 1;
    assert_eq!(colony.obey(Order::Answer(Answer::Accept)), Err(Refusal::CannotAfford));
    assert_eq!(colony.question(), Some(question));
    colony.obey(Order::EndTurn).unwrap();
    assert_eq!((colony.question(), colony.hardship().unwrap().turns_before), (None, 2));
}

#[test]
fn the_rivals_homes_and_defences_vary_from_game_to_game() {
    for scenario in shipped() {
        let mut layouts = BTreeSet::new();
        let mut defences = BTreeSet::new();
        for seed in 0..20 {
            let colony = found_with_hazards(&scenario, seed);
            let homes = Race::all().filter(|&race| race != colony.race()).map(|race| colony.rival(race).home());
            let homes = Vec::from_iter(homes);
            defences.insert(colony.defence(homes[0]));
            layouts.insert(Vec::from_iter(homes.into_iter().map(Planet::index)));
        }
        assert!(layouts.len() >= 5 && defences.len() >= 10, "{}: {layouts:?} {defences:?}", scenario.number);
    }
}

#[test]
fn the_mutants_of_the_eviction_live_next_door_on_three_worlds() {
    let scenario = &shipped()[10];
    for seed in 0..50 {
        let colony = found_with_hazards(scenario, seed);
        let mut nearest =
            Vec::from_iter(Planet::all().filter(|&planet| planet != colony.home() && planet != Planet::Sun));
        nearest.sort_by_key(|&planet| colony.home().distance_to(planet));
        let neighbours = nearest[..6].iter().filter(|&&planet| colony.owner(planet) == Some(Race::Mutants));
        assert_eq!((neighbours.count(), colony.planets_of(Race::Mutants)), (3, 3), "{seed}");
    }
    // Three planets would lose this one at once.
    let limited = parse(source(1, "A4 = 0", "A4 > 2")).unwrap();
    assert_eq!(found_with_hazards(&limited, 0).planets_of(Race::Mutants), 1);
}

#[test]
fn a_colony_with_no_end_has_events_and_outlives_famine() {
    let mut colony = Colony::zeros();
    colony.found_open(&Start::default(), Random::new(1));
    colony.obey(Order::Clear(Square::CENTRE.moved(0, -1))).unwrap();
    let mut questions = 0;
    for _ in 0..200 {
        colony.obey(Order::EndTurn).unwrap();
        questions += i32::from(colony.question().is_some());
    }
    assert!(colony.people == 40 && questions >= 12, "{questions}");
}
