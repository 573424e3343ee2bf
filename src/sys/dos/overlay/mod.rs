//! Keeps in memory what the innermost active overlay needs: see `docs/linker.md`.
//!
//! An overlay is a set of pieces, each of which has one place for the whole run. A gate calls `open_overlay` before an
//! overlay's entry and `close_overlay` after it, and each reads whichever pieces are missing for the code that runs next.

mod constants;
mod exe;
mod format;
mod pieces;

pub use constants::{copy_from_file, find};
pub use exe::LAST_WORDS;
pub use pieces::{place_pieces, read_ahead};

use super::memory::Global;
use core::arch::{asm, global_asm};
use format::{PSP_PARAGRAPHS, Row, rows, table};

/// The most overlays that can be active at once.
const DEEPEST_NESTING: usize = 20;

/// An active overlay.
#[derive(Clone, Copy)]
struct Visit {
    /// Where its entry was called from.
    caller: u32,
    row: u16,
    /// The stack pointer when it was entered.
    stack: u16,
}

/// The active overlays, from the outside in.
static VISITS: [Global<Visit>; DEEPEST_NESTING] = [const { Global::new(Visit { caller: 0, row: 0, stack: 0 }) }; _];
static NESTING: Global<usize> = Global::new(0);

/// The entry of the overlay that has all that `work` can reach.
#[inline(never)]
pub fn enter<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the linker takes these calls out, and makes them from a gate around this function.
    unsafe { asm!("calll open_overlay", "calll close_overlay", options(att_syntax)) };
    work()
}

/// The same for an overlay that is rare.
#[inline(never)]
pub fn enter_rare<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the linker takes these calls out, and makes the first two from a gate around this function.
    unsafe { asm!("calll open_overlay", "calll close_overlay", "calll rare_overlay", options(att_syntax)) };
    work()
}

/// The same for one that has room beside its callers.
#[inline(never)]
pub fn enter_tepid<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the linker takes these calls out, and makes the first two from a gate around this function.
    unsafe { asm!("calll open_overlay", "calll close_overlay", "calll tepid_overlay", options(att_syntax)) };
    work()
}

/// The same for one that is read together with the other early ones.
#[inline(never)]
pub fn enter_early<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: the linker takes these calls out, and makes the first two from a gate around this function.
    unsafe { asm!("calll open_overlay", "calll close_overlay", "calll early_overlay", options(att_syntax)) };
    work()
}

// Arguments and results may be in any register. A gate pushes a row's number before it calls the first of these, which
// takes that and the gate's own return address off the stack. The gate jumps to the second, which returns there.
global_asm!(
    r#"
    .section .text.overlay.open,"ax"
    .globl open_overlay
open_overlay:
    pushal
    movzwl 36(%esp), %eax
    leal 38(%esp), %ecx
    pushl %ecx
    pushl %eax
    calll {open}
    addw $8, %sp
    popal
    retl $6

    .section .text.overlay.close,"ax"
    .globl close_overlay
close_overlay:
    pushl %eax
    pushal
    calll {close}
    movl %eax, 32(%esp)
    popal
    retl

    .section .text.overlay.rare,"ax"
    .globl rare_overlay
rare_overlay:
    retl

    .section .text.overlay.tepid,"ax"
    .globl tepid_overlay
tepid_overlay:
    retl

    .section .text.overlay.early,"ax"
    .globl early_overlay
early_overlay:
    retl
"#,
    open = sym open,
    close = sym close,
    options(att_syntax)
);

extern "C" fn open(row: u16, caller: &u32) {
    crate::sys::hot();
    VISITS[NESTING.get()].set(Visit { caller: *caller, row, stack: core::ptr::from_ref(caller).addr() as u16 });
    NESTING.set(NESTING.get() + 1);
    serve_innermost();
}

/// Gives the address to return to.
extern "C" fn close() -> u32 {
    crate::sys::hot();
    NESTING.set(NESTING.get() - 1);
    serve_innermost();
    VISITS[NESTING.get()].get().caller
}

#[inline(never)]
fn serve_innermost() {
    crate::sys::hot();
    let outside = Visit { caller: 0, row: rows::OUTSIDE, stack: pieces::stack_top() };
    let visit = VISITS.get(NESTING.get().wrapping_sub(1)).map_or(outside, |visit| visit.get());
    let row = Row::numbered(visit.row);
    pieces::provide(row, visit.stack.saturating_sub(row.stack()));
}

/// Forgets the active overlays, for code that has started again on an empty stack.
fn leave_all() {
    if NESTING.take() != 0 {
        serve_innermost();
    }
}

/// The paragraphs that the program asks DOS for, its PSP included.
pub fn ample_paragraphs() -> u16 {
    PSP_PARAGRAPHS + table().ample + table().spare_memory
}

/// The paragraphs that DOS must give the program, its PSP included.
pub fn least_paragraphs() -> u16 {
    PSP_PARAGRAPHS + table().least
}
