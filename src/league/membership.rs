//! LEAGUE.DAT: this board's place in its league.

use super::channel::{Age, Channel};
use super::keys::{Key, Pool};
use super::mailer::{MailAddress, Noticed};
use super::parts::{Digests, POSTS};
use crate::door::date::Day;
use crate::door::disk::{self, File};
use crate::door::league::ledger::Mark;
use crate::door::league::slots::Slots;
use crate::door::league::{Board, BoardNumber, League};
use crate::door::stop::Stop;
use crate::sys::{self, Open};
use crate::{record, report};

const FILE: &[u8] = b"LEAGUE.DAT";
const DRAFT: &[u8] = b"LEAGUE.$$$";
/// The room for the record, in this release and later ones.
const ROOM: usize = 2000;
/// A clock that has gone back by more minutes than this is taken to have been reset, and so starts a new day.
const CLOCK_SLACK: u16 = 90;

/// How a board stands in a league.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It has never been in one.
    None = 0,
    /// The hub has written its invitation, and has not heard from it.
    Invited = 1,
    Member = 2,
    /// It has left or been removed, and has yet to settle with the hub what was on its way. Only a member says so.
    Leaving = 3,
    /// It has left or been removed. On the board itself, all has been settled.
    Out = 4,
}

impl Standing {
    pub fn from_byte(byte: u8) -> Self {
        let known = [Self::Invited, Self::Member, Self::Leaving, Self::Out];
        known.into_iter().find(|&standing| standing as u8 == byte).unwrap_or(Self::None)
    }
}

record! {
    /// What only the hub's board keeps.
    pub struct Office {
        pub pool: Pool,
        /// The seeds of all days come from it.
        pub secret: Key,
        /// How many boards have reported a change since the tables were last merged.
        pub changes: u16,
        /// The day on which they were.
        pub merged: Age,
        /// The day on which the hub last looked for boards that have gone.
        pub swept: Age,
    }
}

record! {
    pub struct Membership {
        standing: u8,
        /// Drawn when the league is founded.
        pub league_id: u32,
        /// As the hub last described it.
        pub league: League,
        pub key: Key,
        pub hub: Board,
        pub hub_address: MailAddress,
        /// One more each time that the league is handed on.
        pub term: u16,
        pub age: Age,
        last_day: Day,
        last_minute: u16,
        /// The link to the hub.
        pub channel: Channel,
        /// The tables that the doors have been given.
        pub held: Digests,
        /// The reports that the hub has said it has.
        pub hub_holds: Digests,
        /// For each game, the last event of its outbox that the hub has said it has.
        pub taken: [Mark; POSTS],
        /// For each game, the last of the hub's recalls that has been answered.
        pub recalls: [u32; POSTS],
        /// Changes with the doors' bans and word filters.
        pub lists_stamp: u32,
        pub noticed: Noticed,
        pub office: Office,
    }
}

const _: () = assert!(size_of::<Membership>() <= ROOM);

impl Membership {
    /// Reads the file. With none, this stays zeros.
    #[inline(never)]
    pub fn load(&mut self) -> Result<(), Stop> {
        let Some(file) = File::find(FILE, Open::Read)? else { return Ok(()) };
        Slots::in_file(file, ROOM, 0).load(0, self)?;
        if self.standing() == Standing::None {
            report!("{}: is damaged. Put back a backup of it, or move it away and /JOIN again", FILE);
            return Err(Stop::Disk);
        }
        Ok(())
    }

    #[inline(never)]
    pub fn save(&self) -> Result<(), Stop> {
        let found = File::find(FILE, Open::Update)?;
        let is_new = found.is_none();
        let mut slots = Slots::in_file(found.map_or_else(|| File::open(DRAFT, Open::Replace), Ok)?, ROOM, 0);
        slots.save(0, self)?;
        slots.commit()?;
        drop(slots);
        if is_new { disk::replace(FILE, DRAFT) } else { Ok(()) }
    }

    pub fn standing(&self) -> Standing {
        Standing::from_byte(self.standing)
    }

    pub fn set_standing(&mut self, standing: Standing) {
        self.standing = standing as u8;
    }

    pub fn number(&self) -> BoardNumber {
        self.league.board.number
    }

    pub fn is_hub(&self) -> bool {
        self.standing() == Standing::Member && self.hub.number == self.number()
    }

    /// Tells the hub's files from those of another league, or of an earlier time as hub.
    pub fn salt(&self) -> u64 {
        u64::from(self.league_id) << 16 | u64::from(self.term)
    }

    /// Counts one more day if the clock shows another, however far it has moved and whichever way.
    pub fn read_clock(&mut self) {
        let now = sys::now();
        let day = Day::new(now.date);
        let minute = u16::from(now.hour) * 60 + u16::from(now.minute);
        if day != { self.last_day } || minute + CLOCK_SLACK < self.last_minute {
            self.age = self.age.next();
        }
        self.last_day = day;
        self.last_minute = minute;
    }

    /// Starts afresh with `hub`, whose first packet will say what it has.
    pub fn follow(&mut self, hub: Board, term: u16) {
        self.hub = hub;
        self.term = term;
        self.channel.heard = 0;
        self.channel.start_over(self.age);
        self.hub_holds = Digests::zeros();
        self.taken = [Mark::zeros(); _];
    }
}
