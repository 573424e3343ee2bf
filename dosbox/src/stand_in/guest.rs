//! The host's end of the boot sector's wire: the registers and memory of the program that called.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::linux::net::TcpStreamExt;

use anyhow::{Result, ensure};

use crate::com::boot_sector::*;

pub const CARRY: u16 = 0x01;
pub const ZERO: u16 = 0x40;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub di: u16,
    pub si: u16,
    pub bp: u16,
    pub bx: u16,
    pub dx: u16,
    pub cx: u16,
    pub ax: u16,
    pub ds: u16,
    pub es: u16,
    pub ip: u16,
    pub cs: u16,
    pub flags: u16,
    pub sp: u16,
    pub ss: u16,
}

impl Frame {
    pub fn set_al(&mut self, al: u8) {
        self.ax = self.ax & 0xFF00 | u16::from(al);
    }

    pub fn set_flag(&mut self, flag: u16, on: bool) {
        self.flags = self.flags & !flag | if on { flag } else { 0 };
    }
}

pub struct Guest(pub TcpStream);

impl Guest {
    /// Waits for the next INT 21h.
    pub fn next_call(&mut self) -> Result<Frame> {
        let bytes = self.receive(2 * FRAME_WORDS)?;
        let [di, si, bp, _, bx, dx, cx, ax, ds, es, ip, cs, flags, sp, ss] =
            std::array::from_fn(|n| u16::from_le_bytes([bytes[2 * n], bytes[2 * n + 1]]));
        Ok(Frame { di, si, bp, bx, dx, cx, ax, ds, es, ip, cs, flags, sp, ss })
    }

    pub fn go(&mut self, Frame { di, si, bp, bx, dx, cx, ax, ds, es, ip, cs, flags, sp, ss }: Frame) -> Result<()> {
        let words = [di, si, bp, 0, bx, dx, cx, ax, ds, es, ip, cs, flags, sp, ss];
        self.poke(SEGMENT, FRAME, words.map(u16::to_le_bytes).as_flattened())?;
        self.order(GO, 0, 0, 0, &[])
    }

    pub fn peek(&mut self, segment: u16, offset: u16, length: usize) -> Result<Vec<u8>> {
        self.order(PEEK, segment, offset, length, &[])?;
        self.receive(length)
    }

    pub fn poke(&mut self, segment: u16, offset: u16, bytes: &[u8]) -> Result<()> {
        self.order(POKE, segment, offset, bytes.len(), bytes)
    }

    /// Writes on the local screen.
    pub fn show(&mut self, text: &[u8]) -> Result<()> {
        self.order(SHOW, 0, 0, text.len(), text)
    }

    /// The bytes before the first `end`.
    pub fn string(&mut self, segment: u16, offset: u16, end: u8) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        while !text.contains(&end) {
            let from = usize::from(offset) + text.len();
            ensure!(from <= 0xFFFF, "the string at {segment:04X}:{offset:04X} leaves its segment");
            text.extend(self.peek(segment, from as u16, 16.min(0x1_0000 - from))?);
        }
        Ok(text.into_iter().take_while(|&byte| byte != end).collect())
    }

    fn order(&mut self, kind: u16, segment: u16, offset: u16, length: usize, bytes: &[u8]) -> Result<()> {
        let fits = usize::from(offset) + length <= 0x1_0000;
        ensure!(fits, "a transfer of {length} bytes at {segment:04X}:{offset:04X} leaves its segment");
        if length != 0 || kind == GO {
            let header = [kind, segment, offset, length as u16].map(u16::to_le_bytes);
            self.0.write_all(&[header.as_flattened(), bytes].concat())?;
        }
        Ok(())
    }

    fn receive(&mut self, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let mut filled = 0;
        while filled < length {
            // Bochs holds bytes back until the last are acknowledged.
            self.0.set_quickack(true)?;
            let count = self.0.read(&mut bytes[filled..])?;
            ensure!(count != 0, "the machine has stopped");
            filled += count;
        }
        Ok(bytes)
    }
}
