//! Calls to DOS, the BIOS and drivers, and the vector table.

use core::arch::asm;

/// The registers that go into a software interrupt and come out of it. DS and ES go in as the data group, SI as 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    /// Goes into both DI and BP.
    pub pointer: u16,
    pub flags: u16,
}

impl Registers {
    pub fn carry(&self) -> bool {
        self.flags & 0x01 != 0
    }

    pub fn zero(&self) -> bool {
        self.flags & 0x40 != 0
    }
}

/// The offset of something in the data group, as a register takes it.
pub fn near<T: ?Sized>(pointer: *const T) -> u16 {
    pointer.cast::<u8>().expose_provenance() as u16
}

/// Raises interrupt `N`. Handlers may spoil ES and the high half of any register, so all are saved.
///
/// # Safety
/// The function that AX names must touch only memory that the registers point to, and that must be valid for it.
#[inline(never)]
pub unsafe fn raise<const N: u8>(ax: u16, bx: u16, cx: u16, dx: u16, pointer: u16) -> Registers {
    let mut registers = Registers { ax, bx, cx, dx, pointer, flags: 0 };
    // SAFETY: by the caller's promise; every register is put back.
    unsafe {
        asm!("pushal", "pushw %ax", "xchg %ax, %si",
            "mov (%si), %ax", "mov 2(%si), %bx", "mov 4(%si), %cx", "mov 6(%si), %dx", "mov 8(%si), %di",
            "mov %di, %bp", "xor %si, %si", "int ${n}",
            "movzwl %sp, %esp", "pushw %ss", "popw %ds", "pushw %ss", "popw %es", "popw %si",
            "mov %ax, (%si)", "mov %bx, 2(%si)", "mov %cx, 4(%si)", "mov %dx, 6(%si)", "pushfw", "popw 10(%si)",
            "popal", "cld",
            n = const N, in("eax") &raw mut registers, options(att_syntax));
    }
    registers
}

/// Calls a DOS function.
///
/// # Safety
/// As for [`raise`].
#[inline(never)]
pub unsafe fn dos(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    // SAFETY: by the caller's promise.
    unsafe { raise::<0x21>(ax, bx, cx, dx, 0) }
}

/// Calls a DOS function that needs only AX and DX. BX and CX are 0.
///
/// # Safety
/// The function that AX names must take no pointer, and must not free or move the program's memory.
#[inline(never)]
pub unsafe fn ask_dos(ax: u16, dx: u16) -> Registers {
    // SAFETY: by the caller's promise.
    unsafe { dos(ax, 0, 0, dx) }
}

/// Where interrupt `number` goes, as `segment:offset`.
pub fn vector(number: u8) -> u32 {
    super::memory::peek(u32::from(number) * 4)
}

/// Points interrupt `number` at `handler`, through DOS so that a multitasker sees it, and returns where it went.
///
/// # Safety
/// `handler` is an interrupt handler, and is unhooked before it leaves memory.
#[inline(never)]
pub unsafe fn hook(number: u8, handler: u32) -> u32 {
    let old = vector(number);
    // SAFETY: by the caller's promise.
    unsafe {
        asm!("pushal", "push %edx", "popw %dx", "popw %ds", "int $0x21", "pushw %ss", "popw %ds", "popal", "cld",
            in("eax") u32::from(super::function::SET_VECTOR) | u32::from(number), in("edx") handler, options(att_syntax));
    }
    old
}

/// Runs `work` with interrupts off, and turns them on.
#[inline(always)]
pub fn uninterrupted(work: impl FnOnce()) {
    // SAFETY: the flag alone changes.
    unsafe { asm!("cli", options(nostack)) };
    work();
    // SAFETY: as above.
    unsafe { asm!("sti", options(nostack)) };
}
