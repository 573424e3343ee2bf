//! Saved data with wild values and good checks, as a faulty tool or another release could write it.

pub use super::store_file::is_store;
use super::store_file::{self, StoreFile};

/// A random number under its argument.
pub type Below<'a> = &'a mut dyn FnMut(u32) -> u32;

/// Writes over a few short runs of `bytes`, with the values that break programs. Short of anywhere, it aims at bytes
/// that are not zero, which are the ones in use.
pub fn spatter(bytes: &mut [u8], below: Below) {
    let used = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] != 0));
    for _ in 0..1 << below(5) {
        let aimed = used.get(below(used.len() as u32 * 2 + 1) as usize).copied();
        let at = aimed.unwrap_or_else(|| below(bytes.len().max(1) as u32) as usize);
        let length = 1 << below(4);
        let kind = below(7);
        for (place, byte) in bytes.iter_mut().skip(at).take(length).enumerate() {
            let is_top = place + 1 == length;
            *byte = match kind {
                0 => 0,
                1 => 0xFF,
                2 => 0xFF >> u8::from(is_top),
                3 => u8::from(is_top) << 7,
                4 => below(20) as u8,
                _ => below(256) as u8,
            };
        }
    }
}

/// Spatters the header of a store's file, its world, or a row.
pub fn store(file: &mut Vec<u8>, below: Below) {
    let mut store = StoreFile(std::mem::take(file));
    let rows = store.rows() as u32;
    let kind = if rows == 0 { 0 } else { below(8) };
    if kind < 2 {
        let mut header = store.header();
        let has_world = kind == 1 && header.len() > store_file::HEADER;
        let part = if has_world { store_file::HEADER..header.len() } else { store_file::ROWS..store_file::HEADER };
        spatter(&mut header[part], below);
        store.set_header(header);
    } else {
        let number = 1 + below(rows).saturating_sub(below(2) * 1024) as usize;
        let mut row = store.row(number);
        // Most keep their number, name and season, or the caller would never meet them.
        let data = if row.len() > store_file::PLAYER_DATA { store_file::PLAYER_DATA } else { store_file::NAME };
        match kind {
            2 => spatter(&mut row[4..], below),
            3 => spatter(&mut row[store_file::MARK..store_file::NAME], below),
            _ => spatter(&mut row[data..], below),
        }
        store.set_row(number, row);
    }
    *file = store.0;
}

/// Spatters some notes in a ring of the first release of Rancho Nevada, which must not have come round yet.
pub fn old_notes(file: &mut [u8], below: Below) {
    const HEAD: usize = 512;
    const NOTE: usize = 128;
    for (sequence, note) in (1u32..).zip(file[HEAD..].chunks_exact_mut(NOTE)) {
        if below(2) == 0 {
            spatter(&mut note[4..], below);
            let hash = super::crowd::hash(&note[4..]);
            note[..4].copy_from_slice(&(hash ^ sequence).to_le_bytes());
        }
    }
}
