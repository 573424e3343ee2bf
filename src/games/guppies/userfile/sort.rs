//! Sorting rows by score on disk, highest first: a natural merge sort, which takes one pass if they are in order.

use super::{ROW_BYTES, Row};
use crate::door::disk::{Disk, Reader, Writer};
use crate::door::report::Stop;
use crate::sys::{self, Open};
use zerocopy::{FromZeros, IntoBytes};

/// Each pass reads one pair and writes the other. Every one starts with the winner's row, so that whichever is
/// left with all the rows is the finished file.
const SCRATCH: [[&[u8]; 2]; 2] = [[b"GUPPY.$1", b"GUPPY.$2"], [b"GUPPY.$3", b"GUPPY.$4"]];

/// Takes rows, and deals each run of falling scores to the other of two files.
pub struct Runs<'a> {
    files: [Writer<'a>; 2],
    last: i64,
    breaks: usize,
}

impl Runs<'_> {
    #[inline(never)]
    pub(super) fn push(&mut self, row: &Row) {
        self.breaks += usize::from(row.figures.score > self.last);
        self.last = row.figures.score;
        self.files[self.breaks % 2].write(row.as_bytes());
    }
}

/// Sorts the rows that `source` gives, under `winner`, and returns the name of the committed file that holds them.
pub(super) fn sort(winner: &Row, source: impl FnOnce(&mut Runs) -> Result<(), Stop>) -> Result<&'static [u8], Stop> {
    let sorted = passes(winner, source);
    // After a failure too, since they may be what has filled the disk.
    for &name in SCRATCH.as_flattened().iter().filter(|&&name| Ok(name) != sorted) {
        let _ = sys::remove(name);
    }
    sorted
}

fn passes(winner: &Row, source: impl FnOnce(&mut Runs) -> Result<(), Stop>) -> Result<&'static [u8], Stop> {
    let (mut source, mut side) = (Some(source), 0);
    loop {
        let [mut first, mut second] = [[0; 2048]; 2];
        let writer = |name, buffer| Ok(Writer::new(Disk::open(name, Open::Replace)?, buffer));
        let files = [writer(SCRATCH[side][0], &mut first[..])?, writer(SCRATCH[side][1], &mut second[..])?];
        let mut runs = Runs { files, last: i64::MAX, breaks: 0 };
        runs.files.iter_mut().for_each(|file| file.write(winner.as_bytes()));
        match source.take() {
            Some(source) => source(&mut runs)?,
            None => merge(SCRATCH[side ^ 1], &mut runs)?,
        }
        runs.files.iter_mut().try_for_each(Writer::finish)?;
        if runs.breaks == 0 {
            return Ok(SCRATCH[side][0]);
        }
        side ^= 1;
    }
}

/// Merges the runs of two files in pairs, which at least halves their number.
#[inline(never)]
fn merge(names: [&[u8]; 2], runs: &mut Runs) -> Result<(), Stop> {
    let [mut first, mut second] = [[0; 2048]; 2];
    let reader = |name, buffer| {
        let mut disk = Disk::open(name, Open::Read)?;
        disk.seek(ROW_BYTES)?;
        Ok(Reader::new(disk, buffer))
    };
    let mut files = [reader(names[0], &mut first[..])?, reader(names[1], &mut second[..])?];
    let mut heads = [Row::new_zeroed(); 2];
    let mut more = [files[0].fill(heads[0].as_mut_bytes())?, files[1].fill(heads[1].as_mut_bytes())?];
    while more != [false; 2] {
        // The higher of those that go on with the run; if neither does, the higher.
        let merit = |side: usize| (more[side], heads[side].figures.score <= runs.last, heads[side].figures.score);
        let side = usize::from(merit(1) > merit(0));
        runs.push(&heads[side]);
        more[side] = files[side].fill(heads[side].as_mut_bytes())?;
    }
    Ok(())
}
