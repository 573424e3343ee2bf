//! Fills in every address and writes the MZ file, with the overlays' pieces after the part that DOS loads.

use crate::layout::{Layout, Segment};
use crate::overlay::record::{self, Whereabouts};
use crate::overlay::{PIECE_MARK, Plan};
use crate::program::{Kind, Place, Program, Provided, Reference, SectionId, Target};
use crate::stack::Stacks;
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hash, Hasher};

const HEADER_SIZE: usize = 28;
const PAGE: usize = 512;
/// Enough for the calls that lead to the loader's first steps, and for an interrupt meanwhile.
const FIRST_STACK: u32 = 1024;

pub struct Exe {
    pub bytes: Vec<u8>,
    /// Where the resident part starts in the file.
    resident_start: u32,
    /// Where each piece does.
    piece_starts: Vec<u32>,
}

impl Exe {
    pub fn start_of(&self, segment: &Segment) -> u32 {
        segment.piece.map_or(self.resident_start + segment.paragraph * 16, |piece| self.piece_starts[piece])
    }
}

/// The resident part or a piece.
#[derive(Clone, Default, Hash)]
struct Part {
    image: Vec<u8>,
    /// The offsets of the words to which the loader must give a segment.
    fixups: Vec<u32>,
}

#[derive(Hash)]
struct Parts {
    resident: Part,
    /// The offset and paragraph of each resident word that DOS adjusts.
    relocations: Vec<[u16; 2]>,
    pieces: Vec<Part>,
}

impl Parts {
    /// A number that tells this build from any other.
    fn stamp(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish() as u32
    }

    fn header_size(&self) -> usize {
        (HEADER_SIZE + 4 * self.relocations.len()).next_multiple_of(16)
    }

    /// Puts the list of resident fix-ups at the floor of the stack, where it costs no memory, and gives its length.
    fn add_resident_fixups(&mut self, layout: &Layout) -> Result<usize> {
        let list = record::fixups(&self.resident.fixups);
        if !list.is_empty() {
            let floor = layout.data_group().paragraph * 16 + layout.provided(Provided::StackFloor);
            let fits = floor + list.len() as u32 + FIRST_STACK <= layout.resident_size();
            ensure!(fits, "the stack is too small to hold the {} fix-ups of the overlays: use --stack", list.len());
            self.resident.image.resize(floor as usize, 0);
            self.resident.image.extend(&list);
        }
        Ok(list.len())
    }
}

pub fn write(program: &Program, layout: &Layout, stacks: &Stacks, plan: &Plan) -> Result<Exe> {
    let mut parts = fill_in(program, layout)?;
    let resident_fixups = parts.add_resident_fixups(layout)?;
    let stamp = parts.stamp();
    let mut bytes = resident_file(program, layout, &parts)?;
    let mut records = vec![bytes.len() as u32];
    for piece in &parts.pieces {
        bytes.extend(record::record(&piece.image, &piece.fixups, stamp));
        records.push(bytes.len() as u32);
    }
    let resident_start = parts.header_size() as u32;
    let address = |section: SectionId| {
        let (segment, offset) = layout.address(Place { section, offset: 0 });
        (segment.paragraph, offset)
    };
    let mut fill = |section: SectionId, contents: &[u8]| {
        let (paragraph, offset) = address(section);
        bytes[(resident_start + paragraph * 16) as usize + offset as usize..][..contents.len()]
            .copy_from_slice(contents);
    };
    if let Some(section) = program.overlay_rows {
        fill(section, &record::all_rows(program, layout, plan, stacks));
    }
    if let Some(section) = program.overlay_table {
        let rows = program.overlay_rows.map(address).unwrap_or_default();
        fill(section, &record::table(layout, &Whereabouts { stamp, rows, resident_fixups, records: &records }));
    }
    Ok(Exe { bytes, resident_start, piece_starts: records })
}

fn fill_in(program: &Program, layout: &Layout) -> Result<Parts> {
    let pieces = vec![Part::default(); layout.pieces.len()];
    let mut parts = Parts { resident: Part::default(), relocations: Vec::new(), pieces };
    for segment in &layout.segments {
        let part = segment.piece.map_or(&mut parts.resident, |piece| &mut parts.pieces[piece]);
        let start = if segment.piece.is_some() { 0 } else { segment.paragraph as usize * 16 };
        part.image.resize(start, 0);
        part.image.extend(&segment.chunk.bytes);
        for (at, reference) in &segment.chunk.references {
            ensure!(!reference.relative, "data holds a relative address");
            let Resolved { value, has_segment } = resolve(program, layout, reference);
            part.image[start + at..][..reference.width].copy_from_slice(&value.to_le_bytes()[..reference.width]);
            if !has_segment {
                continue;
            }
            let offset = at + reference.width - 2;
            // Only the loader knows where a piece is, so it also sets the resident words that point into one.
            if segment.piece.is_some() || value >> (8 * (reference.width - 2)) >= PIECE_MARK {
                part.fixups.push((start + offset) as u32);
            } else {
                parts.relocations.push([offset as u16, segment.paragraph as u16]);
            }
        }
    }
    Ok(parts)
}

/// The header, and all that DOS loads.
fn resident_file(program: &Program, layout: &Layout, parts: &Parts) -> Result<Vec<u8>> {
    let resident = &parts.resident;
    let header_size = parts.header_size();
    // Loaders differ on whether a last, partial page counts in full. With whole pages they all give the same memory.
    let file_size = (header_size + resident.image.len()).next_multiple_of(PAGE);
    let extra = |size: u32| (size as usize - (file_size - header_size)) / 16;
    let (entry_segment, entry) = layout.address(program.entry);
    let header = [
        usize::from(u16::from_le_bytes(*b"MZ")),
        0, // bytes in a partial last page
        file_size / PAGE,
        parts.relocations.len(),
        header_size / 16,
        extra(layout.least_size()),
        extra(layout.ample_size() + layout.spare_memory),
        layout.provided(Provided::DataGroup) as usize,
        layout.provided(Provided::StackTop) as usize,
        0, // checksum
        entry as usize,
        entry_segment.paragraph as usize,
        HEADER_SIZE, // where the fix-ups are
        0,           // overlay number
    ];
    let mut file = Vec::new();
    for word in header {
        file.extend(u16::try_from(word).context("the program has more than 65535 far addresses")?.to_le_bytes());
    }
    file.extend(parts.relocations.iter().flatten().flat_map(|word| word.to_le_bytes()));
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

fn resolve(program: &Program, layout: &Layout, reference: &Reference) -> Resolved {
    let fixed = |value| Resolved { value, has_segment: false };
    let relocated = |value| Resolved { value, has_segment: true };
    match reference.target {
        Target::Provided(Provided::DataGroup, addend) => {
            let paragraph = layout.provided(Provided::DataGroup).wrapping_add_signed(addend);
            relocated(paragraph << (8 * (reference.width - 2)))
        }
        Target::Provided(symbol, addend) => fixed(layout.provided(symbol).wrapping_add_signed(addend)),
        Target::Place(place) => {
            let (segment, offset) = layout.address(place);
            let kind = program.sections[place.section].kind;
            // A negative offset borrows from the segment, and the program's own addition pays it back.
            let within = |segment: u32| (segment << 16).wrapping_add_signed(offset);
            match segment.piece {
                _ if reference.width != 4 || kind.is_near() => fixed(within(0)),
                Some(piece) if kind == Kind::Far => fixed(within(PIECE_MARK + piece as u32)),
                Some(piece) => relocated(within(PIECE_MARK + piece as u32)),
                None => relocated(within(segment.paragraph)),
            }
        }
    }
}
