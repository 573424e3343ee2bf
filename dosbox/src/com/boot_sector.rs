//! The boot sector that is all of the stand-in DOS inside the machine. The host does the rest.
//!
//! At boot and at each INT 21h it sends the registers, then obeys orders until it is told to go on. An order is four
//! words: its kind, a segment, an offset and a length.

use anyhow::{Result, ensure};
use iced_x86::code_asm::*;

use super::probe::Wiring;
use super::{Com, Idioms, VARIABLES, word};
use crate::code;
use crate::port::uart::{self, *};

/// The segment in which the BIOS's load address is offset 100h.
pub const SEGMENT: u16 = 0x07B0;
/// Where the registers are kept: as PUSHA leaves them, then DS, ES, IP, CS, flags, SP and SS.
pub const FRAME: u16 = 0xE0;
pub const FRAME_WORDS: usize = 15;
const IP: u32 = FRAME as u32 + 20;
const CS: u32 = IP + 2;
const FLAGS: u32 = IP + 4;
const SP: u32 = IP + 6;
const SS: u32 = IP + 8;
const STACK_TOP: u32 = 0x7000;

/// Goes on with the registers in the frame.
pub const GO: u16 = 0;
/// Sends bytes from memory.
pub const PEEK: u16 = 1;
/// Stores the bytes that follow.
pub const POKE: u16 = 2;
/// Shows the bytes that follow, through the BIOS.
pub const SHOW: u16 = 3;

/// It polls the UART that shares an interrupt line with the probe's.
pub fn assemble(Wiring { link: probe, link_fifo, .. }: Wiring) -> Result<Vec<u8>> {
    let link = probe.twin();
    let mut com = Com::new(VARIABLES);
    let own_segment = com.data(&SEGMENT.to_le_bytes());
    let get = com.routine(
        |a| code!(a; @wait read_port link.base + LSR; test al, RECEIVED; jz wait; read_port link.base + DATA; ret;),
    )?;
    let get_word = com.routine(|a| code!(a; call get; mov ah, al; call get; xchg al, ah; ret;))?;
    let on_call = com.routine(|a| {
        code!(a;
            pop word(IP); pop word(CS); pop word(FLAGS); mov word(SP), sp; mov word(SS), ss;
            mov ss, word(own_segment); mov sp, IP; push es; push ds; pusha;
            mov si, sp; push cs; pop ds; mov cx, 2 * FRAME_WORDS as u32;
            xor ax, ax; mov ss, ax; mov sp, STACK_TOP; cld;
            @peek read_port link.base + LSR; test al, ROOM; jz peek; lodsb; write_port link.base + DATA; loop_ peek;
            @order call get_word; mov bx, ax; call get_word; mov ds, ax; mov es, ax;
            call get_word; mov si, ax; mov di, ax; call get_word; mov cx, ax;
            cmp bl, u32::from(PEEK); jb go; je peek; cmp bl, u32::from(POKE); jne show;
            @poke call get; stosb; loop_ poke; jmp order;
            @show call get; mov ah, 0x0E; mov bx, 7; int 0x10; loop_ show; jmp order;
            // Our UART may have lowered the line that the probe's had raised. This raises it again.
            @go read_port probe.base + IER; mov ah, al; mov al, 0; out dx, al; mov al, ah; out dx, al;
            mov ss, word(own_segment); mov sp, u32::from(FRAME); popa; pop ds; pop es;
            mov ss, word(SS); mov sp, word(SP); push word(FLAGS); push word(CS); push word(IP);
            iret;
        )
    })?;
    let mut sector = com.finish(|a| {
        code!(a;
            write_uart link, &uart::set_rate(1, 0x03); write_uart link, &[(FCR, link_fifo)];
            xor ax, ax; mov ds, ax; mov dword_ptr(0x21 * 4), u32::from(SEGMENT) << 16 | on_call as u32;
            int 0x21;
        )
    })?;
    ensure!(sector.len() <= 510, "the boot sector has outgrown its 510 bytes");
    sector.resize(510, 0);
    sector.extend([0x55, 0xAA]);
    Ok(sector)
}
