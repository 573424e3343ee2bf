//! Turns a relocatable ELF object into a real-mode MZ executable.
//!
//! LLVM's `code16` target believes in one flat address space, but its calls push four bytes, which is just the size
//! of a far return address. So the linker decodes every function, makes its calls and returns far, and spreads the
//! functions over as many segments as they need. `docs/linker.md` has the contract and the limits.

mod assemble;
mod decode;
mod elf;
mod layout;
mod lower;
mod map;
mod mz;
mod overlay;
mod program;
mod shrink;
mod stack;

use anyhow::{Result, ensure};
use std::fmt;

/// The most that a program may ask of DOS.
pub const MEMORY_LIMIT: u32 = 384 * 1024;

/// The most that a segment holds: an address one past its end must still fit in 16 bits.
pub const SEGMENT_SIZE: u32 = 0xFFF0;

/// How to link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::Args)]
pub struct Options {
    /// Start a new resident segment at this many bytes; a larger function or far constant gets one to itself
    #[arg(long, value_name = "BYTES", default_value_t = SEGMENT_SIZE)]
    pub segment_limit: u32,
    /// Allow recursion, and take the main stack's worst case to be at least this
    #[arg(long, value_name = "BYTES")]
    pub stack: Option<u32>,
    /// Leave the code as large as it was compiled, which is faster and easier to read
    #[arg(long)]
    pub no_shrink: bool,
    /// Shrink without outlining, for a program that has memory to spare. It is then faster, and packs better
    #[arg(long)]
    pub no_outlining: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { segment_limit: SEGMENT_SIZE, stack: None, no_shrink: false, no_outlining: false }
    }
}

/// The sizes of a program, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The resident code segments.
    pub code: u32,
    /// The resident segments of far constants.
    pub far: u32,
    /// Initialised data in the data group.
    pub data: u32,
    /// Zeroed data in the data group.
    pub bss: u32,
    /// The main stack and the interrupt stack, with their reserves.
    pub stack: u32,
    /// The most that the program's own code puts on the main stack.
    pub stack_bound: u32,
    /// All overlays together.
    pub overlays: u32,
    /// The room that overlays share when memory is short, besides the deep end of the stack.
    pub overlay_room: u32,
    /// All that DOS must give, the PSP included.
    pub memory: u32,
    /// The memory in which nothing is loaded twice, unless a rare overlay runs.
    pub usual_memory: u32,
    /// The memory in which nothing is loaded twice at all, though stages of a run may share a place.
    pub steady_memory: u32,
    /// The memory in which every overlay has a place of its own.
    pub ample_memory: u32,
    /// The file.
    pub exe: u32,
    /// How many segments the code takes.
    pub code_segments: usize,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { code, far, data, bss, stack, overlays, overlay_room, memory, exe, .. } = *self;
        let kilobytes = f64::from(memory) / 1024.0;
        write!(out, "memory {memory} ({kilobytes:.1} KB), EXE {exe}: ")?;
        write!(out, "code {code}, far {far}, data {data}, bss {bss}, stack {stack}")?;
        if overlays > 0 {
            let [usual, steady, ample] =
                [self.usual_memory, self.steady_memory, self.ample_memory].map(|bytes| bytes.div_ceil(1024));
            write!(out, ", room {overlay_room} for overlays of {overlays}; ")?;
            write!(
                out,
                "the usual ones stay in {usual} KB, none is loaded twice in {steady} KB, and all stay in {ample} KB"
            )?;
        }
        Ok(())
    }
}

/// A finished program.
#[derive(Clone, Debug)]
pub struct Linked {
    /// The MZ file.
    pub exe: Vec<u8>,
    /// The text of the map file.
    pub map: String,
    /// Its sizes.
    pub summary: Summary,
}

/// Links `object`, the output of `lld -r`.
///
/// `llvm_ir` is the text that the object was compiled from. It tells which functions each call through a pointer can
/// reach. It may be empty, and then any such call can reach any function whose address is taken.
pub fn link(object: &[u8], llvm_ir: &str, options: &Options) -> Result<Linked> {
    let mut program = elf::read(object)?;
    overlay::prepare(&mut program)?;
    let functions = decode::functions(&program)?;
    let stacks = stack::bound(&program, &functions, llvm_ir, options)?;
    let routines = if options.no_shrink {
        functions.values().map(|function| lower::lower(function, &[])).collect::<Result<_>>()?
    } else {
        shrink::routines(&mut program, &stacks, options)?
    };
    let plan = overlay::plan(&mut program, &routines, &stacks)?;
    let layout = layout::lay_out(&program, routines, &stacks, &plan, options.segment_limit.min(SEGMENT_SIZE))?;
    let mut summary = layout.summary(&stacks);
    ensure!(summary.memory <= MEMORY_LIMIT, "the program needs more than 384 KB ({MEMORY_LIMIT} bytes): {summary}");
    let exe = mz::write(&program, &layout, &stacks, &plan)?;
    summary.exe = exe.bytes.len() as u32;
    let map = map::write(&program, &layout, &stacks, &plan, &exe, &summary)?;
    Ok(Linked { exe: exe.bytes, map, summary })
}
