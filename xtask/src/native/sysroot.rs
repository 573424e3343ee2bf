//! The standard library for each target. rustup has none for Windows 7, so all are built from rust-src, and kept in the
//! user's cache for every later build.

use super::Target;
use super::tools::Tools;
use crate::cargo::{cache, host, lock, run};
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
pub(super) fn get(tools: &Tools) -> Result<PathBuf> {
    let folder = cache("sysroots")?;
    let sysroot = folder.join(rust_src::version()?);
    let _lock = lock(&folder)?;
    if sysroot.exists() {
        return Ok(sysroot);
    }
    eprintln!("Building the standard library for Linux and Windows");
    let work = tempfile::tempdir_in(&folder)?;
    let work = work.path();
    fs::write(work.join("Cargo.toml"), EMPTY_CRATE)?;
    fs::write(work.join("lib.rs"), "")?;

    let library = rust_src::library()?;
    // Link-time optimisation works from the bitcode.
    let flags = [format!("--remap-path-prefix={}=", library.display()), "-Cembed-bitcode=yes".into()];
    let mut build = host("build");
    tools.aim(&mut build, &Target::ALL, &flags);
    build.args(["--quiet", "--release", "-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
    build.arg("--manifest-path").arg(work.join("Cargo.toml")).env("CARGO_TARGET_DIR", work.join("target"));
    run(build.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", library))?;

    let draft = work.join("sysroot");
    for triple in Target::ALL.map(Target::triple) {
        let libraries = draft.join("lib/rustlib").join(triple);
        fs::create_dir_all(&libraries)?;
        fs::rename(work.join("target").join(triple).join("release/deps"), libraries.join("lib"))?;
    }
    fs::rename(draft, &sysroot)?;
    Ok(sysroot)
}
