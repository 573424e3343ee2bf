//! The files that go between boards: a header, sections, and a seal. `docs/league-format.md` has the layout.

use super::keys::Key;
use super::mailer::MailAddress;
use super::parts::{Digests, PartSet};
use crate::door::date::Day;
use crate::door::disk::File;
use crate::door::league::ledger::Mark;
use crate::door::league::sheet::most_bytes;
use crate::door::league::{BoardNumber, Item, Items, Sheet};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::record;
use core::hash::Hasher;
use siphasher::sip128::{Hasher128, SipHasher24};
use zerocopy::IntoBytes;

pub const MAGIC: [u8; 8] = *b"DJLEAGUE";
/// It changes only if a release can no longer share a league with earlier ones.
pub const VERSION: u8 = 1;
pub const HEADER_BYTES: u32 = size_of::<Header>() as u32;
/// A section's tag and length.
const HEAD_BYTES: usize = 3;
const SEAL_BYTES: u32 = 16;
/// Every section that a packet can have, each of its greatest length, comes to less.
pub const LONGEST_PACKET: u32 = 100_000;

/// What a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    ToHub = 1,
    ToMember = 2,
    Invitation = 3,
    Handover = 4,
}

record! {
    pub struct Header {
        pub magic: [u8; 8],
        pub version: u8,
        pub purpose: u8,
        pub league_id: u32,
        pub hub: BoardNumber,
        /// The other end, whose key makes the seal.
        pub member: BoardNumber,
        pub term: u16,
        pub number: u32,
        /// The number of the last packet that the sender has read.
        pub heard: u32,
        /// The date on the sender's clock.
        pub day: Day,
        /// The whole file's.
        pub length: u32,
    }
}

impl Header {
    pub fn new(purpose: Purpose, league_id: u32, term: u16, hub: BoardNumber, member: BoardNumber) -> Self {
        let day = Day::today();
        Self {
            magic: MAGIC,
            version: VERSION,
            purpose: purpose as u8,
            league_id,
            hub,
            member,
            term,
            day,
            ..Self::zeros()
        }
    }

    pub fn is(&self, purpose: Purpose) -> bool {
        self.purpose == purpose as u8
    }

    pub fn sender(&self) -> BoardNumber {
        if self.is(Purpose::ToHub) { self.member } else { self.hub }
    }

    pub fn receiver(&self) -> BoardNumber {
        if self.is(Purpose::ToHub) { self.hub } else { self.member }
    }
}

/// What a section's sheet is about. One that a later release has added is passed over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// The first of every file.
    Greeting,
    /// In a handover, a board of the league. The sections that follow are its queues and its kept reports.
    Link,
    /// In a handover, where that board's queues end.
    QueueEnds,
    /// A report or tables, by their number. Number 0 is the league itself.
    Standings(u8),
    /// A game's events, by their number.
    Post(u8),
}

impl Section {
    const STANDINGS: u8 = 0x10;
    const POST: u8 = 0x20;

    fn tag(self) -> u8 {
        match self {
            Self::Greeting => 1,
            Self::Link => 2,
            Self::QueueEnds => 3,
            Self::Standings(number) => Self::STANDINGS + number,
            Self::Post(number) => Self::POST + number,
        }
    }

    fn from_tag(tag: u8) -> Option<Self> {
        match tag {
            1 => Some(Self::Greeting),
            2 => Some(Self::Link),
            3 => Some(Self::QueueEnds),
            0x10..=0x1F => Some(Self::Standings(tag - Self::STANDINGS)),
            0x21..=0x27 => Some(Self::Post(tag - Self::POST)),
            _ => None,
        }
    }
}

record! {
    /// What a packet says of its sender.
    pub struct Greeting {
        /// The member's [`Standing`](super::membership::Standing), as the sender sees it.
        pub standing: u8,
        pub address: MailAddress,
        /// The parts for which a member has the door.
        pub standings: PartSet,
        pub posts: PartSet,
        /// The tables or reports that the sender has from the receiver, which need not be sent again.
        pub holds: Digests,
        /// Only the hub gives its name.
        pub hub_name: Name,
    }
}

impl Item for Greeting {
    const TAG: u8 = 1;
}

record! {
    /// What opens a game's events. The entries follow.
    pub struct StreamHead {
        /// That of the member's store.
        pub epoch: u32,
        /// The last of the receiver's entries that the sender has.
        pub has: Mark,
        /// What the receiver last gave as its own `has`. The entries are those that it lacked then.
        pub answers: Mark,
        /// The hub changes this when it finds that it has been restored, to ask for the member's history. The member gives
        /// the last that it has answered.
        pub recall: u32,
        /// From the hub: the history is wanted from this offset of the member's queue.
        pub recall_from: u32,
    }
}

impl Item for StreamHead {
    const TAG: u8 = 1;
}

/// A file that is being written, through a buffer that is lent to it. So the disk need not come to it for each section.
pub struct PacketWriter<'b> {
    file: File,
    hasher: SipHasher24,
    /// Of what has been added, with the header.
    pub length: u32,
    buffer: &'b mut [u8],
    filled: usize,
}

impl<'b> PacketWriter<'b> {
    #[inline(never)]
    pub fn new(file: File, key: &Key, buffer: &'b mut [u8]) -> Result<Self, Stop> {
        let mut packet = Self { file, hasher: key.hasher(), length: 0, buffer, filled: 0 };
        packet.write(Header::zeros().as_bytes())?;
        Ok(packet)
    }

    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        self.length += bytes.len() as u32;
        if let Some(room) = self.buffer.get_mut(self.filled..self.filled + bytes.len()) {
            room.copy_from_slice(bytes);
            self.filled += bytes.len();
            return Ok(());
        }
        self.write_buffer()?;
        self.file.write(bytes)
    }

    fn write_buffer(&mut self) -> Result<(), Stop> {
        match self.buffer.get(..core::mem::take(&mut self.filled)) {
            Some(bytes @ [_, ..]) => self.file.write(bytes),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    pub fn add(&mut self, section: Section, sheet: Items) -> Result<(), Stop> {
        let [low, high] = (sheet.bytes().len() as u16).to_le_bytes();
        for piece in [&[section.tag(), low, high], sheet.bytes()] {
            self.hasher.write(piece);
            self.write(piece)?;
        }
        Ok(())
    }

    /// Adds a section of one item, of up to 800 bytes.
    #[inline(never)]
    pub fn add_item<T: Item>(&mut self, section: Section, item: &T) -> Result<(), Stop> {
        const { assert!(size_of::<T>() <= 800, "the buffer is for an item of up to 800 bytes") };
        let mut buffer = [0; most_bytes::<[u8; 800]>()];
        let mut sheet = Sheet::new(&mut buffer);
        sheet.add(item);
        self.add(section, sheet.items())
    }

    /// Seals and commits the file, and gives its length.
    #[inline(never)]
    pub fn finish(mut self, mut header: Header) -> Result<u32, Stop> {
        header.length = self.length + SEAL_BYTES;
        self.hasher.write(header.as_bytes());
        self.write(&self.hasher.finish128().as_bytes())?;
        self.write_buffer()?;
        self.file.write_at(0, header.as_bytes())?;
        self.file.commit().map(|()| header.length)
    }
}

/// The part of a packet that was last read. Several small sections then take one visit from the disk.
pub struct Window<'b> {
    bytes: &'b mut [u8],
    /// The offset of `bytes` in the packet, once they have been read.
    from: Option<u32>,
}

impl<'b> Window<'b> {
    pub fn new(bytes: &'b mut [u8]) -> Self {
        Self { bytes, from: None }
    }

    #[inline(never)]
    fn read(&mut self, file: &mut File, at: u32, count: usize) -> Result<&[u8], Stop> {
        let room = self.bytes.len().saturating_sub(count) as u32;
        let mut start = self.from.and_then(|from| at.checked_sub(from)).unwrap_or(u32::MAX);
        if start > room {
            // What it has of them already stays, so that the read goes on from the last.
            let kept = (self.bytes.len() as u32).saturating_sub(start) as usize;
            self.bytes.copy_within(self.bytes.len() - kept.., 0);
            self.from = None;
            file.read_at(at.saturating_add(kept as u32), &mut self.bytes[kept..])?;
            self.from = Some(at);
            start = 0;
        }
        Ok(self.bytes.get(start as usize..start as usize + count).unwrap_or_default())
    }
}

/// A file that is being read. Nothing in it is to be believed until [`is_sealed_by`](Self::is_sealed_by) says so.
pub struct PacketReader {
    file: File,
    pub header: Header,
    /// Whether the file is as long as its header says.
    is_whole: bool,
    /// The offset of the next section.
    at: u32,
}

impl PacketReader {
    #[inline(never)]
    pub fn new(mut file: File) -> Result<Self, Stop> {
        let mut header = Header::zeros();
        file.read_at(0, header.as_mut_bytes())?;
        let is_whole = header.length <= file.length()?;
        Ok(Self { file, header, is_whole, at: HEADER_BYTES })
    }

    pub fn path(&self) -> &[u8] {
        self.file.path()
    }

    /// Where the sections end. A file that is cut short has none.
    fn end(&self) -> u32 {
        if self.is_whole { self.header.length.saturating_sub(SEAL_BYTES) } else { 0 }
    }

    /// Whether the file is whole, and is as someone with `key` wrote it.
    #[inline(never)]
    pub fn is_sealed_by(&mut self, key: &Key) -> Result<bool, Stop> {
        if self.end() < HEADER_BYTES {
            return Ok(false);
        }
        let mut hasher = key.hasher();
        let mut block = [0; 1024];
        for at in (HEADER_BYTES..self.end()).step_by(block.len()) {
            let count = block.len().min((self.end() - at) as usize);
            self.file.read_at(at, &mut block[..count])?;
            hasher.write(&block[..count]);
        }
        hasher.write(self.header.as_bytes());
        let mut seal = [0; SEAL_BYTES as usize];
        self.file.read_at(self.end(), &mut seal)?;
        Ok(seal == hasher.finish128().as_bytes())
    }

    /// The next section that this release knows, and that fits `window`.
    #[inline(never)]
    pub fn next<'w>(&mut self, window: &'w mut Window) -> Result<Option<(Section, Items<'w>)>, Stop> {
        loop {
            let &[tag, low, high] = window.read(&mut self.file, self.at, HEAD_BYTES)? else { return Ok(None) };
            let length = u16::from_le_bytes([low, high]);
            let start = self.at.saturating_add(HEAD_BYTES as u32);
            self.at = start.saturating_add(length.into());
            if self.at > self.end() {
                return Ok(None);
            }
            if let Some(section) = Section::from_tag(tag).filter(|_| usize::from(length) <= window.bytes.len()) {
                return Ok(Some((section, Items::new(window.read(&mut self.file, start, length.into())?))));
            }
        }
    }

    /// The item of the first section, if it is a `T`.
    #[inline(never)]
    pub fn greeting<T: Item>(&mut self) -> Result<Option<T>, Stop> {
        let mut buffer = [0; 1024];
        Ok(self
            .next(&mut Window::new(&mut buffer))?
            .filter(|(section, _)| *section == Section::Greeting)
            .and_then(|(_, sheet)| sheet.first()))
    }
}
