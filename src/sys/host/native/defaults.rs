//! A door's assets, built into the program in UTF-8 and read as DOS has them.

use super::super::names::resolve;
use super::super::std::{fs, sync::OnceLock, vec::Vec};
use super::super::text;
use crate::sys::{File, FileError, Open};
use embedded_io::Write;
pub use include_dir;

static ASSETS: OnceLock<Vec<Asset>> = OnceLock::new();

/// Builds a folder of assets into a native door, so that `cargo run` has the files that `cargo dos build` puts beside
/// the EXE. It goes first in `main`, and on DOS it does nothing.
///
/// ```
/// # use doorjamb::prelude::*;
/// include_assets!("$CARGO_MANIFEST_DIR/assets/pig");
/// ```
///
/// The assets can be read, and not changed. One whose name ends in `_` is a default, and hides any file of that name
/// in the door's folder, which may be an older one. Any other is used only while there is no such file.
///
/// Cargo notices an asset that has changed. To have it notice a new one, a build script must print
/// `cargo::rerun-if-changed=assets`, as the one from `cargo dos new` does.
#[macro_export]
macro_rules! include_assets {
    ($folder:tt) => {{
        use $crate::__private::defaults::{adopt, include_dir};
        static FOLDER: include_dir::Dir = include_dir::include_dir!($folder);
        adopt(&FOLDER)
    }};
}

/// The first release's name for `include_assets!`.
#[doc(hidden)]
#[macro_export]
macro_rules! build_in {
    ($folder:tt) => {
        $crate::include_assets!($folder)
    };
}

struct Asset {
    /// From the door's folder, with `/` after each folder.
    path: &'static [u8],
    text: &'static str,
}

impl Asset {
    fn is_default(&self) -> bool {
        self.path.ends_with(b"_")
    }

    /// Whether it is what the door gets under its name.
    fn is_in_force(&self) -> bool {
        self.is_default() || !resolve(self.path).exists()
    }

    /// CP437 with CRLF.
    fn for_dos(&self) -> Vec<u8> {
        let source = self.text.replace("\r\n", "\n").replace('\n', "\r\n");
        source.chars().map(|character| text::encode(character).unwrap_or(b'?')).collect()
    }

    /// Its folder, which is empty or ends in `/`, and its name.
    fn split(&self) -> (&'static [u8], &'static [u8]) {
        self.path.split_at(self.path.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1))
    }

    fn write_out(&self) -> Result<(), FileError> {
        // If the folder cannot be made, the file cannot be either, and that is reported.
        let _ = fs::create_dir_all(resolve(self.split().0));
        File::open(self.path, Open::Replace)?.write(&self.for_dos()).map(drop)
    }
}

/// What `include_assets!` calls.
pub fn adopt(folder: &include_dir::Dir<'static>) {
    ASSETS.get_or_init(|| assets_under(folder));
}

fn assets_under(folder: &include_dir::Dir<'static>) -> Vec<Asset> {
    let own = folder.files().filter_map(|file| {
        let text = file.contents_utf8()?;
        Some(Asset { path: file.path().as_os_str().as_encoded_bytes(), text })
    });
    own.chain(folder.dirs().flat_map(assets_under)).collect()
}

fn all() -> impl Iterator<Item = &'static Asset> {
    ASSETS.get().into_iter().flatten()
}

/// Whether the door's `path` leads to `asset`, as DOS would have it.
fn is_same(path: &[u8], asset: &[u8]) -> bool {
    let path = if let [b'.', b'/' | b'\\', rest @ ..] = path { rest } else { path };
    let fold = |byte: &u8| if *byte == b'\\' { b'/' } else { byte.to_ascii_uppercase() };
    path.iter().map(fold).eq(asset.iter().map(fold))
}

fn find(path: &[u8]) -> Option<&'static Asset> {
    all().find(|asset| is_same(path, asset.path) && asset.is_in_force())
}

pub(in crate::sys) fn has(path: &[u8]) -> bool {
    find(path).is_some()
}

pub(in crate::sys) fn read(path: &[u8]) -> Option<Vec<u8>> {
    find(path).map(Asset::for_dos)
}

/// Calls `each` with the name of every asset in `folder`, which is empty or ends in a separator, and with a number
/// that changes with its text.
pub(in crate::sys) fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    for asset in all().filter(|asset| is_same(folder, asset.split().0) && asset.is_in_force()) {
        each(asset.split().1, crc.checksum(asset.text.as_bytes()));
    }
}

/// Writes them into the door's folder, but over no file of the sysop's. Says how many were written, or which could not be.
pub fn write_out() -> Result<u16, (&'static [u8], FileError)> {
    let mut count = 0;
    for asset in all().filter(|asset| asset.is_in_force()) {
        asset.write_out().map_err(|error| (asset.path, error))?;
        count += 1;
    }
    Ok(count)
}
