//! The harness's side of the resident probe: memory, ports and interrupts, and what is built on them.

mod console;
mod faults;
mod link;
mod measure;
mod modem;
mod snapshot;

use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Result, ensure};
pub use console::Key;
pub use faults::{Fault, FossilState};
use link::Link;
pub use measure::{Counters, Sample};
pub use snapshot::{Snapshot, Timer, Uart};

use crate::com::probe::{self as resident, Routines};
use crate::emulator::Log;
use crate::{Machine, OrFail};

/// The segment of the BIOS's variables.
const BIOS_DATA: u16 = 0x40;
pub(crate) const TIMER_HZ: f64 = 1_193_182.0;

/// What the probe poses as when a program gives up its time slice. Either one halts until the next interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multitasker {
    /// Plain DOS: INT 2Fh AX=1680h comes back unanswered.
    None,
    /// Windows or OS/2: it comes back with AL=0.
    Windows,
    /// DESQview: its installation check succeeds, and INT 15h AX=1000h is counted.
    Desqview,
}

/// Registers for [`Probe::interrupt`]. ES and BP only come back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub es: u16,
    pub bp: u16,
}

/// A resident program that acts inside the machine, before, during and after the command.
///
/// It works from an interrupt, so it answers whatever the door is doing, as long as interrupts are on.
pub struct Probe {
    link: Link,
    routines: Routines,
    machine: Machine,
}

impl Probe {
    pub(crate) fn new(socket: TcpStream, log: Log, routines: Routines, machine: &Machine) -> Result<Self> {
        Ok(Self { link: Link::new(socket, log, machine.patience)?, routines, machine: machine.clone() })
    }

    /// Reads memory.
    #[track_caller]
    pub fn peek(&mut self, segment: u16, offset: u16, length: u16) -> Vec<u8> {
        self.try_peek(segment, offset, length).or_fail()
    }

    /// Writes memory.
    #[track_caller]
    pub fn poke(&mut self, segment: u16, offset: u16, bytes: &[u8]) {
        let length = u16::try_from(bytes.len()).or_fail();
        self.request(self.routines.poke, [0, 0, length, segment, offset], bytes, 0).or_fail();
    }

    /// Reads an I/O port.
    #[track_caller]
    pub fn read_port(&mut self, port: u16) -> u8 {
        self.request(self.routines.read_port, [0, 0, 0, port, 0], &[], 1).or_fail()[0]
    }

    /// Writes an I/O port.
    #[track_caller]
    pub fn write_port(&mut self, port: u16, value: u8) {
        self.request(self.routines.write_port, [value.into(), 0, 0, port, 0], &[], 0).or_fail();
    }

    /// Calls an interrupt. Only 16 bits of each register are restored, so call a FOSSIL only while no door runs.
    #[track_caller]
    pub fn interrupt(&mut self, vector: u8, Registers { ax, bx, cx, dx, .. }: Registers) -> Registers {
        let reply = self.request(self.routines.interrupt, [ax, bx, cx, dx, vector.into()], &[], 12).or_fail();
        let [ax, bx, cx, dx, es, bp] = std::array::from_fn(|n| word_at(&reply, 2 * n));
        Registers { ax, bx, cx, dx, es, bp }
    }

    /// Sets DOS's date.
    #[track_caller]
    pub fn set_date(&mut self, year: u16, month: u8, day: u8) {
        self.try_set_date((year, month, day)).or_fail();
    }

    /// Sets DOS's time of day, to the nearest tick.
    #[track_caller]
    pub fn set_time(&mut self, hour: u8, minute: u8, second: u8) {
        self.try_set_time((hour, minute, second)).or_fail();
    }

    pub(crate) fn try_set_date(&mut self, (year, month, day): (u16, u8, u8)) -> Result<()> {
        // A midnight that DOS has not noticed yet would add a day.
        self.poke(BIOS_DATA, 0x70, &[0]);
        let dx = u16::from_be_bytes([month, day]);
        let result = self.interrupt(0x21, Registers { ax: 0x2B00, cx: year, dx, ..Registers::default() });
        ensure!(result.ax as u8 == 0, "DOS refuses the date {year}-{month:02}-{day:02}");
        Ok(())
    }

    pub(crate) fn try_set_time(&mut self, (hour, minute, second): (u8, u8, u8)) -> Result<()> {
        // DOS rounds down to a tick, which without these hundredths would fall in the second before.
        let cx = u16::from_be_bytes([hour, minute]);
        let dx = u16::from_be_bytes([second, 6]);
        let result = self.interrupt(0x21, Registers { ax: 0x2D00, cx, dx, ..Registers::default() });
        ensure!(result.ax as u8 == 0, "DOS refuses the time {hour}:{minute:02}:{second:02}");
        Ok(())
    }

    pub(crate) fn pose_as(&mut self, multitasker: Multitasker) {
        self.set(resident::MULTITASKER, &[multitasker as u8]);
    }

    /// Takes the harness's own UARTs off the BIOS's list, which is then the caller's port at its number.
    pub(crate) fn hide_spare_ports(&mut self) {
        let mut bases = [0; 4];
        if let Some((port, index)) = self.machine.port.and_then(|port| Some((port, port.index()?))) {
            bases[index] = port.base;
        }
        self.poke(BIOS_DATA, 0, bases.map(u16::to_le_bytes).as_flattened());
    }

    /// Keeps the machine inside the probe until [`release`](Self::release). Its UARTs go on.
    pub(crate) fn hold(&mut self) {
        self.set(resident::HELD, &[1]);
    }

    pub(crate) fn release(&mut self) {
        self.set(resident::HELD, &[0]);
    }

    /// Lets at least `span` pass, also in a hold, where the clock cannot be trusted: a reply takes a millisecond.
    pub(crate) fn linger(&mut self, span: Duration) {
        for _ in 0..=span.as_millis() {
            self.peek(0, 0, 0);
        }
    }

    pub(crate) fn is_stopped(&mut self) -> Result<bool> {
        self.link.receive()?;
        Ok(self.link.stopped)
    }

    pub(crate) fn wait_stop(&mut self) -> Result<()> {
        self.link.wait("the machine did not get to the end of its start-up", |link| link.stopped)
    }

    /// Lets the batch file go on from STOP.COM.
    pub(crate) fn resume(&mut self) {
        self.link.stopped = false;
        self.set(resident::RESUME, &[1]);
    }

    fn try_peek(&mut self, segment: u16, offset: u16, length: u16) -> Result<Vec<u8>> {
        self.request(self.routines.peek, [0, 0, length, segment, offset], &[], length.into())
    }

    fn request(&mut self, routine: u64, registers: [u16; 5], payload: &[u8], reply: usize) -> Result<Vec<u8>> {
        self.link.ask(routine, registers, payload)?;
        self.link.reply(reply)
    }

    /// Reads the probe's variables from `first` up to `end`, all at one instant.
    fn variables(&mut self, first: u32, end: u32) -> Variables {
        Variables { first, bytes: self.peek(self.link.segment, first as u16, (end - first) as u16) }
    }

    fn set(&mut self, variable: u32, bytes: &[u8]) {
        self.poke(self.link.segment, variable as u16, bytes);
    }
}

/// A copy of some of a resident program's variables, to be read by their offsets.
struct Variables {
    first: u32,
    bytes: Vec<u8>,
}

impl Variables {
    fn byte(&self, at: u32) -> u8 {
        self.bytes[(at - self.first) as usize]
    }

    fn word(&self, at: u32) -> u16 {
        word_at(&self.bytes, (at - self.first) as usize)
    }

    fn long(&self, at: u32) -> u32 {
        u32::from(self.word(at + 2)) << 16 | u32::from(self.word(at))
    }

    fn stamp(&self, at: u32) -> Duration {
        // The count runs down from 65,536, which reads as 0.
        let counts = u64::from(self.long(at + 2)) << 16 | u64::from(self.word(at).wrapping_neg());
        Duration::from_secs_f64(counts as f64 / TIMER_HZ)
    }
}

fn word_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
