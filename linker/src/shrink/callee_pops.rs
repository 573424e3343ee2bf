//! Has a function drop its own arguments as it returns, where that saves each of its callers from doing so.

use super::jump_tables::is_by_own_table;
use super::narrow::flags_are_dead;
use crate::decode::{Function, Functions, Step};
use crate::program::{Program, SectionId};
use iced_x86::{Code, FlowControl, Instruction, Register};
use std::collections::{BTreeMap, BTreeSet};

/// The bytes of stack that the instructions after a call give back.
struct Cleanup {
    caller: SectionId,
    /// The index of the call.
    call: usize,
    bytes: i32,
}

/// Only a function can change that is entered by nothing but direct calls from compiled code, and left only by returns.
pub fn move_cleanups(program: &Program, functions: &mut Functions) {
    let mut cleanups = BTreeMap::<SectionId, Vec<Cleanup>>::new();
    let mut fixed = BTreeSet::new();
    let pointers = program.sections.iter().flat_map(|section| section.references.values()).filter(|it| !it.relative);
    fixed.extend(pointers.filter_map(|it| it.place()).filter(|to| to.offset == 0).map(|to| to.section));
    for (&caller, function) in &*functions {
        let is_compiled = program.sections[caller].frame.is_some();
        if !is_compiled || function.steps.iter().any(|step| leaves_otherwise(program, function, step)) {
            fixed.insert(caller);
        }
        let labels = function.labels();
        for (call, step) in function.steps.iter().enumerate() {
            let Some(to) = step.branch.filter(|to| to.section != caller || step.instruction.is_call_near()) else {
                continue;
            };
            if is_compiled && step.instruction.is_call_near() && to.offset == 0 {
                let bytes = cleanup_steps(function, &labels, call).map(|(_, bytes)| bytes).sum();
                cleanups.entry(to.section).or_default().push(Cleanup { caller, call, bytes });
            } else {
                fixed.insert(to.section);
            }
        }
    }
    for (callee, cleanups) in cleanups.into_iter().filter(|(callee, _)| !fixed.contains(callee)) {
        // What every caller drops at once is dead when the function returns, whether it is an argument or not.
        let bytes = cleanups.iter().map(|cleanup| cleanup.bytes).min().unwrap_or(0);
        let is_return = |step: &&mut Step| step.instruction.code() == Code::Retnd;
        let returns = Vec::from_iter(functions.entry(callee).or_default().steps.iter_mut().filter(is_return));
        let savings = cleanups.iter().filter(|cleanup| cleanup.bytes == bytes).count();
        if bytes == 0 || savings <= returns.len() {
            continue;
        }
        for step in returns {
            step.instruction = Instruction::with1(Code::Retnd_imm16, bytes).expect("a frame is under 64 KB");
        }
        for cleanup in cleanups {
            drop_less(functions.entry(cleanup.caller).or_default(), cleanup.call, bytes);
        }
    }
}

/// Whether `step` is a tail call, or a return that drops something already.
fn leaves_otherwise(program: &Program, function: &Function, step: &Step) -> bool {
    let Step { instruction, branch, .. } = step;
    match instruction.flow_control() {
        FlowControl::Return => instruction.code() != Code::Retnd,
        FlowControl::IndirectBranch => !is_by_own_table(program, function, step),
        FlowControl::Call => false,
        _ => branch.is_some_and(|to| to.section != function.section),
    }
}

/// The index of each instruction after `call` that does nothing but drop bytes from the stack, with their number.
fn cleanup_steps<'a>(
    function: &'a Function,
    labels: &'a BTreeSet<i32>,
    call: usize,
) -> impl Iterator<Item = (usize, i32)> {
    let following = function.steps.iter().enumerate().skip(call + 1);
    following.map_while(|(index, Step { instruction, offset, immediate, .. })| {
        let register = instruction.op0_register();
        let bytes = match instruction.code() {
            _ if labels.contains(offset) || immediate.is_some() => return None,
            // A call spoils these three, so LLVM pops into them only to drop a word.
            Code::Pop_r32 if matches!(register, Register::EAX | Register::ECX | Register::EDX) => 4,
            Code::Add_rm32_imm8 | Code::Add_rm32_imm32
                if register == Register::ESP && flags_are_dead(function, index) =>
            {
                instruction.immediate(1) as i32
            }
            _ => return None,
        };
        (bytes > 0).then_some((index, bytes))
    })
}

fn drop_less(function: &mut Function, call: usize, mut bytes: i32) {
    let labels = function.labels();
    for (index, dropped) in Vec::from_iter(cleanup_steps(function, &labels, call)) {
        let left = dropped - bytes.min(dropped);
        bytes -= dropped - left;
        let instruction = &mut function.steps[index].instruction;
        if left == 0 {
            *instruction = Instruction::with(Code::Nopw);
        } else if left != dropped {
            let code = if left < 128 { Code::Add_rm32_imm8 } else { Code::Add_rm32_imm32 };
            *instruction = Instruction::with2(code, Register::ESP, left).expect("it is less than it was");
        }
    }
}
