//! Compiles and lints for the targets.

use super::tools::Tools;
use super::{Target, sysroot};
use crate::cargo::{host, run, target_dir};
use crate::{doors, kit};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use std::process::Command;

const BOARD: &str = "doorjamb-win32-board";

/// How much trouble the compiler takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// What sysops get.
    Release,
    /// For the tests: nothing of ours is optimised, which takes a fraction of the time, and overflow is a panic.
    /// Clippy compiles the kit, so one pass both lints and builds.
    Quick,
}

impl Profile {
    /// Whether it builds RCL, RNCONFIG and LEAGUE, which take as long as the doors. The host's tests run those on Linux.
    pub fn has_tools(self, target: Target) -> bool {
        self == Self::Release || target == Target::Windows
    }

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

fn cargo(targets: &[Target], profile: Profile) -> Result<Command> {
    let tools = Tools::get()?;
    let settings = ["inherits='release'", "panic='abort'", "strip=true"].iter().chain(profile.settings());
    let mut command = host("build");
    tools.aim(&mut command, targets, &[format!("--sysroot={}", sysroot::get(&tools)?.display())]);
    command.args(settings.map(|setting| format!("--config=profile.{}.{setting}", profile.name())));
    command.args(["--quiet", "--profile", profile.name()]).env("CARGO_TARGET_DIR", folder());
    if profile == Profile::Quick {
        command.env("RUSTC_WORKSPACE_WRAPPER", kit().join("xtask/src/native/lint-kit.sh"));
    }
    Ok(command)
}

/// The two Linux targets are built together, since they have the same crates.
fn build_programs(target: Target, profile: Profile) -> Result<Command> {
    let targets: &[Target] =
        if target == Target::Windows { &[Target::Windows] } else { &[Target::LinuxX86_64, Target::LinuxArm64] };
    let mut command = cargo(targets, profile)?;
    if profile.has_tools(target) {
        command.arg("--bins");
    } else {
        command.args(doors()?.iter().map(|door| format!("--bin={door}")));
    }
    Ok(command)
}

fn build_board() -> Result<Command> {
    let mut command = cargo(&[Target::Windows], Profile::Quick)?;
    command.args(["--package", BOARD, "--all-features"]);
    Ok(command)
}

fn built(target: Target, profile: Profile) -> PathBuf {
    folder().join(target.triple()).join(profile.name())
}

/// Builds the programs, and gives the folder that they are in.
pub(super) fn programs(target: Target, profile: Profile) -> Result<PathBuf> {
    run(&mut build_programs(target, profile)?)?;
    Ok(built(target, profile))
}

/// Builds the Windows program that plays the board in the tests, and gives its path.
pub fn win32_board() -> Result<PathBuf> {
    run(&mut build_board()?)?;
    Ok(built(Target::Windows, Profile::Quick).join(Target::Windows.program(BOARD)))
}

/// Makes the builds that the tests use, and fails if clippy had anything to say of them. Cargo repeats its warnings for
/// a build that is up to date.
pub fn lint() -> Result<()> {
    let programs = |target| build_programs(target, Profile::Quick);
    for mut command in [programs(Target::LinuxX86_64)?, programs(Target::Windows)?, build_board()?] {
        let output = command.output().context("cannot run cargo")?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success() && !said.contains("warning"), "the native builds are not clean:\n{said}");
    }
    Ok(())
}
