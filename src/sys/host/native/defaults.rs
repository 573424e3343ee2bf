//! The files whose names end in `_`, built into the program in UTF-8 and read as DOS has them.

use super::super::std::{sync::OnceLock, vec::Vec};
use super::super::text;
use crate::sys::{File, FileError, Open};
use embedded_io::Write;
pub use include_dir;

static FOLDER: OnceLock<include_dir::Dir<'static>> = OnceLock::new();

/// Builds the defaults in a folder into a native door. It goes first in `main`.
#[doc(hidden)]
#[macro_export]
macro_rules! build_in {
    ($folder:tt) => {{
        use $crate::__private::defaults::{adopt, include_dir};
        static FOLDER: include_dir::Dir = include_dir::include_dir!($folder);
        adopt(&FOLDER)
    }};
}

/// What `build_in!` calls.
pub fn adopt(folder: &include_dir::Dir<'static>) {
    FOLDER.get_or_init(|| folder.clone());
}

/// The name and the text of each.
fn all() -> impl Iterator<Item = (&'static [u8], &'static str)> {
    let files = FOLDER.get().into_iter().flat_map(|folder| folder.files());
    let named = files.map(|file| (file.path().as_os_str().as_encoded_bytes(), file));
    named.filter(|(name, _)| name.ends_with(b"_")).filter_map(|(name, file)| Some((name, file.contents_utf8()?)))
}

/// `path` without a first step that leads nowhere.
fn plain(path: &[u8]) -> &[u8] {
    if let [b'.', b'/' | b'\\', rest @ ..] = path { rest } else { path }
}

/// Whether `folder`, which is empty or ends in a separator, is where the defaults seem to be.
pub(in crate::sys) fn are_in(folder: &[u8]) -> bool {
    plain(folder).is_empty()
}

fn find(wanted: &[u8]) -> Option<&'static str> {
    let wanted = plain(wanted);
    wanted.ends_with(b"_").then(all)?.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, text)| text)
}

/// CP437 with CRLF.
fn for_dos(source: &str) -> Vec<u8> {
    let source = source.replace("\r\n", "\n").replace('\n', "\r\n");
    source.chars().map(|character| text::encode(character).unwrap_or(b'?')).collect()
}

pub(in crate::sys) fn has(name: &[u8]) -> bool {
    find(name).is_some()
}

pub(in crate::sys) fn read(name: &[u8]) -> Option<Vec<u8>> {
    find(name).map(for_dos)
}

/// Calls `each` with every name, and a number that changes with the text.
pub(in crate::sys) fn list(each: &mut dyn FnMut(&[u8], u32)) {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    all().for_each(|(name, text)| each(name, crc.checksum(text.as_bytes())));
}

/// Writes them all into the door's folder, and says how many there are, or which could not be written.
pub fn write_out() -> Result<u16, (&'static [u8], FileError)> {
    all().try_fold(0, |count, (name, text)| {
        let written = File::open(name, Open::Replace).and_then(|mut file| file.write(&for_dos(text)));
        written.map(|_| count + 1).map_err(|error| (name, error))
    })
}
