//! The emulator's process, which never outlives its owner.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::{Log, Sockets};
use crate::fat::HardDisk;
use crate::{Emulator, Machine};

/// How long the host sleeps between two looks at a socket.
pub const POLL: Duration = Duration::from_millis(1);
/// How long the emulator may take to come up, on a host however busy.
pub const BOOT: Duration = Duration::from_secs(120);
const LOG: &str = "emulator.log";

pub struct Process {
    emulator: Emulator,
    child: Arc<Mutex<Child>>,
    disks: Vec<HardDisk>,
    scratch: TempDir,
    _keeper: mpsc::Sender<()>,
}

impl Process {
    /// Starts the emulator of `machine` in `scratch`.
    pub fn launch(machine: &Machine, scratch: TempDir, sockets: &Sockets, disks: Vec<HardDisk>) -> Result<Self> {
        let emulator = machine.emulator;
        let dir = scratch.path();
        let wanted = emulator.command(machine, dir, sockets)?;
        let log = File::options().create(true).append(true).open(dir.join(LOG))?;
        let mut command = Command::new("setpriv");
        command.args(["--pdeathsig", "KILL"]).arg(wanted.get_program()).args(wanted.get_args()).current_dir(dir);
        command.envs(wanted.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
        command.envs([("HOME", dir), ("XDG_CONFIG_HOME", dir)]);
        // In a group of its own, Ctrl-C reaches only the owner, who can then hang up in good order.
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).process_group(0);

        // The death signal comes when the spawning thread ends, so that thread must last as long as `Self`.
        let (keeper, dropped) = mpsc::channel();
        let (report, spawned) = mpsc::channel();
        thread::spawn(move || {
            let _ = report.send(command.spawn());
            let _ = dropped.recv();
        });
        let child = spawned.recv()?.context("cannot run setpriv, which is part of util-linux")?;
        Ok(Self { emulator, child: Arc::new(Mutex::new(child)), disks, scratch, _keeper: keeper })
    }

    /// Waits until one of the emulator's null modems dials `listener`.
    pub fn answer(&mut self, listener: &TcpListener) -> Result<TcpStream> {
        listener.set_nonblocking(true)?;
        let began = Instant::now();
        loop {
            match listener.accept() {
                Ok((socket, _)) => {
                    socket.set_nodelay(true)?;
                    return Ok(socket);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.check_alive()?,
                Err(error) => return Err(error.into()),
            }
            ensure!(began.elapsed() < BOOT, "{} never dialled:\n{}", self.emulator, self.log()?.last_words());
            thread::sleep(POLL);
        }
    }

    pub fn check_alive(&mut self) -> Result<()> {
        match lock(&self.child).try_wait()? {
            Some(status) => bail!("{} ended ({status}):\n{}", self.emulator, self.log()?.last_words()),
            None => Ok(()),
        }
    }

    /// Runs `work` on a thread. When it fails, the emulator is killed, with the reason at the end of its log.
    pub fn accompany<T>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<()> {
        let child = self.child.clone();
        let mut log = File::options().append(true).open(self.scratch().join(LOG))?;
        thread::spawn(move || {
            if let Err(error) = work() {
                let _ = writeln!(log, "{error:#}");
                let _ = lock(&child).kill();
            }
        });
        Ok(())
    }

    /// Copies a booted DOS's files back to their folders, the first time that it is called.
    pub fn unload_disks(&mut self) -> Result<()> {
        self.disks.drain(..).try_for_each(HardDisk::unload)
    }

    pub fn id(&self) -> u32 {
        lock(&self.child).id()
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn log(&self) -> Result<Log> {
        Log::open(&self.scratch().join(LOG))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = lock(&self.child).kill();
        let _ = lock(&self.child).wait();
        if let Err(error) = self.unload_disks() {
            eprintln!("the files of a machine that was cut off are lost: {error:#}");
        }
    }
}

fn lock(child: &Mutex<Child>) -> MutexGuard<'_, Child> {
    child.lock().unwrap_or_else(PoisonError::into_inner)
}
