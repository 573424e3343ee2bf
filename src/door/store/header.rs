//! The first two sectors of a table's file. Each holds a copy of the header and, in a store's main file, of the world.

use super::record::Shape;
use super::twins::{CRC, Health, SECTOR, Seal, Twin, Twins};
use crate::door::disk::Disk;
use crate::door::report::Stop;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const MAGIC: [u8; 8] = *b"DOORJAMB";
/// The version of the file's format. Each record in it has a version of its own.
pub const VERSION: u16 = 2;
/// The most bytes in a world record: what the header leaves of its sector.
pub const WORLD_LIMIT: usize = SECTOR as usize - size_of::<Header>();
pub const TWINS: Twins = Twins { at: 0, size: SECTOR };

/// Every version keeps the header's size, its seal and its fields up to `version`, so that an older release knows to
/// leave the file alone.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Header {
    seal: Seal,
    pub magic: [u8; 8],
    pub version: u16,
    pub kind: [u8; 8],
    pub record_version: u16,
    /// The bytes in a row, with its head.
    pub row_size: u16,
    /// How many rows there are, vacant or not.
    pub rows: u16,
    /// The length of the redo log while it waits to be applied, or else 0. From here on version 1 differs.
    pub redo_length: u32,
    pub redo_crc: u32,
    /// The serial of the latest occupant of any row.
    pub serial: u32,
    /// How many of the rows are vacant. A journal does not count them.
    pub vacant: u16,
    pub world_version: u16,
    pub world_size: u16,
    world_crc: u32,
    /// Not 0 in a game that began in version 1, which shows the names that it always showed.
    pub keeps_names: u8,
    /// In a journal, the row of the newest note, and how many rows up to there hold letters.
    pub cursor: u16,
    pub letters: u16,
    spare: [u8; 69],
}

const _: () = assert!(size_of::<Header>() == 128);

/// A header, and the world after it.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct FirstSector {
    pub header: Header,
    pub world: [u8; WORLD_LIMIT],
}

impl FirstSector {
    /// Makes this the first sector of a file with no rows and a world of zeros.
    pub fn start(&mut self, rows: &Shape, world: &Shape) {
        self.zero();
        self.header.magic = MAGIC;
        self.header.version = VERSION;
        self.header.kind = rows.kind;
        self.header.record_version = rows.version;
        self.header.row_size = rows.row_size();
        self.header.world_version = world.version;
        self.header.world_size = world.size;
    }

    /// The bytes of the world. Other versions of the format have none here.
    #[inline(never)]
    pub fn world_bytes(&mut self) -> &mut [u8] {
        let size = if self.header.version == VERSION { self.header.world_size } else { 0 };
        self.world.get_mut(..size.into()).unwrap_or_default()
    }

    #[inline(never)]
    fn header_crc(&self) -> u32 {
        CRC.checksum(&self.header.as_bytes()[size_of::<u32>()..])
    }

    fn read_copy(&mut self, disk: &mut Disk, twin: Twin) -> Result<Option<u32>, Stop> {
        let start = TWINS.offset(twin);
        disk.read_at(start, self.header.as_mut_bytes())?;
        if self.header.seal.crc != self.header_crc() {
            return Ok(None);
        }
        disk.read_at(start + size_of::<Header>() as u32, self.world_bytes())?;
        let is_good = self.header.version != VERSION || CRC.checksum(self.world_bytes()) == self.header.world_crc;
        Ok(is_good.then_some(self.header.seal.sequence))
    }

    /// Reads the copy that counts. It writes nothing.
    #[inline(never)]
    pub fn read(&mut self, disk: &mut Disk) -> Result<Health, Stop> {
        let first = self.read_copy(disk, Twin::First)?;
        let second = self.read_copy(disk, Twin::Second)?;
        let health = Health::of(first, second);
        if health.best() == Some(Twin::First) {
            self.read_copy(disk, Twin::First)?;
        }
        Ok(health)
    }

    /// Gives it its next sequence number and its CRCs, and returns the bytes to be written.
    #[inline(never)]
    pub fn seal(&mut self) -> &[u8] {
        self.header.seal.sequence = self.header.seal.sequence.wrapping_add(1);
        self.header.world_crc = CRC.checksum(self.world_bytes());
        self.header.seal.crc = self.header_crc();
        let length = size_of::<Header>() + self.world_bytes().len();
        self.as_bytes().get(..length).unwrap_or_default()
    }

    /// Commits all that has been written to the file, and then saves both copies, one after the other.
    #[inline(never)]
    pub fn write(&mut self, disk: &mut Disk) -> Result<(), Stop> {
        disk.commit()?;
        let bytes = self.seal();
        for twin in Twin::BOTH {
            disk.write_at(TWINS.offset(twin), bytes)?;
            disk.commit()?;
        }
        Ok(())
    }
}
