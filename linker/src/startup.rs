//! Finds the code that only runs before the point of no return, so that the stack may later grow over it.

use crate::program::{Kind, Program, Role, SectionId};
use crate::stack::taken;
use std::collections::BTreeSet;

/// The functions that nothing can reach once the point of no return has been entered.
pub fn spent(program: &Program) -> BTreeSet<SectionId> {
    let Some(point) = program.point_of_no_return else { return BTreeSet::new() };
    let is_function = |kind| kind == Kind::Code(Role::Function);
    let handlers = program.select(|kind| kind.is_code() && !is_function(kind)).map(|(id, _)| id);
    let mut pending: Vec<_> = handlers.filter(|&id| id != program.entry.section).collect();
    // A pointer may have been stored beforehand.
    pending.extend(taken(program).into_keys().chain([point]));
    let mut live = BTreeSet::new();
    while let Some(id) = pending.pop() {
        if live.insert(id) {
            let branches = program.sections[id].references.values().filter(|reference| reference.relative);
            pending.extend(branches.filter_map(|reference| Some(reference.place()?.section)));
        }
    }
    program.select(is_function).map(|(id, _)| id).filter(|id| !live.contains(id)).collect()
}
