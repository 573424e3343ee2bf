//! A crowd in a store of version 1, so that the first release can be measured as today's doors are.

use super::crowd::{score, set_name};
use super::store_file::set;
use crc::{CRC_32_ISO_HDLC, Crc};

const SECTOR: usize = 512;
const GROUP: usize = 1024;
const INDEX: usize = 20 * GROUP;
const HEADER: usize = 128;

/// Places in the header, from `docs/store-format.md`.
const ROW_SIZE: usize = 28;
const PLAYERS: usize = 30;
/// Places in a player's row.
const NUMBER: usize = 8;
const NAME: usize = 10;
const SCORE: usize = 55;
/// The game's own record.
pub const PLAYER_DATA: usize = 63;

/// Whether `file` is such a store.
pub fn is_store(file: &[u8]) -> bool {
    file.get(8..18) == Some(b"DOORJAMB\x01\0")
}

/// Seals the first `size` bytes of `block`, and writes both its copies.
fn put(store: &mut Vec<u8>, at: usize, block: &mut [u8], size: usize) {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&block[4..size]) ^ at as u32;
    set(block, 0, &crc.to_le_bytes());
    store.resize(store.len().max(at + 2 * block.len()), 0);
    set(store, at, &block.repeat(2));
}

/// Does what [`multiply`](super::crowd::multiply) does. The door has then to make the index again.
pub fn multiply(mut store: Vec<u8>, players: u16, vary: impl Fn(&mut [u8], u16)) -> Vec<u8> {
    let word = |at: usize| usize::from(u16::from_le_bytes([store[at], store[at + 1]]));
    let size = word(ROW_SIZE);
    let last = word(PLAYERS);
    let stride = size.next_multiple_of(SECTOR);
    let row_at = |number: usize| 2 * SECTOR + number.div_ceil(GROUP) * INDEX + number * 2 * stride;
    let mut header = store[..SECTOR].to_vec();
    let mut row = store[row_at(last)..][..stride].to_vec();
    for number in last as u16 + 1..=players {
        set(&mut row, NUMBER, &number.to_le_bytes());
        set_name(&mut row, NAME, number);
        set(&mut row, SCORE, &score(number).to_le_bytes());
        vary(&mut row, number);
        put(&mut store, row_at(number.into()), &mut row, size);
    }
    set(&mut header, PLAYERS, &players.to_le_bytes());
    put(&mut store, 0, &mut header, HEADER);
    store
}
