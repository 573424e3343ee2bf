//! Stores with thousands of players, made by copying one.

use super::store_file::{self, StoreFile, set};
use super::version_1;

/// What a copy is called.
pub fn name(number: u16) -> String {
    format!("Player {number}")
}

/// A copy's score.
pub fn score(number: u16) -> u64 {
    u64::from(number) * 7919 % 97
}

/// Writes a copy's name into a record, after its length.
pub fn set_name(record: &mut [u8], at: usize, number: u16) {
    set(record, at, &[&[name(number).len() as u8], name(number).as_bytes()].concat());
}

/// 32-bit FNV-1a.
pub fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Copies the last player until there are `players`, each with a name and a score of their own, and with whatever
/// `vary` does to the row of that number. A copy belongs to whoever calls under its name.
pub fn multiply(store: Vec<u8>, players: u16, vary: impl Fn(&mut [u8], u16)) -> Vec<u8> {
    if version_1::is_store(&store) {
        return version_1::multiply(store, players, vary);
    }
    let mut store = StoreFile(store);
    let mut row = store.row(store.rows());
    row[store_file::ACCOUNT..store_file::PLAYER_DATA].fill(0);
    set(&mut row, store_file::TAGS, &[0; 6]);
    for number in store.rows() as u16 + 1..=players {
        set(&mut row, store_file::SERIAL, &u32::from(number).to_le_bytes());
        set(&mut row, store_file::KEY, &hash(name(number).to_uppercase().as_bytes()).to_le_bytes());
        set_name(&mut row, store_file::NAME, number);
        set(&mut row, store_file::SCORE, &score(number).to_le_bytes());
        vary(&mut row, number);
        store.set_row(number.into(), row.clone());
        store.make_entry(number.into());
    }
    let mut header = store.header();
    set(&mut header, store_file::ROWS, &players.to_le_bytes());
    set(&mut header, store_file::LAST_SERIAL, &u32::from(players).to_le_bytes());
    store.set_header(header);
    store.0
}
