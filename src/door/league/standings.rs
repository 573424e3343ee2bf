//! State that boards share: each reports its own, and gets back the part of the whole that it shows.

use super::{Board, DoorFiles, Filter, Items, League, Sheet};
use crate::door::date::Day;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::door::template::Sink;
use core::hash::Hasher;

/// The room in a board's report, and in the tables that it is sent.
pub const SHEET_BYTES: usize = 4096;
/// The room in what the hub keeps of one board.
pub const KEPT_BYTES: usize = 6000;

/// What the hub knows as it verifies and merges.
pub struct Hub {
    /// The league's date. It is the hub's own, unless most boards say that its clock is wrong.
    pub today: Day,
    /// In [`Standings::verify`], the board whose report it is, for the log.
    pub sender: Board,
    secret: [u8; 16],
}

impl Hub {
    /// A hub whose seeds come from `secret`. LEAGUE makes the real one, and a test may make another.
    pub fn new(today: Day, secret: [u8; 16]) -> Self {
        Self { today, sender: Board::zeros(), secret }
    }

    /// The same hub, as it verifies a report from `sender`.
    pub(crate) fn hearing(&self, sender: &Board) -> Self {
        Self { sender: *sender, ..*self }
    }

    /// What [`League::seed`] gives for `day` on every board.
    #[inline(never)]
    pub fn seed(&self, day: Day) -> u64 {
        let mut hasher = siphasher::sip::SipHasher24::new_with_key(&self.secret);
        hasher.write(&day.0.to_le_bytes());
        hasher.finish()
    }
}

/// A table that is merged across boards. The newest report of each board takes the place of its last.
///
/// A sheet goes from [`report`](Self::report) on a board, through [`verify`](Self::verify), [`merge`](Self::merge) and
/// [`publish`](Self::publish) on the hub, to [`accept`](Self::accept) on each board, which leaves it in
/// [`FILE`](Self::FILE) for the door. The methods that are given a [`Lock`] run in the door's folder. The hub's run with
/// no files, since the hub need not have the door, and are given whatever a board has sent.
pub trait Standings {
    /// Tells it from other games' standings, from 1 to 15. It never changes.
    const NUMBER: u8;
    /// The door that it belongs to.
    const DOOR: DoorFiles;
    /// The file in the door's folder in which LEAGUE leaves the tables, for [`Items::read`].
    const FILE: &'static [u8];
    /// Whether [`accept`](Self::accept) copies anything for the door to show. If not, the file stays empty.
    const IS_SHOWN: bool = true;
    /// Whether boards are [introduced](Self::introduce) to their neighbours.
    const HAS_NEIGHBOURS: bool = false;

    /// What the hub makes of all the reports. It lies on the stack, so keep it under 6 KB.
    type Merged: Default;

    /// Writes this board's standings. Equal standings must give equal bytes, since only a change is sent.
    fn report(lock: &Lock, league: &League, report: &mut Sheet) -> Result<(), Stop>;

    /// Writes to `keep` what the hub will keep of a board that has sent `report`, in the place of `kept`. A game that can
    /// check its scores does so here. A report may be given twice, and some are never given.
    fn verify(_hub: &Hub, report: Items, _kept: Items, keep: &mut Sheet) {
        keep.add_all(report);
    }

    /// Adds one board to the whole. Boards come in the order of their numbers.
    fn merge(merged: &mut Self::Merged, hub: &Hub, board: &Board, kept: Items);

    /// Writes the part of the whole that `board` shows. It must not grow with the league.
    fn publish(merged: &Self::Merged, hub: &Hub, board: &Board, kept: Items, tables: &mut Sheet);

    /// Adds to a board's tables what it is to know of one neighbour. A board has up to eight, among those that report
    /// these standings, and is a neighbour of each of its own.
    fn introduce(_hub: &Hub, _neighbour: &Board, _kept: Items, _tables: &mut Sheet) {}

    /// Copies to `shown` what the door will show of the hub's `tables`, with every name and text passed through `filter`.
    /// It may change the game's store as well.
    fn accept(lock: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop>;

    /// Writes its part of the league's bulletins, in lines of up to 78 columns.
    fn write_bulletin(shown: Items, out: &mut dyn Sink);
}
