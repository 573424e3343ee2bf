//! File names as DOS takes them: in any case, and with backslashes.

use super::std::fs;
use super::std::path::{Path, PathBuf};
use super::text::to_host;

/// The host's name for `path`. Each part is the entry that has that very name, or else one that has it in another
/// case, or else as it is given. Windows does all that by itself.
pub fn resolve(path: &[u8]) -> PathBuf {
    if cfg!(windows) {
        return to_host(path).into();
    }
    let mut found = PathBuf::new();
    for part in Path::new(&to_host(path).replace('\\', "/")) {
        let exact = found.join(part);
        let other = || {
            let entries = fs::read_dir(found.join(".")).ok()?.flatten().map(|entry| entry.file_name());
            // Of several, every node must take the same.
            entries.filter(|name| name.eq_ignore_ascii_case(part)).min().map(|name| found.join(name))
        };
        found = if exact.symlink_metadata().is_ok() { exact } else { other().unwrap_or(exact) };
    }
    found
}
