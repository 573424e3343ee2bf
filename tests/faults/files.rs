//! A folder's files, to be put back.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Each has its path within the folder, and its time, since Rancho compiles again a source whose time has changed.
#[derive(Clone, Default)]
pub struct Files(Vec<(PathBuf, Vec<u8>, SystemTime)>);

/// The files in `folder` and below it. The log is left out, so that it tells of a whole campaign.
fn paths(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(paths(&entry.path()).iter().map(|inner| name.join(inner)));
        } else if entry.file_name() != "DOORJAMB.LOG" {
            found.push(name);
        }
    }
    found
}

impl Files {
    pub fn of(folder: &Path) -> Self {
        let read = |name: PathBuf| {
            let path = folder.join(&name);
            (name, fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap())
        };
        Self(paths(folder).into_iter().map(read).collect())
    }

    /// Makes `folder` hold these files and no others. No program may be running there.
    pub fn put_in(&self, folder: &Path) {
        for name in paths(folder).iter().filter(|name| self.0.iter().all(|(kept, ..)| kept != *name)) {
            fs::remove_file(folder.join(name)).unwrap();
        }
        for (name, bytes, time) in &self.0 {
            let path = folder.join(name);
            if fs::read(&path).ok().as_ref() != Some(bytes) {
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(&path, bytes).unwrap();
            }
            fs::File::open(path).unwrap().set_modified(*time).unwrap();
        }
    }
}
