//! The first two sectors of a table's file. Each holds a copy of the header and, in a store's main file, of the world.

use super::record::Shape;
use super::twins::{CRC, Health, SECTOR, Seal, Twin, Twins};
use crate::door::disk::File;
use crate::door::stop::Stop;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const MAGIC: [u8; 8] = *b"DOORJAMB";
/// The version of the file's format. Each record in it has a version of its own.
pub const VERSION: u16 = 2;
/// The most bytes in a world record: what the header leaves of its sector.
pub const WORLD_LIMIT: usize = SECTOR as usize - size_of::<Header>();
/// The offset of the world in each of the two sectors.
pub const WORLD_AT: u32 = size_of::<Header>() as u32;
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

impl Header {
    /// The header of a file with no rows and a world of zeros.
    #[inline(never)]
    pub fn new(rows: &Shape, world: &Shape) -> Self {
        let zeros = [0; WORLD_LIMIT];
        Self {
            magic: MAGIC,
            version: VERSION,
            kind: rows.kind,
            record_version: rows.version,
            row_size: rows.row_size(),
            world_version: world.version,
            world_size: world.size,
            world_crc: CRC.checksum(zeros.get(..world.size.into()).unwrap_or_default()),
            ..Self::new_zeroed()
        }
    }

    #[inline(never)]
    fn crc(&self) -> u32 {
        CRC.checksum(&self.as_bytes()[size_of::<u32>()..])
    }

    fn read_copy(&mut self, file: &mut File, twin: Twin) -> Result<Option<u32>, Stop> {
        let start = TWINS.offset(twin);
        file.read_at(start, self.as_mut_bytes())?;
        if self.seal.crc != self.crc() {
            return Ok(None);
        }
        // Other versions of the format have no world here.
        if self.version == VERSION {
            let mut buffer = [0; WORLD_LIMIT];
            let world = buffer.get_mut(..self.world_size.into()).unwrap_or_default();
            file.read_at(start + WORLD_AT, world)?;
            if CRC.checksum(world) != self.world_crc {
                return Ok(None);
            }
        }
        Ok(Some(self.seal.sequence))
    }

    /// Reads the copy that counts, which is one whose world is good too. It writes nothing.
    #[inline(never)]
    pub fn read(&mut self, file: &mut File) -> Result<Health, Stop> {
        let first = self.read_copy(file, Twin::First)?;
        let second = self.read_copy(file, Twin::Second)?;
        let health = Health::of(first, second);
        if health.best() == Some(Twin::First) {
            self.read_copy(file, Twin::First)?;
        }
        Ok(health)
    }

    /// Gives it its next sequence number and its CRC.
    #[inline(never)]
    pub fn seal(&mut self) {
        self.seal.sequence = self.seal.sequence.wrapping_add(1);
        self.seal.crc = self.crc();
    }

    /// Commits all that has been written to the file, and then saves both copies, one after the other. With no `world`,
    /// the one that is there stays.
    #[inline(never)]
    pub fn write(&mut self, file: &mut File, world: Option<&[u8]>) -> Result<(), Stop> {
        file.commit()?;
        if let Some(world) = world {
            self.world_crc = CRC.checksum(world);
        }
        self.seal();
        let mut sector = heapless::Vec::<u8, { SECTOR as usize }>::new();
        for part in [self.as_bytes(), world.unwrap_or_default()] {
            let added = sector.extend_from_slice(part);
            assert!(added.is_ok(), "a world fits beside its header");
        }
        for twin in Twin::BOTH {
            file.write_at(TWINS.offset(twin), &sector)?;
            file.commit()?;
        }
        Ok(())
    }
}
