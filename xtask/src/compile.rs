//! Compiles and links one program.

use crate::cargo;
use anyhow::{Context, Result, bail};
use doorjamb_linker::{Linked, Options, link};
use fs_err as fs;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

/// Turns off what widens byte loads, and what hoists values out of loops only to spill them. Both cost code here.
const LLVM: [&str; 3] = [
    "-Cllvm-args=-fixup-byte-word-insts=false",
    "-Cllvm-args=-disable-machine-licm",
    "-Cllvm-args=-disable-licm-promotion",
];

/// A set of DOS programs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Package {
    Doors,
    Examples,
    Programs,
}

impl Package {
    /// The arguments that make cargo choose the program whose name follows them.
    fn choice(self) -> &'static [&'static str] {
        match self {
            Self::Doors => &["--bin"],
            Self::Examples => &["--example"],
            Self::Programs => &["--package", "doorjamb-test-programs", "--bin"],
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
    let mut rustc = cargo::dos("rustc")?;
    cargo::run(rustc.arg("--quiet").args(package.choice()).args([name, "--", "--emit=llvm-ir"]).args(LLVM))?;
    let (built, deps) = if package == Package::Examples { ("examples", "examples") } else { ("", "deps") };
    let object = fs::read(folder.join(built).join(name))?;
    let llvm_ir = llvm_ir(&folder.join(deps), name, &object)?;
    let linked = link(&object, &llvm_ir, options).with_context(|| format!("cannot link {name}"))?;
    if [Options::default(), crate::for_tools()].contains(options) {
        fs::write(folder.join(name).with_extension("map"), &linked.map)?;
    }
    Ok(linked)
}

/// Cargo keeps a build for each configuration, under a hash that it does not tell. The IR lies beside the right one.
fn llvm_ir(deps: &Path, name: &str, object: &[u8]) -> Result<String> {
    let prefix = format!("{}-", name.replace('-', "_"));
    for entry in fs::read_dir(deps)? {
        let entry = entry?;
        let path = entry.path();
        let is_candidate =
            entry.file_name().to_string_lossy().starts_with(&prefix) && path.extension() == Some("ll".as_ref());
        if is_candidate && fs::read(path.with_extension("")).is_ok_and(|built| built == object) {
            return Ok(fs::read_to_string(path)?);
        }
    }
    bail!("rustc left no LLVM IR for {name} in {}", deps.display())
}

pub fn for_host(package: Package, name: &str) -> Result<PathBuf> {
    // A folder of its own keeps this from replacing a binary that a running `cargo test` built with other features.
    let target = cargo::target_dir().join("host");
    let mut command = cargo::host("build");
    cargo::run(command.env("CARGO_TARGET_DIR", &target).arg("--quiet").args(package.choice()).arg(name))?;
    Ok(target.join("debug").join(name).with_extension(std::env::consts::EXE_EXTENSION))
}
