//! The DOSBox-X process, which never outlives its owner.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::install;

/// How long the host sleeps between two looks at a socket.
pub const POLL: Duration = Duration::from_millis(1);
/// How long the emulator may take to come up, on a host however busy.
pub const BOOT: Duration = Duration::from_secs(120);

pub struct Emulator {
    child: Child,
    scratch: TempDir,
    _keeper: mpsc::Sender<()>,
}

impl Emulator {
    /// Starts DOSBox-X in `scratch`, with `settings` on top of the common ones.
    pub fn launch(scratch: TempDir, settings: &str) -> Result<Self> {
        let dir = scratch.path();
        fs::write(dir.join("machine.conf"), [include_str!("../dosbox-x.conf"), settings].concat())?;
        let log = File::create(dir.join("emulator.log"))?;
        let mut command = Command::new("setpriv");
        command.args(["--pdeathsig", "KILL"]).args(install::command_line()?);
        command.args(["-conf", "machine.conf", "-nopromptfolder", "-fastlaunch", "-nomenu"]).current_dir(dir);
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
        Ok(Self { child, scratch, _keeper: keeper })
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
            ensure!(began.elapsed() < BOOT, "DOSBox-X never dialled:\n{}", self.log());
            thread::sleep(POLL);
        }
    }

    pub fn check_alive(&mut self) -> Result<()> {
        match self.child.try_wait()? {
            Some(status) => bail!("DOSBox-X ended ({status}):\n{}", self.log()),
            None => Ok(()),
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The end of the emulator's own log.
    fn log(&self) -> String {
        let log = fs::read(self.scratch().join("emulator.log")).unwrap_or_default();
        String::from_utf8_lossy(&log[log.len().saturating_sub(1500)..]).into_owned()
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
