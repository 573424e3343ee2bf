//! The part of PROBE.COM that sits on the timer, DOS and the idle calls, to count and to provoke faults.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::probe::*;
use super::probe_disk::{self, COMMITTING, OPENING, STDERR};
use super::{Com, Idioms, byte, word};
use crate::{Fault, Multitasker, code};

/// Returns each vector with its handler and the variable that keeps the old one.
pub fn assemble(com: &mut Com, basics: Basics) -> Result<[(u8, u64, u32); 4]> {
    let timer = com.routine(|a| code!(a; count TICKS; chain OLD_08;))?;
    let fault = idle_fault(com)?;
    let doze = doze(com, basics)?;
    let desqview = com.routine(|a| {
        code!(a;
            cmp ax, 0x1000; jne other;
            cmp byte(MULTITASKER), Multitasker::Desqview as u32; jne other;
            count DESQVIEW_CALLS; call fault; call doze; iret;
            @other chain OLD_15;
        )
    })?;
    let multiplex = multiplex(com, basics, fault, doze)?;
    Ok([(0x08, timer, OLD_08), (0x15, desqview, OLD_15), (0x2F, multiplex, OLD_2F), (0x21, dos(com, basics)?, OLD_21)])
}

/// Halts until an interrupt, which is a tick away at most, and adds the timer's counts meanwhile to `ASLEEP`.
fn doze(com: &mut Com, Basics { stamp, .. }: Basics) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            push ax; push bx; push dx;
            mov bx, DOZED_AT; call stamp; sti; hlt; cli; mov bx, WOKE_AT; call stamp;
            mov ax, word(DOZED_AT); sub ax, word(WOKE_AT); add word(ASLEEP), ax; adc word(ASLEEP + 2), 0;
            pop dx; pop bx; pop ax; ret;
        )
    })
}

/// Commits the fault that is armed, if any, on the door's stack.
fn idle_fault(com: &mut Com) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            cmp byte(IDLE_FAULT), Fault::Divide as u32; jb none;
            mov byte(IDLE_FAULT), 0; ja invalid;
            div byte(IDLE_FAULT);
            @none ret;
            @invalid ud2; ret;
        )
    })
}

fn multiplex(com: &mut Com, Basics { put, put_word, stamp, .. }: Basics, fault: u64, doze: u64) -> Result<u64> {
    let stop = com.routine(|a| {
        code!(a;
            mov byte(ERRORLEVEL), bl; mov word(FREE_PARAGRAPHS), cx; mov byte(RESUME), 0;
            mov bx, STOPPED_AT; call stamp;
            mov al, u32::from(STOPPED); call put; mov ax, cs; call put_word;
            @wait sti; hlt; cli; cmp byte(RESUME), 0; je wait;
            iret;
        )
    })?;
    com.routine(|a| {
        code!(a;
            cmp ax, STOP_CALL; jne idle; jmp stop;
            @idle cmp ax, 0x1680; jne other;
            count IDLE_CALLS; call fault;
            cmp byte(MULTITASKER), Multitasker::Windows as u32; jne other;
            call doze; mov al, 0; iret;
            @other chain OLD_2F;
        )
    })
}

/// The ways back from INT 21h.
#[derive(Clone, Copy)]
struct Returns {
    success: u64,
    failure: u64,
}

fn dos(com: &mut Com, basics: Basics) -> Result<u64> {
    let returns = Returns {
        success: com.routine(|a| code!(a; push bp; mov bp, sp; and byte_ptr(bp + 6), 0xFE; pop bp; iret;))?,
        failure: com.routine(|a| code!(a; push bp; mov bp, sp; or byte_ptr(bp + 6), 1; pop bp; iret;))?,
    };
    let tally_read = tally(com, BYTES_READ, returns)?;
    let write = write(com, returns)?;
    let write = stall(com, write)?;
    let write = critical_error(com, write, returns)?;
    let rename = rename_in_turn(com, returns)?;
    let counted: [(&[u32], u32); 3] = [(&[0x42], SEEKS), (&OPENING, OPENS), (&COMMITTING, COMMITS)];
    let count_call = com.routine(|a| {
        for (functions, counter) in counted {
            for &function in functions {
                code!(a; cmp ah, function; jne next; count counter; @next zero_bytes;)?;
            }
        }
        code!(a; cmp ah, 0x56; jne other; cmp byte(RENAME_IN_TURN), 0; je other; jmp rename; @other zero_bytes;)?;
        // A real shell takes the errorlevel from DOS, which gives it out only once.
        code!(a; cmp ah, 0x4C; jne pass; mov byte(LAST_EXIT), al; @pass chain OLD_21;)
    })?;
    let handler = com.routine(|a| {
        code!(a;
            cmp bx, STDERR; jbe no_transfer;
            cmp ah, 0x40; jne no_write; jmp write;
            @no_write cmp ah, 0x3F; jne no_transfer; call_handler OLD_21; jmp tally_read;
            // DESQview answers a request to set the date to "DESQ" with its version.
            @no_transfer cmp ax, 0x2B01; jne other; cmp cx, 0x4445; jne other; cmp dx, 0x5351; jne other;
            cmp byte(MULTITASKER), Multitasker::Desqview as u32; jne other;
            mov bx, 0x0242; iret;
            @other jmp count_call;
        )
    })?;
    probe_disk::assemble(com, basics, handler, returns.success, returns.failure)
}

/// Renames only while it holds a folder, which the host lets just one machine make.
fn rename_in_turn(com: &mut Com, Returns { success, failure }: Returns) -> Result<u64> {
    let name = com.data(b"C:\\RENAMING\0");
    let mut on_folder = |function: u32| {
        com.routine(|a| {
            code!(a;
                push ds; push dx; push ax; push cs; pop ds; mov dx, name; mov ah, function; call_handler OLD_21;
                pop ax; pop dx; pop ds; ret;
            )
        })
    };
    let make = on_folder(0x39)?;
    let remove = on_folder(0x3A)?;
    com.routine(|a| {
        code!(a;
            @again call make; jnc ours; sti; hlt; cli; jmp again;
            @ours call_handler OLD_21; pushf; call remove; popf; jc refused; jmp success;
            @refused jmp failure;
        )
    })
}

/// Adds what DOS has just moved to `total`, and returns its verdict.
fn tally(com: &mut Com, total: u32, Returns { success, failure }: Returns) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            jnc moved; jmp failure;
            @moved add word(total), ax; adc word(total + 2), 0; jmp success;
        )
    })
}

/// Writes no more than the disk has room for. DOS is never asked for 0 bytes unless the door did: that truncates.
fn write(com: &mut Com, returns: Returns) -> Result<u64> {
    let tally = tally(com, BYTES_WRITTEN, returns)?;
    com.routine(|a| {
        code!(a;
            push cx; jcxz pass;
            cmp byte(DISK_LIMITED), 0; je pass;
            cmp cx, word(DISK_ROOM); jbe fits; mov cx, word(DISK_ROOM);
            @fits sub word(DISK_ROOM), cx; jcxz full;
            @pass call_handler OLD_21; pop cx; jmp tally;
            @full pop cx; xor ax, ax; jmp returns.success;
        )
    })
}

/// If armed, never comes back from a write of a sector or more.
fn stall(com: &mut Com, write: u64) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            cmp byte(STALL), u32::from(STALL_ARMED); jne pass; cmp cx, crate::disk::SECTOR; jb pass;
            mov byte(STALL), u32::from(STALLED);
            @for_ever sti; hlt; jmp for_ever;
            @pass jmp write;
        )
    })
}

/// If armed, calls INT 24h with the stack and registers of a write-protected drive C:, and obeys the answer.
fn critical_error(com: &mut Com, write: u64, Returns { success, failure }: Returns) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            cmp byte(CRITICAL_ARMED), 0; je retry;
            mov byte(CRITICAL_ARMED), 0;
            push es; push ds; push bp; push di; push si; push dx; push cx; push bx; push ax;
            mov bp, cs; mov ds, bp; mov es, bp; mov si, DEVICE_HEADER; mov ax, 0x3F02; xor di, di;
            int 0x24; mov byte(CRITICAL_ANSWER), al;
            pop ax; pop bx; pop cx; pop dx; pop si; pop di; pop bp; pop ds; pop es;
            cmp byte(CRITICAL_ANSWER), 1; jb ignore; je retry;
            cmp byte(CRITICAL_ANSWER), 2; je abort;
            mov ax, 5; jmp failure;
            @ignore mov ax, cx; jmp success;
            @abort mov ax, 0x4C00; chain OLD_21;
            @retry jmp write;
        )
    })
}
