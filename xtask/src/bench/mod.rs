//! `cargo dos bench`: each budget beside what the emulator measures. `docs/figures.md` has the method.
//!
//! A card door joins by getting a caller in `xtask::board` and a line in [`BUDGETS`].

mod breed;
mod line;
mod play;
mod rancho;
mod store;

use anyhow::{Result, ensure};
use std::fmt::Display;
use std::time::Duration;
use xtask::board::{Door, cover11, guppies};

/// What differs from door to door.
pub struct Budget {
    door: &'static Door,
    memory_kb: u16,
    /// Median bytes for a key.
    key: usize,
    /// What a move is called, and the median bytes for all its keys.
    turn: (&'static str, usize),
}

const BUDGETS: [Budget; 2] = [
    Budget { door: &cover11::DOOR, memory_kb: 120, key: 120, turn: ("pair", 250) },
    Budget { door: &guppies::DOOR, memory_kb: 120, key: 120, turn: ("bet", 250) },
];

/// Prints Markdown tables, and counts the budgets that do not hold.
#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    fn table(&self, title: &str) {
        println!("\n### {title}\n\n| {:58} | {:>14} | {:>8} | Holds |\n|---|--:|--:|---|", "", "Measured", "Budget");
    }

    /// A figure that has no budget.
    fn note(&self, what: &str, measured: impl Display) {
        println!("| {what:58} | {measured:>14} | {:8} | {:5} |", "", "");
    }

    fn judge(&mut self, what: &str, measured: impl Display, budget: impl Display, holds: bool) {
        self.missed += usize::from(!holds);
        println!("| {what:58} | {measured:>14} | {budget:>8} | {:5} |", if holds { "yes" } else { "NO" });
    }

    fn at_most(&mut self, what: &str, measured: usize, budget: usize) {
        self.judge(what, measured, budget, measured <= budget);
    }

    fn within(&mut self, what: &str, measured: Duration, budget: Duration) {
        self.judge(what, millis(measured), millis(budget), measured <= budget);
    }
}

fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

/// Of two middle values, the greater.
fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort();
    values[values.len() / 2]
}

/// Runs the parts whose names contain `only`: `cover11 play`, `cover11 line`, and so on, and `store`.
pub fn bench(only: &str) -> Result<()> {
    type Part = fn(&mut Report, &Budget);
    let (report, mut parts) = (&mut Report::default(), 0);
    let mut run = |name: &str, part: &dyn Fn(&mut Report)| {
        if name.contains(only) {
            parts += 1;
            report.table(name);
            part(report);
        }
    };
    for budget in &BUDGETS {
        for (name, part) in [("play", play::measure as Part), ("line", line::measure)] {
            run(&format!("{} {name}", budget.door.name), &|report| part(report, budget));
        }
    }
    run("rancho play", &rancho::measure);
    run("rancho crowd", &rancho::measure_crowd);
    run("rancho upkeep", &rancho::measure_upkeep);
    run("breed play", &breed::measure);
    run("breed city", &breed::measure_city);
    run("store", &store::measure);
    ensure!(parts != 0, "no part of the benchmark is called `{only}`; try a door's name, `play`, `line` or `store`");
    ensure!(report.missed == 0, "budgets that do not hold: {}", report.missed);
    Ok(())
}
