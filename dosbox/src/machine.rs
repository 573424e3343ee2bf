//! What a test says about the PC that it wants.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Call, Drive, Emulator, Exit, Multitasker, OrFail, Port};

/// The processor. None has a coprocessor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Cpu {
    I8086,
    I286,
    I386,
}

/// The display adapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Video {
    /// VGA in mode 3.
    Colour,
    /// Hercules in mode 7.
    Hercules,
    /// MDA in mode 7.
    Mda,
}

/// A FOSSIL driver to load before the door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fossil {
    /// The harness's own, on the machine's port. A port at an unusual base is its port 0.
    Ours,
    /// The harness's own, never accepting output.
    Wedged,
    /// A driver on the host, by the path of its .COM or .EXE file, and the arguments to load it with.
    Driver(PathBuf, String),
}

/// A PC to boot. Each of [`run`](Self::run), [`call`](Self::call) and [`local`](Self::local) boots a fresh one.
#[derive(Clone, Debug)]
#[must_use]
pub struct Machine {
    pub(crate) drive: Drive,
    pub(crate) emulator: Emulator,
    pub(crate) boot_disk: Option<PathBuf>,
    pub(crate) devices: Vec<(PathBuf, String)>,
    pub(crate) residents: Vec<(PathBuf, String)>,
    pub(crate) cpu: Cpu,
    pub(crate) cycles: u32,
    pub(crate) turbo: bool,
    pub(crate) video: Video,
    pub(crate) date: Option<(u16, u8, u8)>,
    pub(crate) time: Option<(u8, u8, u8)>,
    pub(crate) free_kb: Option<u16>,
    pub(crate) dos_version: (u8, u8),
    pub(crate) share: bool,
    pub(crate) files: u8,
    pub(crate) ansi_sys: bool,
    pub(crate) multitasker: Multitasker,
    pub(crate) dir: String,
    pub(crate) port: Option<Port>,
    pub(crate) rate: u32,
    pub(crate) fifo: bool,
    pub(crate) fossil: Option<Fossil>,
    pub(crate) before: Vec<String>,
    pub(crate) stdin: Option<String>,
    pub(crate) capture: bool,
    pub(crate) patience: Duration,
    pub(crate) silence: Option<Duration>,
    pub(crate) longest_pause: Duration,
}

impl Machine {
    /// DOSBox-X as a colour 386 at 6,000 cycles with DOS 5.0, SHARE, the host's date, and COM1 at 38,400 bps.
    pub fn new(drive: &Drive) -> Self {
        Self {
            drive: drive.clone(),
            emulator: Emulator::DosboxX,
            boot_disk: None,
            devices: Vec::new(),
            residents: Vec::new(),
            cpu: Cpu::I386,
            cycles: 6000,
            turbo: false,
            video: Video::Colour,
            date: None,
            time: None,
            free_kb: None,
            dos_version: (5, 0),
            share: true,
            files: 200,
            ansi_sys: false,
            multitasker: Multitasker::None,
            dir: String::new(),
            port: Some(Port::com(1)),
            rate: 38_400,
            fifo: true,
            fossil: None,
            before: Vec::new(),
            stdin: None,
            capture: false,
            patience: Duration::from_secs(120),
            silence: None,
            longest_pause: Duration::ZERO,
        }
    }

    /// The emulator. Without a [`boot_disk`](Self::boot_disk), Bochs and QEMU run the harness's stand-in for DOS 3.0.
    pub fn emulator(self, emulator: Emulator) -> Self {
        Self { emulator, ..self }
    }

    /// Boots a real DOS from a copy of this floppy image. The DOS version and SHARE are then whatever it loads.
    ///
    /// The drive is copied to a hard disk at boot, and back when the command ends or the machine is cut off. So
    /// machines that run at once do not see each other's files.
    pub fn boot_disk(self, image: impl Into<PathBuf>) -> Self {
        Self { boot_disk: Some(image.into()), ..self }
    }

    /// Adds a driver on the host, such as a memory manager, to the boot disk's CONFIG.SYS.
    pub fn device(mut self, path: impl Into<PathBuf>, arguments: &str) -> Self {
        self.devices.push((path.into(), arguments.into()));
        self
    }

    /// Loads a resident program on the host, such as SHARE, before the FOSSIL.
    pub fn resident(mut self, path: impl Into<PathBuf>, arguments: &str) -> Self {
        self.residents.push((path.into(), arguments.into()));
        self
    }

    /// The processor.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Instructions in each emulated millisecond.
    pub fn cycles(self, cycles: u32) -> Self {
        Self { cycles, ..self }
    }

    /// Lets emulated time run as fast as the host can, for long computations and time-outs.
    pub fn turbo(self) -> Self {
        Self { turbo: true, ..self }
    }

    /// The display adapter.
    pub fn video(self, video: Video) -> Self {
        Self { video, ..self }
    }

    /// DOS's date. Unless [`time`](Self::time) says otherwise it is then noon, well clear of midnight.
    pub fn date(self, year: u16, month: u8, day: u8) -> Self {
        Self { date: Some((year, month, day)), time: self.time.or(Some((12, 0, 0))), ..self }
    }

    /// DOS's time of day as the command starts.
    pub fn time(self, hour: u8, minute: u8, second: u8) -> Self {
        Self { time: Some((hour, minute, second)), ..self }
    }

    /// The exact size of the largest free block, which must hold the program and its PSP.
    pub fn free_kb(self, kb: u16) -> Self {
        Self { free_kb: Some(kb), ..self }
    }

    /// The version that DOS reports: `(3, 30)` is 3.3.
    pub fn dos_version(self, major: u8, minor: u8) -> Self {
        Self { dos_version: (major, minor), ..self }
    }

    /// Whether DOS reports SHARE and honours locks.
    pub fn share(self, share: bool) -> Self {
        Self { share, ..self }
    }

    /// `FILES=` of DOSBox-X's own DOS, from 8. The standard devices take three.
    pub fn files(self, files: u8) -> Self {
        Self { files, ..self }
    }

    /// Has the DOS console obey ANSI sequences, as it does under a board that redirects it.
    pub fn ansi_sys(self) -> Self {
        Self { ansi_sys: true, ..self }
    }

    /// What the probe poses as.
    pub fn multitasker(self, multitasker: Multitasker) -> Self {
        Self { multitasker, ..self }
    }

    /// The working directory, from the root of C:.
    pub fn dir(self, dir: &str) -> Self {
        Self { dir: dir.into(), ..self }
    }

    /// The caller's port, which is the only one that the BIOS lists.
    pub fn port(self, port: Port) -> Self {
        Self { port: Some(port), ..self }
    }

    /// No port and no caller.
    pub fn no_port(self) -> Self {
        Self { port: None, ..self }
    }

    /// The port's rate in bits a second. It is left at 8N1 with DTR and RTS up, as a board leaves it.
    pub fn rate(self, rate: u32) -> Self {
        Self { rate, ..self }
    }

    /// Makes the UART an 8250, with no FIFO and no scratch register. DOSBox-X cannot.
    pub fn no_fifo(self) -> Self {
        Self { fifo: false, ..self }
    }

    /// Loads a FOSSIL driver.
    pub fn fossil(self, fossil: Fossil) -> Self {
        Self { fossil: Some(fossil), ..self }
    }

    /// Adds a batch line to run in the working directory, after the FOSSIL and before memory is limited.
    pub fn before(mut self, line: &str) -> Self {
        self.before.push(line.into());
        self
    }

    /// Redirects the command's input from a DOS file.
    pub fn stdin(self, file: &str) -> Self {
        Self { stdin: Some(file.into()), ..self }
    }

    /// Redirects the command's output into [`Exit::stdout`], instead of the local screen.
    pub fn capture_stdout(self) -> Self {
        Self { capture: true, ..self }
    }

    /// How long any one wait on a [`Call`] may take on the host's clock; two minutes by default.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// For a door that makes no idle calls: [`Call::settle`] takes this long without output or file work for a wait.
    pub fn waits_after(self, silence: Duration) -> Self {
        Self { silence: Some(silence), ..self }
    }

    /// For a door that pauses in mid-answer, as a long job does to let other nodes in: no shorter calm is taken for a wait.
    pub fn pauses_for(self, longest_pause: Duration) -> Self {
        Self { longest_pause, ..self }
    }

    /// Runs a command to its end with no port, and captures its output.
    #[track_caller]
    pub fn run(&self, command: &str) -> Exit {
        self.clone().capture_stdout().local(command).wait_exit()
    }

    /// Starts a command with a caller on the line.
    #[track_caller]
    pub fn call(&self, command: &str) -> Call {
        let mut call = self.boot(command).or_fail();
        call.start();
        call
    }

    /// Starts a command with no port, for play at the local keyboard.
    #[track_caller]
    pub fn local(&self, command: &str) -> Call {
        self.clone().no_port().call(command)
    }
}
