//! A running machine, seen from the caller's side.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::emulator::Process;
use crate::line::Line;
use crate::stand_in::Loads;
use crate::{Counters, Machine, OrFail, Probe, Screen, Snapshot, Terminal, boot, cp437, drive};

/// How a command ended.
#[derive(Clone, Debug)]
pub struct Exit {
    /// DOS's errorlevel.
    pub errorlevel: u8,
    /// What it wrote to standard output, if that was captured.
    pub stdout: Vec<u8>,
    /// The local screen that it left, standard error included.
    pub screen: Screen,
    /// Emulated time from its start, loading included.
    pub elapsed: Duration,
    /// Emulated time from [`Call::hang_up`], if that came first.
    pub since_hang_up: Option<Duration>,
    /// What it asked of DOS.
    pub counters: Counters,
    /// The longest that it held a region lock, with the modelled disk's time.
    pub longest_lock: Duration,
    /// The same for a lock that it took while it held another.
    pub longest_inner_lock: Duration,
    /// The machine as the command found it.
    pub before: Snapshot,
    /// The machine as the command left it.
    pub after: Snapshot,
}

impl Exit {
    /// [`stdout`](Self::stdout) as text, with `\n` for CR LF.
    pub fn text(&self) -> String {
        cp437::decode(&self.stdout).replace("\r\n", "\n")
    }

    /// Each thing that the command did not put back, in words.
    pub fn changes(&self) -> Vec<String> {
        self.before.changes(&self.after)
    }
}

/// How an answer went out, in emulated time from the arrival of the key, or from the start of the command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The length of the answer.
    pub bytes: usize,
    /// When the UART began the first byte.
    pub first_byte: Duration,
    /// When it finished the last.
    pub last_byte: Duration,
    /// The share of the line's rate that was used between the two, where 1.0 is all.
    pub line_fill: f64,
}

/// A booted machine and the caller on its line. Dropping it kills the emulator.
pub struct Call {
    pub(crate) machine: Machine,
    pub(crate) emulator: Process,
    pub(crate) probe: Probe,
    pub(crate) line: Option<Line>,
    pub(crate) terminal: Terminal,
    /// Bytes sent that may not have crossed the line yet.
    pub(crate) in_flight: u32,
    /// The modelled disk's time so far, when the door last settled.
    pub(crate) settled_after: Duration,
    loads: Option<Loads>,
    started: Option<(Duration, Snapshot)>,
    hung_up: Option<Duration>,
    exit: Option<Exit>,
}

impl Call {
    pub(crate) fn new(
        machine: Machine,
        emulator: Process,
        probe: Probe,
        line: Option<Line>,
        loads: Option<Loads>,
    ) -> Self {
        let terminal = Terminal::new();
        Self {
            machine,
            emulator,
            probe,
            line,
            terminal,
            in_flight: 0,
            settled_after: Duration::ZERO,
            loads,
            started: None,
            hung_up: None,
            exit: None,
        }
    }

    /// Starts the command of a machine from [`Machine::boot`].
    #[track_caller]
    pub fn start(&mut self) -> &mut Self {
        self.start_with(|_| ());
        self
    }

    /// How many bytes of its overlays the program has read more than once. Only the stand-in DOS can tell.
    #[track_caller]
    pub fn bytes_loaded_twice(&self) -> usize {
        self.loads.as_ref().expect("the machine runs the stand-in DOS").bytes_read_again()
    }

    /// Sends bytes down the line and returns at once.
    #[track_caller]
    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.line().send(keys.as_ref()).or_fail();
        self.in_flight += keys.as_ref().len() as u32;
        self
    }

    /// Sends keys, [settles](Self::settle), and returns all that arrived meanwhile.
    #[track_caller]
    pub fn press(&mut self, keys: impl AsRef<[u8]>) -> Vec<u8> {
        let from = self.bytes().len();
        self.send(keys).settle().bytes()[from..].to_vec()
    }

    /// Settles, presses a key, and times the answer. `None` if nothing came back.
    #[track_caller]
    pub fn timed(&mut self, keys: impl AsRef<[u8]>) -> Option<Timing> {
        assert!(!keys.as_ref().is_empty(), "there is no key to time");
        let from = self.settle().bytes().len();
        self.probe.hold();
        self.probe.begin_timing_at_key();
        self.send(keys);
        self.probe.finish_request();
        self.timing(from)
    }

    /// [Starts](Self::start) the command and times what it sends before it first waits for a key.
    #[track_caller]
    pub fn timed_start(&mut self) -> Option<Timing> {
        self.start_with(Probe::begin_timing);
        self.timing(0)
    }

    /// Raises or drops CTS. The UART itself ignores it, as a real one does: the door or its FOSSIL must stop.
    #[track_caller]
    pub fn set_cts(&mut self, up: bool) -> &mut Self {
        if self.machine.has_null_modem() {
            self.line().set_cts(up).or_fail()
        } else {
            self.probe.set_cts(up)
        }
        self.wait_delivered();
        self
    }

    /// Drops carrier, and with it CTS and DSR.
    #[track_caller]
    pub fn hang_up(&mut self) -> &mut Self {
        self.hang_up_with("")
    }

    /// Drops carrier, with a modem's last words in the UART by the time that the door can see the loss.
    ///
    /// They must fit the UART: 15 bytes, with its FIFO on.
    #[track_caller]
    pub fn hang_up_with(&mut self, noise: impl AsRef<[u8]>) -> &mut Self {
        let noise = noise.as_ref();
        self.probe.hold();
        if !self.machine.has_null_modem() {
            self.probe.drop_carrier();
        }
        self.send(noise).line().hang_up().or_fail();
        let crossing = self.line().byte_time * noise.len() as u32;
        self.probe.linger(crossing + Duration::from_millis(2));
        self.hung_up = self.hung_up.or(Some(self.probe.now()));
        self.probe.release();
        self
    }

    /// Whether the door's DTR is up. It cannot be seen after a hang-up; [`Exit::after`] has the MCR.
    #[track_caller]
    pub fn dtr(&mut self) -> bool {
        if self.machine.has_null_modem() { self.line().dtr() } else { self.probe.dtr() }
    }

    /// Whether DTR has been lowered at any time while carrier was up, however briefly.
    #[track_caller]
    pub fn dtr_was_lowered(&mut self) -> bool {
        if self.machine.has_null_modem() { self.line().dtr_fell } else { self.probe.dtr_fell() }
    }

    /// The caller's screen, as of the last wait.
    pub fn screen(&self) -> Screen {
        self.terminal.screen()
    }

    /// The caller's terminal, as of the last wait.
    pub fn terminal(&self) -> &Terminal {
        &self.terminal
    }

    /// Every byte that the caller has received, as of the last wait.
    pub fn bytes(&self) -> &[u8] {
        self.terminal.bytes()
    }

    /// The way into the machine: local keyboard and screen, clock, counters and faults.
    pub fn probe(&mut self) -> &mut Probe {
        &mut self.probe
    }

    /// Emulated time since the command started.
    #[track_caller]
    pub fn elapsed(&mut self) -> Duration {
        self.probe.now().saturating_sub(self.started.as_ref().expect("the command has not started").0)
    }

    /// The emulator's process ID.
    pub fn process_id(&self) -> u32 {
        self.emulator.id()
    }

    /// Cuts the power. What the emulator had not yet written to the drive is lost.
    pub fn kill(self) {}

    /// Takes in what has arrived, without waiting, and returns the exit once there is one.
    pub fn poll(&mut self) -> Result<Option<&Exit>> {
        self.emulator.check_alive()?;
        if self.exit.is_none() && self.started.is_some() && self.probe.is_stopped()? {
            self.exit = Some(self.collect_exit()?);
        }
        self.receive()?;
        Ok(self.exit.as_ref())
    }

    /// Makes this a call that has not started.
    pub(crate) fn forget(&mut self) {
        self.terminal = Terminal::new();
        self.in_flight = 0;
        self.started = None;
        self.hung_up = None;
        self.exit = None;
    }

    pub(crate) fn receive(&mut self) -> Result<()> {
        if let Some(line) = &mut self.line {
            self.terminal.feed(line.receive()?);
        }
        Ok(())
    }

    #[track_caller]
    fn line(&mut self) -> &mut Line {
        self.line.as_mut().expect("this machine has no port: use the probe's keyboard and screen")
    }

    #[track_caller]
    fn start_with(&mut self, last_step: fn(&mut Probe)) {
        assert!(self.started.is_none(), "the command has started already");
        let before = self.probe.snapshot();
        self.probe.hold();
        self.machine.set_clock(&mut self.probe).or_fail();
        self.probe.reset_counters();
        self.probe.resume();
        self.started = Some((self.probe.now(), before));
        last_step(&mut self.probe);
        self.probe.release();
    }

    #[track_caller]
    fn timing(&mut self, from: usize) -> Option<Timing> {
        let bytes = self.settle_gently().bytes().len() - from;
        let (first_byte, last_byte) = self.probe.end_timing()?;
        // The two are sampled apart, so for a single byte they can come in either order.
        let busy = self.line().byte_time * bytes as u32;
        let span = last_byte.abs_diff(first_byte);
        Some(Timing { bytes, first_byte, last_byte, line_fill: busy.div_duration_f64(span) })
    }

    fn collect_exit(&mut self) -> Result<Exit> {
        let (began, before) = self.started.clone().expect("only a started command exits");
        let stop = self.probe.stop_report();
        let after = self.probe.snapshot();
        if let Some(line) = &self.line {
            self.probe.wait_all_sent(line.byte_time);
        }
        self.emulator.unload_disks()?;
        let stdout =
            if self.machine.capture { drive::read(&self.emulator.scratch().join(boot::STDOUT))? } else { vec![] };
        let exit = Exit {
            errorlevel: stop.errorlevel,
            stdout,
            screen: self.probe.screen(),
            elapsed: stop.at.saturating_sub(began),
            since_hang_up: self.hung_up.and_then(|at| stop.at.checked_sub(at)),
            counters: self.probe.counters(),
            longest_lock: self.probe.longest_lock(),
            longest_inner_lock: self.probe.longest_inner_lock(),
            before,
            after,
        };
        // The shell leaves the errorlevel alone when it cannot run a program, which would pass for success.
        let said = exit.text() + &exit.screen.to_string();
        let refusal = said.lines().find(|line| line.starts_with("Bad command or file"));
        ensure!(refusal.is_none(), "DOS says: {}", refusal.unwrap_or_default());
        Ok(exit)
    }
}
