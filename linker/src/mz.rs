//! Fills in every address and writes the MZ file, with the overlays after the part that DOS loads.

use crate::layout::Layout;
use crate::overlay::{self, FAR_MARK, Fixup};
use crate::program::{Kind, Place, Program, Provided, Reference, Target};
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hash, Hasher};

const HEADER_SIZE: usize = 28;
const PAGE: usize = 512;

pub struct Exe {
    pub bytes: Vec<u8>,
    /// Where the resident part starts in the file.
    pub resident_start: u32,
    /// Where each overlay does.
    pub overlay_starts: Vec<u32>,
}

/// The resident part or an overlay.
#[derive(Clone, Default, Hash)]
struct Part {
    image: Vec<u8>,
    /// What is done when it has been loaded.
    fixups: Vec<Fixup>,
}

#[derive(Hash)]
struct Parts {
    resident: Part,
    overlays: Vec<Part>,
}

impl Parts {
    fn get(&mut self, overlay: Option<overlay::OverlayId>) -> &mut Part {
        overlay.map_or(&mut self.resident, |overlay| &mut self.overlays[overlay])
    }

    /// A number that tells this build from any other.
    fn stamp(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish() as u32
    }
}

pub fn write(program: &Program, layout: &Layout) -> Result<Exe> {
    let parts = fill_in(program, layout)?;
    let stamp = parts.stamp();
    let mut bytes = resident_file(program, layout, &parts.resident)?;
    let resident_start = header_size(&parts.resident) as u32;
    let mut overlay_starts = Vec::new();
    for (part, overlay) in parts.overlays.into_iter().zip(&layout.overlays) {
        // DOS reads whole sectors fastest.
        bytes.resize(bytes.len().next_multiple_of(PAGE), 0);
        overlay_starts.push(bytes.len() as u32);
        let mut image = part.image;
        image.resize(overlay.paragraphs as usize * 16, 0);
        bytes.extend(overlay::record(&image, &part.fixups, stamp));
    }
    if let Some(section) = program.overlay_table {
        let table = overlay::table(layout, stamp, &overlay_starts);
        let (paragraph, offset) = layout.address(Place { section, offset: 0 }, None);
        let at = (resident_start + paragraph * 16) as usize + offset as usize;
        bytes[at..][..table.len()].copy_from_slice(&table);
    }
    Ok(Exe { bytes, resident_start, overlay_starts })
}

fn fill_in(program: &Program, layout: &Layout) -> Result<Parts> {
    let mut parts = Parts { resident: Part::default(), overlays: vec![Part::default(); layout.overlays.len()] };
    for segment in &layout.segments {
        let mut bytes = segment.chunk.bytes.clone();
        for (at, reference) in &segment.chunk.references {
            ensure!(!reference.relative, "data holds a relative address");
            let Resolved { value, has_segment } = resolve(program, layout, reference, segment.overlay);
            bytes[*at..][..reference.width].copy_from_slice(&value.to_le_bytes()[..reference.width]);
            if has_segment {
                let offset = at + reference.width - 2;
                let target = u16::from_le_bytes([bytes[offset], bytes[offset + 1]]);
                // Only the loader knows where an overlay is, so it also sets the resident words that point into one.
                let part = parts.get(segment.overlay.or(layout.overlay_at(target.into())));
                part.fixups.push(Fixup { holder: segment.paragraph as u16, offset: offset as u16, target });
            }
        }
        let image = &mut parts.get(segment.overlay).image;
        image.resize(layout.offset_in_part(segment) as usize, 0);
        image.extend(bytes);
    }
    Ok(parts)
}

fn header_size(resident: &Part) -> usize {
    (HEADER_SIZE + 4 * resident.fixups.len()).next_multiple_of(16)
}

/// The header, and all that DOS loads.
fn resident_file(program: &Program, layout: &Layout, resident: &Part) -> Result<Vec<u8>> {
    let header_size = header_size(resident);
    // Loaders differ on whether a last, partial page counts in full. With whole pages they all give the same memory.
    let file_size = (header_size + resident.image.len()).next_multiple_of(PAGE);
    let extra = |size: u32| (size as usize - (file_size - header_size)) / 16;
    let (entry_paragraph, entry) = layout.address(program.entry, None);
    let header = [
        usize::from(u16::from_le_bytes(*b"MZ")),
        0, // bytes in a partial last page
        file_size / PAGE,
        resident.fixups.len(),
        header_size / 16,
        extra(layout.least_size()),
        extra(layout.ample_size()),
        layout.provided(Provided::DataGroup) as usize,
        layout.provided(Provided::StackTop) as usize,
        0, // checksum
        entry as usize,
        entry_paragraph as usize,
        HEADER_SIZE, // where the fix-ups are
        0,           // overlay number
    ];
    let mut file = Vec::new();
    for word in header {
        file.extend(u16::try_from(word).context("the program has more than 65535 far addresses")?.to_le_bytes());
    }
    file.extend(resident.fixups.iter().flat_map(|fixup| [fixup.offset, fixup.holder]).flat_map(u16::to_le_bytes));
    file.resize(header_size, 0);
    file.extend(&resident.image);
    file.resize(file_size, 0);
    Ok(file)
}

/// What a field that refers to something must hold.
struct Resolved {
    value: u32,
    /// Its last word is a segment, which must be adjusted when the program is loaded.
    has_segment: bool,
}

fn resolve(program: &Program, layout: &Layout, reference: &Reference, user: overlay::Part) -> Resolved {
    let fixed = |value| Resolved { value, has_segment: false };
    let relocated = |value| Resolved { value, has_segment: true };
    match reference.target {
        Target::Provided(Provided::DataGroup, addend) => {
            let paragraph = layout.provided(Provided::DataGroup).wrapping_add_signed(addend);
            relocated(paragraph << (8 * (reference.width - 2)))
        }
        Target::Provided(symbol, addend) => fixed(layout.provided(symbol).wrapping_add_signed(addend)),
        Target::Place(place) => {
            let (paragraph, offset) = layout.address(place, user);
            let kind = program.sections[place.section].kind;
            // A negative offset borrows from the segment, and the program's own addition pays it back.
            let within = |segment: u32| (segment << 16).wrapping_add_signed(offset);
            match layout.overlay_at(paragraph) {
                _ if reference.width != 4 || kind.is_near() => fixed(within(0)),
                Some(overlay) if kind == Kind::Far => fixed(within(FAR_MARK + overlay as u32)),
                _ => relocated(within(paragraph)),
            }
        }
    }
}
