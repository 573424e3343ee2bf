//! The table that `/CHECK` prints: a label and a finding on each row, and at the end the labels that had faults.

use crate::door::disk::declared;
use crate::door::report::output::{self, Stdout};
use crate::door::stop::Stop;
use crate::door::template::{Arg, expand};
use crate::sys::{self, Text};
use crate::{say, text};
use heapless::Vec;

/// The columns that the labels take.
pub const LABEL_WIDTH: u8 = 11;

/// Ends a row with a finding. A `report!` of a fault ends it too.
macro_rules! found {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::door::check::sheet::finding($crate::text!($template), &[$($crate::door::template::Arg::from($argument)),*])
    };
}
pub(super) use found;

#[inline(never)]
pub fn finding(template: Text, arguments: &[Arg]) {
    let mut row = Vec::<u8, { 200 + sys::PATH_MAX }>::new();
    expand(&mut row, template, arguments);
    let _ = row.extend_from_slice(b"\r\n");
    output::note(&row);
}

/// The rows so far.
pub struct Sheet {
    /// The label of the current row.
    label: Text,
    /// The labels of those that found a fault.
    faults: Vec<u8, 120>,
    /// The first of them, whose errorlevel a call would have had.
    result: Result<(), Stop>,
    /// How many files had been misread when the row began.
    misread: usize,
}

impl Sheet {
    pub fn new() -> Self {
        Self { label: text!(""), faults: Vec::new(), result: Ok(()), misread: 0 }
    }

    /// Prints the last line, and returns the first fault.
    pub fn finish(&self) -> Result<(), Stop> {
        match self.result {
            Ok(()) => say!(&mut Stdout, "No faults.\n"),
            Err(_) => say!(&mut Stdout, "Faults in: {}.\n", &self.faults[..]),
        }
        self.result
    }

    /// Starts a row.
    #[inline(never)]
    pub fn row(&mut self, label: Text) {
        self.label = label;
        self.misread = declared::complaints();
        say!(&mut Stdout, "{-11}", label);
    }

    /// Ends a row with `all_well`, unless something has been reported in it.
    #[inline(never)]
    pub fn conclude(&mut self, result: Result<(), Stop>, all_well: Text) {
        if output::is_mid_line() {
            finding(all_well, &[]);
        }
        self.mark(result);
    }

    /// Counts the row as a fault if `result` is one. A file that was misread is a fault too, though a call would go on.
    #[inline(never)]
    pub fn mark(&mut self, result: Result<(), Stop>) {
        let result = if declared::complaints() > self.misread { result.and(Err(Stop::Setup)) } else { result };
        if result.is_err() {
            let separator = if self.result.is_ok() { text!("") } else { text!(", ") };
            say!(&mut self.faults, "{}{}", separator, self.label);
            self.result = self.result.and(result);
        }
    }
}
