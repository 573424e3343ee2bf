//! Finds each piece a *home*, for when memory is more than the least but not ample. Nothing that a run needs later takes
//! a piece's home while the piece is still of use, so with all of them at home none is loaded twice.
//!
//! A home is either the piece's place in the room, or above the room. So it is clear of whatever is needed with it,
//! whether that is at home or not.

use super::{OverlayId, PieceId, PieceSet, Plan};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

/// All in paragraphs.
#[derive(Default)]
pub struct Homes {
    pub starts: Vec<u32>,
    /// The pieces whose home is no other's.
    pub alone: PieceSet,
    /// The end of those homes that an ordinary run wants.
    pub usual_end: u32,
    pub end: u32,
}

impl Homes {
    /// Of two sets of homes, the one for which this is less is the better.
    pub fn cost(&self) -> (u32, u32) {
        (self.end + self.usual_end, self.end)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    /// An ordinary run needs it. Those that can share most come last, so that their homes lie together.
    Usual,
    /// Every run needs it as it starts. The large ones come first.
    Early,
    /// The small ones come first, so that few do without if memory does not go to all.
    Rare,
    /// It is of another stage than many of the usual ones, and can lie over them. The large ones come first.
    OverOthers,
}

struct Planner<'a> {
    plan: &'a Plan,
    sizes: &'a [u32],
    placed: Vec<(PieceId, Range<u32>)>,
}

pub(super) fn has(pieces: PieceSet, id: PieceId) -> bool {
    pieces & 1 << id != 0
}

pub(super) fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Whether one of two pieces is done with before the other is wanted.
pub(super) fn can_share(plan: &Plan, a: PieceId, b: PieceId) -> bool {
    let Plan { stages, early, later, .. } = plan;
    // An early piece is there from the start, whichever stage it is for.
    let may_come_first = |id: PieceId, other| !has(*later, other) || stages[other].is_in_several_about(stages[id]);
    let is_there_too_soon = |id, other| has(early & later, id) && may_come_first(id, other);
    let are_read_together = has(*early, a) && has(*early, b);
    stages[a].are_apart(stages[b]) && !are_read_together && !is_there_too_soon(a, b) && !is_there_too_soon(b, a)
}

impl Planner<'_> {
    fn is_placed(&self, id: PieceId) -> bool {
        self.placed.iter().any(|(other, _)| *other == id)
    }

    /// The end of a home that keeps piece `id` from having its own at `start`.
    fn obstacle(&self, id: PieceId, start: u32) -> Option<u32> {
        let wanted = start..start + self.sizes[id];
        let mut placed = self.placed.iter();
        placed
            .find(|(other, home)| overlap(home, &wanted) && !can_share(self.plan, id, *other))
            .map(|(_, home)| home.end)
    }

    /// Pieces are given homes above the room in the order of this.
    fn turn(&self, id: PieceId) -> (Turn, i64) {
        let is_later = |id| has(self.plan.later, id);
        let sharers =
            (0..self.sizes.len()).filter(|&other| is_later(other) != is_later(id) && can_share(self.plan, id, other));
        let shared = sharers.map(|other| i64::from(self.sizes[other])).sum();
        let size = i64::from(self.sizes[id]);
        match is_later(id) {
            true => (Turn::Usual, shared),
            false if has(self.plan.early, id) => (Turn::Early, -size),
            false if shared > 4 * size => (Turn::OverOthers, -size),
            false => (Turn::Rare, size),
        }
    }

    fn place(&mut self, id: PieceId, start: u32) {
        self.placed.push((id, start..start + self.sizes[id]));
    }
}

/// `shared` has the pieces' places in the `room`, which starts at the top of the stack.
pub fn find(plan: &Plan, sizes: &[u32], shared: &[u32], room: Range<u32>) -> Homes {
    let is_usual = |overlay: &OverlayId| plan.usual.contains(overlay);
    let companies = plan.companies.iter().filter(|company| company.overlays.iter().all(is_usual));
    let choices = BTreeSet::from_iter(companies.map(|company| company.pieces(plan)).chain([0]));
    let tries = choices.into_iter().map(|settlers| find_with(settlers, plan, sizes, shared, room.clone()));
    tries.min_by_key(Homes::cost).unwrap_or_default()
}

/// The `settlers`, which do not disturb one another, are the first to have their homes in the room.
fn find_with(settlers: PieceSet, plan: &Plan, sizes: &[u32], shared: &[u32], room: Range<u32>) -> Homes {
    let mut planner = Planner { plan, sizes, placed: Vec::new() };
    let mut for_the_room = Vec::from_iter((0..sizes.len()).filter(|&id| shared[id] >= room.start));
    for_the_room.sort_by_key(|&id| (!has(plan.later, id), !has(settlers, id), Reverse(sizes[id])));
    for id in for_the_room {
        if planner.obstacle(id, shared[id]).is_none() {
            planner.place(id, shared[id]);
        }
    }
    let mut others = Vec::from_iter((0..sizes.len()).filter(|&id| !planner.is_placed(id)));
    others.sort_by_cached_key(|&id| planner.turn(id));
    for id in others {
        let mut start = room.end;
        while let Some(end) = planner.obstacle(id, start) {
            start = end;
        }
        planner.place(id, start);
    }
    let mut homes = Homes { starts: vec![0; sizes.len()], alone: 0, usual_end: room.end, end: room.end };
    for (id, home) in &planner.placed {
        homes.starts[*id] = home.start;
        homes.end = homes.end.max(home.end);
        if has(plan.later, *id) {
            homes.usual_end = homes.usual_end.max(home.end);
        }
        if planner.placed.iter().all(|(other, others)| other == id || !overlap(home, others)) {
            homes.alone |= 1 << id;
        }
    }
    homes
}
