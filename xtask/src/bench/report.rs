//! The benchmark's tables.

use doorjamb_dosbox::Counters;
use std::fmt::Display;
use std::time::Duration;

/// Prints Markdown tables, and counts the budgets that do not hold.
#[derive(Default)]
pub struct Report {
    pub missed: usize,
}

impl Report {
    pub fn table(&self, title: &str) {
        println!("\n### {title}\n\n| {:58} | {:>14} | {:>8} | Holds |\n|---|--:|--:|---|", "", "Measured", "Budget");
    }

    /// A figure that has no budget.
    pub fn note(&self, what: &str, measured: impl Display) {
        println!("| {what:58} | {measured:>14} | {:8} | {:5} |", "", "");
    }

    pub fn judge(&mut self, what: &str, measured: impl Display, budget: impl Display, holds: bool) {
        self.missed += usize::from(!holds);
        println!("| {what:58} | {measured:>14} | {budget:>8} | {:5} |", if holds { "yes" } else { "NO" });
    }

    pub fn at_most(&mut self, what: &str, measured: usize, budget: usize) {
        self.judge(what, measured, budget, measured <= budget);
    }

    /// The processor's time with that of a disk.
    pub fn with_disk(&mut self, what: &str, processor: Duration, used: Counters, budget: Option<Duration>) {
        let bytes = used.bytes_read + used.bytes_written;
        let time = with_disk(processor, used);
        let what = format!("{what}: {bytes} bytes, {} accesses, {} CPU", used.accesses, millis(processor));
        match budget {
            Some(budget) => self.within(&what, time, budget),
            None => self.note(&what, millis(time)),
        }
    }

    pub fn within(&mut self, what: &str, measured: Duration, budget: Duration) {
        self.judge(what, millis(measured), millis(budget), measured <= budget);
    }
}

/// The processor's time, and that which the modelled disk takes for what was `used`.
pub fn with_disk(processor: Duration, used: Counters) -> Duration {
    processor + used.disk_time()
}

pub fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

/// Of two middle values, the greater.
pub fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort();
    values[values.len() / 2]
}
