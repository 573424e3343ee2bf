//! Whole seasons, played by bots on the shipped maze and config. `cargo dos simulate` shows what these print.

use super::bots::{Bot, Style};
use super::manners::meet;
use super::{Resort, percent};
use crate::games::rancho::rules::character::{Character, Ending, Flags, Handle};
use crate::games::rancho::rules::figures::gear_price;
use crate::games::rancho::rules::items::Item;
use crate::games::rancho::rules::manner::{Approach, Manner};
use crate::games::rancho::rules::soda::Pace;
use crate::games::rancho::rules::trade::Trade;
use crate::games::rancho::rules::{Action, Gear};
use crate::games::rancho::{config::ConfigKey, maze::Facility};
use std::vec::Vec;

const SEASONS: u64 = 16;

/// A resort with its staff and two careless guests.
fn open(seed: u64) -> (Resort, Vec<Bot>) {
    let mut resort = Resort::new(seed);
    resort.hire_staff();
    let others = (0..2).map(|_| Bot::new(&mut resort, Style::Careless)).collect();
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
            bots.push(Bot::new(&mut resort, Style::Careful));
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

/// Plays a season on a board of `players` careful bots, of whom one joins every other day, and gives them.
fn careful_board(seed: u64, players: usize) -> (Resort, Vec<Bot>) {
    let mut resort = Resort::new(seed);
    let mut bots = Vec::<Bot>::new();
    resort.hire_staff();
    while !bots.iter().any(|bot| bot.champion) && resort.day <= 60 {
        if bots.len() < players && resort.day % 2 == 1 {
            bots.push(Bot::new(&mut resort, Style::Careful));
        }
        pass_day(&mut resort, &mut bots);
    }
    (resort, bots)
}

#[test]
fn every_player_has_about_15_opponents_in_range_on_every_day_of_a_season() {
    for players in [1, 8] {
        let (resort, bots) = careful_board(1, players);
        let days = bots[0].in_range.len();
        let staff = resort.people.len() - players;
        println!("\nEmployees in range as each day begins, on a board of {players}; the staff ends at {staff}:");
        for day in 1..=days {
            let counts =
                Vec::from_iter((0..players).filter_map(|who| bots[who].in_range.get(day.checked_sub(1 + 2 * who)?)));
            let shown = std::string::String::from_iter(counts.iter().map(|count| format!("{count:3}")));
            print!("  day {day:2}:{shown}{}", if players == 1 && day % 6 != 0 && day != days { "" } else { "\n" });
            assert!(counts.iter().all(|&&count| count >= 15), "day {day}: {counts:?}");
        }
        assert!(days >= 30);
    }
}

#[test]
fn a_player_who_attends_wins_clearly_more_than_one_who_holds_enter() {
    type Play = fn(&mut Character) -> Action;
    let ways: [(&str, Play); 4] = [
        ("answers each mood", |me| Action::Approach(me.encounter.mood)),
        ("goes by the manner alone", |_| Action::Approach(Approach::FLATTER)),
        ("holds Enter", |_| Action::Charm),
        ("guesses", |me| Action::Approach(Approach::ALL[me.roll(4) as usize])),
    ];
    println!("\nWins in 100 at level 20, and keys for each encounter, against: an equal | 3 levels up | 6 levels up");
    let [attending, _, holding, guessing] = ways.map(|(name, play)| {
        print!("  one who {name:50}");
        let rates = [0, 3, 6].map(|levels_above| {
            let keys = std::cell::Cell::new(0);
            let rate = percent(|mut resort| {
                let me = meet(&mut resort, levels_above, Manner::VAIN);
                while resort.people[me].is_in_encounter() {
                    let action = play(&mut resort.people[me]);
                    resort.act(me, action).unwrap();
                    keys.set(keys.get() + 1);
                }
                resort.people[me].ending() == Some(Ending::WON)
            });
            print!(" | {rate:3}%, {:.1}", f64::from(keys.get()) / 2000.0);
            rate
        });
        println!();
        rates
    });
    assert!(attending[0] >= holding[0] + 30 && attending[1] >= holding[1] + 30 && guessing[0] < holding[0]);

    println!("A careful player's season: champion on day | real contests won | keys for each");
    let [attending, holding] =
        [("answering moods", Style::Careful), ("holding Enter", Style::Inattentive)].map(|(name, style)| {
            let mut days = 0;
            let mut contests = 0;
            let mut won = 0;
            let mut keys = 0;
            for seed in 0..4 {
                let (mut resort, _) = open(seed);
                let bots = &mut [Bot::new(&mut resort, style)];
                while !bots[0].champion {
                    pass_day(&mut resort, bots);
                    assert!(resort.day < 90, "{name}");
                }
                days += resort.day - 1;
                contests += bots[0].contests;
                won += bots[0].contests_won;
                keys += bots[0].contest_keys;
            }
            let daily = f64::from(won) / f64::from(days);
            println!("  {name:38}{:3} | {daily:4.1} a day | {:.1}", days / 4, f64::from(keys) / f64::from(contests));
            days
        });
    assert!(attending < holding);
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
        bots.extend([Bot::new(&mut resort, Style::Careful), Bot::new(&mut resort, Style::Careful)]);
        (1..20).for_each(|_| pass_day(&mut resort, &mut bots));
        bots.push(Bot::new(&mut resort, Style::Careful));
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
    match me.roll(27) {
        0..4 => Action::Go(small % 6),
        4 => Action::Equip(gear, (small * 3).into()),
        5 => Action::BuyItem(Item::known(1 + i32::from(small % 16))),
        6 => Action::BuyEarplugs(small.into()),
        7 => Action::Use(Item::known(1 + i32::from(small % 16)), (large.unsigned_abs() % 300) as u16),
        8 => Action::Deposit(large),
        9 => Action::Soak,
        10 => Action::Soda(Pace::Chug),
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
        22 => Action::Approach(Approach::ALL[usize::from(small % 4)]),
        23 => Action::Finish,
        24 => Action::Stroll(Handle::new(b"Host", 7)),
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
