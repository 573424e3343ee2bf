//! The stand-in's command interpreter and loader.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::StandIn;
use super::guest::Frame;

/// Programs go between the boot sector and the BIOS's own data.
pub const BOTTOM: u16 = 0x0800;
const TOP: u16 = 0x9F00;
const PSP_PARAGRAPHS: u16 = 0x10;
/// The last of these is the header of the program's block.
const ENVIRONMENT_PARAGRAPHS: u16 = 0x10;
/// The vectors 22h to 24h, which DOS puts back when a program ends.
const RESTORED: (u16, usize) = (0x22 * 4, 12);
const INTERRUPTS_ON: u16 = 0x0202;

impl StandIn {
    /// The segment of the program that runs, or of the next.
    fn psp(&self) -> u16 {
        self.free + ENVIRONMENT_PARAGRAPHS
    }

    /// Ends the program, of which `paragraphs` stay in memory, and starts the next.
    pub(super) fn terminate(&mut self, errorlevel: u8, paragraphs: Option<u16>) -> Result<Frame> {
        let vectors = self.guest.peek(self.psp(), 0x0A, RESTORED.1)?;
        self.guest.poke(0, RESTORED.0, &vectors)?;
        self.files.open.clear();
        self.errorlevel = errorlevel;
        self.free = paragraphs.map_or(self.free, |paragraphs| self.psp() + paragraphs);
        self.next_program()
    }

    /// Loads the next line of the batch: a program with its extension, arguments, `<FILE` and `>FILE`.
    pub(super) fn next_program(&mut self) -> Result<Frame> {
        let line = self.batch.next().context("the batch has ended")?;
        let mut words = line.split(' ');
        let name = words.next().unwrap_or_default().to_uppercase();
        let mut tail = String::new();
        for word in words {
            let (handle, function, file) = match word.split_at_checked(1) {
                Some(("<", file)) => (0, 0x3D00, file),
                Some((">", file)) => (1, 0x3C00, file),
                _ => {
                    tail += &format!(" {word}");
                    continue;
                }
            };
            let file = self.files.open(function, file).ok().with_context(|| format!("cannot redirect {word}"))?;
            self.files.open.insert(handle, file);
        }
        ensure!(name.ends_with(".COM") || name.ends_with(".EXE"), "{name} does not end in .COM or .EXE");
        let file = fs::read(self.files.path(&name)).with_context(|| format!("Bad command or filename: {name}"))?;
        self.load(&name, &file, &tail)
    }

    fn load(&mut self, name: &str, file: &[u8], tail: &str) -> Result<Frame> {
        let psp = self.psp();
        let start = psp + PSP_PARAGRAPHS;
        let top = self.machine.free_kb.map_or(TOP, |kb| TOP.min(psp + kb * 64));
        let mut frame = Frame { ds: psp, es: psp, flags: INTERRUPTS_ON, ..Frame::default() };
        let word = |at: usize| u16::from_le_bytes([file[at], file[at + 1]]);
        let mut image = file.to_vec();
        let mut extra = 0;
        if file.starts_with(b"MZ") {
            let size = usize::from(word(4)) * 512 - usize::from(word(2).wrapping_neg() % 512);
            image = file[usize::from(word(8)) * 16..size].to_vec();
            for entry in (usize::from(word(24))..).step_by(4).take(word(6).into()) {
                let at = usize::from(word(entry + 2)) * 16 + usize::from(word(entry));
                let fixed = u16::from_le_bytes([image[at], image[at + 1]]).wrapping_add(start);
                image[at..at + 2].copy_from_slice(&fixed.to_le_bytes());
            }
            extra = word(10).into();
            frame.ss = start + word(14);
            frame.sp = word(16);
            frame.ip = word(20);
            frame.cs = start + word(22);
        } else {
            frame.ss = psp;
            frame.sp = ((top - psp).min(0xFFF)) * 16;
            frame.ip = 0x100;
            frame.cs = psp;
        }
        ensure!(image.len().div_ceil(16) + extra <= usize::from(top - start), "{name} is too big to fit in memory");
        ensure!(tail.len() < 127, "the command line of {name} is too long");

        let mut prefix = [0; 0x80];
        prefix[..2].copy_from_slice(&[0xCD, 0x20]);
        prefix[2..4].copy_from_slice(&top.to_le_bytes());
        prefix[0x0A..][..RESTORED.1].copy_from_slice(&self.guest.peek(0, RESTORED.0, RESTORED.1)?);
        prefix[0x2C..0x2E].copy_from_slice(&self.free.to_le_bytes());
        self.guest.poke(self.free, 0, format!("PATH=\0\0\x01\0{name}\0").as_bytes())?;
        self.guest.poke(psp - 1, 0, &[&b"Z"[..], &psp.to_le_bytes(), &(top - psp).to_le_bytes()].concat())?;
        self.guest.poke(psp, 0, &[&prefix[..], &[tail.len() as u8], tail.as_bytes(), b"\r"].concat())?;
        for (segment, part) in (start..).step_by(0x800).zip(image.chunks(0x8000)) {
            self.guest.poke(segment, 0, part)?;
        }
        Ok(frame)
    }
}
