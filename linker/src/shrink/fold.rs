//! Keeps one copy of identical functions, and of identical far constants.

use crate::program::{Kind, Program, Role, SectionId, Target};
use std::collections::{BTreeSet, HashMap};

/// Rust promises no function an address of its own, and a far constant can only be copied from.
pub fn fold(program: &mut Program, keep: &BTreeSet<SectionId>) {
    let may_fold = |id: &SectionId| !keep.contains(id);
    loop {
        let mut firsts = HashMap::new();
        let mut replacements = HashMap::new();
        for (id, section) in program.sections.iter().enumerate().filter(|(id, _)| may_fold(id)) {
            if section.kind == Kind::Far || (section.kind == Kind::Code(Role::Function) && section.frame.is_some()) {
                let first =
                    *firsts.entry((section.kind, section.align, &section.bytes, &section.references)).or_insert(id);
                replacements.extend((first != id).then_some((id, first)));
            }
        }
        if replacements.is_empty() {
            return;
        }
        for (id, section) in program.sections.iter_mut().enumerate() {
            if let Some(&into) = replacements.get(&id) {
                section.kind = Kind::Folded(into);
            }
            for reference in section.references.values_mut() {
                if let Target::Place(place) = &mut reference.target {
                    place.section = *replacements.get(&place.section).unwrap_or(&place.section);
                }
            }
        }
    }
}
