//! Refunds, the best free square, and the sale of much ore.

use super::{found, parse, source};
use crate::games::breed::rules::ledger::Cause;
use crate::games::breed::rules::map::{Ground, Square};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::units::Unit::{self, *};
use crate::games::breed::rules::{Colony, Order, Refusal};
use zerocopy::IntoBytes;

fn new_colony() -> Colony {
    found(&parse(source(1, "I > 9999", "")).unwrap(), 1)
}

fn build(colony: &mut Colony, building: Unit) -> Square {
    let square = colony.best_square(building).unwrap();
    colony.obey(Order::BuildWithRoad(building, square)).unwrap();
    square
}

/// The credits and the ore that clearing a square brings.
fn refund(mut colony: Colony, square: Square) -> (i32, i32) {
    let before = colony;
    colony.obey(Order::Clear(square)).unwrap();
    (colony.credits - before.credits, colony.ore - before.ore)
}

#[test]
fn what_was_built_this_turn_is_refunded_whole_and_later_a_quarter() {
    let mut colony = new_colony();
    let dock = build(&mut colony, Dock);
    assert_eq!(refund(colony, dock), (600, 30));
    assert_eq!(refund(colony, Square::CENTRE.moved(-1, -1)), (37, 0), "the first house was a gift");
    colony.obey(Order::EndTurn).unwrap();
    assert_eq!(refund(colony, dock), (150, 0));
}

#[test]
fn a_dock_or_an_observatory_cannot_be_borrowed_for_a_turn() {
    let mut colony = new_colony();
    let dock = build(&mut colony, Dock);
    let observatory = build(&mut colony, Observatory);
    colony.obey(Order::Buy(Probe)).unwrap();
    assert_eq!((refund(colony, dock), refund(colony, observatory)), ((150, 0), (350, 0)));
    colony.obey(Order::Send(Probe, Planet::Sun)).unwrap();
    assert_eq!(refund(colony, observatory), (87, 0));
}

#[test]
fn the_best_square_has_the_right_ground_and_a_road_until_the_map_is_full() {
    for planet in 1..=16 {
        let mut colony = found(&parse(source(1, "I > 9999", "").replace("P 2", &format!("P {planet}"))).unwrap(), 1);
        colony.credits = 100_000;
        for (building, ground) in [(Farm, Ground::Soil), (Mine, Ground::Vein), (House, Ground::Open)] {
            let square = build(&mut colony, building);
            assert_eq!(colony.land().ground(square), ground, "planet {planet}");
        }
        while colony.best_square(House).is_some() {
            build(&mut colony, House);
        }
        let census = colony.census();
        assert_eq!(census.idle_buildings, 0);
        assert!(census.served_buildings * 2 > census.working.of(Road) * 3, "planet {planet}");
    }
}

#[test]
fn a_building_whose_road_cannot_be_paid_for_is_not_built() {
    let mut colony = new_colony();
    let far = Square::all().find(|&square| colony.is_plot(square) && colony.is_plot(square.moved(1, 0))).unwrap();
    colony.credits = 160;
    let before = colony;
    assert_eq!(colony.obey(Order::BuildWithRoad(House, far)), Err(Refusal::Price(Road)));
    assert_eq!(colony.as_bytes(), before.as_bytes());
}

#[test]
fn ore_beyond_80_a_turn_fetches_half() {
    for (shuttles, credits) in [(10, 80 * 5), (20, 80 * 5 + 80 * 5 / 2)] {
        let mut colony = new_colony();
        build(&mut colony, Dock);
        colony.at_home.add(Shuttle, shuttles);
        colony.ore = 1000;
        colony.obey(Order::EndTurn).unwrap();
        // The Federation earns a fifth more.
        assert_eq!(colony.ledger.amount(Cause::Exports), credits * 6 / 5);
    }
}
