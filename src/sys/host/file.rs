//! Files, with DOS's rules where they differ from the host's.

use super::std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use super::std::{fs, path::PathBuf, string::String, time::UNIX_EPOCH};
use crate::sys::{FileError, Open};

/// The longest path that a door takes.
pub const PATH_MAX: usize = 250;

fn native(path: &[u8]) -> PathBuf {
    String::from_utf8_lossy(path).replace('\\', "/").into()
}

fn cause(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => FileError::Missing,
        ErrorKind::PermissionDenied | ErrorKind::AlreadyExists | ErrorKind::WouldBlock => FileError::Refused,
        ErrorKind::IsADirectory | ErrorKind::ReadOnlyFilesystem => FileError::Refused,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => FileError::Full,
        ErrorKind::Unsupported => FileError::Unsupported,
        _ => FileError::Failed,
    }
}

/// An open file. Dropping it closes it.
pub struct File(fs::File);

impl File {
    /// Opens a file at its start.
    pub fn open(path: &[u8], how: Open) -> Result<Self, FileError> {
        let mut options = fs::File::options();
        options.read(true).write(how != Open::Read).create_new(how == Open::New);
        options.create(how == Open::Replace).truncate(how == Open::Replace);
        options.open(native(path)).map(Self).map_err(cause)
    }

    /// Moves to a byte offset.
    pub fn seek(&mut self, to: u32) -> Result<(), FileError> {
        self.0.seek(SeekFrom::Start(to.into())).map(drop).map_err(cause)
    }

    /// Moves to the end, and says where that is.
    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        self.0.seek(SeekFrom::End(0)).map(|end| end.try_into().unwrap_or(u32::MAX)).map_err(cause)
    }

    /// Locks the file against other nodes until it is closed, or the program dies.
    pub fn try_lock(&mut self) -> Result<(), FileError> {
        self.0.try_lock().map_err(|error| cause(error.into()))
    }
}

impl embedded_io::ErrorType for File {
    type Error = FileError;
}

impl embedded_io::Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        self.0.read(bytes).map_err(cause)
    }
}

impl embedded_io::Write for File {
    /// Writes all of `bytes` or fails.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        self.0.write_all(bytes).map(|()| bytes.len()).map_err(cause)
    }

    /// Puts all that was written on the disk.
    fn flush(&mut self) -> Result<(), FileError> {
        self.0.sync_data().map_err(cause)
    }
}

/// Deletes a file.
pub fn remove(path: &[u8]) -> Result<(), FileError> {
    fs::remove_file(native(path)).map_err(cause)
}

/// Renames a file. It is `Refused` if the new name is taken.
pub fn rename(from: &[u8], to: &[u8]) -> Result<(), FileError> {
    if native(to).exists() { Err(FileError::Refused) } else { fs::rename(native(from), native(to)).map_err(cause) }
}

/// Calls `each` with the name of every file in `folder`, and the minute of its last change.
pub fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    for entry in fs::read_dir(native(folder).join(".")).into_iter().flatten().flatten() {
        let changed = entry.metadata().and_then(|about| about.modified()).unwrap_or(UNIX_EPOCH);
        let minute = changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 60;
        each(entry.file_name().as_encoded_bytes(), minute as u32);
    }
}
