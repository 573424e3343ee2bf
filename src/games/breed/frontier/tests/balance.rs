//! Whole months, played by bots. `cargo dos simulate` prints the tables.

use super::books::Memory;
use super::bots::{Bot, Style};
use crate::games::breed::frontier::rules::message::Kind;
use crate::games::breed::frontier::rules::seat::{SeatNumber, Source};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::Random;
use std::string::String;
use std::vec::Vec;
use std::{format, println, thread};

/// Plays a month, in which the bots call in another order each day.
fn play_month(seed: u32, styles: &[Style]) -> (Memory, Vec<Bot>) {
    let random = &mut Random::new(seed.into());
    let mut memory = Memory::new(seed);
    let mut bots: Vec<_> = styles.iter().map(|&style| Bot::new(style, random.below(1000))).collect();
    for day in 1..=30 {
        memory.go_to(day);
        random.shuffle(&mut bots);
        bots.iter_mut().for_each(|bot| bot.call(&mut memory));
    }
    memory.end_month();
    assert_eq!(memory.voyages.len(), 0, "all that was sent has arrived");
    (memory, bots)
}

/// Sums over the months, for one style or for the computer's races.
#[derive(Default, Clone)]
struct Tally {
    seats: i32,
    wins: i32,
    renown: [i32; Source::ALL.len()],
    people: i32,
    stages: i32,
    cruisers: i32,
    attacks: i32,
    victories: i32,
}

impl Tally {
    fn add(&mut self, memory: &Memory, number: SeatNumber) {
        let seat = memory.seat(number);
        let battles = || memory.news.iter().filter(|news| news.is(Kind::Battle) && news.sender == number);
        self.seats += 1;
        self.wins += i32::from(memory.system.leader == number);
        for source in Source::ALL {
            self.renown[source as usize] += seat.renown_from(source);
        }
        self.people += seat.colony.people;
        self.stages += i32::from(seat.stages);
        self.cruisers += seat.ships(Unit::Cruiser);
        self.attacks += battles().count() as i32;
        self.victories += battles().filter(|news| news.battle.is_won()).count() as i32;
    }

    fn mean_renown(&self) -> i32 {
        self.renown.iter().sum::<i32>() / self.seats
    }

    fn row(&self, name: &str) -> String {
        let sums =
            self.renown.into_iter().chain([self.people, self.stages, self.cruisers, self.attacks, self.victories]);
        let means: String = sums.map(|sum| format!("{:9}", sum / self.seats)).collect();
        format!("{name:10}{:5}{:9}{means}\n", self.wins, self.mean_renown())
    }
}

/// Gives a tally for each of [`Style::ALL`], and then the computer's.
fn play_months(title: &str, months: u32, styles: &[Style]) -> Vec<Tally> {
    let play_every_other = |first| Vec::from_iter((first..months).step_by(2).map(|seed| play_month(seed, styles)));
    let results = thread::scope(|scope| {
        let odd = scope.spawn(|| play_every_other(1));
        [play_every_other(0), odd.join().unwrap()]
    });
    let mut tallies = std::vec![Tally::default(); Style::ALL.len() + 1];
    for (memory, bots) in results.iter().flatten() {
        for bot in bots {
            tallies[bot.style as usize].add(memory, bot.number);
        }
        for number in memory.system.seat_numbers().filter(|number| number.is_computer()) {
            tallies[Style::ALL.len()].add(memory, number);
        }
    }
    let mut table = format!("\nThe Frontier, {title}: {months} months. All but the wins are means for a seat.\n");
    table += "           Wins   Renown   Colony   Beacon Outposts    Trade      War";
    table += "   People   Stages Cruisers  Attacks      Won\n";
    let names = Style::ALL.map(|style| format!("{style:?}")).into_iter().chain(["Computer".into()]);
    table.extend(names.zip(&tallies).filter(|(_, tally)| tally.seats != 0).map(|(name, tally)| tally.row(&name)));
    println!("{table}");
    tallies
}

#[test]
fn no_style_wins_half_of_the_months_and_each_active_one_wins_some() {
    let tallies = play_months("five callers", 100, &Style::ALL);
    assert!(tallies.iter().all(|tally| tally.wins <= 50));
    for style in [Style::Builder, Style::Trader, Style::Raider, Style::Latecomer] {
        assert!(tallies[style as usize].wins >= 2, "{style:?}");
    }
    assert_eq!(tallies[Style::Absentee as usize].wins, 0);
}

#[test]
fn a_lone_caller_has_a_race_with_the_computer() {
    let builder = play_months("a builder alone", 10, &[Style::Builder]);
    let computers = &builder[Style::ALL.len()];
    assert!(builder[Style::Builder as usize].wins >= 5);
    assert!(2 * computers.mean_renown() > builder[Style::Builder as usize].mean_renown());
    assert!(computers.attacks >= 3 * computers.seats);
    let absentee = play_months("an absentee alone", 10, &[Style::Absentee]);
    assert!(absentee[Style::Absentee as usize].wins <= 2);
}

#[test]
fn among_fifty_callers_every_active_style_does_about_as_well() {
    let tallies = play_months("fifty callers", 2, &Style::ALL.repeat(10));
    let means = [Style::Builder, Style::Trader, Style::Raider].map(|style| tallies[style as usize].mean_renown());
    assert!(3 * means.iter().min().unwrap() > 2 * means.iter().max().unwrap(), "{means:?}");
}
