//! Turns a [`Machine`] into emulator settings and a batch file, and brings it up to the door's command.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::emulator::{FLOPPY, HARD_DISKS, Process, Sockets};
use crate::fat::{self, HardDisk};
use crate::line::Line;
use crate::port::uart;
use crate::{Call, Cpu, Emulator, Fossil, Machine, Port, Probe, Video, com, drive, stand_in};

/// The folder of the emulator's scratch space that is mounted as Y:, or is D: to a DOS that boots.
pub const TOOLS: &str = "tools";
const FLOPPY_BYTES: usize = 1440 * 1024;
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
        let programs = self.programs(&tools, command)?;
        drive::write(&tools.join("GO.BAT"), self.batch(&programs).as_bytes())?;
        let disks = self.disks(scratch.path())?;

        let listen = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
        let for_probe = listen()?;
        let for_line = listen()?;
        let for_stand_in = listen()?;
        let number = |listener: &TcpListener| listener.local_addr().map(|address| address.port());
        let sockets =
            Sockets { probe: number(&for_probe)?, line: number(&for_line)?, stand_in: number(&for_stand_in)? };
        let mut emulator = Process::launch(self, scratch, &sockets, disks)?;
        let mut probe = Probe::new(emulator.answer(&for_probe)?, emulator.log()?, routines, self)?;
        let line = self.port.map(|_| Line::new(emulator.answer(&for_line)?, self.rate, self.has_null_modem()));
        let line = line.transpose()?;
        let loads = self.has_stand_in().then(stand_in::Loads::default);
        if let Some(loads) = loads.clone() {
            let socket = emulator.answer(&for_stand_in)?;
            let machine = self.clone();
            emulator.accompany(move || stand_in::serve(socket, machine, tools, programs, loads))?;
        }

        probe.wait_stop().or_else(|error| emulator.check_alive().and(Err(error)))?;
        self.prepare(&mut probe)?;
        probe.resume();
        probe.wait_stop().with_context(|| format!("in the commands before {command}"))?;
        let free = probe.stop_report().free_bytes;
        if let Some(kb) = self.free_kb {
            ensure!(free == u32::from(kb) * 1024, "cannot leave {kb} KB free: there are {} KB", free / 1024);
        }
        Ok(Call::new(self.clone(), emulator, probe, line, loads))
    }

    pub(crate) fn wiring(&self) -> com::probe::Wiring {
        let door = self.port.unwrap_or(Port::com(1));
        let [link, metronome] = door.spares();
        let link = if self.has_null_modem() { link } else { door.opposite() };
        let traps = self.port.is_some() && !self.has_null_modem();
        // The first spare interrupt is one that a floppy does not need.
        let metronome = if self.has_null_modem() { metronome } else { door.spares()[0] };
        com::probe::Wiring { door, link, metronome, traps, fifo: self.fifo, link_fifo: self.emulator.link_fifo() }
    }

    /// Whether the emulator has modem signals of its own, and UARTs wherever they are wanted.
    pub(crate) fn has_null_modem(&self) -> bool {
        self.emulator == Emulator::DosboxX
    }

    pub(crate) fn has_stand_in(&self) -> bool {
        self.emulator != Emulator::DosboxX && self.boot_disk.is_none()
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
        let emulator = self.emulator;
        if emulator == Emulator::DosboxX {
            ensure!(self.fifo, "DOSBox-X has no UART without a FIFO");
        } else {
            ensure!(self.cpu == Cpu::I386 && self.video == Video::Colour, "{emulator} has one processor and display");
            let is_usual = (1..=4).any(|number| Port::com(number) == Port { base, irq });
            ensure!(is_usual, "in {emulator} the port must be one of COM1 to COM4");
        }
        ensure!(self.devices.is_empty() || self.boot_disk.is_some(), "a device driver needs a boot disk");
        Ok(())
    }

    /// Leaves the clock and the port as a board would, before any driver loads.
    fn prepare(&self, probe: &mut Probe) -> Result<()> {
        probe.pose_as(self.multitasker);
        if !self.has_null_modem() {
            probe.hide_spare_ports();
        }
        if let Some(port) = self.port {
            for (register, value) in uart::set_rate(self.divisor(), 0x03).into_iter().chain([(uart::MCR, 0x03)]) {
                probe.write_port(port.base + register, value);
            }
        }
        self.set_clock(probe)
    }

    /// The drive of the harness's own files.
    fn tools_drive(&self) -> &str {
        if self.boot_disk.is_some() { "D:" } else { "Y:" }
    }

    /// Writes a program into `tools`, and gives its DOS path.
    fn install(&self, tools: &Path, name: &str, image: &[u8]) -> Result<String> {
        drive::write(&tools.join(name), image)?;
        Ok(format!("{}\\{name}", self.tools_drive()))
    }

    /// Copies a driver from the host into `tools`, and gives the line that loads it.
    fn install_driver(&self, tools: &Path, path: &Path, arguments: &str) -> Result<String> {
        let name = path.file_name().with_context(|| format!("{} names no file", path.display()))?;
        Ok(format!("{} {arguments}", self.install(tools, &name.to_string_lossy().to_uppercase(), &drive::read(path)?)?))
    }

    /// Writes the harness's programs into `tools`, and gives the lines to run. The last three are STOP.COM, the
    /// command, and STOP.COM again.
    fn programs(&self, tools: &Path, command: &str) -> Result<Vec<String>> {
        let drive = self.tools_drive();
        let stop = self.install(tools, "STOP.COM", &com::stop::assemble()?)?;
        let mut lines = vec![format!("{drive}\\PROBE.COM"), stop.clone()];
        for (path, arguments) in &self.residents {
            lines.push(self.install_driver(tools, path, arguments)?);
        }
        match &self.fossil {
            Some(Fossil::Driver(path, arguments)) => lines.push(self.install_driver(tools, path, arguments)?),
            Some(ours) => {
                let image = com::fossil::assemble(self.wiring().door, *ours == Fossil::Wedged)?;
                lines.push(self.install(tools, "FOSSIL.COM", &image)?);
            }
            None => {}
        }
        lines.extend(self.before.iter().map(|line| returning(line)));
        // The stand-in limits memory itself.
        if let Some(kb) = self.free_kb.filter(|_| !self.has_stand_in()) {
            lines.push(self.install(tools, "LIMIT.COM", &com::limit::assemble(kb)?)?);
        }
        let stdin = self.stdin.as_ref().map(|file| format!(" <{file}")).unwrap_or_default();
        let stdout = if self.capture { format!(" >{drive}\\STDOUT.TXT") } else { String::new() };
        lines.extend([stop.clone(), format!("{}{stdin}{stdout}", returning(command)), stop]);
        Ok(lines)
    }

    /// The batch file that runs `programs` in the working directory, the command on a clear screen.
    fn batch(&self, programs: &[String]) -> String {
        let (first, last) = programs.split_at(programs.len() - 3);
        let dir = self.dir.replace('/', "\\");
        let dir = dir.trim_start_matches('\\');
        let first = first.join("\r\n");
        let last = last.join("\r\n");
        format!("@ECHO OFF\r\nC:\r\nCD \\{dir}\r\n{first}\r\nCLS\r\n{last}\r\n")
    }

    /// Writes the images that the machine boots from into `scratch`, and gives its hard disks.
    fn disks(&self, scratch: &Path) -> Result<Vec<HardDisk>> {
        if self.has_stand_in() {
            let mut floppy = com::boot_sector::assemble(self.wiring())?;
            floppy.resize(FLOPPY_BYTES, 0);
            drive::write(&scratch.join(FLOPPY), &floppy)?;
        }
        let Some(original) = &self.boot_disk else { return Ok(Vec::new()) };
        let tools = scratch.join(TOOLS);
        // The switch spares a wait for F5 and F8. A DOS that lacks it complains and goes on.
        let mut config = String::from("SWITCHES=/F\r\nFILES=20\r\nBUFFERS=20\r\n");
        for (path, arguments) in &self.devices {
            config += &format!("DEVICE={}\r\n", self.install_driver(&tools, path, arguments)?);
        }
        drive::write(&scratch.join(FLOPPY), &fat::boot_floppy(original, &config, "@D:\\GO.BAT\r\n")?)?;
        let folders = [self.drive.path(""), tools].into_iter().zip(HARD_DISKS);
        folders.map(|(folder, image)| HardDisk::load(folder, scratch.join(image))).collect()
    }
}

/// A batch line that comes back even if it names another batch file.
fn returning(line: &str) -> String {
    let is_batch = line.split(' ').next().is_some_and(|program| program.to_uppercase().ends_with(".BAT"));
    if is_batch { format!("CALL {line}") } else { line.into() }
}
