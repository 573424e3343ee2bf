//! The encoding that the sysop has declared for their files, and the files that have been reported for not having it.
//! These hold for a whole run.

use crate::cp437::Encoding;
use crate::sys::per_run;
use core::hash::Hasher;
use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

/// The encodings of no more files than this are reported in one run.
const MOST_COMPLAINTS: usize = 48;

const ENCODINGS: [Option<Encoding>; 4] = [None, Some(Encoding::Cp437), Some(Encoding::Latin1), Some(Encoding::Utf8)];

struct Run {
    /// The place of `FILECHARSET`'s value in [`ENCODINGS`].
    encoding: AtomicU8,
    /// A hash of the name of each file whose encoding has been reported, and then zeros.
    complaints: [AtomicU32; MOST_COMPLAINTS],
}

per_run! {
    fn with: Run = Run { encoding: AtomicU8::new(0), complaints: [const { AtomicU32::new(0) }; _] };
}

/// Forgets the last run, which only a test can have had.
pub fn begin() {
    with(|run| run.encoding.store(0, Relaxed));
    with(|run| run.complaints.iter().for_each(|hash| hash.store(0, Relaxed)));
}

/// What the sysop has declared their files to be.
pub fn file_encoding() -> Option<Encoding> {
    ENCODINGS.get(usize::from(with(|run| run.encoding.load(Relaxed)))).copied().flatten()
}

/// Takes a value of `FILECHARSET`. The first stands, so the command line wins over the config file.
pub fn declare_file_encoding(encoding: Option<Encoding>) {
    let place = ENCODINGS.iter().position(|&other| other == file_encoding().or(encoding)).unwrap_or(0);
    with(|run| run.encoding.store(place as u8, Relaxed));
}

/// How many files' encodings have been reported.
#[inline(never)]
pub fn complaints() -> usize {
    with(|run| run.complaints.iter().take_while(|hash| hash.load(Relaxed) != 0).count())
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
