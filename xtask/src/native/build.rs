//! Compiles and lints for a target.

use super::tools::Tools;
use super::{Target, sysroot};
use crate::cargo::{host, run, target_dir, without_registry_paths};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

const BOARD: &str = "doorjamb-win32-board";

/// How much trouble the compiler takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// What sysops get.
    Release,
    /// For the tests: nothing of ours is optimised, which takes a fraction of the time, and overflow is a panic.
    Quick,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Self::Release => "native",
            Self::Quick => "native-quick",
        }
    }

    fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Release => &["opt-level='s'", "lto='fat'", "codegen-units=1"],
            Self::Quick => &["opt-level=0", "overflow-checks=true"],
        }
    }
}

/// A folder of its own lets these builds run beside the host's and DOS's.
fn folder() -> PathBuf {
    target_dir().join("native")
}

fn cargo(subcommand: &str, target: Target, profile: Profile) -> Result<Command> {
    let tools = Tools::get()?;
    let mut flags = tools.flags(target);
    flags.extend(without_registry_paths());
    flags.push(format!("--sysroot={}", sysroot::get(target, &tools)?.display()));
    let settings = ["inherits='release'", "panic='abort'", "strip=true"].iter().chain(profile.settings());
    let mut command = host(subcommand);
    command.args(settings.map(|setting| format!("--config=profile.{}.{setting}", profile.name())));
    command.args(["--quiet", "--profile", profile.name(), "--target", target.triple()]);
    command.env("CARGO_TARGET_DIR", folder()).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(command)
}

fn built(target: Target, profile: Profile) -> PathBuf {
    folder().join(target.triple()).join(profile.name())
}

/// Builds every program, and gives the folder that they are in.
pub(super) fn programs(target: Target, profile: Profile) -> Result<PathBuf> {
    run(cargo("build", target, profile)?.arg("--bins"))?;
    Ok(built(target, profile))
}

/// Builds the Windows program that plays the board in the tests, and gives its path.
pub fn win32_board() -> Result<PathBuf> {
    run(cargo("build", Target::Windows, Profile::Quick)?.args(["--package", BOARD, "--all-features"]))?;
    Ok(built(Target::Windows, Profile::Quick).join(Target::Windows.program(BOARD)))
}

/// Runs clippy for each target, with `arguments` last.
pub fn lint(arguments: &[&str]) -> Result<()> {
    for target in Target::ALL {
        run(cargo("clippy", target, Profile::Quick)?.arg("--bins").args(arguments))?;
    }
    run(cargo("clippy", Target::Windows, Profile::Quick)?.args(["--package", BOARD, "--all-features"]).args(arguments))
}
