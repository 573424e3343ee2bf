//! Moves runs of instructions that a segment repeats into veneers, each reached by a three-byte branch.

use super::repeats::{Repeat, Token, choose};
use crate::lower::{Chunk, Condition, Item, Mobility, Operation, PUSH_CS, Routine};
use std::collections::HashMap;

/// The most that a veneer adds to the stack.
pub const OUTLINE_STACK: u32 = 2;

// A veneer that uses the stack first parks its return address at DS:0002, where nothing lives. Veneers do not nest,
// and interrupt handlers have none, so one word is enough.
const POP_LINK: &[u8] = &[0x8F, 0x06, 2, 0];
const PUSH_CS_AND_LINK: &[u8] = &[PUSH_CS, 0xFF, 0x36, 2, 0];
const JUMP_TO_LINK: &[u8] = &[0xFF, 0x26, 2, 0];
const RETURN: &[u8] = &[0xC3];

/// How a veneer is entered and left.
#[derive(Clone, Copy)]
enum Form {
    /// `jmp`, to a run that ends in a return or a jump.
    Tail,
    /// `call`, to a run that ignores the stack, and `ret`.
    Leaf,
    /// `call`, to any run, with the return address parked.
    Parked,
    /// `push cs; call`, to a run that ignores the stack and then calls; the callee returns for it.
    LeafCall,
    /// `call`, to any run that ends in a call, with the return address parked until then.
    ParkedCall,
}

impl Form {
    /// The bytes at each use, and those that the veneer has beyond the run.
    fn cost(self) -> (i32, i32) {
        match self {
            Self::Tail => (3, 0),
            Self::Leaf => (3, 1),
            Self::Parked => (3, 8),
            Self::LeafCall => (4, -1),
            Self::ParkedCall => (3, 8),
        }
    }

    /// What replaces `run`.
    fn apply(self, run: &[&Item]) -> Vec<Operation> {
        let plain = |bytes: &[u8]| (!bytes.is_empty()).then(|| Operation::Plain(Chunk::of(bytes)));
        let (before, after): (&[u8], &[u8]) = match self {
            Self::Tail | Self::LeafCall => (&[], &[]),
            Self::Leaf => (&[], RETURN),
            Self::Parked => (POP_LINK, JUMP_TO_LINK),
            Self::ParkedCall => (POP_LINK, PUSH_CS_AND_LINK),
        };
        let mut body: Vec<_> = plain(before).into_iter().chain(run.iter().map(|item| item.operation.clone())).collect();
        let call = body.pop_if(|last| matches!(last, Operation::Call(_)));
        body.extend(plain(after));
        if let Some(Operation::Call(callee)) = call {
            body.push(Operation::Jump(Condition::Always, callee));
        }
        match self {
            Self::Tail => vec![Operation::JumpToVeneer(body.into())],
            Self::LeafCall => vec![Operation::Plain(Chunk::of(&[PUSH_CS])), Operation::CallVeneer(body.into())],
            _ => vec![Operation::CallVeneer(body.into())],
        }
    }
}

/// The bytes saved by outlining `uses` copies of `run`, in the form that saves most.
fn best_form(run: &[&Item], uses: usize) -> (i32, Form) {
    let uses_stack = run.iter().any(|item| item.mobility == Mobility::UsesStack);
    let forms: &[Form] = match (run[run.len() - 1].mobility, uses_stack) {
        (Mobility::Leaves, _) => &[Form::Tail],
        (Mobility::Calls, false) => &[Form::LeafCall, Form::ParkedCall],
        (Mobility::Calls, true) => &[Form::ParkedCall],
        (_, false) => &[Form::Leaf],
        (_, true) => &[Form::Parked],
    };
    let size: i32 = run.iter().map(|item| item.operation.likely_size() as i32).sum();
    let saving = |form: Form| uses as i32 * (size - form.cost().0) - size - form.cost().1;
    forms.iter().map(|&form| (saving(form), form)).max_by_key(|&(saving, _)| saving).expect("there is a form")
}

fn tokens(items: &[&Item]) -> Vec<Token> {
    let mut identities = HashMap::new();
    let mut goes_on = false;
    let tokens = items.iter().map(|&item| {
        let next = identities.len();
        let identity = (item.mobility != Mobility::Fixed).then(|| *identities.entry(&item.operation).or_insert(next));
        let joins = goes_on && !item.is_label;
        goes_on = matches!(item.mobility, Mobility::Free | Mobility::UsesStack);
        Token { identity, joins }
    });
    tokens.collect()
}

/// Outlines across `routines`, which are to share a segment.
pub fn outline(routines: &[Routine]) -> Vec<Routine> {
    let items: Vec<_> = routines.iter().flat_map(|routine| &routine.items).collect();
    let run = |repeat: &Repeat| &items[repeat.starts[0]..][..repeat.length];
    let mut replacements = vec![None; items.len()];
    for repeat in choose(&tokens(&items), |repeat| best_form(run(repeat), repeat.starts.len()).0) {
        let operations = best_form(run(&repeat), repeat.starts.len()).1.apply(run(&repeat));
        for start in repeat.starts {
            replacements[start..start + repeat.length].fill(Some(Vec::new()));
            replacements[start] = Some(operations.clone());
        }
    }
    let mut replacements = replacements.into_iter();
    let mut replace = |item: &Item| {
        let operations = replacements.next().flatten().unwrap_or_else(|| vec![item.operation.clone()]);
        operations
            .into_iter()
            .map(|operation| Item { operation, mobility: Mobility::Fixed, ..*item })
            .collect::<Vec<_>>()
    };
    routines
        .iter()
        .map(|it| Routine { section: it.section, items: it.items.iter().flat_map(&mut replace).collect() })
        .collect()
}
