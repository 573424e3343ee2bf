//! Breed on the simulated machine.

mod bot;
mod calls;
mod campaign;
mod prizes;
mod rules;
mod scenarios;

use super::rules::Colony;
use super::scenario::{Audience, Catalogue, Faults, Scenario};
use doorjamb::prelude::Random;
use doorjamb_sim::{self as sim, Drive};
use std::string::String;
use std::vec::Vec;
use zerocopy::FromZeros;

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

fn found(scenario: &Scenario, seed: u64) -> Colony {
    let mut colony = Colony::new_zeroed();
    colony.found(&scenario.start, &scenario.goals, Random::new(seed));
    colony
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
    let (drive, mut scenario) = (Drive::new(), Scenario::default());
    drive.write("SCEN1.SCN", bytes);
    sim::boot(&drive, "");
    super::scenario::read(b"SCEN1.SCN", &mut scenario, &mut Faults::new(Audience::Check)).then_some(scenario)
}
