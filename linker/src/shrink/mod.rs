//! Makes compiled code smaller without changing what it does. Assembly sections are left as they were written.

mod fold;
mod mobility;
mod narrow;
mod outline;
mod repeats;

pub use outline::{OUTLINE_STACK, outline};

use crate::decode;
use crate::lower::{Routine, lower};
use crate::program::{Program, SectionId};
use anyhow::Result;
use std::collections::BTreeSet;

/// The program's code, folded, narrowed and marked for [`outline`]. `interrupting` is what handlers can call.
pub fn routines(program: &mut Program, interrupting: &BTreeSet<SectionId>) -> Result<Vec<Routine>> {
    fold::fold(program, interrupting);
    let routines = decode::functions(program)?.into_values().map(|mut function| {
        let Some(frame) = program.sections[function.section].frame else { return lower(&function, &[]) };
        narrow::narrow(program, &mut function, frame);
        let may_outline = !interrupting.contains(&function.section);
        lower(&function, &if may_outline { mobility::mobilities(&function) } else { Vec::new() })
    });
    routines.collect()
}
