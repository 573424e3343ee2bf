//! File names.

use crate::door::template::Sink;
use crate::sys::PATH_MAX;

/// A file's name, with its folders.
pub type Path = heapless::Vec<u8, PATH_MAX>;

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'\\' | b'/' | b':')
}

/// `name` as a path. Names from outside have been checked for length where they came in.
#[inline(never)]
pub fn path(name: &[u8]) -> Path {
    in_folder(b"", name)
}

/// The file `name` in `folder`, which may lack its last backslash.
#[inline(never)]
pub fn in_folder(folder: &[u8], name: &[u8]) -> Path {
    let mut path = Path::new();
    folder.iter().for_each(|&byte| path.put(byte));
    if folder.last().is_some_and(|last| !is_separator(last)) {
        path.put(b'\\');
    }
    name.iter().for_each(|&byte| path.put(byte));
    path
}

/// What follows the folders.
pub fn file_name(path: &[u8]) -> &[u8] {
    path.rsplit(is_separator).next().unwrap_or_default()
}

/// `name` with another extension.
#[inline(never)]
pub fn with_extension(name: &[u8], extension: &[u8]) -> Path {
    let mut path = path(name);
    path.truncate(name.iter().rposition(|&byte| byte == b'.').unwrap_or(name.len()));
    b".".iter().chain(extension).for_each(|&byte| path.put(byte));
    path
}
