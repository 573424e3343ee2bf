//! Whole seasons, played by bots on the shipped maze and config. `cargo dos simulate` shows what these print.

use super::Resort;
use super::bots::Bot;
use crate::games::rancho::rules::character::{Character, Flags, Handle};
use crate::games::rancho::rules::figures::gear_price;
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::trade::Trade;
use crate::games::rancho::rules::{Action, Gear};
use crate::games::rancho::{config::ConfigKey, maze::Facility};
use std::vec::Vec;

const SEASONS: u64 = 16;

/// A resort with its staff and two careless guests.
fn open(seed: u64) -> (Resort, Vec<Bot>) {
    let mut resort = Resort::new(seed);
    resort.hire_staff();
    let others = (0..2).map(|_| Bot::new(&mut resort, false)).collect();
    (resort, others)
}

fn pass_day(resort: &mut Resort, bots: &mut [Bot]) {
    bots.iter_mut().for_each(|bot| bot.play_day(resort));
    resort.night();
}

#[test]
fn a_careful_daily_player_is_champion_in_30_to_60_days() {
    println!("\nA careful player. Level on day:  1   3   7  14  21  28 | champion on day | won | lost");
    let days: Vec<_> = (0..SEASONS)
        .map(|seed| {
            let (mut resort, mut bots) = open(seed);
            bots.push(Bot::new(&mut resort, true));
            let mut levels = Vec::new();
            while !bots[2].champion && levels.len() < 90 {
                pass_day(&mut resort, &mut bots);
                levels.push(bots[2].me(&resort).level);
            }
            let shown: std::string::String =
                [1, 3, 7, 14, 21, 28].iter().map(|day| format!("{:4}", levels.get(day - 1).unwrap_or(&0))).collect();
            let me = bots[2].me(&resort);
            println!(
                "  season {seed:2}{:19}{shown} | {:2}, at level {:3} | {:3} | {:2}",
                "",
                levels.len(),
                { me.level },
                bots[2].wins,
                bots[2].losses
            );
            levels.len()
        })
        .collect();
    assert!(days.iter().all(|day| (30..=60).contains(day)), "{days:?}");
}

#[test]
fn a_careless_player_is_not_champion_in_120_days_and_still_gets_on() {
    let mut levels = Vec::new();
    for seed in 0..SEASONS / 2 {
        let (mut resort, mut bots) = open(seed);
        (0..120).for_each(|_| pass_day(&mut resort, &mut bots));
        assert!(bots.iter().all(|bot| !bot.champion));
        levels.extend(bots.iter().map(|bot| bot.me(&resort).level));
    }
    println!("\nCareless players' levels after 120 days: {levels:?}");
    assert!(levels.iter().all(|level| (3..50).contains(level)), "{levels:?}");
}

#[test]
fn a_newcomer_on_day_20_wins_often_and_climbs() {
    println!("\nA newcomer's first three days, from day 20: level | won | lost");
    for seed in 0..SEASONS / 2 {
        let (mut resort, mut bots) = open(seed);
        bots.extend([Bot::new(&mut resort, true), Bot::new(&mut resort, true)]);
        (1..20).for_each(|_| pass_day(&mut resort, &mut bots));
        bots.push(Bot::new(&mut resort, true));
        (0..3).for_each(|_| pass_day(&mut resort, &mut bots));
        let bot = &bots[4];
        let level = bots[4].me(&resort).level;
        println!("  season {seed:2}{:35}{level:3} | {:3} | {:2}", "", bot.wins, bot.losses);
        assert!(level >= 7 && bot.wins >= 15 && bot.wins >= 5 * bot.losses);
    }
}

/// All that could be turned into cash, at the price that it was bought for.
fn worth(me: &Character) -> i64 {
    [me.cash, me.bank, gear_price(me.toy) / 2, gear_price(me.defense) / 2].iter().map(|&sum| i64::from(sum)).sum()
}

fn any_action(me: &mut Character) -> Action {
    let small = me.roll(18) as u8;
    let large = me.roll(3000) - 1000;
    let gear = if me.chance(50) { Gear::Toy } else { Gear::Defense };
    match me.roll(24) {
        0..4 => Action::Go(small % 6),
        4 => Action::Equip(gear, (small * 3).into()),
        5 => Action::BuyItem(Item::known(1 + i32::from(small % 16))),
        6 => Action::BuyEarplugs(small.into()),
        7 => Action::Use(Item::known(1 + i32::from(small % 16)), (large.unsigned_abs() % 300) as u16),
        8 => Action::Deposit(large),
        9 => Action::Soak,
        10 => Action::Soda,
        11 => Action::Study(small),
        12 => Action::Answer(small % 5),
        13 => Action::EnterHall,
        14 => Action::Knock(Handle::new(b"Host", 7)),
        15 => Action::LeaveHall,
        16 => Action::Trade(Trade::Attributes { from: small, to: small / 4, points: large / 100 }),
        17 => Action::Trade(Trade::Poise { to_interest: small < 9, points: large / 20 }),
        18 => Action::Trade(Trade::ForgetSodas),
        19 => Action::Challenge,
        20 => Action::Meet,
        21 => Action::Run,
        _ => Action::Charm,
    }
}

/// Every prize is rationed by the round or by the day. So with the rations gone, nothing that can be repeated pays.
#[test]
fn no_loop_makes_money() {
    let mut resort = Resort::new(1);
    let who = resort.veteran(20);
    let other = resort.veteran(20);
    resort.people[other].person.beaten_in = resort.day;
    resort.people[other].person.flags.insert(Flags::EMPLOYEE);
    let round = &mut resort.people[who].round;
    round.moves = 0;
    round.sodas = resort.config.get(ConfigKey::Drink);
    round.halls = 1;
    let mut allowed = 0;
    for turn in 0..200_000 {
        if turn % 20 == 0 {
            resort.people[who].cash = 100_000;
            resort.send_to(who, Facility::ALL[turn / 20 % 9]);
        }
        let action = any_action(&mut resort.people[who]);
        let before = worth(&resort.people[who]);
        allowed += u32::from(resort.act_on(who, action, Some(other)).is_ok());
        assert!(worth(&resort.people[who]) <= before, "turn {turn}");
    }
    assert!(allowed > 10_000, "{allowed}");
}

/// Whatever a player has done, the next day gives them a round, Interest, and a room that leads somewhere.
#[test]
fn nobody_is_ever_stuck() {
    for seed in 0..20 {
        let (mut resort, bots) = open(seed);
        let who = bots[0].who;
        for _ in 0..10 {
            resort.see_it_through(who);
            let _ = (resort.act(who, Action::Cure(false)), resort.act(who, Action::EndRound));
            resort.night();
            resort.act(who, Action::BeginRound).unwrap();
            let me = resort.people[who];
            assert!(me.interest >= 10 && me.round.moves == 80 && me.cash >= 0 && me.bank >= 0);
            assert!((0..6).any(|way| resort.act(who, Action::Go(way)).is_ok()));
            for _ in 0..1500 {
                let room = resort.people[who].person.room;
                let other =
                    resort.people.iter().position(|them| them.person.room == room).filter(|&other| other != who);
                let action = any_action(&mut resort.people[who]);
                let _ = resort.act_on(who, action, other);
            }
        }
    }
}
