//! Encounters, behaviors, the Hall and the items.

use super::{Resort, percent};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::{Facility, RoomFlags};
use crate::games::rancho::rules::Action::{self, *};
use crate::games::rancho::rules::character::*;
use crate::games::rancho::rules::figures::{RARE_GEAR, threshold};
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::meeting::{Reaction::*, RosterCard};

const KNOCK: fn() -> Action = || Knock(Handle::new(b"Host", 7));

/// A challenger and their equal, in one room.
fn pair(resort: &mut Resort) -> (usize, usize) {
    (resort.veteran(20), resort.veteran(20))
}

/// The first is in an encounter with the second, and has not yet spoken.
fn engaged(resort: &mut Resort) -> (usize, usize) {
    let (me, them) = pair(resort);
    resort.people[me].items = [1; 16];
    resort.act_on(me, Challenge, Some(them)).unwrap();
    (me, them)
}

#[test]
fn each_reason_for_refusing_a_challenge() {
    type Alteration = fn(&mut Resort);
    let cases: [(Alteration, _); 7] = [
        (|resort| resort.people[0].person.preference = STRAIGHT, message!("refuse.not_my_type")),
        (|resort| resort.people[1].person.preference = STRAIGHT, message!("refuse.not_their_type")),
        (|resort| resort.people[1].person.beaten_in = resort.day, message!("refuse.recovering")),
        (|resort| resort.people[1].person.room += 1, message!("refuse.absent")),
        (|resort| resort.people[0].interest = 0, message!("refuse.no_interest")),
        (|resort| resort.people[1].level = 14, message!("refuse.too_junior")),
        (|resort| resort.people.iter_mut().for_each(|me| me.person.room = 1), message!("refuse.safe")),
    ];
    for (change, refusal) in cases {
        let resort = &mut Resort::new(1);
        pair(resort);
        change(resort);
        assert_eq!(resort.act_on(0, Challenge, Some(1)), Err(refusal));
    }
    let resort = &mut Resort::new(1);
    pair(resort);
    resort.people[1].level = 15;
    assert_eq!(resort.act_on(0, Challenge, Some(1)), Ok(()));
}

#[test]
fn preference_follows_gender() {
    for (preference, same, other) in [(STRAIGHT, false, true), (GAY, true, false), (BI, true, true)] {
        for gender in [MALE, FEMALE] {
            assert_eq!(
                (prefers(gender, preference, gender), prefers(gender, preference, gender.opposite())),
                (same, other)
            );
        }
    }
}

#[test]
fn skill_speaks_first_and_surprise_adds_a_tenth() {
    for (their_skill, they_open) in [(110, false), (111, true)] {
        let resort = &mut Resort::new(1);
        let (me, them) = pair(resort);
        resort.people[me].attributes[SKILL] = 100;
        resort.people[them].attributes[SKILL] = their_skill;
        resort.act_on(me, Challenge, Some(them)).unwrap();
        assert_eq!(
            resort.happened(message!("bout.their_parry")) || resort.happened(message!("bout.their_miss")),
            they_open
        );
    }
}

#[test]
fn skill_lands_remarks_and_gets_away() {
    let odds = |skill: u16, action: Action, what| {
        percent(|mut resort| {
            let (me, _) = engaged(&mut resort);
            resort.people[me].attributes[SKILL] = skill;
            resort.act(me, action).unwrap();
            resort.happened(what)
        })
    };
    // The other's skill is 134.
    for (skill, hit, run) in [(134, 65, 80), (268, 86, 100), (20, 16, 31)] {
        assert!(odds(skill, Charm, message!("bout.hit")).abs_diff(hit) <= 3, "{skill}");
        assert!(odds(skill, Run, message!("bout.ran")).abs_diff(run) <= 3, "{skill}");
    }
}

#[test]
fn stamina_the_toy_and_minushp_give_force_and_a_defense_softens_the_answer() {
    let force = |change: fn(&mut Resort), what| {
        let blows = (0..400).filter_map(|seed| {
            let resort = &mut Resort::new(seed);
            engaged(resort);
            change(resort);
            resort.act(0, Charm).unwrap();
            resort.event(what).map(|event| event.numbers[0])
        });
        let (sum, count) = blows.fold((0, 0), |(sum, count), blow| (sum + blow, count + 1));
        sum / count
    };
    let hit = message!("bout.hit");
    let answer = message!("bout.their_parry");
    // (20 + 4) × (134 + 20) / 16 is 231.
    assert!(force(|_| {}, hit).abs_diff(231) < 8 && force(|_| {}, answer).abs_diff(231) < 8);
    assert!(force(|resort| resort.people[0].attributes[STAMINA] = 288, hit).abs_diff(462) < 16);
    assert!(force(|resort| resort.people[0].toy = 44, hit).abs_diff(462) < 16);
    assert!(force(|resort| resort.config.set(ConfigKey::MinusHp, 50), hit).abs_diff(115) < 4);
    assert!(force(|resort| resort.people[0].defense = 68, answer).abs_diff(115) < 4);
}

#[test]
fn the_winner_takes_cash_and_the_better_gear_and_the_loser_a_tenth_less_experience() {
    for i_win in [true, false] {
        let resort = &mut Resort::new(1);
        let (me, them) = engaged(resort);
        let (winner, loser) = if i_win { (me, them) } else { (them, me) };
        resort.people[loser].cash = 777;
        resort.people[loser].bank = 55;
        resort.people[loser].toy = 21;
        resort.people[loser].defense = 19;
        if i_win {
            resort.people[me].encounter.interest = 1
        } else {
            resort.people[me].interest = 1;
            resort.people[me].encounter.interest = 99_999;
        }
        resort.see_it_through(me);
        let winner = resort.people[winner];
        let loser = resort.people[loser];
        assert_eq!((winner.cash, winner.toy, winner.defense), (1_000_777, 21, 20));
        assert_eq!((loser.cash, loser.bank, loser.toy, loser.defense), (0, 55, 20, 19));
        assert_eq!(
            (loser.experience, loser.level, loser.person.beaten_in),
            (threshold(20) - threshold(20) / 10, 20, 1)
        );
        assert!(winner.experience > threshold(20));
        assert_eq!({ resort.people[me].earplugs }, 29);
    }
}

#[test]
fn the_rare_defense_ends_a_challenge_at_its_first_answer() {
    let resort = &mut Resort::new(1);
    let (me, them) = pair(resort);
    resort.people[them].defense = RARE_GEAR;
    resort.act_on(me, Challenge, Some(them)).unwrap();
    resort.act(me, Charm).unwrap();
    assert!(resort.happened(message!("bout.lost")));
}

#[test]
fn without_earplugs_one_in_five_catches_an_earworm_unless_they_run() {
    let risk = |earplugs: u16, action: Action| {
        percent(|mut resort| {
            let (me, _) = engaged(&mut resort);
            resort.people[me].earplugs = earplugs;
            resort.people[me].encounter.interest = 1;
            resort.people[me].interest = 99_999;
            while resort.people[me].is_in_encounter() {
                resort.act(me, action).unwrap();
            }
            resort.people[me].has(Flags::EARWORM)
        })
    };
    assert!(risk(0, Charm).abs_diff(20) <= 2);
    assert_eq!((risk(1, Charm), risk(0, Run)), (0, 0));
}

#[test]
fn the_seven_behaviors() {
    let wanted =
        [[Stay, Stay], [Flee, Flee], [Pounce, Flee], [Stay, Flee], [Pounce, Stay], [Stay, Pounce], [Pounce, Pounce]];
    let resort = &mut Resort::new(1);
    let [host, weaker, equal, stronger] = [20, 18, 20, 22].map(|level| resort.veteran(level));
    for (behavior, [to_weaker, to_stronger]) in (0..).zip(wanted) {
        resort.people[host].behavior = behavior;
        let about = |who: usize| {
            RosterCard::of(&resort.people[host]).reaction(&RosterCard::of(&resort.people[who]), &resort.config, 1)
        };
        assert_eq!([weaker, equal, stronger].map(about), [to_weaker, to_stronger, to_stronger], "{behavior}");
    }
}

#[test]
fn someone_who_flees_is_cornered_three_times_in_ten_and_otherwise_next_door() {
    let cornered = percent(|mut resort| {
        let (me, them) = pair(&mut resort);
        resort.people[them].behavior = 1;
        resort.act_on(me, Meet, Some(them)).unwrap();
        let here = resort.people[me].person.room;
        let there = resort.people[them].person.room;
        assert!(here == there || (0..6).any(|way| resort.grounds.0[usize::from(here)].exit(way) == there));
        here == there
    });
    assert!(cornered.abs_diff(30) <= 3, "{cornered}");
}

#[test]
fn an_ambush_happens_in_the_dark_but_not_in_a_safe_room_nor_to_someone_far_below() {
    for (flag, level, ambushed) in
        [(RoomFlags::DARK, 20, true), (RoomFlags::SAFE, 20, false), (RoomFlags::DARK, 14, false)]
    {
        let resort = &mut Resort::new(1);
        let me = resort.veteran(level);
        let them = resort.veteran(20);
        let room = resort.room_where(|room| room.flags == RoomFlags::EXISTS | flag);
        resort.people[me].person.room = room;
        resort.people[them].person.room = room;
        resort.people[them].behavior = 6;
        resort.act_on(me, Meet, Some(them)).unwrap();
        assert_eq!(resort.people[me].encounter.kind == EncounterKind::AMBUSH, ambushed);
    }
}

fn in_hall(resort: &mut Resort, level: u16) -> usize {
    let me = resort.veteran(level);
    resort.send_to(me, Facility::Hall);
    assert_eq!(resort.act(me, EnterHall), Err(message!("refuse.no_key")));
    resort.people[me].person.flags.insert(Flags::KEY);
    resort.act(me, EnterHall).unwrap();
    me
}

#[test]
fn twenty_doors_and_an_owner_make_a_champion() {
    let resort = &mut Resort::new(1);
    let me = in_hall(resort, 200);
    let mut levels = vec![];
    while !resort.outcome.champion {
        resort.act(me, KNOCK()).unwrap();
        levels.push(resort.people[me].encounter.level);
        resort.see_it_through(me);
    }
    assert_eq!(levels, [1, 3, 6, 10, 13, 17, 21, 25, 30, 34, 39, 45, 50, 56, 62, 68, 75, 81, 88, 96, 100]);
    assert_eq!({ resort.people[me].round.moves }, 80);
}

#[test]
fn the_hall_takes_a_key_once_a_round_and_gives_back_the_soaks() {
    let resort = &mut Resort::new(1);
    let me = in_hall(resort, 20);
    resort.config.set(ConfigKey::VkrMoves, 1);
    resort.people[me].round.soaks = 3;
    resort.act(me, KNOCK()).unwrap();
    resort.see_it_through(me);
    resort.act(me, LeaveHall).unwrap();
    let round = resort.people[me].round;
    assert_eq!((round.moves, round.soaks, resort.people[me].has(Flags::KEY)), (79, 0, false));
    resort.config.set(ConfigKey::VkrKey, 0);
    assert_eq!(resort.act(me, EnterHall), Err(message!("refuse.hall_again")));
    let _ = (resort.act(me, EndRound), resort.act(me, BeginRound));
    assert_eq!(resort.act(me, EnterHall), Ok(()));
}

#[test]
fn each_of_the_four_owners_is_someones() {
    let resort = &mut Resort::new(1);
    let me = resort.guest();
    let me = &mut resort.people[me];
    me.round.door = 21;
    let owners = [(MALE, STRAIGHT), (FEMALE, GAY), (FEMALE, STRAIGHT), (MALE, GAY), (MALE, BI), (FEMALE, BI)].map(
        |(gender, preference)| {
            me.person.gender = gender;
            me.person.preference = preference;
            assert!(prefers(gender, preference, me.gender_behind_door()));
            me.owner()
        },
    );
    assert_eq!(owners, [0, 1, 2, 3, 1, 3]);
}

/// What an item does to an equal with 886 Interest, before their answer: the amount taken, and one's own Interest.
fn effect(seed: u64, number: i32) -> (Resort, i32, i32) {
    let item = Item::known(number);
    let mut resort = Resort::new(seed);
    let (me, _) = engaged(&mut resort);
    resort.act(me, Use(item, 0)).unwrap();
    assert_eq!((resort.people[me].count(item), resort.people[me].poise), (0, 443 - resort.people[me].effort(item)));
    let taken = 886 - resort.people[me].encounter.interest;
    let own = resort.event(message!("item.refilled")).map_or(886, |event| event.numbers[0]);
    (resort, taken, own)
}

#[test]
fn the_items_for_encounters() {
    assert_eq!(
        [4, 7, 9, 10].map(|item| effect(1, item)).map(|(_, taken, own)| (taken, own)),
        [(443, 886), (797, 886), (0, 1772), (0, 4430)]
    );
    assert!((221..=369).contains(&effect(1, 2).1));
    for (item, catches, backfires) in [(3, 35, 10), (8, 90, 4)] {
        let odds = |what| percent(|resort| effect(resort.seed, item).0.happened(what));
        assert!(
            odds(message!("item.caught")).abs_diff(catches) <= 2
                && odds(message!("item.backfired")).abs_diff(backfires) <= 2
        );
    }
    let (mut resort, ..) =
        (0..).map(|seed| effect(seed, 8)).find(|(resort, ..)| resort.happened(message!("item.caught"))).unwrap();
    resort.see_it_through(0);
    assert!(resort.people[1].has(Flags::EARWORM));
}

#[test]
fn an_item_needs_its_place_its_co_ordination_and_its_first_showing() {
    let resort = &mut Resort::new(1);
    let (me, _) = engaged(resort);
    resort.people[me].items = [2; 16];
    resort.people[me].interest = 800;
    for item in [1, 5, 6, 11, 12, 13, 14, 15, 16].map(Item::known) {
        assert_eq!(resort.act(me, Use(item, 1)), Err(message!("refuse.useless")), "{item:?}");
    }
    resort.act(me, Use(Item::known(2), 0)).unwrap();
    assert_eq!(resort.act(me, Use(Item::known(2), 0)), Err(message!("refuse.seen_that")));
    assert_eq!(resort.act(me, Use(Item::known(7), 0)), Err(message!("refuse.no_poise")));
    resort.people[me].items[3] = 0;
    assert_eq!(resort.act(me, Use(Item::known(4), 0)), Err(message!("refuse.no_item")));
}

#[test]
fn the_items_for_the_hall_and_the_road() {
    let resort = &mut Resort::new(1);
    let me = in_hall(resort, 40);
    resort.people[me].items = [1; 16];
    resort.people[me].interest = 5;
    resort.act(me, Use(Item::known(12), 0)).unwrap();
    resort.act(me, KNOCK()).unwrap();
    resort.act(me, Use(Item::known(1), 0)).unwrap();
    assert_eq!((resort.people[me].round.door, resort.event(message!("item.refilled")).unwrap().numbers[0]), (6, 2936));
    resort.see_it_through(me);
    resort.act(me, LeaveHall).unwrap();

    assert_eq!(resort.act(me, Use(Item::known(11), 799)), Err(message!("refuse.no_room")));
    resort.act(me, Use(Item::known(11), 3)).unwrap();
    assert_eq!((resort.people[me].person.room, resort.people[me].round.moves), (3, 80));
    assert_eq!(resort.act(me, Deposit(5)), Err(message!("refuse.not_here")));
    for action in [
        Use(Item::known(14), 0),
        Deposit(5),
        Use(Item::known(15), 0),
        Use(Item::known(13), 0),
        Use(Item::known(16), 4),
        Use(Item::known(5), 0),
    ] {
        resort.act(me, action).unwrap();
    }
    assert_ne!({ resort.people[me].person.room }, 3);
    assert_eq!([5, 11, 13, 14, 15, 16].map(Item::known).map(|item| resort.people[me].count(item)), [0, 0, 1, 0, 0, 0]);
}
