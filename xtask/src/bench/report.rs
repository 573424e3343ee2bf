//! The benchmark's tables.

use doorjamb_dosbox::{Counters, Timing};
use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

/// The longest that a job may keep another node waiting.
const LONGEST_LOCK: Duration = Duration::from_secs(2);

/// Makes Markdown tables, and counts the budgets that do not hold.
#[derive(Default)]
pub struct Report {
    pub missed: usize,
    text: RefCell<String>,
}

/// The time from a move's last key to the first byte of its answer, and its work on the disk.
#[derive(Clone, Copy)]
pub struct MoveCost {
    pub processor: Duration,
    pub used: Counters,
}

impl Report {
    fn add_line(&self, line: String) {
        self.text.borrow_mut().push_str(&(line + "\n"));
    }

    /// Prints the lines that have been made since it last did.
    pub fn print(&self) {
        print!("{}", self.text.take());
    }

    pub fn table(&self, title: &str) {
        self.add_line(format!(
            "\n### {title}\n\n| {:58} | {:>14} | {:>8} | Holds |\n|---|--:|--:|---|",
            "", "Measured", "Budget"
        ));
    }

    /// A figure that has no budget.
    pub fn note(&self, what: &str, measured: impl Display) {
        self.add_line(format!("| {what:58} | {measured:>14} | {:8} | {:5} |", "", ""));
    }

    pub fn judge(&mut self, what: &str, measured: impl Display, budget: impl Display, holds: bool) {
        self.missed += usize::from(!holds);
        self.add_line(format!("| {what:58} | {measured:>14} | {budget:>8} | {:5} |", if holds { "yes" } else { "NO" }));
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

    /// The longest hold of the lock, with the disk.
    pub fn lock(&mut self, longest: Duration) {
        self.within("  its longest hold of the lock", longest, LONGEST_LOCK);
    }

    /// The median and the slowest of those `moves` that used the disk. Ours and other people's are told alike.
    pub fn moves(&mut self, moves: impl IntoIterator<Item = MoveCost>, budget: Option<Duration>) {
        let mut moves = Vec::from_iter(moves);
        let all = moves.len();
        moves.retain(|cost| cost.used.bytes() != 0);
        moves.sort_by_key(|cost| with_disk(cost.processor, cost.used));
        self.note("Keys in play that use the disk", format!("{} of {all}", moves.len()));
        if let Some(slowest) = moves.last() {
            let median = moves[moves.len() / 2];
            self.with_disk("A move's answer, median", median.processor, median.used, budget);
            self.with_disk("A move's answer, slowest", slowest.processor, slowest.used, budget);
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

/// How much longer an answer took than a line of `rate` bps needs for it.
pub fn beyond_line(answer: &Timing, rate: u32) -> Duration {
    answer.last_byte.saturating_sub(Duration::from_secs(10) * answer.bytes as u32 / rate)
}

pub fn millis(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

/// Of two middle values, the greater.
pub fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort();
    values[values.len() / 2]
}

impl Drop for Report {
    /// What was measured before a part failed is not lost.
    fn drop(&mut self) {
        self.print();
    }
}
