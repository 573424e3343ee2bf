//! The table of visitors, which gives each governor of another star a number for the month.

use super::archive::{FrontierStore, Post};
use super::rules::seat::{Seat, SeatNumber};
use super::rules::stars::{Identity, MOST_VISITORS, Visitor};
use super::rules::system::{MOST_SEATS, System};
use doorjamb::prelude::league::{Board, Records};
use doorjamb::prelude::{Row, Stop};
use zerocopy::FromZeros;

impl Row for Visitor {
    const FILE: &[u8] = b"FRONTIER.VIS";

    fn key(&self) -> u32 {
        self.number.get().into()
    }
}

/// The visitor who has `number` this month.
#[inline(never)]
pub fn read(store: &mut impl Records<Seat, System, Post>, number: SeatNumber) -> Result<Option<Visitor>, Stop> {
    let era = store.world().era;
    Ok(store.row::<Visitor>(number.get().into())?.filter(|visitor| visitor.era == era))
}

/// Makes `seat` stand in for the visitor who has `number`. If there is none, it is vacant.
#[inline(never)]
pub fn read_seat(store: &mut FrontierStore, number: SeatNumber, seat: &mut Seat) -> Result<(), Stop> {
    seat.zero();
    seat.number = number;
    if let Some(visitor) = &read(store, number)? {
        visitor.fill(seat);
    }
    Ok(())
}

/// The row of a governor of `board`, or a new one that has still to be saved. There is none if all numbers are taken.
#[inline(never)]
pub fn find(
    store: &mut impl Records<Seat, System, Post>,
    board: &Board,
    identity: Identity,
) -> Result<Option<Visitor>, Stop> {
    // Each governor's search starts at a number of its own, so it seldom reads a second row.
    let start = u16::from(board.number.number) * 23 + u16::from(identity.seat.get());
    for step in 0..u16::from(MOST_VISITORS) {
        let number = SeatNumber::new(MOST_SEATS + 1 + ((start + step) % u16::from(MOST_VISITORS)) as u8);
        match read(store, number)? {
            Some(known) if known.board.number == board.number && known.profile.identity == identity => {
                return Ok(Some(known));
            }
            Some(_) => {}
            None => {
                let mut visitor = Visitor { number, era: store.world().era, board: *board, ..Visitor::zeros() };
                visitor.profile.identity = identity;
                return Ok(Some(visitor));
            }
        }
    }
    Ok(None)
}
