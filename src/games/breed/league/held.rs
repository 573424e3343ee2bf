//! Letters and word that have come after the end of their month, and wait for their governor to take a new seat.

use super::parcels::{Bounce, Gate, Route};
use crate::games::breed::frontier::archive::{Archive, Post, REPORTS};
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::message::{Channel, Kind};
use crate::games::breed::frontier::rules::seat::Seat;
use crate::games::breed::frontier::visitors;
use doorjamb::prelude::league::{Board, Outgoing, To};
use doorjamb::prelude::{Change, Day, Envelope, Lock, Name, PlayerId, Row, Scan, Stop, record};
use heapless::Vec;

/// No more are held, and none for longer.
pub const MOST_HELD: u16 = 60;
const DAYS_HELD: u16 = 14;

record! {
    #[record(b"BRFRONTW", 1)]
    pub struct Held {
        pub key: u32,
        pub since: Day,
        /// The other star, and the way from there, with the name of its governor.
        pub board: Board,
        pub route: Route,
        /// The report, which has no seats yet.
        pub post: Post,
    }
}

impl Row for Held {
    const FILE: &[u8] = b"FRONTIER.HLD";

    fn key(&self) -> u32 {
        self.key
    }
}

/// Delivers all that is held for those who now have a seat. A letter that has waited too long goes back. It says
/// whether it has stopped early, to let other nodes in.
#[inline(never)]
pub fn release(lock: &Lock, archive: &mut Archive) -> Result<bool, Stop> {
    let mut keys = Vec::<u32, { MOST_HELD as usize }>::new();
    let scan = &mut Scan::default();
    while let Some(key) = archive.store.next_key::<Held>(scan)? {
        let _ = keys.push(key);
    }
    keys.sort_unstable();
    let today = Day::today();
    let seat = &mut Seat::zeros();
    for &key in &keys {
        if lock.is_overdue() && usize::from(archive.store.row_count::<Held>()?) < keys.len() {
            return Ok(true);
        }
        let Some(held) = &archive.store.row::<Held>(key)? else { continue };
        archive.find_seat(held.route.to.account, seat)?;
        if seat.is_caller() && today.month() == { archive.system().month } {
            deliver(archive, held, seat)?;
        } else if today.0.abs_diff({ held.since }.0) > DAYS_HELD {
            give_up(archive, held)?;
        }
    }
    Ok(false)
}

#[inline(never)]
fn deliver(archive: &mut Archive, held: &Held, seat: &Seat) -> Result<(), Stop> {
    let visitor = visitors::find(&mut archive.store, &held.board, held.route.from)?;
    let Some(mut visitor) = visitor.filter(|visitor| !visitor.blocked_by.has(seat.number)) else {
        return give_up(archive, held);
    };
    visitor.profile.name = held.route.name;
    let day = Day::today().of_month();
    let mut post = held.post;
    post.message = post.message.on(Channel::Report);
    post.message.sender = visitor.number;
    post.message.receiver = seat.number;
    post.message.sent = day;
    post.message.arrives = day;
    let envelope =
        Envelope::private(REPORTS, PlayerId::NOBODY, archive.id_of(seat.number)?).kept().dated(Day(day.into()));
    archive.store.commit([Change::remove::<Held>(held.key), Change::put(&visitor), Change::post(envelope, &post)])
}

#[inline(never)]
fn give_up(archive: &mut Archive, held: &Held) -> Result<(), Stop> {
    let mut bounce = None;
    if held.post.message.is(Kind::Letter) {
        let route = Route { from: held.route.to, to: held.route.from, name: Name::NOBODY, ..held.route };
        bounce = Outgoing::<Gate>::new(&mut archive.store, To::Board(held.board.number), &Bounce { route })?;
        if bounce.is_none() {
            // It waits until the outbox has room.
            return Ok(());
        }
    }
    archive.store.commit(bounce.iter().map(Change::put).chain([Change::remove::<Held>(held.key)]))
}
