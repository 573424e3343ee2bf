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
fn every_scenario_pays_once_in_each_month() {
    let player = &mut MonthlyPlayer::<Governor>::new_zeroed();
    for season in 0..3 {
        enter(player, season);
        assert!((1..=999).all(|scenario| win(player, scenario) == Prize::Points(500)));
        assert!((1..=999).all(|scenario| win(player, scenario) == Prize::AlreadyPaid));
        assert_eq!({ player.score }, 999 * 500);
    }
}

#[test]
fn in_any_order_a_months_first_win_of_a_scenario_is_paid_and_no_other() {
    let random = &mut Random::new(7);
    let player = &mut MonthlyPlayer::<Governor>::new_zeroed();
    for season in 0..40 {
        enter(player, season);
        let mut paid = BTreeSet::new();
        for _ in 0..random.below(150) {
            let scenario = 1 + random.below(60) as u16;
            assert_eq!(win(player, scenario) == Prize::Points(500), paid.insert(scenario));
        }
    }
}
