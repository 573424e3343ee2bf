//! Fills in every address and writes the MZ file.

use crate::layout::Layout;
use crate::program::{Program, Provided, Reference, Target};
use anyhow::{Context, Result, ensure};

const HEADER_SIZE: usize = 28;
const PAGE: usize = 512;

pub fn write(program: &Program, layout: &Layout) -> Result<Vec<u8>> {
    let (mut image, mut fixups) = (Vec::new(), Vec::new());
    for segment in &layout.segments {
        let base = segment.paragraph as usize * 16;
        image.resize(base, 0);
        image.extend(&segment.chunk.bytes);
        for (at, reference) in &segment.chunk.references {
            ensure!(!reference.relative, "data holds a relative address");
            let (value, has_segment) = resolve(program, layout, reference);
            image[base + at..][..reference.width].copy_from_slice(&value.to_le_bytes()[..reference.width]);
            if has_segment {
                fixups.extend([at + reference.width - 2, segment.paragraph as usize]);
            }
        }
    }
    let header_size = (HEADER_SIZE + 2 * fixups.len()).next_multiple_of(16);
    // Loaders differ on whether a last, partial page counts in full. With whole pages they all give the same memory.
    let file_size = (header_size + image.len()).next_multiple_of(PAGE);
    let extra = (layout.size() as usize - (file_size - header_size)) / 16;
    let (entry_paragraph, entry) = layout.address(program.entry);
    let header = [
        usize::from(u16::from_le_bytes(*b"MZ")),
        0, // bytes in a partial last page
        file_size / PAGE,
        fixups.len() / 2,
        header_size / 16,
        extra, // least
        extra, // most
        layout.provided(Provided::DataGroup) as usize,
        layout.provided(Provided::StackTop) as usize,
        0, // checksum
        entry as usize,
        entry_paragraph as usize,
        HEADER_SIZE, // where the fix-ups are
        0,           // overlay number
    ];
    let mut file = Vec::new();
    for word in header.into_iter().chain(fixups) {
        file.extend(u16::try_from(word).context("the program has more than 65535 far addresses")?.to_le_bytes());
    }
    file.resize(header_size, 0);
    file.extend(image);
    file.resize(file_size, 0);
    Ok(file)
}

/// A field's value, and whether its last word is a segment that DOS must adjust.
fn resolve(program: &Program, layout: &Layout, reference: &Reference) -> (u32, bool) {
    match reference.target {
        Target::Provided(Provided::DataGroup, addend) => {
            let paragraph = layout.provided(Provided::DataGroup).wrapping_add_signed(addend);
            (paragraph << (8 * (reference.width - 2)), true)
        }
        Target::Provided(symbol, addend) => (layout.provided(symbol).wrapping_add_signed(addend), false),
        Target::Place(place) => {
            let (paragraph, offset) = layout.address(place);
            let far = reference.width == 4 && !program.sections[place.section].kind.is_near();
            // A negative offset borrows from the segment, and the program's own addition pays it back.
            (if far { paragraph << 16 } else { 0 }.wrapping_add_signed(offset), far)
        }
    }
}
