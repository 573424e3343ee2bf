//! Rounds, walking, levels and employees.

use super::{Resort, percent};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::RoomFlags;
use crate::games::rancho::rules::Action::*;
use crate::games::rancho::rules::character::{Flags, ILL};
use crate::games::rancho::rules::figures::{RARE_GEAR, threshold};
use crate::games::rancho::rules::staff;
use std::collections::BTreeSet;

/// Takes the first exit.
fn walk(resort: &mut Resort, who: usize) -> bool {
    (0..6).any(|way| resort.act(who, Go(way)).is_ok())
}

#[test]
fn three_rounds_a_day_whatever_the_date_of_the_last() {
    let resort = &mut Resort::new(1);
    let me = resort.guest();
    let mut rounds_on = |day| {
        resort.day = day;
        (0..9).filter(|_| resort.act(me, BeginRound).and_then(|()| resort.act(me, EndRound)).is_ok()).count()
    };
    assert_eq!([10, 10, 400, 400, 11].map(&mut rounds_on), [3, 0, 3, 0, 3]);
}

#[test]
fn leaving_a_room_costs_a_move_unless_it_is_free() {
    let resort = &mut Resort::new(1);
    let me = resort.veteran(5);
    resort.people[me].round.moves = 0;
    assert!(!walk(resort, me));
    resort.people[me].person.room = resort.room_where(|room| room.flags.contains(RoomFlags::FREE));
    assert!(walk(resort, me));
    assert!(resort.people[me].has_seen(resort.people[me].person.room));
}

#[test]
fn fifteen_moves_in_a_hundred_bring_one_of_thirteen_kinds_of_event() {
    let mut kinds = BTreeSet::new();
    let mut eventful = 0;
    for seed in 0..10_000 {
        let resort = &mut Resort::new(seed);
        let me = resort.veteran(5);
        resort.people[me].round.keys = [0; 4];
        resort.people[me].interest = 50;
        walk(resort, me);
        eventful += resort.outcome.events.len();
        kinds.extend(resort.outcome.events.iter().map(|event| event.what));
    }
    assert!(eventful.abs_diff(1500) < 120, "{eventful}");
    assert_eq!(kinds.len(), 13);
}

#[test]
fn only_those_above_level_90_find_the_rare_gear() {
    for (level, finds) in [(90, false), (91, true)] {
        let resort = &mut Resort::new(1);
        let me = resort.veteran(level);
        for _ in 0..20_000 {
            resort.people[me].round.moves = 9;
            let way = resort.people[me].roll(6) as u8;
            let _ = resort.act(me, Go(way));
        }
        assert_eq!((resort.people[me].toy == RARE_GEAR, resort.people[me].defense == RARE_GEAR), (finds, finds));
    }
}

#[test]
fn four_keys_move_each_round_and_jingle_from_next_door() {
    let resort = &mut Resort::new(1);
    let me = resort.veteran(5);
    let first = resort.people[me].round.keys;
    let _ = (resort.act(me, EndRound), resort.act(me, BeginRound));
    assert!(first.iter().all(|&key| key != 0) && first != { resort.people[me].round.keys });
    resort.people[me].person.room = 1;
    let next = resort.grounds.0[1].exit(0);
    let way = (0..6).find(|&way| resort.grounds.0[usize::from(next)].exit(way) > 1).unwrap();
    resort.people[me].round.keys = [resort.grounds.0[usize::from(next)].exit(way), 0, 0, 0];
    resort.act(me, Go(0)).unwrap();
    assert!(resort.happened(message!("key.near")));
    resort.act(me, Go(way)).unwrap();
    assert!(resort.people[me].has(Flags::KEY));
}

#[test]
fn an_earworm_costs_the_day_and_a_fifth_of_interest_or_with_the_tape_a_round() {
    for (take, used, most) in [(false, ILL, 249), (true, 2, 311)] {
        let resort = &mut Resort::new(1);
        let me = resort.veteran(10);
        resort.people[me].person.flags.insert(Flags::EARWORM);
        assert_eq!(resort.act(me, Cure(true)), Err(message!("refuse.no_item")));
        assert!(!walk(resort, me));
        resort.people[me].items[5] = 1;
        resort.act(me, Cure(take)).unwrap();
        assert_eq!(
            (resort.people[me].person.rounds_today, resort.people[me].most_interest, walk(resort, me)),
            (used, most, take)
        );
        let _ = resort.act(me, EndRound);
        resort.night();
        assert_eq!(resort.act(me, BeginRound), Ok(()));
    }
}

#[test]
fn a_new_round_frees_someone_from_a_trap_or_a_room_that_is_gone() {
    for room in [5, 799] {
        let resort = &mut Resort::new(1);
        let me = resort.guest();
        resort.grounds.0[5].flags.insert(RoomFlags::TRAP);
        resort.people[me].person.room = room;
        resort.act(me, BeginRound).unwrap();
        assert_eq!({ resort.people[me].person.room }, 1);
    }
}

#[test]
fn a_level_pays_by_climbpay_and_adds_by_knowledge_and_talent() {
    let resort = &mut Resort::new(1);
    let me = resort.veteran(10);
    let mut me = resort.people[me];
    me.attributes = [50, 50, 100, 40];
    me.cash = 0;
    me.interest = 1;
    staff::gain(&mut me, threshold(11) - threshold(10) - 1, &resort.config);
    assert_eq!({ me.level }, 10);
    staff::gain(&mut me, 1, &resort.config);
    assert_eq!(
        (me.level, me.attributes, me.most_interest, me.interest, me.most_poise),
        (11, [52, 52, 102, 42], 311 + 54, 311 + 54, 155 + 12)
    );
    assert!((376..=628).contains(&{ me.cash }), "twice a wage of 251, give or take a quarter");
}

#[test]
fn employees_advance_by_their_factor_and_the_slow_are_hired_anew() {
    let level_after_20_nights = |advancement| {
        let resort = &mut Resort::new(1);
        resort.config.set(ConfigKey::RobotReRoll, 0);
        let me = resort.veteran(10);
        resort.people[me].person.flags = Flags::EMPLOYEE;
        resort.people[me].person.advancement = advancement;
        (0..20).for_each(|_| resort.night());
        assert_eq!((resort.people[me].attributes[3], resort.people[me].items), (74, [0; 16]));
        resort.people[me].level
    };
    let [still, slow, fast] = [0, 50, 255].map(level_after_20_nights);
    assert!(still == 10 && (18..=22).contains(&slow) && fast > 50, "{still} {slow} {fast}");
    for (advancement, wanted) in [(0, 6), (128, 3), (255, 0)] {
        let rehired = percent(|mut resort| {
            let me = resort.veteran(30);
            resort.people[me].person.flags = Flags::EMPLOYEE;
            resort.people[me].person.advancement = advancement;
            resort.night();
            resort.people[me].level < 30
        });
        assert!(rehired.abs_diff(wanted) <= 1, "{advancement}: {rehired}");
    }
}
