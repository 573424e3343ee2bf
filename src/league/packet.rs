//! The files that go between boards: a header, sections, and a seal. `docs/league-format.md` has the layout.

use super::keys::Key;
use super::mailer::MailAddress;
use super::parts::{Digests, PartSet};
use crate::door::date::Day;
use crate::door::disk::File;
use crate::door::league::ledger::Mark;
use crate::door::league::sheet::HEAD_BYTES;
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

/// A file that is being written.
pub struct PacketWriter {
    file: File,
    hasher: SipHasher24,
    /// Of what has been written, with the header.
    pub length: u32,
}

impl PacketWriter {
    #[inline(never)]
    pub fn new(mut file: File, key: &Key) -> Result<Self, Stop> {
        file.zero(0, HEADER_BYTES)?;
        Ok(Self { file, hasher: key.hasher(), length: HEADER_BYTES })
    }

    #[inline(never)]
    pub fn add(&mut self, section: Section, sheet: Items) -> Result<(), Stop> {
        let [low, high] = (sheet.bytes().len() as u16).to_le_bytes();
        for piece in [&[section.tag(), low, high], sheet.bytes()] {
            self.hasher.write(piece);
            self.file.write(piece)?;
            self.length += piece.len() as u32;
        }
        Ok(())
    }

    /// Adds a section of one item, of up to 800 bytes.
    #[inline(never)]
    pub fn add_item<T: Item>(&mut self, section: Section, item: &T) -> Result<(), Stop> {
        const { assert!(size_of::<T>() <= 800, "shortening can make an item half as long again") };
        let mut buffer = [0; 1210];
        let mut sheet = Sheet::new(&mut buffer);
        sheet.add(item);
        self.add(section, sheet.items())
    }

    /// Seals and commits the file, and gives its length.
    #[inline(never)]
    pub fn finish(mut self, mut header: Header) -> Result<u32, Stop> {
        header.length = self.length + SEAL_BYTES;
        self.hasher.write(header.as_bytes());
        self.file.write(&self.hasher.finish128().as_bytes())?;
        self.file.write_at(0, header.as_bytes())?;
        self.file.commit().map(|()| header.length)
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

    /// The next section that this release knows, and that fits `buffer`.
    #[inline(never)]
    pub fn next<'b>(&mut self, buffer: &'b mut [u8]) -> Result<Option<(Section, Items<'b>)>, Stop> {
        loop {
            let mut head = [0; HEAD_BYTES];
            self.file.read_at(self.at, &mut head)?;
            let [tag, low, high] = head;
            let length = u16::from_le_bytes([low, high]);
            let start = self.at.saturating_add(HEAD_BYTES as u32);
            self.at = start.saturating_add(length.into());
            if self.at > self.end() {
                return Ok(None);
            }
            if let Some(section) = Section::from_tag(tag).filter(|_| usize::from(length) <= buffer.len()) {
                let sheet = &mut buffer[..length.into()];
                self.file.read_at(start, sheet)?;
                return Ok(Some((section, Items::new(sheet))));
            }
        }
    }

    /// The item of the first section, if it is a `T`.
    #[inline(never)]
    pub fn greeting<T: Item>(&mut self) -> Result<Option<T>, Stop> {
        let mut buffer = [0; 1024];
        Ok(self
            .next(&mut buffer)?
            .filter(|(section, _)| *section == Section::Greeting)
            .and_then(|(_, sheet)| sheet.first()))
    }
}
