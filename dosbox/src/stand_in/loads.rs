//! What the programs on a machine have read of their own EXEs, which is their overlays.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Tally {
    /// The offsets that the running program has read.
    read: HashSet<u64>,
    read_again: usize,
}

/// Its copies share one tally.
#[derive(Clone, Default)]
pub struct Loads(Arc<Mutex<Tally>>);

impl Loads {
    fn with<T>(&self, work: impl FnOnce(&mut Tally) -> T) -> T {
        work(&mut self.0.lock().expect("nothing panics while it holds the tally"))
    }

    pub fn begin_program(&self) {
        self.with(|tally| tally.read.clear());
    }

    pub fn note(&self, offsets: Range<u64>) {
        self.with(|tally| tally.read_again += offsets.filter(|&offset| !tally.read.insert(offset)).count());
    }

    pub fn bytes_read_again(&self) -> usize {
        self.with(|tally| tally.read_again)
    }
}
