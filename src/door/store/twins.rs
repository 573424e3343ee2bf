//! A block kept twice, in separate sectors, so that no one write can lose it.

use crate::door::disk::Disk;
use crate::door::report::Stop;
use crc::{CRC_32_ISO_HDLC, Crc};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

/// Its table takes 1 KB of the data group. Without one, checks are most of the time that a move or an import takes.
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The start of every block.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
pub struct Seal {
    /// Of all that follows, XOR the offset of the first copy, so that a sector in the wrong place is bad too.
    crc: u32,
    /// One more at each save.
    pub sequence: u32,
}

/// What was found.
#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    /// Both copies are good.
    Whole,
    /// One is.
    Half,
    /// Neither is.
    Lost,
}

/// Where a block's copies are.
#[derive(Clone, Copy)]
pub struct Twins {
    /// The offset of the first.
    pub at: u32,
    /// From the first to the second: a whole number of sectors.
    pub stride: u32,
}

impl Twins {
    #[inline(never)]
    fn crc(self, block: &[u8]) -> u32 {
        CRC.checksum(block.get(4..).unwrap_or_default()) ^ self.at
    }

    /// Gives `block` its next sequence number and its CRC.
    #[inline(never)]
    pub fn seal(self, block: &mut [u8]) {
        if let Ok((seal, _)) = Seal::mut_from_prefix(block) {
            seal.sequence = seal.sequence.wrapping_add(1);
        }
        let crc = self.crc(block);
        if let Ok((seal, _)) = Seal::mut_from_prefix(block) {
            seal.crc = crc;
        }
    }

    /// Reads copy 0 or 1, and gives its sequence number if it is good.
    #[inline(never)]
    pub fn read_copy(self, disk: &mut Disk, copy: u32, block: &mut [u8]) -> Result<Option<u32>, Stop> {
        disk.read_at(self.at + copy * self.stride, block)?;
        let seal = Seal::ref_from_prefix(block).ok().map(|(seal, _)| seal);
        Ok(seal.filter(|seal| { seal.crc } == self.crc(block)).map(|seal| seal.sequence))
    }

    /// Reads the newest good copy. If a save stopped between the two, it is finished.
    #[inline(never)]
    pub fn read(self, disk: &mut Disk, block: &mut [u8]) -> Result<Health, Stop> {
        let (first, second) = (self.read_copy(disk, 0, block)?, self.read_copy(disk, 1, block)?);
        if first > second {
            self.read_copy(disk, 0, block)?;
        }
        Ok(match (first, second) {
            (None, None) => Health::Lost,
            (Some(_), Some(_)) => {
                if first != second {
                    self.write_copy(disk, (first > second).into(), block)?;
                }
                Health::Whole
            }
            _ => Health::Half,
        })
    }

    /// Writes the good copy over the bad one. The good one is not touched, so it outlives a power cut here too.
    pub fn mend(self, disk: &mut Disk, block: &mut [u8]) -> Result<(), Stop> {
        let first_is_good = self.read_copy(disk, 0, block)?.is_some();
        if !first_is_good {
            self.read_copy(disk, 1, block)?;
        }
        self.write_copy(disk, first_is_good.into(), block)
    }

    /// Writes copy 0 or 1 of a sealed block, and commits it.
    #[inline(never)]
    pub fn write_copy(self, disk: &mut Disk, copy: u32, block: &[u8]) -> Result<(), Stop> {
        disk.write_at(self.at + copy * self.stride, block)?;
        disk.commit()
    }

    /// Saves `block` over two good copies, or two bad ones. The first is committed before the second is touched.
    #[inline(never)]
    pub fn write(self, disk: &mut Disk, block: &mut [u8]) -> Result<(), Stop> {
        self.seal(block);
        (0..2).try_for_each(|copy| self.write_copy(disk, copy, block))
    }

    /// Writes both copies where there is nothing to lose, fills their sectors, and commits nothing.
    #[inline(never)]
    pub fn create(self, disk: &mut Disk, block: &mut [u8]) -> Result<(), Stop> {
        self.seal(block);
        let size = block.len() as u32;
        for at in [self.at, self.at + self.stride] {
            disk.write_at(at, block)?;
            disk.zero(at + size, self.stride - size)?;
        }
        Ok(())
    }
}
