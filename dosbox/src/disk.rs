//! A hard disk of the early 1990s with no cache, under DOS's FAT. The emulators' disks take no time, so this one's is
//! worked out from the calls to DOS. The probe keeps the same account inside the machine.
//!
//! All is charged in *accesses*, each a short seek and half a turn at 3,600 rpm, and in bytes.

use std::time::Duration;

/// The time of one access.
pub const ACCESS: Duration = Duration::from_millis(12);
/// The rate at which bytes are read or written.
pub const BYTES_A_SECOND: u32 = 700_000;
/// DOS keeps a sector that is written in part in a buffer, until the file is committed.
pub const SECTOR: u32 = 512;
/// A file grows by this much at a time.
pub const CLUSTER: u32 = 2048;

/// Accesses to write a directory's entry.
pub const DIRECTORY_WRITE: u32 = 1;
/// Accesses to write both copies of the FAT.
pub const FAT_WRITE: u32 = 2;
/// Accesses to find a name in a directory, as every open does.
pub const LOOKUP: u32 = 1;
/// Accesses to make a file or to rename one.
pub const NAMING: u32 = LOOKUP + DIRECTORY_WRITE;
/// Accesses to delete a file or to make a folder.
pub const DELETION: u32 = NAMING + FAT_WRITE;

/// The time that the disk takes.
pub fn time(accesses: u32, bytes: u64) -> Duration {
    ACCESS * accesses + Duration::from_secs(bytes) / BYTES_A_SECOND
}

/// Where the disk's head is.
#[derive(Clone, Default)]
pub struct Head {
    /// The file that was last read or written, and the offset at which that ended.
    place: Option<(u32, u32)>,
    opened: u32,
}

/// What DOS has yet to write for an open file.
pub struct OpenFile {
    id: u32,
    clusters: u32,
    is_changed: bool,
    has_grown: bool,
    has_buffered_sector: bool,
}

impl Head {
    /// Begins the account of a file that has been opened, and is `length` bytes long.
    pub fn open(&mut self, length: u32) -> OpenFile {
        self.opened += 1;
        let clusters = length.div_ceil(CLUSTER);
        OpenFile { id: self.opened, clusters, is_changed: false, has_grown: false, has_buffered_sector: false }
    }

    /// Goes to a directory or the FAT for some `accesses`, and gives that number.
    pub fn leave(&mut self, accesses: u32) -> u32 {
        if accesses != 0 {
            self.place = None;
        }
        accesses
    }

    /// The accesses for a read: one, unless it goes on from the disk's last read or write.
    pub fn read(&mut self, file: &OpenFile, at: u32, count: u32) -> u32 {
        if count == 0 {
            return 0;
        }
        let was = self.place.replace((file.id, at + count));
        u32::from(was != Some((file.id, at)))
    }

    /// The accesses for a write, which are those for a read. More are owed at the next commit.
    pub fn write(&mut self, file: &mut OpenFile, at: u32, count: u32) -> u32 {
        let clusters = (at + count).div_ceil(CLUSTER);
        file.is_changed = true;
        file.has_buffered_sector |= !at.is_multiple_of(SECTOR) || !count.is_multiple_of(SECTOR);
        file.has_grown |= clusters > file.clusters;
        file.clusters = file.clusters.max(clusters);
        self.read(file, at, count)
    }

    /// The accesses for a commit or a close: the buffered sector, the FAT of a file that has grown, and the
    /// directory's entry of one that has changed.
    pub fn commit(&mut self, file: &mut OpenFile) -> u32 {
        let sector = u32::from(std::mem::take(&mut file.has_buffered_sector));
        let fat = u32::from(std::mem::take(&mut file.has_grown)) * FAT_WRITE;
        let directory = u32::from(std::mem::take(&mut file.is_changed)) * DIRECTORY_WRITE;
        self.leave(sector + fat + directory)
    }
}
