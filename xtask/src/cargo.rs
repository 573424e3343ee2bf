//! Runs cargo, for the host or for DOS.

use crate::{kit, root, rust_src};
use anyhow::{Context, Result, ensure};
use fs_err as fs;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Level 0 takes function addresses in 16 bits, so DOS is never built at 0.
const PROFILE: [&str; 5] = ["inherits='release'", "opt-level='z'", "lto='fat'", "codegen-units=1", "panic='abort'"];

pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn host(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).env("CARGO_TARGET_DIR", target_dir()).arg(subcommand);
    command
}

/// `core` is built from source, which the stable toolchain does only under `RUSTC_BOOTSTRAP`.
pub fn dos(subcommand: &str) -> Result<Command> {
    let library = rust_src::library()?;
    // The paths in panic messages take room in the data group, and would make the EXE depend on who built it.
    let mut flags = vec!["-Zemit-stack-sizes".to_owned(), format!("--remap-path-prefix={}=", library.display())];
    flags.extend(without_registry_paths());
    if root() != kit() {
        flags.push(format!("--remap-path-prefix={}=doorjamb", kit().display()));
    }
    let mut command = host(subcommand);
    command
        .args(PROFILE.map(|setting| format!("--config=profile.dos.{setting}")))
        .args(["--profile", "dos", "--no-default-features", "-Zjson-target-spec", "--target"])
        .arg(kit().join("i386-dos.json"))
        .args(["-Zbuild-std=core", "-Zbuild-std-features=compiler-builtins-mem,optimize_for_size"])
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", library)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(command)
}

/// Flags that keep out of a program the folders that crates are unpacked in, each of which is named after its mirror.
pub fn without_registry_paths() -> Vec<String> {
    let home =
        env::var_os("CARGO_HOME").map_or_else(|| dirs::home_dir().unwrap_or_default().join(".cargo"), PathBuf::from);
    let entries = fs::read_dir(home.join("registry/src")).into_iter().flatten().flatten();
    let mut folders = Vec::from_iter(entries.map(|entry| entry.path()));
    folders.sort();
    folders.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect()
}

/// The folder of this name in the user's cache.
pub fn cache(name: &str) -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("this user has no cache folder")?.join("doorjamb").join(name))
}

fn spell(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy());
    words.collect::<Vec<_>>().join(" ")
}

/// Runs a command that reports to the user itself.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run `{}`", spell(command)))?;
    ensure!(status.success(), "`{}` failed", spell(command));
    Ok(())
}

/// Runs a command and returns what it printed. Its complaints go into the error.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run `{}`", spell(command)))?;
    ensure!(output.status.success(), "`{}` failed: {}", spell(command), String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// Keeps other threads and processes out of `folder` until the result is dropped.
pub fn lock(folder: &Path) -> Result<std::fs::File> {
    fs::create_dir_all(folder)?;
    let file: std::fs::File = fs::File::create(folder.join("xtask.lock"))?.into();
    file.lock().with_context(|| format!("cannot lock {}", folder.display()))?;
    Ok(file)
}
