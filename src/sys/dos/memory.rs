//! Memory outside the data group, and statics inside it.

use super::overlay;
use core::arch::asm;
use core::cell::Cell;

/// # Safety
/// `from` is the address of a far constant and `to` is in the data group, and both are valid for `count` bytes.
#[inline(never)]
pub unsafe fn copy_far(from: *const u8, to: *mut u8, count: usize) {
    crate::sys::hot();
    let Some(from) = overlay::find(from) else {
        // SAFETY: by the caller's promise.
        return unsafe { overlay::copy_from_file(from, to, count) };
    };
    // SAFETY: by the caller's promise. ESI cannot be an operand, and nobody promises to keep FS.
    unsafe {
        asm!("xchg %ax, %si", "rol $16, %eax", "mov %ax, %fs", "rol $16, %eax",
            "rep movsb %fs:(%si), %es:(%di)", "mov %ax, %si",
            inout("eax") from => _, inout("edi") to => _, inout("ecx") count => _, options(att_syntax, nostack));
    }
}

/// # Safety
/// `from` is the address of a byte of a far constant.
#[inline(always)]
pub unsafe fn read_far_byte(from: *const u8) -> u8 {
    crate::sys::hot();
    let Some(from) = overlay::find(from) else {
        let mut byte = 0;
        // SAFETY: by the caller's promise.
        unsafe { copy_far(from, &raw mut byte, 1) };
        return byte;
    };
    let byte;
    // SAFETY: by the caller's promise.
    unsafe {
        asm!("push {from}", "popw %fs", "popw %fs", "movb %fs:({offset}), {byte}", from = in(reg) from,
            offset = in(reg) from.addr() & 0xFFFF, byte = lateout(reg_byte) byte, options(att_syntax, readonly, pure));
    }
    byte
}

/// Reads four bytes at `segment:offset` in one instruction, so that no interrupt comes between them.
#[inline(never)]
pub fn peek(address: u32) -> u32 {
    let value;
    // SAFETY: real mode lets a program read any address, and this writes nothing.
    unsafe {
        asm!("push %ebx", "popw %bx", "popw %fs", "movl %fs:(%bx), %eax",
            in("ebx") address, out("eax") value, options(att_syntax));
    }
    value
}

/// A static that the program changes. No interrupt handler may touch one while the program does.
pub struct Global<T>(Cell<T>);

// SAFETY: DOS has one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }
}

impl<T> core::ops::Deref for Global<T> {
    type Target = Cell<T>;

    fn deref(&self) -> &Cell<T> {
        &self.0
    }
}
