//! Makes compiled code smaller without changing what it does. Assembly sections are left as they were written.

mod fold;
mod mobility;
mod narrow;
mod outline;
mod repeats;
mod unalign;

pub use outline::{OUTLINE_STACK, outline};
pub use unalign::aligns;

use crate::decode;
use crate::lower::{Routine, lower};
use crate::program::Program;
use crate::stack::Stacks;
use anyhow::Result;

/// The program's code, folded, narrowed and marked for [`outline`].
pub fn routines(program: &mut Program, stacks: &Stacks) -> Result<Vec<Routine>> {
    fold::fold(program, &stacks.interrupting);
    let routines = decode::functions(program)?.into_values().map(|mut function| {
        let Some(frame) = program.sections[function.section].frame else { return lower(&function, &[]) };
        if let Some(depths) = stacks.aligning.get(&function.section).filter(|_| narrow::has_frame_pointer(&function)) {
            unalign::unalign(&mut function, depths);
        }
        narrow::narrow(program, &mut function, frame);
        let may_outline = !stacks.interrupting.contains(&function.section);
        lower(&function, &if may_outline { mobility::mobilities(&function) } else { Vec::new() })
    });
    routines.collect()
}
