//! Says which instructions may move into a veneer.

use crate::decode::{Function, Step};
use crate::lower::Mobility;
use iced_x86::{Code, FlowControl, Mnemonic::*, Register};

/// One for each step of a compiled function that no interrupt handler calls.
pub fn mobilities(function: &Function) -> Vec<Mobility> {
    let mut mobilities: Vec<_> = function.steps.iter().map(mobility).collect();
    // Inline assembly that moves DS or SS could lose a veneer its return address, and hot code has no time for one.
    if function.steps.iter().any(|step| step.instruction.mnemonic() == Lds || sets_segment(step) || is_hot_mark(step)) {
        mobilities.fill(Mobility::Fixed);
    }
    // A loop that calls nothing is where the time goes, and a veneer would double it.
    for (last, step) in function.steps.iter().enumerate() {
        let top = step.branch.filter(|to| to.section == function.section).and_then(|to| function.index(to.offset));
        let Some(body) = top.filter(|&top| top <= last).map(|top| top..=last) else { continue };
        let is_call = |step: &Step| {
            matches!(
                step.instruction.flow_control(),
                FlowControl::Call | FlowControl::IndirectCall | FlowControl::Return
            )
        };
        if !function.steps[body.clone()].iter().any(is_call) {
            mobilities[body].fill(Mobility::Fixed);
        }
    }
    mobilities
}

/// `xchg cx, cx`, by which the source asks for speed.
fn is_hot_mark(Step { instruction, .. }: &Step) -> bool {
    instruction.mnemonic() == Xchg && [instruction.op0_register(), instruction.op1_register()] == [Register::CX; 2]
}

fn sets_segment(step: &Step) -> bool {
    step.instruction.mnemonic() != Push && matches!(step.instruction.op0_register(), Register::DS | Register::SS)
}

fn mobility(Step { instruction, .. }: &Step) -> Mobility {
    let registers = [instruction.op0_register(), instruction.op1_register(), instruction.memory_base()];
    let names_sp = registers.iter().any(|register| matches!(register, Register::SP | Register::ESP));
    match (instruction.code(), instruction.mnemonic()) {
        (Code::Call_rel32_32, _) => Mobility::Calls,
        (Code::Retnd | Code::Retnd_imm16, _) | (_, Jmp | Ud2) => Mobility::Leaves,
        // These take effect one instruction late, or are timed by the hardware.
        (_, Sti | Cli | Hlt | In | Out | Nop | Bswap) => Mobility::Fixed,
        _ if instruction.flow_control() != FlowControl::Next => Mobility::Fixed,
        _ if names_sp || instruction.is_stack_instruction() => Mobility::UsesStack,
        _ => Mobility::Free,
    }
}
