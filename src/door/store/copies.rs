//! A block kept in separate sectors two or three times, so that no one write can lose it.
//!
//! A block that is saved by itself has three copies. A save writes two neighbours in one go: the first and the second
//! if its sequence number is odd, and otherwise the second and the third. The copy that it leaves holds the state before
//! it. So a power cut finds the old state or the new, and after the one commit the new state is there twice.
//!
//! A block that only transactions change has two copies, since the redo log guards it while they are written.

use super::checksum::Digest;
use super::head::Head;
use crate::door::disk::{File, SECTOR};
use crate::door::stop::Stop;
use crate::sys::hot;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout, Unaligned};

/// The start of every block.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C, packed)]
pub struct Seal {
    /// The CRC of all that follows, XOR the offset of the first copy, so that a sector in the wrong place is bad too.
    pub crc: u32,
    /// One more at each save.
    pub sequence: u32,
}

/// One of a block's copies.
#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    First,
    Second,
    Third,
}

impl Which {
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Third];

    /// The first of the two copies that the save with this sequence number writes.
    pub fn first_for(sequence: u32) -> Self {
        if sequence % 2 == 1 { Self::First } else { Self::Second }
    }
}

/// How a block's copies were found.
#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    /// All are good, and the last save was finished.
    Whole,
    /// All are good, and a save stopped after writing this one.
    Unfinished(Which),
    /// Some are bad, and this is the latest of the others.
    Damaged(Which),
    /// None is good.
    Lost,
}

impl Health {
    /// Compares the seals of a block's copies. A bad copy has none.
    #[inline(never)]
    pub fn of(seals: &[Option<Seal>]) -> Self {
        let mut latest: Option<(Which, Seal)> = None;
        for (which, seal) in Which::ALL.into_iter().zip(seals) {
            let Some(seal) = *seal else { continue };
            let wins_over =
                |best: Seal| seal.sequence > best.sequence || which == Which::Second && seal.sequence == best.sequence;
            if latest.is_none_or(|(_, best)| wins_over(best)) {
                latest = Some((which, seal));
            }
        }
        let Some((which, seal)) = latest else { return Self::Lost };
        let partner = if Which::first_for(seal.sequence) == Which::First { None } else { seals.get(2) };
        if seals.contains(&None) {
            Self::Damaged(which)
        } else if which == Which::Second && partner.or(seals.first()) == Some(&Some(seal)) {
            Self::Whole
        } else {
            Self::Unfinished(which)
        }
    }

    /// The copy that counts.
    pub fn best(self) -> Option<Which> {
        match self {
            Self::Whole => Some(Which::Second),
            Self::Unfinished(which) | Self::Damaged(which) => Some(which),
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

    /// How many bytes it has before the zeros at its end. The head always counts.
    #[inline(never)]
    pub fn length(&self) -> u32 {
        let used = |part: &[u8]| part.iter().rposition(|&byte| byte != 0).map(|last| last + 1);
        let [first, second] = self.body;
        let body = used(second).map(|count| first.len() + count).or_else(|| used(first));
        (size_of::<Head>() + body.unwrap_or(0)) as u32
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
pub struct Copies {
    /// The offset of the first.
    pub at: u32,
    /// The bytes in each. The next begins in the sector after one ends.
    pub size: u32,
    /// Two or three.
    pub count: u8,
}

impl Copies {
    /// From one copy to the next.
    pub const fn stride(self) -> u32 {
        self.size.next_multiple_of(SECTOR)
    }

    #[inline(never)]
    pub fn offset(self, which: Which) -> u32 {
        self.at + which as u32 * self.stride()
    }

    /// Each copy in turn.
    pub fn each(self) -> impl Iterator<Item = Which> {
        Which::ALL.into_iter().take(self.count.into())
    }

    /// Gives `block` its next sequence number and its CRC.
    #[inline(never)]
    pub fn seal(self, block: &mut Block) {
        hot();
        let seal = &mut block.head.label.seal;
        seal.sequence = seal.sequence.wrapping_add(1);
        let mut digest = Digest::new();
        for piece in block.pieces(size_of::<u32>(), self.size) {
            digest.update(piece);
        }
        block.head.label.seal.crc = digest.finalize() ^ self.at;
    }

    /// Reads as much of one copy as `block` holds, checks all of it, and gives its seal if it is good.
    #[inline(never)]
    pub fn read_copy(self, file: &mut File, which: Which, block: &mut [u8]) -> Result<Option<Seal>, Stop> {
        let start = self.offset(which);
        let mut digest = Digest::new();
        file.read_nearby(start, block)?;
        digest.update(block.get(size_of::<u32>()..).unwrap_or_default());
        let mut done = block.len() as u32;
        while done < self.size {
            let mut buffer = [0; 256];
            let piece = &mut buffer[..(self.size - done).min(256) as usize];
            file.read_at(start + done, piece)?;
            digest.update(piece);
            done += piece.len() as u32;
        }
        let seal = seal_of(block);
        Ok((seal.crc == digest.finalize() ^ self.at).then_some(seal))
    }

    /// Like [`read_copy`](Self::read_copy), after a good copy has been read whole into `block`. One with the same seal is
    /// compared with that, which is quicker than its CRC. Only the second, which usually counts, is put in `block`.
    #[inline(never)]
    fn read_another(self, file: &mut File, which: Which, block: &mut [u8]) -> Result<Option<Seal>, Stop> {
        let known = seal_of(block);
        let mut seal = known;
        let mut is_same = true;
        let mut digest = Digest::new();
        let mut buffer = [0; 256];
        let mut done = 0;
        for part in block.chunks_mut(buffer.len()) {
            let piece = &mut buffer[..part.len()];
            file.read_nearby(self.offset(which) + done, piece)?;
            if done == 0 {
                seal = seal_of(piece);
            }
            if seal == known {
                is_same &= piece == part;
            } else {
                digest.update(piece.get(if done == 0 { size_of::<u32>() } else { 0 }..).unwrap_or_default());
                if which == Which::Second {
                    part.copy_from_slice(piece);
                }
            }
            done += piece.len() as u32;
        }
        let is_good = if seal == known { is_same } else { seal.crc == digest.finalize() ^ self.at };
        Ok(is_good.then_some(seal))
    }

    /// Reads the copy after one that gave `before`, and gives its seal if it is good. The second is put in `block`, and
    /// so is the first until then.
    #[inline(never)]
    fn examine(
        self,
        file: &mut File,
        which: Which,
        block: &mut [u8],
        before: Option<Seal>,
    ) -> Result<Option<Seal>, Stop> {
        if before.is_some() && block.len() as u32 == self.size {
            return self.read_another(file, which, block);
        }
        let mut seal = Seal::new_zeroed();
        self.read_copy(file, which, if which == Which::Third { seal.as_mut_bytes() } else { block })
    }

    /// Reads the start of the copy that counts into `block`. It writes nothing.
    #[inline(never)]
    pub fn read(self, file: &mut File, block: &mut [u8]) -> Result<Health, Stop> {
        let mut seals = heapless::Vec::<_, 3>::new();
        let mut seal = None;
        for which in self.each() {
            seal = self.examine(file, which, block, seal)?;
            let _ = seals.push(seal);
        }
        let health = Health::of(&seals);
        if let Some(best @ (Which::First | Which::Third)) = health.best() {
            file.read_at(self.offset(best), block)?;
        }
        Ok(health)
    }

    /// Reads the start of a block of three copies into `block`, which holds it as it was last read or saved. It says
    /// whether the two copies of that save are still there and good, and spares the third.
    #[inline(never)]
    pub fn read_again(self, file: &mut File, block: &mut [u8]) -> Result<bool, Stop> {
        let expected = seal_of(block);
        let mut seal = None;
        for which in Which::ALL.into_iter().skip(Which::first_for(expected.sequence) as usize).take(2) {
            seal = self.examine(file, which, block, seal)?;
            if seal != Some(expected) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Writes the copy `good` over the others. The good one is not touched, so it outlives a power cut here too.
    #[inline(never)]
    pub fn mend(self, file: &mut File, good: Which) -> Result<(), Stop> {
        let mut sector = [0; SECTOR as usize];
        for bad in self.each().filter(|&which| which != good) {
            for done in (0..self.size).step_by(sector.len()) {
                file.read_at(self.offset(good) + done, &mut sector)?;
                file.write_at(self.offset(bad) + done, &sector)?;
            }
        }
        file.commit()
    }

    /// Saves a sealed block over the three copies of a whole one, and commits it.
    pub fn save(self, file: &mut File, block: &Block) -> Result<(), Stop> {
        file.seek(self.offset(Which::first_for(block.head.label.seal.sequence)));
        self.write(file, block, 2)?;
        file.commit()
    }

    /// Writes every copy of a sealed block where there is nothing to lose, and commits nothing.
    pub fn create(self, file: &mut File, block: &Block) -> Result<(), Stop> {
        file.seek(self.at);
        self.write(file, block, self.count)
    }

    /// Writes a block several `times`, in whole sectors, which DOS need neither read first nor keep in a buffer.
    #[inline(never)]
    fn write(self, file: &mut File, block: &Block, times: u8) -> Result<(), Stop> {
        hot();
        let mut buffer = [0; 2 * SECTOR as usize];
        let mut filled = 0;
        for _ in 0..times {
            for mut piece in block.pieces(0, self.stride()) {
                while !piece.is_empty() {
                    filled += take_into(buffer.get_mut(filled..).unwrap_or_default(), &mut piece);
                    if filled == buffer.len() {
                        file.write(&buffer)?;
                        filled = 0;
                    }
                }
            }
        }
        file.write(buffer.get(..filled).unwrap_or_default())
    }
}

/// Moves as much of `bytes` into `room` as fits, and says how much.
#[inline(never)]
pub fn take_into(room: &mut [u8], bytes: &mut &[u8]) -> usize {
    let count = room.len().min(bytes.len());
    room[..count].copy_from_slice(&bytes[..count]);
    *bytes = &bytes[count..];
    count
}

fn seal_of(block: &[u8]) -> Seal {
    Seal::read_from_prefix(block).map_or(Seal::new_zeroed(), |(seal, _)| seal)
}
