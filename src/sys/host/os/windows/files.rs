//! Sharing, locks and renaming. Windows has DOS's own rules for these, which the kit is written for, but `std` asks for
//! Unix's.

use super::std::os::windows::{ffi::OsStrExt, fs::OpenOptionsExt, io::AsRawHandle};
use super::std::{fs, io, path::Path, vec::Vec};
use crate::sys::Open;
use windows_sys::Win32::Foundation::{ERROR_DELETE_PENDING, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_SHARE_READ, FILE_SHARE_WRITE, LockFile, MOVEFILE_WRITE_THROUGH, MoveFileExW, UnlockFile,
};
use windows_sys::core::BOOL;

fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Lets others read and write the file, but not delete it. A file that was deleted while open would keep its name
/// until it was closed, and then neither it nor its replacement could be opened.
pub fn share_as_dos(options: &mut fs::OpenOptions) {
    options.share_mode(FILE_SHARE_READ | FILE_SHARE_WRITE);
}

/// Whether an error came from another program's lock or sharing mode.
pub fn is_clash(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION | ERROR_DELETE_PENDING))
}

/// Whether a refusal to open `path` may pass, as it does when a backup or a virus scanner lets go of the file.
pub fn may_be_in_use(path: &Path, how: Open) -> bool {
    let is_barred = |about: fs::Metadata| about.is_dir() || how != Open::Read && about.permissions().readonly();
    // A file that is being deleted cannot be asked about.
    let is_going = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied || is_clash(&error);
    how != Open::New && fs::metadata(path).map_or_else(is_going, |about| !is_barred(about))
}

/// Locks the first byte, as an EXE does.
pub fn try_lock(file: &fs::File) -> io::Result<()> {
    // SAFETY: the handle is open, and the call takes no pointer.
    check(unsafe { LockFile(file.as_raw_handle(), 0, 0, 1, 0) })
}

/// Windows takes its time over a lock that is left to end with its handle.
pub fn unlock(file: &fs::File) {
    // SAFETY: the handle is open, and the call takes no pointer.
    unsafe { UnlockFile(file.as_raw_handle(), 0, 0, 1, 0) };
}

/// Renames a file, unless the new name is taken.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let wide = |path: &Path| Vec::from_iter(path.as_os_str().encode_wide().chain([0]));
    // SAFETY: both names end in a NUL, and outlast the call.
    check(unsafe { MoveFileExW(wide(from).as_ptr(), wide(to).as_ptr(), MOVEFILE_WRITE_THROUGH) })
}
