//! Turns a [`Machine`] into emulator settings and a batch file, and brings it up to the door's command.

use std::fmt::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::emulator::Emulator;
use crate::line::Line;
use crate::port::uart;
use crate::{Call, Cpu, Fossil, Machine, Port, Probe, Video, com, drive};

/// The folder of the emulator's scratch space that is mounted as Y:.
const TOOLS: &str = "tools";
/// Where captured output lands in the scratch space.
pub const STDOUT: &str = "tools/STDOUT.TXT";

impl Machine {
    /// Boots with carrier up and drivers loaded, and stops short of `command` until [`Call::start`].
    ///
    /// In between, a test can drop CTS or carrier, type ahead, or arm a fault.
    pub fn boot(&self, command: &str) -> Result<Call> {
        self.validate()?;
        let scratch = tempfile::Builder::new().prefix("doorjamb-machine").tempdir()?;
        let tools = scratch.path().join(TOOLS);
        let (probe_image, routines) = com::probe::assemble(self.wiring())?;
        drive::write(&tools.join("PROBE.COM"), &probe_image)?;
        drive::write(&tools.join("GO.BAT"), self.batch(&tools, command)?.as_bytes())?;

        let listen = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
        let (for_probe, for_line) = (listen()?, listen()?);
        let settings = self.settings(for_probe.local_addr()?.port(), for_line.local_addr()?.port())?;
        let mut emulator = Emulator::launch(scratch, &settings)?;
        let mut probe = Probe::new(emulator.answer(&for_probe)?, routines, self)?;
        let line = self.port.map(|_| Line::new(emulator.answer(&for_line)?, self.rate)).transpose()?;

        probe.wait_stop().or_else(|error| emulator.check_alive().and(Err(error)))?;
        self.prepare(&mut probe)?;
        probe.resume();
        probe.wait_stop().with_context(|| format!("in the commands before {command}"))?;
        let free = probe.stop_report().free_bytes;
        if let Some(kb) = self.free_kb {
            ensure!(free == u32::from(kb) * 1024, "cannot leave {kb} KB free: there are {} KB", free / 1024);
        }
        Ok(Call::new(self.clone(), emulator, probe, line))
    }

    pub(crate) fn wiring(&self) -> com::probe::Wiring {
        let door = self.port.unwrap_or(Port::com(1));
        let [link, metronome] = door.spares();
        com::probe::Wiring { door, link, metronome }
    }

    pub(crate) fn divisor(&self) -> u16 {
        (uart::TOP_RATE / self.rate) as u16
    }

    pub(crate) fn set_clock(&self, probe: &mut Probe) -> Result<()> {
        self.time.map_or(Ok(()), |time| probe.try_set_time(time))?;
        self.date.map_or(Ok(()), |date| probe.try_set_date(date))
    }

    fn validate(&self) -> Result<()> {
        let Port { base, irq } = self.wiring().door;
        ensure!((2..=15).contains(&irq), "IRQ {irq} is not one of 2 to 15");
        ensure!(base % 8 == 0 && (0x100..0x1000).contains(&base), "DOSBox-X cannot put a UART at {base:X}h");
        let rate = self.rate;
        ensure!(rate >= 300 && uart::TOP_RATE.is_multiple_of(rate), "a UART cannot run at {rate} bps");
        ensure!(self.free_kb.is_none_or(|kb| (8..640).contains(&kb)), "free memory must be 8 to 639 KB");
        let ours = matches!(self.fossil, Some(Fossil::Ours | Fossil::Wedged));
        ensure!(!ours || (self.cpu == Cpu::I386 && self.port.is_some()), "our FOSSIL needs a 386 and a port");
        let dir = self.drive.path(&self.dir);
        ensure!(dir.is_dir(), "the working directory {} does not exist", dir.display());
        Ok(())
    }

    /// Leaves the clock and the port as a board would, before any driver loads.
    fn prepare(&self, probe: &mut Probe) -> Result<()> {
        probe.pose_as(self.multitasker);
        if let Some(port) = self.port {
            for (register, value) in uart::set_rate(self.divisor(), 0x03).into_iter().chain([(uart::MCR, 0x03)]) {
                probe.write_port(port.base + register, value);
            }
        }
        self.set_clock(probe)
    }

    /// Writes the programs that the batch file needs into `tools`, and returns its text.
    fn batch(&self, tools: &Path, command: &str) -> Result<String> {
        let install = |name: &str, image: Vec<u8>| {
            drive::write(&tools.join(name), &image)?;
            anyhow::Ok(format!("Y:\\{name}"))
        };
        let stop = install("STOP.COM", com::stop::assemble()?)?;
        let dir = format!("CD \\{}", self.dir.replace('/', "\\").trim_start_matches('\\'));
        let mut lines = vec!["@ECHO OFF".into(), "Y:\\PROBE.COM".into(), stop.clone(), "C:".into(), dir];
        match &self.fossil {
            Some(Fossil::Driver(path, arguments)) => {
                let name = path.file_name().context("the FOSSIL's path names no file")?.to_string_lossy();
                lines.push(format!("{} {arguments}", install(&name.to_uppercase(), drive::read(path)?)?));
            }
            Some(ours) => {
                let image = com::fossil::assemble(self.wiring().door, *ours == Fossil::Wedged)?;
                lines.push(install("FOSSIL.COM", image)?);
            }
            None => {}
        }
        lines.extend(self.before.iter().map(|line| returning(line)));
        if let Some(kb) = self.free_kb {
            lines.push(install("LIMIT.COM", com::limit::assemble(kb)?)?);
        }
        let stdin = self.stdin.as_ref().map(|file| format!(" <{file}")).unwrap_or_default();
        let stdout = if self.capture { " >Y:\\STDOUT.TXT" } else { "" };
        lines.extend(["CLS".into(), stop.clone(), format!("{}{stdin}{stdout}", returning(command)), stop]);
        Ok(lines.join("\r\n") + "\r\n")
    }

    fn settings(&self, probe_socket: u16, line_socket: u16) -> Result<String> {
        let cpu = match self.cpu {
            Cpu::I8086 => "8086",
            Cpu::I286 => "286",
            Cpu::I386 => "386",
        };
        let video = match self.video {
            Video::Colour => "vgaonly",
            Video::Hercules => "hercules",
            Video::Mda => "mda",
        };
        let Self { cycles, turbo, share, ansi_sys, dos_version: (major, minor), .. } = self;
        let place = |port: Port| format!("base:{:x} irq:{}", port.base, port.irq);
        let dial = |socket| format!("nullmodem server:127.0.0.1 port:{socket} txdelay:1");
        let com::probe::Wiring { link, metronome, .. } = self.wiring();

        // The BIOS lists only the first four ports, so the door cannot come upon the others.
        let mut text = String::from("[serial]\n");
        if let Some(port) = self.port {
            // A full UART holds up the line for over a timer tick before it overruns.
            writeln!(
                text,
                "serial{}={} {} rxdelay:100",
                port.index().map_or(5, |n| n + 1),
                dial(line_socket),
                place(port)
            )?;
        }
        writeln!(text, "serial6={} {} transparent:1 rxdelay:10000 multiplier:20", dial(probe_socket), place(link))?;
        writeln!(text, "serial7=dummy {}", place(metronome))?;
        writeln!(text, "[dosbox]\nmachine={video}\n[cpu]\ncputype={cpu}\ncycles=fixed {cycles}\nturbo={turbo}")?;
        writeln!(text, "[dos]\nver={major}.{minor:02}\nshare={share}\nansi.sys={ansi_sys}")?;
        let root = self.drive.path("").canonicalize()?;
        writeln!(text, "[autoexec]\n@MOUNT C \"{}\"\n@MOUNT Y {TOOLS}\n@Y:\\GO.BAT", root.display())?;
        Ok(text)
    }
}

/// A batch line that comes back even if it names another batch file.
fn returning(line: &str) -> String {
    let is_batch = line.split(' ').next().is_some_and(|program| program.to_uppercase().ends_with(".BAT"));
    if is_batch { format!("CALL {line}") } else { line.into() }
}
