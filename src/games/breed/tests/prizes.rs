//! Which wins earn points.

use crate::games::breed::record::{Governor, Prize, count_win};
use doorjamb::prelude::Random;
use doorjamb::prelude::monthly::{Calendar, MonthlyPlayer, bring_up_to_date};
use std::collections::BTreeSet;
use zerocopy::FromZeros;

fn enter(player: &mut MonthlyPlayer<Governor>, season: u16) {
    let mut calendar = Calendar::zeros();
    calendar.season = season;
    bring_up_to_date(player, &calendar);
}

fn win(player: &mut MonthlyPlayer<Governor>, scenario: u16) -> Prize {
    player.data.game.scenario = scenario;
    count_win(player)
}

#[test]
fn going_round_200_scenarios_pays_for_32_in_each_month() {
    let player = &mut MonthlyPlayer::<Governor>::new_zeroed();
    for season in 0..3 {
        enter(player, season);
        for scenario in (800..=999).chain(800..=999) {
            win(player, scenario);
        }
        assert_eq!({ player.score }, 32 * 500);
        assert_eq!(win(player, 800), Prize::MonthFull);
        assert_eq!(win(player, 999), Prize::AlreadyPaid);
    }
}

#[test]
fn in_any_order_the_first_32_scenarios_of_a_month_are_paid_once_and_nothing_else_is() {
    let random = &mut Random::new(7);
    let player = &mut MonthlyPlayer::<Governor>::new_zeroed();
    for season in 0..40 {
        enter(player, season);
        let mut paid = BTreeSet::new();
        for _ in 0..random.below(150) {
            let scenario = 1 + random.below(60) as u16;
            let is_due = paid.len() < 32 && paid.insert(scenario);
            assert_eq!(win(player, scenario) == Prize::Points(500), is_due);
        }
    }
}
