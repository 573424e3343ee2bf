//! Each variable and each unit decides a game.

use super::{found, found_with_hazards, parse, planner, shipped, source};
use crate::games::breed::rules::events::Answer;
use crate::games::breed::rules::goals::Verdict::{self, *};
use crate::games::breed::rules::goals::{Outcome, Variable};
use crate::games::breed::rules::ledger::Figure;
use crate::games::breed::rules::map::{Ground, Land, Square, WIDTH};
use crate::games::breed::rules::news::{Headline, News};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race::{self, *};
use crate::games::breed::rules::units::Unit::{self, *};
use crate::games::breed::rules::{Colony, Order, Refusal};
use doorjamb::prelude::Random;
use doorjamb_sim as sim;
use std::collections::BTreeSet;
use std::string::String;
use std::vec::Vec;
use zerocopy::IntoBytes;

/// A rich colony on Lycan with these goals, a long street, energy to spare and no raid in sight.
fn colony(win: &str, lose: &str, seed: u64) -> Colony {
    rich_colony(&source(1, win, lose), seed)
}

fn rich_colony(scenario: &str, seed: u64) -> Colony {
    let mut colony = found(&parse(scenario).unwrap(), seed);
    (0..WIDTH).for_each(|column| colony.map.put(Square::at(column, Square::CENTRE.row()), Road));
    colony.credits = 50_000;
    colony.turns_to_raid = 250;
    put(&mut colony, &[Power, Power]);
    colony
}

/// Gives the colony these units for nothing, the buildings beside its street.
fn put(colony: &mut Colony, units: &[Unit]) {
    for &unit in units {
        let sites = Square::all().filter(|&square| colony.map.is_free(square) && colony.map.is_served(square));
        match sites.min_by_key(|square| square.column().abs_diff(Square::CENTRE.column())) {
            Some(square) if !unit.is_from_yard() => colony.map.put(square, unit),
            _ => colony.at_home.add(unit, 1),
        }
    }
}

fn clear_all(colony: &mut Colony, unit: Unit) {
    Vec::from_iter(colony.map.squares_of(unit)).into_iter().for_each(|square| colony.map.clear(square));
}

fn survey_all(colony: &mut Colony) {
    Planet::all().for_each(|planet| colony.survey(planet));
}

fn hand_over_all(colony: &mut Colony, from: Option<Race>, to: Option<Race>) {
    for planet in Planet::all() {
        if colony.owner(planet) == from {
            colony.set_owner(planet, to);
        }
    }
}

fn wait(colony: &mut Colony, turns: usize) -> Verdict {
    (0..turns).for_each(|_| _ = colony.obey(Order::EndTurn));
    colony.verdict()
}

fn nearest_free(colony: &Colony) -> Planet {
    Planet::all()
        .filter(|&planet| colony.owner(planet).is_none())
        .min_by_key(|&planet| colony.turns_to(planet))
        .unwrap()
}

/// Gives the Seraunde the nearest free planet, surveyed.
fn outpost(colony: &mut Colony) -> Planet {
    let planet = nearest_free(colony);
    colony.set_owner(planet, Some(Seraunde));
    survey_all(colony);
    planet
}

#[test]
fn each_variable_wins_and_loses() {
    type Tweak = fn(&mut Colony);
    let mut cases: Vec<(String, Tweak)> = [
        ("O > 150", (|colony| colony.ore = 190) as Tweak),
        ("$ < -10", |colony| colony.credits = -900),
        ("T > 30", |colony| put(colony, &[Law; 20])),
        ("R = 88", |colony| colony.rating = 90),
        ("I > 95", |colony| colony.people = 99),
        ("F < 100", |colony| colony.food = 20),
        ("A1 ! 1", |colony| colony.set_owner(Planet::Sun, Some(Federation))),
        ("A2 = 2", |colony| colony.set_owner(Planet::Sun, Some(Tsepan))),
        ("A3 > 1", |colony| colony.set_owner(Planet::Sun, Some(Seraunde))),
        ("A4 < 1", |colony| hand_over_all(colony, Some(Mutants), None)),
        ("P > 1", |colony| colony.set_owner(Planet::Sun, Some(colony.race()))),
        ("E < 0", |colony| clear_all(colony, Power)),
        ("D > 135", |colony| colony.date += 1),
    ]
    .map(|(rule, change)| (rule.into(), change))
    .into();
    for unit in Unit::all() {
        cases.push((format!("U{} > {}", unit.number(), colony("I > 9999", "", 1).count(unit)), |colony| {
            let rules = Outcome::BOTH.into_iter().flat_map(|outcome| colony.goals.rules(outcome));
            let units = Vec::from_iter(rules.filter_map(|rule| match rule.variable {
                Variable::CountOf(unit) => Some(unit),
                _ => None,
            }));
            put(colony, &units.repeat(3));
        }));
    }
    for (rule, change) in cases {
        for (win, lose, verdict) in [(&rule[..], "", Won), ("I > 9999", &rule[..], Lost)] {
            let mut left_alone = colony(win, lose, 1);
            let mut changed = colony(win, lose, 1);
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
        put(colony, &[House, House, House, House, House, House, Farm, Farm, Farm, Farm]);
        colony.people = 700;
    };
    let settle: Play = |colony| {
        let planet = nearest_free(colony);
        colony.people = 100;
        let _ = colony.obey(Order::Send(Probe, planet));
        wait(colony, 4);
        let _ = colony.obey(Order::Send(Shuttle, planet));
    };
    let attack: Play = |colony| {
        let planet = outpost(colony);
        colony.rival_mut(Seraunde).strength = 225;
        let _ = colony.obey(Order::Send(Cruiser, planet));
    };
    let sell: Play = |colony| colony.ore = 600;
    let infest: Play = |colony| Square::all().take(3).for_each(|square| colony.map.put(square, Alien));
    let raid: Play = |colony| colony.turns_to_raid = 1;
    let siege: Play = |colony| {
        colony.set_owner(Planet::Sun, Some(Federation));
        colony.rival_mut(Tsepan).strength = 230;
        colony.rival_mut(Tsepan).set_regard_for(Federation, -100);
        hand_over_all(colony, None, Some(Mutants));
    };
    let court: Play = |colony| {
        let planet = outpost(colony);
        colony.rival_mut(Seraunde).set_regard_for(Federation, 90);
        let _ = colony.obey(Order::Send(Diplomat, planet));
    };
    let far: Play = |colony| {
        survey_all(colony);
        colony.people = 100;
        let furthest = Planet::all()
            .filter(|&planet| colony.owner(planet).is_none())
            .max_by_key(|&planet| colony.home().distance_to(planet));
        let _ = colony.obey(Order::Send(Shuttle, furthest.unwrap()));
    };
    let unpowered: Play = |colony| {
        put(colony, &[House, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock, Dock]);
    };
    let shorthanded: Play = |colony| put(colony, &[Mine; 10]);
    // The unit and how many, what else there is, the play, the goals, and the turns allowed.
    type Case = (Unit, usize, &'static [Unit], Play, &'static str, &'static str, usize);
    let cases: [Case; 24] = [
        (Commerce, 1, &[], idle, "$ > 50300", "", 10),
        (Observatory, 1, &[Dock, Probe, Shuttle], settle, "P > 1", "", 5),
        (Mine, 1, &[], idle, "O > 100", "", 10),
        (House, 1, &[], idle, "I > 120", "", 10),
        (Dock, 1, &[Shuttle, OreSilo], sell, "O < 550", "", 10),
        (Farm, 1, &[], idle, "F > 390", "", 4),
        (Law, 1, &[], crowd, "R > 53", "", 10),
        (Power, 1, &[], unpowered, "E > 0", "", 1),
        (Road, 8, &[], crowd, "T < 48", "", 1),
        (Disruptor, 4, &[], infest, "U12 = 0", "", 6),
        (Droid, 8, &[], shorthanded, "O > 190", "", 2),
        (Alien, 4, &[], idle, "U8 < 3", "", 12),
        (OreSilo, 1, &[Mine, Mine], idle, "O > 200", "", 20),
        (FoodSilo, 1, &[Farm], idle, "F > 400", "", 10),
        (Probe, 1, &[Dock, Observatory, Shuttle], settle, "P > 1", "", 5),
        (Shuttle, 1, &[Dock, Observatory, Probe], settle, "P > 1", "", 5),
        (Cruiser, 3, &[Cruiser, Cruiser], attack, "P > 1", "", 4),
        (Drone, 20, &[], raid, "U12 = 0", "", 1),
        (Station, 4, &[], siege, "D > 163", "P < 2", 30),
        (Diplomat, 1, &[], court, "P > 1", "", 4),
        (Weapons, 5, &[Cruiser, Cruiser], attack, "P > 1", "", 4),
        (Shields, 5, &[Station, Drone, Drone, Drone, Drone, Drone], siege, "D > 163", "P < 2", 30),
        (Holds, 2, &[Dock, Shuttle, OreSilo], sell, "O < 500", "", 10),
        (Engines, 3, &[Shuttle], far, "P > 1", "", 5),
    ];
    let mut failures = Vec::new();
    for (number, (unit, count, others, play, win, lose, turns)) in (1..).zip(cases) {
        assert_eq!(unit.number(), number);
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
    let land = Land::of(Planet::Lycan);
    for (unit, ground, account) in [(Mine, Ground::Vein, Figure::Ore), (Farm, Ground::Soil, Figure::Food)] {
        let output = |ground, with_road: bool| {
            let mut colony = colony("I > 9999", "", 1);
            let square = Square::all()
                .filter(|square| matches!(square.row(), 1 | 7..))
                .find(|&square| land.ground(square) == ground)
                .unwrap();
            colony.obey(Order::Build(unit, square)).unwrap();
            if with_road {
                colony.map.put(square.moved(0, -1), Road);
            }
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
    let rough = Square::all()
        .find(|&square| colony.map.is_free(square) && Land::of(Planet::Lycan).ground(square) == Ground::Rough)
        .unwrap();
    let free = nearest_free(&colony);
    assert_eq!(colony.obey(Order::Build(House, Square::CENTRE)), Err(Refusal::Occupied));
    assert_eq!(colony.obey(Order::Build(House, rough)), Err(Refusal::Rough));
    assert_eq!(colony.obey(Order::Clear(rough)), Err(Refusal::NothingThere));
    assert_eq!(colony.obey(Order::Buy(Shuttle)), Err(Refusal::Needs(Dock)));
    put(&mut colony, &[Dock, Shuttle, Shuttle, Shuttle, Shuttle, Shuttle, Shuttle]);
    assert_eq!(colony.obey(Order::Buy(Cruiser)), Err(Refusal::NoBerth));
    assert_eq!(colony.obey(Order::Buy(Station)), Err(Refusal::Price(Station)));
    assert_eq!(colony.obey(Order::Buy(Alien)), Err(Refusal::Enough));
    assert_eq!(colony.obey(Order::Send(Shuttle, free)), Err(Refusal::NotSurveyed));
    assert_eq!(colony.obey(Order::Send(Shuttle, colony.home())), Err(Refusal::WrongPlanet));
    survey_all(&mut colony);
    assert_eq!(colony.obey(Order::Send(Shuttle, free)), Err(Refusal::FewPeople));
}

#[test]
fn the_ledger_accounts_for_every_change() {
    let stocks = |colony: &Colony| [colony.credits, colony.people, colony.food, colony.ore];
    for scenario in shipped() {
        let mut colony = found_with_hazards(&scenario, 1);
        while colony.verdict() == Open {
            let mut before = colony;
            let orders = planner::play_turn(&mut colony);
            orders[..orders.len() - 1].iter().for_each(|&order| before.obey(order).unwrap());
            let changes = [Figure::Credits, Figure::People, Figure::Food, Figure::Ore]
                .map(|account| colony.ledger.total(account));
            assert_eq!(stocks(&colony), core::array::from_fn(|stock| stocks(&before)[stock] + changes[stock]));
        }
    }
}

#[test]
fn rivals_expand_trade_and_fight_and_sooner_in_a_harder_game() {
    let mut seen = BTreeSet::new();
    let mut owned = [0; 4];
    for (hardness, seed) in (0..4).flat_map(|hardness| (0..10).map(move |seed| (hardness, seed))) {
        let mut colony = rich_colony(&source(1, "I > 9999", "").replace("H 1", &format!("H {hardness}")), seed);
        put(&mut colony, &vec![Station; seed as usize % 3]);
        for turn in 0..500 {
            colony.turns_to_raid = 250;
            wait(&mut colony, 1);
            seen.extend(colony.ledger.news().filter_map(News::headline).map(|headline| headline as u8));
            if turn == 60 {
                owned[hardness] += Planet::all().filter(|&planet| colony.owner(planet).is_some()).count();
            }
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
    let mut outcomes = BTreeSet::new();
    let mut maps = BTreeSet::new();
    for (home, race) in (1..=16).flat_map(|home| (1..=4).map(move |race| (home, race))) {
        let file =
            source(1, "I > 400", "D > 300").replace("P 2", &format!("P {home}")).replace("A 1", &format!("A {race}"));
        let mut colony = found(&parse(file).unwrap(), 1);
        while colony.verdict() == Open {
            planner::play_turn(&mut colony);
        }
        assert_eq!(colony.verdict(), Won, "planet {home}, race {race}");
        outcomes.insert((colony.date, colony.credits, colony.food, colony.census().energy_made));
        maps.insert(Square::all().map(|square| Land::of(colony.home()).ground(square) as u8).collect::<Vec<_>>());
    }
    let places: BTreeSet<_> = Planet::all().map(Planet::facts).map(|facts| (facts.column, facts.row)).collect();
    assert_eq!((outcomes.len(), maps.len(), places.len()), (64, 16, 16));
}

#[test]
fn random_orders_keep_every_variable_in_its_range() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let file = source(1, "I > 99999", "")
            .replace("P 2", &format!("P {}", 1 + seed % 16))
            .replace("H 1", &format!("H {}", seed % 4));
        let mut colony = found_with_hazards(
            &parse(file.replace("C 5000", if seed % 2 == 0 { "C 999999999" } else { "C 3000" })).unwrap(),
            seed,
        );
        for _ in 0..6000 {
            let unit = Unit::from_number(1 + random.below(24) as u8).unwrap();
            let square = Square::at(random.below(16) as u8, random.below(9) as u8);
            let planet = Planet::from_index(random.below(16) as u8);
            colony.ore = colony.ore.max(200);
            let _ = colony.obey(match random.below(12) {
                0 => Order::EndTurn,
                1 => Order::Clear(square),
                2..5 => Order::Buy(unit),
                5..8 => Order::Send(unit, planet),
                8 if random.below(4) == 0 => Order::Answer(Answer::Accept),
                9 => Order::BuildWithRoad(unit, square),
                _ => Order::Build(unit, square),
            });
        }
        let census = colony.census();
        let by_letter = b"O$TRIFPED".map(|letter| Variable::spelled(letter, 0).unwrap());
        for variable in by_letter.into_iter().chain(Unit::all().map(Variable::CountOf)) {
            assert!(variable.bounds().contain(variable.value(&colony, &census)), "{variable:?}");
        }
        let mut checked = colony;
        checked.keep_in_range();
        assert_eq!(checked.as_bytes(), colony.as_bytes());
    }
}

/// Overflow panics in a test, so that getting through the turns shows that there was none.
#[test]
fn a_colony_of_any_bytes_plays_once_it_is_kept_in_range() {
    let sound = colony("I > 999999999\nD ! 5", "", 1);
    let random = &mut Random::new(5);
    let mut turns = 0;
    for _ in 0..sim::rounds(600) {
        let mut colony = sound;
        xtask::board::wild::spatter(&mut colony.as_mut_bytes()[size_of_val(&sound.goals)..], &mut |limit| {
            random.below(limit)
        });
        colony.keep_in_range();
        for _ in 0..5 {
            for unit in [Probe, Shuttle, Cruiser, Diplomat] {
                let _ = colony.obey(Order::Buy(unit));
                let _ = colony.obey(Order::Send(unit, Planet::from_index(random.below(16) as u8)));
            }
            let _ = colony.obey(Order::Answer([Answer::Accept, Answer::Refuse][random.below(2) as usize]));
            turns += usize::from(colony.obey(Order::EndTurn).is_ok());
        }
    }
    assert!(turns > 1000, "{turns}");
}

#[test]
fn every_wrecked_building_has_the_right_article() {
    let mut with_an = Vec::new();
    for building in Unit::all().filter(|unit| unit.is_building()) {
        let mut line = heapless::Vec::<u8, 80>::new();
        News::of(Headline::Wrecked).unit(building).write(&mut line);
        let line = String::from_utf8(line.to_vec()).unwrap();
        match line.strip_prefix("An alien wrecked an ") {
            Some(name) => with_an.push(String::from(name)),
            None => assert!(line.starts_with("An alien wrecked a "), "{line}"),
        }
    }
    assert_eq!(with_an, ["Observatory.", "Ore silo."]);
}
