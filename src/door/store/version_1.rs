//! Version 1 of the file's format, which is only ever read. `docs/store-format.md` describes it.

use super::copies::{Copies, Seal};
use super::header::Header;
use crate::door::disk::{File, SECTOR};
use crate::door::name::Name;
use crate::door::stop::Stop;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The bytes of the header that were the game's own. They are version 1 of its world.
pub const WORLD_SIZE: usize = 94;

const ROWS_PER_GROUP: u32 = 1024;
const ENTRY_BYTES: u32 = 20;
const INDEX_BYTES: u32 = ROWS_PER_GROUP * ENTRY_BYTES;
const REDO_AT: u32 = 2 * SECTOR;

#[derive(FromBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct OldHeader {
    /// The fields that today's header has too, up to the number of rows.
    _unchanged: [u8; 32],
    /// Not zero while two players in the redo record wait to be saved.
    redo: u16,
    world: [u8; WORLD_SIZE],
}

/// What came before the game's own record.
#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct OldHead {
    _seal: Seal,
    number: u16,
    pub name: Name,
    pub season: u16,
    pub mark: u16,
    pub score: i64,
}

pub fn world(header: &Header) -> &[u8] {
    let header: &OldHeader = zerocopy::transmute_ref!(header);
    &header.world
}

/// The offset of the copy of player `number` that counts, unless both are damaged.
pub fn find_row(file: &mut File, header: &Header, number: u16) -> Result<Option<u32>, Stop> {
    let old_header: &OldHeader = zerocopy::transmute_ref!(header);
    let redo = Copies { at: REDO_AT, size: header.row_size.into(), count: 2 };
    let mut head = OldHead::new_zeroed();
    if old_header.redo != 0 {
        // The redo record's two blocks are two different players.
        for which in redo.each() {
            if redo.read_copy(file, which, head.as_mut_bytes())?.is_some() && head.number == number {
                return Ok(Some(redo.offset(which)));
            }
        }
    }
    let index = u32::from(number - 1);
    let both_copies = 2 * redo.stride();
    let group_bytes = INDEX_BYTES + ROWS_PER_GROUP * both_copies;
    let group = REDO_AT + both_copies + index / ROWS_PER_GROUP * group_bytes;
    let copies = Copies { at: group + INDEX_BYTES + index % ROWS_PER_GROUP * both_copies, ..redo };
    Ok(copies.read(file, head.as_mut_bytes())?.best().map(|which| copies.offset(which)))
}
