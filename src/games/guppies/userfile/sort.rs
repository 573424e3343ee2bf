//! Sorting rows by score on disk, highest first: a natural merge sort, which takes one pass if they are in order.

use super::{Checksum, ROW_BYTES, Row};
use doorjamb::prelude::files::{File, Open, Reader, Writer};
use doorjamb::prelude::{Stop, files};
use zerocopy::IntoBytes;

/// Each pass reads one pair and writes the other. Every one starts with the winner's row, so that whichever is
/// left with all the rows is the finished file.
pub(super) const SCRATCH: [[&[u8]; 2]; 2] = [[b"GUPPY.$1", b"GUPPY.$2"], [b"GUPPY.$3", b"GUPPY.$4"]];

/// A file's name and checksum.
pub(super) type Sorted = (&'static [u8], u32);

/// Takes rows, and deals each run of falling scores to the other of two files.
pub struct Runs<'a> {
    files: [Writer<'a>; 2],
    last_score: i64,
    /// How often a score has been higher than the one before.
    breaks: usize,
    /// Of all the rows, and so of the first file if there is no break.
    checksum: Checksum,
}

impl Runs<'_> {
    #[inline(never)]
    pub(super) fn push(&mut self, row: &Row) {
        self.breaks += usize::from(row.values.score > self.last_score);
        self.last_score = row.values.score;
        self.checksum = self.checksum.and(row.as_bytes());
        self.files[self.breaks % 2].write(row.as_bytes());
    }
}

/// Sorts the rows that `source` gives, under `winner`, and returns the committed file that holds them.
pub(super) fn sort(winner: &Row, source: impl FnOnce(&mut Runs) -> Result<(), Stop>) -> Result<Sorted, Stop> {
    let sorted = passes(winner, source);
    // After a failure too, since they may be what has filled the disk.
    let removed = remove_scratch_files(sorted.map_or(b"", |(kept, _)| kept));
    sorted.and_then(|sorted| removed.map(|()| sorted))
}

/// Deletes the scratch files, but for `kept`.
fn remove_scratch_files(kept: &[u8]) -> Result<(), Stop> {
    SCRATCH.as_flattened().iter().filter(|&&name| name != kept).try_for_each(|name| files::remove(name))
}

fn passes(winner: &Row, source: impl FnOnce(&mut Runs) -> Result<(), Stop>) -> Result<Sorted, Stop> {
    let mut source = Some(source);
    let mut side = 0;
    loop {
        // Rows that are in order need only the first.
        let mut first = [0; 4096];
        let mut second = [0; 4096];
        let writer = |name, buffer| Ok(Writer::new(File::open(name, Open::Replace)?, buffer));
        let files = [writer(SCRATCH[side][0], &mut first[..])?, writer(SCRATCH[side][1], &mut second[..])?];
        let mut runs =
            Runs { files, last_score: i64::MAX, breaks: 0, checksum: Checksum::OF_EMPTY_FILE.and(winner.as_bytes()) };
        runs.files.iter_mut().for_each(|file| file.write(winner.as_bytes()));
        match source.take() {
            Some(source) => source(&mut runs)?,
            None => merge(SCRATCH[side ^ 1], &mut runs)?,
        }
        runs.files.iter_mut().try_for_each(Writer::finish)?;
        if runs.breaks == 0 {
            return Ok((SCRATCH[side][0], runs.checksum.sum));
        }
        side ^= 1;
    }
}

/// Merges the runs of two files in pairs, which at least halves their number.
#[inline(never)]
fn merge(names: [&[u8]; 2], runs: &mut Runs) -> Result<(), Stop> {
    let mut first = [0; 4096];
    let mut second = [0; 4096];
    let reader = |name, buffer| {
        let mut disk = File::open(name, Open::Read)?;
        disk.seek(ROW_BYTES);
        Ok(Reader::new(disk, buffer))
    };
    let mut files = [reader(names[0], &mut first[..])?, reader(names[1], &mut second[..])?];
    let mut heads = [Row::zeros(); 2];
    let mut more = [files[0].fill(heads[0].as_mut_bytes())?, files[1].fill(heads[1].as_mut_bytes())?];
    while more != [false; 2] {
        // The higher of those that go on with the run; if neither does, the higher.
        let merit = |side: usize| (more[side], heads[side].values.score <= runs.last_score, heads[side].values.score);
        let side = usize::from(merit(1) > merit(0));
        runs.push(&heads[side]);
        more[side] = files[side].fill(heads[side].as_mut_bytes())?;
    }
    Ok(())
}
