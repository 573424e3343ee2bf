//! Equal bankrolls are ranked by who got there first.

use super::super::rules::{Action, Event};
use super::*;

/// Gives `name` a bankroll at that hour of a day in March.
fn reach(name: &str, bankroll: i64, day: u8, hour: u8) {
    sim::set_date(1994, 3, day);
    sim::set_time(hour, 0);
    let mut membership = join(name);
    membership.me.score = bankroll;
    assert_eq!(membership.save(), Ok(Move::Saved));
}

/// Ada joined first and Cy last, and they reached the limit the other way round.
fn three_at_the_limit() -> Drive {
    let drive = door(999);
    drive.write("SLGUPPY.CFG", "NONE\n999\nASCII=TOP.TXT\n");
    sim::boot(&drive, "");
    ["Ada", "Ben", "Cy"].iter().for_each(|name| reach(name, 100, 10, 1));
    reach("Cy", i64::MAX, 20, 22);
    reach("Ben", i64::MAX, 21, 9);
    reach("Ada", i64::MAX, 21, 10);
    drive
}

fn bulletin(drive: &Drive) -> String {
    assert!(look_in(drive, "Visitor"));
    String::from_utf8(drive.read("TOP.TXT").unwrap()).unwrap()
}

fn order(drive: &Drive) -> Vec<String> {
    let text = bulletin(drive);
    let rows = text.lines().filter(|row| row.ends_with(",807") && !row.contains("scorer"));
    Vec::from_iter(rows.map(|row| row.split_whitespace().nth(1).unwrap().to_owned()))
}

#[test]
fn the_first_to_the_limit_leads_the_table_and_wins_the_month() {
    let drive = three_at_the_limit();
    assert_eq!(order(&drive), ["Cy", "Ben", "Ada"]);
    sim::boot(&drive, "Ben /PLAIN");
    sim::type_keys(&["S"]);
    assert_eq!(call::<Guppies>(), Err(Stop::Carrier));
    assert!(sim::screen().contains("You are number 2 of 3."), "{}", sim::screen());
    sim::set_date(1994, 4, 1);
    assert!(bulletin(&drive).contains("high scorer: Cy with"));
}

#[test]
fn a_place_is_kept_by_standing_still_and_lost_by_falling_back() {
    let drive = three_at_the_limit();
    assert!(look_in(&drive, "Ben"));
    reach("Cy", i64::MAX, 22, 1);
    assert_eq!(order(&drive), ["Cy", "Ben", "Ada"]);
    reach("Cy", 5, 22, 2);
    reach("Cy", i64::MAX, 22, 3);
    assert_eq!(order(&drive), ["Ben", "Ada", "Cy"]);
}

#[test]
fn the_joker_gives_back_the_place_too() {
    let drive = three_at_the_limit();
    sim::set_date(1994, 3, 25);
    let mut cy = join("Cy");
    // A deal in which the first bet loses and the second turns the Joker.
    let bet = Action::Bet(1, super::super::rules::Guess::Higher);
    let is_wanted = |&seed: &u64| {
        let mut me = cy.me;
        me.data.random = Random::new(seed);
        me.deal(&cy.calendar);
        [me.act(bet).event, me.act(bet).event] == [Event::Lost, Event::Joker]
    };
    cy.me.data.random = Random::new((0..).find(is_wanted).unwrap());
    cy.me.deal(&cy.calendar);
    for _ in 0..2 {
        cy.me.act(bet);
        assert_eq!(cy.save(), Ok(Move::Saved));
    }
    assert_eq!(order(&drive), ["Cy", "Ben", "Ada"]);
}

#[test]
fn one_who_only_draws_level_has_not_passed() {
    let drive = door(1);
    sim::boot(&drive, "");
    reach("Ben", 100, 10, 1);
    reach("Ada", 500, 10, 2);
    assert!(look_in(&drive, "Ada"));
    reach("Ben", 500, 10, 3);
    assert!(look_in(&drive, "Ada") && !sim::screen().contains("passed"));
    reach("Ben", 501, 10, 4);
    assert!(look_in(&drive, "Ada") && sim::screen().contains("Ben has passed you. You are 2nd."));
}
