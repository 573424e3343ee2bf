//! The first three sectors of a table's file. Each holds a copy of the header and, in a store's main file, of the world.

use super::checksum::checksum;
use super::copies::{Copies, Health, Seal, Which, take_into};
use super::record::Shape;
use super::table::MOST_ROWS;
use crate::door::disk::{File, SECTOR};
use crate::door::stop::Stop;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const MAGIC: [u8; 8] = *b"DOORJAMB";
/// The version of the file's format. Each record in it has a version of its own.
pub const VERSION: u16 = 2;
/// The most bytes in a world record: what the header leaves of its sector.
pub const WORLD_LIMIT: usize = SECTOR as usize - size_of::<Header>();
/// The offset of the world in each of the sectors.
pub const WORLD_AT: u32 = size_of::<Header>() as u32;
pub const COPIES: Copies = Copies { at: 0, size: SECTOR, count: 3 };
/// The most changed rows that a header can list for a backup.
pub const MOST_WATCHED: usize = 30;

/// Every version keeps the header's size, its seal and its fields up to `version`, so that an older release knows to
/// leave the file alone.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Header {
    pub seal: Seal,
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
    /// Not 0 in a store's main file, which has a redo log, and three copies of each row.
    pub has_players: u8,
    /// Not 0 while a backup is copying the file, and then it tells that backup from any other.
    pub watcher: u16,
    /// How many rows have changed since that began. If it is more than `changed` holds, the backup starts again.
    pub changes: u8,
    pub changed: [u16; MOST_WATCHED],
    /// What a loose row has in place of its number. It is more than any number, and only ever grows.
    pub loose_mark: u16,
    spare: [u8; 3],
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
            world_crc: checksum(zeros.get(..world.size.into()).unwrap_or_default()),
            loose_mark: MOST_ROWS + 1,
            has_players: (rows.prefix != 0).into(),
            ..Self::new_zeroed()
        }
    }

    #[inline(never)]
    fn crc(&self) -> u32 {
        checksum(&self.as_bytes()[size_of::<u32>()..])
    }

    /// Reads one copy, and the start of its world.
    #[inline(never)]
    fn read_copy(&mut self, file: &mut File, which: Which, world: &mut [u8]) -> Result<Option<Seal>, Stop> {
        let mut sector = [0; SECTOR as usize];
        file.read_at(COPIES.offset(which), &mut sector)?;
        let (header, mut rest) = sector.split_at(size_of::<Self>());
        self.as_mut_bytes().copy_from_slice(header);
        // Other versions of the format have no world here.
        let has_world = self.version != VERSION
            || checksum(rest.get(..self.world_size.into()).unwrap_or_default()) == self.world_crc;
        take_into(world, &mut rest);
        Ok((has_world && self.seal.crc == self.crc()).then_some(self.seal))
    }

    /// Reads the copy that counts, which is one whose world is good too, and the start of that. It writes nothing.
    #[inline(never)]
    pub fn read(&mut self, file: &mut File, world: &mut [u8]) -> Result<Health, Stop> {
        let seals = [
            self.read_copy(file, Which::First, &mut [])?,
            self.read_copy(file, Which::Second, world)?,
            Self::new_zeroed().read_copy(file, Which::Third, &mut [])?,
        ];
        let health = Health::of(&seals);
        if let Some(best @ (Which::First | Which::Third)) = health.best() {
            self.read_copy(file, best, world)?;
        }
        Ok(health)
    }

    /// Lists a row for the backup that is copying the file, if there is one. It says whether that changed the header.
    #[inline(never)]
    pub fn note_change(&mut self, number: u16) -> bool {
        let mut changed = self.changed;
        let count = usize::from(self.changes);
        if self.watcher == 0 || changed.get(..count).is_none_or(|listed| listed.contains(&number)) {
            return false;
        }
        if let Some(place) = changed.get_mut(count) {
            *place = number;
        }
        self.changed = changed;
        self.changes += 1;
        true
    }

    /// Gives it its next sequence number and its CRC.
    #[inline(never)]
    pub fn seal(&mut self) {
        self.seal.sequence = self.seal.sequence.wrapping_add(1);
        self.seal.crc = self.crc();
    }

    /// Writes every copy of a new header, with a world of zeros, where there is nothing to lose.
    #[inline(never)]
    pub fn create(&mut self, file: &mut File) -> Result<(), Stop> {
        self.seal();
        for which in Which::ALL {
            file.write_at(COPIES.offset(which), self.as_bytes())?;
            file.zero(COPIES.offset(which) + WORLD_AT, WORLD_LIMIT as u32)?;
        }
        file.commit()
    }

    /// Commits all that has been written to the file, and then saves the header over a whole one. With no `world`, the
    /// one that is there stays.
    #[inline(never)]
    pub fn write(&mut self, file: &mut File, world: Option<&[u8]>) -> Result<(), Stop> {
        file.commit()?;
        let mut sector = [0; SECTOR as usize];
        let (header, rest) = sector.split_at_mut(size_of::<Self>());
        match world {
            Some(mut world) => {
                self.world_crc = checksum(world);
                take_into(rest, &mut world);
            }
            None if self.world_size == 0 => {}
            None => file.read_at(COPIES.offset(Which::Second) + WORLD_AT, rest)?,
        }
        self.seal();
        header.copy_from_slice(self.as_bytes());
        file.write_at(COPIES.offset(Which::first_for(self.seal.sequence)), &sector)?;
        file.write(&sector)?;
        file.commit()
    }
}
