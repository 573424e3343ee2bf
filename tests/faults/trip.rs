//! TRIP.COM: a resident program that stops a door in the middle of a save or of a load, or makes the disk read-only.

use crate::common::com::code_asm::*;
use crate::common::com::{Com, Idioms, VARIABLES, byte, word};
use crate::common::{Call, code};

/// Counts the steps of saves: the DOS calls that create, write, commit, rename, delete, lock or unlock a file.
const STEPS: u32 = VARIABLES;
/// The door stands still, with interrupts on, while `STEPS` is this.
const HALT_AT: u32 = STEPS + 2;
const READ_ONLY: u32 = HALT_AT + 2;
/// If this is set, the steps are the opening and each read of the EXE, which is the one file opened in compatibility mode.
const COUNTS_LOADS: u32 = READ_ONLY + 1;
const IS_LOADING: u32 = COUNTS_LOADS + 1;
const OLD_21: u32 = IS_LOADING + 1;
const ACCESS_DENIED: u32 = 5;

pub fn program() -> Vec<u8> {
    let mut com = Com::new(OLD_21 + 4);
    let handler = com.routine(|a| {
        code!(a;
            cmp byte(COUNTS_LOADS), 0; je saves;
            cmp ax, 0x3D00; jne no_load; mov byte(IS_LOADING), 1; jmp change;
            @no_load cmp ah, 0x3E; jne no_close; mov byte(IS_LOADING), 0;
            @no_close cmp ah, 0x3F; jne pass; cmp byte(IS_LOADING), 0; je pass; jmp change;
            @saves cmp ah, 0x3D; jne no_open; test al, 3; jz pass; jmp guard;
            @no_open cmp ah, 0x40; jne no_write; cmp bx, 4; jbe pass; jmp change;
            @no_write cmp ah, 0x3C; je change; cmp ah, 0x41; je change; cmp ah, 0x56; je change;
            cmp ah, 0x5B; je change; cmp ah, 0x45; je change; cmp ah, 0x5C; jne pass;
            @change inc word(STEPS); push ax;
            @halt mov ax, word(STEPS); cmp ax, word(HALT_AT); jne go; sti; hlt; cli; jmp halt;
            @go pop ax; cmp ah, 0x45; je pass; cmp ah, 0x5C; je pass;
            @guard cmp byte(READ_ONLY), 0; je pass;
            mov ax, ACCESS_DENIED; push bp; mov bp, sp; or byte_ptr(bp + 6), 1; pop bp; iret;
            @pass chain OLD_21;
        )
    });
    let handler = handler.unwrap();
    let end = com.here();
    com.finish(|a| code!(a; hook 0x21, handler, OLD_21; stay_resident end;)).unwrap()
}

/// The program in a machine that has loaded it last.
pub struct Trip<'a>(pub &'a mut Call);

impl Trip<'_> {
    fn word(&mut self, segment: u16, offset: u32) -> u16 {
        u16::from_le_bytes(self.0.probe().peek(segment, offset as u16, 2).try_into().unwrap())
    }

    fn segment(&mut self) -> u16 {
        self.word(0, 0x21 * 4 + 2)
    }

    fn set(&mut self, variable: u32, bytes: &[u8]) {
        let segment = self.segment();
        self.0.probe().poke(segment, variable as u16, bytes);
    }

    /// Counts steps from nought, and halts the door just before number `step`.
    pub fn halt_at(&mut self, step: u16) {
        self.set(STEPS, &(u32::from(step) << 16).to_le_bytes());
    }

    /// Counts steps from nought, and lets the door go on.
    pub fn release(&mut self) {
        self.halt_at(u16::MAX);
    }

    pub fn steps(&mut self) -> u16 {
        let segment = self.segment();
        self.word(segment, STEPS)
    }

    /// From now on the steps are those of loading overlays, and not of saves.
    pub fn count_loads(&mut self) {
        self.set(COUNTS_LOADS, &[1]);
    }

    pub fn read_only(&mut self, on: bool) {
        self.set(READ_ONLY, &[on.into()]);
    }
}
