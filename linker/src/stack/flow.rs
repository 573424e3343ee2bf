//! Narrows each call through a pointer to what the code that leads to it can have passed.
//!
//! A pointer is followed back through parameters, to the function or vtable that some caller names. Only the callers
//! that the roots reach count, so one overlay's callbacks are not needed by another. Where the trail ends otherwise, the
//! call can reach whatever has its signature, and its slot if it goes through a vtable.

use super::frame::{Call, ENTERED_ONCE, Frames};
use super::llvm_ir::{Origin, PointerCall, Slot};
use super::pointers::Pointers;
use crate::program::SectionId;
use std::collections::{BTreeMap, BTreeSet};

type Functions = BTreeSet<SectionId>;

struct Flow<'a> {
    pointers: &'a Pointers<'a>,
    roots: &'a [SectionId],
    /// What is so far known to be reached by each call through a pointer, by its function and its place there.
    targets: BTreeMap<(SectionId, usize), Functions>,
    callers: BTreeMap<SectionId, Functions>,
}

/// A value in a function: a function's address, or else that of a table which has one in `slot`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead<'a> {
    function: SectionId,
    value: &'a str,
    slot: Option<Slot>,
}

/// Where a trail ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum End<'a> {
    Named(&'a str),
    InAnyVtable(u32),
    Anything,
}

/// The frames of all that `roots` can reach, with only the calls that can then be made.
pub fn narrow(pointers: &Pointers, frames: &Frames, roots: &[SectionId]) -> Frames {
    let mut flow = Flow { pointers, roots, targets: BTreeMap::new(), callers: BTreeMap::new() };
    loop {
        let reached = flow.reach(frames);
        let mut targets = BTreeMap::new();
        for (&function, definition) in pointers.known.iter().filter(|(id, _)| reached.contains_key(id)) {
            for (place, call) in definition.pointer_calls.iter().enumerate() {
                let earlier = flow.targets.get(&(function, place)).cloned().unwrap_or_default();
                targets.insert((function, place), &earlier | &flow.targets_of(function, call));
            }
        }
        if targets == flow.targets {
            return reached;
        }
        flow.targets = targets;
    }
}

impl<'a> Flow<'a> {
    fn reach(&mut self, frames: &Frames) -> Frames {
        let mut reached = Frames::new();
        let mut pending = self.roots.to_vec();
        while let Some(function) = pending.pop() {
            if reached.contains_key(&function) {
                continue;
            }
            let mut frame = frames[&function].clone();
            frame.calls.retain(|call, _| self.can_make(function, call));
            for call in frame.calls.keys() {
                self.callers.entry(call.callee).or_default().insert(function);
                pending.push(call.callee);
            }
            reached.insert(function, frame);
        }
        reached
    }

    fn can_make(&self, function: SectionId, call: &Call) -> bool {
        let is_direct = !call.by_pointer || self.pointers.program.sections[call.callee].name.starts_with(ENTERED_ONCE);
        is_direct || !self.pointers.known.contains_key(&function) || self.places(function, call.callee).next().is_some()
    }

    /// The places of those calls through pointers in `caller` that reach `callee`.
    fn places(&self, caller: SectionId, callee: SectionId) -> impl Iterator<Item = usize> {
        let calls = self.targets.range((caller, 0)..(caller + 1, 0));
        calls.filter(move |(_, targets)| targets.contains(&callee)).map(|(&(_, place), _)| place)
    }

    fn targets_of(&self, function: SectionId, call: &PointerCall<'a>) -> Functions {
        let ends = self.trace(Lead { function, value: call.pointer, slot: None });
        let leads_to = |end: &End, id: SectionId| match *end {
            End::Named(name) => {
                let symbols = &self.pointers.program.sections[id].symbols;
                symbols.is_empty() || symbols.iter().any(|symbol| symbol == name)
            }
            End::InAnyVtable(slot) => self.pointers.taken[&id].contains(&slot),
            End::Anything => true,
        };
        self.pointers.matching(call).filter(|&id| ends.iter().any(|end| leads_to(end, id))).collect()
    }

    fn trace(&self, first: Lead<'a>) -> BTreeSet<End<'a>> {
        let module = self.pointers.module;
        let named = |name| if module.functions.contains_key(name) { End::Named(name) } else { End::Anything };
        let mut ends = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let mut pending = vec![first];
        while let Some(lead) = pending.pop() {
            if !seen.insert(lead) {
                continue;
            }
            let lost =
                lead.slot.filter(|slot| slot.is_in_vtable).map_or(End::Anything, |it| End::InAnyVtable(it.offset));
            match (self.pointers.known[&lead.function].origin(lead.value), lead.slot) {
                (Origin::Global(name), None) => ends.extend([named(name)]),
                (Origin::Global(table), Some(slot)) => match module.in_slot(table, slot.offset) {
                    Some("") => {}
                    held => ends.extend([held.map_or(End::Anything, named)]),
                },
                (Origin::Parameter(position), _) => match self.arguments(lead, position) {
                    Some(leads) => pending.extend(leads),
                    None => ends.extend([lost]),
                },
                (Origin::OneOf(values), _) => pending.extend(values.into_iter().map(|value| Lead { value, ..lead })),
                (Origin::Read(value, slot), None) => pending.push(Lead { value, slot: Some(slot), ..lead }),
                (Origin::Elsewhere | Origin::Read(..), _) => ends.extend([lost]),
                (Origin::Unknown, _) => ends.extend([End::Anything]),
            }
        }
        ends
    }

    /// All that is passed in `position` to the function of `lead`, unless some call of it cannot be seen.
    fn arguments(&self, lead: Lead<'a>, position: usize) -> Option<Vec<Lead<'a>>> {
        let symbols = || self.pointers.program.sections[lead.function].symbols.iter().map(String::as_str);
        if self.roots.contains(&lead.function) || symbols().any(|it| self.pointers.module.exposed.contains(it)) {
            return None;
        }
        let mut leads = Vec::new();
        for &caller in &self.callers[&lead.function] {
            let definition = self.pointers.known.get(&caller)?;
            let direct = symbols().filter_map(|symbol| definition.direct_calls.get(symbol)).flatten();
            let by_pointer = self.places(caller, lead.function).map(|place| &definition.pointer_calls[place].arguments);
            let calls = Vec::from_iter(direct.chain(by_pointer));
            let has_unread_call = definition.pointer_calls.iter().any(|call| call.pointer.is_empty());
            if calls.is_empty() || has_unread_call {
                return None;
            }
            for arguments in calls {
                leads.push(Lead { function: caller, value: arguments.get(position)?, ..lead });
            }
        }
        Some(leads)
    }
}
