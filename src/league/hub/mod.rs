//! What the hub does: pass events on, merge standings, and write each member its packet.
//!
//! All of it may be done twice, since members tell a repeated event from a new one. So it needs no transaction: it only
//! saves an event in its receiver's queue before it notes that it has the event.

mod chains;
pub mod queue;
mod receipts;
mod receive;
pub mod roster;
mod send;
mod streams;
pub mod tables;
mod transit;

pub use queue::Queues;
pub use send::route;

use super::Run;
use super::mailer::{HUB_FOLDER, make_folder};
use crate::door::league::Hub;
use crate::door::stop::Stop;
use roster::{Roll, Roster};

/// The hub's open files, and what it knows of every board.
pub struct HubRun<'r, 'a> {
    run: &'r mut Run<'a>,
    roster: Roster,
    queues: Queues,
    roll: &'r mut Roll,
}

impl<'r, 'a> HubRun<'r, 'a> {
    #[inline(never)]
    fn open(run: &'r mut Run<'a>, roll: &'r mut Roll) -> Result<Self, Stop> {
        make_folder(HUB_FOLDER)?;
        let mut roster = Roster::open(&run.me)?;
        roll.read(&mut roster, &run.me)?;
        Ok(Self { queues: Queues::open(&run.me)?, run, roster, roll })
    }

    /// What the games are told.
    fn for_games(&self) -> Hub {
        Hub::new(self.roll.league_day(), self.run.me.office.secret.bytes)
    }
}
