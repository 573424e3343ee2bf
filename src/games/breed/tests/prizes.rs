//! Which wins earn points.

use super::calls::{ada, phone};
use super::{parse, source};
use crate::games::breed::record::{Governor, Prize, count_win};
use crate::games::breed::rules::Hardness;
use crate::games::breed::rules::par::Par;
use doorjamb::prelude::Random;
use doorjamb::prelude::monthly::{Calendar, MonthlyPlayer, bring_up_to_date};
use doorjamb_sim::{self as sim, Drive};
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

#[test]
fn each_turn_under_par_pays_more_and_a_slow_win_pays_half() {
    let points = [0, 10, 39, 40, 41, 60, 500].map(|turns| Par(40).points(Hardness::Fair, turns));
    assert_eq!(points, [2000, 1750, 1025, 1000, 975, 500, 500]);
    assert_eq!(Par(40).points(Hardness::Hard, 40), 2000);
}

#[test]
fn par_follows_from_the_goals_and_keeps_inside_a_deadline() {
    let par = |win, lose| parse(source(1, win, lose)).unwrap().par().0;
    assert_eq!(par("I > 579", ""), 15 + 20);
    assert_eq!(par("I > 579\nP > 2\nU17 > 2", ""), 15 + 20 + 14 + 6);
    assert_eq!(par("I > 579", "D > 153"), 17);
    assert_eq!(par("D > 233", ""), 100);
    assert_eq!(par("U19 > 999999999\nP > 999999999\n$ > 999999999\nD > 999999999", "D < -999999999"), 999);
    assert_eq!(par("I > 579", "D > 134"), 1);
}

#[test]
fn a_faster_win_pays_the_difference_and_the_list_says_what_is_on_offer() {
    let drive = Drive::with_assets("breed");
    drive.write("SCEN1.SCN", source(1, "U4 > 1", ""));
    let row = || phone(&drive, "", "N").lines().nth(2).unwrap().to_owned();
    let win_in = |turns: usize| phone(&drive, "/TURNS=99", &format!("N1\rY{}H\r", "\r".repeat(turns - 1)));
    assert!(row().contains("fair   16    1,000"), "{}", row());
    // One of these Enters refuses an event.
    assert!(win_in(21).contains("for 750 points"));
    assert!(row().contains("fair   16      250"), "{}", row());
    assert!(win_in(8).contains("for 750 more points"));
    assert!(row().contains("fair   16  62/turn"), "{}", row());
    assert!(win_in(9).contains("You have had this month's points"));
    assert_eq!({ ada(&drive).score }, 1500);
}

#[test]
fn best_dates_start_again_each_month_and_those_of_all_time_stand() {
    let drive = Drive::with_assets("breed");
    drive.write("SCEN1.SCN", source(1, "U4 > 1", ""));
    sim::set_date(1994, 3, 31);
    phone(&drive, "", "N1\rYH\r");
    sim::set_date(1994, 4, 1);
    assert!(!phone(&drive, "", "N").contains("Ada Quill"));
    assert!(phone(&drive, "/NAME=Ben_Tide", "N1\rY\rH\r").contains("Nobody has done it sooner this month"));
    assert!(phone(&drive, "", "N").contains("2041.35  2041.36 Ben Tide"));
    assert!(phone(&drive, "", "NB\r").contains("2041.35  2041.35 Ada Quill"));
    let brief = phone(&drive, "", "N1\r");
    assert!(
        brief.contains("Month 1. Ben Tide") && brief.contains("Ever  1. Ada Quill    2041.35 2. Ben Tide"),
        "{brief}"
    );
}
