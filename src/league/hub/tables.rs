//! Keeping the boards' reports, and merging them into the tables that each board shows.

use super::HubRun;
use super::chains::{Chain, ChainWriter, Offsets};
use super::roster::{Link, Roll, board_numbers};
use crate::door::disk::{self, File, Path};
use crate::door::league::slots::Slots;
use crate::door::league::{Board, BoardNumber, Hub, Items, KEPT_BYTES, SHEET_BYTES, Sheet, Standings, digest};
use crate::door::stop::Stop;
use crate::league::LeagueGames;
use crate::league::membership::Membership;
use crate::league::parts::{StandingsJob, sheet_digest, with_standings};
use crate::say;
use crate::sys::Open;
use zerocopy::{FromBytes, Immutable, IntoBytes};

const FILE: &[u8] = b"HUB\\TABLES.DAT";
const DRAFT: &[u8] = b"HUB\\TABLES.$$$";
const VERSION: u32 = 1;
/// What is kept of a board's report is the board, and then a sheet.
pub const KEPT_ROOM: usize = size_of::<Board>() + KEPT_BYTES;
/// The tables are merged again once one board in this many has a change, so a day's work grows in step with the boards.
const SHARE_FOR_A_MERGE: u16 = 8;

/// What the hub keeps of every board's report of one part.
pub struct Kept(Slots);

impl Kept {
    pub fn open(me: &Membership, part: u8) -> Result<Self, Stop> {
        let mut name = Path::new();
        say!(&mut name, "HUB\\KEPT{02}.DAT", part);
        Slots::open(&name, KEPT_ROOM, me.salt()).map(Self)
    }

    /// The whole record of a board.
    pub fn read_record<'b>(&mut self, board: BoardNumber, buffer: &'b mut [u8]) -> Result<&'b [u8], Stop> {
        self.0.read(board.number, buffer)
    }

    pub fn write_record(&mut self, board: BoardNumber, record: &[u8]) -> Result<(), Stop> {
        self.0.save(board.number, record)?;
        self.0.commit()
    }

    #[inline(never)]
    fn read<'b>(&mut self, board: BoardNumber, buffer: &'b mut [u8]) -> Result<Option<(Board, Items<'b>)>, Stop> {
        let record = self.read_record(board, buffer)?;
        Ok(Board::read_from_prefix(record).ok().map(|(board, sheet)| (board, Items::new(sheet))))
    }
}

struct Verify<'a, 'b> {
    hub: &'a Hub,
    report: Items<'a>,
    kept: Items<'a>,
    keep: &'a mut Sheet<'b>,
}

impl StandingsJob for Verify<'_, '_> {
    type Output = ();

    #[inline(never)]
    fn run<S: Standings>(self) {
        S::verify(self.hub, self.report, self.kept, self.keep);
    }
}

/// Has the game verify a board's report, and keeps what it says. Standings that this release lacks are passed over.
#[inline(never)]
pub fn keep<G: LeagueGames>(me: &Membership, hub: &Hub, link: &Link, part: u8, report: Items) -> Result<(), Stop> {
    let number = link.board.number;
    let file = &mut Kept::open(me, part)?;
    let mut old = [0; KEPT_ROOM];
    let mut new = [0; KEPT_ROOM];
    // What an earlier board with this number left is not this one's.
    let kept = file.read(number, &mut old)?.filter(|(board, _)| board.name == link.board.name);
    let kept = kept.map(|(_, sheet)| sheet).unwrap_or_default();
    let (board, room) = new.split_at_mut(size_of::<Board>());
    board.copy_from_slice(link.board.as_bytes());
    let keep = &mut Sheet::new(room);
    let hub = &hub.hearing(&link.board);
    if with_standings::<G, _>(part, Verify { hub, report, kept, keep }).is_none() {
        // After an upgrade the hub will know what to make of the next one.
        return Ok(());
    }
    let length = size_of::<Board>() + keep.items().bytes().len();
    file.write_record(number, &new[..length])
}

/// What opens the file of the tables.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
pub struct Directory {
    /// Covers the rest of this.
    check: u32,
    version: u32,
    firsts: Offsets,
    /// For each board, the digests of its sheets XORed together.
    digests: [u32; 256],
}

impl Directory {
    fn expected_check(&self, me: &Membership) -> u32 {
        digest(&[&me.salt().to_le_bytes(), &self.as_bytes()[size_of::<u32>()..]]) as u32
    }

    pub fn chain(&self, board: BoardNumber) -> Chain {
        Chain::starting_at(self.firsts[usize::from(board.number)])
    }

    pub fn digest(&self, board: BoardNumber) -> u32 {
        self.digests[usize::from(board.number)]
    }

    /// Reads it, and gives the open file. There is none if that is missing or damaged.
    fn read(&mut self, me: &Membership) -> Result<Option<File>, Stop> {
        let Some(mut file) = File::find(FILE, Open::Read)? else { return Ok(None) };
        file.read_at(0, self.as_mut_bytes())?;
        Ok((self.version == VERSION && self.check == self.expected_check(me)).then_some(file))
    }
}

struct Merge<'a> {
    me: &'a Membership,
    hub: &'a Hub,
    roll: &'a Roll,
    chains: &'a mut ChainWriter,
    directory: &'a mut Directory,
}

impl StandingsJob for Merge<'_> {
    type Output = Result<(), Stop>;

    #[inline(never)]
    fn run<S: Standings>(self) -> Result<(), Stop> {
        let file = &mut Kept::open(self.me, S::NUMBER)?;
        let boards = board_numbers().filter(|&number| self.roll.of(number).standings.has(S::NUMBER));
        let merged = &mut S::Merged::default();
        let mut kept_buffer = [0; KEPT_ROOM];
        let mut buffer = [0; SHEET_BYTES];
        for number in boards.clone() {
            if let Some((board, kept)) = &file.read(number, &mut kept_buffer)? {
                S::merge(merged, self.hub, board, *kept);
            }
        }
        for number in boards {
            let Some((board, kept)) = &file.read(number, &mut kept_buffer)? else { continue };
            let tables = &mut Sheet::new(&mut buffer);
            S::publish(merged, self.hub, board, *kept, tables);
            if S::HAS_NEIGHBOURS {
                for neighbour in self.roll.neighbours(number, |board| board.standings.has(S::NUMBER)) {
                    if let Some((neighbour, kept)) = &file.read(neighbour, &mut kept_buffer)? {
                        S::introduce(self.hub, neighbour, *kept, tables);
                    }
                }
            }
            let digest = sheet_digest(S::NUMBER, tables.items());
            self.directory.digests[usize::from(number.number)] ^= digest;
            self.chains.add(number, S::NUMBER, digest, tables.items().bytes())?;
        }
        Ok(())
    }
}

impl HubRun<'_, '_> {
    /// Opens the tables, and reads their directory. They are merged afresh first if that is due.
    #[inline(never)]
    pub(super) fn open_tables<G: LeagueGames>(&mut self, directory: &mut Directory) -> Result<File, Stop> {
        let me = &self.run.me;
        let changes_for_a_merge = (u16::from(self.roll.present()) / SHARE_FOR_A_MERGE).max(1);
        let is_due = me.office.merged != me.age || me.office.changes >= changes_for_a_merge;
        if !is_due && let Some(file) = directory.read(me)? {
            return Ok(file);
        }
        self.merge::<G>(directory)?;
        disk::replace(FILE, DRAFT)?;
        let me = &mut self.run.me;
        me.office.merged = me.age;
        me.office.changes = 0;
        File::open(FILE, Open::Read)
    }

    #[inline(never)]
    fn merge<G: LeagueGames>(&mut self, directory: &mut Directory) -> Result<(), Stop> {
        let me = &self.run.me;
        let hub = &self.for_games();
        let roll = &*self.roll;
        let chains = &mut ChainWriter::new(File::open(DRAFT, Open::Replace)?, size_of::<Directory>() as u32);
        directory.digests.fill(0);
        // A member then has one door's tables after another.
        let parts = self.run.doors.known_standings();
        for part in parts.filter(|&part| board_numbers().any(|board| roll.of(board).standings.has(part))) {
            with_standings::<G, _>(part, Merge { me, hub, roll, chains, directory }).unwrap_or(Ok(()))?;
        }
        directory.version = VERSION;
        directory.firsts = chains.firsts;
        directory.check = directory.expected_check(me);
        chains.file.write_at(0, directory.as_bytes())?;
        chains.file.commit()
    }
}
