//! The facilities and the trade menu.

use super::{Resort, percent};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::Action::*;
use crate::games::rancho::rules::Gear::{Defense, Toy};
use crate::games::rancho::rules::character::{GAY, Handle, MALE};
use crate::games::rancho::rules::figures::{MOST_AMOUNT, film_fee, soda_prize};
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::soda::{Pace, Prospect};
use crate::games::rancho::rules::trade::Trade as Deal;

const PURSE: i32 = 1_000_000;

/// Someone of level 10, whose wage is $220, at `facility`.
fn at(seed: u64, facility: Facility) -> Resort {
    let mut resort = Resort::new(seed);
    let me = resort.veteran(10);
    resort.send_to(me, facility);
    resort
}

#[test]
fn the_shop_sells_dear_and_buys_at_half() {
    let resort = &mut at(1, Facility::Shop);
    let mut spent = |action| {
        let before = resort.people[0].cash;
        resort.act(0, action).map(|()| before - resort.people[0].cash)
    };
    assert_eq!(spent(Equip(Toy, 20)), Ok(3100 - 366));
    assert_eq!(spent(Equip(Toy, 0)), Ok(-1550));
    assert_eq!(spent(Equip(Toy, 0)), Err(message!("refuse.no_better")));
    assert_eq!(spent(Equip(Defense, 9)), Err(message!("refuse.no_better")));
    assert_eq!(spent(Equip(Defense, 9999)), Err(message!("refuse.no_better")));
    assert_eq!(spent(Equip(Defense, 999)), Err(message!("refuse.no_cash")));
    assert_eq!(spent(BuyEarplugs(10)), Ok(130));
    assert_eq!(spent(BuyItem(Item::known(13))), Ok(660));
    assert_eq!(spent(BuyItem(Item::known(13))), Err(message!("refuse.enough")));
    assert_eq!([0, 17].map(Item::numbered), [None; 2]);
    let me = resort.people[0];
    assert_eq!((me.toy, me.defense, me.earplugs, me.count(Item::known(13))), (0, 10, 40, 1));
}

#[test]
fn the_bank_neither_lends_nor_overflows() {
    let resort = &mut at(1, Facility::Bank);
    resort.act(0, Deposit(600)).unwrap();
    resort.act(0, Deposit(-100)).unwrap();
    assert_eq!((resort.people[0].cash, resort.people[0].bank), (PURSE - 500, 500));
    for amount in [-501, PURSE, i32::MIN, i32::MAX] {
        assert_eq!(resort.act(0, Deposit(amount)), Err(message!("refuse.no_cash")));
    }
    resort.people[0].bank = MOST_AMOUNT;
    assert_eq!(resort.act(0, Deposit(1)), Err(message!("refuse.enough")));
}

#[test]
fn half_of_all_soaks_help_by_how_tired_one_is() {
    // The most Interest is 311.
    for (interest, interests, mosts) in
        [(0, 28..=48, 311..=311), (100, 181..=236, 311..=311), (311, 311..=311, 312..=313)]
    {
        let helped = percent(|resort| {
            let resort = &mut at(resort.seed, Facility::Jacuzzi);
            resort.people[0].interest = interest;
            resort.act(0, Soak).unwrap();
            let now = resort.people[0].interest;
            let most = resort.people[0].most_interest;
            assert!(
                (now, most) == (interest, 311) || interests.contains(&now) && mosts.contains(&most),
                "{now} of {most}"
            );
            (now, most) != (interest, 311)
        });
        assert!(helped.abs_diff(50) <= 3, "{helped}");
    }
    let resort = &mut at(1, Facility::Jacuzzi);
    assert_eq!((0..5).filter(|_| resort.act(0, Soak).is_ok()).count(), 3);
}

#[test]
fn the_slots_return_92_cents_of_a_dollar() {
    let resort = &mut at(1, Facility::Slots);
    (0..200_000).for_each(|_| resort.act(0, Spin(1)).unwrap());
    assert!((PURSE - resort.people[0].cash).abs_diff(200_000 / 12) < 4000, "{}", { resort.people[0].cash });
    for bet in [0, -1, 221] {
        assert_eq!(resort.act(0, Spin(bet)), Err(message!("refuse.bet")));
    }
}

#[test]
fn a_soda_contest_ends_at_the_third_burp_and_every_twentieth_win_trains() {
    let won = percent(|resort| {
        let resort = &mut at(resort.seed, Facility::Bar);
        let them = resort.veteran(10);
        resort.people[0].soda_wins = 19;
        resort.people[0].soda_losses = 19;
        resort.act_on(0, Soda(Pace::Gulp), Some(them)).unwrap();
        let me = resort.people[0];
        let them = resort.people[them];
        let won = resort.happened(message!("soda.won"));
        let burp = if won { message!("soda.their_burp") } else { message!("soda.my_burp") };
        assert_eq!(resort.outcome.events.iter().filter(|event| event.what == burp).count(), 3);
        let wanted = if won { (PURSE + 70, 20, 1, [79; 4]) } else { (PURSE, 19, 0, [74; 4]) };
        assert_eq!((me.cash, me.soda_wins, them.soda_losses, me.attributes), wanted);
        won
    });
    assert!(won.abs_diff(50) <= 3, "{won}");
    let resort = &mut at(1, Facility::Bar);
    let them = resort.veteran(10);
    assert_eq!((0..5).filter(|_| resort.act_on(0, Soda(Pace::Gulp), Some(them)).is_ok()).count(), 3);
    assert!((1..=250).all(|level| (film_fee(level) * 8 / 10..film_fee(level)).contains(&(3 * soda_prize(level)))));
}

#[test]
fn four_films_a_round_each_raise_one_attribute() {
    let resort = &mut at(1, Facility::Films);
    assert_eq!((0..6).filter(|&attribute| resort.act(0, Study(attribute)).is_ok()).count(), 4);
    assert!({ resort.people[0].attributes }.iter().all(|points| (76..=78).contains(points)));
    assert_eq!({ resort.people[0].cash }, PURSE - 4 * 220);
}

#[test]
fn a_terminal_finds_someone_for_a_fee() {
    let resort = &mut at(1, Facility::Terminal);
    let them = resort.guest();
    resort.people[them].person.room = 77;
    resort.act_on(0, Locate, Some(them)).unwrap();
    assert_eq!((resort.event(message!("terminal.found")).unwrap().numbers[0], resort.people[0].cash), (77, PURSE - 44));
}

#[test]
fn every_trade() {
    let after = |deal| {
        let resort = &mut at(1, Facility::Bar);
        resort.people[0].soda_wins = 3;
        resort.people[0].soda_losses = 9;
        resort.act(0, Trade(deal)).map(|()| resort.people[0])
    };
    let me = after(Deal::Gender).unwrap();
    assert_eq!((me.person.gender, me.cash), (MALE, PURSE - 2200));
    let me = after(Deal::Preference(GAY)).unwrap();
    assert_eq!((me.person.preference, me.cash), (GAY, PURSE - 3300));
    assert_eq!({ after(Deal::Attributes { from: 3, to: 0, points: 64 }).unwrap().attributes }, [74 + 51, 74, 74, 10]);
    assert_eq!(after(Deal::Attributes { from: 3, to: 0, points: 65 }).err(), Some(message!("refuse.too_few")));
    let me = after(Deal::ForgetSodas).unwrap();
    assert_eq!((me.soda_wins, me.soda_losses), (0, 0));
    let me = after(Deal::Reroll).unwrap();
    assert_eq!(
        (me.level, me.experience, me.cash, me.toy, me.most_interest, me.person.rounds_today),
        (1, 0, 0, 1, 120, 1)
    );
    assert_eq!(after(Deal::Behavior(4)).unwrap().behavior, 4);
    let me = after(Deal::Poise { to_interest: true, points: 100 }).unwrap();
    assert_eq!((me.most_poise, me.poise, me.most_interest, me.interest), (55, 55, 401, 311));
    assert_eq!(after(Deal::Poise { to_interest: false, points: 302 }).err(), Some(message!("refuse.too_few")));
    assert_eq!(
        [b"Guest", b"Other"].map(|name| after(Deal::Handle(Handle::new(name, 0xAB))).unwrap().cash),
        [PURSE, PURSE - 220]
    );
}

#[test]
fn a_soda_contest_pays_by_the_pace_and_the_opponent_at_the_odds_that_it_shows() {
    for (pace, level, prize) in [(Pace::Sip, 10, 42), (Pace::Chug, 10, 119), (Pace::Gulp, 5, 30), (Pace::Gulp, 30, 126)]
    {
        let shown = std::cell::Cell::new(0);
        let won = percent(|resort| {
            let resort = &mut at(resort.seed, Facility::Bar);
            let them = resort.veteran(level);
            shown.set(Prospect::of(&resort.people[0], &resort.people[them], pace, &resort.config).chance());
            resort.act_on(0, Soda(pace), Some(them)).unwrap();
            let won = resort.happened(message!("soda.won"));
            assert_eq!({ resort.people[0].cash }, PURSE + if won { prize } else { 0 });
            won
        });
        assert!(won.abs_diff(shown.get() as usize) <= 3, "{pace:?}: {won} for {}", shown.get());
    }
}
