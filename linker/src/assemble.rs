//! Assembles the routines of one code segment, giving each branch its shortest form.

use crate::lower::{Chunk, Condition, Operation, PUSH_CS, Routine};
use crate::program::{Place, Reference, SectionId, Target};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A code segment whose only open references are absolute.
pub struct Assembled {
    pub chunk: Chunk,
    /// Where each instruction of the input went.
    pub positions: BTreeMap<Place, u32>,
    /// Each routine's offset and size. The veneers follow the last.
    pub extents: Vec<(SectionId, u32, u32)>,
}

/// How far a branch has to go.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Short,
    Near,
    Far,
}

/// A size that `routine` and its veneers cannot exceed, whatever shares its segment.
pub fn size_alone(routine: &Routine) -> u32 {
    assemble(&[routine]).chunk.bytes.len() as u32
}

pub fn assemble(routines: &[&Routine]) -> Assembled {
    let here: HashSet<_> = routines.iter().map(|routine| routine.section).collect();
    let operations: Vec<_> = routines.iter().flat_map(|routine| &routine.operations).map(|(_, it)| it).collect();
    let first_guess = |operation: &&Operation| match operation {
        Operation::Call(to) | Operation::Jump(_, to) if !here.contains(&to.section) => Reach::Far,
        _ => Reach::Short,
    };
    let mut reaches: Vec<_> = operations.iter().map(first_guess).collect();
    let labels = labels(routines);
    // A jump only ever grows, so this ends.
    let starts = loop {
        let starts = starts(&operations, &reaches);
        let mut settled = true;
        for (index, operation) in operations.iter().enumerate() {
            if let (Operation::Jump(_, to), Reach::Short) = (operation, reaches[index])
                && i8::try_from(starts[labels[to]] as i32 - starts[index + 1] as i32).is_err()
            {
                (reaches[index], settled) = (Reach::Near, false);
            }
        }
        if settled {
            break starts;
        }
    };
    let positions: BTreeMap<_, _> = labels.iter().map(|(&place, &index)| (place, starts[index])).collect();
    let chunk = emit(&operations, &reaches, &starts, &positions);
    let mut next = 0;
    let extents = routines.iter().map(|routine| {
        let start = starts[next];
        next += routine.operations.len();
        (routine.section, start, starts[next] - start)
    });
    Assembled { chunk, positions, extents: extents.collect() }
}

/// The index of the first operation that came from each place.
fn labels(routines: &[&Routine]) -> HashMap<Place, usize> {
    let (mut labels, mut index) = (HashMap::new(), 0);
    for routine in routines {
        for &(offset, _) in &routine.operations {
            labels.entry(Place { section: routine.section, offset }).or_insert(index);
            index += 1;
        }
    }
    labels
}

/// The offset of each operation, and of the end.
fn starts(operations: &[&Operation], reaches: &[Reach]) -> Vec<u32> {
    let mut starts = vec![0];
    for (index, (operation, &reach)) in operations.iter().zip(reaches).enumerate() {
        let size = match operation {
            Operation::Plain(chunk) => chunk.bytes.len(),
            _ => opcode(operation, reach).len() + operand_size(operation, reach),
        };
        starts.push(starts[index] + size as u32);
    }
    starts
}

fn emit(operations: &[&Operation], reaches: &[Reach], starts: &[u32], positions: &BTreeMap<Place, u32>) -> Chunk {
    let (mut chunk, mut veneers, mut placed) = (Chunk::default(), Chunk::default(), HashMap::new());
    for (index, (&operation, &reach)) in operations.iter().zip(reaches).enumerate() {
        chunk.bytes.extend(opcode(operation, reach));
        let destination = match operation {
            Operation::Plain(plain) => {
                chunk.append(plain);
                continue;
            }
            &Operation::Call(to) | &Operation::Jump(_, to) if reach == Reach::Far => {
                let reference = Reference { target: Target::Place(to), width: 4, relative: false };
                chunk.append(&Chunk { bytes: vec![0; 4], references: vec![(0, reference)] });
                continue;
            }
            Operation::Call(to) | Operation::Jump(_, to) => positions[to],
            Operation::Veneer(veneer) => *placed.entry(veneer).or_insert_with(|| {
                let at = starts[operations.len()] + veneers.bytes.len() as u32;
                veneers.append(veneer);
                at
            }),
        };
        chunk
            .bytes
            .extend(&destination.wrapping_sub(starts[index + 1]).to_le_bytes()[..operand_size(operation, reach)]);
    }
    chunk.append(&veneers);
    chunk
}

/// All the bytes of a branch before its destination.
fn opcode(operation: &Operation, reach: Reach) -> Vec<u8> {
    match (operation, reach) {
        (Operation::Plain(_), _) => vec![],
        (Operation::Veneer(_), _) => vec![0xE8],
        (Operation::Call(_), Reach::Far) => vec![0x9A],
        (Operation::Call(_), _) => vec![PUSH_CS, 0xE8],
        (Operation::Jump(Condition::Always, _), Reach::Short) => vec![0xEB],
        (Operation::Jump(Condition::Always, _), Reach::Near) => vec![0xE9],
        (Operation::Jump(Condition::Always, _), Reach::Far) => vec![0xEA],
        (Operation::Jump(Condition::Flags(code), _), Reach::Short) => vec![0x70 | code],
        (Operation::Jump(Condition::Flags(code), _), Reach::Near) => vec![0x0F, 0x80 | code],
        // The opposite condition skips a far jump.
        (Operation::Jump(Condition::Flags(code), _), Reach::Far) => vec![0x70 | (code ^ 1), 5, 0xEA],
        // Out of range it hops to a long jump, over a short one that skips it.
        (&Operation::Jump(Condition::Counter(code, wide), _), _) => {
            let hop: &[u8] = match reach {
                Reach::Short => &[],
                Reach::Near => &[2, 0xEB, 3, 0xE9],
                Reach::Far => &[2, 0xEB, 5, 0xEA],
            };
            [&[0x67][..usize::from(wide)], &[code], hop].concat()
        }
    }
}

fn operand_size(operation: &Operation, reach: Reach) -> usize {
    match (operation, reach) {
        (_, Reach::Far) => 4,
        (Operation::Jump(..), Reach::Short) => 1,
        _ => 2,
    }
}
