//! Chooses the overlays that are to fit in memory together.
//!
//! Any overlay may be loaded over its callers, which are then read back. But a tepid one may be entered at every move,
//! so it is given room beside them.

use super::{OverlayId, PieceSet, Plan};
use crate::program::Program;
use crate::stack::Stacks;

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
