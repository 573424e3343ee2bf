//! The little that holds for a whole run, and is needed where no `Options` can be passed.

use crate::cp437::Encoding;
use core::hash::Hasher;
use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

/// More files than a call reads.
const MOST_COMPLAINTS: usize = 32;

struct Run {
    /// The place of `FILECHARSET`'s value in [`ENCODINGS`].
    encoding: AtomicU8,
    /// A hash of the name of each file whose encoding has been reported, and then zeros.
    complaints: [AtomicU32; MOST_COMPLAINTS],
}

const ENCODINGS: [Option<Encoding>; 4] = [None, Some(Encoding::Cp437), Some(Encoding::Latin1), Some(Encoding::Utf8)];

impl Run {
    const fn new() -> Self {
        Self { encoding: AtomicU8::new(0), complaints: [const { AtomicU32::new(0) }; _] }
    }
}

#[cfg(not(test))]
fn with<T>(work: impl FnOnce(&Run) -> T) -> T {
    static RUN: Run = Run::new();
    work(&RUN)
}

/// In unit tests each thread is a node.
#[cfg(test)]
fn with<T>(work: impl FnOnce(&Run) -> T) -> T {
    std::thread_local!(static RUN: Run = const { Run::new() });
    RUN.with(work)
}

/// Forgets the last run, which only a test can have had.
pub(super) fn begin() {
    set_file_encoding(None);
    with(|run| run.complaints.iter().for_each(|hash| hash.store(0, Relaxed)));
}

/// What the sysop has declared their files to be.
pub fn file_encoding() -> Option<Encoding> {
    ENCODINGS.get(usize::from(with(|run| run.encoding.load(Relaxed)))).copied().flatten()
}

pub(super) fn set_file_encoding(encoding: Option<Encoding>) {
    let place = ENCODINGS.iter().position(|&other| other == encoding).unwrap_or(0);
    with(|run| run.encoding.store(place as u8, Relaxed));
}

/// Whether the encoding of the file `path` has yet to be reported. From now on it counts as reported.
pub fn is_first_complaint(path: &[u8]) -> bool {
    let mut hasher = hash32::FnvHasher::default();
    hasher.write(path);
    let hash = hash32::Hasher::finish32(&hasher) | 1;
    with(|run| {
        for place in &run.complaints {
            match place.load(Relaxed) {
                0 => {
                    place.store(hash, Relaxed);
                    return true;
                }
                earlier if earlier == hash => break,
                _ => {}
            }
        }
        false
    })
}
