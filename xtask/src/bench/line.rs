//! How full the line is kept during long screens.

use super::{Budget, Report};
use doorjamb_dosbox::{Fossil, Machine};
use xtask::board::{Board, Seat};

const RATES: [u32; 5] = [300, 2400, 9600, 38_400, 115_200];
const CTRL_R: &str = "\x12";

/// The least share of the line, and the screen that had it. Slow lines get plain text, or this would take an hour.
fn least_share(machine: &Machine, command: &str, rate: u32) -> (f64, &'static str) {
    let plain = rate < 9600;
    let command = format!("{command} /IDLE=0{}", if plain { " /PLAIN" } else { "" });
    let call = &mut machine.clone().rate(rate).turbo().boot(&command).expect("the machine boots");
    let mut screens = vec![(call.timed_start(), if plain { "menu" } else { "title" })];
    if !plain {
        call.enter(" ");
        screens.push((call.timed("i"), "instructions"));
        call.enter(" ");
        call.enter("p");
        screens.push((call.timed(CTRL_R), "redraw"));
    }
    let shares = screens.into_iter().map(|(timing, name)| (timing.expect("the screen is sent").line_fill, name));
    shares.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are screens")
}

pub fn measure(report: &mut Report, budget: &Budget) {
    let board = Board::new(budget.door);
    for (line, machine) in [("UART", board.machine()), ("FOSSIL", board.machine().fossil(Fossil::Ours))] {
        for rate in RATES {
            let (share, screen) = least_share(&machine, budget.door.command, rate);
            let what = format!("Share of the line, {line} at {rate} bps, least ({screen})");
            report.judge(&what, format!("{:.1}%", share * 100.0), "95%", share >= 0.95);
        }
    }
}
