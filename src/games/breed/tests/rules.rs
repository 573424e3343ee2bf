//! Each variable and each unit decides a game.

use super::{bot, found, parse, shipped, source};
use crate::games::breed::rules::goals::Verdict::{self, *};
use crate::games::breed::rules::ledger::{Account, Headline};
use crate::games::breed::rules::planets::{CENTRE, Ground, Land, PLANETS, SQUARES, WIDTH, distance, planet};
use crate::games::breed::rules::units::*;
use crate::games::breed::rules::{Colony, NOBODY, Order, Refusal};
use doorjamb::prelude::Random;
use std::collections::BTreeSet;
use std::vec::Vec;

/// A rich colony on Lycan with these goals, a long street, energy to spare and no raid in sight.
fn colony(win: &str, lose: &str, seed: u64) -> Colony {
    let mut colony = found(&parse(source(1, win, lose)).unwrap(), seed);
    colony.map[CENTRE - 7..CENTRE + 9].fill(ROAD);
    (colony.credits, colony.calm) = (50_000, 250);
    put(&mut colony, &[POWER, POWER]);
    colony
}

/// Gives the colony these units for nothing, the buildings beside its street.
fn put(colony: &mut Colony, units: &[u8]) {
    for &unit in units {
        match (0..SQUARES)
            .filter(|&square| colony.map[square] == 0 && colony.is_served(square))
            .min_by_key(|&square| (square % WIDTH).abs_diff(7))
        {
            Some(square) if !is_from_yard(unit) => colony.map[square] = unit,
            _ => colony.yard[usize::from(unit)] += 1,
        }
    }
}

fn wait(colony: &mut Colony, turns: usize) -> Verdict {
    (0..turns).for_each(|_| _ = colony.obey(Order::EndTurn));
    colony.verdict()
}

fn nearest_free(colony: &Colony) -> u8 {
    (0..PLANETS as u8)
        .filter(|&planet| colony.owner(planet) == NOBODY)
        .min_by_key(|&planet| colony.turns_to(planet))
        .unwrap()
}

/// Gives the Seraunde the nearest free planet, surveyed.
fn outpost(colony: &mut Colony) -> u8 {
    let planet = nearest_free(colony);
    (colony.owners[usize::from(planet)], colony.surveyed) = (2, !0);
    planet
}

#[test]
fn each_variable_wins_and_loses() {
    type Change = fn(&mut Colony);
    let mut cases: Vec<(std::string::String, Change)> = [
        ("O > 150", (|colony| colony.ore = 190) as Change),
        ("$ < -10", |colony| colony.credits = -900),
        ("T > 30", |colony| put(colony, &[LAW; 20])),
        ("R = 88", |colony| colony.rating = 90),
        ("I > 95", |colony| colony.people = 99),
        ("F < 100", |colony| colony.food = 20),
        ("A1 ! 1", |colony| colony.owners[0] = 0),
        ("A2 = 2", |colony| colony.owners[0] = 1),
        ("A3 > 1", |colony| colony.owners[0] = 2),
        ("A4 < 1", |colony| colony.owners.iter_mut().filter(|owner| **owner == 3).for_each(|owner| *owner = NOBODY)),
        ("P > 1", |colony| colony.owners[0] = colony.race),
        ("E < 0", |colony| colony.map.iter_mut().filter(|unit| **unit == POWER).for_each(|unit| *unit = 0)),
        ("D > 135", |colony| colony.date += 1),
    ]
    .map(|(rule, change)| (rule.into(), change))
    .into();
    for unit in 1..=24 {
        cases.push((format!("U{unit} > {}", colony("I > 9999", "", 1).count(unit)), |colony| {
            let rule =
                colony.goals.rules(false).chain(colony.goals.rules(true)).find(|rule| rule.variable.0 == b'U').unwrap();
            put(colony, &[rule.variable.1; 3]);
        }));
    }
    for (rule, change) in cases {
        for (win, lose, verdict) in [(&rule[..], "", Won), ("I > 9999", &rule[..], Lost)] {
            let (mut left_alone, mut changed) = (colony(win, lose, 1), colony(win, lose, 1));
            change(&mut changed);
            assert_eq!((wait(&mut left_alone, 1), wait(&mut changed, 1)), (Open, verdict), "{rule}");
        }
    }
}

#[test]
fn all_rules_for_winning_must_hold_together_and_any_for_losing_loses() {
    for (win, lose, verdict) in [
        ("I > 1\nF > 999", "", Open),
        ("I > 1\nF > 1", "", Won),
        ("F > 999", "I > 999\nF > 1", Lost),
        ("I > 1", "F > 1", Won),
    ] {
        assert_eq!(wait(&mut colony(win, lose, 1), 1), verdict, "{win} {lose}");
    }
}

/// Each case is a game that goes one way with the unit and the other way without it.
#[test]
fn each_unit_decides_a_game() {
    type Play = fn(&mut Colony);
    let idle: Play = |_| {};
    let crowd: Play = |colony| {
        put(colony, &[HOUSE, HOUSE, HOUSE, HOUSE, HOUSE, HOUSE, FARM, FARM, FARM, FARM]);
        colony.people = 700;
    };
    let settle: Play = |colony| {
        let planet = nearest_free(colony);
        colony.people = 100;
        let _ = colony.obey(Order::Send(PROBE, planet));
        wait(colony, 4);
        let _ = colony.obey(Order::Send(SHUTTLE, planet));
    };
    let attack: Play = |colony| {
        let planet = outpost(colony);
        colony.rivals[2].strength = 200;
        let _ = colony.obey(Order::Send(CRUISER, planet));
    };
    let sell: Play = |colony| colony.ore = 600;
    let infest: Play = |colony| colony.map[0..3].fill(ALIEN);
    let raid: Play = |colony| colony.calm = 1;
    let siege: Play = |colony| {
        (colony.owners[0], colony.rivals[1].strength, colony.rivals[1].regard) = (colony.race, 230, [-100, 0, 0, 0]);
        colony.owners.iter_mut().filter(|owner| **owner == NOBODY).for_each(|owner| *owner = 3);
    };
    let court: Play = |colony| {
        let planet = outpost(colony);
        colony.rivals[2].regard[0] = 90;
        let _ = colony.obey(Order::Send(DIPLOMAT, planet));
    };
    let far: Play = |colony| {
        (colony.surveyed, colony.people) = (!0, 100);
        let furthest = (0..16)
            .filter(|&planet| colony.owner(planet) == NOBODY)
            .max_by_key(|&planet| distance(colony.home, planet));
        let _ = colony.obey(Order::Send(SHUTTLE, furthest.unwrap()));
    };
    let unpowered: Play = |colony| {
        put(colony, &[HOUSE, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK, DOCK]);
    };
    let shorthanded: Play = |colony| put(colony, &[MINE; 10]);
    // The unit and how many, what else there is, the play, the goals, and the turns allowed.
    type Case = (u8, usize, &'static [u8], Play, &'static str, &'static str, usize);
    let cases: [Case; 24] = [
        (COMMERCE, 1, &[], idle, "$ > 50300", "", 10),
        (OBSERVATORY, 1, &[DOCK, PROBE, SHUTTLE], settle, "P > 1", "", 5),
        (MINE, 1, &[], idle, "O > 100", "", 10),
        (HOUSE, 1, &[], idle, "I > 120", "", 10),
        (DOCK, 1, &[SHUTTLE, ORE_SILO], sell, "O < 550", "", 10),
        (FARM, 1, &[], idle, "F > 390", "", 4),
        (LAW, 1, &[], crowd, "R > 53", "", 10),
        (POWER, 1, &[], unpowered, "E > 0", "", 1),
        (ROAD, 8, &[], crowd, "T < 48", "", 1),
        (DISRUPTOR, 4, &[], infest, "U12 = 0", "", 6),
        (DROID, 8, &[], shorthanded, "O > 190", "", 2),
        (ALIEN, 4, &[], idle, "U8 < 3", "", 12),
        (ORE_SILO, 1, &[MINE, MINE], idle, "O > 200", "", 20),
        (FOOD_SILO, 1, &[FARM], idle, "F > 400", "", 10),
        (PROBE, 1, &[DOCK, OBSERVATORY, SHUTTLE], settle, "P > 1", "", 5),
        (SHUTTLE, 1, &[DOCK, OBSERVATORY, PROBE], settle, "P > 1", "", 5),
        (CRUISER, 3, &[CRUISER, CRUISER], attack, "P > 1", "", 4),
        (DRONE, 20, &[], raid, "U12 = 0", "", 1),
        (STATION, 4, &[], siege, "D > 163", "P < 2", 30),
        (DIPLOMAT, 1, &[], court, "P > 1", "", 4),
        (WEAPONS, 5, &[CRUISER, CRUISER], attack, "P > 1", "", 4),
        (SHIELDS, 5, &[STATION, DRONE, DRONE, DRONE, DRONE, DRONE], siege, "D > 163", "P < 2", 30),
        (HOLDS, 2, &[DOCK, SHUTTLE, ORE_SILO], sell, "O < 500", "", 10),
        (ENGINES, 3, &[SHUTTLE], far, "P > 1", "", 5),
    ];
    let mut failures = Vec::new();
    for (number, (unit, count, others, play, win, lose, turns)) in (1..).zip(cases) {
        assert_eq!(unit, number);
        let wins = |count: usize| {
            let games = (0..20).map(|seed| {
                let mut colony = colony(win, lose, seed);
                put(&mut colony, others);
                put(&mut colony, &vec![unit; count]);
                play(&mut colony);
                wait(&mut colony, turns)
            });
            games.filter(|&verdict| verdict == Won).count()
        };
        if wins(count) < 15 || wins(0) > 5 {
            failures.push((unit, wins(count), wins(0)));
        }
    }
    assert_eq!(failures, [], "unit, wins of 20 with it, and without");
}

#[test]
fn a_building_works_only_beside_a_road_and_better_on_its_ground() {
    let land = Land::of(1);
    for (unit, ground, account) in [(MINE, Ground::Vein, Account::Ore), (FARM, Ground::Soil, Account::Food)] {
        let output = |ground, with_road: bool| {
            let mut colony = colony("I > 9999", "", 1);
            let square =
                (WIDTH..2 * WIDTH).chain(7 * WIDTH..SQUARES).find(|&square| land.ground(square) == ground).unwrap();
            colony.obey(Order::Build(unit, square as u8)).unwrap();
            colony.map[square - WIDTH] = if with_road { ROAD } else { 0 };
            wait(&mut colony, 1);
            colony.ledger.total(account)
        };
        assert!(
            output(ground, false) < output(Ground::Open, true) && output(Ground::Open, true) < output(ground, true)
        );
    }
}

#[test]
fn a_refused_order_says_why() {
    let mut colony = colony("I > 9999", "", 1);
    let (rough, free) = (
        (0..SQUARES).find(|&square| colony.map[square] == 0 && Land::of(1).ground(square) == Ground::Rough).unwrap(),
        nearest_free(&colony),
    );
    assert_eq!(colony.obey(Order::Build(HOUSE, CENTRE as u8)), Err(Refusal::Occupied));
    assert_eq!(colony.obey(Order::Build(HOUSE, rough as u8)), Err(Refusal::Rough));
    assert_eq!(colony.obey(Order::Clear(rough as u8)), Err(Refusal::NothingThere));
    assert_eq!(colony.obey(Order::Buy(SHUTTLE)), Err(Refusal::Needs(DOCK)));
    put(&mut colony, &[DOCK, SHUTTLE, SHUTTLE, SHUTTLE, SHUTTLE, SHUTTLE, SHUTTLE]);
    assert_eq!(colony.obey(Order::Buy(CRUISER)), Err(Refusal::NoBerth));
    assert_eq!(colony.obey(Order::Buy(STATION)), Err(Refusal::Price(STATION)));
    assert_eq!(colony.obey(Order::Buy(ALIEN)), Err(Refusal::Enough));
    assert_eq!(colony.obey(Order::Send(SHUTTLE, free)), Err(Refusal::NotSurveyed));
    assert_eq!(colony.obey(Order::Send(SHUTTLE, colony.home)), Err(Refusal::WrongPlanet));
    colony.surveyed = !0;
    assert_eq!(colony.obey(Order::Send(SHUTTLE, free)), Err(Refusal::FewPeople));
}

#[test]
fn the_ledger_accounts_for_every_change() {
    let stocks = |colony: &Colony| [colony.credits, colony.people, colony.food, colony.ore];
    for scenario in shipped() {
        let mut colony = found(&scenario, 1);
        while colony.verdict() == Open {
            let mut before = colony;
            let orders = bot::play_turn(&mut colony);
            orders[..orders.len() - 1].iter().for_each(|&order| before.obey(order).unwrap());
            let changes = [Account::Credits, Account::People, Account::Food, Account::Ore]
                .map(|account| colony.ledger.total(account));
            assert_eq!(stocks(&colony), core::array::from_fn(|stock| stocks(&before)[stock] + changes[stock]));
        }
    }
}

#[test]
fn rivals_expand_trade_and_fight_and_sooner_in_a_harder_game() {
    let (mut seen, mut owned) = (BTreeSet::new(), [0; 4]);
    for (hardness, seed) in (0..4).flat_map(|hardness| (0..10).map(move |seed| (hardness, seed))) {
        let mut colony = colony("I > 9999", "", seed);
        colony.hardness = hardness;
        put(&mut colony, &vec![STATION; seed as usize % 3]);
        for turn in 0..500 {
            colony.calm = 250;
            wait(&mut colony, 1);
            seen.extend(colony.ledger.news.map(|news| news.kind));
            owned[usize::from(hardness)] += if turn == 60 { 15 - colony.planets_of(NOBODY) } else { 0 };
        }
    }
    use Headline::*;
    assert!(
        [Expanded, Dealing, Feuding, Seized, War, Held, Invaded].iter().all(|&kind| seen.contains(&(kind as u8))),
        "{seen:?}"
    );
    assert!(owned.is_sorted_by(|a, b| a < b), "{owned:?}");
}

#[test]
fn each_planet_and_race_plays_differently_and_can_be_lived_on() {
    let (mut outcomes, mut maps) = (BTreeSet::new(), BTreeSet::new());
    for (home, race) in (1..=16).flat_map(|home| (1..=4).map(move |race| (home, race))) {
        let file =
            source(1, "I > 400", "D > 300").replace("P 2", &format!("P {home}")).replace("A 1", &format!("A {race}"));
        let mut colony = found(&parse(file).unwrap(), 1);
        while colony.verdict() == Open {
            bot::play_turn(&mut colony);
        }
        assert_eq!(colony.verdict(), Won, "planet {home}, race {race}");
        outcomes.insert((colony.date, colony.credits, colony.food, colony.census().generated));
        maps.insert((0..SQUARES).map(|square| Land::of(home - 1).ground(square) as u8).collect::<Vec<_>>());
    }
    let places: BTreeSet<_> = (0..16).map(|index| (planet(index).column, planet(index).row)).collect();
    assert_eq!((outcomes.len(), maps.len(), places.len()), (64, 16, 16));
}

#[test]
fn random_orders_keep_every_variable_in_its_range() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let file = source(1, "I > 99999", "")
            .replace("P 2", &format!("P {}", 1 + seed % 16))
            .replace("H 1", &format!("H {}", seed % 4));
        let mut colony =
            found(&parse(file.replace("C 5000", if seed % 2 == 0 { "C 999999999" } else { "C 3000" })).unwrap(), seed);
        for _ in 0..6000 {
            let (unit, place) = (random.below(26) as u8, random.below(150) as u8);
            colony.ore = colony.ore.max(200);
            let _ = colony.obey(match random.below(12) {
                0 => Order::EndTurn,
                1 => Order::Clear(place),
                2..5 => Order::Buy(unit),
                5..8 => Order::Send(unit, place % 17),
                _ => Order::Build(unit, place),
            });
        }
        let (census, letters) = (colony.census(), b"O$TRIFPED".map(|letter| (letter, 0)));
        for (letter, index) in letters.into_iter().chain((1..=24).map(|unit| (b'U', unit))) {
            let variable = crate::games::breed::rules::goals::Variable(letter, index);
            let (least, most) = variable.range().unwrap();
            assert!((least..=most).contains(&variable.value(&colony, &census)), "{variable:?}");
        }
    }
}
