//! The standard library for each target. rustup has none for Windows 7, so all are built from rust-src, and kept in the
//! user's cache for every later build and lint.

use super::Target;
use super::tools::Tools;
use crate::cargo::{cache, host, lock, run, without_registry_paths};
use crate::rust_src;
use anyhow::Result;
use fs_err as fs;
use std::path::PathBuf;

/// A crate with nothing in it, for which Cargo builds the standard library.
const EMPTY_CRATE: &str = r#"
package = { name = "empty", edition = "2024" }
lib = { path = "lib.rs" }
profile.release = { opt-level = "s", panic = "abort" }
workspace = {}
"#;

/// The folder to give rustc as `--sysroot`. It appears only once it is whole.
pub(super) fn get(target: Target, tools: &Tools) -> Result<PathBuf> {
    let triple = target.triple();
    let folder = cache("sysroots")?.join(rust_src::version()?);
    let sysroot = folder.join(triple);
    let _lock = lock(&folder)?;
    if sysroot.exists() {
        return Ok(sysroot);
    }
    eprintln!("Building the standard library for {triple}");
    let work = tempfile::tempdir_in(&folder)?;
    let work = work.path();
    fs::write(work.join("Cargo.toml"), EMPTY_CRATE)?;
    fs::write(work.join("lib.rs"), "")?;

    let library = rust_src::library()?;
    let mut flags = tools.flags(target);
    flags.extend(without_registry_paths());
    flags.push(format!("--remap-path-prefix={}=", library.display()));
    // Link-time optimisation works from this.
    flags.push("-Cembed-bitcode=yes".into());
    let mut build = host("build");
    build.args(["--quiet", "--release", "--target", triple, "-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
    build.arg("--manifest-path").arg(work.join("Cargo.toml")).env("CARGO_TARGET_DIR", work.join("target"));
    build.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    run(build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;

    let draft = work.join("sysroot");
    let libraries = draft.join("lib/rustlib").join(triple);
    fs::create_dir_all(&libraries)?;
    fs::rename(work.join("target").join(triple).join("release/deps"), libraries.join("lib"))?;
    fs::rename(draft, &sysroot)?;
    Ok(sysroot)
}
