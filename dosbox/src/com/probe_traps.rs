//! The part of PROBE.COM that gives a UART in Bochs or QEMU a modem, and can make it an 8250. Pentium code.
//!
//! Neither emulator lets the host move carrier or CTS, see DTR, or take the FIFO away. So I/O breakpoints on four
//! registers raise INT 1 after each access, in virtual-8086 mode too, and the handler corrects what was read or written.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::probe::*;
use super::{Com, Idioms, byte};
use crate::port::uart::*;
use crate::{Port, code};

const OUT_DX_AL: u32 = 0xEE;
const DEBUG_EXTENSIONS: u32 = 0x08;
/// All four breakpoints, each on one I/O port.
const FOUR_PORTS: u32 = 0x2222_00AA;
const MODEM_INTERRUPTS: u32 = 0x08;

/// Returns the routine that sets the traps.
pub fn assemble(com: &mut Com, Port { base, .. }: Port, fifo: bool) -> Result<u64> {
    let at = |register| u32::from(base + register);
    let after_read = com.routine(|a| {
        code!(a;
            cmp dx, at(MSR); jne other;
            mov al, byte(SIGNAL_CHANGES); test al, al; jz steady; mov byte(SIGNAL_CHANGES), 0;
            @steady or al, byte(SIGNALS); ret;
            // With nothing else pending, a change of signals is.
            @other cmp dx, at(IIR); jne done; cmp byte(SIGNAL_CHANGES), 0; je done; test al, 1; jz done;
            push ax; read_port base + IER; test al, MODEM_INTERRUPTS; pop ax; jz done;
            and al, 0xC0;
            @done zero_bytes;
        )?;
        if !fifo {
            code!(a; cmp dx, at(SCRATCH); jne done; mov al, 0xFF; @done zero_bytes;)?;
        }
        a.ret()
    })?;
    let after_write = com.routine(|a| {
        if !fifo {
            code!(a; cmp dx, at(FCR); jne other; push ax; mov al, 0; out dx, al; pop ax; @other zero_bytes;)?;
        }
        code!(a;
            cmp dx, at(MCR); jne done; cmp byte(SIGNALS), 0; je done;
            push ax; and al, 1; cmp al, byte(DTR); mov byte(DTR), al; pop ax; jae done;
            mov byte(DTR_FELL), 1;
            @done ret;
        )
    })?;
    let on_trap = com.routine(|a| {
        code!(a;
            cmp byte(IN_TRAP), 0; jne leave; mov byte(IN_TRAP), 1;
            push bp; mov bp, sp; push ds; lds bp, dword_ptr(bp + 2);
            movzx bp, byte_ptr(bp - 1).ds(); pop ds; push dx; cmp bp, OUT_DX_AL; je written;
            call after_read; jmp done;
            @written call after_write;
            @done pop dx; pop bp; mov byte(IN_TRAP), 0;
            @leave iret;
        )
    })?;
    com.routine(|a| {
        code!(a;
            mov byte(SIGNALS), u32::from(CARRIER | DSR | CTS);
            hook 1, on_trap, DISCARD;
            mov eax, cr4; or eax, DEBUG_EXTENSIONS; mov cr4, eax;
            mov eax, at(IIR); mov dr0, eax; mov eax, at(MCR); mov dr1, eax;
            mov eax, at(MSR); mov dr2, eax; mov eax, at(SCRATCH); mov dr3, eax;
            mov eax, FOUR_PORTS; mov dr7, eax;
            ret;
        )
    })
}
