//! What the loader reads: the table of pieces in the data group, the overlays' rows in far memory, and each piece's
//! record in the file. `src/sys/dos/overlay/format.rs` declares the same structures.

use super::{OverlayId, PieceSet, Plan};
use crate::layout::Layout;
use crate::program::{Kind, Program, Section};
use crate::stack::Stacks;

const TABLE_HEAD: u32 = 24;
const TABLE_ENTRY: u32 = 12;
/// In a list of fix-ups, this moves on by 254 bytes and mends nothing.
const SKIP: u8 = 255;

/// Before the overlays' rows come one for the code that is outside them all, and three that are only sets of pieces.
const FIRST_ROW: usize = 4;

pub fn row_of(overlay: OverlayId) -> u16 {
    (FIRST_ROW + overlay) as u16
}

/// The bytes of a set of pieces in a row.
fn set_size(plan: &Plan) -> usize {
    plan.pieces.len().div_ceil(32) * 4
}

/// Gives the table its size, and adds the section for the rows.
pub fn make_room(program: &mut Program, plan: &Plan) {
    let Some(table) = program.overlay_table else { return };
    program.sections[table].size = TABLE_HEAD + TABLE_ENTRY * plan.pieces.len() as u32;
    if !program.overlays.is_empty() {
        let mut section = Section::made("(rows of the overlays)".to_owned(), Kind::Far);
        section.size = ((FIRST_ROW + program.overlays.len()) * (4 + set_size(plan))) as u32;
        program.overlay_rows = Some(program.sections.len());
        program.sections.push(section);
    }
}

fn add_words(bytes: &mut Vec<u8>, words: &[u32]) {
    bytes.extend(words.iter().flat_map(|&word| (word as u16).to_le_bytes()));
}

pub fn all_rows(program: &Program, layout: &Layout, plan: &Plan, stacks: &Stacks) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut add_row = |stack: u32, is_early: bool, pieces: PieceSet| {
        add_words(&mut bytes, &[stack.min(0xFFFF), is_early.into()]);
        bytes.extend(&pieces.to_le_bytes()[..set_size(plan)]);
    };
    for pieces in [0, plan.early, plan.later, layout.homes.alone] {
        add_row(stacks.outside.size(), false, pieces);
    }
    for ((overlay, stay), &pieces) in program.overlays.iter().zip(&stacks.overlays).zip(&plan.needed) {
        add_row(stay.size(), overlay.is_early, pieces);
    }
    bytes
}

/// Where things are that only the file's writer knows.
pub struct Whereabouts<'a> {
    /// Tells this build from any other.
    pub stamp: u32,
    /// The paragraph and offset of the rows.
    pub rows: (u32, i32),
    /// The length of the list of resident fix-ups, which lies at the floor of the stack.
    pub resident_fixups: usize,
    /// The start of each piece's record in the file, and the end of the last.
    pub records: &'a [u32],
}

pub fn table(layout: &Layout, whereabouts: &Whereabouts) -> Vec<u8> {
    let Whereabouts { stamp, rows, resident_fixups, records } = *whereabouts;
    let mut bytes = stamp.to_le_bytes().to_vec();
    add_words(&mut bytes, &[rows.1 as u32, rows.0]);
    add_words(&mut bytes, &[layout.resident_size() / 16, layout.least_size() / 16, layout.ample_size() / 16]);
    add_words(&mut bytes, &[resident_fixups as u32, layout.pieces.len() as u32, layout.homes.end.min(0xFFFF)]);
    add_words(&mut bytes, &[layout.spare_memory / 16, 0]);
    for (piece, record) in layout.pieces.iter().zip(records.windows(2)) {
        let tail = record[1] - record[0] - piece.paragraphs * 16;
        add_words(&mut bytes, &[record[0] / 16, piece.paragraphs, tail, piece.shared, piece.home, piece.lodging]);
    }
    bytes
}

/// Lists the offsets of the words that hold segments. Each byte is the distance from the last, or at first from -1.
pub fn fixups(offsets: &[u32]) -> Vec<u8> {
    let mut offsets = offsets.to_vec();
    offsets.sort_unstable();
    let mut bytes = Vec::new();
    let mut reached = 0;
    for offset in offsets {
        let mut distance = offset + 1 - reached;
        while distance >= u32::from(SKIP) {
            bytes.push(SKIP);
            distance -= u32::from(SKIP - 1);
        }
        bytes.push(distance as u8);
        reached = offset + 1;
    }
    bytes
}

/// A piece's image, its fix-ups, zeros up to a whole paragraph, and the stamp, which vouches for all before it.
pub fn record(image: &[u8], offsets: &[u32], stamp: u32) -> Vec<u8> {
    let mut bytes = image.to_vec();
    bytes.resize(bytes.len().next_multiple_of(16), 0);
    bytes.extend(fixups(offsets));
    bytes.resize((bytes.len() + 4).next_multiple_of(16) - 4, 0);
    bytes.extend(stamp.to_le_bytes());
    bytes
}
