//! Works out which functions a call through a pointer can reach, from the call alone.

use super::llvm_ir::{Definition, Module, PointerCall};
use crate::decode::Functions;
use crate::program::{Kind, Program, Role, Section, SectionId};
use std::collections::{BTreeMap, BTreeSet};

/// For each function, all that its calls through pointers can reach.
pub type Targets = BTreeMap<SectionId, BTreeSet<SectionId>>;

pub struct Pointers<'a> {
    pub program: &'a Program,
    pub module: &'a Module<'a>,
    /// The functions whose IR has all their calls through pointers.
    pub known: BTreeMap<SectionId, &'a Definition<'a>>,
    /// The functions whose address is taken, each with the offsets at which vtables hold it.
    pub taken: BTreeMap<SectionId, BTreeSet<u32>>,
}

impl<'a> Pointers<'a> {
    pub fn new(program: &'a Program, functions: &Functions, module: &'a Module<'a>) -> Self {
        let known = functions.iter().filter_map(|(&id, function)| {
            let definition = program.sections[id].symbols.iter().find_map(|it| module.functions.get(it.as_str()))?;
            // If only the machine code has such a call, it is in inline assembly.
            let calls_pointer = function.steps.iter().any(|step| step.instruction.is_call_near_indirect());
            (!calls_pointer || !definition.pointer_calls.is_empty()).then_some((id, definition))
        });
        Self { program, module, known: known.collect(), taken: taken(program) }
    }

    /// The functions whose address is taken, and whose signature may be that of `call`.
    pub fn matching(&self, call: &PointerCall) -> impl Iterator<Item = SectionId> {
        self.taken.keys().copied().filter(|id| {
            let own = self.known.get(id).and_then(|definition| definition.signature.as_ref());
            own.zip(call.signature.as_ref()).is_none_or(|(own, wanted)| own == wanted)
        })
    }

    pub fn targets(&self, functions: &Functions) -> Targets {
        let anything = [PointerCall::default()];
        let of_function = |&id: &SectionId| {
            let calls = self.known.get(&id).map_or(&anything[..], |definition| &definition.pointer_calls);
            (id, calls.iter().flat_map(|call| self.matching(call)).collect())
        };
        functions.keys().map(of_function).collect()
    }
}

fn taken(program: &Program) -> BTreeMap<SectionId, BTreeSet<u32>> {
    let mut taken = BTreeMap::<_, BTreeSet<_>>::new();
    for holder in &program.sections {
        for (&at, reference) in holder.references.iter().filter(|(_, reference)| !reference.relative) {
            let Some(place) = reference.place() else { continue };
            let target = &program.sections[place.section];
            // An address inside a compiled function is an entry of a jump table.
            if target.kind == Kind::Code(Role::Function) && (place.offset == 0 || target.frame.is_none()) {
                taken.entry(place.section).or_default().extend(may_be_a_vtable(holder).then_some(at));
            }
        }
    }
    taken
}

/// A vtable is a section of its own. It starts with a destructor, a size and an alignment.
fn may_be_a_vtable(section: &Section) -> bool {
    let alignment = section.bytes.get(8..12).and_then(|bytes| bytes.try_into().ok()).map(u32::from_le_bytes);
    let has_numbers = section.references.range(4..12).next().is_none();
    section.kind == Kind::Data && has_numbers && alignment.is_some_and(u32::is_power_of_two)
}
