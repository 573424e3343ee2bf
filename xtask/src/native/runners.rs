//! Wine and qemu-user, from Debian's packages, for the tests of the archives.

use super::tools::{PATCHELF, relocate};
use crate::cargo::{lock, output};
use anyhow::Result;
use doorjamb_dosbox::Tree;
use fs_err as fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Console programs need none of the hundred packages for pictures, sound and devices that Wine depends on.
const WINE: [&str; 6] = ["wine32:i386", "libwine:i386", "libc6:i386", "libgcc-s1:i386", "libz-mingw-w64", "qemu-user"];
const QEMU: &str = "usr/bin/qemu-aarch64";
const LIBRARIES: &str = "usr/lib/i386-linux-gnu";
/// Wine is to fetch nothing, write no menus, and look for no devices.
const LEFT_OUT: &str = "mscoree,mshtml,winemenubuilder.exe,winebus.sys,wineusb.sys,winebth.sys=";

fn tree() -> Result<Tree> {
    Tree::get_only("runners", &[&PATCHELF[..], &WINE].concat(), |draft, tree| {
        keep_one_qemu(draft)?;
        for program in ["usr/lib/wine/wine", "usr/lib/wine/wineserver32"] {
            relocate(draft, program, &tree.path(LIBRARIES), "ld-linux.so.2")?;
        }
        // Debian's script of this name looks for the server under /usr, and the server looks one folder too deep.
        fs::rename(draft.path("usr/lib/wine/wineserver32"), draft.path("usr/lib/wine/wineserver"))?;
        fs::os::unix::fs::symlink(".", draft.path("usr/share/wine/wine"))?;
        adopt_zlib(draft)
    })
}

/// There is one for every processor, and together they take 450 MB.
fn keep_one_qemu(draft: &Tree) -> Result<()> {
    for entry in fs::read_dir(draft.path("usr/bin"))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with("qemu-") && entry.path() != draft.path(QEMU) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// Debian's Wine uses MinGW's zlib, and knows a library for its own by a mark after the DOS header.
fn adopt_zlib(draft: &Tree) -> Result<()> {
    const MARK: &[u8; 32] = b"Wine builtin DLL\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    const DOS_HEADER: usize = 64;
    let mut library = fs::read(draft.path("usr/i686-w64-mingw32/lib/zlib1.dll"))?;
    library[DOS_HEADER..][..MARK.len()].copy_from_slice(MARK);
    Ok(fs::write(draft.path(LIBRARIES).join("wine/i386-windows/zlib1.dll"), library)?)
}

/// The emulator that runs a Linux program for ARM64.
pub fn qemu_aarch64() -> Result<PathBuf> {
    Ok(tree()?.path(QEMU))
}

/// Wine's program, and the variables that it must be run with.
pub struct Wine {
    /// It takes a Windows program and its arguments.
    pub program: PathBuf,
    /// Each name and value.
    pub variables: [(&'static str, String); 5],
}

impl Wine {
    fn new(tree: &Tree, prefix: &Path) -> Self {
        let variables = [
            ("WINEPREFIX", prefix.display().to_string()),
            ("WINEDLLOVERRIDES", LEFT_OUT.into()),
            ("WINEDEBUG", "-all".into()),
            ("DISPLAY", String::new()),
            ("WAYLAND_DISPLAY", String::new()),
        ];
        Self { program: tree.path("usr/lib/wine/wine"), variables }
    }

    /// A command that still needs the Windows program.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.variables.clone());
        command
    }
}

/// Wine, with a drive C: that has been set up.
pub fn wine() -> Result<Wine> {
    let tree = tree()?;
    let folder = tree.path("windows");
    let wine = Wine::new(&tree, &folder.join("prefix"));
    let _lock = lock(&folder)?;
    let ready = folder.join("ready");
    if !ready.exists() {
        output(wine.command().args(["wineboot", "--init"]).stdin(Stdio::null()))?;
        fs::write(ready, "")?;
    }
    Ok(wine)
}
