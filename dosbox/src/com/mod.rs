//! Assembles .COM programs at run time: the harness's own DOS tools, and small ones for tests.

pub(crate) mod boot_sector;
pub(crate) mod fossil;
pub(crate) mod limit;
pub(crate) mod probe;
mod probe_disk;
mod probe_hooks;
mod probe_traps;
pub(crate) mod stop;

use anyhow::{Result, ensure};
pub use iced_x86::code_asm;
use iced_x86::code_asm::*;
use iced_x86::{Code, CpuidFeature, Decoder, Instruction, MemoryOperand, Register};

use crate::Port;

/// Where DOS loads a .COM file.
const ORIGIN: u32 = 0x100;
/// The offset of the first variable, behind the opening jump.
pub const VARIABLES: u32 = ORIGIN + 4;

/// Emits instructions: `code!(a; @again dec cx; jnz again;)` is `a.dec(cx)?; a.jnz(again)?` with a label.
///
/// Labels belong to one use of the macro.
#[macro_export]
macro_rules! code {
    ($a:ident; $($(@$label:ident)? $op:ident $($operand:expr),*;)*) => {{
        $($(let mut $label = $a.create_label();)?)*
        $($($a.set_label(&mut $label)?;)? $a.$op($($operand),*)?;)*
        Ok::<(), $crate::com::code_asm::IcedError>(())
    }};
}

/// The outcome of emitting instructions.
pub type Emitted = Result<(), IcedError>;

/// A .COM file in the making: a jump, variables, and routines that may each use those before it.
pub struct Com {
    image: Vec<u8>,
    only_8086: bool,
}

impl Com {
    /// A program whose zeroed variables run from [`VARIABLES`] up to the offset `end`.
    pub fn new(end: u32) -> Self {
        Self { image: vec![0; (end - ORIGIN) as usize], only_8086: false }
    }

    /// The same, refusing instructions that an 8086 lacks.
    pub fn for_8086(end: u32) -> Self {
        Self { only_8086: true, ..Self::new(end) }
    }

    /// A whole program of one routine.
    pub fn program(main: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Result<Vec<u8>> {
        Self::new(VARIABLES).finish(main)
    }

    /// The offset of whatever is added next.
    pub fn here(&self) -> u32 {
        ORIGIN + self.image.len() as u32
    }

    /// Adds constants and returns their offset.
    pub fn data(&mut self, bytes: &[u8]) -> u32 {
        let offset = self.here();
        self.image.extend(bytes);
        offset
    }

    /// Adds a routine and returns its offset, as `call` and `jmp` take it.
    pub fn routine(&mut self, body: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Result<u64> {
        let mut assembler = CodeAssembler::new(16)?;
        body(&mut assembler)?;
        let bytes = assembler.assemble(self.here().into())?;
        for instruction in Decoder::new(16, &bytes, 0) {
            // UD2 is there to be refused.
            let is_old = instruction.cpuid_features() == [CpuidFeature::INTEL8086] || instruction.code() == Code::Ud2;
            ensure!(is_old || !self.only_8086, "an 8086 lacks {:?}", instruction.code());
        }
        Ok(self.data(&bytes).into())
    }

    /// Adds the routine at which the program starts, and returns the file.
    pub fn finish(mut self, main: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Result<Vec<u8>> {
        let [low, high] = (self.routine(main)? as u16 - ORIGIN as u16 - 3).to_le_bytes();
        self.image[..3].copy_from_slice(&[0xE9, low, high]);
        Ok(self.image)
    }
}

/// A byte variable, whatever DS holds.
pub fn byte(offset: u32) -> AsmMemoryOperand {
    byte_ptr(offset).cs()
}

/// A word variable, whatever DS holds.
pub fn word(offset: u32) -> AsmMemoryOperand {
    word_ptr(offset).cs()
}

/// Short runs of 8086 instructions that [`code!`] takes as if each were one.
pub trait Idioms {
    /// Reads an I/O port into AL. Changes DX.
    fn read_port(&mut self, port: u16) -> Emitted;
    /// Writes AL to an I/O port. Changes DX.
    fn write_port(&mut self, port: u16) -> Emitted;
    /// Writes constants to a UART's registers. Changes AL and DX.
    fn write_uart(&mut self, port: Port, writes: &[(u16, u8)]) -> Emitted;
    /// Jumps to the handler that the variable at `saved` points to.
    fn chain(&mut self, saved: u32) -> Emitted;
    /// Calls that handler as INT would.
    fn call_handler(&mut self, saved: u32) -> Emitted;
    /// Adds one to a 32-bit variable.
    fn count(&mut self, variable: u32) -> Emitted;
    /// Saves a vector in the variable at `saved`, and points it at DS:`handler`. Changes AX, BX, DX and ES.
    fn hook(&mut self, vector: u8, handler: u64, saved: u32) -> Emitted;
    /// Lets a port's interrupt through the controllers. Changes AL.
    fn unmask(&mut self, port: Port) -> Emitted;
    /// Ends a port's interrupt at the controllers. Changes AL.
    fn end_interrupt(&mut self, port: Port) -> Emitted;
    /// Ends the program, and keeps it in memory up to the offset `end`.
    fn stay_resident(&mut self, end: u32) -> Emitted;
}

fn far_pointer(offset: u32) -> MemoryOperand {
    MemoryOperand::new(Register::None, Register::None, 1, offset.into(), 2, false, Register::CS)
}

impl Idioms for CodeAssembler {
    fn read_port(&mut self, port: u16) -> Emitted {
        code!(self; mov dx, u32::from(port); in_ al, dx;)
    }

    fn write_port(&mut self, port: u16) -> Emitted {
        code!(self; mov dx, u32::from(port); out dx, al;)
    }

    fn write_uart(&mut self, port: Port, writes: &[(u16, u8)]) -> Emitted {
        writes.iter().try_for_each(|&(at, value)| code!(self; mov al, u32::from(value); write_port port.base + at;))
    }

    fn chain(&mut self, saved: u32) -> Emitted {
        self.add_instruction(Instruction::with1(Code::Jmp_m1616, far_pointer(saved))?)
    }

    fn call_handler(&mut self, saved: u32) -> Emitted {
        code!(self; pushf; add_instruction Instruction::with1(Code::Call_m1616, far_pointer(saved))?;)
    }

    fn count(&mut self, variable: u32) -> Emitted {
        code!(self; add word(variable), 1; adc word(variable + 2), 0;)
    }

    fn hook(&mut self, vector: u8, handler: u64, saved: u32) -> Emitted {
        code!(self;
            mov ax, 0x3500 + u32::from(vector); int 0x21; mov word(saved), bx; mov word(saved + 2), es;
            mov ax, 0x2500 + u32::from(vector); mov dx, handler as u32; int 0x21;
        )
    }

    fn unmask(&mut self, port: Port) -> Emitted {
        let mut clear = |mask: u32, bit: u8| code!(self; in_ al, mask; and al, u32::from(!(1u8 << bit)); out mask, al;);
        match port.line() {
            line @ ..8 => clear(0x21, line),
            line => clear(0xA1, line - 8).and_then(|()| clear(0x21, 2)),
        }
    }

    fn end_interrupt(&mut self, port: Port) -> Emitted {
        self.mov(al, 0x20)?;
        if port.line() >= 8 {
            self.out(0xA0, al)?;
        }
        self.out(0x20, al)
    }

    fn stay_resident(&mut self, end: u32) -> Emitted {
        code!(self; mov dx, end.div_ceil(16); mov ax, 0x3100; int 0x21;)
    }
}
