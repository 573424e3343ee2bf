//! A host folder that machines mount as C:.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::OrFail;

/// Drive C:. Clones are the same folder, and any number of machines may mount it at once.
///
/// Names are relative to its root, with `\` or `/`, in upper case as DOS creates them.
#[derive(Clone, Debug)]
pub struct Drive {
    root: PathBuf,
    _temporary: Option<Arc<TempDir>>,
}

impl Default for Drive {
    fn default() -> Self {
        Self::new()
    }
}

impl Drive {
    /// An empty drive, deleted when its last user is dropped.
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("doorjamb-drive").tempdir().or_fail();
        Self { root: folder.path().into(), _temporary: Some(Arc::new(folder)) }
    }

    /// A folder that exists, used in place and kept.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { root: folder.into(), _temporary: None }
    }

    /// Where `name` is on the host; `""` is the root.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name.replace('\\', "/").trim_start_matches('/'))
    }

    /// Writes a file, creating its folders.
    #[track_caller]
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        write(&self.path(name), bytes.as_ref()).or_fail();
        self
    }

    /// Reads a file.
    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        read(&self.path(name)).or_fail()
    }

    /// Copies a host file, or a folder with all that it holds, to `name`.
    #[track_caller]
    pub fn copy(&self, from: impl AsRef<Path>, name: &str) -> &Self {
        copy(from.as_ref(), &self.path(name)).or_fail();
        self
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, bytes)).with_context(|| format!("cannot write {}", path.display()))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return write(to, &read(from)?);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
