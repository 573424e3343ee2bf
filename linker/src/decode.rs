//! Decodes each code section, and refuses what cannot run on a 386 in real mode.

use crate::program::{Place, Program, Reference, Section, SectionId};
use anyhow::{Context, Result, bail, ensure};
use iced_x86::{Code, ConstantOffsets, CpuidFeature, Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};
use std::collections::{BTreeMap, BTreeSet};

pub type Functions = BTreeMap<SectionId, Function>;

/// The code of one section.
#[derive(Default)]
pub struct Function {
    pub section: SectionId,
    pub steps: Vec<Step>,
    /// The offsets that are entered other than by a branch of its own: by calls, pointers and jump tables.
    pub entries: BTreeSet<i32>,
}

impl Function {
    /// The offsets that are reached other than from the instruction before.
    pub fn labels(&self) -> BTreeSet<i32> {
        let own = self.steps.iter().filter_map(|step| step.branch).filter(|to| to.section == self.section);
        own.map(|to| to.offset).chain(self.entries.iter().copied()).collect()
    }

    /// The index of the instruction at `offset`.
    pub fn index(&self, offset: i32) -> Option<usize> {
        self.steps.binary_search_by_key(&offset, |step| step.offset).ok()
    }
}

/// An instruction, and what it refers to.
#[derive(Clone, Copy)]
pub struct Step {
    /// Where it was in the input.
    pub offset: i32,
    pub instruction: Instruction,
    pub displacement: Option<Reference>,
    pub immediate: Option<Reference>,
    /// Where a direct call or jump goes.
    pub branch: Option<Place>,
}

impl Step {
    pub fn has_memory_operand(&self) -> bool {
        self.instruction.op_kinds().any(|kind| kind == OpKind::Memory)
    }
}

pub fn functions(program: &Program) -> Result<Functions> {
    let mut functions = Functions::new();
    for (section, source) in program.select(|kind| kind.is_code()) {
        let steps = steps(program, section).with_context(|| format!("in `{}`", source.name))?;
        functions.insert(section, Function { section, steps, entries: BTreeSet::from([0]) });
    }
    let branches = functions.values().flat_map(|function| {
        function
            .steps
            .iter()
            .filter_map(|step| step.branch)
            .map(|to| (function.section, to, to.section != function.section))
    });
    let pointers = program.sections.iter().enumerate().flat_map(|(from, section)| {
        section.references.values().filter(|it| !it.relative).filter_map(move |it| Some((from, it.place()?, true)))
    });
    let start = (program.entry.section, program.entry, true);
    for (from, to, enters) in branches.chain(pointers).chain([start]).collect::<Vec<_>>() {
        let Some(function) = functions.get_mut(&to.section) else { continue };
        let from = &program.sections[from].name;
        let target = &program.sections[to.section];
        let whole = function.index(to.offset).is_some() || to.offset == target.size as i32;
        ensure!(whole, "`{from}` refers to the middle of an instruction, at `{}`+{:#x}", target.name, to.offset);
        function.entries.extend(enters.then_some(to.offset));
    }
    Ok(functions)
}

fn steps(program: &Program, id: SectionId) -> Result<Vec<Step>> {
    let section = &program.sections[id];
    let mut decoder = Decoder::new(16, &section.bytes, DecoderOptions::NONE);
    let mut steps = Vec::new();
    while decoder.can_decode() {
        let instruction = decoder.decode();
        let step = attach(instruction, decoder.get_constant_offsets(&instruction), id, section);
        let checked =
            step.and_then(|step| check_processor(&instruction).and(check_addresses(program, &step)).map(|()| step));
        steps.push(checked.with_context(|| format!("at +{:#x}, `{}`", instruction.ip(), spell(&instruction)))?);
    }
    Ok(steps)
}

pub fn spell(instruction: &Instruction) -> String {
    let mut text = String::new();
    iced_x86::FastFormatter::new().format(instruction, &mut text);
    text
}

/// Gives an instruction the references that lie within it.
fn attach(instruction: Instruction, fields: ConstantOffsets, id: SectionId, section: &Section) -> Result<Step> {
    let start = instruction.ip32();
    let end = instruction.next_ip32();
    let is_branch = matches!(instruction.op0_kind(), OpKind::NearBranch16 | OpKind::NearBranch32);
    let branch = is_branch.then(|| Place { section: id, offset: instruction.near_branch_target() as i32 });
    let mut step = Step { offset: start as i32, instruction, displacement: None, immediate: None, branch };
    for (&at, &reference) in section.references.range(start..end) {
        let field = ((at - start) as usize, reference.width);
        match (reference.relative, reference.place()) {
            (true, Some(Place { section, offset })) if is_branch => {
                step.branch = Some(Place { section, offset: offset.wrapping_add((end - at) as i32) });
            }
            (false, _) if field == (fields.displacement_offset(), fields.displacement_size()) => {
                step.displacement = Some(reference);
            }
            (false, _) if field == (fields.immediate_offset(), fields.immediate_size()) && !is_branch => {
                step.immediate = Some(reference);
            }
            _ => bail!("a relocation does not match an operand"),
        }
    }
    Ok(step)
}

fn check_processor(instruction: &Instruction) -> Result<()> {
    use CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    match instruction.code() {
        // The first three are replaced; the last is there to raise INT 6, as it does on a 386.
        Code::Bswap_r32 | Code::Tzcnt_r16_rm16 | Code::Tzcnt_r32_rm32 | Code::Ud2 => {}
        Code::Call_rel16 | Code::Call_rm16 | Code::Jmp_rm16 | Code::Retnw | Code::Retnw_imm16 => {
            bail!("a 16-bit near call or return cannot leave its segment: write `calll`, `jmpl` or `retl`")
        }
        Code::Retfd | Code::Retfd_imm16 | Code::Iretd | Code::Call_m1632 | Code::Jmp_m1632 => {
            bail!("a far address is 16:16 in real mode: write `lcallw`, `ljmpw`, `lretw` or `iretw`")
        }
        _ => {
            let on_386 = |feature| matches!(feature, &INTEL8086 | &INTEL186 | &INTEL286 | &INTEL386);
            let runs = !instruction.is_invalid() && instruction.cpuid_features().iter().all(on_386);
            ensure!(runs, "a 386 without a coprocessor lacks this instruction");
        }
    }
    Ok(())
}

fn check_addresses(program: &Program, step: &Step) -> Result<()> {
    if let Some(target) = step.branch.map(|to| &program.sections[to.section]) {
        ensure!(target.kind.is_code(), "it branches to `{}`, which is not code", target.name);
    }
    if let Some(target) = step.displacement.and_then(|it| it.place()).map(|to| &program.sections[to.section]) {
        let through_group = matches!(step.instruction.memory_segment(), Register::DS | Register::SS);
        let reads = through_group && step.instruction.mnemonic() != Mnemonic::Lea;
        ensure!(!reads || target.kind.is_near(), "it reads `{}` through DS, but that is in far memory", target.name);
    }
    Ok(())
}
