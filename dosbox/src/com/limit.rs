//! LIMIT.COM: takes memory for good, until the largest free block is an exact size.
//!
//! Its own block becomes a hole below what it took. The next program's environment goes there, so that the
//! length of a path or a variable does not change what the program gets.

use anyhow::Result;
use iced_x86::code_asm::*;

use super::{Com, VARIABLES};
use crate::code;

const HOLE_PARAGRAPHS: u32 = 0x80;
/// The owner of a block that belongs to DOS.
const SYSTEM: u32 = 8;

pub fn assemble(kb: u16) -> Result<Vec<u8>> {
    Com::for_8086(VARIABLES).finish(|a| {
        code!(a;
            mov sp, HOLE_PARAGRAPHS * 16;
            mov ah, 0x4A; mov bx, HOLE_PARAGRAPHS; int 0x21;
            mov ah, 0x48; mov bx, 0xFFFF; int 0x21;
            // One more paragraph is the header of the block that stays free.
            sub bx, u32::from(kb) * 64 + 1; jbe done;
            mov ah, 0x48; int 0x21; jc done;
            dec ax; mov es, ax; mov word_ptr(1).es(), SYSTEM;
            @done mov ax, 0x4C00; int 0x21;
        )
    })
}
