//! Finds each piece a place for when memory is short, such that no two of one company overlap.
//!
//! The room starts at the top of the stack. The stack's deep end is room too, for pieces that are only needed while
//! the stack is shallower.

use super::{PieceId, PieceSet, Plan};
use crate::stack::Stacks;
use std::ops::Range;

/// How many orders of placing are tried.
const TRIES: usize = 30_000;
/// After each run of so many, the best way so far is kept as one to choose from.
const TRIES_A_CHOICE: usize = 500;

/// A piece, with all sizes in paragraphs.
struct Tenant {
    size: u32,
    /// The pieces that it may not overlap.
    neighbours: PieceSet,
    /// What the stack may take while it is needed.
    stack: Range<u32>,
}

/// One or more ways to share the least room, each as the first paragraph of every piece. `sizes` and `stack` are in
/// paragraphs too.
pub fn share(plan: &Plan, stacks: &Stacks, sizes: &[u32], stack: Range<u32>) -> Vec<Vec<u32>> {
    let tenants = Vec::from_iter(sizes.iter().enumerate().map(|(id, &size)| tenant(plan, stacks, id, size, &stack)));
    let mut order = Vec::from_iter(0..tenants.len());
    order.sort_by_key(|&id| std::cmp::Reverse(tenants[id].neighbours.count_ones()));
    let end = |starts: &[u32]| starts.iter().zip(sizes).map(|(start, size)| start + size).max();
    let mut best = place(&tenants, &order, stack.start);
    // Each try moves one piece to another turn, and is kept unless it does worse. The choices are the same in every run.
    let mut chance = 1_u32;
    let mut any_turn = || {
        chance = chance.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (chance >> 16) as usize % tenants.len()
    };
    let mut choices = Vec::new();
    for tried in 0..if tenants.len() > 1 { TRIES } else { 0 } {
        if tried % TRIES_A_CHOICE == 0 {
            choices.push(best.clone());
        }
        let mut changed = order.clone();
        let moved = changed.remove(any_turn());
        changed.insert(any_turn(), moved);
        let starts = place(&tenants, &changed, stack.start);
        if end(&starts) <= end(&best) {
            best = starts;
            order = changed;
        }
    }
    choices.retain(|starts| end(starts) == end(&best));
    choices.push(best);
    choices.dedup();
    choices
}

fn tenant(plan: &Plan, stacks: &Stacks, id: PieceId, size: u32, stack: &Range<u32>) -> Tenant {
    let mut neighbours = 0;
    let mut depth = 0;
    for company in &plan.companies {
        let pieces = company.pieces(plan);
        if pieces & 1 << id != 0 {
            neighbours |= pieces;
            depth = depth.max(company.stack);
        }
    }
    // An overlay may be entered by a way that no company follows, and it still must not run over its own pieces.
    for &user in &plan.pieces[id].users {
        neighbours |= plan.needed[user];
        depth = depth.max(stacks.size_within(user, stacks.overlays[user].before));
    }
    Tenant { size, neighbours, stack: stack.end.saturating_sub(depth.div_ceil(16))..stack.end }
}

/// Gives each piece in turn the lowest place that is free for it.
fn place(tenants: &[Tenant], order: &[PieceId], floor: u32) -> Vec<u32> {
    let mut starts = vec![0; tenants.len()];
    // In order of address.
    let mut placed = Vec::<PieceId>::new();
    for &id in order {
        let Tenant { size, neighbours, stack } = &tenants[id];
        let clear_of_stack = |start: u32| if start + size > stack.start { start.max(stack.end) } else { start };
        let mut start = clear_of_stack(floor);
        for &other in placed.iter().filter(|&&other| neighbours & 1 << other != 0) {
            if start + size <= starts[other] {
                break;
            }
            start = clear_of_stack(start.max(starts[other] + tenants[other].size));
        }
        starts[id] = start;
        placed.insert(placed.partition_point(|&other| starts[other] <= start), id);
    }
    starts
}
