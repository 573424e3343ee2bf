//! Finds the overlay that each section would belong to, if there were only one copy of it.

use super::OverlayId;
use crate::program::{Kind, Program, Role, SectionId};
use crate::stack::taken;
use petgraph::algo::dominators::simple_fast;
use petgraph::graphmap::DiGraphMap;
use std::collections::BTreeMap;

/// The overlay of each section that is not resident.
pub type Owners = BTreeMap<SectionId, OverlayId>;

/// Stands for all that is always in memory.
const RESIDENT: SectionId = SectionId::MAX;

/// A section belongs to the last of `entries` that every way to it passes through. So a function only ever runs while
/// its overlay's entry is active.
pub fn owners(program: &Program, entries: &[SectionId]) -> Owners {
    let dominators = simple_fast(&references(program), RESIDENT);
    let owner = |section| {
        let mut chain = dominators.dominators(section)?;
        chain.find_map(|dominator| entries.iter().position(|&entry| entry == dominator))
    };
    (0..program.sections.len()).filter_map(|section| Some((section, owner(section)?))).collect()
}

/// For each of `entries`, the last of the others that every way to it passes through.
pub fn around(program: &Program, entries: &[SectionId]) -> Vec<Option<OverlayId>> {
    let dominators = simple_fast(&references(program), RESIDENT);
    let outer = |&inner: &SectionId| {
        let mut chain = dominators.strict_dominators(inner)?;
        chain.find_map(|dominator| entries.iter().position(|&entry| entry == dominator))
    };
    entries.iter().map(outer).collect()
}

/// The sections that are resident, whoever uses them.
pub fn roots(program: &Program) -> impl Iterator<Item = SectionId> {
    let is_root = |kind: Kind| kind.is_near() || kind.is_code() && kind != Kind::Code(Role::Function);
    // A pointer to a function may be kept, and called at any time. A displacer is returned to while its caller is away.
    program.select(is_root).map(|(id, _)| id).chain(taken(program).into_keys()).chain(program.displacers())
}

fn references(program: &Program) -> DiGraphMap<SectionId, ()> {
    let mut graph = DiGraphMap::new();
    for root in roots(program) {
        graph.add_edge(RESIDENT, root, ());
    }
    for (id, holder) in program.sections.iter().enumerate() {
        for place in holder.references.values().filter_map(|reference| reference.place()) {
            // Data holds only the addresses that are roots already, and jump tables, which their own function uses.
            if holder.kind.is_code() || !program.sections[place.section].kind.is_code() {
                graph.add_edge(id, place.section, ());
            }
        }
    }
    graph
}
