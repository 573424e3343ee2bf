//! An estimate of the time that a hard disk of the early 1990s would have spent on this run's work.
//!
//! Long jobs go by it as well as by the clock. A write cache or an emulator hides the disk's time from the clock, and
//! the clock's ticks are too coarse for one step of a job.

use crate::sys::per_run;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

const BYTES_A_MILLISECOND: u32 = 700;
/// A seek takes as long as this many bytes.
const BYTES_A_SEEK: u32 = 12 * BYTES_A_MILLISECOND;

struct Meter {
    /// The work so far, as bytes. It wraps.
    work: AtomicU32,
    /// Tells the file and the offset at which the last transfer ended.
    head: AtomicU32,
}

per_run! {
    fn with: Meter = Meter { work: AtomicU32::new(0), head: AtomicU32::new(0) };
}

/// Counts a transfer of `bytes` from `place`, a number that differs from file to file and grows with the offset.
#[inline(never)]
pub(super) fn count_transfer(place: u32, bytes: u32) {
    with(|meter| {
        let seek = if meter.head.load(Relaxed) == place { 0 } else { BYTES_A_SEEK };
        meter.work.store(meter.work.load(Relaxed).wrapping_add(seek + bytes), Relaxed);
        meter.head.store(place.wrapping_add(bytes), Relaxed);
    });
}

/// Counts an open or a commit, as two seeks.
pub(super) fn count_directory_work() {
    count_transfer(1, BYTES_A_SEEK);
}

/// The meter at some moment.
#[derive(Clone, Copy)]
pub struct Reading(u32);

impl Reading {
    pub fn now() -> Self {
        Self(with(|meter| meter.work.load(Relaxed)))
    }

    /// The disk's time since, in milliseconds.
    pub fn millis_since(self) -> u32 {
        Self::now().0.wrapping_sub(self.0) / BYTES_A_MILLISECOND
    }
}
