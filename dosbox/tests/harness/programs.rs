//! The DOS programs that the tests run.

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::com::{Com, Emitted, Idioms, VARIABLES, byte};
use doorjamb_dosbox::{Drive, Machine, Port, code};

/// The errorlevel of a door that has lost carrier.
pub const LOST: u8 = 3;
/// The key that makes a door end with errorlevel 0.
pub const QUIT: &str = "\x11";
/// The key that makes a door think, and then send [`LONG`] stars.
pub const THINK: &str = "\x14";
/// How many stars.
pub const LONG: usize = 1000;
/// The instructions that thinking takes.
pub const THOUGHT: u32 = 1_200_000;

/// A machine whose drive holds `image` as T.COM.
pub fn machine(image: Vec<u8>) -> Machine {
    Machine::new(Drive::new().write("T.COM", image))
}

/// A machine whose T.COM is `main`.
pub fn program(main: impl FnOnce(&mut CodeAssembler) -> Emitted) -> Machine {
    machine(Com::program(main).unwrap())
}

/// Ends with AL as the errorlevel.
pub fn exit(a: &mut CodeAssembler) -> Emitted {
    code!(a; mov ah, 0x4C; int 0x21;)
}

/// Gives up the time slice as a door does.
pub fn idle(a: &mut CodeAssembler) -> Emitted {
    code!(a; mov ax, 0x1680; int 0x2F; test al, al; jz done; sti; hlt; @done nop;)
}

/// A door on a polled UART that honours CTS.
pub fn uart_door(port: Port) -> Machine {
    let data = port.base;
    let lsr = port.base + 5;
    let msr = port.base + 6;
    let mut com = Com::new(VARIABLES + 1);
    let rest = rest(&mut com, |a| a.read_port(msr));
    let put = com.routine(|a| {
        code!(a;
            mov byte(VARIABLES), al;
            @again read_port msr; test al, 0x10; jnz clear; call rest; jmp again;
            @clear read_port lsr; test al, 0x20; jz again;
            mov al, byte(VARIABLES); write_port data; ret;
        )
    });
    let get = com.routine(
        |a| code!(a; @again read_port lsr; test al, 1; jnz got; call rest; jmp again; @got read_port data; ret;),
    );
    let nothing = com.routine(|a| a.ret()).unwrap();
    machine(door(com, [nothing, get.unwrap(), put.unwrap(), nothing])).port(port)
}

/// A door on FOSSIL port `number`, from 0, that moves blocks of one byte and idles while output drains.
pub fn fossil_door(number: u32) -> Machine {
    let mut com = Com::new(VARIABLES + 1);
    let fossil =
        com.routine(|a| code!(a; push cx; mov dx, number; mov di, VARIABLES; mov cx, 1; int 0x14; pop cx; ret;));
    let fossil = fossil.unwrap();
    let rest = rest(&mut com, |a| code!(a; mov ah, 0x03; call fossil;));
    let open = com.routine(|a| code!(a; mov ah, 0x04; call fossil; mov ax, 0x0F02; jmp fossil;));
    let get = com.routine(|a| {
        code!(a;
            @again mov ah, 0x18; call fossil; test ax, ax; jnz got; call rest; jmp again;
            @got mov al, byte(VARIABLES); ret;
        )
    });
    let put = com.routine(|a| {
        code!(a;
            mov byte(VARIABLES), al;
            @again mov ah, 0x19; call fossil; test ax, ax; jnz done; call rest; jmp again;
            @done ret;
        )
    });
    let close = com.routine(|a| code!(a; mov ah, 0x08; call fossil; mov ah, 0x05; jmp fossil;));
    machine(door(com, [open, get, put, close].map(Result::unwrap)))
}

/// Ends the door if bit 7 of the AL that `status` gives is clear, and otherwise idles.
fn rest(com: &mut Com, status: impl FnOnce(&mut CodeAssembler) -> Emitted) -> u64 {
    let routine = com.routine(|a| {
        status(a)?;
        code!(a; test al, 0x80; jnz up; mov ax, 0x4C00 + u32::from(LOST); int 0x21; @up nop;)?;
        idle(a)?;
        a.ret()
    });
    routine.unwrap()
}

/// Greets, then echoes every key but [`QUIT`] and [`THINK`].
fn door(mut com: Com, [open, get, put, close]: [u64; 4]) -> Vec<u8> {
    let greeting = com.data(b"\x1b[2J\x1b[H\x1b[1;33;44m\xC9\xCD Hello\x1b[0m\r\n> \0");
    let image = com.finish(|a| {
        code!(a;
            call open; mov si, greeting;
            @greet lodsb; test al, al; jz next; call put; jmp greet;
            @next call get;
            cmp al, u32::from(QUIT.as_bytes()[0]); je quit;
            cmp al, u32::from(THINK.as_bytes()[0]); je think;
            call put; jmp next;
            @think mov ecx, THOUGHT / 2;
            @spin dec ecx; jnz spin;
            mov cx, LONG as u32;
            @star mov al, u32::from(b'*'); call put; loop_ star;
            jmp next;
            @quit call close; mov ax, 0x4C00; int 0x21;
        )
    });
    image.unwrap()
}
