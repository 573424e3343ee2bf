//! The archives of `cargo dos dist --native`: x86-64 as it is, ARM64 under qemu-user, and Windows under Wine.
//!
//! They are built without optimisation, and for Linux without the tools, unless `DOORJAMB_NATIVE=release` asks for the
//! very ones that sysops get.

mod archives;
mod boards;
mod windows;

use super::*;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, OnceLock};
use xtask::native::{Profile, Target};

/// Has a DOOR32.SYS name the socket that the Windows board will have.
const WINDOWS_HANDLE: &str = "{handle}";
/// The switches with which SETUP asks nothing.
const UNATTENDED: &str = "/SETUP /BBS=OTHER /AT=. /YES";

fn made<T>(result: Result<T, impl std::fmt::Display>) -> T {
    result.unwrap_or_else(|error| panic!("{error:#}"))
}

fn profile() -> Profile {
    let is_release = std::env::var_os("DOORJAMB_NATIVE").is_some_and(|profile| profile == "release");
    if is_release { Profile::Release } else { Profile::Quick }
}

/// The start of a command that runs a Windows program.
fn wine() -> &'static str {
    static WINE: LazyLock<(String, Child)> = LazyLock::new(|| {
        let wine = made(xtask::native::wine());
        // Wine's services start with its first program and keep that one's output open. This program is the first, and
        // it ends with its input, when the tests do.
        let mut first = wine.command();
        let mut first =
            first.arg("cmd").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        std::io::Read::read_exact(first.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        let variables = String::from_iter(wine.variables.iter().map(|(name, value)| format!("{name}={value} ")));
        (format!("{variables}{}", wine.program.display()), first)
    });
    &WINE.0
}

/// The start of a command that runs the Windows board.
fn win32_board() -> String {
    static BOARD: LazyLock<PathBuf> = LazyLock::new(|| made(xtask::native::win32_board()));
    format!("{} {}", wine(), BOARD.display())
}

/// What Windows programs call a path under Wine.
fn on_drive_z(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

/// Has the Windows board run `command` in `folder`, with a caller on a socket of the given mode.
fn call_windows(folder: &Folder, mode: &str, command: &str) -> Native {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    folder.call(Wiring::Pipes, &format!("{} call {port} {mode} {command}", win32_board())).take_call(&listener)
}

/// DOOR32.SYS for Ada, on the socket that a board for `target` gives.
fn door32_for(target: Target, software: &str) -> String {
    let file = door32(2, HANDLE, software, ADA.name);
    if target == Target::Windows {
        file.replacen(&HANDLE.to_string(), WINDOWS_HANDLE, 1).replace('\n', "\r\n")
    } else {
        file
    }
}

/// An archive, unpacked in an empty folder.
struct Unpacked {
    target: Target,
    root: Folder,
}

impl Unpacked {
    fn new(target: Target) -> Self {
        static ARCHIVES: [OnceLock<PathBuf>; 3] = [const { OnceLock::new() }; _];
        let archive = ARCHIVES[target as usize].get_or_init(|| {
            let bytes = made(xtask::native::archive(target, profile()));
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(target.archive_name());
            std::fs::write(&path, bytes).unwrap();
            path
        });
        let root = Folder::empty();
        if target == Target::Windows {
            zip::ZipArchive::new(std::fs::File::open(archive).unwrap()).unwrap().extract(root.path("")).unwrap();
        } else {
            assert!(Command::new("tar").arg("xzf").arg(archive).current_dir(root.path("")).status().unwrap().success());
        }
        Self { target, root }
    }

    /// One of its folders.
    fn folder(&self, name: &str) -> Folder {
        Folder(doorjamb_dosbox::Drive::at(self.root.path(name)))
    }

    /// What its programs call a path.
    fn spell(&self, path: &Path) -> String {
        if self.target == Target::Windows { on_drive_z(path) } else { path.display().to_string() }
    }

    /// Where the program `name` is.
    fn program(&self, name: &str) -> PathBuf {
        let folder = if matches!(name, "rcl" | "rnconfig") { "rancho" } else { name };
        self.root.path(folder).join(self.target.program(name))
    }

    /// `line`, which starts with a program's name, as a command for this machine.
    fn command(&self, line: &str) -> String {
        let name = line.split(' ').next().unwrap();
        let line = line.replacen(name, &self.program(name).display().to_string(), 1);
        match self.target {
            Target::LinuxX86_64 => line,
            Target::LinuxArm64 => format!("{} {line}", made(xtask::native::qemu_aarch64()).display()),
            Target::Windows => format!("{} {line}", wine()),
        }
    }

    /// Has Ada call the door `name` in `folder`, on a socket.
    fn call(&self, folder: &Folder, name: &str) -> Native {
        folder.write("DOOR32.SYS", door32_for(self.target, "Lantern 2"));
        if self.target == Target::Windows {
            call_windows(folder, "blocking", &format!("{} DOOR32.SYS", on_drive_z(&self.program(name))))
        } else {
            folder.call(Wiring::Socket, &self.command(&format!("{name} DOOR32.SYS")))
        }
    }

    /// Runs a door's `/SETUP` with nobody there, and gives the script that it has written.
    #[track_caller]
    fn set_up(&self, name: &str) -> PathBuf {
        let folder = self.folder(name);
        let (errorlevel, printed) = folder.run(&self.command(&format!("{name} {UNATTENDED}")));
        assert_eq!(errorlevel, 0, "{printed}");
        folder.path(&if self.target == Target::Windows {
            format!("{}.CMD", name.to_uppercase())
        } else {
            format!("{name}.sh")
        })
    }
}
