//! Moves jump tables out of the data group to the ends of their functions, at two bytes an entry.

use crate::decode::{Function, Step};
use crate::lower::{Chunk, Item, Mobility, Operation, Routine};
use crate::program::{Kind, Place, Program, Reference, SectionId, Target};
use iced_x86::{Code, Register};
use std::collections::BTreeMap;

/// `jmp word [cs:index * 2 + table]`, up to the byte that names the index.
const JUMP_THROUGH_CS: [u8; 4] = [0x2E, 0x67, 0xFF, 0x24];

/// How many references there are to each section.
pub type Uses = BTreeMap<SectionId, usize>;

pub fn count_uses(program: &Program) -> Uses {
    let mut uses = Uses::new();
    let references = program.sections.iter().flat_map(|section| section.references.values());
    for place in references.filter_map(Reference::place) {
        *uses.entry(place.section).or_default() += 1;
    }
    uses
}

/// Where the table starts, if `step` is `jmp [index * 4 + table]`.
fn table_of(Step { instruction, displacement, .. }: &Step) -> Option<Place> {
    let is_such = instruction.code() == Code::Jmp_rm32
        && instruction.memory_base() == Register::None
        && instruction.memory_index_scale() == 4;
    displacement.filter(|_| is_such)?.place()
}

/// Whether `step` jumps through a table, all of whose entries are within `function`.
pub fn is_by_own_table(program: &Program, function: &Function, step: &Step) -> bool {
    let Some(table) = table_of(step) else { return false };
    let tables = &program.sections[table.section];
    let is_within = |to: Place| to.section == function.section && to.offset != 0;
    let is_own = |entry: &Reference| entry.width == 4 && entry.place().is_some_and(is_within);
    tables.references.contains_key(&(table.offset as u32))
        && tables.size as usize == 4 * tables.references.len()
        && tables.references.values().all(is_own)
}

/// LLVM puts all the tables of a function in one section. `routine` is what `function` was lowered to.
pub fn move_tables(program: &mut Program, uses: &Uses, function: &Function, routine: &mut Routine) {
    let jumps = Vec::from_iter(function.steps.iter().filter_map(|step| Some((step, table_of(step)?))));
    let Some(&(_, Place { section: id, .. })) = jumps.first() else { return };
    let may_move = |&(step, table): &(&Step, Place)| table.section == id && is_by_own_table(program, function, step);
    if uses[&id] != jumps.len() || !jumps.iter().all(may_move) {
        return;
    }
    // An entry is labelled as if the tables had followed the function in the input.
    let first = program.sections[function.section].size as i32 + 1;
    for (step, table) in jumps {
        let mut chunk = Chunk::of(&JUMP_THROUGH_CS);
        chunk.bytes.push(0x45 | (step.instruction.memory_index().number() as u8) << 3);
        let target = Target::Place(Place { section: function.section, offset: first + table.offset });
        chunk.append(&word(target));
        chunk.bytes.extend([0, 0]);
        for item in routine.items.iter_mut().filter(|item| item.offset == step.offset) {
            item.operation = Operation::Plain(chunk.clone());
        }
    }
    for (&at, entry) in &program.sections[id].references {
        let operation = Operation::Plain(word(entry.target));
        routine.items.push(Item { operation, offset: first + at as i32, is_label: true, mobility: Mobility::Fixed });
    }
    program.sections[id].kind = Kind::Folded(function.section);
}

fn word(target: Target) -> Chunk {
    Chunk { bytes: vec![0; 2], references: vec![(0, Reference { target, width: 2, relative: false })] }
}
