//! A door's crate outside this checkout, and the commands that its author types.

use crate::common::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// These crates share a target folder that outlasts the tests, so that the kit is compiled for them only once.
static TARGET_IN_USE: Mutex<()> = Mutex::new(());

pub struct Crate {
    /// The crate's folder.
    pub files: Drive,
    home: Drive,
    _target: MutexGuard<'static, ()>,
}

/// The commands of a page's first listing of them.
pub fn commands_in(page: &str) -> Vec<String> {
    let page = crate::tutorial_page::read(page);
    let lines = page.split("```sh\n").nth(1).unwrap().lines().take_while(|line| *line != "```");
    lines.map(|line| line.split('#').next().unwrap().trim().to_owned()).collect()
}

pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside")
}

fn attempt(line: &str, folder: &Path, keys: &str) -> Output {
    let words = Vec::from_iter(line.split_whitespace());
    let input = Drive::new();
    input.write("KEYS", keys);
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).env_remove("CARGO_TARGET_DIR").env("USER", "Cy Wren");
    command.stdin(fs::File::open(input.path("KEYS")).unwrap()).output().unwrap()
}

/// What a command printed. It must have succeeded, and the compiler must have had nothing to say.
#[track_caller]
fn printed(output: Output) -> String {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !stderr.contains("warning:"), "{stdout}\n{stderr}");
    stdout.into()
}

impl Crate {
    /// The crate `name`, which `make` puts into the folder that it is given.
    pub fn made_by(name: &str, make: impl FnOnce(&Path)) -> Self {
        let guard = TARGET_IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let home = Drive::new();
        make(&home.path(name));
        fs::create_dir_all(target()).unwrap();
        std::os::unix::fs::symlink(target(), home.path(name).join("target")).unwrap();
        Self { files: Drive::at(home.path(name)), home, _target: guard }
    }

    /// The crate `name`, from a manual's `command`, which has it beside the checkout.
    pub fn new(name: &str, command: &str) -> Self {
        let beside = format!("../{name}");
        Self::made_by(name, |folder| {
            printed(attempt(&command.replace(&beside, folder.to_str().unwrap()), xtask::root(), ""));
        })
    }

    /// Runs a command in the crate with `keys` for its input, and gives what it printed.
    #[track_caller]
    pub fn run(&self, line: &str, keys: &str) -> String {
        printed(attempt(line, &self.files.path(""), keys))
    }

    /// Has the crate name a checkout that is gone, and then runs the command that cures that.
    pub fn lose_and_find_the_checkout(&self) {
        let gone = self.home.path("gone");
        for file in ["Cargo.toml", ".cargo/config.toml"] {
            let text = String::from_utf8(self.files.read(file)).unwrap();
            self.files.write(file, text.replace(xtask::kit().to_str().unwrap(), gone.to_str().unwrap()));
        }
        assert!(!attempt("cargo dos build", &self.files.path(""), "").status.success());
        printed(attempt(&format!("cargo dos relink {}", self.files.path("").display()), xtask::root(), ""));
    }
}
