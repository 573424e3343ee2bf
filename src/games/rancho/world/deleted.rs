//! RANCHO.DEL: a copy of each character who has been deleted, from which the sysop can bring them back.
//!
//! Each copy has a sector of its own, so a torn write cannot harm an earlier one. Copies are numbered from 1.

use super::desk::{Desk, Guest};
use crate::games::rancho::files::{Signature, checksum};
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::{Day, Stop, Text, report, text};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const FILE: &[u8] = b"RANCHO.DEL";
const SIGNATURE: Signature = Signature::new(*b"GONE", 1);
const SECTOR: u32 = 512;

/// Why a character is deleted.
#[derive(Clone, Copy)]
pub enum Cause {
    Absence,
    Sysop,
}

impl Cause {
    fn words(self) -> Text {
        match self {
            Self::Absence => text!("Delete Inactive"),
            Self::Sysop => text!("The sysop"),
        }
    }
}

/// A character as they were when they were deleted.
#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Deleted {
    signature: Signature,
    /// Of `guest`.
    check: u32,
    pub day: Day,
    pub guest: Guest,
}

const _: () = assert!(size_of::<Deleted>() <= SECTOR as usize);

impl Deleted {
    /// How many copies the file has room for. Some may be torn.
    pub fn count() -> Result<u32, Stop> {
        match File::find(FILE, Open::Read)? {
            Some(mut disk) => Ok(disk.length()? / SECTOR),
            None => Ok(0),
        }
    }

    /// Reads copy `serial`, and says whether it is there and whole.
    #[inline(never)]
    pub fn read(&mut self, serial: u32) -> Result<bool, Stop> {
        if serial == 0 || serial > Self::count()? {
            return Ok(false);
        }
        File::open(FILE, Open::Read)?.read_at((serial - 1) * SECTOR, self.as_mut_bytes())?;
        Ok(self.signature == SIGNATURE && { self.check } == checksum(self.guest.as_bytes()))
    }
}

impl Desk<'_> {
    /// Deletes a character. The copy and the log's line come first, so that a power cut leaves nobody gone without.
    #[inline(never)]
    pub fn delete(&mut self, guest: &mut Guest, cause: Cause) -> Result<(), Stop> {
        let serial = self.keep_copy(guest)?;
        report!(
            "{} has deleted {} (#{}, level {}); /UNDELETE={} brings them back",
            cause.words(),
            &guest.name,
            guest.number(),
            guest.data.level,
            serial as i32
        );
        self.vacate(guest)
    }

    /// Adds a copy of `guest` to the file, and gives its number.
    #[inline(never)]
    fn keep_copy(&mut self, guest: &Guest) -> Result<u32, Stop> {
        let mut disk = match File::find(FILE, Open::Update)? {
            Some(disk) => disk,
            None => File::open(FILE, Open::Replace)?,
        };
        let earlier = disk.length()? / SECTOR;
        let day = self.shared().calendar().date;
        let copy = Deleted { signature: SIGNATURE, check: checksum(guest.as_bytes()), day, guest: *guest };
        let mut sector = [0; SECTOR as usize];
        sector[..size_of::<Deleted>()].copy_from_slice(copy.as_bytes());
        disk.write_at(earlier * SECTOR, &sector)?;
        disk.commit()?;
        Ok(earlier + 1)
    }

    /// Brings back a deleted character, with their old number and so their mail, unless someone has been given it.
    #[inline(never)]
    pub fn undelete(&mut self, old: &Guest) -> Result<(), Stop> {
        let season = self.shared().season;
        let guest = &mut Guest::new_zeroed();
        if old.season != season {
            report!("{} was in a game that has since ended, and cannot join this one", &old.name);
            return Err(Stop::Setup);
        }
        let mut has_place = self.find_caller(&old.name, guest)?;
        if has_place && guest.season == season {
            report!("{} has a character already; /DELETE that one first, which keeps a copy of it too", &old.name);
            return Err(Stop::Setup);
        }
        if !has_place && old.number() <= self.store.players() {
            self.store.load(old.number(), guest)?;
            has_place = guest.season == 0;
        }
        let handle = self.roster.free_handle(&old.data.account.handle, self.store.players())?;
        let has_place = has_place || self.find_place(guest)?;
        guest.data = old.data;
        guest.data.account.handle = handle;
        self.admit(guest, &old.name, has_place)?;
        self.store.publish()
    }
}
