//! Chooses the overlays that are to fit in memory together, and those that are read together.
//!
//! Any overlay may be loaded over its callers, which are then read back. But a tepid one may be entered at every move,
//! so it is given room beside them.

use super::needs::Needs;
use super::{OverlayId, PieceSet, Plan};
use crate::program::Program;
use crate::stack::Stacks;
use std::collections::BTreeSet;

/// The most bytes that an overlay may add to its callers, and still be read ahead with them.
const SMALL: u32 = 6 * 1024;
/// The most that a chain of such overlays may add.
const SMALL_IN_ALL: u32 = 10 * 1024;

/// An overlay and a chain of tepid ones inside it, of which none takes the place of another.
#[derive(Clone)]
pub struct Company {
    pub overlays: Vec<OverlayId>,
    /// The most that is on the stack while one of them runs, the reserve included.
    pub stack: u32,
}

impl Company {
    pub fn pieces(&self, plan: &Plan) -> PieceSet {
        self.overlays.iter().fold(0, |pieces, &overlay| pieces | plan.needed[overlay])
    }
}

/// Every overlay starts at least one company.
pub fn gather(program: &Program, stacks: &Stacks) -> Vec<Company> {
    let mut companies = Vec::new();
    let alone = stacks.overlays.iter().enumerate().map(|(overlay, stay)| {
        (Company { overlays: vec![overlay], stack: stacks.size_within(overlay, stay.before) }, stay.before)
    });
    // With each is the most that is on the stack when its last overlay is entered.
    let mut pending = Vec::from_iter(alone);
    while let Some((company, depth)) = pending.pop() {
        let last = &stacks.overlays[company.overlays[company.overlays.len() - 1]];
        let joins = |inner: OverlayId| program.overlays[inner].is_tepid && !company.overlays.contains(&inner);
        let waiting = pending.len();
        for (&inner, &deeper) in last.enters.iter().filter(|&(&inner, _)| joins(inner)) {
            let overlays = [&company.overlays[..], &[inner]].concat();
            let stack = company.stack.max(stacks.size_within(inner, depth + deeper));
            pending.push((Company { overlays, stack }, depth + deeper));
        }
        if pending.len() == waiting {
            companies.push(company);
        }
    }
    companies
}

/// The overlays that are read with `first` if memory allows: itself, and the small ones inside it. A tepid one is not
/// among them, since it may be one of several of which a call wants only one.
pub fn family(program: &Program, needs: &Needs, stacks: &Stacks, first: OverlayId) -> BTreeSet<OverlayId> {
    let mut family = BTreeSet::from([first]);
    let mut pending = vec![(first, needs.sections[first].clone(), 0)];
    while let Some((outer, sections, added)) = pending.pop() {
        for &inner in stacks.overlays[outer].enters.keys() {
            let more = needs.size(needs.sections[inner].difference(&sections));
            let is_plain = !program.overlays[inner].is_rare && !program.overlays[inner].is_tepid;
            if is_plain && more <= SMALL && added + more <= SMALL_IN_ALL && family.insert(inner) {
                pending.push((inner, &sections | &needs.sections[inner], added + more));
            }
        }
    }
    family
}
