//! Rewrites flat-model instructions for a segmented 386, into operations whose length is still open.

use crate::decode::{Function, Step, spell};
use crate::program::{Place, Reference, SectionId};
use anyhow::{Result, anyhow};
use iced_x86::{Code, Encoder, OpKind};
use std::rc::Rc;

/// A function ready to be placed.
#[derive(Clone)]
pub struct Routine {
    pub section: SectionId,
    pub items: Vec<Item>,
}

impl Routine {
    /// About the bytes that it will take, when it has been outlined.
    pub fn likely_size(&self) -> u32 {
        self.items.iter().map(|item| item.operation.likely_size()).sum::<u32>() * 7 / 8
    }
}

#[derive(Clone)]
pub struct Item {
    pub operation: Operation,
    /// Where it was in the input.
    pub offset: i32,
    /// Whether it is reached other than from the item before.
    pub is_label: bool,
    pub mobility: Mobility,
}

/// Whether an operation may move into a veneer, and what that takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Mobility {
    Fixed,
    Free,
    UsesStack,
    /// A direct call, which can only be a veneer's last.
    Calls,
    /// Control never goes on to the next.
    Leaves,
}

/// A veneer is code that a segment holds one copy of, for all that use it there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Operation {
    Plain(Chunk),
    Call(Place),
    Jump(Condition, Place),
    /// With a two-byte return address.
    CallVeneer(Rc<[Operation]>),
    JumpToVeneer(Rc<[Operation]>),
}

impl Operation {
    /// Its bytes, if it does not have far to go.
    pub fn likely_size(&self) -> u32 {
        match self {
            Self::Plain(chunk) => chunk.bytes.len() as u32,
            Self::Call(_) => 4,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Condition {
    Always,
    /// The low four bits of the opcode.
    Flags(u8),
    /// `loop` and `jcxz`, which have only a short form.
    Counter {
        opcode: u8,
        counts_in_ecx: bool,
    },
}

/// Bytes that mean the same wherever they are put.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Chunk {
    pub bytes: Vec<u8>,
    /// With the offset of each field.
    pub references: Vec<(usize, Reference)>,
}

impl Chunk {
    pub fn of(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), references: Vec::new() }
    }

    pub fn append(&mut self, other: &Self) {
        let base = self.bytes.len();
        self.references.extend(other.references.iter().map(|&(at, reference)| (base + at, reference)));
        self.bytes.extend(&other.bytes);
    }
}

pub const PUSH_CS: u8 = 0x0E;
const RETF: u8 = 0xCB;
const UD2: &[u8] = &[0x0F, 0x0B];

/// What a veneer puts on the stack beyond the instruction that it stands for.
pub const VENEER_STACK: i32 = 4;

/// Steps that `mobilities` does not reach are fixed.
pub fn lower(function: &Function, mobilities: &[Mobility]) -> Result<Routine> {
    let labels = function.labels();
    let mut encoder = Encoder::new(16);
    let mut items = Vec::new();
    for (index, step) in function.steps.iter().enumerate() {
        let mobility = mobilities.get(index).copied().unwrap_or(Mobility::Fixed);
        let item =
            |operation| Item { operation, offset: step.offset, is_label: labels.contains(&step.offset), mobility };
        if step.instruction.code() == Code::Call_rm32 && !step.has_memory_operand() {
            items.push(item(Operation::Plain(Chunk::of(&[PUSH_CS]))));
        }
        items.push(item(operation(step, &mut encoder)?));
    }
    // LLVM points unreachable cases at the end of the function.
    let end = function.steps.last().map_or(0, |step| step.offset + 1);
    for &offset in labels.iter().filter(|&&offset| offset >= end) {
        items.push(Item {
            operation: Operation::Plain(Chunk::of(UD2)),
            offset,
            is_label: true,
            mobility: Mobility::Fixed,
        });
    }
    Ok(Routine { section: function.section, items })
}

fn operation(step: &Step, encoder: &mut Encoder) -> Result<Operation> {
    let code = step.instruction.code();
    if let Some(to) = step.branch {
        return Ok(if code.is_call_near() { Operation::Call(to) } else { Operation::Jump(condition(step), to) });
    }
    let register =
        (step.instruction.op0_kind() == OpKind::Register).then(|| step.instruction.op0_register().number() as u8);
    let jump_to = |register: u8| Chunk::of(&[0x66, 0x50 + register, RETF]);
    let veneer = |chunk| Operation::CallVeneer([Operation::Plain(chunk)].into());
    let replacement = match (code, register) {
        (Code::Call_rm32, Some(register)) => return Ok(veneer(jump_to(register))),
        (Code::Jmp_rm32, Some(register)) => return Ok(Operation::Plain(jump_to(register))),
        (Code::Bswap_r32, Some(register)) => return Ok(veneer(swap_bytes(register))),
        (Code::Call_rm32, None) => Code::Call_m1616,
        (Code::Jmp_rm32, None) => Code::Jmp_m1616,
        (Code::Retnd, _) => Code::Retfw,
        (Code::Retnd_imm16, _) => Code::Retfw_imm16,
        // LLVM writes `rep bsf` where either would do.
        (Code::Tzcnt_r16_rm16, _) => Code::Bsf_r16_rm16,
        (Code::Tzcnt_r32_rm32, _) => Code::Bsf_r32_rm32,
        _ => code,
    };
    let mut step = *step;
    step.instruction.set_code(replacement);
    encode(&step, encoder).map(Operation::Plain)
}

/// `pushf; rol r16, 8; rol r32, 16; rol r16, 8; popf; ret`
fn swap_bytes(register: u8) -> Chunk {
    let rol = 0xC0 + register;
    Chunk::of(&[0x9C, 0xC1, rol, 8, 0x66, 0xC1, rol, 16, 0xC1, rol, 8, 0x9D, 0xC3])
}

fn condition(step: &Step) -> Condition {
    let instruction = &step.instruction;
    let code = step.instruction.code();
    if code.is_jmp_short_or_near() {
        return Condition::Always;
    }
    if code.is_jcc_short_or_near() {
        return Condition::Flags(instruction.condition_code() as u8 - iced_x86::ConditionCode::o as u8);
    }
    let mut factory = iced_x86::InstructionInfoFactory::new();
    let counts_in_ecx = factory.info(instruction).used_registers().iter().any(|used| used.register().is_gpr32());
    let opcode = match instruction.mnemonic() {
        iced_x86::Mnemonic::Loopne => 0xE0,
        iced_x86::Mnemonic::Loope => 0xE1,
        iced_x86::Mnemonic::Loop => 0xE2,
        _ => 0xE3,
    };
    Condition::Counter { opcode, counts_in_ecx }
}

fn encode(step: &Step, encoder: &mut Encoder) -> Result<Chunk> {
    encoder.encode(&step.instruction, 0).map_err(|error| anyhow!("`{}`: {error}", spell(&step.instruction)))?;
    let fields = encoder.get_constant_offsets();
    let mut chunk = Chunk::of(&encoder.take_buffer());
    for (at, reference) in
        [(fields.displacement_offset(), step.displacement), (fields.immediate_offset(), step.immediate)]
    {
        if let Some(reference) = reference {
            chunk.bytes[at..at + reference.width].fill(0);
            chunk.references.push((at, reference));
        }
    }
    Ok(chunk)
}
