//! Works out which functions a call through a pointer can reach.

use super::llvm_ir::{Definition, Module, PointerCall};
use crate::decode::Functions;
use crate::program::{Kind, Program, Role, SectionId};
use std::collections::{BTreeMap, BTreeSet};

/// For each function, all that its calls through pointers can reach.
pub type Targets = BTreeMap<SectionId, BTreeSet<SectionId>>;

pub fn targets(program: &Program, functions: &Functions, module: &Module) -> Targets {
    let definition = |id: SectionId| -> Option<&Definition> {
        program.sections[id].symbols.iter().find_map(|symbol| module.functions.get(symbol.as_str()))
    };
    let taken: Vec<_> = taken(program).into_iter().map(|(id, slots)| (id, slots, definition(id))).collect();
    let reach = |call: &PointerCall| {
        let reachable = taken.iter().filter(|(_, slots, definition)| {
            let signatures = definition.and_then(|it| it.signature.as_ref()).zip(call.signature.as_ref());
            signatures.is_none_or(|(own, wanted)| own == wanted) && call.slot.is_none_or(|slot| slots.contains(&slot))
        });
        reachable.map(|&(id, ..)| id).collect::<Vec<_>>()
    };
    let anything = [PointerCall::default()];
    let of_function = functions.iter().map(|(&id, function)| {
        let calls_pointer = function.steps.iter().any(|step| step.instruction.is_call_near_indirect());
        let calls = match definition(id) {
            // If only the machine code has such a call, it is in inline assembly.
            Some(known) if !(calls_pointer && known.pointer_calls.is_empty()) => &known.pointer_calls[..],
            _ => &anything,
        };
        (id, calls.iter().flat_map(reach).collect())
    });
    of_function.collect()
}

/// The functions whose address is taken, each with the offsets at which constants hold it. A vtable is a section of
/// its own, so these include its slots.
fn taken(program: &Program) -> BTreeMap<SectionId, BTreeSet<u32>> {
    let mut taken = BTreeMap::<_, BTreeSet<_>>::new();
    for holder in &program.sections {
        for (&at, reference) in holder.references.iter().filter(|(_, reference)| !reference.relative) {
            let Some(place) = reference.place() else { continue };
            let target = &program.sections[place.section];
            // An address inside a compiled function is an entry of a jump table.
            if target.kind == Kind::Code(Role::Function) && (place.offset == 0 || target.frame.is_none()) {
                taken.entry(place.section).or_default().extend((holder.kind == Kind::Data).then_some(at));
            }
        }
    }
    taken
}
