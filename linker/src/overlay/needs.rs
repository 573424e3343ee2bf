//! Works out what must be in memory while each overlay runs.

use super::OverlayId;
use crate::lower::Routine;
use crate::program::{Kind, Program, SectionId};
use crate::stack::Stacks;
use std::collections::{BTreeMap, BTreeSet};

/// An overlay that adds fewer bytes to its caller is not worth a visit to the disk, and is loaded with the caller.
const WORTH_LOADING: u32 = 400;

type Sections = BTreeSet<SectionId>;

pub struct Needs {
    /// About how many bytes each section that is not resident will take.
    pub sizes: BTreeMap<SectionId, u32>,
    /// For each overlay, those of them that it needs.
    pub sections: Vec<Sections>,
    /// The overlays, much as a call comes to them, and then the rare ones.
    pub order: Vec<OverlayId>,
    /// Those that can be reached without going through a rare one.
    pub usual: BTreeSet<OverlayId>,
}

impl Needs {
    pub fn find(program: &Program, routines: &[Routine], stacks: &Stacks) -> Self {
        let resident = resident(program, stacks);
        let code = routines.iter().map(|routine| (routine.section, routine.likely_size()));
        let far = program.select(|kind| kind == Kind::Far).map(|(id, section)| (id, section.size));
        let is_loaded = |(id, _): &(SectionId, u32)| !resident.contains(id) && !program.overlays.is_empty();
        let sizes = code.chain(far).filter(is_loaded).collect();
        let sections = stacks.overlays.iter().map(|stay| with_data(program, &stay.functions)).collect();
        let mut order = usual_order(program, stacks);
        let usual = BTreeSet::from_iter(order.iter().copied());
        order.extend((0..program.overlays.len()).filter(|overlay| !usual.contains(overlay)));
        let mut needs = Self { sizes, sections, order, usual };
        for sections in &mut needs.sections {
            sections.retain(|id| !resident.contains(id));
        }
        needs.hand_down_text(program, stacks);
        needs.take_in_small_ones(program, stacks);
        needs
    }

    pub fn size<'a>(&self, sections: impl IntoIterator<Item = &'a SectionId>) -> u32 {
        sections.into_iter().map(|id| self.sizes[id]).sum()
    }

    /// A function that enters an overlay may well pass it some text, which should not have to be read from the file at
    /// each use. So its far constants stay while that overlay runs, and while those do that only it can enter.
    fn hand_down_text(&mut self, program: &Program, stacks: &Stacks) {
        let mut handed = vec![Sections::new(); program.overlays.len()];
        for &inner in self.order.iter().filter(|&&inner| !program.overlays[inner].is_rare) {
            let gate = program.overlays[inner].gate;
            let callers = program.select(Kind::is_code).filter(|&(id, _)| refers_to(program, id).any(|to| to == gate));
            let mut text = leads_to(program, &callers.map(|(id, _)| id).collect(), |kind| kind == Kind::Far);
            text.retain(|&id| program.sections[id].kind == Kind::Far && self.sizes.contains_key(&id));
            let outers = (0..handed.len()).filter(|&outer| stacks.overlays[outer].enters.contains_key(&inner));
            let from_all = outers.map(|outer| handed[outer].clone()).reduce(|a, b| &a & &b);
            text.extend(from_all.unwrap_or_default());
            self.sections[inner].extend(&text);
            handed[inner] = text;
        }
    }

    fn take_in_small_ones(&mut self, program: &Program, stacks: &Stacks) {
        for &outer in self.order.iter().rev() {
            for &inner in stacks.overlays[outer].enters.keys().filter(|&&inner| !program.overlays[inner].is_rare) {
                let more = &self.sections[inner] - &self.sections[outer];
                if self.size(&more) < WORTH_LOADING {
                    self.sections[outer].extend(more);
                }
            }
        }
    }
}

fn refers_to(program: &Program, id: SectionId) -> impl Iterator<Item = SectionId> {
    program.sections[id].references.values().filter_map(|reference| Some(reference.place()?.section))
}

/// `users`, as they are after folding, and the sections that they lead to by way of those that `is_followed` accepts.
fn leads_to(program: &Program, users: &Sections, is_followed: impl Fn(Kind) -> bool) -> Sections {
    let mut found = Sections::new();
    let mut pending = Vec::from_iter(users.iter().map(|&id| program.unfolded(id)));
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(refers_to(program, id).filter(|&to| is_followed(program.sections[to].kind)));
        }
    }
    found
}

/// `functions`, and all the data that they lead to, near or far.
fn with_data(program: &Program, functions: &Sections) -> Sections {
    leads_to(program, functions, |kind| kind == Kind::Far || kind.is_near())
}

/// Near data, what can run outside every overlay, the gates, and the far constants that such code leads to.
fn resident(program: &Program, stacks: &Stacks) -> Sections {
    let mut resident = with_data(program, &stacks.outside.functions);
    resident.extend(program.overlays.iter().map(|overlay| overlay.gate));
    resident.extend(program.select(Kind::is_near).map(|(id, _)| id));
    // A far constant may be read straight from the file, so it can hold no address that the loader would have to mend.
    loop {
        let needs_mending =
            |to: SectionId| program.sections[to].kind.is_code() || is_resident_far(program, &resident, to);
        let far = program.select(|kind| kind == Kind::Far).map(|(id, _)| id);
        let more =
            Vec::from_iter(far.filter(|&id| !resident.contains(&id) && refers_to(program, id).any(needs_mending)));
        if more.is_empty() {
            return resident;
        }
        resident.extend(more);
    }
}

fn is_resident_far(program: &Program, resident: &Sections, id: SectionId) -> bool {
    program.sections[id].kind == Kind::Far && resident.contains(&id)
}

/// Follows the code from its start, taking each function's calls as they lie in it, and stopping at rare overlays.
fn usual_order(program: &Program, stacks: &Stacks) -> Vec<OverlayId> {
    let mut order = Vec::new();
    let mut seen = Sections::new();
    let mut pending = vec![program.entry.section];
    // What only a pointer leads to is found from the overlay that can call it.
    let mut by_pointer = Vec::from_iter(stacks.outside.enters.keys().copied());
    while let Some(id) = pending.pop().or_else(|| Some(program.overlays[by_pointer.pop()?].gate)) {
        let overlay = program.overlays.iter().position(|overlay| overlay.gate == id);
        if !seen.insert(id) || overlay.is_some_and(|overlay| program.overlays[overlay].is_rare) {
            continue;
        }
        if let Some(overlay) = overlay {
            order.push(overlay);
            by_pointer.extend(stacks.overlays[overlay].enters.keys());
        }
        let calls = program.sections[id].references.values().rev().filter(|reference| reference.relative);
        pending.extend(calls.filter_map(|call| Some(call.place()?.section)));
    }
    order
}
