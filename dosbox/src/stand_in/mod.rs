//! A stand-in for DOS 3.0, for Bochs and QEMU when there is no boot disk.
//!
//! A boot sector passes each INT 21h to the host, which serves it from the drive's folder. It has only the functions
//! that the doors and the harness use. Any other, and any buffer that leaves its segment, stops the machine.

mod files;
mod guest;
mod loads;
mod shell;

pub use loads::Loads;

use std::convert::Infallible;
use std::fs;
use std::io::{Read, Seek, SeekFrom, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use files::{Answer, DENIED, Files, INVALID_FUNCTION, NO_MEMORY, NO_MORE_FILES, code};
use guest::{CARRY, Frame, Guest, ZERO};

use crate::{Machine, cp437};

/// Only the overlay loader opens a file in this way.
const OPEN_AS_DOS_DOES: u16 = 0x3D00;
/// Where the BIOS counts ticks since midnight.
const TICKS: (u16, u16) = (0x40, 0x6C);
const TICKS_A_DAY: u64 = 0x18_00B0;
const HUNDREDTHS_A_DAY: u64 = 8_640_000;

struct StandIn {
    guest: Guest,
    machine: Machine,
    files: Files,
    batch: std::vec::IntoIter<String>,
    /// The first segment that no resident program has.
    free: u16,
    errorlevel: u8,
    last_error: u16,
    /// CX and DX of function 2Ah. It does not turn over at midnight.
    date: (u16, u16),
    break_checking: u16,
    transfer_area: (u16, u16),
    /// What the search has yet to find.
    found: Vec<Vec<u8>>,
    /// The handle that the overlay loader holds.
    exe: Option<u16>,
    loads: Loads,
}

/// Runs the programs of `batch`, with the folder `tools` as Y:, until the machine stops or does what DOS 3.0 would not.
pub fn serve(
    socket: TcpStream,
    machine: Machine,
    tools: PathBuf,
    batch: Vec<String>,
    loads: Loads,
) -> Result<Infallible> {
    let mut dos = StandIn {
        guest: Guest(socket),
        files: Files { drives: [machine.drive.path(""), tools], dir: machine.dir.clone(), open: Default::default() },
        machine,
        batch: batch.into_iter(),
        free: shell::BOTTOM,
        errorlevel: 0,
        last_error: 0,
        date: (1980, 0x0101),
        break_checking: 0,
        transfer_area: (0, 0),
        found: Vec::new(),
        exe: None,
        loads,
    };
    dos.guest.next_call()?;
    let mut frame = dos.next_program()?;
    loop {
        dos.guest.go(frame)?;
        let call @ Frame { ax, cs, ip, .. } = dos.guest.next_call()?;
        frame = dos.call(call).with_context(|| format!("INT 21h AX={ax:04X}h before {cs:04X}:{ip:04X}"))?;
    }
}

impl StandIn {
    fn call(&mut self, mut frame: Frame) -> Result<Frame> {
        let Frame { ax, cx, dx, ds, .. } = frame;
        let [al, function] = ax.to_le_bytes();
        match (function, al) {
            (0x06, _) if dx as u8 == 0xFF => frame.set_flag(ZERO, true),
            (0x06, _) => _ = self.write(1, &[dx as u8])?,
            (0x09, _) => _ = self.guest.string(ds, dx, b'$').and_then(|text| self.write(1, &text))?,
            (0x1A, _) => self.transfer_area = (ds, dx),
            (0x25, _) => self.guest.poke(0, u16::from(al) * 4, [dx, ds].map(u16::to_le_bytes).as_flattened())?,
            (0x2A, _) => {
                let (year, month_and_day) = self.date;
                frame.cx = year;
                frame.dx = month_and_day;
            }
            (0x2B, _) if (1980..2100).contains(&cx) => {
                self.date = (cx, dx);
                frame.ax = 0x2B00;
            }
            (0x2B, _) => frame.set_al(0xFF),
            (0x2C, _) => {
                let now = u64::from(self.long(TICKS)?) * HUNDREDTHS_A_DAY / TICKS_A_DAY;
                frame.cx = ((now / 360_000) << 8 | (now / 6000 % 60)) as u16;
                frame.dx = ((now / 100 % 60) << 8 | (now % 100)) as u16;
            }
            (0x2D, _) => {
                let [[hour, minute], [second, hundredths]] = [cx, dx].map(|word| word.to_be_bytes().map(u64::from));
                let ticks = (((hour * 60 + minute) * 60 + second) * 100 + hundredths) * TICKS_A_DAY / HUNDREDTHS_A_DAY;
                self.guest.poke(TICKS.0, TICKS.1, &(ticks as u32).to_le_bytes())?;
                frame.set_al(0);
            }
            (0x30, _) => {
                frame.ax = 3;
                frame.bx = 0;
                frame.cx = 0;
            }
            (0x31, _) => return self.terminate(al, Some(dx)),
            (0x33, 0) => frame.dx = self.break_checking,
            (0x33, 1) => self.break_checking = dx & 1,
            (0x35, _) => {
                let vector = self.long((0, u16::from(al) * 4))?;
                frame.es = (vector >> 16) as u16;
                frame.bx = vector as u16;
            }
            (0x4C, _) => {
                self.loads.begin_program();
                return self.terminate(al, None);
            }
            (0x4D, _) => frame.ax = self.errorlevel.into(),
            // DOS may spoil all of these.
            (0x59, _) => frame = Frame { ax: self.last_error, dx: 0, si: 0, di: 0, bp: 0, ds: 0, es: 0, ..frame },
            _ => {
                let answer = self.file_call(&mut frame)?;
                frame.set_flag(CARRY, answer.is_err());
                frame.ax = answer.unwrap_or_else(|error| error);
                self.last_error = answer.err().unwrap_or(self.last_error);
            }
        }
        Ok(frame)
    }

    fn file_call(&mut self, frame: &mut Frame) -> Result<Answer> {
        let Frame { ax, bx, cx, dx, di, ds, es, .. } = *frame;
        let [al, function] = ax.to_le_bytes();
        let file = self.files.get(bx);
        Ok(match (function, al) {
            (0x3C | 0x3D | 0x5B, _) => {
                let name = self.name(ds, dx)?;
                let handle = self.files.open(ax, &name).and_then(|file| self.files.add(file));
                if ax == OPEN_AS_DOS_DOES {
                    self.exe = handle.ok();
                }
                handle
            }
            (0x3E, _) => {
                self.exe.take_if(|exe| *exe == bx);
                file.map(|_| self.files.open.remove(&bx)).map(|_| 0)
            }
            (0x3F, _) => {
                let mut bytes = Vec::new();
                let read = file.clone().and_then(|file| (&*file).take(cx.into()).read_to_end(&mut bytes).map_err(code));
                if let Some(exe) = file.ok().filter(|_| self.exe == Some(bx)) {
                    let end = (&*exe).stream_position()?;
                    self.loads.note(end - bytes.len() as u64..end);
                }
                self.guest.poke(ds, dx, &bytes)?;
                read.map(|count| count as u16)
            }
            (0x40, _) => self.guest.peek(ds, dx, cx.into()).and_then(|bytes| self.write(bx, &bytes))?,
            (0x41, _) => {
                self.name(ds, dx).map(|name| fs::remove_file(self.files.path(&name)))?.map(|()| 0).map_err(code)
            }
            (0x42, 0..=2) => {
                let offset = u32::from(cx) << 16 | u32::from(dx);
                let signed = i64::from(offset as i32);
                let to = [SeekFrom::Start(offset.into()), SeekFrom::Current(signed), SeekFrom::End(signed)];
                let place = file.and_then(|file| (&*file).seek(to[usize::from(al)]).map_err(code));
                place.inspect(|place| frame.dx = (place >> 16) as u16).map(|place| place as u16)
            }
            (0x43, 0) => {
                let name = self.name(ds, dx)?;
                let about = fs::metadata(self.files.path(&name)).map_err(code);
                let attributes = about.map(|it| u16::from(it.is_dir()) << 4 | u16::from(it.permissions().readonly()));
                attributes.inspect(|&attributes| frame.cx = attributes)
            }
            (0x44, 0) => {
                frame.dx = if self.files.is_device(bx) { 0x80D3 } else { 0x0002 };
                Ok(frame.dx)
            }
            (0x45, _) => file.and_then(|file| self.files.add(file)),
            // The program has all the memory that there is.
            (0x48, _) => {
                frame.bx = 0;
                Err(NO_MEMORY)
            }
            (0x4E, _) => {
                let pattern = self.name(ds, dx)?;
                self.found = self.files.list(pattern.strip_suffix("*.*").context("only *.* can be searched for")?);
                self.find_next()?
            }
            (0x4F, _) => self.find_next()?,
            (0x56, _) => {
                let from = self.name(ds, dx)?;
                let to = self.name(es, di)?;
                self.files.rename(&from, &to)
            }
            // No other program runs, so every lock is free.
            (0x5C, 0 | 1) => file.and(if self.machine.share { Ok(0) } else { Err(INVALID_FUNCTION) }),
            _ => bail!("the stand-in DOS lacks this function; add it if DOS 3.0 has it"),
        })
    }

    /// A write of nothing ends the file at its pointer.
    fn write(&mut self, handle: u16, bytes: &[u8]) -> Result<Answer> {
        if self.files.is_device(handle) {
            return self.guest.show(bytes).map(|()| Ok(bytes.len() as u16));
        }
        Ok(self.files.get(handle).and_then(|file| {
            let mut file = &*file;
            let done = match bytes {
                [] => file.stream_position().and_then(|end| file.set_len(end)),
                _ => file.write_all(bytes),
            };
            done.map(|()| bytes.len() as u16).map_err(|_| DENIED)
        }))
    }

    fn find_next(&mut self) -> Result<Answer> {
        let Some(entry) = self.found.pop() else { return Ok(Err(NO_MORE_FILES)) };
        self.guest.poke(self.transfer_area.0, self.transfer_area.1, &entry).map(|()| Ok(0))
    }

    fn name(&mut self, segment: u16, offset: u16) -> Result<String> {
        Ok(cp437::decode(&self.guest.string(segment, offset, 0)?))
    }

    fn long(&mut self, (segment, offset): (u16, u16)) -> Result<u32> {
        Ok(u32::from_le_bytes(self.guest.peek(segment, offset, 4)?[..].try_into()?))
    }
}
