//! The layout of a store's files, from `docs/store-format.md`, for tests that make or spoil one from outside.

use crc::{CRC_32_ISO_HDLC, Crc};
use doorjamb_dosbox::cp437;

const CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const SECTOR: usize = 512;
const GROUP: usize = 1024;
const ENTRY: usize = 28;
const REDO_SPARE: usize = 32 * 1024;
const HINTS: usize = 32 * 1024;

/// The size of the header, and places in it.
pub const HEADER: usize = 128;
const ROW_SIZE: usize = 28;
/// How many rows there are.
pub const ROWS: usize = 30;
/// The last serial.
pub const LAST_SERIAL: usize = 40;
const WORLD_SIZE: usize = 48;
const WORLD_CRC: usize = 50;
const HAS_PLAYERS: usize = 59;

/// Places in a row: how often it has been saved.
const SAVES: usize = 4;
/// Its number.
const NUMBER: usize = 8;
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
    /// A field of the header's second copy, which every save writes.
    fn word(&self, at: usize) -> usize {
        u16::from_le_bytes([self.0[SECTOR + at], self.0[SECTOR + at + 1]]).into()
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.word(ROWS)
    }

    fn stride(&self) -> usize {
        self.word(ROW_SIZE).next_multiple_of(SECTOR)
    }

    fn has_players(&self) -> bool {
        self.0[SECTOR + HAS_PLAYERS] != 0
    }

    /// How many copies each row has.
    fn copies(&self) -> usize {
        if self.has_players() { 3 } else { 2 }
    }

    /// The offset of the group that has row `number`, and the row's place in it.
    fn locate(&self, number: usize) -> (usize, usize) {
        let group = (number - 1) / GROUP;
        let redo_log = if self.has_players() { REDO_SPARE + 2 * self.stride() } else { 0 };
        let hints = if self.has_players() && group != 0 { HINTS } else { 0 };
        let groups = group * GROUP * (ENTRY + self.copies() * self.stride());
        (3 * SECTOR + redo_log + hints + groups, (number - 1) % GROUP)
    }

    /// The offset of the first copy of row `number`.
    pub fn row_offset(&self, number: usize) -> usize {
        let (group, place) = self.locate(number);
        group + GROUP * ENTRY + place * self.copies() * self.stride()
    }

    /// The latest copy of row `number`.
    pub fn row(&self, number: usize) -> Vec<u8> {
        let copy = |place| &self.0[self.row_offset(number) + place * self.stride()..][..self.word(ROW_SIZE)];
        (0..self.copies()).map(copy).max_by_key(|copy| long_word(copy, SAVES)).expect("there are copies").to_vec()
    }

    /// The serial and the name of each player.
    pub fn players(&self) -> Vec<(u32, String)> {
        let rows = (1..=self.rows()).map(|number| self.row(number));
        let name = |row: &[u8]| cp437::decode(&row[NAME + 1..][..row[NAME].into()]);
        rows.map(|row| (long_word(&row, SERIAL), name(&row))).filter(|(serial, _)| *serial != 0).collect()
    }

    /// Seals `row`, writes all its copies, and spoils its entry, which the door then makes again.
    pub fn set_row(&mut self, number: usize, mut row: Vec<u8>) {
        let at = self.row_offset(number);
        let stride = self.stride();
        set(&mut row, NUMBER, &(number as u16).to_le_bytes());
        let crc = CRC.checksum(&row[4..]) ^ at as u32;
        set(&mut row, 0, &crc.to_le_bytes());
        self.0.resize(self.0.len().max(at + self.copies() * stride), 0);
        for copy in 0..self.copies() {
            set(&mut self.0, at + copy * stride, &row);
        }
        let (group, place) = self.locate(number);
        set(&mut self.0, group + place * ENTRY, &[0; 4]);
    }

    /// Makes the entry of row `number`, which spares the door reading the row.
    pub fn make_entry(&mut self, number: usize) {
        let fields = &self.row(number)[KEY..NAME];
        let mix = |sum: u32, word: &[u8]| (sum ^ long_word(word, 0)).wrapping_mul(0x9E37_79B1).rotate_left(15);
        let check = fields.chunks(4).fold(number as u32, mix).max(1);
        let (group, place) = self.locate(number);
        set(&mut self.0, group + place * ENTRY, &[&check.to_le_bytes(), fields].concat());
    }

    /// The header, and the world after it.
    pub fn header(&self) -> Vec<u8> {
        self.0[SECTOR..][..HEADER + self.word(WORLD_SIZE)].to_vec()
    }

    /// Seals a header and its world, and writes all their copies.
    pub fn set_header(&mut self, mut header: Vec<u8>) {
        let world_crc = CRC.checksum(&header[HEADER..]);
        set(&mut header, WORLD_CRC, &world_crc.to_le_bytes());
        let crc = CRC.checksum(&header[4..HEADER]);
        set(&mut header, 0, &crc.to_le_bytes());
        for copy in 0..3 {
            set(&mut self.0, copy * SECTOR, &header);
        }
    }
}
