//! The weekly challenge.

use super::calls::{ada, phone, play_on};
use super::found_with_hazards;
use crate::games::breed::Breed;
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::map::{Land, Square};
use crate::games::breed::scenario::{Scenario, Week};
use doorjamb::prelude::Day;
use doorjamb_sim::{self as sim, Drive, call};
use std::collections::BTreeSet;
use std::string::String;
use std::vec::Vec;
use zerocopy::IntoBytes;

fn grounds(land: Land) -> Vec<u8> {
    Square::all().map(|square| land.ground(square) as u8).collect()
}

fn colony_of(seed: u32, players_luck: u64) -> Colony {
    let scenario = &mut Scenario::default();
    scenario.make_challenge(seed);
    found_with_hazards(scenario, players_luck)
}

#[test]
fn a_seed_alone_makes_the_game_and_each_has_a_new_map() {
    let mut maps = BTreeSet::new();
    let mut goals = BTreeSet::new();
    for seed in 0..52 {
        let colony = colony_of(seed, 1);
        assert_eq!(colony.as_bytes(), colony_of(seed, 2).as_bytes());
        assert_ne!(grounds(colony.land()), grounds(Land::of(colony.home())));
        maps.insert(grounds(colony.land()));
        goals.insert(Vec::from(colony.goals.as_bytes()));
    }
    assert!(maps.len() == 52 && goals.len() > 45, "{} {}", maps.len(), goals.len());
}

#[test]
fn a_week_runs_from_monday_to_sunday() {
    let [sunday, monday, next_sunday] = [5, 6, 12].map(|day| Day::new((1994, 6, day)));
    assert!(Week::of(monday).follows(Week::of(sunday)) && Week::of(monday) == Week::of(next_sunday));
    assert_eq!([sunday, monday].map(Week::days_left), [1, 7]);
}

#[test]
fn everyone_has_the_same_game_for_a_week_and_then_the_table_starts_again() {
    let drive = Drive::with_assets("breed");
    sim::set_date(1994, 6, 6);
    assert!(phone(&drive, "", "W").contains("Nobody has won it yet"));
    let bens_start = phone(&drive, "/NAME=Ben_Tide", "WYG");
    let bens_map = phone(&drive, "/NAME=Ben_Tide", "C");
    sim::set_date(1994, 6, 12);
    assert_eq!(phone(&drive, "", "WYG"), bens_start);
    assert_eq!(phone(&drive, "", "C"), bens_map);
    let first_goals = ada(&drive).data.game.colony.goals;
    let ending = play_on(&drive, "");
    assert!(ending.contains("Nobody has done it sooner this week"), "{ending}");
    let score = ada(&drive).score;
    assert!(score >= 500 && phone(&drive, "", " ").contains("You won the weekly challenge"));
    assert!(phone(&drive, "/NAME=Ben_Tide", "W").contains("1. Ada Quill"));

    phone(&drive, "", "WY");
    assert!(play_on(&drive, "").contains("You have had this week's points"));
    phone(&drive, "", "WY");
    sim::set_date(1994, 6, 13);
    assert!(play_on(&drive, "").contains("That week's table has closed"));
    assert_eq!({ ada(&drive).score }, score);
    let page = phone(&drive, "", "W");
    assert!(page.contains("Nobody has won it yet") && page.contains("Last week's winner: Ada Quill"), "{page}");
    phone(&drive, "", "WY");
    assert_ne!(ada(&drive).data.game.colony.goals, first_goals);
    play_on(&drive, "");
    assert!(ada(&drive).score > score);

    let bulletin = || String::from_utf8(drive.read("BREED.TXT").unwrap()).unwrap();
    sim::boot(&drive, "/RENAME=Ada_Quill /TO=Ada_Moss");
    assert_eq!(call::<Breed>(), Ok(()));
    assert!(bulletin().contains("1. Ada Moss") && bulletin().contains("winner: Ada Moss"), "{}", bulletin());
    sim::boot(&drive, "/DELETE=Ada_Moss");
    assert_eq!(call::<Breed>(), Ok(()));
    assert!(!bulletin().contains("Ada"), "{}", bulletin());
}
