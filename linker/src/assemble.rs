//! Assembles the routines of one code segment, giving each branch its shortest form.

use crate::lower::{Chunk, Condition, Operation, PUSH_CS, Routine};
use crate::program::{Place, Reference, SectionId, Target};
use std::collections::HashMap;

/// A code segment whose only open references are absolute.
pub struct Assembled {
    pub chunk: Chunk,
    /// Where each label of the input went.
    pub positions: HashMap<Place, u32>,
    /// Each routine's offset and size. The veneers follow the last.
    pub extents: Vec<(SectionId, u32, u32)>,
}

/// How far a branch has to go: to the operation with some index, or out of the segment.
#[derive(Clone, Copy)]
enum Reach {
    Nowhere,
    Short(usize),
    Near(usize),
    Far(Place),
}

pub fn assemble(routines: &[Routine]) -> Assembled {
    let mut operations = Vec::new();
    let mut labels = HashMap::new();
    for routine in routines {
        for item in &routine.items {
            labels.entry(Place { section: routine.section, offset: item.offset }).or_insert(operations.len());
            operations.push(&item.operation);
        }
    }
    let mut reaches = connect(&mut operations, &labels);
    let starts = settle(&operations, &mut reaches);
    let mut next = 0;
    let extents = routines.iter().map(|routine| {
        let start = starts[next];
        next += routine.items.len();
        (routine.section, start, starts[next] - start)
    });
    Assembled {
        chunk: emit(&operations, &reaches, &starts),
        positions: labels.into_iter().map(|(place, index)| (place, starts[index])).collect(),
        extents: extents.collect(),
    }
}

/// Appends one copy of each veneer that is used, and finds where each branch goes, hoping that jumps are short.
fn connect(operations: &mut Vec<&Operation>, labels: &HashMap<Place, usize>) -> Vec<Reach> {
    let mut reaches = Vec::new();
    let mut veneers = HashMap::new();
    while let Some(&operation) = operations.get(reaches.len()) {
        let is_jump = matches!(operation, Operation::Jump(..) | Operation::JumpToVeneer(_));
        let within = if is_jump { Reach::Short } else { Reach::Near };
        reaches.push(match operation {
            Operation::Plain(_) => Reach::Nowhere,
            Operation::Call(to) | Operation::Jump(_, to) => labels.get(to).map_or(Reach::Far(*to), |&it| within(it)),
            Operation::CallVeneer(body) | Operation::JumpToVeneer(body) => {
                within(*veneers.entry(body).or_insert_with(|| {
                    operations.extend(body.iter());
                    operations.len() - body.len()
                }))
            }
        });
    }
    reaches
}

/// Lengthens the jumps that fall short, and returns the offset of each operation and of the end.
fn settle(operations: &[&Operation], reaches: &mut [Reach]) -> Vec<u32> {
    loop {
        let mut starts = vec![0];
        for (index, (operation, &reach)) in operations.iter().zip(&*reaches).enumerate() {
            starts.push(starts[index] + opcode(operation, reach).len() as u32 + operand_size(reach) as u32);
        }
        let mut settled = true;
        for (index, reach) in reaches.iter_mut().enumerate() {
            if let Reach::Short(to) = *reach
                && i8::try_from(starts[to] as i32 - starts[index + 1] as i32).is_err()
            {
                *reach = Reach::Near(to);
                settled = false;
            }
        }
        if settled {
            return starts;
        }
    }
}

fn emit(operations: &[&Operation], reaches: &[Reach], starts: &[u32]) -> Chunk {
    let mut chunk = Chunk::default();
    for (index, (&operation, &reach)) in operations.iter().zip(reaches).enumerate() {
        match operation {
            Operation::Plain(plain) => chunk.append(plain),
            _ => chunk.bytes.extend(opcode(operation, reach).iter()),
        }
        let distance = match reach {
            Reach::Nowhere => 0,
            Reach::Short(to) | Reach::Near(to) => starts[to].wrapping_sub(starts[index + 1]),
            Reach::Far(to) => {
                chunk
                    .references
                    .push((chunk.bytes.len(), Reference { target: Target::Place(to), width: 4, relative: false }));
                0
            }
        };
        chunk.bytes.extend(&distance.to_le_bytes()[..operand_size(reach)]);
    }
    chunk
}

/// All the bytes of an operation before its destination.
fn opcode(operation: &Operation, reach: Reach) -> std::borrow::Cow<'_, [u8]> {
    let condition = match (operation, reach) {
        (Operation::Plain(chunk), _) => return chunk.bytes[..].into(),
        (Operation::CallVeneer(_), _) => return (&[0xE8]).into(),
        (Operation::Call(_), Reach::Far(_)) => return (&[0x9A]).into(),
        (Operation::Call(_), _) => return (&[PUSH_CS, 0xE8]).into(),
        (Operation::JumpToVeneer(_), _) => Condition::Always,
        (&Operation::Jump(condition, _), _) => condition,
    };
    let (jump, length) = match reach {
        Reach::Far(_) => (0xEA, 5),
        Reach::Near(_) => (0xE9, 3),
        _ => (0xEB, 2),
    };
    match (condition, reach) {
        (Condition::Always, _) => vec![jump],
        (Condition::Flags(code), Reach::Short(_)) => vec![0x70 | code],
        (Condition::Flags(code), Reach::Near(_)) => vec![0x0F, 0x80 | code],
        // The opposite condition skips a far jump.
        (Condition::Flags(code), _) => vec![0x70 | (code ^ 1), length, jump],
        (Condition::Counter { opcode, counts_in_ecx }, _) => {
            // Out of range it hops to a long jump, over a short one that skips it.
            let hop: &[u8] = if matches!(reach, Reach::Short(_)) { &[] } else { &[2, 0xEB, length, jump] };
            const ADDRESS_SIZE: u8 = 0x67;
            let prefix: &[u8] = if counts_in_ecx { &[ADDRESS_SIZE] } else { &[] };
            [prefix, &[opcode], hop].concat()
        }
    }
    .into()
}

fn operand_size(reach: Reach) -> usize {
    match reach {
        Reach::Nowhere => 0,
        Reach::Short(_) => 1,
        Reach::Near(_) => 2,
        Reach::Far(_) => 4,
    }
}
