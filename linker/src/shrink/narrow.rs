//! Replaces 32-bit forms by shorter 16-bit ones.
//!
//! All rests on one fact: the data group is under 64 KB. So an address that is used is below 65,536, and computing it
//! in 16 bits gives the same; and the high half of ESP is zero.

use crate::decode::{Function, Step};
use crate::program::{Program, Reference};
use iced_x86::{Code, FlowControl, Instruction, MemoryOperand, Mnemonic, OpKind, Register};

pub fn narrow(program: &Program, function: &mut Function, frame: u32) {
    let frame = has_frame_pointer(function).then_some(frame as i32);
    for index in 0..function.steps.len() {
        let step = function.steps[index];
        let narrower = address(program, step, frame)
            .or_else(|| constant(program, step))
            .or_else(|| string_operation(step))
            .or_else(|| stack_adjustment(step).filter(|_| flags_are_dead(function, index)));
        function.steps[index] = narrower.unwrap_or(step);
    }
}

/// Whether EBP is set from ESP at the start, and changed only by being popped.
pub fn has_frame_pointer(function: &Function) -> bool {
    let sets = |step: &&Step| {
        let instruction = &step.instruction;
        instruction.op0_register().full_register32() == Register::EBP
            && !matches!(instruction.mnemonic(), Mnemonic::Push | Mnemonic::Pop)
    };
    let setters: Vec<_> = function.steps.iter().filter(sets).map(|step| (step.offset, step.instruction)).collect();
    matches!(setters[..], [(2, only)] if only.code() == Code::Mov_rm32_r32 && only.op1_register() == Register::ESP)
}

fn is_near(program: &Program, reference: Reference) -> bool {
    reference.place().is_some_and(|place| program.sections[place.section].kind.is_near())
}

/// `[ebx + esi + 8]` becomes `[bx + si + 8]`. `frame` is the size of the frame that EBP points into, if it does.
fn address(program: &Program, mut step: Step, frame: Option<i32>) -> Option<Step> {
    use Register::{BP, BX, DI, DS, EBP, EBX, EDI, ESI, SI, SS};
    let old = step.instruction;
    let displacement = old.memory_displacement32() as i32;
    let registers = (old.memory_base(), old.memory_index());
    let safe = match old.mnemonic() {
        // Its result need not be an address, unless it is that of a local.
        Mnemonic::Lea => {
            registers == (EBP, Register::None) && frame.is_some_and(|size| (-size..0).contains(&displacement))
        }
        // The bit's number is added to the address.
        Mnemonic::Bt | Mnemonic::Btc | Mnemonic::Btr | Mnemonic::Bts => false,
        _ => matches!(old.memory_segment(), DS | SS) && step.displacement.is_none_or(|it| is_near(program, it)),
    };
    let (base, index) = match registers {
        _ if !safe || !step.has_memory_operand() || old.memory_index_scale() != 1 => return None,
        (EBX, ESI) | (ESI, EBX) => (BX, SI),
        (EBX, EDI) | (EDI, EBX) => (BX, DI),
        (EBP, ESI) => (BP, SI),
        (EBP, EDI) => (BP, DI),
        (EBX, Register::None) => (BX, Register::None),
        (EBP, Register::None) => (BP, Register::None),
        (ESI, Register::None) => (SI, Register::None),
        (EDI, Register::None) => (DI, Register::None),
        (Register::None, Register::None) => registers,
        _ => return None,
    };
    let size = match displacement as i16 {
        _ if step.displacement.is_some() || base == Register::None => 2,
        0 if (base, index) != (BP, Register::None) => 0,
        -128..128 => 1,
        _ => 2,
    };
    step.instruction.set_memory_base(base);
    step.instruction.set_memory_index(index);
    step.instruction.set_memory_displacement32(u32::from(displacement as u16));
    step.instruction.set_memory_displ_size(size);
    step.displacement = step.displacement.map(|it| Reference { width: 2, ..it });
    Some(step)
}

/// `mov eax, 1000` becomes `lea eax, [1000]`, which extends a 16-bit constant with zeros.
fn constant(program: &Program, step: Step) -> Option<Step> {
    let old = step.instruction;
    let within = |it: Reference| {
        it.place().is_some_and(|at| (0..=program.sections[at.section].size as i32).contains(&at.offset))
    };
    let small = step.immediate.map_or(old.immediate32() <= 0xFFFF, |it| is_near(program, it) && within(it));
    if old.code() != Code::Mov_r32_imm32 || !small {
        return None;
    }
    let operand = MemoryOperand::with_displ(u64::from(old.immediate32() & 0xFFFF), 2);
    let instruction = Instruction::with2(Code::Lea_r32_m, old.op0_register(), operand).ok()?;
    let displacement = step.immediate.map(|it| Reference { width: 2, ..it });
    Some(Step { instruction, displacement, immediate: None, ..step })
}

/// `rep movsb` and `rep stosb` count in CX and go by SI and DI, in place of ECX, ESI and EDI.
fn string_operation(mut step: Step) -> Option<Step> {
    let instruction = &mut step.instruction;
    if instruction.op0_kind() != OpKind::MemoryESEDI || instruction.segment_prefix() != Register::None {
        return None;
    }
    instruction.set_op0_kind(OpKind::MemoryESDI);
    if instruction.op1_kind() == OpKind::MemorySegESI {
        instruction.set_op1_kind(OpKind::MemorySegSI);
    }
    Some(step)
}

/// `add esp, 8` becomes `add sp, 8`, which sets the flags differently.
fn stack_adjustment(step: Step) -> Option<Step> {
    let old = step.instruction;
    let code = match old.code() {
        _ if old.op0_kind() != OpKind::Register || old.op0_register() != Register::ESP => return None,
        Code::Add_rm32_imm8 => Code::Add_rm16_imm8,
        Code::Sub_rm32_imm8 => Code::Sub_rm16_imm8,
        Code::Add_rm32_imm32 => Code::Add_rm16_imm16,
        Code::Sub_rm32_imm32 => Code::Sub_rm16_imm16,
        _ => return None,
    };
    let instruction = Instruction::with2(code, Register::SP, i32::from(old.immediate(1) as i16)).ok()?;
    step.immediate.is_none().then_some(Step { instruction, ..step })
}

/// Whether nothing reads the flags that the instruction at `index` sets. No function takes or returns flags.
pub fn flags_are_dead(function: &Function, mut index: usize) -> bool {
    let mut flags = function.steps[index].instruction.rflags_modified();
    for _ in 0..function.steps.len() {
        index += 1;
        let Some(Step { instruction, branch, .. }) = function.steps.get(index) else { return false };
        if instruction.rflags_read() & flags != 0 {
            return false;
        }
        // A shift or a repeat by a count of zero leaves the flags alone.
        if instruction.op1_register() != Register::CL && !instruction.is_string_instruction() {
            flags &= !instruction.rflags_modified();
        }
        match (instruction.flow_control(), branch.filter(|to| to.section == function.section)) {
            _ if flags == 0 => return true,
            (FlowControl::Next, _) => {}
            (FlowControl::UnconditionalBranch, Some(to)) => match function.index(to.offset) {
                Some(target @ 1..) => index = target - 1,
                _ => return false,
            },
            (FlowControl::ConditionalBranch | FlowControl::IndirectBranch | FlowControl::Interrupt, _) => return false,
            _ => return true,
        }
    }
    false
}
