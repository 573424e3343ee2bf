//! The shortest walks from one room.

use super::{DIRECTIONS, MOST_ROOMS, NO_ROOM, Plan};
use heapless::{Vec, VecView};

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
    /// Walks out from `from`, through the rooms for which `is_open` is true.
    #[inline(never)]
    pub fn explore(&mut self, plan: &Plan, from: u16, is_open: &dyn Fn(u16) -> bool) {
        let mut reached = [false; ROOMS];
        self.walks.clear();
        self.add(&mut reached, Walk { room: from, moves: 0, first: 0 });
        let mut next = 0;
        while let Some(&walk) = self.walks.get(next) {
            for direction in 0..DIRECTIONS as u8 {
                let room = plan[usize::from(walk.room)].exit(direction);
                if is_open(room) {
                    let first = if walk.moves == 0 { direction } else { walk.first };
                    self.add(&mut reached, Walk { room, moves: walk.moves.saturating_add(1), first });
                }
            }
            next += 1;
        }
    }

    /// Fills `steps` with the directions of as much of the start of `walk` as fits, the first step last.
    #[inline(never)]
    pub fn trace(&self, plan: &Plan, walk: Walk, steps: &mut VecView<u8>) {
        let mut reached = walk;
        steps.clear();
        for &before in self.walks.iter().rev() {
            let room = &plan[usize::from(before.room)];
            if before.moves.checked_add(1) == Some(reached.moves)
                && let Some(direction) = (0..DIRECTIONS as u8).find(|&way| room.exit(way) == reached.room)
            {
                if usize::from(before.moves) < steps.capacity() {
                    let _ = steps.push(direction);
                }
                reached = before;
            }
        }
        // A walk that is too long to have been counted cannot be followed back.
        if steps.is_empty() && walk.moves != 0 {
            let _ = steps.push(walk.first);
        }
    }

    /// Adds a walk, unless it ends in no room or in one that has been reached.
    fn add(&mut self, reached: &mut [bool; ROOMS], walk: Walk) {
        if let Some(is_reached @ false) = reached.get_mut(usize::from(walk.room))
            && walk.room != NO_ROOM
        {
            *is_reached = true;
            let _ = self.walks.push(walk);
        }
    }
}
