//! Compiles and links one program.

use crate::cargo;
use anyhow::{Context, Result};
use doorjamb_linker::{Linked, Options, link};
use fs_err as fs;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

/// A package whose bins are DOS programs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Package {
    Doors,
    Programs,
}

impl Package {
    pub fn name(self) -> &'static str {
        match self {
            Self::Doors => "doorjamb",
            Self::Programs => "doorjamb-test-programs",
        }
    }
}

pub fn for_dos(package: Package, name: &str, options: &Options) -> Result<Linked> {
    type Key = (Package, String, Options);
    static BUILT: LazyLock<Mutex<HashMap<Key, Linked>>> = LazyLock::new(Mutex::default);
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (package, name.to_owned(), *options);
    if !built.contains_key(&key) {
        built.insert(key.clone(), build(package, name, options)?);
    }
    Ok(built[&key].clone())
}

fn build(package: Package, name: &str, options: &Options) -> Result<Linked> {
    let folder = cargo::target_dir().join("i386-dos/dos");
    // Cargo's own lock ends before its output has been read.
    let _lock = cargo::lock(&folder)?;
    let object = folder.join(name);
    let llvm_ir = object.with_extension("ll");
    let mut command = cargo::dos("rustc")?;
    command.args(["--quiet", "--package", package.name(), "--bin", name, "--"]);
    cargo::run(command.arg(format!("--emit=llvm-ir={}", llvm_ir.display())))?;
    let linked = link(&fs::read(&object)?, &fs::read_to_string(llvm_ir)?, options);
    let linked = linked.with_context(|| format!("cannot link {name}"))?;
    if *options == Options::default() {
        fs::write(object.with_extension("map"), &linked.map)?;
    }
    Ok(linked)
}

pub fn for_host(package: Package, name: &str) -> Result<PathBuf> {
    // A folder of its own keeps this from replacing a binary that a running `cargo test` built with other features.
    let target = cargo::target_dir().join("host");
    let mut command = cargo::host("build");
    cargo::run(command.env("CARGO_TARGET_DIR", &target).args(["--quiet", "--package", package.name(), "--bin", name]))?;
    Ok(target.join("debug").join(name).with_extension(std::env::consts::EXE_EXTENSION))
}
