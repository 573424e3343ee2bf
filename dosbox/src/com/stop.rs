//! STOP.COM: hands the probe the last errorlevel and the free memory, and waits there for the harness.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::{Com, VARIABLES, probe};
use crate::code;

pub fn assemble() -> Result<Vec<u8>> {
    Com::for_8086(VARIABLES).finish(|a| {
        code!(a;
            mov ah, 0x4D; int 0x21; mov bl, al;
            // A .COM program is given the largest block, whose end is in its PSP.
            mov cx, word_ptr(2); mov ax, cs; sub cx, ax;
            mov ax, probe::STOP_CALL; int 0x2F;
            mov ax, 0x4C00; int 0x21;
        )
    })
}
