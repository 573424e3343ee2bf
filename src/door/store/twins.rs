//! A block kept twice, in separate sectors, so that no one write can lose it.

use super::head::Head;
use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::sys::hot;
use crc::{CRC_32_ISO_HDLC, Crc};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

/// The most bytes that a disk writes at once. A torn write may ruin all of a sector that it touches.
pub const SECTOR: u32 = 512;

/// Its table takes 1 KB of the data group. Without one, checks are most of the time that a move or an import takes.
pub static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The start of every block.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
pub struct Seal {
    /// The CRC of all that follows, XOR the offset of the first copy, so that a sector in the wrong place is bad too.
    pub crc: u32,
    /// One more at each save.
    pub sequence: u32,
}

/// One of a block's two copies.
#[derive(Clone, Copy, PartialEq)]
pub enum Twin {
    First,
    Second,
}

impl Twin {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

/// How a block's copies were found.
#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    /// Both are good, and the same.
    Whole,
    /// Both are good, and a save stopped after writing this one.
    Unfinished(Twin),
    /// Only this one is good.
    Half(Twin),
    /// Neither is.
    Lost,
}

impl Health {
    /// Compares the sequence numbers of the two copies. A bad copy has none.
    pub fn of(first: Option<u32>, second: Option<u32>) -> Self {
        let newer = if first > second { Twin::First } else { Twin::Second };
        match (first, second) {
            (None, None) => Self::Lost,
            _ if first == second => Self::Whole,
            (Some(_), Some(_)) => Self::Unfinished(newer),
            _ => Self::Half(newer),
        }
    }

    /// The copy that counts.
    pub fn best(self) -> Option<Twin> {
        match self {
            Self::Whole => Some(Twin::Second),
            Self::Unfinished(twin) | Self::Half(twin) => Some(twin),
            Self::Lost => None,
        }
    }
}

/// A row on its way to the disk. What its parts leave of the row's size is zeros.
pub struct Block<'a> {
    pub head: &'a mut Head,
    pub body: [&'a [u8]; 2],
}

impl<'a> Block<'a> {
    pub fn new(head: &'a mut Head, body: &'a [u8]) -> Self {
        Self { head, body: [body, &[]] }
    }

    /// The bytes from offset `from` up to `size`, a piece at a time.
    #[inline(never)]
    pub fn pieces(&self, from: usize, size: u32) -> Pieces<'_> {
        let parts = [self.head.as_bytes().get(from..).unwrap_or_default(), self.body[0], self.body[1]];
        Pieces { parts, given: 0, left: size as usize - from }
    }
}

/// A block's parts, and then zeros.
pub struct Pieces<'a> {
    parts: [&'a [u8]; 3],
    given: usize,
    /// How many bytes are still to come.
    left: usize,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = &'a [u8];

    #[inline(never)]
    fn next(&mut self) -> Option<&'a [u8]> {
        hot();
        static ZEROS: [u8; 128] = [0; _];
        if self.left == 0 {
            return None;
        }
        let part = self.parts.get(self.given).copied().unwrap_or(&ZEROS);
        let piece = part.get(..self.left).unwrap_or(part);
        self.given += 1;
        self.left -= piece.len();
        Some(piece)
    }
}

/// Where a block's copies are.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Twins {
    /// The offset of the first.
    pub at: u32,
    /// The bytes in each. The second begins in the sector after the first ends.
    pub size: u32,
}

impl Twins {
    /// From the first copy to the second.
    pub const fn stride(self) -> u32 {
        self.size.next_multiple_of(SECTOR)
    }

    #[inline(never)]
    pub fn offset(self, twin: Twin) -> u32 {
        match twin {
            Twin::First => self.at,
            Twin::Second => self.at + self.stride(),
        }
    }

    /// Gives `block` its next sequence number and its CRC.
    #[inline(never)]
    pub fn seal(self, block: &mut Block) {
        hot();
        let seal = &mut block.head.label.seal;
        seal.sequence = seal.sequence.wrapping_add(1);
        let mut digest = CRC.digest();
        for piece in block.pieces(size_of::<u32>(), self.size) {
            digest.update(piece);
        }
        block.head.label.seal.crc = digest.finalize() ^ self.at;
    }

    /// Reads as much of one copy as `block` holds, checks all of it, and gives its sequence number if it is good.
    #[inline(never)]
    pub fn read_copy(self, file: &mut File, twin: Twin, block: &mut [u8]) -> Result<Option<u32>, Stop> {
        let start = self.offset(twin);
        let mut digest = CRC.digest();
        file.read_at(start, block)?;
        digest.update(block.get(size_of::<u32>()..).unwrap_or_default());
        let mut done = block.len() as u32;
        while done < self.size {
            let mut buffer = [0; 256];
            let piece = &mut buffer[..(self.size - done).min(256) as usize];
            file.read_at(start + done, piece)?;
            digest.update(piece);
            done += piece.len() as u32;
        }
        let seal = Seal::read_from_prefix(block).map_or(Seal::new_zeroed(), |(seal, _)| seal);
        Ok((seal.crc == digest.finalize() ^ self.at).then_some(seal.sequence))
    }

    /// Reads the start of the copy that counts into `block`. It writes nothing.
    #[inline(never)]
    pub fn read(self, file: &mut File, block: &mut [u8]) -> Result<Health, Stop> {
        let first = self.read_copy(file, Twin::First, block)?;
        let second = self.read_copy(file, Twin::Second, block)?;
        let health = Health::of(first, second);
        if health.best() == Some(Twin::First) {
            file.read_at(self.at, block)?;
        }
        Ok(health)
    }

    /// Writes the copy `good` over the other. The good one is not touched, so it outlives a power cut here too.
    #[inline(never)]
    pub fn mend(self, file: &mut File, good: Twin) -> Result<(), Stop> {
        let bad = if good == Twin::First { Twin::Second } else { Twin::First };
        let mut sector = [0; SECTOR as usize];
        for done in (0..self.size).step_by(sector.len()) {
            file.read_at(self.offset(good) + done, &mut sector)?;
            file.write_at(self.offset(bad) + done, &sector)?;
        }
        file.commit()
    }

    /// Saves a sealed block over two good copies, or two bad ones. The first is committed before the second is touched.
    #[inline(never)]
    pub fn write(self, file: &mut File, block: &Block) -> Result<(), Stop> {
        for twin in Twin::BOTH {
            file.seek(self.offset(twin));
            block.pieces(0, self.size).try_for_each(|piece| file.write(piece))?;
            file.commit()?;
        }
        Ok(())
    }

    /// Writes both copies of a sealed block where there is nothing to lose, fills their sectors, and commits nothing.
    #[inline(never)]
    pub fn create(self, file: &mut File, block: &Block) -> Result<(), Stop> {
        hot();
        // An import makes thousands of rows, so pieces are gathered to save calls to DOS.
        let mut buffer = [0; 2 * SECTOR as usize];
        let mut filled = 0;
        file.seek(self.at);
        for _ in Twin::BOTH {
            for piece in block.pieces(0, self.stride()) {
                if let Some(room) = buffer.get_mut(filled..filled + piece.len()) {
                    room.copy_from_slice(piece);
                    filled += piece.len();
                } else {
                    file.write(buffer.get(..filled).unwrap_or_default())?;
                    filled = 0;
                    file.write(piece)?;
                }
            }
        }
        file.write(buffer.get(..filled).unwrap_or_default())
    }
}
