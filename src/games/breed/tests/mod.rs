//! Breed on the simulated machine.

mod balance;
mod best_dates;
pub mod calls;
mod challenge;
mod events;
mod orders;
mod planner;
mod prizes;
mod recipe;
mod release_1;
mod rules;
mod scenarios;
mod screens;
pub mod spoken;

use super::best_dates::{BestDates, Period};
use super::record::PLAYERS;
use super::rules::Colony;
use super::scenario::{Audience, Catalogue, Faults, Scenario};
use doorjamb::prelude::{Lock, Random, Scan};
use doorjamb_sim::{self as sim, Drive};
use std::string::String;
use std::vec::Vec;

fn shipped() -> Vec<Scenario> {
    sim::boot(&Drive::with_assets("breed"), "");
    let mut catalogue = Catalogue::new(b"");
    catalogue.survey(&mut Faults::new(Audience::Log));
    let load = |number| {
        let mut scenario = Scenario::default();
        assert!(catalogue.load(number, &mut scenario));
        scenario
    };
    catalogue.numbers().map(load).collect()
}

/// A colony as a caller gets it.
fn found_with_hazards(scenario: &Scenario, seed: u64) -> Colony {
    let mut colony = Colony::zeros();
    scenario.found(&mut colony, Random::new(seed));
    colony
}

/// A colony with no forts and no events.
fn found(scenario: &Scenario, seed: u64) -> Colony {
    let mut colony = Colony::zeros();
    colony.found(&scenario.start, &scenario.goals, Random::new(seed));
    colony
}

/// Every place among the best dates, as a scenario, a name and a date, in the order of the scenarios.
fn holders(drive: &Drive) -> Vec<(u16, String, i32)> {
    sim::boot(drive, "");
    let lock = Lock::take(1).unwrap();
    let mut store = PLAYERS.open(&lock).unwrap();
    let mut scan = Scan::default();
    let mut holders = Vec::new();
    while let Some(dates) = store.next_row::<BestDates>(&mut scan).unwrap() {
        for place in dates.places(Period::AllTime) {
            holders.push((dates.scenario, String::from_utf8(place.name.bytes().into()).unwrap(), place.date));
        }
    }
    holders.sort_by_key(|&(scenario, ..)| scenario);
    holders
}

/// A scenario's file, with these lines for winning and for losing. The first rule is on line 14.
fn source(number: u16, win: &str, lose: &str) -> String {
    format!(
        "<Scenario>\n{number}\n<Short>\nA trial\n<BeginText>\nDo well.\n<InitVars>\nP 2\nH 1\nA 1\nD 134\nC 5000\n\
         <WinVars>\n{win}\n<LoseVars>\n{lose}\n<End>\n"
    )
}

/// Reads `bytes` as a scenario, and gives it if it can be played.
fn parse(bytes: impl AsRef<[u8]>) -> Option<Scenario> {
    let drive = Drive::new();
    let mut scenario = Scenario::default();
    drive.write("SCEN1.SCN", bytes);
    sim::boot(&drive, "");
    super::scenario::read(b"SCEN1.SCN", &mut scenario, &mut Faults::new(Audience::Check)).then_some(scenario)
}
