//! The rules, and above all those that keep the game fair.

use super::books::Memory;
use crate::games::breed::frontier::rules::battle::{Battle, Defenders};
use crate::games::breed::frontier::rules::goods::{Good, Goods, Offer, Side};
use crate::games::breed::frontier::rules::honours::{Honours, Title};
use crate::games::breed::frontier::rules::message::{Kind, Message};
use crate::games::breed::frontier::rules::paper::{Edition, STORIES};
use crate::games::breed::frontier::rules::seat::{MOST_TURNS, SeatNumber, Source};
use crate::games::breed::frontier::rules::system::{Omen, Place};
use crate::games::breed::frontier::rules::{Action, Denial};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Order, Refusal};
use std::vec::Vec;

const ADA: SeatNumber = SeatNumber::new(5);
const BEN: SeatNumber = SeatNumber::new(6);
const FEDERATION: SeatNumber = SeatNumber::new(1);
const NOBODY: SeatNumber = SeatNumber::NOBODY;

/// Ada and Ben on day 1.
fn two_callers(seed: u32) -> Memory {
    let mut memory = Memory::new(seed);
    for name in ["Ada", "Ben"] {
        memory.join(name, Race::Federation, Planet::Lycan);
    }
    memory
}

/// The same on day 6, when their shelter is over, and Ada has 30 cruisers.
fn armed() -> Memory {
    let mut memory = two_callers(1);
    memory.go_to(6);
    memory.voyages.iter().for_each(|message| assert!(message.receiver != ADA && message.receiver != BEN));
    memory.seat_mut(ADA).colony.at_home.add(Unit::Cruiser, 27);
    memory
}

fn battles(memory: &Memory) -> Vec<&Message> {
    memory.news.iter().filter(|news| news.is(Kind::Battle) && news.sender == ADA).collect()
}

fn free_place(memory: &Memory) -> Place {
    let system = &memory.system;
    system.places().find(|&place| system.outpost(place).guns == 0 && system.outpost(place).owner.is_nobody()).unwrap()
}

#[test]
fn a_newcomer_is_sheltered_until_they_attack_a_caller() {
    let memory = &mut two_callers(1);
    memory.go_to(3);
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 1), BEN), Err(Denial::Sheltered));
    memory.go_to(6);
    let cy = memory.join("Cy", Race::Tsepan, Planet::Eijo);
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 1), cy), Err(Denial::Sheltered));
    memory.act(cy, Action::Attack(Place::HOME, 1), FEDERATION).unwrap();
    assert!(memory.seat(cy).is_sheltered(6));
    memory.seat_mut(BEN).add_renown(Source::Colony, 50);
    memory.act(cy, Action::Attack(Place::HOME, 1), BEN).unwrap();
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 1), cy), Ok(()));
}

#[test]
fn a_fleet_lands_only_when_its_target_has_called_or_after_two_more_days() {
    for (call, lands) in [(Some(7), 8), (Some(8), 9), (Some(9), 10), (None, 10)] {
        let memory = &mut armed();
        memory.act(ADA, Action::Attack(Place::HOME, 30), BEN).unwrap();
        for day in 7..=11 {
            memory.go_to(day);
            if call == Some(day) {
                memory.call(BEN);
            }
        }
        assert_eq!(Vec::from_iter(battles(memory).iter().map(|battle| battle.arrives)), [lands]);
    }
}

#[test]
fn a_raid_takes_a_quarter_and_no_building_and_is_not_repeated_at_once() {
    let memory = &mut armed();
    let before = *memory.seat(BEN);
    memory.act(ADA, Action::Attack(Place::HOME, 15), BEN).unwrap();
    memory.act(ADA, Action::Attack(Place::HOME, 15), BEN).unwrap();
    memory.go_to(10);
    let after = memory.seat(BEN);
    assert_eq!(battles(memory).len(), 1);
    assert_eq!([after.stock(Good::Credits), memory.seat(ADA).stock(Good::Credits)], [1500, 2500]);
    assert!(Unit::all().filter(|it| it.is_building()).all(|it| after.colony.count(it) == before.colony.count(it)));
    assert_eq!({ after.colony.people }, { before.colony.people });
    assert_eq!(memory.seat(ADA).ships(Unit::Cruiser), 30 - i32::from(battles(memory)[0].battle.ships_lost()));
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 15), BEN), Err(Denial::Covered));
}

#[test]
fn the_strong_cannot_raid_the_weak_nor_take_a_last_outpost() {
    let memory = &mut armed();
    memory.seat_mut(ADA).add_renown(Source::Colony, 1000);
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 30), BEN), Err(Denial::TooSmall));
    let first = free_place(memory);
    memory.system.outpost_mut(first).owner = BEN;
    assert_eq!(memory.act(ADA, Action::Attack(first, 30), BEN), Err(Denial::LastOutpost));
    let second = free_place(memory);
    memory.system.outpost_mut(second).owner = BEN;
    memory.act(ADA, Action::Attack(first, 15), BEN).unwrap();
    memory.act(ADA, Action::Attack(second, 15), BEN).unwrap();
    memory.go_to(10);
    assert_eq!([memory.system.outposts_of(ADA), memory.system.outposts_of(BEN)], [1, 1]);
}

#[test]
fn who_gets_an_outpost_that_two_want_does_not_depend_on_who_called_first() {
    let winner = |seed, order: [SeatNumber; 2]| {
        let memory = &mut two_callers(seed);
        let place = free_place(memory);
        order.into_iter().for_each(|seat| memory.act(seat, Action::Settle(place), NOBODY).unwrap());
        memory.go_to(3);
        let winner = memory.system.outpost(place).owner;
        let loser = memory.seat(if winner == ADA { BEN } else { ADA });
        assert_eq!([loser.colony.people, loser.colony.count(Unit::Shuttle)], [300, 2]);
        winner
    };
    assert!((0..20).all(|seed| winner(seed, [ADA, BEN]) == winner(seed, [BEN, ADA])));
    assert!((4..=16).contains(&(0..20).filter(|&seed| winner(seed, [ADA, BEN]) == ADA).count()));
}

#[test]
fn the_computers_offers_are_there_for_every_caller_once_a_day() {
    let memory = &mut two_callers(1);
    let offer = memory.seat(FEDERATION).offers[0];
    for seat in [ADA, BEN] {
        assert_eq!(memory.act(seat, Action::Deal(0, offer), FEDERATION), Ok(()));
        assert_eq!(memory.act(seat, Action::Deal(0, offer), FEDERATION), Err(Denial::DealtAlready));
        assert_eq!(memory.seat(seat).stock(Good::Crystal), 2);
    }
    memory.go_to(2);
    assert_eq!([ADA, BEN].map(|seat| memory.seat(seat).stock(Good::Crystal)), [6, 6]);
}

#[test]
fn an_offer_holds_its_stake_and_cannot_be_taken_on_other_terms() {
    let memory = &mut two_callers(1);
    let offer = Offer::new(Side::Selling, Good::Ore, 400, 2);
    memory.act(ADA, Action::MakeOffer(offer), NOBODY).unwrap();
    assert_eq!(memory.act(ADA, Action::MakeOffer(offer), NOBODY), Err(Denial::Lacks(Good::Ore)));
    let cheaper = Offer::new(Side::Selling, Good::Ore, 399, 2);
    assert_eq!(memory.act(BEN, Action::Deal(0, cheaper), ADA), Err(Denial::OfferGone));
    memory.act(BEN, Action::Deal(0, offer), ADA).unwrap();
    memory.act(ADA, Action::Withdraw(0), NOBODY).unwrap();
    memory.go_to(2);
    let holdings = |seat| [Good::Credits, Good::Ore].map(|good| memory.seat(seat).stock(good));
    assert_eq!([holdings(ADA), holdings(BEN)], [[2400, 90], [1600, 210]]);
}

#[test]
fn a_second_account_can_give_away_only_a_quarter_of_two_lots_a_day() {
    let memory = &mut two_callers(1);
    for price in [1, Good::Crystal.lowest_price() - 1, Good::Crystal.highest_price() + 1] {
        let gift = Offer::new(Side::Buying, Good::Crystal, price, 1);
        assert_eq!(memory.act(BEN, Action::MakeOffer(gift), NOBODY), Err(Denial::BadTerms));
    }
    let worth = |memory: &Memory| {
        let seat = memory.seat(ADA);
        seat.stock(Good::Credits) + seat.stock(Good::Crystal) * Good::Crystal.usual_price() / Good::Crystal.lot()
    };
    for seat in [ADA, BEN] {
        memory.seat_mut(seat).gain(&Goods::only(Good::Credits, 50_000).with(Good::Crystal, 500));
        memory.seat_mut(seat).colony.at_home.add(Unit::Shuttle, 10);
    }
    let before = worth(memory);
    let cheap = Offer::new(Side::Selling, Good::Crystal, Good::Crystal.lowest_price(), 5);
    for _ in 0..10 {
        let _ = memory.act(BEN, Action::MakeOffer(cheap), NOBODY);
        for slot in 0..2 {
            let _ = memory.act(ADA, Action::Deal(slot, cheap), BEN);
            let _ = memory.act(BEN, Action::Withdraw(slot), NOBODY);
            let _ = memory.act(BEN, Action::MakeOffer(cheap), NOBODY);
        }
    }
    memory.go_to(2);
    assert_eq!(worth(memory) - before, 240);
}

#[test]
fn a_second_account_that_throws_its_fleets_away_gives_little_renown() {
    let memory = &mut armed();
    memory.seat_mut(BEN).colony.at_home.add(Unit::Drone, 150);
    for _ in 0..3 {
        memory.act(ADA, Action::Attack(Place::HOME, 10), BEN).unwrap();
    }
    memory.go_to(10);
    assert_eq!(battles(memory).len(), 3);
    let reports = memory.reports.iter().filter(|report| report.is(Kind::Battle) && report.sender == ADA);
    assert_eq!(reports.map(|report| report.renown).sum::<i32>(), 10 * memory.system.week());
}

#[test]
fn a_treaty_pays_turns_a_fleet_back_and_costs_renown_to_break() {
    let memory = &mut armed();
    memory.act(ADA, Action::Attack(Place::HOME, 30), BEN).unwrap();
    assert_eq!(memory.act(BEN, Action::Woo, ADA), Err(Denial::LacksShip(Unit::Diplomat)));
    memory.seat_mut(BEN).colony.at_home.add(Unit::Diplomat, 1);
    memory.act(BEN, Action::Woo, ADA).unwrap();
    assert!(!memory.seat(BEN).partners.has(ADA));
    memory.act(ADA, Action::Woo, BEN).unwrap();
    memory.go_to(8);
    assert_eq!([battles(memory).len() as i32, memory.seat(ADA).ships(Unit::Cruiser)], [0, 30]);
    assert_eq!([ADA, BEN].map(|seat| memory.seat(seat).stock(Good::Credits)), [2300, 2300]);
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 30), BEN), Err(Denial::Partner));
    let renown = memory.seat(ADA).renown();
    memory.act(ADA, Action::BreakTreaty, BEN).unwrap();
    assert_eq!(memory.seat(ADA).renown(), renown - renown / 20);
    assert!(!memory.seat(BEN).partners.has(ADA) && memory.news.last().unwrap().is(Kind::Renunciation));
}

#[test]
fn an_envoy_who_gets_no_answer_gives_up() {
    let memory = &mut two_callers(1);
    memory.seat_mut(BEN).colony.at_home.add(Unit::Diplomat, 2);
    memory.act(BEN, Action::Woo, ADA).unwrap();
    memory.go_to(4);
    assert_eq!(memory.act(BEN, Action::Woo, FEDERATION), Err(Denial::EnvoyIsOut));
    memory.go_to(5);
    assert_eq!(memory.act(ADA, Action::Woo, BEN), Err(Denial::LacksShip(Unit::Diplomat)));
    memory.act(BEN, Action::Woo, FEDERATION).unwrap();
    assert!(memory.seat(BEN).partners.has(FEDERATION));
}

#[test]
fn ships_that_are_away_keep_their_berths_and_guard_nothing() {
    let memory = &mut two_callers(1);
    let defence = |memory: &Memory| Defenders::of(&memory.system, memory.seat(ADA), Place::HOME).force;
    assert_eq!(defence(memory), 150);
    memory.act(ADA, Action::Attack(Place::HOME, 3), FEDERATION).unwrap();
    assert_eq!(defence(memory), 60);
    assert_eq!(memory.seat_mut(ADA).give_order(Order::Buy(Unit::Cruiser)), Ok(()));
    assert_eq!(memory.seat_mut(ADA).give_order(Order::Buy(Unit::Cruiser)), Err(Refusal::NoBerth));
}

#[test]
fn turns_are_kept_for_three_days_and_a_latecomer_gets_those_that_were_missed() {
    let memory = &mut two_callers(1);
    memory.go_to(15);
    assert_eq!(memory.seat(ADA).turns, MOST_TURNS);
    let cy = memory.join("Cy", Race::Tsepan, Planet::Eijo);
    assert_eq!(memory.seat(cy).renown(), memory.system.leader_renown / 2);
    memory.go_to(16);
    assert_eq!(memory.seat(cy).turns, 15 * 6);
    let honours = Honours::as_they_stand(memory).unwrap();
    assert!(honours.laurels[Title::RisingStar as usize].name == memory.seat(cy).name);
}

#[test]
fn no_fleet_can_be_sent_to_land_after_the_month() {
    let memory = &mut armed();
    memory.go_to(30);
    assert_eq!(memory.act(ADA, Action::Attack(Place::HOME, 1), BEN), Err(Denial::TooLate));
}

#[test]
fn the_odds_of_a_battle_follow_the_forces() {
    let system = &mut two_callers(1).system;
    system.day = (1..).find(|&day| system.omen_on(day) == Omen::Calm).unwrap();
    let mut tally = |ships: u8| {
        let defenders = &Defenders { cruisers: 10, guns: 30, force: 600 };
        let battles =
            Vec::from_iter((0..500).map(|_| Battle::fight(system, ships, 30 * i32::from(ships), 0, defenders)));
        let lost: usize = battles.iter().map(|battle| usize::from(battle.ships_lost())).sum();
        (battles.iter().filter(|battle| battle.is_won()).count(), lost)
    };
    assert_eq!(tally(14).0, 0);
    assert!((200..300).contains(&tally(20).0));
    // The prompt calls this many safe.
    assert_eq!(tally(28).0, 500);
    assert!(tally(60).1 < tally(28).1);
}

#[test]
fn the_paper_puts_callers_before_the_computer_and_a_betrayal_first() {
    let mut edition = Edition::zeros();
    for _ in 0..STORIES {
        edition.add_story(&Message::new(Kind::Battle, FEDERATION, SeatNumber::new(2), 1));
    }
    edition.add_story(&Message::new(Kind::Battle, ADA, BEN, 1));
    edition.add_story(&Message::new(Kind::Renunciation, ADA, BEN, 1));
    let stories = Vec::from_iter(edition.stories().map(|story| (story.kind().unwrap(), story.sender)));
    assert_eq!(stories[..3], [(Kind::Renunciation, ADA), (Kind::Battle, ADA), (Kind::Battle, FEDERATION)]);
}
