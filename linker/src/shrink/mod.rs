//! Makes compiled code smaller without changing what it does. Assembly sections are left as they were written.

mod callee_pops;
mod fold;
mod jump_tables;
mod mobility;
mod narrow;
mod outline;
mod repeats;
mod unalign;

pub use outline::{OUTLINE_STACK, outline};
pub use unalign::aligns;

use crate::Options;
use crate::decode;
use crate::lower::{Routine, lower};
use crate::program::Program;
use crate::stack::Stacks;
use anyhow::Result;
use iced_x86::Mnemonic;

/// The program's code, folded, narrowed and marked for [`outline`].
pub fn routines(program: &mut Program, stacks: &Stacks, options: &Options) -> Result<Vec<Routine>> {
    fold::fold(program, &stacks.interrupting);
    let mut functions = decode::functions(program)?;
    callee_pops::move_cleanups(program, &mut functions);
    let uses = jump_tables::count_uses(program);
    let routines = functions.into_values().map(|mut function| {
        let Some(frame) = program.sections[function.section].frame else { return lower(&function, &[]) };
        if let Some(depths) = stacks.aligning.get(&function.section).filter(|_| narrow::has_frame_pointer(&function)) {
            unalign::unalign(&mut function, depths);
        }
        // They stand for the calls that marked an overlay's entry, and for what callees now drop.
        let labels = function.labels();
        function.steps.retain(|step| step.instruction.mnemonic() != Mnemonic::Nop || labels.contains(&step.offset));
        narrow::narrow(program, &mut function, frame);
        let may_outline = !options.no_outlining && !stacks.interrupting.contains(&function.section);
        let mut routine = lower(&function, &if may_outline { mobility::mobilities(&function) } else { Vec::new() })?;
        jump_tables::move_tables(program, &uses, &function, &mut routine);
        Ok(routine)
    });
    routines.collect()
}
