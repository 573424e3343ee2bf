//! Stops a function from aligning its frame to 8 bytes, which a 386 has no use for.
//!
//! LLVM prefers that for a 64-bit local, and must then reach every local through ESP, which has no 16-bit form.

use crate::decode::{Function, Step};
use crate::stack::Depths;
use iced_x86::{Code, Instruction, Mnemonic, Register};

/// What `push ebp` has put on the stack when EBP is set.
const SAVED: i32 = 4;

/// Whether this is `and esp, -8`.
pub fn aligns(instruction: &Instruction) -> bool {
    instruction.code() == Code::And_rm32_imm8
        && instruction.op0_register() == Register::ESP
        && instruction.immediate(1) as i32 == -8
}

/// LLVM adds 4 to an aligned address by setting a bit, and `pop` computes its address late.
fn is_in_the_way(step: &Step) -> bool {
    let instruction = &step.instruction;
    match instruction.mnemonic() {
        Mnemonic::Or | Mnemonic::Xor => {
            instruction.op0_register().is_gpr32() && instruction.try_immediate(1).is_ok_and(|bits| matches!(bits, 4..8))
        }
        Mnemonic::Pop => instruction.memory_base() == Register::ESP,
        _ => false,
    }
}

/// `function` must have a frame pointer, and `depths` must be exact without the alignment.
pub fn unalign(function: &mut Function, depths: &Depths) {
    let uses_sp = |step: &Step| step.instruction.memory_base() == Register::ESP;
    if function.steps.iter().any(|step| is_in_the_way(step) || uses_sp(step) && !depths.contains_key(&step.offset)) {
        return;
    }
    function.steps.retain(|step| !aligns(&step.instruction));
    for Step { instruction, offset, .. } in function.steps.iter_mut().filter(|step| uses_sp(step)) {
        let displacement = instruction.memory_displacement32() as i32 + SAVED - depths[offset];
        instruction.set_memory_base(Register::EBP);
        instruction.set_memory_displacement32(displacement as u32);
        instruction.set_memory_displ_size(if i8::try_from(displacement).is_ok() { 1 } else { 4 });
    }
}
