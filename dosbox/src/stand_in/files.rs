//! The stand-in's handles and folders, on the host's own files.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::rc::Rc;

/// What a function leaves in AX, with carry clear or set.
pub type Answer<T = u16> = Result<T, u16>;

pub const INVALID_FUNCTION: u16 = 1;
const NOT_FOUND: u16 = 2;
const TOO_MANY_FILES: u16 = 4;
pub const DENIED: u16 = 5;
const INVALID_HANDLE: u16 = 6;
pub const NO_MEMORY: u16 = 8;
pub const NO_MORE_FILES: u16 = 18;
const EXISTS: u16 = 80;

/// The handles below this start as devices.
const FIRST_FILE: u16 = 5;
const HANDLES: u16 = 20;

pub struct Files {
    /// The folders of C: and Y:.
    pub drives: [PathBuf; 2],
    /// The working directory on C:.
    pub dir: String,
    pub open: BTreeMap<u16, Rc<File>>,
}

pub fn code(error: io::Error) -> u16 {
    match error.kind() {
        ErrorKind::NotFound => NOT_FOUND,
        ErrorKind::AlreadyExists => EXISTS,
        _ => DENIED,
    }
}

impl Files {
    /// Where a DOS path is on the host. Nothing leads above a drive's root.
    pub fn path(&self, name: &str) -> PathBuf {
        let name = name.to_uppercase();
        let (drive, rest) = name.split_once(':').unwrap_or(("C", &name));
        let dir = if rest.starts_with(['\\', '/']) { String::new() } else { self.dir.to_uppercase() };
        let mut parts = Vec::new();
        for part in dir.split(['\\', '/']).chain(rest.split(['\\', '/'])) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        self.drives[usize::from(drive == "Y")].join(parts.join("/"))
    }

    /// Opens a file as function `ax` does: 3Ch, 3Dh or 5Bh.
    pub fn open(&self, ax: u16, name: &str) -> Answer<Rc<File>> {
        let [access, function] = ax.to_le_bytes();
        let mut options = OpenOptions::new();
        options.read(true).write(function != 0x3D || access & 3 != 0);
        options.create(function == 0x3C).truncate(function == 0x3C).create_new(function == 0x5B);
        let path = self.path(name);
        if path.is_dir() { Err(DENIED) } else { options.open(path).map(Rc::new).map_err(code) }
    }

    /// Gives a file the lowest free handle.
    pub fn add(&mut self, file: Rc<File>) -> Answer {
        let handle = (FIRST_FILE..HANDLES).find(|handle| !self.open.contains_key(handle)).ok_or(TOO_MANY_FILES)?;
        self.open.insert(handle, file);
        Ok(handle)
    }

    pub fn get(&self, handle: u16) -> Answer<Rc<File>> {
        self.open.get(&handle).cloned().ok_or(INVALID_HANDLE)
    }

    pub fn is_device(&self, handle: u16) -> bool {
        handle < FIRST_FILE && !self.open.contains_key(&handle)
    }

    pub fn rename(&self, from: &str, to: &str) -> Answer {
        if self.path(to).exists() {
            return Err(DENIED);
        }
        fs::rename(self.path(from), self.path(to)).map(|()| 0).map_err(code)
    }

    /// What a search leaves in the transfer area for each file of a folder, the last first. All are equally old.
    pub fn list(&self, folder: &str) -> Vec<Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.filter(|entry| entry.path().is_file()).map(|entry| entry.file_name()).collect();
        names.sort();
        names.iter().rev().map(|name| [&[0; 30], name.as_encoded_bytes(), &[0]].concat()).collect()
    }
}
