//! Finds the overlays: code and far constants that stay in the file until they are needed.
//!
//! A function that calls the loader is the entry of an overlay. Those calls move into a gate, through which every call
//! to the entry then goes. [`Needs`] says what must be in memory while each overlay runs, [`pieces`] gathers all that
//! into what is loaded as one, and [`room`], [`homes`] and [`lodgings`] find each piece its places.

mod company;
pub mod homes;
pub mod lodgings;
mod needs;
mod pieces;
pub mod record;
pub mod room;
mod stages;

pub use company::Company;
pub use pieces::{Piece, PieceId, PieceSet};

use crate::lower::Routine;
use crate::program::{Kind, Loader, Overlay, Place, Program, Reference, Role, Section, SectionId, Target};
use crate::stack::Stacks;
use anyhow::{Result, ensure};
use lodgings::Standing;
use needs::Needs;
use stages::Stages;
use std::collections::BTreeSet;

/// An index into [`Program::overlays`].
pub type OverlayId = usize;

/// Piece `n` has this plus `n` for its segment, until the loader knows better. No program can be there, in the BIOS.
pub const PIECE_MARK: u32 = 0xFF00;

const MOST_OVERLAYS: usize = 1024;

const CALL: [u8; 2] = [0x66, 0xE8];
const JUMP: [u8; 2] = [0x66, 0xE9];
const PUSH_WORD: u8 = 0x68;
const NOP: u8 = 0x90;

/// What stays in the file, and when it is loaded.
#[derive(Default)]
pub struct Plan {
    /// In the order of the file.
    pub pieces: Vec<Piece>,
    /// For each overlay, the pieces that it needs.
    pub needed: Vec<PieceSet>,
    /// Those of the early overlays, which are read on one visit to the disk if there is memory to keep them.
    pub early: PieceSet,
    /// Those that an ordinary run may need once it has started, which are read while it has nothing else to do.
    pub later: PieceSet,
    /// For each piece, the stages of a run that need it.
    pub stages: Vec<Stages>,
    /// Those of the pieces in `later`, together.
    pub later_stages: Stages,
    pub standings: Vec<Standing>,
    pub companies: Vec<Company>,
    /// The overlays that can be reached without going through a rare one.
    pub usual: BTreeSet<OverlayId>,
}

/// Lists the program's overlays, and gives each a gate.
pub fn prepare(program: &mut Program) -> Result<()> {
    let Some(loader) = program.loader else { return Ok(()) };
    let entries = take_marks(program, loader.open)?;
    take_marks(program, loader.close)?;
    let rare = loader.rare_mark.map(|mark| take_marks(program, mark)).transpose()?.unwrap_or_default();
    let tepid = loader.tepid_mark.map(|mark| take_marks(program, mark)).transpose()?.unwrap_or_default();
    let early = loader.early_mark.map(|mark| take_marks(program, mark)).transpose()?.unwrap_or_default();
    ensure!(entries.len() <= MOST_OVERLAYS, "the program has {} overlays, of at most {MOST_OVERLAYS}", entries.len());
    for entry in entries {
        let gate = add_gate(program, entry, loader);
        program.overlays.push(Overlay {
            entry,
            gate,
            is_rare: rare.contains(&entry),
            is_tepid: tepid.contains(&entry),
            is_early: early.contains(&entry),
        });
    }
    Ok(())
}

/// Makes the pieces, and room in the program for their tables.
pub fn plan(program: &mut Program, routines: &[Routine], stacks: &Stacks) -> Result<Plan> {
    let needs = Needs::find(program, routines, stacks);
    let companies = company::gather(program, stacks);
    let of_overlays = stages::of_overlays(program, stacks);
    let is_early = |overlay: &OverlayId| program.overlays[*overlay].is_early;
    let early = BTreeSet::from_iter(needs.order.iter().copied().filter(is_early));
    let mut pieces = pieces::cut(&needs, &companies, &early, &of_overlays)?;
    let first_stages = Stages::of_all(&of_overlays, &early);
    let mut order = needs.order.clone();
    order.sort_by_key(|overlay| (!is_early(overlay), !of_overlays[*overlay].usually_meets(first_stages)));
    pieces::sort(&mut pieces, &order);
    let pieces_of = |overlays: &BTreeSet<OverlayId>| pieces::used_by(&pieces, overlays);
    let is_outermost = |overlay: &OverlayId| stacks.overlays.iter().all(|stay| !stay.enters.contains_key(overlay));
    let start_up = needs.order.first().copied().filter(is_outermost);
    let later = needs.usual.iter().copied().filter(|&overlay| Some(overlay) != start_up).collect();
    let plan = Plan {
        needed: (0..program.overlays.len()).map(|overlay| pieces_of(&BTreeSet::from([overlay]))).collect(),
        early: pieces_of(&early),
        later: pieces_of(&later),
        stages: pieces.iter().map(|piece| Stages::of_all(&of_overlays, &piece.users)).collect(),
        later_stages: Stages::of_all(&of_overlays, &later),
        standings: lodgings::standings(stacks, &pieces),
        pieces,
        companies,
        usual: needs.usual,
    };
    record::make_room(program, &plan);
    Ok(plan)
}

/// Blanks every call to `mark`, and gives the functions that had one.
fn take_marks(program: &mut Program, mark: SectionId) -> Result<Vec<SectionId>> {
    let mut marked = Vec::new();
    for (id, section) in program.sections.iter_mut().enumerate() {
        let to_mark = |_: &u32, reference: &mut Reference| reference.place().is_some_and(|to| to.section == mark);
        let fields: Vec<_> = section.references.extract_if(.., to_mark).map(|(at, _)| at as usize).collect();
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

/// The gate is a function like any other, so the stack bound counts it and the loader.
///
/// `open` takes the overlay's number and the caller's return address off the stack, so that the entry finds its
/// arguments where it expects them, and returns to the gate. `close` reads the caller back, and returns to it.
fn add_gate(program: &mut Program, entry: SectionId, loader: Loader) -> SectionId {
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
    let overlay = program.overlays.len();
    let mut section = Section::made(format!("(gate of overlay {overlay})"), Kind::Code(Role::Function));
    section.bytes.push(PUSH_WORD);
    section.bytes.extend(record::row_of(overlay).to_le_bytes());
    add_branch(&mut section, CALL, loader.open);
    add_branch(&mut section, CALL, entry);
    add_branch(&mut section, JUMP, loader.close);
    program.sections.push(section);
    gate
}

fn add_branch(section: &mut Section, opcode: [u8; 2], to: SectionId) {
    section.bytes.extend(opcode);
    let target = Target::Place(Place { section: to, offset: -4 });
    section.references.insert(section.bytes.len() as u32, Reference { target, width: 4, relative: true });
    section.bytes.extend([0; 4]);
    section.size = section.bytes.len() as u32;
}
