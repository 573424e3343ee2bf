//! The linker as a command.

use anyhow::{Context, Result};
use clap::Parser;
use doorjamb_linker::{Options, link};
use std::{fs, path::PathBuf};

/// Links a relocatable code16 ELF object into a real-mode DOS program, and writes a map beside it
#[derive(Parser)]
struct Arguments {
    /// The output of `lld -r`
    object: PathBuf,
    /// The program to write
    exe: PathBuf,
    /// The object's LLVM IR, which tightens the stack bound
    #[arg(long, value_name = "FILE")]
    llvm_ir: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

fn main() -> Result<()> {
    let Arguments { object, exe, llvm_ir, options } = Arguments::parse();
    let read = |path: &PathBuf| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let llvm_ir = llvm_ir.as_ref().map(read).transpose()?.unwrap_or_default();
    let linked = link(&read(&object)?, &String::from_utf8_lossy(&llvm_ir), &options)
        .with_context(|| format!("cannot link {}", object.display()))?;
    for (path, bytes) in [(&exe, &linked.exe[..]), (&exe.with_extension("map"), linked.map.as_bytes())] {
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("{}: {}", exe.display(), linked.summary);
    Ok(())
}
