//! Keeping employees in range.

use super::Resort;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::rules::Action::{BeginRound, EndRound};
use crate::games::rancho::rules::character::{Flags, STRAIGHT};

fn staffed() -> Resort {
    let mut resort = Resort::new(1);
    resort.hire_staff();
    resort
}

/// Adds a player of `level`, and gives how many are in their range once they have begun a round.
fn in_range_of_new(resort: &mut Resort, level: u16) -> usize {
    let me = resort.veteran(level);
    resort.muster_rivals(me);
    resort.in_range(me)
}

#[test]
fn a_player_of_any_level_has_fifteen_in_range_whoever_called_before() {
    let resort = &mut staffed();
    for level in [250, 120, 99, 80, 60, 45, 30, 18, 1] {
        assert_eq!(in_range_of_new(resort, level), 15, "level {level}");
    }
    assert_eq!(resort.people.len(), 89, "nobody is hired while there is someone to reassign");
}

#[test]
fn rivals_are_of_the_players_type_and_later_rounds_have_their_share() {
    let resort = &mut staffed();
    let me = resort.veteran(40);
    resort.people[me].person.preference = STRAIGHT;
    for wanted in [15, 10, 5] {
        resort.muster_rivals(me);
        assert_eq!(resort.in_range(me), wanted);
        resort.people[me].level += 20;
        resort.act(me, EndRound).unwrap();
        let _ = resort.act(me, BeginRound);
    }
}

#[test]
fn an_advancement_factor_of_0_means_none_and_so_do_xp_0_and_rivals_0() {
    let changes: [fn(&mut Resort); 3] = [
        |resort| resort.people.iter_mut().for_each(|them| them.person.advancement = 0),
        |resort| resort.config.set(ConfigKey::Xp, 0),
        |resort| resort.config.set(ConfigKey::Rivals, 0),
    ];
    for change in changes {
        let resort = &mut staffed();
        change(resort);
        resort.people[0].person.beaten_in = resort.day;
        assert_eq!((in_range_of_new(resort, 40), resort.people.len()), (0, 81));
    }
}

#[test]
fn nobody_is_sent_down_without_robotreroll() {
    let resort = &mut staffed();
    resort.config.set(ConfigKey::RobotReRoll, 0);
    resort.people.iter_mut().for_each(|them| them.level = 70);
    assert_eq!(in_range_of_new(resort, 1), 0);
}

#[test]
fn relief_is_hired_for_those_who_are_recovering_up_to_three_times_the_staff() {
    let resort = &mut staffed();
    for turn in 0..14 {
        resort.people.iter_mut().for_each(|them| them.person.beaten_in = 1);
        let in_range = in_range_of_new(resort, 40);
        assert!(turn >= 10 || in_range == 15, "{turn}: {in_range}");
    }
    assert_eq!(resort.people.iter().filter(|them| them.has(Flags::EMPLOYEE)).count(), 240);
}
