//! Where a door's time goes.

use super::Report;
use doorjamb_dosbox::{Call, Machine};
use std::collections::HashMap;
use std::thread::sleep;
use std::time::Duration;
use xtask::board::Board;
use xtask::symbols::Map;

/// A machine with ample memory for any of our programs. Only then is each overlay where the map says.
pub fn roomy_machine(board: &Board) -> Machine {
    board.machine().free_kb(560)
}

/// Samples the processor of a [`roomy_machine`] until the door has ended or waits, and shows the functions that had
/// most of it.
pub fn profile(report: &mut Report, what: &str, board: &Board, call: &mut Call) {
    profile_program(report, what, board.door.name, call);
}

/// The same for any program of `src/bin`.
pub fn profile_program(report: &mut Report, what: &str, program: &str, call: &mut Call) {
    let map = Map::of(program).expect("the program has been built");
    let mut counts = HashMap::<&str, u32>::new();
    let mut halts = 0;
    while halts < 50 && call.poll().expect("the machine runs").is_none() {
        sleep(Duration::from_millis(2));
        let sample = call.probe().sample();
        halts = if sample.halted { halts + 1 } else { 0 };
        let at = (u32::from(sample.cs) + map.data_segment).wrapping_sub(sample.ss.into()).wrapping_mul(16);
        let at = at.wrapping_add(sample.ip.into());
        let symbol = map.symbols.iter().find(|symbol| (symbol.address..symbol.address + symbol.size).contains(&at));
        *counts.entry(symbol.map_or("DOS and drivers", |symbol| &symbol.name)).or_default() +=
            u32::from(!sample.halted);
    }
    let total = counts.values().sum::<u32>().max(1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
    report.note(what, format!("{total} samples"));
    for (name, count) in counts.into_iter().take(20) {
        report.note(&format!("  {}", name.replace("doorjamb::", "")), format!("{}%", count * 100 / total));
    }
}
