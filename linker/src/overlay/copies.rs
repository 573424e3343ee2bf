//! Gives overlays that take turns a copy each of what they share, so that it takes no memory while neither runs.

use super::OverlayId;
use super::owners::{around, owners};
use crate::program::{Program, SectionId};
use std::collections::{BTreeMap, BTreeSet};

/// An overlay, or with `None` the resident part.
pub type Part = Option<OverlayId>;

/// Which parts hold a copy of each section.
///
/// No two parts that hold one section are ever active together, so a copy never adds to the memory that is needed.
/// Whatever refers to a section finds a copy in its own part, or in one that is always around that.
#[derive(Default)]
pub struct Copies {
    holders: BTreeMap<SectionId, BTreeSet<Part>>,
    /// For each overlay, the innermost part that is active whenever it is.
    around: Vec<Part>,
}

impl Copies {
    /// `enclosing` has, for each overlay, others that may be active when it is entered. It need not have those that always are.
    pub fn plan(program: &Program, enclosing: &[BTreeSet<OverlayId>]) -> Self {
        let owners = owners(program, &program.overlays);
        let mut copies = Self { holders: BTreeMap::new(), around: around(program, &program.overlays) };
        let single = held_once(program);
        let mut pending = Vec::new();
        for id in 0..program.sections.len() {
            if single.contains(&id) {
                copies.holders.insert(id, BTreeSet::from([owners.get(&id).copied()]));
                pending.push(id);
            }
        }
        while let Some(user) = pending.pop() {
            let parts = copies.holders[&user].clone();
            let places = program.sections[user].references.values().filter_map(|reference| reference.place());
            for used in places.map(|place| place.section).filter(|used| !single.contains(used)) {
                let before = copies.holders.get(&used).cloned().unwrap_or_default();
                let after = parts.iter().fold(before.clone(), |holders, &part| copies.with(holders, part, enclosing));
                if after != before {
                    copies.holders.insert(used, after);
                    pending.push(used);
                }
            }
        }
        copies
    }

    /// Whether `part` has a copy of `section`. What nothing refers to is resident.
    pub fn holds(&self, part: Part, section: SectionId) -> bool {
        self.holders.get(&section).map_or(part.is_none(), |holders| holders.contains(&part))
    }

    pub fn make_resident(&mut self, section: SectionId) {
        self.holders.remove(&section);
    }

    /// `part` and those that are always around it, from the inside out.
    pub fn outwards(&self, part: Part) -> impl Iterator<Item = Part> {
        std::iter::successors(Some(part), |part| part.map(|overlay| self.around[overlay]))
    }

    /// Adds `part` to `holders`. Where that would have two copies in memory at once, one around both takes their place.
    fn with(&self, mut holders: BTreeSet<Part>, mut part: Part, enclosing: &[BTreeSet<OverlayId>]) -> BTreeSet<Part> {
        let is_inside = |inner: Part, outer: Part| {
            let may_be = inner.zip(outer).is_some_and(|(inner, outer)| enclosing[inner].contains(&outer));
            may_be || self.outwards(inner).any(|part| part == outer)
        };
        let together = |a: Part, b: Part| is_inside(a, b) || is_inside(b, a);
        while let Some(&other) = holders.iter().find(|&&other| together(part, other)) {
            holders.remove(&other);
            part = self.outwards(part).find(|&outer| self.outwards(other).any(|it| it == outer)).flatten();
        }
        holders.insert(part);
        holders
    }
}

/// What can have only one address: the roots, the entries of overlays, and functions that a jump table points into.
fn held_once(program: &Program) -> BTreeSet<SectionId> {
    let data = program.select(|kind| !kind.is_code()).flat_map(|(_, section)| section.references.values());
    let pointed_to = data.filter_map(|reference| reference.place()).map(|place| place.section);
    let with_jump_tables = pointed_to.filter(|&id| program.sections[id].kind.is_code());
    super::owners::roots(program).chain(program.overlays.iter().copied()).chain(with_jump_tables).collect()
}
