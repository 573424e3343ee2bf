//! The layout of a store's files, from `docs/store-format.md`, for tests that make or spoil one from outside.

use crc::{CRC_32_ISO_HDLC, Crc};
use doorjamb_dosbox::cp437;

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const SECTOR: usize = 512;
const GROUP: usize = 1024;
const ENTRY: usize = 28;
const REDO_SPARE: usize = 8192;

/// The size of the header, and places in it.
pub const HEADER: usize = 128;
const ROW_SIZE: usize = 28;
/// How many rows there are.
pub const ROWS: usize = 30;
/// The last serial.
pub const LAST_SERIAL: usize = 40;
const WORLD_SIZE: usize = 48;
const WORLD_CRC: usize = 50;

/// Places in a row: how often it has been saved.
const SAVES: usize = 4;
/// Its number.
pub const NUMBER: usize = 8;
/// Its serial.
pub const SERIAL: usize = 10;
/// Its key.
pub const KEY: usize = 14;
/// Its three tags.
pub const TAGS: usize = 18;
/// The day of a player's last call.
pub const LAST_CALL: usize = 24;
/// Its mark.
pub const MARK: usize = 28;
/// Its score.
pub const SCORE: usize = 30;
/// A player's name.
pub const NAME: usize = 38;
/// A player's account.
pub const ACCOUNT: usize = 79;
/// The game's own record of a player.
pub const PLAYER_DATA: usize = 181;

/// The bytes of one of a store's files.
pub struct StoreFile(pub Vec<u8>);

/// Writes `bytes` into a block.
pub fn set(block: &mut [u8], at: usize, bytes: &[u8]) {
    block[at..][..bytes.len()].copy_from_slice(bytes);
}

fn long_word(block: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([block[at], block[at + 1], block[at + 2], block[at + 3]])
}

/// Whether `file` is one of a store's.
pub fn is_store(file: &[u8]) -> bool {
    file.get(8..18) == Some(b"DOORJAMB\x02\0")
}

impl StoreFile {
    fn word(&self, at: usize) -> usize {
        u16::from_le_bytes([self.0[at], self.0[at + 1]]).into()
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.word(ROWS)
    }

    fn stride(&self) -> usize {
        self.word(ROW_SIZE).next_multiple_of(SECTOR)
    }

    /// The offset of the group that has row `number`, and the row's place in it.
    fn locate(&self, number: usize) -> (usize, usize) {
        let first_group = 2 * SECTOR + REDO_SPARE + 2 * self.stride();
        (first_group + (number - 1) / GROUP * GROUP * (ENTRY + 2 * self.stride()), (number - 1) % GROUP)
    }

    /// The offset of the first copy of row `number`.
    pub fn row_offset(&self, number: usize) -> usize {
        let (group, place) = self.locate(number);
        group + GROUP * ENTRY + place * 2 * self.stride()
    }

    /// The later copy of row `number`.
    pub fn row(&self, number: usize) -> Vec<u8> {
        let copies = [0, self.stride()].map(|gap| &self.0[self.row_offset(number) + gap..][..self.word(ROW_SIZE)]);
        let is_second_later = long_word(copies[1], SAVES) > long_word(copies[0], SAVES);
        copies[usize::from(is_second_later)].to_vec()
    }

    /// The serial and the name of each player.
    pub fn players(&self) -> Vec<(u32, String)> {
        let rows = (1..=self.rows()).map(|number| self.row(number));
        let name = |row: &[u8]| cp437::decode(&row[NAME + 1..][..row[NAME].into()]);
        rows.map(|row| (long_word(&row, SERIAL), name(&row))).filter(|(serial, _)| *serial != 0).collect()
    }

    /// Seals `row`, writes both its copies, and spoils its entry, which the door then makes again.
    pub fn set_row(&mut self, number: usize, mut row: Vec<u8>) {
        let at = self.row_offset(number);
        let stride = self.stride();
        let crc = CRC.checksum(&row[4..]) ^ at as u32;
        set(&mut row, 0, &crc.to_le_bytes());
        self.0.resize(self.0.len().max(at + 2 * stride), 0);
        set(&mut self.0, at, &row);
        set(&mut self.0, at + stride, &row);
        let (group, place) = self.locate(number);
        set(&mut self.0, group + place * ENTRY, &[0; 4]);
    }

    /// The header, and the world after it.
    pub fn header(&self) -> Vec<u8> {
        self.0[..HEADER + self.word(WORLD_SIZE)].to_vec()
    }

    /// Seals a header and its world, and writes both copies.
    pub fn set_header(&mut self, mut header: Vec<u8>) {
        let world_crc = CRC.checksum(&header[HEADER..]);
        set(&mut header, WORLD_CRC, &world_crc.to_le_bytes());
        let crc = CRC.checksum(&header[4..HEADER]);
        set(&mut header, 0, &crc.to_le_bytes());
        set(&mut self.0, 0, &header);
        set(&mut self.0, SECTOR, &header);
    }
}
