//! Stores with thousands of players, made by copying one.

use crc::{CRC_32_ISO_HDLC, Crc};

/// The store's layout, from `docs/store.md`.
const SECTOR: usize = 512;
const GROUP: usize = 1024;
const INDEX: usize = 20 * GROUP;
const PLAYERS_AT: usize = 30;
const NUMBER: usize = 8;
const NAME: usize = 10;
const SCORE: usize = 55;

/// What a copy is called.
pub fn name(number: u16) -> String {
    format!("Player {number}")
}

/// A copy's score.
pub fn score(number: u16) -> u64 {
    u64::from(number) * 7919 % 97
}

/// Writes `bytes` into a record.
pub fn set(record: &mut [u8], at: usize, bytes: &[u8]) {
    record[at..][..bytes.len()].copy_from_slice(bytes);
}

/// Writes a copy's name into a record, after its length.
pub fn set_name(record: &mut [u8], at: usize, number: u16) {
    set(record, at, &[&[name(number).len() as u8], name(number).as_bytes()].concat());
}

/// Seals the first `size` bytes of `block`, and writes both its copies.
fn put(store: &mut Vec<u8>, at: usize, block: &mut [u8], size: usize) {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&block[4..size]) ^ at as u32;
    set(block, 0, &crc.to_le_bytes());
    store.resize(store.len().max(at + 2 * block.len()), 0);
    set(store, at, &block.repeat(2));
}

/// Copies the last player until there are `players`, each with a name and a score of their own, and with whatever
/// `vary` does to the record of that number. The door has then to make the index again.
pub fn multiply(mut store: Vec<u8>, players: u16, vary: impl Fn(&mut [u8], u16)) -> Vec<u8> {
    let word = |at: usize| usize::from(u16::from_le_bytes([store[at], store[at + 1]]));
    let (size, last, mut header) = (word(PLAYERS_AT - 2), word(PLAYERS_AT), store[..SECTOR].to_vec());
    let stride = size.next_multiple_of(SECTOR);
    let record_at = |number: usize| 2 * SECTOR + (number.div_ceil(GROUP) * INDEX) + number * 2 * stride;
    let mut record = store[record_at(last)..][..stride].to_vec();
    for number in last as u16 + 1..=players {
        set(&mut record, NUMBER, &number.to_le_bytes());
        set_name(&mut record, NAME, number);
        set(&mut record, SCORE, &score(number).to_le_bytes());
        vary(&mut record, number);
        put(&mut store, record_at(number.into()), &mut record, size);
    }
    set(&mut header, PLAYERS_AT, &players.to_le_bytes());
    put(&mut store, 0, &mut header, 128);
    store
}
