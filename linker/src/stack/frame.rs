//! Follows the stack pointer through each function, to learn how much is on the stack at each call.

use super::pointers::Targets;
use crate::decode::{Function, Functions, Step, spell};
use crate::lower::VENEER_STACK;
use crate::program::{Kind, Place, Program, Role, SectionId};
use crate::shrink::aligns;
use anyhow::{Context, Result, bail, ensure};
use iced_x86::{Code, FlowControl, Instruction, Mnemonic, OpKind, Register};
use std::collections::{BTreeMap, BTreeSet};

const RETURN_ADDRESS: i32 = 4;
/// Far more than fits in the data group. Depths stop here, so that sums cannot overflow.
const TOO_DEEP: i32 = 1 << 17;

/// What slicing a `str` calls when it fails. It slices the text again for its message, but only where that cannot
/// fail, so its recursion is bounded as a cycle through a pointer is.
pub const ENTERED_ONCE: &str = "core::str::slice_error_fail";

pub type Frames = BTreeMap<SectionId, Frame>;
/// The bytes on the stack before the instruction at each offset.
pub type Depths = BTreeMap<i32, i32>;

#[derive(Clone, Default)]
pub struct Frame {
    /// The most that the function itself has on the stack.
    pub peak: u32,
    /// If it aligns its frame, the exact depths that it would have without that, up to where it unwinds.
    pub unaligned: Option<Depths>,
    /// What it has there when each callee starts.
    pub calls: BTreeMap<Call, u32>,
}

/// One way in which a function starts another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub callee: SectionId,
    /// It goes through a pointer, or counts as if it did.
    pub by_pointer: bool,
}

struct Walker<'a> {
    program: &'a Program,
    targets: &'a Targets,
    /// The bytes of arguments that each function pops. One that never returns is absent.
    pops: BTreeMap<SectionId, i32>,
}

pub fn measure(program: &Program, functions: &Functions, targets: &Targets) -> Result<Frames> {
    let walker = Walker { program, targets, pops: pops(program, functions) };
    let measure = |function: &Function| {
        let depths =
            walker.depths(function).with_context(|| format!("in `{}`", program.sections[function.section].name))?;
        Ok((function.section, walker.frame(function, &depths)))
    };
    functions.values().map(measure).collect()
}

fn pops(program: &Program, functions: &Functions) -> BTreeMap<SectionId, i32> {
    let mut pops = BTreeMap::new();
    loop {
        let known = pops.len();
        for (&id, function) in functions {
            // A gate leaves the stack as its entry does.
            if let Some(overlay) = program.overlays.iter().find(|overlay| overlay.gate == id) {
                pops.extend(pops.get(&overlay.entry).map(|&bytes| (id, bytes)));
                continue;
            }
            let popped =
                function.steps.iter().filter_map(|Step { instruction, branch, .. }| match instruction.flow_control() {
                    FlowControl::Return if instruction.op_count() == 1 => Some(i32::from(instruction.immediate16())),
                    FlowControl::Return | FlowControl::IndirectBranch => Some(0),
                    FlowControl::Call => None,
                    _ => branch.and_then(|to| pops.get(&to.section).copied()),
                });
            pops.extend(popped.max().map(|bytes| (id, bytes)));
        }
        if pops.len() == known {
            return pops;
        }
    }
}

/// How much an instruction other than a call adds to the stack. Loading SP only ever unwinds or switches stacks.
fn growth(instruction: &Instruction) -> Result<i32> {
    let sets_sp = instruction.op0_kind() == OpKind::Register
        && matches!(instruction.op0_register(), Register::SP | Register::ESP);
    let constant = instruction.try_immediate(1).ok().map(|value| match instruction.op0_register() {
        Register::SP => i32::from(value as i16),
        _ => value as i32,
    });
    let from_itself = instruction.memory_base() == Register::ESP && instruction.memory_index() == Register::None;
    Ok(match (instruction.mnemonic(), constant) {
        (Mnemonic::Push | Mnemonic::Pop, _) => -instruction.stack_pointer_increment(),
        _ if !sets_sp => -instruction.stack_pointer_increment(),
        (Mnemonic::Sub, Some(bytes)) => bytes,
        (Mnemonic::Add, Some(bytes)) => bytes.saturating_neg(),
        (Mnemonic::And, Some(mask)) if mask < 0 => !mask,
        (Mnemonic::Lea, _) if from_itself => (instruction.memory_displacement32() as i32).saturating_neg(),
        (Mnemonic::Mov | Mnemonic::Movzx | Mnemonic::Lea | Mnemonic::Lss | Mnemonic::Xchg, _) => 0,
        (Mnemonic::Cmp | Mnemonic::Test | Mnemonic::And, _) => 0,
        _ => bail!("`{}` moves the stack pointer by an unknown amount", spell(instruction)),
    }
    .clamp(-TOO_DEEP, TOO_DEEP))
}

impl Walker<'_> {
    /// The depth before each instruction that can be reached.
    fn depths(&self, function: &Function) -> Result<BTreeMap<usize, i32>> {
        let compiled = self.program.sections[function.section].frame.is_some();
        let entries = function.entries.iter().filter(|&&offset| offset == 0 || !compiled);
        let mut depths: BTreeMap<_, _> = entries.filter_map(|&offset| Some((function.index(offset)?, 0))).collect();
        let mut pending: BTreeSet<_> = depths.keys().copied().collect();
        let mut rounds = BTreeMap::<usize, u32>::new();
        while let Some(index) = pending.pop_first() {
            let step = &function.steps[index];
            let Some(change) = self.change(function, step)? else { continue };
            let after = (depths[&index] + change).clamp(-TOO_DEEP, TOO_DEEP);
            for next in successors(function, index) {
                if depths.get(&next).is_some_and(|&known| known >= after) {
                    continue;
                }
                // Compiled code has one depth at each place, and seems to grow only where a callee's pop is unknown.
                let round = rounds.entry(next).or_default();
                *round += u32::from(next <= index);
                if next <= index && *round > 3 {
                    ensure!(compiled, "the stack grows in a loop, at +{:#x}", step.offset);
                    continue;
                }
                depths.insert(next, after);
                pending.insert(next);
            }
        }
        Ok(depths)
    }

    fn unaligned(&self, function: &Function) -> Option<Depths> {
        function.steps.iter().find(|step| aligns(&step.instruction))?;
        let mut pops = self.targets[&function.section].iter().filter_map(|target| self.pops.get(target));
        pops.next().is_none_or(|first| pops.all(|other| other == first)).then_some(())?;
        let mut depths = Depths::new();
        let mut pending = vec![(0, 0)];
        while let Some((index, depth)) = pending.pop() {
            let step @ Step { instruction, .. } = &function.steps[index];
            let from_frame = [instruction.memory_base(), instruction.op1_register()].contains(&Register::EBP);
            if from_frame && instruction.op0_register() == Register::ESP {
                continue;
            }
            if let Some(known) = depths.insert(step.offset, depth) {
                (known == depth).then_some(())?;
                continue;
            }
            let change = if aligns(instruction) { Some(0) } else { self.change(function, step).ok()? };
            pending.extend(
                change
                    .iter()
                    .flat_map(|change| successors(function, index).into_iter().map(move |next| (next, depth + change))),
            );
        }
        Some(depths)
    }

    /// What `step` leaves on the stack, or `None` if it is a call that never returns.
    fn change(&self, function: &Function, step: &Step) -> Result<Option<i32>> {
        Ok(match (step.instruction.flow_control(), step.branch) {
            (FlowControl::Call, Some(to)) => self.pops.get(&to.section).map(|bytes| -bytes),
            (FlowControl::IndirectCall, _) if step.instruction.is_call_near_indirect() => {
                let pops = self.targets[&function.section].iter().filter_map(|target| self.pops.get(target));
                Some(-pops.min().unwrap_or(&0))
            }
            (FlowControl::Call | FlowControl::IndirectCall | FlowControl::Interrupt, _) => Some(0),
            _ => Some(growth(&step.instruction)?),
        })
    }

    fn frame(&self, function: &Function, depths: &BTreeMap<usize, i32>) -> Frame {
        let declared = self.program.sections[function.section].frame;
        let mut frame = Frame { peak: declared.unwrap_or(0), unaligned: self.unaligned(function), ..Frame::default() };
        for (&index, &depth) in depths {
            let step = &function.steps[index];
            let is_call = step.instruction.is_call_near() || step.instruction.is_call_near_indirect();
            let at_start = match declared {
                _ if is_call => depth + RETURN_ADDRESS,
                // A compiler leaves nothing on the stack at a tail call.
                Some(_) => 0,
                None => depth,
            };
            let passing = match step.instruction.code() {
                Code::Call_rm32 if !step.has_memory_operand() => RETURN_ADDRESS + VENEER_STACK,
                Code::Call_rm32 | Code::Call_rel32_32 | Code::Call_m1616 => RETURN_ADDRESS,
                Code::Jmp_rm32 | Code::Bswap_r32 => VENEER_STACK,
                _ => 0,
            };
            frame.peak = frame.peak.max((depth + passing).max(0) as u32);
            for call in self.callees(function, step) {
                let bytes = frame.calls.entry(call).or_default();
                *bytes = (*bytes).max(at_start.max(0) as u32);
            }
        }
        frame
    }

    /// The functions that `step` can start on this stack.
    fn callees(&self, function: &Function, step: &Step) -> Vec<Call> {
        if matches!(step.instruction.code(), Code::Call_rm32 | Code::Jmp_rm32) {
            return self.targets[&function.section].iter().map(|&callee| Call { callee, by_pointer: true }).collect();
        }
        let leaves = |to: &Place| step.instruction.is_call_near() || to.section != function.section;
        let Some(Place { section, .. }) = step.branch.filter(leaves) else { return vec![] };
        let callee = &self.program.sections[section];
        match callee.kind {
            // These leave the caller's stack behind.
            Kind::Code(Role::Root | Role::Irq) => vec![],
            _ => vec![Call { callee: section, by_pointer: callee.name.starts_with(ENTERED_ONCE) }],
        }
    }
}

fn successors(function: &Function, index: usize) -> Vec<usize> {
    let step = &function.steps[index];
    let next = Some(index + 1).filter(|&next| next < function.steps.len());
    let target = step.branch.filter(|to| to.section == function.section).and_then(|to| function.index(to.offset));
    match step.instruction.flow_control() {
        FlowControl::Return | FlowControl::Exception => vec![],
        FlowControl::UnconditionalBranch => target.into_iter().collect(),
        FlowControl::ConditionalBranch => target.into_iter().chain(next).collect(),
        FlowControl::IndirectBranch if step.instruction.is_jmp_far_indirect() => vec![],
        FlowControl::IndirectBranch => {
            function.entries.range(1..).filter_map(|&offset| function.index(offset)).collect()
        }
        _ => next.into_iter().collect(),
    }
}
