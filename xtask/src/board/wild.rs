//! Saved data with wild values and good checks, as a faulty tool or another release could write it.

use crc::{CRC_32_ISO_HDLC, Crc};

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const SECTOR: usize = 512;
const HEADER: usize = 128;
const INDEX: usize = 1024 * 20;
/// The header's fields, as in docs/store.md.
const RECORD_SIZE: usize = 28;
const PLAYERS: usize = 30;
const REDO: usize = 32;

/// A random number under its argument.
pub type Below<'a> = &'a mut dyn FnMut(u32) -> u32;

/// Writes over a few short runs of `bytes`, with the values that break programs. Short of anywhere, it aims at bytes
/// that are not zero, which are the ones in use.
pub fn spatter(bytes: &mut [u8], below: Below) {
    let used = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] != 0));
    for _ in 0..1 << below(5) {
        let aimed = used.get(below(used.len() as u32 * 2 + 1) as usize).copied();
        let at = aimed.unwrap_or_else(|| below(bytes.len().max(1) as u32) as usize);
        let (length, kind) = (1 << below(4), below(7));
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

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

/// Writes `block` at each of `places`, with the CRC for the first.
fn seal(file: &mut [u8], mut block: Vec<u8>, first: usize, places: &[usize]) {
    let crc = CRC.checksum(&block[4..]) ^ first as u32;
    block[..4].copy_from_slice(&crc.to_le_bytes());
    places.iter().for_each(|&at| file[at..][..block.len()].copy_from_slice(&block));
}

/// Spatters the header of a store, a player, or a redo record that is waiting. It takes up to 1,024 players.
pub fn store(file: &mut [u8], below: Below) {
    let (size, players) = (word(file, RECORD_SIZE), word(file, PLAYERS));
    let (stride, mut header) = (size.next_multiple_of(SECTOR), file[..HEADER].to_vec());
    let (redo, index) = (2 * SECTOR, 2 * SECTOR + 2 * stride);
    let kind = if players == 0 { 0 } else { below(8) };
    if kind == 0 {
        spatter(&mut header[PLAYERS..], below);
    } else {
        let place = below(players as u32).saturating_sub(below(2) * 1024) as usize;
        let at = index + INDEX + place * 2 * stride;
        let mut player = file[at..at + size].to_vec();
        // Most keep their number, name and season, or the caller would never meet them.
        spatter(&mut player[if kind < 3 { 4 } else { 53 }..], below);
        file[index + place * 20..][..4].fill(0);
        if kind == 1 {
            header[REDO] = 1;
            seal(file, player, redo, &[redo]);
        } else {
            seal(file, player, at, &[at, at + stride]);
        }
    }
    seal(file, header, 0, &[0, SECTOR]);
}

/// Spatters some notes in one of Rancho Nevada's rings, which must not have come round yet.
pub fn notes(file: &mut [u8], below: Below) {
    for (sequence, note) in (1u32..).zip(file[SECTOR..].chunks_exact_mut(128)) {
        if below(2) == 0 {
            spatter(&mut note[4..], below);
            let hash =
                note[4..].iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
            note[..4].copy_from_slice(&(hash ^ sequence).to_le_bytes());
        }
    }
}

/// Whether `file` is a store.
pub fn is_store(file: &[u8]) -> bool {
    file.get(8..16) == Some(b"DOORJAMB")
}

/// Whether `file` is a ring of notes.
pub fn is_ring(file: &[u8]) -> bool {
    file.starts_with(b"DOORJAMBNOTE")
}
