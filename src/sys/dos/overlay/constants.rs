//! Finds the far constants that are in pieces, whether those are in memory or not.

use super::super::memory::Global;
use super::exe::Exe;
use super::format::{PIECE_MARK, pieces, table};
use super::pieces::is_present;

/// So many bytes are read at once, so that text does not cost a visit to the disk for each letter.
const BLOCK: usize = 64;

/// The last block that was read from the EXE.
static KEPT: Global<[u8; BLOCK]> = Global::new([0; _]);
/// Its address, as the linker gives it.
static KEPT_ADDRESS: Global<usize> = Global::new(0);

/// The `segment:offset` of the far constant whose address the linker gave as `address`. It has none if it is in a piece
/// that has made way, which happens when its address is kept beyond the overlay that it came from.
#[inline(always)]
pub fn find(address: *const u8) -> Option<*const u8> {
    let Some(number) = (address.addr() >> 16).checked_sub(PIECE_MARK.into()) else { return Some(address) };
    // SAFETY: the linker gives such a segment only for a piece that is in the table.
    let segment = unsafe { pieces().get_unchecked(number) }.segment.get();
    is_present(number).then(|| address.with_addr(usize::from(segment) << 16 | address.addr() & 0xFFFF))
}

/// Copies from the EXE a far constant that [`find`] does not find.
///
/// # Safety
/// `from` and `to` are valid for `count` bytes.
#[inline(never)]
pub unsafe fn copy_from_file(from: *const u8, to: *mut u8, count: usize) {
    for index in 0..count {
        let address = from.addr() + index;
        let block = address - address % BLOCK;
        if KEPT_ADDRESS.get() != block {
            read_block(block);
        }
        // SAFETY: by the caller's promise, and the second index is within the block.
        unsafe { to.add(index).write(KEPT.as_ptr().cast::<u8>().add(address % BLOCK).read()) };
    }
}

fn read_block(address: usize) {
    let Some(piece) = pieces().get((address >> 16) - usize::from(PIECE_MARK)) else { return };
    let start = u32::from(piece.start) * 16;
    let size = usize::from(piece.paragraphs) * 16;
    let offset = address & 0xFFFF;
    let exe = Exe::open();
    exe.seek(start + offset as u32);
    KEPT_ADDRESS.set(0);
    // SAFETY: nothing else refers to the block meanwhile.
    exe.read(unsafe { &mut (&mut *KEPT.as_ptr())[..BLOCK.min(size - offset)] });
    exe.seek(start + (size + usize::from(piece.tail) - size_of_val(&table().stamp)) as u32);
    exe.check_stamp();
    KEPT_ADDRESS.set(address);
}
