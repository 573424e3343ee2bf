//! PROBE.COM: a resident monitor that the harness drives over a null modem of its own. It is 8086
//! code, but for its traps.
//!
//! A request is six words: the offset of a routine, and AX, BX, CX, DX and SI for it. The probe sends [`REPLY`]
//! and runs the routine inside its interrupt handler, with DS and ES its own. Unasked, it sends [`STOPPED`] and
//! its segment whenever STOP.COM runs. A *stamp* is the timer's count, then 32 bits of ticks.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::{Com, Idioms, VARIABLES, byte, probe_hooks, probe_traps, word};
use crate::port::uart::{self, *};
use crate::{Port, code};

pub const REPLY: u8 = b'R';
pub const STOPPED: u8 = b'S';
/// `CRITICAL_ANSWER` until a handler has answered.
pub const NO_ANSWER: u8 = 0xFF;
/// `STALL` while the probe waits for a write, and once it has stopped the program there.
pub const STALL_ARMED: u8 = 1;
pub const STALLED: u8 = 2;
/// AX of STOP.COM's INT 2Fh, with the errorlevel in BL and free paragraphs in CX.
pub const STOP_CALL: u32 = 0xD44A;

/// Lays variables out one after another, each given with its size.
macro_rules! variables {
    ($start:expr; $end:ident) => { pub const $end: u32 = $start; };
    ($start:expr; $name:ident $size:literal, $($rest:tt)*) => {
        pub const $name: u32 = $start;
        variables!($name + $size; $($rest)*);
    };
}
pub(crate) use variables;

// What `status` sends.
variables!(VARIABLES;
    NOW 6, DOOR_LSR 1, KEYS_WAITING 1,
    IDLE_CALLS 4, DESQVIEW_CALLS 4, BYTES_READ 4, BYTES_WRITTEN 4, SEEKS 4, OPENS 4, COMMITS 4,
    ACCESSES 4, LONGEST_LOCK 4, LONGEST_INNER_LOCK 4,
    STATUS_END
);
// What the harness reads and sets.
variables!(STATUS_END;
    HELD 1, RESUME 1, MULTITASKER 1, IDLE_FAULT 1, CRITICAL_ARMED 1, CRITICAL_ANSWER 1, DISK_LIMITED 1, DISK_ROOM 2,
    STALL 1, RENAME_IN_TURN 1, SIGNALS 1, SIGNAL_CHANGES 1, DTR 1, DTR_FELL 1,
    ERRORLEVEL 1, LAST_EXIT 1, FREE_PARAGRAPHS 2, STOPPED_AT 6,
    WAS_SENT 1, HAS_SENT 1, TIMED_FROM 6, FIRST_BYTE 6, LAST_BYTE 6, COUNTED_AT_LAST_BYTE 32, ASLEEP 4, WOKE_AT 6,
    SHARED_END
);
// The probe's own.
variables!(SHARED_END;
    TICKS 4, SEGMENT 2, THEIR_STACK 4, REQUEST 12, TARGET 4, DISCARD 4, OLD_08 4, OLD_15 4, OLD_21 4, OLD_2F 4,
    DEVICE_HEADER 18, DOZED_AT 6,
    DISK_TIME 4, HEAD_HANDLE 2, HEAD_AT 4, LOCK_HANDLE 2, LOCK_STAMP 6, LOCKED_AT 4,
    INNER_LOCK_HANDLE 2, INNER_LOCKED_AT 4, HANDLES 256,
    PRIVATE_END
);
/// How many handles have a record of their own in `HANDLES`.
pub const HANDLE_COUNT: u32 = 32;
const STACK_TOP: u32 = PRIVATE_END.next_multiple_of(2) + 1024;
/// QEMU is very slow to write to a page that holds code. So with traps, this flag and the stack lie a page from any.
pub const IN_TRAP: u32 = STACK_TOP + PAGE;
const PAGE: u32 = 4096;

/// The UARTs that the probe must know.
#[derive(Clone, Copy)]
pub struct Wiring {
    pub door: Port,
    pub link: Port,
    /// What goes into its FCR.
    pub link_fifo: u8,
    /// Sends to nowhere, for the sake of its steady interrupts.
    pub metronome: Port,
    /// Whether the probe plays the door's modem.
    pub traps: bool,
    /// Whether the traps let the door's UART keep its FIFO.
    pub fifo: bool,
}

/// What a request can run.
#[derive(Clone, Copy)]
pub struct Routines {
    /// Sends CX bytes from DX:SI.
    pub peek: u64,
    /// Stores the CX bytes that follow the request at DX:SI.
    pub poke: u64,
    /// Sends what port DX reads.
    pub read_port: u64,
    /// Writes AL to port DX.
    pub write_port: u64,
    /// Calls interrupt SI, and sends AX, BX, CX, DX, ES and BP.
    pub interrupt: u64,
    /// Sends the status byte of the 8254's first timer. Then it reads the count many times, and sends how often the
    /// first byte of a reading changed, and how often the second.
    pub timer: u64,
    /// Sends the variables up to `STATUS_END`.
    pub status: u64,
    /// Ends a hold, stamps `TIMED_FROM` and starts the metronome.
    pub time_now: u64,
    /// The same, once the door's UART has a byte.
    pub time_key: u64,
}

/// What the other routines are made of.
#[derive(Clone, Copy)]
pub struct Basics {
    /// Receives AL. Changes DX.
    get: u64,
    /// Sends AL. Changes DX.
    pub put: u64,
    /// Sends AX. Changes AL and DX.
    pub put_word: u64,
    /// Writes a stamp at CS:BX. Interrupts must be off. Changes AX and DX.
    pub stamp: u64,
}

pub fn assemble(wiring: Wiring) -> Result<(Vec<u8>, Routines)> {
    let Wiring { door, link, metronome, traps, fifo, link_fifo } = wiring;
    let mut com = if traps { Com::new(IN_TRAP + PAGE) } else { Com::for_8086(STACK_TOP) };
    let stack_top = if traps { IN_TRAP } else { STACK_TOP };
    let basics = basics(&mut com, link)?;
    let routines = routines(&mut com, wiring, basics)?;
    let on_request = on_request(&mut com, link, stack_top, basics)?;
    let on_beat = on_beat(&mut com, wiring, basics)?;
    let hooks = probe_hooks::assemble(&mut com, basics)?;
    let set_traps = traps.then(|| probe_traps::assemble(&mut com, door, fifo)).transpose()?;
    let end = com.here();
    let image = com.finish(|a| {
        for (vector, handler, saved) in hooks {
            a.hook(vector, handler, saved)?;
        }
        set_traps.map_or(Ok(()), |routine| a.call(routine))?;
        code!(a;
            mov word(SEGMENT), cs; mov byte(CRITICAL_ANSWER), u32::from(NO_ANSWER);
            // Mode 2 ticks at the BIOS's rate too, but counts down only once in a tick.
            mov al, 0x34; out 0x43, al; mov al, 0; out 0x40, al; out 0x40, al;
            hook link.vector(), on_request, DISCARD;
            hook metronome.vector(), on_beat, DISCARD;
            write_uart link, &uart::set_rate(1, 0x03);
            write_uart link, &[(FCR, link_fifo), (MCR, 0x0B), (IER, 0x01)];
            write_uart metronome, &[(MCR, 0x08)];
            unmask link; unmask metronome;
            stay_resident end;
        )
    })?;
    Ok((image, routines))
}

fn basics(com: &mut Com, link: Port) -> Result<Basics> {
    let get = com.routine(|a| {
        code!(a;
            @wait read_port link.base + LSR; test al, RECEIVED; jz wait;
            read_port link.base + DATA; ret;
        )
    })?;
    let put = com.routine(|a| {
        code!(a;
            push ax;
            @wait read_port link.base + LSR; test al, ROOM; jz wait;
            pop ax; write_port link.base + DATA; ret;
        )
    })?;
    let put_word = com.routine(|a| code!(a; call put; mov al, ah; jmp put;))?;
    // A tick that waits at the controller has happened; one that comes while the count is read means try again.
    let stamp = com.routine(|a| {
        code!(a;
            @again mov al, 0x0A; out 0x20, al; in_ al, 0x20; mov dl, al;
            mov al, 0; out 0x43, al; in_ al, 0x40; mov ah, al; in_ al, 0x40; xchg al, ah;
            mov word_ptr(bx).cs(), ax;
            in_ al, 0x20; xor al, dl; test al, 1; jnz again;
            and dx, 1;
            mov ax, word(TICKS); add ax, dx; mov word_ptr(bx + 2).cs(), ax;
            mov ax, word(TICKS + 2); adc ax, 0; mov word_ptr(bx + 4).cs(), ax;
            ret;
        )
    })?;
    Ok(Basics { get, put, put_word, stamp })
}

fn routines(com: &mut Com, wiring: Wiring, Basics { get, put, put_word, stamp }: Basics) -> Result<Routines> {
    let peek = com.routine(|a| code!(a; mov ds, dx; jcxz done; @next lodsb; call put; loop_ next; @done ret;))?;
    let poke =
        com.routine(|a| code!(a; mov es, dx; mov di, si; jcxz done; @next call get; stosb; loop_ next; @done ret;))?;
    let read_port = com.routine(|a| code!(a; in_ al, dx; jmp put;))?;
    let write_port = com.routine(|a| code!(a; out dx, al; ret;))?;
    let interrupt = com.routine(|a| {
        code!(a;
            xor di, di; mov es, di; shl si, 1; shl si, 1;
            push word_ptr(si).es(); pop word(TARGET); push word_ptr(si + 2).es(); pop word(TARGET + 2);
            call_handler TARGET; cli; cld;
            push bp; push es; push dx; push cx; push bx; push ax;
            mov cx, 6;
            @next pop ax; call put_word; loop_ next;
            ret;
        )
    })?;
    let status = com.routine(|a| {
        code!(a;
            mov bx, NOW; call stamp;
            read_port wiring.door.base + LSR; mov byte(DOOR_LSR), al;
            // The head and tail of the BIOS's keyboard buffer.
            mov ax, 0x40; mov es, ax; mov al, byte_ptr(0x1A).es(); xor al, byte_ptr(0x1C).es();
            mov byte(KEYS_WAITING), al;
            mov dx, cs; mov si, NOW; mov cx, STATUS_END - NOW; jmp peek;
        )
    })?;
    let time_now = com.routine(|a| {
        code!(a;
            mov byte(WAS_SENT), ALL_SENT; mov byte(HAS_SENT), 0; mov byte(HELD), 0;
            mov bx, TIMED_FROM; call stamp;
            write_uart wiring.metronome, &[(IER, 0x02)]; ret;
        )
    })?;
    let time_key =
        com.routine(|a| code!(a; @wait read_port wiring.door.base + LSR; test al, RECEIVED; jz wait; jmp time_now;))?;
    let timer = com.routine(|a| {
        code!(a;
            mov al, 0xE2; out 0x43, al; in_ al, 0x40; call put;
            xor si, si; xor di, di; mov cx, 256;
            @next mov al, 0; out 0x43, al; in_ al, 0x40; mov ah, al; in_ al, 0x40;
            cmp ah, bh; je first_same; inc si;
            @first_same cmp al, bl; je second_same; inc di;
            @second_same mov bx, ax; loop_ next;
            mov ax, si; call put_word; mov ax, di; jmp put_word;
        )
    })?;
    Ok(Routines { timer, peek, poke, read_port, write_port, interrupt, status, time_now, time_key })
}

/// Serves requests on the probe's own stack. While `HELD` is set it does not return, so the door stands still.
fn on_request(com: &mut Com, link: Port, stack_top: u32, Basics { get, put, .. }: Basics) -> Result<u64> {
    let serve = com.routine(|a| {
        code!(a;
            cld; push cs; pop ds; push cs; pop es;
            mov di, REQUEST; mov cx, 12;
            @next call get; stosb; loop_ next;
            mov al, u32::from(REPLY); call put;
            mov ax, word(REQUEST + 2); mov bx, word(REQUEST + 4); mov cx, word(REQUEST + 6);
            mov dx, word(REQUEST + 8); mov si, word(REQUEST + 10);
            jmp word(REQUEST);
        )
    })?;
    com.routine(|a| {
        code!(a;
            mov word(THEIR_STACK), sp; mov word(THEIR_STACK + 2), ss; mov ss, word(SEGMENT); mov sp, stack_top;
            push ax; push bx; push cx; push dx; push si; push di; push bp; push ds; push es;
            @look read_port link.base + LSR; test al, RECEIVED; jz nothing;
            call serve; jmp look;
            @nothing cmp byte(HELD), 0; jne look;
            end_interrupt link;
            pop es; pop ds; pop bp; pop di; pop si; pop dx; pop cx; pop bx; pop ax;
            mov ss, word(THEIR_STACK + 2); mov sp, word(THEIR_STACK);
            iret;
        )
    })
}

/// Stamps the first time that the door's transmitter is seen to start, and the last time that it is seen to stop. It
/// keeps the counters of that moment.
fn on_beat(com: &mut Com, Wiring { door, metronome, .. }: Wiring, Basics { stamp, .. }: Basics) -> Result<u64> {
    com.routine(|a| {
        code!(a;
            push ax; push dx;
            read_port door.base + LSR; and al, ALL_SENT; cmp al, byte(WAS_SENT); je done;
            mov byte(WAS_SENT), al;
            push bx; mov bx, LONGEST_LOCK - IDLE_CALLS;
            @copy mov ax, word_ptr(bx + (IDLE_CALLS - 2)).cs(); mov word_ptr(bx + (COUNTED_AT_LAST_BYTE - 2)).cs(), ax;
            sub bx, 2; jnz copy;
            mov bx, LAST_BYTE;
            cmp byte(HAS_SENT), 0; jne record;
            mov byte(HAS_SENT), 1; mov bx, FIRST_BYTE;
            @record call stamp; pop bx;
            @done write_port metronome.base + DATA; end_interrupt metronome;
            pop dx; pop ax; iret;
        )
    })
}
