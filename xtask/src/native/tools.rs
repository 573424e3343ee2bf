//! The C libraries that the native doors are linked with, from Debian's packages. The linker is the toolchain's own.

use super::Target;
use crate::cargo::{output, without_registry_paths};
use anyhow::{Context, Result, ensure};
use doorjamb_dosbox::Tree;
use fs_err as fs;
use std::path::Path;
use std::process::Command;

/// `patchelf`, and the libraries of it and of the other programs here.
pub(super) const PATCHELF: [&str; 4] = ["patchelf", "libc6", "libgcc-s1", "libstdc++6"];
const FOR_LINUX: [&str; 3] = ["musl", "musl-dev", "musl-dev:arm64"];
const FOR_WINDOWS: [&str; 5] =
    ["mingw-w64-i686-dev", "gcc-mingw-w64-i686-win32", "binutils-mingw-w64-i686", "libzstd1", "zlib1g"];

const MUSL_X86_64: &str = "usr/lib/x86_64-linux-musl";
const MUSL_ARM64: &str = "usr/lib/aarch64-linux-musl";
const MINGW: &str = "usr/i686-w64-mingw32/lib";
const MINGW_GCC: &str = "usr/lib/gcc/i686-w64-mingw32/14-win32";
/// Debian has no unwinder for musl. A program that aborts at a panic calls one only for `RUST_BACKTRACE`, which could
/// show no names once the program is stripped. So the library is an empty one, and these do nothing.
const UNWINDER: [&str; 2] = ["_Unwind_Backtrace", "_Unwind_GetIP"];
const EMPTY_LIBRARY: &str = "!<arch>\n";

/// rustc makes import libraries with this, which runs the assembler that is beside it.
const DLLTOOL: &str = "usr/bin/i686-w64-mingw32-dlltool";
const ASSEMBLER: &str = "usr/bin/i686-w64-mingw32-as";

/// The unpacked packages.
pub(super) struct Tools(Tree);

/// Has a program of `draft` use the loader and the libraries that will be in the folder `libraries`. Then it can be
/// started by another program, which knows nothing of the tree.
pub(super) fn relocate(draft: &Tree, program: &str, libraries: &Path, loader: &str) -> Result<()> {
    let mut patchelf = draft.command("patchelf")?;
    patchelf.arg("--set-interpreter").arg(libraries.join(loader)).args(["--force-rpath", "--set-rpath"]).arg(libraries);
    output(patchelf.arg(draft.path(program))).map(drop)
}

impl Tools {
    pub fn get() -> Result<Self> {
        ensure!(std::env::consts::ARCH == "x86_64", "the native archives are built on Debian for x86-64");
        let packages = [&PATCHELF[..], &FOR_LINUX, &FOR_WINDOWS].concat();
        let tree = Tree::get_only("cross", &packages, |draft, tree| {
            for program in [DLLTOOL, ASSEMBLER] {
                relocate(draft, program, &tree.libraries(), "ld-linux-x86-64.so.2")?;
            }
            for folder in [MUSL_X86_64, MUSL_ARM64] {
                fs::write(draft.path(folder).join("libunwind.a"), EMPTY_LIBRARY)?;
            }
            Ok(())
        });
        tree.map(Self).context("the native archives are built with Debian's packages")
    }

    /// Has `cargo` build for all of `targets` at once, which keeps every core busy, and give rustc `more` flags too.
    pub fn aim(&self, cargo: &mut Command, targets: &[Target], more: &[String]) {
        for &target in targets {
            let flags = [self.flags(target), without_registry_paths(), more.into()].concat();
            let triple = target.triple();
            cargo.args(["--target", triple]).arg(format!("--config=target.{triple}.rustflags={flags:?}"));
        }
        // Either would take the place of those flags.
        cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    }

    /// What rustc needs to be told to link a whole program for `target`.
    fn flags(&self, target: Target) -> Vec<String> {
        let place = |name: &str| self.0.path(name).display().to_string();
        let (folder, start_up) = match target {
            // This start-up code lets the program be loaded at any address, which rustc offers only for x86-64.
            Target::LinuxX86_64 => (MUSL_X86_64, "rcrt1.o"),
            Target::LinuxArm64 => (MUSL_ARM64, "crt1.o"),
            Target::Windows => (MINGW, "crt2.o"),
        };
        let mut flags = vec![
            "-Clinker=rust-lld".into(),
            "-Clinker-flavor=ld.lld".into(),
            "-Clink-self-contained=no".into(),
            format!("-Lnative={}", place(folder)),
            format!("-Clink-arg={}/{start_up}", place(folder)),
        ];
        if target == Target::Windows {
            flags.push(format!("-Lnative={}", place(MINGW_GCC)));
            flags.push(format!("-Cdlltool={}", place(DLLTOOL)));
            // As much stack as Linux gives, and no date, so that anyone gets the same bytes.
            flags.push("-Clink-args=--stack=8388608 --no-insert-timestamp".into());
        } else {
            flags.extend(UNWINDER.map(|function| format!("-Clink-arg=--defsym={function}=sched_yield")));
        }
        flags
    }

    /// The name of a target's C library, and its authors' terms.
    pub fn c_library_terms(&self, target: Target) -> Result<(&'static str, String)> {
        let (name, package) = match target {
            Target::LinuxX86_64 | Target::LinuxArm64 => ("musl", "musl"),
            Target::Windows => ("MinGW-w64", "mingw-w64-i686-dev"),
        };
        Ok((name, fs::read_to_string(self.0.path(&format!("usr/share/doc/{package}/copyright")))?))
    }
}
