//! Finds the overlays: code and far constants that stay in the file until they are needed.
//!
//! A function that calls the loader is the entry of an overlay. That call moves into a gate, through which every call
//! to the entry then goes.

mod copies;
mod owners;
mod record;

pub use copies::{Copies, Part};
pub use record::{Fixup, record, table};

use crate::program::{Kind, Place, Program, Reference, Role, Section, SectionId, Target};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// An index into [`Program::overlays`].
pub type OverlayId = usize;

/// A far constant of overlay `n` has this plus `n` for its segment. That is in the BIOS, where no program can be.
pub const FAR_MARK: u32 = 0xFF00;

/// An overlay that was compiled to fewer bytes is not worth a visit to the disk.
const WORTH_LOADING: u32 = 512;

const CALL: [u8; 2] = [0x66, 0xE8];
const NOP: u8 = 0x90;

/// Lists the program's overlays, gives each a gate, and makes room for their table.
pub fn prepare(program: &mut Program) -> Result<()> {
    if let Some(loader) = program.loader {
        program.overlays = take_marks(program, loader)?;
        program.overlays = worth_loading(program);
        let count = program.overlays.len();
        ensure!(count <= 256, "the program has {count} overlays, and the limit is 256");
        for overlay in 0..count {
            add_gate(program, overlay, loader);
        }
    }
    if let Some(table) = program.overlay_table {
        program.sections[table].size = record::table_size(program.overlays.len());
    }
    Ok(())
}

/// Blanks every call to the loader, and gives the functions that had one.
fn take_marks(program: &mut Program, loader: SectionId) -> Result<Vec<SectionId>> {
    let mut marked = Vec::new();
    for (id, section) in program.sections.iter_mut().enumerate() {
        let to_loader = |_: &u32, reference: &mut Reference| reference.place().is_some_and(|to| to.section == loader);
        let fields: Vec<_> = section.references.extract_if(.., to_loader).map(|(at, _)| at as usize).collect();
        for &field in &fields {
            let is_call = section.kind == Kind::Code(Role::Function) && section.bytes[..field].ends_with(&CALL);
            ensure!(is_call, "`{}` refers to the overlay loader other than by a function's `calll`", section.name);
            section.bytes[field - CALL.len()..field + 4].fill(NOP);
        }
        if !fields.is_empty() {
            marked.push(id);
        }
    }
    Ok(marked)
}

/// Those of the program's overlays that have enough of their own.
fn worth_loading(program: &Program) -> Vec<SectionId> {
    let copies = Copies::plan(program, &vec![BTreeSet::new(); program.overlays.len()]);
    let size = |overlay| -> u32 {
        let held = program.sections.iter().enumerate().filter(|&(id, _)| copies.holds(Some(overlay), id));
        held.map(|(_, section)| section.size).sum()
    };
    let entries = program.overlays.iter().enumerate();
    entries.filter(|&(overlay, _)| size(overlay) >= WORTH_LOADING).map(|(_, &entry)| entry).collect()
}

/// The gate is a function like any other, so the stack bound counts it and the loader.
fn add_gate(program: &mut Program, overlay: OverlayId, loader: SectionId) {
    let entry = program.overlays[overlay];
    let gate = program.sections.len();
    for (_, section) in program.sections.iter_mut().enumerate().filter(|&(id, _)| id != entry) {
        for reference in section.references.values_mut() {
            // An address further in is an entry of a jump table.
            let start = if reference.relative { -(reference.width as i32) } else { 0 };
            if reference.place() == Some(Place { section: entry, offset: start }) {
                reference.target = Target::Place(Place { section: gate, offset: start });
            }
        }
    }
    let mut section = Section::made(format!("(gate of overlay {overlay})"), Kind::Code(Role::Function));
    // Arguments may be in any register. `pushad; push dword overlay; call loader`
    section.bytes.extend([0x66, 0x60, 0x66, 0x68, overlay as u8, 0, 0, 0]);
    add_branch(&mut section, CALL, loader);
    // `pop eax; popad; jmp entry`
    section.bytes.extend([0x66, 0x58, 0x66, 0x61]);
    add_branch(&mut section, [0x66, 0xE9], entry);
    program.sections.push(section);
}

fn add_branch(section: &mut Section, opcode: [u8; 2], to: SectionId) {
    section.bytes.extend(opcode);
    let target = Target::Place(Place { section: to, offset: -4 });
    section.references.insert(section.bytes.len() as u32, Reference { target, width: 4, relative: true });
    section.bytes.extend([0; 4]);
    section.size = section.bytes.len() as u32;
}
