//! How full the line is kept during long screens.

use super::{CTRL_R, Plan, Report};
use doorjamb_dosbox::{Fossil, Machine};
use xtask::board::Seat;

const RATES: [u32; 4] = [300, 2400, 38_400, 115_200];

/// The least share of the line, and the screen that had it. Slow lines get one screen, or this would take an hour.
fn least_share(machine: &Machine, plan: &Plan, rate: u32) -> (f64, &'static str) {
    let command = format!("{} /IDLE=0{}", plan.door.command, if rate == 300 { " /PLAIN" } else { "" });
    let call = &mut machine.clone().rate(rate).turbo().boot(&command).expect("the machine boots");
    let mut screens = vec![(call.timed_start(), "first screen")];
    if rate > 2400 {
        // The title stops for the game's files before its greeting, which at these rates is most of what would show.
        screens.clear();
        (plan.to_menu)(call);
        screens.push((call.timed(plan.help), "instructions"));
        // It answers "More?", passes a pause, and at worst walks north.
        call.enter("n");
        (plan.to_game)(call);
        screens.push((call.timed(CTRL_R), "redraw"));
    }
    let shares = screens.into_iter().map(|(timing, name)| (timing.expect("the screen is sent").line_fill, name));
    shares.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are screens")
}

pub fn measure(report: &mut Report, plan: &Plan) {
    for (line, fossil) in [("UART", None), ("FOSSIL", Some(Fossil::Ours))] {
        for rate in RATES {
            let board = plan.board();
            // A first call has files to make.
            board
                .machine()
                .cycles(100_000)
                .turbo()
                .call(plan.door.command)
                .wait_for("Press a key")
                .hang_up()
                .wait_exit();
            let machine = fossil.iter().cloned().fold(board.machine(), Machine::fossil);
            let (share, screen) = least_share(&machine, plan, rate);
            let what = format!("Share of the line, {line} at {rate} bps, least ({screen})");
            report.judge(&what, format!("{:.1}%", share * 100.0), "95%", share >= 0.95);
        }
    }
}
