//! Chooses the overlays that are to fit in memory together.
//!
//! Any overlay may be loaded over its callers, which are then read back. But a tepid one may be entered at every move,
//! so it is given room beside them. So is a small one, where that adds nothing to the least memory.

use super::needs::Needs;
use super::{OverlayId, PieceSet, Plan};
use crate::program::{Program, SectionId};
use crate::stack::Stacks;
use std::collections::BTreeSet;

/// The most bytes that an overlay may add to its callers, and still have room beside them.
const SMALL: u32 = 6 * 1024;
/// The most that a chain of such overlays may add.
const SMALL_IN_ALL: u32 = 10 * 1024;
const LONGEST_CHAIN: usize = 5;
/// Pieces are joined and packed with some loss, so small overlays stop this many bytes short of the fullest company.
const SLACK: u32 = 3 * 1024;

/// Overlays of which each can enter the next, and none takes the place of another.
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

struct Gatherer<'a> {
    program: &'a Program,
    needs: &'a Needs,
    stacks: &'a Stacks,
}

/// A company in the making.
struct Chain {
    company: Company,
    sections: BTreeSet<SectionId>,
    /// The bytes that the others add to the first.
    added: u32,
    /// The most that is on the stack when the last is entered.
    depth: u32,
}

/// Every overlay is in at least one company.
pub fn gather(program: &Program, needs: &Needs, stacks: &Stacks) -> Vec<Company> {
    let gatherer = Gatherer { program, needs, stacks };
    let fullest = (0..program.overlays.len()).map(|overlay| gatherer.load(&gatherer.start(overlay))).max();
    gatherer.companies(fullest.unwrap_or(0).saturating_sub(SLACK))
}

/// For each overlay, those that are read with it if memory allows: itself, and the small ones inside it. A tepid one
/// is not among them, since it may be one of several of which a call wants only one.
pub fn families(program: &Program, needs: &Needs, stacks: &Stacks) -> Vec<BTreeSet<OverlayId>> {
    let mut families = vec![BTreeSet::new(); program.overlays.len()];
    for company in (Gatherer { program, needs, stacks }).companies(u32::MAX) {
        for run in company.overlays.chunk_by(|_, &inner| !program.overlays[inner].is_tepid) {
            families[run[0]].extend(run);
        }
    }
    families
}

impl Gatherer<'_> {
    /// Small overlays join a company for as long as it takes no more than `limit` bytes.
    fn companies(&self, limit: u32) -> Vec<Company> {
        let mut companies = Vec::new();
        let mut leaders = BTreeSet::from_iter(self.stacks.outside.enters.keys().copied());
        let mut pending = Vec::from_iter(leaders.iter().map(|&leader| self.start(leader)));
        while let Some(chain) = pending.pop() {
            let mut is_whole = true;
            for (inner, longer) in self.lengthen(&chain) {
                let is_small = longer.added - chain.added <= SMALL && longer.added <= SMALL_IN_ALL;
                let is_short = longer.company.overlays.len() <= LONGEST_CHAIN;
                let overlay = &self.program.overlays[inner];
                if overlay.is_tepid || is_small && is_short && !overlay.is_rare && self.load(&longer) <= limit {
                    is_whole = false;
                    pending.push(longer);
                } else if leaders.insert(inner) {
                    pending.push(self.start(inner));
                }
            }
            if is_whole {
                companies.push(chain.company);
            }
        }
        companies
    }

    fn start(&self, leader: OverlayId) -> Chain {
        let depth = self.stacks.overlays[leader].before;
        let company = Company { overlays: vec![leader], stack: self.stacks.size_within(leader, depth) };
        Chain { company, sections: self.needs.sections[leader].clone(), added: 0, depth }
    }

    /// Each overlay that the last of `chain` can enter, with the chain that it would make.
    fn lengthen(&self, chain: &Chain) -> impl Iterator<Item = (OverlayId, Chain)> {
        let overlays = &chain.company.overlays;
        let last = &self.stacks.overlays[overlays[overlays.len() - 1]];
        last.enters.iter().filter(|(inner, _)| !overlays.contains(inner)).map(|(&inner, &deeper)| {
            let depth = chain.depth + deeper;
            let mut company = chain.company.clone();
            company.overlays.push(inner);
            company.stack = company.stack.max(self.stacks.size_within(inner, depth));
            let added = chain.added + self.needs.size(self.needs.sections[inner].difference(&chain.sections));
            (inner, Chain { company, sections: &chain.sections | &self.needs.sections[inner], added, depth })
        })
    }

    /// The bytes that `chain` takes with its stack, and with the tepid overlays that must follow it.
    fn load(&self, chain: &Chain) -> u32 {
        let tepid = self.lengthen(chain).filter(|&(inner, _)| self.program.overlays[inner].is_tepid);
        tepid.map(|(_, longer)| self.load(&longer)).fold(self.needs.size(&chain.sections) + chain.company.stack, u32::max)
    }
}
