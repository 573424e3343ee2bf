//! Files, with DOS's rules where they differ from the host's.

use super::names::resolve;
use super::native::defaults;
use super::std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use super::std::{fs, path::PathBuf, sync::Mutex, time::UNIX_EPOCH, vec::Vec};
use super::{locked, os, text};
use crate::sys::{FileError, Open};

/// The longest path that a door takes.
pub const PATH_MAX: usize = 4096;

/// The last file deleted. One that takes its place keeps its spelling, by which a board or a web server knows it.
static REMOVED: Mutex<Option<PathBuf>> = Mutex::new(None);

fn cause(error: io::Error) -> FileError {
    match error.kind() {
        _ if os::is_clash(&error) => FileError::Refused,
        ErrorKind::NotFound | ErrorKind::NotADirectory => FileError::Missing,
        ErrorKind::PermissionDenied | ErrorKind::AlreadyExists => FileError::Refused,
        ErrorKind::IsADirectory | ErrorKind::ReadOnlyFilesystem => FileError::Refused,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => FileError::Full,
        _ => FileError::Failed,
    }
}

enum Source {
    Disk(fs::File),
    BuiltIn(Cursor<Vec<u8>>),
}

/// An open file. Dropping it closes it.
pub struct File {
    source: Source,
    is_locked: bool,
}

impl File {
    /// Only DOS goes by a file's time. Here reading the file is quick.
    pub fn stamp(&mut self) -> u32 {
        0
    }

    pub fn set_stamp(&mut self, _: u32) -> Result<(), FileError> {
        Err(FileError::Unsupported)
    }

    /// Opens a file at its start, or to be read, the asset that is built in under its name.
    pub fn open(path: &[u8], how: Open) -> Result<Self, FileError> {
        if how == Open::Read
            && let Some(bytes) = defaults::read(path)
        {
            return Ok(Self { source: Source::BuiltIn(Cursor::new(bytes)), is_locked: false });
        }
        let path = resolve(path);
        let mut options = fs::File::options();
        if path.is_dir() {
            return Err(FileError::Refused);
        }
        options.read(true).write(how != Open::Read).create_new(how == Open::New);
        options.create(how == Open::Replace).truncate(how == Open::Replace);
        os::share_as_dos(&mut options);
        options.open(path).map(|file| Self { source: Source::Disk(file), is_locked: false }).map_err(cause)
    }

    /// Whether a refusal to open `path` may come from another program's use of it, and so may pass.
    pub fn may_be_in_use(path: &[u8], how: Open) -> bool {
        os::may_be_in_use(&resolve(path), how)
    }

    fn go(&mut self, to: SeekFrom) -> Result<u64, FileError> {
        match &mut self.source {
            Source::Disk(file) => file.seek(to),
            Source::BuiltIn(bytes) => bytes.seek(to),
        }
        .map_err(cause)
    }

    fn on_disk(&mut self) -> Result<&mut fs::File, FileError> {
        match &mut self.source {
            Source::Disk(file) => Ok(file),
            Source::BuiltIn(_) => Err(FileError::Refused),
        }
    }

    /// Moves to a byte offset.
    pub fn seek(&mut self, to: u32) -> Result<(), FileError> {
        self.go(SeekFrom::Start(to.into())).map(drop)
    }

    /// Moves to the end, and says where that is.
    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        self.go(SeekFrom::End(0)).map(|end| end.try_into().unwrap_or(u32::MAX))
    }

    /// Locks the file's first byte against other nodes until it is closed, or the program dies.
    pub fn try_lock(&mut self) -> Result<(), FileError> {
        os::try_lock(self.on_disk()?).map_err(cause)?;
        self.is_locked = true;
        Ok(())
    }
}

impl Drop for File {
    fn drop(&mut self) {
        if self.is_locked
            && let Source::Disk(file) = &self.source
        {
            os::unlock(file);
        }
    }
}

impl embedded_io::ErrorType for File {
    type Error = FileError;
}

impl embedded_io::Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        match &mut self.source {
            Source::Disk(file) => file.read(bytes),
            Source::BuiltIn(text) => text.read(bytes),
        }
        .map_err(cause)
    }
}

impl embedded_io::Write for File {
    /// Writes all of `bytes` or fails.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        self.on_disk()?.write_all(bytes).map(|()| bytes.len()).map_err(cause)
    }

    /// Puts all that was written on the disk.
    fn flush(&mut self) -> Result<(), FileError> {
        self.on_disk()?.sync_data().map_err(cause)
    }
}

/// Deletes a file.
pub fn remove(path: &[u8]) -> Result<(), FileError> {
    let path = resolve(path);
    fs::remove_file(&path).map(|()| *locked(&REMOVED) = Some(path)).map_err(cause)
}

/// Renames a file. It is `Refused` if the new name is taken.
pub fn rename(from: &[u8], to: &[u8]) -> Result<(), FileError> {
    let to = resolve(to);
    let former = locked(&REMOVED).clone().filter(|former| !to.exists() && former.as_os_str().eq_ignore_ascii_case(&to));
    os::rename(&resolve(from), &former.unwrap_or(to)).map_err(cause)
}

/// Makes a folder in one that is there. It is `Refused` if the name is taken.
pub fn make_folder(path: &[u8]) -> Result<(), FileError> {
    fs::create_dir(resolve(path)).map_err(cause)
}

/// Calls `each` with the name of every file in `folder`, and the minute of its last change. The assets that are
/// built in are among them, each with a checksum for a time.
pub fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    for entry in fs::read_dir(resolve(folder).join(".")).into_iter().flatten().flatten() {
        let name = text::from_host(&entry.file_name());
        if let Ok(about) = fs::metadata(entry.path())
            && about.is_file()
            && !defaults::has(&[folder, &name].concat())
        {
            let changed = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            each(&name, (changed.unwrap_or_default().as_secs() / 60) as u32);
        }
    }
    defaults::list(folder, each);
}
