//! Finds *lodgings* for the rare pieces whose homes come after those of an ordinary run, for when memory does not go so far.
//!
//! A lodging lies over the homes of pieces that are not likely to be in use, such as a game's lesser screens. In the room
//! the piece would displace its own callers. A lodging is above the room, and clear of the home and the lodging of whatever
//! is needed with its piece.

use super::homes::{Homes, can_share, has, overlap};
use super::{OverlayId, Piece, PieceId, PieceSet, Plan, pieces, stages};
use crate::stack::Stacks;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

/// How much worse it is to displace a piece that is sure to be wanted again.
const SURE_LOSS: u64 = 64;

/// How a piece stands among the overlays.
pub struct Standing {
    /// The pieces of the overlays that lead to it.
    callers: PieceSet,
    /// How many overlays need it, lead to it, or are entered from those that need it. The more, the likelier it is in use.
    reach: u64,
}

/// That of each of `all`.
pub fn standings(stacks: &Stacks, all: &[Piece]) -> Vec<Standing> {
    let overlays = || 0..stacks.overlays.len();
    let within = Vec::from_iter(overlays().map(|overlay| stages::within(stacks, overlay, |_| true)));
    let standing = |piece: &Piece| {
        let leads_to_it = |overlay: &OverlayId| !within[*overlay].is_disjoint(&piece.users);
        let callers = BTreeSet::from_iter(overlays().filter(leads_to_it));
        let near = BTreeSet::from_iter(piece.users.iter().flat_map(|&user| &within[user]).chain(&callers));
        Standing { callers: pieces::used_by(all, &callers), reach: near.len() as u64 }
    };
    all.iter().map(standing).collect()
}

/// Paragraphs that a piece may have.
struct Place {
    piece: PieceId,
    span: Range<u32>,
}

/// How much it matters if piece `id` displaces the one at `place`.
fn weight(plan: &Plan, id: PieceId, place: &Place) -> u64 {
    let host = place.piece;
    let is_near_usual_ones = |piece: PieceId| plan.stages[piece].may_meet(plan.later_stages);
    if can_share(plan, id, host) || is_near_usual_ones(id) && !is_near_usual_ones(host) {
        0
    } else if has(plan.early | plan.standings[id].callers, host) {
        SURE_LOSS
    } else {
        1
    }
}

/// What it would cost for piece `id` to lodge in `span`, unless it would lie over one that is needed with it.
fn cost(plan: &Plan, places: &[Place], id: PieceId, span: &Range<u32>) -> Option<u64> {
    let companies = plan.companies.iter().map(|company| company.pieces(plan));
    let fellows = companies.filter(|&pieces| has(pieces, id)).fold(0, |all, pieces| all | pieces);
    let mut cost = 0;
    for place in places.iter().filter(|place| overlap(&place.span, span)) {
        if has(fellows, place.piece) {
            return None;
        }
        cost += weight(plan, id, place) * plan.standings[place.piece].reach * place.span.len() as u64;
    }
    Some(cost)
}

/// Each piece's lodging, or its home if it has none. The room ends at `room_end`. All is in paragraphs.
pub fn find(plan: &Plan, sizes: &[u32], homes: &Homes, room_end: u32) -> Vec<u32> {
    let span_of = |id: PieceId, start: u32| start..start + sizes[id];
    let home_of = |piece| Place { piece, span: span_of(piece, homes.starts[piece]) };
    let mut places = Vec::from_iter((0..sizes.len()).map(home_of));
    let is_lodger = |place: &&Place| place.span.end > homes.usual_end && !has(plan.early, place.piece);
    let mut lodgers = Vec::from_iter(places.iter().filter(is_lodger).map(|place| place.piece));
    lodgers.sort_by_key(|&id| Reverse(sizes[id]));
    let mut lodgings = homes.starts.clone();
    for id in lodgers {
        let starts = places.iter().map(|place| place.span.end).chain([room_end]);
        let fitting = starts.filter(|&start| start >= room_end && start + sizes[id] <= homes.usual_end);
        let choices = fitting.filter_map(|start| Some((cost(plan, &places, id, &span_of(id, start))?, start)));
        if let Some((_, start)) = choices.min() {
            lodgings[id] = start;
            places.push(Place { piece: id, span: span_of(id, start) });
        }
    }
    lodgings
}
