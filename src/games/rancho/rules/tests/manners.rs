//! Moods and their answers, walkovers, strangers, and the Hall's characters.

use super::{Resort, percent};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::Action::{self, Challenge, Charm, Finish, Knock, Run, Stroll};
use crate::games::rancho::rules::character::{BI, Ending, FEMALE, GAY, Handle, MALE, STRAIGHT};
use crate::games::rancho::rules::figures::{RARE_GEAR, fair_experience, hall_prize, stride};
use crate::games::rancho::rules::manner::{Approach, Manner};
use crate::games::rancho::rules::stranger::{self, Stranger};
use crate::games::rancho::rules::{Outcome, grant_experience};
use std::collections::BTreeSet;

/// Begins an encounter of a new player of level 20 with a stranger.
pub fn meet(resort: &mut Resort, levels_above: i8, manner: Manner) -> usize {
    let me = resort.veteran(20);
    let stranger = Stranger { handle: Handle::new(b"Stranger", 7), gender: MALE, levels_above, manner };
    let (people, mut context) = resort.parts();
    stranger::begin(&mut people[me], &stranger, &mut context, &mut Outcome::default());
    me
}

fn name() -> Handle {
    Handle::new(b"Host", 7)
}

fn before_door(resort: &mut Resort, level: u16, door: u8) -> usize {
    let me = resort.veteran(level);
    resort.people[me].round.door = door;
    me
}

#[test]
fn the_right_approach_always_lands_half_as_hard_again_and_a_wrong_one_never() {
    let mut sum = 0;
    for seed in 0..400 {
        for approach in Approach::ALL {
            let resort = &mut Resort::new(seed);
            let me = meet(resort, 0, Manner::FICKLE);
            let before = resort.people[me].encounter;
            resort.act(me, Action::Approach(approach)).unwrap();
            let taken = before.interest - resort.people[me].encounter.interest;
            assert_eq!(taken != 0, approach == before.mood);
            sum += taken;
        }
    }
    // A plain remark takes 231.
    assert!((sum / 400).abs_diff(346) < 12, "{}", sum / 400);
}

#[test]
fn a_manner_is_the_mood_half_of_the_time_and_the_fickle_never_repeat_one() {
    for (manner, usual) in Manner::ALL.into_iter().zip(Approach::ALL) {
        let share = percent(|mut resort| {
            let me = meet(&mut resort, 0, manner);
            resort.people[me].encounter.mood == usual
        });
        assert!(share.abs_diff(50) <= 3, "{manner:?}: {share}");
    }
    let resort = &mut Resort::new(1);
    let me = meet(resort, 0, Manner::FICKLE);
    resort.people[me].interest = 1_000_000;
    resort.people[me].encounter.interest = 1_000_000;
    for _ in 0..100 {
        let last = resort.people[me].encounter.mood;
        resort.act(me, Charm).unwrap();
        assert_ne!(resort.people[me].encounter.mood, last);
    }
}

#[test]
fn without_manners_there_is_only_plain_charm() {
    let resort = &mut Resort::new(1);
    resort.config.set(ConfigKey::Manners, 0);
    let me = meet(resort, 0, Manner::VAIN);
    assert_eq!(resort.act(me, Action::Approach(Approach::FLATTER)), Err(message!("refuse.not_now")));
}

#[test]
fn the_gauge_follows_the_others_interest() {
    let resort = &mut Resort::new(1);
    let me = meet(resort, 0, Manner::VAIN);
    resort.people[me].interest = 1_000_000;
    while let Some(encounter) = resort.people[me].encounter() {
        assert!((255 - i32::from(encounter.spent)).abs_diff(encounter.interest * 255 / 886) <= 4);
        resort.act(me, Charm).unwrap();
    }
}

#[test]
fn an_encounter_with_a_stranger_has_an_ending_and_moves_no_cash_or_experience() {
    for (levels_above, action, ending) in
        [(-15, Charm, Ending::WON), (60, Charm, Ending::LOST), (-15, Run, Ending::FLED)]
    {
        let resort = &mut Resort::new(1);
        let me = meet(resort, levels_above, Manner::GLUM);
        let untouched = resort.veteran(20);
        while resort.people[me].ending().is_none() {
            resort.act(me, action).unwrap();
            assert!(resort.outcome.news.is_empty());
        }
        let [me, untouched] = [me, untouched].map(|who| resort.people[who]);
        assert!(me.ending() == Some(ending) && !me.is_in_encounter());
        assert_eq!((me.cash, me.experience, me.person.beaten_in), (untouched.cash, untouched.experience, 0));
    }
}

#[test]
fn granted_experience_brings_its_levels() {
    let resort = &mut Resort::new(1);
    let me = resort.veteran(19);
    let outcome = &mut Outcome::default();
    let (people, mut context) = resort.parts();
    grant_experience(&mut people[me], fair_experience(19), &mut context, outcome);
    assert!(people[me].level == 19 && outcome.events.is_empty());
    grant_experience(&mut people[me], stride(19), &mut context, outcome);
    assert!(people[me].level == 20 && outcome.events[0].what == message!("level.up") && outcome.news.len() == 1);
}

#[test]
fn a_walkover_is_won_in_one_action_and_the_rare_defense_is_never_one() {
    let won = percent(|mut resort| {
        let me = meet(&mut resort, -9, Manner::VAIN);
        assert!(resort.people[me].encounter.is_walkover(&resort.people[me], &resort.config));
        let before = resort.people[me];
        resort.act(me, Finish).unwrap();
        let lost = [before.encounter.interest, before.interest - resort.people[me].interest];
        resort.event(message!("bout.walkover")).is_some_and(|event| event.numbers == lost)
    });
    assert_eq!(won, 100);
    for (levels_above, defense) in [(0, 20), (-19, RARE_GEAR)] {
        let resort = &mut Resort::new(1);
        let me = meet(resort, levels_above, Manner::VAIN);
        resort.people[me].encounter.defense = defense;
        assert!(!resort.people[me].encounter.is_walkover(&resort.people[me], &resort.config));
    }
}

#[test]
fn each_character_has_a_soft_spot_that_no_mood_shows_and_that_counts_triple_once() {
    let doors = [5, 10, 15, 20].map(|door| (door, FEMALE, BI));
    let owners = [(21, MALE, STRAIGHT), (21, FEMALE, GAY), (21, FEMALE, STRAIGHT), (21, MALE, GAY)];
    let mut hints = BTreeSet::new();
    for (door, gender, preference) in doors.into_iter().chain(owners) {
        let resort = &mut Resort::new(1);
        let me = before_door(resort, 20, door);
        resort.people[me].person.gender = gender;
        resort.people[me].person.preference = preference;
        resort.people[me].interest = 900_000_000;
        let host = resort.people[me].host(&resort.config).unwrap();
        resort.act(me, Knock(name())).unwrap();
        assert!(resort.happened(host.hint) && hints.insert(host.hint));
        resort.people[me].encounter.interest = 1_000_000;
        for _ in 0..40 {
            assert_ne!(resort.people[me].encounter.mood, host.soft_spot);
            resort.act(me, Charm).unwrap();
        }
        resort.act(me, Action::Approach(host.soft_spot)).unwrap();
        assert!((519..=866).contains(&resort.event(message!("bout.landed")).unwrap().numbers[0]));
        assert!(resort.happened(host.touched));
        resort.act(me, Action::Approach(host.soft_spot)).unwrap();
        assert!(!resort.happened(host.touched));
    }
}

#[test]
fn only_the_first_win_over_a_character_is_a_milestone_and_only_then_is_the_door_easy() {
    let resort = &mut Resort::new(1);
    let me = before_door(resort, 60, 5);
    assert_eq!(resort.act(me, Stroll(name())), Err(message!("refuse.not_now")));
    resort.act(me, Knock(name())).unwrap();
    resort.see_it_through(me);
    assert_eq!(resort.event(message!("hall.milestone")).unwrap().numbers, [5, 5 * hall_prize(13)]);
    assert!(resort.outcome.news.iter().any(|news| news.what == message!("news.milestone")));
    resort.people[me].round.door = 5;
    resort.act(me, Stroll(name())).unwrap();
    assert!(resort.happened(message!("hall.easy")) && resort.outcome.news.is_empty());
    assert_eq!(resort.people[me].round.door, 6);
}

#[test]
fn no_door_is_easy_for_the_tired_nor_takes_the_last_earplugs_or_a_move_that_is_not_there() {
    let changes: [fn(&mut Resort); 5] = [
        |resort| resort.people[0].interest /= 3,
        |resort| resort.people[0].earplugs = 3,
        |resort| resort.people[0].round.door = 14,
        |resort| resort.config.set(ConfigKey::QuickHall, 0),
        |resort| resort.config.set(ConfigKey::VkrMoves, 1),
    ];
    for change in changes {
        let resort = &mut Resort::new(1);
        let me = before_door(resort, 60, 1);
        resort.people[me].round.moves = 0;
        assert!(resort.people[me].is_before_easy_door(&resort.config));
        change(resort);
        assert!(!resort.people[me].is_before_easy_door(&resort.config));
    }
}

#[test]
fn a_loser_has_a_note_for_their_experience_and_for_each_piece_of_gear() {
    let resort = &mut Resort::new(1);
    let me = resort.veteran(20);
    let them = resort.veteran(20);
    resort.people[them].toy = 31;
    resort.people[them].defense = 22;
    let tenth = resort.people[them].experience / 10;
    resort.act_on(me, Challenge, Some(them)).unwrap();
    resort.people[me].encounter.interest = 1;
    resort.see_it_through(me);
    let notes = std::vec::Vec::from_iter(resort.outcome.notes.iter().map(|note| (note.what, note.amount)));
    let wanted = [
        (message!("news.experience_lost"), tenth),
        (message!("news.toy_lost"), 31),
        (message!("news.defense_lost"), 22),
    ];
    assert_eq!(notes, wanted);
}
