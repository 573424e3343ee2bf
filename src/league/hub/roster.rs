//! The hub's record of each board.

use crate::door::date::Day;
use crate::door::disk::File;
use crate::door::league::ledger::Mark;
use crate::door::league::slots::Slots;
use crate::door::league::{Board, BoardNumber, Item};
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use crate::league::channel::{Age, Channel, DailyBytes};
use crate::league::keys::Key;
use crate::league::mailer::MailAddress;
use crate::league::membership::{Membership, Standing};
use crate::league::parts::{Digests, POSTS, PartSet, post_numbers, standings_numbers};
use crate::sys::Open;
use crate::{record, report};
use heapless::Vec;

const FILE: &[u8] = b"HUB\\ROSTER.DAT";
/// The room for a link, in this release and later ones.
const ROOM: usize = 1000;
/// A board, or one of its games, that has not been heard for this many days counts as gone until it is heard again.
pub const LAPSE_DAYS: u16 = 45;
/// How many neighbours a board has on each side.
const NEIGHBOURS_EACH_WAY: usize = 4;
/// Boards whose dates differ by no more than this have the same clock, but for their time zones and the mail's delay.
pub const CLOCK_SLACK_DAYS: u16 = 2;

record! {
    /// How one game's events stand between the hub and one board. Its offsets are in that board's queue.
    pub struct Stream {
        /// That of the board's store.
        pub epoch: u32,
        /// The last entry that the board has said it has applied.
        pub applied: Mark,
        /// Where the entries that it lacks begin.
        pub next: u32,
        /// The senders of the events before this have been told their fate.
        pub settled: u32,
        /// Where the entries began that were sent to this epoch.
        pub epoch_start: u32,
        /// Nothing before this is ever sent again.
        pub floor: u32,
        /// The last event of the board's outbox that has been taken.
        pub taken: Mark,
        pub taken_bytes: DailyBytes,
        pub heard: Age,
        /// Changes when the board gives a mark that the hub does not know, which shows that the hub has been restored.
        pub recall: u32,
        /// When that last was, and where the queue and the board's memory of it had parted.
        pub recalled: Age,
        pub parting: u32,
        /// The entries that were returned when the board last went. It may yet say that it had applied some.
        pub returned_from: u32,
        pub returned_to: u32,
    }
}

impl Stream {
    /// Nothing before this is ever read again. What was returned stays, until the board has said how much of it had arrived.
    pub fn kept_from(&self) -> u32 {
        if self.returned_from < self.returned_to { self.floor.min(self.returned_from) } else { self.floor }
    }
}

record! {
    pub struct Link {
        standing: u8,
        pub board: Board,
        pub key: Key,
        pub address: MailAddress,
        pub channel: Channel,
        /// Not zero if the board is out, and has not said that it has settled all.
        pub owes_farewell: u8,
        /// The parts for which it has the door.
        pub standings: PartSet,
        pub posts: PartSet,
        /// The tables that it has said it has.
        pub holds: Digests,
        /// The reports that the hub has from it.
        pub reports: Digests,
        pub streams: [Stream; POSTS],
    }
}

const _: () = assert!(size_of::<Link>() <= ROOM);

impl Item for Link {
    const TAG: u8 = 1;
}

impl Link {
    pub fn standing(&self) -> Standing {
        Standing::from_byte(self.standing)
    }

    pub fn set_standing(&mut self, standing: Standing) {
        self.standing = standing as u8;
    }

    /// Whether it has been invited, and is not out.
    pub fn is_in_league(&self) -> bool {
        matches!(self.standing(), Standing::Invited | Standing::Member)
    }

    /// Whether it counts in the tables.
    pub fn is_present(&self, today: Age) -> bool {
        self.standing() == Standing::Member && today.since(self.channel.heard_age) < LAPSE_DAYS
    }

    pub fn stream(&mut self, number: u8) -> &mut Stream {
        &mut self.streams[usize::from(number) % POSTS]
    }

    /// The games for which events are kept for it. Others are returned.
    pub fn open_posts(&self, today: Age) -> PartSet {
        let is_open = |&number: &u8| today.since(self.streams[usize::from(number) % POSTS].heard) < LAPSE_DAYS;
        PartSet::of(post_numbers().filter(|_| self.is_in_league()).filter(is_open))
    }

    /// Whether it is sent a packet each day. One that is out and does not answer is given up in the end.
    ///
    /// It may be behind its queues even after it has settled, since an event can be sent back later than that.
    pub fn is_written_to(&self, today: Age, is_behind: bool) -> bool {
        let is_owed = self.owes_farewell != 0 || is_behind;
        self.standing() == Standing::Member || is_owed && today.since(self.channel.heard_age) < LAPSE_DAYS
    }

    /// Puts it out of the league.
    pub fn dismiss(&mut self, today: Age) {
        self.owes_farewell = (self.standing() != Standing::Invited).into();
        self.set_standing(Standing::Out);
        self.channel.start_over(today);
    }
}

/// Every number that a board can have.
pub fn board_numbers() -> impl DoubleEndedIterator<Item = BoardNumber> + Clone {
    (1..=u8::MAX).map(|number| BoardNumber { number })
}

pub struct Roster(Slots);

impl Roster {
    /// Opens the file, which only a new hub may lack.
    pub fn open(me: &Membership) -> Result<Self, Stop> {
        let Some(file) = File::find(FILE, Open::Update)? else { return Err(report_loss()) };
        Ok(Self(Slots::in_file(file, ROOM, me.salt())))
    }

    pub fn make(me: &Membership) -> Result<Self, Stop> {
        Slots::open(FILE, ROOM, me.salt()).map(Self)
    }

    /// The link of a board. That of a number which has never been given is zeros.
    #[inline(always)]
    pub fn link(&mut self, board: BoardNumber) -> Result<Link, Stop> {
        let mut link = Link::zeros();
        self.0.load(board.number, &mut link).map(|()| link)
    }

    /// The numbers that may have been given.
    pub fn numbers(&mut self) -> Result<impl Iterator<Item = BoardNumber> + use<>, Stop> {
        Ok(board_numbers().take(self.0.count()?.saturating_sub(1)))
    }

    /// Saves a link. It must be committed before the same one is saved again.
    pub fn save(&mut self, link: &Link) -> Result<(), Stop> {
        self.0.save(link.board.number.number, link)
    }

    pub fn commit(&mut self) -> Result<(), Stop> {
        self.0.commit()
    }
}

fn report_loss() -> Stop {
    report!("{}: is missing or damaged, and has the boards' keys. Put back a backup of LEAGUE.DAT and of HUB", FILE);
    Stop::Disk
}

/// What is kept in memory of each board.
#[derive(Clone, Copy)]
pub struct RollEntry {
    pub is_listed: bool,
    pub is_present: bool,
    /// The standings that it has reported, and the games that it has. There are none unless it is present.
    pub standings: PartSet,
    pub posts: PartSet,
    pub open_posts: PartSet,
    /// The date that its clock should show now, if it has been heard lately. Otherwise it is 0.
    day: Day,
}

/// Enough about all boards to route an event and to find neighbours.
pub struct Roll([RollEntry; 256]);

impl Roll {
    #[inline(always)]
    pub fn new() -> Self {
        let none = PartSet::zeros();
        let entry = RollEntry {
            is_listed: false,
            is_present: false,
            standings: none,
            posts: none,
            open_posts: none,
            day: Day(0),
        };
        Self([entry; _])
    }

    #[inline(never)]
    pub fn read(&mut self, roster: &mut Roster, me: &Membership) -> Result<(), Stop> {
        for number in roster.numbers()? {
            let link = roster.link(number)?;
            if link.standing() != Standing::None {
                self.note(&link, me.age);
            }
        }
        if self.of(me.number()).is_listed { Ok(()) } else { Err(report_loss()) }
    }

    #[inline(never)]
    pub fn note(&mut self, link: &Link, today: Age) {
        let is_present = link.is_present(today);
        let has_reported = |&number: &u8| is_present && link.standings.has(number) && link.reports.get(number) != 0;
        let silence = today.since(link.channel.heard_age);
        let their_day = link.channel.their_day;
        let knows_day = is_present && silence <= CLOCK_SLACK_DAYS && their_day.0 != 0;
        self.0[usize::from(link.board.number.number)] = RollEntry {
            is_listed: true,
            is_present,
            standings: PartSet::of(standings_numbers().filter(has_reported)),
            posts: if is_present { link.posts } else { PartSet::zeros() },
            open_posts: link.open_posts(today),
            day: Day(if knows_day { their_day.0.saturating_add(silence) } else { 0 }),
        };
    }

    pub fn of(&self, board: BoardNumber) -> RollEntry {
        self.0[usize::from(board.number)]
    }

    /// How many boards count in the tables.
    pub fn present(&self) -> u8 {
        self.0.iter().filter(|entry| entry.is_present).count() as u8
    }

    /// The nearest boards before and after `board`, in the ring of those that `take_part`.
    pub fn neighbours(
        &self,
        board: BoardNumber,
        take_part: impl Fn(RollEntry) -> bool,
    ) -> Vec<BoardNumber, { 2 * NEIGHBOURS_EACH_WAY }> {
        let ring = (1..=u8::MAX).map(|step| BoardNumber { number: board.number.wrapping_add(step) });
        let others = ring.filter(|&other| take_part(self.of(other)));
        let mut found: Vec<_, _> = others.clone().take(NEIGHBOURS_EACH_WAY).collect();
        for other in others.rev().take(NEIGHBOURS_EACH_WAY) {
            if !found.contains(&other) {
                let _ = found.push(other);
            }
        }
        found
    }

    /// The league's date: the hub's own, unless more than half of the boards that were heard lately have another.
    #[inline(never)]
    pub fn league_day(&self) -> Day {
        let today = Day::today();
        let days = self.0.iter().map(|entry| entry.day).filter(|day| day.0 != 0);
        let agreeing = days.clone().filter(|day| day.0.abs_diff(today.0) <= CLOCK_SLACK_DAYS).count();
        if 2 * agreeing >= days.clone().count() {
            return today;
        }
        let mut sorted = Vec::<Day, 256>::new();
        days.for_each(|day| keep_best(&mut sorted, day, |&other| other <= day));
        sorted.get(sorted.len() / 2).copied().unwrap_or(today)
    }
}
