//! Chooses the overlays that are to fit in memory together.
//!
//! Any overlay may be loaded over its callers, which are then read back. But a small one may be entered at every move,
//! so it is given room beside them.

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
    companies: Vec<Company>,
    /// The overlays that have a company of their own, or are yet to get it.
    leaders: Vec<OverlayId>,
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
    let leaders = stacks.outside.enters.keys().copied().collect();
    let mut gatherer = Gatherer { program, needs, stacks, companies: Vec::new(), leaders };
    let mut next = 0;
    while let Some(&leader) = gatherer.leaders.get(next) {
        let depth = stacks.overlays[leader].before;
        let company = Company { overlays: vec![leader], stack: stacks.size_within(leader, depth) };
        gatherer.lengthen(Chain { company, sections: needs.sections[leader].clone(), added: 0, depth });
        next += 1;
    }
    gatherer.companies
}

impl Gatherer<'_> {
    fn lengthen(&mut self, chain: Chain) {
        let overlays = &chain.company.overlays;
        let known = self.companies.len();
        let last = &self.stacks.overlays[overlays[overlays.len() - 1]];
        for (&inner, &deeper) in last.enters.iter().filter(|(inner, _)| !overlays.contains(inner)) {
            let more = self.needs.size(self.needs.sections[inner].difference(&chain.sections));
            let added = chain.added + more;
            let is_small = more <= SMALL && added <= SMALL_IN_ALL && overlays.len() < LONGEST_CHAIN;
            if is_small && !self.program.overlays[inner].is_rare {
                let depth = chain.depth + deeper;
                let mut company = chain.company.clone();
                company.overlays.push(inner);
                company.stack = company.stack.max(self.stacks.size_within(inner, depth));
                let sections = &chain.sections | &self.needs.sections[inner];
                self.lengthen(Chain { company, sections, added, depth });
            } else if !self.leaders.contains(&inner) {
                self.leaders.push(inner);
            }
        }
        if self.companies.len() == known {
            self.companies.push(chain.company);
        }
    }
}

/// For each overlay that leads companies, all that are in them. For the others, nothing.
pub fn families(program: &Program, companies: &[Company]) -> Vec<BTreeSet<OverlayId>> {
    let mut families = vec![BTreeSet::new(); program.overlays.len()];
    for company in companies {
        families[company.overlays[0]].extend(&company.overlays);
    }
    families
}
