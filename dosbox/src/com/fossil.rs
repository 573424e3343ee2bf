//! FOSSIL.COM: a small interrupt-driven driver after FSC-0015, as awkward as the specification allows.
//!
//! Block calls move a few bytes at a time. AX is spoilt where a function returns nothing, and the high half of
//! every general register always. Nothing moves while it is closed, and closing it discards unsent output.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::probe::variables;
use super::{Com, Idioms, VARIABLES, byte, word};
use crate::port::uart::*;
use crate::{Port, code};

pub const SIGNATURE: u32 = 0x1954;
const LAST_FUNCTION: u32 = 0x1B;
const INFO_SIZE: u32 = 19;
/// Input has room enough never to be lost, but a block read takes little of it.
const IN_SIZE: u32 = 4096;
const READ_LIMIT: u32 = 7;
const OUT_SIZE: u32 = 64;
const UART_FIFO: u32 = 16;
const FLOW_CTS: u32 = 0x02;

// What the harness reads and sets.
variables!(VARIABLES; IS_OPEN 1, WEDGED 1, DTR_LOWERED 1, FLOW 1, OPENS 2, CLOSES 2, RATE_SETS 2, SHARED_END);
// Each ring has the place of its first byte and a count.
variables!(SHARED_END;
    IN_FIRST 2, IN_COUNT 2, OUT_FIRST 2, OUT_COUNT 2, MODEM 1, ENABLED 1, OLD_14 4, DISCARD 4, INFO 19, IN_RING
);
const OUT_RING: u32 = IN_RING + IN_SIZE;

/// What the functions are made of. All run with DS = CS and interrupts off, and may change BX, DX and SI.
#[derive(Clone, Copy)]
struct Basics {
    /// Moves bytes between the rings and the UART until it has no interrupt pending. Keeps AX and CX.
    service: u64,
    /// Lets interrupts in, then services.
    wait: u64,
    /// Takes AL from the input, or sets carry.
    take: u64,
    /// Queues AL, or sets carry.
    give: u64,
    /// Puts the status in AX.
    status: u64,
}

pub fn assemble(port: Port, wedged: bool) -> Result<Vec<u8>> {
    let mut com = Com::new(OUT_RING + OUT_SIZE);
    let basics = basics(&mut com, port)?;
    let mut table = [com.routine(|a| a.ret())? as u16; LAST_FUNCTION as usize + 1];
    let functions = [control(&mut com, port, basics)?, transfers(&mut com, basics)?, vec![(0x1B, info(&mut com)?)]];
    for (function, routine) in functions.concat() {
        table[function] = routine as u16;
    }
    let table = com.data(&table.map(u16::to_le_bytes).concat());
    let on_call = on_call(&mut com, port, table, basics)?;
    let on_uart = com.routine(
        |a| code!(a; pusha; push ds; push cs; pop ds; call basics.service; end_interrupt port; pop ds; popa; iret;),
    )?;
    let end = com.here();
    com.finish(|a| {
        code!(a;
            mov byte(WEDGED), u32::from(wedged);
            hook 0x14, on_call, OLD_14;
            hook port.vector(), on_uart, DISCARD;
            write_uart port, &[(FCR, 0x01), (MCR, 0x0B)];
            unmask port;
            stay_resident end;
        )
    })
}

/// INT 14h. Calls for other ports go on to the BIOS.
fn on_call(com: &mut Com, port: Port, table: u32, Basics { service, .. }: Basics) -> Result<u64> {
    let leave = com.routine(|a| {
        for register in [eax, ebx, ecx, edx, esi, edi, ebp] {
            a.or(register, 0xDEAD_0000_u32)?;
        }
        a.iret()
    })?;
    // A short jump over the signature, which belongs at offset 6.
    let [low, high] = (SIGNATURE as u16).to_le_bytes();
    let entry = com.data(&[0xEB, 7, 0, 0, 0, 0, low, high, LAST_FUNCTION as u8]);
    com.routine(|a| {
        code!(a;
            cmp dx, port.index().unwrap_or(0) as u32; jne other;
            cmp ah, LAST_FUNCTION; ja other;
            cmp ah, 0x04; jne keep_bx; mov bx, 0x0500 + LAST_FUNCTION;
            @keep_bx push bx; push cx; push dx; push si; push di; push ds; push cs; pop ds; cld; cli;
            movzx si, ah; shl si, 1; call word_ptr(si + table); call service;
            pop ds; pop di; pop si; pop dx; pop cx; pop bx; jmp leave;
            @other chain OLD_14;
        )
    })?;
    Ok(entry.into())
}

fn basics(com: &mut Com, port: Port) -> Result<Basics> {
    let service = service(com, port)?;
    let wait = com.routine(|a| code!(a; sti; nop; nop; cli; jmp service;))?;
    let take = com.routine(|a| {
        code!(a;
            cmp word(IN_COUNT), 1; jc done;
            mov bx, word(IN_FIRST); mov al, byte_ptr(bx + IN_RING);
            dec word(IN_COUNT); inc bx; and bx, IN_SIZE - 1; mov word(IN_FIRST), bx;
            @done ret;
        )
    })?;
    let give = com.routine(|a| {
        code!(a;
            cmp byte(WEDGED), 0; jne full; mov bx, word(OUT_COUNT); cmp bx, OUT_SIZE; je full;
            inc word(OUT_COUNT); add bx, word(OUT_FIRST); and bx, OUT_SIZE - 1; mov byte_ptr(bx + OUT_RING), al;
            ret;
            @full stc; ret;
        )
    })?;
    let status = com.routine(|a| {
        code!(a;
            call service;
            cmp word(IN_COUNT), 0; setne ah;
            cmp byte(WEDGED), 0; jne modem; cmp word(OUT_COUNT), OUT_SIZE; je modem;
            or ah, ROOM;
            cmp word(OUT_COUNT), 0; jne modem;
            // As in BNU, what is in the UART counts as sent, and closing discards it.
            or ah, ALL_SENT;
            // Bit 7 is carrier. Bit 3 is set while the port is open, as in BNU and X00.
            @modem mov al, byte(MODEM); and al, 0x80; cmp byte(IS_OPEN), 0; je done; or al, 0x08;
            @done ret;
        )
    })?;
    Ok(Basics { service, wait, take, give, status })
}

fn service(com: &mut Com, port: Port) -> Result<u64> {
    // With the ring full, input waits in the UART and its interrupt is turned off.
    let receive = com.routine(|a| {
        code!(a;
            @next mov ah, 0x0A; mov bx, word(IN_COUNT); cmp bx, IN_SIZE; je enable;
            inc ah; read_port port.base + LSR; test al, RECEIVED; jz enable;
            read_port port.base + DATA;
            inc word(IN_COUNT); add bx, word(IN_FIRST); and bx, IN_SIZE - 1; mov byte_ptr(bx + IN_RING), al;
            jmp next;
            @enable cmp ah, byte(ENABLED); je done;
            mov al, ah; mov byte(ENABLED), al; write_port port.base + IER;
            @done ret;
        )
    })?;
    let transmit = com.routine(|a| {
        code!(a;
            test byte(FLOW), FLOW_CTS; jz free; test byte(MODEM), u32::from(CTS); jz done;
            @free read_port port.base + LSR; test al, ROOM; jz done;
            mov cx, UART_FIFO;
            @next cmp word(OUT_COUNT), 0; je done;
            mov bx, word(OUT_FIRST); mov al, byte_ptr(bx + OUT_RING); write_port port.base + DATA;
            dec word(OUT_COUNT); inc bx; and bx, OUT_SIZE - 1; mov word(OUT_FIRST), bx;
            loop_ next;
            @done ret;
        )
    })?;
    com.routine(|a| {
        code!(a;
            push ax; push cx;
            @again read_port port.base + MSR; mov byte(MODEM), al;
            cmp byte(IS_OPEN), 0; je done;
            call receive; call transmit;
            read_port port.base + IIR; test al, 1; jz again;
            @done pop cx; pop ax; ret;
        )
    })
}

/// The functions that move no data, by number.
fn control(com: &mut Com, port: Port, Basics { wait, status, .. }: Basics) -> Result<Vec<(usize, u64)>> {
    let spoil = com.routine(|a| code!(a; mov ax, 0xBAD0; ret;))?;
    let rates = [19_200, 38_400, 300, 600, 1200, 2400, 4800, 9600];
    let divisors = com.data(&rates.map(|rate| ((TOP_RATE / rate) as u16).to_le_bytes()).concat());
    let set_rate = com.routine(|a| {
        code!(a;
            inc word(RATE_SETS); mov cl, al; movzx bx, al; shr bx, 5; shl bx, 1;
            write_uart port, &[(LCR, 0x80)];
            mov ax, word_ptr(bx + divisors); write_port port.base + DATA; mov al, ah; write_port port.base + IER;
            mov al, cl; and al, 0x1F; write_port port.base + LCR; jmp status;
        )
    })?;
    let set_dtr = com.routine(|a| {
        code!(a;
            test al, al; setnz ah; jnz set; mov byte(DTR_LOWERED), 1;
            @set read_port port.base + MCR; and al, 0xFE; or al, ah; write_port port.base + MCR; jmp spoil;
        )
    })?;
    let purge_output = com.routine(|a| code!(a; mov word(OUT_COUNT), 0; jmp spoil;))?;
    let purge_input = com.routine(|a| code!(a; mov word(IN_COUNT), 0; jmp spoil;))?;
    let open = com.routine(|a| {
        code!(a;
            inc word(OPENS); mov byte(IS_OPEN), 1; mov byte(FLOW), 0;
            call purge_output; call purge_input; mov al, 1; call set_dtr;
            mov ax, SIGNATURE; ret;
        )
    })?;
    let close = com.routine(|a| {
        code!(a;
            inc word(CLOSES); mov byte(IS_OPEN), 0; mov byte(ENABLED), 0; write_uart port, &[(IER, 0), (FCR, 0x05)];
            jmp purge_output;
        )
    })?;
    let flush = com.routine(|a| code!(a; @again call wait; call status; test ah, ALL_SENT; jz again; jmp spoil;))?;
    let set_flow = com.routine(|a| code!(a; mov byte(FLOW), al; jmp spoil;))?;
    Ok(vec![
        (0x00, set_rate),
        (0x03, status),
        (0x04, open),
        (0x05, close),
        (0x06, set_dtr),
        (0x08, flush),
        (0x09, purge_output),
        (0x0A, purge_input),
        (0x0F, set_flow),
    ])
}

/// The functions that move data, by number.
fn transfers(com: &mut Com, Basics { wait, take, give, status, .. }: Basics) -> Result<Vec<(usize, u64)>> {
    let send = com.routine(|a| code!(a; @again call wait; call give; jc again; jmp status;))?;
    let receive = com.routine(|a| code!(a; @again call wait; call take; jc again; mov ah, 0; ret;))?;
    let try_send = com.routine(|a| code!(a; call give; setnc al; mov ah, 0; ret;))?;
    let peek = com.routine(|a| {
        code!(a;
            mov ax, 0xFFFF; cmp word(IN_COUNT), 0; je done;
            mov bx, word(IN_FIRST); movzx ax, byte_ptr(bx + IN_RING);
            @done ret;
        )
    })?;
    let read_block = com.routine(|a| {
        code!(a;
            xor si, si;
            @next cmp si, cx; je done; cmp si, READ_LIMIT; je done;
            call take; jc done; stosb; inc si; jmp next;
            @done mov ax, si; ret;
        )
    })?;
    let write_block = com.routine(|a| {
        code!(a;
            xor si, si;
            @next cmp si, cx; je done;
            mov al, byte_ptr(di).es(); call give; jc done; inc di; inc si; jmp next;
            @done mov ax, si; ret;
        )
    })?;
    Ok(vec![(0x01, send), (0x02, receive), (0x0B, try_send), (0x0C, peek), (0x18, read_block), (0x19, write_block)])
}

/// Function 1Bh: copies up to CX bytes about the driver and its buffers to ES:DI.
fn info(com: &mut Com) -> Result<u64> {
    let name = com.data(b"Doorjamb test FOSSIL\0");
    com.routine(|a| {
        code!(a;
            mov word(INFO), INFO_SIZE; mov word(INFO + 2), 0x0105; mov word(INFO + 4), name; mov word(INFO + 6), cs;
            mov ax, IN_SIZE; mov word(INFO + 8), ax; sub ax, word(IN_COUNT); mov word(INFO + 10), ax;
            mov ax, OUT_SIZE; mov word(INFO + 12), ax; sub ax, word(OUT_COUNT);
            cmp byte(WEDGED), 0; je room; xor ax, ax;
            // 80 by 25, and 38,400 bps at 8N1, which is what drivers say of any locked port.
            @room mov word(INFO + 14), ax; mov word(INFO + 16), 25 << 8 | 80; mov byte(INFO + 18), 0x23;
            cmp cx, INFO_SIZE; jbe copy; mov cx, INFO_SIZE;
            @copy mov ax, cx; mov si, INFO; jcxz done;
            @next movsb; loop_ next;
            @done ret;
        )
    })
}
