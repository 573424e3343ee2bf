//! What the loader reads: the table in the data group, and each overlay's record in the file.
//! `src/sys/dos/overlay/format.rs` declares the same structures.

use crate::layout::Layout;
use std::collections::BTreeMap;

/// The most fix-ups in a batch, which the loader keeps on its stack.
const BATCH: usize = 256;

/// A word that must be given the segment at which a paragraph of the program is.
#[derive(Clone, Copy, Hash)]
pub struct Fixup {
    /// The paragraph of the segment that holds the word.
    pub holder: u16,
    pub offset: u16,
    pub target: u16,
}

pub fn table_size(overlays: usize) -> u32 {
    12 + 12 * overlays as u32
}

fn add_words(bytes: &mut Vec<u8>, words: &[u16]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

/// `starts` has the place of each overlay's record in the file.
pub fn table(layout: &Layout, stamp: u32, starts: &[u32]) -> Vec<u8> {
    let mut bytes = stamp.to_le_bytes().to_vec();
    let least = (layout.least_size() / 16) as u16;
    let ample = (layout.ample_size() / 16) as u16;
    add_words(&mut bytes, &[least, ample, starts.len() as u16, 0]);
    for (overlay, start) in layout.overlays.iter().zip(starts) {
        bytes.extend(start.to_le_bytes());
        add_words(&mut bytes, &[overlay.home as u16, overlay.shared as u16, overlay.paragraphs as u16, 0]);
    }
    bytes
}

/// An overlay's image, and then its fix-ups in batches, of which the last is empty. Each batch starts with the stamp
/// of this build, which vouches for all that was read before it.
pub fn record(image: &[u8], fixups: &[Fixup], stamp: u32) -> Vec<u8> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for fixup in fixups {
        alike.entry((fixup.holder, fixup.target)).or_default().push(fixup.offset);
    }
    let mut bytes = image.to_vec();
    let mut add_batch = |holder, target, offsets: &[u16]| {
        bytes.extend(stamp.to_le_bytes());
        add_words(&mut bytes, &[holder, target, offsets.len() as u16, 0]);
        add_words(&mut bytes, offsets);
    };
    for ((holder, target), offsets) in alike {
        offsets.chunks(BATCH).for_each(|batch| add_batch(holder, target, batch));
    }
    add_batch(0, 0, &[]);
    bytes
}
