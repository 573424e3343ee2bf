//! The shortest walks from one room.

use super::{MOST_ROOMS, Plan};
use heapless::Vec;

const ROOMS: usize = MOST_ROOMS as usize + 1;

/// A walk to a room.
#[derive(Clone, Copy)]
pub struct Walk {
    pub room: u16,
    /// Its length, or 255 if it is longer.
    pub moves: u8,
    /// The direction of its first step.
    pub first: u8,
}

/// Rooms in the order of their distance.
#[derive(Default)]
pub struct Survey {
    pub walks: Vec<Walk, ROOMS>,
}

impl Survey {
    /// Walks out from `from` through the rooms that are `open`.
    #[inline(never)]
    pub fn explore(&mut self, plan: &Plan, from: u16, open: &dyn Fn(u16) -> bool) {
        let mut reached = [false; ROOMS];
        self.walks.clear();
        let mut reach = |walks: &mut Vec<Walk, ROOMS>, walk: Walk| {
            if let Some(reached @ false) = reached.get_mut(usize::from(walk.room)).filter(|_| walk.room != 0) {
                *reached = true;
                let _ = walks.push(walk);
            }
        };
        reach(&mut self.walks, Walk { room: from, moves: 0, first: 0 });
        let mut next = 0;
        while let Some(&Walk { room, moves, first }) = self.walks.get(next) {
            for way in 0..6 {
                if let Some(room) = plan.get(usize::from(room)).map(|room| room.exit(way)).filter(|&room| open(room)) {
                    reach(
                        &mut self.walks,
                        Walk { room, moves: moves.saturating_add(1), first: if next == 0 { way } else { first } },
                    );
                }
            }
            next += 1;
        }
    }
}
