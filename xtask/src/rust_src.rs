//! Finds the source of `core`, and fetches it when the toolchain has none.

use crate::cargo::{cache, lock, output};
use crate::root;
use anyhow::{Context, Result};
use fs_err as fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const LIBRARY: &str = "lib/rustlib/src/rust/library";

fn tool(name: &str, arguments: &[&str]) -> Result<String> {
    output(Command::new(name).current_dir(root()).args(arguments))
}

/// The compiler's version, such as 1.95.0.
pub fn version() -> Result<String> {
    Ok(tool("rustc", &["--version"])?.split(' ').nth(1).context("rustc did not tell its version")?.into())
}

/// The `library` folder that matches the compiler.
pub fn library() -> Result<PathBuf> {
    let version = &version()?;
    let own = Path::new(tool("rustc", &["--print", "sysroot"])?.trim()).join(LIBRARY);
    let cache = cache("rust-src")?;
    let _lock = lock(&cache)?;
    let fetched = cache.join(version);
    if let Some(library) = [own.clone(), fetched.join(LIBRARY)].into_iter().find(|it| it.join("core").exists()) {
        return Ok(library);
    }
    eprintln!("Fetching rust-src {version}");
    let Err(refusal) = tool("rustup", &["component", "add", "rust-src"]) else { return Ok(own) };
    from_conda_forge(version, &fetched).with_context(|| {
        format!(
            "building for DOS needs rust-src {version}, and neither rustup nor micromamba could fetch it\n{refusal:#}\n"
        )
    })?;
    Ok(fetched.join(LIBRARY))
}

/// `folder` appears only once it is whole.
fn from_conda_forge(version: &str, folder: &Path) -> Result<()> {
    let partial = folder.with_file_name("partial");
    if partial.exists() {
        fs::remove_dir_all(&partial)?;
    }
    let mut command = Command::new("micromamba");
    command.args(["create", "--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge"]);
    output(command.arg("--prefix").arg(&partial).arg(format!("rust-src={version}")))?;
    Ok(fs::rename(partial, folder)?)
}
