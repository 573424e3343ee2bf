//! Letters and word that have come after the end of their month, and wait for their governor to take a new seat.

use super::parcels::{Bounce, Gate, Route};
use crate::games::breed::frontier::archive::{Post, REPORTS};
use crate::games::breed::frontier::rules::message::{Channel, Kind};
use crate::games::breed::frontier::rules::seat::Seat;
use crate::games::breed::frontier::visitors;
use doorjamb::prelude::league::{Board, Outgoing, PostBatch, Records, To};
use doorjamb::prelude::{Change, Day, Envelope, Name, Player, PlayerId, Row, Scan, Stop, record};
use heapless::Vec;
use zerocopy::FromZeros;

/// No more are held, and none for longer.
pub const MOST_HELD: u16 = 60;
const DAYS_HELD: u16 = 14;
/// The time that is allowed for delivering one, in milliseconds.
const LETTER_MILLIS: u32 = 300;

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
pub fn release(store: &mut PostBatch<Gate>) -> Result<bool, Stop> {
    if store.row_count::<Held>()? == 0 {
        return Ok(false);
    }
    let mut keys = Vec::<u32, { MOST_HELD as usize }>::new();
    let scan = &mut Scan::default();
    while let Some(key) = store.next_key::<Held>(scan)? {
        let _ = keys.push(key);
    }
    keys.sort_unstable();
    let today = Day::today();
    let row = &mut Player::new_zeroed();
    for &key in &keys {
        if !store.has_time_for(LETTER_MILLIS) && usize::from(store.row_count::<Held>()?) < keys.len() {
            return Ok(true);
        }
        let Some(held) = &store.row::<Held>(key)? else { continue };
        if find_seat(store, held.route.to.account, row)? && today.month() == { store.world().month } {
            deliver(store, held, row)?;
        } else if today.0.abs_diff({ held.since }.0) > DAYS_HELD {
            give_up(store, held)?;
        }
    }
    Ok(false)
}

/// Reads the row of the caller who has `account` among Breed's players, and says whether they have a seat.
#[inline(never)]
fn find_seat(store: &mut PostBatch<Gate>, account: PlayerId, row: &mut Player<Seat>) -> Result<bool, Stop> {
    let scan = &mut Scan::default();
    while let Some(entry) = store.next_player(scan)? {
        if entry.mark == account.number() && store.read_player_numbered(scan.number, row)? {
            let seat = &row.data;
            if seat.era == store.world().era && seat.is_caller() && { seat.account } == account {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

#[inline(never)]
fn deliver(store: &mut PostBatch<Gate>, held: &Held, row: &Player<Seat>) -> Result<(), Stop> {
    let seat = &row.data;
    let visitor = visitors::find(store, &held.board, held.route.from)?;
    let Some(mut visitor) = visitor.filter(|visitor| !visitor.blocked_by.has(seat.number)) else {
        return give_up(store, held);
    };
    visitor.profile.name = held.route.name;
    let day = Day::today().of_month();
    let mut post = held.post;
    post.message = post.message.on(Channel::Report);
    post.message.sender = visitor.number;
    post.message.receiver = seat.number;
    post.message.sent = day;
    post.message.arrives = day;
    let envelope = Envelope::private(REPORTS, PlayerId::NOBODY, row.id()).kept().dated(Day(day.into()));
    store.commit([Change::remove::<Held>(held.key), Change::put(&visitor), Change::post(envelope, &post)])
}

#[inline(never)]
fn give_up(store: &mut PostBatch<Gate>, held: &Held) -> Result<(), Stop> {
    let mut bounce = None;
    if held.post.message.is(Kind::Letter) {
        let route = Route { from: held.route.to, to: held.route.from, name: Name::NOBODY, ..held.route };
        bounce = Outgoing::<Gate>::new(store, To::Board(held.board.number), &Bounce { route })?;
        if bounce.is_none() {
            // It waits until the outbox has room.
            return Ok(());
        }
    }
    store.commit(bounce.iter().map(Change::put).chain([Change::remove::<Held>(held.key)]))
}
