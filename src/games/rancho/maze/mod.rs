//! The resort's rooms, read one at a time from RANCHO.MAZ.
//!
//! The file is a header, a `Room` for each number from 0 to 800, and a 256-byte description for each.

mod compile;
mod survey;
#[cfg(test)]
mod tests;

pub use compile::compile;
pub use survey::Survey;

use super::cache::Cache;
use super::compiling::Pulse;
use super::files::{Signature, open_compiled, read_slot};
use super::language::{Message, message};
use doorjamb::prelude::files::File;
use doorjamb::prelude::{Line, Lock, Random, Stop, report};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// The highest room number.
pub const MOST_ROOMS: u16 = 800;
/// Where an exit leads if there is none.
const NO_ROOM: u16 = 0;
/// North, south, east, west, up and down, which are numbered from 0 in that order.
pub const DIRECTIONS: usize = 6;
pub const DIRECTION_NAMES: Message = message!("direction.name");

/// How many numbers `any_room` tries before it gives the start.
const RANDOM_TRIES: u8 = 200;

const FILE: &[u8] = b"RANCHO.MAZ";
const SIGNATURE: Signature = Signature::new(*b"MAZE", 1);
const ROOMS_AT: u32 = size_of::<Header>() as u32;
const DESCRIPTIONS_AT: u32 = ROOMS_AT + size_of::<Plan>() as u32;

/// What a room may offer, by its number in MAZE.CTL.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Facility {
    Hall = 1,
    Shop,
    Bar,
    Phone,
    Terminal,
    Films,
    Bank,
    Jacuzzi,
    Slots,
}

impl Facility {
    pub const ALL: [Self; 9] = [
        Self::Hall,
        Self::Shop,
        Self::Bar,
        Self::Phone,
        Self::Terminal,
        Self::Films,
        Self::Bank,
        Self::Jacuzzi,
        Self::Slots,
    ];
}

#[derive(Clone, Copy, PartialEq, Debug, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(transparent)]
pub struct RoomFlags(u8);

bitflags::bitflags! {
    impl RoomFlags: u8 {
        const EXISTS = 1;
        /// Leaving it costs no move.
        const FREE = 2;
        const DARK = 4;
        const SAFE = 8;
        /// There is no walking from here to the start.
        const TRAP = 16;
        /// There is no walking here from the start.
        const CUT_OFF = 32;
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Room {
    exits: [u16; DIRECTIONS],
    /// The number of a [`Facility`], or 0.
    facility: u8,
    pub flags: RoomFlags,
}

impl Room {
    pub fn exists(&self) -> bool {
        self.flags.contains(RoomFlags::EXISTS)
    }

    /// The room in a direction, or 0.
    #[inline(never)]
    pub fn exit(&self, direction: u8) -> u16 {
        if usize::from(direction) < DIRECTIONS { self.exits[usize::from(direction)] } else { NO_ROOM }
    }

    /// Whether it can be walked to and back from.
    pub fn is_reachable(&self) -> bool {
        self.exists() && !self.flags.intersects(RoomFlags::TRAP | RoomFlags::CUT_OFF)
    }

    /// The rooms that its exits lead to.
    fn neighbours(&self) -> impl Iterator<Item = u16> {
        (0..DIRECTIONS as u8).map(|direction| self.exit(direction)).filter(|&to| to != NO_ROOM)
    }

    /// Its facility, unless the dark hides it.
    pub fn visible_facility(&self) -> Option<Facility> {
        self.facility().filter(|_| !self.flags.contains(RoomFlags::DARK))
    }

    #[inline(never)]
    pub fn facility(&self) -> Option<Facility> {
        Facility::ALL.get(usize::from(self.facility.wrapping_sub(1))).copied()
    }
}

/// Every room, by number. At 11 KB it is only ever held for a moment.
pub type Plan = [Room; MOST_ROOMS as usize + 1];

/// The rooms, as the rules see them.
pub trait Maze {
    /// A room. One that does not exist has no flags. The rules cannot fail, so one that cannot be read is given as
    /// such a room, and whoever has applied them must call [`Maze::check_reads`] before saving anything.
    fn room(&mut self, number: u16) -> Room;
    /// Fails if a room could not be read. The cause has been reported.
    fn check_reads(&self) -> Result<(), Stop> {
        Ok(())
    }
    /// The highest room number.
    fn last(&self) -> u16;
    /// Where new players begin.
    fn start(&self) -> u16;

    /// Whether a room can be walked to and back from.
    fn is_reachable(&mut self, number: u16) -> bool {
        self.room(number).is_reachable()
    }

    /// Any such room.
    fn any_room(&mut self, random: &mut Random) -> u16 {
        for _ in 0..RANDOM_TRIES {
            let number = 1 + random.below(self.last().max(1).into()) as u16;
            if self.is_reachable(number) {
                return number;
            }
        }
        self.start()
    }
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Header {
    signature: Signature,
    last: u16,
    /// The start that `TRAP` and `CUT_OFF` were worked out for.
    start: u16,
}

/// RANCHO.MAZ, open for the length of a call.
pub struct MazeFile {
    file: File,
    pub cache: Cache,
    header: Header,
    /// Why a room that the rules asked for could not be read.
    failure: Option<Stop>,
    /// The room that was read last, and its number. A step asks for it several times.
    latest: (u16, Room),
    /// The rooms that can be walked to and back from, once one is asked for. So moving the staff needs no seek for each.
    reachable: Option<RoomSet>,
}

/// A bit for each room.
struct RoomSet([u8; MOST_ROOMS as usize / 8 + 1]);

impl RoomSet {
    fn add(&mut self, number: u16) {
        if let Some(byte) = self.0.get_mut(usize::from(number / 8)) {
            *byte |= 1 << (number % 8);
        }
    }

    fn has(&self, number: u16) -> bool {
        self.0.get(usize::from(number / 8)).is_some_and(|byte| byte & 1 << (number % 8) != 0)
    }
}

impl MazeFile {
    /// Opens the file. It is compiled first if it is missing, cut short, or made for another start.
    #[inline(never)]
    pub fn open(lock: &Lock, start: u16, pulse: Pulse) -> Result<Self, Stop> {
        if let Some(maze) = Self::reopen()?.filter(|maze| maze.start() == start) {
            return Ok(maze);
        }
        compile(lock, start, pulse)?;
        Self::reopen()?.ok_or_else(|| {
            report!("{}: cannot be read back; check the drive", FILE);
            Stop::Disk
        })
    }

    /// Opens the file if it is there and whole, and never compiles it.
    #[inline(never)]
    pub fn reopen() -> Result<Option<Self>, Stop> {
        let mut header = Header::new_zeroed();
        let Some(mut file) = open_compiled(FILE, header.as_mut_bytes())? else { return Ok(None) };
        let is_whole = header.signature == SIGNATURE
            && header.last <= MOST_ROOMS
            && file.length()? >= description_at(header.last + 1);
        Ok(is_whole.then_some(Self {
            file,
            cache: Cache::default(),
            header,
            failure: None,
            latest: (NO_ROOM, Room::new_zeroed()),
            reachable: None,
        }))
    }

    /// Reads a room. One that does not exist has no flags.
    #[inline(never)]
    pub fn read_room(&mut self, number: u16) -> Result<Room, Stop> {
        self.check_reads()?;
        if self.latest.0 != number {
            let mut room = Room::new_zeroed();
            if number <= self.last() {
                self.cache.read_at(&mut self.file, room_at(number), room.as_mut_bytes())?;
            }
            self.latest = (number, room);
        }
        Ok(self.latest.1)
    }

    #[inline(never)]
    fn read_reachable(&mut self) -> Result<RoomSet, Stop> {
        const ROOMS_AT_ONCE: usize = 32;
        let mut reachable = RoomSet([0; _]);
        let mut rooms = [Room::new_zeroed(); ROOMS_AT_ONCE];
        for first in (0..=self.last()).step_by(ROOMS_AT_ONCE) {
            self.file.read_at(room_at(first), rooms.as_mut_bytes())?;
            for (number, room) in (first..=self.last()).zip(&rooms) {
                if room.is_reachable() {
                    reachable.add(number);
                }
            }
        }
        Ok(reachable)
    }

    /// Reads every room into a plan that is all zeros.
    pub fn plan(&mut self, plan: &mut Plan) -> Result<(), Stop> {
        self.file.read_at(ROOMS_AT, plan[..=usize::from(self.header.last)].as_mut_bytes())
    }

    /// Reads what follows "You're".
    pub fn describe(&mut self, number: u16, text: &mut Line) -> Result<(), Stop> {
        read_slot(&mut self.file, &mut self.cache, description_at(number), text)
    }
}

fn room_at(number: u16) -> u32 {
    ROOMS_AT + u32::from(number) * size_of::<Room>() as u32
}

fn description_at(number: u16) -> u32 {
    DESCRIPTIONS_AT + u32::from(number) * super::files::SLOT
}

impl Maze for MazeFile {
    #[inline(never)]
    fn room(&mut self, number: u16) -> Room {
        self.read_room(number).unwrap_or_else(|stop| {
            self.failure = Some(stop);
            Room::new_zeroed()
        })
    }

    #[inline(never)]
    fn is_reachable(&mut self, number: u16) -> bool {
        if self.reachable.is_none() && self.failure.is_none() {
            match self.read_reachable() {
                Ok(reachable) => self.reachable = Some(reachable),
                Err(stop) => self.failure = Some(stop),
            }
        }
        self.reachable.as_ref().is_some_and(|reachable| reachable.has(number))
    }

    fn check_reads(&self) -> Result<(), Stop> {
        self.failure.map_or(Ok(()), Err)
    }

    fn last(&self) -> u16 {
        self.header.last
    }

    fn start(&self) -> u16 {
        self.header.start
    }
}
